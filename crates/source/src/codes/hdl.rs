//! Faults that the text of either language can have.

catalogue! {
    /// The text does not follow the grammar.
    Error SYNTAX = "syntax";
    /// The source passes a stated limit of size or nesting.
    Error LIMIT = "limit";
    /// The design uses something that only a simulator can run.
    Error UNSUPPORTED = "unsupported";
    /// A name is not declared.
    Error UNKNOWN_NAME = "unknown-name";
    /// No file defines a module that is instantiated.
    Error UNKNOWN_MODULE = "unknown-module";
    /// One name is declared as two different things.
    Error DUPLICATE_NAME = "duplicate-name";
    /// A parameter or a type is defined in terms of itself.
    Error CIRCULAR_DEFINITION = "circular-definition";
    /// The ports, parameters or arguments that are given do not match those that are declared.
    Error BAD_CONNECTION = "bad-connection";
    /// Something is used as what it is not, such as an array as a number.
    Error TYPE_MISMATCH = "type-mismatch";
    /// A part-select runs against the declared direction, or has no bits.
    Error BAD_SELECT = "bad-select";
    /// The target of an assignment or of an output is not a signal.
    Error NOT_ASSIGNABLE = "not-assignable";
    /// A file for `$readmemh`, `$readmemb` or `textio` is malformed.
    Error BAD_MEMORY_FILE = "bad-memory-file";
    /// The design refuses its parameters with `$error`, `$fatal` or an assertion.
    Error DESIGN_ERROR = "design-error";
    /// A constant has more bits than what it is assigned to.
    Warning CUT_CONSTANT = "cut-constant";
    /// A connection drops the top bits of a signal.
    Warning PORT_WIDTH = "port-width";
    /// A constant index lies outside the declared range.
    Warning OUT_OF_RANGE = "out-of-range";
    /// A label of a `case` has an `x`, a `z` or a `-` that is no wildcard there.
    Warning NEVER_MATCHES = "never-matches";
}
