//! A computer's serial terminal, at eight data bits, no parity and one stop bit.
//!
//! | Pin | |
//! |---|---|
//! | `tx` | What the terminal sends: the design's receive line. It idles high |
//! | `rx` | What the terminal receives: the design's transmit line |
//!
//! A byte without its stop bit is dropped, and the terminal says so. Left out: parity and flow control.

mod screen;
mod trouble;

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use screen::Screen;
use trouble::Trouble;

use crate::uart::{Receiver, Transmitter};
use crate::{Drive, History, Kind, Part, Pins, SettingType, Time, View};

pub static KIND: Kind = Kind {
    name: "terminal",
    pins: &[Pins("tx", 0..=1), Pins("rx", 0..=1)],
    settings: &[("baud", SettingType::Number)],
    watches: &[&["rx"]],
    senses: &[],
    drives: &["tx"],
    action: None,
    build: |setup| {
        let is_set = setup.settings.iter().any(|(name, _)| *name == "baud");
        let baud = if is_set { Terminal::check_baud(setup.number("baud"))? } else { 115_200 };
        Ok(Box::new(Terminal::new(baud)))
    },
};

const RATES: RangeInclusive<u64> = 50..=50_000_000;
/// How many bytes [`Terminal::received`] gives.
const LATEST: usize = 1024;

#[derive(Clone)]
pub struct Terminal {
    baud: u64,
    transmitter: Transmitter,
    receiver: Receiver,
    trouble: Trouble,
    screen: Screen,
    /// Whether a program has the port, and chooses what the screen shows.
    lent: bool,
    unread: VecDeque<u8>,
    /// How many bytes have arrived, read or not, and the last of them.
    received: (u64, VecDeque<u8>),
}

impl Terminal {
    /// Older bytes than this many are forgotten unread.
    pub const MOST_UNREAD: usize = 1 << 16;

    fn new(baud: u64) -> Terminal {
        Terminal {
            baud,
            transmitter: Transmitter::new(baud),
            receiver: Receiver::new(baud),
            trouble: Trouble::default(),
            screen: Screen::default(),
            lent: false,
            unread: VecDeque::new(),
            received: Default::default(),
        }
    }

    /// The rate, or why it is none.
    pub fn check_baud(baud: u64) -> Result<u64, String> {
        match RATES.contains(&baud) {
            true => Ok(baud),
            false => {
                Err(format!("{baud} is no baud rate; they go from {} to {}", RATES.start(), RATES.end()))
            }
        }
    }

    pub fn baud(&self) -> u64 {
        self.baud
    }

    /// A rate out of range is taken as the nearest in it.
    pub fn set_baud(&mut self, baud: u64) {
        let baud = baud.clamp(*RATES.start(), *RATES.end());
        if std::mem::replace(&mut self.baud, baud) != baud {
            self.transmitter.set_baud(baud);
            self.receiver.set_baud(baud);
            self.trouble = Trouble::default();
        }
    }

    pub fn send(&mut self, now: Time, bytes: &[u8]) {
        self.transmitter.send(now, bytes);
    }

    /// How many bytes wait to be sent.
    pub fn waiting(&self) -> usize {
        self.transmitter.waiting()
    }

    /// When all will have been sent, unless it has.
    pub fn sent_at(&self) -> Option<Time> {
        self.transmitter.done_at()
    }

    /// What has arrived since the last [`read`](Self::read).
    pub fn unread(&self) -> &VecDeque<u8> {
        &self.unread
    }

    /// How many bytes have arrived since power-up, and the last kilobyte of them.
    pub fn received(&self) -> (u64, Vec<u8>) {
        (self.received.0, self.received.1.iter().copied().collect())
    }

    pub fn read(&mut self) -> Vec<u8> {
        self.unread.drain(..).collect()
    }

    /// Lends the port to a program. The screen then shows only what that gives to [`print`](Self::print).
    pub fn lend(&mut self) {
        self.lent = true;
    }

    pub fn print(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.screen.put(byte));
    }

    pub fn clear(&mut self) {
        self.screen = Screen::default();
    }

    /// Why what arrives cannot be read, if it cannot.
    pub fn problem(&self) -> Option<String> {
        self.trouble.explain(self.baud)
    }

    fn hear(&mut self, now: Time, level: bool) {
        if level != self.receiver.level() {
            self.trouble.edge(now);
        }
        let Some(byte) = self.receiver.set(now, level) else { return };
        self.trouble.byte(byte.is_ok());
        let Ok(byte) = byte else { return };
        if self.unread.len() == Terminal::MOST_UNREAD {
            self.unread.pop_front();
        }
        self.unread.push_back(byte);
        let (count, latest) = &mut self.received;
        if latest.len() == LATEST {
            latest.pop_front();
        }
        latest.push_back(byte);
        *count += 1;
        if !self.lent {
            self.screen.put(byte);
        }
    }
}

impl Part for Terminal {
    fn watch(&mut self, window: &dyn History) {
        if window.constant(0) != Some(self.receiver.level().into()) {
            window.changes(0, &mut |time, level| self.hear(time, level != 0));
        }
        self.hear(window.end(), self.receiver.level());
    }

    fn act(&mut self, now: Time, _: u64) -> Drive {
        let high = u64::from(self.transmitter.level(now));
        Drive { high, low: high ^ 1 }
    }

    fn due(&self) -> Option<Time> {
        self.transmitter.due()
    }

    fn pull(&self) -> Option<bool> {
        Some(true)
    }

    fn heap_bytes(&self) -> usize {
        self.screen.heap_bytes() + self.waiting() + self.unread.len() + LATEST
    }

    fn view(&self, _: Time) -> View {
        View::Terminal {
            text: self.screen.text(),
            baud: self.baud,
            problem: self.problem(),
            likely_baud: self.trouble.likely_baud(self.baud),
        }
    }
}
