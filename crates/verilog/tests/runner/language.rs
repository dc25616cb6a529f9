//! What is Verilog's own in the runner. The VHDL front end's tests use all the rest too.

use benchtop_verilog::{Dialect, Library, ModuleKind, Preprocessor, parse};
use process::{Design, NoForeign};
use source::{Code, Diagnostic, FileId, Finder, Sources, codes};

pub const COMMENT: &str = "//";
pub const EXTENSIONS: &[&str] = &["v", "sv"];
/// The heading of its table in `docs/languages.md`.
pub const LENIENCIES: &str = "# Leniencies in Verilog";

/// Those whose examples in `docs/diagnostics.md` are in this language.
pub fn codes() -> impl Iterator<Item = &'static &'static Code> {
    codes::hdl::ALL.iter().chain(codes::verilog::ALL).chain(codes::process::ALL)
}

pub fn elaborate(sources: &mut Sources, finder: &mut dyn Finder, file: FileId) -> (Design, Vec<Diagnostic>) {
    let is_plain = sources.path(file).extension() == Some("v".as_ref());
    let dialect = if is_plain { Dialect::Verilog } else { Dialect::SystemVerilog };
    let parsed = parse(&mut Preprocessor::default(), sources, finder, file, dialect);
    let mut library = Library::default();
    library.add_file(&parsed);
    let modules = parsed.modules.iter().filter(|module| module.kind == ModuleKind::Module);
    match modules.min_by_key(|module| &*module.name != "top") {
        Some(top) => benchtop_verilog::elaborate(&library, &top.name, &[], sources, finder, &mut NoForeign),
        None => (Design::default(), parsed.diagnostics.clone()),
    }
}
