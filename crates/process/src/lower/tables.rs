//! Choices among constants, as look-ups in a table.

use netlist::{Binary, Bits, Net, Words};
use source::limits::WORDS;

use super::Lowering;

/// Fewer constants than this are as quickly chosen by multiplexers.
pub const MIN_ENTRIES: usize = 6;

impl Lowering<'_> {
    /// `choices[index]`, or 0 past the end.
    pub(super) fn choose(&mut self, index: Net, choices: &[Net]) -> Net {
        let graph = &mut self.netlist.graph;
        if choices.len() >= MIN_ENTRIES && choices.iter().all(|&choice| graph.value(choice).is_some()) {
            let zero = graph.zero(graph.width(choices[0]));
            let entries: Vec<_> = (0..).zip(choices.iter().copied()).collect();
            if let Some(net) = self.look_up(index, &entries, zero) {
                return net;
            }
        }
        self.netlist.graph.select(index, choices)
    }

    /// The constant whose key equals `subject`, or else `fallback`. Keys differ from each other. There is no
    /// table if they are too sparse.
    pub(super) fn look_up(&mut self, subject: Net, entries: &[(u64, Net)], fallback: Net) -> Option<Net> {
        let graph = &mut self.netlist.graph;
        let (width, bits) = (graph.width(fallback), graph.significant(subject));
        let needed = usize::try_from(entries.iter().map(|&(key, _)| key).max()?).ok()?.checked_add(1)?;
        let room = (64 * entries.len()).clamp(256, WORDS as usize) / width.div_ceil(64) as usize;
        if needed > room.max(entries.len()) {
            return None;
        }
        if needed == entries.len() && entries.iter().all(|&(_, value)| value == entries[0].1) {
            let inside = self.below(subject, needed);
            return Some(self.netlist.graph.mux(inside, entries[0].1, fallback));
        }
        let Some(filler) = graph.value(fallback).cloned() else {
            let (one, zero, filler) = (graph.ones(1), graph.zero(1), graph.zero(width));
            let keys: Vec<_> = entries.iter().map(|&(key, _)| (key, one)).collect();
            let (hit, value) = (self.look_up(subject, &keys, zero)?, self.look_up(subject, entries, filler)?);
            return Some(self.netlist.graph.mux(hit, value, fallback));
        };

        // A table that covers every address needs no check of the range.
        let depth = if bits < 32 && 1 << bits <= 2 * needed { 1 << bits } else { needed };
        let mut words = Words::zeros(width, depth);
        if !filler.is_zero() {
            (0..depth).for_each(|address| words.set(address, &filler));
        }
        for &(key, value) in entries {
            words.set(key as usize, graph.value(value)?);
        }
        self.budget.charge(depth as u64 / 16);
        let address = graph.resize(subject, bits.min(32));
        let netlist = &mut self.netlist;
        let table =
            *self.tables.entry(words).or_insert_with_key(|words| netlist.add_memory("table", words.clone()));
        let value = netlist.read(table, address);
        if filler.is_zero() && bits <= 32 {
            return Some(value);
        }
        let inside = self.below(subject, depth);
        Some(self.netlist.graph.mux(inside, value, fallback))
    }

    /// One bit: whether the unsigned `value` is less than `bound`.
    pub(super) fn below(&mut self, value: Net, bound: usize) -> Net {
        let graph = &mut self.netlist.graph;
        let (width, bound) = (graph.width(value), Bits::new(64, bound as u64));
        if bound.significant() > width {
            return graph.ones(1);
        }
        let bound = graph.constant(bound.resize(width));
        graph.binary(Binary::Lt, value, bound)
    }
}
