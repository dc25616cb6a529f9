//! `cargo xtask oracle`: random HDL must do the same on the reference interpreter as on other simulators.

mod interpret;
mod verilog;
mod vhdl;

use anyhow::ensure;
use netlist::Bits;

/// The modules that one run of a simulator is given.
const BATCH: usize = 50;

/// A random module or entity, with its inputs.
#[derive(Clone)]
struct Module {
    name: String,
    text: String,
    outputs: Vec<String>,
    /// The inputs that change at each instant. The first step has them all.
    steps: Vec<Vec<(String, Bits)>>,
}

#[derive(clap::Args)]
pub struct Options {
    /// The seed of the first module. Each of the others takes the next.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many modules to try.
    #[arg(long, default_value_t = 1500)]
    count: u64,
    /// Try only this language.
    #[arg(long, value_parser = ["verilog", "vhdl"])]
    language: Option<String>,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let seeds: Vec<_> = (0..options.count).map(|at| options.seed.wrapping_add(at)).collect();
    match options.language.as_deref() {
        Some("vhdl") => vhdl::check(&seeds),
        Some(_) => verilog::check(&seeds),
        None => verilog::check(&seeds).and(vhdl::check(&seeds)),
    }
}

/// A trace has each output after each step, in hexadecimal.
fn compare(module: &Module, expected: &[String]) -> anyhow::Result<()> {
    let found = interpret::run(module)?;
    ensure!(found.len() == expected.len(), "there are {} values, not {}", expected.len(), found.len());
    for (at, (found, expected)) in found.iter().zip(expected).enumerate() {
        let (step, output) = (at / module.outputs.len(), &module.outputs[at % module.outputs.len()]);
        let inputs = &module.steps[step];
        ensure!(found == expected, "`{output}` is {found}, not {expected}, after step {step}: {inputs:?}");
    }
    Ok(())
}
