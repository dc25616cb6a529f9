//! The names by which scripts and the page work switches, buttons and knobs.

use netlist::mask;
use parts::{Action, KEYS, KeyCap, Travel};
use source::codes::bench::{BAD_VALUE, BAD_WIRING, MISSING_PART};
use source::{Diagnostic, Span};

use crate::Rig;
use crate::document::{Name, Result};
use crate::indices::split_range;
use crate::wiring::{WiredPart, Wiring};

/// Some neighbouring bits of one part's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    pub part: usize,
    pub low: u32,
    pub width: u32,
    pub travel: Travel,
}

impl Input {
    pub fn bit(self, bit: u32) -> Input {
        Input { low: self.low + bit, width: 1, ..self }
    }

    pub fn is_contact(self) -> bool {
        matches!(self.travel, Travel::Button | Travel::Switch)
    }

    pub fn read(self, whole: u64) -> u64 {
        whole >> self.low & mask(self.width)
    }

    /// The part's whole input, with these bits set to `value`.
    pub fn write(self, whole: u64, value: u64) -> u64 {
        whole & !(mask(self.width) << self.low) | value << self.low
    }
}

/// The names and inputs of the part at `index`: one for all its contacts, or one for each field or key.
pub fn of_part(index: usize, part: &WiredPart) -> Vec<(String, Input)> {
    let name = &part.spec.name.text;
    let contacts = |travel| Input { part: index, low: 0, width: part.groups[0].len() as u32, travel };
    match part.spec.kind.action {
        None => Vec::new(),
        Some(Action::Momentary) => vec![(name.clone(), contacts(Travel::Button))],
        Some(Action::Latching) => vec![(name.clone(), contacts(Travel::Switch))],
        Some(Action::Keys) => {
            let input = |low| Input { part: index, low, width: 1, travel: Travel::Button };
            (0..).zip(&KEYS).map(|(low, key)| (format!("{name}.{}", key.name), input(low))).collect()
        }
        Some(Action::Fields(fields)) => {
            let inputs = fields.iter().scan(0, |low, field| {
                let input =
                    Input { part: index, low: *low, width: field.travel.bits(), travel: field.travel };
                *low += input.width;
                let dot = if field.name.is_empty() { "" } else { "." };
                Some((format!("{name}{dot}{}", field.name), input))
            });
            inputs.collect()
        }
    }
}

pub struct Inputs {
    /// The parts' inputs first, and then the controls.
    named: Vec<(String, Input)>,
    of_parts: usize,
    /// The part that a script's `key` works: the last keyboard, which is the project's own if it has one.
    keyboard: Option<usize>,
}

impl Inputs {
    pub fn new(wiring: &Wiring, rig: &Rig, diagnostics: &mut Vec<Diagnostic>) -> Inputs {
        let parts = wiring.parts.iter().enumerate();
        let named: Vec<_> = parts.flat_map(|(index, part)| of_part(index, part)).collect();
        let keyboard = wiring.parts.iter().rposition(|part| part.spec.kind.action == Some(Action::Keys));
        let mut inputs = Inputs { of_parts: named.len(), named, keyboard };
        for control in &rig.controls {
            let Name { text: name, span } = &control.name;
            match inputs.one_bit(&control.input) {
                Ok(input) => match inputs.lookup(name) {
                    None => inputs.named.push((name.clone(), input)),
                    Some(same) if same == input => {}
                    Some(_) => diagnostics
                        .push(BAD_WIRING.at(*span, format!("`{name}` already names another input"))),
                },
                Err(error) => diagnostics.push(error),
            }
        }
        inputs
    }

    /// What [`of_part`] gives for every part.
    pub fn of_parts(&self) -> &[(String, Input)] {
        &self.named[..self.of_parts]
    }

