//! Processes, and the clock edges in them.
//!
//! No pattern of `if` is looked for. A process is built once with every edge taken as false, which gives what it does
//! by level, and once more for each edge that it asked about.

use process::{self as ir, ProcessKind, StmtKind};
use source::Span;
use source::codes::vhdl::BAD_CLOCK;

use super::between_edges::Outside;
use super::{Flow, Frame};
use crate::elaborate::names::Meaning;
use crate::elaborate::value::Value;
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{Class, Declaration, Expr, ExprKind, Statement, StatementKind};

#[derive(Default)]
pub struct Clocks {
    /// Each with the key of its signal.
    edges: Vec<(Vec<i64>, ir::Edge)>,
    /// The one that is taken as true.
    pub(super) active: Option<usize>,
    /// How often an edge has been asked about.
    pub(super) tests: usize,
    pub(super) is_under_edge: bool,
    pub(super) outside: Outside,
}

/// `signal = '1'` or `'0' = signal`, as the signal and the level.
fn level_test(term: &Expr) -> Option<(&Expr, bool)> {
    let ExprKind::Chain(first, rest) = &term.kind else { return None };
    let [(operator @ ("=" | "/="), second)] = &rest[..] else { return None };
    [(&**first, second), (second, &**first)].into_iter().find_map(|(signal, level)| {
        match &*level.as_name()?.key {
            "'1'" | "true" => Some((signal, *operator == "=")),
            "'0'" | "false" => Some((signal, *operator != "=")),
            _ => None,
        }
    })
}

/// The signal of `signal'event` or `not signal'stable`.
fn event(term: &Expr) -> Option<&Expr> {
    match &term.kind {
        ExprKind::Attribute(signal, name) if &*name.key == "event" => Some(signal),
        ExprKind::Unary("not", inner) => match &inner.kind {
            ExprKind::Attribute(signal, name) if &*name.key == "stable" => Some(signal),
            _ => None,
        },
        _ => None,
    }
}

fn terms_of<'a>(condition: &'a Expr, terms: &mut Vec<&'a Expr>) {
    match &condition.kind {
        ExprKind::Chain(first, rest) if rest.iter().all(|(operator, _)| *operator == "and") => {
            std::iter::once(&**first)
                .chain(rest.iter().map(|(_, term)| term))
                .for_each(|term| terms_of(term, terms));
        }
        _ => terms.push(condition),
    }
}

impl<'a> Elaborator<'a> {
    pub(in crate::elaborate) fn process(
        &mut self,
        list: Option<&'a [Expr]>,
        declarations: &'a [Declaration],
        body: &'a [Statement],
        span: Span,
    ) -> Built<()> {
        let declared = self.declare(declarations);
        self.check_routines(declarations);
        let listed = list.map(|list| self.all(list, |this, name| this.meaning(name, None))).transpose();
        let wait = body.iter().position(|statement| matches!(statement.kind, StatementKind::Wait { .. }));
        let (on, until) = match wait.map(|at| &body[at].kind) {
            Some(StatementKind::Wait { on, until }) => (&on[..], until.as_ref()),
            _ => (&[][..], None),
        };
        let is_initial = wait.is_some() && on.is_empty() && until.is_none();
        // A process is a loop, so it may as well start at its `wait`.
        let (before, after) =
            wait.map_or((body, &[][..]), |at| (&body[..at], if is_initial { &[] } else { &body[at + 1..] }));
        let pass = |this: &mut Self| {
            this.frame = Frame::default();
            let run = |this: &mut Self| {
                this.under_edge(until.is_some(), |this| this.statements(after.iter().chain(before)))
            };
            let condition = until.map_or(Ok(this.boolean(true, span)), |until| this.awaited(on, until));
            let ran = condition.and_then(|condition| this.only_if(condition, span, run));
            this.forget(0);
            ran.map(|_| std::mem::take(&mut this.frame.out))
        };
        self.clocks = (!is_initial).then(Clocks::default);
        let mut passes = vec![pass(self)];
        while let Some(clocks) = self.clocks.as_mut().filter(|clocks| clocks.edges.len() >= passes.len()) {
            clocks.active = Some(passes.len() - 1);
            passes.push(pass(self));
        }
        if let Some(clocks) = self.clocks.as_mut().filter(|clocks| clocks.outside.has_defaults()) {
            (clocks.active, clocks.tests) = (None, 0);
            passes[0] = pass(self);
        }
        let edges: Vec<_> =
            self.clocks.take().into_iter().flat_map(|clocks| clocks.edges).map(|(_, edge)| edge).collect();
        let (mut passes, listed) = (passes.into_iter().collect::<Built<Vec<_>>>()?, declared.and(listed)?);
        let mut body = passes.remove(0);
        let kind = if is_initial {
            ProcessKind::Initial
        } else if !edges.is_empty() {
            let part = |block| ir::Stmt::new(StmtKind::Labelled(ir::Label(0), block), span);
            body = passes.into_iter().chain([body]).map(part).collect();
            ProcessKind::Split(edges)
        } else if let ([ir::Stmt { kind: StmtKind::Assign { blocking: blocking @ false, .. }, .. }], None) =
            (&mut body[..], list)
        {
            *blocking = true;
            ProcessKind::Continuous
        } else {
            let slot = |meaning| {
                if let Meaning::Object(signal) = meaning { self.objects[signal.object].slot } else { None }
            };
            ProcessKind::Combinational {
                sensitivity: listed.map(|listed| listed.into_iter().filter_map(slot).collect()),
            }
        };
        self.build.design.processes.extend((!body.is_empty()).then_some(ir::Process { kind, body, span }));
        Ok(())
    }

