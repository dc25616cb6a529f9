//! Declarations of objects, aliases and subprograms.

use netlist::Bits;
use process as ir;
use source::codes::vhdl::TYPE_MISMATCH;

use super::{Meaning, Object, Overload, Reference, ScopeId};
use crate::elaborate::types::{Base, Shape, Type, logic};
use crate::elaborate::value::{Const, Value};
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax::{self as ast, Class, Declaration, Expr, Mode, Name};

impl<'a> Elaborator<'a> {
    pub(in crate::elaborate) fn declare(
        &mut self,
        declarations: impl IntoIterator<Item = &'a Declaration>,
    ) -> Built<()> {
        self.all(declarations, Self::declaration).map(drop)
    }

    /// A name whose declaration fails is still declared, so that its uses raise nothing more.
    pub(in crate::elaborate) fn bind(&mut self, name: &Name, meaning: Built<Meaning<'a>>) -> Built<()> {
        let outcome = meaning.as_ref().map(drop).map_err(|failed| *failed);
        self.define(name, meaning.unwrap_or(Meaning::Broken));
        outcome
    }

    fn declaration(&mut self, declaration: &'a Declaration) -> Built<()> {
        let (name, meaning) = match declaration {
            Declaration::Object(object) => (&object.name, self.object(object)),
            Declaration::Type(name, definition) => {
                (name, self.definition(name, definition).map(Meaning::Type))
            }
            Declaration::Subtype(name, subtype) => (name, self.subtype(subtype).map(Meaning::Type)),
            Declaration::Alias { name, subtype, target } => (name, self.alias(subtype.as_ref(), target)),
            Declaration::Component(name, header) => (name, Ok(Meaning::Component(name, header, self.scope))),
            Declaration::Use(clause) => return self.use_clause(clause),
            Declaration::Context(reference) => return self.context_reference(reference),
            Declaration::Unsupported(what, span) => return self.unsupported(*span, what),
            Declaration::Routine(routine) => {
                self.declare_routine(routine, self.scope);
                return Ok(());
            }
            Declaration::Library(name) => {
                let library = (Meaning::Library(name.key.clone()), name.span);
                self.scopes[ScopeId::ROOT.0].names.insert(name.key.clone(), library);
                return Ok(());
            }
            Declaration::Attribute { name, items, value } => {
                self.here().attributes.extend(items.iter().map(|item| (&*item.key, &*name.key, value)));
                return Ok(());
            }
            Declaration::Binding(binding) => {
                self.here().bindings.push(binding);
                return Ok(());
            }
        };
        self.bind(name, meaning)
    }

    pub(super) fn declare_routine(&mut self, routine: &'a ast::Routine, home: ScopeId) {
        self.overloaded.insert(routine.name.key.clone());
        self.define(&routine.name, Meaning::Overloads(vec![Overload::Routine(routine, home)]));
    }

