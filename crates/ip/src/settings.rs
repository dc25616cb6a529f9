//! The parameters of an instance, or the options in a core's file, read as whatever type is wanted.

use std::cell::Cell;
use std::fmt::Display;
use std::ops::RangeInclusive;

use netlist::Bits;
use num_bigint::BigUint;
use process::{Constant, Request};
use source::codes::project::{BAD_IP, UNSUPPORTED_IP};
use source::{Diagnostic, Span};

use crate::Result;

/// Parameters of many primitives that concern placement, voltages and the vendor's simulator.
const IRRELEVANT: &str = "LOC SIM_* MSGON XON IOSTANDARD CAPACITANCE DRIVE SLEW DIFF_TERM IBUF_* IFD_* DQS_BIAS \
    CCIO_EN LPM_TYPE LPM_HINT INTENDED_DEVICE_FAMILY DEVICE_FAMILY";

struct Setting {
    /// In upper case.
    name: String,
    value: Constant,
    is_read: Cell<bool>,
}

pub struct Settings {
    /// How messages call the cell.
    pub owner: String,
    span: Span,
    list: Vec<Setting>,
}

impl Settings {
    pub fn new(owner: String, span: Span, values: impl IntoIterator<Item = (String, Constant)>) -> Settings {
        let setting = |(name, value): (String, Constant)| Setting {
            name: name.to_ascii_uppercase(),
            value,
            is_read: false.into(),
        };
        Settings { owner, span, list: values.into_iter().map(setting).collect() }
    }

    pub fn of_instance(request: &Request) -> Settings {
        // Only the small cells are ever given a parameter by position, and that is their only one.
        let named = request.parameters.iter().enumerate().map(|(position, (name, value))| {
            let unnamed = || if position == 0 { "INIT".into() } else { format!("#{}", position + 1) };
            (name.clone().unwrap_or_else(unnamed), value.clone())
        });
        Settings::new(format!("`{}`", request.module), request.span, named)
    }

