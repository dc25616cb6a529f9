//! Choosing the top: the module that was named, or else the one whose ports the constraints name.

use bench::Board;
use rustc_hash::FxHashMap;
use source::codes::project::{NO_TOP, STALE_PROJECT};
use source::{Diagnostic, Sources, Span, some_of};

use super::board::named_ports;
use super::hierarchy::definitions;
use super::sheets::{Fit, Sheets};
use crate::contest::{Contest, Winner};
use crate::files::{Entry, Opener, Origin};
use crate::hdl::{Hdl, UnitId, VerilogFile, words};
use crate::report::{ambiguous, prefer_flag};
use crate::word::Word;

pub struct Search<'s, 'a> {
    pub opener: &'s Opener<'a>,
    pub sources: &'s Sources,
    pub hdl: &'s Hdl<'a>,
    pub sheets: &'s Sheets<'a>,
}

/// The top, and why it is the top.
pub type Top = (UnitId, String);

impl<'a> Search<'_, 'a> {
    fn fit(&self, id: UnitId) -> Fit<'_, 'a> {
        self.sheets.fit(self.opener, &self.hdl.units[id])
    }

    fn modules(&self) -> impl Iterator<Item = UnitId> {
        (0..self.hdl.units.len())
            .filter(|&id| self.hdl.units[id].can_be_top && self.hdl.units[id].entry.origin != Origin::Library)
    }

    /// The definitions of a top's name, those in `file` if it has one.
    fn rivals(&self, name: &str, file: Option<&Entry>) -> Contest<UnitId> {
        let unit = |id: &UnitId| &self.hdl.units[*id];
        let mut candidates: Vec<_> = self.hdl.named(name).filter(|id| unit(id).can_be_top).collect();
        if candidates.iter().any(|id| Some(unit(id).entry) == file) {
            candidates.retain(|id| Some(unit(id).entry) == file);
        }
        let contest =
            definitions(self.opener, self.sources, self.hdl, candidates, |id| self.fit(*id).is_close());
        let contest = contest.prefer("it fits the constraints best", |id| self.fit(*id).score());
        self.by_file_name(contest)
    }

    /// How `top` won over other definitions of its name.
    pub fn copies(&self, top: UnitId, file: Option<&Entry>) -> Option<Winner<UnitId>> {
        self.rivals(&self.hdl.units[top].name, file).winner().ok().filter(|winner| winner.value == top)
    }

    /// The module of this name, from `file` if that has one.
    pub fn named(&self, name: &Word, file: Option<&Entry>) -> Result<UnitId, Diagnostic> {
        match self.rivals(&name.text, file).winner() {
            Ok(winner) => Ok(winner.value),
            Err(tied) if tied.is_empty() => {
                let names = || self.modules().map(|id| self.hdl.units[id].name.as_str());
                let error = NO_TOP.at(name.span, format!("there is no module `{}` to be the top", name.text));
                let listed = names().next().map(|_| format!("the modules are {}", some_of(names())));
                Err(Diagnostic { help: listed, ..error }.suggest(&name.text, names()))
            }
            Err(tied) => Err(self.tie(&tied)),
        }
    }

    /// The top that the vendor's project file declares. The error is a warning if it should be passed over.
    pub fn declared(&self, name: &Word) -> Result<UnitId, Diagnostic> {
        let stale =
            |fault: &str| STALE_PROJECT.at(name.span, format!("the project's top `{}` {fault}", name.text));
        // A top that does not parse, or is a schematic, must not quietly give way to another module.
        let has_file = self.opener.files.entries().any(|entry| {
            entry.has_stem(&name.text) && entry.kind.defines_modules() && self.opener.is_candidate(entry)
        });
        match self.named(name, None) {
            Ok(id)
                if self.fit(id).pinned == 0
                    && self.is_whole(id)
                    && self.modules().any(|other| self.fit(other).is_close()) =>
            {
                Err(stale("has none of the ports that the constraints name"))
            }
            Err(error) if error.code == &NO_TOP && !has_file => Err(stale("is in none of its files")),
            found => found,
        }
    }

    fn is_whole(&self, id: UnitId) -> bool {
        let mut file = self.hdl.verilog.iter().filter(|file| file.id == self.hdl.units[id].file);
        file.all(|file| !file.diagnostics().any(Diagnostic::is_error))
    }

    /// The top among the modules of `file`, or of the whole project.
    pub fn infer(&self, file: Option<&Entry>, board: Option<&Board>) -> Result<Top, Diagnostic> {
        let units = &self.hdl.units;
        let modules: Vec<_> =
            self.modules().filter(|&id| file.is_none_or(|file| units[id].entry == file)).collect();
        let fits: FxHashMap<_, _> =
            modules.iter().map(|&id| (id, self.fit(id))).filter(|(_, fit)| fit.pinned > 0).collect();
        let contest = if fits.is_empty() {
            // Testbenches have no ports.
            let has_ports = |id: &UnitId| !units[*id].ports.is_empty();
            let below = self.hdl.below(modules.iter().copied().filter(has_ports));
            let contest = self
                .opener
                .contest(modules.iter().copied().filter(|&id| has_ports(&id) && !below[id]), |&id| {
                    units[id].entry
                });
            contest.prefer("the others look like old copies or tests", |&id| units[id].entry.standing).prefer(
                "its ports are named as the board's signals",
                |&id| {
                    let boards = board.map_or(Board::all(), std::slice::from_ref);
                    boards.iter().any(|board| named_ports(&units[id], board) == units[id].ports.len())
                },
            )
        } else {
            self.by_constraints(&modules, &fits)
        };
        let alike = |a: &UnitId, b: &UnitId| units[*a].name == units[*b].name;
        let contest = contest.prefer("its file is named after it", |&id| {
            file.is_some_and(|file| file.has_stem(&units[id].name))
        });
        let contest = if fits.is_empty() { self.by_size(contest, &modules) } else { contest };
        let mut is_largest = false;
        let top = match contest.winner() {
            Ok(winner) => {
                is_largest = winner.guessed;
                winner.value
            }
            Err(tied) if tied.is_empty() => {
                let place = file.map_or("the project".into(), Entry::to_string);
                let error = NO_TOP.at(Span::NONE, format!("{place} has no module with ports to be the top"));
                return Err(error.help("Benchtop looks in the files that end in .v, .sv, .vhd and .vhdl"));
            }
            Err(tied) if tied.iter().all(|id| alike(id, &tied[0])) => {
                self.by_file_name(definitions(self.opener, self.sources, self.hdl, tied, |_| true))
                    .winner()
                    .map_err(|tied| self.tie(&tied))?
                    .value
            }
            Err(tied) => return Err(self.tie(&tied)),
        };
        let why = match fits.get(&top) {
            Some(fit) => {
                format!("the constraints name {} of its {} ports", fit.pinned, units[top].ports.len())
            }
            None if is_largest => "no other module instantiates it, and most are under it".into(),
            None => "no other module instantiates it".into(),
        };
        Ok((top, why))
    }

    /// Beside a design that holds most of the modules with ports, much smaller ones are left-overs.
    fn by_size(&self, roots: Contest<UnitId>, modules: &[UnitId]) -> Contest<UnitId> {
        /// Each is measured against all the modules, and so many cannot be left-overs.
        const MOST_ROOTS: usize = 64;
        let size =
            |id: &UnitId| (self.hdl.below([*id]).into_iter().filter(|&is_below| is_below).count(), *id);
        let mut sizes: Vec<_> = roots.left().iter().take(MOST_ROOTS).map(size).collect();
        sizes.sort_unstable();
        let all = modules.iter().filter(|&&id| !self.hdl.units[id].ports.is_empty()).count();
        let largest = match sizes[..] {
            [.., (second, _), (first, id)] if 2 * first > all && first >= 3 * (second + 1) => Some(id),
            _ => None,
        };
        roots.guess("most modules are under it", |&id| Some(id) == largest)
    }

    /// Among copies of one module, the one in `game.v` is likelier than the one in `spare.v`.
    fn by_file_name(&self, copies: Contest<UnitId>) -> Contest<UnitId> {
        let units = &self.hdl.units;
        copies.guess("its file is named after it", |&id| units[id].entry.has_stem(&units[id].name))
    }

    fn by_constraints(&self, modules: &[UnitId], fits: &FxHashMap<UnitId, Fit>) -> Contest<UnitId> {
        let units = &self.hdl.units;
        let fitting = || modules.iter().copied().filter(|id| fits.contains_key(id));
        let main = |id: &UnitId| &fits[id].sheets[0].entry.path;
        let below_whole = self.hdl.below(fitting().filter(|id| fits[id].is_whole() && fits[id].pinned > 1));
        // Choosing among copies of an inner module must not make it the top, just because it has a `clk` too.
        let is_inner = |id: &UnitId| below_whole[*id] && !fits[id].is_whole();
        let outer = Contest::new(fitting())
            .prefer("--prefer names it", |id| units[*id].entry.preferred && !is_inner(id))
            .prefer("--prefer names its constraints", |id| fits[id].sheets[0].entry.preferred)
            .prefer("the project lists its constraints", |id| self.opener.listing(fits[id].sheets[0].entry))
            .prefer("the others are under it", |&id| !below_whole[id]);

        // Scores are compared only under one file: two labs in a folder, each with its own, are a real tie.
        let mut best = FxHashMap::default();
        for id in outer.left() {
            best.entry(main(id))
                .and_modify(|score| *score = fits[id].score().max(*score))
                .or_insert(fits[id].score());
        }
        let leaders = outer.prefer("it fits the constraints best", |id| best[main(id)] == fits[id].score());
        let below = self.hdl.below(leaders.left().iter().copied());
        let mut parts = FxHashMap::default();
        for id in leaders.left() {
            parts.extend(fits[id].sheets[1..].iter().map(|sheet| (&sheet.entry.path, fits[id].score())));
        }
        leaders
            .prefer("the others are under it", |&id| !below[id])
            .prefer("the others fit only a part of its constraints", |id| {
                parts.get(main(id)).is_none_or(|&score| score <= fits[id].score())
            })
            .prefer("the others hardly fit their constraints", |id| fits[id].is_close())
            .prefer("the project lists it", |&id| {
                (self.opener.listing(units[id].entry), units[id].entry.origin)
            })
            .prefer("the others look like old copies or tests", |id| {
                (units[*id].entry.standing, fits[id].sheets[0].entry.standing)
            })
    }

    fn tie(&self, tied: &[UnitId]) -> Diagnostic {
        let units = || tied.iter().map(|&id| &self.hdl.units[id]);
        let flags = units().map(|unit| match units().filter(|other| other.name == unit.name).count() {
            1 => format!("--top {}  ({})", unit.name, unit.entry),
            _ => format!("--top {} {}", unit.name, prefer_flag(unit.entry)),
        });
        ambiguous(Span::NONE, "which module is the top", flags)
    }

    /// The files that would have given a better top than `found` if they had parsed. While a student types, a
    /// module under the top must not take its place.
    pub fn broken_rivals(&self, found: Option<UnitId>) -> impl Iterator<Item = &VerilogFile<'a>> {
        let fit = found.map(|id| self.fit(id));
        let ports = fit
            .as_ref()
            .and_then(|fit| fit.sheets.first().copied())
            .or(self.sheets.any())
            .map(|sheet| &sheet.ports);
        let pinned = fit.map_or(0, |fit| fit.pinned);
        self.hdl.verilog.iter().filter(move |file| {
            let is_rival = found.is_none_or(|id| {
                self.hdl.units[id].file != file.id && file.entry.standing >= self.hdl.units[id].entry.standing
            });
            is_rival
                && file.diagnostics().any(Diagnostic::is_error)
                && found.is_none_or(|id| {
                    let top = self.hdl.units[id].name.to_lowercase();
                    let matters = |word: &String| {
                        word == "output" || *word == top || ports.is_some_and(|ports| ports.contains(word))
                    };
                    let words: rustc_hash::FxHashSet<_> =
                        words(self.sources.text(file.id)).map(str::to_lowercase).filter(matters).collect();
                    let named = ports.map(|ports| ports.iter().filter(|port| words.contains(*port)).count());
                    words.contains("output") && named.map_or(words.contains(&top), |named| named > pinned)
                })
        })
    }
}
