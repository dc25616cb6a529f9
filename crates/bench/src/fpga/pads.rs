//! The logic between a netlist's ports and the board's wires.

use engine::Clock;
use netlist::{Bits, Direction, InputId, Net, Netlist};
use rustc_hash::FxHashMap;
use source::Diagnostic;
use source::codes::bench::CLOCK_PORT;

use super::spi::{self, Outlet};
use super::{clocks, sram};
use crate::design::SpiPins;
use crate::document::Result;
use crate::wiring::{WireId, Wiring};

/// An input of the netlist, and the wire of each of its bits.
pub struct Feed {
    pub input: InputId,
    wires: Vec<Option<WireId>>,
}

impl Feed {
    pub fn value(&self, outside: &[bool]) -> Bits {
        let word = |wires: &[Option<WireId>]| {
            wires.iter().rfold(0, |word, wire| word << 1 | u64::from(wire.is_some_and(|wire| outside[wire])))
        };
        Bits::from_words(self.wires.len() as u32, &self.wires.chunks(64).map(word).collect::<Vec<_>>())
    }
}

pub struct Pads<'a> {
    netlist: &'a mut Netlist,
    wiring: &'a Wiring<'a>,
    pub feeds: Vec<Feed>,
    pub clocks: Vec<Clock>,
    /// The inputs that were added for wires that parts drive and no port reads.
    added: FxHashMap<WireId, Net>,
    outlets: Vec<Outlet>,
}

impl<'a> Pads<'a> {
    pub fn new(
        netlist: &'a mut Netlist,
        wiring: &'a Wiring,
        spi: &[SpiPins],
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Pads<'a>> {
        let mut oscillators = Vec::new();
        for &(wire, hz) in &wiring.clocks {
            let Some((port, _, span)) = wiring.wires[wire].port else { continue };
            let port = &netlist.ports[port];
            let Some(input) = port.input.filter(|_| port.width == 1 && port.direction != Direction::Output)
            else {
                let message = format!("`{}` is on the clock pin, and is not a one-bit input", port.name);
                return Err(CLOCK_PORT
                    .at(span, message)
                    .label(port.span, "declared here")
                    .help("give the clock a port of its own, as in `input clk`"));
            };
            oscillators.push((input, hz));
        }
        if sram::connect(netlist, wiring) {
            *netlist = netlist::resolve(netlist);
        }
        let clocks = clocks::connect(netlist, &oscillators, warnings)?;
        *netlist = netlist::regroup(std::mem::take(netlist));
        let feeds = netlist.ports.iter().enumerate().filter_map(|(index, port)| {
            let input = port.input.filter(|&input| oscillators.iter().all(|clock| clock.0 != input))?;
            Some(Feed { input, wires: (0..port.width).map(|bit| wiring.wire_of(index, bit)).collect() })
        });
        let feeds = feeds.collect();
        let outlets = spi.iter().map(|spi| Outlet::new(netlist, spi)).collect();
        let mut pads = Pads { netlist, wiring, feeds, clocks, added: FxHashMap::default(), outlets };
        let inputs = pads.answered_inputs();
        for &input in &inputs {
            let driver = pads.netlist.graph.wire(pads.feed(input).wires.len() as u32);
            pads.netlist.replace_input(input, driver);
            let levels = pads.input_levels(input);
            pads.netlist.graph.drive(driver, levels);
        }
        if !inputs.is_empty() {
            *pads.netlist = netlist::resolve(pads.netlist);
        }
        Ok(pads)
    }

    /// The inputs with a bit that an SPI port may drive.
    pub fn answered_inputs(&self) -> Vec<InputId> {
        let is_answered = |feed: &&Feed| feed.wires.iter().flatten().any(|&wire| self.is_answered(wire));
        self.feeds.iter().filter(is_answered).map(|feed| feed.input).collect()
    }

    /// What the design reads in place of one of those.
    pub fn input_levels(&mut self, input: InputId) -> Net {
        let (own, wires) = (self.netlist.inputs[input.index()].net, self.feed(input).wires.clone());
        let level = |(bit, wire): (usize, Option<WireId>)| {
            let level = self.netlist.graph.slice(own, bit as u32, 1);
            wire.map_or(level, |wire| self.answered(wire, level))
        };
        let bits: Vec<_> = wires.into_iter().enumerate().rev().map(level).collect();
        self.netlist.graph.concat(&bits)
    }

