//! Circuits with no purpose: every kind of clock and state, wired at random.

use super::Design;
use super::builder::Builder;
use crate::{Binary, Bits, Net, Trigger};

/// Combinational logic, with every expression watched.
pub fn logic(seed: u64) -> Design {
    let mut builder = Builder::new(seed);
    builder.inputs();
    for _ in 0..builder.rng.u8(1..30) {
        let net = builder.expression();
        builder.watch(net);
    }
    builder.finish()
}

/// Logic, registers, latches, loops and memories on one or more clocks. Now and then it never settles.
pub fn circuit(seed: u64) -> Design {
    let mut builder = Builder::new(seed);
    let mut clocks = Vec::new();
    for _ in 0..builder.choose(&[1, 1, 2, 3]) {
        let half_period = builder.choose(&[5000, 5000, 10_000, 20_000, 7000, 4630, 19_861]);
        clocks.push(builder.clock(half_period));
    }
    if builder.one_in(6) {
        builder.offer(clocks[0]);
    }
    builder.inputs();
    let reset = builder.netlist.add_input("reset", 1).1;
    let (mut registers, mut memories) = (Vec::new(), Vec::new());
    for _ in 0..builder.rng.u8(1..8) {
        let width = builder.width();
        let register = builder.any_register("state", width);
        registers.push(builder.offer(register));
    }
    for _ in 0..builder.choose(&[0, 0, 1, 2]) {
        let (width, depth) = (builder.width(), builder.rng.usize(1..20));
        memories.push(builder.memory("memory", width, depth));
    }
    let plain = builder.one_in(3);
    for _ in 0..builder.rng.u8(2..25) {
        let net = match builder.rng.u8(..20) {
            0..=2 if !memories.is_empty() => {
                let memory = builder.choose(&memories);
                let address = builder.address(memory);
                builder.netlist.read(memory, address)
            }
            3 if !plain => {
                let enable = if builder.one_in(3) { builder.choose(&clocks) } else { builder.condition() };
                builder.latch(enable)
            }
            4 if !plain => builder.combinational_loop(),
            8 if !plain => {
                let pin = if builder.one_in(3) { builder.choose(&clocks) } else { builder.condition() };
                let seen = builder.settled(pin);
                clocks.push(seen);
                seen
            }
            5..=7 if !plain => {
                let source = builder.choose(&clocks);
                clocks.push(builder.derived_clock(source));
                continue;
            }
            _ => builder.expression(),
        };
        builder.offer(net);
    }
    for &register in &registers {
        builder.drive_register(register, &clocks, reset);
    }
    for &memory in &memories {
        for _ in 0..builder.rng.u8(..3) {
            let (clock, enable, address) =
                (builder.choose(&clocks), builder.enable(), builder.address(memory));
            builder.write_memory(memory, clock, enable, address);
        }
    }
    for _ in 0..builder.rng.u8(1..5) {
        let net = if builder.one_in(8) { builder.choose(&clocks) } else { builder.pick() };
        builder.watch(net);
    }
    builder.finish()
}

impl Builder {
    fn enable(&mut self) -> Net {
        if self.rng.bool() { self.graph().ones(1) } else { self.condition() }
    }

    /// A clock that is inverted, gated, switched or divided, or that is any signal at all.
    fn derived_clock(&mut self, source: Net) -> Net {
        match self.rng.u8(..7) {
            0 | 1 => self.graph().not(source),
            2 => {
                let (op, gate) = (self.choose(&[Binary::And, Binary::Or, Binary::Xor]), self.condition());
                self.graph().binary(op, source, gate)
            }
            3 => {
                let (select, other) = (self.condition(), self.condition());
                self.graph().mux(select, source, other)
            }
            4 => self.condition(),
            _ => {
                let width = self.rng.u32(1..4);
                let count = self.any_register("divider", width);
                let (next, always) = (self.offset(count, 1), self.graph().ones(1));
                self.write(count, Trigger::Rise(source), always, next);
                self.offer(count);
                self.fit(count, 1)
            }
        }
    }

    /// `a + by`
    pub(super) fn offset(&mut self, a: Net, by: i64) -> Net {
        let by = Bits::from_i64(self.width_of(a), by);
        let by = self.graph().constant(by);
        self.graph().binary(Binary::Add, a, by)
    }

    /// A pin as a chip outside sees it.
    pub(super) fn settled(&mut self, pin: Net) -> Net {
        let (seen, always) = (self.any_register("seen", self.width_of(pin)), self.graph().ones(1));
        self.write(seen, Trigger::Settled, always, pin);
        seen
    }

    fn combinational_loop(&mut self) -> Net {
        let width = self.width();
        let cut = self.register("loop", Bits::zero(width));
        let (a, b) = (self.operand(width), self.operand(width));
        let value = match self.rng.u8(..20) {
            0 => self.graph().xor(cut, a),
            1..=6 => {
                let hold = self.condition();
                self.graph().mux(hold, cut, a)
            }
            7..=12 => {
                let kept = self.graph().and(cut, a);
                self.graph().or(kept, b)
            }
            // A carry chain: it settles after as many rounds as it has bits.
            _ => {
                let one = self.graph().ones(1);
                let carried = self.graph().binary(Binary::Shl, cut, one);
                self.graph().xor(carried, a)
            }
        };
        let always = self.graph().ones(1);
        self.write(cut, Trigger::Loop, always, value);
        cut
    }

    fn drive_register(&mut self, register: Net, clocks: &[Net], reset: Net) {
        let width = self.width_of(register);
        for _ in 0..self.choose(&[1, 1, 1, 1, 2, 3]) {
            let (clock, enable, other) = (self.choose(clocks), self.enable(), self.operand(width));
            let value = match self.rng.u8(..6) {
                0 => self.offset(register, 1),
                1 => self.graph().binary(Binary::Add, register, other),
                2 => self.graph().xor(register, other),
                _ => other,
            };
            self.write(register, Trigger::Rise(clock), enable, value);
        }
        for _ in 0..self.choose(&[0, 0, 0, 0, 1, 1, 2]) {
            let active = if self.one_in(3) { self.condition() } else { reset };
            let value = if self.one_in(6) { self.operand(width) } else { self.constant(width) };
            self.write(register, Trigger::Level, active, value);
        }
        // A second block that writes the register comes after the first one's reset.
        if self.one_in(4) {
            let (clock, enable, value) = (self.choose(clocks), self.enable(), self.operand(width));
            self.write(register, Trigger::Rise(clock), enable, value);
        }
    }
}
