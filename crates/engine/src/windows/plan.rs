//! A folded step as windows run it: its nodes in order, how each register is found, and the checks that end a window
//! where a guard or a prediction fails.

use netlist::{Binary, Graph, Net};
use rustc_hash::FxHashMap;

use super::cycles::Cycles;
use super::treatment::{Facts, Treatment};
use crate::dag::{Fanout, Lists, Node};
use crate::design::{Design, Slot};
use crate::fold::{Step, Store, Tap, differs, slot_net};
use crate::tune::{Growth, Temper};

/// A register or a memory that the step may change.
#[derive(Clone, Copy)]
pub struct Moving {
    pub slot: Slot,
    /// Its node.
    pub net: Net,
    /// A memory has none.
    pub next: Option<Net>,
    /// A delayed register may take its next value only where this is set.
    pub enable: Option<Net>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Logic,
    /// Takes the shape that its slot is given.
    Source(u32),
    Delayed(u32),
    /// Logic whose value is kept in the rows of this cluster.
    Shown(u32),
    /// Comes last in this cluster, and is woken by a change of any of its inputs.
    Gate(u32),
}

/// A one-bit node that ends a window where it is set.
pub struct Check {
    pub net: Net,
    /// The window ends before that lane, and not after it.
    pub is_guard: bool,
    /// The predictions that fail there.
    pub misses: Vec<usize>,
    /// The cluster whose loop, while it runs, finds where this may be set.
    pub owner: Option<usize>,
}

pub struct ClusterPlan {
    pub members: Vec<Moving>,
    /// Its nodes are `first..=gate`.
    pub first: Net,
    pub gate: Net,
    /// Set in a step that changes a member.
    pub restless: Net,
    /// The checks that it owns, and a node that is set where one of them is.
    pub checks: Vec<usize>,
    pub alarm: Option<Net>,
    /// What moves only with it, which its orbits could take in.
    pub growth: Option<Growth>,
    /// The other nodes whose values are kept in its rows.
    pub shown: Vec<Net>,
}

impl ClusterPlan {
    pub fn nets(&self) -> impl Iterator<Item = Net> + use<> {
        (self.first.0..self.gate.0).map(Net)
    }
}

pub struct Plan {
    pub nodes: Vec<Node>,
    pub roles: Vec<Role>,
    pub fanout: Fanout,
    /// A guess at what it costs to compute each node from nothing.
    pub costs: Vec<u32>,
    /// Whether each node is constant in every window.
    pub uniform: Vec<bool>,
    /// The nodes whose shapes are always kept up to date.
    pub roots: Vec<Net>,
    /// The slot `slots + index` is the stride of each.
    pub predicted: Vec<Moving>,
    /// For each, the steps within which a second miss counts against it.
    pub close_steps: Vec<u64>,
    pub delayed: Vec<Moving>,
    pub clusters: Vec<ClusterPlan>,
    /// For each node, the cluster whose loop gives it its values while it runs.
    pub loop_of: Vec<Option<u32>>,
    /// The slots that it reads and that no step changes.
    pub parameters: Vec<Slot>,
    pub checks: Vec<Check>,
    /// The check at each node.
    pub check_at: Vec<Option<u32>>,
    pub stores: Vec<Store>,
    pub taps: Vec<Vec<Tap>>,
    pub slots: usize,
    pub first_memory: Slot,
}

