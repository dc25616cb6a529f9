//! Functions and tasks, and calls to them.

use std::rc::Rc;

use netlist::Direction;
use process::{self as ir, Block, VarId, VariableKind};
use source::Span;
use source::codes::verilog::{BAD_CONNECTION, SYNTAX, TYPE_MISMATCH};

use super::statements::declarations;
use crate::elaborate::expr::Operand;
use crate::elaborate::names::{Entity, ScopeId, Source, SymbolId};
use crate::elaborate::types::Type;
use crate::elaborate::{Built, Elaborator, Failed, FrontEnd};
use crate::syntax::{self as ast, ExprKind, TypeKind};

pub(in crate::elaborate) struct Signature {
    id: ir::FunctionId,
    scope: ScopeId,
    /// None for a task.
    pub result: Option<Type>,
    formals: Vec<Formal>,
}

struct Formal {
    name: String,
    symbol: SymbolId,
    direction: Direction,
    variable: VarId,
    ty: Type,
}

impl<'a> Elaborator<'a> {
    pub(in crate::elaborate) fn function(
        &mut self,
        symbol: SymbolId,
        syntax: &'a ast::Function,
    ) -> Built<Entity> {
        let name = &syntax.name;
        let is_task = matches!(syntax.result.kind, TypeKind::Void);
        let result = (!is_task).then(|| self.data_type(&syntax.result)).transpose()?;
        let id = self.add_function(&name.text, name.span);
        let scope = self.inner_scope(Some(&name.text), name.span)?;
        self.within(scope, |this| {
            this.here().context.function = Some(id);
            this.here().label = Some((&name.text, false));
            let arguments =
                || syntax.arguments.iter().flat_map(|head| head.names.iter().map(move |name| (head, name)));
            for (head, declarator) in arguments() {
                this.declare_name(&declarator.name, Source::Variable(vec![(head, declarator)]));
            }
            this.declare(declarations(&syntax.body));
            let formals = this.all(arguments(), |this, (head, ast::Declarator { name, .. })| {
                let Some((variable, ty)) = this.own_variable(name)? else {
                    return this.unsupported(name.span, "an argument that is a string or an interface");
                };
                let (symbol, direction) =
                    (this.here().names[&*name.text], head.direction.unwrap_or(Direction::Input));
                Ok(Formal { name: name.text.to_string(), symbol, direction, variable, ty })
            })?;
            let inputs = formals.iter().filter(|formal| formal.direction != Direction::Output);
            this.build.design.functions[id.index()].inputs = inputs.map(|formal| formal.variable).collect();
            if let Some(ty) = &result {
                let variable = this.add_variable(&name.text, name.span, ty, VariableKind::Local);
                let entity = Entity::Value(this.build.design.read(variable, name.span), ty.clone());
                this.define(&*name.text, name.span, entity);
                this.build.design.functions[id.index()].result = Some(variable);
            }

            // The body may call the function.
            let entity = Entity::Function(Rc::new(Signature { id, scope, result, formals }));
            this.settle(symbol, Ok(entity.clone()));
            let mut body = Vec::new();
            this.unfinished += 1;
            let built = this.statements(&syntax.body, &mut body);
            this.unfinished -= 1;
            this.build.design.functions[id.index()].body = body;
            built.map(|()| entity)
        })
    }

    fn add_function(&mut self, name: &str, span: Span) -> ir::FunctionId {
        let (locals, inputs, body) = Default::default();
        self.build.design.add_function(ir::Function {
            name: name.to_owned(),
            span,
            locals,
            inputs,
            result: None,
            body,
        })
    }

