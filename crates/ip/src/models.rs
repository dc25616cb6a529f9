//! The SystemVerilog that gives the cells their behaviour.

use process::{Build, NoForeign, Port, Request};
use rustc_hash::FxHashMap;
use source::codes::project::INTERNAL;
use source::{Diagnostic, FileId, Finder, Sources, Span};
use verilog::{Dialect, Library, Preprocessor};

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../models/", $name, ".sv")))),*] };
}

const FILES: &[(&str, &str)] =
    files!["buffers", "clock_gates", "ddr", "logic", "lut_ram", "block_ram", "fifo", "arithmetic", "xadc"];

/// A file is parsed when the first of its modules is needed, and holds all that they need in turn.
#[derive(Default)]
pub struct Models {
    parsed: FxHashMap<&'static str, (FileId, verilog::File)>,
}

impl Models {
    /// `request` names a model as `file/module`.
    pub fn instantiate(&mut self, request: &Request, build: &mut Build) -> Vec<Port> {
        let (file, module) = request.module.split_once('/').unwrap_or((request.module, request.module));
        let &(name, text) = FILES.iter().find(|(name, _)| *name == file).expect("cells name known files");
        let (_, syntax) = self.parsed.entry(name).or_insert_with(|| {
            let id = build.sources.add(format!("<benchtop>/models/{name}.sv"), text.as_bytes());
            let preprocessor = &mut Preprocessor::default();
            (id, verilog::parse(preprocessor, build.sources, &mut NoFiles, id, Dialect::SystemVerilog))
        });
        let mut library = Library::default();
        library.add_file(syntax);
        verilog::instantiate(&library, &Request { module, ..*request }, build, &mut NoForeign)
            .expect("cells name known models")
    }

    pub fn holds(&self, span: Span) -> bool {
        self.parsed.values().any(|(file, _)| *file == span.file)
    }
}

struct NoFiles;

impl Finder for NoFiles {
    fn find(&mut self, _: &mut Sources, name: &str, at: Span) -> Result<FileId, Diagnostic> {
        Err(INTERNAL.at(at, format!("a model includes `{name}`")))
    }
}
