//! Random VHDL: expressions and processes over one of the arithmetic packages.

use fastrand::Rng;
use netlist::Bits;

use crate::oracle::Module;

/// The widths of the inputs `i0` and up.
const INPUTS: [u32; 5] = [1, 4, 7, 12, 40];
/// The width of each output.
pub const OUTPUT: u32 = 48;
const OUTPUTS: usize = 8;
const STEPS: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Package {
    Numeric,
    Arith,
    Unsigned,
    Signed,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Unsigned,
    Signed,
}

struct Writer {
    rng: Rng,
    package: Package,
    /// The vectors that may be read, with their widths. They are all `std_logic_vector`.
    names: Vec<(String, u32)>,
    integers: Vec<String>,
}

pub fn random(seed: u64) -> Module {
    let package = [Package::Numeric, Package::Arith, Package::Numeric, Package::Unsigned, Package::Signed]
        [seed as usize % 5];
    let names = INPUTS.iter().enumerate().map(|(at, &width)| (format!("i{at}"), width)).collect();
    let mut writer = Writer { rng: Rng::with_seed(seed), package, names, integers: Vec::new() };
    let (name, outputs) = (format!("m{seed}"), (0..OUTPUTS).map(|at| format!("o{at}")).collect::<Vec<_>>());
    let mut text = format!(
        "library ieee;\nuse ieee.std_logic_1164.all;\n{}\n",
        match package {
            Package::Numeric => "use ieee.numeric_std.all;",
            Package::Arith => "use ieee.std_logic_arith.all;",
            Package::Unsigned => "use ieee.std_logic_arith.all; use ieee.std_logic_unsigned.all;",
            Package::Signed => "use ieee.std_logic_arith.all; use ieee.std_logic_signed.all;",
        }
    );
    let inputs: String = writer
        .names
        .iter()
        .map(|(name, width)| format!("{name} : in {} := (others => '0'); ", vector(*width)))
        .collect();
    text += &format!(
        "entity {name} is port (clk, rst : in std_logic; {inputs}{} : out {});\nend;\n",
        outputs.join(", "),
        vector(OUTPUT)
    );
    text += &format!("architecture a of {name} is\nsignal r0, r1 : {0} := (others => '0');\n", vector(9));
    text += &format!(
        "type table is array (0 to 3) of {};\nsignal t : table := (others => (others => '0'));\n",
        vector(9)
    );
    text += "signal n : integer range -8 to 7 := 0;\nbegin\n";
    writer.names.extend(["r0", "r1", "t(1)", "t(n mod 4)"].map(|name| (name.into(), 9)));
    writer.integers.push("n".into());
    for (at, output) in outputs.iter().enumerate() {
        let value = if at == 0 { "x\"000\" & r0 & r1 & t(0) & t(3)".into() } else { writer.sized(OUTPUT, 3) };
        text += &format!("{output} <= {value};\n");
    }
    writer.names.push(("v".into(), 9));
    let clock = ["rising_edge(clk)", "clk'event and clk = '1'", "falling_edge(clk)"][writer.rng.usize(..3)];
    text += &format!("process (clk, rst)\nvariable v : {} := (others => '0');\nbegin\n", vector(9));
    text += &format!("if rst = '1' then r0 <= {}; elsif {clock} then\n", writer.literal(9));
    text += &(writer.block(3) + &writer.block(2) + "end if;\nend process;\nend;\n");

    let rng = &mut writer.rng;
    let step = |at: usize| {
        let value = |rng: &mut Rng, width| {
            Bits::new(
                width,
                [rng.u64(..), rng.u64(..), rng.u64(..), 0, u64::MAX, 1 << (width - 1)][rng.usize(..6)]
                    & netlist::mask(width),
            )
        };
        let data = INPUTS.iter().enumerate().map(|(at, &width)| (format!("i{at}"), value(rng, width)));
        let mut data: Vec<_> = data.collect();
        data.push(("rst".into(), (at > 0 && rng.u8(..8) == 0).into()));
        // The clock changes alone, so that the two simulators cannot differ in what it samples.
        [
            [data, vec![("clk".into(), false.into())]].concat(),
            vec![("clk".into(), true.into())],
            vec![("clk".into(), false.into())],
        ]
    };
    Module { name, text, outputs, steps: (0..STEPS).flat_map(step).collect() }
}

