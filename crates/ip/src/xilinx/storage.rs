//! Flip-flops, latches, shift registers and distributed RAM. Each is a family whose names spell out their pins.

use netlist::Bits;

use crate::cell::{Cell, parameters};
use crate::{Maker, Result};

pub fn find(name: &str) -> Option<Maker> {
    // `_1` marks a cell that acts on the falling edge.
    let name = name.strip_suffix("_1").unwrap_or(name);
    match name {
        "SRL16" | "SRL16E" | "SRLC16" | "SRLC16E" | "SRLC32E" => Some(shift_register),
        "RAM32M" | "RAM64M" => Some(four_port_ram),
        _ if register_pins(name).is_some() => Some(register),
        _ => ram_shape(name).map(|_| ram as Maker),
    }
}

/// The cell's name without `_1`, and whether it had that.
fn plain_name(cell: &Cell) -> (String, bool) {
    cell.name.strip_suffix("_1").map_or((cell.name.clone(), false), |name| (name.into(), true))
}

/// The pins of `FDRE`, `LDCP` and their like, in the vendor's order.
fn register_pins(name: &str) -> Option<String> {
    let (family, letters) = name.split_at_checked(2)?;
    let (controls, has_enable) = letters.strip_suffix('E').map_or((letters, false), |rest| (rest, true));
    let pin = |letter: char, pin| if controls.contains(letter) { pin } else { "" };
    let enable = |pin| if has_enable { pin } else { "" };
    let (clear, preset) = (pin('C', "CLR"), pin('P', "PRE"));
    match (family, controls) {
        ("FD", "" | "C" | "P" | "CP" | "R" | "S" | "RS") => {
            Some(format!("Q C {} {clear} D {preset} {} {}", enable("CE"), pin('R', "R"), pin('S', "S")))
        }
        ("LD", "" | "C" | "P" | "CP") => Some(format!("Q {clear} D G {} {preset}", enable("GE"))),
        _ => None,
    }
}

fn register(cell: &mut Cell) -> Result {
    let (name, falling) = plain_name(cell);
    let starts_set = matches!(name.as_bytes().get(2), Some(b'S' | b'P'));
    let init = cell.settings.bits("INIT", 1, 2)?.unwrap_or(starts_set.into());
    let model = if name.starts_with("FD") { "logic/flip_flop" } else { "logic/transparent_latch" };
    let model = cell.model(model, parameters![INIT: init, FALLING: falling])?;
    cell.expose(&model, &register_pins(&name).expect("it was found by its name"))
}

fn shift_register(cell: &mut Cell) -> Result {
    let (name, falling) = plain_name(cell);
    let length = if name == "SRLC32E" { 32 } else { 16 };
    let init = cell.settings.hex("INIT", length)?;
    let model =
        cell.model("lut_ram/shift_register", parameters![LENGTH: length, INIT: init, FALLING: falling])?;
    let last = if name.starts_with("SRLC") { format!("Q{}=last", length - 1) } else { String::new() };
    let address = if length == 32 { "A" } else { "A#=A" };
    cell.expose(&model, &format!("Q {last} {address} {} CLK D", if name.ends_with('E') { "CE" } else { "" }))
}

/// The depth, the width, and `S` for one port, `D` for two, or nothing for a ROM.
fn ram_shape(name: &str) -> Option<(u32, u32, &str)> {
    let (depth, rest) = name.strip_prefix("RAM").or(name.strip_prefix("ROM"))?.split_once('X')?;
    let (width, ports) = rest.split_at_checked(1)?;
    let (depth, width) = (depth.parse::<u32>().ok()?, width.parse().ok()?);
    let exists = match (name.starts_with("RAM"), width, ports) {
        (true, 1, "S" | "D") | (false, 1, "") => true,
        (true, 2 | 4 | 8, "S") => depth <= 64,
        _ => false,
    };
    (exists && depth.is_power_of_two() && (16..=512).contains(&depth)).then_some((depth, width, ports))
}

fn ram(cell: &mut Cell) -> Result {
    let (name, falling) = plain_name(cell);
    let (depth, width, ports) = ram_shape(&name).expect("it was found by its name");
    let model = cell.model("lut_ram", parameters![DEPTH: depth, WIDTH: width, FALLING: falling])?;
    // Each bit of a word has an INIT of its own.
    let key = |bit| if width == 1 { "INIT".into() } else { format!("INIT_{bit:02}") };
    let columns = (0..width).map(|bit| cell.settings.hex(&key(bit), depth)).collect::<Result<Vec<_>>>()?;
    cell.fill(&model, |address, _| {
        let word = columns.iter().rfold(0, |word, column| word << 1 | u64::from(column.bit(address as u32)));
        Bits::new(width, word)
    });
    let pins = match (ports, width) {
        ("", _) => "O=out_0 A#=address",
        ("S", _) if depth >= 256 => "O=out_0 A=address D WCLK WE",
        ("S", 1 | 8) => "O=out_0 A#=address D WCLK WE",
        ("S", _) => "O#=out_0 A#=address D#=D WCLK WE",
        _ if depth >= 128 => "DPO=out_1 SPO=out_0 A=address D DPRA=address_1 WCLK WE",
        _ => "DPO=out_1 SPO=out_0 A#=address D DPRA#=address_1 WCLK WE",
    };
    cell.expose(&model, pins)
}

/// Four RAMs with one write address, and so one memory of their words side by side.
fn four_port_ram(cell: &mut Cell) -> Result {
    let (depth, width): (u32, u32) = if cell.name == "RAM32M" { (32, 2) } else { (64, 1) };
    let bits = depth.ilog2();
    for pins in [format!(">DO#:{width}"), format!("ADDR#:{bits}"), format!("DI#:{width}")] {
        ["A", "B", "C", "D"].iter().for_each(|port| cell.pins(&pins.replace('#', port)));
    }
    let model = cell.model("lut_ram", parameters![DEPTH: depth, WIDTH: 4 * width])?;
    cell.expose(&model, "WCLK WE")?;
    cell.attach(&model, "ADDRD=address ADDRA=address_1 ADDRB=address_2 ADDRC=address_3")?;
    let (mut data, mut inits) = (Vec::new(), Vec::new());
    for (index, port) in (0..).zip(["D", "A", "B", "C"]) {
        let word = cell.result(&model, &format!("out_{index}"));
        cell.drive(&format!("DO{port}"), word.slice(index * width, width));
        data.insert(0, cell.read(&format!("DI{port}"))?);
        inits.push(cell.settings.hex(&format!("INIT_{port}"), 64)?);
    }
    cell.feed(&model, "D", process::Expr::concat(data, cell.span));
    cell.fill(&model, |address, whole| {
        let part = |init: &Bits| init.slice(address as u32 * width, width).word(0);
        Bits::new(whole, inits.iter().rfold(0, |word, init| word << width | part(init)))
    });
    Ok(())
}
