//! Space Impact apart from its hardware. Scan codes and frames go in, and the values of registers come out, so all of
//! it also runs on the host.
//!
//! The processor has no multiplier, so the code that runs for every object in every frame keeps to sums and shifts.

#![no_std]
#![forbid(unsafe_code)]

#[rustfmt::skip]
mod art;
pub mod audio;
pub mod boss;
pub mod bullet;
pub mod console;
pub mod enemy;
pub mod events;
pub mod game;
pub mod geometry;
pub mod keys;
pub mod levels;
pub mod pool;
pub mod random;
pub mod score;
pub mod screen;
pub mod ship;
pub mod wave;

/// Of the processor, the timer and the voices.
pub const CLOCK_HZ: u32 = 25_000_000;
/// 800 x 525 pixels.
pub const FRAME_CLOCKS: u32 = 420_000;
