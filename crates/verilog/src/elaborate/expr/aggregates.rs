//! Concatenation, repetition and streaming.

use netlist::Bits;
use process as ir;
use source::Span;
use source::codes::verilog::{BAD_SELECT, TYPE_MISMATCH};

use super::Operand;
use super::folding::{concat, slice};
use crate::elaborate::names::Entity;
use crate::elaborate::types::Type;
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{self as ast, ExprKind};

fn vector(value: ir::Expr) -> Operand {
    let ty = Type::vector(value.width, false);
    Operand::leaf(value, ty)
}

impl<'a> Elaborator<'a> {
    pub(super) fn concatenation(
        &mut self,
        parts: &'a [ast::Expr],
        wanted: Option<&Type>,
        span: Span,
    ) -> Built<Operand> {
        if let Some(array) = wanted.filter(|ty| ty.is_unpacked()) {
            return self.array_concatenation(parts, array, span);
        }
        match self.joined(parts, span)? {
            Some(value) => Ok(vector(value)),
            None => self.fail(
                &BAD_SELECT,
                span,
                "this has no bits",
                "a count of 0 is allowed only beside other parts",
            ),
        }
    }

    /// Nothing, if every part is repeated 0 times.
    fn joined(&mut self, parts: &'a [ast::Expr], span: Span) -> Built<Option<ir::Expr>> {
        let parts = self.all(parts, |this, part| match &part.kind {
            ExprKind::Repeat(count, inner) => {
                this.nested(1, part.span, |this| this.repeated(count, inner, part.span))
            }
            _ => this.bits(part).map(|(value, _)| Some(value)),
        })?;
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        let width = self.check_width(parts.iter().map(|part| u64::from(part.width)).sum(), span)?;
        Ok((width > 0).then(|| concat(parts, span)))
    }

    fn repeated(
        &mut self,
        count: &'a ast::Expr,
        parts: &'a [ast::Expr],
        span: Span,
    ) -> Built<Option<ir::Expr>> {
        let times = match self.integer(count)? {
            0 => return Ok(None),
            times @ 1.. => times as u32,
            times => {
                return self.fail(
                    &BAD_SELECT,
                    count.span,
                    format!("this count is {times}"),
                    "it cannot be negative",
                );
            }
        };
        let Some(once) = self.joined(parts, span)? else { return Ok(None) };
        self.check_width(u64::from(once.width) * u64::from(times), span)?;
        Ok(Some(once.repeat(times, span)))
    }

    /// `{a, b}` for an unpacked array, in which a part is one element or an array of them.
    fn array_concatenation(&mut self, parts: &'a [ast::Expr], array: &Type, span: Span) -> Built<Operand> {
        let element = array.dimension().0;
        let mut elements = Vec::new();
        for part in parts {
            let operand = self.operand(part, Some(&element))?;
            if operand.ty.word().1.len() <= element.word().1.len() {
                elements.push(self.convert(operand, &element)?);
                continue;
            }
            let (whole, ty) = operand.finish();
            self.check_repeatable(&whole)?;
            self.spend(ty.dimension().1.length(), span)?;
            for index in ty.dimension().1.indices() {
                let index = ir::Index::fixed(index, span);
                let (value, ty) = self.element(whole.clone(), &ty, index, part.span);
                elements.push(self.convert(Operand::leaf(value, ty), &element)?);
            }
        }
        self.assemble(elements, array, span)
    }

    /// The parts of a stream side by side, and the size of the slices that are reversed.
    fn stream_parts(
        &mut self,
        size: Option<&'a ast::Expr>,
        parts: &'a [ast::Expr],
        span: Span,
    ) -> Built<(ir::Expr, u32)> {
        let parts = self.all(parts, |this, part| {
            let (value, ty) = this.value(part)?;
            this.bit_stream(value, &ty)
        })?;
        self.check_width(parts.iter().map(|part| u64::from(part.width)).sum(), span)?;
        let size = match size.map(|size| self.meaning(size).map(|entity| (size, entity))).transpose()? {
            Some((_, Entity::Type(ty))) => ty.width,
            Some((size, _)) => self.count(size)?,
            None => 1,
        };
        Ok((concat(parts, span), size))
    }

    /// Reverses the order of slices. The one that is short is the highest, or the lowest if this `undoes` that.
    fn reverse(&mut self, value: ir::Expr, size: u32, undoes: bool) -> Built<ir::Expr> {
        let (width, span) = (value.width, value.span);
        self.spend((width / size).into(), span)?;
        let first = if undoes && width % size > 0 { width % size } else { size.min(width) };
        let rest = (first..width).step_by(size as usize).map(|low| (low, size.min(width - low)));
        let slices = std::iter::once((0, first)).chain(rest);
        Ok(self.shared(value, |whole| {
            concat(slices.map(|(low, size)| slice(whole.clone(), low, size)).collect(), span)
        }))
    }

    pub(super) fn stream(
        &mut self,
        reversed: bool,
        size: Option<&'a ast::Expr>,
        parts: &'a [ast::Expr],
        wanted: Option<&Type>,
        span: Span,
    ) -> Built<Operand> {
        let (mut value, size) = self.stream_parts(size, parts, span)?;
        if reversed {
            value = self.reverse(value, size, false)?;
        }
        let Some(ty) = wanted.filter(|ty| ty.width >= value.width && !ty.is_real()) else {
            return Ok(vector(value));
        };
        self.check_whole_array(ty, span)?;
        // Unlike a number, a stream fills its target from the left.
        if ty.width > value.width {
            let padding = ir::Expr::constant(Bits::zero(ty.width - value.width), span);
            value = concat(vec![value, padding], span);
        }
        Ok(Operand::leaf(self.bit_stream(value, ty)?, ty.clone()))
    }

    /// Both sides of `{<< size {parts}} = source`.
    pub(in crate::elaborate) fn unstream(
        &mut self,
        reversed: bool,
        size: Option<&'a ast::Expr>,
        parts: &'a [ast::Expr],
        source: &'a ast::Expr,
        span: Span,
    ) -> Built<(ir::Expr, ir::Expr)> {
        let (target, size) = self.stream_parts(size, parts, span)?;
        let (value, _) = self.stream_parts(None, std::slice::from_ref(source), source.span)?;
        let Some(spare) = value.width.checked_sub(target.width) else {
            let message = format!("this has {} bits, but the stream needs {}", value.width, target.width);
            return self.fail(&TYPE_MISMATCH, source.span, message, "give it at least as many");
        };
        let value = slice(value, spare, target.width);
        Ok((target, if reversed { self.reverse(value, size, true)? } else { value }))
    }
}
