//! Random expressions. None can be `x`: divisors are not 0, and indices are in range.

use fastrand::Rng;
use netlist::Bits;

const UNARY: [&str; 10] = ["+", "-", "~", "!", "&", "|", "^", "~&", "~|", "~^"];
const BINARY: [&str; 20] = [
    "+", "-", "*", "&", "|", "^", "~^", "+", "-", "^", "==", "!=", "===", "!==", "<", "<=", ">", ">=", "&&",
    "||",
];
const SHIFTS: [&str; 4] = ["<<", ">>", "<<<", ">>>"];

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub width: u32,
    signed: bool,
    /// Its lowest index.
    base: i32,
    ascending: bool,
    /// The lowest index and the length of each unpacked dimension.
    pub dimensions: Vec<(i32, u32)>,
}

impl Variable {
    pub fn random(rng: &mut Rng, name: String) -> Variable {
        let base = if rng.u8(..4) == 0 { rng.i32(-5..9) } else { 0 };
        Variable {
            name,
            width: width(rng),
            signed: rng.u8(..5) < 2,
            base,
            ascending: rng.u8(..6) == 0,
            dimensions: Vec::new(),
        }
    }

    /// What follows `reg` or `input`.
    pub fn declaration(&self) -> String {
        let words =
            self.dimensions.iter().map(|&(low, length)| format!(" [{low}:{}]", low + length as i32 - 1));
        let sign = if self.signed { "signed " } else { "" };
        format!("{sign}{} {}{}", self.range(0, self.width), self.name, words.collect::<String>())
    }

    /// The name of each of its words.
    pub fn words(&self) -> Vec<String> {
        self.dimensions.iter().fold(vec![self.name.clone()], |names, &(low, length)| {
            names
                .iter()
                .flat_map(|name| (low..low + length as i32).map(move |at| format!("{name}[{at}]")))
                .collect()
        })
    }

    fn range(&self, first: u32, count: u32) -> String {
        let (low, high) = (self.base + first as i32, self.base + (first + count) as i32 - 1);
        if self.ascending { format!("[{low}:{high}]") } else { format!("[{high}:{low}]") }
    }
}

fn width(rng: &mut Rng) -> u32 {
    match rng.u8(..10) {
        0 => 1,
        1..=5 => rng.u32(2..=10),
        6 => rng.u32(11..=30),
        7 => rng.u32(31..=33),
        8 => rng.u32(62..=66),
        _ => rng.u32(34..=150),
    }
}

/// Often one of the values at which arithmetic turns a corner.
pub fn value(rng: &mut Rng, width: u32) -> Bits {
    let top = Bits::new(width, 1).concat(&Bits::zero(width)).slice(1, width);
    match rng.u8(..12) {
        0 => Bits::zero(width),
        1 => Bits::ones(width),
        2 => top,
        3 => top.not(),
        4 | 5 => Bits::from_i64(width, rng.i64(-4..12)),
        _ => Bits::from_words(width, &[rng.u64(..), rng.u64(..), rng.u64(..)]),
    }
}

pub struct Generator {
    pub rng: Rng,
    pub readable: Vec<Variable>,
    /// Those that may be called. Each takes two arguments.
    pub functions: Vec<String>,
}

