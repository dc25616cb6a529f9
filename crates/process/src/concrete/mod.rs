//! Runs statements on known values: constant expressions, and the initial processes.

mod expr;
pub mod operators;
mod store;

use std::sync::atomic::Ordering::Relaxed;

use netlist::{Binary, Bits, Words};
use rustc_hash::FxHashMap;
use source::codes::process::NOT_CONSTANT;
use source::{Diagnostic, Span};
pub use store::Flat;

use crate::limits::{Budget, Fallible};
use crate::window::Window;
use crate::{
    BinaryOp, Block, Call, Case, Design, Expr, Jump, Pattern, Process, Stmt, StmtKind, Target, VarId,
    VariableKind,
};

/// The value of a constant expression. It may call the design's functions and read its constants.
pub fn evaluate(design: &Design, expr: &Expr) -> Result<Bits, Diagnostic> {
    let (mut machine, spent) = (Machine::new(design, None), &design.spent);
    machine.budget.charge(spent.constant_steps.load(Relaxed));
    let value = machine.expr(expr);
    spent.constant_steps.store(machine.budget.steps, Relaxed);
    value.map_err(|fault| {
        if machine.budget.is_spent() { spent.overrun.get_or_init(|| *fault).clone() } else { *fault }
    })
}

/// For each variable, the combinational processes that drive it.
pub type Drivers<'a> = FxHashMap<VarId, Vec<&'a Process>>;

pub struct Machine<'a> {
    design: &'a Design,
    /// The variables that have been touched.
    values: FxHashMap<VarId, Flat>,
    /// The drivers that have not yet run. Without any, signals cannot be used at all.
    drivers: Option<Drivers<'a>>,
    /// Non-blocking assignments that wait for the end of the process.
    deferred: Vec<(VarId, Window, Bits)>,
    budget: Budget,
}

