//! The public face: hands board time to the windows where they can run it, and to the stepper where they cannot.

use netlist::{Bits, InputId, MemId, Net, Netlist, Unsettled};

use crate::clocks::Clocks;
use crate::design::{Design, Known, State};
use crate::domain::Domain;
use crate::partition::{Scope, partition, related};
use crate::stepper::{Mode, Stepper};
use crate::tune::Traffic;
use crate::{Clock, Counts, Profile, Tape, Time, Window};

/// A net of at most 64 bits whose history [`Engine::run`] reports.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub net: Net,
    /// The run returns right after the instant at which this changes, so that a part can answer.
    pub stop_on_change: bool,
}

#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub clocks: &'a [Clock],
    pub probes: &'a [Probe],
    /// The inputs that are not 0 at power-up.
    pub inputs: &'a [(InputId, Bits)],
}

#[derive(Clone)]
pub struct Snapshot {
    state: State,
    now: Time,
    /// The clocks of each domain, and the instant that its slots belong to.
    times: Vec<(Clocks, Time)>,
}

pub struct Engine {
    design: Design,
    state: State,
    now: Time,
    /// The time up to which this run has been shown.
    shown: Time,
    stepper: Stepper,
    domains: Vec<Domain>,
    traffic: Traffic,
    /// The probes of the domains that are on the stepper.
    probes: Vec<u64>,
    /// What the domains of earlier partitions did.
    past: Counts,
}

type Sink<'a> = dyn FnMut(&Window) + 'a;

impl Engine {
    /// Powers a resolved netlist up.
    pub fn new(netlist: &Netlist, setup: Setup) -> Result<Engine, Unsettled> {
        let design = Design::new(netlist, setup);
        let mut state = design.initial_state();
        let mut stepper = Stepper::new(&design, &state);
        stepper.instant(&design, &mut state, design.input_slots(setup.inputs), Mode::PowerUp)?;
        let (groups, probes) = (related(&design.clocks), vec![0; design.probes.len()]);
        let (domains, traffic, past) = Default::default();
        let mut engine = Engine { design, state, now: 0, shown: 0, stepper, domains, traffic, probes, past };
        engine.divide(groups);
        Ok(engine)
    }

    /// Goes on from the present with other probes. The netlist may have gained logic, but no state, so snapshots
    /// still fit. What was learned about the design is lost.
    pub fn set_probes(&mut self, netlist: &Netlist, clocks: &[Clock], probes: &[Probe]) {
        self.catch_up();
        self.design = Design::new(netlist, Setup { clocks, probes, inputs: &[] });
        self.stepper = Stepper::new(&self.design, &self.state);
        self.probes = vec![0; probes.len()];
        self.divide(self.domains.iter().map(|domain| domain.scope.clocks.clone()).collect());
    }

    pub fn now(&self) -> Time {
        self.now
    }

    /// Changes inputs together, after any clock edge of the present time.
    pub fn set(&mut self, inputs: &[(InputId, Bits)]) -> Result<(), Unsettled> {
        self.catch_up();
        self.domains.iter_mut().for_each(|domain| domain.tuner.inputs_changed());
        self.stepper.instant(&self.design, &mut self.state, self.design.input_slots(inputs), Mode::Whole)?;
        self.read_probes();
        Ok(())
    }

    /// Runs all instants up to and including `until`, or up to a change of a `stop_on_change` probe.
    ///
    /// `sink` gets consecutive windows that together cover the time that passed.
    pub fn run(&mut self, until: Time, sink: &mut dyn FnMut(&Window)) -> Result<(), Unsettled> {
        self.shown = self.now;
        let mut outcome = Ok(false);
        while self.now < until && matches!(outcome, Ok(false)) {
            let (mut window_end, mut instant) = (until, Time::MAX);
            for index in 0..self.domains.len() {
                if self.domains[index].open_until.is_none() {
                    self.try_open(index, until, sink);
                }
                match self.domains[index].open_until {
                    Some(end) => window_end = window_end.min(end),
                    None => instant = instant.min(self.domains[index].next_instant()),
                }
            }
            if instant <= window_end {
                outcome = self.step(instant, sink);
            } else {
                // After a new fold with shorter steps, a domain may first have to catch up.
                self.now = self.now.max(window_end);
            }
            let has_ended = |domain: &Domain, now| domain.open_until.is_some_and(|end| end <= now);
            if self.domains.iter().any(|domain| has_ended(domain, self.now)) {
                self.show(sink);
                let ended = self.domains.iter_mut().filter(|domain| has_ended(domain, self.now));
                ended.for_each(|domain| domain.close(&mut self.state, self.now));
            }
        }
        self.show(sink);
        self.domains.iter_mut().for_each(|domain| domain.close(&mut self.state, self.now));
        outcome.map(drop)
    }

