//! Parsing the Verilog and SystemVerilog files, each with the macros that it needs.
//!
//! The vendors' tools let macros carry over from one file to the next. Doing just that would let a testbench or
//! an old copy change the design, so each file is parsed alone, and again after other files only if it missed a
//! macro that they define.

use process::Use;
use rustc_hash::FxHashMap;
use source::{FileId, Sources, Span};
use verilog::{Dialect, ModuleKind, Preprocessor};

use super::{Body, Unit, VerilogFile};
use crate::files::{Entry, Kind, Listing, Opener, Standing};
use crate::report::{ambiguous, prefer_flag};
use crate::vendor::Vendor;

struct Parser<'p, 'a> {
    opener: &'p mut Opener<'a>,
    sources: &'p mut Sources,
    vendor: &'p Vendor<'a>,
    files: Vec<VerilogFile<'a>>,
    /// For each macro, the indices of the files that leave it defined.
    definers: FxHashMap<String, Vec<usize>>,
}

pub fn parse_all<'a>(
    opener: &mut Opener<'a>,
    sources: &mut Sources,
    vendor: &Vendor<'a>,
    opened: &[(&'a Entry, FileId)],
) -> Vec<VerilogFile<'a>> {
    let mut parser = Parser { opener, sources, vendor, files: Vec::new(), definers: FxHashMap::default() };
    let mut base = Preprocessor::default();
    vendor.macros.iter().for_each(|(name, text)| base.define(name, text));
    for &(entry, id) in opened.iter().filter(|(entry, _)| vendor.global_includes.contains(entry)) {
        parser.parse(&mut base, entry, id);
    }
    base.take_missed();

    let mut missed = Vec::new();
    for (index, &(entry, id)) in opened.iter().enumerate() {
        let mut own = base.clone();
        let syntax = parser.parse(&mut own, entry, id);
        own.defined().for_each(|name| parser.definers.entry(name.into()).or_default().push(index));
        missed.push(own.take_missed());
        parser.files.push(VerilogFile { entry, id, syntax, lenders: Vec::new() });
    }
    for (index, missed) in missed.into_iter().enumerate() {
        if opened[index].0.kind != Kind::Header {
            parser.borrow_macros(index, &base, missed);
        }
    }
    // A header is not whole by itself: it was parsed only to learn its macros.
    parser
        .files
        .retain(|file| file.entry.kind != Kind::Header || vendor.global_includes.contains(&file.entry));
    parser.files
}

impl<'a> Parser<'_, 'a> {
    fn parse(&mut self, preprocessor: &mut Preprocessor, entry: &Entry, id: FileId) -> verilog::File {
        let is_plain = entry.kind == Kind::Verilog && !self.vendor.system_verilog.contains(&entry);
        let dialect = if is_plain { Dialect::Verilog } else { Dialect::SystemVerilog };
        self.opener.parsing = Some(id);
        let syntax = verilog::parse(preprocessor, self.sources, self.opener, id, dialect);
        self.opener.parsing = None;
        syntax
    }

    /// Goes round again while a borrowed macro turns out to need another.
    fn borrow_macros(&mut self, index: usize, base: &Preprocessor, mut missed: Vec<(String, bool)>) {
        let mut lenders = Vec::new();
        loop {
            let known = lenders.len();
            for (name, is_test) in missed {
                match self.lender(index, &name, is_test, &lenders) {
                    Ok(lender) => lenders.extend(lender),
                    Err(tied) => {
                        let question = format!("which file's `` `{name} `` {} uses", self.files[index].entry);
                        let error = ambiguous(Span::NONE, question, tied.into_iter().map(prefer_flag));
                        return self.files[index].syntax.diagnostics.insert(0, error);
                    }
                }
            }
            if lenders.len() == known {
                return;
            }
            let mut preprocessor = base.clone();
            for &lender in &lenders {
                self.parse(&mut preprocessor, self.files[lender].entry, self.files[lender].id);
            }
            preprocessor.take_missed();
            self.files[index].syntax =
                self.parse(&mut preprocessor, self.files[index].entry, self.files[index].id);
            self.files[index].lenders = lenders.iter().map(|&lender| self.files[lender].entry).collect();
            missed = preprocessor.take_missed();
        }
    }

    /// The file to take a macro from, unless one of `chosen` has it already.
    fn lender(
        &self,
        borrower: usize,
        name: &str,
        is_test: bool,
        chosen: &[usize],
    ) -> Result<Option<usize>, Vec<&'a Entry>> {
        let definers = self.definers.get(name).map_or(&[][..], Vec::as_slice);
        if definers.iter().any(|definer| *definer == borrower || chosen.contains(definer)) {
            return Ok(None);
        }
        let entry = |index: &usize| self.files[*index].entry;
        let position = |index: usize| self.vendor.files.iter().position(|listed| *listed == entry(&index));
        let is_earlier =
            |index: &usize| position(*index).zip(position(borrower)).is_some_and(|(own, other)| own < other);
        let is_only_macros = |index: &usize| self.files[*index].syntax.modules.is_empty();
        // An `` `ifdef `` is well formed either way, so it sees only what the vendor's tool would surely show it.
        let is_seen = |index: &usize| match self.opener.listing(entry(index)) {
            _ if entry(index).kind == Kind::Header => false,
            Listing::Listed => is_earlier(index) || is_only_macros(index),
            _ => {
                self.vendor.files.is_empty()
                    && is_only_macros(index)
                    && entry(index).standing == Standing::Plain
                    && !self.opener.is_included(entry(index))
            }
        };
        let definition = |index: &usize| {
            let lines = self
                .sources
                .text(self.files[*index].id)
                .lines()
                .map(|line| line.split("//").next().unwrap_or(line));
            let mut words = lines.map(|line| line.split_whitespace().collect::<Vec<_>>());
            words.find(|words| words.starts_with(&["`define", name]))
        };
        let contest = self
            .opener
            .contest(definers.iter().copied().filter(|index| !is_test || is_seen(index)), entry)
            .prefer("the others look like old copies or tests", |index| entry(index).standing)
            .prefer("it is the last before it", |index| position(*index).filter(|_| is_earlier(index)))
            .prefer("it holds only macros", is_only_macros)
            .prefer("it is nearest", |index| entry(&borrower).nearness(entry(index)))
            .unless_alike(|a, b| definition(a) == definition(b));
        match contest.winner() {
            Ok(winner) => Ok(Some(winner.value)),
            Err(tied) if tied.is_empty() => Ok(None),
            Err(tied) => Err(tied.iter().map(entry).collect()),
        }
    }
}

/// A module in an included file is there once for each includer, and once more if that file was parsed itself.
pub fn units<'a>(files: &[VerilogFile<'a>]) -> Vec<Unit<'a>> {
    let mut units = Vec::new();
    for (file_index, file) in files.iter().enumerate() {
        units.extend(file.syntax.modules.iter().enumerate().map(|(index, module)| {
            Unit {
                name: module.name.clone(),
                span: module.span,
                entry: file.entry,
                file: file.id,
                ports: module.ports.clone(),
                uses: module
                    .instantiates
                    .iter()
                    .cloned()
                    .chain(module.packages.iter().map(|name| Use::new(name, module.span)))
                    .collect(),
                can_be_top: module.kind == ModuleKind::Module,
                body: Body::Verilog { file: file_index, module: index },
            }
        }));
    }
    units
}
