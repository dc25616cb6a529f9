//! Values, which are either known while the design is built or made by logic, and the way from each to the other.

use process::{self as ir, ExprKind};
use source::Span;
use source::codes::process::NOT_CONSTANT;
use source::limits::WHOLE_BITS;

pub use super::constant::Const;
use super::types::{Base, Type, logic};
use super::{Built, Elaborator, FrontEnd};

#[derive(Clone, Debug)]
pub enum Data {
    Known(Const),
    /// As wide as the type.
    Live(ir::Expr),
}

#[derive(Clone, Debug)]
pub struct Value {
    /// An array has its bounds.
    pub ty: Type,
    pub data: Data,
    pub span: Span,
}

pub fn concat(mut parts: Vec<ir::Expr>, span: Span) -> ir::Expr {
    if parts.len() == 1 { parts.remove(0) } else { ir::Expr::concat(parts, span) }
}

pub fn slice(value: ir::Expr, low: u64, width: u64) -> ir::Expr {
    value.slice(low as u32, width as u32)
}

/// Whether it is made of constants alone.
fn is_closed(expr: &ir::Expr) -> bool {
    match &expr.kind {
        ExprKind::Const(_) | ExprKind::HighZ => true,
        ExprKind::Select(value, select) => matches!(**select, ir::Select::Fixed { .. }) && is_closed(value),
        ExprKind::Unary(_, value) | ExprKind::Repeat(value) | ExprKind::Resize { value, .. } => {
            is_closed(value)
        }
        ExprKind::Binary(_, operands) => operands.iter().rev().all(is_closed),
        ExprKind::Mux(operands) => operands.iter().all(is_closed),
        ExprKind::Concat(parts) => parts.iter().all(is_closed),
        ExprKind::Read(_) | ExprKind::Call(_) | ExprKind::Native(_) => false,
    }
}

impl Value {
    pub fn known(value: Const, ty: &Type, span: Span) -> Value {
        Value { ty: ty.clone(), data: Data::Known(value), span }
    }

    pub fn of_int(value: i64, ty: &Type, span: Span) -> Value {
        Value::known(Const::Int(value), ty, span)
    }

    pub fn live(expr: ir::Expr, ty: &Type) -> Value {
        debug_assert_eq!(u64::from(expr.width), ty.width);
        Value { ty: ty.clone(), span: expr.span, data: Data::Live(expr) }
    }

    pub fn constant(&self) -> Option<&Const> {
        if let Data::Known(value) = &self.data { Some(value) } else { None }
    }

    pub fn int(&self) -> Option<i64> {
        if let Data::Known(Const::Int(value)) = self.data { Some(value) } else { None }
    }

    /// Of a boolean or a bit.
    pub fn level(&self) -> Option<bool> {
        self.int().map(|value| {
            if self.ty.base == Base::Logic { logic::level(value) == Some(true) } else { value != 0 }
        })
    }

    pub fn is_metalogical(&self) -> bool {
        self.constant().is_some_and(|value| value.is_metalogical(&self.ty))
    }
}

impl Elaborator<'_> {
    /// A value as logic.
    pub(super) fn bits(&mut self, value: Value) -> Built<ir::Expr> {
        let Value { ty, data, span } = value;
        if ty.width == 0 {
            return self.unsupported(span, "computing with an array that has no elements");
        } else if ty.width > WHOLE_BITS.into() {
            return self.give_up(span, "this has too many bits to be used as a whole", WHOLE_BITS);
        }
        match data {
            Data::Live(expr) => Ok(expr),
            Data::Known(_) if !ty.is_hardware() => self.not_hardware(&ty, span),
            Data::Known(value) => {
                self.spend_on_constants(ty.width / 16, span).map(|()| value.expr(&ty, span))
            }
        }
    }

    pub(super) fn not_hardware<T>(&mut self, ty: &Type, span: Span) -> Built<T> {
        let help = "use it only to work out constants; in logic, use integers or `unsigned` and `signed`";
        self.fail(
            &source::codes::vhdl::UNSUPPORTED,
            span,
            format!("a value of type {ty} cannot be made into hardware"),
            help,
        )
    }

    /// The value that some logic makes, which is known if its inputs are.
    pub(super) fn computed(&mut self, expr: ir::Expr, ty: &Type) -> Built<Value> {
        if !is_closed(&expr) {
            return Ok(Value::live(expr, ty));
        }
        self.spend_on_constants(ty.width / 16, expr.span)?;
        let bits = match expr.kind {
            ExprKind::Const(bits) => bits,
            _ => ir::evaluate(self.build.design, &expr).map_err(|fault| self.report(fault))?,
        };
        Ok(Value::known(Const::of_bits(&bits, ty), ty, expr.span))
    }

    pub(super) fn need_constant(&mut self, value: Value) -> Built<Const> {
        match value.data {
            Data::Known(value) => Ok(value),
            Data::Live(_) => self.fail(
                &NOT_CONSTANT,
                value.span,
                "this depends on a signal or a variable, but a constant is needed here",
                "use a number, a generic or a constant",
            ),
        }
    }

    /// Logic that uses its operands more than once. Copying them would double its size at each level.
    pub(super) fn shared<const N: usize>(
        &mut self,
        operands: [ir::Expr; N],
        logic: impl FnOnce([ir::Expr; N]) -> ir::Expr,
    ) -> ir::Expr {
        fn is_small(expr: &ir::Expr) -> bool {
            match &expr.kind {
                ExprKind::Resize { value, .. } => is_small(value),
                ExprKind::Select(value, select) => {
                    matches!(**select, ir::Select::Fixed { .. }) && is_small(value)
                }
                ExprKind::Read(word) => word.indices.iter().all(|index| is_closed(&index.value)),
                _ => is_closed(expr),
            }
        }
        if operands.iter().all(is_small) {
            return logic(operands);
        }
        let span = operands[0].span;
        let build = |inputs: &[ir::Expr]| (logic(std::array::from_fn(|at| inputs[at].clone())), Vec::new());
        self.build.design.made_up_call(operands.into(), span, build)
    }
}
