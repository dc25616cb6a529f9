//! Digilent's Pmod JSTK and Pmod JSTK2, on SPI mode 0.
//!
//! | Pin | |
//! |---|---|
//! | `cs` | Pin 1, active low |
//! | `mosi` | Pin 2, optional |
//! | `miso` | Pin 3 |
//! | `sck` | Pin 4 |
//!
//! Both answer with five bytes: X low, X high, Y low, Y high, and the buttons. The first byte that they get is a
//! command, obeyed when `cs` rises. Left out: the pauses that they need before and between bytes, the JSTK2's
//! 10 ms between samples, and its calibration run (A4h), which here succeeds at once. The stick reaches 0 and 1023.

use super::{CENTRE, MOST, SETTINGS, Stick, fields};
use crate::responder::{ADDRESSES, Byte, Protocol, Replies, Responder, SENSES, addresses};
use crate::{Action, Field, Kind, Part, Pins, Setup, Time, View};

const STICK_BUTTON: Field = Field::button("stick", &["x"]);

pub static JSTK: Kind = kind(
    "jstk",
    &fields::<10>(&[STICK_BUTTON, Field::button("btn1", &["z"]), Field::button("btn2", &["c"])]),
    |setup| Joystick::build(setup, Firmware::First { leds: 0 }),
);

pub static JSTK2: Kind =
    kind("jstk2", &fields::<9>(&[STICK_BUTTON, Field::button("trigger", &["z"])]), |setup| {
        Joystick::build(setup, Firmware::Second(Second::NEW))
    });

type Built = Result<Box<dyn Part>, String>;

const fn kind(name: &'static str, fields: &'static [Field], build: fn(&Setup) -> Built) -> Kind {
    Kind {
        name,
        pins: const { &[Pins("cs", 1..=1), Pins("mosi", 0..=1), Pins("miso", 1..=1), Pins("sck", 1..=1)] },
        settings: SETTINGS,
        watches: &[],
        senses: SENSES,
        drives: &["miso"],
        action: Some(Action::Fields(fields)),
        build,
    }
}

const SET_LEDS: u8 = 0x80;
const SET_COLOUR: u8 = 0x84;
const SET_INVERSION: u8 = 0x88;
const CALIBRATE: u8 = 0xa4;
const WRITE_FLASH: u8 = 0xb8;
const READ_FLASH: u8 = 0xbc;
const GET_POSITION: u8 = 0xc0;
const GET_STATUS: u8 = 0xf0;
const GET_VERSION: u8 = 0xf1;
/// In the buttons' byte: two more bytes follow.
const EXTENDED: u8 = 0x80;

/// The least and most of X and of Y, and then the same of the dead zone round the centre.
type Calibration = [u16; 8];
const IDEAL: Calibration = [0, MOST, 0, MOST, CENTRE, CENTRE, CENTRE, CENTRE];

#[derive(Clone)]
enum Firmware {
    First { leds: u8 },
    Second(Second),
}

#[derive(Clone)]
struct Second {
    colour: [u8; 3],
    /// Bit 1 inverts X and bit 0 Y. Bits 6 to 4 say that a calibration, a write and a read succeeded.
    status: u8,
    calibration: Calibration,
    flash: Calibration,
}

impl Second {
    const NEW: Second = Second { colour: [0; 3], status: 0x10, calibration: IDEAL, flash: IDEAL };

    /// From 0 to 255, with the dead zone at 128.
    fn position(&self, axis: usize, raw: u16) -> u8 {
        let [least, most, below, above] = [0, 1, 4, 5].map(|at| i32::from(self.calibration[2 * axis + at]));
        let raw = i32::from(raw);
        let position = 128 - 128 * (below - raw).max(0) / (below - least).max(1)
            + 127 * (raw - above).max(0) / (most - above).max(1);
        let position = position.clamp(0, 255) as u8;
        if self.status >> (1 - axis) & 1 != 0 { !position } else { position }
    }

