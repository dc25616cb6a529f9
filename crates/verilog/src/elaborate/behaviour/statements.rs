//! Blocks, branches and jumps.

use netlist::Bits;
use process::{self as ir, Block, VariableKind};
use source::Span;
use source::codes::verilog::{SYNTAX, UNSUPPORTED};

use crate::elaborate::names::ScopeId;
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{self as ast, CaseKind, ExprKind, Item, Name, Stmt, StmtKind};

pub(super) fn declarations(statements: &[Stmt]) -> impl Iterator<Item = &Item> {
    statements.iter().filter_map(|statement| match &statement.kind {
        StmtKind::Declare(item) => Some(&**item),
        _ => None,
    })
}

impl<'a> Elaborator<'a> {
    pub(super) fn statements(&mut self, statements: &'a [Stmt], out: &mut Block) -> Built<()> {
        self.all(statements, |this, statement| this.statement(statement, out)).map(drop)
    }

    pub(super) fn body(&mut self, statement: &'a Stmt) -> Built<Block> {
        let mut body = Vec::with_capacity(1);
        self.statement(statement, &mut body).map(|()| body)
    }

    pub(super) fn statement(&mut self, statement: &'a Stmt, out: &mut Block) -> Built<()> {
        self.nested(1, statement.span, |this| this.any_statement(statement, out))
    }

    fn any_statement(&mut self, statement: &'a Stmt, out: &mut Block) -> Built<()> {
        let span = statement.span;
        self.jumps += usize::from(matches!(
            statement.kind,
            StmtKind::Break | StmtKind::Return(_) | StmtKind::Disable(_)
        ));
        let kind = match &statement.kind {
            StmtKind::Null => return Ok(()),
            StmtKind::Declare(item) => return self.local_declaration(item, out),
            StmtKind::Block(name, body) => return self.block(name.as_ref(), body, span, out),
            StmtKind::If(arms, otherwise) => return self.branches(arms, otherwise.as_deref(), span, out),
            StmtKind::Call(call) => return self.call_statement(call, out),
            StmtKind::Loop { .. }
            | StmtKind::DoWhile(..)
            | StmtKind::Repeat(..)
            | StmtKind::Foreach { .. } => {
                return self.any_loop(statement, out);
            }
            StmtKind::Assign(assign) => self.assignment(assign, span)?,
            StmtKind::Case(kind, case) => self.case(*kind, case)?,
            StmtKind::Break | StmtKind::Continue if !self.context().in_loop => {
                return self.fail(
                    &SYNTAX,
                    span,
                    "this is not inside a loop",
                    "an arm of a `case` needs no `break`",
                );
            }
            StmtKind::Break => ir::StmtKind::Jump(ir::Jump::Break),
            StmtKind::Continue => ir::StmtKind::Jump(ir::Jump::Continue),
            StmtKind::Return(value) => self.return_statement(value.as_deref(), span, out)?,
            StmtKind::Disable(name) => self.disable(name)?,
            StmtKind::Wait(..) => {
                let help = "a block waits only once, at its start; keep the step in a state register instead";
                return self.fail(&UNSUPPORTED, span, "waiting here cannot be made into hardware", help);
            }
            StmtKind::Unsupported(what) => return self.unsupported(span, what),
        };
        out.push(ir::Stmt::new(kind, span));
        Ok(())
    }

    fn block(&mut self, name: Option<&'a Name>, body: &'a [Stmt], span: Span, out: &mut Block) -> Built<()> {
        if name.is_none() && declarations(body).next().is_none() {
            return self.statements(body, out);
        }
        let scope = self.inner_scope(name.map(|name| &*name.text), span)?;
        let mut inner = Vec::new();
        self.within(scope, |this| {
            this.here().label = name.map(|name| (&*name.text, false));
            this.declare(declarations(body));
            this.statements(body, &mut inner)
        })?;
        match self.at(scope).label {
            Some((_, true)) => out.push(ir::Stmt::new(ir::StmtKind::Labelled(scope.label(), inner), span)),
            _ => out.append(&mut inner),
        }
        Ok(())
    }

    fn disable(&mut self, name: &Name) -> Built<ir::StmtKind> {
        let is_named = |scope: &ScopeId| self.at(*scope).label.is_some_and(|(label, _)| *label == *name.text);
        let Some(scope) = self.outwards().find(is_named) else {
            return self.unsupported(name.span, "disabling a block that is not around this statement");
        };
        // A function's own scope is the outermost that belongs to it.
        let function = self.at(scope).context.function;
        if self.at(scope).parent.is_some_and(|parent| self.at(parent).context.function != function) {
            return Ok(ir::StmtKind::Jump(ir::Jump::Return));
        }
        self.within(scope, |this| this.here().label.iter_mut().for_each(|(_, used)| *used = true));
        Ok(ir::StmtKind::Jump(ir::Jump::Exit(scope.label())))
    }

