//! The type that each operator gives, and how it sizes its operands.

use process::{self as ir, UnaryOp};
use source::Span;
use source::codes::verilog::TYPE_MISMATCH;

use super::operand::{CHAIN, Node, chain};
use super::unknowns::unknown_bits;
use super::{Operand, reals};
use crate::elaborate::types::Type;
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{self as ast, BinaryOp, CaseKind};

pub(super) fn bit(value: ir::Expr) -> Operand {
    Operand::leaf(value, Type::BIT)
}

/// The width and the sign of the context that these share.
pub(super) fn common<'o>(operands: impl IntoIterator<Item = &'o Operand>) -> (u32, bool) {
    let types = operands.into_iter().map(|operand| &operand.ty);
    types.fold((1, true), |(width, signed), ty| (width.max(ty.width), signed && ty.signed))
}

/// `a` and `b` have one width.
pub(super) fn compare(op: BinaryOp, a: ir::Expr, b: ir::Expr, signed: bool, span: Span) -> ir::Expr {
    let less = |a, b| ir::Expr::binary(ir::BinaryOp::Lt { signed }, a, b, span);
    match op {
        BinaryOp::Lt => less(a, b),
        BinaryOp::Gt => less(b, a),
        BinaryOp::Le => less(b, a).inverted(),
        BinaryOp::Ge => less(a, b).inverted(),
        BinaryOp::Ne => compare(BinaryOp::Eq, a, b, signed, span).inverted(),
        BinaryOp::CaseNe => compare(BinaryOp::CaseEq, a, b, signed, span).inverted(),
        // No signal is ever `x` or `z` to this operator.
        BinaryOp::CaseEq if unknown_bits(&a) != unknown_bits(&b) => ir::Expr::constant(false.into(), span),
        _ => ir::Expr::binary(ir::BinaryOp::Eq, a, b, span),
    }
}

/// `&&`, `||` or `<->` of two bits. `->` is `||` by now.
fn logical(op: BinaryOp, a: ir::Expr, b: ir::Expr, span: Span) -> ir::Expr {
    let is_and = op == BinaryOp::LogicalAnd;
    if op == BinaryOp::Equivalent {
        return ir::Expr::binary(ir::BinaryOp::Eq, a, b, span);
    } else if !b.any(&mut |expr| matches!(expr.kind, ir::ExprKind::Call(_))) {
        return ir::Expr::binary(if is_and { ir::BinaryOp::And } else { ir::BinaryOp::Or }, a, b, span);
    }
    // A call may assign or recurse, so it is not made where `a` decides. `Any` keeps a `z` from passing through.
    let (b, decided) = (ir::Expr::unary(UnaryOp::Any, b, span), ir::Expr::constant((!is_and).into(), span));
    if is_and { ir::Expr::mux(a, b, decided, span) } else { ir::Expr::mux(a, decided, b, span) }
}

impl<'a> Elaborator<'a> {
    /// Refuses an array.
    pub(super) fn numeric(&mut self, operand: Operand) -> Built<Operand> {
        if operand.ty.is_unpacked() {
            let help =
                "choose one word with an index; if it should be a vector, put its range before its name";
            return self.fail(
                &TYPE_MISMATCH,
                operand.span,
                "this is a whole array, but a number is needed",
                help,
            );
        }
        Ok(operand)
    }

    /// Refuses a real number too.
    pub(super) fn integral(&mut self, operand: Operand) -> Built<Operand> {
        if operand.ty.is_real() {
            let help = "convert it with `$rtoi(...)`";
            return self.fail(
                &TYPE_MISMATCH,
                operand.span,
                "this is a real number, but bits are needed",
                help,
            );
        }
        self.numeric(operand)
    }

    pub(super) fn bits(&mut self, expr: &'a ast::Expr) -> Built<(ir::Expr, Type)> {
        let operand = self.operand(expr, None)?;
        self.integral(operand).map(Operand::finish)
    }

    pub(super) fn truth(&mut self, operand: Operand) -> Built<ir::Expr> {
        let (value, ty) = self.numeric(operand)?.finish();
        // Without its sign bit, a real number is 0 just when its bits are.
        Ok(if ty.is_real() { value.resize(63, false) } else { value }.truth())
    }

    pub(super) fn unary(&mut self, op: ast::UnaryOp, operand: &'a ast::Expr, span: Span) -> Built<Operand> {
        let operand = self.operand(operand, None)?;
        self.apply_unary(op, operand, span)
    }

    #[inline(never)]
    fn apply_unary(&mut self, op: ast::UnaryOp, operand: Operand, span: Span) -> Built<Operand> {
        use ast::UnaryOp::*;
        let sized = |op, operand: Operand| {
            let ty = Type::vector(operand.ty.width, operand.ty.signed);
            Operand { node: Node::Unary(op, Box::new(operand)), ty, span }
        };
        let reduction = match op {
            Plus => return self.numeric(operand),
            Minus if operand.ty.is_real() => return Ok(reals::negate(operand.finish().0, span)),
            Minus => return Ok(sized(UnaryOp::Negate, self.integral(operand)?)),
            Invert => return Ok(sized(UnaryOp::Not, self.integral(operand)?)),
            Not => return Ok(bit(ir::Expr::unary(UnaryOp::Not, self.truth(operand)?, span))),
            And | Nand => UnaryOp::All,
            Or | Nor => UnaryOp::Any,
            Xor | Xnor => UnaryOp::Parity,
        };
        let value = ir::Expr::unary(reduction, self.integral(operand)?.finish().0, span);
        Ok(bit(if matches!(op, Nand | Nor | Xnor) { value.inverted() } else { value }))
    }

