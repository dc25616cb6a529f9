//! Rewrites of gates and multiplexers.

use crate::Binary::{self, And, Or, Xor};
use crate::{Graph, Net, Op};

const MAX_FLAGS: u32 = 16;

impl Graph {
    pub(super) fn rewrite_not(&mut self, a: Net) -> Option<Net> {
        match self.op(a) {
            Op::Not(inner) => Some(inner),
            Op::Concat(high, low) if self.is_constant(high) || self.is_constant(low) => {
                let parts = [self.not(high), self.not(low)];
                Some(self.concat(&parts))
            }
            Op::SignExtend(inner) => {
                let inner = self.not(inner);
                Some(self.resize_signed(inner, self.width(a)))
            }
            _ => None,
        }
    }

    pub(super) fn rewrite_bitwise(&mut self, op: Binary, a: Net, b: Net) -> Option<Net> {
        let width = self.width(a);
        Some(match op {
            And if self.is_zero(b) => b,
            And if self.is_ones(b) || a == b => a,
            And if self.opposite(a, b) => self.zero(width),
            Or | Xor if self.is_zero(b) => a,
            Or if self.is_ones(b) || a == b => b,
            Or | Xor if self.opposite(a, b) => self.ones(width),
            Xor if self.is_ones(b) => self.not(a),
            Xor if a == b => self.zero(width),
            _ => {
                let needed = match op {
                    And => self.significant(a).min(self.significant(b)),
                    _ => self.widest(a, b),
                };
                return (self.absorb(op, a, b))
                    .or_else(|| self.absorb(op, b, a))
                    .or_else(|| self.narrowed(op, a, b, needed))
                    .or_else(|| self.piecewise(op, a, b));
            }
        })
    }

    /// Rules that look inside `b`.
    fn absorb(&mut self, op: Binary, a: Net, b: Net) -> Option<Net> {
        let width = self.width(a);
        Some(match (op, self.op(b)) {
            (And, Op::Binary(And, x, y)) | (Or, Op::Binary(Or, x, y)) if a == x || a == y => b,
            (And, Op::Binary(Or, x, y)) | (Or, Op::Binary(And, x, y)) if a == x || a == y => a,
            (And, Op::Binary(And, x, y)) if self.opposite(a, x) || self.opposite(a, y) => self.zero(width),
            (Or, Op::Binary(Or, x, y)) if self.opposite(a, x) || self.opposite(a, y) => self.ones(width),
            (Xor, Op::Binary(Xor, x, y)) if a == x => y,
            (Xor, Op::Binary(Xor, x, y)) if a == y => x,
            (And, Op::SignExtend(bit)) if self.width(bit) == 1 => {
                let zero = self.zero(width);
                self.mux(bit, a, zero)
            }
            _ => return None,
        })
    }

    /// A gate between a concatenation and a constant is a gate on each part.
    fn piecewise(&mut self, op: Binary, a: Net, b: Net) -> Option<Net> {
        let Op::Concat(high, low) = self.op(a) else { return None };
        self.is_constant(b).then(|| {
            let (b_high, b_low) = self.halves(b, self.width(low));
            let parts = [self.binary(op, high, b_high), self.binary(op, low, b_low)];
            self.concat(&parts)
        })
    }

    pub(super) fn rewrite_mux(&mut self, select: Net, a: Net, b: Net) -> Option<Net> {
        Some(match (self.op(select), self.op(a), self.op(b)) {
            _ if a == b || self.is_ones(select) => a,
            _ if self.is_zero(select) => b,
            (Op::Not(inverse), ..) => self.mux(inverse, b, a),
            (_, Op::Mux(inner, a, _), _) if inner == select => self.mux(select, a, b),
            (_, _, Op::Mux(inner, _, b)) if inner == select => self.mux(select, a, b),
            _ if self.width(a) == 1 => return self.mux_as_gate(select, a, b),
            _ => {
                return (self.narrowed_mux(select, a, b))
                    .or_else(|| self.factored_mux(select, a, b))
                    .or_else(|| self.flags(select, a, b));
            }
        })
    }

    fn mux_as_gate(&mut self, select: Net, a: Net, b: Net) -> Option<Net> {
        let (op, inverted, other) = match () {
            _ if self.is_ones(a) || a == select => (Or, false, b),
            _ if self.is_zero(b) || b == select => (And, false, a),
            _ if self.is_zero(a) => (And, true, b),
            _ if self.is_ones(b) => (Or, true, a),
            _ => return self.flags(select, a, b),
        };
        let select = if inverted { self.not(select) } else { select };
        Some(self.binary(op, select, other))
    }

    /// `if (a) if (b) flag = 1` is a gate on the flag, and the same for each of a few flags in a vector. A loop of those
    /// then leaves one chain of gates for each flag, which can become a tree.
    fn flags(&mut self, select: Net, a: Net, b: Net) -> Option<Net> {
        if self.width(a) > MAX_FLAGS {
            return None;
        }
        match self.op(a) {
            Op::Concat(high, low) => {
                let (b_high, b_low) = self.halves(b, self.width(low));
                let parts = [self.flags(select, high, b_high)?, self.flags(select, low, b_low)?];
                Some(self.concat(&parts))
            }
            Op::Binary(Or, x, y) if self.width(a) == 1 && (x == b || y == b) => {
                let sets = self.and(select, if x == b { y } else { x });
                Some(self.or(sets, b))
            }
            _ => None,
        }
    }

    fn narrowed_mux(&mut self, select: Net, a: Net, b: Net) -> Option<Net> {
        let width = self.width(a);
        let signed = self.widest(a, b) == width;
        let needed = if signed { self.widest_signed(a, b) } else { self.widest(a, b) };
        // Narrowing a choice of colours would only put wiring between it and the next multiplexer.
        if needed == width || (self.is_constant(a) && self.is_constant(b) && width <= 16) {
            return None;
        }
        let (a, b) = (self.resize(a, needed), self.resize(b, needed));
        let narrow = self.mux(select, a, b);
        Some(if signed { self.resize_signed(narrow, width) } else { self.resize(narrow, width) })
    }

    /// Bits that are the same in both arms go round the multiplexer, as after `if (c) vector[3] = x`.
    fn factored_mux(&mut self, select: Net, a: Net, b: Net) -> Option<Net> {
        let ((Op::Concat(_, low), _) | (_, Op::Concat(_, low))) = (self.op(a), self.op(b)) else {
            return None;
        };
        let at = self.width(low);
        let ((a_high, a_low), (b_high, b_low)) = (self.halves(a, at), self.halves(b, at));
        (a_high == b_high || a_low == b_low).then(|| {
            let parts = [self.mux(select, a_high, b_high), self.mux(select, a_low, b_low)];
            self.concat(&parts)
        })
    }
}
