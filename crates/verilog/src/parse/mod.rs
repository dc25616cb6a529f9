//! Tokens to a syntax tree, by recursive descent. After a fault the parser skips to the next statement or item.

mod aggregates;
mod cursor;
mod declarations;
mod expressions;
mod functions;
mod generate;
mod items;
mod literals;
mod loops;
mod modules;
mod primitives;
mod statements;
mod types;

use process::Use;
use source::codes::verilog::WRONG_DIALECT;
use source::{Diagnostic, FileId, Finder, Sources, Span};

use crate::lex::{Dialect, Kind, Spellings, Token, is_keyword, lex};
use crate::preprocess::{Expanded, Preprocessor};
use crate::syntax::{Expr, File, Module};

pub(crate) use cursor::dialect_help;

/// Parses one file and all that it includes. Its macros stay in `preprocessor` for the files that follow.
pub fn parse(
    preprocessor: &mut Preprocessor,
    sources: &mut Sources,
    finder: &mut dyn Finder,
    file: FileId,
    dialect: Dialect,
) -> File {
    let expanded = preprocessor.expand(sources, finder, file, dialect);
    let spellings = &preprocessor.spellings;
    let other = (dialect == Dialect::Verilog).then(|| as_system_verilog(spellings, &expanded)).flatten();
    let parsed = Parser::new(spellings, expanded, dialect).file();
    // A project may set the language of a `.v` file, and that setting is lost when only the sources are kept.
    let other = other.filter(|_| parsed.has_errors());
    let other = other.map(|other| Parser::new(spellings, other, Dialect::SystemVerilog).file());
    other.filter(|other| !other.has_errors()).unwrap_or(parsed)
}

/// The same tokens with SystemVerilog's keywords, and a warning at the first. Nothing if there are none.
fn as_system_verilog(spellings: &Spellings, expanded: &Expanded) -> Option<Expanded> {
    let is_reserved =
        |token: &Token| token.kind == Kind::Name && is_keyword(spellings.of(token), Dialect::SystemVerilog);
    let first = expanded.tokens.iter().position(is_reserved)?;
    let mut other = expanded.clone();
    other.tokens.iter_mut().filter(|token| is_reserved(token)).for_each(|token| token.kind = Kind::Keyword);
    let token = &other.tokens[first];
    let warning = WRONG_DIALECT
        .at(token.span, format!("`{}` is SystemVerilog, so this file is read as that", spellings.of(token)))
        .help("end the file's name in `.sv`, or the vendor's tool will take it for Verilog and refuse it");
    other.diagnostics.push((first, warning));
    Some(other)
}

/// Parses a value that was given outside the sources, such as on the command line.
pub(crate) fn parse_expression(text: &str) -> Option<Expr> {
    let mut spellings = Spellings::default();
    let mut tokens = lex(&mut spellings, text, |_, _| Span::NONE);
    tokens.push(Token::end(Span::NONE));
    let expanded = Expanded { tokens, ..Expanded::default() };
    let mut parser = Parser::new(&spellings, expanded, Dialect::SystemVerilog);
    parser.expression().ok().filter(|_| parser.kind() == Kind::End && parser.errors == 0)
}

/// A fault that has been reported.
struct Failed;

type Parsed<T> = Result<T, Failed>;

struct Parser<'a> {
    spellings: &'a Spellings,
    /// The last is [`Kind::End`].
    tokens: Vec<Token>,
    at: usize,
    dialect: Dialect,
    depth: usize,
    /// Each with the position at which it was found.
    diagnostics: Vec<(usize, Diagnostic)>,
    /// In the current module.
    errors: usize,
    last_error: Option<usize>,
    implicit_nets: Vec<(usize, bool)>,
    images: Vec<(usize, Token)>,
    /// The modules that the current one has instantiated so far.
    instantiates: Vec<Use>,
    packages: Vec<String>,
    /// The modules that have been defined inside the current one so far, if it has an end for them to lie before.
    nested: Option<Vec<Module>>,
    /// The positions of the `module`s that have no `endmodule`, in order.
    unclosed: Vec<usize>,
    /// Whether this is inside a statement, where an expression may assign.
    in_statement: bool,
    cut_short: bool,
}

impl<'a> Parser<'a> {
    fn new(spellings: &'a Spellings, expanded: Expanded, dialect: Dialect) -> Parser<'a> {
        Parser {
            spellings,
            tokens: expanded.tokens,
            at: 0,
            dialect,
            depth: 0,
            diagnostics: expanded.diagnostics,
            errors: 0,
            last_error: None,
            implicit_nets: expanded.implicit_nets,
            images: expanded.images,
            instantiates: Vec::new(),
            packages: Vec::new(),
            nested: None,
            unclosed: Vec::new(),
            in_statement: false,
            cut_short: expanded.cut_short,
        }
    }
}
