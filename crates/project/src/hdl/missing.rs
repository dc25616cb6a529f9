//! Errors for the modules that exist, but not as HDL: the vendors' cores and primitives.

use source::codes::project::{MISSING_FILE, UNSUPPORTED_IP};
use source::{Diagnostic, Span};

use crate::files::{Entry, Files, Kind, Standing};
use crate::wildcard::matches;

const PRIMITIVES: &[&str] = &[
    "BUFG*", "BUFH*", "BUFR", "IBUF*", "OBUF*", "IOBUF*", "MMCM*", "PLLE?_*", "PLL_*", "DCM*", "ODDR*",
    "IDDR*", "?SERDES*", "LUT?", "LUT?_*", "FD", "FD?", "FD?E", "FDRSE", "MUXCY*", "MUXF?", "XORCY*",
    "CARRY?", "SRL*", "RAM*X*", "RAM??M", "RAMB*", "DSP48*", "BSCAN*", "STARTUP*", "XADC", "xpm_*", "alt*",
    "lpm_*", "scfifo", "dcfifo", "dffe", "dffeas", "*_MACRO", "SB_*",
];
/// The names that Vivado proposes for its cores.
const CORES: &[&str] =
    &["clk_wiz*", "blk_mem_gen*", "dist_mem_gen*", "xadc_wiz*", "fifo_generator*", "c_counter_binary*"];

/// Why the module `name` cannot be used, if there is more to say than that it is unknown.
pub fn explain(files: &Files, name: &str, at: Span) -> Option<Diagnostic> {
    let is_shell = |entry: &&Entry| ["bb", "stub"].iter().any(|end| entry.has_stem(&format!("{name}_{end}")));
    let stands_for_it = |entry: &&Entry| {
        let wraps = || entry.read(at).is_ok_and(|text| ip::is_wrapper(&String::from_utf8_lossy(&text)));
        entry.has_stem(name)
            && (entry.kind == Kind::Ip
                || entry.kind.is_hdl() && (entry.standing == Standing::Generated || wraps()))
    };
    let what = match files.entries().filter(stands_for_it).max_by_key(|entry| entry.kind == Kind::Ip) {
        Some(entry) => format!("is made by the vendor's tool ({entry})"),
        None if let Some(shell) = files.entries().find(is_shell) => {
            let message = format!("`{name}` is an IP core, and only its black box is here ({shell})");
            let help = format!("put {name}.v or {name}.xci, from the vendor's project, in the folder");
            return Some(MISSING_FILE.at(at, message).help(help));
        }
        None if PRIMITIVES.iter().any(|pattern| matches(pattern, name)) => "is a vendor's primitive".into(),
        None if CORES.iter().any(|pattern| matches(pattern, name)) => {
            let error = MISSING_FILE.at(at, format!("`{name}` is an IP core, and its settings are missing"));
            return Some(error.help(format!("put {name}.xci, from the Vivado project, in the folder")));
        }
        None => return Some(files.escaped_sources(at)?.label(at, format!("`{name}` may be defined there"))),
    };
    let error = UNSUPPORTED_IP.at(at, format!("`{name}` {what}, and Benchtop has no model of it"));
    Some(error.help(format!("write a module `{name}` that does the same, and put it in the project")))
}
