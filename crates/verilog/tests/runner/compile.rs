//! From the text of one file to a netlist.

use std::path::Path;

use netlist::Netlist;
use source::{Diagnostic, FileId, Finder, Sources, Span, codes, has_errors};

pub struct Compiled {
    pub sources: Sources,
    file: FileId,
    pub diagnostics: Vec<Diagnostic>,
    pub netlist: Option<Netlist>,
}

impl Compiled {
    pub fn text(&self) -> &str {
        self.sources.text(self.file)
    }

    pub fn report(&self) -> String {
        self.diagnostics.iter().map(|fault| fault.render(&self.sources, false) + "\n").collect()
    }
}

/// Gives the contents of a file by its name.
type Files<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

struct Neighbours<'a>(Files<'a>);

impl Finder for Neighbours<'_> {
    fn find(&mut self, sources: &mut Sources, name: &str, at: Span) -> Result<FileId, Diagnostic> {
        let missing =
            || codes::hdl::UNKNOWN_NAME.at(at, format!("the test has no file `{name}`")).help("add it");
        Ok(sources.add(name, &self.0(name).ok_or_else(missing)?))
    }
}

/// With the files that lie beside `path`.
pub fn compile_beside(path: &Path, bytes: &[u8]) -> Compiled {
    compile(path, bytes, &|name| std::fs::read(path.with_file_name(name)).ok())
}

pub fn compile(path: &Path, bytes: &[u8], neighbours: Files) -> Compiled {
    let (mut sources, mut finder) = (Sources::default(), Neighbours(neighbours));
    let file = sources.add(path, bytes);
    let (design, mut diagnostics) = crate::language::elaborate(&mut sources, &mut finder, file);
    let netlist = if has_errors(&diagnostics) { None } else { process::lower(&design, &mut diagnostics) };
    Compiled { sources, file, diagnostics, netlist }
}
