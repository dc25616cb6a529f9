//! Sequential statements, and the assignments that may also stand outside a process.

use std::rc::Rc;

use source::Span;

use super::{Parsed, Parser};
use crate::lex::Kind;
use crate::syntax::{Assertion, Expr, Scheme, Statement, StatementKind};

impl Parser<'_> {
    pub(super) fn is_at_end(&self) -> bool {
        matches!(self.ahead(0), Kind::Fixed("end" | "else" | "elsif" | "when") | Kind::End)
    }

    pub(super) fn statements(&mut self) -> Parsed<Vec<Statement>> {
        // Each of the many thousand arms of a ROM has one.
        let mut statements = Vec::with_capacity(1);
        while !self.is_at_end() {
            let label = self.label();
            statements.push(Statement { label, ..self.nested(Self::statement)? });
        }
        Ok(statements)
    }

    pub(super) fn statement(&mut self) -> Parsed<Statement> {
        let start = self.span();
        let (kind, span) = match self.fixed(0) {
            "if" => self.if_statement()?,
            "case" => self.case_statement()?,
            "for" | "while" | "loop" => self.loop_statement()?,
            _ => {
                let simple = (self.simple_statement()?, self.since(start));
                self.expect(";")?;
                simple
            }
        };
        Ok(Statement { kind, label: None, span })
    }

    fn if_statement(&mut self) -> Parsed<(StatementKind, Span)> {
        let (start, mut branches) = (self.span(), Vec::new());
        while branches.is_empty() && self.eat("if") || self.eat("elsif") {
            let condition = self.expression()?;
            self.expect("then")?;
            branches.push((condition, self.statements()?));
        }
        let (head, otherwise) = (start.to(branches[0].0.span), self.after("else", Self::statements)?);
        self.end("if", &[])?;
        Ok((StatementKind::If(branches, otherwise.unwrap_or_default()), head))
    }

    fn case_statement(&mut self) -> Parsed<(StatementKind, Span)> {
        let start = self.span();
        self.advance();
        let (is_matching, subject, mut arms) = (self.eat("?"), self.expression()?, Vec::new());
        let head = self.since(start);
        self.expect("is")?;
        while let Some(choices) = self.after("when", Self::choices)? {
            self.expect("=>")?;
            arms.push((choices, self.statements()?));
        }
        self.end("case", &["?"])?;
        Ok((StatementKind::Case { subject, arms, is_matching }, head))
    }

    fn loop_statement(&mut self) -> Parsed<(StatementKind, Span)> {
        let start = self.span();
        let scheme = match self.after("for", Self::name)? {
            Some(name) => Scheme::For(name, self.expect("in").and_then(|()| self.part())?),
            None => self.after("while", Self::expression)?.map_or(Scheme::Forever, Scheme::While),
        };
        self.expect("loop")?;
        let (head, body) = (self.since(start), self.statements()?);
        self.end("loop", &[])?;
        Ok((StatementKind::Loop(scheme, body), head))
    }

    fn simple_statement(&mut self) -> Parsed<StatementKind> {
        let keyword = self.fixed(0);
        if matches!(keyword, "null" | "exit" | "next" | "return" | "wait" | "with") {
            self.advance();
        }
        Ok(match keyword {
            "null" => StatementKind::Null,
            "exit" | "next" => StatementKind::Leave {
                is_exit: keyword == "exit",
                label: self.try_name(),
                condition: self.after("when", Self::expression)?,
            },
            "return" => StatementKind::Return((!self.is(";")).then(|| self.expression()).transpose()?),
            "wait" => {
                let on = self.after("on", |this| this.list(",", Self::full_name))?.unwrap_or_default();
                let until = self.after("until", Self::expression)?;
                match self.after("for", Self::expression)? {
                    Some(_) => StatementKind::Unsupported("`wait for`"),
                    None => StatementKind::Wait { on, until },
                }
            }
            "assert" | "report" => StatementKind::Assert(Box::new(Assertion {
                condition: self.after("assert", Self::expression)?,
                report: self.after("report", Self::expression)?,
                severity: self.after("severity", Self::expression)?,
            })),
            "with" => self.selected_assignment()?,
            _ => {
                let target = self.target()?;
                if self.is(";") { StatementKind::Call(target) } else { self.assignment(target)? }
            }
        })
    }

    fn target(&mut self) -> Parsed<Expr> {
        let start = self.span();
        match self.ahead(0) {
            Kind::Word(..) => self.full_name(),
            Kind::Fixed("(") => {
                let kind = crate::syntax::ExprKind::Aggregate(self.associations()?);
                Ok(Expr { kind, span: self.since(start) })
            }
            _ => Err(self.expected("a statement")),
        }
    }

    /// Whether it assigns a signal. Delays mean nothing to synthesis.
    fn arrow(&mut self) -> Parsed<bool> {
        if self.eat(":=") {
            return Ok(false);
        } else if !self.eat("<=") {
            return Err(self.expected("`<=` or `:=`"));
        }
        self.after("reject", Self::expression)?;
        _ = self.eat("transport") || self.eat("inertial");
        Ok(true)
    }

    fn waveform(
        &mut self,
        target: &Rc<Expr>,
        is_signal: bool,
        start: Option<Span>,
    ) -> Parsed<Vec<Statement>> {
        let start = start.unwrap_or(self.span());
        if self.eat("unaffected") {
            return Ok(Vec::new());
        }
        let mut kind = StatementKind::Assign { target: target.clone(), value: self.expression()?, is_signal };
        while self.after("after", Self::expression).and_then(|_| self.after(",", Self::expression))?.is_some()
        {
            kind = StatementKind::Unsupported("a waveform of several values");
        }
        Ok(vec![Statement { kind, label: None, span: self.since(start) }])
    }

    fn assignment(&mut self, target: Expr) -> Parsed<StatementKind> {
        let (is_signal, target, mut branches) = (self.arrow()?, Rc::new(target), Vec::new());
        let forces = (self.is("force") || self.is("release")) && !matches!(self.ahead(1), Kind::Fixed(_));
        if forces || self.is("guarded") {
            self.skip_clause();
            return Ok(StatementKind::Unsupported(if forces { "`force`" } else { "a guarded assignment" }));
        }
        loop {
            let mut body = self.waveform(&target, is_signal, branches.is_empty().then_some(target.span))?;
            match self.after("when", Self::expression)? {
                Some(condition) => branches.push((condition, body)),
                None if branches.is_empty() => {
                    return Ok(body.pop().map_or(StatementKind::Null, |only| only.kind));
                }
                None => return Ok(StatementKind::If(branches, body)),
            }
            if !self.eat("else") {
                return Ok(StatementKind::If(branches, Vec::new()));
            }
        }
    }

    fn selected_assignment(&mut self) -> Parsed<StatementKind> {
        let subject = self.expression()?;
        self.expect("select")?;
        let (is_matching, target, is_signal) = (self.eat("?"), Rc::new(self.target()?), self.arrow()?);
        let arms = self.list(",", |this| {
            let body = this.waveform(&target, is_signal, None)?;
            this.expect("when")?;
            Ok((this.choices()?, body))
        })?;
        Ok(StatementKind::Case { subject, arms, is_matching })
    }
}
