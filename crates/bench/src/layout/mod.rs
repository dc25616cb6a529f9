//! What the page draws: everything about a bench that does not change while it runs.

mod controls;

pub use controls::ControlLayout;
use controls::controls;
use netlist::Port;
use parts::{Action, KEYS, Setting, Travel};
use serde::Serialize;

use crate::inputs::{self, Input, Inputs};
use crate::wiring::{WireId, WiredPart, Wiring};
use crate::{Offers, Outline, Rig, Widget};

#[derive(Clone, Debug, Serialize)]
pub struct Layout {
    pub board: BoardLayout,
    /// The parts on the board, and those beside it that the design uses.
    pub parts: Vec<PartLayout>,
    /// The project's named controls, and then every other input that the design uses.
    pub controls: Vec<ControlLayout>,
    pub offers: Offers,
    pub widgets: Vec<Widget>,
}

#[derive(Clone, Debug, Serialize)]
pub struct BoardLayout {
    pub name: String,
    pub title: String,
    #[serde(flatten)]
    pub outline: Outline,
}

#[derive(Clone, Debug, Serialize)]
pub struct PartLayout {
    pub name: String,
    pub kind: &'static str,
    pub on_board: bool,
    /// Whether the design uses any of its pins.
    pub used: bool,
    /// Whether it is there because of the names of the design's ports.
    pub add_on: bool,
    /// The header pins that it is plugged into, such as `JA1, JA2`.
    pub wiring: String,
    /// The colour of its light.
    pub colour: Option<String>,
    /// Element 0 is bit 0, or the rightmost digit.
    pub elements: Vec<Element>,
    /// Each group of its pins, by name.
    #[serde(skip)]
    pub leads: Vec<(&'static str, Vec<Lead>)>,
    /// The names of its settings that are on, such as `active_low`.
    #[serde(skip)]
    pub flags: Vec<&'static str>,
}

/// The port and the bit of the design that a part's pin is wired to, if it is.
pub type Lead = Option<(usize, u32)>;

/// One switch, button, LED, digit, key or field. Its centre and size are in millimetres: on the board, on a
/// keyboard, or else 0.
#[derive(Clone, Debug, Serialize)]
pub struct Element {
    pub label: String,
    /// The name that works it.
    pub input: Option<String>,
    #[serde(skip)]
    pub travel: Option<Travel>,
    /// The `KeyboardEvent.code` of a keyboard's key.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<&'static str>,
    /// For a chip's input, the part that drives it, directly or through inverters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    pub used: bool,
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// An index into the layout's parts, and one into the pins that this part drives.
#[derive(Clone, Debug, Serialize)]
pub struct Source {
    pub part: usize,
    pub bit: usize,
}

impl Layout {
    /// The 74LS147 that a part leads to.
    pub(crate) fn encoder_of(&self, part: usize) -> Option<usize> {
        let is_fed = |input: &Element| input.source.as_ref().is_some_and(|source| source.part == part);
        self.parts.iter().position(|chip| chip.kind == "74ls147" && chip.elements.iter().any(is_fed))
    }

