//! Operands that may still lack a type, and giving them one.

use source::Span;
use source::codes::vhdl::TYPE_MISMATCH;

use crate::elaborate::names::ScopeId;
use crate::elaborate::types::{Base, Shape, Type};
use crate::elaborate::value::{Const, Value};
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{Association, ExprKind, Name};

#[derive(Clone)]
pub enum Operand<'a> {
    Value(Value),
    /// A result of `std_logic_arith`, which has each operator for `std_logic_vector` results too.
    Either(Value),
    /// A character, or a literal of several types, with the nearest of them.
    Literal(&'a Name, Option<Type>),
    Text(&'a [u8], Span),
    Aggregate(&'a [Association], ScopeId, Span),
    /// A concatenation.
    Joined(Vec<Operand<'a>>, Span),
}

impl From<Value> for Operand<'_> {
    fn from(value: Value) -> Self {
        Operand::Value(value)
    }
}

impl Operand<'_> {
    pub fn span(&self) -> Span {
        match self {
            Operand::Value(value) | Operand::Either(value) => value.span,
            Operand::Literal(name, _) => name.span,
            Operand::Text(_, span) | Operand::Aggregate(_, _, span) | Operand::Joined(_, span) => *span,
        }
    }

    /// Its type, if no context can change that.
    pub fn own_type(&self) -> Option<&Type> {
        match self {
            Operand::Value(value) => Some(&value.ty),
            Operand::Joined(parts, _) => parts
                .iter()
                .filter_map(Operand::own_type)
                .filter(|ty| ty.array().is_some())
                .rev()
                .max_by_key(|ty| ty.depth),
            _ => None,
        }
    }

    pub fn fits(&self, ty: &Type) -> bool {
        let element = ty.array().map(|array| &array.element);
        match self {
            Operand::Value(value) => value.ty.is_like(ty),
            Operand::Either(value) => value.ty.is_like(ty) || ty.base == Base::LogicVector,
            Operand::Literal(name, _) => ty.position(&name.key).is_some(),
            Operand::Text(text, _) => element
                .is_some_and(|element| text.iter().all(|&letter| element.position_of(letter).is_some())),
            Operand::Aggregate(..) => ty.depth > 0,
            Operand::Joined(parts, _) => {
                element.is_some_and(|element| parts.iter().all(|part| part.fits(element) || part.fits(ty)))
            }
        }
    }

    /// Whether it takes its length from its context.
    pub fn has_others(&self) -> bool {
        let Operand::Aggregate(parts, ..) = self else { return false };
        parts.iter().flat_map(|part| &part.choices).any(|choice| matches!(choice.kind, ExprKind::Others))
    }
}

impl<'a> Elaborator<'a> {
    /// The type that an operand most likely has, where nothing says.
    pub(in crate::elaborate) fn likely_type(&self, operand: &Operand) -> Option<Type> {
        let standard = &self.standard;
        match operand {
            _ if let Some(ty) = operand.own_type() => Some(ty.clone()),
            Operand::Either(value) => Some(value.ty.clone()),
            Operand::Literal(_, Some(ty)) => Some(ty.clone()),
            Operand::Joined(parts, _)
                if let Some(Operand::Either(value)) =
                    parts.iter().find(|part| matches!(part, Operand::Either(_))) =>
            {
                Some(value.ty.clone())
            }
            _ => [
                &standard.logic,
                &standard.character,
                &standard.logic_vector,
                &standard.bit_vector,
                &standard.string,
            ]
            .into_iter()
            .find(|ty| operand.fits(ty))
            .cloned(),
        }
    }

    pub(in crate::elaborate) fn alone(&mut self, operand: Operand<'a>) -> Built<Value> {
        match operand {
            Operand::Value(value) | Operand::Either(value) => Ok(value),
            _ => {
                let ty = self.common_type(&operand, &operand, None)?;
                self.settle(operand, &ty.unbounded())
            }
        }
    }

    /// The type for two operands that must have the same.
    pub(in crate::elaborate) fn common_type(
        &mut self,
        a: &Operand,
        b: &Operand,
        hint: Option<&Type>,
    ) -> Built<Type> {
        let fits = |ty: &Type| a.fits(ty) && b.fits(ty);
        let own = a.own_type().or(b.own_type()).or(hint.filter(|ty| fits(ty))).cloned();
        let likely = || {
            let (first, second) = (self.likely_type(a), self.likely_type(b));
            second
                .filter(|ty| {
                    fits(ty) && (matches!(b, Operand::Either(_)) || !first.as_ref().is_some_and(fits))
                })
                .or(first)
        };
        match own.or_else(likely) {
            Some(ty) => Ok(ty),
            None => self.fail(
                &TYPE_MISMATCH,
                a.span(),
                "the type of this cannot be told",
                "name it, as in `unsigned'(...)`",
            ),
        }
    }

    /// As [`Self::settle`], but the operand keeps its own bounds or range if it has any.
    pub(in crate::elaborate) fn settle_loosely(&mut self, operand: Operand<'a>, ty: &Type) -> Built<Value> {
        match operand {
            Operand::Value(value) if value.ty.is_like(ty) => Ok(value),
            _ if operand.has_others() => self.settle(operand, ty),
            _ => self.settle(operand, &ty.unbounded()),
        }
    }

    /// An operand as a value of the subtype `ty`.
    pub(in crate::elaborate) fn settle(&mut self, operand: Operand<'a>, ty: &Type) -> Built<Value> {
        let (span, fits) = (operand.span(), operand.fits(ty));
        let value = match (operand, &ty.shape) {
            (Operand::Value(value) | Operand::Either(value), _) if fits => value,
            (Operand::Value(value) | Operand::Either(value), _) => return self.mismatch(&value.ty, ty, span),
            (Operand::Literal(name, _), _) if let Some(position) = ty.position(&name.key) => {
                Value::of_int(position, ty, span)
            }
            (Operand::Text(text, _), Shape::Array(array)) if fits => {
                self.spend_on_constants(text.len() as u64 / 16, span)?;
                let letters =
                    text.iter().map(|&letter| Const::Int(array.element.position_of(letter).unwrap_or(0)));
                Value::known(letters.collect(), &self.of_length(ty, text.len() as u64, span)?, span)
            }
            (Operand::Aggregate(parts, scope, _), _) if fits => {
                self.within(scope, |this| this.nested(span, |this| this.aggregate(parts, ty, span)))?
            }
            (Operand::Joined(parts, _), Shape::Array(_)) => {
                let parts = self.all(parts, |this, part| this.piece(part, ty))?;
                self.join(parts, ty, None, span)?
            }
            (operand, _) => return self.misfit(&operand, ty),
        };
        self.convert(value, ty)
    }

    /// How a message calls an operand.
    pub(in crate::elaborate) fn describe(&self, operand: &Operand) -> String {
        match operand {
            Operand::Value(value) | Operand::Either(value) => value.ty.to_string(),
            Operand::Literal(name, None) => format!("the character `{}`", name.text),
            Operand::Literal(_, Some(ty)) => ty.to_string(),
            Operand::Text(..) => "a string".into(),
            Operand::Aggregate(..) => "an aggregate".into(),
            Operand::Joined(..) => {
                operand.own_type().map_or("a concatenation".into(), |ty| ty.unbounded().to_string())
            }
        }
    }

    fn misfit<T>(&mut self, operand: &Operand, ty: &Type) -> Built<T> {
        let help = match operand {
            Operand::Literal(name, None) if ty.is_bits() => {
                format!("write `(others => {})`, or a string in double quotes", name.text)
            }
            Operand::Text(..) if ty.is_bit() => "write a single bit in single quotes, as in `'1'`".into(),
            Operand::Literal(..) | Operand::Text(..) if ty.base == Base::Integer => {
                "write a plain number, such as `5` or `16#FF#`".into()
            }
            Operand::Literal(..) if ty.base == Base::Boolean => "write `true` or `false`".into(),
            Operand::Text(..) if ty.is_bits() => {
                "use `0`, `1`, `Z` and `-`, or write hexadecimal as in `x\"A5\"`".into()
            }
            _ => format!("write a value of type {ty}"),
        };
        let message = format!("this is {}, but {ty} is needed", self.describe(operand));
        self.fail(&TYPE_MISMATCH, operand.span(), message, &help)
    }
}
