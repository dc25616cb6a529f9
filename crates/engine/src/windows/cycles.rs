//! Finds the feedback in a folded step.

use netlist::{Graph, Net, Op, cone};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::Moving;
use crate::design::Slot;
use crate::fold::Store;

/// A cycle takes in one that it drives if it has at most so many more nodes than that, or only so many registers.
const SMALL: usize = 100;
const FEW: usize = 4;

/// The folded graph, with the dependencies through time that are not cut by a prediction.
pub struct Cycles<'a> {
    graph: &'a Graph,
    pub extra: FxHashMap<Net, Vec<Net>>,
    /// The reads of each open memory, which all lie in its cycle.
    reads: FxHashMap<Net, Vec<Net>>,
}

impl<'a> Cycles<'a> {
    /// A register in `open` depends on its next value. A memory depends on its stores, and is one with its reads.
    pub fn new(graph: &'a Graph, stores: &[Store], open: &[Moving], first_memory: Slot) -> Self {
        let mut extra: FxHashMap<Net, Vec<Net>> = FxHashMap::default();
        let mut memories = FxHashMap::default();
        for moving in open {
            extra.entry(moving.net).or_default().extend(moving.next.iter().chain(&moving.enable));
            if moving.next.is_none() {
                memories.insert(moving.slot - first_memory, moving.net);
            }
        }
        for store in stores {
            if let Some(memory) = memories.get(&store.memory.index()) {
                extra.entry(*memory).or_default().extend([store.enable, store.address, store.value]);
            }
        }
        let mut reads: FxHashMap<Net, Vec<Net>> = FxHashMap::default();
        for net in graph.nets() {
            if let Op::Read(memory, _) = graph.op(net)
                && let Some(&memory) = memories.get(&memory.index())
            {
                extra.entry(net).or_default().push(memory);
                reads.entry(memory).or_default().push(net);
            }
        }
        Cycles { graph, extra, reads }
    }

    fn operands(&self, net: Net) -> impl Iterator<Item = Net> + use<'_> {
        let op = self.graph.op(net);
        let has_extra = matches!(op, Op::Reg(_) | Op::Read(..) | Op::Wire(_));
        op.operands().chain(has_extra.then(|| self.extra.get(&net)).flatten().into_iter().flatten().copied())
    }

    /// The strongly connected components of what the roots need, each after those that it depends on.
    pub fn components(&self, roots: impl IntoIterator<Item = Net>) -> Vec<Vec<Net>> {
        let live = cone(self.graph.nets().len(), roots, |net| self.operands(net));
        let mut edges = DiGraph::<Net, ()>::new();
        let index: Vec<_> = self
            .graph
            .nets()
            .map(|net| if live[net.index()] { edges.add_node(net) } else { NodeIndex::end() })
            .collect();
        for net in self.graph.nets().filter(|net| live[net.index()]) {
            for operand in self.operands(net) {
                edges.add_edge(index[net.index()], index[operand.index()], ());
                if matches!(self.graph.op(net), Op::Read(..)) && !self.graph.op(net).operands().eq([operand])
                {
                    edges.add_edge(index[operand.index()], index[net.index()], ());
                }
            }
        }
        let sorted = |component: Vec<NodeIndex>| {
            let mut nets: Vec<_> = component.into_iter().map(|node| edges[node]).collect();
            nets.sort_unstable();
            nets
        };
        kosaraju_scc(&edges).into_iter().map(sorted).collect()
    }

    /// Splits `open` into the registers outside every cycle, and the members of each cycle.
    pub fn partition(&self, open: &[Moving], roots: &[Net]) -> (Vec<Moving>, Vec<Vec<Moving>>) {
        let by_net: FxHashMap<_, _> = open.iter().map(|moving| (moving.net, *moving)).collect();
        let (mut alone, mut cycles) = (Vec::new(), Vec::new());
        for component in self.components(roots.iter().copied()) {
            let members: Vec<_> = component.iter().filter_map(|net| by_net.get(net).copied()).collect();
            match members[..] {
                [] => {}
                [member] if component.len() == 1 && member.next.is_some_and(|next| next != member.net) => {
                    alone.push(member)
                }
                _ => cycles.push(members),
            }
        }
        (alone, cycles)
    }

    /// Joins the cycles that run by themselves with those that only they drive, so that together they have an orbit.
    /// `cycles` are in order, and `varies` says which other registers move from step to step.
    pub fn join_driven(&self, cycles: Vec<Vec<Moving>>, varies: &FxHashSet<Net>) -> Vec<Vec<Moving>> {
        // For each group: its members, its number of nodes, and whether nothing else that varies drives it.
        let mut groups: Vec<(Vec<Moving>, usize, bool)> = Vec::new();
        let mut group_of: FxHashMap<Net, usize> = FxHashMap::default();
        for members in cycles {
            let mut stack: Vec<_> = members.iter().map(|member| member.net).collect();
            let (mut seen, mut drivers, mut free) = (FxHashSet::default(), FxHashSet::default(), true);
            while let Some(net) = stack.pop().filter(|_| free) {
                if let Some(&group) = group_of.get(&net) {
                    drivers.insert(group);
                } else if varies.contains(&net) {
                    free = false;
                } else if seen.insert(net) {
                    stack.extend(
                        self.operands(net).chain(self.reads.get(&net).into_iter().flatten().copied()),
                    );
                }
            }
            let is_light = |&group: &usize| {
                let (members, nodes, _) = &groups[group];
                *nodes <= seen.len() + SMALL
                    || members.len() <= FEW && members.iter().all(|member| member.next.is_some())
            };
            let joins = free && drivers.iter().all(|group| groups[*group].2 && is_light(group));
            let mut joined = (members, seen.len(), joins);
            for driver in drivers.into_iter().filter(|_| joins) {
                let (members, nodes, _) = std::mem::take(&mut groups[driver]);
                joined.0.extend(members);
                joined.1 += nodes;
            }
            let (group, members) = (groups.len(), &joined.0);
            group_of.extend(members.iter().map(|member| (member.net, group)));
            groups.push(joined);
        }
        groups.into_iter().map(|(members, ..)| members).filter(|members| !members.is_empty()).collect()
    }
}
