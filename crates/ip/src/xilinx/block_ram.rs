//! The block RAM primitives. Parity bits are a second memory, since ports narrower than a byte do not see them.

use netlist::{Bits, Words};
use process::Expr;

use crate::cell::{Cell, and, or};
use crate::ram::{self, Mode, Port};
use crate::{Maker, Result};

pub fn find(name: &str) -> Option<Maker> {
    match name {
        "RAMB18E1" | "RAMB36E1" => Some(series_7),
        "RAMB16BWER" | "RAMB8BWER" => Some(spartan_6),
        _ => fixed_widths(name).map(|_| spartan_3 as Maker),
    }
}

/// One port as the primitives have it: `port` addresses single bits, and its data and values are still to be cut
/// to the widths, which count the parity bits.
struct Side {
    port: Port,
    read_width: u32,
    write_width: u32,
    parity_in: Expr,
    /// The output's values at power-up and in reset, with the parity bits above the data.
    values: [Bits; 2],
}

impl Side {
    /// `pins` are the clock, the enable, the address, the write enables, the data and the parity.
    fn new(cell: &Cell, pins: [&str; 6], suffix: &str, widths: [u32; 2]) -> Result<Side> {
        let [clock, enable, address, write, data, parity_in] = pins.map(|pin| cell.read(pin));
        let mode = Mode::read(cell, &format!("WRITE_MODE{suffix}"))?;
        let port = Port { write: write?, data: data?, mode, ..Port::new(cell, clock?, enable?, address?, 1) };
        let [init, reset] = ["INIT", "SRVAL"].map(|name| cell.settings.hex(&format!("{name}{suffix}"), 72));
        // A width of 0 marks a direction that is not used.
        let [read_width, write_width] = match widths {
            [0, width] | [width, 0] => [width; 2],
            both => both,
        };
        Ok(Side { port, read_width, write_width, parity_in: parity_in?, values: [init?, reset?] })
    }

    /// The port to the data bits, or to the parity bits, unless it has none.
    fn plane(&self, is_parity: bool) -> Option<Port> {
        let own = |width: u32| if is_parity { width / 9 } else { width - width / 9 };
        let (read, write) = (own(self.read_width), own(self.write_width));
        let Port { address, data, .. } = &self.port;
        let narrowest =
            [(read, self.read_width), (write, self.write_width)].into_iter().filter(|(own, _)| *own > 0);
        let narrowest = narrowest.map(|(_, width)| width).min()?;
        let low = (narrowest - narrowest / 9).ilog2();
        let data = if is_parity { &self.parity_in } else { data };
        let [init, reset_value] = self.values.each_ref().map(|value| {
            value.slice(
                if is_parity { self.read_width - read } else { 0 },
                if read == 0 { write } else { read },
            )
        });
        let lanes = self.port.write.clone().resize((self.write_width / 9).max(1), false);
        Some(Port {
            address: address.clone().slice(low, address.width - low),
            data: data.clone().resize(if write == 0 { read } else { write }, false),
            write: if write == 0 { Expr::constant(false.into(), data.span) } else { lanes },
            init,
            reset_value,
            ..self.port.clone()
        })
    }
}

/// Builds a RAM of so many data bits, and gives each side's data and parity outputs.
fn build(cell: &mut Cell, bits: usize, sides: &[Side]) -> Result<Vec<[Expr; 2]>> {
    cell.settings.choice("INIT_FILE", "NONE")?;
    let mut outputs = vec![[cell.number(1, 0), cell.number(1, 0)]; sides.len()];
    for (plane, (name, key, rows)) in
        [("memory", "INIT", bits / 256), ("parity", "INITP", bits / 2048)].iter().enumerate()
    {
        let mut contents = Words::zeros(256, *rows);
        for row in 0..*rows {
            contents.set(row, &cell.settings.hex(&format!("{key}_{row:02X}"), 256)?);
        }
        let (users, ports): (Vec<_>, Vec<_>) = sides
            .iter()
            .enumerate()
            .filter_map(|(index, side)| Some((index, side.plane(plane == 1)?)))
            .unzip();
        if !ports.is_empty() {
            for (user, output) in users.into_iter().zip(ram::build(cell, name, &contents, ports)?) {
                if plane == 0 || sides[user].read_width >= 9 {
                    outputs[user][plane] = output;
                }
            }
        }
    }
    Ok(outputs)
}

