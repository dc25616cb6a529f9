//! The thread that simulates one board. It runs a frame at full speed, publishes it, and sleeps until the wall
//! clock has caught up; when nobody watches it sleeps until the next event.

use std::collections::BTreeMap;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use bench::{Bench, FRAME, NS, SECOND};
use project::Param;
use tokio::sync::watch;

use super::attached::Attached;
use super::deck::Deck;
use super::design::Design;
use super::hands::Hands;
use super::loader::Loader;
use super::pace::Pace;
use super::protocol::{FromPage, Mode, Update};
use super::queue::Queue;
use super::report::Report;
use super::routine::Routine;
use super::serial::Serial;
use super::station::{Event, Scene, TabId};
use crate::{Loaded, Request};

/// How long a slow design runs before the tabs are heard and answered again.
const TURN: Duration = Duration::from_millis(16);

pub struct Runner {
    publisher: watch::Sender<Scene>,
    loader: Loader,
    title: String,
    /// Of the last compilation.
    report: Option<Arc<Report>>,
    /// The last one that compiled.
    design: Option<Design>,
    /// How that was chosen.
    request: Request,
    attached: Arc<Attached>,
    hands: Hands,
    routine: Option<Routine>,
    serial: Serial,
    pace: Pace,
    deck: Deck,
    waiting: Queue,
    bounce: bool,
    published_at: Instant,
}

impl Runner {
    pub fn new(publisher: watch::Sender<Scene>, loader: Loader, serial: Serial) -> Runner {
        let (hands, pace) = (Hands::default(), Pace::new(Instant::now()));
        Runner {
            publisher,
            loader,
            title: String::new(),
            report: None,
            design: None,
            request: Request::default(),
            attached: Arc::default(),
            hands,
            routine: None,
            serial,
            pace,
            deck: Deck::new(),
            waiting: Queue::default(),
            bounce: false,
            published_at: Instant::now(),
        }
    }

    pub fn run(mut self, inbox: &mpsc::Receiver<Event>) {
        loop {
            let first = if !self.waiting.is_empty() {
                None
            } else if self.moving() {
                inbox.recv_timeout(self.pace.due().saturating_duration_since(Instant::now())).ok()
            } else {
                let event = inbox.recv().unwrap_or(Event::Close);
                self.pace = Pace::new(Instant::now());
                Some(event)
            };
            first.into_iter().chain(inbox.try_iter()).for_each(|event| self.waiting.push(event));
            while let Some(event) = self.waiting.pop(&self.deck) {
                match event {
                    Event::Loaded(loaded) => self.load(*loaded),
                    Event::Tab(tab, message) => self.obey(tab, message),
                    Event::Ask(ask, reply) => {
                        if let Some(design) = self.design.as_mut().filter(|_| !self.serial.is_remote()) {
                            self.deck.answer(ask, reply, design, &self.request);
                        }
                    }
                    Event::Visit(visit) => self.design.as_mut().map_or((), |design| design.visit(visit)),
                    Event::Close => return,
                }
                self.join_hands();
            }
            if self.deck.is_busy() || self.moving() && self.pace.due() <= Instant::now() {
                self.advance();
            }
            if let Some(design) = self.design.as_mut().filter(|design| !design.bench().is_in_the_past()) {
                design.attempt(|bench| self.serial.exchange(bench));
            }
            if self.is_worth_showing() {
                self.publish();
            }
        }
    }

    fn mode(&self) -> Mode {
        match &self.design {
            None if self.report.is_none() => Mode::Compiling,
            None => Mode::Broken,
            Some(design) if design.fault().is_some() => Mode::Halted,
            Some(_) if self.deck.is_paused() && !self.serial.is_remote() => Mode::Paused,
            Some(_) => Mode::Running,
        }
    }

    fn moving(&self) -> bool {
        let is_wanted = self.hands.anyone_watching() || self.serial.is_in_use();
        self.deck.is_busy() || self.mode() == Mode::Running && is_wanted
    }

