//! What the command line and `benchtop.toml` state, and so need not be inferred. The command line wins.

use source::codes::bench::OWN_HARDWARE;
use source::codes::project::{BAD_MANIFEST, UNKNOWN_BOARD};
use source::{Diagnostic, Sources, Span, some_of};

use super::board::{self, AnyBoard};
use crate::files::{Entry, Kind, Listing, Opener, Origin, Standing, normal, written_path};
use crate::manifest::{MANIFEST, Manifest};
use crate::report::ambiguous;
use crate::wildcard::{has_wildcard, matches};
use crate::word::Word;
use crate::{Options, Param};

/// The board and the top each come with who states them.
pub struct Stated<'a> {
    pub board: Option<(AnyBoard, &'static str)>,
    pub top: Option<(Word, &'static str)>,
    pub constraints: Vec<&'a Entry>,
    pub has_sources: bool,
    pub params: Vec<(Param, &'static str)>,
}

impl<'a> Stated<'a> {
    pub fn board(&self) -> Option<&bench::Board> {
        self.board.as_ref().map(|(board, _)| &**board)
    }

    /// Also tells `opener` which files `sources` lets in.
    pub fn read(
        opener: &mut Opener<'a>,
        sources: &mut Sources,
        manifest: &mut Manifest,
        options: &Options,
    ) -> Result<Self, Diagnostic> {
        let board = select_board(opener, sources, manifest, options)?;
        let top = options
            .top
            .as_deref()
            .map(|top| (argument(top), "--top"))
            .or(manifest.top().map(|top| (top, MANIFEST)));
        let from_manifest = manifest.params()?.into_iter().map(|param| (param, MANIFEST));
        let params =
            from_manifest.chain(options.params.iter().map(|param| (param.clone(), "--param"))).collect();

        let mut constraints = Vec::new();
        for path in manifest.constraints() {
            let known = constraints.len();
            constraints.extend(
                expand(opener, &path)?.into_iter().filter(|entry| matches!(entry.kind, Kind::Constraints(_))),
            );
            if constraints.len() == known {
                return Err(BAD_MANIFEST.at(path.span, "this is no .xdc, .ucf or .qsf file"));
            }
        }
        let sources = manifest.sources();
        if !sources.is_empty() {
            let files = opener.files.entries();
            files
                .filter(|entry| entry.kind.is_hdl() && entry.origin == Origin::Project)
                .for_each(|entry| opener.list(entry, Listing::Excluded));
        }
        for path in &sources {
            for entry in expand(opener, path)? {
                // A folder may hold the constraints of several boards, which are alternatives.
                if !matches!(entry.kind, Kind::Constraints(_))
                    || entry.path.ends_with(written_path(&path.text))
                {
                    opener.list(entry, Listing::Listed);
                }
            }
        }
        Ok(Stated { board, top, constraints, has_sources: !sources.is_empty(), params })
    }
}

fn argument(text: &str) -> Word {
    Word { text: text.into(), span: Span::NONE }
}

/// Finds the board that is stated, and brings its table of the manifest into force.
fn select_board(
    opener: &mut Opener,
    sources: &mut Sources,
    manifest: &mut Manifest,
    options: &Options,
) -> Result<Option<(AnyBoard, &'static str)>, Diagnostic> {
    let default = match manifest.board() {
        Some(name) => Some((board::by_name(opener, sources, &name)?, MANIFEST)),
        None => board::own(opener, sources)?,
    };
    let asked =
        options.board.as_deref().map(|name| board::by_name(opener, sources, &argument(name))).transpose()?;
    let table = |name: Word| {
        // A board from a file has its table under the name that the file gives it.
        let known = asked
            .iter()
            .chain(default.iter().map(|(board, _)| board))
            .find(|board| board.is_named(&name.text));
        Ok((known.cloned().map_or_else(|| board::by_name(opener, sources, &name), Ok)?, name.text))
    };
    let tables = manifest.board_tables().into_iter().map(table).collect::<Result<Vec<_>, Diagnostic>>()?;
    let (board, who) = match (asked, default.clone(), &tables[..]) {
        (Some(board), ..) => (board, "--board"),
        (None, Some(default), _) => default,
        (None, None, [(board, _)]) => (board.clone(), MANIFEST),
        (None, None, []) => return Ok(None),
        (None, None, _) => {
            return Err(ambiguous(
                Span::NONE,
                "which board to use",
                tables.iter().map(|(_, name)| format!("--board {name}")),
            ));
        }
    };
    let is_own =
        matches!(board, AnyBoard::Owned(_)) && board.name != bench::GENERIC && options.board.is_none();
    if is_own && (options.stock_board || manifest.script.is_some()) {
        let error = OWN_HARDWARE
            .at(Span::NONE, format!("the project describes a board of its own, `{}`", board.name));
        return Err(error.help("name the class's board, or its file, with `--board`"));
    }
    let is_default = default.is_none_or(|(default, _)| default.name == board.name);
    if !is_default {
        manifest.leave_default_board();
    }
    match tables.iter().find(|(own, _)| own.name == board.name) {
        Some((_, name)) => manifest.select(name),
        None if !is_default && !tables.is_empty() && options.top.is_none() => {
            let error =
                UNKNOWN_BOARD.at(Span::NONE, format!("this project is not set up for the {}", board.title));
            return Err(
                error.help(format!("its {MANIFEST} has the boards {}", some_of(manifest.board_names())))
            );
        }
        None => {}
    }
    Ok(Some((board, who)))
}

/// The files that a path in the manifest stands for: a file, a folder, or a pattern with `*`.
fn expand<'a>(opener: &Opener<'a>, path: &Word) -> Result<Vec<&'a Entry>, Diagnostic> {
    let files = opener.files;
    let written = written_path(&path.text);
    let whole = normal(&files.root.join(&written));
    let pattern = has_wildcard(&path.text).then(|| whole.to_string_lossy());
    let is_within = |entry: &&Entry| match &pattern {
        Some(pattern) => matches(pattern, &entry.path.to_string_lossy()),
        None => entry.path.starts_with(&whole),
    };
    let found: Vec<_> = match files.at(&whole) {
        Some(entry) => vec![entry],
        None => {
            files.entries().filter(is_within).filter(|entry| entry.standing != Standing::Generated).collect()
        }
    };
    if found.is_empty() {
        return Err(opener.missing(&files.root, &written, path.span));
    }
    Ok(found)
}
