//! Choosing the board: by its name, from a file, or by the pins that the top is on.

use std::borrow::Cow;
use std::path::Path;

use bench::{Board, GENERIC};
use process::Presets;
use source::codes::project::UNKNOWN_BOARD;
use source::{Diagnostic, Finder, Sources, Span};

use super::sheets::Fit;
use crate::constraints::{Constraint, Format};
use crate::files::{Opener, Origin, Standing, has_extension, open_named};
use crate::hdl::Unit;
use crate::word::Word;

/// One of the built-in boards, or one that was made for this project.
pub type AnyBoard = Cow<'static, Board>;

const OWN_FILE: &str = "board.toml";

/// A name that ends in `.toml` is a file: anywhere if it was an argument, and else in the project.
pub fn by_name(opener: &mut Opener, sources: &mut Sources, name: &Word) -> Result<AnyBoard, Diagnostic> {
    let path = Path::new(&name.text);
    if has_extension(path, "toml") {
        let file = if name.span == Span::NONE && path.is_file() {
            open_named(sources, path)?
        } else {
            opener.find(sources, &name.text, name.span)?
        };
        return Board::read(sources, file).map(Cow::Owned);
    }
    let known = Board::by_name(&name.text).map(Cow::Borrowed);
    known
        .or_else(|| Some(Cow::Owned(Board::bare())).filter(|bare: &AnyBoard| bare.is_named(&name.text)))
        .ok_or_else(|| {
            let names: Vec<_> =
                Board::all().iter().map(|board| board.name.as_str()).chain([GENERIC]).collect();
            let help = format!("the boards are {}; or name a board's .toml file", names.join(", "));
            UNKNOWN_BOARD.at(name.span, format!("there is no board `{}`", name.text)).help(help)
        })
}

/// The board that the project's `board.toml` describes, if it has one.
pub fn own(
    opener: &mut Opener,
    sources: &mut Sources,
) -> Result<Option<(AnyBoard, &'static str)>, Diagnostic> {
    let files = opener.files;
    let entry = files.at(&files.root.join(OWN_FILE));
    let Some(entry) =
        entry.filter(|entry| entry.origin == Origin::Project && entry.standing == Standing::Plain)
    else {
        return Ok(None);
    };
    let file = opener.open(sources, entry, Span::NONE)?;
    Ok(Some((Cow::Owned(Board::read(sources, file)?), OWN_FILE)))
}

/// How many of a module's ports are named as the board's signals are.
pub fn named_ports(unit: &Unit, board: &Board) -> usize {
    unit.ports
        .iter()
        .filter(|port| board.pin_of(port).or(board.pin_of(&format!("{port}[0]"))).is_some())
        .count()
}

/// The pins that constraints give the top, each with the name of its port or bit.
struct Placed<'a>(Vec<(&'a Word, &'a str)>);

impl<'a> Placed<'a> {
    fn of(pins: impl Iterator<Item = (&'a Constraint, &'a str)>) -> Self {
        Placed(pins.map(|(constraint, pin)| (&constraint.target, pin)).collect())
    }

    fn hits(&self, board: &Board) -> usize {
        self.0.iter().filter(|(_, pin)| board.is_wired(pin)).count()
    }

    /// A few wrong pins are typing mistakes, each with an error of its own. Many mean another board, and so does a
    /// clock on a pin that has none: of a dozen boards, some will have a small design's few pins by chance.
    fn suit(&self, board: &Board, is_for_its_fpga: bool) -> bool {
        let (all, hits) = (self.0.len(), self.hits(board));
        let has_clock = self.0.iter().any(|(_, pin)| board.clocks().any(|(clock, _)| clock == *pin));
        let clock = self.0.iter().find(|(port, _)| port.is("clk") || port.is("clock"));
        let needs_clock = clock.is_some();
        // Nothing would run. That is a typing mistake only if the other ports are on the board's own parts.
        let on_parts = self.0.iter().filter(|(_, pin)| board.leads_to_part(pin)).count();
        if !has_clock
            && clock.is_some_and(|(_, pin)| !board.leads_to_part(pin))
            && 4 * on_parts < 3 * (all - 1)
        {
            return false;
        }
        let are_typos = self.0.iter().all(|(_, pin)| board.is_wired(pin) || !Board::bare().has_pin(pin));
        let few = if is_for_its_fpga || has_clock || are_typos { 2 } else { 0 };
        // With its FPGA and its clock, the others are more likely pins that the board's file leaves out.
        let share = if is_for_its_fpga && has_clock && hits >= 16 { 2 } else { 4 };
        all - hits <= (all / share).max(few)
            && (has_clock || !needs_clock || are_typos && hits < all || hits >= 8)
    }

