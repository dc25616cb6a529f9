//! Faults in VHDL text.

pub use super::hdl::*;

catalogue! {
    /// An array or an aggregate has more or fewer elements than are needed.
    Error LENGTH_MISMATCH = "length-mismatch";
    /// A clock edge is used in a way that no register has.
    Error BAD_CLOCK = "bad-clock";
    /// A `case` has no choice for some value.
    Error INCOMPLETE_CASE = "incomplete-case";
    /// A constant divides by zero, or overflows.
    Error BAD_ARITHMETIC = "bad-arithmetic";
    /// A register is given a default before the test of its clock edge.
    Warning DEFAULT_BEFORE_EDGE = "default-before-edge";
    /// Code that the design does not use has a fault.
    Warning UNUSED_CODE = "unused-code";
    /// Arrays of different lengths are compared, but not as numbers.
    Warning UNEQUAL_LENGTHS = "unequal-lengths";
}
