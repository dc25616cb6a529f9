//! What a design costs the engine, and which of its signals are the cause.

use std::fmt;

use derive_more::AddAssign;
use rustc_hash::FxHashSet;

use crate::Time;

/// The most signals that are named in one list.
const NAMED: usize = 12;

/// Where the engine's time has gone.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// The board time of one folded step.
    pub step: Time,
    /// The groups of clocks that are folded apart.
    pub domains: usize,
    pub counts: Counts,
    /// The registers and memories that are run step by step in loops.
    pub busy: Vec<String>,
    /// What has ended windows since the last review, and how often.
    pub breaks: Vec<(String, u32)>,
}

/// What the engine has done.
#[derive(Clone, Copy, Debug, Default, AddAssign)]
pub struct Counts {
    pub steps: u64,
    pub windows: u64,
    /// Instants that were run one by one.
    pub instants: u64,
    /// How often a signal between groups of clocks changed.
    pub crossings: u64,
    /// How often a clock was moved to the group that it reads.
    pub adoptions: u64,
    /// How often the design was folded.
    pub folds: u64,
    /// Work spent on instants, on shapes, on blocks of dense columns, and in loops.
    pub stepped: u64,
    pub shapes: u64,
    pub blocks: u64,
    pub looped: u64,
    /// How often a loop was replayed from its repeating states, and how often that changed a memory.
    pub replays: u64,
    pub replayed_stores: u64,
    /// How often a replayed loop was joined with those that it drives.
    pub joins: u64,
    /// How often a linear loop was leapt over.
    pub leaps: u64,
    /// How often a slow counter was left alone for a frame.
    pub parked: u64,
    /// How often a large loop found that one of its checks was set.
    pub alarms: u64,
}

impl fmt::Display for Profile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Profile { domains, counts, .. } = self;
        let Counts { steps, windows, instants, folds, crossings, .. } = counts;
        writeln!(out, "A step is {} ns. The design was folded {folds} times.", self.step as f64 / 1000.0)?;
        writeln!(out, "{steps} steps ran in {windows} windows, and {instants} clock edges one by one.")?;
        if *domains > 1 {
            writeln!(
                out,
                "{domains} groups of clocks ran apart, and signals between them changed {crossings} times."
            )?;
        }
        let work = [counts.stepped, counts.shapes, counts.blocks, counts.looped];
        let total = work.iter().sum::<u64>().max(1);
        let [edges, shapes, columns, loops] = work.map(|work| (200 * work + total) / (2 * total));
        write!(out, "Work: {edges}% single edges, {shapes}% shapes, {columns}% columns, {loops}% loops.")?;
        // Several registers may have one name.
        let (mut busy, mut breaks) = (self.busy.clone(), self.breaks.clone());
        let [mut busy_names, mut breaking_names] = [(); 2].map(|()| FxHashSet::default());
        busy.retain(|name| busy_names.insert(name.clone()));
        breaks.retain(|(name, _)| breaking_names.insert(name.clone()));
        let breaks: Vec<_> = breaks.iter().map(|(name, count)| format!("{count:>8}  {name}")).collect();
        let lists = [
            ("These change too often to be predicted, and run step by step:", &busy),
            ("These have lately ended windows, so many times:", &breaks),
        ];
        for (title, list) in lists.into_iter().filter(|(_, list)| !list.is_empty()) {
            write!(out, "\n{title}")?;
            list.iter().take(NAMED).try_for_each(|line| write!(out, "\n  {line}"))?;
            if list.len() > NAMED {
                write!(out, "\n  and {} more", list.len() - NAMED)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::{Counts, Profile};

    #[test]
    fn a_profile_gives_shares_and_names_the_worst_signals() {
        let busy = (0..14).map(|bit| format!("lfsr[{bit}]")).collect();
        let breaks = vec![("x".into(), 525)];
        let counts = Counts { shapes: 1, blocks: 1, looped: 2, ..Counts::default() };
        let text = Profile { step: 40_000, counts, busy, breaks, ..Profile::default() }.to_string();
        for part in ["40 ns", "25% columns, 50% loops", "lfsr[11]\n  and 2 more", "525  x"] {
            assert!(text.contains(part), "no {part:?} in {text}");
        }
    }
}
