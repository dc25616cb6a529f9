//! Assignment patterns: `'{1, 2}`, `'{3{x}}`, `'{name: 1, default: 0}`.

use process as ir;
use source::Span;
use source::codes::verilog::{TYPE_MISMATCH, UNKNOWN_NAME};

use super::Operand;
use super::folding::concat;
use crate::elaborate::names::Entity;
use crate::elaborate::types::{Shape, Type};
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{self as ast, ExprKind, Pattern};

/// The values of a keyed pattern for what it does not name.
#[derive(Default)]
struct Defaults<'a> {
    by_type: Vec<(Type, &'a ast::Expr)>,
    other: Option<&'a ast::Expr>,
}

fn part_count(ty: &Type) -> usize {
    match &ty.shape {
        Shape::Record(record) => record.members.len(),
        _ => ty.dimension().1.length() as usize,
    }
}

/// The type of a member or an element, counted from the left.
fn part_type(ty: &Type, position: usize) -> Type {
    match &ty.shape {
        Shape::Record(record) => record.members[position % record.members.len()].ty.clone(),
        _ => ty.dimension().0,
    }
}

fn is_aggregate(ty: &Type) -> bool {
    matches!(ty.shape, Shape::Record(_) | Shape::Unpacked(..))
}

impl<'a> Elaborator<'a> {
    pub(super) fn pattern(
        &mut self,
        pattern: &'a Pattern,
        wanted: Option<&Type>,
        span: Span,
    ) -> Built<Operand> {
        let Some(ty) = wanted else {
            let help = "name its type, as in `point_t'{1, 2}`, or leave out the apostrophe to concatenate";
            return self.fail(&TYPE_MISMATCH, span, "the type of this pattern is not known", help);
        };
        self.check_whole_array(ty, span)?;
        let parts = match pattern {
            Pattern::Listed(values) => self.listed(values.iter(), ty)?,
            Pattern::Repeated(count, values) => {
                let count = self.count(count)? as usize * values.len();
                self.check_count(count, ty, span)?;
                self.listed(values.iter().cycle().take(count), ty)?
            }
            Pattern::Keyed(entries) => self.keyed(entries, ty, span)?,
        };
        self.assemble(parts, ty, span)
    }

    fn listed(&mut self, values: impl Iterator<Item = &'a ast::Expr>, ty: &Type) -> Built<Vec<ir::Expr>> {
        self.all(values.enumerate(), |this, (position, value)| this.assigned(value, &part_type(ty, position)))
    }

    fn check_count(&mut self, count: usize, ty: &Type, span: Span) -> Built<()> {
        if count == part_count(ty) {
            return Ok(());
        }
        let message = format!("this has {count} value(s), but {} are needed", part_count(ty));
        self.fail(&TYPE_MISMATCH, span, message, "give one value for each element or member")
    }

    /// A value of type `ty` from its members or elements, left to right.
    pub(super) fn assemble(&mut self, mut parts: Vec<ir::Expr>, ty: &Type, span: Span) -> Built<Operand> {
        self.check_count(parts.len(), ty, span)?;
        self.check_whole_array(ty, span)?;
        if parts.iter().map(|part| u64::from(part.width)).sum::<u64>() != ty.width.into() {
            return self.fail(
                &TYPE_MISMATCH,
                span,
                "a pattern cannot fill a union",
                "assign one of its members",
            );
        }
        if ty.is_unpacked() && ty.dimension().1.ascends() {
            parts.reverse();
        }
        Ok(Operand::leaf(concat(parts, span), ty.clone()))
    }

    fn keyed(
        &mut self,
        entries: &'a [(Option<ast::Expr>, ast::Expr)],
        ty: &Type,
        span: Span,
    ) -> Built<Vec<ir::Expr>> {
        let mut defaults = Defaults::default();
        let mut named = rustc_hash::FxHashMap::default();
        for (key, value) in entries {
            match key.as_ref().map(|key| self.key(key, ty)).transpose()? {
                Some(Ok(position)) => _ = named.insert(position, value),
                Some(Err(ty)) => defaults.by_type.push((ty, value)),
                None => defaults.other = Some(value),
            }
        }
        let parts = (0..part_count(ty)).map(|position| match named.get(&position) {
            Some(value) => self.assigned(value, &part_type(ty, position)),
            None => self.default_for(&part_type(ty, position), &defaults, span),
        });
        parts.collect()
    }

