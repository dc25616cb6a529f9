//! Joins the design's ports and the pins of all parts into wires.

pub mod loose_ports;

use netlist::Port;
use parts::{Kind, Part, Setup};
use rustc_hash::FxHashMap;
use source::codes::bench::{BAD_WIRING, PIN_CONFLICT};
use source::codes::project::UNKNOWN_PIN;
use source::{Diagnostic, Span};

use crate::board::BoardPart;
use crate::document::{Name, Result};
use crate::indices::split_index;
use crate::rig::stock::{self, BoardWires};
use crate::rig::{PartSpec, add_ons, miswiring};
use crate::{Assignment, Board, Pull, Rig};

/// An index into [`Wiring::wires`].
pub type WireId = usize;

#[derive(Clone, Debug, Default)]
pub struct Wire {
    /// The port and bit of the design that it leads to, and the constraint that says so.
    pub port: Option<(usize, u32, Span)>,
    /// Whether the design or a part of the project's own is on it.
    pub used: bool,
    /// Whether a part can drive it.
    pub driven: bool,
    /// The strongest resistor on it, and the level that it pulls to.
    pull: Option<(Strength, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    /// A part that only watches, such as an LED, keeps itself dark.
    Load,
    InsideFpga,
    Resistor,
}

impl Wire {
    /// Its level while nothing drives it.
    pub fn rest(&self) -> bool {
        self.pull.is_some_and(|(_, level)| level)
    }
}

pub struct WiredPart<'a> {
    pub spec: PartSpec,
    pub on_board: Option<&'a BoardPart>,
    /// Whether it is there because of the names of the design's ports.
    pub is_add_on: bool,
    /// The wires of each of the kind's groups of pins.
    pub groups: Vec<Vec<WireId>>,
    pub part: Box<dyn Part>,
}

impl WiredPart<'_> {
    /// Whether the board's file puts it beside the board, in one of its sockets.
    pub fn is_plugged_into_board(&self) -> bool {
        self.on_board.is_some_and(|part| part.place.is_none())
    }

    pub fn bus(&self, groups: &[&str]) -> Vec<WireId> {
        let named =
            |name| self.spec.kind.pins.iter().zip(&self.groups).filter(move |(pins, _)| pins.0 == name);
        groups.iter().flat_map(|&name| named(name)).flat_map(|(_, wires)| wires).copied().collect()
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Place {
    Pin(String),
    Net(String),
    Supply(bool),
    /// A bit of a port that is on no pin.
    Port(usize, u32),
}

pub struct Wiring<'a> {
    pub board: &'a Board,
    pub wires: Vec<Wire>,
    pub parts: Vec<WiredPart<'a>>,
    /// The wire and the hertz of each of the board's oscillators.
    pub clocks: Vec<(WireId, u64)>,
    places: FxHashMap<Place, WireId>,
}

