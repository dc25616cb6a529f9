//! Constraint files: which port is on which pin.

mod pins;
mod qsf;
mod tcl;
mod ucf;
mod xdc;

use source::limits::CONSTRAINTS_BYTES;
use source::{Diagnostic, FileId, Sources};

pub use pins::{pin_ports, pin_ports_by_name};
pub use qsf::{Assignment, assignments};

use crate::wildcard;
use crate::word::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Xdc,
    Ucf,
    Qsf,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Constraint {
    /// `clk`, `led[3]` or a whole bus, perhaps with wildcards. Indices are always in square brackets.
    pub target: Word,
    pub setting: Setting,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// A package pin, in upper case.
    Pin(Word),
    /// The level that a resistor pulls the pin to.
    Pull(Option<bool>),
    PeriodNs(f64),
}

impl Setting {
    fn pin(word: &Word) -> Setting {
        Setting::Pin(Word { text: word.text.trim().to_ascii_uppercase(), span: word.span })
    }
}

/// `20`, `20ns` or `50 MHz`.
fn period_ns(text: &str) -> Option<f64> {
    let number = text.trim().trim_end_matches(char::is_alphabetic);
    let unit = text.trim()[number.len()..].to_lowercase();
    let number: f64 = number.trim().parse().ok().filter(|number| *number > 0.0)?;
    Some(match unit.as_str() {
        "ps" => number / 1e3,
        "" | "ns" => number,
        "us" => number * 1e3,
        "ms" => number * 1e6,
        "ghz" => 1.0 / number,
        "mhz" => 1e3 / number,
        "khz" => 1e6 / number,
        "hz" => 1e9 / number,
        _ => return None,
    })
}

impl Constraint {
    /// The target without its indices.
    pub fn port(&self) -> &str {
        self.target.text.split('[').next().unwrap_or_default()
    }

    pub fn names(&self, port: &str) -> bool {
        let own = self.port();
        own.eq_ignore_ascii_case(port) || wildcard::matches(own, port)
    }
}

/// What one file says, in its order: a later setting replaces an earlier one.
#[derive(Clone, Debug)]
pub struct Constraints {
    pub file: FileId,
    pub format: Format,
    pub list: Vec<Constraint>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Constraints {
    pub fn parse(sources: &Sources, file: FileId, format: Format) -> Constraints {
        let mut constraints = Constraints { file, format, list: Vec::new(), diagnostics: Vec::new() };
        let read = match format {
            Format::Xdc => xdc::read,
            Format::Ucf => ucf::read,
            Format::Qsf => qsf::read,
        };
        match sources.text_within(file, "constraints", CONSTRAINTS_BYTES) {
            Ok(text) => read(text, &mut constraints),
            Err(error) => constraints.report(error),
        }
        constraints
    }

    /// The constraints that give a pin, each with that pin.
    pub fn pins(&self) -> impl Iterator<Item = (&Constraint, &str)> {
        self.list.iter().filter_map(|constraint| match &constraint.setting {
            Setting::Pin(pin) => Some((constraint, pin.text.as_str())),
            _ => None,
        })
    }

    /// Keeps the first few, since a file of another kind would give one for every line.
    fn report(&mut self, diagnostic: Diagnostic) {
        if self.diagnostics.iter().filter(|earlier| earlier.code == diagnostic.code).count() < 10 {
            self.diagnostics.push(diagnostic);
        }
    }
}

#[cfg(test)]
mod tests;
