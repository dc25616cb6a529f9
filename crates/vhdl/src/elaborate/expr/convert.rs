//! From one subtype to another, type conversions, and what to say when one is missing.

use source::Span;
use source::codes::vhdl::{CUT_CONSTANT, LENGTH_MISMATCH, TYPE_MISMATCH};

use crate::elaborate::types::{Array, Base, Shape, Type};
use crate::elaborate::value::{Const, Data, Value, concat, slice};
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::Expr;

/// The conversion that makes `value`, of type `from`, into `to`.
pub(super) fn conversion(value: &str, from: &Type, to: &Type) -> Option<String> {
    let (length, name) = (to.range().map_or("LENGTH".into(), |range| range.length().to_string()), &to.name);
    Some(match (from.base, to.base) {
        (Base::Integer, Base::LogicVector) => format!("std_logic_vector(to_unsigned({value}, {length}))"),
        (Base::Integer, Base::Number { synopsys: true, .. }) => format!("conv_{name}({value}, {length})"),
        (Base::Integer, Base::Number { .. }) => format!("to_{name}({value}, {length})"),
        (Base::LogicVector, Base::Integer) => format!("to_integer(unsigned({value}))"),
        (Base::Number { synopsys: true, .. }, Base::Integer) => format!("conv_integer({value})"),
        (Base::Number { .. }, Base::Integer) => format!("to_integer({value})"),
        (Base::Integer, Base::Real) | (Base::Real, Base::Integer) => format!("{name}({value})"),
        (Base::Boolean, Base::Logic | Base::Bit) => format!("'1' when {value} else '0'"),
        (Base::Logic | Base::Bit, Base::Boolean) => format!("{value} = '1'"),
        (Base::Integer, Base::Logic | Base::Bit) if matches!(value, "0" | "1") => format!("'{value}'"),
        (Base::Bit, Base::Logic) => format!("to_stdulogic({value})"),
        (Base::Logic, Base::Bit) => format!("to_bit({value})"),
        (Base::BitVector, Base::LogicVector) => format!("to_stdlogicvector({value})"),
        (Base::LogicVector, Base::BitVector) => format!("to_bitvector({value})"),
        _ if from.array().is_some() && are_related(from, to) => format!("{name}({value})"),
        _ if to.array().is_some_and(|array| array.element.is_like(from)) => format!("(others => {value})"),
        _ if from.array().is_some_and(|array| array.element.is_like(to)) => {
            format!("{value}({})", from.range()?.right)
        }
        _ if matches!(from.shape, Shape::Enumeration(..)) && to.base == Base::Integer => {
            format!("{}'pos({value})", from.name)
        }
        _ => return None,
    })
}

/// Whether a type conversion leads from one to the other.
fn are_related(a: &Type, b: &Type) -> bool {
    let is_number = |ty: &Type| matches!(ty.base, Base::Integer | Base::Real);
    match (a.array(), b.array()) {
        (Some(a), Some(b)) => {
            a.element.is_like(&b.element) || a.element.depth > 0 && are_related(&a.element, &b.element)
        }
        _ => a.is_like(b) || is_number(a) && is_number(b),
    }
}

/// `ty`, with the bounds of `value` wherever it has none.
fn bounded_by(ty: &Type, value: &Type) -> Type {
    match (ty.array(), value.array()) {
        (Some(own), Some(other)) if !ty.is_bounded() => {
            let (range, element) = (own.range.or(other.range), bounded_by(&own.element, &other.element));
            ty.reshaped(Shape::Array(Array { range, element, ..own.clone() }))
        }
        _ => ty.clone(),
    }
}

impl<'a> Elaborator<'a> {
    pub(in crate::elaborate) fn mismatch<T>(&mut self, found: &Type, wanted: &Type, span: Span) -> Built<T> {
        let help = match conversion(self.quote(span), found, wanted) {
            Some(fixed) => format!("write `{fixed}`"),
            None if found.name == wanted.name => {
                "they are declared apart; declare the type once, in a package".into()
            }
            None => format!("write a value of type {wanted}"),
        };
        self.fail(&TYPE_MISMATCH, span, format!("this is {found}, but {wanted} is needed"), &help)
    }