    /// Completes the port at this place among the [`SpiPins`].
    pub fn spi_port(&mut self, index: usize, spi: &SpiPins) -> spi::Port {
        let pins = self.bus(&spi.senses);
        self.outlets[index].complete(self.netlist, spi, pins)
    }

    fn feed(&self, input: InputId) -> &Feed {
        self.feeds.iter().find(|feed| feed.input == input).expect("an input that is fed")
    }

    fn is_answered(&self, wire: WireId) -> bool {
        self.outlets.iter().any(|outlet| outlet.drives(wire))
    }

    /// The level of a wire that would otherwise have this one. A port beats a resistor, and low beats high.
    fn answered(&mut self, wire: WireId, otherwise: Net) -> Net {
        let mut any = [self.netlist.graph.zero(1); 2];
        for outlet in &self.outlets {
            let own = outlet.drive(self.netlist, wire);
            any = [0, 1].map(|index| self.netlist.graph.or(any[index], own[index]));
        }
        let ([is_driven, is_low], graph) = (any, &mut self.netlist.graph);
        let level = if self.wiring.wires[wire].rest() { otherwise } else { graph.or(otherwise, is_driven) };
        let is_not_low = graph.not(is_low);
        graph.and(level, is_not_low)
    }

    /// One net with the levels of these wires.
    pub fn bus(&mut self, wires: &[WireId]) -> Net {
        // Neighbouring bits of a port stay one slice, so that a colour bus costs the engine nothing to assemble.
        let mut runs: Vec<(Net, u32, u32)> = Vec::new();
        for &wire in wires {
            let (net, bit) = self.level(wire);
            match runs.last_mut() {
                Some((same, low, width)) if *same == net && *low + *width == bit => *width += 1,
                _ => runs.push((net, bit, 1)),
            }
        }
        let graph = &mut self.netlist.graph;
        let slices: Vec<_> =
            runs.iter().rev().map(|&(net, low, width)| graph.slice(net, low, width)).collect();
        if slices.is_empty() { graph.zero(1) } else { graph.concat(&slices) }
    }

    /// The net and bit that has a wire's level.
    fn level(&mut self, wire: WireId) -> (Net, u32) {
        let port = self.wiring.wires[wire].port;
        let Some((drive, bit)) = port.and_then(|(port, bit, _)| Some((self.netlist.ports[port].drive?, bit)))
        else {
            return self.outside(wire);
        };
        let enable = self.netlist.graph.slice(drive.enable, bit, 1);
        if self.netlist.graph.is_ones(enable) {
            return (drive.value, bit);
        }
        let (outside, outside_bit) = self.outside(wire);
        let graph = &mut self.netlist.graph;
        let (value, outside) = (graph.slice(drive.value, bit, 1), graph.slice(outside, outside_bit, 1));
        (graph.mux(enable, value, outside), 0)
    }

    /// The same, were the design not driving it.
    fn outside(&mut self, wire: WireId) -> (Net, u32) {
        let (net, bit) = self.fed(wire);
        if !self.is_answered(wire) {
            return (net, bit);
        }
        let level = self.netlist.graph.slice(net, bit, 1);
        (self.answered(wire, level), 0)
    }

    /// The same, were no SPI port driving it either.
    fn fed(&mut self, id: WireId) -> (Net, u32) {
        let wire = &self.wiring.wires[id];
        if let Some((port, bit, _)) = wire.port
            && let Some(input) = self.netlist.ports[port].input
        {
            return (self.netlist.inputs[input.index()].net, bit);
        }
        if !wire.driven {
            return (self.netlist.graph.number(1, wire.rest().into()), 0);
        }
        let net = self.added.entry(id).or_insert_with(|| {
            let (input, net) = self.netlist.add_input(format!("$wire{id}"), 1);
            self.feeds.push(Feed { input, wires: vec![Some(id)] });
            net
        });
        (*net, 0)
    }
}
