//! Ways to add logic to a graph. Signed operators are made of the unsigned ones.

use super::{Binary, Graph, Net, Op};
use crate::Bits;

impl Graph {
    /// The constant `value`, cut to `width`.
    pub fn number(&mut self, width: u32, value: u64) -> Net {
        self.constant(Bits::new(width, value))
    }

    pub fn zero(&mut self, width: u32) -> Net {
        self.number(width, 0)
    }

    pub fn ones(&mut self, width: u32) -> Net {
        self.constant(Bits::ones(width))
    }

    pub fn not(&mut self, a: Net) -> Net {
        self.add(Op::Not(a), self.width(a))
    }

    pub fn binary(&mut self, op: Binary, a: Net, b: Net) -> Net {
        debug_assert!(matches!(op, Binary::Shl | Binary::Shr) || self.width(a) == self.width(b));
        self.add(Op::Binary(op, a, b), op.width(self.width(a)))
    }

    pub fn and(&mut self, a: Net, b: Net) -> Net {
        self.binary(Binary::And, a, b)
    }

    pub fn or(&mut self, a: Net, b: Net) -> Net {
        self.binary(Binary::Or, a, b)
    }

    pub fn xor(&mut self, a: Net, b: Net) -> Net {
        self.binary(Binary::Xor, a, b)
    }

    pub fn equal(&mut self, a: Net, b: Net) -> Net {
        self.binary(Binary::Eq, a, b)
    }

    pub fn differ(&mut self, a: Net, b: Net) -> Net {
        let equal = self.equal(a, b);
        self.not(equal)
    }

    pub fn mux(&mut self, select: Net, one: Net, zero: Net) -> Net {
        debug_assert!(self.width(select) == 1 && self.width(one) == self.width(zero));
        self.add(Op::Mux(select, one, zero), self.width(one))
    }

    pub fn slice(&mut self, a: Net, low: u32, width: u32) -> Net {
        debug_assert!(low + width <= self.width(a));
        self.add(Op::Slice(a, low), width)
    }

    /// The highest bit.
    pub fn sign(&mut self, a: Net) -> Net {
        self.slice(a, self.width(a) - 1, 1)
    }

    /// One or more parts side by side, the highest first.
    pub fn concat(&mut self, parts: &[Net]) -> Net {
        if let [part] = parts {
            return *part;
        }
        let (high, low) = parts.split_at(parts.len() / 2);
        let (high, low) = (self.concat(high), self.concat(low));
        self.add(Op::Concat(high, low), self.width(high) + self.width(low))
    }

    /// Cut or zero-extended.
    pub fn resize(&mut self, a: Net, width: u32) -> Net {
        if width <= self.width(a) {
            return self.slice(a, 0, width);
        }
        let zeros = self.zero(width - self.width(a));
        self.concat(&[zeros, a])
    }

    /// Cut or sign-extended.
    pub fn resize_signed(&mut self, a: Net, width: u32) -> Net {
        if width <= self.width(a) { self.slice(a, 0, width) } else { self.add(Op::SignExtend(a), width) }
    }

    /// 1 when any bit is set.
    pub fn any(&mut self, a: Net) -> Net {
        let zero = self.zero(self.width(a));
        self.differ(a, zero)
    }

    /// 1 when every bit is set.
    pub fn all(&mut self, a: Net) -> Net {
        let ones = self.ones(self.width(a));
        self.equal(a, ones)
    }

    pub fn parity(&mut self, a: Net) -> Net {
        self.add(Op::Parity(a), 1)
    }

    pub fn negate(&mut self, a: Net) -> Net {
        let zero = self.zero(self.width(a));
        self.binary(Binary::Sub, zero, a)
    }

    /// `value` where `mask` is set, and `old` elsewhere.
    pub fn blend(&mut self, mask: Net, value: Net, old: Net) -> Net {
        let keep = self.not(mask);
        let (value, old) = (self.and(value, mask), self.and(old, keep));
        self.or(value, old)
    }

    pub fn less_signed(&mut self, a: Net, b: Net) -> Net {
        let width = self.significant_signed(a).max(self.significant_signed(b));
        let bias = Bits::new(width, 1).binary(Binary::Shl, &Bits::new(32, u64::from(width - 1)));
        let bias = self.constant(bias);
        let [a, b] = [a, b].map(|net| {
            let net = self.resize(net, width);
            self.binary(Binary::Add, net, bias)
        });
        self.binary(Binary::Lt, a, b)
    }

    /// Rounds towards zero.
    pub fn divide_signed(&mut self, a: Net, b: Net) -> Net {
        let (a_sign, b_sign) = (self.sign(a), self.sign(b));
        let sign = self.xor(a_sign, b_sign);
        self.on_magnitudes(Binary::Div, a, b, sign)
    }

    /// Takes the sign of `a`.
    pub fn remainder_signed(&mut self, a: Net, b: Net) -> Net {
        let sign = self.sign(a);
        self.on_magnitudes(Binary::Rem, a, b, sign)
    }

    /// Shifts copies of the sign in.
    pub fn shift_right_signed(&mut self, a: Net, distance: Net) -> Net {
        let width = self.width(a);
        if let Some(distance) = self.value(distance) {
            let low = distance.to_u64().unwrap_or(u64::MAX).min(u64::from(width - 1)) as u32;
            let kept = self.slice(a, low, width - low);
            return self.resize_signed(kept, width);
        }
        let sign = self.sign(a);
        let signs = self.resize_signed(sign, width);
        let flipped = self.xor(a, signs);
        let shifted = self.binary(Binary::Shr, flipped, distance);
        self.xor(shifted, signs)
    }

    /// `choices[index]`, or 0 past the end. There is at least one choice.
    pub fn select(&mut self, index: Net, choices: &[Net]) -> Net {
        let zero = self.zero(self.width(choices[0]));
        let mut level = choices.to_vec();
        let mut bit = 0;
        while level.len() > 1 && bit < self.width(index) {
            let select = self.slice(index, bit, 1);
            level = level
                .chunks(2)
                .map(|pair| self.mux(select, *pair.get(1).unwrap_or(&zero), pair[0]))
                .collect();
            bit += 1;
        }
        if bit == self.width(index) {
            return level[0];
        }
        let rest = self.slice(index, bit, self.width(index) - bit);
        let outside = self.any(rest);
        self.mux(outside, zero, level[0])
    }

    /// The bits below those that are plainly zero; at least 1.
    pub fn significant(&self, a: Net) -> u32 {
        match self.op(a) {
            Op::Const(_) => self.value(a).map_or(1, |value| value.significant().max(1)),
            Op::Concat(high, low) if self.is_zero(high) => self.width(low),
            _ => self.width(a),
        }
    }

    /// The fewest bits from which `a` is plainly sign-extended.
    pub fn significant_signed(&self, a: Net) -> u32 {
        match (self.op(a), self.value(a)) {
            (Op::SignExtend(inner), _) => self.width(inner),
            (_, Some(value)) => (value.significant().min(value.not().significant()) + 1).min(self.width(a)),
            _ => (self.significant(a) + 1).min(self.width(a)),
        }
    }

    fn on_magnitudes(&mut self, op: Binary, a: Net, b: Net, negative: Net) -> Net {
        let [a, b] = [a, b].map(|net| {
            let sign = self.sign(net);
            self.negate_if(sign, net)
        });
        let result = self.binary(op, a, b);
        self.negate_if(negative, result)
    }

    fn negate_if(&mut self, condition: Net, a: Net) -> Net {
        let negated = self.negate(a);
        self.mux(condition, negated, a)
    }
}
