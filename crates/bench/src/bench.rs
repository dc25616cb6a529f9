//! A design on its board with all its parts, powered up.

use std::any::Any;

use netlist::{Bits, Netlist, Port};
use parts::{
    BetiBoard, Digits, Displays, Dots, Frame, Leds, Matrix, Monitor, Part, Sound, Speaker, Text, Time,
};
use source::{Diagnostic, has_errors};

use crate::circuit::{self, Circuit};
use crate::design::{self, Design, Needs};
use crate::document::Name;
use crate::history::History;
use crate::inputs::Inputs;
use crate::mcu::{Firmware, Mcu};
use crate::offers;
use crate::touch::Touches;
use crate::watch::{WatchId, Watches};
use crate::wiring::Wiring;
use crate::wiring::loose_ports;
use crate::{Board, Fpga, Layout, PartView, Rig};

/// The same inputs at the same board times always give the same pins, however the time between is cut up.
pub struct Bench {
    pub(crate) design: Box<dyn Design>,
    pub(crate) inputs: Inputs,
    pub(crate) circuit: Circuit,
    /// The part that [`frame`](Self::frame) looks at, if not the first screen.
    pub(crate) screen: Option<usize>,
    /// The terminal that a script works, if not the first.
    pub(crate) terminal: Option<usize>,
    pub(crate) touches: Touches,
    pub(crate) history: Option<History>,
    pub(crate) layout: Layout,
    pub(crate) watches: Watches,
    /// With the board time at which it is next called.
    supervisor: Option<(Time, Box<Supervisor>)>,
}

/// Is told the board time, and says when to call it again or why the run must end.
type Supervisor = dyn FnMut(Time) -> Result<Time, Diagnostic> + Send;

/// All that changes while a bench runs. It fits only the bench that it was taken of.
#[derive(Clone)]
pub struct Snapshot {
    design: design::State,
    circuit: circuit::State,
    touches: Touches,
}

