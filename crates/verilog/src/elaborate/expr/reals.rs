//! Real numbers. They have no hardware, so they must be known while the design is built, except that a signal
//! may be compared with one, or choose between some.

use netlist::{Binary, Bits};
use process::{self as ir, ExprKind};
use source::Span;

use super::Operand;
use super::operators::{bit, compare};
use crate::elaborate::types::Type;
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::BinaryOp;

pub(super) type Native = fn(&[Bits], u32) -> Bits;

pub(super) fn real(bits: &Bits) -> f64 {
    f64::from_bits(bits.word(0))
}

pub(super) fn bits(value: f64) -> Bits {
    Bits::new(64, value.to_bits())
}

pub(in crate::elaborate) fn real_constant(value: f64, span: Span) -> ir::Expr {
    ir::Expr::constant(bits(value), span)
}

pub(super) fn native(
    name: &'static str,
    function: Native,
    arguments: Vec<ir::Expr>,
    width: u32,
    span: Span,
) -> ir::Expr {
    match arguments.iter().map(|argument| argument.as_constant().cloned()).collect::<Option<Vec<_>>>() {
        Some(known) => ir::Expr::constant(function(&known, width), span),
        None => {
            ir::Expr::new(ExprKind::Native(Box::new(ir::Native { name, function, arguments })), width, span)
        }
    }
}

/// Converts each arm of a choice by itself, so that the choice may be a signal's.
fn in_each_arm(value: ir::Expr, function: Native, width: u32) -> ir::Expr {
    let span = value.span;
    let ExprKind::Mux(operands) = value.kind else {
        return native("a real number", function, vec![value], width, span);
    };
    let [condition, one, zero] = *operands;
    ir::Expr::mux(condition, in_each_arm(one, function, width), in_each_arm(zero, function, width), span)
}

/// A real that has no fraction, in two's complement.
pub(super) fn whole(value: f64, width: u32) -> Bits {
    let value = value as i128;
    Bits::from_words(128, &[value as u64, (value >> 64) as u64]).resize_signed(width)
}

/// To the nearest whole number, and halves away from 0.
pub(super) fn round(value: ir::Expr, width: u32) -> ir::Expr {
    in_each_arm(value, |arguments, width| whole(real(&arguments[0]).round(), width), width)
}

pub(super) fn from_integer(value: ir::Expr, signed: bool) -> ir::Expr {
    fn magnitude(value: &Bits) -> f64 {
        let words = (0..value.width().div_ceil(64) as usize).rev();
        words.fold(0.0, |sum, index| sum * 2f64.powi(64) + value.word(index) as f64)
    }
    let from_signed: Native = |arguments, _| match &arguments[0] {
        value if value.bit(value.width() - 1) => {
            bits(-magnitude(&Bits::zero(value.width()).binary(Binary::Sub, value)))
        }
        value => bits(magnitude(value)),
    };
    in_each_arm(value, if signed { from_signed } else { |arguments, _| bits(magnitude(&arguments[0])) }, 64)
}

pub(super) fn negate(value: ir::Expr, span: Span) -> Operand {
    Operand::leaf(
        ir::Expr { span, ..in_each_arm(value, |arguments, _| bits(-real(&arguments[0])), 64) },
        Type::REAL,
    )
}

impl Elaborator<'_> {
    pub(super) fn real_binary(&mut self, op: BinaryOp, a: Operand, b: Operand, span: Span) -> Built<Operand> {
        use BinaryOp::*;
        let (function, ty): (Native, _) = match op {
            Add => (|x, _| bits(real(&x[0]) + real(&x[1])), Type::REAL),
            Sub => (|x, _| bits(real(&x[0]) - real(&x[1])), Type::REAL),
            Mul => (|x, _| bits(real(&x[0]) * real(&x[1])), Type::REAL),
            Div => (|x, _| bits(real(&x[0]) / real(&x[1])), Type::REAL),
            Rem => (|x, _| bits(real(&x[0]) % real(&x[1])), Type::REAL),
            Power => (|x, _| bits(real(&x[0]).powf(real(&x[1]))), Type::REAL),
            Eq | CaseEq => (|x, _| (real(&x[0]) == real(&x[1])).into(), Type::BIT),
            Ne | CaseNe => (|x, _| (real(&x[0]) != real(&x[1])).into(), Type::BIT),
            Lt => (|x, _| (real(&x[0]) < real(&x[1])).into(), Type::BIT),
            Le => (|x, _| (real(&x[0]) <= real(&x[1])).into(), Type::BIT),
            Gt => (|x, _| (real(&x[0]) > real(&x[1])).into(), Type::BIT),
            Ge => (|x, _| (real(&x[0]) >= real(&x[1])).into(), Type::BIT),
            _ => return self.integral(a).and(self.integral(b)),
        };
        let (a, b) = (a.finish(), b.finish());
        if !ty.is_real() && a.1.is_real() != b.1.is_real() {
            let (integer, other) = if a.1.is_real() { (&b, &a) } else { (&a, &b) };
            if let Some(number) = self.known(&other.0) {
                let (integer, number) = whole_comparands(integer, real(&number), span);
                let (a, b) = if a.1.is_real() { (number, integer) } else { (integer, number) };
                return Ok(bit(compare(op, a, b, true, span)));
            }
        }
        let arguments =
            self.all([a, b], |this, (value, ty)| this.convert(Operand::leaf(value, ty), &Type::REAL))?;
        Ok(Operand::leaf(native("a real number", function, arguments, ty.width, span), ty))
    }
}

/// Two signed values that compare as an integer and a real do. Doubled, the integer is even, and a real that has
/// a fraction can be the odd number between its neighbours.
fn whole_comparands((value, ty): &(ir::Expr, Type), number: f64, span: Span) -> (ir::Expr, ir::Expr) {
    let (width, beyond) = (ty.width + 3, 2f64.powi(ty.width as i32));
    let number = number.clamp(-beyond, beyond);
    let sum = whole(number.floor(), width).binary(Binary::Add, &whole(number.ceil(), width));
    let doubled = vec![value.clone().resize(width - 1, ty.signed), ir::Expr::constant(false.into(), span)];
    (ir::Expr::concat(doubled, span), ir::Expr::constant(sum, span))
}
