//! A potentiometer, or any other sensor that gives a voltage.
//!
//! | Pin | |
//! |---|---|
//! | `out` | The wiper: 0 V at position 0, and the converter's full scale at 1023. As a logic level it is high from 512 |
//!
//! It starts at position `start`. With `filter`, the voltage follows through an RC filter of that time constant.
//! Left out: noise, and the load of what it drives.

use crate::{Action, Drive, Field, Kind, Part, Pins, SettingType, Time, View};

const MOST: u64 = 1023;
/// After this many time constants the voltage is within half a step of a 12-bit converter.
const SETTLED: Time = 9;
/// How often in a time constant a settling voltage is passed on.
const UPDATES: Time = 4;

pub static KIND: Kind = Kind {
    name: "knob",
    pins: &[Pins("out", 1..=1)],
    settings: &[("start", SettingType::Number), ("filter", SettingType::Time)],
    watches: &[],
    senses: &[],
    drives: &["out"],
    action: Some(Action::Fields(&[Field::level("", MOST.count_ones())])),
    build: |setup| {
        let (position, filter) = (setup.number("start"), setup.number("filter"));
        if position > MOST {
            return Err(format!("`start` goes up to {MOST}"));
        }
        Ok(Box::new(Knob { position, filter, turned: None, due: None }))
    },
};

#[derive(Clone)]
struct Knob {
    position: u64,
    filter: Time,
    /// When it was last turned, and the voltage then.
    turned: Option<(Time, f32)>,
    due: Option<Time>,
}

impl Knob {
    /// The last turn, while the voltage is still following it.
    fn settling(&self, now: Time) -> Option<(Time, f32)> {
        self.turned.filter(|&(since, _)| now - since < self.filter.saturating_mul(SETTLED))
    }

    fn level(&self, now: Time) -> f32 {
        let target = self.position as f32 / MOST as f32;
        self.settling(now).map_or(target, |(since, from)| {
            target + (from - target) * (-((now - since) as f32) / self.filter as f32).exp()
        })
    }

    fn step(&self) -> Time {
        (self.filter / UPDATES).max(1)
    }

    /// Updates lie on a grid from the turn, so that the levels do not depend on when else it is asked.
    fn last_update(&self, now: Time) -> Time {
        self.turned.map_or(now, |(since, _)| now - (now - since) % self.step())
    }
}

impl Part for Knob {
    fn act(&mut self, now: Time, _: u64) -> Drive {
        self.due = self.settling(now).map(|_| self.last_update(now) + self.step());
        let high = u64::from(self.voltage(0, now) > Some(0.5));
        Drive { high, low: high ^ 1 }
    }

    fn due(&self) -> Option<Time> {
        self.due
    }

    fn input(&self) -> u64 {
        self.position
    }

    fn set_input(&mut self, now: Time, value: u64) {
        self.turned = Some((now, self.level(now)));
        self.position = value;
    }

    fn voltage(&self, _: usize, now: Time) -> Option<f32> {
        Some(self.level(self.last_update(now)))
    }

    fn view(&self, _: Time) -> View {
        View::Knob { position: self.position }
    }
}
