//! Designs in the shape of a video game: a raster that is mostly idle, with bursts of activity.

mod background;
mod features;

pub use background::{game_with_background, game_with_pollers};

use super::Design;
use super::builder::Builder;
use crate::{Binary, Bits, Net, Trigger};

/// When a register is written: on the rise of a clock, if enabled.
#[derive(Clone, Copy)]
struct Beat {
    clock: Net,
    enable: Net,
}

struct Game {
    builder: Builder,
    reset: Net,
    /// Every tick of the main clock.
    tick: Beat,
    pixel: Beat,
    /// Beats that come once in a line or more rarely.
    rare: Vec<Beat>,
    /// The two raster counters, each with its number of values.
    raster: Vec<(Net, u64)>,
    /// Values that seldom change.
    calm: Vec<Net>,
}

/// A design that needs tens of thousands of clock ticks to show a few frames.
pub fn game(seed: u64) -> Design {
    let mut game = Game::new(seed);
    game.features(10);
    game.finish()
}

/// A game with a second part on an unrelated clock. The parts share their calm values, and now and then all others.
pub fn game_on_two_clocks(seed: u64) -> Design {
    let mut game = Game::new(seed);
    game.features(4);
    let first = (game.tick, game.pixel, game.rare.clone(), game.raster.clone(), game.builder.pool.clone());
    if !game.builder.one_in(4) {
        game.builder.pool.clone_from(&game.calm);
    }
    let half_period = game.builder.choose(&[7692, 19_861, 4630, 6500, 62_500]);
    game.start(half_period);
    game.features(5);
    let net = game.builder.pick();
    game.builder.watch(net);
    (game.tick, game.pixel, game.rare, game.raster, game.builder.pool) = first;
    game.builder.pool.extend(&game.calm);
    game.features(4);
    game.finish()
}

/// A game beside a counter on a slow clock, which registers on a second fast clock listen to.
pub fn game_beside_a_listener(seed: u64) -> Design {
    let mut game = Game::new(seed);
    game.features(4);
    let (always, [fast, slow]) = (game.tick.enable, [game.builder.choose(&[5000, 10_000]), 125_000]);
    let [listens, talks] = [fast, slow].map(|half| Beat { clock: game.builder.clock(half), enable: always });
    let period = game.builder.rng.u64(2..5);
    let (count, wrap) = game.divided(talks, period);
    let said = (0..3).fold(count, |value, _| game.delayed(value, talks));
    let heard = game.delayed(said, listens);
    let heard = game.delayed(heard, listens);
    let news = game.delayed(game.calm[0], wrap);
    game.builder.watch(heard);
    let net = if game.builder.one_in(4) { heard } else { news };
    game.builder.offer(net);
    game.features(4);
    game.finish()
}

impl Game {
    fn new(seed: u64) -> Game {
        let mut builder = Builder::new(seed);
        let always = builder.graph().ones(1);
        let tick = Beat { clock: always, enable: always };
        let reset = builder.netlist.add_input("reset", 1).1;
        builder.inputs();
        let calm = builder.pool.clone();
        let mut game = Game { builder, reset, tick, pixel: tick, rare: Vec::new(), raster: Vec::new(), calm };
        game.start(5000);
        game
    }

    /// Goes on with a new clock and a raster on it.
    fn start(&mut self, half_period: u64) {
        self.tick.clock = self.builder.clock(half_period);
        (self.pixel, self.rare, self.raster) = (self.tick, Vec::new(), Vec::new());
        if !self.builder.one_in(5) {
            let period = self.builder.choose(&[2, 2, 3, 4, 4, 4, 5, 6, 7, 8]);
            self.pixel = self.divided(self.tick, period).1;
        }
        self.raster();
    }

    fn features(&mut self, below: u8) {
        for _ in 0..self.builder.rng.u8(2..below) {
            let net = self.feature();
            self.builder.offer(net);
        }
    }

    fn finish(mut self) -> Design {
        self.picture();
        for _ in 0..self.builder.rng.u8(..3) {
            let net = self.builder.pick();
            self.builder.watch(net);
        }
        self.builder.finish()
    }

    fn raster(&mut self) {
        let longest = self.builder.choose(&[100, 400, 800, 1400]);
        let sizes = [self.builder.rng.u64(longest / 4..=longest), self.builder.rng.u64(3..10)];
        let mut beat = self.pixel;
        for size in sizes {
            let (count, wrap) = self.divided(beat, size);
            self.raster.push((self.builder.offer(count), size));
            self.rare.push(wrap);
            beat = wrap;
            let sync = self.span(count, size);
            let sync = if self.builder.rng.bool() { self.delayed(sync, self.pixel) } else { sync };
            self.builder.watch(sync);
        }
        self.calm.push(self.raster[1].0);
    }

