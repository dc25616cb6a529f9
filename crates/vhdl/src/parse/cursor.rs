//! Moving through the tokens, and saying what was expected.

use process::Use;
use source::codes::vhdl::SYNTAX;
use source::{Diagnostic, Span};

use crate::lex::{Kind, Token};
use crate::limits;
use crate::syntax::Name;

pub type Parsed<T> = Result<T, Box<Diagnostic>>;

pub struct Parser<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
    pub at: usize,
    pub depth: usize,
    /// Of the unit in hand.
    pub uses: Vec<Use>,
    /// The faults in it that parsing could go on after.
    pub faults: Vec<Diagnostic>,
}

impl Parser<'_> {
    pub fn ahead(&self, distance: usize) -> &Kind {
        &self.tokens[(self.at + distance).min(self.tokens.len() - 1)].kind
    }

    /// The keyword or symbol so far ahead, or nothing.
    pub fn fixed(&self, distance: usize) -> &'static str {
        if let Kind::Fixed(text) = self.ahead(distance) { text } else { "" }
    }

    pub fn span(&self) -> Span {
        self.tokens[self.at].span
    }

    /// From `start` to the last token that was taken.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at.saturating_sub(1)].span)
    }

    pub fn advance(&mut self) {
        self.at = (self.at + 1).min(self.tokens.len() - 1);
    }

    /// Also for the words that only VHDL-2008 reserves.
    pub fn is(&self, text: &str) -> bool {
        match self.ahead(0) {
            Kind::Fixed(fixed) => *fixed == text,
            Kind::Word(key, _) => **key == *text,
            _ => false,
        }
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_there = self.is(text);
        self.at += usize::from(is_there);
        is_there
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) {
            return Ok(());
        }
        let last = self.tokens[self.at.saturating_sub(1)].span;
        let gap = self.text.get(last.end as usize..self.span().start as usize).unwrap_or_default();
        if matches!(text, ";" | "then" | "is")
            && gap.contains('\n')
            && !matches!(self.ahead(0), Kind::Bad(..) | Kind::TooLong)
        {
            let fault =
                SYNTAX.at(last, format!("expected `{text}` after this")).help(format!("add `{text}`"));
            if self.faults.len() >= limits::ERRORS {
                return Err(fault.into());
            }
            self.faults.push(fault);
            return Ok(());
        }
        Err(self.expected(&format!("`{text}`")))
    }

    pub fn expected(&self, what: &str) -> Box<Diagnostic> {
        let span = self.span();
        let found = match self.ahead(0) {
            Kind::TooLong => return limits::exceeded(span, "this string is too long", limits::WIDTH).into(),
            Kind::Bad(message, help) => return SYNTAX.at(span, *message).help(*help).into(),
            Kind::End => "the end of the file".into(),
            _ => format!("`{}`", self.text[span.range()].chars().take(40).collect::<String>()),
        };
        let before = self.at.checked_sub(1).map(|at| &self.tokens[at].kind);
        let help = match (before, self.fixed(0)) {
            (Some(Kind::Fixed("=")), "=") => "VHDL compares with a single `=`".into(),
            (Some(Kind::Fixed("&")), "&") | (_, "|") => "write `and` and `or` for logic".into(),
            (Some(Kind::Fixed(last @ (";" | ","))), ")") => format!("remove the `{last}` before it"),
            (Some(Kind::Fixed("end")), _) if what == "`if`" => {
                "an `if` above is still open; `else if` needs an `end if` of its own, and `elsif` does not"
                    .into()
            }
            (_, "=") if what.contains("<=") => "assign a signal with `<=`, and a variable with `:=`".into(),
            (_, word) if what == "a name" && word.starts_with(char::is_alphabetic) => {
                format!("`{word}` is a reserved word; choose another name")
            }
            _ => format!("write {what} here, or look for a slip just before"),
        };
        SYNTAX.at(span, format!("expected {what}, found {found}")).help(help).into()
    }

    pub fn try_name(&mut self) -> Option<Name> {
        let Kind::Word(key, text) = self.ahead(0) else { return None };
        let name = Name { key: key.clone(), text: text.clone(), span: self.span() };
        self.advance();
        Some(name)
    }

    pub fn name(&mut self) -> Parsed<Name> {
        self.try_name().ok_or_else(|| self.expected("a name"))
    }

    /// A name, a character or an operator in quotes.
    pub fn designator(&mut self) -> Parsed<Name> {
        let key = match self.ahead(0) {
            Kind::Character(text) => text.clone(),
            Kind::Text(text) => String::from_utf8_lossy(text).to_lowercase().into(),
            _ => return self.name(),
        };
        let name = Name { text: key.clone(), key, span: self.span() };
        self.advance();
        Ok(name)
    }

    /// `name :`.
    pub fn label(&mut self) -> Option<Name> {
        let label = (self.fixed(1) == ":").then(|| self.try_name()).flatten()?;
        self.advance();
        Some(label)
    }

    pub fn list<T>(
        &mut self,
        separator: &str,
        mut each: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = vec![each(self)?];
        while self.eat(separator) {
            items.push(each(self)?);
        }
        Ok(items)
    }

    pub fn bracketed<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.expect("(")?;
        let result = inner(self)?;
        self.expect(")").map(|()| result)
    }

    /// What follows `keyword`, if that comes next.
    pub fn after<T>(
        &mut self,
        keyword: &str,
        inner: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        self.eat(keyword).then(|| inner(self)).transpose()
    }

    /// `end`, the words that must and that may follow it, a name, and `;`.
    pub fn end(&mut self, needed: &str, allowed: &[&str]) -> Parsed<()> {
        self.expect("end")?;
        self.eat("postponed");
        if !needed.is_empty() {
            self.expect(needed)?;
        }
        allowed.iter().for_each(|word| _ = self.eat(word));
        if self.fixed(1) == ";" && matches!(self.ahead(0), Kind::Word(..) | Kind::Text(_)) {
            self.advance();
        }
        self.expect(";")
    }

    /// Up to the next `;` outside brackets, which stays.
    pub fn skip_clause(&mut self) {
        let mut open = 0usize;
        while *self.ahead(0) != Kind::End && !(open == 0 && self.is(";")) {
            open = (open + usize::from(self.is("("))).saturating_sub(usize::from(self.is(")")));
            self.advance();
        }
    }

    pub fn check_depth(&self, more: usize) -> Parsed<()> {
        if self.depth + more > limits::NESTING {
            return Err(
                limits::exceeded(self.span(), "too many things are nested here", limits::NESTING).into()
            );
        }
        Ok(())
    }

    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.check_depth(1)?;
        self.depth += 1;
        let result = limits::with_stack(|| inner(self));
        self.depth -= 1;
        result
    }

    pub fn note_use(&mut self, name: &Name) {
        self.uses.push(Use::new(&name.text, name.span));
    }
}
