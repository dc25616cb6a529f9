//! The SPI port of a part, as logic beside the design. It answers reads by itself, so the engine stops only for the
//! bytes that the part must hear of.

use netlist::{Binary, Bits, Graph, InputId, Net, Netlist, RegId, Trigger, Write};
use parts::responder::{ADDRESSES, Byte, Protocol, Replies};

use crate::design::{SpiPins, Told};
use crate::wiring::WireId;

const ADDRESS_BITS: u32 = ADDRESSES.ilog2();

/// The registers behind the pins that a port drives. They come first, since the design reads them.
pub struct Outlet {
    wires: [Option<WireId>; 2],
    cs: RegId,
    /// Whether it drives each of the wires, and above that the level.
    answer: RegId,
}

/// What a port works from, and the net with which it stops the engine.
pub struct Port {
    pub inputs: [InputId; 4],
    pub told: Net,
}

/// Adds registers under a part's name.
struct Chip<'a> {
    netlist: &'a mut Netlist,
    spi: &'a SpiPins,
}

impl Outlet {
    pub fn new(netlist: &mut Netlist, spi: &SpiPins) -> Outlet {
        let mut chip = Chip { netlist, spi };
        let [cs, answer] = [Bits::ones(1), Bits::zero(3)].map(|init| chip.add(init).0);
        Outlet { wires: spi.answers, cs, answer }
    }

    pub fn drives(&self, wire: WireId) -> bool {
        self.wires.contains(&Some(wire))
    }

    /// Whether it drives a wire, and whether it pulls it low.
    pub fn drive(&self, netlist: &mut Netlist, wire: WireId) -> [Net; 2] {
        let [cs, answer] = [self.cs, self.answer].map(|id| netlist.registers[id.index()].net);
        let graph = &mut netlist.graph;
        let pins = (0..).zip(self.wires).filter(|&(_, own)| own == Some(wire)).map(|(bit, _)| 1 << bit).sum();
        let (is_idle, level) = (has_bits(graph, answer, pins, 0), graph.slice(answer, 2, 1));
        let lets_go = graph.or(cs, is_idle);
        let is_high = graph.or(lets_go, level);
        [lets_go, is_high].map(|net| graph.not(net))
    }

    /// Builds the rest of the port on the levels of its pins, which are in the order of its senses.
    pub fn complete(&self, netlist: &mut Netlist, spi: &SpiPins, pins: Net) -> Port {
        let values = input_values(&spi.replies);
        let [bytes, noted, waits, on_mosi] =
            values.each_ref().map(|value| netlist.add_input(format!("${}", spi.name.text), value.width()));
        let (mut chip, protocol) = (Chip { netlist, spi }, spi.protocol);
        let [cs, sck, mosi, idle] = chip.listen(self.cs, pins);
        let [count, shifted, place, command, address, told] =
            [3, 7, 2, 8, ADDRESS_BITS, 17 + ADDRESS_BITS].map(|width| chip.add(Bits::zero(width)));

        let graph = &mut chip.netlist.graph;
        let (head, byte) = (graph.number(2, protocol.head), graph.concat(&[shifted.1, mosi]));
        let (in_head, busy, last_bit) =
            (graph.binary(Binary::Lt, place.1, head), graph.not(idle), graph.all(count.1));
        let (in_data, ends_byte, is_first) =
            (graph.not(in_head), graph.and(busy, last_bit), has_bits(graph, place.1, 3, 0));
        let ends_head_byte = graph.and(ends_byte, in_head);
        let reads = has_bits(graph, command.1, protocol.reads.0, protocol.reads.1);
        let (writes, is_noted) = (graph.not(reads), bit_at(graph, noted.1, address.1));
        let (matters, ends_data_byte) = (graph.or(writes, is_noted), graph.and(ends_byte, in_data));
        let turn = graph.sign(told.1);
        let turn = graph.not(turn);
        let updates = [
            (count, busy, increment(graph, count.1)),
            (shifted, busy, graph.slice(byte, 0, 7)),
            (place, ends_head_byte, increment(graph, place.1)),
            (command, graph.and(ends_head_byte, is_first), byte),
            (address, ends_byte, next_address(graph, protocol, [in_head, command.1, address.1, byte])),
            (told, graph.and(ends_data_byte, matters), graph.concat(&[turn, address.1, command.1, byte])),
        ];
        for ((register, _), enable, value) in updates {
            chip.write(register, Trigger::Rise(sck), enable, value);
        }
        for (register, net) in [count, place, address] {
            let graph = &mut chip.netlist.graph;
            let zero = graph.zero(graph.width(net));
            chip.write(register, Trigger::Level, idle, zero);
        }

        let graph = &mut chip.netlist.graph;
        let (is_read, from_top) = (graph.and(in_data, reads), graph.not(count.1));
        let place = graph.concat(&[address.1, from_top]);
        let level = bit_at(graph, bytes.1, place);
        let (always, on_miso) = (graph.ones(1), graph.not(on_mosi.1));
        let drives = if protocol.holds_line { always } else { is_read };
        let answer = [graph.and(is_read, level), graph.and(drives, on_mosi.1), graph.and(drives, on_miso)];
        let (answer, fall, rests) = (graph.concat(&answer), graph.not(sck), graph.and(cs, waits.1));
        let told = graph.concat(&[rests, told.1]);
        chip.write(self.answer, Trigger::Rise(fall), always, answer);
        chip.write(self.answer, Trigger::Level, idle, answer);
        Port { inputs: [bytes.0, noted.0, waits.0, on_mosi.0], told }
    }
}

