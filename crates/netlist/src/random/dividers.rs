//! Small counters that clock one another, as in the clock dividers that people write.

use super::Design;
use super::builder::Builder;
use crate::{Binary, Trigger};

/// Mostly chains of toggling bits, with registers that sample them on one another's edges.
pub fn dividers(seed: u64) -> Design {
    let mut builder = Builder::new(seed);
    let mut clocks = vec![builder.clock(5000)];
    let reset = builder.netlist.add_input("reset", 1).1;
    let (always, is_reset) = (builder.graph().ones(1), builder.rng.bool());
    for _ in 0..builder.rng.u8(2..14) {
        let source = if builder.one_in(6) { builder.choose(&clocks) } else { clocks[clocks.len() - 1] };
        let clock = if builder.one_in(3) { builder.graph().not(source) } else { source };
        let width = if builder.one_in(6) { builder.rng.u32(2..4) } else { 1 };
        let (count, one) = (builder.any_register("divider", width), builder.graph().number(width, 1));
        let next = builder.graph().binary(Binary::Add, count, one);
        builder.write(count, Trigger::Rise(clock), always, next);
        if is_reset != builder.one_in(12) {
            let value = builder.constant(width);
            builder.write(count, Trigger::Level, reset, value);
        }
        clocks.push(builder.graph().slice(count, width - 1, 1));
        builder.watch(count);
    }
    for _ in 0..builder.rng.u8(..4) {
        let (sample, [clock, value]) =
            (builder.any_register("sample", 1), [(); 2].map(|()| builder.choose(&clocks)));
        builder.write(sample, Trigger::Rise(clock), always, value);
        builder.watch(sample);
    }
    builder.finish()
}

/// A scanner on an upper bit of a counter, as drives an LED matrix, beside other counters.
pub fn prescaled(seed: u64) -> Design {
    let mut builder = Builder::new(seed);
    let fast = builder.clock(5000);
    builder.inputs();
    let (always, reset) = (builder.graph().ones(1), builder.netlist.add_input("reset", 1).1);
    let mut clocks = vec![builder.graph().not(fast)];
    for _ in 0..builder.rng.u8(1..3) {
        let width = builder.rng.u32(5..20);
        let (count, zero) = (builder.any_register("prescaler", width), builder.graph().zero(width));
        let stride = builder.choose(&[1, 1, -1, 3]);
        let next = builder.offset(count, stride);
        let next = if builder.one_in(3) { builder.graph().mux(reset, zero, next) } else { next };
        builder.write(count, Trigger::Rise(fast), always, next);
        let bit = builder.rng.u32(4..width.min(9));
        let clock = builder.graph().slice(count, bit, 1);
        clocks.extend([builder.offer(clock), builder.graph().not(clock)]);
    }
    for _ in 0..builder.rng.u8(2..6) {
        let (clock, width) = (builder.choose(&clocks), builder.rng.u32(1..10));
        let register = builder.any_register("scan", width);
        let (wraps, other, more) = (builder.condition(), builder.operand(width), builder.offset(register, 1));
        let next = if clock == clocks[0] { other } else { builder.graph().mux(wraps, other, more) };
        builder.write(register, Trigger::Rise(clock), always, next);
        builder.offer(register);
        builder.watch(register);
    }
    builder.finish()
}
