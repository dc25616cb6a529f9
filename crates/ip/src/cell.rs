//! One instance while it is being built: its pins, and the models and gates behind them.

use netlist::{Bits, Direction, Words};
use process::{BinaryOp, Build, Constant, Expr, Place, Port, Request, VarId, Variable, VariableKind};
use source::{Diagnostic, Span};

use crate::outside::Tap;
use crate::{Ip, Result, Settings};

pub struct Cell<'a, 'b> {
    /// That of the primitive in upper case, or the kind of core.
    pub name: String,
    pub settings: Settings,
    pub path: &'a str,
    pub span: Span,
    pub build: &'a mut Build<'b>,
    pub ip: &'a mut Ip,
    depth: usize,
    pins: Vec<Port>,
}

/// An instance of one of the modules in `models/`.
pub struct Model {
    ports: Vec<Port>,
    /// Its array `memory`, if it has one.
    pub memory: Option<VarId>,
}

impl Model {
    pub fn port(&self, name: &str) -> &Port {
        let port = self.ports.iter().find(|port| port.name.eq_ignore_ascii_case(name));
        port.unwrap_or_else(|| panic!("the model has no port `{name}`"))
    }
}

/// The parameters of a model, each a number, a flag or [`Bits`].
macro_rules! parameters {
    ($($name:ident: $value:expr),* $(,)?) => {
        vec![$((stringify!($name).to_owned(), $crate::cell::Parameter::bits($value))),*]
    };
}
pub(crate) use parameters;

pub type Parameters = Vec<(String, Bits)>;

pub trait Parameter {
    fn bits(self) -> Bits;
}

impl Parameter for u32 {
    fn bits(self) -> Bits {
        Bits::new(32, self.into())
    }
}

impl Parameter for bool {
    fn bits(self) -> Bits {
        self.into()
    }
}

impl Parameter for Bits {
    fn bits(self) -> Bits {
        self
    }
}

impl<'a, 'b> Cell<'a, 'b> {
    /// The pins of what `maker` builds. A fault is reported in `build`.
    pub fn make(
        ip: &'a mut Ip,
        name: String,
        settings: Settings,
        request: &'a Request,
        build: &'a mut Build<'b>,
        maker: impl FnOnce(&mut Cell) -> Result,
    ) -> Vec<Port> {
        let &Request { path, span, depth, .. } = request;
        let mut cell = Cell { name, settings, path, span, build, ip, depth, pins: Vec::new() };
        if let Err(fault) = maker(&mut cell) {
            cell.build.diagnostics.push(fault);
        }
        cell.pins
    }

    /// Adds an instance of `file/module`. Of its signals, only the memory gets a name that scripts can use.
    pub fn model(&mut self, module: &str, parameters: Parameters) -> Result<Model> {
        let constant = |(name, value)| (Some(name), Constant::Bits { value, signed: false });
        let parameters: Vec<_> = parameters.into_iter().map(constant).collect();
        let request = Request {
            module,
            path: self.path,
            span: self.span,
            parameters: &parameters,
            depth: self.depth + 1,
        };
        let (variables, faults) = (self.build.design.variables.len(), self.build.diagnostics.len());
        let ports = self.ip.models.instantiate(&request, self.build);
        // Only a limit of the front end can fail here, and that is best shown at the instance.
        if let Some(fault) = self.build.diagnostics.drain(faults..).find(Diagnostic::is_error) {
            return Err(Diagnostic { span: self.span, labels: Vec::new(), ..fault });
        }
        let mut memory = None;
        for (id, variable) in (0..).map(VarId).zip(&mut self.build.design.variables).skip(variables) {
            if variable.name.ends_with(".memory") {
                (memory, variable.span) = (Some(id), self.span);
            } else if variable.kind == VariableKind::Signal {
                variable.kind = VariableKind::Hidden;
            }
        }
        Ok(Model { ports, memory })
    }

    /// Gives a model's memory its contents. `word` is asked for each address with the width of a word.
    pub fn fill(&mut self, model: &Model, word: impl Fn(usize, u32) -> Bits) {
        let memory = &mut self.build.design.variables[model.memory.expect("the model has a memory").index()];
        let mut words = Words::zeros(memory.width, memory.words_below(0));
        (0..words.depth()).for_each(|address| words.set(address, &word(address, memory.width)));
        memory.init = Some(words);
    }

    /// Gives a model's memory another name within the cell.
    pub fn name_memory(&mut self, model: &Model, name: &str) {
        if let Some(memory) = model.memory {
            self.build.design.variables[memory.index()].name = format!("{}.{name}", self.path);
        }
    }

    /// Declares the next pin. Left open, an input is `idle`.
    pub fn pin(&mut self, name: &str, direction: Direction, idle: Bits) {
        let mut init = Words::zeros(idle.width(), 1);
        init.set(0, &idle);
        let variable = Variable::new(format!("{}.{name}", self.path), idle.width(), self.span);
        let variable = self.build.design.add_variable(Variable { init: Some(init), ..variable });
        self.pins.push(Port { name: name.into(), span: self.span, direction, variable, range: None });
    }

    /// Declares the next pins, from a list such as `CLK ADDR:10 CE=1 >DO:8`: `>` marks an output, `:` gives a width,
    /// and `=1` makes an open input all ones.
    pub fn pins(&mut self, list: &str) {
        for entry in list.split_whitespace() {
            let direction = if entry.starts_with('>') { Direction::Output } else { Direction::Input };
            let bare = entry.trim_start_matches('>').trim_end_matches("=1");
            let (name, width) = bare.split_once(':').unwrap_or((bare, "1"));
            let width = width.parse().expect("widths are numbers");
            self.pin(
                name,
                direction,
                if entry.ends_with("=1") { Bits::ones(width) } else { Bits::zero(width) },
            );
        }
    }

