//! The word-level netlist, its passes and its reference interpreter.

mod bits;
mod graph;
mod interpreter;
mod netlist;
mod passes;
mod pll;
#[cfg(feature = "random")]
pub mod random;
mod text;

pub use bits::{Bits, Words, mask};
pub use graph::{Binary, Graph, InputId, MemId, Net, Op, RegId, cone};
pub use interpreter::{Interpreter, MAX_DELTAS, Unsettled};
pub use netlist::{
    Direction, Drive, Input, Memory, MemoryWrite, Netlist, Port, Register, Signal, Storage, Trigger, Write,
};
pub use passes::{Split, into_resolved, regroup, resolve, split};
pub use pll::{Fraction, Pll, PllOutput};
pub use text::ParseError;
