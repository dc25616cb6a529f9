//! Finding a name: in the scopes around, in packages, outside all modules, and up the hierarchy.

use source::Span;
use source::codes::verilog::UNKNOWN_NAME;

use super::{Context, Entity, Scope, ScopeId, Source, SymbolId};
use crate::elaborate::{Built, Elaborator, Failed, FrontEnd};
use crate::parse::dialect_help;
use crate::syntax::{Item, Name};

impl<'a> Elaborator<'a> {
    /// Lists what each file declares outside its modules. None of it is looked at until it is used.
    pub(in crate::elaborate) fn open_units(&mut self) {
        for &index in &self.library.declaring {
            let file = self.library.files[index];
            self.scopes.push(Scope::default());
            self.units.insert(index, ScopeId(self.scopes.len() - 1));
            self.within(ScopeId(self.scopes.len() - 1), |this| this.declare(&file.items));
        }
    }

    /// The scope around the modules of a file.
    pub(in crate::elaborate) fn unit(&self, file: usize) -> ScopeId {
        self.units.get(&file).copied().unwrap_or(ScopeId::ROOT)
    }

    /// The current scope, then each one around it.
    pub(in crate::elaborate) fn outwards(&self) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(self.scope), |&scope| self.at(scope).parent)
    }

    fn find_in(&mut self, scope: ScopeId, name: &str) -> Built<Option<SymbolId>> {
        if let Some(&symbol) = self.at(scope).names.get(name) {
            return Ok(Some(symbol));
        }
        let mut missing = Ok(None);
        for index in 0..self.at(scope).imports.len() {
            match self.package(self.at(scope).imports[index]) {
                Ok(package) if self.at(package).names.contains_key(name) => {
                    return self.find_in(package, name);
                }
                Ok(_) => {}
                // The name may well be in the package that is missing or broken.
                Err(Failed) => missing = Err(Failed),
            }
        }
        missing
    }

    pub(in crate::elaborate) fn find(&mut self, name: &str) -> Built<Option<SymbolId>> {
        let mut next = Some(self.scope);
        while let Some(scope) = next {
            if let Some(symbol) = self.find_in(scope, name)? {
                return Ok(Some(symbol));
            }
            next = self.at(scope).parent;
        }
        // The vendors' tools compile all files as one unit. A missing or broken package that only another
        // file imports is none of this one's business.
        for &index in &self.library.declaring {
            let unit = self.at(self.unit(index));
            if let Some(&symbol) = unit.names.get(name) {
                return self.admit(None, index).map(|()| Some(symbol));
            }
            for import in unit.imports.clone() {
                if self
                    .library
                    .package(&import.text)
                    .is_some_and(|(package, _)| package.diagnostics.is_empty())
                {
                    let package = self.package(import)?;
                    if let Some(&symbol) = self.at(package).names.get(name) {
                        return Ok(Some(symbol));
                    }
                }
            }
        }
        Ok(None)
    }

    /// An instance or a generate block that can be seen from here.
    pub(in crate::elaborate) fn find_child(&self, name: &str) -> Option<SymbolId> {
        self.outwards().find_map(|scope| self.at(scope).children.get(name).copied())
    }

    /// The first part of a hierarchical name may also be a module or an instance further up.
    fn find_above(&mut self, name: &str, span: Span) -> Option<Built<Entity>> {
        let mut from = self.scope;
        loop {
            let (scope, holder) = self.within(from, |this| {
                this.outwards().find_map(|scope| Some((scope, this.at(scope).instance.as_ref()?.holder)))
            })?;
            if self.at(scope).context.module.is_some_and(|module| module.name == name) {
                return Some(Ok(Entity::Scope(scope)));
            }
            if let Some(symbol) = self.within(holder, |this| this.find_child(name)) {
                return Some(self.resolve(symbol, span));
            }
            from = holder;
        }
    }

    /// Quartus takes `Vga.WIDTH` for the default of that parameter of the module `Vga`, wherever it is used.
    fn find_defaults(&mut self, name: &str, span: Span) -> Option<Built<Entity>> {
        let name = self.library.names().find(|known| *known == name)?;
        if let Some(&known) = self.defaults.get(name) {
            return Some(known.map(Entity::Scope));
        }
        let view = self.definition(name).transpose()?.and_then(|definition| {
            let scope = self.open_instance(definition, name, self.context().depth, span, &[])?;
            let mut names = self.at(scope).names.clone();
            names.retain(|_, symbol| matches!(self.symbol(*symbol).source, Source::Parameter(..)));
            self.add_scope(Scope { names, path: name.into(), ..Scope::default() }, span)
        });
        self.defaults.insert(name, view);
        Some(view.map(Entity::Scope))
    }

    /// What a name means. `leads` says that a dot or an index follows it.
    pub(in crate::elaborate) fn lookup(&mut self, name: &str, span: Span, leads: bool) -> Built<Entity> {
        if let Some(symbol) = self.find(name)?.or_else(|| self.find_child(name)) {
            return self.resolve(symbol, span);
        }
        if let Some(found) =
            leads.then(|| self.find_above(name, span).or_else(|| self.find_defaults(name, span))).flatten()
        {
            return found;
        }
        let known = || self.outwards().flat_map(|scope| self.at(scope).names.keys()).map(|known| &**known);
        let fault = UNKNOWN_NAME.at(span, format!("`{name}` is not declared"));
        let fault = match (dialect_help(name), span) {
            (Some(help), _) => fault.help(help),
            (None, Span::NONE) => {
                fault.help("write a number, or a string in double quotes").suggest(name, known())
            }
            (None, _) => {
                let help = format!("declare it, for example as `wire {name};` or `reg [7:0] {name};`");
                fault.help(help).suggest(name, known())
            }
        };
        Err(self.report(fault))
    }

    /// A name that is declared in `scope` itself.
    pub(in crate::elaborate) fn member(&mut self, scope: ScopeId, name: &Name) -> Built<Entity> {
        let scope = self.at(scope);
        if let Some(&symbol) = scope.names.get(&*name.text).or(scope.children.get(&*name.text)) {
            return self.resolve(symbol, name.span);
        }
        let known = scope.names.keys().map(|known| &**known).chain(scope.children.keys().copied());
        let owner = if scope.path.is_empty() { "the top" } else { &scope.path };
        let fault = UNKNOWN_NAME.at(name.span, format!("`{owner}` has nothing named `{}`", name.text));
        Err(self.report(fault.help("declare it there").suggest(&name.text, known)))
    }

    pub(in crate::elaborate) fn package_member(&mut self, package: &'a Name, name: &Name) -> Built<Entity> {
        if &*package.text == "$unit" {
            let unit = self.outwards().last().unwrap_or(ScopeId::ROOT);
            return self.within(unit, |this| this.lookup(&name.text, name.span, false));
        }
        let package = self.package(package)?;
        self.member(package, name)
    }

    pub(in crate::elaborate) fn package(&mut self, name: &'a Name) -> Built<ScopeId> {
        if let Some(&known) = self.packages.get(&*name.text) {
            return known;
        }
        let Some((package, file)) = self.library.package(&name.text) else {
            let fault =
                UNKNOWN_NAME.at(name.span, format!("no file defines a package named `{}`", name.text));
            let fault = fault.help("add its file to the project");
            return Err(self.report(fault.suggest(&name.text, self.library.names())));
        };
        let scope = self.admit(Some(package), file).and_then(|()| {
            let context = Context { module: Some(package), ..Context::default() };
            let scope = Scope {
                parent: Some(self.unit(file)),
                path: (*name.text).into(),
                context,
                ..Scope::default()
            };
            self.add_scope(scope, name.span)
        });
        self.packages.insert(&name.text, scope);
        self.within(scope?, |this| {
            this.declare(&package.items);
            this.nested(1, name.span, |this| this.export(&package.items))
        })?;
        scope
    }

    /// Makes the names that a package passes on its own.
    fn export(&mut self, items: &'a [Item]) -> Built<()> {
        for item in items {
            let Item::Export { package, member } = item else { continue };
            for from in
                package.as_ref().map_or_else(|| self.at(self.scope).imports.clone(), |name| vec![name])
            {
                let from = self.package(from)?;
                for (name, symbol) in self.at(from).names.clone() {
                    if member.as_ref().is_none_or(|member| *member.text == *name) {
                        self.here().names.entry(name).or_insert(symbol);
                    }
                }
            }
        }
        Ok(())
    }
}