    pub(super) fn return_statement(
        &mut self,
        value: Option<&'a ast::Expr>,
        span: Span,
        out: &mut Block,
    ) -> Built<ir::StmtKind> {
        let Some(id) = self.context().function else {
            return self.fail(
                &SYNTAX,
                span,
                "`return` is not inside a function or a task",
                "use `if` and `else`",
            );
        };
        if let Some(value) = value {
            let own = self.function_scope().ok_or(Failed)?;
            let name = ast::Name { text: self.build.design.function(id).name.as_str().into(), span };
            let result = self
                .build
                .design
                .function(id)
                .result
                .map(|_| self.within(own, |this| this.own_variable(&name)));
            let Some((variable, ty)) = result.transpose()?.flatten() else {
                return self.fail(
                    &TYPE_MISMATCH,
                    value.span,
                    "a task returns no value",
                    "write just `return;`",
                );
            };
            out.push(ir::Stmt::set(variable, self.assigned(value, &ty)?, span));
        }
        Ok(ir::StmtKind::Jump(ir::Jump::Return))
    }

    fn function_scope(&self) -> Option<ScopeId> {
        self.outwards().take_while(|&scope| self.at(scope).context.function.is_some()).last()
    }

    pub(in crate::elaborate) fn callee(&mut self, name: &'a ast::Expr) -> Built<Rc<Signature>> {
        // Inside a function its name is its result, except in a call.
        let outside = self.function_scope().and_then(|own| self.at(own).parent);
        let scope = outside.filter(|_| matches!(name.kind, ExprKind::Name(_))).unwrap_or(self.scope);
        match self.within(scope, |this| this.meaning(name))? {
            Entity::Function(signature) => Ok(signature),
            _ => {
                let help =
                    "bits are selected with square brackets, and a module is instantiated outside `always`";
                self.fail(&TYPE_MISMATCH, name.span, "this is not a function or a task", help)
            }
        }
    }

    /// The value that is given for each of the arguments with these names.
    pub(in crate::elaborate) fn match_arguments(
        &mut self,
        names: &[&str],
        arguments: &'a [ast::Argument],
        declared: Span,
    ) -> Built<Vec<Option<&'a ast::Expr>>> {
        let mut given = vec![None; names.len()];
        for (position, argument) in arguments.iter().enumerate() {
            let by_name = |name: &ast::Name| names.iter().position(|known| **known == *name.text);
            let Some(slot) =
                argument.name.as_ref().map_or(Some(position), by_name).and_then(|at| given.get_mut(at))
            else {
                let fault = BAD_CONNECTION.at(argument.span, "there is no such argument");
                let help = format!("it takes {} argument(s)", names.len());
                return Err(self.report(fault.label(declared, "declared here").help(help)));
            };
            *slot = argument.value.as_ref();
        }
        Ok(given)
    }

    pub(in crate::elaborate) fn call(
        &mut self,
        signature: &Signature,
        arguments: &'a [ast::Argument],
        span: Span,
    ) -> Built<ir::Call> {
        self.effectful.extend(self.context().function.filter(|_| self.effectful.contains(&signature.id)));
        let formals = &signature.formals;
        let declared = self.build.design.function(signature.id).span;
        let names: Vec<_> = formals.iter().map(|formal| &*formal.name).collect();
        let given = self.match_arguments(&names, arguments, declared)?;
        let mut call = ir::Call { function: signature.id, arguments: Vec::new(), outputs: Vec::new() };
        self.all(formals.iter().zip(given), |this, (formal, value)| {
            let default = this.direction(formal.symbol).and_then(|(_, declarator)| declarator.value.as_ref());
            let Some((value, scope)) =
                value.map(|value| (value, this.scope)).or(default.map(|value| (value, signature.scope)))
            else {
                let fault = BAD_CONNECTION.at(span, format!("the argument `{}` is missing", formal.name));
                return Err(this
                    .report(fault.label(declared, "declared here").help("give a value for each argument")));
            };
            if formal.direction != Direction::Output {
                call.arguments.push(this.within(scope, |this| this.assigned(value, &formal.ty))?);
            }
            if formal.direction != Direction::Input {
                let (outer, ty) = this.within(scope, |this| this.value(value))?;
                let inner =
                    Operand::leaf(this.build.design.read(formal.variable, value.span), formal.ty.clone());
                call.outputs.push((this.target_of(outer)?, this.convert(inner, &ty)?));
            }
            Ok(())
        })?;
        Ok(call)
    }
}
