//! The syntax of a type to its layout.

use std::rc::Rc;

use netlist::{Binary, Bits};
use process as ir;
use source::Span;
use source::codes::verilog::{BAD_SELECT, TYPE_MISMATCH};

use super::Entity;
use crate::elaborate::expr::join_bits;
use crate::elaborate::types::{Enum, Member, Range, Record, Shape, Type};
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::limits;
use crate::syntax::{self as ast, Declarator, Dimension, ExprKind, Pattern, TypeKind};

impl<'a> Elaborator<'a> {
    pub(in crate::elaborate) fn data_type(&mut self, syntax: &'a ast::Type) -> Built<Type> {
        self.nested(1, syntax.span, |this| {
            let mut ty = this.base_type(syntax)?;
            for dimension in syntax.packed.iter().rev() {
                if ty.is_unpacked() || ty.is_real() {
                    let help = "put the brackets after the name";
                    return this.fail(&TYPE_MISMATCH, syntax.span, "this type cannot be packed", help);
                }
                let range = match dimension {
                    Dimension::Size(size) => {
                        let help = "write both ends, as in `[7:0]` for 8 bits";
                        return this.fail(&BAD_SELECT, size.span, "a width is given as a range", help);
                    }
                    _ => this.range(dimension)?,
                };
                this.check_width(range.length().saturating_mul(ty.width.into()), syntax.span)?;
                ty = ty.array(range, true);
            }
            this.check_depth(&ty, syntax.span)?;
            Ok(Type { signed: syntax.signed.unwrap_or(ty.signed), ..ty })
        })
    }

    fn base_type(&mut self, syntax: &'a ast::Type) -> Built<Type> {
        match &syntax.kind {
            TypeKind::Implicit | TypeKind::Bit => Ok(Type::BIT),
            TypeKind::Integer { .. } if !syntax.packed.is_empty() => self.fail(
                &TYPE_MISMATCH,
                syntax.span,
                "this type has a fixed width",
                "use `reg signed` with the range",
            ),
            TypeKind::Integer { width, signed } => Ok(Type::vector(*width, *signed)),
            TypeKind::Real => Ok(Type::REAL),
            TypeKind::String => self.unsupported(syntax.span, "a string that is not a constant"),
            TypeKind::Named(name) => self.named_type(name),
            TypeKind::Of(value) => self.type_of(value),
            TypeKind::Enum { base, variants } => self.enumeration(base, variants),
            TypeKind::Record { union, members, .. } => self.record(*union, members, syntax.span),
            TypeKind::Void | TypeKind::Interface { .. } => self.fail(
                &TYPE_MISMATCH,
                syntax.span,
                "this is not a type of data",
                "use a type such as `logic`",
            ),
        }
    }

    pub(in crate::elaborate) fn named_type(&mut self, name: &'a ast::Expr) -> Built<Type> {
        match self.meaning(name)? {
            Entity::Type(ty) => Ok(ty),
            _ => {
                self.fail(&TYPE_MISMATCH, name.span, "a type is needed here", "a `,` or a `;` may be missing")
            }
        }
    }

    /// The type of a value, or a type itself.
    pub(in crate::elaborate) fn type_of(&mut self, value: &'a ast::Expr) -> Built<Type> {
        match self.meaning(value)? {
            Entity::Type(ty) | Entity::Value(_, ty) => Ok(ty),
            _ => Ok(self.value(value)?.1),
        }
    }

    pub(in crate::elaborate) fn declared_type(
        &mut self,
        ty: &'a ast::Type,
        name: &'a Declarator,
    ) -> Built<Type> {
        let word = self.data_type(ty)?;
        self.with_unpacked(word, name)
    }

    pub(in crate::elaborate) fn with_unpacked(
        &mut self,
        mut ty: Type,
        declarator: &'a Declarator,
    ) -> Built<Type> {
        let span = declarator.name.span;
        for (level, dimension) in declarator.unpacked.iter().enumerate().rev() {
            let range = match (dimension, declarator.value.as_ref().map(|value| &value.kind)) {
                (
                    Dimension::Open(_),
                    Some(ExprKind::Pattern(Pattern::Listed(list)) | ExprKind::Concat(list)),
                ) if level == 0 => Range { left: 0, right: list.len() as i64 - 1 },
                _ => self.range(dimension)?,
            };
            let bits = range.length().saturating_mul(ty.width.into());
            if bits / u64::from(ty.word().0.width) > limits::WORDS {
                return self.past_limit(span, "this array has too many words", limits::WORDS);
            } else if bits > limits::ARRAY_BITS {
                return self.past_limit(span, "this array has too many bits", limits::ARRAY_BITS);
            }
            ty = ty.array(range, false);
        }
        self.check_depth(&ty, span).map(|()| ty)
    }

