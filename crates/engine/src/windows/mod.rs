//! Runs a folded step a window at a time: finds how far the predictions hold, shows that stretch, and commits it.
//!
//! Lanes are counted from the start of a *frame*. A window that ends because a held register took a new value goes
//! on in the same frame, so that columns which do not depend on it stay valid. One that ends because the leading
//! counter wrapped starts a new frame, which for a video design is the next scan line.

mod cluster;
mod column;
mod cycles;
mod delayed;
mod dense;
mod holding;
mod kernels;
mod owners;
mod plan;
mod predictions;
mod reach;
mod shape;
mod tables;
mod tally;
mod timers;
mod treatment;
mod values;

pub use column::{BLOCK, Class, Column, Operand};
pub use plan::Plan;
pub use shape::Lane;
pub use values::Values;

use crate::Time;
use crate::clocks::Timeline;
use crate::design::{Design, Slot, State};
use crate::fold::Step;
use crate::tune::{Growth, Temper};
use cluster::Cluster;
use column::LANES;
use dense::Dense;
use predictions::Predictions;
use shape::{FOREVER, Shape};
use tally::Tally;

/// The length of a dense window when nothing says where it will end. Longer ones fall out of the cache.
const USUAL_LANES: Lane = 1024;

/// Why a window ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    /// Its time or its columns run out, or a prediction fails in its last step.
    Length,
    /// The step after it is not one that the fold covers.
    Guard,
    /// A calm cluster changes in the step after it.
    Stir,
}

/// A window whose steps have been found to be as predicted.
#[derive(Clone, Copy)]
pub struct Open {
    /// Its origin is the start of the window.
    pub steps: Timeline,
    pub end: Lane,
    cause: Cause,
    /// The whole steps before the end of the run.
    whole: u64,
    /// The tally's work before it.
    work: u64,
}

pub struct Windows {
    pub plan: Plan,
    pub values: Values,
    /// The last window that was opened.
    pub open: Open,
    predictions: Predictions,
    /// Whether `values` describes the state. It does not once the stepper has run.
    entered: bool,
    steps: u64,
    /// The check that ended the last frame. It is asked first, since it bounds the work of the others.
    breaker: Option<usize>,
    /// The checks that are set in the last lane of the window.
    fired: Vec<usize>,
    /// The new values of slots, while the old ones are still needed.
    updates: Vec<(Slot, u64)>,
}

impl Windows {
    /// Takes compiled loops over from the `old` windows where they are the same.
    pub fn new(design: &Design, step: Step, tempers: &[Temper], old: Option<Windows>) -> Windows {
        let mut counts = vec![false; tempers.len()];
        if let Some(old) = &old {
            let counters = old
                .plan
                .predicted
                .iter()
                .enumerate()
                .filter(|&(index, _)| old.predictions.stride(index) != 0);
            counters.for_each(|(_, moving)| counts[moving.slot] = true);
        }
        let plan = Plan::new(design, step, tempers, &counts);
        let mut spare =
            old.into_iter().flat_map(|old| old.values.clusters).map(|cluster| cluster.code).collect();
        let clusters = plan.clusters.iter().map(|cluster| Cluster::new(&plan, cluster, &mut spare)).collect();
        let values = Values::new(&plan, clusters);
        let predictions = Predictions::new(&plan);
        let steps = Timeline { origin: 0, step: 1, scale: 1 };
        let open = Open { steps, end: 0, cause: Cause::Length, whole: 0, work: 0 };
        Windows {
            plan,
            values,
            open,
            predictions,
            entered: false,
            steps: 0,
            breaker: None,
            fired: Vec::new(),
            updates: Vec::new(),
        }
    }

    pub fn leave(&mut self) {
        self.entered = false;
    }

    pub fn tally(&self) -> &Tally {
        &self.values.tally
    }

    pub fn take_tally(&mut self) -> Tally {
        std::mem::replace(&mut self.values.tally, Tally::new(self.plan.slots))
    }

    pub fn busy_slots(&self) -> impl Iterator<Item = Slot> {
        self.plan.clusters.iter().flat_map(|cluster| &cluster.members).map(|member| member.slot)
    }

