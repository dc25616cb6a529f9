//! Look-up tables, as the few gates that their contents stand for.

use process::Expr;
use rustc_hash::FxHashMap;

use crate::cell::{Cell, mux, xor};
use crate::{Maker, Result};

/// The rows of a table of six inputs in which each input is 1.
const ROWS: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

pub fn find(name: &str) -> Option<Maker> {
    shape(name).map(|_| lut as Maker)
}

/// The number of inputs, and the outputs.
fn shape(name: &str) -> Option<(usize, &'static [&'static str])> {
    let (inputs, variant) = name.strip_prefix("LUT")?.split_at_checked(1)?;
    let outputs: &[_] = match variant {
        "" => &["O"],
        "_L" => &["LO"],
        "_D" => &["LO", "O"],
        "_2" if inputs == "6" => &["O5", "O6"],
        _ => return None,
    };
    Some((inputs.parse().ok().filter(|inputs| (1..=6).contains(inputs))?, outputs))
}

fn lut(cell: &mut Cell) -> Result {
    let (count, outputs) = shape(&cell.name).expect("it was found by its name");
    outputs.iter().for_each(|pin| cell.pins(&format!(">{pin}")));
    (0..count).for_each(|input| cell.pins(&format!("I{input}")));
    let inputs = (0..count).map(|input| cell.read(&format!("I{input}"))).collect::<Result<_>>()?;
    let init = cell.settings.hex("INIT", 1 << count)?.word(0);
    let table = (count..6).fold(init, |table, input| table | table << (1 << input));
    let mut gates = Gates { inputs, best: FxHashMap::default() };
    for &pin in outputs {
        let value = match pin {
            "O5" => gates.build(halves(table, 5).1),
            // I5 is nearly always tied high, and then the other half drops out.
            "O6" => gates.split(table, 5),
            _ => gates.build(table),
        };
        cell.drive(pin, value);
    }
    Ok(())
}

/// The table with one input held at 1, and at 0.
fn halves(table: u64, input: usize) -> (u64, u64) {
    let (one, zero, distance) = (table & ROWS[input], table & !ROWS[input], 1 << input);
    (one | one >> distance, zero | zero << distance)
}

struct Gates {
    inputs: Vec<Expr>,
    /// For each table, the fewest gates that it takes, and the input to split it on for that.
    best: FxHashMap<u64, (u32, Option<usize>)>,
}

impl Gates {
    fn plan(&mut self, table: u64) -> (u32, Option<usize>) {
        if let Some(&best) = self.best.get(&table) {
            return best;
        }
        let plans = (0..self.inputs.len()).filter_map(|input| {
            let (one, zero) = Some(halves(table, input)).filter(|(one, zero)| one != zero)?;
            Some((1 + self.plan(zero).0 + if one == !zero { 0 } else { self.plan(one).0 }, Some(input)))
        });
        let best = plans.min().unwrap_or((0, None));
        self.best.insert(table, best);
        best
    }

    fn build(&mut self, table: u64) -> Expr {
        match self.plan(table).1 {
            Some(input) => self.split(table, input),
            None => Expr::constant((table != 0).into(), self.inputs[0].span),
        }
    }

    /// The netlist turns a multiplexer with a constant arm into a gate.
    fn split(&mut self, table: u64, input: usize) -> Expr {
        let level = self.inputs[input].clone();
        match halves(table, input) {
            (0, u64::MAX) => level.inverted(),
            (one, zero) if one == !zero => xor(level, self.build(zero)),
            (one, zero) => mux(level, self.build(one), self.build(zero)),
        }
    }
}
