//! A compiled design, run in slices short enough that even the slowest leaves the page responsive.

mod inputs;
mod past;

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bench::{Bench, FRAME, Keep, Layout, MS, Reading, Slice, Snapshot, Tape, Time, Travel, US, WatchId};
use source::codes::project::INTERNAL;
use source::{Diagnostic, Sources, Span};

use super::hands::Values;
use super::inspector::{Dossier, Visit};
use super::report::Report;
use super::serial::Serial;
use crate::terminal;

/// After power-up, the board and wall time for which a monitor's first picture is waited for.
const WARM_UP: (Time, Duration) = (70 * MS, Duration::from_millis(100));

pub struct Design {
    bench: Bench,
    sources: Arc<Sources>,
    dossier: Arc<Dossier>,
    layout: Arc<Layout>,
    inputs: HashMap<String, Travel>,
    switched_off: Snapshot,
    values: Values,
    at_power_up: Values,
    /// Whether the inputs may have changed by themselves, as the recording says.
    has_travelled: bool,
    has_met_stop: bool,
    frame_end: Time,
    slice: Slice,
    /// Why it stopped.
    fault: Option<Arc<Report>>,
    /// Those of its compilation, and then those found while it ran.
    warnings: Vec<Diagnostic>,
    report: Arc<Report>,
}

impl Design {
    pub fn new(
        bench: Bench,
        processes: process::Design,
        sources: Sources,
        warnings: Vec<Diagnostic>,
        report: Arc<Report>,
    ) -> Design {
        let layout = Arc::new(bench.layout().clone());
        let elements = layout.parts.iter().flat_map(|part| &part.elements);
        let inputs = elements.filter_map(|element| element.input.clone().zip(element.travel)).collect();
        let (switched_off, values) = (bench.snapshot(), Values::new());
        let sources = Arc::new(sources);
        let mut design = Design {
            bench,
            dossier: Dossier::new(processes, sources.clone()),
            sources,
            layout,
            inputs,
            switched_off,
            values,
            at_power_up: Values::new(),
            has_travelled: false,
            has_met_stop: false,
            frame_end: 0,
            slice: Slice::new(100 * US, FRAME / 4),
            fault: None,
            warnings,
            report,
        };
        design.at_power_up = design.positions();
        design
    }

    pub fn bench(&self) -> &Bench {
        &self.bench
    }

    pub fn now(&self) -> Time {
        self.bench.now()
    }

    pub fn fault(&self) -> Option<&Arc<Report>> {
        self.fault.as_ref()
    }

    /// Why it stopped, or else its warnings.
    pub fn report(&self) -> &Arc<Report> {
        self.fault.as_ref().unwrap_or(&self.report)
    }

    pub fn layout(&self) -> Arc<Layout> {
        self.layout.clone()
    }

    pub fn readings(&mut self) -> Vec<Reading> {
        let mut readings = Vec::new();
        self.attempt(|bench| {
            readings = bench.readings();
            Ok(())
        });
        readings
    }

    /// Starts from time 0 with these inputs, and hurries to the first picture so that the monitor does not
    /// blink at every save.
    pub fn power_up(&mut self, values: Values, bounce: bool, serial: &mut Serial) {
        self.bench.take_tape();
        self.bench.restore(&self.switched_off);
        (self.fault, self.frame_end, self.has_travelled) = (None, 0, false);
        self.attempt(|bench| bench.keep_history(Keep::USUAL, Tape::default()).map(drop));
        self.attempt(|bench| values.iter().try_for_each(|(input, &value)| bench.set(input, value)));
        self.values = values;
        self.attempt(|bench| serial.plug_into(bench));
        if bounce {
            self.set_bounce(true);
        }
        let has_monitor = self.layout.parts.iter().any(|part| part.kind == "monitor");
        let deadline = Instant::now() + WARM_UP.1;
        while has_monitor
            && self.bench.frame().is_err()
            && self.now() < WARM_UP.0
            && self.run_frame(Time::MAX, deadline)
        {}
    }

