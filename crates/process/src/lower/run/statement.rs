//! Blocks, conditions, loops and jumps.

use std::mem::take;

use netlist::Net;
use source::Span;
use source::codes::process::{LATE_LOAD, TOO_LARGE};
use source::limits::{LOGIC_STEPS, ROUNDS, UNCERTAIN_ROUNDS};

use super::choice::Choice;
use super::join::Exits;
use super::layer::Layer;
use super::regions::picture_in;
use crate::limits::{Fallible, endless_loop};
use crate::lower::{Lowering, Plane};
use crate::{Block, Expr, Jump, Stmt, StmtKind};

/// Steps that are done one after another, until one of them jumps away.
///
/// Once that may have happened, each step still reads what the steps before it wrote, with no multiplexer in
/// between, since it is only reached if they all ran. That keeps a loop's counter constant after a `break`.
struct Sequence {
    /// One bit: whether the next step is reached.
    reached: Net,
    exits: Exits,
    /// What the uncertain steps have done if all of them ran.
    running: Layer,
    /// What they have done in any case.
    settled: Layer,
}

impl Lowering<'_> {
    pub(in crate::lower) fn block(&mut self, block: &[Stmt]) -> Fallible<Exits> {
        self.budget.enter(1);
        let mut sequence = self.start_sequence();
        for statement in block {
            let Some(exits) = self.step(&mut sequence, |this| this.statement(statement))? else { break };
            self.leave(&mut sequence, exits);
        }
        self.budget.leave();
        Ok(self.end_sequence(sequence))
    }

    fn statement(&mut self, statement: &Stmt) -> Fallible<Exits> {
        let span = statement.span;
        self.netlist.graph.at = span;
        self.spend(1, span)?;
        let mut jump = |jump| Ok(vec![(jump, self.netlist.graph.ones(1))]);
        match &statement.kind {
            StmtKind::Jump(to) => jump(*to),
            StmtKind::Assign { target, value, blocking } => {
                let value = self.planes(value, self.floats(target))?;
                self.assign(target, value, !blocking).map(|()| Exits::new())
            }
            StmtKind::If { branches, otherwise } => {
                let arms = branches.iter().map(|(condition, body)| (condition, body));
                let condition = |this: &mut Self, condition: &Expr| this.expr(condition, Plane::Value);
                let (conditions, bodies) = self.open_arms(arms, otherwise, condition)?;
                self.chain(&conditions, &bodies)
            }
            StmtKind::Case(case) => self.case(case),
            StmtKind::Loop { condition, body, step } => self.unroll(condition, body, step, span),
            StmtKind::Labelled(label, body) => Ok(without(self.block(body)?, Jump::Exit(*label))),
            StmtKind::Call(call) => self.call(call, Plane::Value, span).map(|_| Exits::new()),
            StmtKind::Load { .. } => Err(Box::new(
                LATE_LOAD
                    .at(span, "a memory can be loaded from a file only at power-up")
                    .help("move this into an `initial` block"),
            )),
        }
    }

    /// The conditions of a chain that are not constant, and the arms that can be taken, the default last.
    pub(super) fn open_arms<Test, Body>(
        &mut self,
        arms: impl Iterator<Item = (Test, Body)>,
        mut default: Body,
        condition: impl Fn(&mut Self, Test) -> Fallible<Net>,
    ) -> Fallible<(Vec<Net>, Vec<Body>)> {
        let (mut conditions, mut bodies) = (Vec::new(), Vec::new());
        let outer = self.run.conditions.len();
        for (test, body) in arms {
            let condition = condition(self, test)?;
            if self.netlist.graph.is_ones(condition) {
                default = body;
                break;
            } else if !self.netlist.graph.is_zero(condition) {
                conditions.push(condition);
                bodies.push(body);
                self.run.conditions.push(self.netlist.graph.not(condition));
            }
        }
        self.run.conditions.truncate(outer);
        bodies.push(default);
        Ok((conditions, bodies))
    }

    /// Runs the first body whose condition holds, or else the last.
    fn chain(&mut self, conditions: &[Net], bodies: &[&Block]) -> Fallible<Exits> {
        let choice = Choice::chain(&self.netlist.graph, conditions);
        let picture = if choice.has_keys() { None } else { picture_in(&mut self.netlist.graph, conditions) };
        let Some((arms, keys)) = picture else { return self.branch_blocks(choice, bodies) };
        self.budget.charge(keys.values.len() as u64 / 4);

        // The arms before the picture, those of the picture, and those after it, each as the default of the last.
        let graph = &self.netlist.graph;
        let before = Choice::chain(graph, &conditions[..arms.start]);
        let within = conditions[arms.clone()].iter().copied().map(Some).collect();
        let mut inner = Some((
            Choice::new(graph, within, Some(keys), false),
            Choice::chain(graph, &conditions[arms.end..]),
        ));
        self.branch(before, |this, path| {
            let Some((within, after)) = inner.take_if(|_| path == arms.start) else {
                return this.block(bodies[path]);
            };
            let mut after = Some(after);
            this.branch(within, |this, path| match after.take_if(|_| path == arms.len()) {
                Some(after) => this.branch_blocks(after, &bodies[arms.end..]),
                None => this.block(bodies[arms.start + path]),
            })
        })
    }

    pub(super) fn branch_blocks(&mut self, choice: Choice, bodies: &[&Block]) -> Fallible<Exits> {
        match choice.paths() {
            1 => self.block(bodies[0]),
            _ => self.branch(choice, |this, path| this.block(bodies[path])),
        }
    }

    fn unroll(&mut self, condition: &Expr, body: &Block, step: &Block, span: Span) -> Fallible<Exits> {
        // An endless loop uses up the steps before the rounds, unless its body is tiny.
        const SUSPECT_ROUNDS: usize = 1 << 14;
        let mut rounds = 0;
        self.rounds((condition, body, step), span, &mut rounds).map_err(|fault| {
            if rounds > SUSPECT_ROUNDS && self.budget.is_spent() && fault.code == &TOO_LARGE {
                endless_loop(span, LOGIC_STEPS, "steps")
            } else {
                fault
            }
        })
    }

    fn rounds(
        &mut self,
        (condition, body, step): (&Expr, &Block, &Block),
        span: Span,
        rounds: &mut usize,
    ) -> Fallible<Exits> {
        let mut sequence = self.start_sequence();
        let mut uncertain = 0usize;
        loop {
            *rounds += 1;
            let Some(again) = self.step(&mut sequence, |this| this.expr(condition, Plane::Value))? else {
                break;
            };
            let graph = &mut self.netlist.graph;
            sequence.reached = graph.and(sequence.reached, again);
            // No counter is bound to end this loop. It may still be that its inputs allow only so many rounds.
            if graph.value(again).is_none()
                || condition.as_constant().is_some() && !graph.is_ones(sequence.reached)
            {
                uncertain += 1;
                let ended = graph.not(sequence.reached);
                if uncertain.is_power_of_two() && self.always(ended) {
                    break;
                }
            }
            if uncertain > UNCERTAIN_ROUNDS {
                return Err(endless_loop(span, UNCERTAIN_ROUNDS, "rounds that depend on a signal"));
            } else if *rounds > ROUNDS {
                return Err(endless_loop(span, ROUNDS, "rounds"));
            }
            for part in [body, step] {
                let exits = self.step(&mut sequence, |this| this.block(part))?;
                self.leave(&mut sequence, without(exits.unwrap_or_default(), Jump::Continue));
            }
        }
        Ok(without(self.end_sequence(sequence), Jump::Break))
    }

    fn start_sequence(&mut self) -> Sequence {
        let reached = self.netlist.graph.ones(1);
        Sequence { reached, exits: Exits::new(), running: Layer::default(), settled: Layer::default() }
    }

    /// Does `body`, unless it cannot be reached.
    fn step<T>(
        &mut self,
        sequence: &mut Sequence,
        body: impl FnOnce(&mut Self) -> Fallible<T>,
    ) -> Fallible<Option<T>> {
        if let Some(reached) = self.netlist.graph.value(sequence.reached) {
            return if reached.is_zero() { Ok(None) } else { body(self).map(Some) };
        }
        self.run.layers.extend([take(&mut sequence.running), Layer::default()]);
        let result = body(self)?;
        let done = self.pop_layer();
        sequence.running = self.pop_layer();
        self.run.layers.push(take(&mut sequence.settled));
        self.apply_if(sequence.reached, &done)?;
        sequence.settled = self.pop_layer();
        sequence.running.absorb(done);
        Ok(Some(result))
    }

    /// Takes note of the jumps that the last step makes.
    fn leave(&mut self, sequence: &mut Sequence, exits: Exits) {
        let (graph, reached) = (&mut self.netlist.graph, sequence.reached);
        for (jump, condition) in exits {
            let (taken, stays) = (graph.and(reached, condition), graph.not(condition));
            sequence.reached = graph.and(sequence.reached, stays);
            match sequence.exits.iter_mut().find(|(known, _)| *known == jump) {
                Some((_, earlier)) => *earlier = graph.or(*earlier, taken),
                None => sequence.exits.push((jump, taken)),
            }
        }
    }

    fn end_sequence(&mut self, sequence: Sequence) -> Exits {
        self.layer().absorb(sequence.settled);
        sequence.exits
    }
}

fn without(mut exits: Exits, ended: Jump) -> Exits {
    exits.retain(|&(jump, _)| jump != ended);
    exits
}
