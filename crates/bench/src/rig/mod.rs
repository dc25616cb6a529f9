//! What a project adds to its board: the pins of its ports, parts of its own, and named controls.

pub(crate) mod add_ons;
mod keys;
pub(crate) mod miswiring;
pub(crate) mod stock;

pub use keys::Key;
use parts::{KINDS, Kind, Setting, SettingType};
use rustc_hash::FxHashMap;
use source::codes::bench::BAD_VALUE;
use source::{Diagnostic, FileId, Sources, Span};

use crate::document::{Document, Name, Node, Result};
use crate::indices::{split_bounds, split_index};
use crate::{Board, Widget};

/// Of parts and of controls, each.
const MOST_ENTRIES: usize = source::limits::MANIFEST_ENTRIES;
const MOST_WIDGETS: usize = source::limits::WIDGETS;

#[derive(Clone, Debug, Default)]
pub struct Rig {
    pub pins: Vec<Assignment>,
    /// Whether the parts must leave those of the board alone.
    pub stock_board: bool,
    pub(crate) parts: Vec<PartSpec>,
    pub(crate) controls: Vec<Control>,
    pub(crate) widgets: Vec<Widget>,
    /// Whether the design gets no parts by the names of its ports.
    pub(crate) no_add_ons: bool,
}

/// One bit of a port of the top module, on a package pin.
#[derive(Clone, Debug)]
pub struct Assignment {
    /// An index into the netlist's ports.
    pub port: usize,
    /// 0 is the lowest bit, however the port is numbered.
    pub bit: u32,
    pub pin: String,
    pub pull: Option<Pull>,
    pub span: Span,
}

/// A resistor inside the FPGA.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pull {
    Up,
    Down,
}

#[derive(Clone, Debug)]
pub(crate) struct PartSpec {
    pub kind: &'static Kind,
    pub name: Name,
    /// For each of the kind's groups of pins, the nets and buses that it is wired to, the lowest first.
    pub pins: Vec<Vec<Name>>,
    pub settings: Vec<(&'static str, Setting)>,
}

/// Another name for an input, and the keys that work it.
#[derive(Clone, Debug)]
pub(crate) struct Control {
    pub name: Name,
    pub input: Name,
    pub label: String,
    pub keys: Vec<Key>,
}

impl Rig {
    /// Reads `add_ons`, `[[part]]`, `[controls]` and `[[widget]]` from a `benchtop.toml`, and ignores its other keys.
    /// Those under `[boards.NAME]` count for that board only, and replace general ones of the same name.
    pub fn read(
        &mut self,
        sources: &Sources,
        file: FileId,
        board: &Board,
    ) -> std::result::Result<(), Diagnostic> {
        let document = Document::parse(sources, file)?;
        self.no_add_ons |= document.root().get("add_ons").map(Node::flag).transpose()? == Some(false);
        let mut scopes = vec![document.root()];
        for (name, scope) in document.root().get("boards").map(Node::entries).transpose()?.unwrap_or_default()
        {
            if board.is_named(&name.text) {
                scopes.push(scope);
            }
        }
        for scope in scopes {
            let parts = limited(scope.get("part"), |parts| Ok(parts.items()))?;
            let parts = parts.into_iter().map(part).collect::<Result<Vec<_>>>()?;
            replace(&mut self.parts, parts, |part| &part.name);
            let controls = limited(scope.get("controls"), Node::entries)?;
            let controls = controls.into_iter().map(control).collect::<Result<Vec<_>>>()?;
            replace(&mut self.controls, controls, |control| &control.name);
            if let Some(widgets) = scope.get("widget") {
                for table in widgets.at_most(MOST_WIDGETS, widgets.items())? {
                    self.widgets.push(Widget::parse(table)?);
                }
            }
        }
        self.check_keys()
    }

