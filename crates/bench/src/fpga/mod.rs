//! A netlist in the engine, as the design of a bench.

mod analog;
mod clocks;
mod pads;
mod past;
mod signals;
mod spi;
mod sram;
mod taps;

use std::sync::Arc;

use analog::Channel;
pub(crate) use analog::analog_wires;
use engine::{Clock, Engine, Profile, Setup, Window};
use netlist::{Bits, InputId, Net, Netlist, Unsettled};
use pads::{Feed, Pads};
use parts::responder::Replies;
use parts::{History, Time, format_time};
use past::Change;
pub use past::{Checkpoint, Journal, Past};
pub use signals::{Location, address};
use source::codes::bench::UNSETTLED;
use source::{Diagnostic, Span};
use taps::Taps;

use crate::design::{Design, Needs, Probe, Shell, State, Tapped, Told, Watch, WordChange};
use crate::document::{Name, Result};
use crate::wiring::{WireId, Wiring};

pub struct Fpga {
    netlist: Netlist,
    engine: Engine,
    clocks: Vec<Clock>,
    /// Those of the parts.
    probes: Vec<engine::Probe>,
    taps: Taps,
    /// The declaration of a port on each probe.
    probed_ports: Vec<Span>,
    feeds: Vec<Feed>,
    channels: Vec<Channel>,
    /// The first place in `fed` and the probe of each SPI port.
    spi_ports: Vec<(usize, usize)>,
    answered: Vec<(InputId, Net)>,
    /// What the input of each feed, then of each channel and then those of each SPI port are now.
    fed: Vec<(InputId, Bits)>,
    index: signals::Index,
    log: Option<Vec<Change>>,
    /// Only while the bench keeps a history.
    journal: Option<Journal>,
}

impl Fpga {
    pub(crate) fn new(
        mut netlist: Netlist,
        wiring: &Wiring,
        needs: &Needs,
        outside: &[bool],
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Fpga> {
        let port = |probe: &Probe| probe.wires.iter().rev().find_map(|&wire| wiring.wires[wire].port);
        let declared = |probe| port(probe).map_or(Span::NONE, |(port, ..)| netlist.ports[port].span);
        let probed_ports = needs.probes.iter().map(declared).collect();
        let mut pads = Pads::new(&mut netlist, wiring, &needs.spi, warnings)?;
        let probe = |probe: &Probe| engine::Probe {
            net: pads.bus(&probe.wires),
            stop_on_change: probe.stop_on_change,
        };
        let mut probes: Vec<_> = needs.probes.iter().map(probe).collect();
        let answered =
            pads.answered_inputs().into_iter().map(|input| (input, pads.input_levels(input))).collect();
        let ports: Vec<_> =
            needs.spi.iter().enumerate().map(|(index, spi)| pads.spi_port(index, spi)).collect();
        let Pads { feeds, clocks, .. } = pads;
        let channels = Channel::all(&netlist, wiring);
        let mut fed: Vec<_> = feeds.iter().map(|feed| (feed.input, feed.value(outside))).collect();
        fed.extend(channels.iter().map(|channel| (channel.input, channel.value(&[]))));
        let mut spi_ports = Vec::new();
        for (port, spi) in ports.into_iter().zip(&needs.spi) {
            spi_ports.push((fed.len(), probes.len()));
            fed.extend(port.inputs.into_iter().zip(spi::input_values(&spi.replies)));
            probes.push(engine::Probe { net: port.told, stop_on_change: true });
        }
        let engine = Engine::new(&netlist, Setup { clocks: &clocks, probes: &probes, inputs: &fed })
            .map_err(|fault| unsettled(&netlist, fault, 0))?;
        Ok(Fpga {
            netlist,
            engine,
            clocks,
            probes,
            probed_ports,
            feeds,
            channels,
            spi_ports,
            answered,
            fed,
            taps: Taps::default(),
            index: signals::Index::default(),
            log: None,
            journal: None,
        })
    }

    /// The netlist that runs, with the logic of its pads.
    pub fn netlist(&self) -> &Netlist {
        &self.netlist
    }

    pub(crate) fn is_constant(&self, probe: usize) -> bool {
        self.netlist.graph.value(self.probes[probe].net).is_some()
    }

    pub(crate) fn port_on(&self, probe: usize) -> Span {
        self.probed_ports[probe]
    }

    pub fn clocks(&self) -> &[Clock] {
        &self.clocks
    }

    /// How the engine has spent its time.
    pub fn profile(&self) -> Profile {
        self.engine.profile()
    }

    /// Starts a log of the inputs other than clocks. Its first entry has all their values now.
    pub fn record_inputs(&mut self) {
        self.log = Some(vec![(self.engine.now(), self.fed.clone())]);
    }

    pub fn input_log(&self) -> &[Change] {
        self.log.as_deref().unwrap_or_default()
    }

    /// The inputs whose pins an SPI port may drive, which no log shows, each with what the design reads instead.
    pub fn answered_inputs(&self) -> &[(InputId, Net)] {
        &self.answered
    }

    pub fn values(&mut self, locations: &[Location]) -> Vec<Bits> {
        let mut known = engine::Known::default();
        let value = |&location| match location {
            Location::Net(net) => self.engine.value_among(net, &mut known),
            Location::Word(memory, address) => self.engine.word(memory, address),
        };
        locations.iter().map(value).collect()
    }

    pub(crate) fn keep_journal(&mut self) {
        // The course goes on counting, so that no new run is taken for an old one.
        let course = self.journal.as_ref().map_or(0, |old| old.course + 1);
        self.journal.insert(Journal::default()).course = course;
    }

    fn next_change(&self) -> usize {
        self.journal.as_ref().map_or(0, |journal| journal.next)
    }

    /// Gives new values to the inputs in `fed` from `first` on.
    fn feed(&mut self, first: usize, values: Vec<Bits>) -> Result<()> {
        let mut changes = Vec::new();
        for (value, fed) in values.into_iter().zip(&mut self.fed[first..]) {
            if value != fed.1 {
                fed.1 = value;
                changes.push(fed.clone());
            }
        }
        if changes.is_empty() {
            return Ok(());
        }
        self.engine.set(&changes).map_err(|fault| unsettled(&self.netlist, fault, self.engine.now()))?;
        if let Some(journal) = &mut self.journal {
            journal.note((self.engine.now(), changes.clone()));
        }
        if let Some(log) = &mut self.log {
            log.push((self.engine.now(), changes));
        }
        Ok(())
    }
}

impl Design for Fpga {
    fn now(&self) -> Time {
        self.engine.now()
    }

