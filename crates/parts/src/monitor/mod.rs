//! A VGA monitor, with the board's resistor ladders.
//!
//! | Pin | |
//! |---|---|
//! | `hsync`, `vsync` | Pulses of either polarity |
//! | `red`, `green`, `blue` | The lowest bit first; 16 bits in all at most |
//! | `red_low`, `green_low`, `blue_low` | The bits below those, for a board with a video DAC |
//!
//! It takes the mode that is nearest to the sync pulses, and places the picture one sync and back porch of that
//! mode after their leading edges. Left out: the seconds that a real one takes to lock, its automatic centring,
//! and the darkening of a picture whose colour is not black during blanking.

mod beam;
mod flaws;
mod modes;
mod sync;
mod trouble;

use std::sync::Arc;

pub use beam::Beam;
pub use flaws::Flaw;
use flaws::Measured;
pub use modes::clock_for_line;
use modes::{Mode, Timing};
use sync::SyncPin;

use crate::{Frame, History, Kind, MS, Part, Pins, SettingType, Time, View};

pub static KIND: Kind = Kind {
    name: "monitor",
    pins: &[
        Pins("hsync", 1..=1),
        Pins("vsync", 1..=1),
        Pins("red", 0..=8),
        Pins("green", 0..=8),
        Pins("blue", 0..=8),
        Pins("red_low", 0..=3),
        Pins("green_low", 0..=3),
        Pins("blue_low", 0..=3),
    ],
    settings: &[("blanked", SettingType::Flag)],
    watches: &[&["hsync"], &["vsync"], &["blue", "green", "red"], &["blue_low", "green_low", "red_low"]],
    senses: &[],
    drives: &[],
    action: None,
    build: |setup| {
        let depths = ["red", "green", "blue"].map(|colour| setup.width(colour) as u32);
        if depths.iter().sum::<u32>() > 16 {
            return Err(
                "a monitor takes 16 colour pins at most; put the rest on `red_low` and its like".into()
            );
        }
        let low_depths = ["red_low", "green_low", "blue_low"].map(|colour| setup.width(colour) as u32);
        Ok(Box::new(Monitor { depths, low_depths, blanked: setup.flag("blanked"), ..Monitor::default() }))
    },
};

const HSYNC: usize = 0;
const VSYNC: usize = 1;
const COLOUR: usize = 2;
const LOW_BITS: usize = 3;

/// The screen goes dark when no frame has come for this long.
const PATIENCE: Time = 55 * MS;

fn is_vsync_pulse(length: Time, line: Time) -> bool {
    line > 0 && (line / 2..=line.saturating_mul(64)).contains(&length)
}

#[derive(Clone, Default)]
pub struct Monitor {
    depths: [u32; 3],
    low_depths: [u32; 3],
    /// The board has a DAC with a blanking pin, so the colour pins need not be black outside the picture.
    blanked: bool,
    hsync: SyncPin,
    vsync: SyncPin,
    /// When the last vsync pulse began.
    frame_start: Option<Time>,
    scan: Option<Scan>,
    /// The lines since the last vsync pulse. Which of them are the picture is settled once they are counted, so
    /// that even the first frame is placed by the right mode.
    lines: Vec<u16>,
    /// The same pixels' low bits. It is empty if there are none.
    low_lines: Vec<u16>,
    /// When the middle of each line's first pixel was.
    beams: Vec<Time>,
    shown: Option<Shown>,
    /// Since the last vsync pulse.
    lit_porches: u64,
    /// The last frame, and whether the one before it had as many lines.
    measured: Option<(Measured, bool)>,
}

/// The frame that is being drawn.
#[derive(Clone, Copy)]
struct Scan {
    mode: &'static Mode,
    line: Time,
    pixel: Time,
    /// When the first pixel of the first line began.
    first_line: Option<Time>,
    /// The middle of the next pixel.
    beam: Time,
    /// How many pixels at the end of `lines` are still to be drawn.
    left: usize,
}

impl Scan {
    /// The line that is the picture's top row.
    fn top(&self, mode: &Mode, frame_start: Time, first_line: Time) -> usize {
        // Designs change vsync at the start of the row, of the front porch or of the pulse. The nearest line is
        // the right one for all three.
        let top_row = frame_start + mode.vertical.lead() * self.line;
        ((top_row + self.line / 2).saturating_sub(first_line) / self.line) as usize
    }
}