    fn load(&mut self, loaded: Loaded) {
        if let Some(path) = loaded.manifest_path() {
            self.change_attached(|attached| attached.manifest = Some(path));
        }
        let Loaded { request, sources, diagnostics, about, bench, processes, .. } = loaded;
        self.title = about.title;
        let report = self.report.insert(Arc::new(Report::new(&diagnostics, &sources))).clone();
        let Some(bench) = bench else { return };
        self.request = request;
        let old = self.design.take().filter(|_| self.deck.replays_saves() && self.serial.suits(&bench));
        let past = old.and_then(|old| Some((self.deck.destination(&old), old.into_tape()?)));
        let design = self.design.insert(Design::new(bench, processes, sources, diagnostics, report));
        self.hands.keep(|input| design.travel(input));
        match past {
            Some((time, tape)) if tape.is_whole() => self.deck.replay(time, &design.inherit(tape)),
            Some(_) => {
                self.power_up();
                self.deck.refuse("There were too many inputs to keep them all, so none are replayed.");
            }
            None => self.power_up(),
        }
    }

    fn change_attached(&mut self, change: impl FnOnce(&mut Attached)) {
        let mut attached = Attached::clone(&self.attached);
        change(&mut attached);
        if attached.tables() != self.attached.tables() {
            self.loader.attach(attached.tables());
        }
        self.attached = Arc::new(attached);
    }

    fn end_routine(&mut self) {
        if let Some((routine, design)) = self.routine.take().zip(self.design.as_mut()) {
            routine.end(&mut self.hands);
            design.touch(self.hands.values());
        }
    }

    fn power_up(&mut self) {
        self.end_routine();
        let Some(design) = &mut self.design else { return };
        self.deck.start_afresh();
        design.power_up(self.hands.values(), self.bounce, &mut self.serial);
        self.pace = Pace::new(Instant::now());
    }

    fn obey(&mut self, tab: TabId, message: FromPage) {
        let before = self.hands.values();
        let is_input =
            matches!(message, FromPage::Enter { .. } | FromPage::Terminal { .. } | FromPage::Panel { .. });
        match message {
            FromPage::Watch { on } => self.hands.watch(tab, on),
            FromPage::Hold { input, on } => self.hands.hold(tab, input, on),
            FromPage::Flip { input } => self.hands.flip(input),
            FromPage::Set { input, value } => self.hands.set(input, value),
            FromPage::Move { input, by } => {
                self.design.iter_mut().for_each(|design| design.shift(&input, by))
            }
            FromPage::Deck(_) if self.serial.is_remote() => {}
            FromPage::Deck(order) => {
                self.deck.obey(order, self.design.as_mut());
                self.pace = Pace::new(Instant::now());
            }
            FromPage::Bounce { on } => {
                self.bounce = on;
                self.design.iter_mut().for_each(|design| design.set_bounce(on));
            }
            FromPage::Parameter { widget, value } => {
                let layout = self.design.as_ref().map(Design::layout);
                if let Some(name) =
                    layout.as_ref().and_then(|layout| layout.widgets.get(widget)?.parameter(value))
                {
                    self.loader.set(Param::new(name, &value.to_string()));
                }
            }
            FromPage::Enter { widget, cells } => {
                self.end_routine();
                let bench = self.design.as_ref().map(Design::bench);
                let moves = bench.and_then(|bench| bench.layout().widgets.get(widget)?.moves(&cells?, bench));
                self.routine = moves.map(|moves| Routine::new(widget, moves));
            }
            FromPage::Attach { lines } => {
                if let Some(layout) = self.design.as_ref().map(Design::layout) {
                    self.change_attached(|attached| attached.attach(&lines, &layout));
                }
            }
            FromPage::Detach { lines } => self.change_attached(|attached| attached.detach(&lines)),
            FromPage::KeepParts => self.change_attached(Attached::keep),
            FromPage::Terminal { part, typing } => {
                if let Some(design) = &mut self.design {
                    design.attempt(|bench| self.serial.type_at(bench, part, typing));
                }
            }
            FromPage::Panel { action } => self.serial.act(action),
            FromPage::Power => self.power_up(),
            FromPage::Drawn => {}
        }
        // A tab may still be showing the design before this one.
        self.hands.keep(|input| self.design.as_ref()?.travel(input));
        if let Some(design) = self.design.as_mut().filter(|_| is_input || self.hands.values() != before) {
            design.take_over();
        }
    }