    /// Writes a register in one of the ways that people do, perhaps with a reset.
    fn update(&mut self, register: Net, beat: Beat, value: Net) {
        let builder = &mut self.builder;
        let (clock, always) = (Trigger::Rise(beat.clock), self.tick.enable);
        let (enable, value) = match builder.rng.bool() {
            true => (beat.enable, value),
            false => (always, builder.graph().mux(beat.enable, value, register)),
        };
        builder.write(register, clock, enable, value);
        if let Some(trigger) = builder.choose(&[None, None, Some(clock), Some(Trigger::Level)]) {
            let zero = builder.netlist.graph.zero(builder.width_of(register));
            builder.write(register, trigger, self.reset, zero);
        }
    }

    fn gated(&mut self, beat: Beat, condition: Net) -> Beat {
        Beat { enable: self.builder.graph().and(beat.enable, condition), ..beat }
    }

    fn fast_beat(&mut self) -> Beat {
        if self.builder.one_in(4) { self.tick } else { self.pixel }
    }

    fn rare_beat(&mut self) -> Beat {
        self.builder.choose(&self.rare)
    }

    /// Compares with a constant, in the width of an integer if that is more.
    fn compare(&mut self, op: Binary, a: Net, bound: u64) -> Net {
        let graph = self.builder.graph();
        let width = graph.width(a).max(32);
        let (a, bound) = (graph.resize(a, width), graph.number(width, bound));
        graph.binary(op, a, bound)
    }

    /// A counter with `period` values, up or down, and a beat that comes once each time round.
    fn divided(&mut self, beat: Beat, period: u64) -> (Net, Beat) {
        let stride = if period > 8 { self.builder.choose(&[1, 1, 1, 1, 1, 2, 3]) } else { 1 };
        let top = (period - 1) * stride;
        let width = (top.ilog2() + 1).max(self.builder.choose(&[1, 1, 1, 11, 32]));
        let count = self.builder.register("count", Bits::zero(width));
        let (wraps, restart, step) = match self.builder.rng.u8(..4) {
            0 => (self.compare(Binary::Eq, count, 0), top, -(stride as i64)),
            1 => {
                let below = self.compare(Binary::Lt, count, top);
                (self.builder.graph().not(below), 0, stride as i64)
            }
            _ => (self.compare(Binary::Eq, count, top), 0, stride as i64),
        };
        let mut next = self.builder.offset(count, step);
        if stride > 1 || period != 1 << width {
            let restart = self.builder.graph().number(width, restart);
            next = self.builder.graph().mux(wraps, restart, next);
        }
        self.update(count, beat, next);
        let clock = match self.builder.rng.u8(..7) {
            0 => self.builder.graph().slice(count, top.ilog2(), 1),
            1 => self.delayed(wraps, beat),
            2 => self.builder.graph().not(wraps),
            _ => return (count, self.gated(beat, wraps)),
        };
        (count, Beat { clock, ..self.tick })
    }

    fn delayed(&mut self, net: Net, beat: Beat) -> Net {
        let stage = self.builder.any_register("stage", self.builder.width_of(net));
        self.update(stage, beat, net);
        stage
    }

    /// Whether a counter lies in a range that is fixed, or that starts at a calm value.
    fn span(&mut self, count: Net, size: u64) -> Net {
        let builder = &mut self.builder;
        let (first, length) = (builder.rng.u64(..size), builder.rng.u64(1..=size / 2));
        let start = if builder.rng.bool() {
            let calm = builder.choose(&self.calm);
            builder.fit(calm, size.ilog2())
        } else {
            builder.graph().number(32, first)
        };
        let width = builder.choose(&[size.ilog2() + 1, 32]);
        let [count, start] = [count, start].map(|net| builder.graph().resize(net, width));
        if builder.one_in(3) {
            let distance = builder.graph().binary(Binary::Sub, count, start);
            builder.offer(distance);
            return self.compare(Binary::Lt, distance, length);
        }
        let end = builder.offset(start, length as i64);
        let graph = builder.graph();
        let (early, inside) = (graph.binary(Binary::Lt, count, start), graph.binary(Binary::Lt, count, end));
        let started = graph.not(early);
        graph.and(started, inside)
    }

    fn rectangle(&mut self) -> Net {
        let [across, down] = [self.raster[0], self.raster[1]].map(|(count, size)| self.span(count, size));
        self.builder.graph().and(across, down)
    }

    /// Layers of colour, each shown inside its rectangle or under its condition.
    fn picture(&mut self) {
        let width = self.builder.choose(&[3, 8, 12]);
        let mut colour = self.builder.operand(width);
        for _ in 0..self.builder.rng.u8(1..4) {
            let shown = if self.builder.rng.bool() { self.rectangle() } else { self.builder.condition() };
            let layer = self.builder.operand(width);
            colour = self.builder.graph().mux(shown, layer, colour);
        }
        let colour = if self.builder.rng.bool() { self.delayed(colour, self.pixel) } else { colour };
        self.builder.watch(colour);
    }
}
