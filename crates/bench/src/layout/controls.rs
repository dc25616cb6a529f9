//! The switches and buttons that the page lists under the board, and which keys work them.

use netlist::Port;
use parts::{Action, Travel};
use serde::Serialize;

use super::{PartLayout, inputs_of};
use crate::document::Name;
use crate::inputs::{Input, Inputs};
use crate::rig::add_ons::plain;
use crate::wiring::{Wiring, bit_name};
use crate::{Key, Rig};

#[derive(Clone, Debug, Serialize)]
pub struct ControlLayout {
    pub label: String,
    /// The same as its element's.
    pub input: String,
    /// What the design calls it.
    pub port: Option<String>,
    /// An index into the layout's parts.
    pub part: usize,
    /// Whether it is on only while its key is held.
    pub momentary: bool,
    /// Whether it comes from the project's `[controls]`.
    pub named: bool,
    pub keys: Vec<Key>,
}

pub fn controls(
    wiring: &Wiring,
    ports: &[Port],
    rig: &Rig,
    inputs: &Inputs,
    parts: &[PartLayout],
) -> Vec<ControlLayout> {
    let (mut controls, mut wishes) = (Vec::new(), Vec::new());
    let all: Vec<_> = wiring.parts.iter().enumerate().map(|(index, part)| inputs_of(index, part)).collect();
    let port = |input: &Input| {
        let part = &wiring.parts[input.part];
        let has_own_pin = matches!(part.spec.kind.action, Some(Action::Momentary | Action::Latching));
        let (port, bit, _) = wiring.wires[has_own_pin.then(|| part.groups[0][input.low as usize])?].port?;
        Some(bit_name(&ports[port], bit))
    };
    let control = |(name, input): &(String, Input), label: &str, named, keys| ControlLayout {
        label: label.into(),
        input: name.clone(),
        port: port(input),
        part: input.part,
        momentary: input.travel == Travel::Button,
        named,
        keys,
    };
    controls.extend(rig.controls.iter().filter_map(|named| {
        let input = inputs.one_bit(&named.input).ok()?;
        let found = all[input.part].iter().find(|(_, other)| *other == input)?;
        Some(control(found, &named.label, true, named.keys.clone()))
    }));
    for ((part, layout), inputs) in wiring.parts.iter().zip(parts).zip(&all) {
        for (index, (element, input)) in layout.elements.iter().zip(inputs).enumerate() {
            if !element.used || element.key.is_some() || !input.1.is_contact() {
                continue;
            }
            let at = controls.iter().position(|control| control.input == input.0).unwrap_or_else(|| {
                controls.push(control(input, &element.label, false, Vec::new()));
                controls.len() - 1
            });
            if !controls[at].keys.is_empty() {
                continue;
            }
            let own = match part.spec.kind.action {
                Some(Action::Fields(fields)) => fields[index].keys,
                _ => &[],
            };
            let set = (own.len() > 1).then_some(input.1.part);
            wishes.extend(own.iter().enumerate().map(|(choice, key)| Wish {
                rank: 2 * choice,
                set,
                control: at,
                key,
            }));
            if let Some(port) = controls[at].port.as_deref().filter(|_| controls[at].momentary) {
                wishes.extend(for_button(at, port));
            }
            let boards = part.on_board.and_then(|part| part.keys.get(index));
            wishes.extend(boards.map(|key| Wish { rank: 1, set: None, control: at, key }));
        }
    }
    // A PS/2 keyboard takes all the keys that the project has not claimed.
    if parts.iter().flat_map(|part| &part.elements).all(|element| element.key.is_none()) {
        grant(wishes, &mut controls);
    }
    controls
}

/// A key that a control would like, unless the project has a use for it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Wish<'a> {
    /// 0 for an add-on's first choice or a port's name, 1 for the board's key, and 2 and up for other choices.
    rank: usize,
    /// The keys of one rank and set go together or not at all: a stick gets all four arrows, or none.
    set: Option<usize>,
    control: usize,
    key: &'a str,
}

/// What a button asks for besides the board's key: before it, the arrow that its port's name means; after it, any.
fn for_button<'a>(control: usize, port: &str) -> impl Iterator<Item = Wish<'a>> + use<'a> {
    const SPARE: [&str; 9] = ["space", "enter", "z", "x", "c", "v", "b", "n", "m"];
    let port = plain(port);
    let word = ["button", "btn", "key", "move"].iter().fold(port, |port, filler| port.replace(filler, ""));
    let arrow =
        ["up", "down", "left", "right"].into_iter().find(|arrow| word == *arrow || word == arrow[..1]);
    let ranked = arrow.map(|key| (0, key)).into_iter().chain((3..).zip(SPARE));
    ranked.map(move |(rank, key)| Wish { rank, set: None, control, key })
}

/// Every control gets its best free key, and then a set its second choice too if that is still free.
fn grant(mut wishes: Vec<Wish>, controls: &mut [ControlLayout]) {
    wishes.sort();
    for extra in [false, true] {
        for set in wishes.chunk_by(|a, b| a.set.is_some() && (a.rank, a.set) == (b.rank, b.set)) {
            let free = |wish: &Wish| {
                let key = Key::named(&Name::given(wish.key)).ok()?;
                let is_due = if extra {
                    wish.rank <= 2 && wish.set.is_some()
                } else {
                    controls[wish.control].keys.is_empty()
                };
                (is_due && controls.iter().all(|control| !control.keys.contains(&key))).then_some(key)
            };
            let keys: Option<Vec<_>> = set.iter().map(free).collect();
            for (wish, key) in set.iter().zip(keys.unwrap_or_default()) {
                controls[wish.control].keys.push(key);
            }
        }
    }
}
