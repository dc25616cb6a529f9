//! What every part can do, and what it sees of its pins.

use std::any::Any;

use serde::Serialize;

use crate::responder::Responder;
use crate::{Frame, Time};

/// The levels of a part's watched buses over `start()..end()`. Each window starts where the one before ended,
/// and nothing that a part shows may depend on where they are cut.
pub trait History {
    fn start(&self) -> Time;
    fn end(&self) -> Time;
    /// The bus's value if it is known to hold throughout. `None` does not prove that it changes.
    fn constant(&self, bus: usize) -> Option<u64>;
    /// Gives the value at the start, and then every change.
    fn changes(&self, bus: usize, each: &mut dyn FnMut(Time, u64));
    /// Sets `out[i]` to the low 16 bits of the bus at `first + i * period`. All those times lie in the window.
    fn sample(&self, bus: usize, first: Time, period: Time, out: &mut [u16]);
}

/// What a part does to the pins that it drives, one bit each. A pin in neither mask is let go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Drive {
    pub high: u64,
    pub low: u64,
}

/// A part's state is one plain value, so a snapshot is a clone.
pub trait Part: Any + Send + Sync + Duplicate {
    /// Takes in the history of the watched buses. This runs up to 200,000 times in a board second.
    fn watch(&mut self, _window: &dyn History) {}

    /// What the part drives from `now` on, given the levels of its sensed pins. It is asked whenever those change,
    /// when it is [`due`](Self::due), and at other times too, often more than once in an instant.
    fn act(&mut self, _now: Time, _sensed: u64) -> Drive {
        Drive::default()
    }

    /// When it will next change what it drives by itself: later than the last [`act`](Self::act).
    fn due(&self) -> Option<Time> {
        None
    }

    /// If it answers on SPI. Its sensed pins then go to that port, and not to [`act`](Self::act).
    fn responder(&mut self) -> Option<&mut dyn Responder> {
        None
    }

    /// The level at which its resistors hold its pins while nothing drives them.
    fn pull(&self) -> Option<bool> {
        None
    }

    /// What a person is doing to it: 1 for each switch that is on or button that is held.
    fn input(&self) -> u64 {
        0
    }

    fn set_input(&mut self, _now: Time, _value: u64) {}

    /// The voltage on one of its driven pins if that is analog, from 0 to 1 of a converter's full scale.
    fn voltage(&self, _pin: usize, _now: Time) -> Option<f32> {
        None
    }

    /// Makes its contacts, if it has any, bounce for this long.
    fn set_bounce(&mut self, _time: Time) {}

    /// If it is a screen: its picture, or why it has none.
    fn frame(&self, _now: Time) -> Option<Result<&Frame, String>> {
        None
    }

    /// Lends its large buffers, always the same ones in the same order, so that a history can store them apart.
    fn pixels(&mut self, _each: &mut dyn FnMut(&mut Vec<u16>)) {}

    /// Roughly how much memory it holds besides itself and its [`pixels`](Self::pixels).
    fn heap_bytes(&self) -> usize {
        1024
    }

    /// How many pins of its first group make one of the things that a person sees.
    fn pins_per_element(&self) -> usize {
        1
    }

    fn view(&self, now: Time) -> View;
}

/// Cloning, for a part whose type is not known.
pub trait Duplicate {
    fn duplicate(&self) -> Box<dyn Part>;
}

impl<T: Part + Clone> Duplicate for T {
    fn duplicate(&self) -> Box<dyn Part> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Part> {
    fn clone(&self) -> Self {
        (**self).duplicate()
    }
}

impl dyn Part {
    /// The part as its own type, for what only that type can tell.
    pub fn downcast<T: Part>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

/// What a person sees of a part. In every list, item 0 is bit 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum View {
    Contacts {
        on: Vec<bool>,
    },
    Touch {
        /// Since power-up, so that a touch between two views is not missed.
        touches: u32,
        pulsing: bool,
    },
    Leds {
        /// The duty cycle, from 0 to 1.
        brightness: Vec<f32>,
    },
    Digits {
        /// The brightness of a to g and the point, where 1 is at least an even share of the scan.
        segments: Vec<[f32; 8]>,
        text: String,
    },
    Matrix {
        /// Red, green and blue of each LED, row by row from the top left. 1 is at least an even share of the scan.
        leds: Vec<[f32; 3]>,
    },
    /// Any screen. It has either a picture in some mode, or a problem.
    Monitor {
        mode: Option<String>,
        problem: Option<String>,
    },
    /// Its lamps.
    Keyboard {
        num_lock: bool,
        caps_lock: bool,
        scroll_lock: bool,
    },
    Speaker {
        /// The latest peak, from 0 to 1.
        loudness: f32,
    },
    Knob {
        position: u64,
    },
    Mouse {
        /// Whether the design has told it to report.
        awake: bool,
    },
    Joystick {
        /// Where the hand pushes it, and what the module measures, which differ by its `turns`.
        hand: [u16; 2],
        axes: [u16; 2],
        turns: u8,
        lights: Vec<[u8; 3]>,
    },
    Terminal {
        text: String,
        baud: u64,
        /// Why what arrives cannot be read, and the rate at which it probably could.
        problem: Option<String>,
        likely_baud: Option<u64>,
    },
    /// There is nothing to see.
    Chip,
}
