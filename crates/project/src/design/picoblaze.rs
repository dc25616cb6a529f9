//! Assembling a project's PicoBlaze programs, in place of the files that Xilinx's assembler would make of them.

use std::path::Path;

use picoblaze::{Image, Ports};
use process::Use;
use rustc_hash::{FxHashMap, FxHashSet};
use source::codes::picoblaze::STALE_PROGRAM;
use source::{Diagnostic, FileId, Finder, Sources, Span};
use verilog::{Dialect, Preprocessor};

use crate::files::{Opener, has_extension, written_path};
use crate::hdl::{Hdl, Unit, UnitId};
use crate::systems;

const CORE: &str = "kcpsm3";
const CORE_PORTS: usize = 11;
const ROM_PORTS: [&str; 4] = ["address", "instruction", "clk", "proc_reset"];

/// The other processors of the family share the syntax but not the opcodes, so it matters which one a design has.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Processor {
    Kcpsm3,
    Other,
    Unknown,
}

pub struct Programs {
    processor: Processor,
    assembled: FxHashMap<FileId, Result<Image, Diagnostic>>,
}

/// Finds files as the opener does, but answers for a memory image with the program that it is made from.
pub struct Assembling<'p, 'a> {
    pub programs: &'p mut Programs,
    pub opener: &'p mut Opener<'a>,
}

impl Programs {
    pub fn new(hdl: &Hdl, chosen: &[UnitId]) -> Programs {
        let has = |stems: &[&str]| {
            let mut names =
                chosen.iter().flat_map(|&id| &hdl.units[id].uses).map(|used| used.name.to_lowercase());
            names.any(|name| stems.iter().any(|stem| name.starts_with(stem)))
        };
        let processor = match (has(&[CORE, "pacoblaze3"]), has(&["kcpsm2", "kcpsm6"])) {
            (_, true) => Processor::Other,
            (true, _) => Processor::Kcpsm3,
            _ => Processor::Unknown,
        };
        Programs { processor, assembled: FxHashMap::default() }
    }
}

impl Assembling<'_, '_> {
    /// The ROM modules, and the core, that the project lacks or has only as the vendor made them. Those that they
    /// replace are taken out of `chosen`.
    pub fn stand_ins(
        &mut self,
        sources: &mut Sources,
        hdl: &Hdl,
        chosen: &mut Vec<UnitId>,
    ) -> Result<Vec<verilog::File>, Diagnostic> {
        let mut names = FxHashSet::default();
        let uses = chosen.iter().flat_map(|&id| &hdl.units[id].uses);
        let uses: Vec<_> = uses.filter(|used| names.insert(&used.name)).collect();
        let mut files = Vec::new();
        for used in uses {
            let own = hdl.named(&used.name).find(|id| chosen.contains(id));
            let unit = own.map(|id| &hdl.units[id]);
            let file = if used.name.eq_ignore_ascii_case(CORE) {
                self.core(sources, unit)
            } else {
                self.rom(sources, used, unit)?
            };
            if let Some(file) = file {
                chosen.retain(|&id| Some(id) != own);
                files.push(verilog::parse(
                    &mut Preprocessor::default(),
                    sources,
                    self,
                    file,
                    Dialect::Verilog,
                ));
            }
        }
        Ok(files)
    }

    /// Xilinx's licence keeps its core out of many published projects. Where it is there, it is some 300 cells that
    /// take far longer to simulate. One with other ports has been altered, and stays.
    fn core(&mut self, sources: &mut Sources, own: Option<&Unit>) -> Option<FileId> {
        let why = match own {
            None => "the project has none",
            Some(unit) if unit.entry.preferred || unit.ports.len() != CORE_PORTS => return None,
            Some(unit) if has_cell(unit, "lut") && has_cell(unit, "ram64x1s") => "it stands in for Xilinx's",
            Some(_) => return None,
        };
        let path = systems::folder(systems::LIBRARY).join(CORE).with_extension("v");
        self.opener.report.chose(format!("module {CORE}"), "Benchtop's own", why);
        Some(sources.add(&path, &systems::read(&path)?))
    }

