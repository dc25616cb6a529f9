//! A design's switches, buttons and knobs, as the hands or the recording work them.

use bench::{MS, Time, Travel};

use super::Design;
use crate::server::hands::Values;

/// How long contacts bounce when that is switched on.
const BOUNCE: Time = 5 * MS;

impl Design {
    pub fn travel(&self, input: &str) -> Option<Travel> {
        self.inputs.get(input).copied()
    }

    pub fn set_bounce(&mut self, on: bool) {
        self.bench.set_bounce(if on { BOUNCE } else { 0 });
    }

    /// Queues the changes that lead to these values. Each lasts long enough, in board time, to be seen.
    pub fn touch(&mut self, values: Values) {
        let before = std::mem::take(&mut self.values);
        for input in before.keys().filter(|&input| !values.contains_key(input)) {
            self.attempt(|bench| bench.touch(input, 0));
        }
        for (input, &value) in values.iter().filter(|&(input, value)| before.get(input) != Some(value)) {
            self.attempt(|bench| bench.touch(input, value));
        }
        self.values = values;
    }

    pub fn shift(&mut self, input: &str, distance: i16) {
        if self.travel(input) == Some(Travel::Motion) {
            self.attempt(|bench| bench.shift(input, distance));
        }
    }

    /// The inputs as they now stand, if the recording has worked them since the last call.
    pub fn recorded_values(&mut self) -> Option<&Values> {
        std::mem::take(&mut self.has_travelled).then(|| {
            self.values = self.positions();
            self.values.retain(|input, value| self.at_power_up.get(input) != Some(value));
            &self.values
        })
    }

    /// The buttons and switches that are on, or soon will be.
    pub fn contacts_on(&self) -> Vec<String> {
        let is_contact =
            |input: &&String| matches!(self.travel(input), Some(Travel::Button | Travel::Switch));
        self.values.keys().filter(is_contact).cloned().collect()
    }

    /// Of every input that has one.
    pub(super) fn positions(&self) -> Values {
        let inputs = self.inputs.iter().filter(|&(_, &travel)| travel != Travel::Motion);
        inputs.filter_map(|(input, _)| Some((input.clone(), self.bench.input(input)?))).collect()
    }
}
