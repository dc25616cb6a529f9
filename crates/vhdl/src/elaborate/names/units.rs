//! Packages, and the clauses that make them visible.

use source::codes::vhdl::{CIRCULAR_DEFINITION, TYPE_MISMATCH, UNKNOWN_NAME};
use source::has_errors;

use super::{Meaning, ScopeId};
use crate::elaborate::packages::Packages;
use crate::elaborate::{Built, Elaborator, Failed, FrontEnd};
use crate::syntax::{Declaration, Expr, ExprKind, Name, Unit, UnitKind};

/// The libraries of the vendors' cells. Their components need no declaration here.
const XILINX: [&str; 4] = ["unisim", "unimacro", "xpm", "xilinxcorelib"];
const INTEL: [&str; 4] = ["altera", "altera_mf", "altera_lnsim", "lpm"];

impl<'a> Elaborator<'a> {
    /// Reports what the parser found in a unit, and applies its context. With errors there, going on would only
    /// find their echoes.
    pub(in crate::elaborate) fn admit(&mut self, unit: &'a Unit) -> Built<()> {
        unit.diagnostics.iter().for_each(|fault| _ = self.report(fault.clone()));
        if has_errors(&unit.diagnostics) { Err(Failed) } else { self.declare(&unit.context) }
    }

    pub(in crate::elaborate) fn package(&mut self, library: &str, name: &Name) -> Built<ScopeId> {
        let is_standard = matches!(library, "ieee" | "std");
        let unit = self.library.primary(&name.key, UnitKind::Package);
        // A copy of a standard package gives way to the built-in one.
        if (is_standard || unit.is_none())
            && let Some(scope) = self.built_in_package(&name.key)
        {
            return Ok(scope);
        }
        let Some(unit) = unit else {
            if is_standard {
                return self.unsupported(name.span, &format!("the package `{library}.{}`", name.text));
            }
            let fault =
                UNKNOWN_NAME.at(name.span, format!("no file defines a package named `{}`", name.text));
            let known = self.library.names(UnitKind::Package);
            return Err(self.report(fault.help("add its file to the project").suggest(&name.key, known)));
        };
        if let Some(known) = self.packages.get(&name.key) {
            if known.is_err() && self.faults.errors == 0 {
                let message = format!("the package `{}` uses itself", name.text);
                return self.fail(
                    &CIRCULAR_DEFINITION,
                    name.span,
                    message,
                    "move what both packages need into a third",
                );
            }
            return *known;
        }
        if self.unused.is_open {
            return Err(Failed);
        }
        self.packages.insert(name.key.clone(), Err(Failed));
        let scope = self.add_scope(ScopeId::ROOT);
        let outer = (std::mem::replace(&mut self.path, unit.name.clone()), std::mem::take(&mut self.frame));
        let opened = self.within(scope, |this| this.nested(name.span, |this| this.open_package(unit)));
        (self.path, self.frame) = outer;
        self.keep();
        self.packages.insert(name.key.clone(), opened);
        opened
    }

    pub(in crate::elaborate) fn keep(&mut self) {
        self.kept = (self.scopes.len(), self.objects.len());
    }

