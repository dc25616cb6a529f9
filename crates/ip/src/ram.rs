//! Block RAM of every make, as one memory with one or two ports.

use netlist::{Bits, Words};
use process::Expr;
use source::limits::{STEPS, exceeded};

use crate::Result;
use crate::cell::{Cell, parameters};

/// Of one word, in bits. No vendor's tool offers more.
pub const MAX_WIDTH: u32 = source::limits::CORE_WIDTH;
pub const MAX_DEPTH: u32 = source::limits::WORDS as u32;
/// Of all words together: more than any FPGA holds.
const MAX_BITS: u64 = source::limits::ARRAY_BITS;

/// What a port's output shows when the port writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    WriteFirst,
    ReadFirst,
    NoChange,
}

impl Mode {
    /// In Xilinx's words.
    pub fn read(cell: &Cell, setting: &str) -> Result<Mode> {
        Ok(match cell.settings.choice(setting, "WRITE_FIRST READ_FIRST NO_CHANGE")? {
            "WRITE_FIRST" => Mode::WriteFirst,
            "READ_FIRST" => Mode::ReadFirst,
            _ => Mode::NoChange,
        })
    }
}

/// The fields are the inputs of `ram_port` in `models/block_ram.sv`.
#[derive(Clone)]
pub struct Port {
    pub clock: Expr,
    pub enable: Expr,
    pub address: Expr,
    /// One bit for each lane of `data`.
    pub write: Expr,
    pub data: Expr,
    pub read: Expr,
    pub mode: Mode,
    pub reset: Expr,
    pub clear: Expr,
    /// The output's value at power-up, whose width is the output's.
    pub init: Bits,
    pub reset_value: Bits,
    pub stages: u32,
    pub last_clock: Expr,
    pub last_enable: Expr,
    pub last_reset: Expr,
    pub last_clear: Expr,
}

impl Port {
    /// One that only reads, with one cycle of latency.
    pub fn new(cell: &Cell, clock: Expr, enable: Expr, address: Expr, width: u32) -> Port {
        let never = || cell.number(1, 0);
        Port {
            last_clock: clock.clone(),
            last_enable: enable.clone(),
            clock,
            enable,
            address,
            write: never(),
            data: cell.number(width, 0),
            read: cell.number(1, 1),
            mode: Mode::ReadFirst,
            reset: never(),
            clear: never(),
            init: Bits::zero(width),
            reset_value: Bits::zero(width),
            stages: 0,
            last_reset: never(),
            last_clear: never(),
        }
    }
}

fn check_size(cell: &Cell, width: u32, depth: u32) -> Result {
    if u64::from(width) * u64::from(depth) > MAX_BITS {
        return Err(cell.settings.bad(format!("holds more than the limit of {} megabits", MAX_BITS >> 20)));
    }
    Ok(())
}

fn check_widths(cell: &Cell, widths: &[u32]) -> Result<u32> {
    let widest = widths.iter().copied().max().unwrap_or(1);
    if widths.iter().any(|&own| !widest.is_multiple_of(own) || !(widest / own).is_power_of_two()) {
        return Err(cell.settings.bad("has widths that differ by other than a power of two"));
    }
    Ok(widest)
}

/// `widths` are those written and read, and `depth` is in words written.
pub fn check_fifo(cell: &Cell, widths: [u32; 2], depth: u32) -> Result {
    if check_widths(cell, &widths)? > widths[0] * depth {
        return Err(cell.settings.bad("is too small to hold one word of its output"));
    }
    check_size(cell, widths[0], depth)
}

/// An empty image, unless it would be past the limit.
pub fn blank(cell: &mut Cell, width: u32, depth: u32) -> Result<Words> {
    check_size(cell, width, depth)?;
    let spent = &mut cell.build.design.spent;
    spent.steps += u64::from(depth) * u64::from(width.div_ceil(64)) / 4;
    spent.is_over |= spent.steps > STEPS;
    if spent.is_over {
        return Err(exceeded(cell.span, "with this, the design's memories have too many words", STEPS));
    }
    Ok(Words::zeros(width, depth as usize))
}

/// Builds the memory `name` behind one or two ports, and gives their outputs. `contents` also sets its size.
pub fn build(cell: &mut Cell, name: &str, contents: &Words, ports: Vec<Port>) -> Result<Vec<Expr>> {
    let widths: Vec<_> = ports.iter().flat_map(|port| [port.data.width, port.init.width()]).collect();
    let width = check_widths(cell, &widths)?;
    if ports.iter().any(|port| !port.data.width.is_multiple_of(port.write.width)) {
        return Err(cell.settings.bad("has a width that is no whole number of bytes"));
    }
    let bits = u64::from(contents.width()) * contents.depth() as u64;
    let mut settings = parameters![WIDTH: width, DEPTH: bits.div_ceil(width.into()) as u32];
    for (side, port) in ["A", "B"].iter().zip(&ports) {
        let own = parameters![WIDTH: port.data.width, LANES: port.write.width];
        settings.extend(own.into_iter().map(|(name, value)| (format!("{side}_{name}"), value)));
    }
    let array = cell.model("block_ram/ram_array", settings)?;
    cell.fill(&array, |address, width| regrouped(contents, address, width));
    cell.name_memory(&array, name);

    let mut outputs = Vec::new();
    for (side, port) in ["a", "b"].iter().zip(ports) {
        let settings = parameters![
            WIDTH: width,
            WRITE_WIDTH: port.data.width,
            READ_WIDTH: port.init.width(),
            LANES: port.write.width,
            WRITE_FIRST: port.mode == Mode::WriteFirst,
            NO_CHANGE: port.mode == Mode::NoChange,
            STAGES: port.stages,
            INIT: port.init,
            RESET_VALUE: port.reset_value,
        ];
        let model = cell.model("block_ram/ram_port", settings)?;
        let onward = ["word", "offset", "lanes"].map(|name| (name, cell.result(&model, name)));
        for (name, value) in
            onward.into_iter().chain([("clock", port.clock.clone()), ("data", port.data.clone())])
        {
            cell.feed(&array, &format!("{side}_{name}"), value);
        }
        let inputs = [
            ("clock", port.clock),
            ("enable", port.enable),
            ("address", port.address),
            ("write", port.write),
            ("data", port.data),
            ("read", port.read),
            ("reset", port.reset),
            ("clear", port.clear),
            ("last_clock", port.last_clock),
            ("last_enable", port.last_enable),
            ("last_reset", port.last_reset),
            ("last_clear", port.last_clear),
            ("stored", cell.result(&array, &format!("{side}_stored"))),
        ];
        inputs.into_iter().for_each(|(name, value)| cell.feed(&model, name, value));
        outputs.push(cell.result(&model, "out"));
    }
    Ok(outputs)
}

/// A word of `contents`, were its bits cut into words of `width`. One width is a multiple of the other.
fn regrouped(contents: &Words, address: usize, width: u32) -> Bits {
    if width <= contents.width() {
        let parts = (contents.width() / width) as usize;
        return contents.get(address / parts).slice((address % parts) as u32 * width, width);
    }
    let parts = (width / contents.width()) as usize;
    (1..parts)
        .fold(contents.get(address * parts), |low, part| contents.get(address * parts + part).concat(&low))
}
