//! The controls of board time: pause, speed, steps, the timeline, and running until a signal changes.

mod errand;
mod orders;

use std::time::Instant;

use bench::{Beam, FRAME, Frame, Keep, NS, Time, WatchId, format_time};
use errand::{Errand, Purpose};
use orders::{Notice, Spot};
pub use orders::{Order, Status};

use super::design::Design;
use super::saving::{Ask, Reply, heading};
use crate::Request;

/// Slower than this, the picture is shown as it is drawn. Faster, that would only flicker.
const CRAWL: f64 = 0.02;
/// Slower than this, the clock and the timeline show every update.
const STROLL: f64 = 0.2;
/// How long a board that runs by itself has its clock stand still, so that an idle page is told little.
const TICK: Time = 100 * bench::MS;

/// It outlasts the design.
pub struct Deck {
    paused: bool,
    /// A multiple of real time, which may be infinite.
    rate: f64,
    /// Whether the end of a pause in the past repeats the recording, or else drops the rest of it.
    follows: bool,
    /// Whether the board was stopped at an instant that somebody chose.
    is_exact: bool,
    replays_saves: bool,
    /// The stop that is waited for, and how to tell of it before and after.
    until: Option<(WatchId, [String; 2])>,
    errand: Option<Errand>,
    notice: Option<Notice>,
}

