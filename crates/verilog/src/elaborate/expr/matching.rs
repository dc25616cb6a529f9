//! The labels of a `case`, `inside` and `==?`.

use netlist::{Binary, Bits};
use process::{self as ir, BinaryOp, Pattern};
use source::Span;

use super::Operand;
use super::folding::{concat, slice};
use super::operators::{bit, common, compare};
use super::unknowns::unknown_bits;
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{self as ast, CaseKind, ExprKind};

enum Label {
    Value(Operand),
    /// With nothing for `$`.
    Between(Box<[Option<Operand>; 2]>),
}

impl<'a> Elaborator<'a> {
    /// The subject and the patterns of each arm, all at the width of the widest.
    pub(in crate::elaborate) fn patterns(
        &mut self,
        kind: CaseKind,
        subject: &'a ast::Expr,
        arms: &[&'a [ast::Expr]],
    ) -> Built<(ir::Expr, Vec<Vec<Pattern>>)> {
        let subject = self.operand(subject, None).and_then(|subject| self.integral(subject));
        let (mut labels, mut ends) = (Vec::new(), Vec::new());
        self.all(arms, |this, arm| {
            this.all(*arm, |this, label| this.label(kind, label, &mut labels))?;
            ends.push(labels.len());
            Ok(())
        })?;
        let subject = subject?;
        let operands = labels.iter().flat_map(|label| match label {
            Label::Value(value) => [Some(value), None],
            Label::Between(bounds) => [bounds[0].as_ref(), bounds[1].as_ref()],
        });
        let (width, signed) = common(operands.flatten().chain([&subject]));
        let subject = subject.fit(width, signed);
        let (mut labels, mut start) = (labels.into_iter(), 0);
        let arms = self.all(ends, |this, end| {
            let mut patterns = Vec::with_capacity(end - start);
            for label in labels.by_ref().take(end - std::mem::replace(&mut start, end)) {
                patterns.extend(match label {
                    Label::Value(value) => this.wildcard(kind, value.fit(width, signed))?,
                    Label::Between(bounds) => Some(between(*bounds, width, signed, subject.span)),
                });
            }
            Ok(patterns)
        })?;
        Ok((subject, arms))
    }

    fn label(&mut self, kind: CaseKind, label: &'a ast::Expr, labels: &mut Vec<Label>) -> Built<()> {
        if let (ExprKind::Between(bounds), CaseKind::Inside) = (&label.kind, kind) {
            let [low, high] = bounds.each_ref().map(|bound| match bound.kind {
                ExprKind::Unbounded => Ok(None),
                _ => self.operand(bound, None).and_then(|bound| self.integral(bound)).map(Some),
            });
            labels.push(Label::Between(Box::new([low?, high?])));
            return Ok(());
        }
        let operand = self.operand(label, None)?;
        if kind != CaseKind::Inside || !operand.ty.is_unpacked() {
            labels.push(Label::Value(self.integral(operand)?));
            return Ok(());
        }
        let (array, ty) = operand.finish();
        let word = ty.word().0;
        self.check_whole_array(&ty, label.span)?;
        self.check_repeatable(&array)?;
        for low in (0..ty.width).step_by(word.width as usize) {
            self.spend(1, label.span)?;
            labels.push(Label::Value(Operand::leaf(slice(array.clone(), low, word.width), word.clone())));
        }
        Ok(())
    }

    /// Nothing if the label can never match.
    fn wildcard(&mut self, kind: CaseKind, value: ir::Expr) -> Built<Option<Pattern>> {
        let Some(ast::Unknown { x, z }) = unknown_bits(&value) else {
            let known = value.as_constant().is_none().then(|| self.known(&value)).flatten();
            return Ok(Some(Pattern::Value(
                known.map(|bits| ir::Expr::constant(bits, value.span)).unwrap_or(value),
            )));
        };
        if kind == CaseKind::Exact || kind == CaseKind::Z && !x.is_zero() {
            let help = if z.is_zero() || kind == CaseKind::Z { "casex" } else { "casez" };
            let fault = source::codes::verilog::NEVER_MATCHES.at(value.span, "this label never matches");
            self.report(fault.help(format!("for a digit that may be anything, write `{help}`")));
            return Ok(None);
        }
        Ok(Some(Pattern::Masked { value: self.evaluate(&value)?, care: x.binary(Binary::Or, &z).not() }))
    }

    /// One bit: whether any of the patterns matches.
    pub(in crate::elaborate) fn matches_any(
        &mut self,
        subject: ir::Expr,
        patterns: Vec<Pattern>,
    ) -> ir::Expr {
        let span = subject.span;
        let constant = |value: Bits| ir::Expr::constant(value, span);
        let test = |subject: &ir::Expr, pattern| match pattern {
            Pattern::Value(value) => ir::Expr::binary(BinaryOp::Eq, subject.clone(), value, span),
            Pattern::Masked { value, care } => {
                let cared = ir::Expr::binary(BinaryOp::And, subject.clone(), constant(care), span);
                ir::Expr::binary(BinaryOp::Eq, cared, constant(value), span)
            }
            Pattern::Range { bounds, signed } => {
                let [low, high] = *bounds;
                let from = compare(ast::BinaryOp::Ge, subject.clone(), low, signed, span);
                ir::Expr::binary(
                    BinaryOp::And,
                    from,
                    compare(ast::BinaryOp::Le, subject.clone(), high, signed, span),
                    span,
                )
            }
        };
        let any = |subject: &ir::Expr| {
            let tests: Vec<_> = patterns.into_iter().map(|pattern| test(subject, pattern)).collect();
            if tests.is_empty() { constant(false.into()) } else { concat(tests, span).truth() }
        };
        if self.assigns(&subject) { self.shared(subject, any) } else { any(&subject) }
    }

    pub(super) fn inside(
        &mut self,
        subject: &'a ast::Expr,
        set: &'a [ast::Expr],
        span: Span,
    ) -> Built<Operand> {
        let (subject, mut arms) = self.patterns(CaseKind::Inside, subject, &[set])?;
        let patterns = arms.remove(0);
        let mut size = 0;
        subject.visit(&mut |_| size += 1);
        self.spend(2 * patterns.len() as u64 * size, span)?;
        Ok(bit(ir::Expr { span, ..self.matches_any(subject, patterns) }))
    }
}

fn between([low, high]: [Option<Operand>; 2], width: u32, signed: bool, span: Span) -> Pattern {
    let least = Bits::new(width, signed.into()).binary(Binary::Shl, &Bits::new(32, (width - 1).into()));
    let bound = |bound: Option<Operand>, extreme| {
        bound.map_or(ir::Expr::constant(extreme, span), |bound| bound.fit(width, signed))
    };
    Pattern::Range { bounds: Box::new([bound(low, least.clone()), bound(high, least.not())]), signed }
}
