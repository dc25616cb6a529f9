//! Loops, `exit` and `next`.

use process::StmtKind;
use source::Span;
use source::codes::process::{ENDLESS_LOOP, NOT_CONSTANT};
use source::codes::vhdl::SYNTAX;

use super::{Flow, Leaves};
use crate::elaborate::types::Range;
use crate::elaborate::value::Value;
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::limits;
use crate::syntax::{Expr, ExprKind, Name, Scheme, Statement};

/// The most values that a loop's bound may have, if it is not constant. A quarter as many rounds are
/// followed after an `exit` that may have been taken.
const MOST_UNCERTAIN_ROUNDS: u64 = limits::UNCERTAIN_ROUNDS as u64;

impl<'a> Elaborator<'a> {
    pub(super) fn repeat(
        &mut self,
        statement: &'a Statement,
        scheme: &'a Scheme,
        body: &'a [Statement],
    ) -> Built<Flow> {
        let (name, span) = (statement.label.as_ref().map(|label| label.key.clone()), statement.span);
        self.check_unused(span, |this| this.check_statements(std::slice::from_ref(statement)));
        let round =
            |this: &mut Self| this.leavable(Leaves::Round, name.clone(), span, |this| this.statements(body));
        self.leavable(Leaves::Loop, name.clone(), span, |this| match scheme {
            Scheme::For(counter, range) => this.count(counter, range, round),
            Scheme::While(condition) => this.while_true(Some(condition), span, round),
            Scheme::Forever => this.while_true(None, span, round),
        })
    }

    fn count(
        &mut self,
        counter: &Name,
        syntax: &'a Expr,
        round: impl Fn(&mut Self) -> Built<Flow>,
    ) -> Built<Flow> {
        let span = syntax.span;
        // A bound that is not constant may be anything in its subtype, and each round tests it.
        let mut tests = Vec::new();
        let (range, ty) = match &syntax.kind {
            ExprKind::Range { bounds, ascending }
                if let bounds = self.bounds(bounds, None)?
                    && bounds.iter().any(|bound| bound.int().is_none()) =>
            {
                let mut ends = [0; 2];
                for ((bound, end), is_low) in bounds.into_iter().zip(&mut ends).zip([*ascending, !ascending])
                {
                    let own = bound.ty.range().unwrap_or(Range::up(0, 0));
                    *end = bound.int().unwrap_or(if is_low { own.low() } else { own.high() });
                    tests.push((if is_low { ">=" } else { "<=" }, self.hold(counter, bound)?));
                }
                let range = Range { left: ends[0], right: ends[1], ascending: *ascending };
                if range.length() > MOST_UNCERTAIN_ROUNDS {
                    let help = "a loop is unrolled into hardware: give it constant bounds, and an `if` or an `exit` inside";
                    return self.fail(&NOT_CONSTANT, span, "the bounds of this loop are not constant", help);
                }
                (range, tests[0].1.ty.with_range(range))
            }
            _ => self.range(syntax, None)?,
        };
        for offset in 0..range.length() {
            self.work(1, span)?;
            let value = Value::of_int(range.at(offset as i64), &ty, counter.span);
            let run = |this: &mut Self| {
                this.scoped(this.scope, |this| {
                    this.define(counter, value.clone().into());
                    round(this)
                })
            };
            if let [(first, left), (second, right)] = &tests[..] {
                let a = self.compare(first, value.clone(), left.clone(), span)?;
                let b = self.compare(second, value.clone(), right.clone(), span)?;
                let inside =
                    self.binary("and", a.into(), b.into(), None, span).and_then(|both| self.alone(both))?;
                self.only_if(inside, span, run)?;
            } else if let Some(landing) = run(self)? {
                return Ok(Some(landing));
            }
        }
        Ok(None)
    }

    pub(super) fn only_if(
        &mut self,
        condition: Value,
        span: Span,
        inner: impl FnOnce(&mut Self) -> Built<Flow>,
    ) -> Built<Flow> {
        match condition.level() {
            Some(true) => inner(self),
            Some(false) => Ok(None),
            None => {
                let branches = vec![(self.bits(condition)?, self.branch(span, inner)?)];
                self.emit(StmtKind::If { branches, otherwise: Vec::new() }, span).map(|()| None)
            }
        }
    }

    /// Unrolled while its condition is known. The lowering knows more, and gets the rest.
    fn while_true(
        &mut self,
        condition: Option<&'a Expr>,
        span: Span,
        round: impl Fn(&mut Self) -> Built<Flow>,
    ) -> Built<Flow> {
        let test = |this: &mut Self| {
            condition.map_or(Ok(this.boolean(true, span)), |condition| this.condition(condition))
        };
        let most = if self.frame.is_constant { limits::VHDL_CONSTANT_ROUNDS } else { limits::VHDL_ROUNDS };
        for done in 0..most {
            let may_have_left = self.frame.landings.last().is_some_and(|landing| landing.is_used);
            match test(self)?.level() {
                Some(false) => return Ok(None),
                Some(true) if !may_have_left || done < MOST_UNCERTAIN_ROUNDS / 4 => {
                    if let Some(landing) = round(self)? {
                        return Ok(Some(landing));
                    }
                }
                _ => {
                    let followed = self.followed.clone();
                    self.forget(0);
                    self.followed = followed;
                    let (condition, body) =
                        (test(self).and_then(|value| self.bits(value))?, self.branch(span, round)?);
                    return self
                        .emit(StmtKind::Loop { condition, body, step: Vec::new() }, span)
                        .map(|()| None);
                }
            }
        }
        let help = "a loop is unrolled into hardware, so a variable must end it; a signal does not change until the process ends";
        let message =
            limits::past("this loop does not end while the design is built", format!("{most} rounds"));
        self.fail(&ENDLESS_LOOP, span, message, help)
    }

    pub(super) fn leave(
        &mut self,
        is_exit: bool,
        label: Option<&Name>,
        condition: Option<&'a Expr>,
        span: Span,
    ) -> Built<Flow> {
        let kind = if is_exit { Leaves::Loop } else { Leaves::Round };
        let mut reachable = self
            .frame
            .landings
            .iter()
            .enumerate()
            .rev()
            .take_while(|(_, landing)| landing.kind != Leaves::Call);
        let found = reachable.find(|(_, landing)| {
            landing.kind == kind && label.is_none_or(|label| landing.name.as_ref() == Some(&label.key))
        });
        let Some((landing, _)) = found else {
            return self.fail(
                &SYNTAX,
                span,
                "no such loop lies around this",
                "use `exit` and `next` inside a loop",
            );
        };
        let condition =
            condition.map_or(Ok(self.boolean(true, span)), |condition| self.condition(condition))?;
        self.only_if(condition, span, |_| Ok(Some(landing)))
    }
}
