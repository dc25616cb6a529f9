//! Defining and expanding macros.

use std::sync::Arc;

use source::codes::verilog::{DIRECTIVE, UNKNOWN_MACRO};
use source::{Diagnostic, Span};

use super::Run;
use crate::lex::{Kind, Token, lex};
use crate::limits;

#[derive(Debug)]
pub(super) struct Macro {
    /// Each with its default. `None` for a macro that takes no brackets.
    pub parameters: Option<Vec<(String, Option<Vec<Token>>)>>,
    pub body: Vec<Token>,
}

impl Run<'_> {
    pub(super) fn define(&mut self, at: Span, mut line: &[Token]) {
        let name = line.split_off_first().filter(|name| matches!(name.kind, Kind::Name | Kind::Escaped));
        let Some(name) = name else {
            return self
                .report(DIRECTIVE.at(at, "a name must follow `define").help("write `define NAME value"));
        };
        let mut parameters = None;
        if line.first().is_some_and(|token| self.is(token, "(") && !token.spaced) {
            let parameter = |tokens: &[Token]| match tokens {
                [name] => Some((self.text(name).to_owned(), None)),
                [name, equals, default @ ..] if self.is(equals, "=") => {
                    Some((self.text(name).to_owned(), Some(default.to_vec())))
                }
                _ => None,
            };
            parameters = self.arguments(&mut line).and_then(|(list, _)| {
                list.into_iter().filter(|tokens| !tokens.is_empty()).map(parameter).collect()
            });
            if parameters.is_none() {
                let fault = DIRECTIVE.at(name.span, "this macro's list of parameters is malformed");
                return self.report(fault.help("if the bracket starts its text, put a space before it"));
            }
        }
        let definition = Macro { parameters, body: line.to_vec() };
        self.state.macros.insert(self.text(name).to_owned(), Arc::new(definition));
    }

    /// Takes `(a, b)` and gives the tokens between its commas, and the span of the closing bracket.
    fn arguments<'t>(&self, rest: &mut &'t [Token]) -> Option<(Vec<&'t [Token]>, Span)> {
        let tokens = *rest;
        tokens.first().filter(|token| self.is(token, "("))?;
        let (mut list, mut start, mut depth) = (Vec::new(), 1, 0);
        for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.kind == Kind::Symbol) {
            match self.text(token) {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth > 1 => depth -= 1,
                symbol @ ("," | ")") if depth == 1 => {
                    list.push(&tokens[start..index]);
                    start = index + 1;
                    if symbol == ")" {
                        *rest = &tokens[start..];
                        return Some((list, token.span));
                    }
                }
                _ => {}
            }
        }
        // Nothing after a bracket that never closes can be trusted, and searching it again would be slow.
        *rest = &[];
        None
    }

    pub(super) fn use_macro(
        &mut self,
        name: &str,
        token: &Token,
        rest: &mut &[Token],
    ) -> Result<(), Diagnostic> {
        let mut at = token.span;
        let Some(definition) = self.state.macros.get(name).cloned() else {
            self.unknown_macro(name, token);
            return Ok(());
        };
        let mut values: Vec<(&str, Vec<Token>)> = Vec::new();
        if let Some(parameters) = &definition.parameters {
            let count = parameters.len();
            let wrong = DIRECTIVE
                .at(at, format!("the macro `{name}` takes {count} argument(s), in brackets"))
                .help("give each one that its `define lists");
            let Some((given, end)) = self.arguments(rest) else {
                self.report(wrong);
                return Ok(());
            };
            at = at.to(end);
            for (index, (parameter, default)) in parameters.iter().enumerate() {
                match (given.get(index), default) {
                    (None | Some([]), Some(default)) => {
                        values.push((parameter, default.iter().map(|token| moved(token, at)).collect()));
                    }
                    (Some(tokens), _) => values.push((parameter, tokens.to_vec())),
                    (None, None) => {}
                }
            }
            if values.len() != count || given.len() > count && !matches!(given[..], [[]]) {
                self.report(wrong);
                return Ok(());
            }
        }
        if self.expansions == limits::MACRO_DEPTH {
            let fault = limits::exceeded(at, "macros are nested too deeply", limits::MACRO_DEPTH);
            return Err(fault.help(format!("check whether `{name}` uses itself")));
        }

        let mut body = Vec::new();
        for word in &definition.body {
            let start = body.len();
            match values.iter().find(|(name, _)| word.kind == Kind::Name && *name == self.text(word)) {
                Some((_, value)) => body.extend(value),
                None => body.push(moved(word, at)),
            }
            if let Some(first) = body.get_mut(start) {
                first.spaced = word.spaced;
            }
            self.spend(1.max(body.len() - start), at)?;
        }
        self.expansions += 1;
        let mut body = self.paste_and_quote(&body)?;
        if let Some(first) = body.first_mut() {
            (first.spaced, first.starts_line) = (token.spaced, token.starts_line);
        }
        self.tokens(&body)?;
        self.expansions -= 1;
        Ok(())
    }

    fn unknown_macro(&mut self, name: &str, token: &Token) {
        self.state.missed.insert((name.into(), false));
        if self.out.diagnostics.len() <= limits::ERRORS {
            let fault = UNKNOWN_MACRO.at(token.span, format!("no macro is named `{name}`"));
            let fault = fault.help("`include the file that defines it, above this line");
            self.report(fault.suggest(name, self.state.macros.keys().map(String::as_str)));
        }
        // Most macros are numbers. One in its place keeps the parser from reporting the same fault again.
        if !token.starts_line {
            let stand_in = self.respell("1", token);
            self.out.tokens.extend(stand_in);
        }
    }

    /// Carries out ``` `` ``` and `` `" ``.
    fn paste_and_quote(&mut self, mut rest: &[Token]) -> Result<Vec<Token>, Diagnostic> {
        let mut out: Vec<Token> = Vec::with_capacity(rest.len());
        while let Some(token) = rest.split_off_first() {
            let (text, like) = if self.is(token, "``") {
                let right = rest.first().filter(|right| !right.spaced && !self.is(right, "``"));
                let Some(right) = right.filter(|_| !token.spaced) else { continue };
                let Some(left) = out.pop() else { continue };
                rest = &rest[1..];
                (format!("{}{}", self.text(&left), self.text(right)), left)
            } else if self.is(token, "`\"") {
                let length = rest.iter().take_while(|token| !self.is(token, "`\"")).count();
                let text = self.quote(&rest[..length])?;
                rest = rest.get(length + 1..).unwrap_or_default();
                (text, *token)
            } else {
                out.push(*token);
                continue;
            };
            self.spend(text.len(), like.span)?;
            if text == "/*" {
                // A comment that is pasted together, to get a hint for synthesis past the definition.
                let is_end = |end: &[Token]| ["*", "``", "/"].iter().zip(end).all(|(a, b)| self.is(b, a));
                if let Some(length) = rest.windows(3).position(is_end) {
                    rest = &rest[length + 3..];
                    continue;
                }
            }
            out.extend(self.respell(&text, &like));
        }
        Ok(out)
    }

    fn quote(&mut self, inside: &[Token]) -> Result<String, Diagnostic> {
        let inside = self.paste_and_quote(inside)?;
        let start = self.out.tokens.len();
        self.tokens(&inside)?;
        let mut text = String::from('"');
        for (index, token) in self.out.tokens.split_off(start).iter().enumerate() {
            text.extend((token.spaced && index > 0).then_some(' '));
            text.push_str(if self.is(token, "`\\`\"") { "\\\"" } else { self.text(token) });
        }
        Ok(text + "\"")
    }

    /// The tokens of `text`, standing where `like` does.
    pub(super) fn respell(&mut self, text: &str, like: &Token) -> Vec<Token> {
        let mut tokens = lex(&mut self.state.spellings, text, |_, _| like.span);
        if let Some(first) = tokens.first_mut() {
            (first.spaced, first.starts_line) = (like.spaced, like.starts_line);
        }
        tokens
    }
}

fn moved(token: &Token, span: Span) -> Token {
    Token { span, ..*token }
}
