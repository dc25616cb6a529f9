//! The results of `check`, for people and for other programs.

mod csv;
mod folders;
mod junit;
mod table;
mod targets;

pub use folders::Folders;
pub use table::{line, table};
pub use targets::Targets;

/// The same text without its colours.
fn uncoloured(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}
