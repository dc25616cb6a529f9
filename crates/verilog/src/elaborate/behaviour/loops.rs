//! Every kind of loop, in terms of the one that the design has.

use process::{self as ir, BinaryOp, Block, UnaryOp, VarId};
use source::Span;
use source::codes::process::ENDLESS_LOOP;

use super::statements::declarations;
use crate::elaborate::names::Entity;
use crate::elaborate::types::{Range, Type};
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{ExprKind, Stmt, StmtKind};

fn int(value: i64, span: Span) -> ir::Expr {
    ir::Expr::number(32, value, span)
}

fn repeat_while(condition: ir::Expr, body: Block, step: Block, span: Span) -> ir::Stmt {
    ir::Stmt::new(ir::StmtKind::Loop { condition, body, step }, span)
}

impl<'a> Elaborator<'a> {
    pub(super) fn any_loop(&mut self, statement: &'a Stmt, out: &mut Block) -> Built<()> {
        let scope = self.inner_scope(None, statement.span)?;
        self.within(scope, |this| {
            this.here().context.in_loop = true;
            this.loop_in_scope(statement, out)
        })
    }

    fn loop_in_scope(&mut self, statement: &'a Stmt, out: &mut Block) -> Built<()> {
        let span = statement.span;
        let always = || ir::Expr::constant(true.into(), span);
        match &statement.kind {
            StmtKind::Loop { start, condition, step: steps, body } => {
                self.declare(declarations(start));
                let started = self.statements(start, out);
                let condition =
                    condition.as_ref().map_or(Ok(always()), |condition| self.condition(condition));
                let (mut step, jumps) = (Vec::new(), self.jumps);
                let (stepped, body) = (self.statements(steps, &mut step), self.body(body));
                started.and(stepped)?;
                let (condition, body) = (condition?, body?);
                if self.jumps == jumps && self.known(&condition).is_some_and(|holds| !holds.is_zero()) {
                    let help = "to do something again and again, do it in `always @(posedge clk)`";
                    return self.fail(&ENDLESS_LOOP, span, "this loop never ends", help);
                }
                out.push(repeat_while(condition, body, step, span));
            }
            StmtKind::DoWhile(body, condition) => {
                let again = self.temporary("do", span, &Type::BIT);
                let (body, condition) = (self.body(body)?, self.condition(condition)?);
                out.push(ir::Stmt::set(again, always(), span));
                out.push(repeat_while(
                    self.build.design.read(again, span),
                    body,
                    vec![ir::Stmt::set(again, condition, span)],
                    span,
                ));
            }
            StmtKind::Repeat(count, body) => {
                let (count, body) = (self.assigned(count, &Type::INT)?, self.body(body)?);
                let left = self.temporary("repeat", span, &Type::INT);
                let read = self.build.design.read(left, span);
                let condition =
                    ir::Expr::binary(BinaryOp::Lt { signed: true }, int(0, span), read.clone(), span);
                let step =
                    ir::Stmt::set(left, ir::Expr::binary(BinaryOp::Sub, read, int(1, span), span), span);
                out.extend([
                    ir::Stmt::set(left, count, span),
                    repeat_while(condition, body, vec![step], span),
                ]);
            }
            StmtKind::Foreach { array, indices, body } => {
                let mut indices: Vec<_> = indices
                    .iter()
                    .map(|index| index.as_ref().map(|index| (&*index.text, index.span)))
                    .collect();
                // In `foreach (grid[row][column])`, `row` is the loop's own too, unless it is declared.
                let mut array = &**array;
                while let ExprKind::Index(parts) = &array.kind
                    && let ExprKind::Name(name) = &parts[1].kind
                    && self.find(name)?.is_none()
                {
                    indices.insert(0, Some((name, parts[1].span)));
                    array = &parts[0];
                }
                let mut ty = self.type_of(array)?;
                let mut counters = Vec::new();
                for index in indices {
                    let (element, range) = ty.dimension();
                    counters.extend(index.map(|(name, span)| (self.loop_index(name, span), range)));
                    ty = element;
                }
                let body = self.body(body)?;
                out.append(&mut self.count_through(&counters, body, span));
            }
            _ => {}
        }
        Ok(())
    }

    fn loop_index(&mut self, name: &'a str, span: Span) -> VarId {
        let variable = self.temporary(name, span, &Type::INT);
        self.define(name, span, Entity::Value(self.build.design.read(variable, span), Type::INT));
        variable
    }

    /// One loop that runs the counters through their ranges like an odometer, so that `break` leaves them all.
    fn count_through(&mut self, counters: &[(VarId, Range)], body: Block, span: Span) -> Block {
        let Some((&(outer, outer_range), _)) = counters.split_first() else { return body };
        let advance = |range: Range| if range.ascends() { 1 } else { -1 };
        let is = |variable, value| {
            ir::Expr::binary(BinaryOp::Eq, self.build.design.read(variable, span), int(value, span), span)
        };
        let mut step = Vec::new();
        for &(variable, range) in counters {
            let next = ir::Expr::binary(
                BinaryOp::Add,
                self.build.design.read(variable, span),
                int(advance(range), span),
                span,
            );
            let otherwise = vec![ir::Stmt::set(variable, next, span)];
            if step.is_empty() {
                step = otherwise;
            } else {
                step.push(ir::Stmt::set(variable, int(range.left, span), span));
                let branches = vec![(is(variable, range.right), step)];
                step = vec![ir::Stmt::new(ir::StmtKind::If { branches, otherwise }, span)];
            }
        }
        let condition =
            ir::Expr::unary(UnaryOp::Not, is(outer, outer_range.right + advance(outer_range)), span);
        let starts =
            counters.iter().map(|&(variable, range)| ir::Stmt::set(variable, int(range.left, span), span));
        starts.chain([repeat_while(condition, body, step, span)]).collect()
    }

    /// Gives every word of an array one value, without making a value as wide as the array.
    pub(super) fn fill_array(
        &mut self,
        mut array: ir::Expr,
        ty: &Type,
        value: ir::Expr,
        blocking: bool,
        span: Span,
    ) -> Built<ir::StmtKind> {
        let (mut ty, mut counters) = (ty.clone(), Vec::new());
        while ty.is_unpacked() {
            let counter = self.temporary("word", span, &Type::INT);
            counters.push((counter, ty.dimension().1));
            let index = ir::Index { value: self.build.design.read(counter, span), signed: true };
            (array, ty) = self.element(array, &ty, index, span);
        }
        let assign =
            ir::Stmt::new(ir::StmtKind::Assign { target: self.target_of(array)?, value, blocking }, span);
        Ok(ir::StmtKind::If {
            branches: Vec::new(),
            otherwise: self.count_through(&counters, vec![assign], span),
        })
    }
}
