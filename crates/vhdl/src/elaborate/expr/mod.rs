//! Expressions.
//!
//! They are worked out from the leaves up. What has no type of its own, such as a literal, an aggregate or a
//! concatenation, waits as an [`Operand`] until its neighbour or its context gives it one.

mod aggregates;
mod attributes;
mod compare;
mod convert;
mod operand;
mod operators;
mod scalars;
mod selects;
mod vectors;

pub(super) use operand::Operand;
use source::Span;
use source::codes::vhdl::TYPE_MISMATCH;
pub(super) use vectors::{Arithmetic, resize};

use super::names::{Meaning, Overload};
use super::types::{Base, Type};
use super::value::{Const, Value};
use super::{Built, Elaborator, FrontEnd};
use crate::syntax::{Expr, ExprKind};

impl<'a> Elaborator<'a> {
    /// `hint` is the type that the context wants, which chooses among overloads.
    pub(super) fn meaning(&mut self, expr: &'a Expr, hint: Option<&Type>) -> Built<Meaning<'a>> {
        let span = expr.span;
        let operand = match &expr.kind {
            ExprKind::Integer(value) => Value::of_int(*value, &self.standard.integer, span).into(),
            ExprKind::Real(value) => Value::known(Const::Real(*value), &self.standard.real, span).into(),
            ExprKind::Text(text) => Operand::Text(text, span),
            ExprKind::Name(name) if name.key.starts_with('\'') => Operand::Literal(name, None),
            ExprKind::Name(name) => return self.work(1, span).and_then(|()| self.lookup(name)),
            ExprKind::Aggregate(parts) => Operand::Aggregate(parts, self.scope, span),
            ExprKind::Chain(..) if self.frame.is_constant => {
                let mut steps = 0;
                let known = self.known_integer(expr, &mut steps);
                self.work(steps, span)?;
                match known {
                    Some(known) => Value::of_int(known, &self.standard.integer, span).into(),
                    None => return self.nested(span, |this| this.compound(expr, hint)),
                }
            }
            _ => return self.nested(span, |this| this.compound(expr, hint)),
        };
        Ok(Meaning::Operand(operand))
    }

    fn compound(&mut self, expr: &'a Expr, hint: Option<&Type>) -> Built<Meaning<'a>> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Physical(count, unit) => {
                let (count, unit) = (self.value(count)?, self.lookup(unit)?);
                let unit = self.operand_of(unit, span)?;
                self.binary("*", count.into(), unit, None, span).map(Meaning::Operand)
            }
            ExprKind::Field(prefix, name) => self.field(prefix, name, span),
            ExprKind::Apply(prefix, arguments) => match &prefix.kind {
                ExprKind::Attribute(item, name) => {
                    self.attribute(item, name, Some(&arguments[0].value), span)
                }
                _ => self.apply(prefix, arguments, hint, span),
            },
            ExprKind::Attribute(item, name) => self.attribute(item, name, None, span),
            ExprKind::Qualified(mark, value) => {
                let ty = self.mark(mark)?;
                Ok(Value { span, ..self.value_as(value, &ty)? }.into())
            }
            ExprKind::Unary(operator, operand) => {
                self.unary(operator, operand, hint, span).map(Meaning::Operand)
            }
            ExprKind::Chain(first, rest) => self.chain(first, rest, hint, span).map(Meaning::Operand),
            _ => self.fail(
                &TYPE_MISMATCH,
                span,
                "a value is needed here",
                "write a name, a literal or an expression",
            ),
        }
    }

    pub(super) fn operand(&mut self, expr: &'a Expr, hint: Option<&Type>) -> Built<Operand<'a>> {
        let meaning = self.argument(expr, hint)?;
        self.operand_of(meaning, expr.span)
    }

    /// As [`Self::meaning`], but a literal is a value, and a function without arguments is called.
    pub(super) fn argument(&mut self, expr: &'a Expr, hint: Option<&Type>) -> Built<Meaning<'a>> {
        let (meaning, span) = (self.meaning(expr, hint)?, expr.span);
        let (Meaning::Overloads(overloads), Some(name)) = (&meaning, expr.last_name()) else {
            return Ok(meaning);
        };
        let mut literals = overloads.iter().filter_map(|overload| match overload {
            Overload::Literal(value) => Some(value),
            _ => None,
        });
        Ok(Meaning::Operand(match (literals.next(), literals.next()) {
            (Some(only), None) => Value { span, ..only.clone() }.into(),
            (Some(first), _) => Operand::Literal(name, Some(first.ty.clone())),
            (None, _) => self.call_function(name, overloads, Vec::new(), hint, span)?,
        }))
    }

    pub(super) fn operand_of(&mut self, meaning: Meaning<'a>, span: Span) -> Built<Operand<'a>> {
        let what = match meaning {
            Meaning::Operand(Operand::Value(value)) => return Ok(Value { span, ..value }.into()),
            Meaning::Operand(operand) => return Ok(operand),
            Meaning::Object(reference) => return self.read(&reference, span).map(Operand::Value),
            Meaning::Type(_) => "a type or a range",
            Meaning::Overloads(_) => "a subprogram",
            Meaning::Component(..) => "a component",
            Meaning::Package(_) | Meaning::Library(_) | Meaning::Broken => "a package or a library",
        };
        let message = format!("`{}` is {what}, but a value is needed here", self.quote(span));
        self.fail(&TYPE_MISMATCH, span, message, "name a signal, a variable or a constant")
    }

    /// Where the context wants no particular type.
    pub(super) fn value(&mut self, expr: &'a Expr) -> Built<Value> {
        let operand = self.operand(expr, None)?;
        self.alone(operand)
    }

    pub(super) fn value_as(&mut self, expr: &'a Expr, ty: &Type) -> Built<Value> {
        let operand = self.operand(expr, Some(ty))?;
        self.settle(operand, ty)
    }

    pub(super) fn constant_as(&mut self, expr: &'a Expr, ty: &Type) -> Built<Const> {
        let value = self.value_as(expr, ty)?;
        self.need_constant(value)
    }

    /// A boolean, or as in VHDL-2008 a single bit.
    pub(super) fn condition(&mut self, expr: &'a Expr) -> Built<Value> {
        let value = self.value(expr)?;
        if value.ty.is_bit() {
            return Ok(value);
        }
        let zero = if value.ty.base == Base::LogicVector { "unsigned(...) /= 0" } else { "... /= 0" };
        let message = format!("a condition must be a `boolean`, but this is {}", value.ty);
        self.fail(&TYPE_MISMATCH, expr.span, message, &format!("compare it with something, as in `{zero}`"))
    }

    pub(super) fn boolean(&self, value: bool, span: Span) -> Value {
        Value::of_int(value.into(), &self.standard.boolean, span)
    }
}
