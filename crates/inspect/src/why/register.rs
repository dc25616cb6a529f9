//! Registers and memories: which clock edge gave them their value, and which edges left it alone.

use std::rc::Rc;

use netlist::Bits;
use process::{Edge, ProcessKind};

use super::{Cause, Question, Step, Why};
use crate::past::Moment;
use crate::trace::{Leads, Run, Tracer};
use crate::{Halt, Spot};

/// How many wires are looked through to see whether a register is just given its own value.
const MOST_FEEDBACK: usize = 24;
/// How many changes of what a clock is made of are gone back over to find its edge.
const MOST_CLOCK_CHANGES: usize = 8;

/// An edge that a process waits for: the process, and the edge's place among its own.
type Trigger<'a> = (usize, usize, &'a Edge);

impl<'a> Why<'a> {
    /// Looks no further back than the last few clocks, so that the answer is quick. The next step does the search.
    pub(super) fn register(&mut self, spot: Spot, moment: Moment, value: &Bits) -> Result<Step, Halt> {
        let (mut triggers, mut idle) = (self.triggers(spot), Vec::new());
        // What an edge stores shows a moment later.
        for pair in self.rewinder.recent(moment)?[1..].windows(2) {
            let fired = self.fired(&triggers, [pair[1], pair[0]])?;
            for &(at, part, _) in fired.iter().rev() {
                let run = self.run(at, part, pair[0])?;
                let causes = Cause::all(&run, spot);
                if causes.iter().any(|cause| !cause.agrees(spot, value)) {
                    return self.unclocked(spot, moment, value);
                }
                let old = self.rewinder.value(spot, pair[0])?;
                let is_whole = causes.iter().map(|cause| cause.spot.width).sum::<u32>() >= spot.width;
                if !causes.is_empty() && (old != *value || is_whole && !self.is_feedback(&causes, spot)?) {
                    return self.stored(spot, moment, &causes, [&old, value]);
                }
                idle.push(run);
            }
            triggers.retain(|(at, ..)| fired.iter().all(|(done, ..)| done != at));
            if triggers.is_empty() {
                break;
            }
        }
        if idle.is_empty() {
            return self.unclocked(spot, moment, value);
        }
        let mut step = self.kept(spot, value, &idle);
        step.next = self.offer_change(&mut step, spot, moment, true);
        Ok(Step { minor: true, ..step })
    }

    pub(super) fn change(&mut self, spot: Spot, moment: Moment, has_seen_edge: bool) -> Result<Step, Halt> {
        let (value, is_clocked) = (self.rewinder.value(spot, moment)?, self.plan.is_clocked(spot.variable));
        let Some([before, after]) = self.rewinder.last_change(spot, moment)? else {
            let start = self.rewinder.past.start();
            let mut step = match start {
                0 if is_clocked => self.initial(spot, &value, 0, "has never changed"),
                0 => self.step(spot, &value, 0, "has not changed since power-up."),
                _ => self.step(spot, &value, start, "has not changed for as far back as the history goes."),
            };
            if is_clocked && !has_seen_edge {
                step.next = Some(self.offer(
                    &mut step,
                    "What did its last clock edge do?",
                    Question::Edge(spot, moment),
                ));
            }
            return Ok(step);
        };

        let old = self.rewinder.value(spot, before)?;
        let mut causes = Vec::new();
        if is_clocked {
            let triggers = self.triggers(spot);
            let fired = match self.rewinder.recent(before)?[..] {
                [_, earlier, ..] => self.fired(&triggers, [earlier, before])?,
                _ => Vec::new(),
            };
            for (at, part, _) in fired.into_iter().rev() {
                let found = Cause::all(&self.run(at, part, before)?, spot);
                causes.extend(
                    found.into_iter().filter(|cause| cause.agrees(spot, &value) && !cause.agrees(spot, &old)),
                );
            }
        }
        let mut says = "last changed at this clock edge, by this line.";
        // An asynchronous reset acts a moment before it shows, and plain logic at once.
        for at in [before, after].into_iter().skip(usize::from(!is_clocked)) {
            if causes.is_empty() {
                (causes, says) = (self.any_writes(spot, at)?, "last changed at this moment, by this line.");
                causes.retain(|cause| cause.agrees(spot, &value) && !cause.agrees(spot, &old));
            }
        }
        let mut step = self.step(spot, &value, after.time, says);
        if causes.is_empty() {
            step.says = "last changed at this moment.".into();
            step.listings = self.declaration(spot);
        } else {
            self.explain(&mut step, spot, &causes, usize::MAX);
            self.offer_rest(&mut step, spot, &causes, after)?;
        }
        self.offer_earlier(&mut step, spot, before)?;
        Ok(Step { minor: false, ..step })
    }

