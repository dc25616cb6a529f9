//! A whole design: logic, the state that it reads and writes, and its names.

use source::Span;

use crate::{Bits, Graph, InputId, MemId, Net, Op, Pll, RegId, Words};

#[derive(Clone, Debug, Default)]
pub struct Netlist {
    pub graph: Graph,
    pub inputs: Vec<Input>,
    pub registers: Vec<Register>,
    pub memories: Vec<Memory>,
    pub ports: Vec<Port>,
    pub signals: Vec<Signal>,
    /// Values that the source does not name but that an explanation passes through, by the front end's number for
    /// each. The text form and `split` leave them out.
    pub unnamed: Vec<(u32, Storage)>,
    pub plls: Vec<Pll>,
}

/// A value that comes from outside. It is 0 until it is set.
#[derive(Clone, Debug)]
pub struct Input {
    pub name: String,
    pub net: Net,
}

/// A flip-flop, a latch, or the cut in a combinational loop.
#[derive(Clone, Debug)]
pub struct Register {
    pub name: String,
    pub span: Span,
    /// What it holds now.
    pub net: Net,
    pub init: Bits,
    /// Of the writes that act in one delta cycle, the last wins.
    pub writes: Vec<Write>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Write {
    pub trigger: Trigger,
    pub enable: Net,
    pub value: Net,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trigger {
    /// When this one-bit net has risen since the delta cycle before. A falling edge is the rise of its inverse.
    Rise(Net),
    /// In every delta cycle: an asynchronous set or reset, or the storing half of a latch.
    ///
    /// A latch is read as `mux(enable, value, register)`, so that it is transparent without a delta's delay.
    Level,
    /// Repeated until it changes nothing, before any other trigger is looked at: the cut in a combinational
    /// loop. Such a write is the only one of its register.
    Loop,
    /// Once no other write changes anything: a chip on the board, which sees none of an instant's glitches. Such a
    /// write is the only one of its register.
    Settled,
}

/// An array that [`Op::Read`] reads without a clock. With no writes it is a table.
#[derive(Clone, Debug)]
pub struct Memory {
    pub name: String,
    pub span: Span,
    pub init: Words,
    /// Those that act in one delta cycle are applied in this order.
    pub writes: Vec<MemoryWrite>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryWrite {
    /// The write acts when this one-bit net rises.
    pub clock: Net,
    pub enable: Net,
    /// At most 32 bits. Past the end, the write does nothing.
    pub address: Net,
    pub value: Net,
    /// As wide as a word: the bits that are written.
    pub mask: Net,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Input,
    Output,
    Inout,
}

/// A port of the top module.
#[derive(Clone, Debug)]
pub struct Port {
    pub name: String,
    pub span: Span,
    pub direction: Direction,
    pub width: u32,
    /// The declared indices of the highest and the lowest bit. A scalar has none.
    pub range: Option<(i64, i64)>,
    /// The level that the outside gives the pins where the design does not drive them.
    pub input: Option<InputId>,
    pub drive: Option<Drive>,
}

#[derive(Clone, Copy, Debug)]
pub struct Drive {
    pub value: Net,
    /// As wide as the value: 0 for each bit that is `z`.
    pub enable: Net,
}

/// Something that the source names, under its path from the top: `cpu.pc`.
#[derive(Clone, Debug)]
pub struct Signal {
    pub name: String,
    pub span: Span,
    pub storage: Storage,
    /// The declared lowest index and the length of each unpacked dimension, outermost first. Words are
    /// numbered row by row from the lowest indices.
    pub dimensions: Vec<(i64, usize)>,
    /// The left and the right index of a word, if it is declared as a plain vector.
    pub range: Option<(i64, i64)>,
    /// The names of its values, if it is an enumeration.
    pub variants: Vec<(String, Bits)>,
}

#[derive(Clone, Debug)]
pub enum Storage {
    /// One net for each word.
    Nets(Vec<Net>),
    Memory(MemId),
}

impl Netlist {
    pub fn add_input(&mut self, name: impl Into<String>, width: u32) -> (InputId, Net) {
        let id = InputId(self.inputs.len() as u32);
        let net = self.graph.add(Op::Input(id), width);
        self.inputs.push(Input { name: name.into(), net });
        (id, net)
    }

    /// Makes all that reads an input read `driver` instead. The netlist must then be resolved again.
    pub fn replace_input(&mut self, id: InputId, driver: Net) {
        let input = &mut self.inputs[id.index()];
        self.graph.redirect(input.net, driver);
        input.net = self.graph.add(Op::Input(id), self.graph.width(driver));
    }

    /// Makes all that reads a register read `driver` instead. The netlist must then be resolved again.
    pub(crate) fn replace_register(&mut self, id: RegId, driver: Net) {
        let register = &mut self.registers[id.index()];
        self.graph.redirect(register.net, driver);
        register.net = self.graph.add(Op::Reg(id), register.init.width());
        register.writes.clear();
    }

    /// Adds a register with no writes yet, at the graph's current span.
    pub fn add_register(&mut self, name: impl Into<String>, init: Bits) -> (RegId, Net) {
        let id = RegId(self.registers.len() as u32);
        let net = self.graph.add(Op::Reg(id), init.width());
        self.registers.push(Register {
            name: name.into(),
            span: self.graph.at,
            net,
            init,
            writes: Vec::new(),
        });
        (id, net)
    }

    /// Adds a memory with no writes yet, at the graph's current span.
    pub fn add_memory(&mut self, name: impl Into<String>, init: Words) -> MemId {
        self.memories.push(Memory { name: name.into(), span: self.graph.at, init, writes: Vec::new() });
        MemId(self.memories.len() as u32 - 1)
    }

    /// The word at `address`, which has at most 32 bits. Past the end it is 0.
    pub fn read(&mut self, memory: MemId, address: Net) -> Net {
        self.graph.add(Op::Read(memory, address), self.memories[memory.index()].init.width())
    }

    /// Every net whose rise triggers a write, as often as it does.
    pub fn clocks(&self) -> impl Iterator<Item = Net> {
        let of_registers = self.registers.iter().flat_map(|register| &register.writes);
        let of_memories = self.memories.iter().flat_map(|memory| &memory.writes);
        let rises = of_registers.filter_map(|write| match write.trigger {
            Trigger::Rise(clock) => Some(clock),
            Trigger::Level | Trigger::Loop | Trigger::Settled => None,
        });
        rises.chain(of_memories.map(|write| write.clock))
    }
}
