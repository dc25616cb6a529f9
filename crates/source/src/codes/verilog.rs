//! Faults in Verilog and SystemVerilog text.

pub use super::hdl::*;

catalogue! {
    /// A directive, or the use of a macro, is malformed.
    Error DIRECTIVE = "directive";
    /// A macro is used before any definition of it.
    Error UNKNOWN_MACRO = "unknown-macro";
    /// A sensitivity list has both edges and plain signals.
    Error MIXED_SENSITIVITY = "mixed-sensitivity";
    /// A number has more bits than its stated size.
    Warning OVERSIZE_LITERAL = "oversize-literal";
    /// A name that is never declared becomes a one-bit net, and cuts a wider value.
    Serious IMPLICIT_NET = "implicit-net";
    /// Ports are connected by position, and the list ends before an input.
    Warning SHORT_PORT_LIST = "short-port-list";
    /// A file that is named as Verilog is written in SystemVerilog.
    Warning WRONG_DIALECT = "wrong-dialect";
    /// A process assigns something that is declared as a net.
    Warning ASSIGNED_NET = "assigned-net";
    /// A signal is declared again with another width.
    Warning REDECLARED = "redeclared";
    /// A variable's initial value reads signals and follows them, unlike in a simulator.
    Warning LIVE_INITIAL_VALUE = "live-initial-value";
    /// A variable's initial value reads signals, and will not follow them.
    Warning SAMPLED_ONCE = "sampled-once";
    /// A memory file has more words, or wider ones, than its memory.
    Warning MEMORY_FILE_SIZE = "memory-file-size";
}
