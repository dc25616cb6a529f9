//! Typed, elaborated statements that belong to no language, and their lowering to a netlist.
//!
//! A front end builds a [`Design`], calling [`evaluate`] for parameters and other constants on the way, and
//! hands it to [`lower`]. Both recurse as deep as statements and expressions nest, so the front end limits that.

mod concrete;
mod foreign;
pub mod front_end;
mod ir;
mod limits;
mod lower;
mod review;
mod survey;
mod window;

pub use concrete::{Flat, evaluate, operators};
pub use foreign::{Build, Constant, Foreign, NoForeign, Request, Use};
pub use ir::*;
pub use lower::lower;
pub use survey::Usage;
pub use window::{Overlap, Window, index_width};
