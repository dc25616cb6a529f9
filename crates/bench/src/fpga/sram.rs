//! A board's asynchronous SRAM. Designs keep their pictures there and read it at every pixel, so it joins the netlist
//! as a memory instead of being a part that the engine would stop for. Left out: its access time.

use netlist::{MemoryWrite, Net, Netlist, Op, Trigger, Words};
use rustc_hash::FxHashSet;

use crate::wiring::Wiring;

/// Returns whether the netlist has changed, and must be resolved again.
pub fn connect(netlist: &mut Netlist, wiring: &Wiring) -> bool {
    let Some(sram) = &wiring.board.sram else { return false };
    let ports = |signal: &str| -> Vec<_> {
        let pins = wiring.board.pins_of(signal).unwrap_or_default().iter();
        pins.map(|pin| wiring.wires[wiring.wire_at(pin)?].port.map(|(port, bit, _)| (port, bit))).collect()
    };
    // What the design puts on a signal. Where it puts nothing, the FPGA's own pull-up holds the pin high.
    let levels = |netlist: &mut Netlist, signal: &str| {
        let graph = &mut netlist.graph;
        let bits = ports(signal).into_iter().rev().map(|port| {
            let high = graph.ones(1);
            let Some((drive, bit)) = port.and_then(|(port, bit)| Some((netlist.ports[port].drive?, bit)))
            else {
                return high;
            };
            let [enable, value] = [drive.enable, drive.value].map(|net| graph.slice(net, bit, 1));
            graph.mux(enable, value, high)
        });
        let bits: Vec<_> = bits.collect();
        graph.concat(&bits)
    };
    let active = |netlist: &mut Netlist, signal: &str| {
        let level = levels(netlist, signal);
        netlist.graph.not(level)
    };
    let [selected, write, output] =
        [&sram.select, &sram.write, &sram.output].map(|signal| active(netlist, signal));
    let enable = netlist.graph.and(selected, write);
    if netlist.graph.is_zero(enable) {
        return false;
    }
    let [address, value] = [&sram.address, &sram.data].map(|signal| levels(netlist, signal));
    let bytes: Vec<_> = sram.bytes.iter().rev().map(|signal| active(netlist, signal)).collect();
    let graph = &mut netlist.graph;
    let bytes: Vec<_> = bytes.into_iter().map(|byte| graph.resize_signed(byte, 8)).collect();
    let (mask, idle, always) = (graph.concat(&bytes), graph.not(enable), graph.ones(1));
    let contents = Words::zeros(graph.width(value), 1 << graph.width(address));

    // A word is written for as long as the pins ask for it, so it is enough to store it just before any can change.
    let (clocks, follows_input) = causes(netlist, &[enable, address, value, mask], enable);
    let moments =
        clocks.into_iter().map(|clock| (clock, enable)).chain(follows_input.then_some((idle, always)));
    let writes = moments.map(|(clock, enable)| MemoryWrite { clock, enable, address, value, mask }).collect();
    let memory = netlist.add_memory("$sram", contents);
    netlist.memories[memory.index()].writes = writes;

    let word = netlist.read(memory, address);
    let graph = &mut netlist.graph;
    let (reads, nothing) = (graph.and(selected, output), graph.zero(graph.width(word)));
    let word = graph.and(word, mask);
    let word = graph.mux(reads, word, nothing);
    let data = ports(&sram.data);
    for index in 0..netlist.ports.len() {
        let lane = |bit| data.iter().position(|port| *port == Some((index, bit)));
        let (width, input) = (netlist.ports[index].width, netlist.ports[index].input);
        let Some(input) = input.filter(|_| (0..width).any(|bit| lane(bit).is_some())) else { continue };
        // Other bits of the port go on reading their pins, through the input's new net.
        let driver = netlist.graph.wire(width);
        netlist.replace_input(input, driver);
        let (graph, own) = (&mut netlist.graph, netlist.inputs[input.index()].net);
        let level = |bit| match lane(bit) {
            Some(lane) => graph.slice(word, lane as u32, 1),
            None => graph.slice(own, bit, 1),
        };
        let bits: Vec<_> = (0..width).rev().map(level).collect();
        let value = graph.concat(&bits);
        graph.drive(driver, value);
    }
    true
}

/// The clocks at whose edges `nets` can change, and whether `strobe` is made of an input, such as a clock, directly.
fn causes(netlist: &Netlist, nets: &[Net], strobe: Net) -> (Vec<Net>, bool) {
    let leaves = |roots: &[Net]| {
        let (mut seen, mut stack) = (FxHashSet::default(), roots.to_vec());
        while let Some(net) = stack.pop() {
            stack.extend(netlist.graph.op(net).operands().filter(|_| !seen.contains(&net)));
            seen.insert(net);
        }
        seen.into_iter().map(|net| netlist.graph.op(net))
    };
    let mut clocks = Vec::new();
    for op in leaves(nets) {
        match op {
            Op::Reg(register) => {
                clocks.extend(netlist.registers[register.index()].writes.iter().filter_map(|write| {
                    match write.trigger {
                        Trigger::Rise(clock) => Some(clock),
                        Trigger::Level | Trigger::Loop | Trigger::Settled => None,
                    }
                }));
            }
            Op::Read(memory, _) => {
                clocks.extend(netlist.memories[memory.index()].writes.iter().map(|write| write.clock))
            }
            _ => {}
        }
    }
    clocks.sort_unstable();
    clocks.dedup();
    (clocks, leaves(&[strobe]).any(|op| matches!(op, Op::Input(_))))
}
