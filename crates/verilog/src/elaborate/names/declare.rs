//! Listing the names of a scope, without yet working out what they mean.

use std::borrow::Cow;

use source::codes::verilog::DUPLICATE_NAME;

use super::{Entity, Source, SymbolId};
use crate::elaborate::{Elaborator, FrontEnd};
use crate::syntax::{Block, Generate, Item, Name, Type, TypeKind};

impl<'a> Elaborator<'a> {
    pub(in crate::elaborate) fn declare(&mut self, items: impl IntoIterator<Item = &'a Item>) {
        for item in items {
            match item {
                Item::Declaration(declaration) => {
                    self.declare_variants(&declaration.ty);
                    for declarator in &declaration.names {
                        self.declare_name(
                            &declarator.name,
                            Source::Variable(vec![(declaration, declarator)]),
                        );
                    }
                }
                Item::Parameter(parameter) => {
                    parameter.ty.iter().for_each(|ty| self.declare_variants(ty));
                    for declarator in &parameter.names {
                        self.declare_name(&declarator.name, Source::Parameter(parameter, declarator));
                    }
                }
                Item::Typedef(ty, declarator) => {
                    self.declare_variants(ty);
                    self.declare_name(&declarator.name, Source::Typedef(ty, declarator));
                }
                Item::Import { package, member: None } => self.here().imports.push(package),
                Item::Import { package, member: Some(member) } => {
                    self.declare_name(member, Source::Import(package, member));
                }
                Item::Genvar(name) => self.declare_name(name, Source::Known(Entity::Genvar)),
                Item::Function(function) => self.declare_name(&function.name, Source::Function(function)),
                Item::Let(item) => {
                    self.declare_name(&item.name, Source::Expression(&item.value, &item.arguments))
                }
                Item::Modport(name, members) => self.declare_child(name, Source::Modport(members)),
                Item::Instances(group) => {
                    for instance in &group.instances {
                        if let Some(name) = &instance.name {
                            self.declare_child(
                                name,
                                Source::Instance(group, instance, name.text.to_string()),
                            );
                        }
                    }
                }
                Item::Generate(generate) => {
                    if let Generate::Block(Block { name: None, items, .. }) = &**generate {
                        self.declare(items);
                    }
                }
                _ => {}
            }
        }
    }

    pub(in crate::elaborate) fn declare_name(&mut self, name: &'a Name, source: Source<'a>) {
        let Some(&old) = self.here().names.get(&*name.text) else {
            let symbol = self.add_symbol(source, name.span);
            self.here().names.insert(Cow::Borrowed(&name.text), symbol);
            return;
        };
        let in_module = self.context().module.is_some();
        match (&mut self.symbols[old.0].source, source) {
            (Source::Variable(earlier), Source::Variable(again)) => earlier.extend(again),
            (Source::Known(Entity::Genvar), Source::Known(Entity::Genvar)) => {}
            (Source::Import(first, _), Source::Import(second, _)) if first.text == second.text => {}
            // Outside modules, a header with no guard may well be included twice.
            _ if !in_module => {}
            _ => self.duplicate(name, old),
        }
    }

    pub(in crate::elaborate) fn declare_child(&mut self, name: &'a Name, source: Source<'a>) {
        let symbol = self.add_symbol(source, name.span);
        if let Some(old) = self.here().children.insert(&name.text, symbol) {
            self.duplicate(name, old);
        }
    }

    fn duplicate(&mut self, name: &Name, old: SymbolId) {
        let fault = DUPLICATE_NAME.at(name.span, format!("`{}` is declared twice", name.text));
        self.report(fault.label(self.symbol(old).span, "first declared here").help("rename one of them"));
    }

    fn declare_variants(&mut self, ty: &'a Type) {
        match &ty.kind {
            TypeKind::Enum { variants, .. } => {
                for variant in variants.iter().filter(|variant| variant.numbers.is_none()) {
                    self.declare_name(&variant.name, Source::Variant(ty));
                }
                // The names that `name[3]` stands for are not known without working it out.
                if variants.iter().any(|variant| variant.numbers.is_some()) {
                    _ = self.data_type(ty);
                }
            }
            TypeKind::Record { members, .. } => {
                members.iter().for_each(|member| self.declare_variants(&member.ty))
            }
            _ => {}
        }
    }
}
