//! The vendors' processors, which Benchtop does not run.

use ::ip::Core;
use source::codes::project::UNSUPPORTED_IP;
use source::{Diagnostic, Sources, Span};

use super::{Hdl, UnitId};
use crate::files::{Entry, Files};

/// How the names of their generators start.
const CORES: [(&str, &str); 3] = [
    ("microblaze", "a MicroBlaze"),
    ("processing_system", "a Zynq's ARM"),
    ("zynq_ultra_ps", "a Zynq's ARM"),
];

/// The error for a design with such a processor among these units, or instantiated by them.
pub fn processor(hdl: &Hdl, chosen: &[UnitId], files: &Files) -> Option<Diagnostic> {
    let error = |at, name: &str, entry: &Entry| {
        let message = format!("the design has {name} processor ({entry}), which Benchtop cannot run");
        UNSUPPORTED_IP.at(at, message).help("choose a top without the processor, with `--top`")
    };
    let units = || chosen.iter().map(|&id| &hdl.units[id]);
    let mut missing =
        units().flat_map(|unit| &unit.uses).filter(|used| hdl.named(&used.name).next().is_none());
    missing.find_map(|used| {
        // Quartus generates a Nios II as Verilog, so what is missing of it is some small cell inside.
        if used.name.starts_with("altera_") {
            let core = units().find(|unit| unit.name.contains("nios2"))?;
            return Some(error(core.span, "a Nios II", core.entry));
        }
        let entry = files.named(format!("{}.xci", used.name).as_ref()).next()?;
        let mut sources = Sources::default();
        let file = sources.add(&entry.shown, &entry.read(Span::NONE).ok()?);
        let core = Core::read(&sources, file, Span::NONE).ok()?;
        let (_, name) = CORES.iter().find(|(start, _)| core.kind().starts_with(start))?;
        Some(error(used.span, name, entry))
    })
}
