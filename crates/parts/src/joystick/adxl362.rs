//! The ADXL362 accelerometer of the Nexys 4, the Nexys A7 and the Pmod ACL2. Its stick tilts the board by up to 45
//! degrees.
//!
//! | Pin | |
//! |---|---|
//! | `cs`, `sck`, `mosi`, `miso` | SPI mode 0: a command, an address, and then one register after another |
//! | `int` | Optional: INT1, and then INT2 |
//!
//! Lowering the left edge raises X, and lowering the near edge raises Y. Left out: the FIFO, noise, the self-test,
//! the detection of activity, and the external clock and trigger.

use super::accelerometer::{Chip, Registers, build};
use super::{SETTINGS, STICK};
use crate::responder::{ADDRESSES, Byte, Protocol, SENSES, addresses};
use crate::{Action, Drive, Kind, MS, Pins, Time};

pub static KIND: Kind = Kind {
    name: "adxl362",
    pins: &[
        Pins("cs", 1..=1),
        Pins("sck", 1..=1),
        Pins("mosi", 1..=1),
        Pins("miso", 1..=1),
        Pins("int", 0..=2),
    ],
    settings: SETTINGS,
    watches: &[],
    senses: SENSES,
    drives: &["miso", "int"],
    action: Some(Action::Fields(&STICK)),
    build: |setup| build(setup, Adxl362 { registers: AFTER_RESET }),
};

const WRITE: u8 = 0x0a;
const READ: u8 = 0x0b;

/// The top eight bits of each axis.
const SHORT_DATA: std::ops::Range<usize> = 0x08..0x0b;
const STATUS: usize = 0x0b;
const DATA: std::ops::Range<usize> = 0x0e..0x14;
const TEMPERATURE: usize = 0x14;
const SOFT_RESET: usize = 0x1f;
const FIFO_SAMPLES: usize = 0x29;
const INT_MAPS: [usize; 2] = [0x2a, 0x2b];
const FILTER: usize = 0x2c;
const POWER: usize = 0x2d;

const DATA_READY: u8 = 0x01;
const AWAKE: u8 = 0x40;
const INT_LOW: u8 = 0x80;
const MEASURE: u8 = 2;

/// In the range of 2 g.
const COUNTS_A_G: f32 = 1000.0;
const AT_25_DEGREES: i16 = 350;

const AFTER_RESET: Registers = {
    let mut registers = [0; ADDRESSES];
    (registers[0], registers[1], registers[2], registers[3]) = (0xad, 0x1d, 0xf2, 0x01);
    (registers[STATUS], registers[FIFO_SAMPLES], registers[FILTER]) = (AWAKE, 0x80, 0x13);
    registers
};

#[derive(Clone)]
struct Adxl362 {
    registers: Registers,
}

impl Chip for Adxl362 {
    const PROTOCOL: Protocol =
        Protocol { head: 2, reads: (0xff, READ), steps: 0, wraps: false, holds_line: true };
    const READY: (usize, u8) = (STATUS, DATA_READY);
    const SAMPLE: u64 = addresses(SHORT_DATA) | addresses(DATA);

    fn registers(&self) -> &Registers {
        &self.registers
    }

    /// From 12.5 to 400 samples a second.
    fn period(&self) -> Option<Time> {
        (self.registers[POWER] & 3 == MEASURE).then(|| (80 * MS) >> (self.registers[FILTER] & 7).min(5))
    }

    fn sample(&mut self, gravity: [f32; 3]) {
        let range = (self.registers[FILTER] >> 6).min(2);
        for (axis, g) in gravity.into_iter().enumerate() {
            let counts = (g * COUNTS_A_G).round() as i16 >> range;
            self.registers[DATA][2 * axis..][..2].copy_from_slice(&counts.to_le_bytes());
            self.registers[SHORT_DATA][axis] = (counts >> 4) as u8;
        }
        self.registers[TEMPERATURE..][..2].copy_from_slice(&AT_25_DEGREES.to_le_bytes());
        self.registers[STATUS] |= DATA_READY;
    }

    fn hear(&mut self, Byte { command, address, value }: Byte) {
        match (command, address) {
            (WRITE, SOFT_RESET) if value == b'R' => self.registers = AFTER_RESET,
            (WRITE, 0x20..=0x2e) => self.registers[address] = value,
            (READ, _) => self.registers[STATUS] &= !DATA_READY,
            _ => {}
        }
    }

    fn interrupts(&self) -> Drive {
        let mut drive = Drive::default();
        // A pin that nothing is mapped to is let go.
        for (pin, map) in [2, 4].into_iter().zip(INT_MAPS.map(|at| self.registers[at])) {
            if map & !INT_LOW != 0 {
                let is_high = (map & !INT_LOW & self.registers[STATUS] != 0) != (map & INT_LOW != 0);
                *(if is_high { &mut drive.high } else { &mut drive.low }) |= pin;
            }
        }
        drive
    }
}
