//! The steps that enter a drawing. They are those of a check script, but can take a value from the drawing.

use std::ops::Range;

use parts::Time;
use source::Span;
use source::codes::bench::BAD_VALUE;

use crate::document::{Name, Node, Result};
use crate::indices::split_range;
use crate::inputs::{Input, Inputs};
use crate::touch::HOLD;

#[derive(Clone, Debug)]
pub struct Step {
    set: Vec<(Name, Value, Span)>,
    press: Vec<Name>,
    wait: Time,
}

#[derive(Clone, Debug)]
enum Value {
    Number(u64),
    /// Bits of the drawing.
    Cells(Range<usize>),
}

/// Switches and buttons that change together, by the names of their elements, and the time until the next move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub changes: Vec<(String, bool)>,
    pub wait: Time,
}

impl Step {
    pub fn parse(table: Node, cells: u32) -> Result<Step> {
        table.only(&["set", "press", "wait"])?;
        let value = |node: Node| match node.text().map(split_range) {
            Err(_) => node.number().map(Value::Number),
            Ok(Some(("cells", bits))) if bits.end <= cells && bits.len() <= 64 => {
                Ok(Value::Cells(bits.start as usize..bits.end as usize))
            }
            Ok(_) => Err(node
                .error("expected a number, or up to 64 bits of the drawing, as in \"cells[3:0]\"")
                .help(format!(
                    "the top left cell is `cells[{}]`, and the bottom right `cells[0]`",
                    cells - 1
                ))),
        };
        let set = table.get("set").map_or(Ok(Vec::new()), Node::leaves)?;
        Ok(Step {
            set: set
                .into_iter()
                .map(|(name, node)| Ok((name, value(node)?, node.span())))
                .collect::<Result<_>>()?,
            press: table.get("press").map_or(Ok(Vec::new()), Node::names)?,
            wait: table.get("wait").map_or(Ok(0), Node::time)?,
        })
    }
}

/// `drawing` starts with bit 0. Whether this fails does not depend on what is drawn.
pub fn moves(steps: &[Step], drawing: &[bool], inputs: &Inputs) -> Result<Vec<Move>> {
    let levels = |input: Input, value: u64| {
        (0..input.width).map(move |bit| (inputs.name_of(input.bit(bit)), value >> bit & 1 != 0))
    };
    let mut moves = Vec::new();
    for step in steps {
        let mut changes = Vec::new();
        for (name, value, at) in &step.set {
            let (value, largest) = match value {
                Value::Number(number) => (*number, *number),
                Value::Cells(bits) => {
                    let value =
                        drawing[bits.clone()].iter().rfold(0, |value, &bit| value << 1 | u64::from(bit));
                    (value, netlist::mask(bits.len() as u32))
                }
            };
            let input = inputs.taking(name, largest, *at)?;
            if !input.is_contact() {
                return Err(BAD_VALUE.at(name.span, format!("`{}` is no button or switch", name.text)));
            }
            changes.extend(levels(input, value));
        }
        // As in a script, the first press comes in the same instant as what is set.
        for button in &step.press {
            let button = inputs.one_bit(button)?;
            for level in [1, 0] {
                changes.extend(levels(button, level));
                moves.push(Move { changes: std::mem::take(&mut changes), wait: HOLD });
            }
        }
        if step.press.is_empty() || step.wait > 0 {
            moves.push(Move { changes, wait: step.wait });
        }
    }
    Ok(moves)
}
