//! Conditional and repeated parts of a module.

use std::rc::Rc;

use process as ir;
use rustc_hash::FxHashMap;
use source::codes::process::ENDLESS_LOOP;

use crate::elaborate::names::{Entity, ScopeId, Source, SymbolId};
use crate::elaborate::types::Type;
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{self as ast, Block, CaseKind, Generate, Item, Name};

impl<'a> Elaborator<'a> {
    pub(super) fn generate(
        &mut self,
        generate: &'a Generate,
        instances: &mut Vec<SymbolId>,
        count: &mut usize,
    ) -> Built<()> {
        let block = match generate {
            Generate::Block(Block { name: None, items, span }) => {
                return self.nested(1, *span, |this| {
                    this.expand(items, instances, count);
                    Ok(())
                });
            }
            Generate::Block(block) => Some(block),
            Generate::If(arms, otherwise) => self.chosen_branch(arms)?.or(otherwise.as_ref()),
            Generate::Case(case) => self.chosen_arm(case)?.or(case.default.as_ref()),
            Generate::For { variable, start, condition, step, body } => {
                *count += 1;
                return self.generate_loop(variable, (start, condition, step), body, instances, *count);
            }
        };
        let Some(block) = block else {
            *count += 1;
            return Ok(());
        };
        // A branch that is nothing but another `if` or `case` makes no scope of its own.
        if let (None, [Item::Generate(inner)]) = (&block.name, &block.items[..])
            && matches!(**inner, Generate::If(..) | Generate::Case(_))
        {
            return self.nested(1, block.span, |this| this.generate(inner, instances, count));
        }
        *count += 1;
        let scope = self.inner_scope(Some(&block_name(block, *count)), block.span)?;
        if let Some(name) = &block.name {
            self.declare_child(name, Source::Known(Entity::Scope(scope)));
        }
        self.fill(scope, block, instances)
    }

    fn fill(&mut self, scope: ScopeId, block: &'a Block, instances: &mut Vec<SymbolId>) -> Built<()> {
        self.nested(1, block.span, |this| {
            this.within(scope, |this| {
                this.declare(&block.items);
                this.expand(&block.items, instances, &mut 0);
            });
            Ok(())
        })
    }

    fn holds(&mut self, condition: &'a ast::Expr) -> Built<bool> {
        let condition = self.condition(condition)?;
        Ok(!self.evaluate(&condition)?.is_zero())
    }

    fn chosen_branch(&mut self, arms: &'a [(ast::Expr, Block)]) -> Built<Option<&'a Block>> {
        for (condition, block) in arms {
            if self.holds(condition)? {
                return Ok(Some(block));
            }
        }
        Ok(None)
    }

    fn chosen_arm(&mut self, case: &'a ast::Case<Block>) -> Built<Option<&'a Block>> {
        let labels: Vec<_> = case.arms.iter().map(|(labels, _)| &labels[..]).collect();
        let (subject, arms) = self.patterns(CaseKind::Exact, &case.subject, &labels)?;
        let subject = self.fold(&subject)?;
        for (patterns, (_, block)) in arms.into_iter().zip(&case.arms) {
            let matches = self.matches_any(subject.clone(), patterns);
            if !self.evaluate(&matches)?.is_zero() {
                return Ok(Some(block));
            }
        }
        Ok(None)
    }

    fn generate_loop(
        &mut self,
        variable: &'a Name,
        (start, condition, step): (&'a ast::Expr, &'a ast::Expr, &'a ast::Assign),
        body: &'a Block,
        instances: &mut Vec<SymbolId>,
        number: usize,
    ) -> Built<()> {
        let name = block_name(body, number);
        let mut blocks = FxHashMap::default();
        let mut next = self.assigned(start, &Type::INT)?;
        loop {
            let index = self.evaluate(&next)?.to_i64().unwrap_or_default();
            let scope = self.inner_scope(Some(&format!("{name}[{index}]")), body.span)?;
            let value = ir::Expr::number(32, index, variable.span);
            self.within(scope, |this| {
                this.define(&*variable.text, variable.span, Entity::Value(value, Type::INT))
            });
            if !self.within(scope, |this| this.holds(condition))? {
                break;
            }
            if blocks.insert(index, scope).is_some() {
                let message = format!("`{}` comes back to {index}, so this loop never ends", variable.text);
                return self.fail(
                    &ENDLESS_LOOP,
                    step.target.span,
                    message,
                    "check the last part of the `for`",
                );
            }
            next = self.within(scope, |this| this.new_value(step, &Type::INT))?;
            self.fill(scope, body, instances)?;
        }
        if let Some(name) = &body.name {
            self.declare_child(name, Source::Known(Entity::Blocks(Rc::new(blocks))));
        }
        Ok(())
    }
}

fn block_name(block: &Block, number: usize) -> String {
    block.name.as_ref().map_or_else(|| format!("genblk{number}"), |name| name.text.to_string())
}
