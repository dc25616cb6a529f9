//! Leaves slow counters alone between the moments at which they matter.
//!
//! Each frame moves lane 0, and so gives every counter a new shape. But most counters only wait for a far-off value.
//! What is found to hold for longer than a frame counts as constant, and is looked at again when it is *due*. A counter
//! that only leads to such constants is *parked*: its ramps keep their old shapes until anything near them is evaluated.

use netlist::{Binary, Net, Op};
use rustc_hash::FxHashSet;

use super::column::LANES;
use super::plan::{Plan, Role};
use super::shape::{FOREVER, Lane, Shape};
use super::values::Values;
use crate::dag::set_bits;
use crate::design::State;

/// A narrower counter comes round within a few frames.
const NARROWEST: u8 = 14;
/// The bits of a counter from this one up change less often than frames do.
const SLOW_BIT: u32 = 10;
const MAX_NODES: usize = 500;
const SHORTEST_FRAME: Lane = 256;

struct Timer {
    /// Its place among the predicted registers.
    index: usize,
    /// The nodes that may be ramps because it is one, and those that read them.
    ramps: Vec<Net>,
    readers: Vec<Net>,
    /// The first step in which something that counts as constant may not be.
    due: u64,
}

pub struct Timers {
    all: Vec<Timer>,
    /// For each predicted register that has been seen to count, which timer it is, if any.
    of_predicted: Vec<Option<Option<usize>>>,
    /// For each node, a bit for each timer that it belongs to.
    pub of_node: Vec<u64>,
    pub parked: u64,
    /// The step in lane 0.
    origin: u64,
    /// The lanes that this frame is expected to stay within.
    frame: Lane,
}

impl Timers {
    pub fn new(plan: &Plan) -> Timers {
        let (of_predicted, of_node) = (vec![None; plan.predicted.len()], vec![0; plan.nodes.len()]);
        Timers { all: Vec::new(), of_predicted, of_node, parked: 0, origin: 0, frame: LANES }
    }

    /// The first lane in which one is due.
    pub fn horizon(&self) -> Lane {
        let due = self.all.iter().map(|timer| timer.due).min().unwrap_or(u64::MAX);
        (due - self.origin).min(FOREVER.into()) as Lane
    }

    /// The shape to give a node of these timers, if the window may be cut at lane `earliest` or later.
    #[inline]
    pub fn defer(&mut self, timers: u64, shape: Shape, earliest: Lane) -> Shape {
        if shape.stride != 0 || shape.until <= self.frame || shape.until < earliest || shape.until == FOREVER
        {
            return shape;
        }
        let timer = &mut self.all[timers.trailing_zeros() as usize];
        timer.due = timer.due.min(self.origin + u64::from(shape.until));
        Shape::constant(shape.start)
    }

    /// Notes that a register has been given a new shape.
    pub fn note_predicted(&mut self, index: usize) {
        if let Some(Some(timer)) = self.of_predicted[index] {
            self.parked &= !(1 << timer);
        }
    }

    fn of(&mut self, plan: &Plan, index: usize) -> Option<usize> {
        *self.of_predicted[index].get_or_insert_with(|| {
            let timer = Timer::new(plan, index).filter(|_| self.all.len() < 64)?;
            let nodes = timer.ramps.iter().chain(&timer.readers);
            nodes.for_each(|net| self.of_node[net.index()] |= 1 << self.all.len());
            self.all.push(timer);
            Some(self.all.len() - 1)
        })
    }
}

impl Timer {
    fn new(plan: &Plan, index: usize) -> Option<Timer> {
        let counter =
            Some(plan.predicted[index].net).filter(|net| plan.nodes[net.index()].width >= NARROWEST)?;
        let mut timer = Timer { index, ramps: Vec::new(), readers: Vec::new(), due: u64::MAX };
        let (mut open, mut seen) = (vec![counter], FxHashSet::default());
        while let Some(net) = open.pop() {
            if !seen.insert(net) {
                continue;
            } else if seen.len() > MAX_NODES {
                return None;
            }
            let node = &plan.nodes[net.index()];
            let passes_ramps = match node.op {
                Op::Binary(op, ..) => matches!(op, Binary::Add | Binary::Sub),
                Op::Slice(_, low) => low < SLOW_BIT,
                Op::Mux(..) | Op::Concat(..) | Op::SignExtend(_) | Op::Not(_) => true,
                _ => net == counter,
            };
            if passes_ramps && node.width > 1 && plan.taps.iter().flatten().all(|tap| tap.net != net) {
                timer.ramps.push(net);
                open.extend(plan.fanout.of_nodes.of(net.index()));
            } else {
                timer.readers.push(net);
            }
        }
        Some(timer)
    }
}

impl Values {
    /// Moves lane 0 on by `steps`, and puts what will be due in the new frame on the agenda.
    pub fn advance_timers(&mut self, steps: Lane) {
        // One short frame, as after a change of input, says little about the next. One that a timer cut says nothing.
        let longest = (self.timers.frame - self.timers.frame / 32).max(steps.saturating_add(steps / 8));
        self.timers.frame =
            if steps < self.timers.horizon() { longest.clamp(SHORTEST_FRAME, LANES) } else { LANES };
        self.timers.origin += u64::from(steps);
        let soon = self.timers.origin + u64::from(self.timers.frame);
        for timer in self.timers.all.iter_mut().filter(|timer| timer.due <= soon) {
            timer.due = u64::MAX;
            self.agenda.extend(&timer.ramps);
            self.agenda.extend(&timer.readers);
        }
    }

    /// Returns whether a register that counts as predicted can do without a new shape.
    #[inline]
    pub fn park(&mut self, plan: &Plan, index: usize) -> bool {
        let Some(timer) = self.timers.of(plan, index) else { return false };
        let is_at_rest = |&net: &Net| match plan.roles[net.index()] {
            Role::Gate(cluster) => self.clusters[cluster as usize].is_calm(),
            _ => self.shape(net).is_constant() || self.shape(net) == Shape::UNKNOWN,
        };
        // Two counters in step can make a constant too, but only until the other one wraps.
        let is_alone = |&net: &Net| {
            let is_own = |operand: Net| self.timers.of_node[operand.index()] >> timer & 1 == 1;
            self.heard(plan, net).all(|operand| is_own(operand) || self.shape(operand).is_constant())
        };
        let Timer { ramps, readers, .. } = &self.timers.all[timer];
        let parks = self.timers.parked >> timer & 1 == 1
            || readers.iter().all(is_at_rest) && ramps.iter().chain(readers).all(is_alone);
        self.timers.parked |= u64::from(parks) << timer;
        self.tally.counts.parked += u64::from(parks);
        parks
    }

    #[cold]
    pub fn unpark(&mut self, plan: &Plan, timers: u64, state: &State) {
        for timer in set_bits(timers & self.timers.parked) {
            let index = self.timers.all[timer].index;
            self.predict(plan, index, self.sources[plan.slots + index].start, state);
        }
    }
}
