//! Names, with the members, indices and parts that follow them.

use netlist::Bits;
use process::{self as ir, Extent};
use source::Span;
use source::codes::verilog::{BAD_SELECT, OUT_OF_RANGE, UNKNOWN_NAME};

use super::folding::slice;
use crate::elaborate::names::Entity;
use crate::elaborate::types::{Range, Shape, Type};
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{self as ast, ExprKind, Name, PartKind};

/// The indices of the elements in the highest and the lowest bits.
fn layout(ty: &Type) -> Range {
    let range = ty.dimension().1;
    if ty.is_unpacked() { Range { left: range.high(), right: range.low() } } else { range }
}

/// `count` elements from the index `first` up, which may lie outside the range.
fn elements(whole: ir::Expr, ty: &Type, first: i64, count: u32, span: Span) -> ir::Expr {
    let (range, stride, last) = (layout(ty), ty.dimension().0.width, first + i64::from(count) - 1);
    if range.contains(first) && range.contains(last) {
        let lowest = if range.ascends() { range.right - last } else { first - range.right };
        return ir::Expr { span, ..slice(whole, lowest as u32 * stride, count * stride) };
    }
    let (index, range) = (ir::Index::fixed(first, span), (range.left, range.right));
    whole.select(ir::Select::Indexed { index, range, stride, extent: Extent::Up(count) }, span)
}

