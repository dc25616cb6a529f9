//! The things that games are made of, each in the several ways that people write it.

use super::{Beat, Game};
use crate::{Binary, Bits, Net, Trigger};

impl Game {
    pub(super) fn feature(&mut self) -> Net {
        match self.builder.rng.u8(..25) {
            0..=2 => self.builder.expression(),
            3 | 4 => self.rectangle(),
            5 | 6 => {
                let (net, mut beat) = (self.builder.pick(), self.fast_beat());
                if self.builder.one_in(3) {
                    let condition =
                        if self.builder.rng.bool() { self.rectangle() } else { self.builder.condition() };
                    beat = self.gated(beat, condition);
                }
                (0..self.builder.rng.u8(1..4)).fold(net, |net, _| self.delayed(net, beat))
            }
            7 | 8 => self.table(),
            9..=11 => self.variable(),
            12 => self.collision(),
            13 => {
                let beat = if self.builder.rng.bool() { self.burst().1 } else { self.fast_beat() };
                let width = self.builder.width().max(3);
                self.shift_register(beat, width)
            }
            14 => self.frame_buffer(),
            15 => self.processor(),
            16 => self.debouncer(),
            17 => {
                let (beat, period) =
                    (self.fast_beat(), self.builder.choose(&[3, 10, 16, 100, 1024, 5000, 9000, 17_000]));
                let (count, wrap) = self.divided(beat, period);
                self.rare.extend((period >= 100).then_some(wrap));
                count
            }
            18 => self.accumulator(),
            19 => {
                let enable = self.rectangle();
                self.builder.latch(enable)
            }
            20 => self.ripple(),
            21 | 22 => self.timer(),
            23 => self.sequencer(),
            _ => self.other_domain(),
        }
    }

    /// Toggling bits, each the clock of the next.
    fn ripple(&mut self) -> Net {
        let mut beat = self.fast_beat();
        for _ in 0..self.builder.rng.u8(2..12) {
            let bit = self.builder.any_register("ripple", 1);
            let toggled = self.builder.graph().not(bit);
            self.update(bit, beat, toggled);
            beat = Beat { clock: self.builder.choose(&[bit, toggled]), ..self.tick };
        }
        beat.clock
    }

    /// The number of the tile under the beam.
    fn tile(&mut self) -> Net {
        let (size, columns) = (self.builder.choose(&[1, 8, 10, 16, 20]), self.builder.choose(&[8, 10, 32]));
        let graph = self.builder.graph();
        let [x, y] = [0, 1].map(|axis| graph.resize(self.raster[axis].0, 32));
        let (size, columns) = (graph.number(32, size), graph.number(32, columns));
        let (column, row) = (graph.binary(Binary::Div, x, size), graph.binary(Binary::Mul, y, columns));
        graph.binary(Binary::Add, row, column)
    }

    /// A read of a table, or of one bit of a vector.
    fn table(&mut self) -> Net {
        let tile = self.tile();
        let builder = &mut self.builder;
        if builder.one_in(3) {
            let board = builder.choose(&self.calm);
            let shifted = builder.graph().binary(Binary::Shr, board, tile);
            return builder.graph().slice(shifted, 0, 1);
        }
        let (width, depth) = (builder.width(), builder.rng.usize(2..300));
        let table = builder.memory("table", width, depth);
        let address = if builder.rng.bool() { tile } else { builder.address(table) };
        builder.netlist.read(table, address)
    }

    /// A register that changes once in a line or a frame.
    fn variable(&mut self) -> Net {
        let beat = self.rare_beat();
        let builder = &mut self.builder;
        let width = builder.width();
        let variable = builder.any_register("variable", width);
        builder.offer(variable);
        let other = builder.expression();
        let (moved, other) = (builder.offset(variable, 3), builder.fit(other, width));
        let choice = builder.condition();
        let next = builder.graph().mux(choice, moved, other);
        self.update(variable, beat, next);
        self.calm.push(variable);
        variable
    }

    /// A flag that the picture sets and a rare beat clears.
    fn collision(&mut self) -> Net {
        let flag = self.builder.register("hit", false.into());
        let (inside, condition) = (self.rectangle(), self.builder.condition());
        let hit = self.builder.graph().and(inside, condition);
        let (set, clear) = (self.gated(self.pixel, hit), self.rare_beat());
        let zero = self.builder.graph().zero(1);
        self.builder.write(flag, Trigger::Rise(set.clock), set.enable, self.tick.enable);
        self.builder.write(flag, Trigger::Rise(clear.clock), clear.enable, zero);
        self.calm.push(flag);
        flag
    }

    /// A countdown that starts now and then, and the beat on which it runs.
    pub(super) fn burst(&mut self) -> (Net, Beat) {
        let (beat, length) = (self.fast_beat(), self.builder.choose(&[3, 20, 200, 1500, 4000]));
        let [(x, _), (y, _)] = [self.raster[0], self.raster[1]];
        let (across, down) = (self.compare(Binary::Eq, x, 6), self.compare(Binary::Eq, y, 0));
        let builder = &mut self.builder;
        let other = if builder.rng.bool() { down } else { builder.condition() };
        let left = builder.register("left", Bits::zero(12));
        let fewer = builder.offset(left, -1);
        let graph = builder.graph();
        let (start, length, busy) = (graph.and(across, other), graph.number(12, length), graph.any(left));
        let idle = graph.mux(start, length, left);
        let next = graph.mux(busy, fewer, idle);
        self.update(left, beat, next);
        (left, self.gated(beat, busy))
    }

