//! Assignments and their targets.

use process::{self as ir, ExprKind, VariableKind};
use source::Span;
use source::codes::verilog::{ASSIGNED_NET, NOT_ASSIGNABLE, UNSUPPORTED};

use crate::elaborate::expr::Operand;
use crate::elaborate::types::Type;
use crate::elaborate::{Built, Elaborator, Failed, FrontEnd};
use crate::syntax as ast;

impl<'a> Elaborator<'a> {
    pub(in crate::elaborate) fn target_of(&mut self, value: ir::Expr) -> Built<ir::Target> {
        let target = self.build.design.places(value).or_else(|span| {
            let help = "only a `wire`, a `reg` or a `logic`, or a part of one, can be given a value";
            self.fail(&NOT_ASSIGNABLE, span, "this cannot be assigned", help)
        })?;
        let is_outer =
            |place: &ir::Place| self.build.design.variable(place.word.variable).kind != VariableKind::Local;
        self.effectful.extend(self.context().function.filter(|_| target.iter().any(is_outer)));
        self.written.extend(target.iter().map(|place| place.word.variable));
        Ok(target)
    }

    /// The bits that a value reads, if it is always the same ones and it does nothing else.
    pub(in crate::elaborate) fn fixed_target(&self, value: &ir::Expr) -> Option<ir::Target> {
        let target = self.build.design.places(value.clone()).ok()?;
        let is_fixed = |place: &ir::Place| {
            place.word.indices.iter().all(|index| index.value.as_constant().is_some())
                && place.selects.iter().all(|select| matches!(select, ir::Select::Fixed { .. }))
        };
        target.iter().all(is_fixed).then_some(target)
    }

    /// The variable, if the target is all of one.
    pub(in crate::elaborate) fn whole_variable(&self, target: &[ir::Place]) -> Option<ir::VarId> {
        let (design, [place]) = (&self.build.design, target) else { return None };
        let id = place.word.variable;
        (design.width(place) == design.variable(id).width_below(0)).then_some(id)
    }

    /// `alias a = b;` makes each net that is whole and no port another name for the one that is left.
    pub(super) fn alias(&mut self, nets: &'a [ast::Expr]) -> Built<()> {
        let ports = self.context().module.map_or(&[][..], |module| &module.ports);
        let mut sides = self.all(nets, |this, net| {
            let (value, _) = this.value(net)?;
            let (width, target) = (value.width, this.target_of(value)?);
            let is_port =
                matches!(&net.kind, ast::ExprKind::Name(name) if ports.iter().any(|port| **port == **name));
            let is_free =
                |id: &ir::VarId| !this.build.design.aliases.iter().any(|alias| alias.variable == *id);
            Ok((this.whole_variable(&target).filter(|id| !is_port && is_free(id)), target, width, net.span))
        })?;
        sides.sort_by_key(|(variable, ..)| variable.is_some());
        let (_, target, width, _) = sides.remove(0);
        for (variable, _, other_width, span) in sides {
            let is_elsewhere = |id: &ir::VarId| target.iter().all(|place| place.word.variable != *id);
            let Some(variable) = variable.filter(|id| other_width == width && is_elsewhere(id)) else {
                let help = "all but one must be whole nets of the same width, and not ports; or use `assign`";
                return self.fail(&UNSUPPORTED, span, "these nets cannot be joined", help);
            };
            self.build.design.aliases.push(ir::Alias { variable, target: target.clone(), span });
        }
        Ok(())
    }

    pub(in crate::elaborate) fn drive(&mut self, target: ir::Target, value: ir::Expr, span: Span) {
        self.written.extend(target.iter().map(|place| place.word.variable));
        self.build.design.connect(target, value, span);
    }

    pub(super) fn continuous(&mut self, target: &'a ast::Expr, value: &'a ast::Expr) -> Built<()> {
        let span = target.span.to(value.span);
        let (target, value) = self.both_sides(target, value)?;
        self.drive(target, value, span);
        Ok(())
    }