    /// Searches for the edge, however slow the clock is.
    pub(super) fn last_edge(&mut self, spot: Spot, moment: Moment) -> Result<Step, Halt> {
        let (value, mut latest, mut clocks) = (self.rewinder.value(spot, moment)?, None, Vec::new());
        let mut triggers = self.triggers(spot);
        triggers.truncate(super::MOST_CHIPS);
        for trigger in triggers {
            let mut tracer = Tracer::new(self.plan, &mut self.rewinder, moment);
            let (level, mut leads) = (tracer.expr(&trigger.2.signal)?, Leads::default());
            tracer.run.steer(level, &mut leads);
            let origins: Vec<_> = leads.steering.iter().flat_map(|lead| tracer.run.origins(lead)).collect();
            for (clock, _) in origins {
                clocks.extend((!clocks.contains(&clock)).then_some(clock));
                let mut until = self.rewinder.recent(moment)?.get(1).copied();
                for _ in 0..MOST_CLOCK_CHANGES {
                    let change = until.map(|until| self.rewinder.last_change(clock, until)).transpose()?;
                    let Some([before, after]) = change.flatten() else { break };
                    if !self.fired(&[trigger], [before, after])?.is_empty() {
                        latest = latest.max(Some((after, before, trigger.0, trigger.1)));
                        break;
                    }
                    until = Some(before);
                }
            }
        }
        let mut step = match latest {
            Some((edge, before, at, part)) => {
                // The bits of a ripple counter change together with their clocks, since the engine runs it as one adder.
                let is_fused = self.rewinder.value(spot, before)? != self.rewinder.value(spot, edge)?;
                for read in [edge].into_iter().chain(is_fused.then_some(before)) {
                    let causes = Cause::all(&self.run(at, part, read)?, spot);
                    if !causes.is_empty() && causes.iter().all(|cause| cause.agrees(spot, &value)) {
                        let old = self.rewinder.value(spot, read)?;
                        return self.stored(spot, moment, &causes, [&old, &value]);
                    }
                }
                let run = self.run(at, part, edge)?;
                if self.rewinder.value(spot, edge)? == value && Cause::all(&run, spot).is_empty() {
                    self.kept(spot, &value, &[run])
                } else {
                    return self.change(spot, moment, true);
                }
            }
            None => {
                let since = if self.rewinder.past.start() == 0 { "power-up" } else { "the history began" };
                self.step(spot, &value, moment.time, format!("has had no clock edge since {since}."))
            }
        };
        for &clock in &clocks {
            step.chips.push(self.chip(self.plan.name(clock), clock, moment)?);
        }
        step.next = step.chips.last().filter(|_| latest.is_none() && clocks.len() == 1).map(|chip| chip.ask);
        Ok(step)
    }

