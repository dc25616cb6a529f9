//! The keys of the computer's keyboard that can work a control.

use parts::{KEYS, KeyCap};
use serde::Serialize;

use crate::document::{Name, Result};
use crate::inputs::key_index;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Key {
    /// As a browser's `KeyboardEvent.code` gives it.
    pub code: String,
    pub label: String,
}

impl Key {
    pub(crate) fn named(name: &Name) -> Result<Key> {
        let KeyCap { code, label, .. } = KEYS[key_index(name)?];
        Ok(Key { code: code.into(), label: label.into() })
    }
}
