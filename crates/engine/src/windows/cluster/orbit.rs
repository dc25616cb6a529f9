//! Replays a cluster whose state repeats while the inputs that it looks at are constant: a free-running SPI master,
//! or a processor that polls.

use super::lap::{Key, Lap, Outside, Source, whole_key};
use crate::native::{Loop, Patch};
use crate::windows::column::{BLOCK, Class, Column};
use crate::windows::shape::Lane;

/// The most cells that are recorded for one orbit, and the most orbits that are kept.
const MAX_CELLS: usize = 1 << 19;
const MAX_ORBITS: usize = 4;
/// Steps before the first search. A search runs a quarter as many.
const PATIENCE: usize = 1024;
/// However often searches fail, there is one after so many times the steps of the longest.
const RAREST: usize = 32;
/// A search comes so many times sooner if one of the last few rows has come back.
const HASTE: usize = 16;
const SHORT: usize = 32;
/// Finding what a step looks at costs about as much as running this many.
const KEY_COST: usize = 64;

struct Orbit {
    /// All that it looks at. The versions of its own memories are those at the place `at`.
    key: Key,
    lap: Lap,
    /// The value of each cell that has the same in every row.
    steady: Vec<Option<u64>>,
    /// The cells that have been asked for, each as a column that goes on past the end of the period.
    columns: Vec<Option<Column>>,
    /// The row that the cluster was last known to be at.
    at: usize,
}

pub struct Orbits {
    /// The cells in a row, and how many of them are registers.
    size: usize,
    registers: usize,
    /// The first is the one in use.
    known: Vec<Orbit>,
    /// Steps that have been run since the last search, and steps that have been replayed.
    steps: usize,
    ridden: usize,
    patience: usize,
    pub is_search_due: bool,
}

impl Orbits {
    pub fn new(size: usize, registers: usize) -> Orbits {
        Orbits {
            size,
            registers,
            known: Vec::new(),
            steps: 0,
            ridden: 0,
            patience: PATIENCE,
            is_search_due: false,
        }
    }

    /// Whether the key of the one in use holds now, if any does.
    pub fn is_current(&self, outside: Outside) -> Option<bool> {
        self.holding(outside).map(|index| index == 0)
    }

    fn holding(&self, outside: Outside) -> Option<usize> {
        let holds = |orbit: &Orbit| orbit.key.iter().all(|&(source, value)| outside(source) == Some(value));
        self.known.iter().position(holds)
    }

    /// Finds the registers of `row` in an orbit that holds now, and returns their place in it.
    pub fn board(&mut self, outside: Outside, row: &[u64]) -> Option<usize> {
        while let Some(index) = self.holding(outside) {
            self.known.swap(0, index);
            let (at, period) = (self.known[0].at, self.period());
            // Past a store, the memories would have been others.
            let reach = self.stores(at).next().map_or(period, |(steps, _)| steps + 1);
            let mut places = (at..period).chain(0..at).take(reach);
            match places.find(|&at| self.row(at)[..self.registers] == row[..self.registers]) {
                Some(place) => return Some(place),
                None => _ = self.known.remove(0),
            }
        }
        None
    }

    pub fn period(&self) -> usize {
        self.known[0].lap.rows.len() / self.size
    }

    /// The value of a cell, if it is the same in every row.
    pub fn steady(&self, cell: usize) -> Option<u64> {
        self.known[0].steady[cell]
    }

    /// Whether the last cell is 0 in every row.
    pub fn is_quiet(&self) -> bool {
        self.steady(self.size - 1) == Some(0)
    }

    pub fn has_stores(&self) -> bool {
        !self.known[0].lap.stores.is_empty()
    }

    pub fn row(&self, at: usize) -> &[u64] {
        &self.known[0].lap.rows[at * self.size..][..self.size]
    }

    /// The stores of one period from a place on, each with the steps before it.
    fn stores(&self, at: usize) -> impl Iterator<Item = (usize, Patch)> {
        let (stores, period) = (&self.known[0].lap.stores, self.period());
        let (before, after) = stores.split_at(stores.partition_point(|store| (store.lane() as usize) < at));
        after.iter().chain(before).map(move |&store| ((store.lane() as usize + period - at) % period, store))
    }

