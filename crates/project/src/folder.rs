//! From the PROJECT argument to its files, its `benchtop.toml` and its check scripts.

use std::path::{Path, PathBuf};

use bench::Script;
use source::codes::project::{MISSING_FILE, NO_PROJECT};
use source::{Diagnostic, FileId, Sources, Span, closest, some_of};

use crate::files::{
    Entry, Files, Kind, Origin, escape, has_extension, is_archive, is_hidden, open_named, read_limited,
    unreadable, written_path,
};
use crate::manifest::{MANIFEST, Manifest};
use crate::{Options, Played, Project, systems};

const DEFAULT_SCRIPT: &str = "check.toml";
const UNPACK_IT: &str = "unpack it; of archives, only .zip files are read";

/// The files that a project may read.
#[derive(Default)]
pub struct Folder {
    pub(crate) files: Files,
    /// The file that PROJECT was, if it was one.
    named: Option<PathBuf>,
}

impl Folder {
    pub(crate) fn open(
        path: &Path,
        options: &Options,
        project: &mut Project,
    ) -> Result<(Folder, Manifest), Diagnostic> {
        let mut folder = Folder::index(path, options)?;
        project.watch.clone_from(&folder.files.folders);
        let name = folder.files.root.file_name().unwrap_or_default().to_string_lossy().into_owned();
        project.about = Manifest::default().about(&name);

        let mut manifest = match folder.own_file(MANIFEST)? {
            Some(entry) => {
                let file = project.sources.add(&entry.shown, &entry.read(Span::NONE)?);
                Manifest::parse(&project.sources, file)?
            }
            None => Manifest::default(),
        };
        project.about = manifest.about(&name);
        // A script that cannot be read is reported by whoever goes on to play it.
        let script = options.script.as_ref().and_then(|script| {
            let path = if let Played::File(path) = script { Some(&**path) } else { None };
            folder.read_script(&mut project.sources, path).ok()
        });
        manifest.script = script.filter(|&file| Script::states_wiring(&project.sources, file));
        if manifest.library {
            folder.files.add_embedded(systems::LIBRARY, Origin::Library);
        }
        if let Some(path) = options.prefer.iter().find(|path| !folder.files.prefer(path)) {
            return Err(MISSING_FILE.at(
                Span::NONE,
                format!("--prefer names {}, which is no part of the project", path.display()),
            ));
        }
        Ok((folder, manifest))
    }

