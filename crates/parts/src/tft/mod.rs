//! A 320x240 TFT module with an ILI9340 or ILI9341 controller, on four-wire SPI.
//!
//! | Pin | |
//! |---|---|
//! | `sck`, `mosi` | SPI mode 0 or 3 |
//! | `dc` | Low for a command, high for its parameters and for pixels |
//! | `cs`, `reset` | Active low, and optional |
//!
//! The glass is mounted as on the usual modules: a memory access control (36h) of 28h gives an upright landscape
//! picture in the right colours, and 48h a portrait one. `portrait` and `upside_down` turn the module to suit.
//!
//! Left out: reading, the waits that the chip needs after a reset and after waking, the noise in its memory at
//! power-up (it is black here), the lowest bit of red and blue in 18-bit pixels, gamma and the backlight.

mod controller;

use std::sync::OnceLock;

use controller::{COLUMNS, Controller, PAGES};

use crate::spi::{self, Event};
use crate::{Frame, History, Kind, Part, SettingType, Time, View};

pub static KIND: Kind = Kind {
    name: "tft",
    pins: &[spi::SCK, spi::MOSI, spi::DC, spi::CS, spi::RESET],
    settings: &[("portrait", SettingType::Flag), ("upside_down", SettingType::Flag)],
    watches: &[spi::BUS],
    senses: &[],
    drives: &[],
    action: None,
    build: |setup| {
        Ok(Box::new(Tft {
            port: spi::Receiver::new(setup),
            controller: Controller::new(),
            portrait: setup.flag("portrait"),
            upside_down: setup.flag("upside_down"),
            bytes: 0,
            frame: OnceLock::new(),
        }))
    },
};

#[derive(Clone)]
pub struct Tft {
    port: spi::Receiver,
    controller: Controller,
    portrait: bool,
    upside_down: bool,
    bytes: u64,
    /// Made when it is asked for, and kept until the next byte.
    frame: OnceLock<Frame>,
}

impl Tft {
    /// How many bytes it has been sent since power-up, commands included.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    fn problem(&self) -> Option<&'static str> {
        match self.bytes {
            _ if self.port.in_reset() => Some("the TFT's reset pin is low"),
            0 => Some("the TFT has been sent nothing: it needs `cs` low and eight rising edges of `sck`"),
            _ => self.controller.problem(),
        }
    }

    fn size(&self) -> (usize, usize) {
        if self.portrait { (COLUMNS, PAGES) } else { (PAGES, COLUMNS) }
    }

    fn photograph(&self) -> Frame {
        let (width, height) = self.size();
        let mut pixels = vec![0; width * height];
        for line in 0..PAGES {
            for (source, colour) in self.controller.line(line).into_iter().enumerate() {
                let (x, y) = if self.portrait { (width - 1 - source, line) } else { (line, source) };
                pixels[y * width + x] = colour;
            }
        }
        if self.upside_down {
            pixels.reverse();
        }
        Frame::new(width, [5, 6, 5], pixels)
    }
}

impl Part for Tft {
    fn watch(&mut self, window: &dyn History) {
        self.port.watch(window, 0, |event| {
            self.frame.take();
            self.bytes += u64::from(event != Event::Reset);
            match event {
                Event::Reset => self.controller.reset(),
                Event::Command(command) => self.controller.command(command),
                Event::Data(byte) => self.controller.data(byte),
            }
        });
    }

    fn frame(&self, _: Time) -> Option<Result<&Frame, String>> {
        Some(match self.problem() {
            Some(problem) => Err(problem.into()),
            None => Ok(self.frame.get_or_init(|| self.photograph())),
        })
    }

    fn pixels(&mut self, each: &mut dyn FnMut(&mut Vec<u16>)) {
        self.frame.take();
        each(&mut self.controller.memory);
    }

    fn view(&self, _: Time) -> View {
        let ((width, height), problem) = (self.size(), self.problem().map(String::from));
        View::Monitor { mode: problem.is_none().then(|| format!("{width}x{height}")), problem }
    }
}