impl<'a> Elaborator<'a> {
    /// What an expression stands for, which need not be a value.
    pub(in crate::elaborate) fn meaning(&mut self, expr: &'a ast::Expr) -> Built<Entity> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Name(name) => self.lookup(name, span, false),
            ExprKind::Scoped(names) => self.package_member(&names.0, &names.1),
            ExprKind::Type(ty) => self.data_type(ty).map(Entity::Type),
            ExprKind::Member(base, name) => self.nested(1, span, |this| this.member_of(base, name, span)),
            ExprKind::Index(parts) => self.nested(1, span, |this| this.indexed(&parts[0], &parts[1], span)),
            ExprKind::Part(kind, parts) => self.nested(1, span, |this| this.part(*kind, parts, span)),
            _ => self.value(expr).map(|(value, ty)| Entity::Value(value, ty)),
        }
    }

    /// The meaning of what stands before a dot or an index.
    pub(super) fn leading(&mut self, base: &'a ast::Expr) -> Built<Entity> {
        match &base.kind {
            ExprKind::Name(name) => self.lookup(name, base.span, true),
            _ => self.meaning(base),
        }
    }

    fn member_of(&mut self, base: &'a ast::Expr, name: &'a Name, span: Span) -> Built<Entity> {
        let mut entity = self.leading(base)?;
        // A net may share its name with an instance, and has no members.
        if let (Entity::Value(_, ty), ExprKind::Name(first)) = (&entity, &base.kind)
            && let Some(child) = self.find_child(first).filter(|_| !matches!(ty.shape, Shape::Record(_)))
        {
            entity = self.resolve(child, base.span)?;
        }
        if let Entity::Scope(scope) = entity {
            return self.member(scope, name);
        }
        let (whole, ty) = self.entity_operand(entity, base.span)?.finish();
        let Shape::Record(record) = &ty.shape else {
            return self.method(whole, &ty, name, &[]).map(|(value, ty)| Entity::Value(value, ty));
        };
        let Some(member) = record.members.iter().find(|member| member.name == *name.text) else {
            let fault = UNKNOWN_NAME.at(name.span, format!("this structure has no member `{}`", name.text));
            return Err(self.report(
                fault
                    .help("add it to the `struct`")
                    .suggest(&name.text, record.members.iter().map(|member| &*member.name)),
            ));
        };
        Ok(Entity::Value(ir::Expr { span, ..slice(whole, member.low, member.ty.width) }, member.ty.clone()))
    }

    /// An index, and its number if it is a constant.
    fn index(&mut self, expr: &'a ast::Expr) -> Built<(ir::Index, Option<i64>)> {
        let (value, signed) = self.whole_number(expr)?;
        let Some(bits) = self.known(&value) else { return Ok((ir::Index { value, signed }, None)) };
        let number = if signed { bits } else { bits.resize(bits.width() + 1) }.to_i64();
        // Any number that is far outside every range does as well as another.
        let number = number.unwrap_or(i64::MAX).clamp(-1 << 40, 1 << 40);
        Ok((ir::Index::fixed(number, expr.span), Some(number)))
    }

    fn check_range(&mut self, range: Range, indices: [i64; 2], whole: &ir::Expr, span: Span) {
        if !indices.iter().all(|&index| range.contains(index)) {
            self.check_implicit(whole, indices[0].max(indices[1]).clamp(0, 1 << 20) as u32 + 1);
            let fault = OUT_OF_RANGE.at(span, format!("this reaches outside the declared range {range}"));
            self.report(fault.help("what lies outside reads 0, and cannot be written"));
        }
    }

    fn indexed(&mut self, base: &'a ast::Expr, index: &'a ast::Expr, span: Span) -> Built<Entity> {
        let scope = match self.leading(base)? {
            Entity::Instances(range, scopes) => {
                let index = self.integer(index)?;
                range.contains(index).then(|| scopes[index.abs_diff(range.left) as usize])
            }
            Entity::Blocks(blocks) => blocks.get(&self.integer(index)?).copied(),
            entity => {
                let (whole, ty) = self.selectable(entity, base.span)?;
                let (index, number) = self.index(index)?;
                if let Some(number) = number {
                    self.check_range(ty.dimension().1, [number; 2], &whole, span);
                }
                let (value, ty) = self.element(whole, &ty, index, span);
                return Ok(Entity::Value(value, ty));
            }
        };
        match scope {
            Some(scope) => Ok(Entity::Scope(scope)),
            None => self.fail(
                &UNKNOWN_NAME,
                index.span,
                "no block or instance has this index",
                "check its bounds",
            ),
        }
    }

    fn selectable(&mut self, entity: Entity, span: Span) -> Built<(ir::Expr, Type)> {
        let operand = self.entity_operand(entity, span)?;
        if operand.ty.is_real() { self.integral(operand) } else { Ok(operand) }.map(super::Operand::finish)
    }

    pub(in crate::elaborate) fn element(
        &self,
        whole: ir::Expr,
        ty: &Type,
        index: ir::Index,
        span: Span,
    ) -> (ir::Expr, Type) {
        let (element, range) = (ty.dimension().0, layout(ty));
        let number = index.value.as_constant().and_then(Bits::to_i64);
        let value = match (whole.kind, number) {
            (ir::ExprKind::Read(mut word), _)
                if ty.is_unpacked()
                    && word.indices.len() < self.build.design.variable(word.variable).dimensions.len() =>
            {
                word.indices.push(index);
                ir::Expr::new(ir::ExprKind::Read(word), element.width, span)
            }
            (kind, Some(number)) => elements(ir::Expr { kind, ..whole }, ty, number, 1, span),
            (kind, None) => {
                let (range, stride) = ((range.left, range.right), element.width);
                ir::Expr { kind, ..whole }
                    .select(ir::Select::Indexed { index, range, stride, extent: Extent::Up(1) }, span)
            }
        };
        (value, element)
    }

    fn part(
        &mut self,
        kind: PartKind,
        [base, first, second]: &'a [ast::Expr; 3],
        span: Span,
    ) -> Built<Entity> {
        let entity = self.leading(base)?;
        if let (Entity::Type(ty), PartKind::Range) = (&entity, kind) {
            let range = Range { left: self.integer(first)?, right: self.integer(second)? };
            self.check_width(range.length().saturating_mul(ty.width.into()), span)?;
            return Ok(Entity::Type(ty.clone().array(range, true)));
        }
        if let Entity::Instances(range, scopes) = entity {
            return self.some_instances((range, &scopes), kind, first, second);
        }
        let (whole, ty) = self.selectable(entity, base.span)?;
        let (element, range) = ty.dimension();
        let ((index, number), extent) = match kind {
            PartKind::Range => self.bounds(first, second, range, span)?,
            PartKind::Up => (self.index(first)?, Extent::Up(self.count(second)?)),
            PartKind::Down => (self.index(first)?, Extent::Down(self.count(second)?)),
        };
        let (Extent::Up(count) | Extent::Down(count)) = extent;
        self.check_width(u64::from(count) * u64::from(element.width), span)?;
        let top = i64::from(count) - 1;
        let below = if extent == Extent::Up(count) { 0 } else { top };
        let lowest = number.map(|number| number - below);
        if let Some(lowest) = lowest {
            self.check_range(range, [lowest, lowest + top], &whole, span);
        }
        let value = match lowest {
            // Word by word, so that a slice of a memory leaves it a memory.
            _ if ty.is_unpacked() && matches!(whole.kind, ir::ExprKind::Read(_)) => {
                self.spend(count.into(), span)?;
                let start = index.value.resize(64, index.signed);
                self.check_repeatable(&whole).and(self.check_repeatable(&start))?;
                let word = |offset: i64| {
                    let moved = || {
                        ir::Expr::binary(
                            ir::BinaryOp::Add,
                            start.clone(),
                            ir::Index::fixed(offset - below, span).value,
                            span,
                        )
                    };
                    let index = lowest.map_or_else(
                        || ir::Index { value: moved(), signed: true },
                        |lowest| ir::Index::fixed(lowest + offset, span),
                    );
                    self.element(whole.clone(), &ty, index, span).0
                };
                ir::Expr::concat((0..=top).rev().map(word).collect(), span)
            }
            Some(lowest) => elements(whole, &ty, lowest, count, span),
            None => {
                let Range { left, right } = layout(&ty);
                whole.select(
                    ir::Select::Indexed { index, range: (left, right), stride: element.width, extent },
                    span,
                )
            }
        };
        let ascends = range.ascends() && ty.is_unpacked();
        let range = if ascends { Range { left: 0, right: top } } else { Range::down_from(count) };
        Ok(Entity::Value(value, element.array(range, !ty.is_unpacked())))
    }

    /// `[left:right]` as a start and an extent.
    fn bounds(
        &mut self,
        left: &'a ast::Expr,
        right: &'a ast::Expr,
        range: Range,
        span: Span,
    ) -> Built<((ir::Index, Option<i64>), Extent)> {
        let (left, right) = (self.whole_number(left), self.whole_number(right));
        let ((left, left_signed), (right, right_signed)) = (left?, right?);
        // Bounds that move together, as in `[4*i+3:4*i]`, still select a fixed width.
        let distance = self.first_signal(&left).and_then(|_| self.fixed_distance(&left, &right));
        let (part, start) = match distance {
            Some(distance) => (Range { left: distance, right: 0 }, None),
            None => {
                let part = Range {
                    left: self.integer_of(&left, left_signed)?,
                    right: self.integer_of(&right, right_signed)?,
                };
                (part, Some(part.low()))
            }
        };
        if part.length() > 1 && range.length() > 1 && part.ascends() != range.ascends() {
            let message = format!("this part runs the opposite way to the declared range {range}");
            return self.fail(&BAD_SELECT, span, message, "swap its two bounds");
        }
        let index = match start {
            Some(start) => ir::Index::fixed(start, span),
            None if part.ascends() => ir::Index { value: left, signed: left_signed },
            None => ir::Index { value: right, signed: right_signed },
        };
        Ok(((index, start), Extent::Up(self.check_width(part.length(), span)?)))
    }
}