    /// For the members of each cluster that this tally shows to be mostly replayed, the way in which it could grow.
    pub fn could_grow(&self, tally: &Tally) -> Vec<(Slot, Growth)> {
        let replayed = tally.replayed.iter().filter(|&(_, &steps)| steps > tally.counts.steps / 4 * 3);
        let clusters = replayed.map(|(&index, _)| &self.plan.clusters[index]);
        let members =
            clusters.flat_map(|cluster| cluster.members.iter().map(|member| (member.slot, cluster.growth)));
        members.filter_map(|(slot, growth)| Some((slot, growth?))).collect()
    }

    /// Opens a window at the origin of `steps`, where the state is, and returns its end: `until` at the latest.
    /// There is none if the first step is not one that the fold covers.
    pub fn open(&mut self, state: &mut State, steps: Timeline, until: Time) -> Option<Time> {
        if !std::mem::replace(&mut self.entered, true) {
            for &slot in &self.plan.parameters {
                self.values.set_source(&self.plan, slot, Shape::constant(state.slots[slot]));
            }
            let steps = std::mem::take(&mut self.values.from);
            self.values.advance_timers(steps);
            for index in 0..self.plan.predicted.len() {
                self.values.predict(&self.plan, index, self.predictions.stride(index), state);
            }
            (0..self.plan.delayed.len())
                .for_each(|index| self.values.rebase_delayed(&self.plan, index, state));
            self.rebase(state);
        }
        let work = self.values.tally.work();
        let from = self.values.from;
        let (whole, rest) = steps.locate(until);
        let touched = whole + u64::from(rest >= steps.scale);
        let (end, cause) = loop {
            self.values.propagate(&self.plan, state);
            if !self.stir_clusters(state) {
                break self.reach(state, from + touched.min(u64::from(FOREVER / 2)) as Lane);
            }
        };
        self.open = Open { steps, end, cause, whole, work };
        if end == from {
            self.close(state, until);
            return None;
        }
        self.compute_taps(state, end);
        Some(until.min(steps.time((end - from).into(), 0)))
    }

    /// Commits the steps of the open window that end by `time`. Returns the time that the state is then at, and
    /// whether the next step is one that the fold does not cover.
    pub fn close(&mut self, state: &mut State, time: Time) -> (Time, bool) {
        let (Open { steps, end, cause, whole, work }, from) = (self.open, self.values.from);
        let length = u64::from(end - from);
        let done = if steps.time(length, 0) <= time { length } else { steps.locate(time).0 };
        if done < length {
            self.fired.clear();
        }
        let wasted =
            self.commit(state, from + done as Lane, done == length && length < whole && cause != Cause::Stir);
        self.values.tally.counts.windows += 1;
        let work = self.values.tally.work() - work;
        self.values.tally.waste += if wasted { work } else { 0 };
        for (index, (plan, cluster)) in self.plan.clusters.iter().zip(&self.values.clusters).enumerate() {
            if plan.growth.is_some() && cluster.is_riding() {
                self.values.tally.beside_orbits += work;
                *self.values.tally.replayed.entry(index).or_default() += done;
            }
        }
        let tripped = cause == Cause::Guard && done == length;
        self.values.tally.tripped += if tripped && length < u64::from(USUAL_LANES / 4) { work } else { 0 };
        (steps.time(done, 0), tripped)
    }

