//! Symbolic execution of one process.

mod assign;
mod call;
mod case;
mod choice;
mod expr;
mod index;
mod join;
mod layer;
mod read;
mod regions;
mod statement;

use std::ops::Range;

pub use assign::Planes;
pub use layer::Store;
use layer::{Key, Layer, Piece, cover};
use netlist::Net;

use super::overlay::overlay;
use super::{Lowering, Slot};
use crate::limits::Fallible;

/// What a bit is on the paths that do not assign it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Fallback {
    /// Whatever is simplest, so that combinational logic does not read its own output.
    #[default]
    Anything,
    /// What it was before, so that a register needs no enable.
    Hold,
}

#[derive(Default)]
pub struct Run {
    pub fallback: Fallback,
    pub clocked: bool,
    /// One-bit nets to take as constants.
    pub assumed: Vec<(Net, Net)>,
    /// One-bit nets to look out for.
    pub watched: Vec<Net>,
    /// Those of them that have been read, in order.
    seen: Vec<Net>,
    layers: Vec<Layer>,
    /// What must hold for the expression in hand to be evaluated at all.
    conditions: Vec<Net>,
}

impl Run {
    pub fn clocked(fallback: Fallback) -> Run {
        Run { fallback, clocked: true, ..Run::default() }
    }
}

/// What a process has done when it ends.
pub struct Outcome {
    /// In the order of their slots, and then of their bits.
    pub assignments: Vec<Assignment>,
    pub stores: Vec<Store>,
    pub seen: Vec<Net>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Assignment {
    pub slot: Slot,
    pub bits: Range<u32>,
    /// One bit: whether it happens.
    pub written: Net,
    pub value: Net,
}

impl Lowering<'_> {
    /// Does `body` as one whole process.
    pub(super) fn execute(
        &mut self,
        run: Run,
        body: impl FnOnce(&mut Self) -> Fallible<()>,
    ) -> Fallible<Outcome> {
        self.run = Run { layers: vec![Layer::default()], ..run };
        self.budget.unwind();
        body(self)?;
        let layer = self.pop_layer();
        let pieces: Vec<_> = layer.pieces().filter(|(_, piece)| piece.content.is_some()).collect();
        let mut assignments = Vec::new();
        for word in pieces.chunk_by(|a, b| a.0.slot == b.0.slot) {
            let slot = word[0].0.slot;
            for (bits, over) in overlay(word, |(_, piece)| piece.bits.clone()) {
                // A non-blocking assignment comes after the blocking ones, and overrides them.
                let (mut value, mut written) = self.parts(slot, &over[0].1.clip(&bits));
                if let Some((_, later)) = over.get(1) {
                    let (new, overrides) = self.parts(slot, &later.clip(&bits));
                    let graph = &mut self.netlist.graph;
                    (value, written) = (graph.mux(overrides, new, value), graph.or(overrides, written));
                }
                assignments.push(Assignment { slot, bits, written, value });
            }
        }
        let mut stores = layer.stores;
        stores.sort_by_key(|store| store.deferred);
        Ok(Outcome { assignments, stores, seen: std::mem::take(&mut self.run).seen })
    }

    /// Reads variables as they are outside any process.
    pub(super) fn outside<T>(&mut self, read: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        self.run = Run { layers: vec![Layer::default()], ..Run::default() };
        read(self)
    }

    fn key(&self, slot: Slot, deferred: bool) -> Key {
        Key { slot, frame: self.progress[slot.variable.index()].frame, deferred }
    }

    fn layer(&mut self) -> &mut Layer {
        self.run.layers.last_mut().expect("a process is running")
    }

    fn pop_layer(&mut self) -> Layer {
        self.run.layers.pop().expect("a process is running")
    }

    /// What some bits are on the path that is being run.
    fn current(&mut self, key: Key, bits: Range<u32>) -> Vec<Piece> {
        let pieces = cover(&self.run.layers, key, bits);
        self.budget.charge(pieces.len() as u64);
        pieces
    }

    /// The value of a piece, and whether it has been written. If not, it is the word's value outside.
    fn parts(&mut self, slot: Slot, piece: &Piece) -> (Net, Net) {
        let (net, base, written) = match piece.content {
            Some(content) => (content.net, content.base, content.written),
            None => (self.outer(slot), 0, self.netlist.graph.zero(1)),
        };
        (self.bits(net, piece.bits.start - base..piece.bits.end - base), written)
    }
}
