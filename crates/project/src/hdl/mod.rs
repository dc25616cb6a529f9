//! Every module that the project's HDL files define, whatever the language.

mod ip;
mod missing;
mod mixed;
mod packaged;
mod processor;
mod verilog;
mod vhdl;

use process::Use;
use rustc_hash::FxHashMap;
use source::codes::hdl::LIMIT;
use source::limits::{HDL_BYTES, exceeded, size};
use source::{Diagnostic, FileId, Sources, Span};

pub use self::ip::VendorIp;
pub use self::vhdl::VhdlFile;
pub use mixed::Mixed;
pub use processor::processor;

use crate::files::{Entry, Kind, Opener};
use crate::vendor::Vendor;

/// An index into [`Hdl::units`].
pub type UnitId = usize;

/// A module, interface, package or entity.
pub struct Unit<'a> {
    pub name: String,
    pub span: Span,
    pub entry: &'a Entry,
    /// The file that was parsed, which may have included the one that `span` is in.
    pub file: FileId,
    pub ports: Vec<String>,
    /// The units that it may need.
    pub uses: Vec<Use>,
    pub can_be_top: bool,
    pub body: Body,
}

impl Unit<'_> {
    pub fn is_vhdl(&self) -> bool {
        matches!(self.body, Body::Vhdl { .. })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Body {
    /// Indices into [`Hdl::verilog`] and into that file's modules.
    Verilog { file: usize, module: usize },
    /// Indices into [`Hdl::vhdl`] and into that file's units.
    Vhdl { file: usize, unit: usize },
}

pub struct VerilogFile<'a> {
    pub entry: &'a Entry,
    pub id: FileId,
    pub syntax: ::verilog::File,
    /// The files whose macros it uses without including them.
    pub lenders: Vec<&'a Entry>,
}

impl VerilogFile<'_> {
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.syntax
            .diagnostics
            .iter()
            .chain(self.syntax.modules.iter().flat_map(|module| &module.diagnostics))
    }
}

pub struct Hdl<'a> {
    pub units: Vec<Unit<'a>>,
    pub verilog: Vec<VerilogFile<'a>>,
    pub vhdl: Vec<VhdlFile<'a>>,
    /// Why some files could not be opened, or were too long to parse.
    pub unreadable: Vec<Diagnostic>,
    by_name: FxHashMap<String, Vec<UnitId>>,
}

impl<'a> Hdl<'a> {
    pub fn read(
        opener: &mut Opener<'a>,
        sources: &mut Sources,
        vendor: &Vendor<'a>,
    ) -> Result<Hdl<'a>, Diagnostic> {
        packaged::admit(opener, sources);
        let (mut opened, mut unreadable, mut bytes) = (Vec::new(), Vec::new(), 0);
        for entry in opener.files.entries() {
            let is_source = entry.kind.is_hdl() && !ip::is_wrapper(opener.files, entry);
            if (is_source || entry.kind == Kind::Header) && opener.is_candidate(entry) {
                match opener.open(sources, entry, Span::NONE) {
                    Ok(file) if ::ip::is_wrapper(sources.text(file)) => {}
                    Ok(file) => {
                        bytes += sources.text(file).len();
                        if bytes > HDL_BYTES {
                            let what = "with this file, the folder holds too much HDL";
                            let error = exceeded(Span::new(file, 0..0), what, size(HDL_BYTES));
                            return Err(error.help("put the project in a folder of its own"));
                        }
                        opened.push((entry, file));
                    }
                    Err(error) => unreadable.push(error),
                }
            }
        }
        let (vhdl, verilog): (Vec<_>, Vec<_>) =
            opened.into_iter().partition(|(entry, _)| entry.kind == Kind::Vhdl);
        let verilog = verilog::parse_all(opener, sources, vendor, &verilog);
        let mut units = verilog::units(&verilog);
        let vhdl: Vec<_> = vhdl
            .into_iter()
            .map(|(entry, id)| VhdlFile { entry, id, syntax: ::vhdl::parse(sources, id) })
            .collect();
        units.extend(vhdl::units(&vhdl));
        let bare =
            verilog.iter().filter(|file| file.syntax.modules.is_empty()).map(|file| &file.syntax.diagnostics);
        let bare = bare.chain(
            vhdl.iter().filter(|file| file.syntax.units.is_empty()).map(|file| &file.syntax.diagnostics),
        );
        unreadable.extend(bare.flatten().filter(|fault| fault.code == &LIMIT).cloned());

        let mut by_name = FxHashMap::<String, Vec<UnitId>>::default();
        for (id, unit) in units.iter().enumerate() {
            by_name.entry(unit.name.to_lowercase()).or_default().push(id);
        }
        Ok(Hdl { units, verilog, vhdl, unreadable, by_name })
    }

    /// Every definition of a name. VHDL's names have no letter case.
    pub fn named(&self, name: &str) -> impl Iterator<Item = UnitId> {
        self.named_in_any_case(name)
            .filter(move |&id| self.units[id].name == name || self.units[id].is_vhdl())
    }

    /// Every definition of a name that `user` may mean.
    pub fn named_by(&self, user: &Unit, name: &str) -> Vec<UnitId> {
        if user.is_vhdl() { self.named_in_any_case(name).collect() } else { self.named(name).collect() }
    }

    pub fn vhdl_library(&self, chosen: &[UnitId]) -> ::vhdl::Library<'_> {
        let mut library = vhdl::library(&self.vhdl);
        for &id in chosen {
            if let Body::Vhdl { file, unit } = self.units[id].body {
                library.prefer(&self.vhdl[file].syntax.units[unit]);
            }
        }
        library
    }

    /// The file of a VHDL unit, and then those of its architectures or its body.
    pub fn vhdl_files(&self, library: &::vhdl::Library, id: UnitId) -> Vec<&VhdlFile<'a>> {
        let Body::Vhdl { file, unit } = self.units[id].body else { return Vec::new() };
        let own = &self.vhdl[file];
        let bodies =
            library.bodies(&own.syntax.units[unit]).into_iter().filter(|body| body.span.file != own.id);
        let others = bodies.filter_map(|body| self.vhdl.iter().find(|file| file.id == body.span.file));
        std::iter::once(own).chain(others).collect()
    }

    fn named_in_any_case(&self, name: &str) -> impl Iterator<Item = UnitId> + use<'_> {
        self.by_name.get(&name.to_lowercase()).into_iter().flatten().copied()
    }

    /// For each unit, whether one of `parents` has it somewhere below.
    pub fn below(&self, parents: impl IntoIterator<Item = UnitId>) -> Vec<bool> {
        let mut below = vec![false; self.units.len()];
        let mut stack: Vec<UnitId> = parents.into_iter().collect();
        while let Some(parent) = stack.pop() {
            let parent = &self.units[parent];
            for name in parent
                .uses
                .iter()
                .map(|used| &used.name)
                .filter(|name| !name.eq_ignore_ascii_case(&parent.name))
            {
                stack.extend(
                    self.named_in_any_case(name).filter(|&child| !std::mem::replace(&mut below[child], true)),
                );
            }
        }
        below
    }
}

/// The names in a text, with no regard for comments.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
