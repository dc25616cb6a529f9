//! A PS/2 mouse with three buttons and a wheel.
//!
//! | Pin | |
//! |---|---|
//! | `clock`, `data` | Open collector, with the mouse's pull-up resistors (pins 5 and 1) |
//!
//! It reports nothing until the host sends F4h, unless it is `enabled` from the start. The sample rates 200, 100
//! and 80, set in a row, make it an IntelliMouse, whose fourth byte is the wheel. `x` moves it to the right, `y` away
//! from the hand and `wheel` towards it, in counts at the default resolution. Movement that does not fit in one
//! report goes into the next ones, so the overflow bits stay 0.

use std::collections::VecDeque;

use super::line::{Event, Line};
use super::{ACKNOWLEDGE, DISABLE, ENABLE, IDENTIFY, PASSED, RESEND, RESET, SELF_TEST, SET_DEFAULTS};
use crate::{Action, Drive, Field, Kind, Part, Pins, SECOND, SettingType, Time, View};

pub static KIND: Kind = Kind {
    name: "mouse",
    pins: &[Pins("clock", 1..=1), Pins("data", 1..=1)],
    settings: &[("enabled", SettingType::Flag)],
    watches: &[],
    senses: &["clock", "data"],
    drives: &["clock", "data"],
    action: Some(Action::Fields(&[
        Field::motion("x"),
        Field::motion("y"),
        Field::motion("wheel"),
        Field::button("left", &[]),
        Field::button("right", &[]),
        Field::button("middle", &[]),
    ])),
    build: |setup| {
        let modes = Modes { reporting: setup.flag("enabled"), ..Modes::default() };
        Ok(Box::new(Mouse { modes, ..Mouse::default() }))
    },
};

const BUTTONS_AT: u32 = 3 * u16::BITS;

const SCALE_PLAINLY: u8 = 0xe6;
const SCALE_TWICE: u8 = 0xe7;
const SET_RESOLUTION: u8 = 0xe8;
const STATUS: u8 = 0xe9;
const STREAM_MODE: u8 = 0xea;
const READ: u8 = 0xeb;
const END_WRAP: u8 = 0xec;
const WRAP: u8 = 0xee;
const REMOTE_MODE: u8 = 0xf0;
const SET_RATE: u8 = 0xf3;

const RATES: [u8; 7] = [10, 20, 40, 60, 80, 100, 200];
const ASK_FOR_WHEEL: [u8; 3] = [200, 100, 80];
/// Movement is kept in eighths, so that none is lost at any resolution.
const STEPS_A_COUNT: i64 = 8;

#[derive(Clone, Copy)]
struct Modes {
    reporting: bool,
    remote: bool,
    scaled: bool,
    /// 2 to this power is the counts a millimetre.
    resolution: u8,
    rate: u8,
}

impl Default for Modes {
    fn default() -> Modes {
        Modes { reporting: false, remote: false, scaled: false, resolution: 2, rate: 100 }
    }
}

#[derive(Clone, Default)]
struct Mouse {
    line: Line,
    input: u64,
    modes: Modes,
    /// Of `x`, `y` and `wheel`.
    unreported: [i64; 3],
    reported_buttons: u8,
    next_report: Time,
    outgoing: VecDeque<u8>,
    last_packet: Vec<u8>,
    /// The command that waits for its argument.
    command: Option<u8>,
    last_rates: [u8; 3],
    has_wheel: bool,
    /// Whether it only echoes the host's bytes.
    wrapping: bool,
    /// When the self-test ends.
    testing: Option<Time>,
}

impl Mouse {
    fn buttons(&self) -> u8 {
        (self.input >> BUTTONS_AT) as u8
    }

    fn streams(&self) -> bool {
        self.modes.reporting && !self.modes.remote && !self.wrapping
    }

    /// The steps in one count of each axis.
    fn units(&self) -> [i64; 3] {
        let planar = (4 * STEPS_A_COUNT) >> self.modes.resolution;
        [planar, planar, STEPS_A_COUNT]
    }

    fn report_due(&self) -> Option<Time> {
        let axes = self.unreported.iter().zip(self.units()).take(2 + usize::from(self.has_wheel));
        let has_news = self.buttons() != self.reported_buttons
            || axes.into_iter().any(|(steps, unit)| steps.abs() >= unit);
        (has_news && self.streams() && self.outgoing.is_empty() && self.command.is_none())
            .then_some(self.next_report)
    }

    fn report(&mut self, scaled: bool) -> Vec<u8> {
        let (units, most) = (self.units(), if scaled { 127 } else { 255 });
        let [x, y, wheel] = [(0, most), (1, most), (2, 7)].map(|(axis, most)| {
            let counts = (self.unreported[axis] / units[axis]).clamp(-most, most);
            self.unreported[axis] -= counts * units[axis];
            counts
        });
        let [x, y] = [x, y].map(|counts| match counts.unsigned_abs() {
            _ if !scaled => counts,
            small @ 0..6 => [0, 1, 1, 3, 6, 9][small as usize] * counts.signum(),
            _ => 2 * counts,
        });
        self.reported_buttons = self.buttons();
        let first = u8::from(y < 0) << 5 | u8::from(x < 0) << 4 | 0x08 | self.buttons();
        [first, x as u8, y as u8].into_iter().chain(self.has_wheel.then_some(wheel as u8)).collect()
    }

