//! At which instants of a step each register has been seen to change.

use rustc_hash::FxHashMap;

use super::tempers::Tempers;
use super::{Phases, Rhythm, worst};
use crate::design::{Design, Slot};
use crate::partition::Scope;

/// Where this many flip-flops of one file or one cycle do something, they are a design of gates, and the others will.
pub const CROWD: usize = 64;
/// Where this many registers of one declaration change at an instant, so will those in the other instances.
const FAMILY: usize = 4;

/// What has been learnt about a design under one rhythm.
pub struct Habits {
    pub rhythm: Rhythm,
    /// For each slot, the instants of the step at which it may change. At all others it is guarded.
    pub phases: Vec<Phases>,
    /// Whether more phases have been found to make the fold too large.
    pub is_grown: bool,
    pub tempers: Tempers,
}

impl Habits {
    /// Takes how often each slot changed at an instant where it was guarded, and stops guarding the worst.
    pub fn allow(&mut self, surprises: FxHashMap<(Slot, usize), u32>, design: &Design, scope: &Scope) {
        let own = surprises.into_iter().filter(|&((slot, _), _)| scope.may_move(slot));
        worst(own.collect(), 2).for_each(|(slot, phase)| self.phases[slot] |= 1 << phase);
        self.follow_groups(design, scope);
    }

    /// Lets all of a group change at the instants where enough of it do.
    fn follow_groups(&mut self, design: &Design, scope: &Scope) {
        let mut follow = |group: &[Slot], enough: usize| {
            let seen = group.iter().fold(0, |seen, &slot| seen | self.phases[slot]);
            for phase in (0..Phases::BITS).map(|phase| 1 << phase).filter(|phase| seen & phase != 0) {
                if group.iter().filter(|&&slot| self.phases[slot] & phase != 0).count() >= enough {
                    group.iter().for_each(|&slot| self.phases[slot] |= phase);
                }
            }
        };
        for gate in design.gates.iter().filter(|gate| gate.edge) {
            let mut slots: Vec<_> = gate.writes.iter().map(|&(slot, _)| slot).collect();
            slots.retain(|&slot| scope.may_move(slot));
            slots.dedup();
            let span = |slot: &Slot| design.netlist().registers[*slot].span;
            slots.sort_by_key(span);
            slots.chunk_by(|a, b| span(a) == span(b)).for_each(|family| follow(family, FAMILY));
            slots.retain(|&slot| design.width(slot) == 1);
            slots.chunk_by(|a, b| span(a).file == span(b).file).for_each(|crowd| follow(crowd, CROWD));
        }
    }
}
