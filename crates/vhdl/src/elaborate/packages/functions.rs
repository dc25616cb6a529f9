//! The functions of the built-in packages.

use process as ir;
use source::Span;
use source::codes::vhdl::TYPE_MISMATCH;

use super::{Packages, math};
use crate::elaborate::behaviour::Argument;
use crate::elaborate::expr::{Arithmetic, Operand, resize};
use crate::elaborate::types::{Base, Range, Type};
use crate::elaborate::value::{Const, Value};
use crate::elaborate::{Built, Elaborator, FrontEnd};

/// The names of second parameters.
const SECOND: [&str; 7] = ["size", "new_size", "count", "r", "xmap", "size_res", "base"];

impl<'a> Elaborator<'a> {
    pub(in crate::elaborate) fn built_in_function(
        &mut self,
        name: &'static str,
        mut arguments: Vec<Argument<'a>>,
        hint: Option<&Type>,
        span: Span,
    ) -> Built<Operand<'a>> {
        arguments
            .sort_by_key(|argument| argument.formal.is_some_and(|formal| SECOND.contains(&&*formal.key)));
        match (name, &arguments[..]) {
            ("rising_edge" | "falling_edge", [clock]) => {
                return self
                    .edge(clock.meaning.clone(), name == "rising_edge", clock.span)
                    .map(Operand::Value);
            }
            ("endfile", [file]) => return self.is_at_end(file).map(Operand::Value),
            ("now" | "input" | "output" | "to_hstring" | "to_ostring" | "to_bstring", _)
            | ("find_leftmost" | "find_rightmost", _) => return self.unsupported(span, &format!("`{name}`")),
            _ => {}
        }
        let operands =
            self.all(arguments, |this, argument| this.operand_of(argument.meaning, argument.span))?;
        // What an argument is taken for if it has no type of its own.
        let packages = self.here().packages;
        let usual = match name {
            "to_stdulogic" => Some(&self.standard.bit),
            "conv_integer"
                if packages.has(Packages::VECTOR_NUMBERS)
                    && !operands.iter().any(|operand| matches!(operand, Operand::Either(_))) =>
            {
                None
            }
            "ext" | "sxt" | "and_reduce" | "or_reduce" => Some(&self.standard.logic_vector),
            "to_integer" | "conv_integer" | "resize" | "shift_left" | "shift_right" | "rotate_left"
            | "rotate_right" => hint
                .filter(|hint| matches!(hint.base, Base::Number { .. }))
                .or(Some(self.standard.number(false, name == "conv_integer"))),
            _ => operands.iter().find_map(Operand::own_type),
        };
        let usual = usual.cloned();
        let values = self.all(operands, |this, operand| match &usual {
            Some(ty)
                if operand.fits(ty)
                    && !matches!(operand, Operand::Either(_))
                    && operand.own_type().is_none() =>
            {
                this.settle_loosely(operand, ty)
            }
            _ => this.alone(operand),
        })?;
        if let Some(value) = self.standard_function(name, &values, span)? {
            return Ok(Value { span, ..value }.into());
        }
        let given = values.iter().map(|value| value.ty.to_string()).collect::<Vec<_>>().join(" and ");
        let first = values.first().map(|value| (value.ty.base, self.quote(value.span)));
        let help = match (name, first) {
            ("to_unsigned" | "to_signed" | "resize" | "conv_std_logic_vector", _) if values.len() == 1 => {
                "give the number of bits as well".into()
            }
            ("to_unsigned" | "to_signed", Some((Base::LogicVector, value))) => {
                format!("write `{}({value})`", &name[3..])
            }
            (_, Some((Base::LogicVector, value))) => {
                format!("write `unsigned({value})` or `signed({value})`")
            }
            (_, Some((Base::Integer, value))) if math::function(name, &[1.0]).is_some() => {
                format!("write `real({value})`")
            }
            _ => "check the number and the types of the arguments".into(),
        };
        self.fail(
            &TYPE_MISMATCH,
            span,
            format!("there is no `{name}` for {}", if given.is_empty() { "no arguments" } else { &given }),
            &help,
        )
    }

    /// None if it does not take these arguments.
    fn standard_function(&mut self, name: &str, values: &[Value], span: Span) -> Built<Option<Value>> {
        let reals: Option<Vec<_>> = values
            .iter()
            .map(|value| if let Some(&Const::Real(real)) = value.constant() { Some(real) } else { None })
            .collect();
        if let Some(result) = reals.and_then(|reals| math::function(name, &reals)) {
            return if result.is_finite() {
                Ok(Some(Value::known(Const::Real(result), &self.standard.real, span)))
            } else {
                self.no_result(span)
            };
        }
        let ([first] | [first, _]) = values else { return Ok(None) };
        let (value, second, standard) = (first.clone(), values.get(1).cloned(), self.standard.clone());
        let (ty, is_numeric) = (
            &first.ty,
            ["conv", "sh", "rotate", "resize", "to_integer"].iter().any(|start| name.starts_with(start)),
        );
        let kind = if is_numeric { self.arithmetic_of(ty, span)? } else { None };
        let is_count = second.as_ref().is_some_and(|second| second.ty.base == Base::Integer);
        let is_logic = ty.is_bit() || ty.is_bits();
        Ok(Some(match (name, second, kind) {
            ("conv_integer", None, _) if ty.base == Base::Integer => value,
            ("conv_integer", None, _) if ty.base == Base::Logic => {
                self.bits(value).and_then(|bit| self.number(bit, false))?
            }
            ("to_integer" | "conv_integer", None, Some(_)) if ty.width == 0 => {
                Value::of_int(0, &standard.integer, span)
            }
            ("to_integer" | "conv_integer", None, Some(kind))
                if name == "conv_integer" || ty.base != Base::LogicVector || !kind.synopsys =>
            {
                self.bits(value).and_then(|bits| self.number(bits, kind.signed))?
            }
            ("to_unsigned" | "to_signed", Some(size), _) if ty.base == Base::Integer => {
                self.sized(value, size, standard.number(name == "to_signed", false), None, span)?
            }
            (
                "to_stdlogicvector" | "to_std_logic_vector" | "to_slv" | "to_stdulogicvector",
                Some(size),
                _,
            ) if ty.base == Base::Integer => self.sized(value, size, &standard.logic_vector, None, span)?,
            ("resize", Some(size), Some(kind)) if ty.base != Base::LogicVector || !kind.synopsys => {
                self.sized(value, size, ty, Some(Arithmetic { synopsys: false, ..kind }), span)?
            }
            ("conv_unsigned" | "conv_signed" | "conv_std_logic_vector", Some(size), _)
                if is_count && (is_logic || ty.base == Base::Integer) =>
            {
                let like = if name == "conv_std_logic_vector" {
                    &standard.logic_vector
                } else {
                    standard.number(name == "conv_signed", true)
                };
                self.sized(
                    value,
                    size,
                    like,
                    Some(Arithmetic { signed: kind.is_some_and(|kind| kind.signed), synopsys: true }),
                    span,
                )?
            }
            ("ext" | "sxt", Some(size), _) if is_count && ty.is_bits() => self.sized(
                value,
                size,
                &standard.logic_vector,
                Some(Arithmetic { signed: name == "sxt", synopsys: true }),
                span,
            )?,
            ("shift_left" | "shift_right" | "rotate_left" | "rotate_right", Some(count), Some(kind))
                if is_count =>
            {
                self.shift_function(name, value, count, kind.signed, span)?
            }
            ("shl" | "shr", Some(count), Some(kind)) if count.ty.is_bits() => {
                self.shift_function(name, value, count, kind.signed, span)?
            }
            ("std_match", Some(other), _) if is_logic && ty.is_like(&other.ty) => {
                self.matches(value, other, span)?
            }
            ("minimum" | "maximum", Some(other), _) => self.extreme(name == "maximum", value, other, span)?,
            ("to_x01" | "to_x01z" | "to_ux01" | "to_01", ..)
                if is_logic && !matches!(ty.base, Base::Bit | Base::BitVector) =>
            {
                self.retyped(value, ty, span)?
            }
            ("is_x", None, _) if is_logic => self.boolean(value.is_metalogical(), span),
            ("to_bit", ..) if ty.is_bit() => self.retyped(value, &standard.bit, span)?,
            ("to_stdulogic" | "to_x01", None, _) if ty.is_bit() => {
                self.retyped(value, &standard.logic, span)?
            }
            ("to_bitvector" | "to_bit_vector" | "to_bv", ..) if ty.is_bits() => {
                self.retyped(value, &standard.bit_vector, span)?
            }
            (_, None, _)
                if ty.is_bits()
                    && (name.starts_with("to_std") && name.ends_with("vector")
                        || matches!(name, "to_slv" | "to_sulv" | "to_x01")) =>
            {
                self.retyped(value, &standard.logic_vector, span)?
            }
            ("to_string", None, _) => self.image(value)?,
            (_, None, _)
                if ty.is_bits()
                    && let Some(gate) = name.strip_suffix("_reduce") =>
            {
                self.reduce(gate, value)?
            }
            _ => return Ok(None),
        }))
    }

    /// The integer that some bits are. Its range is as narrow as they allow, and no wider than `natural` or `integer`.
    fn number(&mut self, bits: ir::Expr, signed: bool) -> Built<Value> {
        let width = bits.width.min(31 + u32::from(signed));
        let most = (1 << (width - u32::from(signed))) - 1;
        let ty = self.standard.integer.with_range(Range::up(if signed { !most } else { 0 }, most));
        self.computed(bits.resize(width, false), &ty)
    }

    /// A number as a vector like `like`, of `size` elements, or of as many as `size` has.
    fn sized(
        &mut self,
        value: Value,
        size: Value,
        like: &Type,
        kind: Option<Arithmetic>,
        span: Span,
    ) -> Built<Value> {
        let length =
            if size.ty.depth > 0 { size.ty.length() } else { self.need_constant(size)?.int().max(0) as u64 };
        let ty = self.result_type(like, length, span)?;
        let width = length as u32;
        let bits = match kind {
            _ if length == 0 || value.ty.width == 0 => {
                return Ok(Value::known(Const::of_bits(&netlist::Bits::zero(width.max(1)), &ty), &ty, span));
            }
            Some(Arithmetic { signed: true, synopsys: false }) if value.ty.width > length => {
                let bits = self.bits(value)?;
                self.shared([bits], |[bits]| resize(bits, width, true))
            }
            Some(kind) if value.ty.base != Base::Integer => self.bits(value)?.resize(width, kind.signed),
            _ => {
                self.warn_if_cut(&value, width, value.int().is_some_and(|known| known < 0));
                self.integer_bits(value, width)?
            }
        };
        self.computed(bits, &ty)
    }

    /// The same levels in another type.
    fn retyped(&mut self, value: Value, like: &Type, span: Span) -> Built<Value> {
        let ty = if like.depth > 0 { self.result_type(like, value.ty.width, span)? } else { like.clone() };
        if value.constant().is_some() && value.ty.is_like(&ty) && like.base == Base::LogicVector {
            return self.convert(value, &ty);
        }
        self.bits(value).and_then(|bits| self.computed(bits, &ty))
    }

    fn extreme(&mut self, is_maximum: bool, a: Value, b: Value, span: Span) -> Built<Value> {
        let is_first = self.compare(if is_maximum { ">" } else { "<" }, a.clone(), b.clone(), span)?;
        let longer = if a.ty.depth > b.ty.depth || a.ty.depth == b.ty.depth && a.ty.width >= b.ty.width {
            &a.ty
        } else {
            &b.ty
        };
        let kind = self.arithmetic_of(longer, span)?;
        let ty = match kind {
            Some(_) => self.result_type(&longer.clone(), longer.width, span)?,
            None if let Some(is_first) = is_first.level() => return Ok(if is_first { a } else { b }),
            None if longer.base == Base::Integer => self.standard.integer.clone(),
            None => longer.clone(),
        };
        let [a, b] = [a, b].map(|value| match kind {
            Some(kind) => self.widened(value, kind, ty.width as u32),
            None => self.convert(value, &ty).and_then(|value| self.bits(value)),
        });
        let chosen = ir::Expr::mux(self.bits(is_first)?, a?, b?, span);
        self.computed(chosen, &ty)
    }
}
