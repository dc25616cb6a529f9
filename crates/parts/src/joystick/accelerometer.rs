//! What the accelerometers share: a stick that tilts the board, an SPI port, and a timer for the samples.

use super::Stick;
use super::port::{Event, Port};
use crate::{Drive, Part, Setup, Time, View};

/// The registers and the protocol of one type.
pub trait Chip: Clone + Send + Sync + 'static {
    /// The time between samples, while it measures.
    fn period(&self) -> Option<Time>;
    /// Takes the acceleration along X, Y and Z, in g.
    fn sample(&mut self, gravity: [f32; 3]);
    fn hear(&mut self, event: Event);
    fn drive(&self, port: &Port) -> Drive;
}

#[derive(Clone)]
struct Accelerometer<C> {
    chip: C,
    stick: Stick,
    port: Port,
    next_sample: Option<Time>,
}

pub fn build(setup: &Setup, chip: impl Chip) -> Result<Box<dyn Part>, String> {
    Ok(Box::new(Accelerometer { chip, stick: Stick::new(setup)?, port: Port::IDLE, next_sample: None }))
}

impl<C: Chip> Part for Accelerometer<C> {
    fn act(&mut self, now: Time, sensed: u64) -> Drive {
        if self.next_sample.take_if(|due| *due <= now).is_some() {
            self.chip.sample(self.stick.gravity());
        }
        self.port.sense(sensed).for_each(|event| self.chip.hear(event));
        self.next_sample = self.chip.period().map(|period| self.next_sample.unwrap_or(now + period));
        self.chip.drive(&self.port)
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
