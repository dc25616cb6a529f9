//! The built-in methods of arrays, enumerations and strings.

use netlist::Bits;
use process::{self as ir, BinaryOp};
use source::Span;
use source::codes::verilog::TYPE_MISMATCH;

use super::folding::{int, slice, text_of};
use super::operand::chain;
use crate::elaborate::types::{Enum, Shape, Type};
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{self as ast, Name};

/// Joins the `count` words from number `first` up in a tree.
fn join_words(op: BinaryOp, whole: &ir::Expr, width: u32, first: u32, count: u32) -> ir::Expr {
    if count == 1 {
        return slice(whole.clone(), first * width, width);
    }
    let (low, high) = ((first, count / 2), (first + count / 2, count - count / 2));
    let [a, b] = [low, high].map(|(first, count)| join_words(op, whole, width, first, count));
    ir::Expr::binary(op, a, b, whole.span)
}

impl<'a> Elaborator<'a> {
    pub(super) fn method(
        &mut self,
        value: ir::Expr,
        ty: &Type,
        name: &Name,
        arguments: &'a [ast::Argument],
    ) -> Built<(ir::Expr, Type)> {
        let span = value.span.to(name.span);
        match (&ty.shape, &*name.text) {
            (Shape::Unpacked(_, range), "size") => Ok(int(range.length() as i64, span)),
            (Shape::Unpacked(word, _), "sum" | "product" | "and" | "or" | "xor") if !word.is_unpacked() => {
                Ok((self.reduce(value, ty, &name.text)?, Type::vector(word.width, word.signed)))
            }
            (Shape::String, "len") => Ok(int(text_of(&self.evaluate(&value)?).len() as i64, span)),
            (Shape::Enum(enumeration), "num") => Ok(int(enumeration.variants.len() as i64, span)),
            (Shape::Enum(enumeration), "first" | "last") => {
                let index = if &*name.text == "first" { 0 } else { enumeration.variants.len() - 1 };
                Ok((ir::Expr::constant(enumeration.variants[index].1.clone(), span), ty.clone()))
            }
            (Shape::Enum(enumeration), "next" | "prev") => {
                let count = arguments.first().and_then(|argument| argument.value.as_ref());
                let count = count.map_or(Ok(1), |count| self.integer(count))?;
                let steps = if &*name.text == "next" { count } else { -count };
                Ok((self.step_through(value, enumeration, steps, span)?, ty.clone()))
            }
            _ => {
                let message = format!("this has no member or method `{}`", name.text);
                self.fail(&TYPE_MISMATCH, name.span, message, "a comma may be missing before the dot")
            }
        }
    }

    fn step_through(
        &mut self,
        value: ir::Expr,
        Enum { variants, .. }: &Enum,
        steps: i64,
        span: Span,
    ) -> Built<ir::Expr> {
        self.spend(variants.len() as u64, span)?;
        let variant = |index: i64| {
            ir::Expr::constant(variants[index.rem_euclid(variants.len() as i64) as usize].1.clone(), span)
        };
        Ok(self.shared(value, |value| {
            let arm = |index| {
                (ir::Expr::binary(BinaryOp::Eq, value.clone(), variant(index), span), variant(index + steps))
            };
            chain(
                (0..variants.len() as i64).map(arm).collect(),
                ir::Expr::constant(Bits::zero(value.width), span),
                span,
            )
        }))
    }

    fn reduce(&mut self, array: ir::Expr, ty: &Type, method: &str) -> Built<ir::Expr> {
        let op = match method {
            "sum" => BinaryOp::Add,
            "product" => BinaryOp::Mul,
            "and" => BinaryOp::And,
            "or" => BinaryOp::Or,
            _ => BinaryOp::Xor,
        };
        let width = ty.word().0.width;
        self.check_whole_array(ty, array.span)?;
        self.spend(4 * u64::from(ty.width / width), array.span)?;
        Ok(self.shared(array, |whole| join_words(op, whole, width, 0, ty.width / width)))
    }
}
