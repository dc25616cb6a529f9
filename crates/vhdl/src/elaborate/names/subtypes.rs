//! Type definitions, subtypes and ranges.

use std::rc::Rc;

use source::Span;
use source::codes::vhdl::TYPE_MISMATCH;

use super::{Meaning, Overload};
use crate::elaborate::types::{Array, Base, Range, Shape, Type};
use crate::elaborate::value::Value;
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::limits;
use crate::syntax::{Definition, Expr, ExprKind, Name};

/// A declared array of more single bits than this is a memory, not a vector.
const LONGEST_VECTOR: u64 = 256;

impl<'a> Elaborator<'a> {
    fn new_type(&mut self, name: &Name, shape: Shape) -> Built<Type> {
        self.types += 1;
        self.checked(Type::new(Base::Declared(self.types), name.text.clone(), shape), name.span)
    }

    pub(in crate::elaborate) fn checked(&mut self, ty: Type, span: Span) -> Built<Type> {
        let (dimensions, word) = ty.words();
        let words =
            dimensions.iter().fold(1u64, |words, &(_, length)| words.saturating_mul(length.max(1) as u64));
        if ty.depth > limits::TYPE_DEPTH {
            self.give_up(span, "this type has too many levels", limits::TYPE_DEPTH)
        } else if word.width > limits::WIDTH {
            self.give_up(span, "this vector or record has too many bits", limits::WIDTH)
        } else if words > limits::WORDS {
            self.give_up(span, "this array has too many words", limits::WORDS)
        } else if ty.width > limits::ARRAY_BITS {
            self.give_up(span, "this array has too many bits", limits::ARRAY_BITS)
        } else {
            Ok(ty)
        }
    }

    pub(super) fn definition(&mut self, name: &Name, definition: &'a Definition) -> Built<Type> {
        match definition {
            Definition::Enumeration(literals) => {
                let range = Range::up(0, literals.len() as i64 - 1);
                let ty = self.new_type(name, Shape::Enumeration(literals[..].into(), range))?;
                self.define_literals(&ty);
                Ok(ty)
            }
            Definition::Range(range) => {
                if let ExprKind::Range { bounds, .. } = &range.kind
                    && self.value(&bounds[0])?.ty.base == Base::Real
                {
                    return Ok(self.standard.real.clone());
                }
                Ok(Type::new(Base::Integer, name.text.clone(), Shape::Integer(self.range(range, None)?.0)))
            }
            Definition::Physical(units) => {
                let ty = self.new_type(name, Shape::Physical)?;
                for (unit, value) in units {
                    let one = Value::of_int(1, &ty, unit.span);
                    let value = value.as_ref().map_or(Ok(one), |value| self.value_as(value, &ty));
                    self.bind(unit, value.map(Meaning::from))?;
                }
                Ok(ty)
            }
            Definition::Array { indices, element } => {
                let mut ty = self.subtype(element)?;
                for index in indices.iter().rev() {
                    let (range, index) = match &index.kind {
                        ExprKind::Constrained(mark, open) if matches!(open.kind, ExprKind::Open) => {
                            (None, self.subtype(mark)?)
                        }
                        _ => {
                            self.range(index, None).map(|(range, ty)| (Some(range), ty.with_range(range)))?
                        }
                    };
                    let is_vector = ty.is_bit() && range.is_none_or(|range| range.length() <= LONGEST_VECTOR);
                    ty = self.new_type(name, Shape::Array(Array { index, range, element: ty, is_vector }))?;
                }
                Ok(ty)
            }
            Definition::Record(fields) if fields.len() > limits::MEMBERS => {
                self.give_up(name.span, "this record has too many fields", limits::MEMBERS)
            }
            Definition::Record(fields) => {
                let fields = self.all(fields, |this, (name, subtype)| {
                    let ty = this.subtype(subtype)?;
                    if !ty.is_bounded() {
                        return this.unsupported(subtype.span, "a field without bounds");
                    }
                    Ok((name.clone(), ty))
                })?;
                self.new_type(name, Shape::Record(Rc::from(fields)))
            }
            Definition::Unsupported(what) => self.new_type(name, Shape::Unsupported(what)),
        }
    }

    /// Characters need no declaration: their context gives them a type.
    pub(in crate::elaborate) fn define_literals(&mut self, ty: &Type) {
        let Shape::Enumeration(literals, _) = &ty.shape else { return };
        for (position, name) in (0..).zip(&**literals).filter(|(_, name)| !name.key.starts_with('\'')) {
            self.define(
                name,
                Meaning::Overloads(vec![Overload::Literal(Value::of_int(position, ty, name.span))]),
            );
        }
    }

