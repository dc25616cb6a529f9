//! Filling the index from the disk.

use std::path::{Component, Path, PathBuf};

use source::codes::project::UNREADABLE;
use source::limits::FOLDER_FILES;
use source::{Diagnostic, Span};
use walkdir::WalkDir;

use super::kind::is_hidden;
use super::{Files, Origin, escape, unreadable};

impl Files {
    /// Indexes the project's folder, unless it is embedded, and the allowed ones.
    pub fn add_folders(&mut self, project: Option<&Path>, allowed: &[PathBuf]) -> Result<(), Diagnostic> {
        let own = project.map(|folder| (folder, Origin::Project));
        let named: Vec<_> =
            own.into_iter().chain(allowed.iter().map(|folder| (&**folder, Origin::Allowed))).collect();
        for (folder, _) in &named {
            // The empty path is the parent of a bare file name.
            let resolved =
                Path::new(".").join(folder).canonicalize().and_then(|path| path.read_dir().map(|_| path));
            let unreadable = |error| {
                UNREADABLE.at(Span::NONE, format!("cannot read the folder {}: {error}", folder.display()))
            };
            self.folders.push(resolved.map_err(unreadable)?);
        }
        if project.is_some() {
            self.root = self.folders[0].clone();
        }
        for (index, (shown, origin)) in named.into_iter().enumerate() {
            let shown: PathBuf = shown.components().filter(|part| *part != Component::CurDir).collect();
            self.walk(index, &shown, origin)?;
        }
        self.mark_generated_cores();
        Ok(())
    }

    /// Makes one file the whole project.
    pub fn add_alone(&mut self, file: &Path) -> Result<(), Diagnostic> {
        let unreadable = |error| unreadable(file, error, Span::NONE);
        let shown = file.parent().unwrap_or(file);
        self.root = Path::new(".").join(shown).canonicalize().map_err(unreadable)?;
        if file.is_symlink() {
            return Err(escape(file, &file.canonicalize().map_err(unreadable)?, Span::NONE));
        }
        if file.is_file() {
            let root = self.root.clone();
            self.add(&root, shown, root.join(file.file_name().unwrap_or_default()), Origin::Project);
        }
        Ok(())
    }

    fn walk(&mut self, index: usize, shown: &Path, origin: Origin) -> Result<(), Diagnostic> {
        let folder = self.folders[index].clone();
        // Links to folders are not followed: one that may be read is indexed under its own name.
        let mut walk = WalkDir::new(&folder).sort_by_file_name().into_iter();
        let mut seen = 0;
        while let Some(found) = walk.next() {
            let Ok(found) = found else { continue };
            seen += 1;
            if seen > FOLDER_FILES {
                let message =
                    format!("{} holds more than the limit of {FOLDER_FILES} files", folder.display());
                return Err(UNREADABLE
                    .at(Span::NONE, message)
                    .help("put the project in a folder of its own"));
            }
            let path = found.path();
            let is_hidden = found.depth() > 0 && is_hidden(&found.file_name().to_string_lossy());
            if found.file_type().is_dir() {
                let is_cache = found.depth() > 0 && path.join("CACHEDIR.TAG").exists();
                if is_hidden
                    || is_cache
                    || self.folders[..index].iter().any(|earlier| path.starts_with(earlier))
                {
                    walk.skip_current_dir();
                }
            } else if !is_hidden {
                match found.path_is_symlink().then(|| path.canonicalize()) {
                    Some(Ok(target)) if !self.covers(&target) => {
                        self.escapes.push((shown.join(path.strip_prefix(&folder).unwrap_or(path)), target));
                    }
                    // Reading a pipe or a device might never end.
                    _ if found.file_type().is_file() || path.is_file() => {
                        self.add(&folder, shown, path.into(), origin)
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
