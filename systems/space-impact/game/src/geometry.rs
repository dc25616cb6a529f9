//! Places, speeds and directions. Lengths are in 64ths of a dot, and a dot is two by two pixels.

use core::ops::{Add, AddAssign};

pub const DOT: i32 = 64;

/// The edges of the field between the borders. The left one is 0.
pub const RIGHT: i32 = 320 * DOT;
pub const TOP: i32 = 18 * DOT;
pub const BOTTOM: i32 = 222 * DOT;
pub const MIDDLE: i32 = (TOP + BOTTOM) / 2;

/// A full turn is 256, clockwise from the right.
pub type Angle = u8;
pub const LEFTWARD: Angle = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

pub const fn dots(x: i32, y: i32) -> Point {
    Point { x: x * DOT, y: y * DOT }
}

impl Point {
    /// Whether `other` lies in the box that extends `reach` to each side.
    #[inline(always)]
    pub fn touches(self, other: Point, reach: Point) -> bool {
        (self.y - other.y).abs() < reach.y && (self.x - other.x).abs() < reach.x
    }

    /// Whether a small thing here can still be seen.
    #[inline(always)]
    pub fn in_field(self) -> bool {
        self.touches(Point { x: RIGHT / 2, y: MIDDLE }, dots(164, 106))
    }

    pub fn heading(angle: Angle, speed: i32) -> Point {
        Point { x: sine(angle.wrapping_add(64), speed), y: sine(angle, speed) }
    }

    /// Right to within about a degree.
    pub fn angle_to(self, target: Point) -> Angle {
        let (x, y) = (target.x - self.x, target.y - self.y);
        let (near, far) = (x.abs().min(y.abs()), x.abs().max(y.abs()).max(1));
        // The arc tangent of a slope t from 0 to 1 is close to 32 t + 11 t (1 - t).
        let slope = (near as u32 * 64 / far as u32) as i32;
        let eighth = (slope * (32 * 64 + 11 * (64 - slope)) + 2048) >> 12;
        let quarter = if x.abs() >= y.abs() { eighth } else { 64 - eighth };
        let half = if x >= 0 { quarter } else { 128 - quarter };
        (if y >= 0 { half } else { -half }) as Angle
    }
}

impl Add for Point {
    type Output = Point;

    fn add(self, other: Point) -> Point {
        Point { x: self.x + other.x, y: self.y + other.y }
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Point) {
        *self = *self + other;
    }
}

/// Half a wave in 255ths, by Bhaskara's approximation.
const SINES: [u8; 128] = {
    let (mut table, mut angle) = ([0; 128], 0);
    while angle < 128 {
        let arch = angle * (128 - angle);
        table[angle] = (255 * 16 * arch / (5 * 128 * 128 - 4 * arch)) as u8;
        angle += 1;
    }
    table
};

pub fn sine(angle: Angle, amplitude: i32) -> i32 {
    let size = (i32::from(SINES[usize::from(angle & 127)]) * amplitude) >> 8;
    if angle < 128 { size } else { -size }
}

/// One step from `value` towards `target`.
pub fn approach(value: i32, target: i32, step: i32) -> i32 {
    target.max(value - step).min(value + step)
}
