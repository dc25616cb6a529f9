//! The parts around a design, and the levels that they give the wires.

use std::any::Any;

use parts::responder::Responder;
use parts::{Drive, Frame, Part, Terminal, Time};
use source::codes::bench::UNSETTLED;

use crate::design::{Design, Needs, Probe, SpiPins};
use crate::document::{Name, Result};
use crate::wiring::{WireId, WiredPart, Wiring};

/// Parts that still answer one another after this many rounds in one instant never stop.
const MOST_ROUNDS: usize = 1000;

/// How one part is connected.
struct Socket {
    name: Name,
    used: bool,
    /// The probe of its first watched bus.
    watches: usize,
    senses: Vec<WireId>,
    /// The probe of its sensed wires, and which of those lead to the design.
    senses_design: Option<(usize, u64)>,
    drives: Vec<WireId>,
}

#[derive(Clone)]
pub struct State {
    pub parts: Vec<Box<dyn Part>>,
    drives: Vec<Drive>,
    /// The level of each wire, were the design not driving it.
    outside: Vec<bool>,
    /// The turn of each SPI port when its part last heard a byte.
    turns: Vec<bool>,
    /// The last that was set for all contacts.
    pub bounce: Time,
}

pub struct Circuit {
    sockets: Vec<Socket>,
    rest: Vec<bool>,
    /// The part and driven pin of each analog output.
    analog: Vec<(usize, usize)>,
    /// The parts that watch buses which can change, and the first probe of each.
    watchers: (Vec<usize>, Vec<usize>),
    /// The part of each SPI port.
    responders: Vec<usize>,
    pub state: State,
}

impl Circuit {
    /// The circuit as it is at power-up, and what it needs of the design.
    pub fn new(wiring: &Wiring) -> Result<(Circuit, Needs)> {
        let mut parts: Vec<_> = wiring.parts.iter().map(|part| part.part.clone()).collect();
        let ports = parts.iter_mut().zip(&wiring.parts).enumerate();
        let (responders, spi): (Vec<_>, Vec<_>) = ports
            .filter_map(|(index, (part, wired))| Some((index, spi_pins(part.responder()?, wired))))
            .unzip();
        let is_answered = |wire| spi.iter().any(|port| port.answers.contains(&Some(wire)));
        let (mut sockets, mut probes) = (Vec::new(), Vec::new());
        let mut watchers = (Vec::new(), Vec::new());
        for (index, part) in wiring.parts.iter().enumerate() {
            let (kind, used, watches) = (part.spec.kind, wiring.is_used(part), probes.len());
            if used && !kind.watches.is_empty() {
                watchers.extend([(index, watches)]);
            }
            probes
                .extend(kind.watches.iter().map(|bus| Probe { wires: part.bus(bus), stop_on_change: false }));
            let senses = if responders.contains(&index) { Vec::new() } else { part.bus(kind.senses) };
            let of_design = bits(&senses, |wire| wiring.wires[wire].port.is_some() || is_answered(wire));
            let senses_design = (of_design != 0).then(|| {
                probes.push(Probe { wires: senses.clone(), stop_on_change: true });
                (probes.len() - 1, of_design)
            });
            let (name, drives) = (part.spec.name.clone(), part.bus(kind.drives));
            sockets.push(Socket { name, used, watches, senses, senses_design, drives });
        }
        let rest: Vec<_> = wiring.wires.iter().map(|wire| wire.rest()).collect();
        let state = State {
            parts,
            turns: vec![false; spi.len()],
            drives: vec![Drive::default(); sockets.len()],
            outside: rest.clone(),
            bounce: 0,
        };
        let pins = sockets
            .iter()
            .enumerate()
            .flat_map(|(part, socket)| (0..socket.drives.len()).map(move |pin| (part, pin)));
        let analog = pins.filter(|&(part, pin)| state.parts[part].voltage(pin, 0).is_some()).collect();
        let mut circuit = Circuit { sockets, rest, analog, watchers, responders, state };
        // Power-up is no edge, so the design must find its inputs settled.
        circuit.settle_parts(0, &mut |_| None)?;
        Ok((circuit, Needs { probes, spi }))
    }

    pub fn outside(&self) -> &[bool] {
        &self.state.outside
    }

    /// The first part of a type that the design uses, or else the first of that type, with its first probe.
    pub fn find<T: Part>(&self) -> Option<(&T, usize)> {
        let parts = self.state.parts.iter().zip(&self.sockets);
        let of_type = parts.filter_map(|(part, socket)| Some((part.downcast::<T>()?, socket)));
        of_type.min_by_key(|(_, socket)| !socket.used).map(|(part, socket)| (part, socket.watches))
    }

    pub fn set_bounce(&mut self, time: Time) {
        self.state.bounce = time;
        self.state.parts.iter_mut().for_each(|part| part.set_bounce(time));
    }

    /// The part at this place, if it is a serial terminal.
    pub fn terminal(&mut self, part: usize) -> Option<&mut Terminal> {
        (&mut **self.state.parts.get_mut(part)? as &mut dyn Any).downcast_mut()
    }

