//! The text form of a netlist: `Display` writes it and `FromStr` reads it back, all but the spans.
//!
//! ```
//! let text = "
//!     memory @rom rom 8 4 = 3f 6 5b 4f     # width, depth, and the words up to the last that is not 0
//!     %clk = input 1 clk
//!     %n = register 2'h0 count             # its value at power-up
//!     %next = add %n 2'h1
//!     %segments = read @rom %n
//!     %low = slice %segments 0 7           # lowest bit, width
//!     write %n rise %clk if 1'h1 = %next   # or `level`, `loop` or `settled`
//!     port input clk 1 from %clk
//!     port output seg 7 range 6 0 drive %low 7'h7f
//!     signal count %n variant IDLE 2'h0
//!     signal rom @rom dimension 0 4
//! ";
//! let netlist: benchtop_netlist::Netlist = text.parse().unwrap();
//! assert_eq!(netlist.registers[0].name, "count");
//! ```
//!
//! The other nodes are `%c = 8'hff`, `wire WIDTH [DRIVER]`, `not`, `parity`, `mux SELECT ONE ZERO`,
//! `concat HIGH LOW`, `extend A WIDTH`, and the binary operators by their names. A memory is written with
//! `write @ram rise CLOCK if ENABLE at ADDRESS mask MASK = VALUE`. Only a wire may use a later label. In a name,
//! `\20;` is the character with that hexadecimal code.

mod parse;
mod print;

pub use parse::ParseError;

use crate::{Binary, Direction};

const BINARIES: [(&str, Binary); 12] = [
    ("and", Binary::And),
    ("or", Binary::Or),
    ("xor", Binary::Xor),
    ("add", Binary::Add),
    ("sub", Binary::Sub),
    ("mul", Binary::Mul),
    ("div", Binary::Div),
    ("rem", Binary::Rem),
    ("shl", Binary::Shl),
    ("shr", Binary::Shr),
    ("eq", Binary::Eq),
    ("lt", Binary::Lt),
];

const DIRECTIONS: [(&str, Direction); 3] =
    [("input", Direction::Input), ("output", Direction::Output), ("inout", Direction::Inout)];