    /// The subprograms come first, since vendors let a package's constants call its own functions.
    fn open_package(&mut self, unit: &'a Unit) -> Built<ScopeId> {
        self.admit(unit)?;
        let public = self.add_scope(self.scope);
        let private = self.add_scope(public);
        let body = self.library.bodies(unit).pop();
        let inside = body.map_or(&[][..], |body| &body.region.declarations);
        let is_public = |key: &str| {
            unit.region.declarations.iter().any(|declaration| match declaration {
                Declaration::Routine(routine) => *routine.name.key == *key,
                Declaration::Object(object) => *object.name.key == *key && object.value.is_none(),
                _ => false,
            })
        };
        self.packages.insert(unit.key.clone(), Ok(public));
        if let Some(body) = body {
            self.within(private, |this| this.admit(body))?;
        }
        for declaration in inside {
            if let Declaration::Routine(routine) = declaration {
                let home = if is_public(&routine.name.key) { public } else { private };
                self.within(home, |this| this.declare_routine(routine, private));
            }
        }
        let is_deferred = |declaration: &&Declaration| matches!(declaration, Declaration::Object(object) if object.class == crate::syntax::Class::Constant && object.value.is_none());
        let own = unit.region.declarations.iter().filter(|declaration| !is_deferred(declaration));
        _ = self.within(public, |this| this.declare(own));
        let rest = inside.iter().filter(|declaration| !matches!(declaration, Declaration::Routine(_)));
        _ = self.within(private, |this| this.declare(rest));
        for declaration in inside {
            if let Declaration::Object(object) = declaration
                && is_public(&object.name.key)
                && let Some(value) = self.find_in(private, &object.name.key)
            {
                self.within(public, |this| this.define(&object.name, value));
            }
        }
        self.within(private, |this| this.check_routines(inside));
        Ok(public)
    }

    pub(super) fn use_clause(&mut self, clause: &'a Expr) -> Built<()> {
        let (Some(first), ExprKind::Field(prefix, last)) = (clause.first_name(), &clause.kind) else {
            return self.fail(
                &TYPE_MISMATCH,
                clause.span,
                "this names no package",
                "write `use library.package.all;`",
            );
        };
        if INTEL.contains(&&*first.key) {
            self.here().packages |= Packages::INTEL;
        }
        if INTEL.contains(&&*first.key) || XILINX.contains(&&*first.key) {
            return Ok(());
        }
        let package = match self.meaning(prefix, None)? {
            Meaning::Package(package) => package,
            // Every entity and package is visible as it is.
            Meaning::Library(_)
                if self.library.primary(&last.key, UnitKind::Package).is_none() && &*first.key != "ieee" =>
            {
                return Ok(());
            }
            Meaning::Library(library) if &*last.key != "all" => {
                let package = self.package(&library, last)?;
                self.here().names.insert(last.key.clone(), (Meaning::Package(package), last.span));
                return Ok(());
            }
            Meaning::Library(_) => return Ok(()),
            _ => {
                return self.fail(
                    &TYPE_MISMATCH,
                    prefix.span,
                    "this is not a package",
                    "write `use library.package.all;`",
                );
            }
        };
        if &*last.key == "all" {
            self.use_all(package);
            return Ok(());
        }
        let is_built_in = matches!(&*first.key, "ieee" | "std");
        if is_built_in && self.find_in(package, &last.key).is_none() {
            // One of its operators.
            self.use_all(package);
            return Ok(());
        }
        let (meaning, holder) = (self.member(package, last)?, self.add_scope(ScopeId::ROOT));
        self.within(holder, |this| this.define(last, meaning));
        self.here().used.push(holder);
        Ok(())
    }

    /// Of two packages with one name in them, the later wins.
    pub(in crate::elaborate) fn use_all(&mut self, package: ScopeId) {
        let own = &self.scopes[package.0];
        let packages = if own.parent == Some(ScopeId::ROOT) { own.packages } else { Packages::default() };
        let here = self.here();
        here.packages |= packages;
        if !here.used.contains(&package) {
            here.used.insert(0, package);
        }
    }

    pub(super) fn context_reference(&mut self, reference: &'a Expr) -> Built<()> {
        let name = reference.last_name().ok_or(Failed);
        let unit = name.ok().and_then(|name| self.library.primary(&name.key, UnitKind::Context));
        match (unit, name) {
            (Some(unit), _) => self.nested(reference.span, |this| this.admit(unit)),
            (None, Ok(name)) if &*name.key == "ieee_std_context" => {
                for key in ["std_logic_1164", "numeric_std"] {
                    self.built_in_package(key).inspect(|&package| self.use_all(package));
                }
                Ok(())
            }
            _ => self.fail(
                &UNKNOWN_NAME,
                reference.span,
                "no file defines this context",
                "add its file to the project",
            ),
        }
    }
}
