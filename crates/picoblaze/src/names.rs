//! What an operand stands for: a number, a label, a constant or a register.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use source::codes::picoblaze::{NAME, RANGE};
use source::{Diagnostic, Span};

use crate::line::Word;
use crate::{Result, WORDS};

type Table<'a> = FxHashMap<&'a str, (u32, Span)>;

/// Labels, constants and registers have separate names, in which letter case counts.
#[derive(Default)]
pub struct Names<'a> {
    labels: Table<'a>,
    constants: Table<'a>,
    /// What each register is called at this point of the program, if not by its number.
    registers: [Option<Word<'a>>; 16],
}

impl<'a> Names<'a> {
    pub fn define_label(&mut self, name: Word<'a>, address: usize) -> Result<()> {
        define(&mut self.labels, "label", name, address as u32)
    }

    pub fn define_constant(&mut self, name: Word<'a>, value: Word) -> Result<()> {
        if name.text.len() <= 2 && number(name.text).is_some() || numbered_register(name.text).is_some() {
            let error = NAME.at(name.span, format!("`{}` reads as a number or a register", name.text));
            return Err(error.help("give the constant another name"));
        }
        let found = number(value.text).ok_or_else(|| not_a_number(value));
        let found = found.and_then(|found| within(found, 0xff, value, "a constant"));
        // With a wrong value it is still defined, or each use would be another error.
        define(&mut self.constants, "constant", name, *found.as_ref().unwrap_or(&0))?;
        found.map(drop)
    }

    pub fn rename(&mut self, old: Word, new: Word<'a>) -> Result<()> {
        let register = self.register(old)?;
        well_formed(new)?;
        let owner = self.find_register(new.text).or(numbered_register(new.text));
        if let Some(owner) = owner.filter(|&owner| owner != register) {
            return Err(NAME.at(new.span, format!("`{}` is a name of register s{owner:X}", new.text)));
        }
        self.registers[register as usize] = numbered_register(new.text).is_none().then_some(new);
        Ok(())
    }

    pub fn find_register(&self, name: &str) -> Option<u32> {
        let named = self.registers.iter().position(|own| own.is_some_and(|own| own.text == name));
        let numbered = numbered_register(name).filter(|&number| self.registers[number as usize].is_none());
        named.map(|number| number as u32).or(numbered)
    }

    pub fn register(&self, word: Word) -> Result<u32> {
        self.find_register(word.text).ok_or_else(|| {
            self.renamed(word).unwrap_or_else(|| {
                unknown(word, "a register", self.register_names(), "the registers are s0 to sF")
            })
        })
    }

    /// A number or a constant, which `~` inverts.
    pub fn byte(&self, word: Word) -> Result<u32> {
        let (text, flip) = word.text.strip_prefix('~').map_or((word.text, 0), |text| (text, 0xff));
        let value = self.constants.get(text).map(|&(value, _)| value).or_else(|| number(text));
        let value = value.ok_or_else(|| {
            self.renamed(word).unwrap_or_else(|| {
                let names = self.constants.keys().copied().chain(self.register_names());
                unknown(word, "a number, a constant or a register", names, NUMBERS)
            })
        })?;
        Ok(within(value, 0xff, word, "a constant")? ^ flip)
    }

    pub fn is_label(&self, word: Word) -> bool {
        self.labels.contains_key(word.text)
    }

    /// A label or a number.
    pub fn address(&self, word: Word) -> Result<u32> {
        const LAST: u32 = WORDS as u32 - 1;
        // `JUMP face` is far more likely a lost label than an address.
        let looks_like_a_name = |value: &u32| *value > LAST && word.text.starts_with(char::is_alphabetic);
        let value = self.labels.get(word.text).map(|&(address, _)| address);
        let value = value.or_else(|| number(word.text).filter(|value| !looks_like_a_name(value)));
        let help = "a label is a name and a `:` at the start of a line";
        let value = value.ok_or_else(|| unknown(word, "a label", self.labels.keys().copied(), help))?;
        within(value, LAST, word, "an address")
    }

    fn register_names(&self) -> impl Iterator<Item = &'a str> {
        self.registers.iter().flatten().map(|name| name.text)
    }

    fn renamed(&self, word: Word) -> Option<Diagnostic> {
        let new = self.registers[numbered_register(word.text)? as usize]?;
        let error = NAME.at(word.span, format!("`{}` has been renamed", word.text));
        Some(error.label(new.span, "here").help(format!("write `{}`", new.text)))
    }
}

const NUMBERS: &str = "write a number as `2A`, `42'd`, `00101010'b` or `\"*\"`";

fn define<'a>(table: &mut Table<'a>, what: &str, name: Word<'a>, value: u32) -> Result<()> {
    well_formed(name)?;
    match table.entry(name.text) {
        Entry::Vacant(entry) => _ = entry.insert((value, name.span)),
        Entry::Occupied(first) => {
            let error = NAME.at(name.span, format!("the {what} `{}` is defined twice", name.text));
            return Err(error.label(first.get().1, "this is the first"));
        }
    }
    Ok(())
}

fn well_formed(name: Word) -> Result<()> {
    if name.text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        return Ok(());
    }
    Err(NAME.at(name.span, format!("`{}` cannot be a name", name.text)).help("use letters, digits and `_`"))
}

fn unknown<'a>(word: Word, what: &str, names: impl Iterator<Item = &'a str>, help: &str) -> Diagnostic {
    NAME.at(word.span, format!("`{}` is not {what}", word.text)).help(help).suggest(word.text, names)
}

fn not_a_number(word: Word) -> Diagnostic {
    NAME.at(word.span, format!("`{}` is not a number", word.text)).help(NUMBERS)
}

pub fn within(value: u32, most: u32, word: Word, what: &str) -> Result<u32> {
    if value <= most {
        return Ok(value);
    }
    let error =
        RANGE.at(word.span, format!("`{}` is too large for {what}, which goes up to {most:02X}", word.text));
    let is_decimal = word.text.parse().is_ok_and(|decimal: u32| decimal <= most);
    Err(if is_decimal {
        error.help(format!("numbers are hexadecimal; for decimal, write `{}'d`", word.text))
    } else {
        error
    })
}

fn numbered_register(name: &str) -> Option<u32> {
    match name.as_bytes() {
        [b's' | b'S', digit] => char::from(*digit).to_digit(16),
        _ => None,
    }
}

/// One that is too large to hold comes out as the largest.
fn number(text: &str) -> Option<u32> {
    let (digits, radix) = match (text.as_bytes(), text.split_once('\'')) {
        ([b'"', character, b'"'], _) => return Some((*character).into()),
        (_, Some((digits, "d"))) => (digits, 10),
        (_, Some((digits, "b"))) => (digits, 2),
        _ => (text.strip_prefix("0x").unwrap_or(text), 16),
    };
    let add =
        |value: u32, digit: char| Some(value.saturating_mul(radix).saturating_add(digit.to_digit(radix)?));
    digits.chars().try_fold(0, add).filter(|_| !digits.is_empty())
}
