//! Loops that run a cluster step by step. One is interpreted until that has cost as much as compiling it would.

mod emit;
mod machine_code;
mod schedule;

use std::ops::Range;

use netlist::Net;

use crate::dag::Node;
use crate::fold::Store;
use crate::windows::{Class, Lane, Operand};
use machine_code::{Effort, MachineCode};

/// How a loop is compiled, and after how many steps: about those that cost as much as compiling it does.
const SMALL_TIERS: &[(u64, Effort)] = &[(2000, Effort::Full)];
const LARGE_TIERS: &[(u64, Effort)] = &[(500, Effort::Least), (100_000, Effort::Registers)];
/// The time that a full compilation takes grows faster than the code, and is seconds beyond this many nodes.
const LARGE: usize = 5000;

/// One step of a cluster. Its slots are the registers, then the inputs.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Body {
    pub nodes: Vec<Node>,
    /// The class of each input, and whether it is always constant over a window.
    pub inputs: Vec<(Class, bool)>,
    /// The new value of each register.
    pub next: Vec<Net>,
    /// Nodes whose values are kept in the row, after the registers.
    pub shown: Vec<Net>,
    pub stores: Vec<Store>,
}

impl Body {
    pub fn push(&mut self, node: Node) -> Net {
        self.nodes.push(node);
        Net(self.nodes.len() as u32 - 1)
    }

    /// The nodes that a step is run for.
    pub fn results(&self) -> impl Iterator<Item = Net> {
        let stores = self.stores.iter().flat_map(|store| [store.enable, store.address, store.value]);
        self.next.iter().chain(&self.shown).copied().chain(stores)
    }

    pub fn row_size(&self) -> usize {
        self.next.len() + self.shown.len()
    }
}

/// A value for a word of a memory. A loop leaves one for each store that changed a word, with what the word was.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Patch {
    value: u64,
    address: u64,
    memory: u32,
    lane: Lane,
}

impl Patch {
    pub fn lane(&self) -> Lane {
        self.lane
    }

    pub fn word(&self) -> (usize, usize) {
        (self.memory as usize, self.address as usize)
    }

    /// Writes the word, and returns the patch that would undo that.
    pub fn apply(self, memories: &mut [Vec<u64>]) -> Patch {
        let (memory, address) = self.word();
        Patch { value: std::mem::replace(&mut memories[memory][address], self.value), ..self }
    }
}

pub struct Run<'a> {
    pub lanes: Range<Lane>,
    pub inputs: &'a [Operand<'a>],
    /// A row for each lane, and one more. The step in a lane reads its row and writes the registers of the next.
    pub rows: &'a mut [u64],
    pub memories: &'a mut [Vec<u64>],
    pub undo: &'a mut Vec<Patch>,
}

pub struct Loop {
    pub body: Body,
    steps: u64,
    /// The compilations that are still to come.
    tiers: &'static [(u64, Effort)],
    code: Option<MachineCode>,
}

impl Loop {
    pub fn new(body: Body) -> Loop {
        let tiers = if body.nodes.len() > LARGE { LARGE_TIERS } else { SMALL_TIERS };
        Loop { body, steps: 0, tiers, code: None }
    }

    pub fn run(&mut self, run: Run) {
        self.steps += run.lanes.len() as u64;
        if let Some(&(_, effort)) = self.tiers.first().filter(|&&(steps, _)| self.steps > steps) {
            self.tiers = &self.tiers[1..];
            self.code = MachineCode::compile(&self.body, run.memories, effort);
        }
        match &mut self.code {
            Some(code) => code.run(&self.body, run),
            None => interpret(&self.body, run),
        }
    }
}

fn interpret(body: &Body, Run { lanes, inputs, rows, memories, undo }: Run) {
    let (size, registers) = (body.row_size(), body.next.len());
    let (mut values, mut slots) = (vec![0; body.nodes.len()], Vec::new());
    for lane in lanes {
        let rows = &mut rows[lane as usize * size..];
        slots.clear();
        slots.extend(rows[..registers].iter().copied().chain(inputs.iter().map(|input| input.get(lane))));
        for (index, node) in body.nodes.iter().enumerate() {
            values[index] = node.evaluate(|net| values[net.index()], &slots, memories);
        }
        for (cell, net) in rows[registers..].iter_mut().zip(body.shown.iter().chain(&body.next)) {
            *cell = values[net.index()];
        }
        for store in body.stores.iter().filter(|store| values[store.enable.index()] != 0) {
            let (address, value) = (values[store.address.index()], values[store.value.index()]);
            let old = std::mem::replace(&mut memories[store.memory.index()][address as usize], value);
            undo.extend((old != value).then_some(Patch {
                value: old,
                address,
                memory: store.memory.0,
                lane,
            }));
        }
    }
}
