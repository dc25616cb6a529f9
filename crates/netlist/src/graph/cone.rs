//! What some nodes depend on.

use super::{Graph, Net};

/// Which of `count` nodes the roots depend on.
pub fn cone<I: Iterator<Item = Net>>(
    count: usize,
    roots: impl IntoIterator<Item = Net>,
    operands: impl Fn(Net) -> I,
) -> Vec<bool> {
    let mut inside = vec![false; count];
    let mut stack: Vec<_> = roots.into_iter().collect();
    while let Some(net) = stack.pop() {
        if !std::mem::replace(&mut inside[net.index()], true) {
            stack.extend(operands(net));
        }
    }
    inside
}

impl Graph {
    /// For each net, whether the roots depend on it through logic alone.
    pub fn cone(&self, roots: impl IntoIterator<Item = Net>) -> Vec<bool> {
        cone(self.nets().len(), roots, |net| self.op(net).operands())
    }
}
