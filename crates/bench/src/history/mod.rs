//! Rewinding: a tape of the inputs, and moments to replay it from.
//!
//! A bench that has been taken back repeats the tape by itself as it runs. A new input there drops the rest of it.

mod console;
mod moments;
mod pages;
mod tape;

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

pub use console::Console;
pub(crate) use console::Keystroke;
use moments::Moments;
pub use moments::SavedDesign;
use parts::{SECOND, Time};
pub use tape::Tape;
pub(crate) use tape::{Act, Place};

use crate::Bench;
use crate::document::Result;
use crate::touch::{HOLD, Touches};

/// Moments lie at least this many times as far apart as it takes to keep one.
const THRIFT: u32 = 40;

#[derive(Clone, Copy, Debug)]
pub struct Keep {
    /// How far back a rewind reaches.
    pub span: Time,
    /// The work between two moments, and so the most that a rewind has to repeat.
    pub spacing: Duration,
    /// Past this the moments lie further apart.
    pub moment_bytes: usize,
    /// Past this the tape no longer begins at power-up.
    pub tape_bytes: usize,
}

impl Keep {
    pub const USUAL: Keep = Keep {
        span: 60 * SECOND,
        spacing: Duration::from_millis(50),
        moment_bytes: 100 << 20,
        tape_bytes: 24 << 20,
    };
}

pub(crate) struct History {
    keep: Keep,
    pub tape: Tape,
    /// Of the next act.
    pub position: usize,
    /// How far this design has run the tape without a fault.
    pub reached: Place,
    /// The expectations from an earlier design that did not hold for this one.
    pub broken_marks: Vec<String>,
    moments: Moments,
    /// The work since the last moment, and how much of it calls for the next.
    work: Duration,
    spacing: Duration,
    /// Whether it stopped in the middle of an instant.
    is_torn: bool,
}

impl Bench {
    /// Records from now on, which must be power-up. With the `tape` of an earlier design, the bench is in the past
    /// of that; the result names what the tape works and this design lacks.
    pub fn keep_history(&mut self, keep: Keep, mut tape: Tape) -> Result<Vec<String>> {
        let missing = tape.fit(self);
        tape.marks.iter_mut().for_each(|mark| mark.is_checked = false);
        self.fpga().into_iter().for_each(crate::Fpga::keep_journal);
        let mut moments = Moments::default();
        moments.add(&*self.design, &self.circuit.state, 0);
        self.history = Some(History {
            keep,
            tape,
            position: 0,
            reached: Place::default(),
            broken_marks: Vec::new(),
            moments,
            work: Duration::ZERO,
            spacing: keep.spacing,
            is_torn: false,
        });
        self.recorded(Bench::play).map(|()| missing)
    }

    /// Ends the recording, and gives it.
    pub fn take_tape(&mut self) -> Option<Tape> {
        self.history.take().map(|history| history.tape)
    }

    /// The times that [`seek`](Self::seek) reaches.
    pub fn past(&self) -> RangeInclusive<Time> {
        let Some(history) = &self.history else { return self.now()..=self.now() };
        history.moments.first().time..=history.tape.end
    }

    /// Whether running would repeat what has been recorded.
    pub fn is_in_the_past(&self) -> bool {
        self.now() < *self.past().end()
    }

    /// The states of the design that a rewind can start from, the oldest first.
    pub fn saved_designs(&self) -> impl Iterator<Item = (Time, SavedDesign)> {
        self.history.iter().flat_map(|history| history.moments.designs())
    }

    pub fn history_bytes(&self) -> usize {
        self.history.as_ref().map_or(0, |history| history.moments.bytes() + history.tape.bytes())
    }

    /// Goes to a time, or to the start of the [`past`](Self::past) if that is later. All inputs of that instant have
    /// then happened. Taps that were waiting their turn are dropped. It also mends a bench that has met a fault.
    pub fn seek(&mut self, time: Time) -> Result<()> {
        self.approach(time)?;
        self.run_for(time.saturating_sub(self.now()))
    }

