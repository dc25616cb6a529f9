//! Sticks that tilt two ways and spring back.
//!
//! `x` and `y` are where the hand pushes, from 0 (left, down) to 1023. While `left`, `right`, `up` or `down` is held
//! the stick is at that stop. `turns` is how the module is held, in quarter turns anticlockwise: at 1, pushing up
//! raises its X.

mod accelerometer;
pub mod adxl345;
pub mod adxl362;
pub mod analog;
pub mod pmod;

use crate::{Field, SettingType, Setup, View};

const BITS: u32 = 10;
const MOST: u16 = (1 << BITS) - 1;
const CENTRE: u16 = 512;

const SETTINGS: &[(&str, SettingType)] = &[("turns", SettingType::Number)];

const STICK: [Field; 7] = [
    Field::level("x", BITS),
    Field::level("y", BITS),
    Field::level("turns", 2),
    Field::button("left", &["a", "left", "j"]),
    Field::button("right", &["d", "right", "l"]),
    Field::button("up", &["w", "up", "i"]),
    Field::button("down", &["s", "down", "k"]),
];
const TURNS_AT: u32 = 2 * BITS;
const PUSHES_AT: u32 = TURNS_AT + 2;
const BUTTONS_AT: u32 = PUSHES_AT + 4;

/// The stick's fields, and then those of a module's buttons.
const fn fields<const ALL: usize>(buttons: &[Field]) -> [Field; ALL] {
    let mut fields = [STICK[0]; ALL];
    let (stick, rest) = fields.split_at_mut(STICK.len());
    stick.copy_from_slice(&STICK);
    rest.copy_from_slice(buttons);
    fields
}

/// The whole input of a module.
#[derive(Clone, Copy)]
struct Stick(u64);

impl Stick {
    fn new(setup: &Setup) -> Result<Stick, String> {
        match setup.number("turns") {
            turns @ 0..4 => Ok(Stick(turns << TURNS_AT | u64::from(CENTRE) << BITS | u64::from(CENTRE))),
            _ => Err("`turns` goes up to 3".into()),
        }
    }

    fn turns(self) -> u8 {
        (self.0 >> TURNS_AT & 3) as u8
    }

    fn buttons(self) -> u8 {
        (self.0 >> BUTTONS_AT) as u8
    }

    fn hand(self) -> [u16; 2] {
        let pushes = [self.0 >> PUSHES_AT, self.0 >> (PUSHES_AT + 2)];
        let stops = [[0, MOST], [MOST, 0]];
        [0, 1].map(|axis| match pushes[axis] & 3 {
            push @ (1 | 2) => stops[axis][push as usize - 1],
            _ => (self.0 >> (axis as u32 * BITS)) as u16 & MOST,
        })
    }

    /// What the module's two potentiometers measure.
    fn axes(self) -> [u16; 2] {
        let mirror = |value| if value == CENTRE { CENTRE } else { MOST - value };
        (0..self.turns()).fold(self.hand(), |[x, y], _| [y, mirror(x)])
    }

    /// What an accelerometer measures along X, Y and Z, in g, on a board that leans by 45 degrees at a stop.
    fn gravity(self) -> [f32; 3] {
        let [x, y] = self.axes().map(|axis| (1.0 - f32::from(axis) / f32::from(CENTRE)) * 0.5f32.sqrt());
        [x, y, (1.0 - x * x - y * y).max(0.0).sqrt()]
    }

    fn view(self, lights: Vec<[u8; 3]>) -> View {
        View::Joystick { hand: self.hand(), axes: self.axes(), turns: self.turns(), lights }
    }
}