    /// Runs to the moment when the monitor has a whole new picture. False if anything else came first.
    pub fn run_frame(&mut self, limit: Time, deadline: Instant) -> bool {
        if self.frame_end <= self.now() {
            self.frame_end = self.bench.frame_due().unwrap_or(self.now() + FRAME);
        }
        self.run_to(self.frame_end.min(limit), deadline);
        self.watch_video();
        self.fault.is_none() && self.now() >= self.frame_end
    }

    /// Runs until `end`, `deadline`, a fault or a stop.
    pub fn run_to(&mut self, end: Time, deadline: Instant) {
        self.has_travelled |= self.bench.is_in_the_past();
        while self.fault.is_none() && self.now() < end {
            let (started, slice) = (Instant::now(), self.slice.length().min(end - self.now()));
            let mut stop = None;
            self.attempt(|bench| bench.run_to_stop(slice).map(|met| stop = met));
            self.has_met_stop = stop.is_some();
            self.slice.took(slice, started.elapsed());
            if self.has_met_stop || Instant::now() >= deadline {
                break;
            }
        }
    }

    /// With no value, at any change.
    pub fn stop_at(&mut self, signal: &str, value: Option<&str>) -> Result<WatchId, String> {
        let dossier = self.dossier.clone();
        self.ask(|bench| {
            let named = value.map(|_| dossier.named_values(bench, signal)).unwrap_or_default();
            bench.stop_as_written(signal, value, &named)
        })
    }

    /// Whether a run has ended at a stop since the last call.
    pub fn take_met_stop(&mut self) -> bool {
        std::mem::take(&mut self.has_met_stop)
    }

    pub fn unwatch(&mut self, id: WatchId) {
        // Also after a fault, since a rewind mends that.
        let fault = self.fault.take();
        _ = self.ask(|bench| {
            bench.unwatch(id);
            Ok(())
        });
        self.fault = fault.or(self.fault.take());
    }

    /// Warns once for each port, although the figures may change from frame to frame.
    fn watch_video(&mut self) {
        for flaw in self.bench.video_flaws() {
            if !self.warnings.iter().any(|known| (known.code, known.span) == (flaw.code, flaw.span)) {
                terminal::show(std::slice::from_ref(&flaw), &self.sources);
                self.warnings.push(flaw);
                self.report = Arc::new(Report::new(&self.warnings, &self.sources));
            }
        }
    }

    /// A design that has stopped can still be looked at, even if a panic has left it in pieces.
    pub fn visit(&mut self, visit: Visit) {
        let _ = catch_unwind(AssertUnwindSafe(|| visit(&mut self.bench, &self.dossier)));
    }

    /// Does what a person may get wrong without harm to the bench, and says how if so.
    pub fn ask<R>(&mut self, work: impl FnOnce(&mut Bench) -> Result<R, Diagnostic>) -> Result<R, String> {
        let mut outcome = Err("The design has stopped. Go back on the timeline first.".into());
        self.attempt(|bench| {
            outcome = work(bench).map_err(|Diagnostic { message, help, .. }| {
                help.map_or(format!("{message}."), |help| format!("{message}: {help}"))
            });
            Ok(())
        });
        outcome
    }

    /// A fault stops this design, but not the server: the next save may mend it.
    pub fn attempt(&mut self, action: impl FnOnce(&mut Bench) -> Result<(), Diagnostic>) {
        if self.fault.is_some() {
            return;
        }
        let outcome = catch_unwind(AssertUnwindSafe(|| action(&mut self.bench))).unwrap_or_else(|_| {
            Err(INTERNAL
                .at(Span::NONE, "Benchtop failed while it ran this design")
                .help("the terminal says where"))
        });
        if let Err(fault) = outcome {
            let faults = [fault];
            terminal::show(&faults, &self.sources);
            self.fault = Some(Arc::new(Report::new(&faults, &self.sources)));
        }
    }
}