    pub(super) fn binary_syntax(
        &mut self,
        op: BinaryOp,
        [a, b]: &'a [ast::Expr; 2],
        span: Span,
    ) -> Built<Operand> {
        if matches!(op, BinaryOp::WildEq | BinaryOp::WildNe) {
            return self.wildcard_equality(op, a, b, span);
        }
        let a = self.operand(a, None);
        let b = self.operand(b, a.as_ref().ok().map(|a| &a.ty));
        self.binary(op, a?, b?, span)
    }

    fn wildcard_equality(
        &mut self,
        op: BinaryOp,
        a: &'a ast::Expr,
        b: &'a ast::Expr,
        span: Span,
    ) -> Built<Operand> {
        let (subject, mut arms) = self.patterns(CaseKind::Inside, a, &[std::slice::from_ref(b)])?;
        let matches = ir::Expr { span, ..self.matches_any(subject, arms.remove(0)) };
        Ok(bit(if op == BinaryOp::WildNe { matches.inverted() } else { matches }))
    }

    #[inline(never)]
    pub(in crate::elaborate) fn binary(
        &mut self,
        op: BinaryOp,
        a: Operand,
        b: Operand,
        span: Span,
    ) -> Built<Operand> {
        use BinaryOp::*;
        if matches!(op, LogicalAnd | LogicalOr | Implies | Equivalent) {
            let (a, b) = (self.truth(a), self.truth(b));
            let a = if op == Implies { a?.inverted() } else { a? };
            return Ok(bit(logical(op, a, b?, span)));
        }
        if matches!(op, Eq | Ne | CaseEq | CaseNe) && a.ty.is_unpacked() && b.ty.is_unpacked() {
            let ty = a.ty.clone();
            return Ok(bit(compare(op, self.convert(a, &ty)?, self.convert(b, &ty)?, false, span)));
        }
        let (a, b) = (self.numeric(a), self.numeric(b));
        let (a, b) = (a?, b?);
        if a.ty.is_real() || b.ty.is_real() {
            return self.real_binary(op, a, b, span);
        }
        let (width, signed) = common([&a, &b]);
        Ok(match op {
            Eq | Ne | CaseEq | CaseNe | Lt | Le | Gt | Ge => {
                bit(compare(op, a.fit(width, signed), b.fit(width, signed), signed, span))
            }
            Shl | Shr | ArithmeticShr | Power => {
                let (ty, (distance, distance_type)) = (Type::vector(a.ty.width, a.ty.signed), b.finish());
                Operand { node: Node::Shift(op, Box::new((a, distance)), distance_type.signed), ty, span }
            }
            _ => Operand { node: Node::Binary(op, Box::new([a, b])), ty: Type::vector(width, signed), span },
        })
    }

    pub(super) fn choice(
        &mut self,
        arms: &'a [(ast::Expr, ast::Expr)],
        otherwise: &'a ast::Expr,
        wanted: Option<&Type>,
        span: Span,
    ) -> Built<Operand> {
        // What is built nests by about one level for each arm in a group.
        self.nested(arms.len().min(CHAIN) - 1, span, |this| {
            let arms = this.all(arms, |this, (condition, value)| {
                let (condition, value) = (this.condition(condition), this.operand(value, wanted));
                Ok((condition?, value?))
            });
            let otherwise = this.operand(otherwise, wanted)?;
            this.join_arms(arms?, otherwise, span)
        })
    }

    #[inline(never)]
    fn join_arms(
        &mut self,
        mut arms: Vec<(ir::Expr, Operand)>,
        mut otherwise: Operand,
        span: Span,
    ) -> Built<Operand> {
        // Cutting a chain into groups copies its conditions.
        if arms.len() > CHAIN && arms.iter().any(|(condition, _)| self.assigns(condition)) {
            let rest = arms.split_off(CHAIN);
            otherwise = self.nested(CHAIN, span, |this| this.join_arms(rest, otherwise, span))?;
        }
        let values = || arms.iter().map(|(_, value)| value).chain([&otherwise]);
        let special = values().map(|value| &value.ty).find(|ty| ty.is_real() || ty.is_unpacked()).cloned();
        if let Some(ty) = special {
            let arms =
                self.all(arms, |this, (condition, value)| Ok((condition, this.convert(value, &ty)?)))?;
            return Ok(Operand::leaf(chain(arms, self.convert(otherwise, &ty)?, span), ty));
        }
        let (width, signed) = common(values());
        // A choice between structures, or values of an enumeration, is one too.
        let is_alike = values().all(|value| value.ty.is_same_named(&otherwise.ty));
        let ty = if is_alike { otherwise.ty.clone() } else { Type::vector(width, signed) };
        Ok(Operand { node: Node::Choice(arms, Box::new(otherwise)), ty, span })
    }
}
