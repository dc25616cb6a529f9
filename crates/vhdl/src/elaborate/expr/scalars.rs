//! Arithmetic on integers, reals and physical values. In logic an integer has 32 bits, or as few as its range needs
//! where it is stored.

use process::{self as ir, BinaryOp, ExprKind, UnaryOp};
use source::Span;
use source::codes::vhdl::{BAD_ARITHMETIC, TYPE_MISMATCH};

use super::Operand;
use crate::elaborate::names::Meaning;
use crate::elaborate::types::{Base, Shape, Type};
use crate::elaborate::value::{Const, Value, slice};
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{self, Expr};

fn whole(operator: &str, a: i64, b: i64) -> Option<i64> {
    match operator {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "/" => a.checked_div(b),
        "rem" => a.checked_rem(b),
        "mod" => {
            a.checked_rem(b).map(|rest| if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest })
        }
        _ => a.checked_pow(b.try_into().ok()?),
    }
}

fn real(operator: &str, a: f64, b: f64) -> f64 {
    match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a / b,
        "rem" => a % b,
        "mod" => a - b * (a / b).floor(),
        _ => a.powf(b),
    }
}

fn top_bit(value: ir::Expr) -> ir::Expr {
    let top = value.width - 1;
    slice(value, top.into(), 1)
}

/// Whether its form alone shows that a signed value is not negative.
fn is_natural(value: &ir::Expr) -> bool {
    match &value.kind {
        ExprKind::Const(bits) => !bits.bit(value.width - 1),
        ExprKind::Resize { value: inner, signed: false } => inner.width < value.width,
        _ => false,
    }
}

