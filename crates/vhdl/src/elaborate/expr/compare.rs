//! Comparisons. Vectors compare as numbers where a package says so, and otherwise as words in a dictionary do.

use std::cmp::Ordering;

use process::{self as ir, BinaryOp};
use source::Span;
use source::codes::vhdl::{NEVER_MATCHES, UNEQUAL_LENGTHS};

use super::Arithmetic;
use crate::elaborate::types::{Base, Shape, logic};
use crate::elaborate::value::{Value, slice};
use crate::elaborate::{Built, Elaborator, FrontEnd};

pub(super) fn holds(operator: &str, order: Option<Ordering>) -> bool {
    match order {
        Some(Ordering::Less) => matches!(operator, "<" | "<=" | "/="),
        Some(Ordering::Equal) => matches!(operator, "=" | "<=" | ">="),
        Some(Ordering::Greater) => matches!(operator, ">" | ">=" | "/="),
        None => operator == "/=",
    }
}

fn relation(operator: &str, a: ir::Expr, b: ir::Expr, signed: bool, span: Span) -> ir::Expr {
    let (op, a, b) = match operator {
        "=" | "/=" => (BinaryOp::Eq, a, b),
        "<" | ">=" => (BinaryOp::Lt { signed }, a, b),
        _ => (BinaryOp::Lt { signed }, b, a),
    };
    let result = ir::Expr::binary(op, a, b, span);
    if operator.len() == 2 { result.inverted() } else { result }
}

