//! The files that a project may read. Nothing is opened that is not in this index, which is what confines a
//! project to its folder.

mod archive;
mod finder;
mod kind;
mod names;
mod walk;

use std::borrow::Cow;
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::{fmt, fs, io};

use rustc_hash::{FxHashMap, FxHashSet};
use source::codes::project::UNREADABLE;
use source::{Diagnostic, FileId, Sources, Span};

pub use archive::is_archive;
pub use finder::{Listing, Opener, escape};
pub use kind::{Kind, Standing, is_hidden, is_input};

use crate::systems;

const MAX_FILE_BYTES: u64 = source::limits::FILE_BYTES as u64;

/// From least to most the project's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Library,
    Allowed,
    Project,
}

#[derive(Debug)]
pub struct Entry {
    /// Absolute on disk, and relative for an embedded file.
    pub path: PathBuf,
    /// As the user would write it.
    pub shown: PathBuf,
    pub kind: Kind,
    pub standing: Standing,
    pub origin: Origin,
    /// Whether `--prefer` covers it.
    pub preferred: bool,
    /// Where it is in a zip file, if it is in one. Its path then leads through that file.
    member: Option<archive::Member>,
}

impl fmt::Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.shown.display().fmt(out)
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Entry) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Entry {
    pub fn read(&self, at: Span) -> Result<Cow<'static, [u8]>, Diagnostic> {
        let bytes = match &self.member {
            Some(member) => member.read().map(Cow::Owned),
            None => systems::read(&self.path).map_or_else(|| read_limited(&self.path).map(Cow::Owned), Ok),
        };
        bytes.map_err(|error| unreadable(&self.shown, error, at))
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn has_stem(&self, name: &str) -> bool {
        self.path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name))
    }

    pub fn has_extension(&self, wanted: &str) -> bool {
        has_extension(&self.path, wanted)
    }

    pub fn is_copy_of(&self, other: &Entry) -> bool {
        matches!((self.read(Span::NONE), other.read(Span::NONE)), (Ok(a), Ok(b)) if a == b)
    }

    /// Higher for a file that shares more of this one's folders, and highest beside it.
    pub fn nearness(&self, other: &Entry) -> (usize, bool) {
        let shared = self.folder().iter().zip(other.folder()).take_while(|(a, b)| a == b).count();
        (shared, self.folder() == other.folder())
    }
}

#[derive(Debug, Default)]
pub struct Files {
    /// The project's own folder.
    pub root: PathBuf,
    /// The folders on disk that may be read, with links resolved.
    pub folders: Vec<PathBuf>,
    /// Links that were left out because they lead out of those folders, each as shown and with its target.
    pub escapes: Vec<(PathBuf, PathBuf)>,
    entries: Vec<Entry>,
    by_name: FxHashMap<String, Vec<usize>>,
    by_outline: FxHashMap<String, Vec<usize>>,
}

impl Files {
    pub fn add_embedded(&mut self, name: &str, origin: Origin) {
        let folder = systems::folder(name);
        for path in systems::paths(name) {
            self.add(&folder, &folder, path, origin);
        }
    }

    fn add(&mut self, folder: &Path, shown_folder: &Path, path: PathBuf, origin: Origin) {
        let within = path.strip_prefix(folder).unwrap_or(&path);
        let (shown, kind, standing) = (shown_folder.join(within), Kind::of(within), Standing::of(within));
        let name = lower_name(&path);
        if let Some(outline) = names::outline(&name) {
            self.by_outline.entry(outline).or_default().push(self.entries.len());
        }
        self.by_name.entry(name).or_default().push(self.entries.len());
        self.entries.push(Entry { path, shown, kind, standing, origin, preferred: false, member: None });
    }

    /// Marks the files under `path`, which is relative to the current folder or to the project's.
    pub fn prefer(&mut self, path: &Path) -> bool {
        let mut places = path.canonicalize().into_iter().chain([normal(&self.root.join(path))]);
        places.any(|place| {
            let under = self.entries.iter_mut().filter(|entry| entry.path.starts_with(&place));
            under.map(|entry| entry.preferred = true).count() > 0
        })
    }