impl Bench {
    /// Wires a resolved netlist up and switches the power on. Gives nothing if it adds an error to `diagnostics`.
    pub fn new(
        netlist: Netlist,
        board: &Board,
        rig: &Rig,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Bench> {
        let before = diagnostics.len();
        let mut wiring = Wiring::new(&netlist.ports, board, rig, diagnostics);
        loose_ports::excuse(&netlist, rig, &mut diagnostics[before..]);
        if !rig.no_add_ons {
            diagnostics.extend(offers::guess(&mut wiring, &netlist).err());
        }
        let ports = netlist.ports.clone();
        Bench::around(&wiring, &ports, rig, diagnostics, before, |needs, outside, diagnostics| {
            Ok(Box::new(Fpga::new(netlist, &wiring, needs, outside, diagnostics)?))
        })
    }

    /// The same for firmware, which says itself which pins it uses.
    pub fn with_firmware<F: Firmware>(
        firmware: F,
        board: &Board,
        mut rig: Rig,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Bench> {
        let ports;
        (ports, rig.pins) = F::PINOUT.ports(board);
        let before = diagnostics.len();
        let wiring = Wiring::new(&ports, board, &rig, diagnostics);
        Bench::around(&wiring, &ports, &rig, diagnostics, before, |needs, outside, _| {
            Ok(Box::new(Mcu::new(firmware, &wiring, needs, outside)?))
        })
    }

    /// The diagnostics from `before` on are those of the wiring.
    fn around(
        wiring: &Wiring,
        ports: &[Port],
        rig: &Rig,
        diagnostics: &mut Vec<Diagnostic>,
        before: usize,
        design: impl FnOnce(&Needs, &[bool], &mut Vec<Diagnostic>) -> Result<Box<dyn Design>, Diagnostic>,
    ) -> Option<Bench> {
        // A part that could not be wired would bring down its controls too.
        if has_errors(&diagnostics[before..]) {
            return None;
        }
        let inputs = Inputs::new(wiring, rig, diagnostics);
        if has_errors(&diagnostics[before..]) {
            return None;
        }
        let layout = Layout::new(wiring, ports, rig, &inputs);
        let bench = Circuit::new(wiring).and_then(|(mut circuit, needs)| {
            let mut design = design(&needs, circuit.outside(), diagnostics)?;
            circuit.settle(&mut *design)?;
            let (touches, watches) = Default::default();
            Ok(Bench {
                design,
                inputs,
                screen: None,
                terminal: None,
                history: None,
                circuit,
                touches,
                layout,
                watches,
                supervisor: None,
            })
        });
        let mut bench = bench.map_err(|error| diagnostics.push(error)).ok()?;
        bench.add_widgets(&rig.widgets, diagnostics);
        Some(bench)
    }

    pub fn now(&self) -> Time {
        self.design.now()
    }

    /// Fails if a loop never settles. The bench is then of no more use until it is restored.
    pub fn run_for(&mut self, time: Time) -> Result<(), Diagnostic> {
        let until = self.now().saturating_add(time);
        while self.run_to_stop(until - self.now())?.is_some() {}
        Ok(())
    }

    /// The same, but it ends where a [`stop_at`](Self::stop_at) is reached, and says which. If an input has reached
    /// one since the last run, no time passes.
    pub fn run_to_stop(&mut self, time: Time) -> Result<Option<WatchId>, Diagnostic> {
        let until = self.now().saturating_add(time);
        self.recorded(|bench| bench.advance_to(until))
    }

    fn advance_to(&mut self, until: Time) -> Result<Option<WatchId>, Diagnostic> {
        loop {
            let reached = self.watches.reached(&mut *self.design);
            if reached.is_some() || self.now() >= until {
                return Ok(reached);
            }
            let mut stop = self.touches.due().into_iter().chain(self.tape_due()).fold(until, Time::min);
            if let Some((due, supervisor)) = &mut self.supervisor {
                let now = self.design.now();
                if *due <= now {
                    *due = supervisor(now)?.max(now + 1);
                }
                stop = stop.min(*due);
            }
            let outcome = self.circuit.advance(&mut *self.design, stop);
            self.watches.report(&mut *self.design);
            outcome?;
            // The parts come before the inputs of an instant, as they do for an input that is set between two runs.
            self.circuit.settle(&mut *self.design)?;
            self.play()?;
            self.apply_touches()?;
        }
    }

    /// Has `supervisor` called before the board runs on, and again at each board time that it returns. Its error
    /// ends the run, also in the middle of a script.
    pub fn supervise(&mut self, supervisor: impl FnMut(Time) -> Result<Time, Diagnostic> + Send + 'static) {
        self.supervisor = Some((0, Box::new(supervisor)));
    }

    /// The value of a signal or of a word of an array, by its path from the top: `cpu.pc`, `ram[3]`.
    pub fn signal(&mut self, name: &str) -> Result<Bits, Diagnostic> {
        self.design.signal(&Name::given(name))
    }

    /// The name and width of each of a firmware's signals, the pins that it drives among them.
    pub fn firmware_signals(&self) -> Vec<(String, u32)> {
        self.design.firmware_signals()
    }

    /// The LEDs that are lit at this instant, LED 0 lowest.
    pub fn leds(&mut self) -> u64 {
        self.circuit.find::<Leds>().map_or(0, |(leds, probe)| leds.lit_by(self.design.levels(probe)))
    }

    /// What the 7-segment display reads, if there is one.
    pub fn digits(&self) -> Option<Text> {
        let (now, circuit) = (self.now(), &self.circuit);
        let scanned = circuit.find::<Digits>().map(|(digits, _)| digits.read(now));
        scanned.or_else(|| circuit.find::<Displays>().map(|(displays, _)| displays.read(now)))
    }

    /// What the LED matrix reads, if there is one.
    pub fn matrix(&self) -> Option<Dots> {
        let bare = self.circuit.find::<Matrix>().map(|(matrix, _)| &matrix.lights);
        let lights = bare.or(self.circuit.find::<BetiBoard>().map(|(board, _)| &board.lights))?;
        Some(lights.read(self.now()))
    }

    /// The last complete frame of the monitor or other screen, or why there is none.
    pub fn frame(&self) -> Result<&Frame, String> {
        let mut screens = self.circuit.screens(self.now());
        let screen = screens.find(|&(index, _)| self.screen.is_none_or(|chosen| chosen == index));
        screen.ok_or("no port of the design is on a VGA pin")?.1
    }

    /// The picture of every screen that has one, with its place in the layout.
    pub fn frames(&self) -> impl Iterator<Item = (usize, &Frame)> {
        self.circuit.screens(self.now()).filter_map(|(index, frame)| Some((index, frame.ok()?)))
    }

    pub(crate) fn find_screen(&self, name: &Name) -> Result<usize, Diagnostic> {
        let screens = self.circuit.screens(self.now());
        name.among(
            "screen",
            screens.map(|(index, _)| (index, self.layout.parts[index].name.as_str())).collect(),
        )
    }

    pub(crate) fn find_terminal(&self, name: &Name) -> Result<usize, Diagnostic> {
        let terminals = self.layout.parts.iter().enumerate().filter(|(_, part)| part.kind == "terminal");
        name.among("terminal", terminals.map(|(index, part)| (index, part.name.as_str())).collect())
    }

    /// The first part of a type, with its place in the layout.
    pub fn part<T: Part>(&self) -> Option<(usize, &T)> {
        self.circuit.state.parts.iter().enumerate().find_map(|(index, part)| Some((index, part.downcast()?)))
    }

    /// The latest sound of each speaker, with its place in the layout.
    pub fn sounds(&self) -> Vec<(usize, Sound)> {
        let parts = self.circuit.state.parts.iter().enumerate();
        parts.filter_map(|(index, part)| Some((index, part.downcast::<Speaker>()?.sound().clone()))).collect()
    }

    /// When the beam of the monitor at this place in the layout drew a pixel, and its colour.
    pub fn drawn(&self, part: usize, x: usize, y: usize, in_the_making: bool) -> Option<(Time, [u8; 3])> {
        self.circuit.state.parts.get(part)?.downcast::<Monitor>()?.drawn(self.now(), x, y, in_the_making)
    }

    /// When the monitor should have its next frame.
    pub fn frame_due(&self) -> Option<Time> {
        self.circuit.find::<Monitor>()?.0.frame_due(self.now())
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// What a person sees now of each part in the layout, but for the screens' pictures.
    pub fn view(&self) -> Vec<PartView> {
        self.circuit.state.parts.iter().map(|part| part.view(self.now())).collect()
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            design: self.design.snapshot(),
            circuit: self.circuit.state.clone(),
            touches: self.touches.clone(),
        }
    }

    /// A bench that keeps a history has [`seek`](Self::seek) instead.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.design.restore(&snapshot.design);
        self.circuit.state.clone_from(&snapshot.circuit);
        self.touches.clone_from(&snapshot.touches);
        self.watches.restored(&mut *self.design);
    }

    /// Whether the design is this firmware.
    pub fn runs<F: Firmware>(&self) -> bool {
        (&*self.design as &dyn Any).is::<Mcu<F>>()
    }

    /// The design, if it is an FPGA's.
    pub fn fpga(&mut self) -> Option<&mut Fpga> {
        (&mut *self.design as &mut dyn Any).downcast_mut()
    }
}