    /// The type that a subtype is one of, without working out its constraints.
    pub(in crate::elaborate) fn mark(&mut self, subtype: &'a Expr) -> Built<Type> {
        match &subtype.kind {
            ExprKind::Apply(mark, _) | ExprKind::Constrained(mark, _) => self.mark(mark),
            _ => match self.meaning(subtype, None)? {
                Meaning::Type(ty) => Ok(ty),
                _ => {
                    let message = format!("`{}` is not a type", self.quote(subtype.span));
                    self.fail(
                        &TYPE_MISMATCH,
                        subtype.span,
                        message,
                        "name a type, such as `std_logic` or `integer`",
                    )
                }
            },
        }
    }

    pub(in crate::elaborate) fn subtype(&mut self, subtype: &'a Expr) -> Built<Type> {
        match &subtype.kind {
            ExprKind::Constrained(mark, range) => {
                let ty = self.mark(mark)?;
                if ty.depth > 0 {
                    let help = format!("give its bounds in brackets, as in `{}(7 downto 0)`", ty.name);
                    return self.fail(
                        &TYPE_MISMATCH,
                        subtype.span,
                        format!("{ty} is not a scalar type"),
                        &help,
                    );
                }
                Ok(if ty.is_discrete() { ty.with_range(self.range(range, Some(&ty))?.0) } else { ty })
            }
            ExprKind::Apply(..) => {
                let (mut mark, mut ranges) = (subtype, Vec::new());
                while let ExprKind::Apply(prefix, more) = &mark.kind {
                    ranges.splice(0..0, more.iter().map(|range| &range.value));
                    mark = prefix;
                }
                let ty = self.mark(mark)?;
                self.constrain(&ty, &ranges)
            }
            _ => self.mark(subtype),
        }
    }

    fn constrain(&mut self, ty: &Type, ranges: &[&'a Expr]) -> Built<Type> {
        let Some((first, rest)) = ranges.split_first() else { return Ok(ty.clone()) };
        let Some(mut array) = ty.array().filter(|_| !ty.is_bounded()).cloned() else {
            let help = if ty.is_discrete() {
                format!("write `{} range ...`", ty.name)
            } else {
                "leave them out".into()
            };
            return self.fail(&TYPE_MISMATCH, first.span, format!("{ty} takes no bounds"), &help);
        };
        let is_open = matches!(first.kind, ExprKind::Open);
        array.element =
            self.constrain(&array.element, if array.range.is_some() && !is_open { ranges } else { rest })?;
        if array.range.is_none() && !is_open {
            array.range = Some(self.range(first, Some(&array.index))?.0);
        }
        self.checked(ty.reshaped(Shape::Array(array)), first.span)
    }

    /// Whether this is a range or a type, and not a value.
    pub(in crate::elaborate) fn is_range(&mut self, expr: &'a Expr) -> bool {
        match &expr.kind {
            ExprKind::Range { .. } | ExprKind::Constrained(..) => true,
            ExprKind::Attribute(_, name) => matches!(&*name.key, "range" | "reverse_range"),
            ExprKind::Apply(prefix, _) => {
                matches!(prefix.kind, ExprKind::Attribute(..)) && self.is_range(prefix)
            }
            ExprKind::Name(name) => matches!(self.nearest(&name.key), Some(Meaning::Type(_))),
            _ => false,
        }
    }

    /// The two bounds of `a to b`, which need not be known.
    pub(in crate::elaborate) fn bounds(
        &mut self,
        [left, right]: &'a [Expr; 2],
        ty: Option<&Type>,
    ) -> Built<[Value; 2]> {
        let (left, right) = (self.operand(left, ty)?, self.operand(right, ty)?);
        let ty = match ty {
            Some(ty) => ty.clone(),
            None => self.common_type(&left, &right, None)?,
        };
        if !ty.is_discrete() {
            let help = "use integers; `to_integer` makes one of a vector";
            return self.fail(&TYPE_MISMATCH, left.span(), format!("a range cannot be of type {ty}"), help);
        }
        Ok([self.settle_loosely(left, &ty)?, self.settle_loosely(right, &ty)?])
    }

    /// A constant range, with the type of its values.
    pub(in crate::elaborate) fn range(&mut self, expr: &'a Expr, ty: Option<&Type>) -> Built<(Range, Type)> {
        let ty = match &expr.kind {
            ExprKind::Range { bounds, ascending } => {
                let [left, right] = self.bounds(bounds, ty)?;
                let ty = if left.ty.base == Base::Integer {
                    self.standard.integer.clone()
                } else {
                    left.ty.clone()
                };
                let (left, right) = (self.need_constant(left)?.int(), self.need_constant(right)?.int());
                return Ok((Range { left, right, ascending: *ascending }, ty));
            }
            ExprKind::Constrained(..) => Some(self.subtype(expr)?),
            _ => match self.meaning(expr, None)? {
                Meaning::Type(ty) => Some(ty),
                _ => None,
            },
        };
        match ty.filter(Type::is_discrete).and_then(|ty| Some((ty.range()?, ty))) {
            Some(found) => Ok(found),
            None => self.fail(
                &TYPE_MISMATCH,
                expr.span,
                "this is not a range",
                "write one as in `7 downto 0`, `0 to 7` or `x'range`",
            ),
        }
    }
}
