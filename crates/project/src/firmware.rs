//! A project that is no FPGA design, but names firmware that is compiled into Benchtop.

use bench::{Board, Rig};
use source::codes::project::{BAD_MANIFEST, CHANGED_FIRMWARE, NO_TOP, UNKNOWN_BOARD};
use source::{Diagnostic, Span};

use crate::manifest::{MANIFEST, Manifest};
use crate::word::Word;
use crate::{Choice, Folder, Options, Project, systems};

/// In a system's folder.
const SOURCES: &str = "firmware/src";

pub struct Firmware {
    /// Of the built-in system that it is from.
    pub name: String,
    pub board: &'static Board,
    pub rig: Rig,
}

pub(crate) fn open(
    name: Word,
    folder: &Folder,
    manifest: &Manifest,
    options: &Options,
    project: &mut Project,
) -> Result<Firmware, Diagnostic> {
    let known = systems::with_firmware();
    if !known.contains(&name.text) {
        let error = BAD_MANIFEST.at(name.span, format!("Benchtop has no firmware `{}`", name.text));
        return Err(error.help(format!("it has `{}`", known.join("`, `"))));
    }
    if options.top.is_some() || !options.params.is_empty() {
        let error = NO_TOP.at(name.span, "firmware has no top module and no parameters");
        return Err(error.help("leave out `--top` and `--param`"));
    }
    let board = Board::pic32();
    let stated = options.board.clone().or(manifest.board().map(|board| board.text));
    if let Some(other) = stated.filter(|stated| !stated.eq_ignore_ascii_case(&board.name)) {
        return Err(UNKNOWN_BOARD
            .at(name.span, format!("this firmware runs on `{}`, and not on `{other}`", board.name)));
    }
    check_unchanged(&name, folder)?;
    let mut rig = Rig::default();
    rig.stock_board = options.stock_board && manifest.script.is_none();
    manifest.wiring().map_or(Ok(()), |file| rig.read(&project.sources, file, board))?;
    let choice =
        |what: &str, value: &str, why: String| Choice { what: what.into(), value: value.into(), why };
    project.choices = vec![
        choice("firmware", &name.text, format!("{MANIFEST} names it; it is compiled into Benchtop")),
        choice("board", &board.name, "the firmware is for it".into()),
    ];
    Ok(Firmware { name: name.text, board, rig })
}

/// Somebody who edits a copy of the sources must not be shown the old firmware as if it were theirs.
fn check_unchanged(name: &Word, folder: &Folder) -> Result<(), Diagnostic> {
    let text = source::decode;
    let own = folder.files.root.join(SOURCES);
    let built_from = systems::folder(&name.text).join(SOURCES);
    // A package of Benchtop lacks the firmware's sources, and then cannot vouch for any copy.
    let is_known = systems::paths(&name.text).any(|path| path.starts_with(&built_from));
    for entry in folder.files.entries() {
        let Ok(within) = entry.path.strip_prefix(&own) else { continue };
        let verdict = match systems::read(&built_from.join(within)) {
            Some(built_in) if text(&entry.read(Span::NONE)?) != text(&built_in) => Some("differs"),
            _ => (!is_known).then_some("may differ"),
        };
        if let Some(verdict) = verdict {
            return Err(CHANGED_FIRMWARE
                .at(
                    name.span,
                    format!("{entry} {verdict} from the firmware that this Benchtop was built with"),
                )
                .help(format!(
                    "make the change in systems/{}/ of Benchtop's sources, and build it again",
                    name.text
                )));
        }
    }
    Ok(())
}
