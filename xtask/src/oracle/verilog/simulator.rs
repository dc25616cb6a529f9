//! Runs modules on other simulators.

use std::fmt::Write;
use std::process::Command;

use anyhow::{Context, Result};

use crate::oracle::Module;
use crate::tool::output;

/// The commands that build and run `all.sv`.
pub struct Simulator([&'static str; 2]);

/// Without the second flag, Icarus widens expressions that hold unsized numbers so that they cannot overflow.
pub const ICARUS: Simulator =
    Simulator(["iverilog -g2012 -gstrict-expr-width -o all.vvp all.sv", "vvp -n all.vvp"]);
/// It takes a thousand times as long to build a module.
pub const VERILATOR: Simulator = Simulator([
    "verilator --binary -Wno-fatal -Wno-lint -Wno-style --x-assign 0 --prefix Vall -MAKEFLAGS OPT_GLOBAL=-O0 all.sv",
    "obj_dir/Vall",
]);

impl Simulator {
    /// The trace of each module.
    pub fn run(&self, modules: &[Module]) -> Result<Vec<Vec<String>>> {
        let folder = tempfile::tempdir()?;
        let mut text = String::new();
        for (at, module) in modules.iter().enumerate() {
            text += &module.text;
            write_bench(&mut text, at, module)?;
        }
        std::fs::write(folder.path().join("all.sv"), text)?;
        let mut printed = String::new();
        for command in self.0 {
            let (program, arguments) = command.split_once(' ').unwrap_or((command, ""));
            let built = folder.path().join(program);
            let program = if built.is_file() { built.as_os_str() } else { program.as_ref() };
            printed = output(Command::new(program).args(arguments.split_whitespace()).current_dir(&folder))?;
        }
        let mut traces = vec![Vec::new(); modules.len()];
        for line in printed.lines().filter_map(|line| line.strip_prefix("trace ")) {
            let (at, value) =
                line.split_once(' ').with_context(|| format!("the simulator printed `{line}`"))?;
            traces[at.parse::<usize>()?].push(value.to_owned());
        }
        Ok(traces)
    }

    pub fn trace(&self, module: &Module) -> Result<Vec<String>> {
        Ok(self.run(std::slice::from_ref(module))?.concat())
    }
}

fn write_bench(text: &mut String, at: usize, module: &Module) -> std::fmt::Result {
    writeln!(text, "module bench{at};")?;
    let mut connections = Vec::new();
    for (name, value) in &module.steps[0] {
        writeln!(text, "reg [{}:0] {name};", value.width() - 1)?;
        connections.push(format!(".{name}({name})"));
    }
    writeln!(text, "{} tested({});\ninitial begin #1;", module.name, connections.join(", "))?;
    for step in &module.steps {
        for (name, value) in step {
            writeln!(text, "{name} = {value:?};")?;
        }
        writeln!(text, "#1;")?;
        for output in &module.outputs {
            writeln!(text, "$display(\"trace {at} %0h\", tested.{output});")?;
        }
    }
    writeln!(text, "end\nendmodule")
}
