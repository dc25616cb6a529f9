//! Giving a value another type: assignment and casts.

use netlist::Bits;
use process as ir;
use source::Span;
use source::codes::verilog::{CUT_CONSTANT, TYPE_MISMATCH};

use super::folding::{concat, slice};
use super::{Operand, reals};
use crate::elaborate::names::Entity;
use crate::elaborate::types::{Range, Type};
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::limits;
use crate::syntax::{self as ast, ExprKind, TypeKind};

/// The value of a number, or of arithmetic on numbers such as `MAX - 1`.
fn literal_value(expr: &ir::Expr) -> Option<Bits> {
    fn is_literal(expr: &ir::Expr) -> bool {
        use ir::BinaryOp::{Add, Div, Mul, Sub};
        match &expr.kind {
            ir::ExprKind::Binary(Add | Sub | Mul | Div { .. }, operands) => operands.iter().all(is_literal),
            _ => expr.as_constant().is_some(),
        }
    }
    match expr.as_constant() {
        Some(value) => Some(value.clone()),
        None => {
            (expr.width <= 64 && is_literal(expr)).then(|| ir::evaluate(&ir::Design::default(), expr).ok())?
        }
    }
}

impl<'a> Elaborator<'a> {
    /// As an assignment does it.
    pub(in crate::elaborate) fn convert(&mut self, operand: Operand, to: &Type) -> Built<ir::Expr> {
        if to.is_unpacked() {
            return self.convert_array(operand, to);
        }
        let operand = self.numeric(operand)?;
        let (width, signed) = (operand.ty.width.max(to.width), operand.ty.signed);
        Ok(match (operand.ty.is_real(), to.is_real()) {
            (true, true) => operand.finish().0,
            (true, false) => reals::round(operand.finish().0, to.width),
            (false, true) => reals::from_integer(operand.finish().0, signed),
            (false, false) => operand.fit(width, signed).resize(to.width, false),
        })
    }

    /// The same where the source assigns a value, with a warning if it is a constant that does not fit.
    pub(in crate::elaborate) fn assign_to(&mut self, operand: Operand, to: &Type) -> Built<ir::Expr> {
        let (from, span) = (operand.ty.clone(), operand.span);
        if from.width <= to.width || [&from, to].iter().any(|ty| ty.is_unpacked() || ty.is_real()) {
            return self.convert(operand, to);
        }
        let whole = self.convert(operand, &Type::vector(from.width, from.signed))?;
        if let Some(value) = literal_value(&whole).filter(|value| value.significant() > to.width) {
            // `-1`, `~MASK` and `8'hff` are ways to fill something with ones.
            let is_negative = (from.signed || from.width >= 32) && value.not().significant() <= to.width;
            if !is_negative && !value.is_ones() {
                let (bits, left) = (value.significant(), value.resize(to.width).to_big());
                let fault = CUT_CONSTANT
                    .at(span, format!("this needs {bits} bits and gets {}, so it becomes {left}", to.width));
                self.report(
                    fault
                        .help(format!("declare what it is given to with {bits} bits, or correct the number")),
                );
            }
        }
        Ok(whole.resize(to.width, false))
    }

    fn convert_array(&mut self, operand: Operand, to: &Type) -> Built<ir::Expr> {
        let span = operand.span;
        self.check_whole_array(to, span)?;
        let (value, from) = operand.finish();
        let ((from_word, from_ranges), (to_word, to_ranges)) = (from.word(), to.word());
        if from_word.width != to_word.width
            || !from_ranges
                .iter()
                .map(|range| range.length())
                .eq(to_ranges.iter().map(|range| range.length()))
        {
            let describe = |word: &Type, ranges: &[Range]| {
                let counts = ranges.iter().map(|range| format!("{} x ", range.length()));
                format!("{}{} bit(s)", counts.collect::<String>(), word.width)
            };
            let message = format!(
                "this is {}, but an array of {} is needed",
                describe(from_word, &from_ranges),
                describe(to_word, &to_ranges)
            );
            let help = "assign the words one by one, or all of them with `'{default: 0}`";
            return self.fail(&TYPE_MISMATCH, span, message, help);
        }
        let flips = from_ranges
            .iter()
            .zip(&to_ranges)
            .map(|(from, to)| (to.length(), from.ascends() != to.ascends()));
        self.reorder(value, &flips.collect::<Vec<_>>())
    }

    pub(super) fn check_whole_array(&mut self, ty: &Type, span: Span) -> Built<()> {
        if ty.width > limits::WHOLE_BITS {
            return self.past_limit(
                span,
                "this array has too many bits to be used whole",
                limits::WHOLE_BITS,
            );
        }
        Ok(())
    }

    /// Reverses the order of the elements in some dimensions, each given with its length.
    fn reorder(&mut self, value: ir::Expr, flips: &[(u64, bool)]) -> Built<ir::Expr> {
        fn collect(whole: &ir::Expr, low: u32, width: u32, flips: &[(u64, bool)], parts: &mut Vec<ir::Expr>) {
            let [(length, flip), inner @ ..] = flips else {
                return parts.push(slice(whole.clone(), low, width));
            };
            let (length, each) = (*length as u32, width / *length as u32);
            for step in 0..length {
                collect(whole, low + each * if *flip { step } else { length - 1 - step }, each, inner, parts);
            }
        }
        let Some(last) = flips.iter().rposition(|&(_, flip)| flip) else { return Ok(value) };
        let flips = &flips[..=last];
        self.spend(flips.iter().map(|(length, _)| length).product(), value.span)?;
        Ok(self.shared(value, |whole| {
            let mut parts = Vec::new();
            collect(whole, 0, whole.width, flips, &mut parts);
            concat(parts, whole.span)
        }))
    }

    /// Between the layout of `ty` and a stream of bits, in which the leftmost word is the highest. It is its
    /// own inverse.
    pub(super) fn bit_stream(&mut self, value: ir::Expr, ty: &Type) -> Built<ir::Expr> {
        self.check_whole_array(ty, value.span)?;
        let flips: Vec<_> = ty.word().1.iter().map(|range| (range.length(), range.ascends())).collect();
        self.reorder(value, &flips)
    }

    pub(super) fn cast(&mut self, target: &'a ast::Expr, value: &'a ast::Expr, span: Span) -> Built<Operand> {
        if let ExprKind::Type(ty) = &target.kind {
            match (&ty.kind, ty.signed) {
                (TypeKind::Implicit, Some(signed)) => return self.with_sign(value, signed, span),
                (TypeKind::String, _) => return self.operand(value, None),
                _ => {}
            }
        }
        let (operand, ty) = match self.meaning(target)? {
            Entity::Type(ty) => (self.operand(value, Some(&ty))?, ty),
            _ => {
                let (width, operand) = (self.count(target)?, self.operand(value, None)?);
                let ty = Type::vector(self.check_width(width.into(), target.span)?, operand.ty.signed);
                (operand, ty)
            }
        };
        let value = if (operand.ty.is_unpacked() || ty.is_unpacked()) && operand.ty.width == ty.width {
            let (value, from) = operand.finish();
            let stream = self.bit_stream(value, &from)?;
            self.bit_stream(stream, &ty)?
        } else {
            self.convert(operand, &ty)?
        };
        Ok(Operand::leaf(ir::Expr { span, ..value }, ty))
    }

    pub(super) fn with_sign(&mut self, value: &'a ast::Expr, signed: bool, span: Span) -> Built<Operand> {
        let (value, ty) = self.bits(value)?;
        Ok(Operand::leaf(ir::Expr { span, ..value }, Type::vector(ty.width, signed)))
    }
}