impl<'a> Machine<'a> {
    pub fn new(design: &'a Design, drivers: Option<Drivers<'a>>) -> Machine<'a> {
        let budget = Budget::for_constants();
        Machine { design, values: FxHashMap::default(), drivers, deferred: Vec::new(), budget }
    }

    pub fn run(&mut self, process: &Process) -> Fallible<()> {
        let waiting = self.deferred.len();
        self.block(&process.body)?;
        for (variable, window, value) in self.deferred.split_off(waiting) {
            self.write(variable, window, &value);
        }
        Ok(())
    }

    /// Takes what a variable holds, if it has been touched.
    pub fn take(&mut self, id: VarId) -> Option<Words> {
        Some(self.values.remove(&id)?.to_words(self.design.variable(id)))
    }

    fn block(&mut self, block: &Block) -> Fallible<Option<Jump>> {
        self.budget.enter(1);
        let mut statements = block.iter();
        let mut jump = None;
        while let (None, Some(statement)) = (jump, statements.next()) {
            jump = self.statement(statement)?;
        }
        self.budget.leave();
        Ok(jump)
    }

    fn statement(&mut self, statement: &Stmt) -> Fallible<Option<Jump>> {
        match &statement.kind {
            StmtKind::Assign { target, value, blocking } => {
                let value = self.expr(value)?;
                self.assign(target, &value, *blocking)?;
            }
            StmtKind::If { branches, otherwise } => {
                for (condition, body) in branches {
                    if self.holds(condition)? {
                        return self.block(body);
                    }
                }
                return self.block(otherwise);
            }
            StmtKind::Case(case) => return self.case(case),
            StmtKind::Loop { condition, body, step } => {
                while self.holds(condition)? {
                    self.budget.iterate(statement.span)?;
                    match self.block(body)? {
                        None | Some(Jump::Continue) => self.block(step)?,
                        Some(Jump::Break) => break,
                        jump => return Ok(jump),
                    };
                }
            }
            StmtKind::Jump(jump) => return Ok(Some(*jump)),
            StmtKind::Labelled(label, body) => {
                return Ok(self.block(body)?.filter(|&jump| jump != Jump::Exit(*label)));
            }
            StmtKind::Call(call) => drop(self.call(call, statement.span)?),
            StmtKind::Load { variable, start, words } => {
                self.check_use(*variable, statement.span)?;
                let room = self.design.variable(*variable).words_below(0).saturating_sub(*start);
                self.budget.spend(words.depth() as u64, statement.span)?;
                self.flat(*variable).load(*start, words, room.min(words.depth()));
            }
        }
        Ok(None)
    }

    fn case(&mut self, case: &Case) -> Fallible<Option<Jump>> {
        let subject = self.expr(&case.subject)?;
        for arm in &case.arms {
            for pattern in &arm.patterns {
                if self.matches(&subject, pattern)? {
                    return self.block(&arm.body);
                }
            }
        }
        case.default.as_ref().map_or(Ok(None), |body| self.block(body))
    }

    fn matches(&mut self, subject: &Bits, pattern: &Pattern) -> Fallible<bool> {
        Ok(match pattern {
            Pattern::Value(value) => self.expr(value)? == *subject,
            Pattern::Masked { value, care } => {
                subject.binary(Binary::Xor, value).binary(Binary::And, care).is_zero()
            }
            Pattern::Range { bounds, signed } => {
                let (low, high) = (self.expr(&bounds[0])?, self.expr(&bounds[1])?);
                let at_least = |a, b| operators::binary(BinaryOp::Lt { signed: *signed }, a, b).is_zero();
                at_least(subject, &low) && at_least(&high, subject)
            }
        })
    }

    fn call(&mut self, call: &Call, span: Span) -> Fallible<Option<Bits>> {
        let function = self.design.function(call.function);
        self.budget.call(&function.name, span)?;
        let arguments = call.arguments.iter().map(|value| self.expr(value)).collect::<Fallible<Vec<_>>>()?;
        let outer: Vec<_> = function.locals.iter().map(|local| self.values.remove(local)).collect();
        for (&input, value) in function.inputs.iter().zip(&arguments) {
            self.flat(input).set(0, value);
        }
        self.block(&function.body)?;
        let result = function.result.map(|id| self.expr(&self.design.read(id, span))).transpose()?;
        let outputs = call.outputs.iter().map(|(_, value)| self.expr(value)).collect::<Fallible<Vec<_>>>()?;
        for (&local, value) in function.locals.iter().zip(outer) {
            match value {
                Some(value) => self.values.insert(local, value),
                None => self.values.remove(&local),
            };
        }
        for ((target, _), value) in call.outputs.iter().zip(&outputs) {
            self.assign(target, value, true)?;
        }
        Ok(result)
    }

    fn assign(&mut self, target: &Target, value: &Bits, blocking: bool) -> Fallible<()> {
        // In `{i, a[i]} = ...` the index is the old `i`, so every place is found before any is written.
        let first = self.deferred.len();
        let mut low = value.width();
        for place in target {
            self.check_use(place.word.variable, place.span)?;
            let window = self.place(place)?;
            low -= window.width;
            self.deferred.push((place.word.variable, window, value.slice(low, window.width)));
        }
        while blocking && self.deferred.len() > first {
            let (variable, window, value) = self.deferred.pop().expect("the length was checked");
            self.write(variable, window, &value);
        }
        Ok(())
    }

    fn write(&mut self, variable: VarId, window: Window, value: &Bits) {
        if let Some(overlap) = window.overlap() {
            self.flat(variable).set(overlap.in_value, &value.slice(overlap.in_window, overlap.width));
        }
    }

    fn flat(&mut self, id: VarId) -> &mut Flat {
        self.values.entry(id).or_insert_with(|| {
            let variable = self.design.variable(id);
            self.budget.charge(variable.bits() / 64);
            Flat::initial(variable)
        })
    }

    /// Lets an initial process see the value of a net, such as a port that is tied to a constant.
    fn first_read(&mut self, id: VarId, span: Span) -> Fallible<()> {
        self.check_use(id, span)?;
        for process in self.drivers.as_mut().and_then(|drivers| drivers.remove(&id)).unwrap_or_default() {
            self.budget.call(&self.design.variable(id).name, span)?;
            self.run(process)?;
        }
        Ok(())
    }

    fn check_use(&self, id: VarId, span: Span) -> Fallible<()> {
        let variable = self.design.variable(id);
        if self.drivers.is_some() || matches!(variable.kind, VariableKind::Local | VariableKind::Constant) {
            return Ok(());
        }
        let message = format!("`{}` is a signal, but a constant is needed here", variable.short_name());
        Err(Box::new(
            NOT_CONSTANT
                .at(span, message)
                .label(variable.span, "its value is not known until the design runs")
                .help("use a number, a parameter or a constant"),
        ))
    }
}
