//! Numbers and strings.

use netlist::Bits;
use num_bigint::BigUint;
use source::Span;
use source::codes::verilog::{OVERSIZE_LITERAL, SYNTAX};

use super::{Parsed, Parser};
use crate::lex::Kind;
use crate::limits;
use crate::syntax::{ExprKind, Number, Size, Unknown};

impl Parser<'_> {
    pub(super) fn number(&mut self) -> Parsed<ExprKind> {
        let (kind, text, start) = (self.kind(), self.text(), self.bump());
        let number = match kind {
            Kind::Real => {
                let digits = text.trim_end_matches(|letter: char| letter.is_alphabetic()).replace('_', "");
                return Ok(ExprKind::Real(digits.parse().unwrap_or_default()));
            }
            Kind::Fill => Number { size: Size::Fill, ..self.digits(start, Some(1), 2, &text[1..])? },
            Kind::Based => self.based(start, None, text)?,
            _ if self.kind() == Kind::Based => {
                let digits = text.bytes().filter(u8::is_ascii_digit).map(|digit| u32::from(digit - b'0'));
                let size = digits.fold(0u32, |size, digit| size.saturating_mul(10).saturating_add(digit));
                let based = self.text();
                self.bump();
                self.based(start, Some(size), based)?
            }
            _ => {
                let number = self.digits(start, None, 10, text)?;
                // A plain number stays positive when it is too large for 32 bits.
                let width = if number.value.significant() > 31 { number.value.width() + 1 } else { 32 };
                Number { value: number.value.resize(width), signed: true, ..number }
            }
        };
        Ok(ExprKind::Number(number))
    }

    fn based(&mut self, start: Span, size: Option<u32>, text: &str) -> Parsed<Number> {
        let text = text[1..].trim_start();
        let signed = text.starts_with(['s', 'S']);
        let (base, digits) = text[usize::from(signed)..].split_at(1);
        let radix = match base {
            "b" | "B" => 2,
            "o" | "O" => 8,
            "d" | "D" => 10,
            _ => 16,
        };
        let mut joined = String::new();
        let mut digits = digits.trim_start();
        if digits.is_empty() {
            // The digits come from a macro or the next line, and were scanned as numbers and names.
            while matches!(self.kind(), Kind::Digits | Kind::Name | Kind::Real)
                && (joined.is_empty() || !self.token(0).spaced)
            {
                joined.push_str(self.text());
                self.bump();
            }
            digits = &joined;
        }
        Ok(Number { signed, ..self.digits(self.since(start), size, radix, digits)? })
    }

    fn digits(&mut self, span: Span, size: Option<u32>, radix: u32, text: &str) -> Parsed<Number> {
        let digits = || text.chars().filter(|&digit| digit != '_').map(|digit| digit.to_ascii_lowercase());
        let is_unknown = |digit| matches!(digit, 'x' | 'z' | '?');
        let count = digits().count();
        let allowed = |digit: char| digit.is_digit(radix) || is_unknown(digit) && (radix != 10 || count == 1);
        if let Some(bad) = digits().find(|&digit| !allowed(digit)) {
            let fault = SYNTAX.at(span, format!("`{bad}` is not a digit in base {radix}"));
            return Err(
                self.fail(fault.help("`'b` is binary, `'o` octal, `'d` decimal and `'h` hexadecimal"))
            );
        }
        if size == Some(0) {
            let fault = OVERSIZE_LITERAL.at(span, "a number cannot have 0 bits, so its size is ignored");
            self.warn(fault.help("the number before the `'` is the count of bits, as in `1'b0`"));
            return self.digits(span, None, radix, text);
        }
        if count == 0 {
            let fault = SYNTAX.at(span, "a number needs at least one digit");
            return Err(self.fail(fault.help("write the size, the base and the digits, as in `8'hff`")));
        }
        let digit_bits = radix.next_power_of_two().ilog2();
        let written = (count as u64 * u64::from(digit_bits)).min(u32::MAX.into()) as u32;
        if size.unwrap_or(0).max(written) > limits::WIDTH {
            return Err(self.fail(limits::exceeded(span, "this number has too many bits", limits::WIDTH)));
        }
        let read = |value: &dyn Fn(char) -> u32| {
            if written <= 64 {
                let whole =
                    digits().fold(0, |whole, digit| whole * u64::from(radix) + u64::from(value(digit)));
                return Bits::new(written, whole);
            }
            let values: Vec<u8> = digits().map(|digit| value(digit) as u8).collect();
            Bits::from_big(written, BigUint::from_radix_be(&values, radix).unwrap_or_default())
        };
        let value = read(&|digit| digit.to_digit(radix).unwrap_or(0));
        let width = size.unwrap_or(value.significant().max(32));
        if value.significant() > width {
            let needed = value.significant();
            let fault = OVERSIZE_LITERAL.at(span, format!("this number needs {needed} bits but has {width}"));
            self.warn(fault.help(format!("its top bits are dropped; to keep them, make its size {needed}")));
        }
        // A leading `x` or `z` fills the bits above the digits.
        let mask = |marks: &[char]| {
            read(&|digit| if marks.contains(&digit) { (1 << digit_bits) - 1 } else { 0 }).resize_signed(width)
        };
        let unknown =
            digits().any(is_unknown).then(|| Box::new(Unknown { x: mask(&['x']), z: mask(&['z', '?']) }));
        let size = if size.is_some() { Size::Stated } else { Size::Unsized };
        Ok(Number { value: value.resize(width), unknown, signed: false, size })
    }

    pub(super) fn string(&mut self) -> ExprKind {
        let text = self.text().as_bytes();
        self.bump();
        let mut rest = &text[1..text.len() - 1];
        let mut bytes = Vec::new();
        let code = |rest: &mut &[u8], radix: u32, most: usize| {
            let digits = rest.iter().take(most).map_while(|&digit| char::from(digit).to_digit(radix));
            let (count, code) = digits.fold((0, 0), |(count, code), digit| (count + 1, code * radix + digit));
            *rest = &rest[count..];
            code as u8
        };
        while let Some(&byte) = rest.split_off_first() {
            if byte != b'\\' {
                bytes.push(byte);
            } else if matches!(rest.first(), Some(b'0'..=b'7')) {
                bytes.push(code(&mut rest, 8, 3));
            } else {
                match rest.split_off_first() {
                    Some(b'n') => bytes.push(b'\n'),
                    Some(b'r') => bytes.push(b'\r'),
                    Some(b't') => bytes.push(b'\t'),
                    Some(b'a') => bytes.push(7),
                    Some(b'v') => bytes.push(11),
                    Some(b'f') => bytes.push(12),
                    Some(b'x') => bytes.push(code(&mut rest, 16, 2)),
                    Some(b'\n') | None => {}
                    Some(&other) => bytes.push(other),
                }
            }
        }
        ExprKind::String { bytes: bytes.into(), spelled: self.spellings.of(&self.tokens[self.at - 1]).into() }
    }
}
