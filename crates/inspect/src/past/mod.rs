//! The value of anything at any earlier moment, and when it last changed.

mod replay;

use bench::{Location, NS, Past, Time};
use engine::{Tape, Unsettled};
use netlist::Bits;
pub(crate) use replay::Replay;

use crate::{Blueprint, Spot};

/// A tape holds about this many edges of the fastest clock, and fewer of a design with very many registers.
const TAPE_EDGES: std::ops::RangeInclusive<usize> = 16..=256;
const TAPE_WRITES: usize = 1 << 21;
/// Each has a copy of the memories.
const MOST_TAPES: usize = 4;

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// Patience ran out.
    Dropped,
    /// The moment lies outside the history.
    Forgotten,
    Unsettled,
    /// A process takes too many steps to follow.
    TooLong,
}

impl From<Unsettled> for Halt {
    fn from(_: Unsettled) -> Halt {
        Halt::Unsettled
    }
}

impl std::fmt::Display for Halt {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Halt::Dropped => "The search was stopped.",
            Halt::Forgotten => "That moment lies outside the history.",
            Halt::Unsettled => "The design never settles at that moment.",
            Halt::TooLong => "The block that assigns this takes too many steps to follow.",
        })
    }
}

/// Is told every few milliseconds which board time is being run, and says whether to go on.
pub type Patience<'a> = dyn FnMut(Time) -> bool + 'a;

/// A delta cycle. What registers sample in it is its values, and what they store shows in the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Moment {
    pub time: Time,
    delta: usize,
}

impl Moment {
    /// When all that happens at a time has happened.
    pub fn after(time: Time) -> Moment {
        Moment { time, delta: usize::MAX }
    }

    /// When none of it has. The time must be later than power-up.
    pub fn before(time: Time) -> Moment {
        Moment::after(time - 1)
    }
}

pub struct Rewinder<'a> {
    plan: &'a Blueprint,
    pub past: Past,
    pub patience: Box<Patience<'a>>,
    whole: Replay,
    /// Each with the time at which it ends. The one last used is last.
    tapes: Vec<(Tape, Time)>,
    tape_length: Time,
    /// How often the past beyond a tape has been searched.
    pub searches: usize,
}