    fn alias(&mut self, subtype: Option<&'a Expr>, target: &'a Expr) -> Built<Meaning<'a>> {
        let meaning = self.meaning(target, None)?;
        let Some(subtype) = subtype else { return Ok(meaning) };
        let ty = self.subtype(subtype)?;
        match meaning {
            Meaning::Object(reference) => self.view(reference, &ty, target.span).map(Meaning::Object),
            other => {
                let operand = self.operand_of(other, target.span)?;
                self.settle(operand, &ty).map(Meaning::from)
            }
        }
    }

    fn object(&mut self, object: &'a ast::Object) -> Built<Meaning<'a>> {
        let (name, ty) = (&object.name, self.subtype(&object.subtype)?);
        if let Shape::Unsupported(what) = ty.shape {
            return self.unsupported(object.subtype.span, what);
        } else if object.class == Class::File || ty.base == Base::Line {
            let start = match (&object.value, object.class) {
                (Some(file), Class::File) if object.mode == Mode::In && !self.unused.is_open => {
                    self.open_file(file)?
                }
                _ => Const::from_iter([]),
            };
            return Ok(Meaning::Object(self.add_object(name, object.class, &ty, None, Some(start))));
        } else if object.class == Class::Constant {
            let Some(value) = &object.value else {
                return self.fail(
                    &TYPE_MISMATCH,
                    name.span,
                    "this constant has no value",
                    "give it one with `:=`",
                );
            };
            let value = self.value_as(value, &ty)?;
            if self.frame.is_call {
                return self.hold(name, value).map(Meaning::from);
            }
            self.need_constant(value.clone())?;
            return Ok(value.into());
        }
        self.need_bounds(&ty, object.subtype.span)?;
        if self.frame.is_call {
            let start = match &object.value {
                Some(value) => self.value_as(value, &ty)?,
                None => Value::known(self.default_of(&ty, false, name)?, &ty, name.span),
            };
            return self.local(name, start).map(Meaning::Object);
        }
        self.storage(object, &ty).map(Meaning::Object)
    }

    fn default_of(&mut self, ty: &Type, is_register: bool, name: &Name) -> Built<Const> {
        self.spend_on_constants(ty.length() / 16 * u64::from(ty.depth > 0), name.span)?;
        Ok(Const::default_of(ty, is_register))
    }

    pub(in crate::elaborate) fn need_bounds(&mut self, ty: &Type, span: source::Span) -> Built<()> {
        if ty.is_bounded() {
            return Ok(());
        }
        let help = format!("give it some, as in `{}(7 downto 0)`", ty.name);
        self.fail(&TYPE_MISMATCH, span, format!("{ty} has no bounds"), &help)
    }

    pub(in crate::elaborate) fn initial_value(&mut self, value: &'a Expr, ty: &Type) -> Built<Const> {
        let outer = std::mem::replace(&mut self.is_starting, true);
        let value = self.value_as(value, ty);
        self.is_starting = outer;
        self.need_constant(value?)
    }

    /// A signal, a port, or a variable that keeps its value between the runs of a process.
    pub(in crate::elaborate) fn storage(&mut self, object: &'a ast::Object, ty: &Type) -> Built<Reference> {
        let name = &object.name;
        let start = match &object.value {
            Some(value) => self.initial_value(value, ty)?,
            None => self.default_of(ty, true, name)?,
        };
        // What has no wires is a constant, for as long as nothing assigns it.
        if ty.width == 0 || !ty.is_hardware() {
            return Ok(self.add_object(name, object.class, ty, None, Some(start)));
        }
        let slot = self.add_variable(self.path_to(&name.text), name, ty, ir::VariableKind::Signal);
        let is_released = ty.words().0.is_empty()
            && start.is_metalogical(ty)
            && start.mask(ty, |value| value == logic::RELEASED).is_ones();
        if !is_released && (object.value.is_some() || !is_zero(ty)) {
            self.spend_on_constants(
                ty.words().0.iter().map(|&(_, length)| length as u64).product::<u64>() / 2,
                name.span,
            )?;
            self.build.design.variables[slot.index()].init = Some(start.words(ty));
        }
        let reference = self.add_object(name, object.class, ty, Some(slot), None);
        self.objects[reference.object].initial = Some(start);
        Ok(reference)
    }

    pub(in crate::elaborate) fn add_variable(
        &mut self,
        path: String,
        name: &Name,
        ty: &Type,
        kind: ir::VariableKind,
    ) -> ir::VarId {
        let (dimensions, word) = ty.words();
        let variants = match &word.shape {
            Shape::Enumeration(literals, _)
                if matches!(word.base, Base::Declared(_)) && kind == ir::VariableKind::Signal =>
            {
                (0..)
                    .zip(&**literals)
                    .map(|(at, name)| (name.text.to_string(), Bits::new(word.width as u32, at)))
                    .collect()
            }
            _ => Vec::new(),
        };
        let bounds = word.array().filter(|array| array.is_vector).map(|array| array.bounds());
        let range = bounds.map(|bounds| (bounds.left, bounds.right));
        let plain = ir::Variable::new(path, word.width as u32, name.span);
        let signed = word.is_signed() || matches!(word.base, Base::Number { signed: true, .. });
        self.build.design.add_variable(ir::Variable { kind, dimensions, range, variants, signed, ..plain })
    }

    pub(in crate::elaborate) fn add_object(
        &mut self,
        name: &Name,
        class: Class,
        ty: &Type,
        slot: Option<ir::VarId>,
        known: Option<Const>,
    ) -> Reference {
        self.objects.push(Object {
            name: name.clone(),
            class,
            ty: ty.clone(),
            slot,
            known,
            initial: None,
            is_input: false,
        });
        Reference { object: self.objects.len() - 1, steps: Vec::new(), ty: ty.clone() }
    }
}

/// Whether a register of this type starts with all its bits 0.
fn is_zero(ty: &Type) -> bool {
    match &ty.shape {
        Shape::Array(array) => is_zero(&array.element),
        Shape::Record(fields) => fields.iter().all(|(_, field)| is_zero(field)),
        _ => Const::default_of(ty, true).bits(ty).is_zero(),
    }
}
