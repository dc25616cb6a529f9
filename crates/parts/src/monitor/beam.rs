//! Where the beam is, and the picture as far as it has been drawn.

use std::sync::Arc;

use serde::Serialize;

use super::Monitor;
use crate::{Frame, Time};

/// The pixel that is being drawn, counted from the picture's top left one. During blanking it lies outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Beam {
    pub x: i64,
    pub y: i64,
    pub width: usize,
    pub height: usize,
}

impl Monitor {
    /// The last frame, overwritten with the next as far as that has come. The first is drawn on black.
    pub fn in_the_making(&self, now: Time) -> Option<(Frame, Beam)> {
        let (scan, frame_start) = self.scan.zip(self.frame_start)?;
        let (width, height) = (scan.mode.horizontal.active as usize, scan.mode.vertical.active as usize);
        let old = self.frame(now).ok().filter(|old| (old.width, old.height) == (width, height));
        if now - frame_start > super::PATIENCE {
            return None;
        }
        let lines = (self.lines.len() / width) as i64;
        // Until the first line has begun, it is reckoned from the last one of the frame before.
        let line_start = match scan.first_line {
            Some(_) => scan.beam - scan.pixel / 2 - (width - scan.left) as Time * scan.pixel,
            None => self.last_line_end()? + scan.mode.horizontal.lead() * scan.pixel,
        };
        let first_line = scan
            .first_line
            .unwrap_or_else(|| line_start + if self.hsync.pulse_ended() { scan.line } else { 0 });
        let top = scan.top(scan.mode, frame_start, first_line);
        let is_next_line = scan.first_line.is_none() && !self.hsync.pulse_ended();
        let x = (now as i64 - line_start as i64).div_euclid(scan.pixel as i64);
        let beam = Beam { x, y: lines - i64::from(!is_next_line) - top as i64, width, height };

        let overwrite = |old: &[u16], lines: &[u16]| {
            let drawn = lines.get(top * width..lines.len().saturating_sub(scan.left)).unwrap_or_default();
            let mut pixels = [drawn, old.get(drawn.len()..).unwrap_or_default()].concat();
            pixels.resize(width * height, 0);
            pixels
        };
        let mut frame = Frame::new(width, self.depths, overwrite(old.map_or(&[], Frame::raw), &self.lines));
        if self.low_depths != [0; 3] {
            frame.low = Arc::new(overwrite(old.map_or(&[], |old| &old.low), &self.low_lines));
            frame.low_depths = self.low_depths;
        }
        Some((frame, beam))
    }

    /// When the colour pins gave a pixel, and its colour: in the last complete frame, or else in the one that is
    /// [`in_the_making`](Self::in_the_making). None if the beam never got there.
    pub fn drawn(&self, now: Time, x: usize, y: usize, in_the_making: bool) -> Option<(Time, [u8; 3])> {
        let time = |beams: &[Time], pixel: Time, end: Time| {
            let time = beams.get(y)? + x as Time * pixel;
            Some(time).filter(|&time| time < beams.get(y + 1).map_or(end, |&next| next.min(end)))
        };
        let fresh = || {
            let (colour, scan) = self.in_the_making(now)?.0.pixel(x, y).zip(self.scan)?;
            let top = scan.top(scan.mode, self.frame_start?, scan.first_line?);
            Some((time(self.beams.get(top..)?, scan.pixel, now)?, colour))
        };
        in_the_making.then(fresh).flatten().or_else(|| {
            let shown = self.shown(now).ok()?;
            let colour = shown.frame.pixel(x, y)?;
            Some((time(&shown.beams, shown.pixel, shown.at)?, colour))
        })
    }

    /// A time at which a line ended with the start of an hsync pulse, and the length of a line.
    pub fn line_rhythm(&self, now: Time) -> Option<(Time, Time)> {
        let (end, length) = (self.last_line_end()?, self.hsync.period());
        (now - end <= 2 * length).then_some((end, length))
    }

    /// The same for frames.
    pub fn frame_rhythm(&self, now: Time) -> Option<(Time, Time)> {
        self.shown(now).ok().map(|shown| (shown.at + 1, shown.period))
    }

    fn last_line_end(&self) -> Option<Time> {
        self.has_signal().then(|| self.hsync.pulse_start())
    }
}