impl Chip<'_> {
    fn add(&mut self, init: Bits) -> (RegId, Net) {
        self.netlist.graph.at = self.spi.name.span;
        self.netlist.add_register(format!("{}'s SPI port", self.spi.name.text), init)
    }

    fn write(&mut self, register: RegId, trigger: Trigger, enable: Net, value: Net) {
        self.netlist.registers[register.index()].writes.push(Write { trigger, enable, value });
    }

    /// Gives `cs`, `sck`, `mosi` as it was before an edge, and whether an edge counts for nothing. A clock that starts
    /// or stops in the same instant as the selection still counts.
    fn listen(&mut self, cs: RegId, pins: Net) -> [Net; 4] {
        let cs = (cs, self.netlist.registers[cs.index()].net);
        let [sck, mosi, old_mosi] = [(); 3].map(|()| self.add(Bits::zero(1)));
        let old_cs = self.add(Bits::ones(1));
        let (pins, always) = (self.netlist.graph.resize(pins, 3), self.netlist.graph.ones(1));
        for (bit, (register, _)) in (0..).zip([cs, sck, mosi]) {
            let pin = self.netlist.graph.slice(pins, bit, 1);
            self.write(register, Trigger::Settled, always, pin);
        }
        self.write(old_cs.0, Trigger::Level, always, cs.1);
        self.write(old_mosi.0, Trigger::Level, always, mosi.1);
        [cs.1, sck.1, old_mosi.1, self.netlist.graph.and(cs.1, old_cs.1)]
    }
}

/// For [`Port::inputs`].
pub fn input_values(replies: &Replies) -> [Bits; 4] {
    let words: Vec<_> = replies.bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
    let bytes = Bits::from_words(8 * ADDRESSES as u32, &words);
    [bytes, Bits::new(64, replies.noted), replies.waits.into(), replies.on_mosi.into()]
}

/// From the value of [`Port::told`].
pub fn told(word: u64) -> Told {
    let [value, command, top, ..] = word.to_le_bytes();
    let byte = Byte { command, address: usize::from(top) % ADDRESSES, value };
    Told { byte, turn: top >> ADDRESS_BITS & 1 != 0, rests: top >> (ADDRESS_BITS + 1) != 0 }
}

/// Each byte of the head is taken as the address, so the last one stays.
fn next_address(graph: &mut Graph, protocol: Protocol, [in_head, command, address, byte]: [Net; 4]) -> Net {
    let steps = has_bits(graph, command, protocol.steps, protocol.steps);
    let [address, steps] = [address, steps].map(|net| graph.resize(net, 8));
    let stepped = graph.binary(Binary::Add, address, steps);
    let next = graph.mux(in_head, byte, stepped);
    let (low, last) = (graph.resize(next, ADDRESS_BITS), graph.ones(ADDRESS_BITS));
    let fits = has_bits(graph, next, if protocol.wraps { 0 } else { u8::MAX << ADDRESS_BITS }, 0);
    graph.mux(fits, low, last)
}

fn has_bits(graph: &mut Graph, net: Net, mask: u8, value: u8) -> Net {
    let [mask, value] = [mask, value].map(|number| graph.number(graph.width(net), number.into()));
    let masked = graph.and(net, mask);
    graph.equal(masked, value)
}

fn increment(graph: &mut Graph, net: Net) -> Net {
    let one = graph.number(graph.width(net), 1);
    graph.binary(Binary::Add, net, one)
}

fn bit_at(graph: &mut Graph, net: Net, place: Net) -> Net {
    let shifted = graph.binary(Binary::Shr, net, place);
    graph.slice(shifted, 0, 1)
}
