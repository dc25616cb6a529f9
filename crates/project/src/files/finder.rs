//! Opening files, and finding the ones that sources and project files name.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use source::codes::project::{MISSING_FILE, OUTSIDE_PROJECT};
use source::{Diagnostic, FileId, Finder, Sources, Span};

use super::{Entry, Files, Standing, lower_name, normal, shared_tail, written_path};
use crate::contest::{Contest, Winner};
use crate::report::{Report, ambiguous, prefer_flag};

/// What the vendor's project file or `benchtop.toml` says of a file, from least to most wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Listing {
    Excluded,
    Unlisted,
    /// Listed, but not under the top when the project was saved.
    Idle,
    Listed,
}

pub struct Found<'a> {
    /// The file that was being parsed, or none for a memory file.
    pub by: Option<FileId>,
    pub name: String,
    pub at: Span,
    pub winner: Winner<&'a Entry>,
}

pub struct Opener<'a> {
    pub files: &'a Files,
    pub report: Report,
    /// The folder that the vendor's tool runs in.
    pub working_folder: Option<PathBuf>,
    pub include_folders: Vec<PathBuf>,
    /// The file whose includes are being found, or none once the design is being elaborated.
    pub parsing: Option<FileId>,
    /// Each file that a source named. Choices made for one are reported only if the design uses that source.
    pub found: Vec<Found<'a>>,
    /// Generated files that hold HDL which nothing else in the project does.
    pub admitted: FxHashSet<&'a Path>,
    listings: FxHashMap<&'a Path, Listing>,
    ids: FxHashMap<&'a Path, FileId>,
    entries: FxHashMap<FileId, &'a Entry>,
}

impl<'a> Opener<'a> {
    pub fn new(files: &'a Files) -> Self {
        Opener {
            files,
            report: Report::default(),
            working_folder: None,
            include_folders: Vec::new(),
            parsing: None,
            found: Vec::new(),
            admitted: FxHashSet::default(),
            listings: FxHashMap::default(),
            ids: FxHashMap::default(),
            entries: FxHashMap::default(),
        }
    }

    pub fn open(&mut self, sources: &mut Sources, entry: &'a Entry, at: Span) -> Result<FileId, Diagnostic> {
        if let Some(&file) = self.ids.get(&*entry.path) {
            return Ok(file);
        }
        let file = sources.add(&entry.shown, &entry.read(at)?);
        self.ids.insert(&entry.path, file);
        self.entries.insert(file, entry);
        Ok(file)
    }

    pub fn list(&mut self, entry: &'a Entry, listing: Listing) {
        let known = self.listings.entry(&entry.path).or_insert(listing);
        *known = listing.max(*known);
    }

    pub fn listing(&self, entry: &Entry) -> Listing {
        self.listings.get(&*entry.path).copied().unwrap_or(Listing::Unlisted)
    }

    pub fn is_included(&self, entry: &Entry) -> bool {
        self.found.iter().any(|found| found.winner.value == entry)
    }

    /// Whether a file is looked at without being asked for by name.
    pub fn is_candidate(&self, entry: &Entry) -> bool {
        entry.preferred && entry.standing != Standing::Generated
            || match self.listing(entry) {
                Listing::Excluded => false,
                Listing::Unlisted => {
                    entry.standing != Standing::Generated || self.admitted.contains(&*entry.path)
                }
                Listing::Idle | Listing::Listed => true,
            }
    }

    /// Starts a contest with the rules that hold for files of every kind.
    pub fn contest<T>(
        &self,
        candidates: impl IntoIterator<Item = T>,
        entry: impl Fn(&T) -> &'a Entry,
    ) -> Contest<T> {
        Contest::new(candidates)
            .prefer("--prefer names it", |one| entry(one).preferred)
            .prefer("the project lists it", |one| self.listing(entry(one)))
            .prefer("the others are generated", |one| entry(one).standing != Standing::Generated)
            .prefer("the others are not the project's own", |one| entry(one).origin)
    }

    /// The files that a path may mean which is wrong on this machine, by its name and its last folders.
    pub fn by_name(&self, path: &Path) -> Contest<&'a Entry> {
        self.contest(self.files.named(path), |entry| entry)
            .prefer("its folders are named as in the path", |entry| shared_tail(&entry.path, path))
            .prefer("the others look like old copies", |entry| entry.standing)
            .unless_alike(|a, b| a.is_copy_of(b))
    }

    /// Why nothing was found for `path`, which is relative to `folder`.
    pub fn missing(&self, folder: &Path, path: &Path, at: Span) -> Diagnostic {
        let name = lower_name(path);
        let whole = normal(&folder.join(path));
        let link = self
            .files
            .escapes
            .iter()
            .find(|(link, _)| path.iter().any(|part| Some(part) == link.file_name()));
        if let Some((link, target)) = link {
            return escape(link, target, at);
        }
        if !self.files.covers(&whole) {
            let error =
                OUTSIDE_PROJECT.at(at, format!("`{}` is outside the project's folder", path.display()));
            let folder = whole.parent().unwrap_or(&whole).display();
            return error.help(format!("copy it into the project, or add `--allow \"{folder}\"`"));
        }
        let error = MISSING_FILE.at(at, format!("cannot find `{}`", path.display()));
        error
            .help("put it anywhere in the project's folder")
            .suggest(&name, self.files.by_name.keys().map(String::as_str))
    }

    fn locate(&self, name: &str, at: Span) -> Result<Winner<&'a Entry>, Diagnostic> {
        let path = written_path(name);
        let writer = self.entries.get(&at.file).copied();
        let beside = writer.map_or(&*self.files.root, Entry::folder);
        let includes = self.include_folders.iter().map(PathBuf::as_path);
        let mut folders = self
            .working_folder
            .as_deref()
            .into_iter()
            .chain([beside])
            .chain(includes)
            .chain([&*self.files.root]);
        // A copy in a build folder may be stale, and `--prefer` overrules the usual places.
        let is_overruled = self.files.named(&path).any(|entry| entry.preferred);
        let is_sound =
            |entry: &&Entry| entry.standing != Standing::Generated && entry.preferred == is_overruled;
        if let Some(entry) = folders.find_map(|folder| self.files.at(&folder.join(&path)).filter(is_sound)) {
            return Ok(Winner { value: entry, why: None, guessed: false });
        }
        let nearness = |entry: &&Entry| writer.map(|writer| writer.nearness(entry));
        match self.by_name(&path).guess("it is nearest to the source that names it", nearness).winner() {
            Ok(winner) => Ok(Winner { why: winner.why.or(Some("it was found by its name")), ..winner }),
            Err(tied) if tied.is_empty() => Err(self.missing(beside, &path, at)),
            Err(tied) => {
                Err(ambiguous(at, format!("which file `{name}` means"), tied.into_iter().map(prefer_flag)))
            }
        }
    }
}

/// The error for a link that leads out of the project.
pub fn escape(link: &Path, target: &Path, at: Span) -> Diagnostic {
    let folder = if target.is_dir() { target } else { target.parent().unwrap_or(target) };
    let error = OUTSIDE_PROJECT
        .at(at, format!("{} is a link that leads out of the project's folder", link.display()));
    error.help(format!("to follow it, add `--allow \"{}\"`", folder.display()))
}

impl Finder for Opener<'_> {
    fn find(&mut self, sources: &mut Sources, name: &str, at: Span) -> Result<FileId, Diagnostic> {
        let winner = self.locate(name, at)?;
        let entry = winner.value;
        self.found.push(Found { by: self.parsing, name: name.into(), at, winner });
        self.open(sources, entry, at)
    }
}
