//! Decides which registers are too busy to predict.
//!
//! A loop makes dense columns of all that reads it, which can cost more than the misses did. So each decision is
//! followed by a trial, and is taken back if the work for a step has gone up.

use super::{Rhythm, worst};
use crate::design::Slot;

/// A counter misses a few times in a row while its stride is learnt. That does not make it busy.
const MIN_CLOSE_MISSES: u32 = 6;
/// A prediction that fails again within this many steps usually costs more than running its register in a loop.
const CLOSE_STEPS: u64 = 256;
/// Misses that come as close as this are never worth it.
const ALWAYS_CLOSE: u64 = 48;
/// A trial lasts for a whole video frame, in picoseconds, unless that takes the work of more than so many folds.
const TRIAL_TIME: u128 = 17_000_000_000;
const TRIAL_FOLDS: u64 = 32;

#[derive(Clone, Copy)]
pub struct Temper {
    pub busy: bool,
    /// It may be found busy for misses that come within this many steps of each other.
    pub close_steps: u64,
    grown: [Option<bool>; 2],
}

/// What a cluster takes in that it would not for its size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Growth {
    /// The logic that it drives.
    Own,
    /// The other clusters that only it drives.
    Join,
}

impl Temper {
    /// Whether its cluster is to grow in this way. Nothing until that has been tried.
    pub fn grown(&self, growth: Growth) -> Option<bool> {
        self.grown[growth as usize]
    }
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub work: u64,
    pub steps: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Busy,
    /// They were busy, and are given another chance.
    Predicted,
    Grown(Growth),
}

/// Slots whose treatment has just been changed.
struct Trial {
    slots: Vec<Slot>,
    change: Change,
    before: Cost,
}

pub struct Tempers {
    pub slots: Vec<Temper>,
    trial: Option<Trial>,
    /// A trial ends at either.
    length: Cost,
}

impl Tempers {
    pub fn new(slots: usize, rhythm: &Rhythm, fold_cost: u64) -> Tempers {
        let steps = (TRIAL_TIME * u128::from(rhythm.cycle.scale) / u128::from(rhythm.step())) as u64;
        let slots = vec![Temper { busy: false, close_steps: CLOSE_STEPS, grown: [None; 2] }; slots];
        Tempers { slots, trial: None, length: Cost { work: TRIAL_FOLDS * fold_cost, steps: steps.max(1000) } }
    }

    #[inline]
    pub fn is_due(&self, cost: impl Fn() -> Cost) -> bool {
        self.trial.is_some() && (cost().work >= self.length.work || cost().steps >= self.length.steps)
    }

    /// Takes the cost since the last review, and each slot's close misses if those matter. Returns whether any slot
    /// is to be treated otherwise.
    pub fn review(&mut self, misses: Option<&[u32]>, cost: Cost) -> bool {
        let misses = misses.into_iter().flatten().copied().enumerate().collect();
        let found: Vec<_> = worst(misses, MIN_CLOSE_MISSES).collect();
        if !found.is_empty() {
            found.iter().for_each(|&slot| self.slots[slot].busy = true);
            // Until the last of those that make each other miss is busy, there is nothing to judge.
            let trial =
                self.trial.get_or_insert(Trial { slots: Vec::new(), change: Change::Busy, before: cost });
            let doubtful =
                |&slot: &Slot| trial.change == Change::Busy && self.slots[slot].close_steps > ALWAYS_CLOSE;
            let doubtful: Vec<_> = found.into_iter().filter(doubtful).collect();
            trial.slots.extend(doubtful);
            return true;
        }
        let is_due = self.is_due(|| cost);
        let Some(Trial { slots, change, before }) = self.trial.take_if(|_| is_due) else { return false };
        if u128::from(cost.work) * u128::from(before.steps)
            <= u128::from(before.work) * u128::from(cost.steps)
        {
            return false;
        }
        for &slot in &slots {
            let temper = &mut self.slots[slot];
            match change {
                Change::Grown(growth) => temper.grown[growth as usize] = Some(false),
                _ => (temper.busy, temper.close_steps) = (change == Change::Predicted, ALWAYS_CLOSE),
            }
        }
        // What came before the first trial was a short sample, so taking it back is tried too.
        let changed = !slots.is_empty();
        self.trial =
            (change == Change::Busy).then_some(Trial { slots, change: Change::Predicted, before: cost });
        changed
    }

    /// Takes the members of the clusters that are mostly replayed, so that a larger loop would cost them nothing. Returns
    /// what is to be tried.
    pub fn try_growing(&mut self, members: Vec<(Slot, Growth)>, cost: Cost) -> Option<Growth> {
        let &(_, growth) = members.first().filter(|_| self.trial.is_none())?;
        let slots: Vec<_> =
            members.into_iter().filter(|&(_, own)| own == growth).map(|(slot, _)| slot).collect();
        slots.iter().for_each(|&slot| self.slots[slot].grown[growth as usize] = Some(true));
        self.trial = Some(Trial { slots, change: Change::Grown(growth), before: cost });
        Some(growth)
    }
}