    /// In the past the hands follow the board, and in the present the board follows them.
    fn join_hands(&mut self) {
        let Some(design) = &mut self.design else { return };
        if let Some(values) = design.recorded_values().cloned() {
            self.hands.adopt(&values, |input| design.travel(input));
            (self.routine, self.bounce) = (None, design.bench().bounce() != 0);
            self.serial.recall(design.now());
        }
        if !design.bench().is_in_the_past() {
            design.touch(self.hands.values());
        }
    }

    fn advance(&mut self) {
        let Some(design) = &mut self.design else { return };
        let (started, from) = (Instant::now(), design.now());
        if self.serial.is_remote() {
            // The virtual board stands still, and only the real one's port is looked after.
            return self.pace.ran(Duration::from_nanos(FRAME / NS), 1.0, started, started);
        }
        let was_busy = self.deck.is_busy();
        self.deck.advance(design, started + TURN);
        if was_busy {
            self.pace = Pace::new(Instant::now());
        } else {
            let ran = Duration::from_nanos((design.now() - from) / NS);
            self.pace.ran(ran, self.deck.rate(), started, Instant::now());
        }
        if self.routine.as_mut().is_some_and(|routine| !routine.go_on(design, &mut self.hands)) {
            self.end_routine();
        }
        self.join_hands();
    }

    /// A board that hurries is shown no more often than one that does not.
    fn is_worth_showing(&self) -> bool {
        let hurries = self.deck.is_busy() || self.moving() && self.deck.rate() > 1.0;
        !(self.deck.is_briefly_busy() || hurries && self.published_at.elapsed() < TURN)
    }

    fn publish(&mut self) {
        let widgets = self.design.as_mut().map(Design::readings).unwrap_or_default();
        let entering = self.routine.as_ref().map(Routine::progress);
        let (mode, design) = (self.mode(), self.design.as_ref());
        let bench = design.map(Design::bench);
        let parts = bench.map(|bench| bench.view()).unwrap_or_default();
        let on = design.map(Design::contacts_on).filter(|_| mode != Mode::Halted);
        let on = on.unwrap_or_else(|| self.hands.on().into_iter().collect());
        let frames = bench.into_iter().flat_map(Bench::frames);
        let mut frames: BTreeMap<_, _> = frames.map(|(part, frame)| (part, frame.clone())).collect();
        let beam =
            design.and_then(|design| self.deck.frame_in_the_making(design)).map(|(part, frame, beam)| {
                frames.insert(part, frame);
                (part, beam)
            });
        let is_running = mode == Mode::Running && !self.deck.is_busy();
        let time = design.map(|design| self.deck.status(design, is_running, beam));
        self.published_at = Instant::now();
        // Errors in the newest sources matter more than why their predecessor stopped.
        let errors = self.report.as_ref().filter(|report| report.errors > 0);
        self.publisher.send_replace(Scene {
            title: self.title.clone(),
            report: errors.or(design.map(Design::report)).or(self.report.as_ref()).cloned(),
            attached: Some(self.attached.clone()),
            layout: design.map(Design::layout),
            frames,
            sounds: bench.filter(|_| self.deck.is_audible()).map(Bench::sounds).unwrap_or_default(),
            panel: self.serial.panel(),
            update: Update {
                mode,
                bounce: self.bounce,
                speed: self.pace.speed().filter(|_| !self.serial.is_remote()),
                on,
                seconds: design.map_or(0, |design| self.deck.shown(design.now(), is_running)) as f64
                    / SECOND as f64,
                time: time.filter(|_| !self.serial.is_remote()),
                parts,
                widgets,
                entering,
                ports: self.serial.ports(),
            },
        });
    }
}
