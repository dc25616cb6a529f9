//! Making the scope of an instance, with its parameters.

use process::{Constant, Request};
use rustc_hash::{FxHashMap, FxHashSet};
use source::codes::project::MISSING_FILE;
use source::codes::verilog::{BAD_CONNECTION, UNKNOWN_MACRO, UNKNOWN_MODULE};
use source::{Span, has_errors};

use super::{Job, Override, Setting};
use crate::elaborate::expr::text_of;
use crate::elaborate::names::{Context, Entity, Instance, Scope, ScopeId};
use crate::elaborate::types::Shape;
use crate::elaborate::{Built, Elaborator, Failed, FrontEnd};
use crate::limits;
use crate::syntax::{self as ast, ExprKind, Item, Module};

impl<'a> Elaborator<'a> {
    /// One instance, or an array of them.
    pub(in crate::elaborate) fn instances(
        &mut self,
        group: &'a ast::Instances,
        instance: &'a ast::Instance,
        name: &str,
    ) -> Built<Entity> {
        let range = match &instance.dimensions[..] {
            [] => return self.instance(group, instance, name, (0, 1)).map(Entity::Scope),
            [dimension] => self.range(dimension)?,
            _ => return self.unsupported(group.module.span, "an array of instances with several dimensions"),
        };
        let count = self.check_width(range.length(), group.module.span)?;
        let scopes = range.indices().zip(0..).map(|(index, position)| {
            self.instance(group, instance, &format!("{name}[{index}]"), (position, count))
        });
        Ok(Entity::Instances(range, scopes.collect::<Built<_>>()?))
    }

    fn instance(
        &mut self,
        group: &'a ast::Instances,
        syntax: &'a ast::Instance,
        name: &str,
        position: (u32, u32),
    ) -> Built<ScopeId> {
        let (path, depth, span) = (self.path_to(name), self.context().depth + 1, group.module.span);
        if depth > limits::INSTANCE_DEPTH {
            let what = format!("instances are nested too deeply: does `{}` hold itself?", group.module.text);
            return self.give_up(span, &what, limits::INSTANCE_DEPTH);
        }
        let written = group.parameters.iter().map(|argument| Setting {
            name: argument.name.as_ref().map(|name| &*name.text),
            value: argument.value.as_ref().map(|value| Override::Written(value, self.scope)),
            span: argument.name.as_ref().map_or(argument.span, |name| name.span),
        });
        let mut settings: Vec<_> = written.collect();
        settings.extend(self.defparams.remove(&path).unwrap_or_default());

        let Some((module, home)) = self.definition(&group.module.text)? else {
            let parameters =
                self.all(&settings, Self::foreign_parameter)?.into_iter().flatten().collect::<Vec<_>>();
            let request =
                Request { module: &group.module.text, path: &path, span, parameters: &parameters, depth };
            let known = self.build.diagnostics.len();
            let Some(ports) = self.foreign.instantiate(&request, &mut self.build) else {
                return Err(self.unknown_module(&group.module.text, span));
            };
            self.check_foreign(known)?;
            self.jobs.push((self.scope, Job::Foreign(ports, group, syntax, position)));
            return self.add_scope(Scope { path: path.into(), ..Scope::default() }, span);
        };
        let scope = self.open_instance((module, home), &path, depth, span, &settings)?;
        let ports: Vec<_> = module.ports.iter().map(String::as_str).collect();
        let connections = self.match_ports(&group.module, &ports, syntax, false);
        self.within(scope, |this| {
            if let Some(instance) = &mut this.here().instance {
                (instance.connections, instance.position) = (connections, position);
            }
        });
        Ok(scope)
    }

    pub(super) fn unknown_module(&mut self, name: &str, span: Span) -> Failed {
        let fault = UNKNOWN_MODULE.at(span, format!("no file defines a module named `{name}`"));
        self.report(fault.help("add its file to the project").suggest(name, self.library.names()))
    }

    fn foreign_parameter(&mut self, setting: &Setting<'a>) -> Built<Option<(Option<String>, Constant)>> {
        let constant = match setting.value {
            None => return Ok(None),
            Some(Override::Given(constant)) => constant.clone(),
            Some(Override::Written(syntax, scope)) => {
                let (value, ty) = self.within(scope, |this| this.value(syntax))?;
                let value = self.evaluate(&value)?;
                match ty.shape {
                    Shape::Real => Constant::Real(f64::from_bits(value.word(0))),
                    _ if matches!(
                        (&ty.shape, &syntax.kind),
                        (Shape::String, _) | (_, ExprKind::String { .. })
                    ) =>
                    {
                        Constant::String(String::from_utf8_lossy(&text_of(&value)).into_owned())
                    }
                    _ => Constant::Bits { value, signed: ty.signed },
                }
            }
        };
        Ok(Some((setting.name.map(str::to_owned), constant)))
    }

