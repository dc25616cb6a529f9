//! Reads the text form, node for node: nothing is simplified.

use std::fmt;
use std::iter::Peekable;
use std::str::{FromStr, SplitWhitespace};

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use source::Span;

use super::{BINARIES, DIRECTIONS};
use crate::{
    Binary, Bits, Drive, MemId, MemoryWrite, Net, Netlist, Op, Port, Signal, Storage, Trigger, Words, Write,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    /// Counted from 1.
    pub line: usize,
    pub expected: String,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: expected {}", self.line, self.expected)
    }
}

impl std::error::Error for ParseError {}

type Result<T> = std::result::Result<T, ParseError>;

impl FromStr for Netlist {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Netlist> {
        let mut parser = Parser {
            netlist: Netlist::default(),
            nets: FxHashMap::default(),
            memories: FxHashMap::default(),
            wires: Vec::new(),
            line: 0,
            words: words(""),
        };
        for line in text.lines() {
            parser.line += 1;
            parser.words = words(line.split_once('#').map_or(line, |(code, _)| code));
            parser.statement()?;
            let ended = parser.words.peek().is_none();
            parser.require(ended, "the end of the line")?;
        }
        for (line, wire, driver) in std::mem::take(&mut parser.wires) {
            (parser.line, parser.words) = (line, words(driver));
            let driver = parser.net_like(wire)?;
            parser.netlist.graph.drive(wire, driver);
        }
        Ok(parser.netlist)
    }
}

fn words(line: &str) -> Peekable<SplitWhitespace<'_>> {
    line.split_whitespace().peekable()
}

struct Parser<'a> {
    netlist: Netlist,
    nets: FxHashMap<&'a str, Net>,
    memories: FxHashMap<&'a str, MemId>,
    /// The line of each driven wire, and its driver as written.
    wires: Vec<(usize, Net, &'a str)>,
    line: usize,
    words: Peekable<SplitWhitespace<'a>>,
}

impl<'a> Parser<'a> {
    fn statement(&mut self) -> Result<()> {
        match self.words.next() {
            None => Ok(()),
            Some("memory") => self.memory(),
            Some("write") => match self.known_memory() {
                Some(memory) => self.memory_write(memory),
                None => self.register_write(),
            },
            Some("port") => self.port(),
            Some("signal") => self.signal(),
            Some(label) => {
                self.require(label.starts_with('%') && !self.nets.contains_key(label), "a new label")?;
                self.keyword("=")?;
                let net = self.node()?;
                self.nets.insert(label, net);
                Ok(())
            }
        }
    }

    fn node(&mut self) -> Result<Net> {
        let (op, width) = match self.word("an operator", Some)? {
            "input" => {
                let (width, name) = (self.width()?, self.name()?);
                return Ok(self.netlist.add_input(name, width).1);
            }
            "register" => {
                let (init, name) = (self.word("a value", literal)?, self.name()?);
                return Ok(self.netlist.add_register(name, init).1);
            }
            "wire" => {
                let width = self.width()?;
                let wire = self.netlist.graph.wire(width);
                self.wires.extend(self.words.next().map(|driver| (self.line, wire, driver)));
                return Ok(wire);
            }
            "read" => {
                let memory = self.known_memory().ok_or_else(|| self.error("a memory"))?;
                (Op::Read(memory, self.address()?), self.netlist.memories[memory.index()].init.width())
            }
            "not" => self.net().map(|a| (Op::Not(a), self.width_of(a)))?,
            "parity" => (Op::Parity(self.net()?), 1),
            "mux" => {
                let (select, one) = (self.net_of(1)?, self.net()?);
                (Op::Mux(select, one, self.net_like(one)?), self.width_of(one))
            }
            "slice" => {
                let (a, low, width) = (self.net()?, self.number::<u32>()?, self.width()?);
                self.require(low.saturating_add(width) <= self.width_of(a), "bits that exist")?;
                (Op::Slice(a, low), width)
            }
            "concat" => {
                let (high, low) = (self.net()?, self.net()?);
                (Op::Concat(high, low), self.width_of(high) + self.width_of(low))
            }
            "extend" => {
                let (a, width) = (self.net()?, self.width()?);
                self.require(width >= self.width_of(a), "at least the width of the operand")?;
                (Op::SignExtend(a), width)
            }
            word => {
                if let Some(value) = literal(word) {
                    return Ok(self.netlist.graph.constant(value));
                }
                let op = lookup(&BINARIES, word).ok_or_else(|| self.error("an operator"))?;
                let a = self.net()?;
                let b = if matches!(op, Binary::Shl | Binary::Shr) { self.net() } else { self.net_like(a) }?;
                (Op::Binary(op, a, b), op.width(self.width_of(a)))
            }
        };
        Ok(self.netlist.graph.push(op, width))
    }

    fn memory(&mut self) -> Result<()> {
        let label = self.word("a label", |word| word.starts_with('@').then_some(word))?;
        let (name, width, depth) = (self.name()?, self.width()?, self.number()?);
        let mut init = Words::zeros(width, depth);
        if self.accept("=") {
            for address in 0..depth {
                if self.words.peek().is_some() {
                    init.set(address, &self.word("a word", |word| hexadecimal(width, word))?);
                }
            }
        }
        self.memories.insert(label, self.netlist.add_memory(name, init));
        Ok(())
    }

