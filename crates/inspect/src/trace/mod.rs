//! Runs a process on the values of one moment, and keeps all that it evaluated, decided and wrote.

mod causes;
mod expr;
mod run;

pub use causes::{Lead, Leads, may_write};
use netlist::{Binary, Bits};
use process::{
    BinaryOp, Call, Case, Expr, Jump, Pattern, Stmt, StmtKind, Target, VarId, VariableKind, each_statement,
    operators,
};
pub use run::{Decision, DecisionId, Node, NodeId, Origin, Run, Source, Write, WriteId};
use rustc_hash::FxHashMap;
use source::Span;

use crate::past::{Moment, Rewinder};
use crate::{Blueprint, Halt, Spot};

/// Enough for a loop that clears 64K words.
const MOST_STEPS: usize = 1 << 20;

/// A value, and where its bits are from.
type Reading = (Bits, Vec<Source>);

pub struct Tracer<'a, 'r> {
    plan: &'a Blueprint,
    rewinder: &'r mut Rewinder<'a>,
    pub run: Run<'a>,
    /// The blocking writes to each word, with the call that its variable belongs to.
    written: FxHashMap<(VarId, usize, usize), Vec<WriteId>>,
    /// The call that each local variable now belongs to.
    frames: FxHashMap<VarId, usize>,
    counters: Vec<VarId>,
    path: Option<DecisionId>,
    jumps: FxHashMap<*const Stmt, bool>,
    steps: usize,
}

impl<'a, 'r> Tracer<'a, 'r> {
    pub fn new(plan: &'a Blueprint, rewinder: &'r mut Rewinder<'a>, moment: Moment) -> Tracer<'a, 'r> {
        let (nodes, writes, decisions, written, frames, counters, jumps) = Default::default();
        let run = Run { moment, head: None, nodes, writes, decisions };
        Tracer { plan, rewinder, run, written, frames, counters, path: None, jumps, steps: 0 }
    }

    pub fn block(&mut self, block: &'a [Stmt]) -> Result<Option<Jump>, Halt> {
        for statement in block {
            if let Some(jump) = self.statement(statement)? {
                return Ok(Some(jump));
            }
        }
        Ok(None)
    }

    fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.steps += steps;
        if self.steps > MOST_STEPS { Err(Halt::TooLong) } else { Ok(()) }
    }

    fn statement(&mut self, statement: &'a Stmt) -> Result<Option<Jump>, Halt> {
        let outer = self.path;
        match &statement.kind {
            StmtKind::Assign { target, value, blocking } => {
                let value = self.expr(value)?;
                self.assign(target, value, *blocking, statement.span)?;
            }
            StmtKind::If { branches, otherwise } => {
                let mut tests = Vec::new();
                for (taken, (condition, body)) in branches.iter().enumerate() {
                    tests.push(self.expr(condition)?);
                    if self.run.holds(tests[taken]) {
                        return self.decide(statement, tests, (taken, body), None);
                    }
                }
                return self.decide(statement, tests, (branches.len(), otherwise), None);
            }
            StmtKind::Case(case) => return self.case(statement, case),
            StmtKind::Loop { condition, body, step } => {
                let counters = self.counters.len();
                self.counters
                    .extend(step.iter().flat_map(Stmt::targets).flatten().map(|place| place.word.variable));
                let jump = loop {
                    self.path = outer;
                    let test = self.expr(condition)?;
                    match if self.run.holds(test) { self.block(body)? } else { Some(Jump::Break) } {
                        None | Some(Jump::Continue) => self.block(step)?,
                        Some(Jump::Break) => break None,
                        jump => break jump,
                    };
                };
                self.counters.truncate(counters);
                self.path = outer;
                return Ok(jump);
            }
            StmtKind::Jump(jump) => return Ok(Some(*jump)),
            StmtKind::Labelled(label, body) => {
                let jump = self.block(body)?;
                self.path = outer;
                return Ok(jump.filter(|&jump| jump != Jump::Exit(*label)));
            }
            StmtKind::Call(call) => drop(self.call(call)?),
            // Only initial processes have these, and they are never traced.
            StmtKind::Load { .. } => {}
        }
        Ok(None)
    }

    fn case(&mut self, statement: &'a Stmt, case: &'a Case) -> Result<Option<Jump>, Halt> {
        let mut tests = vec![self.expr(&case.subject)?];
        let subject = self.run.nodes[tests[0]].value.clone();
        for (taken, arm) in case.arms.iter().enumerate() {
            for pattern in &arm.patterns {
                let mut value = |expr: &'a Expr| {
                    let Some(value) = expr.as_constant() else {
                        tests.push(self.expr(expr)?);
                        return Ok(self.run.nodes[tests[tests.len() - 1]].value.clone());
                    };
                    Ok::<_, Halt>(value.clone())
                };
                let (matches, span) = match pattern {
                    Pattern::Value(expr) => (value(expr)? == subject, Some(expr.span)),
                    Pattern::Masked { value, care } => {
                        (subject.binary(Binary::Xor, value).binary(Binary::And, care).is_zero(), None)
                    }
                    Pattern::Range { bounds, signed } => {
                        let (low, high) = (value(&bounds[0])?, value(&bounds[1])?);
                        let at_least =
                            |a, b| operators::binary(BinaryOp::Lt { signed: *signed }, a, b).is_zero();
                        (
                            at_least(&subject, &low) && at_least(&high, &subject),
                            Some(bounds[0].span.to(bounds[1].span)),
                        )
                    }
                };
                if matches {
                    return self.decide(statement, tests, (taken, &arm.body), span);
                }
            }
        }
        self.decide(statement, tests, (case.arms.len(), case.default.as_deref().unwrap_or_default()), None)
    }

    fn decide(
        &mut self,
        statement: &'a Stmt,
        tests: Vec<NodeId>,
        (taken, body): (usize, &'a [Stmt]),
        matched: Option<Span>,
    ) -> Result<Option<Jump>, Halt> {
        let last = |&id: &VarId| {
            let &write = self.written.get(&self.key(self.plan.whole(id, 0)))?.last()?;
            Some((id, self.run.written(write, self.run.writes[write].spot)))
        };
        let (outer, counters) = (self.path, self.counters.iter().filter_map(last).collect());
        self.path = Some(self.run.decisions.len());
        self.run.decisions.push(Decision { statement, tests, taken, matched, outer, counters });
        let jump = self.block(body)?;
        // What follows an `if` that may leave is run only because it did not.
        let may_leave = *self.jumps.entry(statement).or_insert_with(|| {
            let mut found = false;
            each_statement(std::slice::from_ref(statement), &mut |inner| {
                found |= matches!(inner.kind, StmtKind::Jump(_));
            });
            found
        });
        if !may_leave {
            self.path = outer;
        }
        Ok(jump)
    }

    /// Gives the arguments, and the result with where its bits are from.
    fn call(&mut self, call: &'a Call) -> Result<(Vec<NodeId>, Option<Reading>), Halt> {
        let function = self.plan.design.function(call.function);
        let arguments = call.arguments.iter().map(|value| self.expr(value)).collect::<Result<Vec<_>, _>>()?;
        self.spend(1)?;
        let (outer, frame) = (self.path.take(), self.steps);
        let frames: Vec<_> =
            function.locals.iter().map(|&local| (local, self.frames.insert(local, frame))).collect();
        for (&input, &value) in function.inputs.iter().zip(&arguments) {
            let Node { expr, value: bits, .. } = &self.run.nodes[value];
            let (span, width) = (expr.span, bits.width());
            self.write(input, (0, width), (value, 0), Vec::new(), true, span)?;
        }
        // A task's writes to the design's variables are under its caller's conditions too.
        self.path = outer.filter(|_| function.result.is_none());
        self.block(&function.body)?;
        let whole = |id| self.plan.design.variable(id).width_below(0);
        let result = function.result.map(|id| (id, whole(id)));
        let result = result.map(|(id, width)| self.read(id, 0, width, 0)).transpose()?;
        let outputs =
            call.outputs.iter().map(|(_, value)| self.expr(value)).collect::<Result<Vec<_>, _>>()?;
        self.frames.extend(frames.into_iter().map(|(local, frame)| (local, frame.unwrap_or(0))));
        self.path = outer;
        for ((target, expr), value) in call.outputs.iter().zip(outputs) {
            self.assign(target, value, true, expr.span)?;
        }
        Ok((arguments, result))
    }

    /// The bits of a target whose indices are constant, each with its lowest bit's place in the whole.
    pub fn places(&mut self, target: &'a Target) -> Result<Vec<(Spot, u32)>, Halt> {
        let (mut places, mut low) = (Vec::new(), 0);
        for place in target.iter().rev() {
            let window = self.place(place, &mut Vec::new())?;
            if let Some(bits) = window.overlap() {
                let first = self.plan.spots(place.word.variable, bits.in_value, bits.width).next();
                places.extend(first.map(|spot| (spot, low + bits.in_window)));
            }
            low += window.width;
        }
        Ok(places)
    }

    fn assign(&mut self, target: &'a Target, value: NodeId, blocking: bool, span: Span) -> Result<(), Halt> {
        // Every place is found before any is written.
        let mut places = Vec::new();
        for place in target {
            let mut indices = Vec::new();
            places.push((place.word.variable, self.place(place, &mut indices)?, indices));
        }
        let mut low = self.run.nodes[value].value.width();
        for (variable, window, indices) in places {
            low -= window.width;
            if let Some(overlap) = window.overlap() {
                let bits = (overlap.in_value, overlap.width);
                self.write(variable, bits, (value, low + overlap.in_window), indices, blocking, span)?;
            }
        }
        Ok(())
    }

    fn write(
        &mut self,
        variable: VarId,
        (low, width): (u64, u32),
        (value, mut offset): (NodeId, u32),
        indices: Vec<NodeId>,
        blocking: bool,
        span: Span,
    ) -> Result<(), Halt> {
        for spot in self.plan.spots(variable, low, width) {
            self.spend(1)?;
            if blocking {
                self.written.entry(self.key(spot)).or_default().push(self.run.writes.len());
            }
            let (path, seen, indices) = (self.path, self.run.decisions.len(), indices.clone());
            self.run.writes.push(Write { spot, value, offset, indices, span, blocking, path, seen });
            offset += spot.width;
        }
        Ok(())
    }

    fn key(&self, spot: Spot) -> (VarId, usize, usize) {
        let is_local = self.plan.design.variable(spot.variable).kind == VariableKind::Local;
        let frame = is_local.then(|| self.frames.get(&spot.variable).copied()).flatten();
        (spot.variable, spot.word, frame.unwrap_or(0))
    }
}