    pub fn column(&mut self, cell: usize, class: Class) -> &Column {
        let (size, Orbit { lap, columns, .. }) = (self.size, &mut self.known[0]);
        columns[cell].get_or_insert_with(|| {
            let (mut column, blocks) = (Column::new(class), lap.rows.len() / size / BLOCK + 2);
            column.grow(blocks);
            let values = lap.rows.chunks_exact(size).map(|row| row[cell]).cycle().take(blocks * BLOCK);
            (0..).zip(values).for_each(|(lane, value)| column.set(lane, value));
            column
        })
    }

    /// Goes on by so many steps from a place, and does their stores. Returns whether there were any.
    pub fn ride(&mut self, at: usize, steps: Lane, memories: &mut [Vec<u64>]) -> bool {
        // An orbit that is soon left does not make the next search come sooner, so that one will have a lesser key.
        self.ridden += steps as usize;
        if self.ridden >= self.patience {
            self.patience = PATIENCE.max(4 * self.period());
        }
        let steps = steps as usize % self.period();
        self.known[0].at = (at + steps) % self.period();
        let stores = self.stores(at).take_while(|&(before, _)| before < steps);
        stores.map(|(_, store)| store.apply(memories)).count() > 0
    }

    /// Notes that a memory has its next version because of [`Self::ride`].
    pub fn note_stored(&mut self, memory: usize) {
        let versions = self.known[0].key.iter_mut().filter(|(source, _)| *source == Source::Memory(memory));
        versions.for_each(|(_, version)| *version += 1);
    }

    /// Notes steps that were leapt over, so that boarding need not search far.
    pub fn skip(&mut self, steps: Lane) {
        if !self.known.is_empty() {
            self.known[0].at = (self.known[0].at + steps as usize) % self.period();
        }
    }

    /// Notes the rows of the steps that the loop has run, and the row after them.
    pub fn count(&mut self, rows: &[u64]) {
        let mut rows = rows.rchunks_exact(self.size).map(|row| &row[..self.registers]);
        self.steps += rows.len() - 1;
        // A processor that is back from an interrupt should not wait long for its orbit.
        let is_early = !self.known.is_empty() && self.steps >= self.patience / HASTE;
        let is_back = is_early && rows.next().is_some_and(|last| rows.take(SHORT).any(|row| row == last));
        self.is_search_due = self.registers > 0 && (self.steps >= self.patience || is_back);
    }

    /// Runs ahead from `row` to see whether it comes back, and returns whether it does.
    pub fn search(
        &mut self,
        row: &[u64],
        code: &mut Loop,
        outside: Outside,
        memories: &mut [Vec<u64>],
    ) -> bool {
        self.is_search_due = false;
        let (patience, longest) = (self.patience, MAX_CELLS / self.size);
        (self.steps, self.ridden, self.patience) = (0, 0, (2 * patience).min(PATIENCE.max(RAREST * longest)));
        let whole_key = whole_key(&code.body, outside);
        // Most loops that look at something that varies do so at once.
        let first_step = Lap { rows: row.to_vec(), stores: Vec::new() };
        if whole_key.is_none() && first_step.least_key(&code.body, outside, memories).is_none() {
            return false;
        }
        let most = (patience / if whole_key.is_some() { 4 } else { KEY_COST }).min(longest);
        let Some(lap) = Lap::run(row, most, code, outside, memories) else { return false };
        let is_long = lap.rows.len() / self.size * KEY_COST > patience;
        let key = whole_key.filter(|_| is_long).or_else(|| lap.least_key(&code.body, outside, memories));
        let Some(key) = key else { return false };
        let steady = |cell| {
            let mut values = lap.rows.chunks_exact(self.size).map(|row| row[cell]);
            values.next().filter(|&first| values.all(|value| value == first))
        };
        let steady = (0..self.size).map(steady).collect();
        let columns = (0..self.size).map(|_| None).collect();
        self.known.truncate(MAX_ORBITS - 1);
        self.known.insert(0, Orbit { key, lap, steady, columns, at: 0 });
        true
    }
}
