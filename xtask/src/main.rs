//! Chores for working on Benchtop: `cargo xtask --help`.

mod class;
mod files;
#[cfg(unix)]
mod firmware;
mod fuzz;
mod opbasm;
mod oracle;
mod pictures;
mod rewind;
#[cfg(unix)]
mod riscv;
mod rtl;
mod speed;
mod tool;
mod traces;

use std::path::Path;

use clap::Parser;

/// Chores for working on Benchtop.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Build the built-in systems' firmware and memory images (needs the sources of Rust's `core`).
    #[cfg(unix)]
    Firmware(firmware::Options),
    /// Time projects beside Verilator, after checking that their outputs agree (needs Verilator, make and g++).
    Bench(Box<speed::Comparison>),
    /// Time one run on Benchtop, for `bench`.
    #[command(hide = true)]
    Time(speed::Trial),
    /// Fuzz the parsers, for ten minutes each (needs a C++ compiler).
    Fuzz(fuzz::Options),
    /// Check random Verilog and VHDL on the reference interpreter against Icarus, Verilator and GHDL (needs them).
    Oracle(oracle::Options),
    /// Check every signal of `benchtop trace` against Verilator's own trace (needs Verilator, make and g++).
    Traces(traces::Options),
    /// Make up a class, grade it against the clock, and check every mark.
    Class(class::Options),
    /// Check the PicoBlaze assembler against opbasm, on our programs and random ones (needs it).
    Opbasm(opbasm::Options),
    /// Measure what recording for the timeline costs, and how long rewinds take.
    Rewind(rewind::Options),
    /// Remake the pictures of the manual and the gallery (needs Node, `npm ci` and chromium).
    Pictures(pictures::Options),
    /// Check the RV32I core against QEMU on random programs (needs qemu-riscv32).
    #[cfg(unix)]
    Riscv(riscv::Options),
    /// Lint and synthesise every built-in system for each of its boards (needs Verilator and Yosys).
    Rtl,
}

fn main() -> anyhow::Result<()> {
    match Chore::parse() {
        #[cfg(unix)]
        Chore::Firmware(options) => firmware::run(&options),
        Chore::Bench(comparison) => comparison.run(),
        Chore::Time(trial) => trial.run(),
        Chore::Fuzz(options) => fuzz::run(&options),
        Chore::Traces(options) => traces::run(&options),
        Chore::Class(options) => class::run(&options),
        Chore::Opbasm(options) => opbasm::run(&options),
        Chore::Oracle(options) => oracle::run(&options),
        Chore::Rewind(options) => rewind::run(&options),
        Chore::Pictures(options) => pictures::run(&options),
        #[cfg(unix)]
        Chore::Riscv(options) => riscv::run(&options),
        Chore::Rtl => rtl::run(),
    }
}

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the checkout")
}
