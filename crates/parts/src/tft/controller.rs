//! The commands and the memory of an ILI9340 or ILI9341.

use crate::frame::swap_red_and_blue;

pub const COLUMNS: usize = 240;
pub const PAGES: usize = 320;

const SOFTWARE_RESET: u8 = 0x01;
const SLEEP_IN: u8 = 0x10;
const SLEEP_OUT: u8 = 0x11;
const PARTIAL_MODE: u8 = 0x12;
const NORMAL_MODE: u8 = 0x13;
const INVERSION_OFF: u8 = 0x20;
const INVERSION_ON: u8 = 0x21;
const DISPLAY_OFF: u8 = 0x28;
const DISPLAY_ON: u8 = 0x29;
const COLUMN_ADDRESS: u8 = 0x2a;
const PAGE_ADDRESS: u8 = 0x2b;
const MEMORY_WRITE: u8 = 0x2c;
const SCROLL_AREA: u8 = 0x33;
const MEMORY_ACCESS: u8 = 0x36;
const SCROLL_START: u8 = 0x37;
const IDLE_OFF: u8 = 0x38;
const IDLE_ON: u8 = 0x39;
const PIXEL_FORMAT: u8 = 0x3a;
const WRITE_CONTINUE: u8 = 0x3c;
const DISPLAY_FUNCTION: u8 = 0xb6;

// The bits of the memory access control.
const MIRROR_PAGES: u8 = 0x80;
const MIRROR_COLUMNS: u8 = 0x40;
const EXCHANGE: u8 = 0x20;
const BGR: u8 = 0x08;

// The bits of the display function control's second parameter.
const REVERSE_GATES: u8 = 0x40;
const REVERSE_SOURCES: u8 = 0x20;

#[derive(Clone)]
pub struct Controller {
    /// Page by page, as 5-6-5 bits of the glass's red, green and blue.
    pub memory: Vec<u16>,
    registers: Registers,
}

/// All that a reset sets.
#[derive(Clone, Copy, Default)]
struct Registers {
    awake: bool,
    on: bool,
    partial: bool,
    inverted: bool,
    idle: bool,
    /// Two bytes a pixel, and not three.
    short_pixels: bool,
    access: u8,
    scan: u8,
    /// The first and last column and page to write, where they have been set.
    window: [Option<[usize; 2]>; 2],
    cursor: [usize; 2],
    /// The fixed lines at the top and the lines that scroll, and the first of those to show.
    scroll_area: Option<[usize; 2]>,
    scroll_start: Option<usize>,
    command: u8,
    parameters: [u8; 6],
    count: usize,
}

impl Registers {
    fn range(&self, axis: usize) -> [usize; 2] {
        let is_pages = (axis == 1) != (self.access & EXCHANGE != 0);
        self.window[axis].unwrap_or([0, if is_pages { PAGES } else { COLUMNS } - 1])
    }
}

impl Controller {
    pub fn new() -> Controller {
        Controller { memory: vec![0; COLUMNS * PAGES], registers: Registers::default() }
    }

    pub fn reset(&mut self) {
        self.registers = Registers::default();
    }