    /// The board that suits best, of those that `is_open` allows.
    fn best(&self, is_open: impl Fn(&Board) -> bool, is_for_its_fpga: bool) -> Option<&'static Board> {
        let pins: Vec<_> = self.0.iter().map(|(_, pin)| *pin).collect();
        let names = |board: &Board| {
            self.0
                .iter()
                .filter(|(port, pin)| board.signal_at(pin).is_some_and(|signal| port.is(signal)))
                .count()
        };
        // Of equals the last is taken, so the first board wins a tie.
        let boards =
            Board::all().iter().rev().filter(|board| is_open(board) && self.suit(board, is_for_its_fpga));
        let boards = boards.filter(|board| is_for_its_fpga || self.hits(board) > 0);
        boards.max_by_key(|board| board.score(&pins) + 3 * names(board) as i64)
    }
}

/// The board that these pins alone lead to, unless that is the generic one.
pub fn suited<'a>(pins: impl Iterator<Item = (&'a Constraint, &'a str)>) -> Option<&'static Board> {
    Placed::of(pins).best(|_| true, false)
}

/// The board, and why. `stated` is the one that was asked for, with who asked. A generic one is still bare.
pub fn choose(
    top: &Unit,
    fit: &Fit,
    stated: Option<(AnyBoard, &str)>,
    device: Option<&str>,
) -> Result<(AnyBoard, String), Diagnostic> {
    let placed = Placed::of(fit.sheets.iter().flat_map(|sheet| sheet.pins_of(top)));
    let (all, by_pins) = (placed.0.len(), placed.best(|_| true, false));

    if let Some((board, who)) = stated {
        let is_wrong = board.name != GENERIC && !placed.suit(&board, true);
        return match by_pins.filter(|better| is_wrong && placed.hits(better) > placed.hits(&board)) {
            Some(better) => {
                let message =
                    format!("these constraints are for the {}, not the {}", better.title, board.title);
                let help =
                    format!("use `--board {}`, or add constraints for the {}", better.name, board.title);
                Err(UNKNOWN_BOARD.at(placed.0[0].0.span, message).help(help))
            }
            None => Ok((board, format!("{who} names it"))),
        };
    }
    let has_device = |board: &Board| device.is_some_and(|device| board.has_fpga(device));
    let by_device = placed.best(has_device, true);
    let generic = |why: &str| (Cow::Owned(Board::bare()), why.into());
    Ok(match (by_device, by_pins, device) {
        (Some(board), _, Some(device))
            if by_pins.is_none_or(|other| placed.hits(other) <= placed.hits(board)) =>
        {
            (Cow::Borrowed(board), format!("the project is for its {device}"))
        }
        _ if all == 0 => match Board::all()
            .iter()
            .rev()
            .map(|board| (named_ports(top, board), board))
            .max_by_key(|best| best.0)
        {
            Some((named, board)) if named >= Board::generic_names(&top.ports) => {
                (Cow::Borrowed(board), format!("{named} of the top's ports are named as its signals"))
            }
            _ => generic("the top's ports are not named as any board's signals"),
        },
        // A project for an FPGA that none of the boards has may only have been set up carelessly.
        (_, Some(board), _)
            if placed.hits(board) == all || device.is_none() || Board::all().iter().any(has_device) =>
        {
            (Cow::Borrowed(board), format!("it has {} of the {all} pins in use", placed.hits(board)))
        }
        (.., Some(device)) => generic(&format!("these pins, on the {device}, fit no known board")),
        _ => generic("these pins fit no known board"),
    })
}

/// How registers power up. The FPGA's maker shows in its part name, or else in the format of the constraints.
pub fn presets(board: Option<&Board>, device: Option<&str>, fit: &Fit) -> Presets {
    const INTEL: [&str; 5] = ["ep", "5c", "5m", "10c", "10m"];
    let part = board.and_then(Board::die).or(device).map(str::to_lowercase);
    match (part, fit.sheets.first().map(|sheet| sheet.constraints.format)) {
        (Some(part), _) if part.starts_with("xc") => Presets::All,
        (Some(part), _) if INTEL.iter().any(|family| part.starts_with(family)) => Presets::Asynchronous,
        (None, Some(Format::Qsf)) => Presets::Asynchronous,
        (None, Some(_)) => Presets::All,
        _ => Presets::None,
    }
}
