//! What enemies and bosses fire, and in which patterns.

use crate::geometry::{Angle, BOTTOM, DOT, LEFTWARD, Point, TOP, sine};
use crate::pool::Pool;
use crate::random::Random;

pub type Bullets = Pool<Bullet, 24>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bullet {
    pub at: Point,
    pub speed: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Volley {
    Straight,
    /// So many, with the middle one aimed at the ship.
    Fan(u8),
    /// Eight, in all directions.
    Ring,
    /// One bullet of a stream that swings up and down.
    Sweep,
    /// From border to border, but for one gap.
    Wall,
}

pub const AIMED: Volley = Volley::Fan(1);

/// All that an enemy needs in order to fire.
pub struct Range<'a> {
    pub bullets: &'a mut Bullets,
    pub random: &'a mut Random,
    pub ship: Point,
    /// Of a bullet.
    pub speed: i32,
    /// How often the levels have come round.
    pub lap: u8,
    /// Counts frames.
    pub clock: u8,
}

impl Range<'_> {
    pub fn fire(&mut self, volley: Volley, from: Point) {
        match volley {
            Volley::Straight => self.spread(from, LEFTWARD, 0, 1),
            Volley::Fan(count) => {
                self.spread(from, from.angle_to(self.ship).wrapping_sub(6 * (count - 1)), 12, count)
            }
            Volley::Ring => self.spread(from, self.clock, 32, 8),
            Volley::Sweep => self.spread(from, LEFTWARD.wrapping_add(sine(self.clock << 1, 36) as u8), 0, 1),
            Volley::Wall => {
                let gap = TOP + (34 + self.random.below(136)) * DOT;
                let mut y = TOP + 6 * DOT;
                while y < BOTTOM {
                    if (y - gap).abs() > 22 * DOT {
                        self.spread(Point { y, ..from }, LEFTWARD, 0, 1);
                    }
                    y += 16 * DOT;
                }
            }
        }
    }

    fn spread(&mut self, at: Point, mut angle: Angle, step: Angle, count: u8) {
        for _ in 0..count {
            self.bullets.push(Bullet { at, speed: Point::heading(angle, self.speed) });
            angle = angle.wrapping_add(step);
        }
    }
}
