//! The scanner. It drops comments and attributes, and never fails: what it cannot read becomes a token too.

use source::limits::TOKENS;
use source::{Span, may_be_cut_character};

use super::{Kind, Spellings, Token};

/// Longest first. Anything else that is ASCII punctuation is a symbol of one character.
const SYMBOLS: &[&str] = &[
    "<<<=", ">>>=", "===", "!==", "==?", "!=?", "<<<", ">>>", "<<=", ">>=", "<->", "<=", ">=", "==", "!=",
    "&&", "||", "<<", ">>", "**", "~&", "~|", "~^", "^~", "+:", "-:", "::", "++", "--", "+=", "-=", "*=",
    "/=", "%=", "&=", "|=", "^=", "->",
];

/// The tokens of `text`. `place` gives the span of a range of its bytes. It stops one token past the limit.
pub(crate) fn lex(spellings: &mut Spellings, text: &str, place: impl Fn(usize, usize) -> Span) -> Vec<Token> {
    let base = spellings.add(text);
    let mut scanner = Scanner { text, at: 0, starts_line: true, full_case: false, attributes_end: true };
    let mut tokens = Vec::with_capacity(TOKENS.min(text.len() / 6));
    let mut spaced = true;
    while scanner.at < text.len() && tokens.len() <= TOKENS {
        let start = scanner.at;
        let Some(kind) = scanner.next() else {
            spaced = true;
            continue;
        };
        let from = start + usize::from(kind == Kind::Escaped);
        tokens.push(Token {
            kind,
            starts_line: std::mem::take(&mut scanner.starts_line),
            spaced: std::mem::take(&mut spaced),
            full_case: std::mem::take(&mut scanner.full_case),
            text: ((base + from) as u32, (base + scanner.at) as u32),
            span: place(start, scanner.at),
        });
    }
    tokens
}

/// The value of `ram_init_file` in a hint for synthesis: a string with its quotes, or the name of a parameter.
pub(crate) fn image_name(hint: &str) -> Option<&str> {
    let value = hint.split_once("ram_init_file")?.1.trim_start().strip_prefix('=')?.trim_start();
    let length = match value.strip_prefix('"') {
        Some(text) => text.find('"')? + 2,
        None => value.bytes().take_while(|&byte| in_name(byte)).count(),
    };
    Some(&value[..length]).filter(|name| !matches!(*name, "" | "\"\""))
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    starts_line: bool,
    full_case: bool,
    /// False once a search for `*)` has failed, so that it is not made again.
    attributes_end: bool,
}

fn in_name(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$'
}

fn in_digits(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b'_'
}

fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

