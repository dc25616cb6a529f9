//! Gate primitives, each a continuous assignment.

use process::{self as ir, BinaryOp, UnaryOp};
use source::Span;
use source::codes::verilog::BAD_CONNECTION;

use crate::elaborate::types::Type;
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax as ast;

impl<'a> Elaborator<'a> {
    pub(in crate::elaborate) fn gates(&mut self, group: &'a ast::Instances) -> Built<()> {
        let (kind, span) = (&*group.module.text, group.module.span);
        self.all(&group.instances, |this, instance| {
            let (least, most) = match kind {
                "pullup" | "pulldown" => (1, usize::MAX),
                "bufif0" | "bufif1" | "notif0" | "notif1" => (3, 3),
                _ => (2, usize::MAX),
            };
            let given = instance
                .connections
                .iter()
                .map(|terminal| terminal.value.as_ref().filter(|_| terminal.name.is_none()));
            let Some(terminals) =
                given.collect::<Option<Vec<_>>>().filter(|all| (least..=most).contains(&all.len()))
            else {
                let help = "list the output and then the inputs, without names: `and (y, a, b);`";
                return this.fail(
                    &BAD_CONNECTION,
                    span,
                    format!("these are not the terminals of `{kind}`"),
                    help,
                );
            };
            let mut count = 1;
            for dimension in &instance.dimensions {
                let length = this.range(dimension)?.length();
                count = this.check_width(length.saturating_mul(count.into()), span)?;
            }
            for position in 0..count {
                let bits = this.all(&terminals, |this, terminal| {
                    let whole = this.operand(terminal, None)?;
                    Ok(this.share_of(whole, &Type::BIT, (position, count))?.finish().0)
                })?;
                this.gate(kind, bits, span)?;
            }
            Ok(())
        })
        .map(drop)
    }

    fn gate(&mut self, kind: &str, mut outputs: Vec<ir::Expr>, span: Span) -> Built<()> {
        let first_input = match kind {
            "pullup" | "pulldown" => outputs.len(),
            "buf" | "not" => outputs.len() - 1,
            _ => 1,
        };
        let mut inputs: Vec<_> = outputs.drain(first_input..).map(|input| input.resize(1, false)).collect();
        if inputs.is_empty() {
            return self.all(outputs, |this, net| this.pull(net, kind == "pullup")).map(drop);
        }
        let not = |value| ir::Expr::unary(UnaryOp::Not, value, span);
        let control = kind.contains("if").then(|| inputs.remove(1));
        let (op, reduction) = match kind {
            "or" | "nor" => (BinaryOp::Or, UnaryOp::Any),
            "xor" | "xnor" => (BinaryOp::Xor, UnaryOp::Parity),
            _ => (BinaryOp::And, UnaryOp::All),
        };
        let mut value = match <[_; 2]>::try_from(inputs) {
            Ok([a, b]) => ir::Expr::binary(op, a, b, span),
            Err(inputs) => ir::Expr::unary(reduction, ir::Expr::concat(inputs, span), span),
        };
        if kind.starts_with('n') || kind == "xnor" {
            value = not(value);
        }
        if let Some(control) = control {
            let control = if kind.ends_with('0') { not(control) } else { control };
            value = ir::Expr::mux(control, value, ir::Expr::new(ir::ExprKind::HighZ, 1, span), span);
        }
        self.all(outputs, |this, output| {
            let (width, span) = (output.width, span.to(output.span));
            let target = this.target_of(output)?;
            this.drive(target, value.clone().resize(width, false), span);
            Ok(())
        })
        .map(drop)
    }

    /// A net that nothing drives reads 0 already, so only a pull-up changes anything.
    fn pull(&mut self, net: ir::Expr, up: bool) -> Built<()> {
        let (width, span) = (net.width, net.span);
        let target = self.target_of(net)?;
        if !up {
            return Ok(());
        }
        // A pulled-up variable is joined to the bits, since a pull-up belongs to a whole variable.
        let variable = match self.whole_variable(&target) {
            Some(variable) => variable,
            None => {
                let variable = self.temporary("pullup", span, &Type::vector(width, false));
                self.build.design.aliases.push(ir::Alias { variable, target, span });
                variable
            }
        };
        self.build.design.variables[variable.index()].resolution = ir::Resolution::PullUp;
        Ok(())
    }
}
