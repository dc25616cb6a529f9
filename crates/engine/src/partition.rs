//! Divides a design among clocks that share no short cycle, so that each *domain* can be folded by itself.
//!
//! A domain sees the others only through *borders*: nets and memories that it takes to be constant. Their owner
//! guards that they are, and an instant that changes one is run for all domains together. The borders follow from
//! who owns what, so any choice of owners gives the right result.

use netlist::{Net, Op, Trigger, cone};

use crate::clocks::{Clock, Clocks};
use crate::design::{Design, Slot};

/// Clocks that repeat within this many edges are one domain from the start.
const RELATED_INSTANTS: usize = 20;
/// A set of domains is one word.
const MAX_DOMAINS: usize = 64;

/// One domain's share of a design.
pub struct Scope {
    pub clocks: Clocks,
    /// Whether each slot is one that its clocks may change.
    pub slots: Vec<bool>,
    /// Whether it shows each probe.
    pub probes: Vec<bool>,
    /// Its nets and memories that another domain reads.
    pub borders: Vec<Net>,
    pub shared: Vec<Slot>,
}

impl Scope {
    /// Whether a fold may let a slot change.
    pub fn may_move(&self, slot: Slot) -> bool {
        self.slots[slot] && !self.shared.contains(&slot)
    }
}

/// The clocks in groups of simple ratio. There is at least one group.
pub fn related(clocks: &Clocks) -> Vec<Clocks> {
    let mut groups: Vec<Clocks> = Vec::new();
    for &clock in &clocks.0 {
        let fits = |group: &Clocks| group.with(&[clock]).cycle(RELATED_INSTANTS).is_some();
        match groups.iter().position(fits).or((groups.len() == MAX_DOMAINS).then_some(0)) {
            Some(group) => groups[group].0.push(clock),
            None => groups.push(Clocks(vec![clock])),
        }
    }
    groups.resize(groups.len().max(1), Clocks(Vec::new()));
    groups
}

/// The clocks outside one group that read from it, have fewer registers than it has, and exchange nothing with their
/// own group.
pub fn strays(design: &Design, groups: &[Clocks], owner: usize) -> Vec<(Slot, Clock)> {
    if design.clocks.0.len() > MAX_DOMAINS {
        return Vec::new();
    }
    let singles: Vec<_> = design.clocks.0.iter().map(|&clock| Clocks(vec![clock])).collect();
    let (owners, supports) = owners(design, &singles);
    let (mut reads, mut sizes) = ([0; MAX_DOMAINS], [0; MAX_DOMAINS]);
    for (slot, clock) in owners.iter().enumerate().filter(|&(_, &clock)| clock != 0) {
        let clock = clock.ilog2() as usize;
        reads[clock] |= write_nets(design, slot).iter().fold(0, |set, (_, net)| set | supports[net.index()]);
        sizes[clock] += 1;
    }
    let set_of = |group: &Clocks| group.0.iter().fold(0, |set, &(slot, _)| set | owners[slot]);
    let members = |set: u64| (0..MAX_DOMAINS).filter(move |clock| set >> clock & 1 == 1);
    let home = set_of(&groups[owner]);
    let size: usize = members(home).map(|clock| sizes[clock]).sum();
    let mut strays = Vec::new();
    for group in groups.iter().map(set_of).filter(|&group| group != home) {
        for clock in members(group).filter(|&clock| reads[clock] & home != 0 && sizes[clock] < size) {
            let others = group & !(1 << clock);
            let is_read = members(others).any(|other| reads[other] >> clock & 1 == 1);
            if others != 0 && reads[clock] & others == 0 && !is_read {
                strays.push(design.clocks.0[clock]);
            }
        }
    }
    strays
}

