//! The `x` and `z` of literals. They matter to wildcard matches and to tri-state outputs, and read 0 elsewhere.
//!
//! The design has `z` but no `x`, so `x` is written as the negation of `z`: that is 0, and nothing else makes it.

use netlist::Bits;
use process::{self as ir, ExprKind, UnaryOp};
use source::Span;

use super::folding::join_bits;
use crate::syntax::Unknown;

pub(super) fn literal(value: &Bits, unknown: Option<&Unknown>, span: Span) -> ir::Expr {
    let Some(Unknown { x, z }) = unknown else { return ir::Expr::constant(value.clone(), span) };
    let kind = |bit| (x.bit(bit), z.bit(bit));
    let mut runs = Vec::new();
    let mut top = value.width();
    while top > 0 {
        let width = (0..top).rev().take_while(|&bit| kind(bit) == kind(top - 1)).count() as u32;
        let high_z = ir::Expr::new(ExprKind::HighZ, width, span);
        runs.push(match kind(top - 1) {
            (true, _) => ir::Expr::unary(UnaryOp::Negate, high_z, span),
            (_, true) => high_z,
            _ => ir::Expr::constant(value.slice(top - width, width), span),
        });
        top -= width;
    }
    if runs.len() == 1 { runs.remove(0) } else { ir::Expr::concat(runs, span) }
}

/// The bits of a value that are `x` or `z` whatever the signals are, if there are any.
pub(super) fn unknown_bits(value: &ir::Expr) -> Option<Unknown> {
    let width = value.width;
    let both = |inner: &ir::Expr, map: &dyn Fn(&Bits) -> Bits| {
        unknown_bits(inner).map(|Unknown { x, z }| Unknown { x: map(&x), z: map(&z) })
    };
    let unknown = match &value.kind {
        ExprKind::HighZ => Unknown { x: Bits::zero(width), z: Bits::ones(width) },
        ExprKind::Unary(UnaryOp::Negate, inner) if matches!(inner.kind, ExprKind::HighZ) => {
            Unknown { x: Bits::ones(width), z: Bits::zero(width) }
        }
        ExprKind::Concat(parts) => {
            let masks: Vec<_> = parts.iter().map(unknown_bits).collect();
            masks.iter().flatten().next()?;
            let join = |pick: fn(&Unknown) -> &Bits| {
                let each = masks.iter().zip(parts).map(|(mask, part)| {
                    mask.as_ref().map_or_else(|| Bits::zero(part.width), |mask| pick(mask).clone())
                });
                join_bits(width, each)
            };
            Unknown { x: join(|mask| &mask.x), z: join(|mask| &mask.z) }
        }
        ExprKind::Repeat(part) => both(part, &|mask| {
            join_bits(width, std::iter::repeat_n(mask.clone(), (width / part.width) as usize))
        })?,
        ExprKind::Resize { value, signed: true } => both(value, &|mask| mask.resize_signed(width))?,
        ExprKind::Resize { value, signed: false } => both(value, &|mask| mask.resize(width))?,
        ExprKind::Select(whole, select) => match **select {
            ir::Select::Fixed { low, .. } => both(whole, &|mask| mask.slice(low, width))?,
            ir::Select::Indexed { .. } => return None,
        },
        _ => return None,
    };
    (!unknown.x.is_zero() || !unknown.z.is_zero()).then_some(unknown)
}
