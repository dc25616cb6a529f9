//! Parts that answer on SPI, in mode 0 or 3 with the highest bit first.
//!
//! A design may read one without a pause, so the bench builds its port as logic beside the design. The part says what
//! there is to read, and hears only of the bytes that may change it.

/// The pins of the port, which the part's kind lists as sensed.
pub const SENSES: &[&str] = &["cs", "sck", "mosi"];

pub const ADDRESSES: usize = 64;

/// A bit for each of these.
pub const fn addresses(range: std::ops::Range<usize>) -> u64 {
    (1 << range.end) - (1 << range.start)
}

/// How a transfer says what it wants.
#[derive(Clone, Copy, Debug)]
pub struct Protocol {
    /// The bytes before the data, at most 3. The first is the command, and the last is the first address. Without
    /// any, both are 0.
    pub head: u64,
    /// A command reads if, masked with the first of these, it is the second.
    pub reads: (u8, u8),
    /// The bits that a command needs for the address to go up after each byte.
    pub steps: u8,
    /// Whether an address past the last wraps round. If not, it is the last.
    pub wraps: bool,
    /// Whether the part drives its pin for as long as it is selected, and not just while it is read.
    pub holds_line: bool,
}

/// What the port works from, until the part says otherwise.
#[derive(Clone, Copy, Debug)]
pub struct Replies {
    pub bytes: [u8; ADDRESSES],
    /// A bit for each address whose reading the part must hear of. It hears of every write.
    pub noted: u64,
    /// Whether it must hear as soon as it is not selected.
    pub waits: bool,
    /// Whether it answers on `mosi`, and not on `miso`.
    pub on_mosi: bool,
}

/// A byte after the head, with the value that the design sent.
#[derive(Clone, Copy, Debug)]
pub struct Byte {
    pub command: u8,
    pub address: usize,
    pub value: u8,
}

pub trait Responder {
    fn protocol(&self) -> Protocol;
    fn replies(&self) -> Replies;
    fn hear(&mut self, byte: Byte);
    /// It waits, and is not selected. Afterwards it waits no more.
    fn rest(&mut self);
}
