//! Boards, wiring, board time and check scripts.
//!
//! A [`Board`] and a [`Rig`] say what is wired to what. A [`Bench`] powers that up around a design and runs it, and
//! a [`Script`] works its inputs and checks what it shows.

mod bench;
mod board;
mod camera;
mod circuit;
mod design;
mod document;
mod fpga;
mod history;
mod indices;
mod inputs;
mod layout;
mod mcu;
mod offers;
mod picture;
mod rig;
mod script;
mod slice;
mod strides;
mod touch;
mod video;
mod watch;
mod widgets;
mod wiring;
mod working;

pub use bench::{Bench, Snapshot};
pub use board::{Board, Feature, GENERIC, Outline};
pub use camera::Film;
pub use fpga::{Checkpoint, Fpga, Journal, Location, Past, address};
pub use history::{Console, Keep, SavedDesign, Tape};
pub use indices::{split_bounds, split_index};
pub use layout::{BoardLayout, ControlLayout, Element, Layout, Lead, PartLayout};
pub use mcu::{Chip, Firmware, Pinout, SerialError};
pub use offers::{LoosePort, Offer, Offers};
pub use parts::{
    Beam, Frame, MS, NS, SECOND, Sound, Terminal, Time, Travel, US, View as PartView, format_time, parse_time,
};
pub use picture::encode_png;
pub use rig::{Assignment, Key, Pull, Rig};
pub use script::{Expected, Failure, Halt, Outcome, Pass, Script, Sight};
pub use slice::Slice;
pub use strides::{FRAME, Stride};
pub use watch::{Change, Stop, WatchId};
pub use widgets::{Move, Reading, Widget};
