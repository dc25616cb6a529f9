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

    /// The registers and memories of `open`, each after those that it depends on.
    pub fn knots(&self, open: &[Moving], roots: &[Net]) -> Vec<Knot> {
        let by_net: FxHashMap<_, _> = open.iter().map(|moving| (moving.net, *moving)).collect();
        let knot = |component: Vec<Net>| {
            let members: Vec<_> = component.iter().filter_map(|net| by_net.get(net).copied()).collect();
            let first = members.first()?;
            let is_cycle = component.len() > 1 || first.next.is_none_or(|next| next == first.net);
            Some(Knot { members, is_cycle })
        };
        self.components(roots.iter().copied()).into_iter().filter_map(knot).collect()
    }

    /// Joins the cycles that run by themselves with those that only they drive, so that together they have an orbit.
    /// One with a greedy member does so however large it is, and through the registers in between. `counters` are the
    /// other registers that move from step to step.
    pub fn join_driven(
        &self,
        knots: &[Knot],
        counters: &FxHashSet<Net>,
        is_greedy: impl Fn(&Moving) -> bool,
    ) -> Vec<Knot> {
        let mut groups: Vec<Group> = Vec::new();
        let mut group_of: FxHashMap<Net, usize> = FxHashMap::default();
        let mut any_greedy = false;
        for knot in knots {
            let mut stack: Vec<_> = knot.members.iter().map(|member| member.net).collect();
            let (mut seen, mut drivers) = (FxHashSet::default(), FxHashSet::default());
            let mut free = knot.is_cycle || any_greedy;
            while let Some(net) = stack.pop().filter(|_| free) {
                if let Some(&group) = group_of.get(&net) {
                    free = groups[group].is_free;
                    drivers.insert(group);
                } else if counters.contains(&net) {
                    free = false;
                } else if seen.insert(net) {
                    stack.extend(
                        self.operands(net).chain(self.reads.get(&net).into_iter().flatten().copied()),
                    );
                }
            }
            let is_willing = |&group: &usize| groups[group].takes(seen.len());
            let has_greedy = drivers.iter().any(|&group| groups[group].is_greedy);
            let joins = free && drivers.iter().all(is_willing) && (knot.is_cycle || has_greedy);
            let mut joined = Group {
                knot: Knot { members: knot.members.clone(), is_cycle: knot.is_cycle || joins },
                nodes: seen.len(),
                is_free: joins,
                is_greedy: joins && (has_greedy || knot.members.iter().any(&is_greedy)),
            };
            for driver in drivers.into_iter().filter(|_| joins) {
                let driver = std::mem::take(&mut groups[driver]);
                joined.knot.members.extend(driver.knot.members);
                joined.nodes += driver.nodes;
            }
            group_of.extend(joined.knot.members.iter().map(|member| (member.net, groups.len())));
            any_greedy |= joined.is_greedy;
            groups.push(joined);
        }
        groups.into_iter().map(|group| group.knot).filter(|knot| !knot.members.is_empty()).collect()
    }
}

/// The members of a cycle, or one register that is in none.
#[derive(Default)]
pub struct Knot {
    pub members: Vec<Moving>,
    pub is_cycle: bool,
}

/// The registers outside every cycle, and the members of each cycle.
pub fn untie(knots: Vec<Knot>) -> (Vec<Moving>, Vec<Vec<Moving>>) {
    let (cycles, alone): (Vec<_>, Vec<_>) = knots.into_iter().partition(|knot| knot.is_cycle);
    (
        alone.iter().map(|knot| knot.members[0]).collect(),
        cycles.into_iter().map(|knot| knot.members).collect(),
    )
}

#[derive(Default)]
struct Group {
    knot: Knot,
    nodes: usize,
    /// Whether it is a cycle, and nothing else that varies drives it.
    is_free: bool,
    is_greedy: bool,
}

impl Group {
    /// Whether it takes in so many nodes that it drives.
    fn takes(&self, nodes: usize) -> bool {
        let members = &self.knot.members;
        self.is_greedy
            || self.nodes <= nodes + SMALL
            || members.len() <= FEW && members.iter().all(|member| member.next.is_some())
    }
}
