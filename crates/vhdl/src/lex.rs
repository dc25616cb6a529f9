//! Text to tokens. Comments, and what lies between `translate_off` and `translate_on`, are left out.

use std::rc::Rc;

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};
use source::{FileId, Span};

use crate::limits;

/// Those of VHDL-93. The words that VHDL-2008 adds are still names in older designs.
const KEYWORDS: &str = "abs access after alias all and architecture array assert attribute begin block body \
    buffer bus case component configuration constant disconnect downto else elsif end entity exit file for \
    function generate generic group guarded if impure in inertial inout is label library linkage literal loop \
    map mod nand new next nor not null of on open or others out package port postponed procedure process pure \
    range record register reject rem report return rol ror select severity shared signal sla sll sra srl \
    subtype then to transport type unaffected units until use variable wait when while with xnor xor";
/// The longest first.
const SYMBOLS: [&str; 34] = [
    "?/=", "?<=", "?>=", "=>", "**", ":=", "/=", ">=", "<=", "<>", "??", "?=", "?<", "?>", "<<", ">>", "(",
    ")", ",", ";", ":", ".", "&", "'", "*", "+", "-", "/", "<", "=", ">", "|", "[", "]",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A keyword or a symbol.
    Fixed(&'static str),
    /// An identifier: its key and its text.
    Word(Rc<str>, Rc<str>),
    /// With its quotes.
    Character(Rc<str>),
    Text(Rc<[u8]>),
    Integer(i64),
    Real(f64),
    /// What is wrong, and a likely fix.
    Bad(&'static str, &'static str),
    /// A string with more elements than any vector may have.
    TooLong,
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    keywords: FxHashSet<&'static str>,
    words: FxHashMap<&'a str, Kind>,
}

/// The last token is [`Kind::End`]. It stops one token past the limit.
pub fn lex(file: FileId, text: &str) -> Vec<Token> {
    let keywords = KEYWORDS.split_whitespace().collect();
    let mut scanner = Scanner { text, at: 0, keywords, words: FxHashMap::default() };
    let (mut tokens, mut is_off) = (Vec::<Token>::new(), false);
    loop {
        // Latin-1's no-break space is a space in VHDL, and is not UTF-8.
        scanner.take(|c| c.is_whitespace() || c.is_control() || matches!(c, '\u{feff}' | '\u{fffd}'));
        let (start, rest) = (scanner.at, scanner.rest());
        if rest.is_empty() || tokens.len() > limits::TOKENS {
            let end = tokens.last().map_or(0, |last| last.span.end as usize);
            tokens.push(Token { kind: Kind::End, span: Span::new(file, end..end) });
            return tokens;
        } else if rest.starts_with("--") {
            is_off = switch(scanner.take(|c| c != '\n')).unwrap_or(is_off);
        } else if let Some(length) = rest.strip_prefix("/*").and_then(|rest| rest.find("*/")) {
            scanner.at += length + 4;
        } else {
            let follows_name = tokens
                .last()
                .is_some_and(|last| matches!(last.kind, Kind::Word(..) | Kind::Fixed(")" | "]" | "all")));
            let kind = scanner.token(follows_name);
            if !is_off {
                tokens.push(Token { kind, span: Span::new(file, start..scanner.at) });
            }
        }
    }
}

/// Whether a comment switches synthesis off, or on.
fn switch(comment: &str) -> Option<bool> {
    let mut words = comment.trim_start_matches('-').split_whitespace();
    let is = |word: &str, known: &[&str]| known.iter().any(|known| known.eq_ignore_ascii_case(word));
    words
        .next()
        .filter(|tool| is(tool, &["synthesis", "pragma", "synopsys", "xilinx", "altera", "rtl_synthesis"]))?;
    let word = words.next()?;
    let is_off = is(word, &["translate_off", "synthesis_off", "off"]);
    (is_off || is(word, &["translate_on", "synthesis_on", "on"])).then_some(is_off)
}

fn is_too_long(text: &str) -> bool {
    text.len() as u64 > limits::WIDTH
}

/// A character as VHDL's type `character` has it.
fn latin1(c: char) -> u8 {
    u8::try_from(c).unwrap_or(b'?')
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn eat(&mut self, c: char) -> bool {
        let is_there = self.rest().starts_with(c);
        self.at += usize::from(is_there);
        is_there
    }

    fn token(&mut self, follows_name: bool) -> Kind {
        let rest = self.rest();
        let mut chars = rest.chars();
        let first = chars.next().unwrap_or_default();
        if let Some(kind) = self.bit_string() {
            return kind;
        }
        match (first, chars.next(), chars.next()) {
            ('0'..='9', ..) => self.number().unwrap_or(Kind::Bad(
                "this number is malformed or too large",
                "write it as in `1_000`, `1.5e3` or `16#FF#`; for a wide value use a bit string such as `x\"FF\"`",
            )),
            ('"', ..) => self.quoted('"').map_or(
                Kind::Bad("this string does not end on its line", "close it with `\"`"),
                |text| if is_too_long(&text) { Kind::TooLong } else { Kind::Text(text.chars().map(latin1).collect()) },
            ),
            ('\\', ..) => self.quoted('\\').map_or(Kind::Bad("this name does not end", "close it with `\\`"), |text| {
                Kind::Word(format!("\\{text}").into(), text.into())
            }),
            ('\'', Some(c), Some('\'')) if !(follows_name && c == '(') => {
                self.at += 2 + c.len_utf8();
                Kind::Character(format!("'{}'", char::from(latin1(c))).into())
            }
            ('/', Some('*'), _) => {
                self.at = self.text.len();
                Kind::Bad("this comment does not end", "close it with `*/`")
            }
            _ if first.is_alphabetic() => self.word(),
            _ => {
                let symbol = SYMBOLS.into_iter().chain(["?"]).find(|symbol| rest.starts_with(symbol));
                self.at += symbol.map_or(first.len_utf8(), str::len);
                symbol.map(Kind::Fixed).unwrap_or(match first {
                    '!' => Kind::Bad("VHDL has no `!`", "write `/=` for \"is not equal\", and `not` to invert"),
                    _ => Kind::Bad("this character has no meaning in VHDL", "remove it, or start a comment with `--`"),
                })
            }
        }
    }

    fn word(&mut self) -> Kind {
        let text = self.take(|c| c.is_alphanumeric() || c == '_');
        let kind = self.words.entry(text).or_insert_with(|| {
            let key = text.to_lowercase();
            self.keywords
                .get(key.as_str())
                .map_or_else(|| Kind::Word(key.as_str().into(), text.into()), |word| Kind::Fixed(word))
        });
        kind.clone()
    }

    /// A doubled quote stands for one.
    fn quoted(&mut self, quote: char) -> Option<String> {
        let mut text = String::new();
        self.eat(quote);
        loop {
            text += self.take(|c| c != quote && c != '\n');
            self.eat(quote).then_some(())?;
            if !self.eat(quote) {
                return Some(text);
            }
            text.push(quote);
        }
    }

    fn number(&mut self) -> Option<Kind> {
        let digits = |this: &mut Self, radix| this.take(|c| c.is_digit(radix) || c == '_').replace('_', "");
        let (mut whole, mut radix) = (digits(self, 10), 10);
        let is_based = self.eat('#');
        if is_based {
            radix = whole.parse().ok().filter(|radix| (2..=16).contains(radix))?;
            whole = digits(self, radix);
        }
        let fraction = self.eat('.').then(|| digits(self, radix));
        (!is_based || self.eat('#')).then_some(())?;
        let mut exponent = 0;
        if let [b'e' | b'E', b'0'..=b'9' | b'+' | b'-', ..] = self.rest().as_bytes() {
            self.at += 1;
            let sign = if !self.eat('+') && self.eat('-') { -1 } else { 1 };
            exponent = sign * digits(self, 10).parse::<i32>().ok()?;
        }
        Some(match fraction {
            None => {
                let scale = i64::from(radix).checked_pow(exponent.try_into().ok()?)?;
                Kind::Integer(i64::from_str_radix(&whole, radix).ok()?.checked_mul(scale)?)
            }
            Some(fraction) if radix == 10 => {
                Kind::Real(format!("{whole}.{fraction}e{exponent}").parse().ok()?)
            }
            Some(fraction) => {
                let mantissa = u128::from_str_radix(&(whole + &fraction), radix).ok()? as f64;
                Kind::Real(mantissa * f64::from(radix).powi(exponent.checked_sub(fraction.len() as i32)?))
            }
        })
    }

    /// Such as `x"A5"` or `12sb"101"`.
    fn bit_string(&mut self) -> Option<Kind> {
        let start = self.at;
        let (size, base) = (self.take(|c| c.is_ascii_digit()), self.take(|c| "usboxdUSBOXD".contains(c)));
        let base = if self.rest().starts_with('"') { base.to_ascii_lowercase() } else { String::new() };
        let radix = base.strip_prefix(['u', 's']).unwrap_or(&base);
        if !matches!(radix, "b" | "o" | "x" | "d") {
            self.at = start;
            return None;
        }
        let digits = self.quoted('"').map(|digits| digits.replace('_', ""));
        if digits.as_deref().is_some_and(is_too_long) {
            return Some(Kind::TooLong);
        }
        let bits = digits.and_then(|digits| spell(&digits, radix, size, base.starts_with('s')));
        Some(bits.map_or(
            Kind::Bad(
                "this bit string is malformed",
                "check its digits against its base, and that they fit its size",
            ),
            |bits| Kind::Text(bits.into()),
        ))
    }
}

fn spell(digits: &str, radix: &str, size: &str, is_signed: bool) -> Option<Vec<u8>> {
    let mut bits = Vec::new();
    if radix == "d" {
        bits = BigUint::parse_bytes(digits.as_bytes(), 10)
            .filter(|_| digits.len() < 10_000)?
            .to_str_radix(2)
            .into_bytes();
    } else {
        let each = match radix {
            "b" => 1,
            "o" => 3,
            _ => 4,
        };
        for digit in digits.chars() {
            match digit.to_digit(1 << each) {
                Some(value) => bits.extend((0..each).rev().map(|bit| b'0' + (value >> bit & 1) as u8)),
                None if digit.is_ascii_digit() => return None,
                None => bits.extend((0..each).map(|_| latin1(digit))),
            }
        }
    }
    if size.is_empty() {
        return Some(bits);
    }
    let size = size.parse().ok().filter(|&size| size as u64 <= limits::WIDTH)?;
    let extra = bits.len().saturating_sub(size);
    let fill = if is_signed { *bits.get(extra)? } else { b'0' };
    bits.drain(..extra).all(|bit| bit == fill).then_some(())?;
    bits.splice(0..0, vec![fill; size - bits.len()]);
    Some(bits)
}
