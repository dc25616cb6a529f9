//! Warnings about the signal on the VGA pins, which shows only once the design runs.

use std::time::Instant;

use parts::{MS, Monitor, Time, US};
use source::codes::bench::VIDEO_TIMING;
use source::{Diagnostic, Severity, Span};

use crate::{Bench, ControlLayout, Slice};

/// Long enough for a debouncer, a PLL and a stretched reset.
const START_UP: Time = 25 * MS;
/// Enough for a part of a frame and two whole ones, and for the monitor to give up.
const LOCKING: Time = 65 * MS;
/// The longest that a design runs between looks at the monitor and at the wall clock.
const LONGEST_SLICE: Time = 500 * US;

impl Bench {
    /// What a real monitor may mind about the picture that is being shown.
    pub fn video_flaws(&mut self) -> Vec<Diagnostic> {
        let flaws = self.monitor().and_then(|monitor| monitor.flaws(self.now())).unwrap_or_default();
        flaws
            .into_iter()
            .map(|flaw| VIDEO_TIMING.at(self.video_port(flaw.bus), flaw.message).help(flaw.help))
            .collect()
    }

    /// Runs a design that has just been powered up until its video can be judged, and then puts it back. Gives
    /// the reason if it cannot be: `deadline` has passed, or the design has stopped.
    pub fn inspect_video(&mut self, deadline: Instant) -> Result<Vec<Diagnostic>, String> {
        // The top of a vendor's template has all the board's ports, used or not.
        let first = self.circuit.find::<Monitor>().map(|(_, first)| first);
        if first
            .zip(self.fpga())
            .is_none_or(|(first, fpga)| (first..first + 3).all(|probe| fpga.is_constant(probe)))
        {
            return Ok(Vec::new());
        }
        let powered_up = self.snapshot();
        let warnings = self.wake_video(deadline).and_then(|held| self.judge_video(held, deadline));
        self.restore(&powered_up);
        warnings
    }

    /// Many designs wait for a switch or a button. Gives the button, if it has to stay held.
    fn wake_video(&mut self, deadline: Instant) -> Result<Option<ControlLayout>, String> {
        let (powered_up, controls) = (self.snapshot(), self.layout().controls.clone());
        let switches: Vec<_> = controls.iter().filter(|control| !control.momentary).collect();
        let singles = controls.iter().map(|control| vec![control]);
        for on in [Vec::new(), switches].into_iter().chain(singles) {
            self.restore(&powered_up);
            // An input that is no switch keeps its value.
            on.iter().for_each(|control| _ = self.set(&control.input, 1));
            let is_awake = self.run_until(START_UP, deadline, |monitor, _| monitor.has_signal())?;
            match on[..] {
                [button] if button.momentary => {
                    let held = self.snapshot();
                    _ = self.set(&button.input, 0);
                    if self.run_until(START_UP + LOCKING, deadline, |monitor, now| {
                        monitor.flaws(now).is_some()
                    })? {
                        return Ok(None);
                    } else if is_awake {
                        self.restore(&held);
                        return Ok(Some(button.clone()));
                    }
                }
                _ if is_awake => return Ok(None),
                _ => {}
            }
        }
        self.restore(&powered_up);
        Ok(None)
    }

    fn judge_video(
        &mut self,
        held: Option<ControlLayout>,
        deadline: Instant,
    ) -> Result<Vec<Diagnostic>, String> {
        self.run_until(LOCKING, deadline, |monitor, now| monitor.flaws(now).is_some())?;
        let (mut warnings, hsync) = (self.video_flaws(), self.video_port(0));
        if let Some(Err(why)) = self.monitor().map(|monitor| monitor.frame(self.now())) {
            let warning = VIDEO_TIMING.at(hsync, "a monitor shows no picture of this signal");
            warnings.push(warning.help(why).ranked(Severity::Serious));
        } else if let Some(ControlLayout { input, .. }) = held {
            let warning = VIDEO_TIMING.at(hsync, format!("there is a picture only while `{input}` is held"));
            warnings.push(warning.help("if that is the reset, it has the wrong polarity for this board"));
        }
        Ok(warnings)
    }

    /// Whether the monitor came to be `done` within this time.
    fn run_until(
        &mut self,
        time: Time,
        deadline: Instant,
        done: fn(&Monitor, Time) -> bool,
    ) -> Result<bool, String> {
        let (end, mut slice) = (self.now() + time, Slice::new(US, LONGEST_SLICE));
        while self.now() < end {
            let started = Instant::now();
            if self.monitor().is_some_and(|monitor| done(monitor, self.now())) {
                return Ok(true);
            } else if started > deadline {
                return Err("the design runs too slowly".into());
            }
            let time = slice.length().min(end - self.now());
            self.run_for(time).map_err(|error| error.message)?;
            slice.took(time, started.elapsed());
        }
        Ok(false)
    }

    fn monitor(&self) -> Option<&Monitor> {
        self.circuit.find::<Monitor>().map(|(monitor, _)| monitor)
    }

    /// Where the port that is on one of the monitor's buses is declared.
    fn video_port(&mut self, bus: usize) -> Span {
        let probe = self.circuit.find::<Monitor>().map(|(_, first)| first + bus);
        probe.zip(self.fpga()).map_or(Span::NONE, |(probe, fpga)| fpga.port_on(probe))
    }
}
