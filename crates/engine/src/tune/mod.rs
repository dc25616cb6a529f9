//! Watches where the work goes, and folds the design again when that will pay.
//!
//! Everything is counted in units of work, about one node evaluated, and never read from a clock. A review is held
//! once the work that a better fold might have saved equals the cost of making one.

mod habits;
mod rhythm;
mod tempers;
mod traffic;

use rustc_hash::FxHashMap;

pub use habits::CROWD;
pub use rhythm::{Phases, Rhythm};
pub use tempers::{Growth, Temper};
pub use traffic::Traffic;

use crate::clocks::Timeline;
use crate::design::{Design, Slot, State};
use crate::fold::{Step, fold};
use crate::partition::Scope;
use crate::windows::Windows;
use crate::{Counts, Profile, Time};
use habits::Habits;
use rhythm::Observation;
use tempers::{Cost, Tempers};

/// Waste below one part in this many is left alone.
const TOLERANCE: u64 = 8;
/// A register is blamed when it caused at least one part in this many of what the worst one did.
const BLAME: u32 = 16;
/// The work of folding and planning, for each node of the step.
const FOLD_WORK: u64 = 40;
/// A few failed guards are no reason to make a step more than so many times as large.
const MAX_GROWTH: u64 = 2;
/// A divider that slips this often with no change of input was a coincidence.
const MAX_SLIPS: u32 = 3;
/// The most steps between two tries at a window while guards keep failing.
const MAX_PAUSE: u32 = 32;

pub struct Tuner {
    /// The last is the one in use.
    habits: Vec<Habits>,
    /// The nodes in the fold of the last habits, or 0 if they have none.
    size: u64,
    fold_cost: u64,
    /// The waste that calls for a review. It grows while reviews find nothing to change.
    patience: u64,
    /// The next instant's place in the step, while the stepper is redoing one whose guard failed.
    phase: Option<usize>,
    /// Windows in a row that failed at their first step, and the steps to run before another is tried.
    failures: u32,
    pause: u32,
    /// The stepper's work since the last review: on failed steps, and out of rhythm.
    tripped_work: u64,
    lost_work: u64,
    /// How often each slot changed at each instant of a failed step.
    surprises: FxHashMap<(Slot, usize), u32>,
    slips: FxHashMap<Slot, u32>,
    never_pin: Vec<Slot>,
    /// All that has been done, but for the windows since the last review.
    done: Counts,
}

impl Tuner {
    pub fn new(design: &Design) -> Tuner {
        let fold_cost = FOLD_WORK * design.live.len() as u64 + 2000;
        Tuner {
            habits: Vec::new(),
            size: 0,
            fold_cost,
            patience: fold_cost,
            phase: None,
            failures: 0,
            pause: 0,
            tripped_work: 0,
            lost_work: 0,
            surprises: FxHashMap::default(),
            slips: FxHashMap::default(),
            never_pin: Vec::new(),
            done: Counts::default(),
        }
    }

    /// The steps of the present fold, if one starts here.
    pub fn entry(&self, state: &State, time: Time) -> Option<Timeline> {
        let rhythm = &self.habits.last().filter(|_| self.size > 0 && self.phase.is_none())?.rhythm;
        rhythm.timeline(time).filter(|_| rhythm.slipped(state).next().is_none())
    }

    /// Notes whether a window could be opened.
    pub fn tried(&mut self, opened: bool) {
        self.failures = if opened { 0 } else { self.failures.saturating_add(1) };
        if !opened {
            self.pause = (self.failures / 2).min(MAX_PAUSE);
            self.tripped();
        }
    }

    pub fn tripped(&mut self) {
        self.phase = Some(0);
    }

    pub fn inputs_changed(&mut self) {
        self.phase = None;
        self.slips.clear();
        self.patience = self.patience.min(4 * self.fold_cost);
    }

    /// Notes an instant that the stepper ran.
    pub fn stepped(&mut self, changed: &[Slot], work: u64, state: &State) {
        self.done.instants += 1;
        self.done.stepped += work;
        let (Some(phase), Some(habits)) = (self.phase, self.habits.last()) else {
            self.lost_work += work;
            return;
        };
        self.tripped_work += work;
        for &slot in changed.iter().filter(|&&slot| habits.phases[slot] >> phase & 1 == 0) {
            *self.surprises.entry((slot, phase)).or_default() += 1;
        }
        self.phase = Some(phase + 1).filter(|&next| next < habits.rhythm.offsets.len());
        if self.phase.is_none() {
            habits.rhythm.slipped(state).for_each(|slot| *self.slips.entry(slot).or_default() += 1);
            self.phase = (self.pause > 0).then_some(0);
            self.pause = self.pause.saturating_sub(1);
        }
    }

    /// The waste that the windows may add before a review is due.
    fn budget(&self) -> u64 {
        self.patience.saturating_sub(self.tripped_work + self.lost_work)
    }

    pub fn is_due(&self, windows: Option<&Windows>) -> bool {
        let Some(tally) = windows.map(Windows::tally) else {
            return self.phase.is_none() && self.budget() == 0;
        };
        let cost = || Cost { work: tally.work(), steps: tally.counts.steps };
        let is_tried = self.habits.last().is_some_and(|habits| habits.tempers.is_due(cost));
        self.phase.is_none() && (tally.avoidable() >= self.budget() || is_tried)
    }

