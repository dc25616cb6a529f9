//! Finding the design among a project's files: project file, then top, constraints, board and modules.

mod board;
mod compile;
mod hierarchy;
mod picoblaze;
mod pins;
mod sheets;
mod stated;
mod top;

use std::borrow::Cow;
use std::path::PathBuf;

use bench::{Board, Rig};
use netlist::Netlist;
use rustc_hash::FxHashSet;
use source::codes::project::NO_TOP;
use source::{Diagnostic, Sources, Span, has_errors};

use self::sheets::Sheets;
use self::stated::Stated;
use crate::files::{Entry, Listing, Opener};
use crate::hdl::{Hdl, UnitId};
use crate::manifest::Manifest;
use crate::vendor::{self, Vendor};
use crate::{Folder, Options, Param, Project};

/// What `bench::Bench::new` takes.
pub struct Design {
    pub netlist: Netlist,
    /// What the netlist was lowered from.
    pub processes: process::Design,
    pub board: Cow<'static, Board>,
    pub rig: Rig,
}

/// What another tool would need to compile the same design. Paths are as messages show them.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    pub top: String,
    /// The files that the design uses, those with macros and packages first.
    pub hdl: Vec<PathBuf>,
    /// Each included file and memory image, under the name that a source gave it.
    pub named: Vec<(String, PathBuf)>,
    pub macros: Vec<(String, String)>,
    pub params: Vec<Param>,
}

/// The search stopped, and the report says why.
struct Stopped;

struct Builder<'p, 'a> {
    opener: Opener<'a>,
    sources: &'p mut Sources,
    inputs: &'p mut Inputs,
    /// What may explain a failure, but is of no interest otherwise.
    clues: Vec<Diagnostic>,
    /// Why some sources were left out. A design may compile without them, but one of them may have held the real top.
    unread: Vec<Diagnostic>,
}

pub(crate) fn build(folder: &Folder, manifest: Manifest, options: &Options, project: &mut Project) {
    let opener = Opener::new(&folder.files);
    let mut builder = Builder {
        opener,
        sources: &mut project.sources,
        inputs: &mut project.inputs,
        clues: Vec::new(),
        unread: Vec::new(),
    };
    let design = builder.run(folder.named(), manifest, options).ok();
    let mut diagnostics = builder.opener.report.diagnostics;
    project.design = design.filter(|_| !has_errors(&diagnostics));
    if project.design.is_none() {
        diagnostics.splice(0..0, builder.unread);
        diagnostics.append(&mut builder.clues);
    } else {
        diagnostics.extend(builder.unread.into_iter().map(|error| error.ranked(source::Severity::Serious)));
    }
    let mut seen = FxHashSet::default();
    project.diagnostics = diagnostics.iter().filter(|diagnostic| seen.insert(*diagnostic)).cloned().collect();
    project.choices = builder.opener.report.choices;
}

