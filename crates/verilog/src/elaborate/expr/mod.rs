//! Expressions, in the standard's two passes: the type of each operand is found from the leaves up, then the
//! width and sign of the whole are pushed back down ([`Operand::fit`]).

mod aggregates;
mod constants;
mod convert;
mod distance;
mod folding;
mod matching;
mod methods;
mod operand;
mod operators;
mod patterns;
mod reals;
mod selects;
mod system;
mod unknowns;

use process as ir;
use source::Span;
use source::codes::verilog::TYPE_MISMATCH;

use super::names::Entity;
use super::types::Type;
use super::{Built, Elaborator, FrontEnd};
use crate::syntax::{self as ast, ExprKind};
pub(super) use folding::{join_bits, slice, string_constant, text_of};
pub(super) use operand::Operand;
pub(super) use reals::real_constant;

impl<'a> Elaborator<'a> {
    /// An expression that is sized by itself alone.
    pub(super) fn value(&mut self, expr: &'a ast::Expr) -> Built<(ir::Expr, Type)> {
        self.operand(expr, None).map(Operand::finish)
    }

    /// An expression that is given to something of type `ty`.
    pub(super) fn assigned(&mut self, expr: &'a ast::Expr, ty: &Type) -> Built<ir::Expr> {
        let operand = self.operand(expr, Some(ty))?;
        self.assign_to(operand, ty)
    }

    /// One bit: whether an expression is not zero.
    pub(super) fn condition(&mut self, expr: &'a ast::Expr) -> Built<ir::Expr> {
        let operand = self.operand(expr, None)?;
        self.truth(operand)
    }

    /// `wanted` gives their type to the forms that have none of their own, such as `'{1, 2}`.
    pub(super) fn operand(&mut self, expr: &'a ast::Expr, wanted: Option<&Type>) -> Built<Operand> {
        self.nested(1, expr.span, |this| this.any_operand(expr, wanted))
    }

    fn any_operand(&mut self, expr: &'a ast::Expr, wanted: Option<&Type>) -> Built<Operand> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Number(number) => Ok(Operand::number(number, span)),
            ExprKind::Real(value) => Ok(Operand::leaf(real_constant(*value, span), Type::REAL)),
            ExprKind::String { bytes, spelled } => self.string(bytes, spelled, span),
            ExprKind::Name(_)
            | ExprKind::Scoped(_)
            | ExprKind::Member(..)
            | ExprKind::Index(_)
            | ExprKind::Part(..)
            | ExprKind::Type(_) => self.named_operand(expr),
            ExprKind::Unary(op, operand) => self.unary(*op, operand, span),
            ExprKind::Binary(op, operands) => self.binary_syntax(*op, operands, span),
            ExprKind::Choice(arms, otherwise) => self.choice(arms, otherwise, wanted, span),
            ExprKind::Inside(subject, set) => self.inside(subject, set, span),
            ExprKind::Concat(parts) => self.concatenation(parts, wanted, span),
            ExprKind::Repeat(..) => self.concatenation(std::slice::from_ref(expr), wanted, span),
            ExprKind::Stream { reversed, slice, parts } => {
                self.stream(*reversed, slice.as_deref(), parts, wanted, span)
            }
            ExprKind::Pattern(pattern) => self.pattern(pattern, wanted, span),
            ExprKind::Cast(parts) => self.cast(&parts[0], &parts[1], span),
            ExprKind::Call(callee, arguments) => self.function_call(callee, arguments, span),
            ExprKind::System(name, arguments) => self.system_function(name, arguments, span),
            ExprKind::Assign { assign, old } => self.assignment_value(assign, *old, span),
            ExprKind::Between(_) | ExprKind::Unbounded => {
                self.fail(&TYPE_MISMATCH, span, "a range cannot stand here", "write `case (value) inside`")
            }
        }
    }

    fn string(&mut self, bytes: &'a [u8], spelled: &'a str, span: Span) -> Built<Operand> {
        self.check_width(bytes.len() as u64 * 8, span)?;
        if spelled.contains('\\') {
            self.spellings.insert(bytes, spelled);
        }
        Ok(string_constant(bytes, span))
    }

    fn named_operand(&mut self, expr: &'a ast::Expr) -> Built<Operand> {
        let entity = self.meaning(expr)?;
        self.entity_operand(entity, expr.span)
    }

    pub(super) fn entity_operand(&mut self, entity: Entity, span: Span) -> Built<Operand> {
        let (what, help) = match entity {
            Entity::Value(value, ty) => {
                self.build.design.spent.steps +=
                    u64::from(value.as_constant().map_or(0, |bits| bits.width() / 512));
                return Ok(Operand::leaf(ir::Expr { span, ..value }, ty));
            }
            Entity::Function(signature) => return self.call_value(&signature, &[], span),
            Entity::Expression(symbol) => return self.stand_in(symbol, &[], span),
            Entity::Type(_) => ("a type", "declare a variable of this type, and use that"),
            Entity::Genvar => {
                ("a `genvar` outside its loop", "count with an `integer` inside `always` blocks")
            }
            Entity::Scope(_) | Entity::Instances(..) | Entity::Blocks(_) => {
                ("an instance or a block", "connect a wire to its output, and use the wire")
            }
        };
        self.fail(&TYPE_MISMATCH, span, format!("this is {what}, not a value"), help)
    }

    fn function_call(
        &mut self,
        callee: &'a ast::Expr,
        arguments: &'a [ast::Argument],
        span: Span,
    ) -> Built<Operand> {
        if let ExprKind::Member(base, name) = &callee.kind
            && let Entity::Value(value, ty) = self.leading(base)?
        {
            return self.method(value, &ty, name, arguments).map(|(value, ty)| Operand::leaf(value, ty));
        }
        if let Entity::Expression(symbol) = self.meaning(callee)? {
            return self.stand_in(symbol, arguments, span);
        }
        let signature = self.callee(callee)?;
        self.call_value(&signature, arguments, span)
    }

    fn call_value(
        &mut self,
        signature: &super::behaviour::Signature,
        arguments: &'a [ast::Argument],
        span: Span,
    ) -> Built<Operand> {
        let Some(ty) = signature.result.clone() else {
            return self.fail(
                &TYPE_MISMATCH,
                span,
                "this returns no value",
                "call it as a statement of its own",
            );
        };
        let call = self.call(signature, arguments, span)?;
        Ok(Operand::leaf(ir::Expr::new(ir::ExprKind::Call(Box::new(call)), ty.width, span), ty))
    }
}