/// A scope for each group. What depends on several goes to the first of them.
pub fn partition(design: &Design, groups: Vec<Clocks>) -> Vec<Scope> {
    let (owners, supports) = match groups.len() {
        1 => (vec![1; design.slots()], vec![1; design.nodes.len()]),
        _ => owners(design, &groups),
    };
    let probe_owners: Vec<_> =
        design.probes.iter().map(|probe| first(supports[probe.net.index()]).max(1)).collect();
    let mut scopes: Vec<_> = (groups.into_iter().enumerate())
        .map(|(index, clocks)| Scope {
            clocks,
            slots: owners.iter().map(|&owner| owner == 1 << index).collect(),
            probes: probe_owners.iter().map(|&owner| owner == 1 << index).collect(),
            borders: Vec::new(),
            shared: Vec::new(),
        })
        .collect();

    let operands = |net: Net| design.nodes[net.index()].op.operands();
    for reader in (0..scopes.len()).map(|index| 1u64 << index).filter(|_| supports.iter().any(|&set| set > 1))
    {
        let written = (0..design.slots()).filter(|&slot| owners[slot] == reader);
        let written = written.flat_map(|slot| write_nets(design, slot)).map(|(_, net)| net);
        let shown = design.probes.iter().zip(&probe_owners).filter(|&(_, &owner)| owner == reader);
        let roots: Vec<_> = written.chain(shown.map(|(probe, _)| probe.net)).collect();
        let is_mixed = |net: Net| supports[net.index()].count_ones() > 1;
        let near =
            cone(design.nodes.len(), roots.clone(), |net| operands(net).filter(move |_| is_mixed(net)));
        // A memory is written ahead of time in a window, so one behind a border counts as read too.
        let far = cone(design.nodes.len(), roots, operands);
        for &net in &design.live {
            let support = supports[net.index()];
            if near[net.index()] && support.is_power_of_two() && support != reader {
                scopes[support.ilog2() as usize].borders.push(net);
            }
            if let Op::Read(memory, _) = design.nodes[net.index()].op
                && let slot = design.first_memory + memory.index()
                && far[net.index()]
                && owners[slot] & !reader != 0
            {
                scopes[owners[slot].ilog2() as usize].shared.push(slot);
            }
        }
    }
    scopes
}

fn first(domains: u64) -> u64 {
    domains & domains.wrapping_neg()
}

/// The domain of each slot and the domains that each node depends on, as sets. A slot that only inputs can change
/// has none.
fn owners(design: &Design, groups: &[Clocks]) -> (Vec<u64>, Vec<u64>) {
    let (mut owners, mut supports) = (vec![0; design.slots()], vec![0; design.nodes.len()]);
    for (index, group) in groups.iter().enumerate() {
        group.0.iter().for_each(|&(slot, _)| owners[slot] = 1 << index);
    }
    loop {
        for &net in &design.live {
            let node = &design.nodes[net.index()];
            let own = node.watches(design.first_memory).map_or(0, |slot| owners[slot]);
            supports[net.index()] =
                node.op.operands().fold(own, |set, operand| set | supports[operand.index()]);
        }
        // A register goes with its clock if it can, and else with whatever else sets it off.
        let claims = |cause: Cause| -> Vec<_> {
            let claim = |slot| {
                let nets = write_nets(design, slot).into_iter().filter(|&(other, _)| other == cause);
                (slot, first(nets.fold(0, |set, (_, net)| set | supports[net.index()])))
            };
            let free = (0..design.slots()).filter(|&slot| owners[slot] == 0);
            free.map(claim).filter(|&(_, owner)| owner != 0).collect()
        };
        match [Cause::Clock, Cause::Level].into_iter().map(claims).find(|claims| !claims.is_empty()) {
            Some(claims) => claims.into_iter().for_each(|(slot, owner)| owners[slot] = owner),
            None => return (owners, supports),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    Clock,
    /// A change of it can change the register with no clock edge.
    Level,
    Data,
}

/// All that the writes of a slot read.
fn write_nets(design: &Design, slot: Slot) -> Vec<(Cause, Net)> {
    let netlist = design.netlist();
    let mut nets = Vec::new();
    for write in netlist.registers.get(slot).into_iter().flat_map(|register| &register.writes) {
        let cause = match write.trigger {
            Trigger::Rise(clock) => {
                nets.push((Cause::Clock, clock));
                Cause::Data
            }
            Trigger::Level | Trigger::Loop | Trigger::Settled => Cause::Level,
        };
        nets.extend([(cause, write.enable), (cause, write.value)]);
    }
    let memory = slot.checked_sub(design.first_memory).map(|memory| &netlist.memories[memory]);
    for write in memory.into_iter().flat_map(|memory| &memory.writes) {
        nets.push((Cause::Clock, write.clock));
        nets.extend([write.enable, write.address, write.value, write.mask].map(|net| (Cause::Data, net)));
    }
    nets
}
