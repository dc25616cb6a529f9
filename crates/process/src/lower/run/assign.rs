//! Assignments.

use std::ops::Range;

use netlist::{Binary, Net, Op};
use num_integer::gcd;

use super::Fallback;
use super::index::{Address, Axis, Offset, distance};
use super::layer::{Key, Piece, Store};
use super::read::words_under;
use crate::limits::Fallible;
use crate::lower::{Lowering, Plane, Slot};
use crate::window::Window;
use crate::{Expr, Place, VarId, VariableKind};

/// How deep in a tree of multiplexers an assignment of a variable to itself is looked for.
const MAX_SELF_DEPTH: u32 = 8;

/// A value, with where it is `z` if it may be.
#[derive(Clone, Copy)]
pub struct Planes {
    pub value: Net,
    pub released: Option<Net>,
}

/// Bits on their way into a value.
#[derive(Clone, Copy)]
struct Patch {
    low: u32,
    value: Net,
    /// As wide as the value: the bits that are written.
    mask: Net,
    /// The mask changes only at multiples of this many bits, counted from bit 0 of what is patched.
    grain: u32,
}

impl Lowering<'_> {
    pub(super) fn floats(&self, target: &[Place]) -> bool {
        target.iter().any(|place| self.survey.facts(place.word.variable).floats)
    }

    pub(in crate::lower) fn planes(&mut self, expr: &Expr, floats: bool) -> Fallible<Planes> {
        let released = floats.then(|| self.expr(expr, Plane::Released)).transpose()?;
        Ok(Planes { value: self.expr(expr, Plane::Value)?, released })
    }

    pub(in crate::lower) fn assign(
        &mut self,
        target: &[Place],
        planes: Planes,
        deferred: bool,
    ) -> Fallible<()> {
        // In `{i, a[i]} = ...` the index is the old `i`, so every place is found before any is written.
        let mut writes = Vec::new();
        let mut high = self.netlist.graph.width(planes.value);
        for place in target {
            let (id, bits) = (place.word.variable, high - self.design.width(place)..high);
            high = bits.start;
            let Some(address) = self.address(&place.word)? else { continue };
            let offsets =
                place.selects.iter().map(|select| self.offset(select)).collect::<Fallible<Vec<_>>>()?;
            let released = planes.released.filter(|_| self.survey.facts(id).floats);
            for (plane, net) in [(Plane::Value, Some(planes.value)), (Plane::Released, released)] {
                let value = net.map(|net| self.bits(net, bits.clone()));
                let patch = value.and_then(|value| self.patch(place, &offsets, value));
                writes.extend(patch.map(|patch| (id, plane, address.clone(), patch)));
            }
        }
        for (id, plane, address, patch) in writes {
            let (width, end) =
                (self.design.variable(id).width, patch.low + self.netlist.graph.width(patch.value));
            for (offset, bits) in words_under(patch.low..end, width) {
                let from = offset as u32 * width + bits.start - patch.low;
                let part = Patch { low: bits.start, ..self.part_of(patch, from..from + bits.len() as u32) };
                let base = address.base + offset;
                if self.is_memory(id) {
                    self.store(id, &Address { base, ..address.clone() }, part, deferred);
                } else {
                    // Nothing would ever see a non-blocking assignment to a local.
                    let deferred = deferred && self.design.variable(id).kind != VariableKind::Local;
                    let key = self.key(Slot { variable: id, word: base as u32, plane }, deferred);
                    self.write_words(key, &address.axes, part)?;
                }
            }
        }
        Ok(())
    }

    /// Takes a value out through the selects of a place. None is left if it lands outside.
    fn patch(&mut self, place: &Place, offsets: &[Offset], value: Net) -> Option<Patch> {
        let graph = &mut self.netlist.graph;
        let mut patch =
            Patch { low: 0, value, mask: graph.ones(graph.width(value)), grain: graph.width(value) };
        for (depth, &offset) in offsets.iter().enumerate().rev() {
            let whole = match depth {
                0 => self.design.variable(place.word.variable).width_below(place.word.indices.len()),
                _ => place.selects[depth - 1].width(),
            };
            patch = match offset {
                Offset::Known(offset) => {
                    let width = self.netlist.graph.width(patch.value);
                    let overlap =
                        Window::new(0, whole).part(offset + i64::from(patch.low), width).overlap()?;
                    let part = self.part_of(patch, overlap.in_window..overlap.in_window + overlap.width);
                    let grain = gcd(patch.grain, (offset.unsigned_abs() % u64::from(patch.grain)) as u32);
                    Patch { low: overlap.in_value as u32, grain, ..part }
                }
                Offset::Moving { elements, stride, slack } => {
                    let distance = distance(&mut self.netlist.graph, elements, stride);
                    let [value, mask] = [patch.value, patch.mask].map(|net| {
                        let (placed, graph) =
                            (self.placed(net, patch.low, whole + slack), &mut self.netlist.graph);
                        let shifted = graph.binary(Binary::Shl, placed, distance);
                        graph.slice(shifted, slack, whole)
                    });
                    Patch { low: 0, value, mask, grain: gcd(patch.grain, stride) }
                }
            };
        }
        let grain = gcd(patch.grain, self.design.variable(place.word.variable).width);
        Some(Patch { grain, ..patch })
    }

    fn part_of(&mut self, patch: Patch, bits: Range<u32>) -> Patch {
        Patch { value: self.bits(patch.value, bits.clone()), mask: self.bits(patch.mask, bits), ..patch }
    }

    fn store(&mut self, variable: VarId, address: &Address, patch: Patch, deferred: bool) {
        let is_fill = self.netlist.graph.value(patch.value).is_some();
        if self.count_store(variable, address.axes.is_empty(), is_fill) {
            let array = self.design.variable(variable);
            let (address, enable) = self.flatten(address, array.words_below(0));
            let [value, mask] = [patch.value, patch.mask].map(|net| self.placed(net, patch.low, array.width));
            self.layer().stores.push(Store { variable, deferred, enable, address, value, mask });
        }
    }

    /// Writes whichever word along `axes` from `first` on is meant.
    fn write_words(&mut self, first: Key, axes: &[Axis], patch: Patch) -> Fallible<()> {
        let Some((axis, inner)) = axes.split_first() else { return self.write_slot(first, patch) };
        for at in 0..axis.length {
            let graph = &mut self.netlist.graph;
            let position = graph.number(graph.width(axis.position), at as u64);
            let meant = graph.equal(axis.position, position);
            let slot = Slot { word: first.slot.word + (at * axis.stride) as u32, ..first.slot };
            if !graph.is_zero(meant) {
                self.when(meant, |this| this.write_words(Key { slot, ..first }, inner, patch))?;
            }
        }
        Ok(())
    }

    fn write_slot(&mut self, key: Key, patch: Patch) -> Fallible<()> {
        let bits = patch.low..patch.low + self.netlist.graph.width(patch.value);
        if self.netlist.graph.is_ones(patch.mask) {
            self.put(key, bits, patch.value);
        } else if self.may_blend(key, &bits) {
            let old = self.read_slot(key, bits.clone());
            let value = self.netlist.graph.blend(patch.mask, patch.value, old);
            self.put(key, bits, value);
        } else {
            for (grain, part) in words_under(bits, patch.grain) {
                let low = grain as u32 * patch.grain + part.start;
                let from = low - patch.low;
                let value = self.bits(patch.value, from..from + part.len() as u32);
                let meant = self.bits(patch.mask, from..from + 1);
                self.when(meant, |this| {
                    this.put(key, low..low + part.len() as u32, value);
                    Ok(())
                })?;
            }
        }
        Ok(())
    }

    /// Whether writing the other bits back as they are does the same as leaving them alone.
    fn may_blend(&mut self, key: Key, bits: &Range<u32>) -> bool {
        let id = key.slot.variable;
        let facts = self.survey.facts(id);
        let alone = facts.drivers() == 1 && !(facts.blocking && facts.deferred) && !facts.floats;
        let pieces = self.current(key, bits.clone());
        self.design.variable(id).kind == VariableKind::Local
            || self.run.fallback == Fallback::Hold && alone
            || pieces
                .iter()
                .all(|piece| piece.content.is_some_and(|content| self.netlist.graph.is_ones(content.written)))
    }

    fn put(&mut self, key: Key, bits: Range<u32>, value: Net) {
        let own = self.nets.get(&key.slot).copied().filter(|_| self.run.fallback == Fallback::Anything);
        let own = own.map(|own| self.bits(own, bits.clone()));
        let piece = match self.without_own(value, own, MAX_SELF_DEPTH) {
            Some((value, written)) => Piece::new(bits, value, written),
            None => Piece::unassigned(bits),
        };
        self.layer().put(key, piece);
    }

    /// `q = enable ? d : q` is a latch, not a loop. This gives `d` and `enable`, or nothing for `q = q`.
    fn without_own(&mut self, value: Net, own: Option<Net>, depth: u32) -> Option<(Net, Net)> {
        match self.netlist.graph.op(value) {
            _ if own == Some(value) => None,
            Op::Mux(select, a, b) if own.is_some() && depth > 0 => {
                let (a, b) = (self.without_own(a, own, depth - 1), self.without_own(b, own, depth - 1));
                let graph = &mut self.netlist.graph;
                let never = graph.zero(1);
                let (one, zero) = (a.or(b)?.0, b.or(a)?.0);
                let [a, b] = [a, b].map(|arm| arm.map_or(never, |(_, written)| written));
                Some((graph.mux(select, one, zero), graph.mux(select, a, b)))
            }
            _ => Some((value, self.netlist.graph.ones(1))),
        }
    }
}
