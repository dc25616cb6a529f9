//! The procedures of the built-in packages: reading text files into constants, and `uniform`.
//!
//! A file's value is its number in `Elaborator::files` and the number of its next line. A line's is its characters.

use source::Span;
use source::codes::vhdl::{BAD_CONNECTION, BAD_MEMORY_FILE};

use super::math;
use crate::elaborate::behaviour::Argument;
use crate::elaborate::names::{Meaning, Reference};
use crate::elaborate::types::{Base, Shape, Type};
use crate::elaborate::value::{Const, Value};
use crate::elaborate::{Built, Elaborator, Failed, FrontEnd};
use crate::syntax::Expr;

/// Whether a procedure matters only to a simulator's console.
pub fn only_prints(name: &str) -> bool {
    matches!(
        name,
        "write" | "writeline" | "hwrite" | "owrite" | "deallocate" | "file_close" | "stop" | "finish"
    )
}

/// The value at the start of a line, and what is left of the line. A vector has `each` bits in a digit.
fn scan<'l>(line: &'l str, ty: &Type, each: u32) -> Option<(Const, &'l str)> {
    let mut letters =
        if matches!(ty.base, Base::Character | Base::String) { line } else { line.trim_start() }.chars();
    let rest = letters.as_str();
    let (word, after) =
        rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && !"+-._".contains(c)).unwrap_or(rest.len()));
    let mut letter = |ty: &Type| ty.position_of(letters.next()?.try_into().ok()?).map(Const::Int);
    let value = match (&ty.shape, ty.base) {
        (_, Base::Integer) => return Some((Const::Int(word.replace('_', "").parse().ok()?), after)),
        (_, Base::Real) => return Some((Const::Real(word.parse().ok()?), after)),
        (_, Base::Boolean) => return Some((Const::Int(ty.position(&word.to_lowercase())?), after)),
        (_, Base::Bit | Base::Logic | Base::Character) => letter(ty)?,
        (Shape::Array(array), _) if each == 1 && !word.contains('_') || ty.base == Base::String => {
            (0..ty.length()).map(|_| letter(&array.element)).collect::<Option<_>>()?
        }
        (Shape::Array(array), _) if ty.is_bits() => {
            let (length, mut bits) = (ty.length() as usize, Vec::new());
            while bits.len() < length {
                let digit = letters.find(|&c| c != '_')?.to_digit(1 << each)?;
                bits.extend((0..each).rev().map(|bit| b'0' + (digit >> bit & 1) as u8));
            }
            bits[bits.len() - length..]
                .iter()
                .map(|&bit| array.element.position_of(bit).map(Const::Int))
                .collect::<Option<_>>()?
        }
        _ => return None,
    };
    Some((value, letters.as_str()))
}

impl<'a> Elaborator<'a> {
    pub(in crate::elaborate) fn open_file(&mut self, name: &'a Expr) -> Built<Const> {
        let text = self.constant_as(name, &self.standard.string.clone())?.text();
        self.open_named(&text, name.span)
    }

    fn open_named(&mut self, name: &str, span: Span) -> Built<Const> {
        let file =
            self.build.finder.find(self.build.sources, name, span).map_err(|fault| self.report(fault))?;
        let text = self.build.sources.text(file);
        self.spend_on_constants((text.len() / 16 + text.lines().count()) as u64, span)?;
        self.files.push(self.build.sources.text(file).lines().map(String::from).collect());
        Ok([self.files.len() as i64 - 1, 0].into_iter().map(Const::Int).collect())
    }

    fn variable(&mut self, argument: &Argument<'a>) -> Built<Reference> {
        match &argument.meaning {
            Meaning::Object(reference) => Ok(reference.clone()),
            _ => self.fail(
                &BAD_CONNECTION,
                argument.span,
                "a variable or a file is needed here",
                "declare one, and pass it",
            ),
        }
    }

    fn get(&mut self, argument: &Argument<'a>) -> Built<Const> {
        let value = self
            .operand_of(argument.meaning.clone(), argument.span)
            .and_then(|operand| self.alone(operand))?;
        self.need_constant(value)
    }

    fn set(&mut self, argument: &Argument<'a>, value: Const, is_right: impl Fn(&Type) -> bool) -> Built<()> {
        let (target, span) = (self.variable(argument)?, argument.span);
        if !is_right(&target.ty) {
            return self.fail(
                &BAD_CONNECTION,
                span,
                format!("this cannot be {}", target.ty),
                "check the order and the types of the arguments",
            );
        }
        self.assign(&target, Value::known(value, &target.ty, span), span, span)
    }

