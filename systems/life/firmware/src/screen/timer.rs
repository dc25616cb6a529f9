//! The seconds since power-up, written over the cells at the bottom right.

use super::tft::{Area, HEIGHT, WIDTH};

/// Three dots by five. Each octal digit is a row, the top one first.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717];
/// A small s in single pixels, since one made of dots reads as a 5.
const UNIT: [u8; 7] = [0b011111, 0b110000, 0b110000, 0b011110, 0b000011, 0b000011, 0b111110];

/// In pixels.
const DOT: usize = 2;
const ADVANCE: usize = 4 * DOT;
const RIGHT: usize = WIDTH - 4;
const BOTTOM: usize = HEIGHT - 4;
const TOP: usize = BOTTOM - 5 * DOT;

#[derive(Clone)]
pub struct Timer {
    pub seconds: u32,
    /// From right to left. The first two are blank, to leave room for the unit.
    glyphs: [u16; 12],
    count: usize,
}

impl Timer {
    pub const fn new(seconds: u32) -> Timer {
        let mut timer = Timer { seconds, glyphs: [0; _], count: 2 };
        let mut rest = seconds;
        while rest > 0 || timer.count == 2 {
            timer.glyphs[timer.count] = DIGITS[rest as usize % 10];
            (timer.count, rest) = (timer.count + 1, rest / 10);
        }
        timer
    }

    /// It only ever grows, so it covers all that earlier times drew.
    pub const fn area(&self) -> Area {
        Area { x: RIGHT - self.count * ADVANCE..RIGHT, y: TOP..BOTTOM }
    }

    pub fn covers(&self, x: usize, y: usize) -> bool {
        let area = self.area();
        area.y.contains(&y) && area.x.contains(&x) && {
            let (left, up) = (RIGHT - 1 - x, BOTTOM - 1 - y);
            if left < ADVANCE {
                return UNIT.iter().rev().nth(up).is_some_and(|row| row >> left & 1 != 0);
            }
            let (column, row) = (left % ADVANCE / DOT, up / DOT);
            column < 3 && self.glyphs[left / ADVANCE] >> (3 * row + column) & 1 != 0
        }
    }
}
