//! What processes and subprograms do.
//!
//! A statement whose condition is known is simply followed, and loops are unrolled here, where the bounds of slices
//! can depend on their counters. A scalar variable's value is followed for as long as it is known.

mod assignments;
mod between_edges;
mod calls;
mod cases;
mod loops;
mod overloads;
mod processes;
mod unused;

use std::rc::Rc;

pub(super) use overloads::Argument;
use process::{self as ir, StmtKind};
pub(super) use processes::Clocks;
use source::Span;
use source::codes::vhdl::DESIGN_ERROR;
pub(super) use unused::Unused;

use super::types::Type;
use super::value::Value;
use super::{Built, Elaborator, Failed, FrontEnd};
use crate::syntax::{Assertion, Expr, Statement, StatementKind};

/// The process or the function in hand. A procedure shares the frame of its caller.
#[derive(Default)]
pub(super) struct Frame {
    /// It is being worked out as a constant, and can leave no statements.
    pub is_constant: bool,
    pub is_call: bool,
    out: ir::Block,
    /// The variables of a function that becomes logic.
    locals: Option<Vec<ir::VarId>>,
    result: Option<Outcome>,
    landings: Vec<Landing>,
    /// How many conditions that are not known lie around the statement in hand.
    branches: usize,
    /// It assigns more than its own variables.
    pub has_effects: bool,
}

/// What a function returns.
struct Outcome {
    ty: Type,
    slot: Option<ir::VarId>,
    last: Option<Value>,
}

/// The end of something that a statement can leave.
struct Landing {
    kind: Leaves,
    name: Option<Rc<str>>,
    label: ir::Label,
    is_used: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Leaves {
    Loop,
    Round,
    Call,
}

/// The landing that control goes to for certain, if it does not go on to the next statement.
type Flow = Option<usize>;

impl<'a> Elaborator<'a> {
    /// Ends an attempt to work out a call as a constant.
    fn need_logic(&mut self) -> Built<()> {
        self.needs_logic |= self.frame.is_constant;
        if self.frame.is_constant { Err(Failed) } else { Ok(()) }
    }

    fn emit(&mut self, kind: StmtKind, span: Span) -> Built<()> {
        self.need_logic()?;
        self.frame.out.push(ir::Stmt::new(kind, span));
        Ok(())
    }

    fn emit_jump(&mut self, flow: Flow, span: Span) -> Built<()> {
        let Some(landing) = flow.map(|at| &mut self.frame.landings[at]) else { return Ok(()) };
        landing.is_used = true;
        let label = landing.label;
        self.emit(StmtKind::Jump(process::Jump::Exit(label)), span)
    }

    /// Stops following the variables that have been assigned since `mark`.
    fn forget(&mut self, mark: usize) {
        for object in self.followed.drain(mark.min(self.followed.len())..) {
            if let Some(object) = self.objects.get_mut(object).filter(|object| object.slot.is_some()) {
                object.known = None;
            }
        }
    }

    /// Statements that run only under a condition that is not known.
    fn branch(&mut self, span: Span, inner: impl FnOnce(&mut Self) -> Built<Flow>) -> Built<ir::Block> {
        self.need_logic()?;
        let (outer, mark) =
            (std::mem::replace(&mut self.frame.out, Vec::with_capacity(1)), self.followed.len());
        self.frame.branches += 1;
        let built = inner(self).and_then(|flow| self.emit_jump(flow, span));
        self.frame.branches -= 1;
        self.forget(mark);
        let block = std::mem::replace(&mut self.frame.out, outer);
        built.map(|()| block)
    }

    /// Something that its statements can leave.
    fn leavable(
        &mut self,
        kind: Leaves,
        name: Option<Rc<str>>,
        span: Span,
        inner: impl FnOnce(&mut Self) -> Built<Flow>,
    ) -> Built<Flow> {
        self.labels = self.labels.wrapping_add(1);
        let (own, start, mark, label) =
            (self.frame.landings.len(), self.frame.out.len(), self.followed.len(), ir::Label(self.labels));
        self.frame.landings.push(Landing { kind, name, label, is_used: false });
        let flow = inner(self).map(|flow| flow.filter(|&landing| landing != own));
        if !self.frame.landings.pop().is_some_and(|landing| landing.is_used) {
            return flow;
        }
        self.emit_jump(flow?, span)?;
        self.forget(mark);
        let body = self.frame.out.split_off(start);
        self.emit(StmtKind::Labelled(label, body), span).map(|()| None)
    }

