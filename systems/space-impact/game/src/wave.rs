//! Enemies that come together.

use crate::enemy::{Enemies, Enemy, Kind};
use crate::geometry::{BOTTOM, DOT, TOP, dots};
use crate::random::Random;
use crate::ship::Gift;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formation {
    Line,
    Column,
    Vee,
    Rising,
    Falling,
    Scatter,
}

#[derive(Clone, Copy, Debug)]
pub struct Wave {
    pub count: u8,
    kind: Kind,
    formation: Formation,
    /// The row of dots of its leader, or of a column's middle.
    row: u8,
    /// Until the next wave, which comes sooner if the field is clear.
    pub seconds: u8,
    /// What its last member leaves behind.
    gift: Option<Gift>,
}

pub const fn wave(count: u8, kind: Kind, formation: Formation, row: u8, seconds: u8) -> Wave {
    Wave { count, kind, formation, row, seconds, gift: None }
}

impl Wave {
    pub const fn with(self, gift: Gift) -> Wave {
        Wave { gift: Some(gift), ..self }
    }

    /// Lines it up beyond the right edge.
    pub fn launch(&self, enemies: &mut Enemies, random: &mut Random) {
        let count = i32::from(self.count);
        for place in 0..count {
            let rank = (place + 1) >> 1;
            let (behind, below) = match self.formation {
                Formation::Line => (22 * place, 0),
                Formation::Column => (0, 30 * place - 15 * (count - 1)),
                Formation::Vee => (20 * rank, if place & 1 == 0 { 18 * rank } else { -18 * rank }),
                Formation::Rising => (26 * place, -20 * place),
                Formation::Falling => (26 * place, 20 * place),
                Formation::Scatter => (34 * place, random.below(170) - 85),
            };
            let mut at = dots(329 + behind, i32::from(self.row) + below);
            // Room for a weaver's swing.
            let margin = if self.kind == Kind::Weaver { 41 * DOT } else { 9 * DOT };
            at.y = at.y.max(TOP + margin).min(BOTTOM - margin);
            let mut enemy = Enemy::new(self.kind, at, 30 + random.below(120) as u8);
            enemy.gift = self.gift.filter(|_| place == count - 1);
            enemies.push(enemy);
        }
    }
}