fn drive(cell: &mut Cell, pins: &[[&str; 2]], outputs: Vec<[Expr; 2]>) {
    for (pin, value) in pins.iter().flatten().zip(outputs.into_iter().flatten()) {
        cell.drive(pin, value);
    }
}

fn width(cell: &Cell, setting: &str, most: u32) -> Result<u32> {
    let width = cell.settings.integer(setting, 0, 0..=most)?;
    let is_valid = [0, 1, 2, 4, 9, 18, 36, 72].contains(&width);
    if is_valid {
        Ok(width)
    } else {
        Err(cell.settings.invalid(setting, "1, 2, 4, or 9 times a power of two"))
    }
}

/// The widths in a name such as `RAMB16_S9_S18`.
fn fixed_widths(name: &str) -> Option<Vec<u32>> {
    let width = |text: &str| text.parse().ok().filter(|width| [1, 2, 4, 9, 18, 36].contains(width));
    let widths: Vec<_> = name.strip_prefix("RAMB16_S")?.split("_S").map(width).collect::<Option<_>>()?;
    (widths.len() <= 2).then_some(widths)
}

fn spartan_3(cell: &mut Cell) -> Result {
    let widths = fixed_widths(&cell.name).expect("it was found by its name");
    let letters: &[&str] = if widths.len() == 1 { &[""] } else { &["A", "B"] };
    let size = |pin, width: u32| match pin {
        ">DO" | "DI" => width - width / 9,
        ">DOP" | "DIP" => width / 9,
        "ADDR" => 14 - (width - width / 9).ilog2(),
        _ => 1,
    };
    for pin in [">DO", ">DOP", "ADDR", "CLK", "DI", "DIP", "EN", "SSR", "WE"] {
        for (letter, &width) in letters.iter().zip(&widths).filter(|(_, width)| size(pin, **width) > 0) {
            cell.pins(&format!("{pin}{letter}:{}", size(pin, width)));
        }
    }
    let mut sides = Vec::new();
    for (letter, &width) in letters.iter().zip(&widths) {
        let pins = ["CLK", "EN", "ADDR", "WE", "DI", "DIP"].map(|pin| format!("{pin}{letter}"));
        let suffix = if letter.is_empty() { String::new() } else { format!("_{letter}") };
        let mut side = Side::new(cell, pins.each_ref().map(String::as_str), &suffix, [width; 2])?;
        let port = &mut side.port;
        let below = (port.address.width < 14).then(|| cell.number(14 - port.address.width, 0));
        port.address = Expr::concat([port.address.clone()].into_iter().chain(below).collect(), cell.span);
        port.write = port.write.clone().repeat(4, cell.span);
        port.reset = and(port.enable.clone(), cell.read(&format!("SSR{letter}"))?);
        sides.push(side);
    }
    let outputs = build(cell, 1 << 14, &sides)?;
    drive(
        cell,
        if sides.len() == 1 { &[["DO", "DOP"]] } else { &[["DOA", "DOPA"], ["DOB", "DOPB"]] },
        outputs,
    );
    Ok(())
}