    /// The module that a name means here, and the scope that it is written in.
    pub(in crate::elaborate) fn definition(&mut self, name: &'a str) -> Built<Option<(&'a Module, ScopeId)>> {
        let nested = self.outwards().filter(|&scope| self.at(scope).instance.is_some()).find_map(|scope| {
            Some((self.at(scope).context.module?.nested.iter().find(|inner| inner.name == name)?, scope))
        });
        let (None, Some((module, file))) = (nested, self.library.module(name)) else { return Ok(nested) };
        if self.admit(Some(module), file).is_err() {
            self.report_syntax_below(module);
            return Err(Failed);
        }
        Ok(Some((module, self.unit(file))))
    }

    pub(in crate::elaborate) fn open_instance(
        &mut self,
        (module, home): (&'a Module, ScopeId),
        path: &str,
        depth: usize,
        span: Span,
        settings: &[Setting<'a>],
    ) -> Built<ScopeId> {
        self.spend(module.items.len() as u64, span)?;
        let overrides = self.match_parameters(module, settings)?;
        let instance =
            Instance { holder: self.scope, span, overrides, connections: Vec::new(), position: (0, 1) };
        let scope = Scope {
            parent: Some(home),
            path: path.into(),
            instance: Some(Box::new(instance)),
            context: Context { module: Some(module), depth, ..Context::default() },
            ..Scope::default()
        };
        let scope = self.add_scope(scope, span)?;
        self.within(scope, |this| this.declare(&module.items));
        Ok(scope)
    }

    /// Reports what the parser found in a module and around it in its file. With errors there, elaborating it
    /// would only find their echoes.
    pub(in crate::elaborate) fn admit(&mut self, module: Option<&Module>, file: usize) -> Built<()> {
        let inside = module.map_or(&[][..], |module| &module.diagnostics);
        let around = &self.library.files[file].diagnostics;
        let lacks_include = around.iter().chain(inside).any(|fault| fault.code == &MISSING_FILE);
        for diagnostic in around.iter().chain(inside) {
            let is_echo = diagnostic.code == &UNKNOWN_MACRO
                && (lacks_include || !self.unknown_macros.insert(diagnostic.message.clone()));
            if !is_echo && !self.faults.contains(diagnostic) {
                self.report(diagnostic.clone());
            }
        }
        if has_errors(around) || has_errors(inside) { Err(Failed) } else { Ok(()) }
    }

    fn report_syntax_below(&mut self, module: &'a Module) {
        let (mut waiting, mut seen) = (vec![module], FxHashSet::default());
        while let Some(module) = waiting.pop() {
            for reference in module.instantiates.iter().filter(|reference| seen.insert(&reference.name)) {
                if let Some((below, file)) = self.library.module(&reference.name) {
                    _ = self.admit(Some(below), file);
                    waiting.push(below);
                }
            }
        }
    }

    fn match_parameters(
        &mut self,
        module: &'a Module,
        settings: &[Setting<'a>],
    ) -> Built<FxHashMap<&'a str, Override<'a>>> {
        if settings.is_empty() {
            return Ok(FxHashMap::default());
        }
        let names = |local: bool| {
            let parameters = module.items.iter().filter_map(move |item| match item {
                Item::Parameter(parameter) if parameter.local == local => Some(&parameter.names),
                _ => None,
            });
            parameters.flatten().map(|declarator| &*declarator.name.text)
        };
        let open: Vec<_> = names(false).collect();
        let is_open: FxHashSet<_> = open.iter().copied().collect();
        let matched = self.all(settings.iter().enumerate(), |this, (position, setting)| {
            let fault = |message: String| {
                BAD_CONNECTION
                    .at(setting.span, message)
                    .label(module.span, "declared here")
                    .help("remove it, or declare a `parameter` for it")
            };
            let fault = match setting.name {
                None if position < open.len() => return Ok((open[position], setting.value)),
                Some(name) if is_open.contains(name) => return Ok((name, setting.value)),
                None => fault(format!("`{}` has only {} parameter(s)", module.name, open.len())),
                Some(name) if names(true).any(|local| local == name) => {
                    fault(format!("`{name}` is a `localparam`, and cannot be set from outside"))
                        .help("declare it as a `parameter`")
                }
                Some(name) => fault(format!("`{}` has no parameter `{name}`", module.name))
                    .suggest(name, open.iter().copied()),
            };
            Err(this.report(fault))
        })?;
        Ok(matched.into_iter().filter_map(|(name, value)| Some((name, value?))).collect())
    }
}
