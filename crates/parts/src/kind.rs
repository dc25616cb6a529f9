//! The data sheet of a kind of part: its pins, its settings, and how to make one.

use std::ops::RangeInclusive;

use crate::{KINDS, Part, Time};

/// A bus is the pins of the named groups side by side, the first group in the lowest bits.
type Bus = &'static [&'static str];

#[derive(Debug)]
pub struct Kind {
    /// The `type` of a `[[part]]` table.
    pub name: &'static str,
    /// The first group has one pin for each thing that a person sees or works: a button, an LED, a digit.
    pub pins: &'static [Pins],
    pub settings: &'static [(&'static str, SettingType)],
    /// The buses of [`Part::watch`]. Pins that change at different rates belong in different buses.
    pub watches: &'static [Bus],
    /// The pins that [`Part::act`] answers at once. Each change of these costs microseconds, unless they go
    /// to a [`Part::responder`].
    pub senses: Bus,
    pub drives: Bus,
    /// How a person works it, if at all.
    pub action: Option<Action>,
    /// Fails with the reason if the pins or settings do not fit together.
    pub build: fn(&Setup) -> Result<Box<dyn Part>, String>,
}

impl Kind {
    pub fn named(name: &str) -> Option<&'static Kind> {
        KINDS.iter().copied().find(|kind| kind.name == name)
    }
}

/// A named group of pins, and how many of them may be wired.
#[derive(Debug)]
pub struct Pins(pub &'static str, pub RangeInclusive<usize>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// On only while it is held.
    Momentary,
    Latching,
    /// Each of [`KEYS`](crate::KEYS) is a button. They are too many for [`Part::input`].
    Keys,
    /// Inputs of its own, which lie side by side in [`Part::input`], the first lowest.
    Fields(&'static [Field]),
}

/// One input of a part that has several, or of one that takes a number. Its full name is `part.field`, or just the
/// part's if its own is empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: &'static str,
    pub travel: Travel,
    /// The keys that work it unless they have another use, the best first.
    pub keys: &'static [&'static str],
}

/// How an input moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Travel {
    Button,
    Switch,
    /// A position, of this many bits.
    Level(u32),
    /// The sum of all movements, which wraps round in 16 bits.
    Motion,
}

impl Field {
    pub const fn button(name: &'static str, keys: &'static [&'static str]) -> Field {
        Field { name, travel: Travel::Button, keys }
    }

    pub const fn level(name: &'static str, bits: u32) -> Field {
        Field { name, travel: Travel::Level(bits), keys: &[] }
    }

    pub const fn motion(name: &'static str) -> Field {
        Field { name, travel: Travel::Motion, keys: &[] }
    }
}

impl Travel {
    pub fn bits(self) -> u32 {
        match self {
            Travel::Button | Travel::Switch => 1,
            Travel::Level(bits) => bits,
            Travel::Motion => u16::BITS,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingType {
    Flag,
    Number,
    Time,
    /// Only for the page. Its setting is the number 0xRRGGBB.
    Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Flag(bool),
    Number(u64),
    Time(Time),
}

impl Setting {
    pub fn colour([red, green, blue]: [u8; 3]) -> Setting {
        Setting::Number(u32::from_be_bytes([0, red, green, blue]).into())
    }
}

/// How one part is wired and set. What is left out is off or zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setup<'a> {
    /// The number of wired pins in each group.
    pub widths: &'a [(&'a str, usize)],
    pub settings: &'a [(&'a str, Setting)],
}

impl Setup<'_> {
    pub(crate) fn width(&self, group: &str) -> usize {
        self.widths.iter().find(|(name, _)| *name == group).map_or(0, |&(_, width)| width)
    }

    /// A bit for each wired pin of the group.
    pub(crate) fn mask(&self, group: &str) -> u64 {
        u64::MAX.unbounded_shr(64 - self.width(group) as u32)
    }

    pub(crate) fn flag(&self, setting: &str) -> bool {
        self.settings.contains(&(setting, Setting::Flag(true)))
    }

    /// A number or a time.
    pub(crate) fn number(&self, setting: &str) -> u64 {
        match self.settings.iter().find(|(name, _)| *name == setting) {
            Some(&(_, Setting::Number(number) | Setting::Time(number))) => number,
            _ => 0,
        }
    }
}
