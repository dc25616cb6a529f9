//! One file for each command.

pub mod asm;
pub mod bench;
pub mod check;
pub mod completions;
pub mod lint;
pub mod new;
pub mod run;
pub mod shot;
pub mod trace;
