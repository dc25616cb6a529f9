//! Writes a loop as Cranelift IR.
//!
//! The function is `(table, row, from, to, undo) -> undo`. The table has two words for each input, its value or its
//! column's address and the mask for lanes, and then the address of each memory.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I16, I32, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Type, Value};
use cranelift_frontend::{FunctionBuilder, Variable};
use netlist::{Binary, MemId, Net, Op};

use super::schedule::{Task, schedule};
use super::{Body, Patch};
use crate::dag::Node;
use crate::fold::Store;
use crate::windows::Class;

/// This many registers stay in the processor's own; more are read back from the row where they are needed.
const CARRIED: usize = 8;
const FLAGS: MemFlagsData = MemFlagsData::trusted();

struct Emitter<'a, 'b> {
    builder: &'a mut FunctionBuilder<'b>,
    body: &'a Body,
    depths: &'a [usize],
    table: Value,
    row: Variable,
    lane: Variable,
    undo: Variable,
    carried: Vec<Variable>,
    nodes: Vec<Variable>,
    /// Whether the variable of each bit holds its inverse. Most inverters then cost nothing.
    inverted: Vec<bool>,
    /// Where each node is written, counted from the start of the step's row.
    cells: Vec<Vec<usize>>,
}

/// `depths` has the number of words of each memory.
pub fn emit(builder: &mut FunctionBuilder, body: &Body, depths: &[usize]) {
    let [entry, step, exit] = [(); 3].map(|()| builder.create_block());
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    builder.seal_block(entry);
    let &[table, first_row, from, to, first_undo] = builder.block_params(entry) else {
        unreachable!("five parameters")
    };
    let mut variable = |value| {
        let variable = builder.declare_var(I64);
        builder.def_var(variable, value);
        variable
    };
    let [row, lane, undo] = [first_row, from, first_undo].map(&mut variable);
    let carried = (0..if body.next.len() <= CARRIED { body.next.len() } else { 0 })
        .map(|index| {
            let (variable, value) =
                (builder.declare_var(I64), builder.ins().load(I64, FLAGS, first_row, 8 * index as i32));
            builder.def_var(variable, value);
            variable
        })
        .collect();
    let nodes = body.nodes.iter().map(|_| builder.declare_var(I64)).collect();
    let mut cells = vec![Vec::new(); body.nodes.len()];
    for (cell, net) in (body.next.len()..).zip(body.shown.iter().chain(&body.next)) {
        cells[net.index()].push(cell);
    }
    builder.ins().jump(step, []);
    builder.switch_to_block(step);

    let mut emitter = Emitter {
        builder,
        body,
        depths,
        table,
        row,
        lane,
        undo,
        carried,
        nodes,
        inverted: vec![false; body.nodes.len()],
        cells,
    };
    emitter.tasks(&schedule(body));
    emitter.finish_step();

    let lane = builder.use_var(lane);
    let more = builder.ins().icmp(IntCC::UnsignedLessThan, lane, to);
    builder.ins().brif(more, step, [], exit, []);
    builder.switch_to_block(exit);
    builder.seal_all_blocks();
    let undo = builder.use_var(undo);
    builder.ins().return_(&[undo]);
}

impl Emitter<'_, '_> {
    fn tasks(&mut self, tasks: &[Task]) {
        for task in tasks {
            let (net, value) = match *task {
                Task::Compute(net) if self.is_loaded(net) => continue,
                Task::Compute(net) => {
                    let node = &self.body.nodes[net.index()];
                    let (value, is_inverted) = self.gate(node).unwrap_or_else(|| (self.node(node), false));
                    self.inverted[net.index()] = is_inverted;
                    (net, value)
                }
                Task::Choose(net, arm) => (net, self.get(arm)),
                Task::Branch(select, ref arms) => {
                    let (select, is_inverted) = self.raw(select);
                    self.branch(select, |emitter, arm| emitter.tasks(&arms[arm ^ usize::from(is_inverted)]));
                    continue;
                }
            };
            self.builder.def_var(self.nodes[net.index()], value);
            self.fill_cells(net);
        }
    }

