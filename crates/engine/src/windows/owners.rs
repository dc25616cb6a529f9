//! Finds the logic that moves only when one large cluster does. Its loop can compute that on the way, where columns
//! would compute the cluster's decoders a second time.

use std::ops::Range;

use netlist::{Graph, Net, Op};
use rustc_hash::FxHashMap;

use super::plan::Moving;
use super::treatment::Facts;
use crate::design::Slot;
use crate::tune::Growth;

/// A cluster owns nothing if its loop has fewer nodes than this, or would grow to over three times its size, unless it
/// is mostly replayed.
const LARGE: usize = 250;
/// The nodes outside its loop for which it is worth trying that. More take too long to compile.
const WORTH_OWNING: Range<usize> = 64..5000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Nobody,
    Cluster(usize),
    Several,
}

impl Owner {
    fn with(self, other: Owner) -> Owner {
        match (self, other) {
            (Owner::Nobody, owner) | (owner, Owner::Nobody) => owner,
            _ if self == other => self,
            _ => Owner::Several,
        }
    }
}

pub struct Owners {
    of_nodes: Vec<Owner>,
    /// For each cluster, whether it owns its logic, and whether it might gain by doing so.
    owns: Vec<bool>,
    pub could_own: Vec<bool>,
}

impl Owners {
    /// `varying` are the other slots that move from step to step.
    pub fn new(
        graph: &Graph,
        clusters: &[Vec<Moving>],
        varying: impl Iterator<Item = Slot>,
        Facts { tempers, first_memory, .. }: &Facts,
    ) -> Owners {
        if clusters.is_empty() {
            return Owners { of_nodes: Vec::new(), owns: Vec::new(), could_own: Vec::new() };
        }
        let members = (0..).zip(clusters).flat_map(|(index, members)| {
            members.iter().map(move |member| (member.slot, Owner::Cluster(index)))
        });
        let of_slots: FxHashMap<_, _> = varying.map(|slot| (slot, Owner::Several)).chain(members).collect();
        let nexts = clusters.iter().flatten().filter_map(|member| member.next);
        let in_loop = graph.cone(nexts);
        // For each cluster, the nodes that move with it: outside the loops, and inside.
        let (mut of_nodes, mut sizes) = (Vec::new(), vec![[0; 2]; clusters.len()]);
        for op in graph.nets().map(|net| graph.op(net)) {
            let own = match op {
                Op::Reg(slot) => of_slots.get(&slot.index()),
                Op::Read(memory, _) => of_slots.get(&(first_memory + memory.index())),
                _ => None,
            };
            let own = own.copied().unwrap_or(Owner::Nobody);
            let owner = op.operands().fold(own, |owner, operand| owner.with(of_nodes[operand.index()]));
            if let Owner::Cluster(index) = owner {
                sizes[index][usize::from(in_loop[of_nodes.len()])] += 1;
            }
            of_nodes.push(owner);
        }
        let decide = |(&[outside, inside], members): (&[usize; 2], &Vec<Moving>)| {
            let tried = members.iter().filter_map(|member| tempers[member.slot].grown(Growth::Own)).max();
            let owns = inside >= LARGE.max(outside / 2) || tried == Some(true);
            (owns, !owns && tried.is_none() && WORTH_OWNING.contains(&outside))
        };
        let (owns, could_own) = sizes.iter().zip(clusters).map(decide).unzip();
        Owners { of_nodes, owns, could_own }
    }

    /// The cluster that these nodes move with.
    pub fn of(&self, nets: impl IntoIterator<Item = Net>) -> Option<usize> {
        match nets.into_iter().fold(Owner::Nobody, |owner, net| {
            owner.with(self.of_nodes.get(net.index()).copied().unwrap_or(Owner::Several))
        }) {
            Owner::Cluster(index) if self.owns[index] => Some(index),
            _ => None,
        }
    }
}