impl Generator {
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())].clone()
    }

    pub fn expression(&mut self, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(0) };
        let operand = |this: &mut Self| {
            let depth = this.rng.u32(depth / 2..=depth);
            this.expression(depth)
        };
        let a = operand(self);
        match self.rng.u8(..25) {
            0..=8 => format!("({a} {} {})", self.pick(&BINARY), operand(self)),
            9 | 10 => format!("({}{a})", self.pick(&UNARY)),
            11 => format!("({a} {} {})", self.pick(&SHIFTS), self.rng.u32(..70) >> self.rng.u32(..4)),
            12 => format!("({a} {} {})", self.pick(&SHIFTS), self.narrow(3, depth)),
            13 => format!("({a} {} {})", self.pick(&SHIFTS), operand(self)),
            // Nor is it 1: in a continuous assignment of over 64 bits, Icarus 13 then gives 0.
            14 => format!("({a} {} (({} << 2) | 3'sd2))", self.pick(&["/", "%"]), operand(self)),
            15 => format!(
                "({a} {} {})",
                self.pick(&["/", "%"]),
                self.pick(&["2", "10", "8'd3", "(-7)", "5'sd4"])
            ),
            16 => format!("({a} ? {} : {})", operand(self), operand(self)),
            17 => format!("{}({a})", self.pick(&["$signed", "$unsigned"])),
            18 => format!("{{{}, {}}}", self.sized(depth), self.sized(depth)),
            19 => format!("{{{}{{{}}}}}", self.rng.u32(1..4), self.sized(depth)),
            20 => format!("({a} ** {})", self.narrow(2, depth)),
            21 | 22 if !self.functions.is_empty() => {
                format!("{}({a}, {})", self.pick(&self.functions.clone()), operand(self))
            }
            23 => {
                let arm = |this: &mut Self| format!("{} ? {} : ", this.narrow(1, 0), this.expression(0));
                format!("({}{a})", (0..self.rng.u32(2..20)).map(|_| arm(self)).collect::<String>())
            }
            _ => self.leaf(depth),
        }
    }

    /// An unsigned value of just so many bits.
    pub fn narrow(&mut self, bits: u32, depth: u32) -> String {
        format!("$unsigned({bits}'({}))", self.expression(depth))
    }

    /// A variable or a part of it, with indices of this depth.
    pub fn place(&mut self, variable: &Variable, depth: u32) -> String {
        let mut text = variable.name.clone();
        for &(low, length) in &variable.dimensions {
            text += &format!("[{}]", self.index(low, length, depth));
        }
        let count = self.rng.u32(1..=variable.width);
        let starts = variable.width - count + 1;
        text + &match self.rng.u8(..12) {
            0 => format!("[{}]", self.index(variable.base, variable.width, depth)),
            1 => variable.range(self.rng.u32(..starts), count),
            2 => format!("[{} +: {count}]", self.index(variable.base, starts, depth)),
            3 => format!("[{} -: {count}]", self.index(variable.base + count as i32 - 1, starts, depth)),
            _ => String::new(),
        }
    }

    /// One of `count` numbers from `first` up.
    fn index(&mut self, first: i32, count: u32, depth: u32) -> String {
        if depth == 0 || self.rng.u8(..4) == 0 {
            return (first + self.rng.u32(..count) as i32).to_string();
        }
        let offset = format!("{} % {count}", self.narrow(8, depth - 1));
        if first < 0 || self.rng.bool() {
            format!("{first} + $signed({offset})")
        } else {
            format!("{first} + {offset}")
        }
    }

    /// A concatenation takes no operand whose width comes from an unsized number.
    fn sized(&mut self, depth: u32) -> String {
        let variable = self.variable();
        match self.rng.u8(..3) {
            0 => format!("{}'({})", width(&mut self.rng), self.expression(depth)),
            1 => format!("({} {} {})", self.place(&variable, 0), self.pick(&BINARY), self.literal()),
            _ => self.place(&variable, depth),
        }
    }

    fn leaf(&mut self, depth: u32) -> String {
        let variable = self.variable();
        match self.rng.u8(..10) {
            0 if depth == 0 => self.literal(),
            1 if depth == 0 => self.rng.u32(..700).to_string(),
            _ => self.place(&variable, depth),
        }
    }

    fn variable(&mut self) -> Variable {
        self.readable[self.rng.usize(..self.readable.len())].clone()
    }

    pub fn literal(&mut self) -> String {
        let width = width(&mut self.rng);
        format!("{width}'{}h{:x}", self.pick(&["", "s"]), value(&mut self.rng, width).to_big())
    }
}
