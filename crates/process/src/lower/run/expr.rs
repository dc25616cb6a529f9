//! Expressions.

use netlist::{Binary, Bits, Net, Op};
use source::codes::process::NOT_CONSTANT;

use super::choice::Choice;
use crate::limits::Fallible;
use crate::lower::{Lowering, Plane};
use crate::{BinaryOp, Expr, ExprKind, Native, UnaryOp, operators};

impl Lowering<'_> {
    pub(in crate::lower) fn expr(&mut self, expr: &Expr, plane: Plane) -> Fallible<Net> {
        self.budget.enter(1 + u64::from(expr.width / 64));
        let at = std::mem::replace(&mut self.netlist.graph.at, expr.span);
        let net = self.node(expr, plane)?;
        self.netlist.graph.at = at;
        self.budget.leave();
        Ok(match (plane, expr.width, &expr.kind) {
            (Plane::Value, 1, _) => self.notice(net),
            (Plane::Value, 2.., ExprKind::Read(_)) => self.notice_in_vector(net),
            _ => net,
        })
    }

    /// The value, if it is a constant.
    pub(super) fn known(&mut self, expr: &Expr) -> Fallible<Option<Bits>> {
        if let Some(value) = expr.as_constant() {
            return Ok(Some(value.clone()));
        }
        let net = self.expr(expr, Plane::Value)?;
        Ok(self.netlist.graph.value(net).cloned())
    }

    /// Sees whether a bit that has been read is one of the process's edges.
    fn notice(&mut self, net: Net) -> Net {
        if self.run.watched.contains(&net) && !self.run.seen.contains(&net) {
            self.run.seen.push(net);
        }
        self.run.assumed.iter().find(|&&(assumed, _)| assumed == net).map_or(net, |&(_, value)| value)
    }

    /// The same for the edges that are bits of a vector which is read whole. The edge of a vector is that of its
    /// lowest bit, and a port easily becomes one, as `b` does in `input [7:0] a, b`.
    fn notice_in_vector(&mut self, whole: Net) -> Net {
        let edges = self.run.watched.iter().chain(self.run.assumed.iter().map(|(net, _)| net));
        let places = edges.map(|&edge| match self.netlist.graph.op(edge) {
            Op::Slice(from, at) if from == whole => at,
            _ => 0,
        });
        let width = self.netlist.graph.width(whole);
        places.collect::<Vec<_>>().into_iter().fold(whole, |value, at| {
            let bit = self.netlist.graph.slice(whole, at, 1);
            let (noticed, graph) = (self.notice(bit), &mut self.netlist.graph);
            if noticed == bit {
                return value;
            }
            let high = (at + 1 < width).then(|| graph.slice(value, at + 1, width - at - 1));
            let low = (at > 0).then(|| graph.slice(value, 0, at));
            graph.concat(&[high, Some(noticed), low].into_iter().flatten().collect::<Vec<_>>())
        })
    }

    fn node(&mut self, expr: &Expr, plane: Plane) -> Fallible<Net> {
        let width = expr.width;
        Ok(match &expr.kind {
            ExprKind::HighZ if plane == Plane::Released => self.netlist.graph.ones(width),
            ExprKind::Read(_) | ExprKind::Select(..) => self.selection(expr, plane)?,
            ExprKind::Mux(_) => self.conditional(expr, plane)?,
            ExprKind::Concat(parts) => {
                let parts = parts.iter().map(|part| self.expr(part, plane)).collect::<Fallible<Vec<_>>>()?;
                self.netlist.graph.concat(&parts)
            }
            ExprKind::Repeat(part) => {
                let net = self.expr(part, plane)?;
                match part.width {
                    1 => self.netlist.graph.resize_signed(net, width),
                    _ => self.netlist.graph.concat(&vec![net; (width / part.width) as usize]),
                }
            }
            ExprKind::Resize { value, signed } => {
                let (net, graph) = (self.expr(value, plane)?, &mut self.netlist.graph);
                if *signed { graph.resize_signed(net, width) } else { graph.resize(net, width) }
            }
            ExprKind::Call(call) => {
                self.call(call, plane, expr.span)?.unwrap_or_else(|| self.netlist.graph.zero(width))
            }
            ExprKind::HighZ => self.netlist.graph.zero(width),
            _ if plane == Plane::Released => self.netlist.graph.zero(width),
            ExprKind::Const(value) => self.netlist.graph.constant(value.clone()),
            ExprKind::Unary(op, a) => {
                let (a, graph) = (self.expr(a, plane)?, &mut self.netlist.graph);
                match op {
                    UnaryOp::Not => graph.not(a),
                    UnaryOp::Negate => graph.negate(a),
                    UnaryOp::Any => graph.any(a),
                    UnaryOp::All => graph.all(a),
                    UnaryOp::Parity => graph.parity(a),
                }
            }
            ExprKind::Binary(op, operands) => {
                let (a, b) = (self.expr(&operands[0], plane)?, self.expr(&operands[1], plane)?);
                self.operate(*op, a, b)?
            }
            ExprKind::Native(native) => self.native(native, width)?,
        })
    }

    /// A whole chain of `?:`, which may be thousands long.
    fn conditional(&mut self, mut expr: &Expr, plane: Plane) -> Fallible<Net> {
        let mut arms = Vec::new();
        while let ExprKind::Mux(operands) = &expr.kind {
            arms.push((&operands[0], &operands[1]));
            expr = &operands[2];
        }
        let (conditions, arms) =
            self.open_arms(arms.into_iter(), expr, |this, test| this.expr(test, Plane::Value))?;
        let mut choice = Choice::chain(&self.netlist.graph, &conditions);
        let outer = self.run.conditions.len();
        let mut values = Vec::new();
        for (path, arm) in arms.into_iter().enumerate().take(choice.paths()) {
            self.run.conditions.extend(conditions.get(path));
            values.push((path, self.expr(arm, plane)?));
            if let Some(&condition) = conditions.get(path) {
                self.run.conditions[outer + path] = self.netlist.graph.not(condition);
            }
        }
        self.run.conditions.truncate(outer);
        Ok(self.pick(&mut choice, &values, None))
    }

    pub(super) fn operate(&mut self, op: BinaryOp, a: Net, b: Net) -> Fallible<Net> {
        let graph = &self.netlist.graph;
        if graph.width(a) > 64 && (graph.value(a).is_none() || graph.value(b).is_none()) {
            let [bits, other] = [a, b].map(|net| graph.significant(net) as usize);
            let is_shift =
                graph.value(b).is_some_and(|value| value.to_u64().is_some_and(u64::is_power_of_two));
            self.hidden_nodes += match op {
                BinaryOp::Mul if !is_shift => 8 * (bits / 64) * (other / 64),
                BinaryOp::Div { .. } | BinaryOp::Rem { .. } if !is_shift => 6 * bits * (other / 64),
                _ => 0,
            };
        }
        self.spend(op.cost(graph.width(a), graph.significant(a), graph.significant(b)) as usize, graph.at)?;
        let graph = &mut self.netlist.graph;
        // The graph would keep each step on the way to a signed result, as it would in every test of a loop's counter.
        if let (Some(a), Some(b)) = (graph.value(a), graph.value(b)) {
            return Ok(graph.constant(operators::binary(op, a, b)));
        }
        Ok(match (op.unsigned(), op) {
            (Some(op), _) => graph.binary(op, a, b),
            (_, BinaryOp::Div { .. }) => graph.divide_signed(a, b),
            (_, BinaryOp::Rem { .. }) => graph.remainder_signed(a, b),
            (_, BinaryOp::Shr { .. }) => graph.shift_right_signed(a, b),
            (_, BinaryOp::Lt { .. }) => graph.less_signed(a, b),
            (_, BinaryOp::Pow { signed_base, signed_exponent }) => {
                self.power(a, b, signed_base, signed_exponent)
            }
            _ => unreachable!("{op:?} is unsigned"),
        })
    }

    fn power(&mut self, base: Net, exponent: Net, signed_base: bool, signed_exponent: bool) -> Net {
        let graph = &mut self.netlist.graph;
        let (one, zero) = (graph.number(graph.width(base), 1), graph.zero(graph.width(base)));
        let power = if graph.value(base).and_then(Bits::to_u64) == Some(2) {
            graph.binary(Binary::Shl, one, exponent)
        } else {
            (0..graph.significant(exponent)).rev().fold(one, |power, bit| {
                let (square, set) = (graph.binary(Binary::Mul, power, power), graph.slice(exponent, bit, 1));
                let product = graph.binary(Binary::Mul, square, base);
                graph.mux(set, product, square)
            })
        };
        if !signed_exponent {
            return power;
        }
        let is_one = graph.equal(base, one);
        let is_minus_one = if signed_base { graph.all(base) } else { graph.zero(1) };
        let (is_unit, negative) = (graph.or(is_one, is_minus_one), graph.sign(exponent));
        let fraction = graph.mux(is_unit, power, zero);
        graph.mux(negative, fraction, power)
    }

    fn native(&mut self, native: &Native, width: u32) -> Fallible<Net> {
        let mut arguments = Vec::new();
        for argument in &native.arguments {
            arguments.push(self.known(argument)?.ok_or_else(|| {
                NOT_CONSTANT
                    .at(
                        argument.span,
                        format!("there is no hardware for {}, so this must be a constant", native.name),
                    )
                    .help(
                        "work in whole numbers, or look the result up in a table that is filled at power-up",
                    )
            })?);
        }
        Ok(self.netlist.graph.constant((native.function)(&arguments, width)))
    }
}
