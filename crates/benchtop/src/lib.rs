//! The command line and the server.

mod cli;
mod commands;
mod digest;
mod grading;
mod load;
mod output;
mod reports;
mod server;
mod session;
mod terminal;
mod trace;

pub use cli::{Choosing, main};
pub use load::{Loaded, Request, load};