    /// The position that a key names, or else the type that it names.
    fn key(&mut self, key: &'a ast::Expr, ty: &Type) -> Built<Result<usize, Type>> {
        if let (Shape::Record(record), ExprKind::Name(name)) = (&ty.shape, &key.kind) {
            let names = || record.members.iter().map(|member| &*member.name);
            if let Some(position) = names().position(|member| member == &**name) {
                return Ok(Ok(position));
            } else if self.find(name)?.is_none() {
                let fault = UNKNOWN_NAME.at(key.span, format!("this structure has no member `{name}`"));
                return Err(self.report(fault.help("add it to the `struct`").suggest(name, names())));
            }
        }
        if let Entity::Type(ty) = self.meaning(key)? {
            return Ok(Err(ty));
        }
        let (index, range) = (self.integer(key)?, ty.dimension().1);
        if !range.contains(index) || matches!(ty.shape, Shape::Record(_)) {
            return self.fail(
                &TYPE_MISMATCH,
                key.span,
                "this names no element or member",
                "check the declaration",
            );
        }
        Ok(Ok(index.abs_diff(range.left) as usize))
    }

    /// A default goes down into arrays and structures until it meets a type that it fits.
    fn default_for(&mut self, ty: &Type, defaults: &Defaults<'a>, span: Span) -> Built<ir::Expr> {
        let is_alike = |other: &Type| {
            other.is_same_named(ty)
                || (other.width, other.signed, other.depth(), other.is_unpacked())
                    == (ty.width, ty.signed, ty.depth(), ty.is_unpacked())
        };
        if let Some((_, value)) = defaults.by_type.iter().rfind(|(key, _)| is_alike(key)) {
            return self.assigned(value, ty);
        }
        if let Some(value) = defaults.other {
            if !is_aggregate(ty)
                || matches!(value.kind, ExprKind::Pattern(_))
                || is_alike(&self.value(value)?.1)
            {
                return self.assigned(value, ty);
            }
        } else if !is_aggregate(ty) {
            return self.fail(&TYPE_MISMATCH, span, "this pattern leaves something out", "add `default: 0`");
        }
        if ty.is_unpacked() {
            return Ok(self
                .default_for(&part_type(ty, 0), defaults, span)?
                .repeat(part_count(ty) as u32, span));
        }
        let parts =
            (0..part_count(ty)).map(|position| self.default_for(&part_type(ty, position), defaults, span));
        let parts = parts.collect::<Built<_>>()?;
        Ok(self.assemble(parts, ty, span)?.finish().0)
    }

    /// The value of every word, if `value` is a `'{default: ...}` for an array that is too large to build whole.
    pub(in crate::elaborate) fn uniform_word(
        &mut self,
        mut value: &'a ast::Expr,
        ty: &Type,
    ) -> Built<Option<ir::Expr>> {
        let (word, ranges) = ty.word();
        let mut levels = 0;
        while let ExprKind::Pattern(Pattern::Keyed(entries)) = &value.kind
            && let ([(None, inner)], true) = (&entries[..], levels < ranges.len())
        {
            (value, levels) = (inner, levels + 1);
        }
        let is_word = levels == ranges.len() || !matches!(value.kind, ExprKind::Pattern(_));
        if levels == 0 || !is_word || ty.width <= UNIFORM_FROM {
            return Ok(None);
        }
        self.default_for(word, &Defaults { by_type: Vec::new(), other: Some(value) }, value.span).map(Some)
    }
}

/// An array of more bits than this is filled word by word.
const UNIFORM_FROM: u32 = 1 << 16;
