//! Devices on a PS/2 port, and the commands and answers that they have in common.

pub mod keyboard;
pub mod keys;
mod line;
pub mod mouse;

use crate::{MS, Time};

const IDENTIFY: u8 = 0xf2;
const ENABLE: u8 = 0xf4;
const DISABLE: u8 = 0xf5;
const SET_DEFAULTS: u8 = 0xf6;
const RESEND: u8 = 0xfe;
const RESET: u8 = 0xff;

const ACKNOWLEDGE: u8 = 0xfa;
const PASSED: u8 = 0xaa;

const SELF_TEST: Time = 300 * MS;