    fn rom(
        &mut self,
        sources: &mut Sources,
        used: &Use,
        own: Option<&Unit>,
    ) -> Result<Option<FileId>, Diagnostic> {
        let module = &used.name;
        let program = format!("{module}.psm");
        let is_wanted = self.may_replace(&program, own.map(|unit| unit.entry.preferred));
        let ports = own.map_or(&used.named, |unit| &unit.ports);
        let is_rom = ports.iter().all(|port| ROM_PORTS.contains(&port.to_lowercase().as_str()))
            && used.positional <= ROM_PORTS.len();
        if !(is_wanted && is_rom && own.is_none_or(|unit| has_cell(unit, "ramb"))) {
            return Ok(None);
        }
        let has_reset = ports.len().max(used.positional) == ROM_PORTS.len();
        let (file, image) = self.assemble(sources, &program, used.span)?;
        let why = own
            .map_or("it is assembled".into(), |unit| format!("it is assembled in place of {}", unit.entry));
        self.opener.report.chose(format!("module {module}"), sources.path(file).display(), why);
        let text = image.to_verilog(module, if has_reset { Ports::Loader } else { Ports::Plain });
        Ok(Some(sources.add(sources.path(file).with_extension("psm.v"), text.as_bytes())))
    }

    /// Whether to assemble `program`, given whether what it would make exists, and if so whether that is preferred.
    fn may_replace(&self, program: &str, made: Option<bool>) -> bool {
        self.opener.files.named(&written_path(program)).next().is_some()
            && match made {
                Some(is_preferred) => !is_preferred && self.programs.processor == Processor::Kcpsm3,
                None => self.programs.processor != Processor::Other,
            }
    }

    /// Reports all the mistakes but the last, which it returns.
    fn assemble(
        &mut self,
        sources: &mut Sources,
        name: &str,
        at: Span,
    ) -> Result<(FileId, Image), Diagnostic> {
        let file = self.opener.find(sources, name, at)?;
        let image = self.programs.assembled.entry(file).or_insert_with(|| {
            picoblaze::assemble(sources, file).map_err(|mut errors| {
                let last = errors.pop().expect("a program fails only with a mistake");
                self.opener.report.diagnostics.append(&mut errors);
                last
            })
        });
        Ok((file, image.clone()?))
    }
}

impl Finder for Assembling<'_, '_> {
    fn find(&mut self, sources: &mut Sources, name: &str, at: Span) -> Result<FileId, Diagnostic> {
        let path = written_path(name);
        let is = |wanted| has_extension(&path, wanted);
        let program = path.with_extension("psm").to_string_lossy().into_owned();
        let made = self.opener.files.named(&path).map(|entry| entry.preferred).max();
        if !((is("mem") || is("hex")) && self.may_replace(&program, made)) {
            return self.opener.find(sources, name, at);
        }
        let old = made.map(|_| self.opener.find(sources, name, at)).transpose()?;
        let old_image = old.map(|old| Image::parse(sources.text(old)));
        if let (Some(old), Some(None)) = (old, &old_image) {
            return Ok(old);
        }
        let (file, image) = self.assemble(sources, &program, at)?;
        let source = sources.path(file).to_owned();
        self.opener.report.chose(format!("file {name}"), source.display(), "it is assembled");
        if let Some(old) = old.filter(|_| old_image.flatten().is_some_and(|old| old != image)) {
            self.opener.report.diagnostics.push(stale(sources.path(old), &source, at));
        }
        // Without the zeros at its end, a short program fits a memory of fewer words.
        let hex = image.to_hex();
        let text = hex.trim_end_matches("00000\n");
        Ok(sources.add(source.with_extension("psm.hex"), text.as_bytes()))
    }
}

fn has_cell(unit: &Unit, prefix: &str) -> bool {
    unit.uses.iter().any(|used| used.name.to_lowercase().starts_with(prefix))
}

fn stale(image: &Path, program: &Path, at: Span) -> Diagnostic {
    let (image, program) = (image.display(), program.display());
    STALE_PROGRAM
        .at(at, format!("{image} is out of date, so Benchtop runs {program} instead"))
        .help(format!("before building for a real board, run `benchtop asm \"{program}\" -o \"{image}\"`"))
}
