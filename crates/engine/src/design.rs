//! A netlist as the engine sees it: words of at most 64 bits, with all state in numbered slots.

use netlist::{Bits, InputId, Net, Netlist, Op, RegId, Split, Trigger, cone};
use rustc_hash::FxHashMap;

use crate::clocks::Clocks;
use crate::dag::{Fanout, Lists, Node};
use crate::{Probe, Setup};

/// A place in [`State::slots`]: the registers, then the inputs, then the memories.
pub type Slot = usize;

#[derive(Clone)]
pub struct State {
    /// A memory's slot counts its changes, so that whoever follows slots follows memories too.
    pub slots: Vec<u64>,
    pub memories: Vec<Vec<u64>>,
}

/// The nodes that have been worked out for one state.
#[derive(Default)]
pub struct Known(pub(crate) FxHashMap<Net, u64>);

/// The register writes that one net sets off.
pub struct Gate {
    pub net: Net,
    /// By its rise, or else by its level.
    pub edge: bool,
    /// A register and the index of one of its writes.
    pub writes: Vec<(Slot, usize)>,
}

pub struct Design {
    pub split: Split,
    pub nodes: Vec<Node>,
    /// The nodes that a write or a probe depends on. No other is in the fanout.
    pub live: Vec<Net>,
    pub fanout: Fanout,
    pub gates: Vec<Gate>,
    /// The gate of each clock.
    pub clock_gates: FxHashMap<Net, usize>,
    /// The registers that cut combinational loops.
    pub loops: Vec<Slot>,
    /// The registers that wait until all else has settled.
    pub latecomers: Vec<Slot>,
    pub probes: Vec<Probe>,
    pub clocks: Clocks,
    pub first_memory: Slot,
}

impl Design {
    pub fn new(netlist: &Netlist, setup: Setup) -> Design {
        let split = netlist::split(netlist);
        let narrow = &split.netlist;
        let first_input = narrow.registers.len();
        let first_memory = first_input + narrow.inputs.len();
        let node = |net| match Node::new(&narrow.graph, net) {
            node @ Node { op: Op::Input(input), .. } => {
                Node { op: Op::Reg(RegId(first_input as u32 + input.0)), ..node }
            }
            node => node,
        };
        let nodes: Vec<_> = narrow.graph.nets().map(node).collect();
        let probes: Vec<_> =
            setup.probes.iter().map(|probe| Probe { net: split.net(probe.net)[0], ..*probe }).collect();

        let mut gates = Vec::new();
        let mut gate_index = FxHashMap::default();
        let mut gate = |gates: &mut Vec<Gate>, net, edge| {
            *gate_index.entry((net, edge)).or_insert_with(|| {
                gates.push(Gate { net, edge, writes: Vec::new() });
                gates.len() - 1
            })
        };
        let clock_gates = narrow.clocks().map(|clock| (clock, gate(&mut gates, clock, true))).collect();
        let (mut loops, mut latecomers) = (Vec::new(), Vec::new());
        let mut roots: Vec<_> = probes.iter().map(|probe| probe.net).chain(narrow.clocks()).collect();
        for (slot, register) in narrow.registers.iter().enumerate() {
            for (index, write) in register.writes.iter().enumerate() {
                roots.extend([write.enable, write.value]);
                let gate = match write.trigger {
                    Trigger::Rise(clock) => gate(&mut gates, clock, true),
                    Trigger::Level => gate(&mut gates, write.enable, false),
                    Trigger::Loop | Trigger::Settled => {
                        if write.trigger == Trigger::Loop { &mut loops } else { &mut latecomers }.push(slot);
                        continue;
                    }
                };
                gates[gate].writes.push((slot, index));
            }
        }
        let memory_writes = narrow.memories.iter().flat_map(|memory| &memory.writes);
        roots.extend(memory_writes.flat_map(|write| [write.enable, write.address, write.value, write.mask]));

        let inside = cone(nodes.len(), roots, |net| nodes[net.index()].op.operands());
        let live: Vec<_> = narrow.graph.nets().filter(|net| inside[net.index()]).collect();
        let uses = live
            .iter()
            .flat_map(|&net| nodes[net.index()].op.operands().map(move |used| (used.index(), net)));
        let watches = live.iter().filter_map(|&net| Some((nodes[net.index()].watches(first_memory)?, net)));
        let fanout = Fanout {
            of_nodes: Lists::new(nodes.len(), &uses.collect::<Vec<_>>()),
            of_slots: Lists::new(first_memory + narrow.memories.len(), &watches.collect::<Vec<_>>()),
        };
        let clocks = setup
            .clocks
            .iter()
            .flat_map(|clock| split.input(clock.input).map(|input| (first_input + input.index(), *clock)));
        let clocks = Clocks(clocks.collect());
        Design {
            split,
            nodes,
            live,
            fanout,
            gates,
            clock_gates,
            loops,
            latecomers,
            probes,
            clocks,
            first_memory,
        }
    }

    pub fn netlist(&self) -> &Netlist {
        &self.split.netlist
    }

    pub fn slots(&self) -> usize {
        self.first_memory + self.netlist().memories.len()
    }

    pub fn width(&self, slot: Slot) -> u32 {
        let netlist = self.netlist();
        let input = || netlist.inputs.get(slot - netlist.registers.len()).map(|input| input.net);
        let net = netlist.registers.get(slot).map(|register| register.net).or_else(input);
        net.map_or(64, |net| netlist.graph.width(net))
    }

    /// The name of a register or a memory.
    pub fn name(&self, slot: Slot) -> &str {
        match slot.checked_sub(self.first_memory) {
            Some(memory) => &self.netlist().memories[memory].name,
            None => &self.netlist().registers[slot].name,
        }
    }

    pub fn initial_state(&self) -> State {
        let netlist = self.netlist();
        let mut slots: Vec<_> = netlist.registers.iter().map(|register| register.init.word(0)).collect();
        slots.resize(self.slots(), 0);
        let words =
            |init: &netlist::Words| (0..init.depth()).map(|address| init.get(address).word(0)).collect();
        State { slots, memories: netlist.memories.iter().map(|memory| words(&memory.init)).collect() }
    }

    pub fn input_slots(&self, inputs: &[(InputId, Bits)]) -> Vec<(Slot, u64)> {
        let first_input = self.netlist().registers.len();
        let words = self.split.input_values(inputs);
        words.iter().map(|(input, value)| (first_input + input.index(), value.word(0))).collect()
    }

    /// The value of any node, live or not.
    pub fn value(&self, root: Net, state: &State, Known(values): &mut Known) -> u64 {
        let mut stack = vec![root];
        while let Some(&net) = stack.last() {
            let node = &self.nodes[net.index()];
            match node.op.operands().find(|operand| !values.contains_key(operand)) {
                Some(operand) => stack.push(operand),
                None => {
                    values.insert(net, node.evaluate(|net| values[&net], &state.slots, &state.memories));
                    stack.pop();
                }
            }
        }
        values[&root]
    }
}