impl Elaborator<'_> {
    pub(in crate::elaborate) fn no_result<T>(&mut self, span: Span) -> Built<T> {
        let help = "look for a division by zero, a negative exponent, or a number that is too large";
        self.fail(&BAD_ARITHMETIC, span, "this constant has no value", help)
    }

    pub(super) fn rounded(&mut self, real: f64, span: Span) -> Built<i64> {
        if real.abs() < 9e18 { Ok(real.round() as i64) } else { self.no_result(span) }
    }

    /// A discrete value as a number of so many bits.
    pub(in crate::elaborate) fn integer_bits(&mut self, value: Value, width: u32) -> Built<ir::Expr> {
        match value.int() {
            Some(known) => Ok(ir::Expr::number(width, known, value.span)),
            None => self.position(value).map(|index| index.value.resize(width, index.signed)),
        }
    }

    /// Plain arithmetic on known integers, which is most of what fills a ROM, without the general machinery. It
    /// counts its operands in `steps`, and leaves anything else, and every fault, to that machinery.
    pub(super) fn known_integer(&self, expr: &Expr, steps: &mut u64) -> Option<i64> {
        *steps += 1;
        match &expr.kind {
            syntax::ExprKind::Integer(value) => Some(*value),
            syntax::ExprKind::Name(name) => match self.nearest(&name.key)? {
                Meaning::Operand(Operand::Value(value)) if value.ty.base == Base::Integer => value.int(),
                Meaning::Object(whole) if whole.ty.base == Base::Integer && whole.steps.is_empty() => {
                    self.objects[whole.object].known.as_ref().map(Const::int)
                }
                _ => None,
            },
            syntax::ExprKind::Chain(first, rest) => {
                let is_plain = |operator: &str| {
                    matches!(operator, "+" | "-" | "*" | "/" | "mod" | "rem" | "**")
                        && !self.overloaded.contains(operator)
                };
                rest.iter().all(|(operator, _)| is_plain(operator)).then_some(())?;
                let first = self.known_integer(first, steps)?;
                rest.iter().try_fold(first, |left, (operator, term)| {
                    whole(operator, left, self.known_integer(term, steps)?)
                })
            }
            _ => None,
        }
    }

    /// The type that integers are worked on in.
    pub(super) fn working_type(&self, a: &Value, b: &Value) -> Type {
        let is_long =
            |value: &Value| value.int().is_none() && value.ty.width + u64::from(!value.ty.is_signed()) > 32;
        if is_long(a) || is_long(b) { &self.standard.long } else { &self.standard.integer }.clone()
    }

    pub(super) fn scalar(&mut self, operator: &str, a: Value, b: Value, span: Span) -> Built<Value> {
        let is_physical = |value: &Value| matches!(value.ty.shape, Shape::Physical);
        let is_number = |value: &Value| matches!(value.ty.base, Base::Integer | Base::Real);
        let ty = match (is_physical(&a), is_physical(&b), operator) {
            (true, true, "/") if a.ty.is_like(&b.ty) => self.standard.integer.clone(),
            (true, true, "+" | "-" | "mod" | "rem") if a.ty.is_like(&b.ty) => a.ty.clone(),
            (true, false, "*" | "/") if is_number(&b) => a.ty.clone(),
            (false, true, "*") if is_number(&a) => b.ty.clone(),
            _ if a.ty.base == Base::Integer && b.ty.base == Base::Integer => self.working_type(&a, &b),
            _ if is_number(&a)
                && is_number(&b)
                && (a.ty.is_like(&b.ty) || matches!(operator, "*" | "/" | "**")) =>
            {
                self.standard.real.clone()
            }
            _ => return self.no_operator(operator, &a, &b, span),
        };
        let as_real = |value: &Const| if let Const::Real(real) = value { *real } else { value.int() as f64 };
        let result = match (a.constant(), b.constant()) {
            (Some(Const::Int(a)), Some(Const::Int(b))) => whole(operator, *a, *b).map(Const::Int),
            (Some(a), Some(b)) => match real(operator, as_real(a), as_real(b)) {
                result if ty.base == Base::Real => result.is_finite().then_some(Const::Real(result)),
                result => Some(Const::Int(self.rounded(result, span)?)),
            },
            _ if ty.base != Base::Integer => return self.not_hardware(&ty, span),
            _ => {
                let (a, b) = (self.integer_bits(a, ty.width as u32)?, self.integer_bits(b, ty.width as u32)?);
                return Ok(Value::live(self.operate(operator, a, b, true, span), &ty));
            }
        };
        result.map_or_else(|| self.no_result(span), |result| Ok(Value::known(result, &ty, span)))
    }

    /// An arithmetic operator on two numbers of one width.
    pub(super) fn operate(
        &mut self,
        operator: &str,
        a: ir::Expr,
        b: ir::Expr,
        signed: bool,
        span: Span,
    ) -> ir::Expr {
        let (width, signed) = (a.width, signed && !(is_natural(&a) && is_natural(&b)));
        let binary = |op, a, b| ir::Expr::binary(op, a, b, span);
        let is_power = |value: &ir::Expr| {
            is_natural(value) && value.as_constant().is_some_and(|bits| bits.count_ones() == 1)
        };
        match operator {
            "+" => binary(BinaryOp::Add, a, b),
            "-" => binary(BinaryOp::Sub, a, b),
            "*" => binary(BinaryOp::Mul, a, b),
            "/" => binary(BinaryOp::Div { signed }, a, b),
            "**" if a.as_constant().and_then(|base| base.to_u64()) == Some(2) => {
                binary(BinaryOp::Shl, ir::Expr::number(width, 1, span), b)
            }
            "**" => binary(BinaryOp::Pow { signed_base: signed, signed_exponent: signed }, a, b),
            "mod" if signed && is_power(&b) => {
                binary(BinaryOp::And, a, binary(BinaryOp::Sub, b, ir::Expr::number(width, 1, span)))
            }
            // `mod` takes the sign of the divisor.
            "mod" if signed => {
                let rest = |a, b| binary(BinaryOp::Rem { signed }, a, b);
                self.shared([a, b], |[a, b]| {
                    let rest = rest(a, b.clone());
                    let differs = top_bit(binary(BinaryOp::Xor, rest.clone(), b.clone()));
                    let is_off = binary(BinaryOp::And, differs, rest.clone().truth());
                    ir::Expr::mux(is_off, binary(BinaryOp::Add, rest.clone(), b), rest, span)
                })
            }
            _ => binary(BinaryOp::Rem { signed }, a, b),
        }
    }

    /// `+`, `-` or `abs` of a number in two's complement.
    pub(super) fn signed(&mut self, operator: &str, value: ir::Expr) -> ir::Expr {
        let span = value.span;
        let negate = |value| ir::Expr::unary(UnaryOp::Negate, value, span);
        match operator {
            "-" => negate(value),
            "abs" => self.shared([value], |[value]| {
                ir::Expr::mux(top_bit(value.clone()), negate(value.clone()), value, span)
            }),
            _ => value,
        }
    }

    pub(super) fn sign(&mut self, operator: &str, value: Value) -> Built<Value> {
        let span = value.span;
        if matches!(value.ty.shape, Shape::Enumeration(..) | Shape::File | Shape::Unsupported(_)) {
            return self.fail(
                &TYPE_MISMATCH,
                span,
                format!("there is no `{operator}` for {}", value.ty),
                "use it on a number",
            );
        }
        let ty =
            if value.ty.base == Base::Integer { self.working_type(&value, &value) } else { value.ty.clone() };
        let flips = |is_negative| operator == "-" || operator == "abs" && is_negative;
        Ok(match value.constant() {
            Some(&Const::Real(real)) => {
                Value::known(Const::Real(if flips(real < 0.0) { -real } else { real }), &ty, span)
            }
            Some(&Const::Int(whole)) => {
                Value::of_int(if flips(whole < 0) { whole.saturating_neg() } else { whole }, &ty, span)
            }
            _ => {
                let bits = self.integer_bits(value, ty.width as u32)?;
                Value::live(self.signed(operator, ir::Expr { span, ..bits }), &ty)
            }
        })
    }
}