    /// The number of an open file, and that of its next line.
    fn place(&mut self, file: &Argument<'a>) -> Built<(usize, usize)> {
        let is_file = matches!(self.variable(file)?.ty.shape, Shape::File);
        match self.get(file)?.items() {
            [number, line] if is_file => Ok((number.int() as usize, line.int() as usize)),
            _ => self.fail(
                &BAD_MEMORY_FILE,
                file.span,
                "this is not a file that is open for reading",
                "declare it as in `file f : text open read_mode is \"rom.txt\";`",
            ),
        }
    }

    pub(super) fn is_at_end(&mut self, file: &Argument<'a>) -> Built<Value> {
        let (number, line) = self.place(file)?;
        Ok(self.boolean(line >= self.files[number].len(), file.span))
    }

    pub(in crate::elaborate) fn built_in_procedure(
        &mut self,
        name: &str,
        arguments: Vec<Argument<'a>>,
        span: Span,
    ) -> Built<()> {
        let is = |base| move |ty: &Type| ty.base == base;
        let is_file = |ty: &Type| matches!(ty.shape, Shape::File);
        match (name, &arguments[..]) {
            _ if only_prints(name) => Ok(()),
            ("readline", [file, line]) => {
                let (number, next) = self.place(file)?;
                let Some(text) = self.files[number].get(next).map(|text| Const::of_text(text)) else {
                    let help = "add the missing lines, or stop at the end with `exit when endfile(f);`";
                    return self.fail(
                        &BAD_MEMORY_FILE,
                        span,
                        format!("the file has only {next} line(s)"),
                        help,
                    );
                };
                self.set(
                    file,
                    [number, next + 1].into_iter().map(|at| Const::Int(at as i64)).collect(),
                    is_file,
                )?;
                self.set(line, text, is(Base::Line))
            }
            ("read" | "bread" | "oread" | "hread", [line, target, good @ ..]) if good.len() < 2 => {
                let (text, ty) = (self.get(line)?.text(), self.variable(target)?.ty);
                self.spend_on_constants(text.len() as u64 / 16, span)?;
                let scanned = scan(
                    &text,
                    &ty,
                    match name {
                        "hread" => 4,
                        "oread" => 3,
                        _ => 1,
                    },
                );
                good.iter().try_for_each(|good| {
                    self.set(good, Const::Int(scanned.is_some().into()), is(Base::Boolean))
                })?;
                match scanned {
                    Some((value, rest)) => self
                        .set(target, value, |ty| ty.base != Base::Line)
                        .and_then(|()| self.set(line, Const::of_text(rest), is(Base::Line))),
                    None if !good.is_empty() => Ok(()),
                    None => {
                        let message = format!(
                            "the line `{}` does not start with a value of type {ty}",
                            text.chars().take(60).collect::<String>()
                        );
                        self.fail(
                            &BAD_MEMORY_FILE,
                            span,
                            message,
                            "check the file; `read` takes binary digits, and `hread` hexadecimal ones",
                        )
                    }
                }
            }
            ("file_open", [first, rest @ ..]) if !rest.is_empty() => {
                let has_status = !is_file(&self.variable(first)?.ty);
                let [file, path, kind @ ..] = &arguments[usize::from(has_status)..] else {
                    return self.unsupported(span, "this form of `file_open`");
                };
                if has_status {
                    self.set(first, Const::Int(0), Type::is_discrete)?;
                }
                if kind.first().map(|kind| self.get(kind)).transpose()?.is_some_and(|kind| kind.int() != 0) {
                    return Ok(());
                }
                let string = self.standard.string.clone();
                let name = self
                    .operand_of(path.meaning.clone(), path.span)
                    .and_then(|name| self.settle(name, &string))?;
                let opened =
                    self.need_constant(name).and_then(|name| self.open_named(&name.text(), path.span))?;
                self.set(file, opened, is_file)
            }
            ("uniform", [first, second, result]) => {
                let (seeds, number) = math::uniform([self.get(first)?.int(), self.get(second)?.int()]);
                self.set(first, Const::Int(seeds[0]), is(Base::Integer))?;
                self.set(second, Const::Int(seeds[1]), is(Base::Integer))?;
                self.set(result, Const::Real(number), is(Base::Real))
            }
            _ => {
                self.report(
                    BAD_CONNECTION
                        .at(span, format!("no procedure `{name}` takes these arguments"))
                        .help("check their number and order"),
                );
                Err(Failed)
            }
        }
    }
}
