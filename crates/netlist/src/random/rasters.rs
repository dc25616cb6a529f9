//! Bare rasters with one thing beside them, so that nothing else disturbs what is kept from line to line.

use super::Design;
use super::builder::Builder;
use crate::{Binary, Bits, Net, Trigger};

/// A free-running counter is compared with a raster whose lines are now and then longer, and is sampled in a line.
pub fn timers(seed: u64) -> Design {
    let mut builder = Builder::new(seed);
    let (clock, always) = (Trigger::Rise(builder.clock(5000)), builder.graph().ones(1));
    let (x_width, width) = (builder.choose(&[10, 12, 14, 16]), builder.choose(&[14, 14, 16]));
    let [x, y] = [x_width, 6].map(|width| builder.register("raster", Bits::zero(width)));
    let time = builder.any_register("time", width);

    let (short, extra) = (builder.rng.u64(100..400), builder.choose(&[0, 0, 600]));
    let is_long = builder.graph().all(y);
    let is_at = |builder: &mut Builder, place: u64| -> Net {
        let graph = builder.graph();
        let [early, late] = [place, place + extra].map(|place| graph.number(x_width, place));
        let place = graph.mux(is_long, late, early);
        graph.equal(x, place)
    };
    let wraps = is_at(&mut builder, short);
    let [right, down, later] = [x, y, time].map(|counter| builder.offset(counter, 1));
    let left = builder.graph().zero(x_width);
    let across = builder.graph().mux(wraps, left, right);
    for (counter, enable, next) in [(x, always, across), (y, wraps, down), (time, always, later)] {
        builder.write(counter, clock, enable, next);
    }

    let (beam, bound) = (builder.graph().resize(x, width), builder.constant(width));
    let gap = builder.graph().binary(Binary::Sub, time, beam);
    let shown = match builder.rng.u8(..5) {
        0 => gap,
        1 => builder.graph().equal(time, beam),
        2 => builder.graph().binary(Binary::Lt, gap, bound),
        _ => {
            let (sample, takes) = (builder.any_register("sample", width), is_at(&mut builder, short - 20));
            builder.write(sample, clock, takes, time);
            sample
        }
    };
    builder.watch(shown);
    builder.finish()
}

/// A busy register lends its logic to the beam, from the middle of some line on.
pub fn shared_logic(seed: u64) -> Design {
    let mut builder = Builder::new(seed);
    let (clock, always) = (Trigger::Rise(builder.clock(5000)), builder.graph().ones(1));
    let [x, y, is_lent] = [16, 3, 1].map(|width| builder.register("raster", Bits::zero(width)));
    let state = builder.any_register("state", 16);
    let (length, place) = (builder.rng.u64(300..900), builder.rng.u64(..300));
    let [right, down] = [x, y].map(|counter| builder.offset(counter, 1));
    let offsets: Vec<_> = (0..builder.rng.u8(20..50)).map(|_| builder.rng.u64(1..1 << 16)).collect();

    let graph = builder.graph();
    let [left, length, place, five] = [0, length, place, 5].map(|value| graph.number(16, value));
    let (wraps, is_there, is_last) = (graph.equal(x, length), graph.equal(x, place), graph.all(y));
    let mut result = graph.mux(is_lent, x, state);
    for offset in offsets {
        let (offset, halves) =
            (graph.number(16, offset), [graph.slice(result, 0, 5), graph.slice(result, 5, 11)]);
        let (sum, turned) = (graph.binary(Binary::Add, result, offset), graph.concat(&halves));
        result = graph.xor(sum, turned);
    }
    let product = graph.binary(Binary::Mul, state, five);
    let next = [result, x].into_iter().fold(product, |sum, term| graph.binary(Binary::Add, sum, term));
    let (across, swaps, swapped) =
        (graph.mux(wraps, left, right), graph.and(is_there, is_last), graph.not(is_lent));
    for (register, enable, next) in
        [(x, always, across), (y, wraps, down), (is_lent, swaps, swapped), (state, always, next)]
    {
        builder.write(register, clock, enable, next);
    }
    builder.watch(result);
    builder.finish()
}
