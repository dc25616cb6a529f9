//! Runs a loop ahead to see whether its registers and memories come back, and finds what it looks at on the way.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::needs::Needs;
use crate::dag::Node;
use crate::native::{Body, Loop, Patch, Run};
use crate::windows::column::{Column, Operand};
use crate::windows::shape::Lane;

const CHUNK: usize = 128;

/// What a loop takes from outside.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Input(usize),
    Memory(usize),
}

/// Gives the value of an input that is constant, or the version of a memory.
pub type Outside<'a> = &'a dyn Fn(Source) -> Option<u64>;

/// Sources and their values.
pub type Key = Vec<(Source, u64)>;

/// Steps after which all is as it was.
pub struct Lap {
    pub rows: Vec<u64>,
    /// The stores that change a word, each with its step as its lane.
    pub stores: Vec<Patch>,
}

impl Lap {
    /// The steps from `row`, if it comes back within about `most`. The inputs that vary are taken to be 0.
    pub fn run(
        row: &[u64],
        most: usize,
        code: &mut Loop,
        outside: Outside,
        memories: &mut [Vec<u64>],
    ) -> Option<Lap> {
        let (size, registers) = (row.len(), code.body.next.len());
        let column =
            |(index, &(class, _))| Column::constant(class, outside(Source::Input(index)).unwrap_or(0));
        let columns: Vec<_> = code.body.inputs.iter().enumerate().map(column).collect();
        let inputs = &Vec::from_iter(columns.iter().map(Operand::constant));
        let mut lap = Lap { rows: row.to_vec(), stores: Vec::new() };
        // The words that are not as they were at the start, and what they were.
        let mut changed = FxHashMap::default();
        for from in (0..most).step_by(CHUNK) {
            lap.rows.resize((from + CHUNK + 1) * size, 0);
            let (lanes, mut undo) = (from as Lane..(from + CHUNK) as Lane, Vec::new());
            code.run(Run { lanes: lanes.clone(), inputs, rows: &mut lap.rows, memories, undo: &mut undo });
            let mut ahead: Vec<_> = undo.into_iter().rev().map(|undo| undo.apply(memories)).collect();
            for lane in lanes {
                while let Some(store) = ahead.pop_if(|store| store.lane() == lane) {
                    let (memory, address) = store.word();
                    let first = *changed.entry(store.word()).or_insert(memories[memory][address]);
                    store.apply(memories);
                    if memories[memory][address] == first {
                        changed.remove(&store.word());
                    }
                    lap.stores.push(store);
                }
                let end = (lane as usize + 1) * size;
                if changed.is_empty() && lap.rows[end..][..registers] == row[..registers] {
                    lap.rows.truncate(end);
                    return Some(lap);
                }
            }
        }
        changed.into_iter().for_each(|((memory, address), first)| memories[memory][address] = first);
        None
    }

    /// All that its steps look at, unless some of it varies.
    pub fn least_key(&self, body: &Body, outside: Outside, memories: &mut [Vec<u64>]) -> Option<Key> {
        let registers = body.next.len();
        let inputs = (0..body.inputs.len()).map(|index| outside(Source::Input(index)));
        let mut slots: Vec<_> = std::iter::repeat_n(None, registers).chain(inputs).collect();
        let (mut needs, mut key, mut stores) =
            (Needs::default(), BTreeMap::new(), self.stores.iter().peekable());
        let mut look = |(lane, row): (Lane, &[u64])| {
            slots.iter_mut().zip(&row[..registers]).for_each(|(slot, &value)| *slot = Some(value));
            needs.find(body, &slots, Some(memories));
            while let Some(store) = stores.next_if(|store| store.lane() == lane) {
                store.apply(memories);
            }
            let read = needs.nodes(body).filter_map(|(_, node)| node.memory());
            let written = body.stores.iter().filter(|store| needs.known[store.enable.index()] != Some(0));
            let used = read.chain(written.map(|store| store.memory));
            let used = used.map(|memory| Source::Memory(memory.index()));
            for source in needs.inputs(body).map(Source::Input).chain(used) {
                key.insert(source, outside(source)?);
            }
            Some(())
        };
        let is_constant = (0..).zip(self.rows.chunks_exact(body.row_size())).try_for_each(&mut look);
        // The rest of the lap brings the memories back.
        stores.for_each(|store| _ = store.apply(memories));
        is_constant.map(|()| key.into_iter().collect())
    }
}

/// All that a loop may look at, unless some of it varies.
pub fn whole_key(body: &Body, outside: Outside) -> Option<Key> {
    let memories =
        body.nodes.iter().filter_map(Node::memory).chain(body.stores.iter().map(|store| store.memory));
    let memories = memories.map(|memory| Source::Memory(memory.index()));
    let sources = (0..body.inputs.len()).map(Source::Input).chain(memories);
    sources.map(|source| Some((source, outside(source)?))).collect()
}
