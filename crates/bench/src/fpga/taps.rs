//! The probes that watched signals add to those of the parts.

use engine::{Clock, Probe, Window};
use netlist::Netlist;
use parts::Time;

use super::signals::Location;
use crate::design::WordChange;
use crate::watch::Stop;

/// A run is cut so short that it could gather about this many changes, but no shorter than a window.
const MOST_CHANGES: u64 = 1 << 21;
const FEWEST_EDGES: u64 = 4096;

#[derive(Default)]
pub struct Taps {
    /// The probe of each word that is reported, and its value when last seen.
    words: Vec<(usize, Option<u64>)>,
    pub changes: Vec<WordChange>,
}

impl Taps {
    /// Adds the probes of one signal.
    pub fn add(&mut self, netlist: &mut Netlist, at: Location, stop: Option<&Stop>, probes: &mut Vec<Probe>) {
        let mut net = at.net(netlist);
        let graph = &mut netlist.graph;
        let stop = match stop {
            Some(Stop::Within(bits, inner)) => {
                net = graph.slice(net, bits.start, bits.len() as u32);
                Some(&**inner)
            }
            whole => whole,
        };
        if let Some(Stop::Becomes(value)) = stop {
            let value = graph.constant(value.clone());
            net = graph.equal(net, value);
        }
        let width = graph.width(net);
        for low in (0..width).step_by(64) {
            let net = graph.slice(net, low, (width - low).min(64));
            self.words.extend(stop.is_none().then_some((probes.len(), None)));
            probes.push(Probe { net, stop_on_change: stop.is_some() });
        }
    }

    /// How long one run may be, so that memory stays flat.
    pub fn longest_run(&self, clocks: &[Clock]) -> Time {
        let Some(edges) = MOST_CHANGES.checked_div(self.words.len() as u64) else { return Time::MAX };
        let edge = clocks.iter().map(|clock| clock.half_period / clock.divisor).min();
        edge.map_or(Time::MAX, |edge| edge.saturating_mul(edges.max(FEWEST_EDGES)))
    }

    pub fn gather(&mut self, window: &Window) {
        for (word, (probe, last)) in (0..).zip(&mut self.words) {
            window.changes(*probe, |time, value| {
                if last.replace(value) != Some(value) {
                    self.changes.push(WordChange { time, word, value });
                }
            });
        }
    }

    pub fn forget(&mut self) {
        self.changes.clear();
        self.words.iter_mut().for_each(|(_, last)| *last = None);
    }
}
