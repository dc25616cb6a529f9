//! The syntax of Tcl, which XDC and QSF files are written in: commands, words and substitutions.

use source::codes::project::BAD_CONSTRAINT;
use source::limits::{TCL_NESTING, past};
use source::{Diagnostic, FileId, Span, may_be_cut_character};

use super::Word;

/// A command's name and arguments. It is never empty.
pub type Command = Vec<Argument>;

#[derive(Debug)]
pub struct Argument {
    pub pieces: Vec<Piece>,
    /// Without the braces or quotes around it.
    pub span: Span,
}

#[derive(Debug)]
pub enum Piece {
    Text(String),
    Variable(String),
    Command(Command),
}

/// Yields the commands of a file. After an error it goes on with the next line.
pub struct Parser<'a> {
    text: &'a str,
    file: FileId,
    at: usize,
    /// Whether `$`, `[` and `\` are special. Quartus takes them as they stand.
    substitutes: bool,
}

impl Iterator for Parser<'_> {
    type Item = Result<Command, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        self.command(0).inspect_err(|_| self.skip_line()).transpose()
    }
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, file: FileId, substitutes: bool) -> Self {
        Parser { text, file, at: 0, substitutes }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn bump(&mut self) -> Option<char> {
        self.peek().inspect(|c| self.at += c.len_utf8())
    }

    /// The length of the backslash and line end that stand here, if they do.
    fn continuation(&self) -> Option<usize> {
        let after =
            self.rest().strip_prefix('\\').filter(|_| !may_be_cut_character(&self.text[..self.at]))?;
        let after = after.trim_start_matches([' ', '\t']);
        let next_line = after.strip_prefix('\n')?;
        Some(self.rest().len() - next_line.len())
    }

    fn skip_line(&mut self) {
        while self.peek().is_some_and(|c| c != '\n') {
            match self.continuation() {
                Some(length) => self.at += length,
                None => _ = self.bump(),
            }
        }
    }

    fn unclosed(&self, open: usize, close: char) -> Diagnostic {
        let message = format!("this `{}` is never closed", &self.text[open..=open]);
        BAD_CONSTRAINT
            .at(Span::new(self.file, open..open + 1), message)
            .help(format!("add the missing `{close}`"))
    }

    /// The next command, or none at the end of the text or of the brackets.
    fn command(&mut self, depth: usize) -> Result<Option<Command>, Diagnostic> {
        let mut command = Vec::new();
        while let Some(c) = self.peek() {
            if let Some(length) = self.continuation() {
                self.at += length;
                continue;
            }
            match c {
                ']' if depth > 0 => break,
                ';' | '\n' if !command.is_empty() => break,
                // Tcl wants a `;` before a comment that follows a command, but people leave it out.
                '#' => self.skip_line(),
                _ if c.is_whitespace() || c == ';' => _ = self.bump(),
                '{' => command.push(self.braced()?),
                _ => command.push(self.word(depth)?),
            }
        }
        Ok(Some(command).filter(|command| !command.is_empty()))
    }

    fn braced(&mut self) -> Result<Argument, Diagnostic> {
        let open = self.at;
        // The rest of the file is inside an unclosed brace, so parsing ends there.
        self.at = closing_brace(self.rest()).map_or(self.text.len(), |close| open + close);
        let inside = open + 1..self.at;
        self.bump().ok_or_else(|| self.unclosed(open, '}'))?;
        Ok(Argument {
            pieces: vec![Piece::Text(self.text[inside.clone()].into())],
            span: Span::new(self.file, inside),
        })
    }

    fn word(&mut self, depth: usize) -> Result<Argument, Diagnostic> {
        let quoted = self.peek() == Some('"');
        self.at += usize::from(quoted);
        let start = self.at;
        let mut pieces = Vec::new();
        while let Some(c) = self.peek() {
            let ends = match quoted {
                true => matches!(c, '"' | '\n'),
                false => {
                    c.is_whitespace() || c == ';' || (c == ']' && depth > 0) || self.continuation().is_some()
                }
            };
            if ends {
                break;
            }
            let piece = self.piece(c, depth)?;
            match (pieces.last_mut(), piece) {
                (Some(Piece::Text(text)), Piece::Text(more)) => text.push_str(&more),
                (_, piece) => pieces.push(piece),
            }
        }
        let span = Span::new(self.file, start..self.at);
        if quoted {
            if self.peek() != Some('"') {
                return Err(self.unclosed(start - 1, '"'));
            }
            self.at += 1;
        }
        Ok(Argument { pieces, span })
    }

    fn piece(&mut self, first: char, depth: usize) -> Result<Piece, Diagnostic> {
        if let Some(length) = self.continuation() {
            self.at += length;
            return Ok(Piece::Text(" ".into()));
        }
        let start = self.at;
        self.bump();
        Ok(match first {
            '\\' if self.substitutes => Piece::Text(self.bump().unwrap_or(first).into()),
            '$' if self.substitutes => self.variable(),
            '[' if self.substitutes => self.bracketed(start, depth)?,
            _ => Piece::Text(first.into()),
        })
    }

    fn variable(&mut self) -> Piece {
        let braced = self.peek() == Some('{');
        let rest = &self.rest()[usize::from(braced)..];
        let after = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        let name = &rest[..rest.len() - after.len()];
        if name.is_empty() || (braced && !after.starts_with('}')) {
            return Piece::Text("$".into());
        }
        self.at += name.len() + 2 * usize::from(braced);
        Piece::Variable(name.into())
    }

    fn bracketed(&mut self, open: usize, depth: usize) -> Result<Piece, Diagnostic> {
        // Vivado takes the index in a bare `led[3]` or `led[*]` as text, not as a command.
        let after = self.rest().trim_start_matches(|c: char| c.is_ascii_digit() || "*?:-".contains(c));
        if let Some(after) = after.strip_prefix(']') {
            self.at = self.text.len() - after.len();
            return Ok(Piece::Text(self.text[open..self.at].into()));
        }
        if depth == TCL_NESTING {
            let message = past("brackets are nested too deeply", TCL_NESTING);
            return Err(BAD_CONSTRAINT.at(Span::new(self.file, open..open + 1), message));
        }
        let command = self.command(depth + 1)?;
        // A line may end before the `]`; a second command there means that the `]` was forgotten.
        let after = self.rest().trim_start().strip_prefix(']').ok_or_else(|| self.unclosed(open, ']'))?;
        self.at = self.text.len() - after.len();
        Ok(command.map_or(Piece::Text(String::new()), Piece::Command))
    }
}

/// The position of the `}` that closes the `{` that `text` starts with.
fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 0;
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'{' => depth += 1,
            b'}' if depth == 1 => return Some(at),
            b'}' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// The elements of a Tcl list, without their braces, quotes and backslashes.
pub fn elements(list: &Word) -> Vec<Word> {
    let is_verbatim = list.text.len() == list.span.range().len();
    let mut elements = Vec::new();
    let mut rest = list.text.trim_start();
    while !rest.is_empty() {
        let close = match rest.as_bytes()[0] {
            b'{' => closing_brace(rest),
            b'"' => rest[1..].find('"').map(|at| at + 1),
            _ => None,
        };
        let bare = || rest.find(char::is_whitespace).unwrap_or(rest.len());
        let inside = close.map_or_else(|| 0..bare(), |close| 1..close);
        let offset = list.span.start as usize + list.text.len() - rest.len();
        let own = Span::new(list.span.file, offset + inside.start..offset + inside.end);
        let text = rest[inside.clone()].replace('\\', "").trim().to_owned();
        if !text.is_empty() || close.is_some() {
            elements.push(Word { text, span: if is_verbatim { own } else { list.span } });
        }
        rest = rest[inside.end + inside.start..].trim_start();
    }
    elements
}
