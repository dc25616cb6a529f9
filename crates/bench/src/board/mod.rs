//! Development boards: the data files in `boards/`, a user's own, and the generic one.

mod check;
mod drawing;
mod generic;
mod part;
mod pins;

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

pub use drawing::{Feature, Outline};
pub use generic::GENERIC;
pub(crate) use part::BoardPart;
use rustc_hash::FxHashMap;
use serde::Deserialize;

macro_rules! built_in {
    ($($name:literal),*) => { [$(include_str!(concat!("../../boards/", $name, ".toml"))),*] };
}

/// Of boards that fit equally well, the first is taken.
static BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let files = built_in![
        "basys3",
        "nexys2",
        "nexys3",
        "nexys-a7",
        "nexys4",
        "de10-lite",
        "de1-soc",
        "de2-115",
        "de2",
        "de0-cv",
        "de0"
    ];
    files.iter().map(|text| toml::from_str(text).expect("the built-in boards are well formed")).collect()
});

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Board {
    /// As `--board` takes it: `basys3`.
    pub name: String,
    pub title: String,
    /// Other names that `--board` takes.
    #[serde(default)]
    aliases: Vec<String>,
    clock: Option<Oscillator>,
    #[serde(default)]
    other_clocks: Vec<Oscillator>,
    /// The signals that idle high.
    #[serde(default)]
    pub(crate) pull_up: Vec<String>,
    #[serde(default)]
    fpga: Chip,
    #[serde(default)]
    pub(crate) outline: Outline,
    signals: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    pmods: BTreeMap<String, [String; 8]>,
    /// The package pin of each channel of the FPGA's analog converter, by the channel's number.
    #[serde(default)]
    pub(crate) analog: BTreeMap<String, String>,
    /// Pins that lead where another does.
    #[serde(default)]
    same_as: BTreeMap<String, String>,
    pub(crate) sram: Option<Sram>,
    #[serde(default, rename = "part")]
    pub(crate) parts: Vec<BoardPart>,
    /// The signal on each package pin.
    #[serde(skip)]
    by_pin: OnceLock<FxHashMap<String, String>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Oscillator {
    signal: String,
    hz: u64,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Chip {
    dies: Vec<String>,
    packages: Vec<String>,
    /// The corner of the grid opposite A1. Without it, whatever looks like a pin is one.
    last_ball: Option<String>,
    /// The pins, with spaces between, that lead to chips which are not simulated.
    other_pins: String,
    /// Whether those and the signals' are all the user pins that there are.
    is_complete: bool,
}

/// An asynchronous memory chip, by the signals on its pins. Its controls are active low.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sram {
    pub address: String,
    pub data: String,
    pub select: String,
    pub write: String,
    pub output: String,
    /// One for each byte of `data`, the lowest first.
    pub bytes: Vec<String>,
}

impl Board {
    pub fn all() -> &'static [Board] {
        &BOARDS
    }

    /// The board for firmware. It has no FPGA, so it is not among [`all`](Self::all).
    pub fn pic32() -> &'static Board {
        static PIC32: LazyLock<Board> =
            LazyLock::new(|| toml::from_str(built_in!["pic32"][0]).expect("it is well formed"));
        &PIC32
    }

    /// Ignores letter case, spaces and dashes.
    pub fn is_named(&self, name: &str) -> bool {
        let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
        self.aliases.iter().chain([&self.name]).any(|own| plain(own) == plain(name))
    }

    pub fn by_name(name: &str) -> Option<&'static Board> {
        Board::all().iter().find(|board| board.is_named(name))
    }

    /// By a vendor's part name, with or without its package and speed grade: `xc7a35tcpg236-1`.
    pub fn has_fpga(&self, part: &str) -> bool {
        let part = part.to_lowercase();
        self.fpga.dies.iter().filter_map(|die| part.strip_prefix(die)).any(|rest| {
            !rest.contains(char::is_alphabetic)
                || self.fpga.packages.iter().any(|package| rest.contains(package))
        })
    }

    /// The board on which these package pins make the most sense, if they do on any.
    pub fn by_pins<'a>(pins: impl IntoIterator<Item = &'a str>) -> Option<&'static Board> {
        let pins: Vec<_> = pins.into_iter().collect();
        let scores = Board::all().iter().rev().map(|board| (board.score(&pins), board));
        scores.filter(|&(score, _)| score > 0).max_by_key(|&(score, _)| score).map(|(_, board)| board)
    }

    /// How much sense these package pins make on it.
    pub fn score(&self, pins: &[&str]) -> i64 {
        let score = |pin: &&str| match self.signal_at(pin) {
            Some(_) if self.clocks().next().is_some_and(|(clock, _)| clock == *pin) => 12,
            // The boards share many pin names, and a header pin says the least.
            Some(_) if !self.leads_to_part(pin) => 2,
            Some(_) => 3,
            None if self.is_wired(pin) => 1,
            None if self.has_pin(pin) => -1,
            None => -6,
        };
        pins.iter().map(score).sum()
    }

    /// The package pins behind one group of a part's pins, bit 0 first.
    pub fn part_pins(&self, part: &str, group: &str) -> Option<Vec<&str>> {
        let signals = self.parts.iter().find(|own| own.name == part)?.pins.get(group)?;
        let pins: Option<Vec<_>> = signals.split_whitespace().map(|signal| self.pins_of(signal)).collect();
        Some(pins?.into_iter().flatten().map(String::as_str).collect())
    }

    /// The start of its FPGA's part number.
    pub fn die(&self) -> Option<&str> {
        self.fpga.dies.first().map(String::as_str)
    }

    /// The package pin and the hertz of each oscillator, the main one first.
    pub fn clocks(&self) -> impl Iterator<Item = (&str, u64)> {
        let all = self.clock.iter().chain(&self.other_clocks);
        all.filter_map(|clock| Some((self.pin_of(&clock.signal)?, clock.hz)))
    }
}