    fn index(path: &Path, options: &Options) -> Result<Folder, Diagnostic> {
        let (mut folder, allowed) = (Folder::default(), &options.allow);
        let refuse = |fault: &str| NO_PROJECT.at(Span::NONE, format!("`{}` {fault}", path.display()));
        let systems = systems::names();
        if path.is_dir() {
            folder.files.add_folders(Some(&unwrapped(path)), allowed)?;
            if let Some(archive) = folder.only_archive()? {
                return Folder::index(&archive, options);
            }
        } else if path.is_file() && is_archive(path) {
            folder.files.add_archive(path).map_err(|error| unreadable(path, error, Span::NONE))?;
            folder.files.add_folders(None, allowed)?;
        } else if path.exists() {
            let kind = Kind::of(path);
            if !kind.is_hdl()
                && !kind.is_project_file()
                && !path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST))
            {
                let help = match is_packed_otherwise(path) {
                    true => UNPACK_IT,
                    false => {
                        "name the project's folder, its .xpr, .xise, .qpf or .qsf file, or the HDL file of its top"
                    }
                };
                return Err(refuse("is neither a project file nor HDL").help(help));
            }
            if options.alone {
                folder.files.add_alone(path)?;
            }
            folder.files.add_folders(path.parent().filter(|_| !options.alone), allowed)?;
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let entry = folder.own_file(&name)?.ok_or_else(|| refuse("is a hidden or special file"))?;
            folder.named = Some(entry.path.clone());
        } else if let Some(name) = systems.iter().find(|name| path.as_os_str().eq_ignore_ascii_case(name)) {
            folder.files.root = systems::folder(name);
            folder.files.add_embedded(name, Origin::Project);
            folder.files.add_folders(None, allowed)?;
        } else {
            let help = match closest(&path.to_string_lossy(), systems.iter().map(String::as_str)) {
                Some(meant) => format!("did you mean the built-in system `{meant}`?"),
                None => format!(
                    "name a folder, a project file, an HDL file or a built-in system: {}",
                    some_of(&systems)
                ),
            };
            return Err(refuse("does not exist").help(help));
        }
        Ok(folder)
    }

    /// The zip file in a folder that has no design beside it, as course sites hand submissions out.
    fn only_archive(&self) -> Result<Option<PathBuf>, Diagnostic> {
        let own = || self.files.entries().filter(|entry| entry.origin == Origin::Project);
        if own().any(|entry| {
            entry.kind.is_hdl() || entry.kind.is_project_file() || entry.path.ends_with(MANIFEST)
        }) {
            return Ok(None);
        }
        let refuse = |message, help| Err(NO_PROJECT.at(Span::NONE, message).help(help));
        match own().filter(|entry| is_archive(&entry.path)).collect::<Vec<_>>()[..] {
            [] => own()
                .find(|entry| is_packed_otherwise(&entry.path))
                .map_or(Ok(None), |packed| refuse(format!("there is no HDL, only {packed}"), UNPACK_IT)),
            [archive] => Ok(Some(archive.shown.clone())),
            ref all => refuse(
                format!("there is no HDL, but several zip files: {}", some_of(all)),
                "name one of them",
            ),
        }
    }

    pub fn manifest_path(&self) -> Option<PathBuf> {
        self.files
            .folders
            .first()
            .filter(|&folder| *folder == self.files.root)
            .map(|folder| folder.join(MANIFEST))
    }

    pub(crate) fn named(&self) -> Option<&Entry> {
        self.files.at(self.named.as_ref()?)
    }

    /// A file that lies directly in the project's folder.
    fn own_file(&self, name: &str) -> Result<Option<&Entry>, Diagnostic> {
        match (
            self.files.at(&self.files.root.join(name)),
            self.files.escapes.iter().find(|(link, _)| link.ends_with(name)),
        ) {
            (None, Some((link, target))) => Err(escape(link, target, Span::NONE)),
            (entry, _) => Ok(entry),
        }
    }

    /// Reads the script at `path`, which the user named and so may be anywhere, or else the project's own.
    pub fn script(&self, sources: &mut Sources, path: Option<&Path>) -> Result<Script, Vec<Diagnostic>> {
        let file = self.read_script(sources, path).map_err(|error| vec![error])?;
        Script::parse(sources, file, &mut |picture| match path {
            Some(path) => read_limited(&path.with_file_name("").join(written_path(picture)))
                .map_err(|error| error.to_string()),
            None => {
                let entry = self.files.at(&self.files.root.join(written_path(picture)));
                let entry = entry.ok_or("it is not in the project's folder")?;
                entry.read(Span::NONE).map(Into::into).map_err(|error| error.message)
            }
        })
    }

    fn read_script(&self, sources: &mut Sources, path: Option<&Path>) -> Result<FileId, Diagnostic> {
        if let Some(path) = path {
            return open_named(sources, path);
        }
        let entry = self.own_file(DEFAULT_SCRIPT)?.ok_or_else(|| {
            let error = MISSING_FILE.at(Span::NONE, format!("the project has no {DEFAULT_SCRIPT}"));
            error.help("write one, or name a script with `--script FILE`")
        })?;
        Ok(sources.add(&entry.shown, &entry.read(Span::NONE)?))
    }
}

/// Unpacking leaves a project in a folder that holds nothing else, where its settings and script would be missed.
fn unwrapped(folder: &Path) -> PathBuf {
    let only_folder = |folder: &PathBuf| {
        let mut entries = folder
            .read_dir()
            .ok()?
            .flatten()
            .filter(|entry| !is_hidden(&entry.file_name().to_string_lossy()));
        let first = entries.next().filter(|_| entries.next().is_none())?;
        // This follows no link.
        first.file_type().ok()?.is_dir().then(|| first.path())
    };
    let innermost = std::iter::successors(Some(folder.to_owned()), only_folder).last();
    let has_own_files =
        |inner: &PathBuf| [MANIFEST, DEFAULT_SCRIPT].iter().any(|name| inner.join(name).is_file());
    innermost.filter(has_own_files).unwrap_or_else(|| folder.into())
}

fn is_packed_otherwise(path: &Path) -> bool {
    ["7z", "rar", "tar", "gz", "tgz", "xz", "bz2"].iter().any(|known| has_extension(path, known))
}
