//! The ADXL345 accelerometer of the DE10-Lite and the Pmod ACL. Its stick tilts the board by up to 45 degrees.
//!
//! | Pin | |
//! |---|---|
//! | `cs`, `sck`, `mosi` | SPI mode 3. In three-wire mode it answers on `mosi` |
//! | `miso` | Optional |
//! | `int` | Optional: INT1, and then INT2 |
//!
//! Lowering the left edge raises X, and lowering the near edge raises Y. Left out: I2C, the FIFO, noise, the self-test,
//! and every interrupt but the one for new data.

use super::accelerometer::{Chip, Registers, build};
use super::{SETTINGS, STICK};
use crate::responder::{ADDRESSES, Byte, Protocol, SENSES, addresses};
use crate::{Action, Drive, Kind, Pins, SECOND, Time};

pub static KIND: Kind = Kind {
    name: "adxl345",
    pins: &[
        Pins("cs", 1..=1),
        Pins("sck", 1..=1),
        Pins("mosi", 1..=1),
        Pins("miso", 0..=1),
        Pins("int", 0..=2),
    ],
    settings: SETTINGS,
    watches: &[],
    senses: SENSES,
    drives: &["mosi", "miso", "int"],
    action: Some(Action::Fields(&STICK)),
    build: |setup| {
        let mut registers = [0; ADDRESSES];
        (registers[0], registers[RATE], registers[INT_SOURCE]) = (DEVICE_ID, 0x0a, 0x02);
        build(setup, Adxl345 { first_int: 1 + setup.width("miso"), registers })
    },
};

const DEVICE_ID: u8 = 0xe5;

const OFFSETS: usize = 0x1e;
const RATE: usize = 0x2c;
const POWER: usize = 0x2d;
const INT_ENABLE: usize = 0x2e;
const INT_MAP: usize = 0x2f;
const INT_SOURCE: usize = 0x30;
const FORMAT: usize = 0x31;
const DATA: std::ops::Range<usize> = 0x32..0x38;

// The bits of a command.
const READ: u8 = 0x80;
const SEVERAL: u8 = 0x40;
const MEASURE: u8 = 0x08;
const DATA_READY: u8 = 0x80;
// The bits of the data format, above those of the range.
const THREE_WIRE: u8 = 0x40;
const INVERT_INTERRUPTS: u8 = 0x20;
const FULL_RESOLUTION: u8 = 0x08;
const LEFT_JUSTIFY: u8 = 0x04;

/// At full resolution.
const COUNTS_A_G: f32 = 256.0;

#[derive(Clone)]
struct Adxl345 {
    /// The place of INT1 among the pins that it drives.
    first_int: usize,
    registers: Registers,
}

impl Chip for Adxl345 {
    const PROTOCOL: Protocol =
        Protocol { head: 1, reads: (READ, READ), steps: SEVERAL, wraps: true, holds_line: false };
    const READY: (usize, u8) = (INT_SOURCE, DATA_READY);
    const SAMPLE: u64 = addresses(DATA);

    fn registers(&self) -> &Registers {
        &self.registers
    }

    fn period(&self) -> Option<Time> {
        (self.registers[POWER] & MEASURE != 0).then(|| (SECOND / 3200) << (15 - (self.registers[RATE] & 15)))
    }

    fn sample(&mut self, gravity: [f32; 3]) {
        let format = self.registers[FORMAT];
        let (dropped, bits) =
            if format & FULL_RESOLUTION != 0 { (0, 10 + (format & 3)) } else { (format & 3, 10) };
        for (axis, g) in gravity.into_iter().enumerate() {
            let counts =
                (g * COUNTS_A_G).round() as i16 + 4 * i16::from(self.registers[OFFSETS + axis] as i8);
            let counts = (counts >> dropped).clamp(-1 << (bits - 1), (1 << (bits - 1)) - 1);
            let word = if format & LEFT_JUSTIFY != 0 { counts << (16 - bits) } else { counts };
            self.registers[DATA][2 * axis..][..2].copy_from_slice(&word.to_le_bytes());
        }
        self.registers[INT_SOURCE] |= DATA_READY;
    }

    fn hear(&mut self, Byte { command, address, value }: Byte) {
        if command & READ != 0 {
            self.registers[INT_SOURCE] &= !DATA_READY;
        } else if matches!(address, 0x1d..=0x2a | RATE..=INT_MAP | FORMAT | 0x38) {
            self.registers[address] = value;
        }
    }

    fn interrupts(&self) -> Drive {
        let raised = self.registers[INT_SOURCE] & self.registers[INT_ENABLE] & DATA_READY != 0;
        let lines = u64::from(raised) << (self.registers[INT_MAP] >> 7);
        let lines = if self.registers[FORMAT] & INVERT_INTERRUPTS != 0 { lines ^ 3 } else { lines };
        Drive { high: lines << self.first_int, low: (lines ^ 3) << self.first_int }
    }

    fn has_three_wires(&self) -> bool {
        self.registers[FORMAT] & THREE_WIRE != 0
    }
}