    /// Brings the state to lane `end`. `cut` says that the window ended before its time was up. Returns whether
    /// a close miss ended it.
    fn commit(&mut self, state: &mut State, end: Lane, cut: bool) -> bool {
        let (plan, from) = (&self.plan, self.values.from);
        self.steps += u64::from(end - from);
        self.values.tally.counts.steps += u64::from(end - from);
        for &index in self.fired.iter().flat_map(|&check| &plan.checks[check].misses) {
            plan.feeds(&plan.predicted[index]).for_each(|net| self.values.wake(plan, net, state, end));
        }
        let mut dense = Dense { plan, values: &mut self.values, state, depth: 0 };
        for index in self.predictions.counting.iter() {
            let plan::Moving { slot, net, .. } = plan.predicted[index];
            let advance = self.predictions.stride(index).wrapping_mul((end - from).into());
            self.updates
                .push((slot, dense.state.slots[slot].wrapping_add(advance) & plan.nodes[net.index()].bits));
        }
        let mut next = 0;
        while let Some(index) = dense.values.flowing.next(next) {
            self.updates.push((plan.delayed[index].slot, dense.value(plan.delayed[index].net, end)));
            next = index + 1;
        }
        let lagged = end > from && !dense.values.lagging.is_empty();
        while let Some(net) = dense.values.lagging.pop_if(|_| lagged) {
            let plan::Role::Delayed(index) = plan.roles[net.index()] else { continue };
            let moving = plan.delayed[index as usize];
            self.updates.push((moving.slot, dense.value(moving.next.unwrap_or(net), from)));
            dense.values.agenda.add(net);
        }
        (0..plan.clusters.len()).for_each(|index| dense.advance_cluster(index, end));

        let misses = || {
            self.fired
                .iter()
                .flat_map(|&check| plan.checks[check].misses.iter().map(move |&index| (check, index)))
        };
        let mut wasted = false;
        let mut new_frame = end >= (LANES / 2).min(dense.values.timers.horizon())
            || (cut && !lagged && self.fired.is_empty());
        let mut stores = Vec::new();
        for (check, index) in misses() {
            let moving = plan.predicted[index];
            let jump = match moving.next {
                Some(next) => {
                    let value = dense.value(next, end - 1);
                    let advance = self.predictions.stride(index).wrapping_mul((end - 1 - from).into());
                    self.updates.push((moving.slot, value));
                    let old = dense.state.slots[moving.slot].wrapping_add(advance);
                    value.wrapping_sub(old) & plan.nodes[moving.net.index()].bits
                }
                None => {
                    for store in plan.stores_of(moving.slot) {
                        if dense.value(store.enable, end - 1) != 0 {
                            let [address, value] =
                                [store.address, store.value].map(|net| dense.value(net, end - 1));
                            stores.push((store.memory, address, value));
                        }
                    }
                    dense.state.slots[moving.slot] += 1;
                    0
                }
            };
            let miss = self.predictions.miss(plan, index, self.steps, jump);
            let is_close = miss.since < plan.close_steps[index];
            dense.values.tally.count_miss(moving.slot, is_close);
            wasted |= is_close;
            if miss.starts_frame {
                (new_frame, self.breaker) = (true, Some(check));
            }
        }

        // Nothing more is computed for this window, so its memories and sources may now change.
        (0..plan.clusters.len()).for_each(|index| dense.settle_cluster(index, end));
        for (memory, address, value) in stores {
            dense.state.memories[memory.index()][address as usize] = value;
        }
        self.updates.drain(..).for_each(|(slot, value)| dense.state.slots[slot] = value);
        (0..plan.clusters.len()).for_each(|index| dense.search_orbit(index));
        self.values.from = if new_frame { 0 } else { end };
        if new_frame {
            self.values.advance_timers(end);
            self.rebase(state);
        }
        for &index in self.fired.iter().flat_map(|&check| &self.plan.checks[check].misses) {
            self.values.predict(&self.plan, index, self.predictions.stride(index), state);
        }
        wasted
    }

    /// Gives all that moves its shape for a new frame, with the state in lane 0.
    fn rebase(&mut self, state: &State) {
        let (plan, values) = (&self.plan, &mut self.values);
        values.lagging.drain(..).for_each(|net| values.agenda.add(net));
        for index in self.predictions.counting.iter() {
            if !values.park(plan, index) {
                values.predict(plan, index, self.predictions.stride(index), state);
            }
        }
        let mut next = 0;
        while let Some(index) = values.flowing.next(next) {
            values.rebase_delayed(plan, index, state);
            next = index + 1;
        }
        (0..plan.clusters.len()).for_each(|index| values.rebase_cluster(plan, index, state));
    }
}
