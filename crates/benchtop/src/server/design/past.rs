//! A design's recording: its travels in time, and the expectations on it.

use bench::{Keep, Tape, Time};

use super::Design;

impl Design {
    pub fn into_tape(mut self) -> Option<Tape> {
        self.bench.take_tape()
    }

    /// Powers up in the past of an earlier design's inputs. Gives the names of those that this one lacks.
    pub fn inherit(&mut self, tape: Tape) -> Vec<String> {
        let mut missing = Vec::new();
        self.attempt(|bench| bench.keep_history(Keep::USUAL, tape).map(|names| missing = names));
        self.has_travelled = true;
        missing
    }

    /// Goes to `time`, or to a little before it. That mends a fault, until the run meets it again.
    pub fn approach(&mut self, time: Time) {
        (self.fault, self.frame_end, self.has_travelled) = (None, 0, true);
        self.attempt(|bench| bench.approach(time));
    }

    pub fn take_over(&mut self) {
        if self.fault.is_none() {
            self.bench.take_over();
        }
    }

    pub fn unexpect(&mut self, index: usize) {
        self.bench.unexpect(index);
    }

    pub fn take_broken_expectations(&mut self) -> Vec<String> {
        self.bench.take_broken_expectations()
    }
}
