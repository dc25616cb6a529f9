//! The nets that a netlist refers to from outside its graph.

use crate::{Graph, MemoryWrite, Net, Netlist, Op, Storage, Trigger};

impl Netlist {
    /// Replaces each net that an input, a register, a memory, a port, a PLL or a signal refers to.
    pub(crate) fn map_roots(&mut self, mut f: impl FnMut(Net) -> Net) {
        let mut map = |net: &mut Net| *net = f(*net);
        self.inputs.iter_mut().for_each(|input| map(&mut input.net));
        self.registers.iter_mut().for_each(|register| map(&mut register.net));
        for drive in self.ports.iter_mut().filter_map(|port| port.drive.as_mut()) {
            map(&mut drive.value);
            map(&mut drive.enable);
        }
        for pll in &mut self.plls {
            map(&mut pll.reference);
            map(&mut pll.reset);
        }
        let unnamed = self.unnamed.iter_mut().map(|(_, storage)| storage);
        for storage in self.signals.iter_mut().map(|signal| &mut signal.storage).chain(unnamed) {
            if let Storage::Nets(nets) = storage {
                nets.iter_mut().for_each(&mut map);
            }
        }
        for write in self.registers.iter_mut().flat_map(|register| &mut register.writes) {
            if let Trigger::Rise(clock) = &mut write.trigger {
                map(clock);
            }
            map(&mut write.enable);
            map(&mut write.value);
        }
        for write in self.memories.iter_mut().flat_map(|memory| &mut memory.writes) {
            let MemoryWrite { clock, enable, address, value, mask } = write;
            [clock, enable, address, value, mask].into_iter().for_each(&mut map);
        }
    }

    /// For each net, whether an output depends on it.
    pub fn live_nets(&self) -> Vec<bool> {
        let drives = self.ports.iter().filter_map(|port| port.drive);
        self.behind(drives.flat_map(|drive| [drive.value, drive.enable]).collect()).0
    }

    /// For each net and for each memory, whether any of the `open` nets depends on it, now or through time.
    pub fn behind(&self, mut open: Vec<Net>) -> (Vec<bool>, Vec<bool>) {
        let mut live = vec![false; self.graph.nets().len()];
        let mut live_memories = vec![false; self.memories.len()];
        while let Some(net) = open.pop() {
            if std::mem::replace(&mut live[net.index()], true) {
                continue;
            }
            open.extend(self.graph.op(net).operands());
            match self.graph.op(net) {
                Op::Reg(id) => {
                    for write in &self.registers[id.index()].writes {
                        open.extend([write.enable, write.value]);
                        if let Trigger::Rise(clock) = write.trigger {
                            open.push(clock);
                        }
                    }
                }
                Op::Read(id, _) if !std::mem::replace(&mut live_memories[id.index()], true) => {
                    for write in &self.memories[id.index()].writes {
                        open.extend([write.clock, write.enable, write.address, write.value, write.mask]);
                    }
                }
                _ => {}
            }
        }
        (live, live_memories)
    }

    /// Drops the nodes that no root depends on, and renumbers the rest in their order.
    pub fn prune(&mut self) {
        let old = std::mem::take(&mut self.graph);
        let mut roots = Vec::new();
        self.map_roots(|net| {
            roots.push(net);
            net
        });
        let (graph, new) = Graph::retain(&old, &old.cone(roots));
        self.graph = graph;
        self.map_roots(|net| new[net.index()]);
    }
}
