//! Slow counters that meet the beam, with nothing else to disturb them.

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
