//! The commands of an SSD1331.

use super::memory::{HEIGHT, Memory, WIDTH, colour, point};
use crate::frame::swap_red_and_blue;

const COLUMNS: u8 = 0x15;
const LINE: u8 = 0x21;
const RECTANGLE: u8 = 0x22;
const COPY: u8 = 0x23;
const DIM: u8 = 0x24;
const CLEAR: u8 = 0x25;
const FILL: u8 = 0x26;
const SCROLL_SETUP: u8 = 0x27;
const SCROLL_OFF: u8 = 0x2e;
const SCROLL_ON: u8 = 0x2f;
const ROWS: u8 = 0x75;
const REMAP: u8 = 0xa0;
const START_LINE: u8 = 0xa1;
const OFFSET: u8 = 0xa2;
const NORMAL: u8 = 0xa4;
const ALL_ON: u8 = 0xa5;
const ALL_OFF: u8 = 0xa6;
const INVERSE: u8 = 0xa7;
const MULTIPLEX: u8 = 0xa8;
const DIM_SETUP: u8 = 0xab;
const ON_DIMMED: u8 = 0xac;
const OFF: u8 = 0xae;
const ON: u8 = 0xaf;
const GREY_SCALE: u8 = 0xb8;
const LOCK: u8 = 0xfd;

// The bits of the remap register. The top two say how many bytes make a pixel.
const DOWNWARDS: u8 = 0x01;
const MIRROR_COLUMNS: u8 = 0x02;
const BGR: u8 = 0x04;
const SWAP_SIDES: u8 = 0x08;
const MIRROR_ROWS: u8 = 0x10;
const SPLIT: u8 = 0x20;

// The bits of the fill register.
const FILL_RECTANGLES: u8 = 0x01;
const INVERT_COPIES: u8 = 0x10;

fn parameters(command: u8) -> usize {
    match command {
        GREY_SCALE => 32,
        RECTANGLE => 10,
        LINE => 7,
        COPY => 6,
        SCROLL_SETUP | DIM_SETUP => 5,
        DIM | CLEAR => 4,
        COLUMNS | ROWS => 2,
        FILL | REMAP | START_LINE | OFFSET | MULTIPLEX | LOCK => 1,
        // Contrast, current, voltages and timing.
        0x81..=0x83 | 0x87 | 0x8a..=0x8c | 0xad | 0xb0 | 0xb1 | 0xb3 | 0xbb | 0xbe => 1,
        _ => 0,
    }
}

#[derive(Clone)]
pub struct Controller {
    memory: Memory,
    registers: Registers,
}

/// All that a reset sets.
#[derive(Clone)]
struct Registers {
    on: bool,
    locked: bool,
    scrolling: bool,
    /// One of the commands from `NORMAL` to `INVERSE`.
    mode: u8,
    remap: u8,
    fill: u8,
    start_line: usize,
    offset: usize,
    lines: usize,
    /// The first and last column and row to write.
    window: [[usize; 2]; 2],
    cursor: [usize; 2],
    /// The bytes so far of a command, and of a pixel.
    command: Vec<u8>,
    pixel: Vec<u8>,
}

const AFTER_RESET: Registers = Registers {
    on: false,
    locked: false,
    scrolling: false,
    mode: NORMAL,
    remap: 0x40,
    fill: 0,
    start_line: 0,
    offset: 0,
    lines: HEIGHT,
    window: [[0, WIDTH - 1], [0, HEIGHT - 1]],
    cursor: [0, 0],
    command: Vec::new(),
    pixel: Vec::new(),
};

impl Controller {
    pub fn new() -> Controller {
        Controller { memory: Memory::new(), registers: AFTER_RESET }
    }

    pub fn reset(&mut self) {
        self.registers = AFTER_RESET;
    }

