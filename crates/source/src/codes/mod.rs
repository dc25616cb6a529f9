//! The catalogue of diagnostics, one file for each stage that raises them.

use crate::Code;

macro_rules! catalogue {
    ($($(#[$doc:meta])* $severity:ident $constant:ident = $name:literal;)*) => {
        $($(#[$doc])* pub static $constant: $crate::Code =
            $crate::Code { name: $name, severity: $crate::Severity::$severity };)*
        pub static ALL: &[&$crate::Code] = &[$(&$constant),*];
    };
}

pub mod bench;
pub mod hdl;
pub mod picoblaze;
pub mod process;
pub mod project;
pub mod verilog;
pub mod vhdl;

pub fn all() -> impl Iterator<Item = &'static Code> {
    [hdl::ALL, verilog::ALL, vhdl::ALL, process::ALL, project::ALL, picoblaze::ALL, bench::ALL]
        .into_iter()
        .flatten()
        .copied()
}
