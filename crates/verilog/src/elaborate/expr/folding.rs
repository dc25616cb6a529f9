//! Ways to put values together and take them apart that leave constants constant.

use netlist::Bits;
use process::{self as ir, ExprKind, Flat};
use source::Span;

use super::Operand;
use crate::elaborate::Elaborator;
use crate::elaborate::types::Type;

/// The parts side by side, the first highest, in time that grows only with their number.
pub(in crate::elaborate) fn join_bits(width: u32, parts: impl Iterator<Item = Bits>) -> Bits {
    let (mut flat, mut low) = (Flat::zeros(width.into()), width);
    for part in parts {
        low -= part.width();
        flat.set(low.into(), &part);
    }
    flat.get(0, width)
}

/// One or more parts, the first highest.
pub(super) fn concat(mut parts: Vec<ir::Expr>, span: Span) -> ir::Expr {
    if parts.len() == 1 {
        return ir::Expr { span, ..parts.remove(0) };
    }
    if !parts.iter().all(|part| part.as_constant().is_some()) {
        return ir::Expr::concat(parts, span);
    }
    let width = parts.iter().map(|part| part.width).sum();
    ir::Expr::constant(join_bits(width, parts.iter().filter_map(|part| part.as_constant().cloned())), span)
}

/// Bits that lie inside a value. Those of a concatenation are taken from its parts, so they stay assignable.
pub(in crate::elaborate) fn slice(whole: ir::Expr, low: u32, width: u32) -> ir::Expr {
    let span = whole.span;
    match whole.kind {
        _ if width == whole.width => whole,
        ExprKind::Const(value) => ir::Expr::constant(value.slice(low, width), span),
        ExprKind::Concat(parts) => {
            let mut top = whole.width;
            let overlaps = parts.into_iter().filter_map(|part| {
                let bottom = top - part.width;
                let (from, to) = (low.max(bottom), (low + width).min(std::mem::replace(&mut top, bottom)));
                (from < to).then(|| slice(part, from - bottom, to - from))
            });
            concat(overlaps.collect(), span)
        }
        _ => whole.slice(low, width),
    }
}

pub(in crate::elaborate) fn string_constant(bytes: &[u8], span: Span) -> Operand {
    let width = 8 * bytes.len().max(1) as u32;
    let value = join_bits(width, bytes.iter().map(|&byte| Bits::new(8, byte.into())));
    Operand::leaf(ir::Expr::constant(value, span), Type::vector(width, false))
}

/// The characters of a string, without the zeros that pad it.
pub(in crate::elaborate) fn text_of(value: &Bits) -> Vec<u8> {
    value.to_big().to_bytes_be().into_iter().filter(|&byte| byte != 0).collect()
}

pub(super) fn int(value: i64, span: Span) -> (ir::Expr, Type) {
    (ir::Expr::number(32, value, span), Type::INT)
}

impl Elaborator<'_> {
    /// Lets `build` use a value many times without a copy of its expression for each: they become reads of
    /// the argument of a function that is made for the purpose.
    pub(super) fn shared(&mut self, value: ir::Expr, build: impl FnOnce(&ir::Expr) -> ir::Expr) -> ir::Expr {
        let span = value.span;
        match &value.kind {
            ExprKind::Const(_) if value.width <= 64 => return build(&value),
            ExprKind::Read(word) if word.indices.is_empty() => return build(&value),
            _ => {}
        }
        self.build.design.made_up_call(vec![value], span, |inputs| (build(&inputs[0]), Vec::new()))
    }
}