impl Plan {
    /// `counts` says which slots were last seen to count.
    pub fn new(design: &Design, step: Step, tempers: &[Temper], counts: &[bool]) -> Plan {
        let Step { mut graph, next, stores, guards, taps } = step;
        let (slots, first_memory) = (design.slots(), design.first_memory);
        let mut memories: Vec<_> =
            stores.iter().map(|store| (first_memory + store.memory.index(), None)).collect();
        memories.sort_unstable();
        memories.dedup();
        let moving = next.into_iter().map(|(slot, next)| (slot, Some(next))).chain(memories);
        let moving: Vec<_> = moving
            .map(|(slot, next)| Moving {
                slot,
                net: slot_net(&mut graph, slot, design.width(slot)),
                next,
                enable: None,
            })
            .collect();

        let mut is_parameter = vec![true; slots];
        moving.iter().for_each(|moving| is_parameter[moving.slot] = false);

        let mut roots: Vec<_> =
            guards.iter().copied().chain(taps.iter().flatten().map(|tap| tap.net)).collect();
        roots.extend(moving.iter().flat_map(|moving| [moving.net].into_iter().chain(moving.next)));
        roots.extend(stores.iter().flat_map(|store| [store.enable, store.address, store.value]));
        let facts = Facts {
            moving: &moving,
            stores: &stores,
            roots: &roots,
            tempers,
            counts,
            is_parameter: &is_parameter,
            first_memory,
        };
        let treatment = Treatment::new(&mut graph, &facts);

        // A node that is set in a step after which `moving` is not `expected`.
        let changes = |graph: &mut Graph, moving: &Moving, expected: Net| match moving.next {
            Some(next) => differs(graph, next, expected),
            None => {
                let own = stores.iter().filter(|store| first_memory + store.memory.index() == moving.slot);
                let changes: Vec<_> = own.map(|store| store.changes(graph)).collect();
                any(graph, &changes)
            }
        };
        let mut checks: FxHashMap<Net, (bool, Vec<usize>)> = FxHashMap::default();
        guards.iter().for_each(|&guard| checks.entry(guard).or_default().0 = true);
        for (index, moving) in treatment.predicted.iter().enumerate() {
            let width = graph.width(moving.net);
            let stride = slot_net(&mut graph, slots + index, width);
            let expected =
                if width == 1 { moving.net } else { graph.binary(Binary::Add, moving.net, stride) };
            checks.entry(changes(&mut graph, moving, expected)).or_default().1.push(index);
        }
        let owners = [treatment.owners(&graph, &facts), treatment.sole_owners(&graph, &facts)];
        let Treatment { predicted, delayed, clusters, could_join } = treatment;
        let open: Vec<_> = delayed.iter().chain(clusters.iter().flatten()).copied().collect();
        let check = |(net, (is_guard, misses))| Check {
            net,
            is_guard,
            misses,
            owner: owners.iter().find_map(|owners| owners.of([net])),
        };
        let checks: Vec<_> = checks.into_iter().map(check).collect();
        let clusters: Vec<_> = (clusters.into_iter().enumerate())
            .map(|(index, members)| {
                let owned = Vec::from_iter(
                    checks.iter().filter(|check| check.owner == Some(index)).map(|check| check.net),
                );
                let alarm = (!owned.is_empty()).then(|| any(&mut graph, &owned));
                let changes: Vec<_> =
                    members.iter().map(|member| changes(&mut graph, member, member.net)).collect();
                let restless = any(&mut graph, &changes);
                let is_untried =
                    members.iter().all(|member| tempers[member.slot].grown(Growth::Join).is_none());
                let could_own = owners.iter().any(|owners| owners.could_own[index]);
                let join = (could_join[index] && is_untried).then_some(Growth::Join);
                ClusterPlan {
                    first: members[0].net,
                    members,
                    gate: graph.wire(1),
                    restless,
                    checks: Vec::new(),
                    shown: Vec::new(),
                    alarm,
                    growth: if could_own { Some(Growth::Own) } else { join },
                }
            })
            .collect();

        let mut cycles = Cycles::new(&graph, &stores, &open, first_memory);
        for cluster in &clusters {
            let nets = cluster.members.iter().map(|member| member.net);
            cycles
                .extra
                .insert(cluster.gate, nets.clone().chain([cluster.restless]).chain(cluster.alarm).collect());
            nets.for_each(|net| cycles.extra.entry(net).or_default().push(cluster.gate));
        }
        let components = cycles.components(roots.into_iter().chain(checks.iter().map(|check| check.net)));
        let mut plan = Plan {
            nodes: Vec::new(),
            roles: Vec::new(),
            fanout: Fanout { of_nodes: Lists::new(0, &[]), of_slots: Lists::new(0, &[]) },
            costs: Vec::new(),
            uniform: Vec::new(),
            roots: Vec::new(),
            close_steps: predicted.iter().map(|moving| tempers[moving.slot].close_steps).collect(),
            predicted,
            delayed,
            clusters,
            checks,
            loop_of: Vec::new(),
            parameters: Vec::new(),
            check_at: Vec::new(),
            stores,
            taps,
            slots,
            first_memory,
        };
        plan.renumber(&graph, &components);
        plan.connect();
        plan.parameters = (0..slots)
            .filter(|&slot| is_parameter[slot] && !plan.fanout.of_slots.of(slot).is_empty())
            .collect();
        plan
    }

    /// The stores of a memory.
    pub fn stores_of(&self, slot: Slot) -> impl Iterator<Item = &Store> {
        self.stores.iter().filter(move |store| self.first_memory + store.memory.index() == slot)
    }

    /// The nodes that give a register or a memory its next state.
    pub fn feeds(&self, moving: &Moving) -> impl Iterator<Item = Net> {
        let stores = moving.next.is_none().then(|| self.stores_of(moving.slot)).into_iter().flatten();
        moving
            .next
            .into_iter()
            .chain(moving.enable)
            .chain(stores.flat_map(|store| [store.enable, store.address, store.value]))
    }
}

fn any(graph: &mut Graph, bits: &[Net]) -> Net {
    if let [bit] = bits {
        return *bit;
    }
    let (a, b) = bits.split_at(bits.len() / 2);
    let (a, b) = (any(graph, a), any(graph, b));
    graph.or(a, b)
}
