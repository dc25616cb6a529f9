//! The binary counter, and the bits of wiring that block designs are full of.

use netlist::Bits;
use num_bigint::BigUint;
use process::Expr;

use super::{Core, present};
use crate::Result;
use crate::cell::{Cell, and, or, parameters, xor};
use crate::ram::MAX_WIDTH;

pub fn counter(cell: &mut Cell, _: &Core) -> Result {
    let settings = &cell.settings;
    let flag = |name: &str| settings.flag(name, false);
    settings.choice("Latency", "1")?;
    settings.choice("Fb_Latency", "0")?;
    let width = settings.integer("Output_Width", 16, 1..=256)?;
    let mode = settings.choice("Count_Mode", "UP DOWN UPDOWN")?;
    let parameters = parameters![
        WIDTH: width,
        STEP: settings.bits("Increment_Value", width, 16)?.unwrap_or(Bits::new(width, 1)),
        INIT: settings.hex(if flag("SINIT")? { "SINIT_Value" } else { "AINIT_Value" }, width)?,
        SYNC_INIT: settings.hex("SINIT_Value", width)?,
        THRESHOLD: settings.hex("Threshold_Value", width)?,
        FINAL: settings.hex("Final_Count_Value", width)?,
        RESTRICTED: flag("Restrict_Count")?,
        DOWN: mode == "DOWN",
        LOAD_LOW: flag("Load")? && settings.is("Load_Sense", "Active_Low"),
        SET_WINS: settings.is("SyncCtrlPriority", "Set_Overrides_Reset"),
        RESET_WAITS: settings.is("Sync_CE_Priority", "CE_Overrides_Sync"),
    ];
    let pins = [
        ("CLK", true),
        ("CE", flag("CE")?),
        ("SCLR", flag("SCLR")?),
        ("SSET", flag("SSET")?),
        ("SINIT", flag("SINIT")?),
        ("UP", mode == "UPDOWN"),
        ("LOAD L", flag("Load")?),
        ("THRESH0", flag("Sync_Threshold_Output")?),
        ("Q", true),
    ];
    let model = cell.model("arithmetic/xilinx_counter", parameters)?;
    cell.expose(&model, &present(&pins))
}

pub fn constant(cell: &mut Cell, _: &Core) -> Result {
    let width = cell.settings.integer("CONST_WIDTH", 1, 1..=MAX_WIDTH)?;
    let text = cell.settings.text("CONST_VAL").unwrap_or("1".into()).to_lowercase();
    let prefixes = [("0x", 16), ("0b", 2), ("b", 2), ("0", 8)].into_iter();
    let mut based = prefixes.filter_map(|(prefix, radix)| Some((text.strip_prefix(prefix)?, radix)));
    let (digits, radix) = based.find(|(digits, _)| !digits.is_empty()).unwrap_or((&text, 10));
    let value = BigUint::parse_bytes(digits.as_bytes(), radix);
    let value = value.ok_or_else(|| cell.settings.invalid("CONST_VAL", "a number"))?;
    cell.pins(&format!(">dout:{width}"));
    cell.drive("dout", Expr::constant(Bits::from_big(width, value), cell.span));
    Ok(())
}

pub fn concatenation(cell: &mut Cell, _: &Core) -> Result {
    let mut parts = Vec::new();
    for index in 0..cell.settings.integer("NUM_PORTS", 2, 1..=128)? {
        cell.pins(&format!(
            "In{index}:{}",
            cell.settings.integer(&format!("IN{index}_WIDTH"), 1, 1..=MAX_WIDTH)?
        ));
        parts.insert(0, cell.read(&format!("In{index}"))?);
    }
    let whole = Expr::concat(parts, cell.span);
    cell.pins(&format!(">dout:{}", whole.width));
    cell.drive("dout", whole);
    Ok(())
}

pub fn part(cell: &mut Cell, _: &Core) -> Result {
    let width = cell.settings.integer("DIN_WIDTH", 32, 1..=MAX_WIDTH)?;
    let high = cell.settings.integer("DIN_FROM", 0, 0..=width - 1)?;
    let low = cell.settings.integer("DIN_TO", 0, 0..=high)?;
    cell.pins(&format!("Din:{width} >Dout:{}", high - low + 1));
    cell.drive("Dout", cell.read("Din")?.slice(low, high - low + 1));
    Ok(())
}

pub fn gates(cell: &mut Cell, _: &Core) -> Result {
    let width = cell.settings.integer("C_SIZE", 8, 1..=MAX_WIDTH)?;
    let operation = cell.settings.choice("C_OPERATION", "and or xor not")?;
    let second = if operation == "not" { String::new() } else { format!("Op2:{width}") };
    cell.pins(&format!("Op1:{width} {second} >Res:{width}"));
    let (a, b) = (cell.read("Op1")?, cell.read("Op2")?);
    let result = match operation {
        "and" => and(a, b),
        "or" => or(a, b),
        "xor" => xor(a, b),
        _ => a.inverted(),
    };
    cell.drive("Res", result);
    Ok(())
}
