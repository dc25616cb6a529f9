//! Wiring and bitwise logic on values that are lists of words, the lowest first.

use crate::{Binary, Graph, Net};

pub const WORD: u32 = 64;

/// The lowest bit and the width of each word of a value.
pub fn word_ranges(width: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..width).step_by(WORD as usize).map(move |low| (low, WORD.min(width - low)))
}

pub fn width(graph: &Graph, a: &[Net]) -> u32 {
    (a.len() as u32 - 1) * WORD + graph.width(a[a.len() - 1])
}

/// The bits below those that are plainly zero; at least 1.
pub fn significant(graph: &Graph, a: &[Net]) -> u32 {
    let top = a.iter().rposition(|&word| !graph.is_zero(word)).unwrap_or(0);
    top as u32 * WORD + graph.significant(a[top])
}

/// At most a word of bits from `low` up, with zeros past the end.
pub fn extract(graph: &mut Graph, a: &[Net], low: u32, width: u32) -> Net {
    let end = self::width(graph, a).min(low + width);
    if low >= end {
        return graph.zero(width);
    }
    let (first, offset) = ((low / WORD) as usize, low % WORD);
    let taken = (end - low).min(WORD - offset);
    let mut bits = graph.slice(a[first], offset, taken);
    if low + taken < end {
        let rest = graph.slice(a[first + 1], 0, end - low - taken);
        bits = graph.concat(&[rest, bits]);
    }
    graph.resize(bits, width)
}

/// `width` bits from `low` up, with zeros past the end.
pub fn slice(graph: &mut Graph, a: &[Net], low: u32, width: u32) -> Vec<Net> {
    word_ranges(width).map(|(offset, width)| extract(graph, a, low + offset, width)).collect()
}

pub fn concat(graph: &mut Graph, high: &[Net], low: &[Net]) -> Vec<Net> {
    let mut words = low.to_vec();
    let top = &mut words[low.len() - 1];
    let high_width = width(graph, high);
    let taken = high_width.min(WORD - graph.width(*top));
    if taken > 0 {
        let filling = extract(graph, high, 0, taken);
        *top = graph.concat(&[filling, *top]);
    }
    words.extend(slice(graph, high, taken, high_width - taken));
    words
}

/// A value from nets of any widths, the lowest first.
pub fn join(graph: &mut Graph, parts: &[Net]) -> Vec<Net> {
    let mut words = vec![parts[0]];
    for &part in &parts[1..] {
        let top = words.split_off(words.len() - 1);
        words.extend(concat(graph, &[part], &top));
    }
    words
}

pub fn sign_extend(graph: &mut Graph, a: &[Net], width: u32) -> Vec<Net> {
    let sign = graph.sign(a[a.len() - 1]);
    let words = word_ranges(width).enumerate();
    words.map(|(index, (_, width))| graph.resize_signed(*a.get(index).unwrap_or(&sign), width)).collect()
}

pub fn bitwise(graph: &mut Graph, op: Binary, a: &[Net], b: &[Net]) -> Vec<Net> {
    a.iter().zip(b).map(|(&a, &b)| graph.binary(op, a, b)).collect()
}

pub fn mux(graph: &mut Graph, select: Net, one: &[Net], zero: &[Net]) -> Vec<Net> {
    one.iter().zip(zero).map(|(&one, &zero)| graph.mux(select, one, zero)).collect()
}

pub fn equal(graph: &mut Graph, a: &[Net], b: &[Net]) -> Net {
    let equal = bitwise(graph, Binary::Eq, a, b);
    reduce(graph, Binary::And, &equal)
}

/// 1 when any bit from `low` up is set.
pub fn any_from(graph: &mut Graph, a: &[Net], low: u32) -> Net {
    let high = slice(graph, a, low, width(graph, a).saturating_sub(low).max(1));
    let set: Vec<_> = high.into_iter().map(|word| graph.any(word)).collect();
    reduce(graph, Binary::Or, &set)
}

pub fn parity(graph: &mut Graph, a: &[Net]) -> Net {
    let words: Vec<_> = a.iter().map(|&word| graph.resize(word, WORD)).collect();
    let folded = reduce(graph, Binary::Xor, &words);
    graph.parity(folded)
}

fn reduce(graph: &mut Graph, op: Binary, nets: &[Net]) -> Net {
    nets[1..].iter().fold(nets[0], |sum, &net| graph.binary(op, sum, net))
}
