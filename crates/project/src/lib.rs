//! Finds the sources, top, board and constraints of a project, and compiles it to a netlist on pins.

mod constraints;
mod contest;
mod design;
mod files;
mod firmware;
mod folder;
mod hdl;
mod manifest;
mod options;
mod report;
mod starter;
mod systems;
mod vendor;
pub mod wildcard;
mod word;

use std::path::{Path, PathBuf};

use source::{Diagnostic, Sources};

pub use constraints::{Constraints, Format as ConstraintFormat};
pub use design::{Design, Inputs};
pub use files::{is_input, read_limited};
pub use firmware::Firmware;
pub use folder::Folder;
pub use manifest::add_to_manifest;
pub use options::{Options, Param, Played};
pub use report::Choice;
pub use starter::{NewFiles, copy_of, starter};
pub use systems::{System, systems};

#[derive(Clone, Debug, Default)]
pub struct About {
    /// Of the folder or the built-in system.
    pub name: String,
    /// From `benchtop.toml`, or else the name.
    pub title: String,
    pub description: String,
}

/// All that was learnt about a project, whether or not it compiles.
#[derive(Default)]
pub struct Project {
    pub about: About,
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
    pub choices: Vec<Choice>,
    pub inputs: Inputs,
    pub folder: Folder,
    /// The folders in which a change may matter. A built-in system has none.
    pub watch: Vec<PathBuf>,
    /// There is one of these two, or neither after an error.
    pub design: Option<Design>,
    pub firmware: Option<Firmware>,
}

/// Compiles a folder, a zip file, a vendor's project file, an HDL file or a built-in system. The front ends recurse, so this
/// needs a large stack.
pub fn open(path: &Path, options: &Options) -> Project {
    let mut project = Project::default();
    project.about.name = path.display().to_string();
    project.about.title = project.about.name.clone();
    match Folder::open(path, options, &mut project) {
        Ok((folder, manifest)) => {
            match manifest
                .firmware()
                .map(|name| firmware::open(name, &folder, &manifest, options, &mut project))
            {
                None => design::build(&folder, manifest, options, &mut project),
                Some(Ok(firmware)) => project.firmware = Some(firmware),
                Some(Err(error)) => project.diagnostics.push(error),
            }
            project.folder = folder;
        }
        Err(error) => project.diagnostics.push(error),
    }
    project
}