    pub(crate) fn new(wiring: &Wiring, ports: &[Port], rig: &Rig, inputs: &Inputs) -> Layout {
        let parts: Vec<_> =
            wiring.parts.iter().enumerate().map(|(index, part)| part_layout(wiring, index, part)).collect();
        let controls = controls(wiring, ports, rig, inputs, &parts);
        let board = wiring.board;
        let board = BoardLayout {
            name: board.name.clone(),
            title: board.title.clone(),
            outline: board.outline.clone(),
        };
        Layout { board, parts, controls, offers: Offers::new(wiring, ports), widgets: Vec::new() }
    }
}

/// The inputs of a part's elements, in their order.
fn inputs_of(index: usize, part: &WiredPart) -> Vec<(String, Input)> {
    let split = |(name, whole): (String, Input)| match whole.width {
        2.. if whole.is_contact() => {
            (0..whole.width).map(|bit| (format!("{name}[{bit}]"), whole.bit(bit))).collect()
        }
        _ => vec![(name, whole)],
    };
    inputs::of_part(index, part).into_iter().flat_map(split).collect()
}

fn part_layout(wiring: &Wiring, index: usize, part: &WiredPart) -> PartLayout {
    let (name, wires) = (&part.spec.name.text, &part.groups[0]);
    let place = part.on_board.and_then(|part| part.place.as_ref());
    let (inputs, stride) = (inputs_of(index, part), part.part.pins_per_element());
    let has_fields = matches!(part.spec.kind.action, Some(Action::Fields(_)));
    let elements = (0..if has_fields { inputs.len() } else { wires.len() / stride }).map(|bit| {
        let (input, travel) = inputs.get(bit).map(|(name, input)| (name.clone(), input.travel)).unzip();
        let name = match &input {
            Some(input) => input.replacen('.', " ", has_fields.into()),
            None if wires.len() == 1 => name.clone(),
            None => format!("{name}[{bit}]"),
        };
        let [x, y] =
            place.map_or([0.0; 2], |place| [0, 1].map(|axis| place.at[axis] + bit as f32 * place.step[axis]));
        let [width, height] = place.map_or([0.0; 2], |place| place.size);
        let label = place.map_or(name, |place| place.label.replace('#', &bit.to_string()));
        let used = if has_fields { wiring.is_used(part) } else { wiring.wires[wires[bit * stride]].used };
        let is_chip = !part.spec.kind.senses.is_empty() && !has_fields;
        let source = is_chip.then(|| source_of(wiring, wires[bit])).flatten();
        Element { label, input, travel, key: None, source, used, x, y, width, height }
    });
    let is_keyboard = part.spec.kind.action == Some(Action::Keys);
    let own_colour = part.spec.settings.iter().find_map(|setting| match setting {
        ("colour", Setting::Number(rgb)) => Some(format!("#{rgb:06x}")),
        _ => None,
    });
    let lead = |&wire: &WireId| wiring.wires[wire].port.map(|(port, bit, _)| (port, bit));
    let groups = part.spec.kind.pins.iter().zip(&part.groups);
    let flags = part.spec.settings.iter().filter(|(_, setting)| matches!(setting, Setting::Flag(true)));
    PartLayout {
        leads: groups.map(|(pins, wires)| (pins.0, wires.iter().map(lead).collect())).collect(),
        flags: flags.map(|(name, _)| *name).collect(),
        name: name.clone(),
        kind: part.spec.kind.name,
        on_board: place.is_some(),
        used: wiring.is_used(part),
        add_on: part.is_add_on,
        wiring: Vec::from_iter(part.groups.iter().flatten().filter_map(|&wire| wiring.header_pin(wire)))
            .join(", "),
        colour: own_colour.or_else(|| place?.colour.clone()),
        elements: if is_keyboard { key_caps(&inputs) } else { elements.collect() },
    }
}

/// It looks back through inverters, but only so far, since they may stand in a ring.
fn source_of(wiring: &Wiring, wire: WireId) -> Option<Source> {
    let driver = |wire| {
        wiring.parts.iter().enumerate().find_map(|(part, wired)| {
            let bit = wired.bus(wired.spec.kind.drives).iter().position(|&driven| driven == wire)?;
            Some(Source { part, bit })
        })
    };
    let before = |source: &Source| {
        let chip = Some(&wiring.parts[source.part]).filter(|chip| chip.spec.kind.name == "74ls04")?;
        driver(chip.groups[0][source.bit])
    };
    std::iter::successors(driver(wire), before).take(8).last()
}

fn key_caps(inputs: &[(String, Input)]) -> Vec<Element> {
    const QUARTER_KEY: f32 = 4.75;
    let caps = KEYS.iter().zip(inputs).map(|(key, (name, input))| {
        let [left, top, width, height] = key.place.map(|quarters| f32::from(quarters) * QUARTER_KEY);
        let (label, input, travel) = (key.label.into(), Some(name.clone()), Some(input.travel));
        let (x, y) = (left + width / 2.0, top + height / 2.0);
        Element { label, input, travel, key: Some(key.code), source: None, used: true, x, y, width, height }
    });
    caps.collect()
}