    fn register_write(&mut self) -> Result<()> {
        let register = self.net()?;
        let Op::Reg(id) = self.netlist.graph.op(register) else { return Err(self.error("a register")) };
        let trigger = match self.words.next() {
            Some("rise") => Trigger::Rise(self.net_of(1)?),
            Some("level") => Trigger::Level,
            Some("loop") => Trigger::Loop,
            Some("settled") => Trigger::Settled,
            _ => return Err(self.error("a trigger")),
        };
        let enable = self.keyword("if")?.net_of(1)?;
        let value = self.keyword("=")?.net_like(register)?;
        self.netlist.registers[id.index()].writes.push(Write { trigger, enable, value });
        Ok(())
    }

    fn memory_write(&mut self, memory: MemId) -> Result<()> {
        let width = self.netlist.memories[memory.index()].init.width();
        let write = MemoryWrite {
            clock: self.keyword("rise")?.net_of(1)?,
            enable: self.keyword("if")?.net_of(1)?,
            address: self.keyword("at")?.address()?,
            mask: self.keyword("mask")?.net_of(width)?,
            value: self.keyword("=")?.net_of(width)?,
        };
        self.netlist.memories[memory.index()].writes.push(write);
        Ok(())
    }

    fn port(&mut self) -> Result<()> {
        let direction = self.word("a direction", |word| lookup(&DIRECTIONS, word))?;
        let (name, width) = (self.name()?, self.width()?);
        let mut port =
            Port { name, span: Span::NONE, direction, width, range: None, input: None, drive: None };
        if self.accept("range") {
            port.range = Some((self.number()?, self.number()?));
        }
        if self.accept("from") {
            let net = self.net_of(width)?;
            let Op::Input(id) = self.netlist.graph.op(net) else { return Err(self.error("an input")) };
            port.input = Some(id);
        }
        if self.accept("drive") {
            port.drive = Some(Drive { value: self.net_of(width)?, enable: self.net_of(width)? });
        }
        self.netlist.ports.push(port);
        Ok(())
    }

    fn signal(&mut self) -> Result<()> {
        let name = self.name()?;
        let memory = self.known_memory();
        let (mut nets, mut dimensions, mut variants) = (Vec::new(), Vec::new(), Vec::new());
        while memory.is_none() && self.words.peek().is_some_and(|word| word.starts_with('%')) {
            nets.push(self.net()?);
        }
        while self.accept("dimension") {
            dimensions.push((self.number()?, self.number()?));
        }
        while self.accept("variant") {
            variants.push((self.name()?, self.word("a value", literal)?));
        }
        let storage = memory.map_or(Storage::Nets(nets), Storage::Memory);
        self.netlist.signals.push(Signal {
            name,
            span: Span::NONE,
            storage,
            dimensions,
            range: None,
            variants,
        });
        Ok(())
    }

    fn known_memory(&mut self) -> Option<MemId> {
        self.words.next_if(|word| self.memories.contains_key(word)).map(|label| self.memories[label])
    }

    /// A label or a literal.
    fn net(&mut self) -> Result<Net> {
        let word = self.word("a net", Some)?;
        let net = self.nets.get(word).copied().or_else(|| Some(self.netlist.graph.constant(literal(word)?)));
        net.ok_or_else(|| self.error("a net that is defined above"))
    }

    fn net_of(&mut self, width: u32) -> Result<Net> {
        let net = self.net()?;
        if self.width_of(net) == width {
            Ok(net)
        } else {
            Err(self.error(&format!("a net of width {width}")))
        }
    }

    fn net_like(&mut self, other: Net) -> Result<Net> {
        self.net_of(self.width_of(other))
    }

    fn address(&mut self) -> Result<Net> {
        let net = self.net()?;
        self.require(self.width_of(net) <= 32, "an address of at most 32 bits").map(|()| net)
    }

    fn width_of(&self, net: Net) -> u32 {
        self.netlist.graph.width(net)
    }

    fn width(&mut self) -> Result<u32> {
        self.word("a width", width)
    }

    fn number<T: FromStr>(&mut self) -> Result<T> {
        self.word("a number", |word| word.parse().ok())
    }

    fn name(&mut self) -> Result<String> {
        self.word("a name", unescape)
    }

    fn keyword(&mut self, keyword: &str) -> Result<&mut Self> {
        if self.accept(keyword) { Ok(self) } else { Err(self.error(&format!("`{keyword}`"))) }
    }

    fn accept(&mut self, keyword: &str) -> bool {
        self.words.next_if_eq(&keyword).is_some()
    }

    fn word<T>(&mut self, expected: &str, read: impl FnOnce(&'a str) -> Option<T>) -> Result<T> {
        self.words.next().and_then(read).ok_or_else(|| self.error(expected))
    }

    fn require(&self, holds: bool, expected: &str) -> Result<()> {
        if holds { Ok(()) } else { Err(self.error(expected)) }
    }

    fn error(&self, expected: &str) -> ParseError {
        ParseError { line: self.line, expected: expected.to_owned() }
    }
}

fn lookup<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|entry| entry.0 == word).map(|entry| entry.1)
}

fn width(word: &str) -> Option<u32> {
    word.parse().ok().filter(|&width| width > 0)
}

fn literal(word: &str) -> Option<Bits> {
    let (size, digits) = word.split_once("'h")?;
    hexadecimal(width(size)?, digits)
}

fn hexadecimal(width: u32, digits: &str) -> Option<Bits> {
    let value = BigUint::parse_bytes(digits.as_bytes(), 16)?;
    (value.bits() <= width.into()).then(|| Bits::from_big(width, value))
}

fn unescape(word: &str) -> Option<String> {
    let mut parts = word.split('\\');
    let mut name = parts.next()?.to_owned();
    for part in parts {
        let (code, rest) = part.split_once(';')?;
        if !code.is_empty() {
            name.push(char::from_u32(u32::from_str_radix(code, 16).ok()?)?);
        }
        name.push_str(rest);
    }
    Some(name)
}
