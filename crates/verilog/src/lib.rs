//! The Verilog and SystemVerilog front end: text to the typed statements of the `process` crate.
//!
//! [`parse`] each file, put the files that make up the design into a [`Library`], and [`elaborate`] its top.

mod elaborate;
mod lex;
mod library;
mod limits;
mod memory_file;
mod parse;
mod preprocess;
mod syntax;

pub use elaborate::{elaborate, instantiate};
pub use lex::Dialect;
pub use library::Library;
pub use parse::parse;
pub use preprocess::Preprocessor;
pub use syntax::{File, Module, ModuleKind};