    pub fn review(
        &mut self,
        design: &Design,
        scope: &Scope,
        state: &State,
        time: Time,
        windows: &mut Option<Windows>,
    ) {
        let tally = windows.as_mut().map(Windows::take_tally).unwrap_or_default();
        self.done += tally.counts;
        let (tripped, lost) = (std::mem::take(&mut self.tripped_work), std::mem::take(&mut self.lost_work));
        let tripped = tripped + tally.tripped;
        let surprises = std::mem::take(&mut self.surprises);
        let work = tally.work();
        let matters = |waste: u64| waste * TOLERANCE > tripped + lost + work;

        let mut look = self.size == 0 || matters(lost);
        if matters(tripped + lost) {
            let accidents = self.slips.extract_if(|_, slips| *slips >= MAX_SLIPS).map(|(slot, _)| slot);
            self.never_pin.extend(accidents.inspect(|_| look = true));
        }
        // A divider may have started since the last look.
        look |= matters(tripped + tally.waste)
            && self.habits.last().is_some_and(|habits| habits.rhythm.pins.is_empty());
        let new_rhythm = look && self.find_rhythm(design, scope, state, time);
        let mut step = None;
        let mut changed = new_rhythm;
        if let Some(habits) = self.habits.last_mut().filter(|_| !new_rhythm) {
            // After each failed guard, the columns of a scan line have to be computed again too.
            let is_pressing = matters(tripped / 2);
            if is_pressing || !habits.is_grown && matters(4 * tripped) {
                let old = habits.phases.clone();
                habits.allow(surprises, design, scope);
                if habits.phases != old {
                    step = fold(design, scope, &habits.rhythm, &habits.phases);
                    // A register that may change in mid-step has all its logic repeated, which can cost more than it saves.
                    habits.is_grown = !is_pressing && size(&step) > MAX_GROWTH * self.size;
                    if habits.is_grown {
                        (habits.phases, step) = (old, None);
                    }
                    changed = !habits.is_grown;
                }
            }
            let misses = matters(tally.waste).then_some(&tally.close_misses[..]);
            let cost = Cost { work, steps: tally.counts.steps };
            let could_grow = windows.as_ref().map_or(Vec::new(), |windows| windows.could_grow(&tally));
            if habits.tempers.review(misses, cost) {
                changed = true;
            } else if let Some(growth) = habits.tempers.try_growing(could_grow, cost) {
                changed = true;
                self.done.joins += u64::from(growth == Growth::Join);
            }
        }

        match self.habits.last().filter(|_| changed) {
            Some(habits) => {
                let step = step.or_else(|| fold(design, scope, &habits.rhythm, &habits.phases));
                self.size = size(&step);
                self.fold_cost = self.fold_cost.max(FOLD_WORK * self.size);
                *windows = step.map(|step| Windows::new(design, step, &habits.tempers.slots, windows.take()));
                self.done.folds += 1;
                self.patience = self.fold_cost;
            }
            None => self.patience = (2 * self.patience).min(64 * self.fold_cost),
        }
    }

    /// Returns whether the rhythm is another than before.
    fn find_rhythm(&mut self, design: &Design, scope: &Scope, state: &State, time: Time) -> bool {
        const REMEMBERED: usize = 8;
        let Some(observation) = Observation::new(design, &scope.clocks, state, time) else { return false };
        let (rhythm, moving) =
            observation.rhythm(design, |slot| scope.may_move(slot) && !self.never_pin.contains(&slot));
        match self.habits.iter().position(|habits| habits.rhythm == rhythm) {
            Some(index) if index + 1 == self.habits.len() => return false,
            Some(index) => self.habits[index..].rotate_left(1),
            None => {
                let mut phases = vec![0; design.slots()];
                moving
                    .into_iter()
                    .filter(|&(slot, _)| scope.may_move(slot))
                    .for_each(|(slot, instants)| phases[slot] = instants);
                self.habits.drain(..self.habits.len().saturating_sub(REMEMBERED));
                let tempers = Tempers::new(design.slots(), &rhythm, self.fold_cost);
                self.habits.push(Habits { rhythm, phases, is_grown: false, tempers });
            }
        }
        true
    }

    pub fn add_to(&self, profile: &mut Profile, design: &Design, windows: Option<&Windows>) {
        profile.counts += self.done;
        if let (Some(windows), Some(Habits { rhythm, .. })) = (windows, self.habits.last()) {
            profile.counts += windows.tally().counts;
            profile.step = profile.step.max(rhythm.step() / rhythm.cycle.scale);
            profile.busy.extend(windows.busy_slots().map(|slot| design.name(slot).into()));
            let mut breaks = windows.tally().misses.clone();
            self.surprises.iter().for_each(|(&(slot, _), count)| breaks[slot] += count);
            let breaks = breaks.into_iter().enumerate().filter(|&(_, count)| count > 0);
            profile.breaks.extend(breaks.map(|(slot, count)| (design.name(slot).into(), count)));
            profile.breaks.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        }
    }
}

fn size(step: &Option<Step>) -> u64 {
    step.as_ref().map_or(0, |step| step.graph.nets().len() as u64)
}

/// Those that have a fair share of the blame, and at least `least`.
fn worst<T>(counts: Vec<(T, u32)>, least: u32) -> impl Iterator<Item = T> {
    let most = counts.iter().map(|&(_, count)| count).max().unwrap_or(0);
    counts
        .into_iter()
        .filter(move |&(_, count)| count >= least && count >= most / BLAME)
        .map(|(culprit, _)| culprit)
}