impl<'a> Rewinder<'a> {
    pub fn new(plan: &'a Blueprint, past: Past, patience: Box<Patience<'a>>) -> Result<Rewinder<'a>, Halt> {
        let edge = plan.clocks.iter().map(|clock| clock.half_period / clock.divisor).min().unwrap_or(10 * NS);
        let edges =
            (TAPE_WRITES / (plan.netlist.registers.len() + 1)).clamp(*TAPE_EDGES.start(), *TAPE_EDGES.end());
        let (whole, tape_length) = (Replay::whole(plan, &past)?, edge * edges as Time);
        Ok(Rewinder { plan, past, patience, whole, tapes: Vec::new(), tape_length, searches: 0 })
    }

    pub fn turn_to(&mut self, past: Past) {
        self.past = past;
        self.tapes.clear();
    }

    pub fn value(&mut self, spot: Spot, moment: Moment) -> Result<Bits, Halt> {
        let Some(location) = self.plan.location(spot) else { return Ok(self.plan.declared(spot)) };
        let point = self.load(moment, 0)?;
        let (tape, _) = self.tapes.last_mut().expect("a tape was loaded");
        tape.wind_to(point);
        let word = match location {
            Location::Net(net) => self.whole.engine.value_on(tape, net),
            Location::Word(memory, address) => self.whole.engine.word_on(tape, memory, address),
        };
        Ok(word.slice(spot.low, spot.width))
    }

    /// Whether a spot has a value at a moment that it has neither before that instant nor after it.
    pub fn is_fleeting(&mut self, spot: Spot, moment: Moment) -> Result<bool, Halt> {
        let value = self.value(spot, moment)?;
        Ok(moment.time > self.past.start()
            && value != self.value(spot, Moment::after(moment.time))?
            && value != self.value(spot, Moment::before(moment.time))?)
    }

    /// A moment and those just before it, the latest first.
    pub fn recent(&mut self, moment: Moment) -> Result<Vec<Moment>, Halt> {
        let point = self.load(moment, self.tape_length / 2)?;
        let (tape, _) = self.tapes.last().expect("a tape was loaded");
        let moment = |point| match tape.time(point) {
            time if point == 0 && time > self.past.start() => Moment::after(time),
            time => Moment { time, delta: point - tape.points_at(time).start },
        };
        Ok((0..=point).rev().map(moment).collect())
    }

    /// The moments on either side of the last change up to `moment`, if the history has one.
    pub fn last_change(&mut self, spot: Spot, mut moment: Moment) -> Result<Option<[Moment; 2]>, Halt> {
        if self.plan.is_fixed(spot) {
            return Ok(None);
        }
        let (value, mut probing) = (self.value(spot, moment)?, None);
        loop {
            let recent = self.recent(moment)?;
            for pair in recent.windows(2) {
                if self.value(spot, pair[1])? != value {
                    return Ok(Some([pair[1], pair[0]]));
                }
            }
            let until = recent[recent.len() - 1].time;
            if until == self.past.start() {
                return Ok(None);
            }
            let replay = match &mut probing {
                Some(replay) => replay,
                None => probing.insert(Replay::probing(self.plan, &self.past, &[spot])?),
            };
            // With none, it may still have changed in the history's first instant.
            moment = Moment::after(self.search(replay, &value, until)?.unwrap_or(self.past.start()));
        }
    }

    /// Each value that some spots have from `from` to `to`, side by side with the first lowest, and from when. They
    /// have 64 bits at most. Of very many, only the last are given.
    pub fn changes(&mut self, spots: &[Spot], from: Time, to: Time) -> Result<Vec<(Time, u64)>, Halt> {
        const MOST: usize = 1 << 16;
        let mut replay = Replay::probing(self.plan, &self.past, spots)?;
        replay.seek(&self.past, from, &mut *self.patience)?;
        let (mut changes, mut fresh, mut all) = (Vec::<(Time, u64)>::new(), Vec::new(), 0);
        let mut sink = |window: &engine::Window| {
            let mut low = 0;
            for (probe, spot) in spots.iter().enumerate() {
                let mask = netlist::mask(spot.width) << low;
                window.changes(probe, |time, value| fresh.push((time, mask, value << low)));
                low += spot.width;
            }
            fresh.sort_by_key(|&(time, ..)| time);
            for instant in fresh.chunk_by(|a, b| a.0 == b.0) {
                all = instant.iter().fold(all, |all, (_, mask, value)| all & !mask | value);
                changes
                    .extend(changes.last().is_none_or(|last| last.1 != all).then_some((instant[0].0, all)));
            }
            fresh.clear();
            if changes.len() > 2 * MOST {
                changes.drain(..changes.len() - MOST);
            }
        };
        replay.run(&self.past, to, &mut sink, &mut *self.patience)?;
        Ok(changes)
    }

    /// When the probes last came to the `value` that they have at `until`. Equal values in two snapshots prove
    /// nothing about the time between, so all of it is run, the latest stretch first.
    fn search(&mut self, replay: &mut Replay, value: &Bits, mut until: Time) -> Result<Option<Time>, Halt> {
        self.searches += 1;
        let past = &self.past;
        for checkpoint in (0..past.times.partition_point(|&saved| saved < until)).rev() {
            let (mut differs, mut last) = (vec![false; value.width().div_ceil(64) as usize], None);
            let mut sink = |window: &engine::Window| {
                for (probe, differs) in differs.iter_mut().enumerate() {
                    window.changes(probe, |time, word| {
                        if std::mem::replace(differs, word != value.word(probe)) {
                            last = last.max(Some(time));
                        }
                    });
                }
            };
            replay.restore(past, checkpoint);
            replay.run(past, until, &mut sink, &mut *self.patience)?;
            // A window ends just before its last instant.
            if let Some(time) = differs.contains(&true).then_some(until).or(last) {
                return Ok(Some(time));
            }
            until = past.times[checkpoint];
        }
        Ok(None)
    }

    /// Makes the last tape one that has a moment and the `margin` before it, and gives the moment's point.
    fn load(&mut self, moment: Moment, margin: Time) -> Result<usize, Halt> {
        let (time, start) = (moment.time, self.past.start());
        if !(start..=self.past.end).contains(&time) {
            return Err(Halt::Forgotten);
        }
        let fits = |(tape, end): &(Tape, Time)| {
            time <= *end && (tape.time(0) == start || Moment::after(tape.time(0) + margin) <= moment)
        };
        if let Some(found) = self.tapes.iter().rposition(fits) {
            self.tapes[found..].rotate_left(1);
        } else {
            match time.saturating_sub(self.tape_length) {
                from if from > start => self.whole.seek(&self.past, from, &mut *self.patience)?,
                _ => self.whole.restore(&self.past, 0),
            }
            self.tapes.drain(..self.tapes.len().saturating_sub(MOST_TAPES - 1));
            self.tapes.push((self.whole.record(&self.past, time)?, time));
        }
        let points = self.tapes[self.tapes.len() - 1].0.points_at(time);
        Ok(points.start.saturating_add(moment.delta).min(points.end - 1))
    }
}
