//! Compiles a loop for this processor and calls it. This is the only unsafe code in the engine.
#![allow(unsafe_code)]

use cranelift_codegen::ir::AbiParam;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::emit::emit;
use super::{Body, Patch, Run};

type Entry = unsafe extern "C" fn(*const u64, *mut u64, u64, u64, *mut Patch) -> *mut Patch;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Least,
    /// Allocates registers well, but rewrites nothing.
    Registers,
    Full,
}

pub struct MachineCode {
    module: Option<JITModule>,
    entry: Entry,
    /// The number of words of each memory, which the code has built in.
    depths: Vec<usize>,
    table: Vec<u64>,
}

impl MachineCode {
    /// Gives `None` on a processor or a system where code cannot be generated.
    pub fn compile(body: &Body, memories: &[Vec<u64>], effort: Effort) -> Option<MachineCode> {
        let mut flags = settings::builder();
        flags.set("opt_level", if effort == Effort::Full { "speed" } else { "none" }).ok()?;
        flags
            .set("regalloc_algorithm", if effort == Effort::Least { "single_pass" } else { "backtracking" })
            .ok()?;
        flags.set("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }).ok()?;
        flags.set("enable_probestack", "true").ok()?;
        flags.set("probestack_strategy", "inline").ok()?;
        let isa = crate::processor::instruction_set()?.finish(settings::Flags::new(flags)).ok()?;
        let mut module = JITModule::new(JITBuilder::with_isa(isa, default_libcall_names()));
        if module.target_config().pointer_type() != I64 {
            return None;
        }

        let mut context = module.make_context();
        context.func.signature.params = vec![AbiParam::new(I64); 5];
        context.func.signature.returns = vec![AbiParam::new(I64)];
        let depths: Vec<_> = memories.iter().map(Vec::len).collect();
        let mut scratch = FunctionBuilderContext::new();
        let mut builder = FunctionBuilder::new(&mut context.func, &mut scratch);
        emit(&mut builder, body, &depths);
        builder.finalize(module.target_config());
        let id = module.declare_anonymous_function(&context.func.signature).ok()?;
        let defined = module.define_function(id, &mut context);
        debug_assert!(defined.is_ok(), "{defined:?}");
        defined.ok()?;
        module.finalize_definitions().ok()?;
        // SAFETY: the function was just compiled with this signature, in the platform's C calling convention.
        let entry = unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(id)) };
        Some(MachineCode { module: Some(module), entry, depths, table: Vec::new() })
    }

    /// `body` is the one that was compiled.
    pub fn run(&mut self, body: &Body, Run { lanes, inputs, rows, memories, undo }: Run) {
        assert!(
            !lanes.is_empty() && inputs.len() == body.inputs.len() && memories.len() == self.depths.len()
        );
        self.table.clear();
        for (input, &(class, uniform)) in inputs.iter().zip(&body.inputs) {
            // Reading the last lane checks that the column is long enough.
            let last = input.get(lanes.end - 1);
            assert!(input.column.class() == class);
            self.table.extend([if uniform { last } else { input.column.address() }, input.index_mask as u64]);
        }
        for (memory, &depth) in memories.iter_mut().zip(&self.depths) {
            assert!(memory.len() == depth && depth > 0);
            self.table.push(memory.as_mut_ptr() as u64);
        }
        let rows =
            &mut rows[lanes.start as usize * body.row_size()..(lanes.end as usize + 1) * body.row_size()];
        undo.reserve(lanes.len() * body.stores.len());
        let spare = undo.spare_capacity_mut().as_mut_ptr().cast::<Patch>();
        // SAFETY: the code touches these rows, the checked lanes of the columns, and memory words below `depths`.
        // It fills at most one `Patch` for each store in each lane, and returns the end of those that it filled.
        unsafe {
            let end = (self.entry)(
                self.table.as_ptr(),
                rows.as_mut_ptr(),
                lanes.start.into(),
                lanes.end.into(),
                spare,
            );
            undo.set_len(undo.len() + end.offset_from_unsigned(spare));
        }
    }
}

impl Drop for MachineCode {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: `entry` is the only pointer into the code, and it goes with `self`.
            unsafe { module.free_memory() };
        }
    }
}
