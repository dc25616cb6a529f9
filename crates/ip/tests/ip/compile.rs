//! Compiles a module `rig` among named files.

use benchtop_ip::{Core, Ip};
use netlist::Netlist;
use process::{Build, Foreign, Port, Request};
use source::codes::project::MISSING_FILE;
use source::{Diagnostic, FileId, Finder, Sources, Span, has_errors};
use verilog::{Dialect, Library, Preprocessor};

#[derive(Clone, Copy)]
struct Files<'a>(&'a [(String, Vec<u8>)]);

impl Finder for Files<'_> {
    fn find(&mut self, sources: &mut Sources, name: &str, at: Span) -> Result<FileId, Diagnostic> {
        let found = self.0.iter().find(|(own, _)| own == name);
        found
            .map(|(name, bytes)| sources.add(name, bytes))
            .ok_or_else(|| MISSING_FILE.at(at, format!("no {name}")))
    }
}

struct Vendor<'a>(Ip, Files<'a>);

impl Foreign for Vendor<'_> {
    fn instantiate(&mut self, request: &Request, build: &mut Build) -> Option<Vec<Port>> {
        let is_core =
            |name: &str| name.strip_prefix(request.module).is_some_and(|rest| rest.starts_with(".xc"));
        let Some((name, bytes)) = self.1.0.iter().find(|(name, _)| is_core(name)) else {
            return self.0.primitive(request, build);
        };
        let core = if name.ends_with(".xcix") {
            Core::unpack(build.sources, name.as_ref(), bytes, request.span)
        } else {
            let file = build.sources.add(name, bytes);
            Core::read(build.sources, file, request.span)
        };
        Some(match core {
            Ok(core) => self.0.core(&core, request, build),
            Err(fault) => {
                build.diagnostics.push(fault);
                Vec::new()
            }
        })
    }
}

/// The netlist, or else the errors as they are printed.
pub fn compile(text: &str, files: &[(String, Vec<u8>)]) -> Result<Netlist, String> {
    let (mut sources, mut files) = (Sources::default(), Files(files));
    let id = sources.add("rig.v", text.as_bytes());
    let syntax = verilog::parse(&mut Preprocessor::default(), &mut sources, &mut files, id, Dialect::Verilog);
    let mut library = Library::default();
    library.add_file(&syntax);
    let mut vendor = Vendor(Ip::default(), files);
    let (mut design, mut faults) =
        verilog::elaborate(&library, "rig", &[], &mut sources, &mut files, &mut vendor);
    // The models must power up alike on every FPGA.
    design.presets = process::Presets::All;
    let netlist = if has_errors(&faults) { None } else { vendor.0.lower(&mut design, &mut faults) };
    netlist.ok_or_else(|| faults.iter().map(|fault| fault.render(&sources, false)).collect())
}
