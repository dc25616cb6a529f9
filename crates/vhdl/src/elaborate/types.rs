//! Types and subtypes, and how their values lie in bits.
//!
//! A vector has its leftmost element in the highest bit. Any other array is made of words, which may become a
//! memory, and has its lowest index in the lowest bits. A record has its first field in the highest bits. An array of
//! several dimensions is an array of arrays.

use std::fmt;
use std::rc::Rc;

use crate::syntax::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Range {
    pub left: i64,
    pub right: i64,
    pub ascending: bool,
}

impl Range {
    pub const fn up(left: i64, right: i64) -> Range {
        Range { left, right, ascending: true }
    }

    /// `length - 1 downto 0`.
    pub fn down(length: u64) -> Range {
        Range { left: length as i64 - 1, right: 0, ascending: false }
    }

    pub fn low(self) -> i64 {
        if self.ascending { self.left } else { self.right }
    }

    pub fn high(self) -> i64 {
        if self.ascending { self.right } else { self.left }
    }

    pub fn length(self) -> u64 {
        if self.high() < self.low() { 0 } else { self.high().abs_diff(self.low()).saturating_add(1) }
    }

    pub fn contains(self, value: i64) -> bool {
        (self.low()..=self.high()).contains(&value)
    }

    /// How far an index is from the left.
    pub fn offset(self, index: i64) -> Option<usize> {
        self.contains(index).then(|| index.abs_diff(self.left) as usize)
    }

    pub fn at(self, offset: i64) -> i64 {
        self.left.saturating_add(if self.ascending { offset } else { -offset })
    }

    /// With the same start and direction.
    pub fn with_length(self, length: u64) -> Range {
        Range { right: self.at(length as i64 - 1), ..self }
    }

    pub fn reversed(self) -> Range {
        Range { left: self.right, right: self.left, ascending: !self.ascending }
    }
}

impl fmt::Display for Range {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {} {}", self.left, if self.ascending { "to" } else { "downto" }, self.right)
    }
}

/// What all subtypes of one type share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Boolean,
    Bit,
    Logic,
    Character,
    /// All integer types are taken as one.
    Integer,
    Real,
    String,
    BitVector,
    LogicVector,
    /// The `unsigned` or `signed` of `numeric_std`, or of Synopsys's `std_logic_arith`.
    Number {
        signed: bool,
        synopsys: bool,
    },
    Line,
    Declared(u32),
}

/// The positions of some values of `std_logic`.
pub mod logic {
    pub const LETTERS: &[u8] = b"UX01ZWLH-";
    pub const ZERO: i64 = 2;
    pub const RELEASED: i64 = 4;
    pub const ANY: i64 = 8;

    /// The level that a value stands for, if it stands for one.
    pub fn level(position: i64) -> Option<bool> {
        matches!(position, 2 | 3 | 6 | 7).then_some(position % 2 == 1)
    }
}

#[derive(Clone, Debug)]
pub struct Type(Rc<Subtype>);

#[derive(Debug)]
pub struct Subtype {
    pub base: Base,
    pub name: Rc<str>,
    pub shape: Shape,
    /// Its bits in hardware: 0 if it has no elements or no bounds.
    pub width: u64,
    pub depth: usize,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Enumeration(Rc<[Name]>, Range),
    Integer(Range),
    Real,
    /// A whole number of its smallest unit.
    Physical,
    Array(Array),
    Record(Rc<[(Name, Type)]>),
    File,
    Unsupported(&'static str),
}

#[derive(Clone, Debug)]
pub struct Array {
    pub index: Type,
    pub range: Option<Range>,
    pub element: Type,
    pub is_vector: bool,
}

impl Array {
    /// No elements if it has no bounds.
    pub fn bounds(&self) -> Range {
        self.range.unwrap_or(Range::up(0, -1))
    }

    pub fn starts_high(&self) -> bool {
        self.is_vector || !self.bounds().ascending
    }
}

impl std::ops::Deref for Type {
    type Target = Subtype;

    fn deref(&self) -> &Subtype {
        &self.0
    }
}

fn bits_for(range: Range) -> u64 {
    process::index_width((range.left, range.right)).into()
}

impl Type {
    pub fn new(base: Base, name: impl Into<Rc<str>>, shape: Shape) -> Type {
        let (width, depth) = match &shape {
            Shape::Enumeration(..) if base == Base::Logic => (1, 0),
            Shape::Enumeration(literals, _) => (bits_for(Range::down(literals.len() as u64)), 0),
            Shape::Integer(range) => (bits_for(*range), 0),
            Shape::Array(array) => {
                (array.bounds().length().saturating_mul(array.element.width), array.element.depth + 1)
            }
            Shape::Record(fields) => fields.iter().fold((0u64, 0), |(width, depth), (_, field)| {
                (width.saturating_add(field.width), depth.max(field.depth + 1))
            }),
            Shape::Real | Shape::Physical => (64, 0),
            Shape::File | Shape::Unsupported(_) => (0, 0),
        };
        Type(Subtype { base, name: name.into(), shape, width, depth }.into())
    }

    pub fn reshaped(&self, shape: Shape) -> Type {
        Type::new(self.base, self.name.clone(), shape)
    }

