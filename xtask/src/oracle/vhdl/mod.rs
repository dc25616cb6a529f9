//! Random VHDL must do the same on the reference interpreter as on GHDL's simulator.

mod entity;

use std::fmt::Write;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use entity::{OUTPUT, random, vector};
use netlist::Bits;

use super::{BATCH, Module, compare};
use crate::tool::output;

/// `-fexplicit` lets the comparisons of `std_logic_unsigned` hide the predefined ones, as the vendors' tools do.
const COMMAND: &str = "-c --std=93c -fsynopsys -fexplicit all.vhd -r bench --ieee-asserts=disable";

pub fn check(seeds: &[u64]) -> Result<()> {
    let (mut values, mut failures) = (0, 0);
    for seeds in seeds.chunks(BATCH) {
        let modules: Vec<_> = seeds.iter().map(|&seed| random(seed)).collect();
        for ((module, expected), seed) in modules.iter().zip(traces(&modules)?).zip(seeds) {
            values += expected.len();
            if let Err(fault) = compare(module, &expected) {
                failures += 1;
                println!(
                    "seed {seed}\n  GHDL: {fault:#}\n{}",
                    if seeds.len() == 1 { &module.text } else { "" }
                );
            }
        }
    }
    ensure!(failures == 0, "{failures} entities differ; see one with `--language vhdl --seed N --count 1`");
    println!("{} entities agree with GHDL in all {values} values", seeds.len());
    Ok(())
}

fn traces(modules: &[Module]) -> Result<Vec<Vec<String>>> {
    let mut text: String = modules.iter().map(|module| module.text.as_str()).collect();
    text += "library ieee; use ieee.std_logic_1164.all; use ieee.std_logic_textio.all; use std.textio.all;
        entity bench is end; architecture a of bench is
        procedure show(at : natural; value : std_logic_vector) is variable l : line;
        begin write(l, at); write(l, ' '); write(l, value); writeline(output, l); end;
        begin\n";
    modules.iter().enumerate().try_for_each(|(at, module)| write_bench(&mut text, at, module))?;
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("all.vhd"), text + "end;\n")?;
    let mut traces = vec![Vec::new(); modules.len()];
    for line in output(Command::new("ghdl").args(COMMAND.split(' ')).current_dir(&folder))?.lines() {
        let (at, bits) = line.split_once(' ').with_context(|| format!("GHDL printed `{line}`"))?;
        traces[at.parse::<usize>()?]
            .push(u64::from_str_radix(bits, 2).map_or(bits.into(), |value| format!("{value:x}")));
    }
    Ok(traces)
}

fn literal(name: &str, value: &Bits) -> String {
    let quote = if name.starts_with('i') { '"' } else { '\'' };
    format!("{quote}{:01$b}{quote}", value.word(0), value.width() as usize)
}

fn write_bench(text: &mut String, at: usize, module: &Module) -> std::fmt::Result {
    writeln!(text, "b{at} : block\nsignal {} : {};", module.outputs.join(", "), vector(OUTPUT))?;
    for (name, value) in &module.steps[0] {
        let ty = if name.starts_with('i') { vector(value.width()) } else { "std_logic".into() };
        writeln!(text, "signal {name} : {ty} := {};", literal(name, value))?;
    }
    let ports = module.steps[0].iter().map(|(name, _)| name).chain(&module.outputs);
    let ports: Vec<_> = ports.map(|name| format!("{name} => {name}")).collect();
    writeln!(
        text,
        "begin\ntested : entity work.{} port map ({});\nprocess begin",
        module.name,
        ports.join(", ")
    )?;
    for step in &module.steps {
        step.iter().try_for_each(|(name, value)| write!(text, "{name} <= {}; ", literal(name, value)))?;
        writeln!(text, "wait for 1 ns;")?;
        module.outputs.iter().try_for_each(|output| write!(text, "show({at}, {output}); "))?;
    }
    writeln!(text, "wait; end process; end block;")
}