    /// Writes a node to the rows as soon as it is known, so that it need not be kept.
    fn fill_cells(&mut self, net: Net) {
        for cell in self.cells[net.index()].clone() {
            let (row, value) = (self.builder.use_var(self.row), self.get(net));
            self.builder.ins().store(FLAGS, value, row, 8 * cell as i32);
        }
    }

    /// Calls `fill` with 0 for the side where `condition` holds, and with 1 for the other.
    fn branch(&mut self, condition: Value, mut fill: impl FnMut(&mut Self, usize)) {
        let [one, zero, join] = [(); 3].map(|()| self.builder.create_block());
        self.builder.ins().brif(condition, one, [], zero, []);
        for (side, block) in [one, zero].into_iter().enumerate() {
            self.builder.switch_to_block(block);
            self.builder.seal_block(block);
            fill(self, side);
            self.builder.ins().jump(join, []);
        }
        self.builder.switch_to_block(join);
        self.builder.seal_block(join);
    }

    fn finish_step(&mut self) {
        let body = self.body;
        for (net, node) in (0..).map(Net).zip(&body.nodes) {
            if matches!(node.op, Op::Const(_)) || self.is_loaded(net) {
                self.fill_cells(net);
            }
        }
        body.stores.iter().for_each(|store| self.store(store));
        for (&net, variable) in body.next.iter().zip(self.carried.clone()) {
            let value = self.get(net);
            self.builder.def_var(variable, value);
        }
        self.advance(self.row, 8 * body.row_size());
        self.advance(self.lane, 1);
    }

    fn store(&mut self, store: &Store) {
        let [enable, address, value] = [store.enable, store.address, store.value].map(|net| self.get(net));
        let inside = self.inside(store.memory, address);
        let inside = self.builder.ins().uextend(I64, inside);
        let acts = self.builder.ins().band(enable, inside);
        self.branch(acts, |emitter, side| {
            if side == 1 {
                return;
            }
            let word = emitter.word_address(store.memory, address);
            let (undo, lane) = (emitter.builder.use_var(emitter.undo), emitter.builder.use_var(emitter.lane));
            let old = emitter.builder.ins().load(I64, FLAGS, word, 0);
            let memory = emitter.number(store.memory.0.into());
            emitter.builder.ins().store(FLAGS, value, word, 0);
            emitter.builder.ins().store(FLAGS, old, undo, offset_of!(Patch, value) as i32);
            emitter.builder.ins().store(FLAGS, address, undo, offset_of!(Patch, address) as i32);
            emitter.builder.ins().istore32(FLAGS, memory, undo, offset_of!(Patch, memory) as i32);
            emitter.builder.ins().istore32(FLAGS, lane, undo, offset_of!(Patch, lane) as i32);
            let changed = emitter.builder.ins().icmp(IntCC::NotEqual, old, value);
            let after = emitter.builder.ins().iadd_imm_u(undo, size_of::<Patch>() as i64);
            let undo = emitter.builder.ins().select(changed, after, undo);
            emitter.builder.def_var(emitter.undo, undo);
        });
    }

    fn advance(&mut self, variable: Variable, by: usize) {
        let value = self.builder.use_var(variable);
        let value = self.builder.ins().iadd_imm_u(value, by as i64);
        self.builder.def_var(variable, value);
    }

    fn number(&mut self, value: u64) -> Value {
        self.builder.ins().iconst(I64, value as i64)
    }

    /// Whether a node is one word in memory, which is cheaper to load at each use than to keep.
    fn is_loaded(&self, net: Net) -> bool {
        let Op::Reg(slot) = self.body.nodes[net.index()].op else { return false };
        let input = slot.index().checked_sub(self.body.next.len());
        input.map_or(self.carried.is_empty(), |input| self.body.inputs[input].1)
    }