    fn status(&self) -> Vec<u8> {
        let Modes { reporting, remote, scaled, resolution, rate } = self.modes;
        // Here the buttons are in another order than in a report.
        let [left, right, middle] = [1, 2, 4].map(|button| self.buttons() & button != 0);
        let bits = [remote, reporting, scaled, false, left, middle, right];
        vec![bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit)), resolution, rate]
    }

    fn send(&mut self, packet: Vec<u8>) {
        self.outgoing.extend(&packet);
        self.last_packet = packet;
    }

    /// What follows the acknowledgement, or `None` for a byte that makes no sense.
    fn obey(&mut self, now: Time, byte: u8) -> Option<Vec<u8>> {
        match (self.command.take().filter(|_| byte != RESET), byte) {
            (Some(SET_RESOLUTION), 0..4) => self.modes.resolution = byte,
            (Some(SET_RATE), _) if RATES.contains(&byte) => {
                self.modes.rate = byte;
                self.last_rates = [self.last_rates[1], self.last_rates[2], byte];
                self.has_wheel |= self.last_rates == ASK_FOR_WHEEL;
            }
            (Some(_), _) => return None,
            (None, SCALE_PLAINLY | SCALE_TWICE) => self.modes.scaled = byte == SCALE_TWICE,
            (None, SET_RESOLUTION | SET_RATE) => self.command = Some(byte),
            (None, STATUS) => return Some(self.status()),
            (None, STREAM_MODE | REMOTE_MODE) => self.modes.remote = byte == REMOTE_MODE,
            (None, READ) => return Some(self.report(false)),
            (None, END_WRAP | WRAP) => self.wrapping = byte == WRAP,
            (None, IDENTIFY) => return Some(vec![if self.has_wheel { 3 } else { 0 }]),
            (None, ENABLE | DISABLE) => self.modes.reporting = byte == ENABLE,
            (None, SET_DEFAULTS) => self.modes = Modes::default(),
            (None, RESET) => {
                let (line, input, testing) = (self.line.clone(), self.input, Some(now + SELF_TEST));
                *self = Mouse { line, input, testing, ..Mouse::default() };
            }
            _ => return None,
        }
        self.unreported = [0; 3];
        Some(Vec::new())
    }

    fn hear(&mut self, now: Time, byte: u8) {
        self.outgoing.clear();
        match byte {
            _ if self.wrapping && !matches!(byte, END_WRAP | RESET) => self.send(vec![byte]),
            RESEND => self.outgoing.extend(&self.last_packet),
            _ => match self.obey(now, byte) {
                None => self.outgoing.push_back(RESEND),
                Some(answer) => {
                    self.send(vec![ACKNOWLEDGE]);
                    if !answer.is_empty() {
                        self.send(answer);
                    }
                }
            },
        }
    }
}

impl Part for Mouse {
    fn act(&mut self, now: Time, sensed: u64) -> Drive {
        if self.testing.take_if(|end| *end <= now).is_some() {
            self.send(vec![PASSED, 0]);
        }
        // Twice, since the line may have become free for a report that is overdue.
        for _ in 0..2 {
            if self.report_due().is_some_and(|due| due <= now) {
                let report = self.report(self.modes.scaled);
                self.send(report);
                self.next_report = now + SECOND / Time::from(self.modes.rate);
            }
            match self.line.act(now, sensed, self.outgoing.front().copied()) {
                Some(Event::Sent(_)) => drop(self.outgoing.pop_front()),
                Some(Event::Received(byte)) => self.hear(now, byte),
                Some(Event::Garbled) => self.outgoing = [RESEND].into(),
                None => {}
            }
        }
        self.line.drive()
    }

    fn due(&self) -> Option<Time> {
        [self.line.due(!self.outgoing.is_empty()), self.testing, self.report_due()]
            .into_iter()
            .flatten()
            .min()
    }

    fn pull(&self) -> Option<bool> {
        Some(true)
    }

    fn input(&self) -> u64 {
        self.input
    }

    fn set_input(&mut self, _: Time, value: u64) {
        for (axis, steps) in (0..).zip(&mut self.unreported) {
            let [new, old] = [value, self.input].map(|input| (input >> (axis * u16::BITS)) as i16);
            *steps += i64::from(new.wrapping_sub(old)) * STEPS_A_COUNT;
        }
        self.input = value;
    }

    fn view(&self, _: Time) -> View {
        View::Mouse { awake: self.modes.reporting || self.modes.remote }
    }
}
