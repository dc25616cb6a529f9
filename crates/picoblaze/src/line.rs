//! Splits the text into lines of the form `label: MNEMONIC first, second ; comment`.

use source::codes::picoblaze::SYNTAX;
use source::{Diagnostic, FileId, Span};

use crate::Result;
use crate::mnemonics::{Meaning, look_up};

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub struct Operand<'a> {
    pub word: Word<'a>,
    pub in_brackets: bool,
}

pub struct Statement<'a> {
    pub mnemonic: Word<'a>,
    pub meaning: Meaning,
    pub operands: Vec<Operand<'a>>,
    pub span: Span,
}

/// A label counts even if the rest of its line is wrong, so that one mistake gives one error.
pub struct Line<'a> {
    pub label: Option<Word<'a>>,
    pub statement: Result<Option<Statement<'a>>>,
}

pub fn lines(file: FileId, text: &str) -> impl Iterator<Item = Line<'_>> {
    let mut start = 0;
    text.split('\n').map(move |text| {
        let mut cursor = Cursor { file, rest: text, at: start };
        start += text.len() + 1;
        Line { label: cursor.label(), statement: cursor.statement() }
    })
}

impl Word<'_> {
    pub fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }
}

impl<'a> Statement<'a> {
    pub fn misused(&self) -> Diagnostic {
        let mnemonic = self.mnemonic.text.to_uppercase();
        let forms: Vec<_> = self.meaning.usage().iter().map(|form| format!("{mnemonic} {form}")).collect();
        let forms: Vec<_> = forms.iter().map(|form| format!("`{}`", form.trim_end())).collect();
        SYNTAX
            .at(self.span, format!("these are not the operands of {mnemonic}"))
            .help(format!("write {}", forms.join(" or ")))
    }

    /// Its operands, if there are just so many and none is in brackets.
    pub fn plain<const N: usize>(&self) -> Option<[Word<'a>; N]> {
        let operands: [Operand; N] = self.operands[..].try_into().ok()?;
        operands.iter().all(|operand| !operand.in_brackets).then(|| operands.map(|operand| operand.word))
    }
}

#[derive(Clone, Copy)]
struct Cursor<'a> {
    file: FileId,
    rest: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn take(&mut self, length: usize) -> Word<'a> {
        let text;
        (text, self.rest) = self.rest.split_at(length);
        self.at += length;
        Word { text, span: Span::new(self.file, self.at - length..self.at) }
    }

    /// The next character before the comment.
    fn peek(&mut self) -> Option<char> {
        let blank = self.rest.find(|c: char| !c.is_whitespace()).unwrap_or(self.rest.len());
        self.take(blank);
        self.rest.chars().next().filter(|&c| c != ';')
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        self.take(usize::from(found));
        found
    }

    fn expected(&mut self, what: &str) -> Diagnostic {
        let end = Span::new(self.file, self.at..self.at);
        let Some(found) = self.peek() else {
            return SYNTAX.at(end, format!("expected {what} before the end of the line"));
        };
        let error = SYNTAX.at(self.take(found.len_utf8()).span, format!("expected {what} here"));
        match found {
            '/' | '#' | '-' => {
                error.help("a comment starts with `;`, and numbers are plain hexadecimal: `FF`")
            }
            '$' => error.help("numbers are hexadecimal, with nothing in front: `FF`"),
            _ => error,
        }
    }

    /// A name, a number, or one character in quotes, perhaps after a `~`.
    fn word(&mut self) -> Option<Word<'a>> {
        self.peek()?;
        let bytes = self.rest.as_bytes();
        let sign = usize::from(bytes[0] == b'~');
        let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_'&@".contains(byte);
        let length = match bytes[sign..] {
            [b'"', b' '..=b'~', b'"', ..] => 3,
            _ => bytes[sign..].iter().take_while(is_part).count(),
        };
        (length > 0).then(|| self.take(sign + length))
    }

    fn label(&mut self) -> Option<Word<'a>> {
        let mut ahead = *self;
        let label = ahead.word().filter(|_| ahead.eat(':'))?;
        *self = ahead;
        Some(label)
    }

    fn statement(&mut self) -> Result<Option<Statement<'a>>> {
        if self.peek().is_none() {
            return Ok(None);
        }
        let mnemonic = self.word().ok_or_else(|| self.expected("an instruction"))?;
        let meaning = look_up(mnemonic)?;
        let mut statement = Statement { mnemonic, meaning, operands: Vec::new(), span: mnemonic.span };
        while self.peek().is_some() {
            match statement.operands.len() {
                0 => {}
                1 if self.eat(',') => {}
                1 => return Err(self.expected("`,`")),
                _ => return Err(self.expected("the end of the line")),
            }
            let in_brackets = self.eat('(');
            let word = self.word().ok_or_else(|| self.expected("an operand"))?;
            if in_brackets && !self.eat(')') {
                return Err(self.expected("`)`"));
            }
            statement.operands.push(Operand { word, in_brackets });
            statement.span.end = self.at as u32;
        }
        Ok(Some(statement))
    }
}
