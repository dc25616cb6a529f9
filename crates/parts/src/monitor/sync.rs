//! Measures a sync signal of either polarity.

use crate::Time;

#[derive(Clone, Copy, Default)]
pub struct SyncPin {
    /// Unknown before the first window.
    pub level: Option<bool>,
    /// Power-up counts as one, since a design may start in the middle of a pulse.
    pub last_edge: Time,
    pub edges: u64,
    /// How long the level before this one lasted.
    pub last_phase: Time,
    phase_before: Time,
}

impl SyncPin {
    /// Whether a window in which the pin has this constant value holds no edge.
    pub fn stays(&self, constant: Option<u64>) -> bool {
        constant.is_some() && constant == self.level.map(u64::from)
    }

    /// Returns whether this is an edge.
    pub fn set(&mut self, now: Time, level: bool) -> bool {
        let edge = self.level.replace(level) == Some(!level);
        if edge {
            (self.phase_before, self.last_phase) = (self.last_phase, now - self.last_edge);
            self.last_edge = now;
            self.edges += 1;
        }
        edge
    }

    pub fn period(&self) -> Time {
        self.last_phase + self.phase_before
    }

    /// The pulse is the shorter of the two levels.
    pub fn pulse(&self) -> Time {
        self.last_phase.min(self.phase_before)
    }

    /// When the last pulse began.
    pub fn pulse_start(&self) -> Time {
        self.last_edge - if self.pulse_ended() { self.pulse() } else { 0 }
    }

    /// Whether the last edge ended a pulse. Of two equal levels, the low one is the pulse.
    pub fn pulse_ended(&self) -> bool {
        self.last_phase + Time::from(self.level == Some(false)) <= self.phase_before
    }
}
