//! Turns a ripple counter, a chain of toggling bits that clock one another, into one adder.
//!
//! Bit `n` of the chain changes `n` delta cycles after the first. Where another register could tell, it still does:
//! it is passed through as many latches that are always open.

use rustc_hash::{FxHashMap, FxHashSet};

use super::flip_flop::FlipFlop;
use crate::{Binary, Bits, Direction, Net, Netlist, Op, RegId, Trigger, Write};

const SHORTEST: usize = 3;

/// A register that is inverted at every edge of its clock.
#[derive(Clone, Copy)]
struct Toggler {
    id: RegId,
    clock: Net,
    /// An asynchronous reset, and the value that it gives.
    reset: Option<(Net, bool)>,
}

/// Returns whether there was any.
pub(super) fn fuse(netlist: &mut Netlist) -> bool {
    let chains = chains(netlist);
    if chains.is_empty() {
        return false;
    }
    for toggler in chains.iter().flatten() {
        netlist.registers[toggler.id.index()].writes.clear();
    }
    let sensed = sensed(netlist, &chains);
    chains.iter().for_each(|chain| add_counter(netlist, chain, &sensed));
    true
}

fn toggler(netlist: &Netlist, id: RegId, steady: &[bool]) -> Option<Toggler> {
    let (graph, register) = (&netlist.graph, &netlist.registers[id.index()]);
    let FlipFlop { clock, enable, value, reset } = FlipFlop::of(graph, register)?;
    let always = graph.is_ones(enable) || reset.is_some_and(|(reset, _)| graph.opposite(reset, enable));
    // A reset that glitched could clear one bit and let the next see that as an edge.
    let is_clean = reset.is_none_or(|(reset, _)| steady[reset.index()]);
    let toggles = always && is_clean && graph.opposite(value, register.net);
    toggles.then_some(Toggler { id, clock, reset })
}

fn chains(netlist: &Netlist) -> Vec<Vec<Toggler>> {
    let graph = &netlist.graph;
    // Whether each net changes at most once in an instant.
    let mut steady = Vec::new();
    for op in graph.nets().map(|net| graph.op(net)) {
        let has_state = matches!(op, Op::Reg(_) | Op::Read(..));
        steady.push(!has_state && op.operands().all(|operand| steady[operand.index()]));
    }
    let ids = (0..netlist.registers.len() as u32).map(RegId);
    let togglers: Vec<_> = ids.filter_map(|id| toggler(netlist, id, &steady)).collect();
    let key = |net, toggler: &Toggler| (net, toggler.reset.map(|(reset, _)| reset));
    let own = |toggler: &Toggler| key(netlist.registers[toggler.id.index()].net, toggler);
    let parent = |toggler: &Toggler| match graph.op(toggler.clock) {
        Op::Not(clock) => key(clock, toggler),
        _ => key(toggler.clock, toggler),
    };
    let next: FxHashMap<_, _> = togglers.iter().map(|toggler| (parent(toggler), *toggler)).collect();
    let following: FxHashSet<_> =
        togglers.iter().filter_map(|toggler| Some(next.get(&own(toggler))?.id)).collect();
    let heads = togglers.iter().filter(|toggler| !following.contains(&toggler.id));
    let chain =
        |head: &Toggler| std::iter::successors(Some(*head), |last| next.get(&own(last)).copied()).collect();
    let chains: Vec<Vec<_>> = heads.map(chain).collect();
    let words = chains.iter().flat_map(|chain| chain.chunks(64));
    words.filter(|chain| chain.len() >= SHORTEST).map(<[_]>::to_vec).collect()
}

/// Whether each net reaches something that can tell one delta cycle from the next.
fn sensed(netlist: &Netlist, chains: &[Vec<Toggler>]) -> Vec<bool> {
    let registers = netlist.registers.iter().flat_map(|register| &register.writes);
    let memories = netlist.memories.iter().flat_map(|memory| &memory.writes);
    let inouts = netlist.ports.iter().filter(|port| port.direction == Direction::Inout);
    let roots = (netlist.clocks().chain(chains.iter().map(|chain| chain[0].clock)))
        .chain(registers.flat_map(|write| [write.enable, write.value]))
        .chain(memories.flat_map(|write| [write.enable, write.address, write.value, write.mask]))
        .chain(inouts.filter_map(|port| port.drive).flat_map(|drive| [drive.value, drive.enable]));
    netlist.graph.cone(roots)
}

fn add_counter(netlist: &mut Netlist, chain: &[Toggler], sensed: &[bool]) {
    let bits: Vec<_> = chain.iter().map(|toggler| netlist.registers[toggler.id.index()].clone()).collect();
    // A bit carries when it falls, so one whose rise is the next clock is counted upside down.
    let inverted = |bit: usize| chain.get(bit + 1).is_some_and(|next| next.clock == bits[bit].net);
    let width = chain.len() as u32;
    let word = |is_set: &dyn Fn(usize) -> bool| {
        Bits::new(width, (0..chain.len()).map(|bit| u64::from(is_set(bit) != inverted(bit)) << bit).sum())
    };
    let always = netlist.graph.ones(1);
    let add = |netlist: &mut Netlist, name: &str, init, first: &dyn Fn(&mut Netlist, Net) -> Write, reset| {
        let (id, net) = netlist.add_register(name, init);
        let first = first(netlist, net);
        let reset = chain[0].reset.map(|(enable, _)| Write {
            trigger: Trigger::Level,
            enable,
            value: netlist.graph.constant(reset),
        });
        netlist.registers[id.index()].writes.extend([first].into_iter().chain(reset));
        net
    };
    let count = |netlist: &mut Netlist, counter| {
        let one = netlist.graph.number(width, 1);
        let value = netlist.graph.binary(Binary::Add, counter, one);
        Write { trigger: Trigger::Rise(chain[0].clock), enable: always, value }
    };
    let is_reset_high = |bit: usize| chain[bit].reset.is_some_and(|(_, value)| value);
    netlist.graph.at = bits[0].span;
    let counter =
        add(netlist, &bits[0].name, word(&|bit| !bits[bit].init.is_zero()), &count, word(&is_reset_high));
    for (index, bit) in bits.iter().enumerate() {
        let mut value = netlist.graph.slice(counter, index as u32, 1);
        if inverted(index) {
            value = netlist.graph.not(value);
        }
        for _ in (0..index).filter(|_| sensed[bit.net.index()]) {
            let follow = move |_: &mut Netlist, _| Write { trigger: Trigger::Level, enable: always, value };
            value = add(netlist, &bit.name, bit.init.clone(), &follow, is_reset_high(index).into());
        }
        netlist.replace_register(chain[index].id, value);
    }
}
