//! Arithmetic and shifts on vectors, by the rules of `numeric_std` and of Synopsys's packages.

use process::{self as ir, BinaryOp, UnaryOp};
use source::Span;
use source::codes::vhdl::TYPE_MISMATCH;

use crate::elaborate::packages::Packages;
use crate::elaborate::types::{Base, Type};
use crate::elaborate::value::{Value, concat, slice};
use crate::elaborate::{Built, Elaborator, Failed, FrontEnd};

/// How a vector is a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Arithmetic {
    pub signed: bool,
    pub synopsys: bool,
}

/// As `numeric_std` does it: a signed number keeps its sign when it is cut.
pub fn resize(value: ir::Expr, width: u32, signed: bool) -> ir::Expr {
    if !signed || width >= value.width {
        return value.resize(width, signed);
    }
    let (span, top) = (value.span, value.width - 1);
    let rest = (width > 1).then(|| slice(value.clone(), 0, (width - 1).into()));
    concat(std::iter::once(slice(value, top.into(), 1)).chain(rest).collect(), span)
}

impl Elaborator<'_> {
    pub(in crate::elaborate) fn arithmetic_of(&mut self, ty: &Type, span: Span) -> Built<Option<Arithmetic>> {
        let packages = self.here().packages;
        let (signed, unsigned) = (packages.has(Packages::SIGNED), packages.has(Packages::UNSIGNED));
        Ok(match ty.base {
            Base::Number { signed, synopsys } => Some(Arithmetic { signed, synopsys }),
            Base::LogicVector if signed && unsigned => {
                let message = "both `std_logic_signed` and `std_logic_unsigned` give this a meaning";
                return self.fail(&TYPE_MISMATCH, span, message, "use only one of the two packages");
            }
            Base::LogicVector if packages.has(Packages::VECTOR_NUMBERS) => {
                Some(Arithmetic { signed, synopsys: signed || unsigned })
            }
            _ => None,
        })
    }

    /// How the operands of an operator are numbers. One that is an integer or a bit goes by the other. Only
    /// `std_logic_arith` mixes signed and unsigned.
    pub(super) fn arithmetic_of_both(
        &mut self,
        a: &Value,
        b: &Value,
        span: Span,
    ) -> Built<Option<[Arithmetic; 2]>> {
        let mixes = self.here().packages.has(Packages::ARITH)
            && a.ty.base != Base::LogicVector
            && b.ty.base != Base::LogicVector;
        let is_scalar = |value: &Value| matches!(value.ty.base, Base::Integer | Base::Logic);
        Ok(match (self.arithmetic_of(&a.ty, span)?, self.arithmetic_of(&b.ty, span)?) {
            (Some(x), Some(y)) if a.ty.is_like(&b.ty) || mixes => Some([x, y]),
            (Some(x), None) if is_scalar(b) => Some([x, x]),
            (None, Some(y)) if is_scalar(a) => Some([y, y]),
            _ => None,
        })
    }

    /// An operand in so many bits. Beside an unsigned vector, `numeric_std` takes an integer as a `natural`.
    pub(in crate::elaborate) fn widened(
        &mut self,
        value: Value,
        kind: Arithmetic,
        width: u32,
    ) -> Built<ir::Expr> {
        if value.ty.base != Base::Integer {
            let signed = kind.signed && value.ty.depth > 0;
            return Ok(self.bits(value)?.resize(width, signed));
        } else if kind.signed
            || kind.synopsys
            || width < 32
            || !value.ty.is_signed()
            || value.int().is_some_and(|known| known >= 0)
        {
            return self.integer_bits(value, width);
        }
        Ok(self.integer_bits(value, 31)?.resize(width, false))
    }

    pub(super) fn arithmetic(&mut self, operator: &str, a: Value, b: Value, span: Span) -> Built<Value> {
        let is_sum = matches!(operator, "+" | "-");
        let has_bit = a.ty.base == Base::Logic || b.ty.base == Base::Logic;
        let has_integer = a.ty.base == Base::Integer || b.ty.base == Base::Integer;
        let kinds = self.arithmetic_of_both(&a, &b, span)?.filter(|[kind, _]| {
            is_sum || !has_bit && operator != "**" && (!kind.synopsys || operator == "*" && !has_integer)
        });
        let Some([x, y]) = kinds else { return self.no_operator(operator, &a, &b, span) };
        let signed = x.signed || y.signed;
        let like = if a.ty.depth > 0 && x.signed == signed { a.ty.clone() } else { b.ty.clone() };
        // An unsigned vector beside a signed one gains a sign bit.
        let length = |own: &Value, kind: Arithmetic| {
            (own.ty.depth > 0).then(|| own.ty.width + u64::from(signed && !kind.signed))
        };
        let (left, right) = (length(&a, x), length(&b, y));
        let (left, right) = (left.or(right).ok_or(Failed)?, right.or(left).ok_or(Failed)?);
        let length = match operator {
            "+" | "-" => left.max(right),
            "*" => left + right,
            "/" => left,
            _ => right,
        };
        if left.min(right) == 0 {
            return self.unsupported(span, "computing with an array that has no elements");
        }
        let ty = self.result_type(&like, length, span)?;
        let (length, left, right) = (length as u32, left as u32, right as u32);
        let result = if is_sum {
            let (a, b) = (self.widened(a, x, length)?, self.widened(b, y, length)?);
            self.operate(operator, a, b, signed, span)
        } else if operator == "*" {
            // An integer is first cut to the length of the vector.
            self.warn_if_cut(&a, left, signed);
            self.warn_if_cut(&b, right, signed);
            let (a, b) = (self.widened(a, x, left)?, self.widened(b, y, right)?);
            self.operate(operator, a.resize(length, signed), b.resize(length, signed), signed, span)
        } else {
            let (width, is_by_integer) =
                (left.max(right).max(if has_integer { 32 } else { 0 }), b.ty.base == Base::Integer);
            let (a, b) = (self.widened(a, x, width)?, self.widened(b, y, width)?);
            let result = self.operate(operator, a, b, signed, span);
            if signed && has_integer && !(is_by_integer && operator == "/") {
                self.shared([result], |[result]| resize(result, length, true))
            } else {
                result.resize(length, false)
            }
        };
        self.computed(result, &ty)
    }

    pub(in crate::elaborate) fn warn_if_cut(&mut self, value: &Value, width: u32, signed: bool) {
        let Some(known) = value.int().filter(|_| value.ty.base == Base::Integer && (1..63).contains(&width))
        else {
            return;
        };
        let kept = if signed { known << (64 - width) >> (64 - width) } else { known & ((1 << width) - 1) };
        if kept != known {
            let message = format!("{known} is cut to {width} bit(s) here, which makes it {kept}");
            self.report(source::codes::vhdl::CUT_CONSTANT.at(value.span, message).help("widen the vector"));
        }
    }

    /// `sll` and its kin. A negative distance goes the other way.
    pub(super) fn shift(&mut self, operator: &str, a: Value, b: Value, span: Span) -> Built<Value> {
        if !a.ty.is_bits() || b.ty.base != Base::Integer {
            return self.no_operator(operator, &a, &b, span);
        }
        let fill = match (operator.ends_with('a'), self.arithmetic_of(&a.ty, span)?) {
            _ if operator.starts_with("ro") => Fill::Rotate,
            (true, Some(kind)) if kind.signed => Fill::Sign,
            (true, None) => Fill::Edge,
            _ => Fill::Zero,
        };
        let is_left = matches!(operator, "sll" | "sla" | "rol");
        let ty = Self::renumbered(&a.ty);
        let vector = self.result_type(&a.ty, a.ty.width, span)?;
        let (value, is_natural) =
            (self.convert(a, &vector)?, b.int().map_or(!b.ty.is_signed(), |known| known >= 0));
        let (value, distance) = (self.bits(value)?, self.integer_bits(b, 32)?);
        let result = if is_natural {
            self.shifted(value, distance, is_left, fill, span)
        } else {
            self.shared([value, distance], |[value, distance]| {
                let back = ir::Expr::unary(UnaryOp::Negate, distance.clone(), span);
                let (forwards, backwards) = (
                    fill.shift(value.clone(), distance.clone(), is_left, span),
                    fill.shift(value, back, !is_left, span),
                );
                ir::Expr::mux(slice(distance, 31, 1), backwards, forwards, span)
            })
        };
        let result = self.computed(result, &vector)?;
        self.convert(result, &ty)
    }

    fn shifted(
        &mut self,
        value: ir::Expr,
        distance: ir::Expr,
        is_left: bool,
        fill: Fill,
        span: Span,
    ) -> ir::Expr {
        if matches!(fill, Fill::Zero | Fill::Sign) {
            return fill.shift(value, distance, is_left, span);
        }
        self.shared([value, distance], |[value, distance]| fill.shift(value, distance, is_left, span))
    }

    /// `shift_left`, `shr`, `rotate_right` and the like.
    pub(in crate::elaborate) fn shift_function(
        &mut self,
        name: &str,
        a: Value,
        b: Value,
        signed: bool,
        span: Span,
    ) -> Built<Value> {
        let fill = match (name.starts_with("rotate"), signed) {
            (true, _) => Fill::Rotate,
            (_, true) => Fill::Sign,
            _ => Fill::Zero,
        };
        let ty = self.result_type(&a.ty, a.ty.width, span)?;
        let distance = if b.ty.depth > 0 { self.bits(b)? } else { self.integer_bits(b, 31)? };
        let value = self.bits(a)?;
        let result = self.shifted(value, distance, name.ends_with("left") || name == "shl", fill, span);
        self.computed(result, &ty)
    }
}

