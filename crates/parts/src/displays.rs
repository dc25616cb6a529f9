//! A row of 7-segment digits that are not multiplexed: every segment has a pin of its own.
//!
//! | Pin | |
//! |---|---|
//! | `segments` | a to g of each digit, and then its point if there are `points`; the rightmost digit first |
//!
//! All pins light at a high level, or at a low one if `active_low`. Left out: the faint glow of a digit whose pins the
//! design leaves unused.

use crate::glow::{Glow, PERSISTENCE};
use crate::{History, Kind, Part, Pins, SettingType, Text, Time, View};

pub static KIND: Kind = Kind {
    name: "displays",
    pins: &[Pins("segments", 7..=64)],
    settings: &[
        ("active_low", SettingType::Flag),
        ("points", SettingType::Flag),
        ("colour", SettingType::Colour),
    ],
    watches: &[&["segments"]],
    senses: &[],
    drives: &[],
    action: None,
    build: |setup| {
        let (pins, stride) = (setup.width("segments"), if setup.flag("points") { 8 } else { 7 });
        if !pins.is_multiple_of(stride) {
            return Err(format!("each digit takes {stride} pins, and {pins} are wired"));
        }
        let dark = if setup.flag("active_low") { setup.mask("segments") } else { 0 };
        Ok(Box::new(Displays {
            stride,
            dark,
            glow: Glow::new(pins),
            last_lit: vec![Hold::default(); pins / stride],
        }))
    },
};

#[derive(Clone)]
pub struct Displays {
    /// The pins of one digit.
    stride: usize,
    /// The levels at which all is dark.
    dark: u64,
    glow: Glow,
    /// What each digit showed before it last went dark.
    last_lit: Vec<Hold>,
}

#[derive(Clone, Copy, Default)]
struct Hold {
    pattern: u8,
    until: Time,
    /// Whether it went dark from the same pattern a moment before, too.
    is_pulsed: bool,
}

impl Displays {
    fn pattern(&self, lit: u64, digit: usize) -> u8 {
        (lit >> (self.stride * digit) & ((1 << self.stride) - 1)) as u8
    }

    /// What the eye reads: a digit that is dimmed by pulses still reads as what it shows.
    pub fn read(&self, now: Time) -> Text {
        let read = |(digit, &Hold { pattern: before, until, is_pulsed }): (usize, &Hold)| match self
            .pattern(self.glow.lit(), digit)
        {
            0 if is_pulsed && now - until <= PERSISTENCE => before,
            pattern => pattern,
        };
        Text::showing(self.last_lit.iter().enumerate().rev().map(read).collect())
    }

    fn change(&mut self, now: Time, lit: u64) {
        for digit in 0..self.last_lit.len() {
            let (pattern, before) = (self.pattern(self.glow.lit(), digit), self.last_lit[digit]);
            if pattern != 0 && self.pattern(lit, digit) == 0 {
                let is_pulsed = pattern == before.pattern && now - before.until <= PERSISTENCE;
                self.last_lit[digit] = Hold { pattern, until: now, is_pulsed };
            }
        }
        self.glow.set(now, lit);
    }
}

impl Part for Displays {
    fn watch(&mut self, window: &dyn History) {
        if window.constant(0) != Some(self.glow.lit() ^ self.dark) {
            window.changes(0, &mut |time, levels| self.change(time, levels ^ self.dark));
        }
    }

    fn pull(&self) -> Option<bool> {
        Some(self.dark != 0)
    }

    fn pins_per_element(&self) -> usize {
        self.stride
    }

    fn view(&self, now: Time) -> View {
        let brightness = |digit: usize, segment: usize| {
            if segment < self.stride { self.glow.duty(self.stride * digit + segment, now) } else { 0.0 }
        };
        let segments =
            (0..self.last_lit.len()).map(|digit| std::array::from_fn(|segment| brightness(digit, segment)));
        View::Digits { segments: segments.collect(), text: self.read(now).to_string() }
    }
}
