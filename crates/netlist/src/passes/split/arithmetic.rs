//! Schoolbook arithmetic on lists of words. Both operands have one width.

use super::words::{self, WORD, extract, join, significant, slice};
use crate::{Binary, Graph, Net};

/// Products and quotients work on half words, so that two digits fit in a word.
const DIGIT: u32 = WORD / 2;

/// The result of [`Binary::Add`] or [`Binary::Sub`], and its carry or borrow.
pub fn add_or_subtract(graph: &mut Graph, op: Binary, a: &[Net], b: &[Net]) -> (Vec<Net>, Net) {
    let wrapped = |graph: &mut Graph, before, after| match op {
        Binary::Add => graph.binary(Binary::Lt, after, before),
        _ => graph.binary(Binary::Lt, before, after),
    };
    let mut carry = graph.zero(1);
    let mut result = Vec::new();
    for (&a, &b) in a.iter().zip(b) {
        // The carry only chooses, so the upper words of a counter are left alone while its lowest moves.
        let (partial, one) = (graph.binary(op, a, b), graph.number(graph.width(a), 1));
        let carried = graph.binary(op, partial, one);
        let (makes, passes) = (wrapped(graph, a, partial), wrapped(graph, partial, carried));
        result.push(graph.mux(carry, carried, partial));
        let passed = graph.and(carry, passes);
        carry = graph.or(makes, passed);
    }
    (result, carry)
}

pub fn less(graph: &mut Graph, a: &[Net], b: &[Net]) -> Net {
    let mut less = graph.binary(Binary::Lt, a[0], b[0]);
    for (&a, &b) in a.iter().zip(b).skip(1) {
        let (equal, here) = (graph.equal(a, b), graph.binary(Binary::Lt, a, b));
        less = graph.mux(equal, less, here);
    }
    less
}

pub fn multiply(graph: &mut Graph, a: &[Net], b: &[Net]) -> Vec<Net> {
    let width = words::width(graph, a);
    let [a, b] = [a, b].map(|value| digits(graph, value));
    let zero = graph.zero(DIGIT);
    let mut product = vec![zero; width.div_ceil(DIGIT) as usize];
    for (row, &a) in a.iter().enumerate() {
        let mut carry = zero;
        for (digit, &b) in product[row..].iter_mut().zip(&b) {
            let [a, b, before, carried] = [a, b, *digit, carry].map(|net| graph.resize(net, WORD));
            let term = graph.binary(Binary::Mul, a, b);
            let partial = graph.binary(Binary::Add, term, before);
            let sum = graph.binary(Binary::Add, partial, carried);
            (*digit, carry) = (graph.slice(sum, 0, DIGIT), graph.slice(sum, DIGIT, DIGIT));
        }
        if let Some(next) = product.get_mut(row + b.len()) {
            *next = carry;
        }
    }
    let product = join(graph, &product);
    slice(graph, &product, 0, width)
}

/// The quotient and the remainder. Both are 0 when `b` is.
pub fn divide(graph: &mut Graph, a: &[Net], b: &[Net]) -> (Vec<Net>, Vec<Net>) {
    let (quotient, remainder) = if significant(graph, a).max(significant(graph, b)) <= WORD {
        (vec![graph.binary(Binary::Div, a[0], b[0])], vec![graph.binary(Binary::Rem, a[0], b[0])])
    } else if significant(graph, b) <= DIGIT {
        divide_by_digit(graph, a, b[0])
    } else {
        divide_bit_by_bit(graph, a, b)
    };
    let width = words::width(graph, a);
    (slice(graph, &quotient, 0, width), slice(graph, &remainder, 0, width))
}

fn divide_by_digit(graph: &mut Graph, a: &[Net], divisor: Net) -> (Vec<Net>, Vec<Net>) {
    let mut quotient = digits(graph, a);
    let mut remainder = graph.zero(DIGIT);
    for digit in quotient.iter_mut().rev() {
        let dividend = graph.concat(&[remainder, *digit]);
        [*digit, remainder] = [Binary::Div, Binary::Rem].map(|op| {
            let result = graph.binary(op, dividend, divisor);
            graph.slice(result, 0, DIGIT)
        });
    }
    (join(graph, &quotient), vec![remainder])
}

fn divide_bit_by_bit(graph: &mut Graph, a: &[Net], b: &[Net]) -> (Vec<Net>, Vec<Net>) {
    let width = significant(graph, b);
    let divisor = slice(graph, b, 0, width + 1);
    let zero = graph.zero(1);
    let mut remainder = slice(graph, &[zero], 0, width);
    let mut quotient = vec![zero; significant(graph, a) as usize];
    for (index, fits) in quotient.iter_mut().enumerate().rev() {
        let bit = extract(graph, a, index as u32, 1);
        let dividend = words::concat(graph, &remainder, &[bit]);
        let (difference, borrow) = add_or_subtract(graph, Binary::Sub, &dividend, &divisor);
        let left = words::mux(graph, borrow, &dividend, &difference);
        remainder = slice(graph, &left, 0, width);
        *fits = graph.not(borrow);
    }
    let defined = words::any_from(graph, b, 0);
    let quotient = join(graph, &quotient);
    let guarded = [quotient, remainder].map(|value| {
        let zeros = slice(graph, &[zero], 0, words::width(graph, &value));
        words::mux(graph, defined, &value, &zeros)
    });
    guarded.into()
}

/// The digits below those that are plainly zero, the lowest first.
fn digits(graph: &mut Graph, a: &[Net]) -> Vec<Net> {
    (0..significant(graph, a)).step_by(DIGIT as usize).map(|low| extract(graph, a, low, DIGIT)).collect()
}
