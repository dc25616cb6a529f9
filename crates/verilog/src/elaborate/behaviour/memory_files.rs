//! `$readmemh`, `$readmemb` and Quartus's `ram_init_file`.

use netlist::{Bits, Words};
use process::{self as ir, Block};
use source::codes::verilog::{BAD_CONNECTION, MEMORY_FILE_SIZE, TYPE_MISMATCH};
use source::{FileId, Span};

use crate::elaborate::expr::text_of;
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::memory_file::Layout;
use crate::syntax as ast;

impl<'a> Elaborator<'a> {
    pub(super) fn read_memory(
        &mut self,
        radix: u32,
        arguments: &'a [ast::Argument],
        span: Span,
        out: &mut Block,
    ) -> Built<()> {
        let arguments: Vec<_> = arguments.iter().filter_map(|argument| argument.value.as_ref()).collect();
        let [name, memory, ref bounds @ ..] = arguments[..] else {
            let help = "write `$readmemh(\"file.mem\", memory);`";
            return self.fail(&BAD_CONNECTION, span, "this needs a file and a memory", help);
        };
        let (array, ty) = self.value(memory)?;
        let Some((variable, offset)) = self.array_start(&array).filter(|_| ty.is_unpacked()) else {
            let help = "declare it with a range after its name, as in `reg [7:0] rom [0:255];`";
            return self.fail(&TYPE_MISMATCH, memory.span, "this is not a memory", help);
        };
        self.target_of(array)?;
        let (width, (row, range)) = (ty.word().0.width, ty.dimension());
        let (per_address, depth) = (i64::from(row.width / width), i64::from(ty.width / width));
        let bounds = self.all(bounds, |this, bound| this.integer(bound))?;
        let position = |address: i64| (address.clamp(range.low(), range.high()) - range.low()) * per_address;
        let first = bounds.first().map_or(0, |&start| position(start));
        let last = bounds.get(1).map_or(depth - 1, |&end| position(end) + per_address - 1);
        let layout = Layout { radix, width, addresses: (range.low(), per_address), first, last };

        let file = self.memory_file(name)?;
        self.spend(self.build.sources.text(file).len() as u64 / 16, span)?;
        let (runs, warning) =
            layout.read(file, self.build.sources.text(file)).map_err(|fault| self.report(fault))?;
        let empty = || MEMORY_FILE_SIZE.at(name.span, "this file has no words, so the memory stays as it is");
        let empty = runs.is_empty().then(|| empty().help("fill it, or check that it was copied whole"));
        if let Some(warning) = warning.or(empty) {
            self.report(warning.label(memory.span, format!("this has {depth} word(s) of {width} bit(s)")));
        }
        for (start, data) in runs {
            self.spend(1 + data.len() as u64 / 8, span)?;
            let values = data.chunks_exact(width.div_ceil(64) as usize);
            let count = values.len();
            let mut words = Words::zeros(width, count);
            for (index, value) in values.enumerate() {
                words.set(
                    if last < first { count - 1 - index } else { index },
                    &Bits::from_words(width, value),
                );
            }
            let start = offset + start as usize - if last < first { count - 1 } else { 0 };
            out.push(ir::Stmt::new(ir::StmtKind::Load { variable, start, words }, span));
        }
        Ok(())
    }

    pub(super) fn load_image(&mut self, declarator: &'a ast::Declarator) -> Built<()> {
        let Some(name) = declarator.image.as_deref() else { return Ok(()) };
        let Some((id, ty)) = self.own_variable(&declarator.name)?.filter(|(_, ty)| ty.is_unpacked()) else {
            return Ok(());
        };
        let (file, width) = (self.memory_file(name)?, ty.word().0.width);
        let bytes = self.build.sources.text(file).len() as u64;
        self.spend(u64::from(ty.width / width.min(64)) / 4 + bytes / 16, name.span)?;
        let mut words = Words::zeros(width, (ty.width / width) as usize);
        match self.foreign.image(self.build.sources, file, &mut words) {
            Some(loaded) => loaded.map_err(|fault| self.report(fault))?,
            None => return self.unsupported(name.span, "this kind of file"),
        }
        self.initialised.insert(id);
        self.build.design.variables[id.index()].init = Some(words);
        Ok(())
    }

    /// The variable that holds an array, and the number of the array's first word in it.
    fn array_start(&self, array: &ir::Expr) -> Option<(ir::VarId, usize)> {
        let ir::ExprKind::Read(word) = &array.kind else { return None };
        let variable = self.build.design.variable(word.variable);
        let mut number = 0;
        for (index, &(low, length)) in word.indices.iter().zip(&variable.dimensions) {
            let position = usize::try_from(index.value.as_constant()?.to_i64()? - low).ok();
            number = number * length + position.filter(|&position| position < length)?;
        }
        Some((word.variable, number * variable.words_below(word.indices.len())))
    }

    fn memory_file(&mut self, name: &'a ast::Expr) -> Built<FileId> {
        let (value, _) = self.value(name)?;
        let bytes = text_of(&self.evaluate(&value)?);
        // In `"C:\new\rom.mem"` the backslashes are not meant as escapes.
        let path = match self.spellings.get(&bytes[..]) {
            Some(spelled) => spelled.trim_matches('"').replace("\\\\", "\\"),
            None => String::from_utf8_lossy(&bytes).into_owned(),
        };
        self.build.finder.find(self.build.sources, &path, name.span).map_err(|fault| self.report(fault))
    }
}