    /// The value of any net of the netlist.
    pub fn value(&mut self, net: Net) -> Bits {
        self.value_among(net, &mut Known::default())
    }

    /// The same for one of many, which share what is `known` of the present.
    pub fn value_among(&mut self, net: Net, known: &mut Known) -> Bits {
        self.catch_up();
        self.value_in(&self.state, net, known)
    }

    /// The value of a probe. Asking for one that stops runs costs nothing, since no window ever changes it.
    pub fn probe(&mut self, index: usize) -> u64 {
        if !self.design.probes[index].stop_on_change {
            self.catch_up();
        }
        self.stepper.value(self.design.probes[index].net)
    }

    /// A word of a memory, or 0 past its end.
    pub fn word(&mut self, memory: MemId, address: usize) -> Bits {
        self.catch_up();
        self.word_in(&self.state, memory, address)
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { state: self.state.clone(), now: self.now, times: self.times() }
    }

    /// Shows `each` the arrays of a snapshot without copying them. The result makes that snapshot from the arrays.
    pub fn take_apart(&self, each: &mut dyn FnMut(&[u64])) -> impl Fn(Vec<Vec<u64>>) -> Snapshot + use<> {
        self.state.memories.iter().chain([&self.state.slots]).for_each(|words| each(words));
        let (now, times) = (self.now, self.times());
        move |mut memories| {
            let slots = memories.pop().unwrap_or_default();
            Snapshot { state: State { slots, memories }, now, times: times.clone() }
        }
    }

    fn times(&self) -> Vec<(Clocks, Time)> {
        self.domains.iter().map(|domain| (domain.scope.clocks.clone(), domain.time)).collect()
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        let first_memory = self.design.first_memory;
        self.state.slots[..first_memory].copy_from_slice(&snapshot.state.slots[..first_memory]);
        self.state.slots[first_memory..].iter_mut().for_each(|changes| *changes += 1);
        self.state.memories.clone_from(&snapshot.state.memories);
        self.stepper.follow(&self.design, &self.state, |_| true);
        self.now = snapshot.now;
        for (clocks, time) in &snapshot.times {
            self.stepper.redo(&self.design, &mut self.state, clocks, *time, self.now);
        }
        self.rejoin();
    }

    /// Runs up to and including `until` on the stepper alone, and keeps every delta cycle. `inputs` are changes in
    /// that time, in order.
    pub fn record<'i>(
        &mut self,
        until: Time,
        inputs: impl Iterator<Item = (Time, &'i [(InputId, Bits)])>,
    ) -> Result<Tape, Unsettled> {
        self.catch_up();
        let Engine { design, state, stepper, now, .. } = self;
        let (mut tape, mut inputs) = (Tape::new(*now), inputs.peekable());
        loop {
            let edge = design.clocks.after(*now);
            let changes = match inputs.next_if(|&(time, _)| time < edge && time <= until) {
                Some((time, changes)) => (time, design.input_slots(changes)),
                None if edge <= until => (edge, design.clocks.levels(edge).collect()),
                None => break,
            };
            *now = changes.0;
            stepper.instant(design, state, changes.1, Mode::Whole)?;
            tape.add(*now, stepper);
        }
        tape.end_with(state.clone());
        *now = until;
        self.rejoin();
        Ok(tape)
    }

    /// The value of any net where a tape of this engine stands.
    pub fn value_on(&self, tape: &mut Tape, net: Net) -> Bits {
        self.value_in(&tape.state, net, &mut tape.known)
    }

    fn value_in(&self, state: &State, net: Net, known: &mut Known) -> Bits {
        join(self.design.split.net(net).iter().map(|&word| {
            Bits::new(self.design.nodes[word.index()].width.into(), self.design.value(word, state, known))
        }))
    }

    pub fn word_on(&self, tape: &Tape, memory: MemId, address: usize) -> Bits {
        self.word_in(&tape.state, memory, address)
    }

    fn word_in(&self, state: &State, memory: MemId, address: usize) -> Bits {
        join(self.design.split.memory(memory).map(|column| {
            let word = state.memories[column.index()].get(address).copied().unwrap_or(0);
            Bits::new(self.design.netlist().memories[column.index()].init.width(), word)
        }))
    }

    /// Lets the domains go on from a state that has been brought to `now` without them.
    fn rejoin(&mut self) {
        for domain in &mut self.domains {
            domain.time = domain.scope.clocks.latest(self.now);
            domain.tuner.inputs_changed();
            domain.leave_windows();
        }
        self.read_probes();
    }