/// What a shift brings in.
#[derive(Clone, Copy)]
enum Fill {
    Zero,
    /// The sign from the left, and zeros from the right.
    Sign,
    /// The bit that was at that end.
    Edge,
    Rotate,
}

impl Fill {
    fn shift(self, value: ir::Expr, distance: ir::Expr, is_left: bool, span: Span) -> ir::Expr {
        let (width, binary) = (value.width, |op, a, b| ir::Expr::binary(op, a, b, span));
        match (self, is_left) {
            (Fill::Rotate, _) => {
                let length = ir::Expr::number(distance.width, width.into(), span);
                let distance = binary(BinaryOp::Rem { signed: false }, distance, length.clone());
                let rest = binary(BinaryOp::Sub, length, distance.clone());
                binary(
                    BinaryOp::Or,
                    Fill::Zero.shift(value.clone(), distance, is_left, span),
                    Fill::Zero.shift(value, rest, !is_left, span),
                )
            }
            (Fill::Edge, true) => {
                let ones = binary(BinaryOp::Shl, value.clone().inverted(), distance.clone()).inverted();
                ir::Expr::mux(slice(value.clone(), 0, 1), ones, binary(BinaryOp::Shl, value, distance), span)
            }
            (_, true) => binary(BinaryOp::Shl, value, distance),
            (_, false) => binary(BinaryOp::Shr { signed: !matches!(self, Fill::Zero) }, value, distance),
        }
    }
}