    fn check_keys(&self) -> Result<()> {
        let mut owners = FxHashMap::default();
        for Control { name, keys, .. } in &self.controls {
            for key in keys {
                if let Some(owner) = owners.insert(key, name).filter(|owner| owner.text != name.text) {
                    let message =
                        format!("`{}` and `{}` both have the key {}", owner.text, name.text, key.label);
                    return Err(BAD_VALUE.at(name.span, message).label(owner.span, "first used here"));
                }
            }
        }
        Ok(())
    }
}

fn limited<'a, T>(node: Option<Node<'a>>, list: impl Fn(Node<'a>) -> Result<Vec<T>>) -> Result<Vec<T>> {
    node.map_or(Ok(Vec::new()), |node| node.at_most(MOST_ENTRIES, list(node)?))
}

fn replace<T>(old: &mut Vec<T>, new: Vec<T>, name: impl Fn(&T) -> &Name) {
    let mut general: Vec<_> = old.iter().map(|old| Some(name(old).text.clone())).collect();
    for new in new {
        // Each is replaced only once, so that two new ones of one name are still found out.
        match general
            .iter_mut()
            .position(|general| general.take_if(|text| *text == name(&new).text).is_some())
        {
            Some(index) => old[index] = new,
            None => old.push(new),
        }
    }
}

fn part(table: Node) -> Result<PartSpec> {
    let name = table.require("type")?.name()?;
    let kind = Kind::named(&name.text.to_ascii_lowercase())
        .ok_or_else(|| name.unknown("type of part", KINDS.iter().map(|kind| kind.name)))?;
    let keys = ["type", "name", "pins"].into_iter().chain(kind.settings.iter().map(|setting| setting.0));
    table.only(&keys.collect::<Vec<_>>())?;

    let pins = table.require("pins")?;
    pins.only(&kind.pins.iter().map(|group| group.0).collect::<Vec<_>>())?;
    let pins = kind.pins.iter().map(|group| pins.get(group.0).map_or(Ok(Vec::new()), pin_names));

    let mut settings = Vec::new();
    for &(key, setting_type) in kind.settings {
        let Some(value) = table.get(key) else { continue };
        let setting = match setting_type {
            SettingType::Flag => Setting::Flag(value.flag()?),
            SettingType::Number => Setting::Number(value.number()?),
            SettingType::Colour => Setting::colour(value.colour()?),
            SettingType::Time => Setting::Time(value.time()?),
        };
        settings.push((key, setting));
    }
    Ok(PartSpec {
        kind,
        name: part_name(table.require("name")?.name()?)?,
        pins: pins.collect::<Result<_>>()?,
        settings,
    })
}

/// Spells a range such as `JA[3:0]` out, from its right end, which is the lowest bit.
fn pin_names(list: Node) -> Result<Vec<Name>> {
    let mut names = Vec::new();
    for name in list.names()? {
        match split_bounds(&name.text).filter(|_| split_index(&name.text).is_none()) {
            None => names.push(name),
            Some((_, [left, right])) if left.abs_diff(right) >= 64 => {
                return Err(BAD_VALUE.at(name.span, "no part has more than 64 pins in a group"));
            }
            Some((base, [left, right])) => names.extend((0..=(left - right).abs()).map(|step| Name {
                text: format!("{base}[{}]", right + step * (left - right).signum()),
                span: name.span,
            })),
        }
    }
    Ok(names)
}

/// Scripts put indices and fields after a name, so it can have none of its own.
fn part_name(name: Name) -> Result<Name> {
    if name.text.trim().is_empty() || name.text.contains(['[', ']', '.']) {
        return Err(BAD_VALUE.at(name.span, "a name needs some text, and cannot have `[`, `]` or `.` in it"));
    }
    Ok(name)
}

fn control((name, table): (Name, Node)) -> Result<Control> {
    if table.text().is_ok() {
        return Ok(Control { input: table.name()?, label: name.text.clone(), keys: Vec::new(), name });
    }
    table.only(&["input", "keys", "label"])?;
    let keys = table.get("keys").map_or(Ok(Vec::new()), Node::names)?;
    Ok(Control {
        input: table.get("input").map_or(Ok(name.clone()), Node::name)?,
        label: table.get("label").map_or(Ok(name.text.as_str()), Node::text)?.into(),
        keys: keys.iter().map(Key::named).collect::<Result<_>>()?,
        name,
    })
}
