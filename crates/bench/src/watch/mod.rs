//! Follows chosen signals while a bench runs: reports their changes, or stops at one.
//!
//! Starting or ending a watch compiles the design again, so that a signal costs nothing unless it is watched.

mod stops;

use netlist::Bits;
use parts::Time;
pub use stops::Stop;
use stops::Stopper;

use crate::Bench;
use crate::design::{Design, Tapped, WordChange};
use crate::document::{Name, Result};

/// One call of [`Bench::watch`] or [`Bench::stop_at`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WatchId(u64);

/// A signal's value from an instant on.
#[derive(Clone, Copy, Debug)]
pub struct Change<'a> {
    pub time: Time,
    /// Its place among the names that are watched.
    pub signal: usize,
    pub width: u32,
    /// 64 bits each, the lowest first.
    pub words: &'a [u64],
}

impl Change<'_> {
    pub fn value(&self) -> Bits {
        Bits::from_words(self.width, self.words)
    }
}

#[derive(Default)]
pub struct Watches {
    made: u64,
    reporters: Vec<Reporter>,
    stoppers: Vec<Stopper>,
    /// For each word that the design reports: its reporter, its signal there, and its place in that signal.
    words: Vec<(usize, usize, usize)>,
}

struct Reporter {
    id: WatchId,
    signals: Vec<Followed>,
    sink: Box<dyn FnMut(Change) + Send>,
}

struct Followed {
    name: Name,
    width: u32,
    words: Vec<u64>,
    /// Whether the sink knows the value in `words`.
    told: bool,
}

impl Bench {
    /// Gives `sink` the present value of each signal or word of an array, and then every change, in order of time.
    ///
    /// An input can still change a signal in the present instant, so a value is told only once board time has moved
    /// on, or at [`unwatch`](Self::unwatch). After a [`restore`](Self::restore) all values are told afresh.
    pub fn watch(
        &mut self,
        names: &[impl AsRef<str>],
        sink: impl FnMut(Change) + Send + 'static,
    ) -> Result<WatchId> {
        let follow = |name: &_| {
            let name = Name::given(AsRef::as_ref(name));
            let width = self.design.width(&name)?;
            Ok(Followed { name, width, words: vec![0; width.div_ceil(64) as usize], told: false })
        };
        let signals = names.iter().map(follow).collect::<Result<_>>()?;
        let id = self.watches.new_id();
        self.watches.reporters.push(Reporter { id, signals, sink: Box::new(sink) });
        self.watches.tap(&mut *self.design);
        Ok(id)
    }

    /// Ends a watch or a stop. A watch is first told the changes of the present instant.
    pub fn unwatch(&mut self, id: WatchId) {
        let Watches { reporters, stoppers, .. } = &mut self.watches;
        for mut reporter in reporters.extract_if(.., |reporter| reporter.id == id) {
            for index in 0..reporter.signals.len() {
                let Ok(value) = self.design.signal(&reporter.signals[index].name) else { continue };
                let signal = &mut reporter.signals[index];
                (0..signal.words.len()).for_each(|word| signal.set(word, value.word(word)));
                reporter.tell(index, self.design.now());
            }
        }
        stoppers.retain(|stopper| stopper.id != id);
        self.watches.tap(&mut *self.design);
    }
}

impl Watches {
    fn new_id(&mut self) -> WatchId {
        self.made += 1;
        WatchId(self.made)
    }

    fn tap(&mut self, design: &mut dyn Design) {
        self.words.clear();
        let mut tapped = Vec::new();
        for (reporter, Reporter { signals, .. }) in self.reporters.iter().enumerate() {
            for (index, signal) in signals.iter().enumerate() {
                self.words.extend((0..signal.words.len()).map(|word| (reporter, index, word)));
                tapped.push(Tapped { name: &signal.name, stop: None });
            }
        }
        let stops = self.stoppers.iter().map(|Stopper { name, stop, .. }| Tapped { name, stop: Some(stop) });
        tapped.extend(stops);
        design.tap(&tapped);
    }

    /// Hands on what the design has reported since the last call.
    pub fn report(&mut self, design: &mut dyn Design) {
        if self.reporters.is_empty() {
            return;
        }
        let changes = design.changes();
        // Being stable, this leaves the words of a signal side by side.
        changes.sort_by_key(|change| change.time);
        let same = |a: &WordChange, b: &WordChange| {
            let (a_place, b_place) = (self.words[a.word as usize], self.words[b.word as usize]);
            a.time == b.time && (a_place.0, a_place.1) == (b_place.0, b_place.1)
        };
        for words in changes.chunk_by(same) {
            let (reporter, index, _) = self.words[words[0].word as usize];
            let reporter = &mut self.reporters[reporter];
            for change in words {
                reporter.signals[index].set(self.words[change.word as usize].2, change.value);
            }
            reporter.tell(index, words[0].time);
        }
        changes.clear();
    }

    /// The first stop that has been reached since the last call.
    pub fn reached(&mut self, design: &mut dyn Design) -> Option<WatchId> {
        let mut reached = None;
        for stopper in &mut self.stoppers {
            if stopper.is_reached(design) {
                reached.get_or_insert(stopper.id);
            }
        }
        reached
    }

    /// A jump in time is no change.
    pub fn restored(&mut self, design: &mut dyn Design) {
        self.reached(design);
        let signals = self.reporters.iter_mut().flat_map(|reporter| &mut reporter.signals);
        signals.for_each(|signal| signal.told = false);
    }
}

impl Reporter {
    fn tell(&mut self, signal: usize, time: Time) {
        let Followed { width, words, told, .. } = &mut self.signals[signal];
        if !std::mem::replace(told, true) {
            (self.sink)(Change { time, signal, width: *width, words });
        }
    }
}

impl Followed {
    fn set(&mut self, word: usize, value: u64) {
        self.told &= std::mem::replace(&mut self.words[word], value) == value;
    }
}