#[derive(Clone)]
struct Shown {
    frame: Frame,
    at: Time,
    period: Time,
    /// The middle of each row's first pixel, and the length of a pixel.
    beams: Arc<[Time]>,
    pixel: Time,
}

impl Monitor {
    /// The last complete frame, or why the screen is dark.
    pub fn frame(&self, now: Time) -> Result<&Frame, String> {
        self.shown(now).map(|shown| &shown.frame)
    }

    /// What a real monitor may mind about the picture that is shown. Nothing until two frames in a row are alike,
    /// since a reset may cut one short.
    pub fn flaws(&self, now: Time) -> Option<Vec<Flaw>> {
        let (measured, is_steady) = self.measured.as_ref()?;
        (*is_steady && self.shown(now).is_ok()).then(|| measured.flaws())
    }

    /// Whether hsync has pulsed at all.
    pub fn has_signal(&self) -> bool {
        self.hsync.edges >= 4
    }

    /// When the next frame should be complete.
    pub fn frame_due(&self, now: Time) -> Option<Time> {
        // A window ends just before its last instant, so the edge is seen a moment after it.
        self.shown.as_ref().map(|shown| shown.at + shown.period + 1).filter(|&due| due > now)
    }

    fn shown(&self, now: Time) -> Result<&Shown, String> {
        let recent = self.shown.as_ref().filter(|shown| now - shown.at <= PATIENCE);
        recent.ok_or_else(|| trouble::explain(&self.hsync, &self.vsync, now))
    }

    /// Draws the pixels of this line whose middles lie before `until`.
    fn draw(&mut self, window: &dyn History, until: Time) {
        let Some(scan) = self.scan.as_mut().filter(|scan| scan.left > 0 && scan.beam < until) else { return };
        let count = scan.left.min((until - scan.beam).div_ceil(scan.pixel) as usize);
        let first = self.lines.len() - scan.left;
        for (bus, lines) in [(COLOUR, &mut self.lines), (LOW_BITS, &mut self.low_lines)] {
            let Some(pixels) = lines.get_mut(first..first + count) else { continue };
            match window.constant(bus) {
                Some(0) => {}
                Some(colour) => pixels.fill(colour as u16),
                None => window.sample(bus, scan.beam, scan.pixel, pixels),
            }
        }
        scan.beam += count as Time * scan.pixel;
        scan.left -= count;
    }

    fn hsync_edge(&mut self, window: &dyn History, now: Time, level: bool) {
        if !self.hsync.set(now, level) || !self.hsync.pulse_ended() {
            return;
        }
        self.draw(window, now);
        let Some(scan) = &mut self.scan else { return };
        let Mode { horizontal, vertical, .. } = scan.mode;
        let mut porch = [0];
        window.sample(COLOUR, now, scan.pixel, &mut porch);
        self.lit_porches += u64::from(porch != [0] && !self.blanked);
        // Without vsync, lines would pile up for ever.
        if self.lines.len() as u64 > horizontal.active * vertical.total * 5 / 4 {
            self.scan = None;
            return;
        }
        // A pulse that covers the whole back porch pushes the picture along.
        let start = now.max(now - self.hsync.last_phase + horizontal.lead() * scan.pixel);
        scan.first_line.get_or_insert(start);
        (scan.beam, scan.left) = (start + scan.pixel / 2, horizontal.active as usize);
        self.beams.push(scan.beam);
        let length = self.lines.len() + scan.left;
        self.extend_lines(length);
    }

    fn extend_lines(&mut self, length: usize) {
        self.lines.resize(length, 0);
        if self.low_depths != [0; 3] {
            self.low_lines.resize(length, 0);
        }
    }

