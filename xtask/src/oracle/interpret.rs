//! Runs a module through the front end and on the reference interpreter.

use anyhow::{Context, anyhow};
use netlist::{Bits, Interpreter, Netlist};
use process::NoForeign;
use source::{Diagnostic, FileId, Finder, Sources, Span, has_errors};
use verilog::{Dialect, Library, Preprocessor};

use super::Module;

/// The module's trace.
pub fn run(module: &Module) -> anyhow::Result<Vec<String>> {
    let netlist = compile(module)?;
    let port = |name: &str| netlist.ports.iter().find(|port| port.name == name);
    let inputs = |step: &[(String, Bits)]| {
        let input = |(name, value): &(String, Bits)| Some((port(name)?.input?, value.clone()));
        step.iter().map(input).collect::<Option<Vec<_>>>().context("an input is missing")
    };
    let unsettled = |_| anyhow!("the design does not settle");
    let mut interpreter = Interpreter::new(&netlist, &inputs(&module.steps[0])?).map_err(unsettled)?;
    let mut trace = Vec::new();
    for step in &module.steps {
        interpreter.set(&inputs(step)?).map_err(unsettled)?;
        for output in &module.outputs {
            let drive = port(output).and_then(|port| port.drive).context("an output is missing")?;
            trace.push(format!("{:x}", interpreter.value(drive.value).to_big()));
        }
    }
    Ok(trace)
}

struct NoFiles;

impl Finder for NoFiles {
    fn find(&mut self, _: &mut Sources, name: &str, _: Span) -> Result<FileId, Diagnostic> {
        unreachable!("a random module asked for the file {name}")
    }
}

fn compile(module: &Module) -> anyhow::Result<Netlist> {
    let mut sources = Sources::default();
    let (design, mut diagnostics) = if module.text.starts_with("library") {
        let file = sources.add("random.vhd", module.text.as_bytes());
        let (file, mut library) = (vhdl::parse(&sources, file), vhdl::Library::default());
        library.add_file(&file);
        vhdl::elaborate(&library, &module.name, &[], &mut sources, &mut NoFiles, &mut NoForeign)
    } else {
        let (file, dialect) = (sources.add("random.sv", module.text.as_bytes()), Dialect::SystemVerilog);
        let file = verilog::parse(&mut Preprocessor::default(), &mut sources, &mut NoFiles, file, dialect);
        let mut library = Library::default();
        library.add_file(&file);
        verilog::elaborate(&library, &module.name, &[], &mut sources, &mut NoFiles, &mut NoForeign)
    };
    let netlist = if has_errors(&diagnostics) { None } else { process::lower(&design, &mut diagnostics) };
    let errors = diagnostics.iter().filter(|fault| fault.is_error());
    netlist.with_context(|| errors.map(|fault| fault.render(&sources, false)).collect::<String>())
}