    /// Of two with one name, the later counts: a `defparam` overrides.
    fn get(&self, name: &str) -> Option<&Constant> {
        let named = self.list.iter().filter(|setting| setting.name.eq_ignore_ascii_case(name));
        named.inspect(|setting| setting.is_read.set(true)).last().map(|setting| &setting.value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// As it was written. A string that came through a Verilog parameter is a number by now.
    pub fn text(&self, name: &str) -> Option<String> {
        Some(match self.get(name)? {
            Constant::String(text) => text.trim().into(),
            Constant::Real(value) => value.to_string(),
            Constant::Bits { value, signed } => match as_text(value) {
                Some(text) if !signed => text,
                _ if *signed => value.to_i64().unwrap_or(i64::MAX).to_string(),
                _ => value.to_big().to_string(),
            },
        })
    }

    /// One of the words of `modelled`, of which the first is the default.
    pub fn choice(&self, name: &str, modelled: &'static str) -> Result<&'static str> {
        let mut words = modelled.split(' ');
        match self.text(name) {
            Some(text) => words.find(|word| word.eq_ignore_ascii_case(&text)).ok_or_else(|| {
                let known = modelled.replace(' ', ", ");
                self.unmodelled(format!("{name} = {text}")).help(format!("the model has {known}"))
            }),
            None => Ok(words.next().unwrap_or_default()),
        }
    }

    /// Whether it is `word`, which is not its default.
    pub fn is(&self, name: &str, word: &str) -> bool {
        self.text(name).is_some_and(|text| text.eq_ignore_ascii_case(word))
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool> {
        let Some(text) = self.text(name) else { return Ok(default) };
        match text.to_ascii_uppercase().as_str() {
            "TRUE" | "ON" | "YES" | "1" => Ok(true),
            "FALSE" | "OFF" | "NO" | "0" => Ok(false),
            _ => Err(self.invalid(name, "true or false")),
        }
    }

    /// Refuses each of these options if it is switched on.
    pub fn off(&self, names: &str) -> Result {
        for name in names.split_whitespace() {
            if self.flag(name, false)? {
                return Err(self.unmodelled(format!("the option {name}")));
            }
        }
        Ok(())
    }

    pub fn real(&self, name: &str, default: f64, range: RangeInclusive<f64>) -> Result<f64> {
        let value = match self.get(name) {
            None => return Ok(default),
            Some(Constant::Real(value)) => Some(*value),
            Some(Constant::String(text)) => text.trim().parse().ok(),
            Some(Constant::Bits { value, signed: true }) => value.to_i64().map(|value| value as f64),
            // "9930" as a Verilog parameter is far larger than any number that is meant as one.
            Some(Constant::Bits { value, .. }) => (value.to_u64().map(|value| value as f64))
                .filter(|value| range.contains(value) && *value < f64::from(0x30_3030))
                .or_else(|| as_text(value).and_then(|text| text.parse().ok()))
                .or_else(|| value.to_u64().map(|value| value as f64)),
        };
        let fault = || self.invalid(name, format!("a number from {} to {}", range.start(), range.end()));
        value.filter(|value| range.contains(value)).ok_or_else(fault)
    }

    pub fn integer(&self, name: &str, default: u32, range: RangeInclusive<u32>) -> Result<u32> {
        let value = self.real(name, default.into(), f64::from(*range.start())..=f64::from(*range.end()))?;
        if value.fract() == 0.0 { Ok(value as u32) } else { Err(self.invalid(name, "a whole number")) }
    }

    /// A number that has no default.
    pub fn required(&self, name: &str, range: RangeInclusive<u32>) -> Result<u32> {
        if !self.has(name) {
            return Err(self.bad(format!("does not set {name}")));
        }
        self.integer(name, 0, range)
    }

    /// A value of any width, cut to `width`. As a string, its digits are in `radix`.
    pub fn bits(&self, name: &str, width: u32, radix: u32) -> Result<Option<Bits>> {
        let value = match self.get(name) {
            None => return Ok(None),
            Some(Constant::Bits { value, .. }) => Some(value.resize(width)),
            Some(Constant::String(text)) if text.is_empty() || text.eq_ignore_ascii_case("UNUSED") => {
                return Ok(None);
            }
            Some(Constant::String(text)) => {
                let digits = text.trim().strip_prefix("0x").filter(|_| radix == 16).unwrap_or(text.trim());
                BigUint::parse_bytes(digits.as_bytes(), radix).map(|value| Bits::from_big(width, value))
            }
            Some(Constant::Real(_)) => None,
        };
        value.map(Some).ok_or_else(|| self.invalid(name, format!("a number in base {radix}")))
    }

    /// The same in hexadecimal, and 0 by default.
    pub fn hex(&self, name: &str, width: u32) -> Result<Bits> {
        Ok(self.bits(name, width, 16)?.unwrap_or_else(|| Bits::zero(width)))
    }

    /// Accepts parameters that make no difference to the logic. A pattern may have one `*`.
    pub fn ignore(&self, patterns: &str) {
        for setting in self.list.iter().filter(|setting| !setting.is_read.get()) {
            let fits = |pattern: &str| match pattern.split_once('*') {
                Some((start, end)) => setting.name.starts_with(start) && setting.name.ends_with(end),
                None => setting.name == pattern,
            };
            setting.is_read.set(patterns.split_whitespace().any(fits));
        }
    }

    /// A parameter that nothing has looked at might have changed the behaviour.
    pub fn refuse_unread(&self) -> Result {
        self.ignore(IRRELEVANT);
        match self.list.iter().find(|setting| !setting.is_read.get()) {
            Some(setting) => Err(self
                .unmodelled(format!("the parameter {}", setting.name))
                .help("check its spelling, or leave it out if the design can do without it")),
            None => Ok(()),
        }
    }

    pub fn unmodelled(&self, what: impl Display) -> Diagnostic {
        UNSUPPORTED_IP.at(self.span, format!("{} uses {what}, which Benchtop does not model", self.owner))
    }

    pub fn bad(&self, what: impl Display) -> Diagnostic {
        BAD_IP.at(self.span, format!("{} {what}", self.owner))
    }

    pub fn invalid(&self, name: &str, wanted: impl Display) -> Diagnostic {
        self.bad(format!("has {name} = {}, which must be {wanted}", self.text(name).unwrap_or_default()))
    }
}

/// The characters of a value that was a string literal of two or more.
fn as_text(value: &Bits) -> Option<String> {
    let bytes = value.to_big().to_bytes_be();
    let is_text =
        value.width().is_multiple_of(8) && bytes.len() > 1 && bytes.iter().all(|&byte| byte >= b' ');
    String::from_utf8(bytes).ok().filter(|_| is_text)
}
