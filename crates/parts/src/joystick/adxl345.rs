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

use super::accelerometer::{Chip, build};
use super::port::{self, Event, Port};
use super::{SETTINGS, STICK};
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
    senses: port::SENSES,
    drives: &["mosi", "miso", "int"],
    action: Some(Action::Fields(&STICK)),
    build: |setup| {
        let mut registers = [0; REGISTERS];
        (registers[0], registers[RATE], registers[INT_SOURCE]) = (DEVICE_ID, 0x0a, 0x02);
        let transfer = Transfer { command: 0, registers };
        build(setup, Adxl345 { has_miso: setup.width("miso") > 0, registers, transfer })
    },
};

const REGISTERS: usize = 64;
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
struct Transfer {
    command: u8,
    /// As they were when `cs` fell, so that the bytes of one reading belong together.
    registers: [u8; REGISTERS],
}

impl Transfer {
    /// The register of a byte after the command.
    fn address(&self, place: usize) -> usize {
        (usize::from(self.command) + if self.command & SEVERAL != 0 { place - 1 } else { 0 }) % REGISTERS
    }
}

#[derive(Clone)]
struct Adxl345 {
    has_miso: bool,
    registers: [u8; REGISTERS],
    transfer: Transfer,
}

impl Adxl345 {
    fn take(&mut self, address: usize, byte: u8) {
        match address {
            _ if self.transfer.command & READ == 0 => {
                if matches!(address, 0x1d..=0x2a | RATE..=INT_MAP | FORMAT | 0x38) {
                    self.registers[address] = byte;
                }
            }
            _ if DATA.contains(&address) => self.registers[INT_SOURCE] &= !DATA_READY,
            _ => {}
        }
    }
}

impl Chip for Adxl345 {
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

    fn hear(&mut self, event: Event) {
        match event {
            Event::Selected => self.transfer = Transfer { command: 0, registers: self.registers },
            Event::Byte(0, command) => self.transfer.command = command,
            Event::Byte(place, byte) => self.take(self.transfer.address(place), byte),
            Event::Deselected => {}
        }
    }

    fn drive(&self, port: &Port) -> Drive {
        let transfer = &self.transfer;
        let reply = |place| {
            (place > 0 && transfer.command & READ != 0).then(|| transfer.registers[transfer.address(place)])
        };
        let (data, format) = (port.drive(reply), self.registers[FORMAT]);
        let data_pins = match format & THREE_WIRE {
            0 => u64::from(self.has_miso) << 1,
            _ => 1,
        };
        let raised = self.registers[INT_SOURCE] & self.registers[INT_ENABLE] & DATA_READY != 0;
        let lines = u64::from(raised) << (self.registers[INT_MAP] >> 7);
        let lines = if format & INVERT_INTERRUPTS != 0 { lines ^ 3 } else { lines };
        let first_int = 1 + u32::from(self.has_miso);
        Drive {
            high: (data.high * data_pins) | lines << first_int,
            low: (data.low * data_pins) | (lines ^ 3) << first_int,
        }
    }
}
