//! A PS/2 keyboard that speaks scan code set 2.
//!
//! | Pin | |
//! |---|---|
//! | `clock`, `data` | Open collector, with the keyboard's pull-up resistors (pins 5 and 1) |
//!
//! It was switched on before the FPGA was configured, so it reports its self-test only after a reset command.
//! Left out: sets 1 and 3, which it refuses, and the false shift codes that some keyboards put round the grey keys.

use std::collections::VecDeque;

use super::keys::KEYS;
use super::line::{Event, Line};
use super::{ACKNOWLEDGE, DISABLE, ENABLE, IDENTIFY, PASSED, RESEND, RESET, SELF_TEST, SET_DEFAULTS};
use crate::{Action, Drive, Kind, MS, Part, Pins, SECOND, Time, View};

pub static KIND: Kind = Kind {
    name: "keyboard",
    pins: &[Pins("clock", 1..=1), Pins("data", 1..=1)],
    settings: &[],
    watches: &[],
    senses: &["clock", "data"],
    drives: &["clock", "data"],
    action: Some(Action::Keys),
    build: |_| {
        Ok(Box::new(Keyboard { typematic: DEFAULT_TYPEMATIC, last_sent: PASSED, ..Keyboard::default() }))
    },
};

const SET_LEDS: u8 = 0xed;
const ECHO: u8 = 0xee;
const SELECT_SET: u8 = 0xf0;
const SET_TYPEMATIC: u8 = 0xf3;

const OVERRUN: u8 = 0x00;

/// 10.9 repeats a second, after 500 ms.
const DEFAULT_TYPEMATIC: u8 = 0x2b;
const BUFFER_BYTES: usize = 16;

#[derive(Clone, Default)]
pub struct Keyboard {
    line: Line,
    /// Indices into [`KEYS`], in the order of pressing.
    held: Vec<usize>,
    /// The key that repeats, and when it next does.
    repeat: Option<(usize, Time)>,
    /// Answers to the host, which go before any scan code.
    replies: VecDeque<u8>,
    codes: VecDeque<u8>,
    last_sent: u8,
    /// The command that waits for its argument.
    command: Option<u8>,
    disabled: bool,
    /// When the self-test ends.
    testing: Option<Time>,
    typematic: u8,
    /// Scroll, Num and Caps Lock from bit 0.
    leds: u8,
}

impl Keyboard {
    pub fn is_down(&self, key: usize) -> bool {
        self.held.contains(&key)
    }

    /// Presses or releases one of [`KEYS`].
    pub fn set_key(&mut self, now: Time, key: usize, down: bool) {
        if down == self.is_down(key) {
            return;
        }
        if down {
            self.held.push(key);
            self.report_press(now, key);
        } else {
            self.held.retain(|&held| held != key);
            self.repeat.take_if(|(repeating, _)| *repeating == key);
            self.buffer(&KEYS[key].release());
        }
    }

    fn report_press(&mut self, now: Time, key: usize) {
        self.buffer(KEYS[key].make);
        let delay = Time::from(1 + (self.typematic >> 5 & 3)) * 250 * MS;
        self.repeat = (self.scanning() && KEYS[key].repeats()).then_some((key, now + delay));
    }

    fn repeat_period(&self) -> Time {
        (Time::from(8 + (self.typematic & 7)) << (self.typematic >> 3 & 3)) * SECOND / 240
    }

    fn scanning(&self) -> bool {
        !self.disabled && self.testing.is_none()
    }

    /// Keeps all of a key's bytes or none.
    fn buffer(&mut self, bytes: &[u8]) {
        if !self.scanning() || self.codes.back() == Some(&OVERRUN) {
            return;
        }
        self.codes.extend(if self.codes.len() + bytes.len() <= BUFFER_BYTES { bytes } else { &[OVERRUN] });
    }

    fn offer(&self) -> Option<u8> {
        self.replies.front().or(self.codes.front().filter(|_| self.command.is_none())).copied()
    }

    /// Forgets what it had to say, and finds the keys that are down now.
    fn rescan(&mut self, now: Time) {
        self.codes.clear();
        self.repeat = None;
        for key in self.held.clone() {
            self.report_press(now, key);
        }
    }

    fn obey(&mut self, now: Time, byte: u8) {
        if byte == RESEND {
            return self.replies.push_front(self.last_sent);
        }
        // A command in place of an argument cancels the command before it.
        let reply: &[u8] = match (self.command.take().filter(|_| byte < SET_LEDS), byte) {
            (Some(SET_LEDS), _) => {
                self.leds = byte & 7;
                &[ACKNOWLEDGE]
            }
            (Some(SET_TYPEMATIC), _) => {
                self.typematic = byte;
                &[ACKNOWLEDGE]
            }
            (Some(SELECT_SET), 0) => &[ACKNOWLEDGE, 2],
            (Some(SELECT_SET), 1 | 3..) => &[RESEND],
            // F7 to FD say which keys repeat in set 3, and do nothing in set 2.
            (Some(_), _) | (None, 0xf7..=0xfa) => &[ACKNOWLEDGE],
            (None, SET_LEDS | SELECT_SET | SET_TYPEMATIC | 0xfb..=0xfd) => {
                self.command = Some(byte);
                &[ACKNOWLEDGE]
            }
            (None, ECHO) => &[ECHO],
            (None, IDENTIFY) => &[ACKNOWLEDGE, 0xab, 0x83],
            (None, ENABLE | DISABLE | SET_DEFAULTS | RESET) => {
                self.disabled = byte == DISABLE || (byte == SET_DEFAULTS && self.disabled);
                if byte != ENABLE {
                    self.typematic = DEFAULT_TYPEMATIC;
                }
                if byte == RESET {
                    (self.testing, self.leds) = (Some(now + SELF_TEST), 7);
                }
                self.rescan(now);
                &[ACKNOWLEDGE]
            }
            _ => &[RESEND],
        };
        self.replies = reply.iter().copied().collect();
    }

    fn sent(&mut self, byte: u8) {
        for queue in [&mut self.replies, &mut self.codes] {
            if queue.pop_front_if(|first| *first == byte).is_some() {
                break;
            }
        }
        if byte != RESEND {
            self.last_sent = byte;
        }
    }
}

impl Part for Keyboard {
    fn act(&mut self, now: Time, sensed: u64) -> Drive {
        if self.testing.take_if(|end| *end <= now).is_some() {
            self.leds = 0;
            self.replies.push_back(PASSED);
            self.rescan(now);
        }
        if let Some((key, _)) = self.repeat.filter(|&(_, time)| time <= now) {
            self.repeat = Some((key, now + self.repeat_period()));
            // Repeats do not pile up while the host holds the line.
            if self.codes.is_empty() {
                self.buffer(KEYS[key].make);
            }
        }
        match self.line.act(now, sensed, self.offer()) {
            Some(Event::Sent(byte)) => self.sent(byte),
            Some(Event::Received(byte)) => self.obey(now, byte),
            Some(Event::Garbled) => self.replies = [RESEND].into(),
            None => {}
        }
        self.line.drive()
    }

    fn due(&self) -> Option<Time> {
        let line = self.line.due(self.offer().is_some());
        [line, self.testing, self.repeat.map(|(_, time)| time)].into_iter().flatten().min()
    }

    fn pull(&self) -> Option<bool> {
        Some(true)
    }

    fn view(&self, _: Time) -> View {
        let [scroll_lock, num_lock, caps_lock] = [1, 2, 4].map(|led| self.leds & led != 0);
        View::Keyboard { num_lock, caps_lock, scroll_lock }
    }
}