    /// Why the glass shows no picture.
    pub fn problem(&self) -> Option<&'static str> {
        match self.registers {
            Registers { awake: false, .. } => Some("the TFT is asleep: send it Sleep Out, 11h"),
            Registers { on: false, .. } => Some("the TFT's display is off: send it Display On, 29h"),
            Registers { partial: true, .. } => Some("the TFT's partial mode, 12h, is not simulated"),
            _ => None,
        }
    }

    pub fn command(&mut self, command: u8) {
        let registers = &mut self.registers;
        (registers.command, registers.count) = (command, 0);
        match command {
            // Only the reset pin resets these two.
            SOFTWARE_RESET => {
                let Registers { access, short_pixels, .. } = *registers;
                *registers = Registers { access, short_pixels, ..Registers::default() };
            }
            SLEEP_IN | SLEEP_OUT => registers.awake = command == SLEEP_OUT,
            PARTIAL_MODE | NORMAL_MODE => {
                (registers.partial, registers.scroll_start) = (command == PARTIAL_MODE, None)
            }
            INVERSION_OFF | INVERSION_ON => registers.inverted = command == INVERSION_ON,
            DISPLAY_OFF | DISPLAY_ON => registers.on = command == DISPLAY_ON,
            IDLE_OFF | IDLE_ON => registers.idle = command == IDLE_ON,
            MEMORY_WRITE => registers.cursor = [0, 1].map(|axis| registers.range(axis)[0]),
            // The rest take effect with their parameters, or only tune voltages and timing.
            _ => {}
        }
    }

    pub fn data(&mut self, byte: u8) {
        let registers = &mut self.registers;
        let Some(parameter) = registers.parameters.get_mut(registers.count) else { return };
        *parameter = byte;
        registers.count += 1;
        let [a, b, c, d, ..] = registers.parameters;
        let words = [[a, b], [c, d]].map(|word| usize::from(u16::from_be_bytes(word)));
        match (registers.command, registers.count) {
            (MEMORY_WRITE | WRITE_CONTINUE, 2) if registers.short_pixels => self.write(words[0] as u16),
            (MEMORY_WRITE | WRITE_CONTINUE, 3) => {
                self.write(u16::from(a >> 3) << 11 | u16::from(b >> 2) << 5 | u16::from(c >> 3))
            }
            (COLUMN_ADDRESS, 4) => registers.window[0] = Some(words),
            (PAGE_ADDRESS, 4) => registers.window[1] = Some(words),
            (MEMORY_ACCESS, 1) => registers.access = a,
            (PIXEL_FORMAT, 1) => registers.short_pixels = a & 0b111 == 0b101,
            (SCROLL_AREA, 6) => registers.scroll_area = Some(words),
            (SCROLL_START, 2) => registers.scroll_start = Some(words[0]),
            (DISPLAY_FUNCTION, 2) => registers.scan = b,
            _ => {}
        }
    }

    fn write(&mut self, colour: u16) {
        let registers = &mut self.registers;
        let (access, [x, y]) = (registers.access, registers.cursor);
        let (column, page) = if access & EXCHANGE != 0 { (y, x) } else { (x, y) };
        if column < COLUMNS && page < PAGES {
            let column = if access & MIRROR_COLUMNS != 0 { COLUMNS - 1 - column } else { column };
            let page = if access & MIRROR_PAGES != 0 { PAGES - 1 - page } else { page };
            // The glass has its blue where the controller expects red.
            self.memory[page * COLUMNS + column] =
                if access & BGR != 0 { colour } else { swap_red_and_blue(colour) };
        }
        let ([left, right], [top, bottom]) = (registers.range(0), registers.range(1));
        registers.cursor = if x < right { [x + 1, y] } else { [left, if y < bottom { y + 1 } else { top }] };
        registers.count = 0;
    }

    /// What one line of the glass shows.
    pub fn line(&self, line: usize) -> [u16; COLUMNS] {
        let Registers { scan, scroll_area, scroll_start, inverted, idle, .. } = self.registers;
        let line = if scan & REVERSE_GATES != 0 { PAGES - 1 - line } else { line };
        let [fixed, moving] = scroll_area.unwrap_or([0, PAGES]);
        let page = match scroll_start {
            Some(start) if (fixed..fixed + moving).contains(&line) => {
                (fixed + (line - fixed + start.saturating_sub(fixed)) % moving) % PAGES
            }
            _ => line,
        };
        let mut colours = self.memory.as_chunks::<COLUMNS>().0[page];
        if scan & REVERSE_SOURCES != 0 {
            colours.reverse();
        }
        if inverted {
            colours = colours.map(|colour| !colour);
        }
        if idle {
            // Eight colours, by the highest bit of each channel.
            colours = colours
                .map(|bits| (bits >> 15) * 0xf800 + (bits >> 10 & 1) * 0x07e0 + (bits >> 4 & 1) * 0x1f);
        }
        colours
    }
}