    /// Vivado writes black boxes and wrappers into a folder named after the core, beside its `.xci`.
    fn mark_generated_cores(&mut self) {
        let is_in_own_folder = |entry: &&Entry| {
            // A core that was made again under the same name has a number after its folder's.
            let folder = lower_name(entry.folder());
            let unnumbered = folder.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok());
            entry.kind == Kind::Ip
                && (entry.has_stem(&folder) || unnumbered.is_some_and(|(name, _)| entry.has_stem(name)))
        };
        let cores: FxHashSet<PathBuf> =
            self.entries.iter().filter(is_in_own_folder).map(|entry| entry.folder().into()).collect();
        let is_core = |folder: &Path| folder != self.root && cores.contains(folder);
        for entry in &mut self.entries {
            if entry.path.ancestors().any(is_core) {
                entry.standing = Standing::Generated;
            }
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter()
    }

    /// The files whose name is the last part of `path`, in any letter case, or else may be in another encoding.
    pub fn named(&self, path: &Path) -> impl Iterator<Item = &Entry> + use<'_> {
        let name = lower_name(path);
        let exact = self.by_name.get(&name);
        let alike = names::outline(&name)
            .filter(|_| exact.is_none())
            .and_then(|outline| self.by_outline.get(&outline));
        let entry = |&index: &usize| &self.entries[index];
        let may_be_meant = move |other: &&Entry| names::may_mean(&name, &lower_name(&other.path));
        exact
            .into_iter()
            .flatten()
            .map(entry)
            .chain(alike.into_iter().flatten().map(entry).filter(may_be_meant))
    }

    /// The file at `path`. Most projects were made on Windows, so letter case only breaks a tie.
    pub fn at(&self, path: &Path) -> Option<&Entry> {
        let path = normal(path);
        let whole = path.iter().count();
        let exact = self.named(&path).find(|entry| entry.path == path);
        exact.or_else(|| {
            self.named(&path)
                .filter(|_| !names::is_damaged(&lower_name(&path)))
                .find(|entry| entry.path.iter().count() == whole && shared_tail(&entry.path, &path) == whole)
        })
    }

    /// The error for a link that leads out of the project and may hold HDL.
    pub fn escaped_sources(&self, at: Span) -> Option<Diagnostic> {
        let (link, target) =
            self.escapes.iter().find(|(link, target)| Kind::of(link).is_hdl() || target.is_dir())?;
        Some(escape(link, target, at))
    }

    pub fn covers(&self, path: &Path) -> bool {
        let path = normal(path);
        path.starts_with(&self.root) || self.folders.iter().any(|folder| path.starts_with(folder))
    }
}

pub fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let file = fs::File::open(path)?;
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(MAX_FILE_BYTES) as usize);
    if file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Reads a file that the user named, and that may therefore be anywhere.
pub fn open_named(sources: &mut Sources, path: &Path) -> Result<FileId, Diagnostic> {
    Ok(sources.add(path, &read_limited(path).map_err(|error| unreadable(path, error, Span::NONE))?))
}

pub fn unreadable(path: &Path, error: io::Error, at: Span) -> Diagnostic {
    UNREADABLE.at(at, format!("cannot read {}: {error}", path.display()))
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn too_large() -> io::Error {
    io::Error::other(format!("it is larger than the limit of {} MB", MAX_FILE_BYTES >> 20))
}

/// A path as a source or a project file writes it, perhaps with backslashes.
pub fn written_path(text: &str) -> PathBuf {
    text.trim().replace('\\', "/").into()
}

/// Removes `.` and `..` without looking at the disk.
pub fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = normal.pop(),
            _ => normal.push(component),
        }
    }
    normal
}

/// How many names the two paths end with alike, in any letter case.
fn shared_tail(a: &Path, b: &Path) -> usize {
    a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| names::folded(a) == names::folded(b)).count()
}

fn lower_name(path: &Path) -> String {
    names::folded(path.file_name().unwrap_or_default())
}
