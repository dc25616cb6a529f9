//! The reference interpreter. What it does is what a design means; it is plain, not fast.

use rustc_hash::FxHashMap;

use crate::{Bits, InputId, MemId, Net, Netlist, Op, RegId, Trigger, Words};

/// An instant that is not over after this many delta cycles never settles.
pub const MAX_DELTAS: usize = 2000;

/// Logic that keeps changing although no time passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unsettled {
    /// The first register that was still changing.
    pub register: RegId,
}

/// Runs a resolved netlist, one instant at a time.
#[derive(Clone)]
pub struct Interpreter<'a> {
    netlist: &'a Netlist,
    values: Vec<Bits>,
    memories: Vec<Words>,
    /// The level of each clock in the delta cycle before.
    clocks: FxHashMap<Net, bool>,
}

impl<'a> Interpreter<'a> {
    /// Powers the design up with these inputs. Power-up is no edge.
    pub fn new(netlist: &'a Netlist, inputs: &[(InputId, Bits)]) -> Result<Self, Unsettled> {
        let graph = &netlist.graph;
        let start = |net| graph.value(net).cloned().unwrap_or_else(|| Bits::zero(graph.width(net)));
        let mut values: Vec<_> = graph.nets().map(start).collect();
        for register in &netlist.registers {
            values[register.net.index()] = register.init.clone();
        }
        let memories = netlist.memories.iter().map(|memory| memory.init.clone()).collect();
        let clocks = netlist.clocks().map(|clock| (clock, false)).collect();
        let mut interpreter = Interpreter { netlist, values, memories, clocks };
        interpreter.instant(inputs, false)?;
        Ok(interpreter)
    }

    /// Changes these inputs at one instant, and runs until nothing changes any more.
    pub fn set(&mut self, inputs: &[(InputId, Bits)]) -> Result<(), Unsettled> {
        self.instant(inputs, true)
    }

    pub fn value(&self, net: Net) -> &Bits {
        &self.values[net.index()]
    }

    pub fn memory(&self, memory: MemId) -> &Words {
        &self.memories[memory.index()]
    }

    fn instant(&mut self, inputs: &[(InputId, Bits)], edges: bool) -> Result<(), Unsettled> {
        for (input, value) in inputs {
            self.values[self.netlist.inputs[input.index()].net.index()] = value.clone();
        }
        let mut restless = RegId(0);
        for _ in 0..MAX_DELTAS {
            self.evaluate();
            // Clocks and latches see settled values, so loops go first and alone.
            let mut changes = self.changes(|trigger| trigger == Trigger::Loop);
            let mut written = false;
            if changes.is_empty() {
                let risen = |clock| edges && self.is_set(clock) && !self.clocks[&clock];
                changes = self.changes(|trigger| match trigger {
                    Trigger::Rise(clock) => risen(clock),
                    Trigger::Level => true,
                    Trigger::Loop | Trigger::Settled => false,
                });
                let risen: Vec<_> = self.clocks.keys().copied().filter(|&clock| risen(clock)).collect();
                written = self.write_memories(&risen);
                self.clocks = self.clocks.keys().map(|&clock| (clock, self.is_set(clock))).collect();
            }
            if changes.is_empty() && !written {
                changes = self.changes(|trigger| trigger == Trigger::Settled);
            }
            match changes.first() {
                Some(&(register, _)) => restless = register,
                None if written => {}
                None => return Ok(()),
            }
            for (register, value) in changes {
                self.values[self.netlist.registers[register.index()].net.index()] = value;
            }
        }
        Err(Unsettled { register: restless })
    }

    fn evaluate(&mut self) {
        let graph = &self.netlist.graph;
        for net in graph.nets() {
            let value = match graph.op(net) {
                Op::Read(memory, address) => Some(self.memory(memory).get(self.address(address))),
                Op::Wire(_) => panic!("the netlist is not resolved"),
                op => op.evaluate(graph.width(net), |net| self.value(net)),
            };
            if let Some(value) = value {
                self.values[net.index()] = value;
            }
        }
    }

    /// The registers that the acting writes give a new value.
    fn changes(&self, acts: impl Fn(Trigger) -> bool) -> Vec<(RegId, Bits)> {
        let registers = (0..).map(RegId).zip(&self.netlist.registers);
        registers
            .filter_map(|(id, register)| {
                let write =
                    register.writes.iter().rfind(|write| acts(write.trigger) && self.is_set(write.enable))?;
                let value = self.value(write.value);
                (value != self.value(register.net)).then(|| (id, value.clone()))
            })
            .collect()
    }

    /// Whether any write acted.
    fn write_memories(&mut self, risen: &[Net]) -> bool {
        use crate::Binary::{And, Or};
        let mut written = false;
        for (index, memory) in self.netlist.memories.iter().enumerate() {
            for write in &memory.writes {
                if risen.contains(&write.clock) && self.is_set(write.enable) {
                    let (address, mask) = (self.address(write.address), self.value(write.mask));
                    let kept = self.memories[index].get(address).binary(And, &mask.not());
                    let word = self.value(write.value).binary(And, mask).binary(Or, &kept);
                    self.memories[index].set(address, &word);
                    written = true;
                }
            }
        }
        written
    }

    fn is_set(&self, net: Net) -> bool {
        !self.value(net).is_zero()
    }

    fn address(&self, net: Net) -> usize {
        self.value(net).word(0) as usize
    }
}
