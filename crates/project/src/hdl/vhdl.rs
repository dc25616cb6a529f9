//! The entities and packages of the VHDL files.

use source::FileId;
use vhdl::{Library, UnitKind};

use super::{Body, Unit};
use crate::files::Entry;

pub struct VhdlFile<'a> {
    pub entry: &'a Entry,
    pub id: FileId,
    pub syntax: vhdl::File,
}

/// All the files, with those that look like old copies or tests last.
pub fn library<'f>(files: &'f [VhdlFile]) -> Library<'f> {
    let (mut library, mut files) = (Library::default(), Vec::from_iter(files));
    files.sort_by_key(|file| std::cmp::Reverse(file.entry.standing));
    files.into_iter().for_each(|file| library.add_file(&file.syntax));
    library
}

/// An entity uses all that its architectures do, and a package all that its body does.
pub fn units<'a>(files: &[VhdlFile<'a>]) -> Vec<Unit<'a>> {
    let (library, mut units) = (library(files), Vec::new());
    for (number, file) in files.iter().enumerate() {
        let all = file.syntax.units.iter().enumerate();
        for (index, unit) in
            all.filter(|(_, unit)| !matches!(unit.kind, UnitKind::Architecture | UnitKind::PackageBody))
        {
            let parts = std::iter::once(unit).chain(library.bodies(unit));
            units.push(Unit {
                name: unit.name.clone(),
                span: unit.span,
                entry: file.entry,
                file: file.id,
                ports: unit.ports().map(String::from).collect(),
                uses: parts.flat_map(|part| &part.uses).cloned().collect(),
                can_be_top: unit.kind == UnitKind::Entity,
                body: Body::Vhdl { file: number, unit: index },
            });
        }
    }
    units
}
