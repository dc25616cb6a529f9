//! Firmware that is compiled for the host, as the design of a bench.
//!
//! Its instructions take no board time. What it does to its pins takes as long as on the chip.

mod chip;
mod timeline;

use std::sync::Arc;

pub use chip::{Chip, SerialError};
use netlist::{Bits, Direction, Port};
use parts::responder::Replies;
use parts::{History, Time, US};
use source::Span;
use source::codes::bench::BAD_WIRING;
use timeline::{Tap, Window};

use crate::design::{Design, Needs, Shell, SpiPins, State, Tapped, Told, Watch, WordChange};
use crate::document::{Name, Result};
use crate::wiring::{WireId, Wiring};
use crate::{Assignment, Board};

/// What a poll takes besides its pins' time, and how long one that had nothing to do is not repeated.
const BUSY_POLL: Time = US;
const IDLE_POLL: Time = 40 * US;

/// A main loop that polls. Its state is one plain value, so a snapshot is a clone.
pub trait Firmware: Clone + Send + Sync + 'static {
    const PINOUT: Pinout;

    /// One turn of the loop. False if it had nothing to do.
    fn poll(&mut self, chip: &mut Chip) -> bool;

    /// The values that a script may ask for by name.
    fn signals(&self) -> Vec<(&'static str, u64)>;
}

/// How firmware sets its chip up. Pins go by the board's names for them.
pub struct Pinout {
    /// [`Chip::set_output`] takes an index into these. They start low.
    pub outputs: &'static [&'static str],
    pub analog: &'static str,
    pub sck: &'static str,
    pub mosi: &'static str,
    pub spi_hz: u64,
    pub rx: &'static str,
    pub tx: &'static str,
    pub baud: u64,
}

impl Pinout {
    /// In the order of their bits in a [`timeline::Pins`].
    fn driven(&self) -> impl Iterator<Item = &'static str> {
        [self.sck, self.mosi, self.tx].into_iter().chain(self.outputs.iter().copied())
    }

    /// A port for each pin, the driven ones first, then `rx` and `analog`.
    pub(crate) fn ports(&self, board: &Board) -> (Vec<Port>, Vec<Assignment>) {
        let driven = self.driven().map(|name| (name, Direction::Output));
        let pins = driven.chain([self.rx, self.analog].map(|name| (name, Direction::Input))).enumerate();
        pins.map(|(port, (name, direction))| {
            let (pin, span) = (board.pin_of(name).unwrap_or(name).into(), Span::NONE);
            (
                Port { name: name.into(), direction, width: 1, range: None, input: None, drive: None, span },
                Assignment { port, bit: 0, pin, pull: None, span },
            )
        })
        .unzip()
    }
}

pub(crate) struct Mcu<F> {
    taps: Vec<Tap>,
    /// The probes whose changes a part must answer.
    sensed: Vec<usize>,
    rx: WireId,
    analog: WireId,
    state: Running<F>,
    /// One for each pin that the chip drives.
    pins: Vec<Tap>,
    /// The places of the reported signals among the pins and then the firmware's own, and those of the stops.
    reported: Vec<usize>,
    stops: Vec<usize>,
    changes: Vec<WordChange>,
}

#[derive(Clone)]
struct Running<F> {
    firmware: F,
    chip: Chip,
    now: Time,
    /// For each probe, the levels of the wires that the chip does not drive.
    outside: Vec<u64>,
}

impl<F: Firmware> Mcu<F> {
    pub fn new(firmware: F, wiring: &Wiring, needs: &Needs, outside: &[bool]) -> Result<Mcu<F>> {
        let Needs { probes, spi } = needs;
        if let Some(SpiPins { name, .. }) = spi.first() {
            let message = format!("`{}` answers on SPI, which the microcontroller cannot read", name.text);
            return Err(BAD_WIRING.at(name.span, message).help("remove the part"));
        }
        let wires: Vec<_> = (0..).map_while(|port| wiring.wire_of(port, 0)).collect();
        let [ref driven @ .., rx, analog] = wires[..] else { unreachable!("every pin has been wired") };
        let mut mcu = Mcu {
            taps: probes.iter().map(|probe| Tap::new(&probe.wires, driven)).collect(),
            sensed: (0..probes.len()).filter(|&probe| probes[probe].stop_on_change).collect(),
            rx,
            analog,
            state: Running { firmware, chip: Chip::new(&F::PINOUT), now: 0, outside: Vec::new() },
            reported: Vec::new(),
            stops: Vec::new(),
            pins: driven.iter().map(|&pin| Tap::new(&[pin], driven)).collect(),
            changes: Vec::new(),
        };
        mcu.set(outside).map(|()| mcu)
    }