    pub(in crate::elaborate) fn check_length(
        &mut self,
        found: &Type,
        wanted: &Type,
        span: Span,
    ) -> Built<()> {
        let (Some(from), Some(to)) = (found.array(), wanted.array()) else { return Ok(()) };
        let (has, needs) = (found.length(), wanted.length());
        if has == needs {
            return if has == 0 { Ok(()) } else { self.check_length(&from.element, &to.element, span) };
        }
        let value = self.quote(span);
        let help = match found.base {
            _ if value.ends_with('"') || !found.is_bits() => format!("give it {needs} elements"),
            Base::Number { synopsys: false, .. } => format!("write `resize({value}, {needs})`"),
            _ if has > needs => format!("take a slice of {needs} elements"),
            _ => format!(
                "put {} more in front, as in `\"{}\" & {value}`",
                needs - has,
                "0".repeat((needs - has).min(16) as usize)
            ),
        };
        let message = format!("this has {has} element(s), but {wanted} has {needs}");
        self.fail(&LENGTH_MISMATCH, span, message, &help)
    }

    /// A value in a subtype of its own type, or of an array type with the same elements. An integer that does not
    /// fit loses its highest bits, as on the board.
    pub(in crate::elaborate) fn convert(&mut self, value: Value, ty: &Type) -> Built<Value> {
        let (ty, span) = (bounded_by(ty, &value.ty), value.span);
        self.check_length(&value.ty, &ty, span)?;
        if let (Some(number), Shape::Integer(range)) = (value.int(), &ty.shape)
            && !range.contains(number)
        {
            let fault = CUT_CONSTANT.at(span, format!("{number} lies outside the range `{range}`"));
            self.report(fault.help("widen the range: on the board only the bits that it needs are kept"));
        }
        match value.data {
            Data::Live(expr) if !value.ty.has_layout_of(&ty) => {
                Ok(Value::live(self.rearrange(expr, &value.ty, &ty)?, &ty))
            }
            data => Ok(Value { ty, data, span }),
        }
    }

    fn rearrange(&mut self, expr: process::Expr, from: &Type, to: &Type) -> Built<process::Expr> {
        let (Some(old), Some(new)) = (from.array(), to.array()) else {
            return Ok(expr.resize(to.width as u32, from.is_signed()));
        };
        let (length, stride, span) = (from.length(), old.element.width, expr.span);
        self.work(4 * length, span)?;
        let parts = (0..length).map(|at| {
            let at = if old.starts_high() == new.starts_high() { length - 1 - at } else { at };
            let element = Value::live(slice(expr.clone(), at * stride, stride), &old.element);
            self.convert(element, &new.element).and_then(|element| self.bits(element))
        });
        Ok(concat(parts.collect::<Built<_>>()?, span))
    }

    /// `ty(operand)`.
    pub(super) fn type_conversion(&mut self, ty: &Type, operand: &'a Expr, span: Span) -> Built<Value> {
        let operand = self.operand(operand, None)?;
        let is_literal = matches!(
            operand,
            super::Operand::Text(..) | super::Operand::Aggregate(..) | super::Operand::Literal(..)
        );
        let value = if is_literal { self.settle(operand, ty)? } else { self.alone(operand)? };
        self.convert_related(value, ty).map(|value| Value { span, ..value })
    }

    pub(in crate::elaborate) fn convert_related(&mut self, value: Value, ty: &Type) -> Built<Value> {
        let span = value.span;
        if !are_related(&value.ty, ty) {
            let help = match conversion(self.quote(span), &value.ty, ty) {
                Some(fixed) => format!("write `{fixed}`"),
                None => {
                    "a type conversion only leads between numbers, or between arrays of the same elements"
                        .into()
                }
            };
            return self.fail(
                &TYPE_MISMATCH,
                span,
                format!("{} cannot be converted to {ty}", value.ty),
                &help,
            );
        }
        match (&value.data, ty.base) {
            (Data::Known(Const::Real(real)), Base::Integer) => {
                let whole = self.rounded(*real, span)?;
                self.convert(Value::of_int(whole, ty, span), ty)
            }
            (Data::Known(Const::Int(whole)), Base::Real) => {
                Ok(Value::known(Const::Real(*whole as f64), ty, span))
            }
            (Data::Live(_), Base::Real) => self.not_hardware(ty, span),
            _ => self.convert(value, ty),
        }
    }
}