    /// A shift register with feedback, which no stride predicts.
    pub(super) fn shift_register(&mut self, beat: Beat, width: u32) -> Net {
        let builder = &mut self.builder;
        let (state, taps) = (builder.any_register("lfsr", width), builder.constant(width));
        let graph = builder.graph();
        let (tapped, kept) = (graph.and(state, taps), graph.slice(state, 0, width - 1));
        let parity = graph.parity(tapped);
        let feedback = graph.not(parity);
        let next = graph.concat(&[kept, feedback]);
        let flipped = graph.xor(next, taps);
        let (top, is_galois) = (graph.slice(state, width - 1, 1), builder.rng.bool());
        let next = if is_galois { builder.graph().mux(top, flipped, next) } else { next };
        self.update(state, beat, next);
        state
    }

    /// A memory that the raster reads, written in bursts, on every pixel or rarely.
    fn frame_buffer(&mut self) -> Net {
        let (width, depth) = (self.builder.width(), self.builder.rng.usize(4..300));
        let (memory, tile) = (self.builder.memory("buffer", width, depth), self.tile());
        let shown = self.builder.netlist.read(memory, tile);
        self.builder.offer(shown);
        for _ in 0..self.builder.choose(&[1, 1, 2]) {
            let (address, beat) = match self.builder.rng.u8(..4) {
                0 => (self.builder.address(memory), self.rare_beat()),
                1 => (self.tile(), self.pixel),
                _ => self.burst(),
            };
            self.builder.write_memory(memory, beat.clock, beat.enable, address);
        }
        shown
    }

    /// A state machine that follows a program in a table, and works on an accumulator and a memory.
    fn processor(&mut self) -> Net {
        let beat = if self.builder.rng.bool() { self.burst().1 } else { self.fast_beat() };
        let builder = &mut self.builder;
        let (counter, sum) = (builder.register("pc", Bits::zero(4)), builder.any_register("sum", 8));
        let (program, data) = (builder.memory("program", 8, 16), builder.memory("data", 8, 8));
        let instruction = builder.netlist.read(program, counter);
        let (address, operation) = (builder.fit(instruction, 3), builder.fit(instruction, 2));
        let loaded = builder.netlist.read(data, address);
        let added = builder.graph().binary(Binary::Add, sum, loaded);
        let results = [added, instruction, builder.operand(8), sum];
        let result = builder.graph().select(operation, &results);
        builder.pool.extend([instruction, sum]);
        let (taken, stores) = (builder.condition(), builder.fit(instruction, 1));
        let (target, following) = (builder.fit(instruction, 4), builder.offset(counter, 1));
        let next = builder.graph().mux(taken, target, following);
        self.update(counter, beat, next);
        self.update(sum, beat, result);
        let store = self.gated(beat, stores);
        self.builder.write_memory(data, store.clock, store.enable, address);
        let beat = self.rare_beat();
        let output = self.delayed(sum, beat);
        self.calm.push(output);
        output
    }

    /// Follows a bit once it has differed for a while.
    fn debouncer(&mut self) -> Net {
        let (beat, button) = (self.fast_beat(), self.builder.choose(&self.calm));
        let button = self.builder.fit(button, 1);
        let (button, patience) = (self.delayed(button, beat), self.builder.rng.u64(2..3000));
        let steady = self.builder.register("steady", false.into());
        let waited = self.builder.register("waited", Bits::zero(12));
        let (longer, done) = (self.builder.offset(waited, 1), self.compare(Binary::Eq, waited, patience));
        let graph = self.builder.graph();
        let (same, zero) = (graph.equal(button, steady), graph.zero(12));
        let next = graph.mux(same, zero, longer);
        self.update(waited, beat, next);
        let accept = self.gated(beat, done);
        self.update(steady, accept, button);
        self.calm.push(steady);
        self.rare.push(Beat { clock: steady, ..self.tick });
        steady
    }

    /// A counter that overflows freely, by a stride that is constant or calm.
    fn accumulator(&mut self) -> Net {
        let (mut beat, width) = (self.fast_beat(), self.builder.width());
        if self.builder.one_in(3) {
            let inside = self.rectangle();
            beat = self.gated(beat, inside);
        }
        let builder = &mut self.builder;
        let (phase, calm) = (builder.any_register("phase", width), builder.choose(&self.calm));
        let stride = if builder.rng.bool() { builder.fit(calm, width) } else { builder.constant(width) };
        let op = builder.choose(&[Binary::Add, Binary::Sub]);
        let next = builder.graph().binary(op, phase, stride);
        self.update(phase, beat, next);
        phase
    }

    /// A counter or a copy on the falling edge, or on a clock of its own.
    fn other_domain(&mut self) -> Net {
        let clock = match self.builder.choose(&[0, 0, 10_000, 7692, 19_861, 1_000_000]) {
            0 => self.builder.graph().not(self.pixel.clock),
            half_period => self.builder.clock(half_period),
        };
        let (beat, net) = (Beat { clock, ..self.tick }, self.builder.pick());
        if self.builder.rng.bool() { self.divided(beat, 700).0 } else { self.delayed(net, beat) }
    }
}