    fn window(&self, first_probe: usize, end: Time) -> Window<'_> {
        let Running { chip, now, outside, .. } = &self.state;
        let (taps, outside) = (&self.taps[first_probe..], &outside[first_probe..]);
        Window { timeline: &chip.timeline, taps, outside, span: *now..end }
    }

    fn pin(&self, place: usize, end: Time) -> Option<Window<'_>> {
        let taps = self.pins.get(place..=place)?;
        Some(Window { timeline: &self.state.chip.timeline, taps, outside: &[0], span: self.state.now..end })
    }

    fn signals(&self) -> Vec<(String, Bits)> {
        let level = |place| self.pin(place, self.state.now + 1).map_or(0, |pin| pin.first().0);
        let pins = F::PINOUT.driven().enumerate();
        let pins = pins.map(|(place, name)| (format!("pins.{name}"), Bits::new(1, level(place))));
        let own = self.state.firmware.signals().into_iter();
        pins.chain(own.map(|(name, value)| (name.into(), Bits::new(64, value)))).collect()
    }

    /// Gathers the changes of the reported signals from now to `end`, in which no poll begins.
    fn report(&mut self, end: Time) {
        if self.reported.is_empty() {
            return;
        }
        let (own, mut changes) = (self.state.firmware.signals(), std::mem::take(&mut self.changes));
        for (word, &place) in (0..).zip(&self.reported) {
            let mut add = |time, value| changes.push(WordChange { time, word, value });
            match self.pin(place, end) {
                Some(pin) => pin.changes(0, &mut add),
                None => add(self.state.now, own[place - self.pins.len()].1),
            }
        }
        self.changes = changes;
    }
}

impl<F: Firmware> Design for Mcu<F> {
    fn now(&self) -> Time {
        self.state.now
    }

    fn set(&mut self, outside: &[bool]) -> Result<()> {
        let state = &mut self.state;
        state.outside.clear();
        state.outside.extend(self.taps.iter().map(|tap| tap.outside(outside)));
        state.chip.hear(state.now, Some(outside[self.rx]));
        Ok(())
    }

    fn set_voltages(&mut self, voltages: &[(WireId, f32)]) -> Result<()> {
        let voltage = voltages.iter().find(|(wire, _)| *wire == self.analog);
        self.state.chip.voltage = voltage.map_or(0.0, |&(_, voltage)| voltage);
        Ok(())
    }

    /// A poll runs whole in the instant when it begins, and leaves a plan of the pins until the next.
    fn run(&mut self, until: Time, watchers: &[usize], watch: &mut Watch) -> Result<()> {
        let is_tapped = !self.reported.is_empty() || !self.stops.is_empty();
        while self.state.now < until {
            let Running { firmware, chip, now, .. } = &mut self.state;
            if chip.now() == *now {
                chip.begin_poll();
                let is_busy = firmware.poll(chip);
                chip.spend(if is_busy { BUSY_POLL } else { IDLE_POLL });
            }
            let end = chip.due().min(until);
            let before: Vec<_> = self.sensed.iter().map(|&probe| self.window(probe, end).first()).collect();
            let end = before.iter().filter_map(|&(_, change)| change).fold(end, Time::min);
            let end =
                self.stops.iter().filter_map(|&place| self.pin(place, end)?.first().1).fold(end, Time::min);
            self.report(end);
            for (watcher, &probe) in watchers.iter().enumerate() {
                watch(watcher, &self.window(probe, end));
            }
            self.state.now = end;
            self.state.chip.transmit(end);
            if is_tapped || (0..before.len()).any(|index| self.levels(self.sensed[index]) != before[index].0)
            {
                break;
            }
        }
        Ok(())
    }

    fn clock_edge(&self, back: bool) -> Option<Time> {
        Some(crate::strides::beside(self.state.now, 0, chip::PIN_TIME, back))
    }

    fn levels(&mut self, probe: usize) -> u64 {
        self.window(probe, self.state.now + 1).first().0
    }

    fn spi(&mut self, _: usize, _: &Replies) -> Result<Told> {
        unreachable!("such parts are refused")
    }

    fn signal(&mut self, name: &Name) -> Result<Bits> {
        let signals = self.signals();
        match signals.iter().find(|(known, _)| *known == name.text) {
            Some((_, value)) => Ok(value.clone()),
            None => Err(name.unknown("signal", signals.iter().map(|(known, _)| known.as_str()))),
        }
    }

    fn firmware_signals(&self) -> Vec<(String, u32)> {
        self.signals().into_iter().map(|(name, value)| (name, value.width())).collect()
    }

    fn tap(&mut self, signals: &[Tapped]) {
        let known = self.signals();
        let places = |are_stops: bool| {
            let chosen = signals.iter().filter(|signal| signal.stop.is_some() == are_stops);
            chosen.filter_map(|signal| known.iter().position(|(name, _)| *name == signal.name.text)).collect()
        };
        (self.reported, self.stops) = (places(false), places(true));
    }

    fn changes(&mut self) -> &mut Vec<WordChange> {
        &mut self.changes
    }

    fn snapshot(&self) -> State {
        Arc::new(self.state.clone())
    }

    fn take_apart(&self, _: &mut dyn FnMut(&[u64])) -> Shell {
        let (state, bytes) =
            (self.snapshot(), size_of::<Running<F>>() + self.state.chip.timeline.heap_bytes());
        Shell { fill: Arc::new(move |_| state.clone()), bytes }
    }

    fn restore(&mut self, state: &State) {
        self.state.clone_from(state.downcast_ref().expect("a snapshot of this design"));
    }
}
