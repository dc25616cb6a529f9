//! A master that never stops talking to a chip outside.

use super::Design;
use super::builder::Builder;
use crate::Trigger;

/// A sequencer drives three pins. They clock and reset a few small cycles, whose answer it may take in.
pub fn master_and_chip(seed: u64) -> Design {
    let mut builder = Builder::new(seed);
    let (clock, always) = (builder.clock(5000), builder.graph().ones(1));
    let (state, order) = (builder.any_register("state", 4), builder.memory("order", 4, 16));
    let (mode, step) = (builder.netlist.add_input("mode", 4).1, builder.offset(state, 1));
    let (pins, wraps) = (builder.netlist.read(order, state), builder.graph().all(state));
    let next = builder.graph().mux(wraps, mode, step);
    builder.write(state, Trigger::Rise(clock), always, next);

    let [tick, data, reset] = [0, 1, 2].map(|bit| {
        let mut pin = builder.graph().slice(pins, bit, 1);
        if builder.rng.bool() {
            let register = builder.any_register("pin", 1);
            builder.write(register, Trigger::Rise(clock), always, pin);
            pin = register;
        }
        if builder.one_in(4) {
            pin = builder.graph().and(pin, clock);
        }
        builder.settled(pin)
    });
    let mut heard = builder.graph().resize(data, 3);
    for _ in 0..builder.rng.u8(5..10) {
        let (register, falls) = (builder.any_register("heard", 3), builder.one_in(3));
        let next = builder.offset(register, 1);
        let graph = builder.graph();
        let (next, zero, edge) =
            (graph.xor(next, heard), graph.zero(3), if falls { graph.not(tick) } else { tick });
        builder.write(register, Trigger::Rise(edge), always, next);
        if !builder.one_in(4) {
            builder.write(register, Trigger::Level, reset, zero);
        }
        heard = register;
    }
    if builder.rng.bool() {
        let answer = builder.any_register("answer", 3);
        builder.write(answer, Trigger::Rise(clock), wraps, heard);
        heard = answer;
    }
    builder.watch(heard);
    builder.finish()
}