    pub(in crate::elaborate) fn range(&mut self, dimension: &'a Dimension) -> Built<Range> {
        match dimension {
            Dimension::Range(left, right) => {
                let (left, right) = (self.integer(left), self.integer(right));
                Ok(Range { left: left?, right: right? })
            }
            Dimension::Size(size) => Ok(Range { left: 0, right: i64::from(self.count(size)?) - 1 }),
            Dimension::Open(span) => self.unsupported(*span, "an array with no fixed size"),
        }
    }

    pub(in crate::elaborate) fn check_width(&mut self, width: u64, span: Span) -> Built<u32> {
        if width > limits::WIDTH.into() {
            return self.past_limit(span, "this has too many bits", limits::WIDTH);
        }
        Ok(width as u32)
    }

    fn check_depth(&mut self, ty: &Type, span: Span) -> Built<()> {
        if ty.depth() > limits::TYPE_DEPTH {
            return self.past_limit(span, "this type is nested too deeply", limits::TYPE_DEPTH);
        }
        Ok(())
    }

    /// Also gives the name of each value its meaning.
    fn enumeration(&mut self, base: &'a ast::Type, syntax: &'a [ast::Variant]) -> Built<Type> {
        let base = if base.is_absent() { Type::INT } else { self.data_type(base)? };
        let mut variants: Vec<(String, Bits)> = Vec::new();
        let mut spans = Vec::new();
        for variant in syntax {
            let name = &variant.name;
            let mut names = vec![name.text.to_string()];
            if let Some(numbers) = &variant.numbers {
                let range = self.range(numbers)?;
                // Each name becomes a symbol.
                self.spend(range.length().saturating_mul(32), name.span)?;
                names = range.indices().map(|number| format!("{}{number}", name.text)).collect();
            }
            let mut stated = variant.value.as_ref();
            for text in names {
                let value = match (stated.take(), variants.last()) {
                    (Some(stated), _) => {
                        let value = self.assigned(stated, &base)?;
                        self.evaluate(&value)?
                    }
                    (None, Some((_, last))) if last.is_ones() && !base.signed => {
                        let message = format!("`{text}` does not fit in {} bit(s)", base.width);
                        return self.fail(&TYPE_MISMATCH, name.span, message, "give the `enum` more bits");
                    }
                    (None, Some((_, last))) => last.binary(Binary::Add, &Bits::new(base.width, 1)),
                    (None, None) => Bits::zero(base.width),
                };
                // A later value may be written in terms of this one, before the type is complete.
                self.define_variant(&text, name.span, &value, &base);
                variants.push((text, value));
                spans.push(name.span);
            }
        }
        let enumeration = Rc::new(Enum { base: base.clone(), variants });
        let ty = Type { shape: Shape::Enum(enumeration.clone()), ..base };
        for ((name, value), span) in enumeration.variants.iter().zip(spans) {
            self.define_variant(name, span, value, &ty);
        }
        Ok(ty)
    }

    fn define_variant(&mut self, name: &str, span: Span, value: &Bits, ty: &Type) {
        let entity = Entity::Value(ir::Expr::constant(value.clone(), span), ty.clone());
        match self.here().names.get(name).copied() {
            Some(symbol) => self.settle(symbol, Ok(entity)),
            None => self.define(name.to_owned(), span, entity),
        }
    }

    fn record(&mut self, union: bool, syntax: &'a [ast::Declaration], span: Span) -> Built<Type> {
        let (mut members, mut defaults) = (Vec::new(), Vec::new());
        for declaration in syntax {
            for declarator in &declaration.names {
                let ty = self.declared_type(&declaration.ty, declarator)?;
                self.check_width(ty.width.into(), span)?;
                if members.len() == limits::MEMBERS {
                    return self.give_up(
                        declarator.name.span,
                        "this structure has too many members",
                        limits::MEMBERS,
                    );
                }
                defaults.push(self.member_default(declarator, &ty)?);
                members.push(Member { name: declarator.name.text.to_string(), low: 0, ty });
            }
        }
        let mut width = 0;
        for member in members.iter_mut().rev() {
            member.low = if union { 0 } else { width };
            width = self.check_width(width.max(member.low + member.ty.width).into(), span)?;
        }
        let depth = 1 + members.iter().map(|member| member.ty.depth()).max().unwrap_or(0);
        let initial = (!union && defaults.iter().any(Option::is_some)).then(|| {
            let each = defaults.into_iter().zip(&members);
            join_bits(width, each.map(|(bits, member)| bits.unwrap_or_else(|| Bits::zero(member.ty.width))))
        });
        Ok(Type { width, signed: false, shape: Shape::Record(Rc::new(Record { members, depth, initial })) })
    }

    fn member_default(&mut self, declarator: &'a Declarator, ty: &Type) -> Built<Option<Bits>> {
        if let Some(value) = &declarator.value {
            let value = self.assigned(value, ty)?;
            return self.evaluate(&value).map(Some);
        }
        let Shape::Record(inner) = &ty.word().0.shape else { return Ok(None) };
        let words = |word: Bits| std::iter::repeat_n(word.clone(), (ty.width / word.width()) as usize);
        Ok(inner.initial.clone().map(|word| join_bits(ty.width, words(word))))
    }
}
