//! The sizes past which input is refused. `docs/limits.md` has a row for each, in the words given here.

use std::fmt::Display;

use crate::codes::hdl::LIMIT;
use crate::{Diagnostic, FileId, Sources, Span};

macro_rules! limits {
    ($($name:ident: $type:ty = $value:expr, $what:literal;)*) => {
        $(#[doc = $what] pub const $name: $type = $value;)*
        /// What each limit counts, and its value.
        pub const ALL: &[(&str, u64)] = &[$(($what, $name as u64)),*];
    };
}

/// A fuzzer writes endless loops all the time, and would do little but wait for them to be refused.
const WORK: u64 = if cfg!(feature = "fuzzing") { 20_000 } else { 1_000_000 };

limits! {
    FILE_BYTES: usize = 64 << 20, "Bytes in any file, or in one that is unpacked from an archive";
    FOLDER_FILES: usize = 200_000, "Files in a project's folder";
    HDL_BYTES: usize = 128 << 20, "Bytes in all HDL files that may be part of the design";
    SETTINGS_BYTES: usize = 8 << 20, "Bytes in a check script, a vendor's project file or an IP core's settings";
    CONSTRAINTS_BYTES: usize = 4 << 20, "Bytes in a file of constraints, and in what its variables expand to";
    MANIFEST_BYTES: usize = 1 << 20, "Bytes in `benchtop.toml`";
    PROGRAM_BYTES: usize = 1 << 20, "Bytes in a PicoBlaze program";
    BOARD_BYTES: usize = 64 << 10, "Bytes in a board's file";
    MANIFEST_ENTRIES: usize = 256, "Parts, or controls, in `benchtop.toml`";
    WIDGETS: usize = 16, "Widgets in `benchtop.toml`";
    PICTURE_SIDE: u32 = 2048, "Pixels across a picture that a script expects";
    TCL_NESTING: usize = 32, "Brackets inside each other in constraints";
    XML_NESTING: usize = 200, "Elements inside each other in XML";
    MEMORY_FILE_RUNS: usize = 1 << 20, "Jumps of the address in a file for `$readmemh`";
    MIF_WRITES: u64 = 1 << 25, "Words of 64 bits that the ranges in a MIF file set";

    TOKENS: usize = 5_000_000, "Tokens in an HDL file";
    EXPANDED_TOKENS: usize = 4 * WORK as usize, "Tokens that macros and includes add to a file";
    MACRO_DEPTH: usize = 64, "Macros inside macros";
    INCLUDE_DEPTH: usize = 32, "Includes inside includes";
    NESTING: usize = 256, "Expressions, statements, types and blocks inside each other";
    TOTAL_NESTING: usize = 400, "The same through instances, calls and parameters";
    INSTANCE_DEPTH: usize = 64, "Instances inside each other";
    SCOPES: usize = WORK as usize / 5, "Verilog instances and blocks in a design";
    STEPS: u64 = 8 * WORK, "Operands, statements and initial words in a design";
    WIDTH: u32 = 1 << 20, "Bits in a vector, a structure or a word";
    MEMBERS: usize = 4096, "Members of a structure or a record";
    TYPE_DEPTH: usize = 32, "Dimensions and structures in one type";
    WORDS: u64 = 1 << 24, "Words in an array";
    ARRAY_BITS: u64 = 1 << 29, "Bits in an array";
    WHOLE_BITS: u32 = 1 << 22, "Bits in an array that is used as a whole";
    CORE_WIDTH: u32 = 4608, "Bits in a word of a vendor's memory";

    CONSTANT_STEPS: u64 = 60 * WORK, "Steps in working out all Verilog constants, and again all `initial` blocks";
    VHDL_CONSTANT_STEPS: u64 = 20 * WORK, "Steps in working out all VHDL constants";
    CALL_DEPTH: u32 = 600, "Blocks and expressions inside each other while a function calls itself";
    ROUNDS: usize = WORK as usize / 2, "Rounds of a loop that becomes logic";
    VHDL_ROUNDS: u64 = 1 << 16, "Rounds of a VHDL `while` loop that becomes logic";
    VHDL_CONSTANT_ROUNDS: u64 = WORK, "Rounds of a VHDL `while` loop that works out a constant";
    UNCERTAIN_ROUNDS: usize = 4096, "Rounds of a loop whose end depends on a signal";
    LOGIC_STEPS: u64 = 10 * WORK, "Steps in unrolling all logic, each about one operator";
    NODES: usize = 2 * WORK as usize, "Nodes in the netlist";
    STORAGE: u64 = 1 << 26, "Words of 64 bits in all arrays";
    SEPARATE_WORDS: usize = 1 << 18, "Words in an array that cannot be a memory";
    ERRORS: usize = 50, "Errors that are shown";
}

/// The words of every refusal.
pub fn past(what: impl Display, limit: impl Display) -> String {
    format!("{what} (the limit is {limit})")
}

pub fn exceeded(span: Span, what: impl Display, limit: impl Display) -> Diagnostic {
    LIMIT.at(span, past(what, limit))
}

pub fn too_many_tokens(span: Span) -> Diagnostic {
    exceeded(span, "this file has too many tokens", TOKENS)
        .help("read a large table from a memory file instead")
}

/// A limit on bytes, which is a whole number of kB or MB.
pub fn size(bytes: usize) -> String {
    if bytes < 1 << 20 { format!("{} kB", bytes >> 10) } else { format!("{} MB", bytes >> 20) }
}

impl Sources {
    /// The text of a file that is meant to be `what`, unless it is too large for one.
    pub fn text_within(&self, file: FileId, what: &str, limit: usize) -> Result<&str, Diagnostic> {
        let refuse =
            || exceeded(Span::new(file, 0..0), format!("this file is too large for {what}"), size(limit));
        Some(self.text(file)).filter(|text| text.len() <= limit).ok_or_else(refuse)
    }
}

/// The XML parser recurses into elements, so their depth is bounded before it starts.
pub fn check_xml(text: &str) -> Result<(), String> {
    let mut depth = 0usize;
    for tag in text.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!'])) {
        let is_empty_element = tag.trim_end().ends_with("/>");
        depth = if tag.starts_with('/') {
            depth.saturating_sub(1)
        } else {
            depth + usize::from(!is_empty_element)
        };
        if depth > XML_NESTING {
            return Err(past("it is nested too deeply", XML_NESTING));
        }
    }
    Ok(())
}
