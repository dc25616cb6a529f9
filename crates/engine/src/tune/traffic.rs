//! Watches how often domains disturb each other, and divides the design otherwise when that is too often.

use super::rhythm::MAX_INSTANTS;
use crate::Time;
use crate::clocks::Clocks;
use crate::design::Design;
use crate::partition::strays;

/// A review is held after this many crossings. Within `FREQUENT` of board time they are a reason to move a clock, and
/// within `DENSE` to join domains.
const CROSSINGS: u32 = 256;
const FREQUENT: Time = CROSSINGS as Time * 250_000_000;
const DENSE: Time = CROSSINGS as Time * 5_000_000;

#[derive(Default)]
pub struct Traffic {
    since: Time,
    /// The crossings out of each domain since then.
    counts: Vec<u32>,
    /// How often a domain has been put first since the last merge.
    promotions: usize,
    /// A bit for each domain that has no clock to adopt.
    complete: u64,
    pub adoptions: u64,
}

impl Traffic {
    /// Notes that a border of `owner` changed. Returns the groups of clocks for a better partition, if one is due.
    pub fn crossed<'a>(
        &mut self,
        design: &Design,
        owner: u8,
        now: Time,
        groups: impl ExactSizeIterator<Item = &'a Clocks>,
    ) -> Option<Vec<Clocks>> {
        self.counts.resize(groups.len(), 0);
        self.counts[usize::from(owner)] += 1;
        if self.counts[usize::from(owner)] < CROSSINGS {
            return None;
        }
        self.counts.clear();
        let time = now.abs_diff(std::mem::replace(&mut self.since, now));
        let groups: Vec<_> = groups.cloned().collect();
        let mut better = None;
        if time <= FREQUENT && self.complete >> owner & 1 == 0 {
            self.complete |= 1 << owner;
            better = adopt(design, &groups, owner.into()).inspect(|_| self.adoptions += 1);
        }
        if better.is_none() && time <= DENSE {
            better = self.reorder_or_join(groups, owner);
        }
        better.inspect(|_| self.complete = 0)
    }

    fn reorder_or_join(&mut self, mut groups: Vec<Clocks>, owner: u8) -> Option<Vec<Clocks>> {
        // The first domain gets the pins and latches that depend on several, so they no longer read it from outside.
        groups[..=owner.into()].rotate_right(1);
        if owner > 0 && self.promotions < groups.len() {
            self.promotions += 1;
            return Some(groups);
        }
        let joined = |other: usize| groups[0].with(&groups[other].0);
        let lengths = (1..groups.len()).filter_map(|other| Some((joined(other).cycle(MAX_INSTANTS)?, other)));
        let (_, other) = lengths.min_by_key(|(cycle, _)| cycle.instants.len())?;
        groups[0] = joined(other);
        groups.remove(other);
        self.promotions = 0;
        Some(groups)
    }
}

/// Moves a clock that only its frequency put into its group to the one that it reads, if that at most doubles a step.
fn adopt(design: &Design, groups: &[Clocks], owner: usize) -> Option<Vec<Clocks>> {
    let period = |clocks: &Clocks| clocks.cycle(MAX_INSTANTS).map(|cycle| cycle.length / cycle.scale);
    let longest = 2 * period(&groups[owner])? + 1;
    let strays = strays(design, groups, owner).into_iter();
    let mut grown = strays.map(|clock| (clock.0, groups[owner].with(&[clock])));
    let (slot, grown) = grown.find(|(_, grown)| period(grown).is_some_and(|period| period <= longest))?;
    let mut groups = groups.to_vec();
    groups.iter_mut().for_each(|group| group.0.retain(|&(other, _)| other != slot));
    groups[owner] = grown;
    Some(groups)
}
