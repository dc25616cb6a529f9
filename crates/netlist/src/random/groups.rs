//! Registers and logic that are grouped as synthesis or a loop over sprites leaves them.

use super::Design;
use super::builder::Builder;
use crate::{Binary, Net, Trigger};

/// Counters of single flip-flops with their decoders, bundles of flags, and long chains. Some of each have a flaw.
pub fn groups(seed: u64) -> Design {
    let mut builder = Builder::new(seed);
    let clock = builder.clock(5000);
    builder.inputs();
    for _ in 0..builder.rng.u8(1..4) {
        let net = [counter, bundle, chain, flags][builder.rng.usize(..4)](&mut builder, clock);
        builder.offer(net);
        builder.watch(net);
    }
    builder.finish()
}

fn counter(builder: &mut Builder, clock: Net) -> Net {
    let always = builder.graph().ones(1);
    let [enable, keep, mut carry, reset] =
        [(); 4].map(|()| if builder.rng.bool() { builder.condition() } else { always });
    let counts = if builder.rng.bool() { builder.condition() } else { always };
    let (mut bits, mut decoded) = (Vec::new(), always);
    for _ in 0..builder.rng.u8(3..12) {
        let bit = builder.any_register("bit", 1);
        let keep = if builder.one_in(30) { builder.condition() } else { keep };
        let sum = builder.graph().xor(bit, carry);
        let sum = builder.graph().mux(counts, sum, bit);
        let next = builder.graph().and(keep, sum);
        builder.write(bit, Trigger::Rise(clock), enable, next);
        if reset != always {
            let value = builder.constant(1);
            builder.write(bit, Trigger::Level, reset, value);
        }
        let wanted = if builder.one_in(4) { bit } else { builder.graph().not(bit) };
        (carry, decoded) = (builder.graph().and(carry, bit), builder.graph().and(decoded, wanted));
        bits.push(bit);
    }
    builder.watch(decoded);
    builder.graph().concat(&bits)
}

fn bundle(builder: &mut Builder, clock: Net) -> Net {
    let width = builder.rng.u32(14..80);
    let (register, always) = (builder.any_register("flags", width), builder.graph().ones(1));
    let flags: Vec<_> = (0..width).map(|_| builder.condition()).collect();
    let (mut next, enable) = (builder.graph().concat(&flags), builder.condition());
    if builder.rng.bool() {
        next = builder.graph().mux(enable, next, register);
    }
    builder.write(register, Trigger::Rise(clock), always, next);
    if builder.rng.bool() {
        let (reset, value) = (builder.condition(), builder.constant(width));
        builder.write(register, Trigger::Level, reset, value);
    }
    for place in 0..width {
        let flag = builder.graph().slice(register, place, 1);
        builder.watch(flag);
    }
    register
}

fn chain(builder: &mut Builder, _clock: Net) -> Net {
    let (width, gate) = (builder.width(), builder.choose(&[None, None, Some(Binary::And), Some(Binary::Or)]));
    let (mut net, base, has_offsets) = (builder.operand(width), builder.operand(width), builder.rng.bool());
    for _ in 0..builder.rng.u8(10..40) {
        let (select, mut other) = (builder.condition(), builder.operand(width));
        if has_offsets {
            let op = builder.choose(&[Binary::Add, Binary::Sub, Binary::Sub, Binary::Sub]);
            other = builder.graph().binary(op, base, other);
        }
        net = match gate {
            Some(op) => builder.graph().binary(op, net, other),
            None => builder.graph().mux(select, other, net),
        };
    }
    net
}

/// A few flags in a vector, each of which a loop sets under nested conditions.
fn flags(builder: &mut Builder, _clock: Net) -> Net {
    let width = builder.rng.u32(1..6);
    let mut net = builder.operand(width);
    for _ in 0..builder.rng.u8(2..20) {
        let mut flag = |place| {
            let [outer, inner] = [(); 2].map(|()| builder.condition());
            let graph = builder.graph();
            let old = graph.slice(net, place, 1);
            let set = graph.or(inner, old);
            graph.mux(outer, set, old)
        };
        let flags: Vec<_> = (0..width).rev().map(&mut flag).collect();
        let (new, enable) = (builder.graph().concat(&flags), builder.condition());
        net = builder.graph().mux(enable, new, net);
    }
    net
}
