//! The modules of `modules.toml`, and where on a board each fits.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use netlist::{Direction, Graph, Net, Netlist, Op, Port, Storage};
use serde::Deserialize;

use super::{Site, kind};
use crate::rig::PartSpec;
use crate::rig::add_ons::{faces, plain};
use crate::wiring::{WireId, Wiring};

pub static MODULES: LazyLock<Vec<Module>> = LazyLock::new(|| {
    let mut lists: BTreeMap<String, _> =
        toml::from_str(include_str!("../../modules.toml")).expect("the list of modules is well formed");
    lists.remove("module").unwrap_or_default()
});

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Module {
    pub title: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pins: BTreeMap<String, Vec<u32>>,
    shifts: Option<Vec<u32>>,
    on: Option<String>,
    signals: BTreeMap<String, Vec<String>>,
    /// Whether it fits only the pins of an analog converter.
    pub analog: bool,
    /// Whether it is of use only to a design that can drive its pins too.
    two_way: bool,
    ports: Vec<String>,
    inside: Vec<String>,
    unless: Vec<String>,
}

impl Module {
    /// Every place where the design has ports for it that nothing has been wired to on purpose.
    pub fn sites(&self, wiring: &Wiring, ports: &[Port]) -> Vec<Site> {
        let board = wiring.board;
        if let Some(on) = &self.on {
            let sockets = board.parts.iter().map(|part| part.spec()).filter(|spec| spec.kind.name == on);
            let site = |spec: PartSpec| {
                self.site("the PS/2 port".into(), wiring, ports, |group| {
                    let index = spec.kind.pins.iter().position(|pins| pins.0 == group)?;
                    Some(spec.pins[index].iter().map(|name| name.text.clone()).collect())
                })
            };
            return sockets.filter_map(site).collect();
        }
        if !self.signals.is_empty() {
            let names = |group: &str| self.signals.get(group).cloned();
            return Vec::from_iter(self.site("the board".into(), wiring, ports, names));
        }
        let shifts = self.shifts.as_deref().unwrap_or(&[0]);
        let places = board.pmod_names().flat_map(|pmod| shifts.iter().map(move |shift| (pmod, shift)));
        let site = |(pmod, shift): (&str, &u32)| {
            let numbers = self.pins.values().flatten().map(|number| number + shift);
            let place = match shifts {
                [_] => pmod.into(),
                _ => format!("{pmod}{} to {pmod}{}", numbers.clone().min()?, numbers.max()?),
            };
            self.site(place, wiring, ports, |group| {
                Some(self.pins.get(group)?.iter().map(|number| format!("{pmod}{}", number + shift)).collect())
            })
        };
        places.filter_map(site).collect()
    }

    /// `names` gives the board's names for a group of the kind's pins.
    fn site(
        &self,
        place: String,
        wiring: &Wiring,
        ports: &[Port],
        names: impl Fn(&str) -> Option<Vec<String>>,
    ) -> Option<Site> {
        let kind = kind(&self.kind);
        let mut site = Site { kind, place, pins: Vec::new(), wires: Vec::new() };
        for group in kind.pins {
            let wire = |name: &String| {
                let wire = wiring.wire_at(wiring.board.pin_of(name)?)?;
                let (port, ..) = wiring.wires[wire].port?;
                let direction = ports[port].direction;
                let fits = faces(kind, group.0, &ports[port])
                    && (!self.two_way || direction == Direction::Inout)
                    && (!self.analog || wiring.is_analog(wire));
                (fits && !wiring.is_wired_on_purpose(wire)).then_some(wire)
            };
            // Of optional pins, a design may use only the first: INT1 without INT2.
            let mut names = names(group.0).unwrap_or_default();
            let wires: Vec<WireId> = names.iter().map_while(wire).collect();
            if wires.len() < names.len() && !group.1.contains(&0) {
                return None;
            }
            names.truncate(wires.len());
            site.wires.extend(wires);
            site.pins.push(names);
        }
        Some(site)
    }

    pub fn has_clue(&self, site: &Site, wiring: &Wiring, netlist: &Netlist) -> bool {
        let inside = |words: &[String]| {
            !words.is_empty() && netlist.signals.iter().any(|signal| mentions(&signal.name, words))
        };
        let mut ports = site.wires.iter().filter_map(|&wire| wiring.wires[wire].port);
        let is_named = ports.any(|(port, ..)| mentions(&netlist.ports[port].name, &self.ports));
        !self.signals.is_empty() || (is_named || inside(&self.inside)) && !inside(&self.unless)
    }

    /// Whether a signal whose path has a clue is wired straight to one of the site's pins.
    pub fn comes_from_clue(&self, site: &Site, wiring: &Wiring, netlist: &Netlist) -> bool {
        let graph = &netlist.graph;
        let ports = site.wires.iter().filter_map(|&wire| wiring.wires[wire].port);
        let driven = ports.filter_map(|(port, bit, _)| origin(graph, netlist.ports[port].drive?.value, bit));
        let driven: Vec<_> = driven.collect();
        let is_wired = |&net: &Net| {
            graph.width(net) == 1 && origin(graph, net, 0).is_some_and(|bit| driven.contains(&bit))
        };
        netlist.signals.iter().any(|signal| {
            matches!(&signal.storage, Storage::Nets(nets) if nets.iter().any(is_wired))
                && mentions(&signal.name, &self.inside)
        })
    }
}

fn mentions(name: &str, words: &[String]) -> bool {
    let name = plain(name);
    words.iter().any(|word| name.contains(word))
}

/// Follows one bit back through plain wiring. A constant comes from nowhere.
fn origin(graph: &Graph, mut net: Net, mut bit: u32) -> Option<(Net, u32)> {
    loop {
        (net, bit) = match graph.op(net) {
            Op::Const(_) => return None,
            Op::Slice(whole, low) => (whole, low + bit),
            Op::Concat(high, low) => bit.checked_sub(graph.width(low)).map_or((low, bit), |bit| (high, bit)),
            _ => return Some((net, bit)),
        };
    }
}