    fn statements(&mut self, statements: impl IntoIterator<Item = &'a Statement>) -> Built<Flow> {
        let mut outcome = Ok(None);
        for statement in statements {
            match self.nested(statement.span, |this| this.statement(statement)) {
                Ok(None) => {}
                Ok(flow) => return outcome.and(Ok(flow)),
                Err(failed) if self.frame.is_call => return Err(failed),
                Err(failed) => outcome = Err(failed),
            }
        }
        outcome
    }

    fn statement(&mut self, statement: &'a Statement) -> Built<Flow> {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Assign { target, value, is_signal } => {
                self.assignment(target, value, *is_signal, span)?
            }
            StatementKind::If(branches, otherwise) => return self.conditional(branches, otherwise, span),
            StatementKind::Case { subject, arms, is_matching } => {
                return self.case(subject, arms, *is_matching, span);
            }
            StatementKind::Loop(scheme, body) => return self.repeat(statement, scheme, body),
            StatementKind::Leave { is_exit, label, condition } => {
                return self.leave(*is_exit, label.as_ref(), condition.as_ref(), span);
            }
            StatementKind::Return(value) => return self.give_back(value.as_ref(), span),
            StatementKind::Call(call) => self.call_procedure(call)?,
            StatementKind::Wait { .. } => {
                let help = "keep one `wait until`, directly in the process; for a sequence of steps, write a state machine";
                return self.fail(
                    &source::codes::vhdl::UNSUPPORTED,
                    span,
                    "this `wait` cannot be made into hardware",
                    help,
                );
            }
            StatementKind::Assert(assertion) if self.frame.is_constant => self.assertion(assertion, span)?,
            StatementKind::Assert(_) | StatementKind::Null => {}
            StatementKind::Unsupported(what) => return self.unsupported(span, what),
        }
        Ok(None)
    }

    /// One of severity `failure` that is known to fail stops the build. All others are for simulation.
    pub(super) fn assertion(&mut self, assertion: &'a Assertion, span: Span) -> Built<()> {
        let Assertion { condition, report, severity } = assertion;
        if severity.as_ref().and_then(Expr::as_name).is_none_or(|name| &*name.key != "failure") {
            return Ok(());
        } else if let Some(condition) = condition
            && self.condition(condition)?.level() != Some(false)
        {
            return Ok(());
        }
        let string = self.standard.string.clone();
        let text = report.as_ref().map(|report| self.constant_as(report, &string)).transpose()?;
        let text = text.map_or("the design refuses its generics".into(), |text| text.text());
        self.fail(&DESIGN_ERROR, span, text, "change the generics or the arguments that lead here")
    }

    fn conditional(
        &mut self,
        branches: &'a [(Expr, Vec<Statement>)],
        otherwise: &'a [Statement],
        span: Span,
    ) -> Built<Flow> {
        let (mut built, mut last, mut is_whole) = (Vec::new(), (otherwise, false), Ok(()));
        let mut edge = None;
        for (condition, body) in branches {
            let tests = self.edge_tests();
            let value = self.condition(condition);
            let is_edge = self.edge_tests() > tests;
            if is_edge {
                edge = Some(condition.span);
            } else if let (Some(edge), Ok(_)) = (edge, &value) {
                self.check_after_edge(edge, body)?;
            }
            if !is_edge && value.as_ref().is_ok_and(|value| value.level().is_some()) {
                self.check_unused(span, |this| this.check_branches(branches, otherwise));
            }
            match value.as_ref().map(Value::level) {
                Ok(Some(false)) => {}
                Ok(Some(true)) => {
                    last = (body, is_edge);
                    break;
                }
                Err(failed) if self.frame.is_call => return Err(*failed),
                _ => {
                    let block =
                        self.branch(span, |this| this.under_edge(is_edge, |this| this.statements(body)));
                    match value.and_then(|value| Ok((self.bits(value)?, block?))) {
                        Ok(branch) => built.push(branch),
                        Err(failed) if self.frame.is_call => return Err(failed),
                        Err(failed) => is_whole = Err(failed),
                    }
                }
            }
        }
        if let Some(edge) = edge {
            self.check_after_edge(edge, otherwise)?;
        }
        let rest = |this: &mut Self| this.under_edge(last.1, |this| this.statements(last.0));
        if built.is_empty() && is_whole.is_ok() {
            return rest(self);
        }
        let otherwise = self.branch(span, rest)?;
        is_whole?;
        self.emit(StmtKind::If { branches: built, otherwise }, span).map(|()| None)
    }
}
