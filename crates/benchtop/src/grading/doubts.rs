//! Signs that what was checked is not what its author meant to hand in. A grader sees no warnings, but must see these.

use std::path::Path;

use source::codes::project::{GUESSED_FILE, OUTSIDE_PROJECT};
use source::limits::FOLDER_FILES;
use source::{Diagnostic, Severity, Span};
use walkdir::{DirEntry, WalkDir};

use crate::Loaded;

const MOST: usize = 10;

/// Takes the guesses out of a project's diagnostics, and gives them with what its folder holds that was not read.
pub fn take(loaded: &mut Loaded) -> Vec<Diagnostic> {
    let mut doubts = unread(loaded);
    let is_link = |diagnostic: &Diagnostic| *diagnostic.code == OUTSIDE_PROJECT;
    if loaded.diagnostics.iter().any(|error| error.is_error() && is_link(error)) {
        doubts.retain(|doubt| !is_link(doubt));
    }
    let is_guess = |warning: &mut Diagnostic| *warning.code == GUESSED_FILE;
    let room = MOST - doubts.len();
    doubts.extend(loaded.diagnostics.extract_if(.., is_guess).take(room));
    doubts
}

fn unread(loaded: &Loaded) -> Vec<Diagnostic> {
    let folder = &loaded.request.project;
    // A folder that stands for the zip file in it has no place for a manifest.
    if !folder.is_dir() || loaded.manifest_path().is_none() {
        return Vec::new();
    }
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| project::is_input(entry.path())).flatten().take(FOLDER_FILES);
    entries.filter_map(|entry| why_unread(&entry, loaded)).take(MOST).collect()
}

fn why_unread(entry: &DirEntry, loaded: &Loaded) -> Option<Diagnostic> {
    let (path, shown) = (entry.path(), entry.path().display());
    let is_outside = |target: &Path| !loaded.watch.iter().any(|folder| target.starts_with(folder));
    if entry.path_is_symlink() && path.canonicalize().is_ok_and(|target| is_outside(&target)) {
        let message =
            format!("{shown} is not read, since it is a link that leads out of the project's folder");
        let help = "hand in the files themselves, or follow it with `--allow DIR`";
        return Some(OUTSIDE_PROJECT.at(Span::NONE, message).help(help).ranked(Severity::Warning));
    }
    let is_zip = path.is_file() && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("zip"));
    is_zip.then(|| {
        let message = format!("{shown} is not read, since the folder has other files of a project");
        GUESSED_FILE.at(Span::NONE, message).help("to check the zip file instead, name it as the project")
    })
}
