//! The boundary to Verilog and to the vendors' cells: generics as plain constants, and ports as plain bits.

use netlist::{Bits, Direction};
use num_bigint::BigUint;
use process::{Constant, Request};
use source::Span;
use source::codes::vhdl::TYPE_MISMATCH;

use super::instances::Site;
use super::ports::Link;
use super::{Given, Setting};
use crate::elaborate::expr::Operand;
use crate::elaborate::packages::Packages;
use crate::elaborate::types::{Base, Range, Shape, Type};
use crate::elaborate::value::{Const, Value};
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::limits;
use crate::syntax::{Class, Mode, Name};

/// A generic's value as project files write it: `-12`, `1'b1` or `8'hff`.
pub fn plain_number(text: &str) -> Option<Constant> {
    if let Ok(whole) = text.parse::<i32>() {
        return Some(Constant::Bits { value: Bits::from_i64(32, whole.into()), signed: true });
    }
    let text = text.to_lowercase().replace('_', "");
    let (width, rest) = text.split_once('\'')?;
    let width = width.parse::<u32>().ok().filter(|&width| (1..=limits::WIDTH).contains(&u64::from(width)))?;
    let (base, digits) = rest.trim_start_matches('s').split_at_checked(1)?;
    let radix = [2, 8, 10, 16]["bodh".find(base)?];
    let value = Bits::from_big(width, BigUint::parse_bytes(digits.as_bytes(), radix)?);
    Some(Constant::Bits { value, signed: rest.starts_with('s') })
}

impl<'a> Elaborator<'a> {
    pub(super) fn foreign_instance(
        &mut self,
        site: &Site<'a>,
        settings: Vec<Setting<'a>>,
        links: Option<Vec<Link<'a>>>,
    ) -> Built<()> {
        let given = settings.into_iter().filter_map(|setting| Some((setting.name, setting.value?)));
        let parameters = self.all(given, |this, (name, given)| Ok((name, this.exported(given)?)))?;
        let (path, known) = (self.path.clone(), self.build.diagnostics.len());
        let request = Request {
            module: &site.name.text,
            path: &path,
            span: site.span,
            parameters: &parameters,
            depth: self.instances,
        };
        let Some(ports) = self.foreign.instantiate(&request, &mut self.build) else {
            return Err(self.unknown_entity(&site.name.text, site.span));
        };
        self.check_foreign(known)?;
        let name = |port: &process::Port| Name {
            key: port.name.to_lowercase().into(),
            text: port.name.as_str().into(),
            span: port.span,
        };
        let names: Vec<_> = ports.iter().map(name).collect();
        let links = self.rebind(site, links, &names)?;
        self.all(ports.iter().zip(&links), |this, (port, link)| {
            let width = this.build.design.variable(port.variable).width_below(0).into();
            let declared = link.ty.clone().filter(|ty| ty.width == width && ty.words().0.is_empty());
            let range = port
                .range
                .map(|(left, right)| Range { left, right, ascending: left < right })
                .filter(|range| range.length() == width);
            let ty = declared.unwrap_or_else(|| {
                this.standard.logic_vector.with_range(range.unwrap_or(Range::down(width)))
            });
            let inner = this.add_object(&link.name, Class::Signal, &ty, Some(port.variable), None);
            let mode = match port.direction {
                Direction::Input => Mode::In,
                Direction::Output => Mode::Out,
                Direction::Inout => Mode::Inout,
            };
            this.connect(inner, mode, link, true)
        })
        .map(drop)
    }

    fn exported(&mut self, given: Given<'a>) -> Built<Constant> {
        let value = match given {
            Given::Foreign(constant) => return Ok(constant),
            Given::Value(value) => value,
            Given::Written(value, scope) => {
                self.within(scope, |this| match this.operand(value, None)? {
                    // With no declaration to go by, digits are bits, except to Intel's cells, which take many numbers as strings.
                    text @ Operand::Text(letters, _)
                        if this.here().packages.has(Packages::INTEL)
                            || !letters.iter().all(|letter| b"01".contains(letter)) =>
                    {
                        this.settle(text, &this.standard.string.clone())
                    }
                    other => this.alone(other),
                })?
            }
        };
        let (ty, span) = (value.ty.clone(), value.span);
        Ok(match self.need_constant(value)? {
            Const::Real(real) => Constant::Real(real),
            Const::Int(time) if ty.is_like(&self.standard.time) => Constant::Real(time as f64 / 1e6),
            Const::Int(whole) if ty.base == Base::Integer => Constant::Bits {
                value: Bits::from_i64(if i32::try_from(whole).is_ok() { 32 } else { 64 }, whole),
                signed: true,
            },
            text if ty.base == Base::String || ty.width == 0 => Constant::String(text.text()),
            _ if !ty.is_hardware() => return self.not_hardware(&ty, span),
            other => Constant::Bits {
                value: other.bits(&ty),
                signed: matches!(ty.base, Base::Number { signed: true, .. }),
            },
        })
    }

    pub(super) fn imported(
        &mut self,
        constant: &Constant,
        ty: &Type,
        generic: &Name,
        span: Span,
    ) -> Built<Value> {
        let known = |value| Ok(Value::known(value, ty, span));
        match (constant, &ty.shape) {
            (Constant::Real(real), Shape::Real) => known(Const::Real(*real)),
            (Constant::Real(real), Shape::Integer(_)) => known(Const::Int(real.round() as i64)),
            (Constant::String(text), Shape::Enumeration(..))
                if let Some(position) = ty.position(&text.to_lowercase()) =>
            {
                known(Const::Int(position))
            }
            (Constant::String(text), Shape::Array(array))
                if let Some(letters) = text
                    .bytes()
                    .map(|letter| array.element.position_of(letter).map(Const::Int))
                    .collect() =>
            {
                let own = self.of_length(ty, text.len() as u64, span)?;
                self.convert(Value::known(letters, &own, span), ty)
            }
            (Constant::Bits { value, signed }, shape) if ty.is_hardware() || ty.base == Base::Real => {
                let resized = |width| if *signed { value.resize_signed(width) } else { value.resize(width) };
                let whole = resized(64).word(0) as i64;
                match shape {
                    Shape::Real => known(Const::Real(whole as f64)),
                    Shape::Integer(_) => self.convert(Value::of_int(whole, ty, span), ty),
                    _ if ty.base == Base::Boolean => known(Const::Int((whole != 0).into())),
                    Shape::Array(array) if !ty.is_bounded() => {
                        let length = u64::from(value.width()) / array.element.width.max(1);
                        let (own, bits) = if ty.is_bits() {
                            (self.result_type(ty, length, span)?, value.clone())
                        } else {
                            (ty.with_range(Range::down(length)), value.clone())
                        };
                        let items = Value::known(Const::of_bits(&bits, &own), &own, span);
                        if ty.is_bits() {
                            Ok(items)
                        } else {
                            self.of_length(ty, length, span).and_then(|ty| self.convert(items, &ty))
                        }
                    }
                    _ => known(Const::of_bits(&resized((ty.width as u32).max(1)), ty)),
                }
            }
            _ => {
                let fault =
                    TYPE_MISMATCH.at(span, format!("the value for `{}` is not of type {ty}", generic.text));
                Err(self.report(
                    fault
                        .label(generic.span, "declared here")
                        .help("give a number, a real or a string, as its type needs"),
                ))
            }
        }
    }
}
