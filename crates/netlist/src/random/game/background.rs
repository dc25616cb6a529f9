//! What runs all the time beside a game, and is seldom looked at.

use super::Game;
use crate::random::Design;
use crate::{Binary, MemoryWrite, Net};

pub fn game_with_background(seed: u64) -> Design {
    let mut game = Game::new(seed);
    for _ in 0..game.builder.rng.u8(2..6) {
        let beat = game.fast_beat();
        let net = match game.builder.rng.u8(..5) {
            0 => game.timer(),
            1 => game.sequencer(),
            2 => game.machine(),
            _ => {
                // A short one would soon have an orbit.
                let width = game.builder.rng.u32(16..=64);
                game.shift_register(beat, width)
            }
        };
        let sample = game.delayed(net, game.rare[1]);
        game.calm.push(game.builder.offer(sample));
    }
    game.features(4);
    game.finish()
}

/// A game beside processors that wait in short loops.
pub fn game_with_pollers(seed: u64) -> Design {
    let mut game = Game::new(seed);
    for _ in 0..game.builder.rng.u8(1..3) {
        let net = if game.builder.one_in(4) { game.scribbler() } else { game.poller() };
        let sample = game.delayed(net, game.rare[1]);
        game.builder.offer(sample);
    }
    game.features(3);
    game.finish()
}

impl Game {
    /// A sequencer that pushes its states on a stack and reads them back, with much logic behind it.
    fn poller(&mut self) -> Net {
        let (beat, builder) = (self.fast_beat(), &mut self.builder);
        let (state, order) = (builder.any_register("state", 4), builder.memory("order", 4, 16));
        let (popped, stack) = (builder.any_register("popped", 4), builder.memory("stack", 4, 4));
        let (calm, polled) = (builder.choose(&self.calm), builder.choose(&[0, 1, 2, 3, 20]));
        let (calm, low) = (builder.fit(calm, 4), builder.graph().slice(state, 0, 2));
        let polls = self.compare(Binary::Eq, low, polled);
        let (mut nets, length) = (vec![state, popped], self.builder.choose(&[1, 1, 300]));
        self.mix(&mut nets, length);
        let (builder, mixed) = (&mut self.builder, nets[nets.len() - 1]);
        let (next, top) = (builder.netlist.read(order, mixed), builder.netlist.read(stack, low));
        let graph = builder.graph();
        let (next, address, mask) = (graph.mux(polls, calm, next), graph.slice(state, 2, 2), graph.ones(4));
        let push = MemoryWrite { clock: beat.clock, enable: beat.enable, address, value: mixed, mask };
        builder.netlist.memories[stack.index()].writes.push(push);
        self.update(state, beat, next);
        self.update(popped, beat, top);

        nets.extend([top, calm]);
        for _ in 0..self.builder.rng.u8(1..4) {
            self.mix(&mut nets, 40);
            nets.push(self.delayed(nets[nets.len() - 1], beat));
        }
        let (last, pair) = (nets[nets.len() - 1], [(); 2].map(|()| self.builder.choose(&nets)));
        let address = self.builder.graph().concat(&pair);
        let selected = self.compare(Binary::Eq, address, 1);
        let write = self.gated(beat, selected);
        let output = self.delayed(last, write);
        let shown = self.builder.choose(&[output, output, last, top]);
        self.builder.watch(shown);
        output
    }

    /// A generator that writes all over a memory, which is read where another register that it drives points.
    fn scribbler(&mut self) -> Net {
        let beat = self.fast_beat();
        let (state, memory) = (self.shift_register(beat, 8), self.builder.memory("notes", 4, 16));
        let graph = self.builder.graph();
        let ([address, value, place], mask) =
            ([4, 0, 2].map(|low| graph.slice(state, low, 4)), graph.ones(4));
        let store = MemoryWrite { clock: beat.clock, enable: beat.enable, address, value, mask };
        self.builder.netlist.memories[memory.index()].writes.push(store);
        let pointer = self.builder.any_register("pointer", 4);
        let next = if self.builder.rng.bool() { place } else { self.builder.graph().xor(pointer, place) };
        self.update(pointer, beat, next);
        let word = self.builder.netlist.read(memory, pointer);
        self.builder.watch(word);
        word
    }

    /// Adds a chain of operators, each on the net before and on an earlier one.
    fn mix(&mut self, nets: &mut Vec<Net>, count: usize) {
        for _ in 0..count {
            let (last, other) = (nets[nets.len() - 1], self.builder.choose(nets));
            let op = self.builder.choose(&[Binary::Add, Binary::Add, Binary::Xor, Binary::Sub]);
            let other = if other == last { nets[0] } else { other };
            nets.push(self.builder.graph().binary(op, last, other));
        }
    }

    /// A slow counter of which only a few comparisons are used.
    pub(super) fn timer(&mut self) -> Net {
        let (beat, period) = (self.fast_beat(), self.builder.rng.u64(5000..20_000));
        let (count, wrap) = self.divided(beat, period);
        self.rare.push(wrap);
        let (low, width) = (self.builder.rng.u32(..12), self.builder.width_of(count));
        let upper = self.builder.graph().slice(count, low, width - low);
        let calm = self.builder.choose(&self.calm);
        let bound = match self.builder.rng.bool() {
            true => self.builder.fit(calm, width - low),
            false => self.builder.netlist.graph.number(width - low, self.builder.rng.u64(..period) >> low),
        };
        let (op, [a, b]) = (
            self.builder.choose(&[Binary::Eq, Binary::Lt]),
            self.builder.choose(&[[upper, bound], [bound, upper]]),
        );
        let passed = self.builder.graph().binary(op, a, b);
        self.calm.push(passed);
        passed
    }

    /// A state machine that goes round, and looks at something else in some of its states.
    pub(super) fn sequencer(&mut self) -> Net {
        let (beat, builder) = (self.fast_beat(), &mut self.builder);
        let (state, order) = (builder.any_register("state", 4), builder.memory("order", 4, 16));
        let (next, other, polled) =
            (builder.netlist.read(order, state), builder.operand(4), builder.rng.u64(..16));
        let polls = self.compare(Binary::Eq, state, polled);
        let next = self.builder.graph().mux(polls, other, next);
        self.update(state, beat, next);
        state
    }

    /// Few registers with much logic between them, which now and then write to others.
    fn machine(&mut self) -> Net {
        let beat = if self.builder.one_in(3) { self.burst().1 } else { self.fast_beat() };
        let width = self.builder.choose(&[2, 4, 8]);
        let registers: Vec<_> = (0..3).map(|_| self.builder.any_register("machine", width)).collect();
        let (mut nets, calm) = (registers.clone(), self.builder.choose(&self.calm));
        nets.push(self.builder.fit(calm, width));
        for register in registers {
            self.mix(&mut nets, 100);
            self.update(register, beat, nets[nets.len() - 1]);
        }
        let mut output = nets[0];
        for _ in 0..self.builder.rng.u8(1..4) {
            let parts: Vec<_> =
                (0..self.builder.rng.u32(8..14) / width).map(|_| self.builder.choose(&nets)).collect();
            let (address, value) = (self.builder.graph().concat(&parts), self.builder.choose(&nets));
            let selected = self.compare(Binary::Eq, address, 1);
            let write = self.gated(beat, selected);
            let beat = if self.builder.one_in(3) { beat } else { write };
            output = self.delayed(value, beat);
            self.builder.offer(output);
        }
        if self.builder.one_in(3) {
            let net = self.builder.choose(&nets);
            self.builder.watch(net);
        }
        output
    }
}