    /// Declares the next pins as the model's ports, from a list such as `Q C=clock A#=address`. A pin without `=` has
    /// the port's name, and `#` makes one numbered pin of each bit.
    pub fn expose(&mut self, model: &Model, list: &str) -> Result {
        for (name, port) in pairs(list) {
            let Port { direction, variable, .. } = *model.port(port);
            let inner = self.build.design.variable(variable);
            let (width, idle) = (inner.width, inner.init.as_ref().map(|init| init.get(0)));
            if direction == Direction::Inout {
                self.pins.push(Port { name: name.into(), span: self.span, ..*model.port(port) });
            } else if name.contains('#') {
                let names: Vec<_> = (0..width).map(|bit| name.replace('#', &bit.to_string())).collect();
                names.iter().for_each(|name| self.pin(name, direction, Bits::zero(1)));
                if direction == Direction::Input {
                    let bits = names.iter().rev().map(|name| self.read(name)).collect::<Result<_>>()?;
                    self.feed(model, port, Expr::concat(bits, self.span));
                }
                for (bit, name) in (0..).zip(&names).filter(|_| direction == Direction::Output) {
                    self.drive(name, self.result(model, port).slice(bit, 1));
                }
            } else {
                self.pin(name, direction, idle.unwrap_or_else(|| Bits::zero(width)));
                self.join(model, name, port)?;
            }
        }
        Ok(())
    }

    /// Connects pins that have been declared to the model's ports, from a list such as `CLKA=a_clock`.
    pub fn attach(&mut self, model: &Model, list: &str) -> Result {
        pairs(list).try_for_each(|(pin, port)| self.join(model, pin, port))
    }

    fn join(&mut self, model: &Model, pin: &str, port: &str) -> Result {
        match model.port(port).direction {
            Direction::Output => self.drive(pin, self.result(model, port)),
            _ => self.feed(model, port, self.read(pin)?),
        }
        Ok(())
    }

    fn find(&self, pin: &str) -> Option<VarId> {
        self.pins.iter().find(|port| port.name.eq_ignore_ascii_case(pin)).map(|port| port.variable)
    }

    /// The level on an input, after the inverter that Xilinx's cells can have there. A pin that the cell lacks is 0.
    pub fn read(&self, pin: &str) -> Result<Expr> {
        let Some(variable) = self.find(pin) else { return Ok(self.number(1, 0)) };
        let level = self.build.design.read(variable, self.span);
        Ok(if self.settings.flag(&format!("IS_{pin}_INVERTED"), false)? { level.inverted() } else { level })
    }

    /// Gives an output its value, if the cell has it.
    pub fn drive(&mut self, pin: &str, value: Expr) {
        if let Some(variable) = self.find(pin) {
            self.assign(variable, value);
        }
    }

    /// Gives an input of a model its value, cut or extended to fit.
    pub fn feed(&mut self, model: &Model, port: &str, value: Expr) {
        self.assign(model.port(port).variable, value);
    }

    /// The value of an output of a model.
    pub fn result(&self, model: &Model, port: &str) -> Expr {
        self.build.design.read(model.port(port).variable, self.span)
    }

    fn assign(&mut self, variable: VarId, value: Expr) {
        let value = value.resize(self.build.design.variable(variable).width, false);
        self.build.design.connect(vec![Place::whole(variable, self.span)], value, self.span);
    }

    pub fn number(&self, width: u32, value: u64) -> Expr {
        Expr::constant(Bits::new(width, value), self.span)
    }

    fn hidden(&mut self, name: String, width: u32) -> VarId {
        let variable = Variable { kind: VariableKind::Hidden, ..Variable::new(name, width, self.span) };
        self.build.design.add_variable(variable)
    }

    /// An input of the netlist that is no port.
    pub fn import(&mut self, name: String, width: u32) -> (Tap, Expr) {
        let variable = self.hidden(name, width);
        (self.ip.outside.tap(variable, Direction::Input), self.build.design.read(variable, self.span))
    }

    /// Makes a value's net known once the design is lowered.
    pub fn export(&mut self, value: Expr) -> Tap {
        let variable = self.hidden(format!("{}.tap", self.path), value.width);
        self.assign(variable, value);
        self.ip.outside.tap(variable, Direction::Output)
    }

    /// Refuses the design unless `value` is plainly always 0, since otherwise it would use `feature`.
    pub fn never(&mut self, value: Expr, feature: &str) {
        let tap = self.export(value);
        self.ip.outside.promises.push((tap, self.settings.unmodelled(feature)));
    }

    /// The same for pins, any of which would start `feature`.
    pub fn unused(&mut self, pins: &str, feature: &str) -> Result {
        for pin in pins.split(' ').filter(|pin| self.find(pin).is_some()).collect::<Vec<_>>() {
            self.never(self.read(pin)?, &format!("{feature} (pin {pin})"));
        }
        Ok(())
    }
}

fn pairs(list: &str) -> impl Iterator<Item = (&str, &str)> {
    list.split_whitespace().map(|entry| entry.split_once('=').unwrap_or((entry, entry)))
}

fn gate(op: BinaryOp, a: Expr, b: Expr) -> Expr {
    let span = a.span;
    Expr::binary(op, a, b, span)
}

pub fn and(a: Expr, b: Expr) -> Expr {
    gate(BinaryOp::And, a, b)
}

pub fn or(a: Expr, b: Expr) -> Expr {
    gate(BinaryOp::Or, a, b)
}

pub fn xor(a: Expr, b: Expr) -> Expr {
    gate(BinaryOp::Xor, a, b)
}

pub fn mux(select: Expr, one: Expr, zero: Expr) -> Expr {
    let span = select.span;
    Expr::mux(select, one, zero, span)
}