    /// The value of a node or of its inverse, and whether it is the latter.
    fn raw(&mut self, net: Net) -> (Value, bool) {
        match self.body.nodes[net.index()] {
            Node { op: Op::Const(_), bits, .. } => (self.number(bits), false),
            Node { op: Op::Reg(slot), .. } if self.is_loaded(net) => (self.slot(slot.index()), false),
            _ => (self.builder.use_var(self.nodes[net.index()]), self.inverted[net.index()]),
        }
    }

    fn get(&mut self, net: Net) -> Value {
        match self.raw(net) {
            (value, true) => self.builder.ins().bxor_imm_u(value, 1),
            (value, false) => value,
        }
    }

    /// A gate on single bits, as [`Self::raw`] would give it.
    fn gate(&mut self, node: &Node) -> Option<(Value, bool)> {
        Some(match node.op {
            _ if node.width > 1 => return None,
            Op::Not(a) => {
                let (value, is_inverted) = self.raw(a);
                (value, !is_inverted)
            }
            Op::Binary(op @ (Binary::And | Binary::Or | Binary::Xor), a, b) => {
                let ((a, a_inverted), (b, b_inverted), is_or) = (self.raw(a), self.raw(b), op == Binary::Or);
                // An OR is an AND with all three pins inverted.
                let ins = self.builder.ins();
                match (op, a_inverted != is_or, b_inverted != is_or) {
                    (Binary::Xor, ..) => (ins.bxor(a, b), a_inverted != b_inverted),
                    (_, false, false) => (ins.band(a, b), is_or),
                    (_, false, true) => (ins.band_not(a, b), is_or),
                    (_, true, false) => (ins.band_not(b, a), is_or),
                    (_, true, true) => (ins.bor(a, b), !is_or),
                }
            }
            _ => return None,
        })
    }

    fn table_word(&mut self, index: usize) -> Value {
        self.builder.ins().load(I64, FLAGS, self.table, 8 * index as i32)
    }

    fn inside(&mut self, memory: MemId, address: Value) -> Value {
        self.builder.ins().icmp_imm_u(IntCC::UnsignedLessThan, address, self.depths[memory.index()] as i64)
    }

    fn word_address(&mut self, memory: MemId, address: Value) -> Value {
        let base = self.table_word(2 * self.body.inputs.len() + memory.index());
        self.element(base, address, I64)
    }

    fn element(&mut self, base: Value, index: Value, element: Type) -> Value {
        let offset = self.builder.ins().ishl_imm_u(index, i64::from(element.bytes().ilog2()));
        self.builder.ins().iadd(base, offset)
    }

    fn slot(&mut self, slot: usize) -> Value {
        let Some(input) = slot.checked_sub(self.body.next.len()) else {
            let row = self.builder.use_var(self.row);
            return match self.carried.get(slot) {
                Some(&variable) => self.builder.use_var(variable),
                None => self.builder.ins().load(I64, FLAGS, row, 8 * slot as i32),
            };
        };
        let (class, uniform) = self.body.inputs[input];
        let base = self.table_word(2 * input);
        if uniform {
            return base;
        }
        let (lane, lane_mask) = (self.builder.use_var(self.lane), self.table_word(2 * input + 1));
        let lane = self.builder.ins().band(lane, lane_mask);
        let (index, element) = match class {
            Class::Bit => (self.builder.ins().ushr_imm_u(lane, 6), I64),
            Class::U16 => (lane, I16),
            Class::U32 => (lane, I32),
            Class::U64 => (lane, I64),
        };
        let address = self.element(base, index, element);
        let value = self.builder.ins().load(element, FLAGS, address, 0);
        match class {
            Class::Bit => {
                let shifted = self.builder.ins().ushr(value, lane);
                self.builder.ins().band_imm_u(shifted, 1)
            }
            Class::U64 => value,
            _ => self.builder.ins().uextend(I64, value),
        }
    }

