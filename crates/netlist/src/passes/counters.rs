//! Turns a counter that is given flip-flop by flip-flop, as in a synthesised netlist, back into one adder.

use rustc_hash::FxHashMap;

use super::decoders::factors;
use super::flip_flop::FlipFlop;
use crate::{Binary, Bits, Graph, Net, Netlist, Op, RegId, Trigger, Write};

const SHORTEST: usize = 4;
const LONGEST: usize = 64;

/// All that the bits of one counter have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Control {
    clock: Net,
    enable: Net,
    /// Where this is 0, an edge clears the bit.
    keep: Option<Net>,
    /// An asynchronous reset.
    reset: Option<Net>,
}

/// A bit that is inverted when all of `carry` are set.
struct Toggler {
    id: RegId,
    control: Control,
    carry: Vec<Net>,
    is_reset_high: bool,
}

/// Returns whether there was any.
pub(super) fn fuse(netlist: &mut Netlist) -> bool {
    let mut togglers: Vec<_> =
        (0..netlist.registers.len() as u32).filter_map(|id| toggler(netlist, RegId(id))).collect();
    togglers.sort_by_key(|toggler| toggler.carry.len());
    let mut free: FxHashMap<_, _> =
        togglers.iter().map(|bit| ((bit.control, bit.carry.clone()), bit)).collect();
    let mut found = false;
    for head in &togglers {
        let (mut key, mut chain) = ((head.control, head.carry.clone()), Vec::new());
        while chain.len() < LONGEST
            && let Some(bit) = free.remove(&key)
        {
            key.1.push(netlist.registers[bit.id.index()].net);
            key.1.sort_unstable();
            chain.push(bit);
        }
        if chain.len() >= SHORTEST {
            add_counter(netlist, &chain);
            found = true;
        }
    }
    found
}

fn toggler(netlist: &mut Netlist, id: RegId) -> Option<Toggler> {
    let (graph, register) = (&mut netlist.graph, &netlist.registers[id.index()]);
    let FlipFlop { clock, enable, value, reset } = FlipFlop::of(graph, register)?;
    let op = graph.op(value);
    let mut carry = |net| carry(graph, register.net, net);
    let (carry, keep) = match op {
        Op::Binary(Binary::And, a, b) => {
            carry(a).map(|carry| (carry, Some(b))).or(carry(b).map(|carry| (carry, Some(a))))?
        }
        _ => (carry(value)?, None),
    };
    let control = Control { clock, enable, keep, reset: reset.map(|(enable, _)| enable) };
    Some(Toggler { id, control, carry, is_reset_high: reset.is_some_and(|(_, is_high)| is_high) })
}

/// The bits that must all be set for `next` to be the inverse of `bit`, if it is `bit` otherwise.
fn carry(graph: &mut Graph, bit: Net, next: Net) -> Option<Vec<Net>> {
    let (enable, next) = match graph.op(next) {
        Op::Mux(enable, next, kept) if kept == bit => (Some(enable), next),
        Op::Mux(idle, kept, next) if kept == bit => (Some(graph.not(idle)), next),
        _ => (None, next),
    };
    let mut carry = match graph.op(next) {
        Op::Not(inverted) if inverted == bit => Vec::new(),
        Op::Binary(Binary::Xor, a, b) if a == bit => factors(graph, b, 2 * LONGEST)?,
        Op::Binary(Binary::Xor, a, b) if b == bit => factors(graph, a, 2 * LONGEST)?,
        _ => return None,
    };
    carry.extend(enable);
    carry.sort_unstable();
    carry.dedup();
    Some(carry)
}

fn add_counter(netlist: &mut Netlist, chain: &[&Toggler]) {
    let (first, width) = (netlist.registers[chain[0].id.index()].clone(), chain.len() as u32);
    let word = |is_set: &dyn Fn(&Toggler) -> bool| {
        Bits::new(width, chain.iter().rev().fold(0, |word, bit| word << 1 | u64::from(is_set(bit))))
    };
    let init = word(&|bit| !netlist.registers[bit.id.index()].init.is_zero());
    netlist.graph.at = first.span;
    let (id, counter) = netlist.add_register(first.name, init);

    let (graph, Control { clock, enable, keep, reset }) = (&mut netlist.graph, chain[0].control);
    let (one, zero) = (graph.number(width, 1), graph.zero(width));
    let more = graph.binary(Binary::Add, counter, one);
    let value = chain[0].carry.iter().fold(more, |value, &counts| graph.mux(counts, value, counter));
    let value = keep.map_or(value, |keep| graph.mux(keep, value, zero));
    let reset = reset.map(|enable| Write {
        trigger: Trigger::Level,
        enable,
        value: graph.constant(word(&|bit| bit.is_reset_high)),
    });
    let count = Write { trigger: Trigger::Rise(clock), enable, value };
    netlist.registers[id.index()].writes.extend([count].into_iter().chain(reset));
    for (place, bit) in (0..).zip(chain) {
        let value = netlist.graph.slice(counter, place, 1);
        netlist.replace_register(bit.id, value);
    }
}
