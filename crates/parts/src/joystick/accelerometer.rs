//! What the accelerometers share: a stick that tilts the board, registers on SPI, and a timer for the samples.

use super::Stick;
use crate::responder::{ADDRESSES, Byte, Protocol, Replies, Responder};
use crate::{Drive, Part, Setup, Time, View};

pub type Registers = [u8; ADDRESSES];

/// The registers and the protocol of one type.
pub trait Chip: Clone + Send + Sync + 'static {
    const PROTOCOL: Protocol;
    /// The register and the bit that say that there is a new sample.
    const READY: (usize, u8);
    /// A bit for each register whose reading clears that.
    const SAMPLE: u64;

    fn registers(&self) -> &Registers;
    /// The time between samples, while it measures.
    fn period(&self) -> Option<Time>;
    /// Takes the acceleration along X, Y and Z, in g.
    fn sample(&mut self, gravity: [f32; 3]);
    /// Takes a byte that is written, or that reads the sample.
    fn hear(&mut self, byte: Byte);
    fn interrupts(&self) -> Drive;

    fn has_three_wires(&self) -> bool {
        false
    }
}

#[derive(Clone)]
struct Accelerometer<C> {
    chip: C,
    /// The chip as it was when `cs` fell, so that the bytes of one reading belong together.
    shown: C,
    stick: Stick,
    next_sample: Option<Time>,
}

pub fn build(setup: &Setup, chip: impl Chip) -> Result<Box<dyn Part>, String> {
    Ok(Box::new(Accelerometer { shown: chip.clone(), chip, stick: Stick::new(setup)?, next_sample: None }))
}

impl<C: Chip> Responder for Accelerometer<C> {
    fn protocol(&self) -> Protocol {
        C::PROTOCOL
    }

    fn replies(&self) -> Replies {
        let (now, shown) = (self.chip.registers(), self.shown.registers());
        let noted = if now[C::READY.0] & C::READY.1 != 0 { C::SAMPLE } else { 0 };
        Replies { bytes: *shown, noted, waits: now != shown, on_mosi: self.shown.has_three_wires() }
    }

    fn hear(&mut self, byte: Byte) {
        self.chip.hear(byte);
    }

    fn rest(&mut self) {
        self.shown = self.chip.clone();
    }
}

impl<C: Chip> Part for Accelerometer<C> {
    fn act(&mut self, now: Time, _: u64) -> Drive {
        if self.next_sample.take_if(|due| *due <= now).is_some() {
            self.chip.sample(self.stick.gravity());
        }
        self.next_sample = self.chip.period().map(|period| self.next_sample.unwrap_or(now + period));
        self.chip.interrupts()
    }

    fn responder(&mut self) -> Option<&mut dyn Responder> {
        Some(self)
    }

    fn due(&self) -> Option<Time> {
        self.next_sample
    }

    fn input(&self) -> u64 {
        self.stick.0
    }

    fn set_input(&mut self, _: Time, value: u64) {
        self.stick = Stick(value);
    }

    fn view(&self, _: Time) -> View {
        self.stick.view(Vec::new())
    }
}
