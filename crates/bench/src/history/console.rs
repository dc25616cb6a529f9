//! A serial terminal that notes what is done to it.

use std::ops::Deref;

use parts::{Terminal, Time};

/// Only `Send` and `Baud` reach the design. The others bring the terminal's screen back as it was.
#[derive(Clone)]
pub enum Keystroke {
    Send(Vec<u8>),
    Baud(u64),
    Read,
    Lend,
    Print(Vec<u8>),
    Clear,
}

impl Keystroke {
    pub fn length(&self) -> usize {
        match self {
            Keystroke::Send(bytes) | Keystroke::Print(bytes) => bytes.len(),
            _ => 0,
        }
    }

    pub fn repeat(&self, terminal: &mut Terminal, now: Time) {
        match self {
            Keystroke::Send(bytes) => terminal.send(now, bytes),
            Keystroke::Baud(baud) => terminal.set_baud(*baud),
            Keystroke::Read => drop(terminal.read()),
            Keystroke::Lend => terminal.lend(),
            Keystroke::Print(bytes) => terminal.print(bytes),
            Keystroke::Clear => terminal.clear(),
        }
    }
}

/// Its methods are those of [`Terminal`]. What changes nothing is not noted.
pub struct Console<'a> {
    pub(crate) terminal: &'a mut Terminal,
    pub(crate) now: Time,
    pub(crate) strokes: Vec<Keystroke>,
}

impl Console<'_> {
    pub fn send(&mut self, bytes: &[u8]) {
        self.strike(!bytes.is_empty(), Keystroke::Send(bytes.to_vec()));
    }

    pub fn set_baud(&mut self, baud: u64) {
        let before = self.baud();
        self.terminal.set_baud(baud);
        self.strike(self.baud() != before, Keystroke::Baud(self.baud()));
    }

    pub fn read(&mut self) -> Vec<u8> {
        let bytes = self.terminal.read();
        self.strike(!bytes.is_empty(), Keystroke::Read);
        bytes
    }

    pub fn lend(&mut self) {
        self.strike(true, Keystroke::Lend);
    }

    pub fn print(&mut self, bytes: &[u8]) {
        self.strike(!bytes.is_empty(), Keystroke::Print(bytes.to_vec()));
    }

    pub fn clear(&mut self) {
        self.strike(true, Keystroke::Clear);
    }

    fn strike(&mut self, matters: bool, stroke: Keystroke) {
        if matters {
            stroke.repeat(self.terminal, self.now);
            self.strokes.push(stroke);
        }
    }
}

impl Deref for Console<'_> {
    type Target = Terminal;

    fn deref(&self) -> &Terminal {
        self.terminal
    }
}