    fn stored(
        &mut self,
        spot: Spot,
        now: Moment,
        causes: &[Cause<'a>],
        [old, new]: [&Bits; 2],
    ) -> Result<Step, Halt> {
        let edge = causes[0].run.moment;
        let again = if old == new { " It had the same value before." } else { "" };
        let mut step = self.step(
            spot,
            new,
            edge.time,
            format!("was stored at its last clock edge, by this line.{again}"),
        );
        self.explain(&mut step, spot, causes, usize::MAX);
        self.offer_rest(&mut step, spot, causes, now)?;
        if old == new {
            self.offer_change(&mut step, spot, now, true);
        } else {
            self.offer_earlier(&mut step, spot, edge)?;
        }
        Ok(Step { minor: step.minor && causes.iter().all(|cause| self.is_in_model(cause)), ..step })
    }

    /// Adds the value that a change replaced. If no waveform would show that, the one before it follows.
    fn offer_earlier(&mut self, step: &mut Step, spot: Spot, mut moment: Moment) -> Result<(), Halt> {
        if self.rewinder.is_fleeting(spot, moment)? {
            step.chips.push(self.chip("For a delta cycle".into(), spot, moment)?);
            moment = Moment::before(moment.time);
        }
        step.chips.push(self.chip("Before that".into(), spot, moment)?);
        Ok(())
    }

    /// What some edges did instead of changing a spot.
    fn kept(&mut self, spot: Spot, value: &Bits, runs: &[Rc<Run<'a>>]) -> Step {
        let mut step = self.step(spot, value, runs[0].moment.time, "kept its value at its last clock edge.");
        match &runs.iter().flat_map(|run| Cause::all(run, spot)).collect::<Vec<_>>()[..] {
            [] => {
                step.listings =
                    self.unwritten(runs, spot, &mut step).unwrap_or_else(|| self.declaration(spot))
            }
            causes => self.explain(&mut step, spot, causes, usize::MAX),
        }
        Step { next: None, minor: false, ..step }
    }

    /// No recent edge accounts for the value.
    fn unclocked(&mut self, spot: Spot, moment: Moment, value: &Bits) -> Result<Step, Halt> {
        let mut step =
            self.step(spot, value, moment.time, "is a register, and holds this value between clock edges.");
        let mut causes = self.any_writes(spot, moment)?;
        causes.retain(|cause| cause.run.writes[cause.write].blocking && cause.agrees(spot, value));
        if !causes.is_empty() && !self.plan.is_stored(spot) {
            step.says = "needs no register: its block works it out afresh each time, by this line.".into();
            self.explain(&mut step, spot, &causes, usize::MAX);
            return Ok(step);
        }
        step.next = self.offer_change(&mut step, spot, moment, false);
        self.offer(&mut step, "What did its last clock edge do?", Question::Edge(spot, moment));
        Ok(Step { minor: step.next.is_some(), listings: self.declaration(spot), ..step })
    }

    /// What the writers of a spot would assign if they ran at a moment, edge or no edge.
    fn any_writes(&mut self, spot: Spot, moment: Moment) -> Result<Vec<Cause<'a>>, Halt> {
        let mut causes = self.drivers(spot, moment)?;
        let mut triggers = self.triggers(spot);
        triggers.dedup_by_key(|&mut (at, ..)| at);
        for (at, part, _) in triggers.into_iter().filter(|_| causes.is_empty()).collect::<Vec<_>>() {
            causes.extend(Cause::all(&self.run(at, part, moment)?, spot));
        }
        Ok(causes)
    }

    fn triggers(&self, spot: Spot) -> Vec<Trigger<'a>> {
        let edges = |(at, process): (usize, &'a process::Process)| {
            let edges = match &process.kind {
                ProcessKind::Clocked(edges) | ProcessKind::Split(edges) => &edges[..],
                _ => &[],
            };
            edges.iter().enumerate().map(move |(part, edge)| (at, part, edge))
        };
        self.possible_writers(spot).into_iter().flat_map(edges).collect()
    }

    /// Those that have their edge from one moment to the next.
    fn fired(&mut self, triggers: &[Trigger<'a>], moments: [Moment; 2]) -> Result<Vec<Trigger<'a>>, Halt> {
        let mut fired = triggers.to_vec();
        for (moment, is_after) in [(moments[1], true), (moments[0], false)] {
            let mut tracer = Tracer::new(self.plan, &mut self.rewinder, moment);
            let levels =
                fired.iter().map(|(.., edge)| tracer.expr(&edge.signal)).collect::<Result<Vec<_>, _>>()?;
            let mut levels = levels.into_iter().map(|level| tracer.run.holds(level));
            fired.retain(|(.., edge)| levels.next() == Some(edge.rising == is_after));
        }
        Ok(fired)
    }

    /// Whether what is assigned is made of the spot itself, as in `state <= next_state` when nothing happens.
    fn is_feedback(&mut self, causes: &[Cause<'a>], spot: Spot) -> Result<bool, Halt> {
        let mut open = causes.to_vec();
        for next in 0..MOST_FEEDBACK {
            let Some(cause) = open.get(next).cloned() else { break };
            for (origin, write) in cause.leads().data.iter().flat_map(|lead| cause.run.origins(lead)) {
                match write {
                    Some(write) => open.push(Cause { run: cause.run.clone(), write, spot: origin }),
                    None if origin.meet(spot).is_some() => return Ok(true),
                    None if open.len() < MOST_FEEDBACK => {
                        open.extend(self.drivers(origin, cause.run.moment)?)
                    }
                    None => {}
                }
            }
        }
        Ok(false)
    }
}