    /// In `wait until clk = '1'` the edge is implied.
    fn awaited(&mut self, on: &[Expr], condition: &'a Expr) -> Built<Value> {
        let (tests, value, mut terms) = (self.edge_tests(), self.condition(condition)?, Vec::new());
        if self.edge_tests() > tests {
            return Ok(value);
        }
        terms_of(condition, &mut terms);
        let is_awaited =
            |signal: &Expr| on.is_empty() || on.iter().any(|own| self.is_spelt_alike(own, signal));
        let Some((signal, rising)) = level_test(terms[0]).filter(|(signal, _)| is_awaited(signal)) else {
            return self.fail(
                &BAD_CLOCK,
                condition.span,
                "this waits for no clock edge",
                "write `wait until rising_edge(clk);`",
            );
        };
        let clock = self.meaning(signal, None)?;
        let mut all = self.edge(clock, rising, signal.span)?;
        for term in &terms[1..] {
            let term = self.condition(term)?;
            all = self
                .binary("and", all.into(), term.into(), None, condition.span)
                .and_then(|both| self.alone(both))?;
        }
        Ok(all)
    }

    /// Takes `clk'event` and `clk = '1'` out of the terms of an `and`, and gives the value of that edge.
    pub(in crate::elaborate) fn event_among(&mut self, terms: &mut Vec<&'a Expr>) -> Built<Option<Value>> {
        let mut flat = Vec::new();
        terms.iter().for_each(|term| terms_of(term, &mut flat));
        let Some((first, signal)) = flat.iter().enumerate().find_map(|(at, term)| Some((at, event(term)?)))
        else {
            return Ok(None);
        };
        flat.remove(first);
        let name = self.spelling(signal);
        let test = |term: &&Expr| {
            level_test(term).filter(|(tested, _)| self.spelling(tested) == name).map(|(_, level)| level)
        };
        let Some((second, rising)) = flat.iter().enumerate().find_map(|(at, term)| Some((at, test(term)?)))
        else {
            return Ok(None);
        };
        flat.remove(second);
        flat.retain(|term| {
            !level_test(term).is_some_and(|(old, level)| {
                level != rising && self.spelling(old) == format!("{name}'last_value")
            })
        });
        *terms = flat;
        let clock = self.meaning(signal, None)?;
        self.edge(clock, rising, signal.span).map(Some)
    }

    pub(in crate::elaborate) fn edge(
        &mut self,
        clock: Meaning<'a>,
        rising: bool,
        span: Span,
    ) -> Built<Value> {
        let (key, signal) = match clock {
            Meaning::Object(signal)
                if signal.ty.is_bit()
                    && self.objects[signal.object].class == Class::Signal
                    && let Some(key) = signal.key() =>
            {
                (key, self.read(&signal, span).and_then(|value| self.bits(value))?)
            }
            _ => {
                return self.fail(
                    &BAD_CLOCK,
                    span,
                    "only a signal of one bit has edges",
                    "assign this to a `std_logic` signal, and use that",
                );
            }
        };
        let Some(clocks) = &mut self.clocks else {
            return self.fail(
                &BAD_CLOCK,
                span,
                "there is no clock edge here",
                "test for the edge in a process that runs again and again",
            );
        };
        clocks.tests += 1;
        let known = clocks.edges.iter().position(|(own, edge)| *own == key && edge.rising == rising);
        let is_active = known.is_some() && known == clocks.active;
        if clocks.is_under_edge && !is_active {
            let help = "use one clock, and find this edge by comparing the signal with a delayed copy of it";
            return self.fail(
                &BAD_CLOCK,
                span,
                "this edge is tested inside another, which no register can do",
                help,
            );
        } else if known.is_none() {
            clocks.edges.push((key, ir::Edge { signal, rising }));
        }
        Ok(self.boolean(is_active, span))
    }

    pub(super) fn edge_tests(&self) -> usize {
        self.clocks.as_ref().map_or(0, |clocks| clocks.tests)
    }

    pub(super) fn under_edge(
        &mut self,
        is_edge: bool,
        inner: impl FnOnce(&mut Self) -> Built<Flow>,
    ) -> Built<Flow> {
        let outer = self
            .clocks
            .as_mut()
            .filter(|_| is_edge)
            .map(|clocks| std::mem::replace(&mut clocks.is_under_edge, true));
        let flow = inner(self);
        if let Some((clocks, outer)) = self.clocks.as_mut().zip(outer) {
            clocks.is_under_edge = outer;
        }
        flow
    }
}
