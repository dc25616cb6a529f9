//! The parts that would fit a design's free pins: those that it plainly wants, and those to offer.

mod modules;

use modules::MODULES;
use netlist::{Direction, Netlist, Port};
use parts::{Kind, Setting, format_time};
use serde::Serialize;

use crate::document::{Name, Result};
use crate::fpga::analog_wires;
use crate::rig::PartSpec;
use crate::wiring::{WireId, WiredPart, Wiring, bit_name};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Offers {
    pub modules: Vec<Offer>,
    /// The ports with bits that lead to no part.
    pub loose: Vec<LoosePort>,
}

#[derive(Clone, Debug, Serialize)]
pub struct LoosePort {
    pub name: String,
    /// The header pins of those bits.
    pub pins: Vec<String>,
    pub bits: usize,
    pub offers: Vec<Offer>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Offer {
    pub title: String,
    pub place: String,
    /// The parts that it would put off their pins.
    pub instead_of: Vec<String>,
    /// The table for a `benchtop.toml`.
    pub lines: String,
}

/// One way to wire a kind of part.
struct Site {
    kind: &'static Kind,
    place: String,
    /// As in a `[[part]]` table, for each of the kind's groups.
    pins: Vec<Vec<String>>,
    wires: Vec<WireId>,
}

fn kind(name: &str) -> &'static Kind {
    Kind::named(name).expect("modules are of known kinds")
}

/// Attaches the modules that the design gives a clue to, and a knob to each analog pin that it reads.
pub fn guess(wiring: &mut Wiring, netlist: &Netlist) -> Result<()> {
    for module in MODULES.iter() {
        let mut sites = module.sites(wiring, &netlist.ports);
        let is_free = |&wire: &WireId| wiring.parts_on(wire).all(|part| !part.is_add_on);
        sites.retain(|site| site.wires.iter().all(is_free) && module.has_clue(site, wiring, netlist));
        if sites.len() > 1 {
            sites.retain(|site| module.comes_from_clue(site, wiring, netlist));
        }
        for site in &sites {
            wiring.add_on(site.spec(&module.name, wiring, |_| true), &netlist.ports)?;
        }
    }
    for wire in analog_wires(netlist, wiring) {
        let Some((port, bit, _)) = wiring.wires[wire].port else { continue };
        if wiring.parts_on(wire).next().is_none() {
            let port = &netlist.ports[port];
            let spec = Site::on_port(kind("knob"), port, &[bit]).spec(&port.name, wiring, |_| true);
            wiring.add_on(spec, &netlist.ports)?;
        }
    }
    Ok(())
}

impl Offers {
    pub(crate) fn new(wiring: &Wiring, ports: &[Port]) -> Offers {
        let modules = MODULES.iter().flat_map(|module| {
            let mut sites = module.sites(wiring, ports);
            // In place of a guess, only what could be mistaken for it is offered.
            let is_rival = |site: &Site, part: &WiredPart| {
                part.spec.kind.name != module.kind
                    && part.part.voltage(0, 0).is_some() == module.analog
                    && part.groups.iter().flatten().all(|wire| site.wires.contains(wire))
            };
            sites.retain(|site| site.occupants(wiring).iter().all(|part| is_rival(site, part)));
            let is_open = |&wire: &WireId| wiring.is_loose(wire) || wiring.parts_on(wire).next().is_some();
            sites.retain(|site| site.wires.iter().all(is_open));
            sites.into_iter().map(|site| site.offer(&module.title, &module.name, wiring))
        });
        let loose = ports.iter().enumerate().filter_map(|(index, port)| loose_port(wiring, index, port));
        Offers { modules: modules.collect(), loose: loose.collect() }
    }

    pub fn all(&self) -> impl Iterator<Item = &Offer> {
        self.modules.iter().chain(self.loose.iter().flat_map(|port| &port.offers))
    }
}

impl Wiring<'_> {
    /// Whether a part is soldered to it, or the project has put one there.
    fn is_wired_on_purpose(&self, wire: WireId) -> bool {
        self.parts_on(wire).any(|part| !part.is_add_on && !part.is_plugged_into_board())
    }

    fn is_loose(&self, wire: WireId) -> bool {
        // On an analog header, each pin of the lower row is the ground of the one above it.
        let mut pins = self.board.header_pins().zip(self.board.header_pins().skip(4));
        let is_ground = pins.any(|((_, above), (_, below))| {
            let is_in_use = |above| self.is_analog(above) && self.parts_on(above).next().is_some();
            self.wire_at(below) == Some(wire) && self.wire_at(above).is_some_and(is_in_use)
        });
        !self.is_clock(wire) && !is_ground && self.parts_on(wire).next().is_none()
    }
}

