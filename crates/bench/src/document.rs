//! Reads TOML that people write, with the place of every value and a likely fix for every mistake.

use parts::{Time, parse_time};
use source::codes::bench::{BAD_TOML, BAD_VALUE, UNKNOWN_KEY, UNKNOWN_NAME};
use source::{Diagnostic, FileId, Sources, Span, closest};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub type Result<T> = std::result::Result<T, Diagnostic>;

/// A word from a file, and where it stands.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

impl Name {
    /// A name that stands in no file.
    pub fn given(text: &str) -> Name {
        Name { text: text.into(), span: Span::NONE }
    }

    /// The number that goes with this name, in either letter case.
    pub fn among(&self, what: &str, known: Vec<(usize, &str)>) -> Result<usize> {
        let found = known.iter().find(|(_, name)| name.eq_ignore_ascii_case(&self.text));
        found.map(|&(index, _)| index).ok_or_else(|| self.unknown(what, known.iter().map(|&(_, name)| name)))
    }

    /// The error that this is none of the `known` names of a `what`.
    pub fn unknown<'a>(&self, what: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
        suggest(UNKNOWN_NAME.at(self.span, format!("there is no {what} `{}`", self.text)), &self.text, known)
    }
}

fn suggest<'a>(diagnostic: Diagnostic, name: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
    let known: Vec<_> = known.into_iter().collect();
    match closest(name, known.iter().copied()) {
        Some(meant) => diagnostic.help(format!("did you mean `{meant}`?")),
        None if (1..=24).contains(&known.len()) => {
            diagnostic.help(format!("use one of `{}`", known.join("`, `")))
        }
        None => diagnostic,
    }
}

/// As in `#ff8000`.
pub fn parse_colour(text: &str) -> Option<[u8; 3]> {
    let hex = text.strip_prefix('#').filter(|hex| hex.len() == 6 && !hex.starts_with('+'))?;
    let [_, rgb @ ..] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
    Some(rgb)
}

pub struct Document<'a> {
    file: FileId,
    root: Spanned<DeValue<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(sources: &'a Sources, file: FileId) -> Result<Document<'a>> {
        let root = DeTable::parse(sources.text_within(file, "a script", source::limits::SETTINGS_BYTES)?)
            .map_err(|error| BAD_TOML.at(Span::new(file, error.span().unwrap_or(0..0)), error.message()))?;
        Ok(Document { file, root: Spanned::new(0..0, DeValue::Table(root.into_inner())) })
    }

    pub fn root(&self) -> Node<'_> {
        Node { file: self.file, value: &self.root }
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    file: FileId,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    pub fn span(self) -> Span {
        Span::new(self.file, self.value.span())
    }

    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        BAD_VALUE.at(self.span(), message)
    }

    fn wanted(self, what: &str) -> Diagnostic {
        self.error(format!("expected {what}, found this {}", self.value.get_ref().type_str()))
    }

    pub fn text(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.wanted("text in quotes"))
    }

    pub fn name(self) -> Result<Name> {
        Ok(Name { text: self.text()?.into(), span: self.span() })
    }

    pub fn flag(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.wanted("`true` or `false`"))
    }

    /// `true` and `false` pass for 1 and 0.
    pub fn integer(self) -> Result<i128> {
        match self.value.get_ref() {
            DeValue::Boolean(flag) => Ok(i128::from(*flag)),
            DeValue::Integer(integer) => i128::from_str_radix(integer.as_str(), integer.radix())
                .map_err(|_| self.error("this number has more than 127 bits")),
            _ => Err(self.wanted("a whole number, such as 5, 0xa5 or 0b101")),
        }
    }

    pub fn number(self) -> Result<u64> {
        u64::try_from(self.integer()?)
            .map_err(|_| self.error("expected a number from 0 up, of at most 64 bits"))
    }

    /// A whole number or a fraction.
    pub fn real(self) -> Result<f64> {
        match self.value.get_ref() {
            DeValue::Float(real) => real.as_str().parse().map_err(|_| self.wanted("a number")),
            _ => self.integer().map(|whole| whole as f64).map_err(|_| self.wanted("a number")),
        }
    }

    pub fn time(self) -> Result<Time> {
        let text = self.text().map_err(|_| self.wanted("a time in quotes, such as \"30ms\""))?;
        parse_time(text).map_err(|message| self.error(message))
    }

    pub fn colour(self) -> Result<[u8; 3]> {
        parse_colour(self.text()?).ok_or_else(|| self.error("expected a colour such as \"#ff8000\""))
    }

    /// This list's or table's `contents`, unless they are too many.
    pub fn at_most<T>(self, most: usize, contents: Vec<T>) -> Result<Vec<T>> {
        match contents.len() {
            count if count > most => {
                Err(self.error(format!("there are {count} of these, and the limit is {most}")))
            }
            _ => Ok(contents),
        }
    }

    /// The items of a list. Anything else is a list of one.
    pub fn items(self) -> Vec<Node<'a>> {
        match self.value.get_ref() {
            DeValue::Array(items) => items.iter().map(|value| Node { value, ..self }).collect(),
            _ => vec![self],
        }
    }

    pub fn names(self) -> Result<Vec<Name>> {
        self.items().into_iter().map(Node::name).collect()
    }

    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn get(self, key: &str) -> Option<Node<'a>> {
        self.value.get_ref().get(key).map(|value| Node { value, ..self })
    }

    pub fn require(self, key: &str) -> Result<Node<'a>> {
        self.get(key).ok_or_else(|| self.error(format!("`{key}` is missing here")))
    }

    /// A table's entries in the order of the file.
    pub fn entries(self) -> Result<Vec<(Name, Node<'a>)>> {
        let table =
            self.value.get_ref().as_table().ok_or_else(|| self.wanted("a table, as in `{ name = 1 }`"))?;
        let name = |key: &Spanned<toml::de::DeString>| Name {
            text: key.get_ref().to_string(),
            span: Span::new(self.file, key.span()),
        };
        let mut entries: Vec<_> =
            table.iter().map(|(key, value)| (name(key), Node { value, ..self })).collect();
        entries.sort_by_key(|(key, _)| key.span);
        Ok(entries)
    }

    /// The values in a table and in those inside it, by their paths. Without quotes, TOML makes nested tables of
    /// `cpu.pc = 3`, and that should mean the same.
    pub fn leaves(self) -> Result<Vec<(Name, Node<'a>)>> {
        let mut leaves = Vec::new();
        for (key, value) in self.entries()? {
            if value.is_table() {
                let inside = |(name, value): (Name, _)| {
                    (Name { text: format!("{}.{}", key.text, name.text), ..name }, value)
                };
                leaves.extend(value.leaves()?.into_iter().map(inside));
            } else {
                leaves.push((key, value));
            }
        }
        Ok(leaves)
    }

    /// Checks that this is a table with no keys but these.
    pub fn only(self, keys: &[&str]) -> Result<()> {
        match self.entries()?.iter().find(|(key, _)| !keys.contains(&key.text.as_str())) {
            Some((key, _)) => {
                let error = UNKNOWN_KEY.at(key.span, format!("unknown key `{}`", key.text));
                Err(suggest(error, &key.text, keys.iter().copied()))
            }
            None => Ok(()),
        }
    }
}
