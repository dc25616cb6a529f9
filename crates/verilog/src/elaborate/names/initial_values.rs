//! The `= value` of a declaration.

use netlist::{Bits, Direction, Words};
use process::{self as ir, VarId};
use source::Span;
use source::codes::verilog::{LIVE_INITIAL_VALUE, SAMPLED_ONCE};

use crate::elaborate::types::Type;
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{self as ast, Declaration, Declarator, TypeKind};

impl<'a> Elaborator<'a> {
    /// The `= value` of a declaration in a module.
    pub(in crate::elaborate) fn declared_value(
        &mut self,
        declaration: &Declaration,
        declarator: &'a Declarator,
    ) -> Built<()> {
        let (Some(value), Some((id, ty))) = (&declarator.value, self.own_variable(&declarator.name)?) else {
            return Ok(());
        };
        let is_net = declaration.net.is_some() || matches!(declaration.ty.kind, TypeKind::Implicit);
        if !is_net {
            return self.initialise(id, &ty, value);
        }
        let span = declarator.name.span.to(value.span);
        let value = self.assigned(value, &ty)?;
        // `output [3:0] led = 0` is meant as an initial value, since the port is assigned elsewhere as well.
        match self.known(&value).filter(|_| declaration.direction == Some(Direction::Output)) {
            Some(bits) => self.set_initial(id, &bits, span),
            None => {
                self.drive(vec![ir::Place::whole(id, declarator.name.span)], value, span);
                Ok(())
            }
        }
    }

    /// Gives a variable its power-up value.
    pub(in crate::elaborate) fn initialise(
        &mut self,
        id: VarId,
        ty: &Type,
        value: &'a ast::Expr,
    ) -> Built<()> {
        let span = value.span;
        if let Some(word) = self.uniform_word(value, ty)? {
            let bits = self.evaluate(&word)?;
            return self.set_initial(id, &bits, span);
        }
        let value = self.assigned(value, ty)?;
        if let Some(bits) = self.known(&value) {
            return self.set_initial(id, &bits, span);
        }
        self.initialised.insert(id);
        self.initialisers.push((id, ir::Expr { span, ..value }));
        Ok(())
    }

    /// Gives the processes that run before every `initial` block. A variable that nothing else assigns follows
    /// the signals in its initial value instead, which designs that work on the board depend on.
    pub(in crate::elaborate) fn place_initialisers(&mut self) -> Vec<ir::Process> {
        let mut processes = Vec::new();
        for (id, value) in std::mem::take(&mut self.initialisers) {
            let (span, reads_signals) = (value.span, self.first_signal(&value).is_some());
            let target = vec![ir::Place::whole(id, span)];
            if reads_signals && !self.written.contains(&id) {
                self.warn_of_live_value(span, "declare it as a `wire`, or use `assign`");
                self.drive(target, value, span);
                continue;
            }
            if reads_signals {
                let help = "a power-up value should be a constant; load the signals at reset instead";
                self.report(SAMPLED_ONCE.at(span, "this reads signals just once, at power-up").help(help));
            }
            let body = vec![ir::Stmt::assign(target, value, span)];
            processes.push(ir::Process { kind: ir::ProcessKind::Initial, body, span });
        }
        processes
    }

    pub(in crate::elaborate) fn warn_of_live_value(&mut self, span: Span, help: &str) {
        let message = "this initial value follows its signals here, but a simulator reads them just once";
        self.report(LIVE_INITIAL_VALUE.at(span, message).help(help));
    }

    /// `bits` holds all the words side by side, or one word that all of them take.
    pub(in crate::elaborate) fn set_initial(&mut self, id: VarId, bits: &Bits, span: Span) -> Built<()> {
        self.initialised.insert(id);
        let variable = self.build.design.variable(id);
        let (width, depth) = (variable.width, variable.words_below(0));
        self.spend(depth as u64 * u64::from(width.div_ceil(64)) / 4, span)?;
        let mut words = Words::zeros(width, depth);
        for address in (0..depth).take_while(|_| !bits.is_zero()) {
            let low = if bits.width() == width { 0 } else { address as u32 * width };
            words.set(address, &bits.slice(low, width));
        }
        self.build.design.variables[id.index()].init = Some(words);
        Ok(())
    }
}