    /// A static variable gets a constant once, at power-up. Any other value is given each time control comes here.
    fn local_declaration(&mut self, item: &'a Item, out: &mut Block) -> Built<()> {
        let Item::Declaration(declaration) = item else { return Ok(()) };
        for declarator in &declaration.names {
            let Some((id, ty)) = self.own_variable(&declarator.name)? else { continue };
            let (kind, span) = (self.build.design.variable(id).kind, declarator.name.span);
            if kind == VariableKind::Local
                && declaration.automatic == Some(false)
                && declarator.value.is_some()
            {
                return self.unsupported(span, "a `static` variable that keeps its value between calls");
            }
            let value = match &declarator.value {
                Some(value) if kind == VariableKind::Signal => {
                    self.initialise(id, &ty, value)?;
                    let Some((_, value)) = self.initialisers.pop_if(|(own, _)| *own == id) else {
                        continue;
                    };
                    self.warn_of_live_value(value.span, "write `automatic` before its type");
                    value
                }
                Some(value) => self.assigned(value, &ty)?,
                None if kind == VariableKind::Signal
                    || kind == VariableKind::Local && !self.context().in_loop =>
                {
                    continue;
                }
                None => ir::Expr::constant(Bits::zero(self.check_width(ty.width.into(), span)?), span),
            };
            out.push(ir::Stmt::set(id, value, span));
        }
        Ok(())
    }

    /// A branch that constants rule out is not built, so it may name a file that does not exist.
    fn branches(
        &mut self,
        arms: &'a [(ast::Expr, Stmt)],
        mut last: Option<&'a Stmt>,
        span: Span,
        out: &mut Block,
    ) -> Built<()> {
        let mut branches = Vec::new();
        for (condition, body) in arms {
            let condition = self.condition(condition);
            match condition.as_ref().ok().and_then(|condition| self.known(condition)) {
                Some(value) if value.is_zero() => {}
                Some(_) => {
                    last = Some(body);
                    break;
                }
                None => branches.push((condition, self.body(body))),
            }
        }
        let mut otherwise = last.map_or(Ok(Vec::new()), |body| self.body(body))?;
        let branches: Vec<_> =
            branches.into_iter().map(|(condition, body)| Ok((condition?, body?))).collect::<Built<_>>()?;
        if branches.is_empty() {
            out.append(&mut otherwise);
        } else {
            out.push(ir::Stmt::new(ir::StmtKind::If { branches, otherwise }, span));
        }
        Ok(())
    }

    fn case(&mut self, kind: CaseKind, case: &'a ast::Case<Stmt>) -> Built<ir::StmtKind> {
        let labels: Vec<_> = case.arms.iter().map(|(labels, _)| &labels[..]).collect();
        let patterns = self.patterns(kind, &case.subject, &labels);
        let bodies = self.all(&case.arms, |this, (_, body)| this.body(body));
        let default = case.default.as_ref().map(|body| self.body(body)).transpose()?;
        let (subject, patterns) = patterns?;
        let arms =
            patterns.into_iter().zip(bodies?).map(|(patterns, body)| ir::Arm { patterns, body }).collect();
        Ok(ir::StmtKind::Case(Box::new(ir::Case { subject, arms, default, full: case.full })))
    }

    fn call_statement(&mut self, call: &'a ast::Expr, out: &mut Block) -> Built<()> {
        let (callee, arguments) = match &call.kind {
            ExprKind::System(name, arguments) => return self.system_task(name, arguments, call.span, out),
            // `void'(call)`
            ExprKind::Cast(parts) => return self.call_statement(&parts[1], out),
            ExprKind::Call(callee, arguments) => (&**callee, &arguments[..]),
            _ => (call, &[][..]),
        };
        let signature = self.callee(callee)?;
        let kind = ir::StmtKind::Call(Box::new(self.call(&signature, arguments, call.span)?));
        out.push(ir::Stmt::new(kind, call.span));
        Ok(())
    }

    fn system_task(
        &mut self,
        name: &str,
        arguments: &'a [ast::Argument],
        span: Span,
        out: &mut Block,
    ) -> Built<()> {
        match name {
            "$readmemh" => self.read_memory(16, arguments, span, out),
            "$readmemb" => self.read_memory(2, arguments, span, out),
            // These write their arguments, so passing over them would change the design.
            "$fscanf" | "$sscanf" | "$fread" | "$fgets" | "$sformat" | "$swrite" | "$cast"
            | "$value$plusargs" => self.unsupported(span, &format!("`{name}`")),
            _ if name.starts_with("$read") => self.fail(
                &UNSUPPORTED,
                span,
                format!("there is no task `{name}`"),
                "use `$readmemh` or `$readmemb`",
            ),
            _ => Ok(()),
        }
    }
}