    /// The quick half of a [`seek`](Self::seek), for a caller that runs the rest in slices.
    pub fn approach(&mut self, time: Time) -> Result<()> {
        let Some(history) = &mut self.history else { return Ok(()) };
        let moment = history.moments.before(time);
        self.touches = Touches::default();
        if history.is_torn || !(moment.time..=time).contains(&self.design.now()) {
            moment.restore(&mut *self.design, &mut self.circuit.state);
            (history.position, history.work, history.is_torn) = (moment.position, Duration::ZERO, false);
            self.watches.restored(&mut *self.design);
        }
        // A tap that had just begun must still last its time if the person takes over.
        let before = (0..history.position).rev().map_while(|position| history.tape.get(position));
        let mut recent = before.take_while(|(time, _)| time + HOLD > self.design.now());
        if let Some((time, _)) = recent.find(|(_, act)| matches!(act, Act::Set(_))) {
            self.touches.hold_all(*time);
        }
        self.recorded(Bench::play)
    }

    /// Makes this the present: drops the rest of the tape.
    pub fn take_over(&mut self) {
        let time = self.now();
        let Some(history) = &mut self.history else { return };
        let place = Place { time, position: history.position };
        history.tape.cut(place);
        history.moments.cut(time, place.position);
        history.reached = history.reached.min(place);
    }

    /// Records what `work` does, if that goes well.
    pub(crate) fn perform(
        &mut self,
        act: impl FnOnce(&Bench) -> Act,
        work: impl FnOnce(&mut Bench) -> Result<()>,
    ) -> Result<()> {
        self.take_over();
        self.recorded(|bench| {
            work(bench)?;
            if bench.history.is_some() {
                let (time, act) = (bench.now(), act(bench));
                if let Some(history) = &mut bench.history {
                    history.tape.push(time, act);
                    history.position += 1;
                }
            }
            Ok(())
        })
    }

    /// When the tape has something for [`play`](Self::play) next.
    pub(crate) fn tape_due(&self) -> Option<Time> {
        let history = self.history.as_ref()?;
        let act = history.tape.get(history.position).map(|&(time, _)| time);
        act.into_iter().chain(history.mark_to_check().map(|(_, place)| place.time)).min()
    }

    /// Repeats the acts of this instant.
    pub(crate) fn play(&mut self) -> Result<()> {
        loop {
            self.check_marks();
            let now = self.now();
            let Some(history) = &mut self.history else { return Ok(()) };
            let Some((_, act)) = history.tape.get(history.position).filter(|(time, _)| *time <= now).cloned()
            else {
                return Ok(());
            };
            history.position += 1;
            if matches!(act, Act::Set(_)) {
                self.touches.hold_all(now);
            }
            act.repeat(self)?;
        }
    }

    /// Does anything that moves the bench on, and keeps the history abreast.
    pub(crate) fn recorded<R>(&mut self, work: impl FnOnce(&mut Bench) -> Result<R>) -> Result<R> {
        let Some(history) = &mut self.history else { return work(self) };
        // Set beforehand, so that it also tells of a panic, and of a call inside another.
        let (started, is_inner) = (Instant::now(), std::mem::replace(&mut history.is_torn, true));
        let result = work(self)?;
        let time = self.now();
        let Some(history) = self.history.as_mut().filter(|_| !is_inner) else { return Ok(result) };
        history.is_torn = false;
        history.tape.end = history.tape.end.max(time);
        history.reached = history.reached.max(Place { time, position: history.position });
        history.work += started.elapsed();
        if history.work >= history.spacing {
            self.keep_moment();
        }
        Ok(result)
    }

    /// A bench does this by itself, as often as [`Keep::spacing`] says.
    pub fn keep_moment(&mut self) {
        let Some(history) = &mut self.history else { return };
        let (started, now) = (Instant::now(), self.design.now());
        let History { keep, moments, tape, .. } = history;
        moments.add(&*self.design, &self.circuit.state, history.position);
        while moments.forget_first(history.reached.time.saturating_sub(keep.span).min(now)) {}
        while tape.bytes() > keep.tape_bytes {
            tape.forget_before(moments.first().position);
            if tape.bytes() <= keep.tape_bytes || !moments.forget_first(now) {
                break;
            }
        }
        moments.thin(keep.moment_bytes, now);
        // One slow turn may be the computer's doing, so the spacing follows the cost by halves.
        let wanted = (started.elapsed() * THRIFT).min(history.spacing * 2);
        (history.work, history.spacing) = (Duration::ZERO, wanted.max(history.keep.spacing));
    }
}

impl History {
    /// The first expectation that this design has not been held to yet.
    pub fn mark_to_check(&self) -> Option<(usize, Place)> {
        let index = self.tape.marks.partition_point(|mark| mark.is_checked);
        self.tape.marks.get(index).map(|mark| (index, mark.place))
    }
}
