//! Processes, statements and functions.

mod assignments;
mod functions;
mod loops;
mod memory_files;
mod statements;

use netlist::Direction;
use process::{self as ir, ProcessKind};
use source::Span;
use source::codes::verilog::MIXED_SENSITIVITY;

use super::{Built, Elaborator, FrontEnd};
use crate::syntax::{AlwaysKind, Edge, Event, Item, Stmt, StmtKind};
pub(super) use functions::Signature;

impl<'a> Elaborator<'a> {
    pub(super) fn behaviour(&mut self, item: &'a Item) -> Built<()> {
        match item {
            Item::Declaration(declaration) if declaration.direction != Some(Direction::Input) => {
                self.all(&declaration.names, |this, declarator| {
                    this.declared_value(declaration, declarator).and(this.load_image(declarator))
                })?;
            }
            Item::Assign(target, value) => self.continuous(target, value)?,
            Item::Alias(nets) => self.alias(nets)?,
            Item::Gates(gates) => self.gates(gates)?,
            Item::Always(kind, span, body) => self.always(*kind, *span, body)?,
            Item::Initial(span, statement) => {
                let mut body = Vec::new();
                self.statement(statement, &mut body)?;
                self.build.design.processes.push(ir::Process {
                    kind: ProcessKind::Initial,
                    body,
                    span: *span,
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn always(&mut self, kind: AlwaysKind, mut span: Span, statement: &'a Stmt) -> Built<()> {
        // The event control may also be the first thing inside the block.
        let (events, statements): (&[Event], Vec<&Stmt>) = match &statement.kind {
            StmtKind::Wait(events, body) => (events, vec![body]),
            StmtKind::Block(None, block) if kind == AlwaysKind::Plain => match &block[..] {
                [Stmt { kind: StmtKind::Wait(events, first), .. }, rest @ ..] => {
                    (events, std::iter::once(&**first).chain(rest).collect())
                }
                _ => (&[], vec![statement]),
            },
            _ => (&[], vec![statement]),
        };
        if let Some(last) = events.last() {
            span = span.to(last.signal.span);
        }
        let kind = self.sensitivity(events);
        let mut body = Vec::new();
        self.all(statements, |this, statement| this.statement(statement, &mut body))?;
        if let Some(guard) = events.iter().find_map(|event| event.guard.as_ref()) {
            if events.len() > 1 {
                return self.unsupported(guard.span, "`iff` among several events");
            }
            let branches = vec![(self.condition(guard)?, body)];
            body = vec![ir::Stmt::new(ir::StmtKind::If { branches, otherwise: Vec::new() }, guard.span)];
        }
        self.build.design.processes.push(ir::Process { kind: kind?, body, span });
        Ok(())
    }

    fn sensitivity(&mut self, events: &'a [Event]) -> Built<ProcessKind> {
        let signals = self.all(events, |this, event| this.value(&event.signal).map(|(signal, _)| signal))?;
        if events.iter().all(|event| event.edge.is_none()) {
            let mut listed = Vec::new();
            for signal in &signals {
                signal.visit(&mut |expr| {
                    if let ir::ExprKind::Read(word) = &expr.kind {
                        listed.push(word.variable);
                    }
                });
            }
            return Ok(ProcessKind::Combinational { sensitivity: (!events.is_empty()).then_some(listed) });
        }
        let mut edges = Vec::new();
        for (event, signal) in events.iter().zip(signals) {
            let directions: &[bool] = match event.edge {
                Some(Edge::Rising) => &[true],
                Some(Edge::Falling) => &[false],
                Some(Edge::Both) => &[true, false],
                None => {
                    let message = "a block cannot wait both for an edge and for any change of this";
                    let help = "for an asynchronous reset write `posedge` before it; otherwise leave it out";
                    return self.fail(&MIXED_SENSITIVITY, event.signal.span, message, help);
                }
            };
            // The edge of a vector is that of its lowest bit.
            let signal = signal.resize(1, false);
            edges.extend(directions.iter().map(|&rising| ir::Edge { signal: signal.clone(), rising }));
        }
        Ok(ProcessKind::Clocked(edges))
    }
}