    /// The name of an input. That of one contact is as its element in the layout has it.
    pub fn name_of(&self, input: Input) -> String {
        let holds = |whole: &Input| {
            whole.part == input.part && (whole.low..whole.low + whole.width).contains(&input.low)
        };
        match self.of_parts().iter().find(|(_, whole)| holds(whole)).expect("every input is of a part") {
            (name, whole) if whole.width == input.width => name.clone(),
            (name, whole) => match input.low - whole.low {
                low if input.width == 1 => format!("{name}[{low}]"),
                low => format!("{name}[{}:{low}]", low + input.width - 1),
            },
        }
    }

    /// Ignores letter case, since boards differ in it.
    pub fn lookup(&self, name: &str) -> Option<Input> {
        let whole =
            |name| self.named.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|named| named.1);
        whole(name).or_else(|| {
            let (name, bits) = split_range(name)?;
            let input = whole(name).filter(|input| input.is_contact() && bits.end <= input.width)?;
            Some(Input { width: bits.len() as u32, ..input.bit(bits.start) })
        })
    }

    fn find(&self, name: &Name) -> Result<Input> {
        self.lookup(&name.text).ok_or_else(|| {
            let error = name.unknown("input", self.named.iter().map(|(name, _)| name.as_str()));
            // `btn[7]` on a board with four, or `btn3` for `btn[3]`.
            let base = name.text.trim_end_matches(|character: char| !character.is_alphabetic());
            match self.lookup(base) {
                Some(input @ Input { width: width @ 2.., .. }) if input.is_contact() => error
                    .help(format!("there are `{base}[0]` to `{base}[{}]`, and `{base}` for all", width - 1)),
                _ => error,
            }
        })
    }

    pub fn one_bit(&self, name: &Name) -> Result<Input> {
        let (input, text) = (self.find(name)?, &name.text);
        if !input.is_contact() {
            return Err(BAD_VALUE.at(name.span, format!("`{text}` is no button or switch")));
        }
        if input.width > 1 {
            let error =
                BAD_VALUE.at(name.span, format!("`{text}` is {} inputs, and one is needed", input.width));
            return Err(error.help(format!("name one of them, such as `{text}[0]`")));
        }
        Ok(input)
    }

    /// The key of the PS/2 keyboard with this name.
    pub fn key(&self, name: &Name) -> Result<Input> {
        let low = key_index(name)? as u32;
        let part = self.keyboard.ok_or_else(|| {
            MISSING_PART
                .at(name.span, "a key needs a PS/2 keyboard, and no port of the design is on its pins")
                .help("for a button on the board, use `press`")
        })?;
        Ok(Input { part, low, width: 1, travel: Travel::Button })
    }

    /// The input, if `value`, which stands `at` there, fits it.
    pub fn taking(&self, name: &Name, value: u64, at: Span) -> Result<Input> {
        let input = self.find(name)?;
        match mask(input.width) {
            _ if input.travel == Travel::Motion => Err(BAD_VALUE
                .at(name.span, format!("`{}` has no position to set", name.text))
                .help("use `move`, with a distance")),
            most if value > most => Err(BAD_VALUE
                .at(at, format!("{value:#x} is too large for `{}`, which goes up to {most:#x}", name.text))),
            _ => Ok(input),
        }
    }

    /// The input, if it is one that moves by distances.
    pub fn moving(&self, name: &Name) -> Result<Input> {
        match self.find(name)? {
            input @ Input { travel: Travel::Motion, .. } => Ok(input),
            _ => Err(BAD_VALUE
                .at(name.span, format!("`{}` does not move by a distance", name.text))
                .help("use `set`")),
        }
    }
}

/// Where a key stands in [`KEYS`].
pub fn key_index(name: &Name) -> Result<usize> {
    KeyCap::find(&name.text).ok_or_else(|| {
        let error = name.unknown("key", KEYS.iter().map(|key| key.name).filter(|name| name.len() > 1));
        let usual = "name a letter, a digit, a sign, or a key such as `space`, `enter`, `esc`, `up` or `f1`";
        if error.help.is_some() { error } else { error.help(usual) }
    })
}
