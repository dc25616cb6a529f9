//! `benchtop.toml`, which states what would otherwise be inferred.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;
use source::codes::project::BAD_MANIFEST;
use source::{Diagnostic, FileId, Sources, Span};
use toml::{Spanned, Value};

use crate::files::read_limited;
use crate::word::Word;
use crate::{About, Param};

pub const MANIFEST: &str = "benchtop.toml";

type Text = Spanned<String>;
type Params = BTreeMap<String, Spanned<Value>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    #[serde(skip)]
    pub file: Option<FileId>,
    /// A script that takes its place for all that `bench::Rig` reads.
    #[serde(skip)]
    pub script: Option<FileId>,
    title: Option<String>,
    description: String,
    pub order: Option<i64>,
    pub picture: Option<String>,
    pub library: bool,
    firmware: Option<Text>,
    board: Option<Text>,
    top: Option<Text>,
    sources: Vec<Text>,
    constraints: Vec<Text>,
    params: Params,
    boards: BTreeMap<Text, ForBoard>,
    // These are read by `bench::Rig`.
    #[serde(rename = "add_ons")]
    _add_ons: IgnoredAny,
    #[serde(rename = "part")]
    _part: IgnoredAny,
    #[serde(rename = "controls")]
    _controls: IgnoredAny,
    #[serde(rename = "widget")]
    _widget: IgnoredAny,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ForBoard {
    top: Option<Text>,
    sources: Vec<Text>,
    constraints: Vec<Text>,
    params: Params,
    #[serde(rename = "part")]
    _part: IgnoredAny,
    #[serde(rename = "controls")]
    _controls: IgnoredAny,
    #[serde(rename = "widget")]
    _widget: IgnoredAny,
}

impl Manifest {
    pub fn parse(sources: &Sources, file: FileId) -> Result<Manifest, Diagnostic> {
        let text = sources.text_within(file, "a manifest", source::limits::MANIFEST_BYTES)?;
        let manifest: Manifest = toml::from_str(text).map_err(|error| {
            BAD_MANIFEST.at(Span::new(file, error.span().unwrap_or(0..0)), error.message())
        })?;
        Ok(Manifest { file: Some(file), ..manifest })
    }

    /// The file that has the parts and the controls.
    pub fn wiring(&self) -> Option<FileId> {
        self.script.or(self.file)
    }

    pub fn about(&self, name: &str) -> About {
        let title = self.title.as_deref().unwrap_or(name).into();
        About { name: name.into(), title, description: self.description.clone() }
    }

    /// The boards that it has settings for, the default first.
    pub fn board_names(&self) -> Vec<String> {
        let others = self.boards.keys().filter(|name| Some(*name) != self.board.as_ref());
        self.board.iter().chain(others).map(|name| name.get_ref().clone()).collect()
    }

    pub fn board_tables(&self) -> Vec<Word> {
        self.words(self.boards.keys())
    }

    /// Lays the table `[boards.NAME]` over the common settings.
    pub fn select(&mut self, name: &str) {
        let Some(own) = self.boards.remove(name) else { return };
        self.top = own.top.or(self.top.take());
        self.sources.extend(own.sources);
        self.params.extend(own.params);
        if !own.constraints.is_empty() {
            self.constraints = own.constraints;
        }
    }

    /// Forgets the common constraints, which are for the default board.
    pub fn leave_default_board(&mut self) {
        self.constraints.clear();
    }

    pub fn board(&self) -> Option<Word> {
        self.words(&self.board).pop()
    }

    pub fn firmware(&self) -> Option<Word> {
        self.words(&self.firmware).pop()
    }

    pub fn top(&self) -> Option<Word> {
        self.words(&self.top).pop()
    }

    pub fn sources(&self) -> Vec<Word> {
        self.words(&self.sources)
    }

    pub fn constraints(&self) -> Vec<Word> {
        self.words(&self.constraints)
    }

    pub fn params(&self) -> Result<Vec<Param>, Diagnostic> {
        let param = |(name, value): (&String, &Spanned<Value>)| match value.get_ref() {
            Value::Integer(number) => Ok(Param::new(name, &number.to_string())),
            Value::Float(number) if number.is_finite() => Ok(Param::new(name, &format!("{number:?}"))),
            Value::Boolean(on) => Ok(Param::new(name, &on.to_string())),
            Value::String(text) if is_based_number(text) => Ok(Param::new(name, text)),
            Value::String(text) => Ok(Param::new(name, &format!("{text:?}"))),
            _ => {
                Err(BAD_MANIFEST.at(self.span(value), "a parameter is a number, a string, `true` or `false`"))
            }
        };
        self.params.iter().map(param).collect()
    }

    fn words<'a>(&self, texts: impl IntoIterator<Item = &'a Text>) -> Vec<Word> {
        texts.into_iter().map(|text| Word { text: text.get_ref().clone(), span: self.span(text) }).collect()
    }

    fn span<T>(&self, value: &Spanned<T>) -> Span {
        self.file.map_or(Span::NONE, |file| Span::new(file, value.span()))
    }
}

/// Appends tables to the `benchtop.toml` at `path`, with its encoding and line endings, and never leaves it broken.
pub fn add_to_manifest(path: &Path, tables: &str) -> io::Result<()> {
    let bytes = match path.symlink_metadata() {
        Ok(found) if found.is_file() => read_limited(path)?,
        Ok(_) => return Err(io::Error::other("it is not a plain file")),
        Err(_) => Vec::new(),
    };
    let old = source::decode(&bytes);
    let gap = if old.is_empty() {
        ""
    } else if old.ends_with('\n') {
        "\n"
    } else {
        "\n\n"
    };
    let new = format!("{gap}{tables}").replace('\n', if bytes.contains(&b'\r') { "\r\n" } else { "\n" });
    let new: Vec<u8> = match bytes[..] {
        [0xff, 0xfe, ..] => new.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => new.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => new.into(),
    };
    toml::from_str::<IgnoredAny>(&source::decode(&[&bytes[..], &new].concat()))
        .map_err(|error| io::Error::other(error.message()))?;
    std::fs::File::options().append(true).create(true).open(path)?.write_all(&new)
}

/// `8'hff`, but not `it's`.
fn is_based_number(text: &str) -> bool {
    let Some((size, value)) = text.split_once('\'') else { return false };
    size.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit())
        && value.to_lowercase().trim_start_matches('s').starts_with(['b', 'o', 'd', 'h'])
}