    fn both_sides(&mut self, target: &'a ast::Expr, value: &'a ast::Expr) -> Built<(ir::Target, ir::Expr)> {
        if let ast::ExprKind::Stream { reversed, slice, parts } = &target.kind {
            let (whole, value) = self.unstream(*reversed, slice.as_deref(), parts, value, target.span)?;
            return Ok((self.target_of(whole)?, value));
        }
        let Ok((whole, ty)) = self.value(target) else {
            // The value may have faults of its own, unless it needs the target's type.
            if !matches!(value.kind, ast::ExprKind::Pattern(_)) {
                self.operand(value, None)?;
            }
            return Err(Failed);
        };
        let operand = self.operand(value, Some(&ty))?;
        if matches!(&whole.kind, ExprKind::Read(word) if self.implicit_nets.contains(&word.variable)) {
            self.check_implicit(&whole, operand.used_width());
        }
        let value = self.assign_to(operand, &ty)?;
        Ok((self.target_of(whole)?, value))
    }

    /// Whether working out a value also assigns something.
    pub(in crate::elaborate) fn assigns(&self, value: &ir::Expr) -> bool {
        value.any(&mut |expr| match &expr.kind {
            ExprKind::Call(call) => !call.outputs.is_empty() || self.effectful.contains(&call.function),
            _ => false,
        })
    }

    /// For a value that is about to be copied, so that it is worked out more often than the source says.
    pub(in crate::elaborate) fn check_repeatable(&mut self, value: &ir::Expr) -> Built<()> {
        if !self.assigns(value) {
            return Ok(());
        }
        let help = "make that assignment or call in a statement of its own";
        self.fail(&UNSUPPORTED, value.span, "this is used more than once, and a part of it assigns", help)
    }

    /// What an assignment gives to a target of type `ty`.
    pub(in crate::elaborate) fn new_value(&mut self, assign: &'a ast::Assign, ty: &Type) -> Built<ir::Expr> {
        let Some(op) = assign.op else { return self.assigned(&assign.value, ty) };
        let (old, operand) = (self.operand(&assign.target, None)?, self.operand(&assign.value, None)?);
        old.as_leaf().map_or(Ok(()), |old| self.check_repeatable(old))?;
        let result = self.binary(op, old, operand, assign.target.span.to(assign.value.span))?;
        self.convert(result, ty)
    }

    /// An assignment inside an expression, whose value is the target's new one, or its `old` one.
    pub(in crate::elaborate) fn assignment_value(
        &mut self,
        assign: &'a ast::Assign,
        old: bool,
        span: Span,
    ) -> Built<Operand> {
        let (whole, ty) = self.value(&assign.target)?;
        let mut arguments = vec![self.new_value(assign, &ty)?];
        arguments.extend(old.then(|| whole.clone()));
        let target = self.target_of(whole)?;
        let call = self.build.design.made_up_call(arguments, span, |values| {
            (values[usize::from(old)].clone(), vec![(target, values[0].clone())])
        });
        Ok(Operand::leaf(call, ty))
    }

    pub(super) fn assignment(&mut self, assign: &'a ast::Assign, span: Span) -> Built<ir::StmtKind> {
        let blocking = assign.blocking;
        if let ast::ExprKind::Pattern(_) = assign.value.kind {
            let (array, ty) = self.value(&assign.target)?;
            if let Some(word) = self.uniform_word(&assign.value, &ty)? {
                return self.fill_array(array, &ty, word, blocking, span);
            }
        }
        let (target, value) = match assign.op {
            None => self.both_sides(&assign.target, &assign.value)?,
            Some(_) => {
                let (whole, ty) = self.value(&assign.target)?;
                (self.target_of(whole)?, self.new_value(assign, &ty)?)
            }
        };
        for place in &target {
            if self.nets.remove(&place.word.variable) {
                let fault = ASSIGNED_NET
                    .at(place.span, "a process assigns this, but it is declared as a net")
                    .label(self.build.design.variable(place.word.variable).span, "declared here");
                self.report(fault.help("declare it as a `reg`, or the vendor's tool may refuse it"));
            }
        }
        Ok(ir::StmtKind::Assign { target, value, blocking })
    }
}