    /// Where the time has gone so far.
    pub fn profile(&self) -> Profile {
        let mut profile = Profile { domains: self.domains.len(), counts: self.past, ..Profile::default() };
        self.domains.iter().for_each(|domain| domain.add_to(&mut profile, &self.design));
        profile.counts.adoptions = self.traffic.adoptions;
        profile
    }

    /// Makes a domain of each group of clocks. The state is at `now`.
    fn divide(&mut self, groups: Vec<Clocks>) {
        self.past = self.profile().counts;
        let scopes = partition(&self.design, groups);
        self.stepper.watch_borders(&self.design, &scopes);
        let domain = |scope: Scope| {
            let time = scope.clocks.latest(self.now);
            Domain::new(&self.design, scope, time)
        };
        self.domains = scopes.into_iter().map(domain).collect();
    }

    /// Opens a window for a domain, or else makes it ready for the stepper.
    fn try_open(&mut self, index: usize, until: Time, sink: &mut Sink) {
        // An input that was set in mid-step is in the state, but only from then on, which is all that is shown.
        if let Some(steps) = self.domains[index].entry(&self.design, &self.state) {
            self.show(sink);
            self.domains[index].open(&mut self.state, steps, until);
        }
        if self.domains[index].open_until.is_none() {
            self.bring(index, self.now);
        }
    }

    /// Runs an instant of the domains that are on the stepper. Returns whether a probe stops the run.
    fn step(&mut self, instant: Time, sink: &mut Sink) -> Result<bool, Unsettled> {
        let work = self.stepper.work;
        self.now = instant;
        let apart = self.domains.iter().any(|domain| domain.open_until.is_some());
        self.toggle(instant, if apart { Mode::Apart } else { Mode::Whole })?;
        if apart && self.stepper.crossed.is_some() {
            self.stepper.undo(&self.design, &mut self.state);
            self.show(sink);
            self.domains.iter_mut().for_each(|domain| domain.close(&mut self.state, instant - 1));
            (0..self.domains.len()).for_each(|index| self.bring(index, instant - 1));
            self.toggle(instant, Mode::Whole)?;
        }
        for domain in &mut self.domains {
            if domain.open_until.is_none() && domain.next_instant() == instant {
                domain.time = instant;
                domain.tuner.stepped(&self.stepper.changed, self.stepper.work - work, &self.state);
            }
        }
        let mut stopped = false;
        for index in 0..self.probes.len() {
            let probe = self.design.probes[index];
            if self.probes[index] != self.stepper.value(probe.net) {
                self.show(sink);
                self.probes[index] = self.stepper.value(probe.net);
                stopped |= probe.stop_on_change;
            }
        }
        if let Some(owner) = self.stepper.crossed {
            self.past.crossings += 1;
            let groups = self.domains.iter().map(|domain| &domain.scope.clocks);
            if let Some(groups) = self.traffic.crossed(&self.design, owner, instant, groups) {
                self.divide(groups);
            }
        }
        Ok(stopped)
    }

    fn toggle(&mut self, instant: Time, mode: Mode) -> Result<(), Unsettled> {
        let stepping = self.domains.iter().filter(|domain| domain.open_until.is_none());
        let levels = stepping.flat_map(|domain| domain.scope.clocks.levels(instant));
        self.stepper.instant(&self.design, &mut self.state, levels, mode)
    }

    /// Shows all time up to `now`.
    fn show(&mut self, sink: &mut Sink) {
        if self.shown < self.now {
            sink(&Window::new(self.shown..self.now, &self.domains, &self.probes));
            self.shown = self.now;
        }
    }

    /// Brings the state and the stepper up to `now`.
    fn catch_up(&mut self) {
        (0..self.domains.len()).for_each(|index| self.bring(index, self.now));
    }

    /// Hands a domain with no open window to the stepper, and runs the instants up to `time` that it has not committed.
    fn bring(&mut self, index: usize, time: Time) {
        let Engine { design, state, stepper, domains, .. } = self;
        let domain = &mut domains[index];
        domain.leave_windows();
        if std::mem::take(&mut domain.stale) {
            stepper.follow(design, state, |slot| domain.scope.slots[slot]);
            domain.time = stepper.redo(design, state, &domain.scope.clocks, domain.time, time);
            self.read_probes();
        }
    }

    fn read_probes(&mut self) {
        let probes = self.probes.iter_mut().zip(&self.design.probes);
        probes.for_each(|(value, probe)| *value = self.stepper.value(probe.net));
    }
}

/// Words side by side, the lowest first.
fn join(words: impl Iterator<Item = Bits>) -> Bits {
    let (width, words): (Vec<_>, Vec<_>) = words.map(|word| (word.width(), word.word(0))).unzip();
    Bits::from_words(width.iter().sum(), &words)
}