fn loose_port(wiring: &Wiring, index: usize, port: &Port) -> Option<LoosePort> {
    let bits =
        (0..port.width).filter(|&bit| wiring.wire_of(index, bit).is_none_or(|wire| wiring.is_loose(wire)));
    let bits: Vec<_> = bits.collect();
    let wires = || bits.iter().filter_map(|&bit| wiring.wire_of(index, bit));
    let is_analog = wires().any(|wire| wiring.is_analog(wire));
    let (reads, drives) = (port.direction != Direction::Output, port.direction != Direction::Input);
    let kinds = [
        ("knob", "knob", reads && is_analog),
        ("button", "button", reads),
        ("switch", "switch", reads),
        ("led", "LED", drives),
        ("speaker", "speaker", drives),
        ("buzzer", "active buzzer", drives),
    ];
    let kinds =
        kinds.into_iter().filter(|&(name, _, fits)| fits && kind(name).pins[0].1.contains(&bits.len()));
    let offer = |(name, title, _)| Site::on_port(kind(name), port, &bits).offer(title, &port.name, wiring);
    (!bits.is_empty()).then(|| LoosePort {
        name: port.name.clone(),
        pins: wires().filter_map(|wire| wiring.header_pin(wire)).collect(),
        bits: bits.len(),
        offers: kinds.map(offer).collect(),
    })
}

impl Site {
    /// The kind's first group of pins on these bits of a port.
    fn on_port(kind: &'static Kind, port: &Port, bits: &[u32]) -> Site {
        let mut pins = vec![Vec::new(); kind.pins.len()];
        pins[0] = match bits.len() == port.width as usize {
            true => vec![format!("port:{}", port.name)],
            false => bits.iter().map(|&bit| format!("port:{}", bit_name(port, bit))).collect(),
        };
        Site { kind, place: port.name.clone(), pins, wires: Vec::new() }
    }

    fn occupants<'a>(&self, wiring: &'a Wiring<'a>) -> Vec<&'a WiredPart<'a>> {
        let is_here = |part: &&WiredPart| part.groups.iter().flatten().any(|wire| self.wires.contains(wire));
        wiring.parts.iter().filter(is_here).collect()
    }

    /// Gives it a name that none of the parts that `stay` has.
    fn spec(&self, name: &str, wiring: &Wiring, stay: impl Fn(&WiredPart) -> bool) -> PartSpec {
        let is_taken = |name: &str| {
            wiring.parts.iter().any(|part| stay(part) && part.spec.name.text.eq_ignore_ascii_case(name))
        };
        let mut names = (1..).map(|number| if number == 1 { name.into() } else { format!("{name}{number}") });
        PartSpec {
            kind: self.kind,
            name: Name::given(&names.find(|name| !is_taken(name)).unwrap_or_default()),
            pins: self
                .pins
                .iter()
                .map(|names| names.iter().map(|name| Name::given(name)).collect())
                .collect(),
            settings: match self.kind.name {
                // Where a thumbstick would rest.
                "knob" => vec![("start", Setting::Number(512))],
                // A passive one is a speaker.
                "buzzer" => vec![("active", Setting::Flag(true))],
                _ => Vec::new(),
            },
        }
    }

    fn offer(&self, title: &str, name: &str, wiring: &Wiring) -> Offer {
        let instead_of: Vec<_> =
            self.occupants(wiring).iter().map(|part| part.spec.name.text.clone()).collect();
        let spec = self.spec(name, wiring, |part| !instead_of.contains(&part.spec.name.text));
        Offer { title: title.into(), place: self.place.clone(), instead_of, lines: lines(&spec) }
    }
}

fn lines(spec: &PartSpec) -> String {
    let value = |name: &Name| toml::Value::from(name.text.as_str());
    let pins = spec.kind.pins.iter().zip(&spec.pins).filter_map(|(group, names)| match &names[..] {
        [] => None,
        [name] => Some(format!("{} = {}", group.0, value(name))),
        _ => Some(format!("{} = {}", group.0, toml::Value::Array(names.iter().map(value).collect()))),
    });
    let (kind, name, pins) = (spec.kind.name, value(&spec.name), pins.collect::<Vec<_>>().join(", "));
    let mut lines = format!("[[part]]\ntype = \"{kind}\"\nname = {name}\npins = {{ {pins} }}\n");
    for (key, setting) in &spec.settings {
        lines += &match setting {
            Setting::Flag(flag) => format!("{key} = {flag}\n"),
            Setting::Number(number) => format!("{key} = {number}\n"),
            Setting::Time(time) => format!("{key} = \"{}\"\n", format_time(*time)),
        };
    }
    lines
}
