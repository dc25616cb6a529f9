//! A `[[part]]` of a board's file.

use std::collections::BTreeMap;

use parts::{Kind, Setting, SettingType, parse_time};
use serde::Deserialize;
use toml::Value;

use super::drawing::Place;
use crate::document::{Name, parse_colour};
use crate::rig::PartSpec;

#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct BoardPart {
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) name: String,
    /// The signals of each group of pins, with spaces between.
    pub(super) pins: BTreeMap<String, String>,
    /// The default key of each element.
    #[serde(default)]
    pub keys: Vec<String>,
    /// A part with no place stands beside the board, and only if the design uses it.
    pub place: Option<Place>,
    /// Those of its kind.
    #[serde(flatten)]
    pub(super) settings: toml::Table,
}

impl BoardPart {
    pub(super) fn kind(&self) -> Option<&'static Kind> {
        Kind::named(&self.kind)
    }

    pub(super) fn flag(&self, key: &str) -> bool {
        self.settings.get(key) == Some(&Value::Boolean(true))
    }

    pub(super) fn set_flag(&mut self, key: &str, is_on: bool) -> &mut BoardPart {
        self.settings.insert(key.into(), is_on.into());
        self
    }

    pub fn spec(&self) -> PartSpec {
        let kind = self.kind().expect("boards are checked");
        let group =
            |group: &parts::Pins| self.pins.get(group.0).map_or("", String::as_str).split_whitespace();
        let given =
            |&(key, wanted): &(&'static str, _)| Some((key, setting(wanted, self.settings.get(key)?).ok()?));
        PartSpec {
            kind,
            name: Name::given(&self.name),
            pins: kind.pins.iter().map(|pins| group(pins).map(Name::given).collect()).collect(),
            settings: kind.settings.iter().filter_map(given).collect(),
        }
    }
}

/// Fails with how one of this type is written.
pub(super) fn setting(wanted: SettingType, value: &Value) -> Result<Setting, &'static str> {
    let (number, text) = (value.as_integer().and_then(|number| number.try_into().ok()), value.as_str());
    match wanted {
        SettingType::Flag => value.as_bool().map(Setting::Flag).ok_or("`true` or `false`"),
        SettingType::Number => number.map(Setting::Number).ok_or("a number from 0 up"),
        SettingType::Time => {
            text.and_then(|text| parse_time(text).ok()).map(Setting::Time).ok_or("\"100us\"")
        }
        SettingType::Colour => text.and_then(parse_colour).map(Setting::colour).ok_or("\"#1c4f9c\""),
    }
}
