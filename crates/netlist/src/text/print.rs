//! Writes the text form. A label is the number of its net or memory.

use std::fmt::{Display, Formatter, Result, Write as _};

use super::{BINARIES, DIRECTIONS};
use crate::{MemId, MemoryWrite, Net, Netlist, Op, Port, Signal, Storage, Trigger};

impl Display for Net {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "%{}", self.0)
    }
}

impl Display for MemId {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "@{}", self.0)
    }
}

impl Display for Netlist {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let memories = (0..).map(MemId).zip(&self.memories);
        for (id, memory) in memories.clone() {
            let init = &memory.init;
            write!(f, "memory {id} {} {} {}", Name(&memory.name), init.width(), init.depth())?;
            if let Some(last) = (0..init.depth()).rfind(|&address| !init.get(address).is_zero()) {
                write!(f, " =")?;
                (0..=last).try_for_each(|address| write!(f, " {:x}", init.get(address).to_big()))?;
            }
            writeln!(f)?;
        }
        self.graph.nets().try_for_each(|net| self.print_node(f, net))?;
        for register in &self.registers {
            for write in &register.writes {
                write!(f, "write {} ", register.net)?;
                match write.trigger {
                    Trigger::Rise(clock) => write!(f, "rise {clock}"),
                    Trigger::Level => write!(f, "level"),
                    Trigger::Loop => write!(f, "loop"),
                    Trigger::Settled => write!(f, "settled"),
                }?;
                writeln!(f, " if {} = {}", write.enable, write.value)?;
            }
        }
        for (id, memory) in memories {
            for MemoryWrite { clock, enable, address, value, mask } in &memory.writes {
                writeln!(f, "write {id} rise {clock} if {enable} at {address} mask {mask} = {value}")?;
            }
        }
        self.ports.iter().try_for_each(|port| self.print_port(f, port))?;
        self.signals.iter().try_for_each(|signal| print_signal(f, signal))
    }
}

impl Netlist {
    fn print_node(&self, f: &mut Formatter, net: Net) -> Result {
        let width = self.graph.width(net);
        write!(f, "{net} = ")?;
        match self.graph.op(net) {
            Op::Const(_) => writeln!(f, "{:?}", self.graph.value(net).expect("a constant")),
            Op::Input(id) => writeln!(f, "input {width} {}", Name(&self.inputs[id.index()].name)),
            Op::Reg(id) => {
                let register = &self.registers[id.index()];
                writeln!(f, "register {:?} {}", register.init, Name(&register.name))
            }
            Op::Wire(None) => writeln!(f, "wire {width}"),
            Op::Wire(Some(driver)) => writeln!(f, "wire {width} {driver}"),
            Op::Read(memory, address) => writeln!(f, "read {memory} {address}"),
            Op::Not(a) => writeln!(f, "not {a}"),
            Op::Parity(a) => writeln!(f, "parity {a}"),
            Op::Binary(op, a, b) => writeln!(f, "{} {a} {b}", keyword(&BINARIES, op)),
            Op::Mux(select, one, zero) => writeln!(f, "mux {select} {one} {zero}"),
            Op::Slice(a, low) => writeln!(f, "slice {a} {low} {width}"),
            Op::Concat(high, low) => writeln!(f, "concat {high} {low}"),
            Op::SignExtend(a) => writeln!(f, "extend {a} {width}"),
        }
    }

    fn print_port(&self, f: &mut Formatter, port: &Port) -> Result {
        write!(f, "port {} {} {}", keyword(&DIRECTIONS, port.direction), Name(&port.name), port.width)?;
        if let Some((high, low)) = port.range {
            write!(f, " range {high} {low}")?;
        }
        if let Some(input) = port.input {
            write!(f, " from {}", self.inputs[input.index()].net)?;
        }
        if let Some(drive) = port.drive {
            write!(f, " drive {} {}", drive.value, drive.enable)?;
        }
        writeln!(f)
    }
}

fn print_signal(f: &mut Formatter, signal: &Signal) -> Result {
    write!(f, "signal {}", Name(&signal.name))?;
    match &signal.storage {
        Storage::Nets(nets) => nets.iter().try_for_each(|net| write!(f, " {net}")),
        Storage::Memory(id) => write!(f, " {id}"),
    }?;
    signal.dimensions.iter().try_for_each(|(lowest, length)| write!(f, " dimension {lowest} {length}"))?;
    signal.variants.iter().try_for_each(|(name, value)| write!(f, " variant {} {value:?}", Name(name)))?;
    writeln!(f)
}

fn keyword<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|entry| entry.1 == value).expect("the table is complete").0
}

/// A name as one word.
struct Name<'a>(&'a str);

impl Display for Name<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if self.0.is_empty() {
            return f.write_str("\\;");
        }
        self.0.chars().try_for_each(|character| {
            if character.is_whitespace() || matches!(character, '\\' | '#') {
                write!(f, "\\{:x};", u32::from(character))
            } else {
                f.write_char(character)
            }
        })
    }
}