    /// Why the glass shows no picture.
    pub fn problem(&self) -> Option<&'static str> {
        match self.registers {
            Registers { on: false, .. } => Some("the OLED's display is off: send it Display On, AFh"),
            Registers { scrolling: true, .. } => Some("the OLED's scrolling, 2Fh, is not simulated"),
            _ => None,
        }
    }

    pub fn command(&mut self, byte: u8) {
        let Controller { memory, registers } = self;
        registers.pixel.clear();
        registers.command.push(byte);
        if registers.command.len() <= parameters(registers.command[0]) {
            return;
        }
        match std::mem::take(&mut registers.command)[..] {
            [LOCK, key] => registers.locked = key & 4 != 0,
            _ if registers.locked => {}
            [command @ (COLUMNS | ROWS), first, last] => {
                let axis = usize::from(command == ROWS);
                registers.window[axis] = [first, last].map(|end| point(end, end)[axis]);
                registers.cursor[axis] = registers.window[axis][0];
            }
            [LINE, x0, y0, x1, y1, c, b, a] => memory.line([x0, y0, x1, y1], colour([c, b, a])),
            [RECTANGLE, x0, y0, x1, y1, c, b, a, fill_c, fill_b, fill_a] => {
                let fill = (registers.fill & FILL_RECTANGLES != 0).then(|| colour([fill_c, fill_b, fill_a]));
                memory.rectangle([x0, y0, x1, y1], colour([c, b, a]), fill);
            }
            [COPY, x0, y0, x1, y1, x, y] => {
                memory.copy([x0, y0, x1, y1], point(x, y), registers.fill & INVERT_COPIES != 0);
            }
            [DIM, x0, y0, x1, y1] => memory.dim([x0, y0, x1, y1]),
            [CLEAR, x0, y0, x1, y1] => memory.clear([x0, y0, x1, y1]),
            [FILL, fill] => registers.fill = fill,
            [command @ (SCROLL_OFF | SCROLL_ON)] => registers.scrolling = command == SCROLL_ON,
            [REMAP, remap] => registers.remap = remap,
            [START_LINE, line] => registers.start_line = usize::from(line) % HEIGHT,
            [OFFSET, lines] => registers.offset = usize::from(lines) % HEIGHT,
            [mode @ NORMAL..=INVERSE] => registers.mode = mode,
            [MULTIPLEX, last] if last & 0x3f >= 15 => registers.lines = usize::from(last & 0x3f) + 1,
            [command @ (ON_DIMMED | OFF | ON)] => registers.on = command != OFF,
            _ => {}
        }
    }

    pub fn data(&mut self, byte: u8) {
        let Controller { memory, registers } = self;
        if registers.locked {
            return;
        }
        registers.pixel.push(byte);
        *memory.at(registers.cursor) = match (registers.remap >> 6, &registers.pixel[..]) {
            // Three, three and two bits, repeated to fill six.
            (0, &[byte]) => colour([(byte >> 5) * 9, (byte >> 2 & 7) * 9, (byte & 3) * 21]),
            (1, &[high, low]) => u16::from_be_bytes([high, low]),
            (_, &[c, b, a]) => colour([c, b, a]),
            _ => return,
        };
        registers.pixel.clear();
        for axis in if registers.remap & DOWNWARDS != 0 { [1, 0] } else { [0, 1] } {
            let [first, last] = registers.window[axis];
            if registers.cursor[axis] < last {
                registers.cursor[axis] += 1;
                break;
            }
            registers.cursor[axis] = first;
        }
    }

    /// What one line of the glass shows.
    pub fn line(&self, y: usize) -> [u16; WIDTH] {
        let Registers { mode, remap, start_line, offset, lines, .. } = self.registers;
        // The glass is upside down on its module, and its lines are wired to the chip's two sides in turn.
        let wire = (HEIGHT - 1 - y) ^ usize::from(remap & SWAP_SIDES != 0);
        let common = if remap & SPLIT != 0 { wire } else { wire / 2 + wire % 2 * HEIGHT / 2 };
        let scanned = if remap & MIRROR_ROWS != 0 { HEIGHT + lines - 1 - common } else { common };
        let row = (scanned + offset) % HEIGHT;
        let mut pixels = self.memory.row((row + start_line) % HEIGHT);
        if remap & MIRROR_COLUMNS == 0 {
            pixels.reverse();
        }
        pixels.map(|pixel| if remap & BGR != 0 { swap_red_and_blue(pixel) } else { pixel }).map(|pixel| {
            match mode {
                _ if row >= lines => 0,
                ALL_ON => !0,
                ALL_OFF => 0,
                INVERSE => !pixel,
                _ => pixel,
            }
        })
    }
}