fn spartan_6(cell: &mut Cell) -> Result {
    let is_half = cell.name == "RAMB8BWER";
    let (pins, outputs) = if is_half {
        cell.pins(
            ">DOADO:16 >DOBDO:16 >DOPADOP:2 >DOPBDOP:2 ADDRAWRADDR:13 ADDRBRDADDR:13 CLKAWRCLK CLKBRDCLK DIADI:16 \
             DIBDI:16 DIPADIP:2 DIPBDIP:2 ENAWREN ENBRDEN REGCEA REGCEBREGCE RSTA RSTBRST WEAWEL:2 WEBWEU:2",
        );
        let a = (["CLKAWRCLK", "ENAWREN", "ADDRAWRADDR", "WEAWEL", "DIADI", "DIPADIP"], "REGCEA", "RSTA");
        let b =
            (["CLKBRDCLK", "ENBRDEN", "ADDRBRDADDR", "WEBWEU", "DIBDI", "DIPBDIP"], "REGCEBREGCE", "RSTBRST");
        ([a, b], [["DOADO", "DOPADOP"], ["DOBDO", "DOPBDOP"]])
    } else {
        cell.pins(
            ">DOA:32 >DOB:32 >DOPA:4 >DOPB:4 ADDRA:14 ADDRB:14 CLKA CLKB DIA:32 DIB:32 DIPA:4 DIPB:4 ENA ENB \
             REGCEA REGCEB RSTA RSTB WEA:4 WEB:4",
        );
        let a = (["CLKA", "ENA", "ADDRA", "WEA", "DIA", "DIPA"], "REGCEA", "RSTA");
        let b = (["CLKB", "ENB", "ADDRB", "WEB", "DIB", "DIPB"], "REGCEB", "RSTB");
        ([a, b], [["DOA", "DOPA"], ["DOB", "DOPB"]])
    };
    cell.settings.choice("RAM_MODE", "TDP")?;
    cell.settings.choice("RSTTYPE", "SYNC")?;
    cell.settings.ignore("SETUP_*");
    let mut sides = Vec::new();
    for (letter, (pins, last_enable, reset)) in ["A", "B"].iter().zip(pins) {
        let width = width(cell, &format!("DATA_WIDTH_{letter}"), if is_half { 18 } else { 36 })?;
        let mut side = Side::new(cell, pins, &format!("_{letter}"), [width; 2])?;
        let (port, settings, reset) = (&mut side.port, &cell.settings, cell.read(reset)?);
        let waits = settings
            .choice(&format!("RST_PRIORITY_{letter}"), if is_half { "SR CE" } else { "CE SR" })?
            == "CE";
        let gated = |enable: &Expr| if waits { and(reset.clone(), enable.clone()) } else { reset.clone() };
        port.stages = settings.integer(&format!("DO{letter}_REG"), 0, 0..=1)?;
        port.last_enable = cell.read(last_enable)?;
        if settings.flag(&format!("EN_RSTRAM_{letter}"), true)? {
            (port.reset, port.last_reset) = (gated(&port.enable), gated(&port.last_enable));
        }
        sides.push(side);
    }
    let values = build(cell, if is_half { 1 << 13 } else { 1 << 14 }, &sides)?;
    drive(cell, &outputs, values);
    Ok(())
}

