//! Monitors, displays, buttons and other parts, at pin level.
//!
//! A part sees pins and time, and nothing of the design behind them. To add one, write its file and list it in
//! [`KINDS`].

mod betiboard;
mod contacts;
mod digits;
mod displays;
mod encoder;
mod frame;
mod glow;
mod glyphs;
mod inverter;
mod joystick;
mod keypad;
mod kind;
mod knob;
mod leds;
mod matrix;
mod monitor;
mod oled;
mod part;
mod ps2;
pub mod responder;
mod scan;
mod shift_register;
mod speaker;
mod spi;
mod terminal;
mod tft;
mod time;
mod touch_sensor;
pub mod uart;

pub use betiboard::BetiBoard;
pub use digits::Digits;
pub use displays::Displays;
pub use frame::Frame;
pub use glyphs::Text;
pub use kind::{Action, Field, Kind, Pins, Setting, SettingType, Setup, Travel};
pub use leds::Leds;
pub use matrix::{Dots, Lights, Matrix};
pub use monitor::{Beam, Flaw, Monitor, clock_for_line};
pub use part::{Drive, History, Part, View};
pub use ps2::keyboard::Keyboard;
pub use ps2::keys::{KEYS, KeyCap};
pub use speaker::{SAMPLE_RATE, Sound, Speaker};
pub use terminal::Terminal;
pub use tft::Tft;
pub use time::{LONGEST_TIME, MS, NS, SECOND, Time, US, exact_time, format_time, parse_time};

/// Every kind of part that a board or a project can wire up.
pub static KINDS: &[&Kind] = &[
    &contacts::BUTTON,
    &contacts::SWITCH,
    &leds::KIND,
    &digits::KIND,
    &displays::KIND,
    &monitor::KIND,
    &inverter::KIND,
    &terminal::KIND,
    &tft::KIND,
    &encoder::KIND,
    &touch_sensor::KIND,
    &knob::KIND,
    &ps2::keyboard::KIND,
    &speaker::KIND,
    &keypad::KIND,
    &joystick::pmod::JSTK,
    &joystick::pmod::JSTK2,
    &joystick::analog::KIND,
    &joystick::adxl345::KIND,
    &joystick::adxl362::KIND,
    &oled::KIND,
    &ps2::mouse::KIND,
    &speaker::BUZZER,
    &shift_register::KIND,
    &matrix::KIND,
    &betiboard::KIND,
];