    fn vsync_edge(&mut self, window: &dyn History, now: Time, level: bool) {
        let line = self.hsync.period();
        if !self.vsync.set(now, level) || !is_vsync_pulse(self.vsync.last_phase, line) {
            return;
        }
        self.draw(window, now);
        let start = now - self.vsync.last_phase;
        let before = self.frame_start.replace(start);
        let timing = Timing {
            line,
            hsync_pulse: self.hsync.pulse(),
            vsync_phase: (start % line + line - self.hsync.pulse_start() % line) % line,
            lines: before.map(|before| (start - before + line / 2) / line),
        };
        let mode = before.and_then(|_| Mode::nearest(timing));
        if let (Some(scan), Some(mode), Some(before)) = (self.scan, mode, before) {
            self.finish(scan, mode, before..start, now);
        }
        let (vsync_pulse, lit_porches) = (self.vsync.last_phase, std::mem::take(&mut self.lit_porches));
        let is_steady = self.measured.is_some_and(|(before, _)| before.timing.lines == timing.lines);
        self.measured = mode.map(|mode| (Measured { mode, timing, vsync_pulse, lit_porches }, is_steady));
        self.lines.clear();
        self.low_lines.clear();
        self.beams.clear();
        self.scan = mode.or_else(|| Mode::nearest(Timing { lines: None, ..timing })).map(|mode| Scan {
            mode,
            line,
            pixel: mode.pixel_period(timing),
            first_line: None,
            beam: now,
            left: 0,
        });
    }

    /// Shows the lines drawn between the starts of two vsync pulses, unless they were drawn for another mode.
    fn finish(&mut self, scan: Scan, mode: &Mode, frame: std::ops::Range<Time>, now: Time) {
        let Some(first_line) = scan.first_line else { return };
        let (width, height) = (mode.horizontal.active as usize, mode.vertical.active as usize);
        let period = frame.end - frame.start;
        let drawn = (self.lines.len() / width) as f64 * scan.line as f64;
        let all_drawn = modes::deviation(drawn, period as f64) <= modes::TOLERANCE;
        if mode.horizontal != scan.mode.horizontal || !all_drawn {
            return;
        }
        let top = scan.top(mode, frame.start, first_line);
        self.extend_lines(self.lines.len().max((top + height) * width));
        let area = top * width..(top + height) * width;
        let (picture, low) = (&self.lines[area.clone()], self.low_lines.get(area).unwrap_or_default());
        let frame = match self.shown.take().map(|shown| shown.frame) {
            Some(old) if old.width == width && old.raw() == picture && *old.low == *low => old,
            old => {
                let spare = old.and_then(|old| Arc::into_inner(old.lines));
                let spare = spare.unwrap_or_else(|| Vec::with_capacity(self.lines.len()));
                let low = Arc::new(low.to_vec());
                let lines = Arc::new(std::mem::replace(&mut self.lines, spare));
                Frame { lines, top, width, height, depths: self.depths, low, low_depths: self.low_depths }
            }
        };
        let beams = self.beams.get(top..).unwrap_or_default().into();
        self.shown = Some(Shown { frame, at: now, period, beams, pixel: scan.pixel });
    }
}

impl Part for Monitor {
    fn watch(&mut self, window: &dyn History) {
        // Edges are taken in order of time; where two fall together, hsync's is first.
        let mut vsync = Vec::new();
        if !self.vsync.stays(window.constant(VSYNC)) {
            window.changes(VSYNC, &mut |time, level| vsync.push((time, level != 0)));
        }
        let mut vsync = vsync.into_iter().peekable();
        if !self.hsync.stays(window.constant(HSYNC)) {
            window.changes(HSYNC, &mut |time, level| {
                while let Some((time, level)) = vsync.next_if(|&(edge, _)| edge < time) {
                    self.vsync_edge(window, time, level);
                }
                self.hsync_edge(window, time, level != 0);
            });
        }
        vsync.for_each(|(time, level)| self.vsync_edge(window, time, level));
        self.draw(window, window.end());
    }

    fn frame(&self, now: Time) -> Option<Result<&Frame, String>> {
        Some(Monitor::frame(self, now))
    }

    /// A few words for each line.
    fn heap_bytes(&self) -> usize {
        self.scan.map_or(0, |scan| 32 * scan.mode.vertical.total as usize)
    }

    fn pixels(&mut self, each: &mut dyn FnMut(&mut Vec<u16>)) {
        each(&mut self.lines);
        each(&mut self.low_lines);
        if let Some(Shown { frame, .. }) = &mut self.shown {
            each(Arc::make_mut(&mut frame.lines));
            each(Arc::make_mut(&mut frame.low));
        }
    }

    fn view(&self, now: Time) -> View {
        let mode = self.shown(now).map(|Shown { frame, period, .. }| {
            format!("{}x{} at {}", frame.width, frame.height, trouble::hertz(*period))
        });
        View::Monitor { problem: mode.as_ref().err().cloned(), mode: mode.ok() }
    }
}