    /// An array with these bounds, or a scalar with this range.
    pub fn with_range(&self, range: Range) -> Type {
        self.reshaped(match &self.shape {
            Shape::Array(array) => Shape::Array(Array { range: Some(range), ..array.clone() }),
            Shape::Enumeration(literals, _) => Shape::Enumeration(literals.clone(), range),
            Shape::Integer(_) => Shape::Integer(range),
            _ => return self.clone(),
        })
    }

    /// An array that takes its bounds from its value. Any other type stays as it is.
    pub fn unbounded(&self) -> Type {
        self.array()
            .map_or(self.clone(), |array| self.reshaped(Shape::Array(Array { range: None, ..array.clone() })))
    }

    pub fn array(&self) -> Option<&Array> {
        if let Shape::Array(array) = &self.shape { Some(array) } else { None }
    }

    /// The bounds of an array, or the values of a discrete type.
    pub fn range(&self) -> Option<Range> {
        match &self.shape {
            Shape::Array(array) => array.range,
            Shape::Enumeration(_, range) | Shape::Integer(range) => Some(*range),
            _ => None,
        }
    }

    pub fn length(&self) -> u64 {
        self.range().map_or(0, Range::length)
    }

    pub fn is_discrete(&self) -> bool {
        matches!(self.shape, Shape::Enumeration(..) | Shape::Integer(_))
    }

    pub fn is_bit(&self) -> bool {
        matches!(self.base, Base::Boolean | Base::Bit | Base::Logic)
    }

    /// An array of single bits, however it is stored.
    pub fn is_bits(&self) -> bool {
        self.array().is_some_and(|array| array.element.is_bit())
    }

    /// Whether its bits are in two's complement.
    pub fn is_signed(&self) -> bool {
        matches!(self.shape, Shape::Integer(range) if range.low() < 0)
    }

    /// The numbers that the bits of a discrete type can hold, which may be more than its range.
    pub fn capacity(&self) -> Range {
        let most = i64::MAX >> (63 - (self.width - u64::from(self.is_signed())).min(63));
        Range::up(if self.is_signed() { !most } else { 0 }, most)
    }

    fn all(&self, test: &impl Fn(&Type) -> bool) -> bool {
        test(self)
            && match &self.shape {
                Shape::Array(array) => array.element.all(test),
                Shape::Record(fields) => fields.iter().all(|(_, field)| field.all(test)),
                _ => true,
            }
    }

    pub fn is_bounded(&self) -> bool {
        self.all(&|ty| ty.array().is_none_or(|array| array.range.is_some()))
    }

    /// Whether wires can carry it.
    pub fn is_hardware(&self) -> bool {
        self.all(&|ty| ty.base != Base::Line && (ty.is_discrete() || ty.depth > 0))
    }

    /// Whether a value of one may stand where the other is wanted. The two packages' `unsigned` pass for each other.
    pub fn is_like(&self, other: &Type) -> bool {
        match (self.base, other.base) {
            (Base::Number { signed: a, .. }, Base::Number { signed: b, .. }) => a == b,
            (a, b) => a == b,
        }
    }

    /// Whether the same bits mean the same value in both.
    pub fn has_layout_of(&self, other: &Type) -> bool {
        self.width == other.width
            && match (self.array(), other.array()) {
                (Some(a), Some(b)) => {
                    a.starts_high() == b.starts_high() && a.element.has_layout_of(&b.element)
                }
                _ => self.is_signed() == other.is_signed(),
            }
    }

    /// The dimensions that a variable of this type has, and the type of one word.
    pub fn words(&self) -> (Vec<(i64, usize)>, &Type) {
        let (mut dimensions, mut word) = (Vec::new(), self);
        while let Some(array) = word.array().filter(|array| !array.is_vector) {
            dimensions.push((array.bounds().low(), array.bounds().length() as usize));
            word = &array.element;
        }
        (dimensions, word)
    }

    /// The position of the literal with this key.
    pub fn position(&self, key: &str) -> Option<i64> {
        let Shape::Enumeration(literals, _) = &self.shape else { return None };
        literals.iter().position(|literal| *literal.key == *key).map(|position| position as i64)
    }

    /// The position of a character of a string.
    pub fn position_of(&self, letter: u8) -> Option<i64> {
        match self.base {
            Base::Character => Some(letter.into()),
            Base::Bit => matches!(letter, b'0' | b'1').then(|| (letter - b'0').into()),
            Base::Logic if matches!(letter, b'0' | b'1') => Some(logic::ZERO + i64::from(letter - b'0')),
            Base::Logic => logic::LETTERS.iter().position(|&known| known == letter).map(|at| at as i64),
            _ => self.position(&format!("'{}'", char::from(letter))),
        }
    }

    /// A value of a discrete type, as it is written.
    pub fn image(&self, value: i64) -> String {
        match &self.shape {
            Shape::Enumeration(literals, _) if let Some(name) = literals.get(value as usize) => {
                name.key.to_string()
            }
            _ => value.to_string(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.array().and_then(|array| array.range) {
            Some(range) if !matches!(self.base, Base::Declared(_)) => write!(out, "`{}({range})`", self.name),
            _ => write!(out, "`{}`", self.name),
        }
    }
}
