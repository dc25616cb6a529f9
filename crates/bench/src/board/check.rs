//! Reads a board from a user's file, and finds its faults while their place is known.

use netlist::Netlist;
use rustc_hash::FxHashSet;
use source::codes::bench::BAD_BOARD;
use source::{Diagnostic, FileId, Sources, Span, closest};

use super::drawing::FEATURES;
use super::part::setting;
use super::{Board, BoardPart};
use crate::Rig;
use crate::document::parse_colour;
use crate::wiring::Wiring;

const MOST_BYTES: usize = source::limits::BOARD_BYTES;
/// Of anything that is drawn, in millimetres.
const LONGEST: f32 = 500.0;
const SRAM_ADDRESS_BITS: usize = 22;

/// What is wrong, and a string of the file that shows where.
type Checked<'a> = Result<(), (String, &'a str)>;

fn require<'a>(holds: bool, word: &'a str, fault: impl FnOnce() -> String) -> Checked<'a> {
    if holds { Ok(()) } else { Err((fault(), word)) }
}

fn one_of<'a, 'k>(word: &'a str, what: &str, known: impl Iterator<Item = &'k str> + Clone) -> Checked<'a> {
    require(known.clone().any(|own| own == word), word, || match closest(word, known.clone()) {
        Some(meant) => format!("there is no {what} `{word}`; did you mean `{meant}`?"),
        None => format!("there is no {what} `{word}`; there are {}", known.collect::<Vec<_>>().join(", ")),
    })
}

fn colour(text: &str) -> Checked<'_> {
    require(parse_colour(text).is_some(), text, || "a colour is written as \"#1c4f9c\"".into())
}

fn lengths<'a>(word: &'a str, places: &[f32], sizes: &[f32]) -> Checked<'a> {
    let fit = places.iter().all(|place| place.abs() <= LONGEST)
        && sizes.iter().all(|size| (1.0..=LONGEST).contains(size));
    require(fit, word, || format!("sizes are from 1 to {LONGEST} mm, and nothing lies further out"))
}

impl Board {
    pub fn read(sources: &Sources, file: FileId) -> Result<Board, Diagnostic> {
        let text = sources.text(file);
        let fault = |range, message: &str| BAD_BOARD.at(Span::new(file, range), message);
        if text.len() > MOST_BYTES {
            return Err(fault(0..0, &format!("a board's file may have {} kB at most", MOST_BYTES >> 10)));
        }
        let mut board: Board =
            toml::from_str(text).map_err(|error| fault(error.span().unwrap_or(0..0), error.message()))?;
        let pins = board.signals.values_mut().flatten().chain(board.pmods.values_mut().flatten());
        pins.for_each(|pin| *pin = pin.to_uppercase().trim_start_matches("PIN_").into());
        let place = |word: &str| {
            let start = [format!("\"{word}\""), word.into()].iter().find_map(|form| text.rfind(form));
            start.map_or(0..0, |start| start..start + word.len())
        };
        board.check().map_err(|(message, word)| fault(place(word), &message))?;
        if board.outline.colour.is_empty() {
            board.arrange();
        }
        // What is left shows when the bare board is wired up. The message names what is at fault first.
        let mut faults = Vec::new();
        Wiring::new(&Netlist::default().ports, &board, &Rig::default(), &mut faults);
        match faults.into_iter().find(Diagnostic::is_error) {
            Some(Diagnostic { message, help, .. }) => {
                let word = message.rsplit('`').nth(1).unwrap_or_default();
                Err(Diagnostic { help, ..fault(place(word), &message) })
            }
            None => Ok(board),
        }
    }

    fn check(&self) -> Checked<'_> {
        // A header may share pins with something on the board, as one does with the Nexys 2's LEDs.
        let mut seen = FxHashSet::default();
        let own = self.signals.values().flatten().map(|pin| (pin, false));
        for (pin, is_on_header) in own.chain(self.pmods.values().flatten().map(|pin| (pin, true))) {
            require(seen.insert((pin, is_on_header)), pin, || format!("two signals are on pin {pin}"))?;
        }
        let width = |signal: &str| self.pins_of(signal).map_or(0, <[_]>::len);
        let one_bit =
            |signal| require(width(signal) == 1, signal, || format!("`{signal}` is not a signal of one pin"));
        for clock in self.clock.iter().chain(&self.other_clocks) {
            one_bit(clock.signal.as_str())?;
            require((1..=1_000_000_000).contains(&clock.hz), "hz", || {
                "a clock has from 1 Hz to 1 GHz".into()
            })?;
        }
        self.pull_up.iter().try_for_each(|signal| one_bit(signal))?;
        if let Some(sram) = &self.sram {
            [&sram.select, &sram.write, &sram.output]
                .into_iter()
                .chain(&sram.bytes)
                .try_for_each(|signal| one_bit(signal))?;
            let fits = (1..=SRAM_ADDRESS_BITS).contains(&width(&sram.address))
                && (1..=4).contains(&sram.bytes.len())
                && width(&sram.data) == 8 * sram.bytes.len();
            require(fits, "sram", || {
                format!(
                    "an SRAM has up to {SRAM_ADDRESS_BITS} address pins, and 8 data pins for each of 1 to 4 bytes"
                )
            })?;
        }
        self.parts.iter().try_for_each(BoardPart::check)?;
        let outline = &self.outline;
        if !outline.colour.is_empty() {
            colour(&outline.colour)?;
            lengths("outline", &[], &[outline.width, outline.height])?;
        }
        for feature in &outline.features {
            one_of(&feature.kind, "kind of feature", FEATURES.iter().copied())?;
            lengths(&feature.kind, &[feature.x, feature.y], &[feature.width, feature.height])?;
        }
        Ok(())
    }
}

impl BoardPart {
    fn check(&self) -> Checked<'_> {
        one_of(&self.kind, "type of part", parts::KINDS.iter().map(|kind| kind.name))?;
        let groups = self.kind().map_or(&[][..], |kind| kind.pins).iter().map(|group| group.0);
        self.pins.keys().try_for_each(|group| one_of(group, "group of pins", groups.clone()))?;
        let settings = self.kind().map_or(&[][..], |kind| kind.settings);
        for (key, value) in &self.settings {
            let keys = ["type", "name", "pins", "keys", "place"].into_iter();
            one_of(key, "key", keys.chain(settings.iter().map(|setting| setting.0)))?;
            for (_, wanted) in settings.iter().filter(|(known, _)| known == key) {
                setting(*wanted, value).map_err(|form| (format!("`{key}` is written as {form}"), &**key))?;
            }
        }
        let Some(place) = &self.place else { return Ok(()) };
        let is_small =
            matches!(self.kind.as_str(), "button" | "switch" | "led" | "digits" | "displays" | "knob");
        require(is_small, &self.name, || {
            format!("a {} stands beside the board, and has no `place`", self.kind)
        })?;
        place.colour.iter().try_for_each(|text| colour(text))?;
        lengths(&self.name, &[place.at, place.step].concat(), &place.size)
    }
}
