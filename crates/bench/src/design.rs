//! What sits in the middle of the board.

use std::any::Any;
use std::sync::Arc;

use netlist::Bits;
use parts::responder::{Byte, Protocol, Replies};
use parts::{History, Time};

use crate::document::{Name, Result};
use crate::watch::Stop;
use crate::wiring::WireId;

/// A bus whose levels a design reports, whoever drives them.
pub struct Probe {
    /// The lowest bit first.
    pub wires: Vec<WireId>,
    /// Whether [`Design::run`] returns as soon as it changes, so that a part can answer.
    pub stop_on_change: bool,
}

/// The port of a part that answers on SPI.
pub struct SpiPins {
    pub name: Name,
    pub senses: Vec<WireId>,
    /// Its `miso`, and its `mosi` if it can answer there too.
    pub answers: [Option<WireId>; 2],
    pub protocol: Protocol,
    /// Those at power-up.
    pub replies: Replies,
}

/// What an SPI port has for its part.
pub struct Told {
    /// The last that the part must hear of.
    pub byte: Byte,
    /// Changes with each such byte.
    pub turn: bool,
    /// Whether the part waits and is not selected.
    pub rests: bool,
}

/// What the parts need of a design.
#[derive(Default)]
pub struct Needs {
    pub probes: Vec<Probe>,
    pub spi: Vec<SpiPins>,
}

/// Shows one of the watching parts a window of its buses.
pub type Watch<'a> = dyn FnMut(usize, &dyn History) + 'a;

/// A signal that is known to exist.
pub struct Tapped<'a> {
    pub name: &'a Name,
    /// With one, [`Design::run`] returns wherever it may have been reached. Without, the changes are reported.
    pub stop: Option<&'a Stop>,
}

/// A new value of up to 64 bits of a tapped signal.
pub struct WordChange {
    pub time: Time,
    /// The words of all reported signals are counted through, each signal's lowest first.
    pub word: u32,
    pub value: u64,
}

pub type State = Arc<dyn Any + Send + Sync>;

/// A [`State`] without its large arrays.
#[derive(Clone)]
pub struct Shell {
    /// Makes it whole again.
    pub fill: Arc<dyn Fn(Vec<Vec<u64>>) -> State + Send + Sync>,
    /// Roughly how much memory it holds.
    pub bytes: usize,
}

/// An FPGA design, or anything else that has pins and runs in board time. It is made for some [`Needs`].
pub trait Design: Any + Send {
    fn now(&self) -> Time;

    /// Gives the level of each wire wherever the design itself does not drive it.
    fn set(&mut self, outside: &[bool]) -> Result<()>;

    /// Gives the voltage of each wire that has an analog part on it, from 0 to 1 of full scale.
    fn set_voltages(&mut self, _voltages: &[(WireId, f32)]) -> Result<()> {
        Ok(())
    }

    /// Runs up to and including `until`, or to a change that a part must answer. For each stretch of that time and
    /// each `i`, it calls `watch(i, history)`, where the history's bus 0 is probe `watchers[i]`.
    fn run(&mut self, until: Time, watchers: &[usize], watch: &mut Watch) -> Result<()>;

    /// The next rising edge of any of its clocks, or the last before now.
    fn clock_edge(&self, back: bool) -> Option<Time>;

    /// A probe's levels now.
    fn levels(&mut self, probe: usize) -> u64;

    /// Gives one of the SPI ports its replies. [`run`](Self::run) returns as soon as it has something new to tell.
    fn spi(&mut self, port: usize, replies: &Replies) -> Result<Told>;

    /// The value of something that the design's source names.
    fn signal(&mut self, name: &Name) -> Result<Bits>;

    /// The name and width of each signal, for a design that has no netlist to list them.
    fn firmware_signals(&self) -> Vec<(String, u32)> {
        Vec::new()
    }

    fn width(&mut self, name: &Name) -> Result<u32> {
        self.signal(name).map(|value| value.width())
    }

    /// Replaces the signals that are tapped. Until they are taken off, [`run`](Self::run) may also return early.
    fn tap(&mut self, signals: &[Tapped]);

    /// What runs have reported and the caller has not cleared, in order of word within an instant. The first run
    /// after `tap` or `restore` reports every word.
    fn changes(&mut self) -> &mut Vec<WordChange>;

    fn snapshot(&self) -> State;

    /// A snapshot that copies none of its large arrays, but shows them to `each`.
    fn take_apart(&self, each: &mut dyn FnMut(&[u64])) -> Shell;

    fn restore(&mut self, state: &State);
}