impl Deck {
    pub fn new() -> Deck {
        Deck {
            paused: false,
            rate: 1.0,
            follows: false,
            is_exact: false,
            replays_saves: false,
            until: None,
            errand: None,
            notice: None,
        }
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// Whether the board is on its way to some time, as fast as it can.
    pub fn is_busy(&self) -> bool {
        self.errand.is_some()
    }

    /// Whether it may well be there before anyone would want to see the way.
    pub fn is_briefly_busy(&self) -> bool {
        self.errand.as_ref().is_some_and(Errand::is_young)
    }

    pub fn replays_saves(&self) -> bool {
        self.replays_saves
    }

    /// Whether an order goes before those that wait for the board to arrive.
    pub fn is_urgent(&self, order: &Order) -> bool {
        match order {
            Order::Stop | Order::Speed { .. } | Order::ReplaySaves { .. } => true,
            Order::Pause { on: true } | Order::Seek { .. } => !self.is_briefly_busy(),
            _ => false,
        }
    }

    pub fn obey(&mut self, order: Order, design: Option<&mut Design>) {
        match order {
            Order::Speed { rate } => self.rate = rate.map_or(f64::INFINITY, |rate| rate.clamp(1e-6, 1e6)),
            Order::ReplaySaves { on } => self.replays_saves = on,
            Order::Pause { on } if design.is_none() => self.paused = on,
            order => {
                self.notice = design.and_then(|design| self.work(order, design).err()).map(Notice::trouble);
            }
        }
    }

    fn work(&mut self, order: Order, design: &mut Design) -> Result<(), String> {
        match order {
            Order::Stop | Order::Pause { on: true } => {
                self.is_exact |= !self.paused && self.rate < CRAWL;
                self.stop(design);
            }
            Order::Still => {
                self.stop(design);
                self.is_exact = false;
            }
            Order::Pause { on: false } => {
                if !self.follows {
                    design.take_over();
                }
                (self.paused, self.is_exact) = (false, false);
            }
            Order::Play { recorded } => {
                self.drop_orders(design);
                self.follows = recorded;
                return self.work(Order::Pause { on: false }, design);
            }
            Order::Step { by, back } => {
                self.stop(design);
                let to = design.bench().stride(by, back).filter(|to| to >= design.bench().past().start());
                let to = to.ok_or(if back {
                    "There is no step before this."
                } else {
                    "This design has no clock."
                })?;
                self.is_exact = true;
                if back {
                    self.seek(design, to, false);
                } else if design.fault().is_none() {
                    self.errand = Some(Errand::new(Purpose::Step, design.now(), to));
                }
            }
            Order::Seek { to, whole_frame } => {
                self.stop(design);
                (self.paused, self.is_exact, self.follows) = (true, !whole_frame, false);
                self.seek(design, (to * NS as f64).round() as Time, whole_frame);
            }
            Order::Until { signal, value } => {
                let signal = signal.trim();
                self.drop_orders(design);
                let id = design.stop_at(signal, value.as_deref())?;
                let texts = match value.as_deref().map(str::trim) {
                    Some(value) => [format!("{signal} becomes {value}"), format!("{signal} became {value}")],
                    None => [format!("{signal} changes"), format!("{signal} changed")],
                };
                (self.until, self.paused, self.follows, self.is_exact) =
                    (Some((id, texts)), false, true, false);
            }
            Order::Expect { sight } => {
                design
                    .ask(|bench| Ok(bench.expect(sight)))?
                    .map_err(|why| format!("Cannot expect that: {why}."))?;
            }
            Order::Unexpect { index } => design.unexpect(index),
            Order::Speed { .. } | Order::ReplaySaves { .. } => {}
        }
        Ok(())
    }

    /// Pauses where the board is.
    fn stop(&mut self, design: &mut Design) {
        match self.errand.as_mut() {
            Some(errand) if errand.is_film() => self.errand = errand.cut_film(design),
            _ => {
                self.follows |= self.errand.as_ref().is_some_and(Errand::is_replay);
                self.drop_orders(design);
                self.paused = true;
            }
        }
    }

    /// Forgets where the board was going, and what for.
    fn drop_orders(&mut self, design: &mut Design) {
        self.errand = None;
        if let Some((id, _)) = self.until.take() {
            design.unwatch(id);
        }
    }

    fn seek(&mut self, design: &mut Design, to: Time, whole_frame: bool) {
        let past = design.bench().past();
        let to = to.clamp(*past.start(), *past.end());
        design.approach(to);
        self.errand = Some(Errand::new(Purpose::Seek { whole_frame }, design.now(), to));
    }

    /// The time that the person is at, even if the board is not there at present.
    pub fn destination(&self, design: &Design) -> Time {
        self.errand.as_ref().map_or(design.now(), Errand::destination)
    }

    /// For a design that has just been powered up.
    pub fn start_afresh(&mut self) {
        (self.errand, self.until, self.notice, self.is_exact) = (None, None, None, false);
    }

    /// Takes a design that has been given its predecessor's inputs to the time where that was.
    pub fn replay(&mut self, to: Time, missing: &[String]) {
        (self.errand, self.until) = (Some(Errand::new(Purpose::Replay, 0, to)), None);
        self.notice = (!missing.is_empty()).then(|| {
            Notice::trouble(format!("The replay leaves out what this design lacks: {}.", missing.join(", ")))
        });
    }

    pub fn refuse(&mut self, why: &str) {
        self.notice = Some(Notice::trouble(why.into()));
    }

    pub fn answer(&mut self, ask: Ask, reply: Reply, design: &mut Design, request: &Request) {
        let file = match ask {
            Ask::Script => design.bench().script().map(|steps| (heading(request) + &steps).into_bytes()),
            Ask::Screenshot => design.bench().screenshot(),
            Ask::Film(length) => {
                self.paused |= self.until.is_some();
                self.drop_orders(design);
                return self.errand = Errand::film(design, length, reply);
            }
        };
        // The tab may have gone.
        _ = reply.send(file);
    }

    /// Moves the board on by a frame at most, or for as long as `deadline` allows.
    pub fn advance(&mut self, design: &mut Design, deadline: Instant) {
        if let Some(errand) = self.errand.take() {
            self.errand = errand.go_on(design, deadline);
        } else {
            self.run(design, deadline);
        }
        let broken = design.take_broken_expectations();
        if !broken.is_empty() {
            let start = "Removed, since it does not hold for the new design:";
            let before = self.notice.take().map_or(String::new(), |notice| notice.text + " ");
            self.notice = Some(Notice::trouble(format!("{before}{start} {}.", broken.join("; "))));
        }
        if design.fault().is_some() {
            self.drop_orders(design);
        }
    }

    fn run(&mut self, design: &mut Design, deadline: Instant) {
        let end =
            Some(*design.bench().past().end()).filter(|&end| end > design.now() && self.until.is_none());
        // In slow motion, each turn is what a frame's worth of wall time allows.
        let turn =
            if self.rate < 1.0 { design.now() + (FRAME as f64 * self.rate) as Time } else { Time::MAX };
        design.run_frame(end.unwrap_or(turn).min(turn), deadline);
        self.paused |= end == Some(design.now());
        if design.take_met_stop()
            && let Some((id, [_, text])) = self.until.take()
        {
            design.unwatch(id);
            (self.paused, self.is_exact) = (true, true);
            let text = format!("{text} at {}.", format_time(design.now()));
            self.notice = Some(Notice { text, is_trouble: false });
        }
    }

    /// Whether the speaker is heard, as it would only crackle at any other speed.
    pub fn is_audible(&self) -> bool {
        self.rate == 1.0 && !self.paused && !self.is_busy()
    }

    /// The monitor's picture, if it is to be shown as far as it is drawn.
    pub fn frame_in_the_making(&self, design: &Design) -> Option<(usize, Frame, Beam)> {
        let is_wanted = !self.is_busy() && if self.paused { self.is_exact } else { self.rate < CRAWL };
        is_wanted.then(|| design.bench().frame_in_the_making())?
    }

    /// The time to show.
    pub fn shown(&self, time: Time, is_running: bool) -> Time {
        if is_running && self.rate > STROLL { time / TICK * TICK } else { time }
    }

    pub fn status(&self, design: &Design, is_running: bool, beam: Option<(usize, Beam)>) -> Status {
        let (bench, nanoseconds) = (design.bench(), |time| time as f64 / NS as f64);
        let (now, past) = (self.shown(bench.now(), is_running), bench.past());
        let end = if bench.is_in_the_past() { *past.end() } else { now };
        let start = end.saturating_sub(Keep::USUAL.span).max(self.shown(*past.start(), is_running)).min(now);
        Status {
            now: nanoseconds(now),
            start: nanoseconds(start),
            end: nanoseconds(end),
            rate: Some(self.rate).filter(|rate| rate.is_finite()),
            replays_saves: self.replays_saves,
            beam: beam.map(|(part, beam)| Spot { part, beam }),
            until: self.until.as_ref().map(|(_, [text, _])| text.clone()),
            errand: self.errand.as_ref().map(|errand| errand.progress(bench.now())),
            notice: self.notice.clone(),
            expected: bench.expected(),
        }
    }
}