impl Elaborator<'_> {
    pub(in crate::elaborate) fn compare(
        &mut self,
        operator: &str,
        a: Value,
        b: Value,
        span: Span,
    ) -> Built<Value> {
        let Some(operator) = operator.strip_prefix('?') else { return self.relate(operator, a, b, span) };
        let is_equality = matches!(operator, "=" | "/=") && a.ty.is_like(&b.ty) && a.ty.width == b.ty.width;
        let result = if is_equality { self.matches(a, b, span)? } else { self.relate(operator, a, b, span)? };
        let bit = self.bits(result)?;
        self.computed(
            if is_equality && operator == "/=" { bit.inverted() } else { bit },
            &self.standard.logic.clone(),
        )
    }

    /// Equality in which `'-'` matches anything.
    pub(in crate::elaborate) fn matches(&mut self, a: Value, b: Value, span: Span) -> Built<Value> {
        if a.ty.width != b.ty.width || a.ty.width == 0 {
            return Ok(self.boolean(false, span));
        }
        let b = self.convert(b, &a.ty)?;
        let mut care = ir::Expr::number(a.ty.width as u32, -1, span);
        for (value, ty) in [&a, &b].into_iter().filter_map(|value| Some((value.constant()?, &value.ty))) {
            let (cared, levels) =
                (value.mask(ty, |at| at != logic::ANY), value.mask(ty, |at| logic::level(at).is_some()));
            if cared != levels {
                return Ok(self.boolean(false, span));
            } else if value.is_metalogical(ty) {
                care = ir::Expr::binary(BinaryOp::And, care, ir::Expr::constant(cared, span), span);
            }
        }
        let (a, b) = (self.bits(a)?, self.bits(b)?);
        let differences =
            ir::Expr::binary(BinaryOp::And, ir::Expr::binary(BinaryOp::Xor, a, b, span), care, span);
        self.computed(differences.truth().inverted(), &self.standard.boolean.clone())
    }

    fn relate(&mut self, operator: &str, a: Value, b: Value, span: Span) -> Built<Value> {
        let is_equality = matches!(operator, "=" | "/=");
        let has_bit = a.ty.base == Base::Logic || b.ty.base == Base::Logic;
        let is_plain = is_equality && a.ty.is_like(&b.ty) && a.ty.width == b.ty.width;
        let kinds = if is_plain || has_bit { None } else { self.arithmetic_of_both(&a, &b, span)? };
        if kinds.is_none() && (!a.ty.is_like(&b.ty) || !is_equality && matches!(a.ty.shape, Shape::Record(_)))
        {
            return self.no_operator(operator, &a, &b, span);
        } else if let (Some(a), Some(b), None) = (a.constant(), b.constant(), kinds) {
            return Ok(self.boolean(holds(operator, a.partial_cmp(b)), span));
        } else if a.is_metalogical() || b.is_metalogical() {
            let has_dash = |value: &&Value| {
                value.constant().is_some_and(|known| !known.mask(&value.ty, |at| at == logic::ANY).is_zero())
            };
            if let Some(pattern) = [&a, &b].into_iter().filter(|value| value.is_metalogical()).find(has_dash)
            {
                let fault =
                    NEVER_MATCHES.at(pattern.span, format!("with `{operator}`, `-` matches neither 0 nor 1"));
                self.report(fault.help("write `std_match(a, b)`, or `?=`"));
            }
            return Ok(self.boolean(holds(operator, None), span));
        }
        let result = match kinds {
            Some(kinds) => self.relate_numbers(operator, a, b, kinds, span)?,
            None if a.ty.base == Base::Integer => {
                let width = self.working_type(&a, &b).width as u32;
                let is_long = |value: &Value| value.int().is_some_and(|known| i32::try_from(known).is_err());
                let may_be_negative =
                    |value: &Value| value.int().map_or(value.ty.is_signed(), |known| known < 0);
                let (width, signed) = (
                    if is_long(&a) || is_long(&b) { 64 } else { width },
                    may_be_negative(&a) || may_be_negative(&b),
                );
                relation(operator, self.integer_bits(a, width)?, self.integer_bits(b, width)?, signed, span)
            }
            None if a.ty.depth > 0 && a.ty.length() != b.ty.length() => {
                return self.relate_unequal(operator, a, b, span);
            }
            None if !is_equality && a.ty.array().is_some_and(|array| !array.is_vector) => {
                return self.unsupported(span, "ordering arrays that are not vectors");
            }
            None => {
                let b = self.convert(b, &a.ty)?;
                relation(operator, self.bits(a)?, self.bits(b)?, false, span)
            }
        };
        self.computed(result, &self.standard.boolean.clone())
    }

    fn relate_numbers(
        &mut self,
        operator: &str,
        a: Value,
        b: Value,
        [x, y]: [Arithmetic; 2],
        span: Span,
    ) -> Built<ir::Expr> {
        let vector = [&a, &b]
            .into_iter()
            .filter(|value| value.ty.depth > 0)
            .map(|value| value.ty.width as u32)
            .max()
            .unwrap_or(0)
            .max(1);
        let integer = [&a, &b].into_iter().find(|value| value.ty.base == Base::Integer);
        let (width, signed) = match integer {
            None => (vector + u32::from(x.signed != y.signed), x.signed || y.signed),
            // Synopsys's packages cut the integer to the length of the vector, with a sign.
            Some(integer) if x.synopsys => {
                let width = vector + u32::from(!x.signed);
                self.warn_if_cut(integer, width, true);
                let fits = integer
                    .int()
                    .is_some_and(|known| known >= 0 && known.checked_shr(vector).unwrap_or(0) == 0);
                (width, x.signed || !fits)
            }
            Some(integer) => (
                vector.max(if integer.int().is_some_and(|known| i32::try_from(known).is_err()) {
                    64
                } else {
                    32
                }),
                x.signed,
            ),
        };
        Ok(relation(operator, self.widened(a, x, width)?, self.widened(b, y, width)?, signed, span))
    }

    /// Arrays of different lengths are never equal, and are ordered from the left.
    fn relate_unequal(&mut self, operator: &str, a: Value, b: Value, span: Span) -> Built<Value> {
        let (left, right, is_equality) = (a.ty.length(), b.ty.length(), matches!(operator, "=" | "/="));
        let effect =
            if is_equality { "are never equal" } else { "are compared from the left, not as numbers" };
        let fault = UNEQUAL_LENGTHS.at(span, format!("arrays of {left} and {right} elements {effect}"));
        self.report(fault.help("give both the same length, or compare them as `unsigned`"));
        let common = left.min(right);
        if is_equality || common == 0 {
            return Ok(self.boolean(holds(operator, Some(left.cmp(&right))), span));
        } else if !a.ty.array().is_some_and(|array| array.is_vector) {
            return self.unsupported(span, "ordering arrays that are not vectors");
        }
        let (a, b) =
            (slice(self.bits(a)?, left - common, common), slice(self.bits(b)?, right - common, common));
        let operator = match (operator.starts_with('<'), left < right) {
            (true, true) => "<=",
            (true, false) => "<",
            (false, true) => ">",
            (false, false) => ">=",
        };
        self.computed(relation(operator, a, b, false, span), &self.standard.boolean.clone())
    }
}