fn series_7(cell: &mut Cell) -> Result {
    let is_whole = cell.name == "RAMB36E1";
    let (bytes, address_bits) = if is_whole { (4, 15) } else { (2, 14) };
    let only = |pins| if is_whole { pins } else { "" };
    let (data, address) = (8 * bytes, address_bits + u32::from(is_whole));
    cell.pins(&format!(
        "{} >DOADO:{data} >DOBDO:{data} >DOPADOP:{bytes} >DOPBDOP:{bytes} {} ADDRARDADDR:{address} \
         ADDRBWRADDR:{address} {} CLKARDCLK CLKBWRCLK DIADI:{data} DIBDI:{data} DIPADIP:{bytes} DIPBDIP:{bytes} \
         ENARDEN ENBWREN {} REGCEAREGCE REGCEB RSTRAMARSTRAM RSTRAMB RSTREGARSTREG RSTREGB WEA:{bytes} WEBWE:{}",
        only(">CASCADEOUTA >CASCADEOUTB >DBITERR"),
        only(">ECCPARITY:8 >RDADDRECC:9 >SBITERR"),
        only("CASCADEINA CASCADEINB"),
        only("INJECTDBITERR INJECTSBITERR"),
        2 * bytes,
    ));
    cell.settings.off("EN_ECC_READ EN_ECC_WRITE")?;
    cell.settings.ignore("RDADDR_COLLISION_HWCONFIG");
    let is_simple = cell.settings.choice("RAM_MODE", "TDP SDP")? == "SDP";
    let most = 9 * bytes * if is_simple { 2 } else { 1 };

    let side = |letter: &str, pins, [last_enable, reset, last_reset]: [&str; 3]| -> Result<Side> {
        let key = |name: &str| format!("{name}_{letter}");
        cell.settings.choice(&key("RAM_EXTENSION"), "NONE")?;
        let widths = [width(cell, &key("READ_WIDTH"), most)?, width(cell, &key("WRITE_WIDTH"), most)?];
        // A simple dual-port RAM reads on A and writes on B.
        let widths = if is_simple { [widths[usize::from(letter == "B")]; 2] } else { widths };
        let mut side = Side::new(cell, pins, &key(""), widths)?;
        let port = &mut side.port;
        port.address = port.address.clone().slice(0, address_bits);
        port.reset = and(port.enable.clone(), cell.read(reset)?);
        port.stages = cell.settings.integer(&format!("DO{letter}_REG"), 0, 0..=1)?;
        port.last_enable = cell.read(last_enable)?;
        let at_once = cell.settings.choice(&key("RSTREG_PRIORITY"), "RSTREG REGCE")? == "RSTREG";
        port.last_reset =
            and(cell.read(last_reset)?, or(port.last_enable.clone(), cell.number(1, at_once.into())));
        Ok(side)
    };
    let a = ["CLKARDCLK", "ENARDEN", "ADDRARDADDR", "WEA", "DIADI", "DIPADIP"];
    let b = ["CLKBWRCLK", "ENBWREN", "ADDRBWRADDR", "WEBWE", "DIBDI", "DIPBDIP"];
    let mut a = side("A", a, ["REGCEAREGCE", "RSTRAMARSTRAM", "RSTREGARSTREG"])?;
    let mut b = side("B", b, ["REGCEB", "RSTRAMB", "RSTREGB"])?;
    if is_simple {
        join_sides(cell, &mut a, &mut b, bytes);
    }
    let is_double = a.read_width > 9 * bytes;
    let mut outputs = build(cell, 1 << address_bits, &[a, b])?;
    if is_simple {
        let upper = |value: &Expr| value.clone().slice(value.width / 2, value.width / 2);
        outputs[1] =
            outputs[0].each_ref().map(|value| if is_double { upper(value) } else { cell.number(1, 0) });
    }
    drive(cell, &[["DOADO", "DOPADOP"], ["DOBDO", "DOPBDOP"]], outputs);
    Ok(())
}

/// At twice a port's width, the pins and values of A are the lower half of a word, and those of B the upper.
fn join_sides(cell: &Cell, a: &mut Side, b: &mut Side, bytes: u32) {
    a.port.write = cell.number(1, 0);
    if b.write_width > 9 * bytes {
        b.port.data = Expr::concat(vec![b.port.data.clone(), a.port.data.clone()], cell.span);
        b.parity_in = Expr::concat(vec![b.parity_in.clone(), a.parity_in.clone()], cell.span);
    }
    if a.read_width > 9 * bytes {
        for (low, high) in a.values.iter_mut().zip(&b.values) {
            let both = |from, width| high.slice(from, width).concat(&low.slice(from, width));
            *low = both(8 * bytes, bytes).concat(&both(0, 8 * bytes));
        }
    }
}
