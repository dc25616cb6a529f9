//! Intel's (Altera's) primitives and megafunctions.

mod fifo;
mod lpm;
mod memories;
mod pll;

use crate::cell::{Cell, xor};
use crate::{Maker, Result};

/// `name` is in upper case.
pub fn find(name: &str) -> Option<Maker> {
    Some(match name {
        "ALTPLL" => pll::altpll,
        "ALTERA_PLL" => pll::altera_pll,
        "ALTSYNCRAM" => memories::altsyncram,
        "LPM_ROM" | "LPM_RAM_DQ" => memories::lpm_memory,
        "SCFIFO" => fifo::one_clock,
        "DCFIFO" | "DCFIFO_MIXED_WIDTHS" => fifo::two_clocks,
        "LPM_COUNTER" => lpm::counter,
        "LPM_ADD_SUB" => lpm::add_sub,
        "LPM_COMPARE" => lpm::compare,
        "LPM_MULT" => lpm::mult,
        "LPM_DIVIDE" => lpm::divide,
        "LPM_CONSTANT" => lpm::constant,
        "DFF" | "DFFE" | "DFFEA" | "TFF" | "TFFE" => flip_flop,
        "LCELL" | "GLOBAL" | "SOFT" => buffer,
        _ => return None,
    })
}

fn flip_flop(cell: &mut Cell) -> Result {
    let (toggles, has_enable) = (cell.name.starts_with('T'), cell.name.contains('E'));
    cell.pins(if toggles { "t" } else { "d" });
    cell.pins("clk clrn=1 prn=1");
    cell.pins(match cell.name.as_str() {
        "DFFEA" => "ena=1 adata aload >q",
        _ if has_enable => "ena=1 >q",
        _ => ">q",
    });
    cell.unused("aload", "an asynchronous load")?;
    let model = cell.model("logic/flip_flop", Vec::new())?;
    cell.attach(&model, if has_enable { "clk=C q ena=CE" } else { "clk=C q" })?;
    let next = if toggles { xor(cell.read("t")?, cell.result(&model, "Q")) } else { cell.read("d")? };
    cell.feed(&model, "D", next);
    cell.feed(&model, "CLR", cell.read("clrn")?.inverted());
    cell.feed(&model, "PRE", cell.read("prn")?.inverted());
    Ok(())
}

fn buffer(cell: &mut Cell) -> Result {
    cell.pins("in >out");
    cell.drive("out", cell.read("in")?);
    Ok(())
}
