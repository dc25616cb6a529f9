//! Runs a netlist fast, exactly as the reference interpreter does.
//!
//! The `stepper` can run anything, one instant at a time. While it does, `tune` watches what changes, and `fold`
//! turns the design into one synchronous step that is right as long as its guards hold. `windows` evaluates
//! thousands of such steps at once and leaves busy feedback to `native` loops. A step whose guard fails goes back
//! to the stepper, so a wrong guess costs time and never changes a result. Clocks of unrelated frequency are each
//! a `domain` with a fold of its own.

mod clocks;
mod dag;
mod design;
mod domain;
mod engine;
mod fold;
mod native;
mod partition;
mod processor;
mod profile;
mod stepper;
mod tape;
mod tune;
mod window;
mod windows;

pub use clocks::{Clock, Time};
pub use design::Known;
pub use engine::{Engine, Probe, Setup, Snapshot};
pub use netlist::Unsettled;
pub use profile::{Counts, Profile};
pub use tape::Tape;
pub use window::Window;
