//! Decides how each register of a folded step is found over a window.
//!
//! A register outside every cycle is *delayed*: its column is that of its input, one lane on. So is a busy one whose
//! only cycle keeps its value between writes. Any other inside a cycle is *predicted* to hold or to count. Cycles of
//! registers that are too busy to predict form *clusters*, which run step by step.

use netlist::{Binary, Graph, Net, Op};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cycles::{Cycles, Knot, untie};
use super::holding::{as_enabled, with_fixed_enables};
use super::owners::Owners;
use super::plan::Moving;
use crate::design::Slot;
use crate::fold::Store;
use crate::tune::{CROWD, Growth, Temper};

/// A cluster takes in pipelines of up to this many registers.
const MAX_STAGES: usize = 4;

/// What the decision is made from.
pub struct Facts<'a> {
    pub moving: &'a [Moving],
    pub stores: &'a [Store],
    /// All that the step computes.
    pub roots: &'a [Net],
    pub tempers: &'a [Temper],
    /// Whether each slot was last seen to count, and whether it is one that no step changes.
    pub counts: &'a [bool],
    pub is_parameter: &'a [bool],
    pub first_memory: Slot,
}

pub struct Treatment {
    pub predicted: Vec<Moving>,
    pub delayed: Vec<Moving>,
    pub clusters: Vec<Vec<Moving>>,
    /// For each cluster, whether it would take in another if it were greedy.
    pub could_join: Vec<bool>,
}

impl Treatment {
    pub fn new(graph: &mut Graph, facts: &Facts) -> Treatment {
        let Facts { moving, stores, roots, first_memory, .. } = *facts;
        let whole: FxHashMap<_, _> = moving.iter().map(|moving| (moving.slot, *moving)).collect();
        let peeled = with_fixed_enables(graph, moving, facts.is_parameter);
        let (delayed, cycles) =
            untie(Cycles::new(graph, stores, &peeled, first_memory).knots(&peeled, roots));

        let counters = counters(graph);
        let is_busy = |moving: &Moving| facts.tempers[moving.slot].busy;
        let (mut restless, mut predicted) = (Vec::new(), Vec::new());
        for cycle in cycles {
            let is_crowded = cycle.iter().filter(|member| is_busy(member)).count() >= CROWD;
            for member in cycle {
                let runs = is_busy(&member) || is_crowded && !counters.contains(&member.net);
                if runs { &mut restless } else { &mut predicted }.push(whole[&member.slot]);
            }
        }
        if restless.is_empty() {
            return Treatment { predicted, delayed, clusters: Vec::new(), could_join: Vec::new() };
        }

        let open = [delayed, restless].concat();
        let cycles = Cycles::new(graph, stores, &open, first_memory);
        let knots = cycles.knots(&open, roots);
        let counting = predicted.iter().filter(|moving| facts.counts[moving.slot]);
        let counting = counting.map(|moving| moving.net).collect();
        let is_greedy = |moving: &Moving| facts.tempers[moving.slot].grown(Growth::Join) == Some(true);
        let (delayed, busy) = untie(cycles.join_driven(&knots, &counting, is_greedy));
        let greediest = cycles.join_driven(&knots, &counting, |_| true);
        let mut treatment = Treatment { predicted, delayed, clusters: Vec::new(), could_join: Vec::new() };
        for members in busy {
            let members: Vec<_> = members.iter().map(|member| whole[&member.slot]).collect();
            match if let [only] = members[..] { as_enabled(graph, only) } else { None } {
                Some(enabled) => treatment.delayed.push(enabled),
                None => treatment.clusters.push(members),
            }
        }

        // What only copies a large cluster's results, such as the address on a bus, is cheapest inside its loop.
        for _ in 0..MAX_STAGES {
            let (owners, before) = (treatment.owners(graph, facts), treatment.delayed.len());
            treatment.delayed.retain(|moving| {
                let owner = owners.of(moving.next.into_iter().chain(moving.enable));
                owner.inspect(|&owner| treatment.clusters[owner].push(whole[&moving.slot])).is_none()
            });
            if treatment.delayed.len() == before {
                break;
            }
        }
        treatment.could_join = could_join(&treatment.clusters, &greediest);
        treatment
    }

    pub fn owners(&self, graph: &Graph, facts: &Facts) -> Owners {
        Owners::new(graph, &self.clusters, self.varying(facts).map(|moving| moving.slot), facts)
    }

    /// The same for the logic that no other register has a part in.
    pub fn sole_owners(&self, graph: &Graph, facts: &Facts) -> Owners {
        let others = self.predicted.iter().chain(&self.delayed).map(|moving| moving.slot);
        Owners::new(graph, &self.clusters, others, facts)
    }

    /// The registers outside the clusters that move from step to step.
    fn varying<'a>(&'a self, facts: &'a Facts) -> impl Iterator<Item = &'a Moving> {
        self.predicted.iter().filter(|moving| facts.counts[moving.slot]).chain(&self.delayed)
    }
}

/// For each cluster, whether it shares one of these knots with another.
fn could_join(clusters: &[Vec<Moving>], knots: &[Knot]) -> Vec<bool> {
    let firsts: FxHashMap<_, _> = clusters.iter().map(|members| members[0].slot).zip(0..).collect();
    let mut could = vec![false; clusters.len()];
    for knot in knots {
        let together: Vec<usize> =
            knot.members.iter().filter_map(|member| firsts.get(&member.slot).copied()).collect();
        together.iter().for_each(|&cluster| could[cluster] = together.len() > 1);
    }
    could
}

/// The nodes that a constant is added to.
fn counters(graph: &Graph) -> FxHashSet<Net> {
    let counter = |net| match graph.op(net) {
        Op::Binary(Binary::Add, counter, stride) => graph.value(stride).map(|_| counter),
        _ => None,
    };
    graph.nets().filter_map(counter).collect()
}