    /// `value` where `condition` holds, and else 0.
    fn or_zero(&mut self, condition: Value, value: Value) -> Value {
        let zero = self.number(0);
        self.builder.ins().select(condition, value, zero)
    }

    fn node(&mut self, node: &Node) -> Value {
        let operands: Vec<_> = node.op.operands().map(|net| self.get(net)).collect();
        let uncut = match (node.op, &operands[..]) {
            (Op::Reg(slot), _) => return self.slot(slot.index()),
            (Op::Read(memory, _), &[address]) => return self.read(memory, address, node.inner),
            (Op::Mux(..), &[select, one, zero]) => return self.builder.ins().select(select, one, zero),
            (Op::Not(_), &[a]) => return self.builder.ins().bxor_imm_u(a, node.bits as i64),
            (Op::Concat(..), &[high, low]) => {
                let high = self.builder.ins().ishl_imm_u(high, i64::from(node.inner));
                return self.builder.ins().bor(high, low);
            }
            (Op::Binary(op @ (Binary::Add | Binary::Sub | Binary::Mul | Binary::Shl), ..), &[a, b]) => {
                self.binary(op, a, b)
            }
            (Op::Binary(op, ..), &[a, b]) => return self.binary(op, a, b),
            (Op::Parity(_), &[a]) => self.builder.ins().popcnt(a),
            (Op::Slice(_, low), &[a]) => self.builder.ins().ushr_imm_u(a, i64::from(low)),
            (Op::SignExtend(_), &[a]) => {
                let raised = self.builder.ins().ishl_imm_u(a, i64::from(64 - node.inner));
                self.builder.ins().sshr_imm_u(raised, i64::from(64 - node.inner))
            }
            _ => unreachable!("a loop body has no {:?} to compute", node.op),
        };
        self.builder.ins().band_imm_u(uncut, node.bits as i64)
    }

    fn read(&mut self, memory: MemId, address: Value, address_width: u8) -> Value {
        let inside =
            (self.depths[memory.index()] >> address_width == 0).then(|| self.inside(memory, address));
        let address = inside.map_or(address, |inside| self.or_zero(inside, address));
        let word = self.word_address(memory, address);
        let word = self.builder.ins().load(I64, FLAGS, word, 0);
        inside.map_or(word, |inside| self.or_zero(inside, word))
    }

    fn binary(&mut self, op: Binary, a: Value, b: Value) -> Value {
        match op {
            Binary::And => self.builder.ins().band(a, b),
            Binary::Or => self.builder.ins().bor(a, b),
            Binary::Xor => self.builder.ins().bxor(a, b),
            Binary::Add => self.builder.ins().iadd(a, b),
            Binary::Sub => self.builder.ins().isub(a, b),
            Binary::Mul => self.builder.ins().imul(a, b),
            Binary::Div | Binary::Rem => {
                let one = self.number(1);
                let divisor = self.builder.ins().select(b, b, one);
                let ins = self.builder.ins();
                let result = if op == Binary::Div { ins.udiv(a, divisor) } else { ins.urem(a, divisor) };
                self.or_zero(b, result)
            }
            Binary::Shl | Binary::Shr => {
                let near = self.builder.ins().icmp_imm_u(IntCC::UnsignedLessThan, b, 64);
                let shifted = if op == Binary::Shl {
                    self.builder.ins().ishl(a, b)
                } else {
                    self.builder.ins().ushr(a, b)
                };
                self.or_zero(near, shifted)
            }
            Binary::Eq | Binary::Lt => {
                let condition = if op == Binary::Eq { IntCC::Equal } else { IntCC::UnsignedLessThan };
                let holds = self.builder.ins().icmp(condition, a, b);
                self.builder.ins().uextend(I64, holds)
            }
        }
    }
}