    fn set(&mut self, outside: &[bool]) -> Result<()> {
        self.feed(0, self.feeds.iter().map(|feed| feed.value(outside)).collect())
    }

    fn set_voltages(&mut self, voltages: &[(WireId, f32)]) -> Result<()> {
        self.feed(self.feeds.len(), self.channels.iter().map(|channel| channel.value(voltages)).collect())
    }

    fn run(&mut self, until: Time, watchers: &[usize], watch: &mut Watch) -> Result<()> {
        let until = until.min(self.engine.now().saturating_add(self.taps.longest_run(&self.clocks)));
        let result = self.engine.run(until, &mut |window| {
            self.taps.gather(window);
            for (watcher, &first) in watchers.iter().enumerate() {
                watch(watcher, &Buses { window, first });
            }
        });
        self.journal.iter_mut().for_each(|journal| journal.pass(self.engine.now()));
        result.map_err(|fault| unsettled(&self.netlist, fault, self.engine.now()))
    }

    fn clock_edge(&self, back: bool) -> Option<Time> {
        let (clocks, now) = (self.clocks.iter(), self.engine.now());
        match back {
            false => clocks.map(|clock| clock.rise_after(now)).min(),
            true => clocks.filter_map(|clock| clock.rise_before(now)).max(),
        }
    }

    fn levels(&mut self, probe: usize) -> u64 {
        self.engine.probe(probe)
    }

    fn spi(&mut self, port: usize, replies: &Replies) -> Result<Told> {
        let (first, probe) = self.spi_ports[port];
        self.feed(first, spi::input_values(replies).into())?;
        Ok(spi::told(self.engine.probe(probe)))
    }

    fn signal(&mut self, name: &Name) -> Result<Bits> {
        let location = signals::find(&self.netlist, &mut self.index, name)?;
        Ok(self.values(&[location]).remove(0))
    }

    fn width(&mut self, name: &Name) -> Result<u32> {
        Ok(signals::find(&self.netlist, &mut self.index, name)?.width(&self.netlist))
    }

    fn tap(&mut self, signals: &[Tapped]) {
        let mut probes = self.probes.clone();
        self.taps = Taps::default();
        for &Tapped { name, stop } in signals {
            let location = signals::find(&self.netlist, &mut self.index, name).expect("a known signal");
            self.taps.add(&mut self.netlist, location, stop, &mut probes);
        }
        self.engine.set_probes(&self.netlist, &self.clocks, &probes);
    }

    fn changes(&mut self) -> &mut Vec<WordChange> {
        &mut self.taps.changes
    }

    fn snapshot(&self) -> State {
        Arc::new(Checkpoint {
            engine: self.engine.snapshot(),
            inputs: self.fed.clone(),
            next_change: self.next_change(),
        })
    }

    fn take_apart(&self, each: &mut dyn FnMut(&[u64])) -> Shell {
        let (engine, fed, next_change) = (self.engine.take_apart(each), self.fed.clone(), self.next_change());
        let bytes = 1024 + size_of_val(&fed[..]);
        Shell {
            fill: Arc::new(move |arrays| {
                Arc::new(Checkpoint { engine: engine(arrays), inputs: fed.clone(), next_change })
            }),
            bytes,
        }
    }

    fn restore(&mut self, state: &State) {
        let Checkpoint { engine, inputs, next_change } =
            state.downcast_ref().expect("a snapshot of this design");
        self.engine.restore(engine);
        self.fed.clone_from(inputs);
        self.journal.iter_mut().for_each(|journal| journal.restore(*next_change, self.engine.now()));
        self.taps.forget();
    }
}

fn unsettled(netlist: &Netlist, fault: Unsettled, now: Time) -> Diagnostic {
    let register = &netlist.registers[fault.register.index()];
    let message = format!("`{}` never settles, at board time {}", register.name, format_time(now));
    UNSETTLED
        .at(register.span, message)
        .label(register.span, "this keeps changing although no time passes")
        .help("it depends on itself with no clock edge in between; compute it in a clocked block")
}

/// The probes of one part.
struct Buses<'a, 'b> {
    window: &'a Window<'b>,
    first: usize,
}

impl History for Buses<'_, '_> {
    fn start(&self) -> Time {
        self.window.start()
    }

    fn end(&self) -> Time {
        self.window.end()
    }

    fn constant(&self, bus: usize) -> Option<u64> {
        self.window.constant(self.first + bus)
    }

    fn changes(&self, bus: usize, each: &mut dyn FnMut(Time, u64)) {
        self.window.changes(self.first + bus, each);
    }

    fn sample(&self, bus: usize, first: Time, period: Time, out: &mut [u16]) {
        self.window.sample(self.first + bus, first, period, out);
    }
}