    fn extension(&self, command: u8, axes: [u16; 2]) -> Option<[u8; 2]> {
        match command {
            GET_POSITION => Some([0, 1].map(|axis| self.position(axis, axes[axis]))),
            GET_STATUS => Some([self.status, 0]),
            GET_VERSION => Some([0, 0]),
            0xe0..=0xe7 => Some(self.calibration[usize::from(command & 7)].to_be_bytes()),
            _ => None,
        }
    }

    fn obey(&mut self, [command, a, b, c, d]: [u8; 5]) {
        let words = [[a, b], [c, d]].map(u16::from_le_bytes);
        match (command & !3, command & 3) {
            (SET_LEDS, on) => self.colour = [0, (on & 1) * 255, 0],
            (SET_COLOUR, _) => self.colour = [a, b, c],
            (SET_INVERSION, axes) => self.status = self.status & !3 | axes,
            (CALIBRATE, _) => (self.calibration, self.status) = (IDEAL, self.status | 0x40),
            (0xa8 | 0xac, _) => self.calibration[usize::from(command & 7)] = words[0],
            (0xb0, pair) => self.calibration.as_chunks_mut().0[usize::from(pair)] = words,
            (WRITE_FLASH, _) => (self.flash, self.status) = (self.calibration, self.status | 0x20),
            (READ_FLASH, _) => self.calibration = self.flash,
            _ => {}
        }
    }
}

#[derive(Clone)]
struct Joystick {
    stick: Stick,
    firmware: Firmware,
    /// The stick as it was when `cs` fell, so that the two bytes of an axis belong together.
    sample: Stick,
    received: [u8; 5],
}

impl Joystick {
    fn build(setup: &Setup, firmware: Firmware) -> Built {
        let stick = Stick::new(setup)?;
        Ok(Box::new(Joystick { stick, firmware, sample: stick, received: [0; 5] }))
    }
}

impl Responder for Joystick {
    fn protocol(&self) -> Protocol {
        Protocol { head: 0, reads: (0, 0), steps: 0, wraps: false, holds_line: true }
    }

    fn replies(&self) -> Replies {
        let axes = self.sample.axes();
        let [[x_low, x_high], [y_low, y_high]] = axes.map(u16::to_le_bytes);
        let extension = match &self.firmware {
            Firmware::First { .. } => None,
            Firmware::Second(second) => second.extension(self.received[0], axes),
        };
        let buttons = self.sample.buttons() | extension.map_or(0, |_| EXTENDED);
        let ([first, second], mut bytes) = (extension.unwrap_or_default(), [0; ADDRESSES]);
        bytes[..7].copy_from_slice(&[x_low, x_high, y_low, y_high, buttons, first, second]);
        let noted = addresses(0..self.received.len());
        Replies {
            bytes,
            noted,
            waits: self.received != [0; 5] || self.sample.0 != self.stick.0,
            on_mosi: false,
        }
    }

    fn hear(&mut self, byte: Byte) {
        self.received[byte.address] = byte.value;
    }

    fn rest(&mut self) {
        match &mut self.firmware {
            Firmware::First { leds } if self.received[0] & !3 == SET_LEDS => *leds = self.received[0] & 3,
            Firmware::First { .. } => {}
            Firmware::Second(second) => second.obey(self.received),
        }
        (self.sample, self.received) = (self.stick, [0; 5]);
    }
}

impl Part for Joystick {
    fn responder(&mut self) -> Option<&mut dyn Responder> {
        Some(self)
    }

    fn input(&self) -> u64 {
        self.stick.0
    }

    fn set_input(&mut self, _: Time, value: u64) {
        self.stick = Stick(value);
    }

    fn view(&self, _: Time) -> View {
        self.stick.view(match &self.firmware {
            Firmware::First { leds } => {
                [1, 2].map(|led| [0, if leds & led != 0 { 255 } else { 0 }, 0]).to_vec()
            }
            Firmware::Second(second) => vec![second.colour],
        })
    }
}
