//! Counts work, for the tuner.

use rustc_hash::FxHashMap;

use crate::Counts;
use crate::design::Slot;

/// The work of a window in which nothing has to be computed.
const WINDOW_WORK: u64 = 30;
const LEAP_WORK: u64 = 8;

/// What has been done since the last review, in units of work.
#[derive(Clone, Default)]
pub struct Tally {
    pub counts: Counts,
    /// The work of the windows that a close miss ended.
    pub waste: u64,
    /// The work of the short windows that a guard ended.
    pub tripped: u64,
    /// The work of the windows in which a cluster that could grow was replayed.
    pub beside_orbits: u64,
    /// For each such cluster, the steps that were replayed.
    pub replayed: FxHashMap<usize, u64>,
    /// For each slot, how often its prediction failed, and how often soon after the time before.
    pub misses: Vec<u32>,
    pub close_misses: Vec<u32>,
}

impl Tally {
    pub fn new(slots: usize) -> Tally {
        Tally { misses: vec![0; slots], close_misses: vec![0; slots], ..Tally::default() }
    }

    pub fn count_miss(&mut self, slot: Slot, close: bool) {
        self.misses[slot] = self.misses[slot].saturating_add(1);
        self.close_misses[slot] = self.close_misses[slot].saturating_add(close.into());
    }

    /// The work that another fold might have saved.
    pub fn avoidable(&self) -> u64 {
        self.waste + self.tripped + self.beside_orbits
    }

    pub fn work(&self) -> u64 {
        let Counts { windows, leaps, shapes, blocks, looped, .. } = self.counts;
        windows * WINDOW_WORK + leaps * LEAP_WORK + shapes + blocks + looped
    }
}
