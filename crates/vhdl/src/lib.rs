//! The VHDL front end: text to the typed statements of the `process` crate.
//!
//! [`parse`] each file, put the files that make up the design into a [`Library`], and [`elaborate`] its top.

mod elaborate;
mod lex;
mod library;
mod limits;
mod parse;
mod syntax;

pub use elaborate::{elaborate, instantiate};
pub use library::Library;
pub use parse::parse;
pub use syntax::{File, Unit, UnitKind};