impl Scanner<'_> {
    fn peek(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn skip(&mut self, test: impl Fn(u8) -> bool) {
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|&&byte| test(byte)).count();
    }

    fn take(&mut self, bytes: usize, kind: Kind) -> Option<Kind> {
        self.at += bytes;
        Some(kind)
    }

    fn word(&mut self, kind: Kind) -> Option<Kind> {
        self.at += 1;
        self.skip(in_name);
        Some(kind)
    }

    /// Moves past one token, or past something that only separates tokens.
    fn next(&mut self) -> Option<Kind> {
        match (self.peek(0), self.peek(1)) {
            (b'\n', _) => {
                self.starts_line = true;
                self.at += 1;
                None
            }
            (0..=b' ', _) => {
                self.at += 1;
                None
            }
            (b'a'..=b'z' | b'A'..=b'Z' | b'_', _) => self.word(Kind::Name),
            (b'0'..=b'9', _) => Some(self.number()),
            (b',' | b';' | b')' | b'[' | b']' | b'{' | b'}', _) => self.take(1, Kind::Symbol),
            (b'\'', _) => Some(self.apostrophe()),
            (b'/', b'/' | b'*') => self.comment(),
            (b'(', b'*') => self.attribute(),
            (b'"', _) => Some(self.string()),
            (b'$', next) if in_name(next) => self.word(Kind::System),
            (b'`', b'`' | b'"') => self.take(2, Kind::Symbol),
            (b'`', _) if self.rest().starts_with("`\\`\"") => self.take(4, Kind::Symbol),
            (b'`', next) if in_name(next) => self.word(Kind::Directive),
            (b'`', _) => self.take(1, Kind::Invalid),
            (b'\\', _) => self.backslash(),
            (0x7f.., _) => {
                let character = self.rest().chars().next()?;
                self.at += character.len_utf8();
                // Text pasted from a browser or a PDF has no-break spaces in it.
                (!character.is_whitespace() && character != '\u{feff}').then_some(Kind::Invalid)
            }
            (first, next) => {
                let matches = |symbol: &&&str| {
                    symbol.as_bytes()[..2] == [first, next] && self.rest().starts_with(**symbol)
                };
                let symbol = next.is_ascii_punctuation().then(|| SYMBOLS.iter().find(matches)).flatten();
                self.take(symbol.map_or(1, |symbol| symbol.len()), Kind::Symbol)
            }
        }
    }

    fn skip_line_end(&mut self) {
        self.at += usize::from(self.peek(0) == b'\n');
    }

    fn backslash(&mut self) -> Option<Kind> {
        self.at += 1;
        if self.peek(0).is_ascii_graphic() {
            self.skip(|byte| byte.is_ascii_graphic());
            return Some(Kind::Escaped);
        }
        self.skip(is_blank);
        if self.peek(0) != b'\n' {
            return Some(Kind::Invalid);
        }
        self.skip_line_end();
        None
    }

    fn comment(&mut self) -> Option<Kind> {
        let is_line = self.peek(1) == b'/';
        self.at += 2;
        let start = self.at;
        if is_line {
            self.skip(|byte| byte != b'\n');
        } else if let Some(length) = self.rest().find("*/") {
            self.at += length;
        } else {
            return self.take(self.rest().len(), Kind::Invalid);
        }
        let comment = &self.text[start..self.at];
        if !is_line {
            self.at += 2;
        } else if comment.strip_suffix('\\').is_some_and(|before| !may_be_cut_character(before)) {
            self.skip_line_end();
        }
        let mut words = comment.split_ascii_whitespace();
        let tool = words.next()?;
        let tools = ["synthesis", "synopsys", "pragma", "xilinx", "altera", "exemplar"];
        tools.iter().find(|known| known.eq_ignore_ascii_case(tool))?;
        self.full_case |= comment.contains("full_case");
        if image_name(comment).is_some() {
            return Some(Kind::Image);
        }
        match words.next()? {
            "translate_off" => Some(Kind::TranslateOff),
            "translate_on" => Some(Kind::TranslateOn),
            _ => None,
        }
    }

    fn attribute(&mut self) -> Option<Kind> {
        let inside = &self.rest()[2..];
        if self.attributes_end && !inside.trim_start().starts_with(')') {
            if let Some(length) = inside.find("*)") {
                let names_image = image_name(&inside[..length]).is_some();
                self.full_case |= inside[..length].contains("full_case");
                self.at += length + 4;
                return names_image.then_some(Kind::Image);
            }
            self.attributes_end = false;
        }
        self.take(1, Kind::Symbol)
    }

    fn string(&mut self) -> Kind {
        self.at += 1;
        loop {
            self.skip(|byte| !matches!(byte, b'"' | b'\\' | b'\n'));
            match (self.peek(0), self.peek(1)) {
                (b'"', _) => {
                    self.at += 1;
                    return Kind::String;
                }
                (b'\\', b'"')
                    if may_be_cut_character(&self.text[..self.at]) && b",);".contains(&self.peek(2)) =>
                {
                    self.at += 1
                }
                (b'\\', b'"' | b'\\') => self.at += 2,
                (b'\\', _) => {
                    self.at += 1;
                    self.skip_line_end();
                }
                _ => return Kind::Invalid,
            }
        }
    }

    fn number(&mut self) -> Kind {
        let mut kind = Kind::Digits;
        self.skip(in_digits);
        if self.peek(0) == b'.' && self.peek(1).is_ascii_digit() {
            self.at += 1;
            self.skip(in_digits);
            kind = Kind::Real;
        }
        let sign = usize::from(matches!(self.peek(1), b'+' | b'-'));
        if matches!(self.peek(0), b'e' | b'E') && self.peek(1 + sign).is_ascii_digit() {
            self.at += 1 + sign;
            self.skip(in_digits);
            return Kind::Real;
        }
        let unit = match (self.peek(0), self.peek(1)) {
            (b's', _) => 1,
            (b'm' | b'u' | b'n' | b'p' | b'f', b's') => 2,
            _ => return kind,
        };
        if in_name(self.peek(unit)) {
            return kind;
        }
        self.at += unit;
        Kind::Real
    }

    fn apostrophe(&mut self) -> Kind {
        self.at += 1;
        if matches!(self.peek(0), b'0' | b'1' | b'x' | b'X' | b'z' | b'Z') && !in_name(self.peek(1)) {
            self.at += 1;
            return Kind::Fill;
        }
        let after = self.at;
        self.skip(is_blank);
        self.at += usize::from(matches!(self.peek(0), b's' | b'S'));
        let base = self.peek(0).to_ascii_lowercase();
        if !matches!(base, b'b' | b'o' | b'd' | b'h') {
            self.at = after;
            return Kind::Symbol;
        }
        self.at += 1;
        self.skip(is_blank);
        // In `a == 4'd1? b : c` the question mark is an operator, since no decimal number has one inside it.
        let wildcards = base != b'd' || self.peek(0) == b'?';
        self.skip(|byte| byte.is_ascii_alphanumeric() || byte == b'_' || wildcards && byte == b'?');
        Kind::Based
    }
}
