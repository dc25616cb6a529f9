//! An engine that runs a past again, with no parts around it.

use std::time::Instant;

use bench::{Past, Slice, Time, US};
use engine::{Engine, Probe, Setup, Tape, Window};
use netlist::{Netlist, Signal, Storage};
use source::Span;

use super::{Halt, Patience};
use crate::{Blueprint, Spot};

pub struct Replay {
    pub engine: Engine,
    /// The course of the run that the engine is on, and the number of the next change of its inputs.
    place: Option<(u64, usize)>,
    probes: Vec<Probe>,
    /// Patience is asked for again after each.
    slice: Slice,
}

impl Replay {
    /// Of all the design.
    pub fn whole(plan: &Blueprint, past: &Past) -> Result<Replay, Halt> {
        Replay::new(&plan.netlist, Setup { clocks: &plan.clocks, probes: &[], inputs: &past.inputs })
    }

    /// Of just the logic that some spots depend on, which for a game's state leaves out the drawing. Each spot gets
    /// one probe for every 64 bits, the lowest first.
    pub fn probing(plan: &Blueprint, past: &Past, spots: &[Spot]) -> Result<Replay, Halt> {
        let mut netlist = plan.netlist.clone();
        let mut nets = Vec::new();
        for &spot in spots {
            let (word, low) = match plan.location(spot) {
                Some(location) => (location.net(&mut netlist), spot.low),
                None => (netlist.graph.constant(plan.declared(spot)), 0),
            };
            let part = |done: u32| netlist.graph.slice(word, low + done, (spot.width - done).min(64));
            nets.extend((0..spot.width).step_by(64).map(part));
        }

        // Every register and memory stays, so that the bench's snapshots fit. The others just never change.
        let (live, live_memories) = netlist.behind(nets.clone());
        let idle = netlist.registers.iter_mut().filter(|register| !live[register.net.index()]);
        idle.for_each(|register| register.writes.clear());
        let idle = netlist.memories.iter_mut().zip(live_memories).filter(|(_, is_live)| !is_live);
        idle.for_each(|(memory, _)| memory.writes.clear());
        let mut clocks = plan.clocks.clone();
        clocks.retain(|clock| live[netlist.inputs[clock.input.index()].net.index()]);

        let (name, dimensions, range, variants) = Default::default();
        netlist.signals.push(Signal {
            name,
            span: Span::NONE,
            storage: Storage::Nets(nets),
            dimensions,
            range,
            variants,
        });
        netlist.ports.clear();
        netlist.prune();
        let Some(Signal { storage: Storage::Nets(nets), .. }) = netlist.signals.pop() else { unreachable!() };
        let probes: Vec<_> = nets.into_iter().map(|net| Probe { net, stop_on_change: false }).collect();
        Replay::new(&netlist, Setup { clocks: &clocks, probes: &probes, inputs: &past.inputs })
    }

    fn new(netlist: &Netlist, setup: Setup) -> Result<Replay, Halt> {
        Ok(Replay {
            engine: Engine::new(netlist, setup)?,
            place: None,
            probes: setup.probes.into(),
            slice: Slice::new(100 * US, Time::MAX),
        })
    }

    /// What the probes read now.
    pub fn probes(&mut self) -> Vec<u64> {
        self.probes.iter().map(|probe| self.engine.value(probe.net).word(0)).collect()
    }

    pub fn restore(&mut self, past: &Past, checkpoint: usize) {
        let checkpoint = past.checkpoint(checkpoint);
        self.engine.restore(&checkpoint.engine);
        self.place = Some((past.journal.course, checkpoint.next_change));
    }

    /// Goes to the end of an instant, from where it stands if that is the shortest way.
    pub fn seek(&mut self, past: &Past, time: Time, patience: &mut Patience) -> Result<(), Halt> {
        let later = past.times.partition_point(|&saved| saved <= time);
        let nearest = later.checked_sub(1).ok_or(Halt::Forgotten)?;
        let is_on_the_way = (past.times[nearest] + 1..time).contains(&self.engine.now());
        let is_on_course = self.place.is_some_and(|(course, _)| course == past.journal.course);
        if !(is_on_course && (is_on_the_way || time == self.engine.now())) {
            self.restore(past, nearest);
        }
        self.run(past, time, &mut |_| {}, patience)
    }

    /// Runs on to the end of an instant.
    pub fn run(
        &mut self,
        past: &Past,
        until: Time,
        sink: &mut dyn FnMut(&Window),
        patience: &mut Patience,
    ) -> Result<(), Halt> {
        // After a fault the engine is nowhere.
        let (course, mut next) = self.place.take().ok_or(Halt::Forgotten)?;
        loop {
            let now = self.engine.now();
            let change = past.journal.get(next);
            if let Some((_, inputs)) = change.filter(|(time, _)| *time <= now) {
                self.engine.set(inputs)?;
                next += 1;
            } else if now >= until || !patience(now) {
                self.place = Some((course, next));
                return if now >= until { Ok(()) } else { Err(Halt::Dropped) };
            } else {
                let (started, full) = (Instant::now(), now.saturating_add(self.slice.length()));
                self.engine.run(change.map_or(until, |(time, _)| until.min(*time)).min(full), sink)?;
                self.slice.took(self.engine.now() - now, started.elapsed());
            }
        }
    }

    /// The same, keeping every delta cycle.
    pub fn record(&mut self, past: &Past, until: Time) -> Result<Tape, Halt> {
        let (course, next) = self.place.take().ok_or(Halt::Forgotten)?;
        let changes =
            (next..).map_while(|number| past.journal.get(number)).take_while(|(time, _)| *time <= until);
        let tape = self.engine.record(until, changes.clone().map(|(time, inputs)| (*time, &inputs[..])))?;
        self.place = Some((course, next + changes.count()));
        Ok(tape)
    }
}