    /// Each screen that the design uses, with its picture or why it has none.
    pub fn screens(&self, now: Time) -> impl Iterator<Item = (usize, std::result::Result<&Frame, String>)> {
        let parts = self.state.parts.iter().enumerate().filter(|&(index, _)| self.sockets[index].used);
        parts.filter_map(move |(index, part)| Some((index, part.frame(now)?)))
    }

    /// Runs the design until `until`, or until a part has something to do. Call [`settle`](Self::settle) next.
    pub fn advance(&mut self, design: &mut dyn Design, until: Time) -> Result<()> {
        let (parts, (watchers, probes)) = (&mut self.state.parts, &self.watchers);
        let until = parts.iter().filter_map(|part| part.due()).fold(until, Time::min);
        design.run(until, probes, &mut |watcher, window| parts[watchers[watcher]].watch(window))
    }

    /// Lets the parts and the design answer each other until nothing changes.
    pub fn settle(&mut self, design: &mut dyn Design) -> Result<()> {
        let voltages = self.analog.iter().filter_map(|&(part, pin)| {
            Some((self.sockets[part].drives[pin], self.state.parts[part].voltage(pin, design.now())?))
        });
        let voltages: Vec<_> = voltages.collect();
        design.set_voltages(&voltages)?;
        let mut restless = 0;
        for _ in 0..MOST_ROUNDS {
            match self.settle_parts(design.now(), &mut |probe| Some(design.levels(probe)))? {
                Some(part) => {
                    restless = part;
                    design.set(&self.state.outside)?;
                }
                None => match self.serve_spi(design)? {
                    Some(part) => restless = part,
                    None => return Ok(()),
                },
            }
        }
        Err(self.unsettled(restless))
    }

    /// Lets each SPI port tell its part one thing. Returns the last part that heard something.
    fn serve_spi(&mut self, design: &mut dyn Design) -> Result<Option<usize>> {
        let mut last = None;
        for (port, &index) in self.responders.iter().enumerate() {
            let part = self.state.parts[index].responder().expect("it has a port");
            let told = design.spi(port, &part.replies())?;
            if std::mem::replace(&mut self.state.turns[port], told.turn) != told.turn {
                part.hear(told.byte);
            } else if told.rests {
                part.rest();
            } else {
                continue;
            }
            last = Some(index);
        }
        Ok(last)
    }

    /// The same among the parts alone, so that the design sees none of their glitches. Returns the last part that
    /// changed what it drives.
    fn settle_parts(
        &mut self,
        now: Time,
        design: &mut dyn FnMut(usize) -> Option<u64>,
    ) -> Result<Option<usize>> {
        let mut last = None;
        for _ in 0..MOST_ROUNDS {
            let State { parts, drives, outside, .. } = &mut self.state;
            let mut changed = None;
            for (index, socket) in self.sockets.iter().enumerate() {
                let mut sensed = bits(&socket.senses, |wire| outside[wire]);
                if let Some((probe, mask)) = socket.senses_design
                    && let Some(levels) = design(probe)
                {
                    sensed = sensed & !mask | levels & mask;
                }
                let drive = parts[index].act(now, sensed);
                if std::mem::replace(&mut drives[index], drive) != drive {
                    changed = Some(index);
                }
            }
            if changed.is_none() {
                return Ok(last);
            }
            last = changed;
            self.resolve();
        }
        Err(self.unsettled(last.unwrap_or(0)))
    }

    /// A driver beats a resistor, and low beats high, as on an open-collector line.
    fn resolve(&mut self) {
        let State { drives, outside, .. } = &mut self.state;
        outside.copy_from_slice(&self.rest);
        for level in [true, false] {
            for (socket, drive) in self.sockets.iter().zip(&*drives) {
                let mask = if level { drive.high } else { drive.low };
                for (_, &wire) in socket.drives.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 != 0) {
                    outside[wire] = level;
                }
            }
        }
    }

    fn unsettled(&self, part: usize) -> source::Diagnostic {
        let Name { text, span } = &self.sockets[part].name;
        UNSETTLED
            .at(*span, format!("the part `{text}` never settles"))
            .help("its output leads back to its input with no clock edge in between")
    }
}

fn spi_pins(responder: &dyn Responder, part: &WiredPart) -> SpiPins {
    let (kind, name) = (part.spec.kind, part.spec.name.clone());
    let answers = ["miso", "mosi"].map(|pin| part.bus(&[pin]).pop().filter(|_| kind.drives.contains(&pin)));
    SpiPins {
        name,
        senses: part.bus(kind.senses),
        answers,
        protocol: responder.protocol(),
        replies: responder.replies(),
    }
}

/// One bit for each wire, the first lowest.
fn bits(wires: &[WireId], is_set: impl Fn(WireId) -> bool) -> u64 {
    wires.iter().rfold(0, |bits, &wire| bits << 1 | u64::from(is_set(wire)))
}
