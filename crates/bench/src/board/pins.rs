//! The names of a board's pins: on the package, as signals, and on the headers.

use super::Board;
use crate::indices::split_range;

/// The numbers printed on a Pmod header beside its eight signals. The other four pins carry power.
const PMOD_PINS: [u32; 8] = [1, 2, 3, 4, 7, 8, 9, 10];
/// The letters of a ball grid's rows. After Y they go on with AA.
const ROWS: &str = "ABCDEFGHJKLMNPRTUVWY";

/// The row and the column of a ball, from 1. A package with legs has only numbers, with or without a P.
fn grid_place(pin: &str) -> Option<(usize, u32)> {
    let (letters, number) = pin.split_at(pin.find(|c: char| c.is_ascii_digit()).filter(|&at| at <= 2)?);
    let row = letters.chars().try_fold(0, |row, letter| Some(row * ROWS.len() + ROWS.find(letter)? + 1))?;
    Some((row, number.parse().ok().filter(|_| !number.starts_with('0'))?))
}

impl Board {
    /// The package pin of a one-bit signal, of one bit of a signal, or of a header: `clk`, `sw[3]`, `JA1`.
    pub fn pin_of(&self, signal: &str) -> Option<&str> {
        match self.pins_of(signal)? {
            [pin] => Some(pin),
            _ => None,
        }
    }

    /// The signal that a package pin leads to: `sw[0]`.
    pub fn signal_at(&self, pin: &str) -> Option<&str> {
        self.lookup(pin).filter(|signal| !signal.is_empty())
    }

    /// Whether a package pin is known to lead anywhere, simulated or not.
    pub fn is_wired(&self, pin: &str) -> bool {
        self.lookup(pin).is_some()
    }

    /// Whether a package pin leads to something on the board that is simulated, and not just to a header.
    pub fn leads_to_part(&self, pin: &str) -> bool {
        self.signal_at(pin).is_some_and(|signal| {
            !signal.starts_with("GPIO") && !self.pmods.keys().any(|pmod| signal.starts_with(pmod))
        })
    }

    /// A pin that leads to something not simulated has an empty name.
    fn lookup(&self, pin: &str) -> Option<&str> {
        let by_pin = self.by_pin.get_or_init(|| {
            let others = self.fpga.other_pins.split_whitespace().map(|pin| (pin.to_owned(), String::new()));
            let bits = self.buses().flat_map(|(name, pins)| {
                let name = move |bit| if pins.len() == 1 { name.into() } else { format!("{name}[{bit}]") };
                pins.iter().enumerate().map(move |(bit, pin)| (pin.clone(), name(bit)))
            });
            others.chain(bits).collect()
        });
        by_pin.get(pin).or_else(|| by_pin.get(&self.canonical(pin))).map(String::as_str)
    }

    /// Whether a design may use this package pin, whatever it leads to.
    pub fn has_pin(&self, pin: &str) -> bool {
        let is_on_package = |(row, column)| match self.fpga.last_ball.as_deref().and_then(grid_place) {
            Some((rows, columns)) => (1..=rows).contains(&row) && column <= columns,
            None => true,
        };
        self.is_wired(pin)
            || !self.fpga.is_complete && grid_place(&pin.to_uppercase()).is_some_and(is_on_package)
    }

    /// The one name of all the ways to write a package pin.
    pub(crate) fn canonical(&self, pin: &str) -> String {
        let pin = pin.to_uppercase();
        self.same_as.get(&pin).cloned().unwrap_or(pin)
    }

    /// The package pins of a whole signal, of one bit of it, of a range such as `VGA_R[7:3]`, or of a header pin.
    /// Letter case is ignored.
    pub(crate) fn pins_of(&self, signal: &str) -> Option<&[String]> {
        let bus = |wanted: &str| {
            let exact = self.signals.get(wanted).map(Vec::as_slice);
            exact.or_else(|| {
                self.buses().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, pins)| pins)
            })
        };
        if let Some(pins) = bus(signal) {
            return Some(pins);
        }
        if let Some((name, bits)) = split_range(signal) {
            return bus(name)?.get(bits.start as usize..bits.end as usize);
        }
        self.header_pins()
            .find(|(name, _)| name.eq_ignore_ascii_case(signal))
            .map(|(_, pin)| std::slice::from_ref(pin))
    }

    /// Every name that [`pins_of`](Self::pins_of) takes whole.
    pub(crate) fn signal_names(&self) -> Vec<String> {
        self.buses()
            .map(|(name, _)| name.to_string())
            .chain(self.header_pins().map(|(name, _)| name))
            .collect()
    }

    pub(crate) fn pmod_names(&self) -> impl Iterator<Item = &str> {
        self.pmods.keys().map(String::as_str)
    }

    pub(crate) fn header_pins(&self) -> impl Iterator<Item = (String, &String)> {
        self.pmods
            .iter()
            .flat_map(|(pmod, pins)| PMOD_PINS.map(|number| format!("{pmod}{number}")).into_iter().zip(pins))
    }

    pub(super) fn buses(&self) -> impl Iterator<Item = (&str, &[String])> {
        let signals = self.signals.iter().map(|(name, pins)| (name.as_str(), pins.as_slice()));
        signals.chain(self.pmods.iter().map(|(name, pins)| (name.as_str(), pins.as_slice())))
    }
}