impl<'a> Wiring<'a> {
    /// What could be wired; the rest is in `diagnostics`.
    pub fn new(ports: &[Port], board: &'a Board, rig: &Rig, diagnostics: &mut Vec<Diagnostic>) -> Wiring<'a> {
        let mut wiring = Wiring {
            board,
            wires: Vec::new(),
            parts: Vec::new(),
            clocks: Vec::new(),
            places: FxHashMap::default(),
        };
        wiring.clocks = board.clocks().map(|(pin, hz)| (wiring.pin(pin), hz)).collect();
        for pin in board.pull_up.iter().filter_map(|signal| board.pin_of(signal)) {
            let wire = wiring.pin(pin);
            wiring.pull(wire, Strength::Resistor, true);
        }
        for assignment in &rig.pins {
            diagnostics.extend(wiring.assign(&ports[assignment.port], assignment, ports).err());
        }
        for part in &board.parts {
            diagnostics.extend(wiring.add_part(part.spec(), Some(part), ports).err());
        }
        let guarded: Vec<_> = wiring.parts.iter().filter(|_| rig.stock_board).map(BoardWires::of).collect();
        for spec in &rig.parts {
            let added = wiring.add_part(spec.clone(), None, ports);
            diagnostics
                .extend(added.err().or_else(|| stock::refusal(&wiring, &guarded, wiring.parts.last()?)));
        }
        let parts = std::mem::take(&mut wiring.parts);
        let soldered = |part: &WiredPart| part.on_board.is_some_and(|part| part.place.is_some());
        wiring.parts = parts.into_iter().filter(|part| soldered(part) || wiring.is_used(part)).collect();
        for spec in add_ons::fitting(ports).filter(|_| !rig.no_add_ons) {
            diagnostics.extend(wiring.plug_in(spec, ports).err());
        }
        loose_ports::warn(&wiring, ports, rig, diagnostics);
        // A part that could not be wired leaves its neighbours' wires loose.
        if rig.parts.iter().all(|spec| wiring.has_part(&spec.name.text)) {
            diagnostics.extend(miswiring::warnings(&wiring, ports));
        }
        wiring
    }

    pub fn is_used(&self, part: &WiredPart) -> bool {
        part.groups.iter().flatten().any(|&wire| self.wires[wire].used)
    }

    /// The wire of one bit of a port.
    pub fn wire_of(&self, port: usize, bit: u32) -> Option<WireId> {
        self.places.get(&Place::Port(port, bit)).copied()
    }

    /// The wire on a package pin, if anything is on it.
    pub fn wire_at(&self, pin: &str) -> Option<WireId> {
        self.places.get(&Place::Pin(self.board.canonical(pin))).copied()
    }

    pub fn wire_named(&self, net: &str) -> Option<WireId> {
        self.places.get(&Place::Net(net.into())).copied()
    }

    /// Whether it leads to the FPGA's own converter, which needs no port.
    pub fn is_analog(&self, wire: WireId) -> bool {
        self.board.analog.values().any(|pin| self.wire_at(pin) == Some(wire))
    }

    /// The header pin that a wire is on, as the board prints it.
    pub fn header_pin(&self, wire: WireId) -> Option<String> {
        self.board.header_pins().find(|(_, pin)| self.wire_at(pin) == Some(wire)).map(|(name, _)| name)
    }

    pub fn parts_on(&self, wire: WireId) -> impl Iterator<Item = &WiredPart<'a>> {
        self.parts.iter().filter(move |part| part.groups.iter().any(|group| group.contains(&wire)))
    }

    /// Adds an add-on, unless its name or one of its ports is taken.
    fn plug_in(&mut self, spec: PartSpec, ports: &[Port]) -> Result<()> {
        let names = spec.pins.iter().flatten().filter_map(|name| name.text.strip_prefix("port:"));
        let is_taken = |wire| self.is_clock(wire) || self.parts_on(wire).next().is_some();
        let mut bits = names.flat_map(|name| port_bits(name, ports));
        if bits.any(|(port, bit)| self.wire_of(port, bit).is_some_and(is_taken))
            || self.has_part(&spec.name.text)
        {
            return Ok(());
        }
        drop(bits);
        self.add_on(spec, ports)
    }

    /// Adds a part that nobody has asked for in so many words.
    pub fn add_on(&mut self, spec: PartSpec, ports: &[Port]) -> Result<()> {
        self.add_part(spec, None, ports)?;
        self.parts.last_mut().expect("it was just added").is_add_on = true;
        Ok(())
    }

    pub fn is_clock(&self, wire: WireId) -> bool {
        self.clocks.iter().any(|&(clock, _)| clock == wire)
    }

    pub fn is_supply(&self, wire: WireId) -> bool {
        [false, true].iter().any(|&level| self.places.get(&Place::Supply(level)) == Some(&wire))
    }

    fn has_part(&self, name: &str) -> bool {
        self.parts.iter().any(|part| part.spec.name.text.eq_ignore_ascii_case(name))
    }