impl<'a> Builder<'_, 'a> {
    fn check<T>(&mut self, result: Result<T, Diagnostic>) -> Result<T, Stopped> {
        result.map_err(|error| {
            self.opener.report.diagnostics.push(error);
            Stopped
        })
    }

    fn run(
        &mut self,
        named: Option<&'a Entry>,
        mut manifest: Manifest,
        options: &Options,
    ) -> Result<Design, Stopped> {
        let stated = Stated::read(&mut self.opener, self.sources, &mut manifest, options);
        let stated = self.check(stated)?;
        let stated_board = stated.board();
        let vendor = self.vendor(named, &stated)?;
        let hdl = Hdl::read(&mut self.opener, self.sources, &vendor);
        let hdl = self.check(hdl)?;
        self.clues.extend(vendor.lost.iter().cloned());
        self.unread.clone_from(&hdl.unreadable);
        let sheets = Sheets::read(&mut self.opener, self.sources, &stated.constraints, stated_board);
        let sheets = self.check(sheets)?;

        let top_id = self.top(&hdl, &sheets, &stated, &vendor, named.filter(|entry| entry.kind.is_hdl()))?;
        let top = &hdl.units[top_id];
        let fit = sheets.choose(&mut self.opener, top);
        let fit = self.check(fit)?;
        let faults = fit.sheets.iter().flat_map(|sheet| &sheet.constraints.diagnostics);
        self.opener
            .report
            .diagnostics
            .extend(faults.chain(sheets.faults().filter(|_| fit.pinned == 0)).cloned());
        // The sources are compiled even if the board is unknown, so that their faults are shown too.
        let board = board::choose(top, &fit, stated.board.clone(), vendor.device.as_deref());
        let board = self.check(board).map(|(board, why)| {
            self.opener.report.chose("board", &board.name, why);
            board
        });

        self.inputs.macros.clone_from(&vendor.macros);
        // The project file's parameters are for its own top.
        let is_its_top = vendor.top.as_ref().is_some_and(|declared| declared.text == top.name);
        let declared =
            vendor.params.iter().filter(|_| is_its_top).map(|param| (param.clone(), "the project"));
        self.set_params(declared.chain(stated.params.iter().cloned()));
        let presets = board::presets(board.as_deref().ok(), vendor.device.as_deref(), &fit);
        let presets = if options.no_presets { process::Presets::None } else { presets };
        let (netlist, processes) = self.compile(&hdl, top_id, &vendor, presets)?;
        let mut board = board?;

        let mut rig = Rig::default();
        rig.stock_board = options.stock_board && manifest.script.is_none();
        rig.pins = self.pins(&netlist, &mut board, &fit, &sheets);
        let attached = (!options.attached.is_empty())
            .then(|| self.sources.add("parts attached in the page", options.attached.as_bytes()));
        for file in manifest.wiring().into_iter().chain(attached) {
            let read = rig.read(self.sources, file, &board);
            self.check(read)?;
        }
        Ok(Design { netlist, processes, board, rig })
    }

    fn vendor(&mut self, named: Option<&'a Entry>, stated: &Stated) -> Result<Vendor<'a>, Stopped> {
        let project_file = named.filter(|entry| entry.kind.is_project_file());
        if stated.has_sources && project_file.is_none() {
            return Ok(Vendor::default());
        }
        let stem =
            named.filter(|entry| entry.kind.is_hdl()).and_then(|entry| entry.path.file_stem()?.to_str());
        let top = stated.top.as_ref().map(|(top, _)| top.text.as_str()).or(stem);
        let vendor = vendor::choose(&mut self.opener, self.sources, project_file, top, stated.board());
        // An HDL file that was named is used, whatever a project file beside it says.
        named.filter(|entry| entry.kind.is_hdl()).inspect(|entry| self.opener.list(entry, Listing::Listed));
        if stem.is_some() { Ok(vendor.unwrap_or_default()) } else { self.check(vendor) }
    }

    fn top(
        &mut self,
        hdl: &Hdl<'a>,
        sheets: &Sheets<'a>,
        stated: &Stated,
        vendor: &Vendor,
        file: Option<&Entry>,
    ) -> Result<UnitId, Stopped> {
        let search = top::Search { opener: &self.opener, sources: self.sources, hdl, sheets };
        let mut notes = Vec::new();
        let infer = || search.infer(file, stated.board());
        let mut is_inferred = false;
        let mut found = match (&stated.top, &vendor.top) {
            (Some((name, who)), _) if file.is_none() || name.span == Span::NONE => {
                search.named(name, file).map(|id| (id, format!("{who} names it")))
            }
            (_, Some(name)) if file.is_none() => match search.declared(name) {
                Err(warning) if !warning.is_error() => {
                    notes.push(warning);
                    is_inferred = true;
                    infer()
                }
                declared => declared.map(|id| (id, "the project names it".into())),
            },
            _ => {
                is_inferred = file.is_none();
                infer()
            }
        };
        if is_inferred || found.is_err() {
            let rivals = search.broken_rivals(found.as_ref().ok().map(|(id, _)| *id));
            notes.extend(rivals.flat_map(|file| file.diagnostics()).cloned());
        }
        let is_hidden_by_faults = has_errors(&notes);
        let copy = found.as_ref().ok().and_then(|(id, _)| search.copies(*id, file));
        let may_be_mistyped = stated.top.is_some() && !hdl.units.is_empty();
        if !may_be_mistyped
            && let Some(cause) = found.as_ref().err().and_then(|error| self.outside(error, vendor))
        {
            self.clues.clear();
            notes.retain(Diagnostic::is_error);
            found = Err(cause);
        }
        self.opener.report.diagnostics.append(&mut notes);
        let (id, why) = self.check(found)?;
        if is_hidden_by_faults {
            return Err(Stopped);
        }
        self.inputs.top.clone_from(&hdl.units[id].name);
        self.opener.report.chose("top", &self.inputs.top, why);
        if let Some(winner) = copy {
            let top = &hdl.units[id];
            self.opener.report.chose_file(&format!("module {}", top.name), top.span, top.entry, &winner);
        }
        Ok(id)
    }

    /// The likely cause if there is no top: the sources are where the project may not read them.
    fn outside(&self, error: &Diagnostic, vendor: &Vendor) -> Option<Diagnostic> {
        let link = || self.opener.files.escaped_sources(Span::NONE);
        vendor.above.clone().or_else(link).filter(|_| *error.code == NO_TOP)
    }

    /// Of two values for one parameter, the later wins.
    fn set_params(&mut self, params: impl DoubleEndedIterator<Item = (Param, &'static str)>) {
        let mut names = FxHashSet::default();
        for (param, who) in params.rev().filter(|(param, _)| names.insert(param.name.clone())) {
            self.opener.report.chose(
                format!("parameter {}", param.name),
                &param.value,
                format!("{who} sets it"),
            );
            self.inputs.params.push(param);
        }
    }
}
