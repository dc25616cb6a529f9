//! Takes a running cluster through a window: by its loop, along an orbit, or in one leap.

use netlist::Net;

use super::{Cluster, outside, registers};
use crate::dag::set_bits;
use crate::design::State;
use crate::native::Run;
use crate::windows::column::{BLOCK, Blocks, Class, Operand, blocks_of};
use crate::windows::dense::Dense;
use crate::windows::shape::{FOREVER, Lane};
use crate::windows::values::Values;

/// Fewer steps than this are run rather than leapt over.
const SHORTEST_LEAP: Lane = 32;

impl Dense<'_> {
    #[inline(never)]
    pub fn take_from_cluster(&mut self, index: usize, net: Net, blocks: Blocks) {
        self.run_cluster(index, (64 - blocks.leading_zeros()) * BLOCK as Lane);
        let cluster = &mut self.values.clusters[index];
        let (cell, size) = (cluster.cells[&net], cluster.code.body.row_size());
        let column = &mut self.values.columns[net.index()];
        for block in set_bits(blocks) {
            match cluster.place((block * BLOCK) as Lane) {
                Some(place) => column.copy(block, cluster.orbits.column(cell, column.class()), place),
                None => {
                    column.fill(block, &cluster.rows[block * BLOCK * size..], size, cell);
                    self.values.tally.counts.blocks += 2;
                }
            }
        }
    }

    /// How far a window can go without this cluster's rows.
    pub fn cluster_horizon(&mut self, index: usize) -> Lane {
        let cluster = &mut self.values.clusters[index];
        let needs_no_rows = match cluster.riding {
            Some(_) => self.plan.clusters[index].alarm.is_none() || cluster.orbits.is_quiet(),
            None => cluster.is_calm() || cluster.mode(&self.values.shapes, 0).leap.is_some(),
        };
        if needs_no_rows { FOREVER } else { cluster.until - 1 }
    }

    /// The first lane before `to` in which a running cluster sets one of its checks.
    pub fn first_alarm(&mut self, index: usize, to: Lane) -> Option<Lane> {
        if self.plan.clusters[index].alarm.is_none()
            || self.values.clusters[index].is_calm()
            || to == self.values.from
        {
            return None;
        }
        self.run_cluster(index, to);
        let cluster = &self.values.clusters[index];
        let is_quiet = cluster.riding.is_some() && cluster.orbits.is_quiet();
        (self.values.from..if is_quiet { 0 } else { to }).find(|&lane| cluster.row(lane).last() != Some(&0))
    }

    /// Runs the steps before lane `to`.
    fn run_cluster(&mut self, index: usize, to: Lane) {
        let from = self.values.clusters[index].done;
        if from >= to {
            return;
        }
        let mode = self.values.clusters[index].mode(&self.values.shapes, to - from);
        let reads = std::mem::take(&mut mode.reads);
        for input in (0..reads.len()).filter(|&input| reads[input]) {
            self.need(self.values.clusters[index].inputs[input], blocks_of(from, to));
        }
        let mut clusters = std::mem::take(&mut self.values.clusters);
        let Cluster { code, inputs: nets, rows, undo, modes, done, .. } = &mut clusters[index];
        let operand = |((&net, &is_read), &(class, _)): ((&Net, &bool), &(Class, bool))| match is_read {
            true => self.values.operand(net),
            false => Operand::constant(&self.values.blanks[class as usize]),
        };
        let inputs = &Vec::from_iter(nets.iter().zip(&reads).zip(&code.body.inputs).map(operand));
        rows.resize(rows.len().max((to as usize + 1) * code.body.row_size()), 0);
        code.run(Run { lanes: from..to, inputs, rows, memories: &mut self.state.memories, undo });
        self.values.tally.counts.looped += u64::from(to - from) * (12 + code.body.nodes.len() as u64) / 100;
        modes.current().reads = reads;
        *done = to;
        self.values.clusters = clusters;
    }

    /// Brings the registers to lane `end` without the rows on the way, and returns whether that could be done.
    fn leap(&mut self, index: usize, end: Lane) -> bool {
        let Values { clusters, shapes, tally, from, .. } = &mut *self.values;
        let cluster = &mut clusters[index];
        if end < cluster.done.saturating_add(SHORTEST_LEAP) {
            return false;
        }
        cluster.mode(shapes, 0);
        let Cluster { code, rows, modes, orbits, done, still, .. } = cluster;
        let Some(leap) = &mut modes.current().leap else { return false };
        let row = &rows[*done as usize * code.body.row_size()..];
        *still = true;
        for (member, value) in self.plan.clusters[index].members.iter().zip(leap.after(end - *done, row)) {
            *still &= std::mem::replace(&mut self.state.slots[member.slot], value) == value;
        }
        orbits.skip(end - *from);
        tally.counts.leaps += 1;
        true
    }

    /// Brings a cluster's registers to lane `end`, but leaves its memories for [`Self::settle_cluster`].
    pub fn advance_cluster(&mut self, index: usize, end: Lane) {
        if end < self.values.clusters[index].until {
            self.values.clusters[index].still |= end > self.values.from;
            return;
        }
        if self.leap(index, end) {
            return;
        }
        self.run_cluster(index, end);
        let cluster = &mut self.values.clusters[index];
        let (count, row) = (cluster.code.body.next.len(), cluster.row(end));
        let slots = registers(&self.plan.clusters[index]);
        slots.zip(row).for_each(|(slot, &value)| self.state.slots[slot] = value);
        if cluster.riding.is_some() {
            cluster.still = cluster.orbits.period() == 1;
        } else {
            cluster.still = row[..count] == cluster.row(end - 1)[..count]
                && cluster.undo.iter().all(|undo| undo.lane() + 1 != end);
            let size = cluster.code.body.row_size();
            if size > 0 {
                cluster
                    .orbits
                    .count(&cluster.rows[self.values.from as usize * size..(end as usize + 1) * size]);
            }
        }
    }

    /// Brings a cluster's memories to lane `end`. One whose loop has stored anything cannot go on from its rows.
    pub fn settle_cluster(&mut self, index: usize, end: Lane) {
        let (from, plan, memories) = (self.values.from, &self.plan.clusters[index], &mut self.state.memories);
        let cluster = &mut self.values.clusters[index];
        let has_stored = match cluster.place(from) {
            Some(place) => cluster.orbits.ride(place, end - from, memories),
            None => !cluster.undo.is_empty(),
        };
        if !has_stored {
            return;
        }
        self.values.tally.counts.replayed_stores += u64::from(cluster.is_riding());
        let ahead = cluster.undo.drain(..).rev().take_while(|undo| undo.lane() >= end);
        ahead.for_each(|undo| _ = undo.apply(memories));
        for memory in plan.members.iter().filter(|member| member.next.is_none()) {
            self.state.slots[memory.slot] += 1;
            if cluster.riding.is_some() {
                cluster.orbits.note_stored(memory.slot - self.plan.first_memory);
            }
        }
        self.values.agenda.add(plan.gate);
    }

    /// Looks for an orbit through the state that has just been committed, if the loop has run long enough.
    #[inline]
    pub fn search_orbit(&mut self, index: usize) {
        let Cluster { code, inputs, orbits, .. } = &mut self.values.clusters[index];
        if orbits.is_search_due {
            let State { slots, memories } = &mut *self.state;
            let mut row: Vec<_> = registers(&self.plan.clusters[index]).map(|slot| slots[slot]).collect();
            row.resize(code.body.row_size(), 0);
            let outside = outside(inputs, &self.values.shapes, &slots[self.plan.first_memory..]);
            if orbits.search(&row, code, &outside, memories) {
                self.values.agenda.add(self.plan.clusters[index].gate);
            }
        }
    }
}