    fn wire(&mut self, place: Place) -> WireId {
        *self.places.entry(place).or_insert_with(|| {
            self.wires.push(Wire::default());
            self.wires.len() - 1
        })
    }

    fn pin(&mut self, pin: &str) -> WireId {
        self.wire(Place::Pin(self.board.canonical(pin)))
    }

    fn pull(&mut self, wire: WireId, strength: Strength, level: bool) {
        self.wires[wire].pull = self.wires[wire].pull.max(Some((strength, level)));
    }

    fn assign(&mut self, port: &Port, assignment: &Assignment, ports: &[Port]) -> Result<()> {
        let &Assignment { port: index, bit, ref pin, pull, span } = assignment;
        let name = bit_name(port, bit);
        if !self.board.has_pin(pin) {
            let error = UNKNOWN_PIN.at(span, format!("the {} has no pin `{pin}`", self.board.title));
            return Err(error.help(match self.board.pin_of(&name) {
                Some(usual) => format!("the board's `{name}` is on pin {usual}"),
                None => {
                    "compare it with the board's master constraints, or choose another board with `--board`"
                        .into()
                }
            }));
        }
        let wire = self.pin(pin);
        if let Some((other, other_bit, other_span)) = self.wires[wire].port
            && (other, other_bit) != (index, bit)
        {
            let other = bit_name(&ports[other], other_bit);
            let error = PIN_CONFLICT.at(span, format!("`{name}` and `{other}` are both on pin {pin}"));
            return Err(error.label(other_span, "first used here").help("give each port a pin of its own"));
        }
        if *self.places.entry(Place::Port(index, bit)).or_insert(wire) != wire {
            return Err(PIN_CONFLICT.at(span, format!("`{name}` is on two pins")).help("remove one of them"));
        }
        (self.wires[wire].port, self.wires[wire].used) = (Some((index, bit, span)), true);
        if let Some(pull) = pull {
            self.pull(wire, Strength::InsideFpga, pull == Pull::Up);
        }
        Ok(())
    }

    fn add_part(&mut self, spec: PartSpec, on_board: Option<&'a BoardPart>, ports: &[Port]) -> Result<()> {
        let Name { text: name, span } = &spec.name;
        self.parts.retain(|old| !(old.is_plugged_into_board() && old.spec.name.text == *name));
        if self.has_part(name) {
            return Err(BAD_WIRING.at(*span, format!("there already is a part called `{name}`")));
        }
        let Kind { pins, drives, build, .. } = spec.kind;
        let mut groups = Vec::new();
        for (group, names) in pins.iter().zip(&spec.pins) {
            let mut wires = Vec::new();
            for name in names {
                wires.extend(self.resolve(name, ports)?);
            }
            if !group.1.contains(&wires.len()) {
                let (least, most) = (group.1.start(), group.1.end());
                let takes = if least == most { least.to_string() } else { format!("{least} to {most}") };
                let message =
                    format!("`{}` of `{name}` is wired to {} pins, and takes {takes}", group.0, wires.len());
                return Err(BAD_WIRING.at(names.first().map_or(*span, |name| name.span), message));
            }
            if drives.contains(&group.0) && wires.iter().any(|&wire| self.is_clock(wire)) {
                return Err(BAD_WIRING.at(*span, format!("`{name}` would drive the board's clock pin")));
            }
            if drives.contains(&group.0) && wires.iter().any(|&wire| self.is_supply(wire)) {
                return Err(BAD_WIRING.at(*span, format!("`{}` of `{name}` would drive a supply", group.0)));
            }
            groups.push(wires);
        }
        let widths: Vec<_> = pins.iter().zip(&groups).map(|(group, wires)| (group.0, wires.len())).collect();
        let part = build(&Setup { widths: &widths, settings: &spec.settings });
        let part = part.map_err(|reason| BAD_WIRING.at(*span, reason))?;
        for (group, wires) in pins.iter().zip(&groups) {
            let drives = drives.contains(&group.0);
            for &wire in wires {
                self.wires[wire].used |= on_board.is_none();
                self.wires[wire].driven |= drives;
                if let Some(level) = part.pull() {
                    self.pull(wire, if drives { Strength::Resistor } else { Strength::Load }, level);
                }
            }
        }
        let part = WiredPart { spec, on_board, is_add_on: false, groups, part };
        if on_board.is_none() {
            // A mouse takes the keyboard's place in the socket.
            let wires = part.bus(drives);
            let is_unplugged = |old: &WiredPart| {
                old.is_plugged_into_board()
                    && old.bus(old.spec.kind.drives).iter().any(|wire| wires.contains(wire))
            };
            self.parts.retain(|old| !is_unplugged(old));
        }
        self.parts.push(part);
        Ok(())
    }

