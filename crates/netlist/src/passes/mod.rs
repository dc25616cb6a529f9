//! Passes: each takes a netlist and gives one with the same meaning.

mod bundles;
mod chains;
mod counters;
mod decoders;
mod flip_flop;
mod regroup;
mod resolve;
mod ripple;
mod roots;
mod split;

pub use regroup::regroup;
pub use resolve::{into_resolved, resolve};
pub use split::{Split, split};
