//! Names that stand for expressions: a `let`, its arguments, and the `.name(expression)` of a modport.

use source::Span;
use source::codes::verilog::BAD_CONNECTION;

use super::{ScopeId, Source, SymbolId};
use crate::elaborate::expr::Operand;
use crate::elaborate::{Built, Elaborator, Failed, FrontEnd};
use crate::syntax::{self as ast, Name};

impl<'a> Elaborator<'a> {
    /// Makes a name in the current scope stand for an expression that is written in another.
    pub(in crate::elaborate) fn define_stand_in(
        &mut self,
        name: &'a Name,
        value: &'a ast::Expr,
        scope: ScopeId,
    ) {
        let symbol = self.within(scope, |this| this.add_symbol(Source::Expression(value, &[]), name.span));
        self.here().names.insert((&*name.text).into(), symbol);
    }

    pub(in crate::elaborate) fn stand_in(
        &mut self,
        symbol: SymbolId,
        arguments: &'a [ast::Argument],
        span: Span,
    ) -> Built<Operand> {
        let Source::Expression(value, formals) = self.symbol(symbol).source else { return Err(Failed) };
        let (caller, home, declared) = (self.scope, self.symbol(symbol).scope, self.symbol(symbol).span);
        let names: Vec<_> = formals.iter().map(|formal| &*formal.name.text).collect();
        let given = self.match_arguments(&names, arguments, declared)?;
        let scope =
            if formals.is_empty() { home } else { self.within(home, |this| this.inner_scope(None, span))? };
        self.within(scope, |this| {
            for (formal, given) in formals.iter().zip(given) {
                match (given, &formal.value) {
                    (Some(value), _) => this.define_stand_in(&formal.name, value, caller),
                    (None, Some(default)) => this.define_stand_in(&formal.name, default, home),
                    (None, None) => {
                        let message = format!("the argument `{}` is missing", formal.name.text);
                        return this.fail(&BAD_CONNECTION, span, message, "give a value for each argument");
                    }
                }
            }
            this.operand(value, None)
        })
    }
}
