//! Turns long chains of gates or multiplexers, as a loop over all sprites leaves them, into trees. A change in one
//! link then passes through a few nodes, and not through all that come after it.

use crate::{Binary, Graph, Net, Op};

const SHORTEST: u32 = 16;

/// Returns whether there was any.
pub(super) fn balance(graph: &mut Graph) -> bool {
    let mut uses = vec![0u32; graph.nets().len()];
    graph.nets().flat_map(|net| graph.op(net).operands()).for_each(|operand| uses[operand.index()] += 1);
    // For each node, the length of the chain that it ends, and the link before it.
    let mut links: Vec<(u32, Option<Net>)> = Vec::new();
    for net in graph.nets() {
        let (a, b) = match graph.op(net) {
            Op::Mux(_, a, b) | Op::Binary(Binary::And | Binary::Or, a, b) => (a, b),
            _ => {
                links.push((0, None));
                continue;
            }
        };
        let is_link = |&arm: &Net| {
            uses[arm.index()] == 1 && gate(graph, arm) == gate(graph, net) && links[arm.index()].0 > 0
        };
        let before = [a, b].into_iter().filter(is_link).max_by_key(|arm| links[arm.index()].0);
        links.push((1 + before.map_or(0, |before| links[before.index()].0), before));
    }
    let mut trees = Vec::new();
    for top in graph.nets().rev() {
        if links[top.index()].0 >= SHORTEST {
            let chain: Vec<_> = std::iter::successors(Some(top), |net| links[net.index()].1).collect();
            chain.iter().for_each(|net| links[net.index()].0 = 0);
            graph.at = graph.span(top);
            trees.push((top, tree(graph, &chain)));
        }
    }
    trees.retain(|&(top, tree)| top != tree);
    trees.iter().for_each(|&(top, tree)| graph.redirect(top, tree));
    !trees.is_empty()
}

fn gate(graph: &Graph, net: Net) -> Option<Binary> {
    if let Op::Binary(op, ..) = graph.op(net) { Some(op) } else { None }
}

/// `chain` starts at its result.
fn tree(graph: &mut Graph, chain: &[Net]) -> Net {
    let (mut leaves, mut rest) = (Vec::new(), chain[0]);
    for (index, &link) in chain.iter().enumerate() {
        let operands: Vec<_> = graph.op(link).operands().collect();
        let (select, [a, b]) = (operands[0], [2, 1].map(|back| operands[operands.len() - back]));
        let is_inverted = chain.get(index + 1) == Some(&a);
        let (own, other) = if is_inverted { (b, a) } else { (a, b) };
        let is_mux = operands.len() == 3;
        leaves.push((if is_inverted && is_mux { graph.not(select) } else { select }, own));
        rest = other;
    }
    match gate(graph, chain[0]) {
        Some(op) => {
            let all = reduce(leaves, |(_, a), (_, b)| (a, graph.binary(op, a, b))).1;
            graph.binary(op, all, rest)
        }
        None => {
            let (any, value) = reduce(leaves, |(first, a), (second, b)| {
                (graph.or(first, second), choose(graph, first, a, b))
            });
            graph.mux(any, value, rest)
        }
    }
}

/// A multiplexer. Between `y - 16` and `y - 32` it chooses only the offset, so that the tree does not depend on `y`.
fn choose(graph: &mut Graph, select: Net, a: Net, b: Net) -> Net {
    match (graph.op(a), graph.op(b)) {
        (Op::Binary(op @ (Binary::Add | Binary::Sub), base, one), Op::Binary(other, same, zero))
            if (op, base) == (other, same) =>
        {
            let offset = graph.mux(select, one, zero);
            graph.binary(op, base, offset)
        }
        _ => graph.mux(select, a, b),
    }
}

/// Joins neighbours until one is left.
fn reduce<T: Copy>(mut items: Vec<T>, mut join: impl FnMut(T, T) -> T) -> T {
    while items.len() > 1 {
        items = items.chunks(2).map(|pair| if let [a, b] = *pair { join(a, b) } else { pair[0] }).collect();
    }
    items[0]
}