pub fn vector(width: u32) -> String {
    format!("std_logic_vector({} downto 0)", width - 1)
}

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn kind(&mut self) -> Kind {
        match self.package {
            Package::Unsigned => Kind::Unsigned,
            Package::Signed => Kind::Signed,
            _ => self.pick(&[Kind::Unsigned, Kind::Signed]),
        }
    }

    fn mark(&self, kind: Kind) -> &'static str {
        match (self.package, kind) {
            (Package::Unsigned | Package::Signed, _) => "std_logic_vector",
            (_, Kind::Unsigned) => "unsigned",
            (_, Kind::Signed) => "signed",
        }
    }

    fn literal(&mut self, width: u32) -> String {
        format!("\"{}\"", (0..width).map(|_| self.pick(&['0', '1'])).collect::<String>())
    }

    /// A `std_logic_vector` of this width.
    fn sized(&mut self, width: u32, depth: u32) -> String {
        let kind = self.kind();
        let (value, _) = self.number(kind, depth);
        match self.package {
            Package::Numeric => format!("std_logic_vector(resize({value}, {width}))"),
            Package::Arith => format!("conv_std_logic_vector({value}, {width})"),
            _ => format!("{}({value}, {width})", self.pick(&["ext", "sxt"])),
        }
    }

    /// A vector that is a number, with its width.
    fn number(&mut self, kind: Kind, depth: u32) -> (String, u32) {
        let (mark, is_numeric) = (self.mark(kind), self.package == Package::Numeric);
        if depth == 0 {
            let (name, width) = self.names[self.rng.usize(..self.names.len())].clone();
            let (low, high) = (self.rng.u32(..width) / 2, width - 1 - self.rng.u32(..width) / 2);
            return match self.rng.u8(..6) {
                0 => (format!("{mark}'({})", self.literal(width)), width),
                1 if low <= high => (format!("{mark}({name}({high} downto {low}))"), high - low + 1),
                _ => (format!("{mark}({name})"), width),
            };
        }
        let [lower, other] = [depth - 1, self.rng.u32(..depth)];
        let ((a, x), (b, y)) = (self.number(kind, lower), self.number(kind, other));
        let (sum, integer) =
            (self.pick(&["+", "-"]), self.integer(kind == Kind::Unsigned && is_numeric, other));
        let (text, width) = match self.rng.u8(..17) {
            0 | 1 => (format!("{a} {sum} {b}"), x.max(y)),
            2 => (format!("{a} {sum} {integer}"), x),
            3 => (format!("{integer} {sum} {a}"), x),
            4 if x + y < 100 => (format!("{a} * {b}"), x + y),
            5 if x + y < 100 => (format!("{a} & {b}"), x + y),
            6 if kind == Kind::Signed => (format!("{} {a}", self.pick(&["-", "abs"])), x),
            7 if is_numeric => {
                // A divisor that is odd is not 0.
                let operator = self.pick(&["/", "mod", "rem"]);
                (format!("{a} {operator} ({b} & '1')"), if operator == "/" { x } else { y + 1 })
            }
            8 if is_numeric && x > 5 => {
                (format!("{a} {} {}", self.pick(&["/", "mod", "rem"]), self.rng.u8(1..16)), x)
            }
            9 if is_numeric => {
                let name = self.pick(&["shift_left", "shift_right", "rotate_left", "rotate_right"]);
                (format!("{name}({a}, {} mod 16)", self.integer(true, other)), x)
            }
            10 if is_numeric => {
                (format!("{a} {} ({integer} rem 9)", self.pick(&["sll", "srl", "rol", "ror"])), x)
            }
            11 if is_numeric => (format!("resize({a}, {y})"), y),
            12 if is_numeric => (format!("to_{mark}({integer}, {y})"), y),
            13 if is_numeric && x < 50 => (format!("{a} * {integer}"), 2 * x),
            14 if self.package != Package::Arith => {
                let (operator, other) =
                    (self.pick(&["and", "or", "xor", "nand", "nor", "xnor"]), self.sized(x, other));
                (format!("{a} {operator} not {mark}({other})"), x)
            }
            7 | 8 if !is_numeric => {
                let count = if self.package == Package::Arith { "unsigned(i1)" } else { "i1" };
                (format!("{}({a}, {count})", self.pick(&["shl", "shr"])), x)
            }
            9 | 10 if !is_numeric => (format!("{a} {sum} i1(2)"), x),
            11..=13 if self.package == Package::Arith && kind == Kind::Signed && x < 50 => {
                let (unsigned, y) = self.number(Kind::Unsigned, other);
                if self.rng.bool() {
                    (format!("{a} {sum} {unsigned}"), x.max(y + 1))
                } else {
                    (format!("{unsigned} * {a}"), x + y + 1)
                }
            }
            12 | 13 if !is_numeric => (format!("conv_{mark}({integer}, {y})"), y),
            _ => return (a, x),
        };
        (format!("{mark}'({text})"), width)
    }

    /// One that is far from overflowing.
    fn integer(&mut self, is_natural: bool, depth: u32) -> String {
        let text = match self.rng.u8(..if depth == 0 { 3 } else { 8 }) {
            0 => self.rng.i32(-20..300).to_string(),
            1 => self.integers[self.rng.usize(..self.integers.len())].clone(),
            2..=4 => {
                let (kind, width) = (self.kind(), self.rng.u32(1..11));
                let name = if self.package == Package::Numeric { "to_integer" } else { "conv_integer" };
                let value = if depth == 0 { "i2".into() } else { self.sized(width, depth - 1) };
                format!("{name}({}({value}))", self.mark(kind))
            }
            5 => format!(
                "({} {} {}) rem 1000",
                self.integer(false, depth - 1),
                self.pick(&["+", "-", "*"]),
                self.integer(false, 0)
            ),
            _ => format!(
                "{} {} (2 * {} + 1)",
                self.integer(false, depth - 1),
                self.pick(&["/", "mod", "rem"]),
                self.integer(false, 0)
            ),
        };
        if is_natural { format!("(abs ({text}))") } else { format!("({text})") }
    }

    fn condition(&mut self, depth: u32) -> String {
        let (kind, operator) = (self.kind(), self.pick(&["=", "/=", "<", "<=", ">", ">="]));
        let other = if self.package == Package::Arith { self.kind() } else { kind };
        let is_natural = kind == Kind::Unsigned && self.package == Package::Numeric;
        match self.rng.u8(..6) {
            0 if depth > 0 => format!(
                "({}) {} not ({})",
                self.condition(depth - 1),
                self.pick(&["and", "or", "xor"]),
                self.condition(depth - 1)
            ),
            1 => format!("{} {operator} {}", self.integer(false, depth), self.integer(false, depth)),
            2 => format!("{} {operator} {}", self.number(kind, depth).0, self.integer(is_natural, 0)),
            3 => format!("{} {operator} {}", self.integer(is_natural, 0), self.number(kind, depth).0),
            _ => format!("{} {operator} {}", self.number(kind, depth).0, self.number(other, depth).0),
        }
    }

    fn block(&mut self, depth: u32) -> String {
        (0..self.rng.u8(1..4)).map(|_| self.statement(depth)).collect()
    }

    fn statement(&mut self, depth: u32) -> String {
        match self.rng.u8(..if depth == 0 { 6 } else { 11 }) {
            0 | 1 => format!("{} {};\n", self.pick(&["r0 <=", "r1 <=", "v :="]), self.sized(9, 2)),
            2 => format!("t({} mod 4) <= {};\n", self.integer(false, 1), self.sized(9, 1)),
            3 => format!("n <= {} rem 8;\n", self.integer(false, 2)),
            4 => format!("v({} mod 9) := i3({} mod 12);\n", self.integer(false, 1), self.integer(false, 0)),
            5 => format!("r1(6 downto 2) <= {};\n", self.sized(5, 1)),
            6..=8 => {
                let [a, b, c] = [(); 3].map(|()| self.block(depth - 1));
                format!(
                    "if {} then\n{a}elsif {} then\n{b}else\n{c}end if;\n",
                    self.condition(1),
                    self.condition(0)
                )
            }
            9 => {
                let [a, b, c] = [(); 3].map(|()| self.block(depth - 1));
                format!(
                    "case integer'({} rem 6) is\nwhen -3 to 0 =>\n{a}when 1 | 4 =>\n{b}when others =>\n{c}end case;\n",
                    self.integer(false, 1)
                )
            }
            _ => {
                self.integers.push(format!("k{depth}"));
                let (first, leave, condition, last) = (
                    self.statement(depth - 1),
                    self.pick(&["exit", "next"]),
                    self.condition(0),
                    self.statement(0),
                );
                self.integers.pop();
                format!(
                    "for k{depth} in {} loop\n{first}{leave} when {condition};\n{last}end loop;\n",
                    self.pick(&["0 to 2", "i1'range"])
                )
            }
        }
    }
}
