//! What a piece of code reads and writes on any path, the functions that it calls included.

use rustc_hash::FxHashSet;

use crate::{
    Block, Call, Design, Expr, ExprKind, FunctionId, Process, ProcessKind, Select, StmtKind, Target, VarId,
    Word,
};

#[derive(Default)]
pub struct Usage {
    pub reads: FxHashSet<VarId>,
    pub blocking: FxHashSet<VarId>,
    pub deferred: FxHashSet<VarId>,
    /// The variables that are assigned a `z`.
    pub released: Vec<VarId>,
    /// Pairs of variables such that a `z` on the first is passed to the second.
    pub passes: Vec<(VarId, VarId)>,
    called: FxHashSet<FunctionId>,
    unvisited: Vec<FunctionId>,
}

impl Usage {
    pub fn of_process(design: &Design, process: &Process) -> Usage {
        let mut usage = Usage::of_block(design, &process.body);
        if let ProcessKind::Clocked(edges) | ProcessKind::Split(edges) = &process.kind {
            edges.iter().for_each(|edge| usage.expr(design, &edge.signal, &[]));
        }
        usage
    }

    pub fn of_block(design: &Design, block: &Block) -> Usage {
        let mut usage = Usage::default();
        usage.block(design, block);
        while let Some(function) = usage.unvisited.pop() {
            usage.block(design, &design.function(function).body);
        }
        usage
    }

    pub fn writes(&self) -> impl Iterator<Item = VarId> {
        self.blocking.union(&self.deferred).copied()
    }

    pub fn is_written(&self, variable: VarId) -> bool {
        self.blocking.contains(&variable) || self.deferred.contains(&variable)
    }

    fn block(&mut self, design: &Design, block: &Block) {
        for statement in block {
            match &statement.kind {
                StmtKind::Assign { target, value, blocking } => self.assign(design, target, value, *blocking),
                StmtKind::Call(call) => self.call(design, call),
                StmtKind::Load { variable, .. } => drop(self.blocking.insert(*variable)),
                _ => {
                    statement.each_expr(&mut |expr| self.expr(design, expr, &[]));
                    statement.blocks().into_iter().for_each(|block| self.block(design, block));
                }
            }
        }
    }

    fn assign(&mut self, design: &Design, target: &Target, value: &Expr, blocking: bool) {
        let variables: Vec<_> = target.iter().map(|place| place.word.variable).collect();
        if blocking { &mut self.blocking } else { &mut self.deferred }.extend(&variables);
        self.expr(design, value, &variables);
        for place in target {
            self.indices(design, &place.word);
            place.selects.iter().for_each(|select| self.select(design, select));
        }
    }

    /// A `z` in the value of `expr` ends up in `sinks`.
    fn expr(&mut self, design: &Design, mut expr: &Expr, sinks: &[VarId]) {
        while let ExprKind::Mux(operands) = &expr.kind {
            self.expr(design, &operands[0], &[]);
            self.expr(design, &operands[1], sinks);
            expr = &operands[2];
        }
        match &expr.kind {
            ExprKind::HighZ => self.released.extend(sinks),
            ExprKind::Read(word) => {
                self.reads.insert(word.variable);
                self.passes.extend(sinks.iter().map(|&sink| (word.variable, sink)));
                self.indices(design, word);
            }
            ExprKind::Select(value, select) => {
                self.expr(design, value, sinks);
                self.select(design, select);
            }
            ExprKind::Repeat(value) | ExprKind::Resize { value, .. } => self.expr(design, value, sinks),
            ExprKind::Concat(parts) => parts.iter().for_each(|part| self.expr(design, part, sinks)),
            ExprKind::Call(call) => {
                if let Some(result) = design.function(call.function).result {
                    self.passes.extend(sinks.iter().map(|&sink| (result, sink)));
                }
                self.call(design, call);
            }
            _ => expr.each_operand(&mut |operand| self.expr(design, operand, &[])),
        }
    }

    fn call(&mut self, design: &Design, call: &Call) {
        if self.called.insert(call.function) {
            self.unvisited.push(call.function);
        }
        for (&input, value) in design.function(call.function).inputs.iter().zip(&call.arguments) {
            self.expr(design, value, &[input]);
        }
        call.outputs.iter().for_each(|(target, value)| self.assign(design, target, value, true));
    }

    fn indices(&mut self, design: &Design, word: &Word) {
        word.indices.iter().for_each(|index| self.expr(design, &index.value, &[]));
    }

    fn select(&mut self, design: &Design, select: &Select) {
        select.index().iter().for_each(|index| self.expr(design, &index.value, &[]));
    }
}
