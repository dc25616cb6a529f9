//! How much board time to run before looking at the wall clock again.

use std::time::Duration;

use parts::{Time, US};

/// The wall time that one slice should stay under.
const COST: Duration = Duration::from_millis(8);

/// Its length follows the speed of the design.
pub struct Slice {
    length: Time,
    longest: Time,
}

impl Slice {
    pub fn new(first: Time, longest: Time) -> Slice {
        Slice { length: first, longest }
    }

    pub fn length(&self) -> Time {
        self.length
    }

    /// Notes that it took `cost` to run for `time`. A run that was cut short is no sign of speed.
    pub fn took(&mut self, time: Time, cost: Duration) {
        if cost > COST {
            self.length = (self.length / 2).max(US);
        } else if cost < COST / 4 && time == self.length {
            self.length = self.length.saturating_mul(2).min(self.longest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_grows_only_after_a_whole_quick_run_and_stays_within_bounds() {
        let (mut slice, quick, slow) = (Slice::new(2 * US, 6 * US), Duration::ZERO, 2 * COST);
        let runs = [(1, quick), (2, quick), (4, COST / 2), (4, quick), (1, slow), (3, slow), (1, slow)];
        let lengths = runs.map(|(time, cost)| {
            slice.took(time * US, cost);
            slice.length()
        });
        assert_eq!(lengths, [2 * US, 4 * US, 4 * US, 6 * US, 3 * US, 3 * US / 2, US]);
    }
}
