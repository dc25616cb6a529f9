//! Random Verilog must do the same on the reference interpreter as on Icarus Verilog, or else as on Verilator.

mod expression;
mod module;
mod simulator;
mod statement;

use anyhow::ensure;
use module::FIRST_VALUE;
use simulator::{ICARUS, VERILATOR};

use super::{BATCH, Module, compare, interpret};

/// Icarus has faults of its own, in about one module in a thousand. Each costs a build with Verilator.
const MOST_DISPUTES: usize = 30;

pub fn check(seeds: &[u64]) -> anyhow::Result<()> {
    let count = seeds.len();
    let (mut values, mut by_verilator, mut failures) = (0, 0, 0);
    for seeds in seeds.chunks(BATCH) {
        let modules: Vec<_> = seeds.iter().map(|&seed| module::random(seed)).collect();
        // Icarus gives up on a few correct modules, and takes their batch with it.
        let traces: Vec<_> = match ICARUS.run(&modules) {
            Ok(traces) => traces.into_iter().map(Ok).collect(),
            Err(_) => modules.iter().map(|module| ICARUS.trace(module)).collect(),
        };
        for ((module, expected), seed) in modules.iter().zip(traces).zip(seeds) {
            values += module.steps.len() * module.outputs.len();
            let Err(first) = expected.and_then(|expected| compare(module, &expected)) else { continue };
            match VERILATOR.trace(module).and_then(|expected| compare(module, &expected)) {
                Ok(()) => by_verilator += 1,
                Err(second) => {
                    println!("seed {seed}\n  Icarus: {first:#}\n  Verilator: {second:#}");
                    failures += 1;
                    if count == 1 {
                        println!("{}", shrink(module.clone()));
                    }
                }
            }
            ensure!(
                failures + by_verilator <= MOST_DISPUTES,
                "too many modules differ from Icarus: {first:#}"
            );
        }
    }
    ensure!(failures == 0, "{failures} modules differ; see one with `--seed N --count 1`");
    println!("{count} modules agree in all {values} values; {by_verilator} of them only with Verilator");
    Ok(())
}

/// The text without the lines, and runs of lines, that the difference does not need.
fn shrink(mut module: Module) -> String {
    let difference = |module: &Module| {
        let expected = ICARUS.trace(module).ok()?;
        interpret::run(module).ok()?;
        compare(module, &expected)
            .err()
            .filter(|_| !expected.iter().any(|value| value.contains(['x', 'X', 'z', 'Z'])))
    };
    for length in [8, 5, 4, 3, 2, 1, 3, 2, 1] {
        for first in (0..module.text.lines().count()).rev() {
            // Without its first value a variable is `x` to Icarus.
            if module.text.lines().skip(first).take(length).any(|line| line.ends_with(FIRST_VALUE)) {
                continue;
            }
            let kept =
                module.text.lines().enumerate().filter(|(at, _)| !(first..first + length).contains(at));
            let smaller =
                Module { text: kept.map(|(_, line)| format!("{line}\n")).collect(), ..module.clone() };
            if difference(&smaller).is_some() {
                module = smaller;
            }
        }
    }
    let remark = difference(&module).map(|fault| format!("// {fault}"));
    module.text + &remark.unwrap_or_default()
}
