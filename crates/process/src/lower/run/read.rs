//! Reads of variables, and selects.

use std::ops::Range;

use netlist::{Binary, Net};

use super::Fallback;
use super::index::{Address, Axis, Offset, distance};
use super::layer::Key;
use crate::limits::Fallible;
use crate::lower::{Lowering, Plane, Slot};
use crate::window::Window;
use crate::{Expr, ExprKind, VarId, Word};

impl Lowering<'_> {
    /// A variable or another value under any number of selects. Under constant ones, only the selected bits are
    /// read, so that no dependency on the others appears.
    pub(super) fn selection(&mut self, expr: &Expr, plane: Plane) -> Fallible<Net> {
        let (mut base, mut selects) = (expr, Vec::new());
        while let ExprKind::Select(inner, select) = &base.kind {
            selects.push((self.offset(select)?, select.width()));
            base = inner;
        }
        let mut window = Window::new(0, base.width);
        while let Some(&(Offset::Known(offset), width)) = selects.last() {
            window = window.part(offset, width);
            selects.pop();
        }
        let mut net = self.through(window, |this, bits| match &base.kind {
            ExprKind::Read(word) => this.read(word, plane, bits),
            _ => this.expr(base, plane).map(|net| this.bits(net, bits)),
        })?;
        for (offset, width) in selects.into_iter().rev() {
            net = match offset {
                Offset::Known(offset) => {
                    let window = Window::new(0, self.netlist.graph.width(net)).part(offset, width);
                    self.through(window, |this, bits| Ok(this.bits(net, bits)))?
                }
                Offset::Moving { elements, stride, slack } => {
                    self.shift_out(net, elements, stride, slack, width)
                }
            };
        }
        Ok(net)
    }

    pub(in crate::lower) fn bits(&mut self, net: Net, bits: Range<u32>) -> Net {
        let (graph, width) = (&mut self.netlist.graph, bits.len() as u32);
        // Most reads and writes are of a whole word, and a look-up in a large graph is a cache miss.
        if width == graph.width(net) { net } else { graph.slice(net, bits.start, width) }
    }

    /// What a window shows: zeros around the bits that `source` gives.
    fn through(
        &mut self,
        window: Window,
        source: impl FnOnce(&mut Self, Range<u32>) -> Fallible<Net>,
    ) -> Fallible<Net> {
        let Some(overlap) = window.overlap() else { return Ok(self.netlist.graph.zero(window.width)) };
        let low = overlap.in_value as u32;
        let net = source(self, low..low + overlap.width)?;
        Ok(self.placed(net, overlap.in_window, window.width))
    }

    /// `width` bits, with `net` from bit `low` up and zeros around it.
    pub(super) fn placed(&mut self, net: Net, low: u32, width: u32) -> Net {
        let graph = &mut self.netlist.graph;
        let zeros = (low > 0).then(|| graph.zero(low));
        let raised = zeros.map_or(net, |zeros| graph.concat(&[net, zeros]));
        graph.resize(raised, width)
    }

    fn shift_out(&mut self, value: Net, elements: Net, stride: u32, slack: u32, width: u32) -> Net {
        let graph = &mut self.netlist.graph;
        let whole = graph.width(value);
        // A picture that is written as one long constant is a table.
        if whole > 64 && slack == 0 && width == stride && graph.value(value).is_some() {
            let choices: Vec<_> =
                (0..whole / stride).map(|at| graph.slice(value, at * stride, stride)).collect();
            return self.choose(elements, &choices);
        }
        let (padded, graph) = (self.placed(value, slack, whole + slack), &mut self.netlist.graph);
        let distance = distance(graph, elements, stride);
        let shifted = graph.binary(Binary::Shr, padded, distance);
        graph.resize(shifted, width)
    }

    fn read(&mut self, word: &Word, plane: Plane, bits: Range<u32>) -> Fallible<Net> {
        let (id, facts) = (word.variable, self.survey.facts(word.variable));
        let address = if plane == Plane::Value || facts.floats { self.address(word)? } else { None };
        let Some(address) = address else { return Ok(self.netlist.graph.zero(bits.len() as u32)) };
        let mut parts = Vec::new();
        for (offset, bits) in words_under(bits, self.design.variable(id).width).rev() {
            let base = address.base + offset;
            parts.push(if self.is_memory(id) {
                let word = self.read_memory(id, &Address { base, ..address.clone() })?;
                self.bits(word, bits)
            } else {
                self.read_words(Slot { variable: id, word: base as u32, plane }, &address.axes, &bits)?
            });
        }
        Ok(self.netlist.graph.concat(&parts))
    }

    /// Chooses among the words that lie along `axes` from `first` on.
    fn read_words(&mut self, first: Slot, axes: &[Axis], bits: &Range<u32>) -> Fallible<Net> {
        let Some((axis, inner)) = axes.split_first() else {
            return Ok(self.read_slot(self.key(first, false), bits.clone()));
        };
        self.spend(axis.length, self.netlist.graph.at)?;
        let slots = (0..axis.length).map(|at| Slot { word: first.word + (at * axis.stride) as u32, ..first });
        let choices = slots.map(|slot| self.read_words(slot, inner, bits)).collect::<Fallible<Vec<_>>>()?;
        Ok(self.choose(axis.position, &choices))
    }

    /// What some bits are on the path that is being run, whether it has assigned them or not.
    pub(super) fn read_slot(&mut self, key: Key, bits: Range<u32>) -> Net {
        let slot = key.slot;
        let mut parts = Vec::new();
        for piece in self.current(key, bits).iter().rev() {
            let (mut value, written) = self.parts(slot, piece);
            if !self.netlist.graph.is_ones(written) {
                self.progress[slot.variable.index()].observed = true;
                // A flip-flop that samples a floating net stores a level.
                let samples = self.run.clocked && slot.plane == Plane::Released && !key.deferred;
                if samples || self.run.fallback == Fallback::Anything {
                    let outer = self.outer(slot);
                    let old = self.bits(outer, piece.bits.clone());
                    let graph = &mut self.netlist.graph;
                    let old = if samples { graph.zero(graph.width(old)) } else { old };
                    value = graph.mux(written, value, old);
                }
            }
            parts.push(value);
        }
        self.netlist.graph.concat(&parts)
    }

    fn read_memory(&mut self, id: VarId, address: &Address) -> Fallible<Net> {
        self.progress[id.index()].observed = true;
        if address.axes.is_empty() && self.survey.facts(id).drivers() == 0 {
            return Ok(self.netlist.graph.constant(self.survey.initial_word(id, address.base)));
        }
        let (number, valid) = self.flatten(address, self.design.variable(id).words_below(0));
        let memory = self.memory(id).id;
        let mut word = self.netlist.read(memory, number);
        if self.survey.facts(id).blocking {
            let stores = self.run.layers.iter().flat_map(|layer| &layer.stores);
            let earlier: Vec<_> =
                stores.filter(|store| store.variable == id && !store.deferred).copied().collect();
            self.spend(earlier.len(), self.netlist.graph.at)?;
            let inside = self.below(number, self.design.variable(id).words_below(0));
            let graph = &mut self.netlist.graph;
            for store in earlier {
                let (same, enable) = (graph.equal(store.address, number), graph.and(store.enable, inside));
                let (hit, new) = (graph.and(same, enable), graph.blend(store.mask, store.value, word));
                word = graph.mux(hit, new, word);
            }
        }
        let graph = &mut self.netlist.graph;
        let zero = graph.zero(graph.width(word));
        Ok(graph.mux(valid, word, zero))
    }
}

/// Cuts some bits of words that stand side by side into the number of each word and its own bits.
pub fn words_under(bits: Range<u32>, width: u32) -> impl DoubleEndedIterator<Item = (usize, Range<u32>)> {
    (bits.start / width..bits.end.div_ceil(width)).map(move |word| {
        let low = word * width;
        (word as usize, bits.start.max(low) - low..(bits.end - low).min(width))
    })
}