    /// The wires that a name in a part's `pins` stands for, the lowest first.
    fn resolve(&mut self, name: &Name, ports: &[Port]) -> Result<Vec<WireId>> {
        let (board, text) = (self.board, name.text.as_str());
        if let Some(net) = text.strip_prefix("net:") {
            return Ok(vec![self.wire(Place::Net(net.into()))]);
        }
        if let Some(port) = text.strip_prefix("port:") {
            return self.resolve_port(&Name { text: port.into(), span: name.span }, ports);
        }
        if let Some(level) = ["gnd", "vcc"].iter().position(|supply| supply.eq_ignore_ascii_case(text)) {
            let wire = self.wire(Place::Supply(level == 1));
            self.pull(wire, Strength::Resistor, level == 1);
            return Ok(vec![wire]);
        }
        match board.pins_of(text) {
            Some(pins) => Ok(pins.iter().map(|pin| self.pin(pin)).collect()),
            None if board.has_pin(text) => Ok(vec![self.pin(text)]),
            None => {
                let mut known = board.signal_names();
                known.extend(ports.iter().map(|port| format!("port:{}", port.name)));
                let error =
                    name.unknown(&format!("{} pin or signal", board.title), known.iter().map(String::as_str));
                let is_port =
                    ports.iter().any(|port| port.name == split_index(text).map_or(text, |split| split.0));
                Err(if is_port {
                    error.help(format!("for the design's port, write \"port:{text}\""))
                } else if board.pin_of(&format!("{}10", text.trim_end_matches(char::is_numeric))).is_some() {
                    error.help("a header's signals are on pins 1 to 4 and 7 to 10; for its power, write `vcc` or `gnd`")
                } else {
                    error
                })
            }
        }
    }

    fn resolve_port(&mut self, name: &Name, ports: &[Port]) -> Result<Vec<WireId>> {
        let unknown = || name.unknown("port", ports.iter().map(|port| port.name.as_str()));
        let wire = |(port, bit)| {
            let wire = self.wire(Place::Port(port, bit));
            self.wires[wire].port.get_or_insert((port, bit, name.span));
            wire
        };
        let wires: Vec<_> = port_bits(&name.text, ports).map(wire).collect();
        if wires.is_empty() { Err(unknown()) } else { Ok(wires) }
    }
}

/// The port and bit of all that `rows` or `rows[3]` names, the lowest first.
fn port_bits<'a>(text: &'a str, ports: &'a [Port]) -> impl Iterator<Item = (usize, u32)> + 'a {
    let base = split_index(text).map_or(text, |(base, _)| base);
    let named = ports.iter().enumerate().filter(move |(_, port)| port.name == base);
    named.flat_map(move |(index, port)| {
        (0..port.width)
            .filter(move |&bit| base == text || bit_name(port, bit) == text)
            .map(move |bit| (index, bit))
    })
}

/// One bit of a port as the source numbers it.
pub fn bit_name(port: &Port, bit: u32) -> String {
    match port.range {
        Some((high, low)) => format!("{}[{}]", port.name, low + i64::from(bit) * (high - low).signum()),
        None => port.name.clone(),
    }
}
