//! The direct parts of statements and expressions, for passes that look at all of them.

use super::{Block, Expr, ExprKind, Pattern, Stmt, StmtKind, Target, Word};

impl Stmt {
    pub fn blocks(&self) -> Vec<&Block> {
        match &self.kind {
            StmtKind::If { branches, otherwise } => {
                branches.iter().map(|(_, body)| body).chain([otherwise]).collect()
            }
            StmtKind::Case(case) => case.arms.iter().map(|arm| &arm.body).chain(&case.default).collect(),
            StmtKind::Loop { body, step, .. } => vec![body, step],
            StmtKind::Labelled(_, body) => vec![body],
            _ => Vec::new(),
        }
    }

    /// What it assigns itself, leaving out its blocks and the bodies of functions.
    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        let (own, outputs) = match &self.kind {
            StmtKind::Assign { target, .. } => (Some(target), &[][..]),
            StmtKind::Call(call) => (None, &call.outputs[..]),
            _ => (None, &[][..]),
        };
        own.into_iter().chain(outputs.iter().map(|(target, _)| target))
    }

    /// Its own values and conditions, leaving out those in its blocks and targets.
    pub(crate) fn each_expr<'a>(&'a self, each: &mut impl FnMut(&'a Expr)) {
        match &self.kind {
            StmtKind::Assign { value, .. } | StmtKind::Loop { condition: value, .. } => each(value),
            StmtKind::If { branches, .. } => branches.iter().for_each(|(condition, _)| each(condition)),
            StmtKind::Case(case) => {
                each(&case.subject);
                for pattern in case.arms.iter().flat_map(|arm| &arm.patterns) {
                    match pattern {
                        Pattern::Value(value) => each(value),
                        Pattern::Range { bounds, .. } => bounds.iter().for_each(&mut *each),
                        Pattern::Masked { .. } => {}
                    }
                }
            }
            StmtKind::Call(call) => call.arguments.iter().for_each(each),
            _ => {}
        }
    }
}

impl Expr {
    pub fn each_operand<'a>(&'a self, each: &mut impl FnMut(&'a Expr)) {
        match &self.kind {
            ExprKind::Const(_) | ExprKind::HighZ => {}
            ExprKind::Read(Word { indices, .. }) => indices.iter().for_each(|index| each(&index.value)),
            ExprKind::Select(value, select) => {
                each(value);
                select.index().into_iter().for_each(|index| each(&index.value));
            }
            ExprKind::Unary(_, value) | ExprKind::Repeat(value) | ExprKind::Resize { value, .. } => {
                each(value)
            }
            ExprKind::Binary(_, operands) => operands.iter().for_each(each),
            ExprKind::Mux(operands) => operands.iter().for_each(each),
            ExprKind::Concat(parts) => parts.iter().for_each(each),
            ExprKind::Call(call) => call.arguments.iter().for_each(each),
            ExprKind::Native(native) => native.arguments.iter().for_each(each),
        }
    }

    /// Whether `test` holds for this expression or for any inside it. It stops at the first.
    pub fn any<'a>(&'a self, test: &mut impl FnMut(&'a Expr) -> bool) -> bool {
        let mut holds = test(self);
        self.each_operand(&mut |operand| holds = holds || operand.any(test));
        holds
    }

    /// This expression, and then all those inside it.
    pub fn visit<'a>(&'a self, each: &mut impl FnMut(&'a Expr)) {
        each(self);
        self.each_operand(&mut |operand| operand.visit(each));
    }

    /// The value under any number of resizes.
    pub fn unresized(&self) -> &Expr {
        match &self.kind {
            ExprKind::Resize { value, .. } => value.unresized(),
            _ => self,
        }
    }
}

/// Every statement of a block at any depth, in order.
pub fn each_statement<'a>(block: &'a [Stmt], each: &mut impl FnMut(&'a Stmt)) {
    for statement in block {
        each(statement);
        statement.blocks().into_iter().for_each(|block| each_statement(block, each));
    }
}
