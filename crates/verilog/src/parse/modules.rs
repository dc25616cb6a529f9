//! Files, and the headers of modules, interfaces and packages.

use std::mem::take;

use netlist::Direction;

use super::items::end_of_ignored;
use super::{Parsed, Parser};
use crate::lex::Kind;
use crate::syntax::{File, Instance, Instances, Item, Module, ModuleKind, Name, Parameter};

impl Parser<'_> {
    pub(super) fn file(mut self) -> File {
        let mut file = File::default();
        let mut extents = Vec::new();
        let mut outer_errors = 0;
        self.find_unclosed();
        while self.kind() != Kind::End {
            let start = self.at;
            let kind = match self.word() {
                "module" | "macromodule" | "primitive" => ModuleKind::Module,
                "interface" => ModuleKind::Interface,
                "package" => ModuleKind::Package,
                _ => {
                    self.errors = outer_errors;
                    if self.outer_item(&mut file.items).is_err() {
                        self.recover(start);
                        self.at = self.at.max(start + 1);
                    }
                    outer_errors = self.errors;
                    continue;
                }
            };
            (self.errors, self.last_error, self.depth) = (0, None, 0);
            if let Ok(module) = self.module(kind) {
                file.modules.push(module);
                extents.push(start..self.at + usize::from(self.kind() == Kind::End));
            }
        }
        self.diagnostics.sort_by_key(|(position, _)| *position);
        for (position, diagnostic) in self.diagnostics {
            let index = extents.partition_point(|extent| extent.end <= position);
            // The limit that cut the file short explains the faults of all its modules.
            let is_for_all = self.cut_short && diagnostic.code == &source::codes::verilog::LIMIT;
            match extents.get(index).filter(|extent| extent.contains(&position) && !is_for_all) {
                Some(_) => file.modules[index].diagnostics.push(diagnostic),
                None => file.diagnostics.push(diagnostic),
            }
        }
        file
    }

    /// A `module` inside a module is far more often a missing `endmodule` than a nested one. Counting tells.
    fn find_unclosed(&mut self) {
        for (position, token) in
            self.tokens.iter().enumerate().filter(|(_, token)| token.kind == Kind::Keyword)
        {
            match self.spellings.of(token) {
                "module" | "macromodule" => self.unclosed.push(position),
                "endmodule" => _ = self.unclosed.pop(),
                _ => {}
            }
        }
    }

    pub(super) fn nested_module(&mut self) -> Parsed<()> {
        let outer = (self.nested.take(), take(&mut self.instantiates), take(&mut self.packages));
        let module = self.nested(|parser| parser.module(ModuleKind::Module));
        (self.nested, self.instantiates, self.packages) = outer;
        let module = module?;
        self.instantiates.extend(module.instantiates.iter().cloned());
        self.packages.extend(module.packages.iter().cloned());
        self.nested.get_or_insert_default().push(module);
        Ok(())
    }

    fn outer_item(&mut self, items: &mut Vec<Item>) -> Parsed<()> {
        if matches!(self.word(), ";" | "virtual" | "function" | "task")
            || end_of_ignored(self.word()).is_some()
        {
            return self.item(items);
        }
        if self.block_item(items)? { Ok(()) } else { Err(self.expected("`module`")) }
    }

    fn module(&mut self, kind: ModuleKind) -> Parsed<Module> {
        let setting = self.implicit_nets.partition_point(|&(position, _)| position <= self.at);
        let implicit_nets = self.implicit_nets[..setting].last().is_none_or(|&(_, allowed)| allowed);
        self.nested = self.unclosed.binary_search(&self.at).is_err().then(Vec::new);
        let (word, opened) = (self.word(), self.bump());
        self.lifetime();
        let name = self.name()?;
        let mut module = Module {
            name: name.text.into(),
            span: name.span,
            kind,
            ports: Vec::new(),
            port_spans: Vec::new(),
            port_values: Vec::new(),
            nested: Vec::new(),
            instantiates: Vec::new(),
            packages: Vec::new(),
            diagnostics: Vec::new(),
            items: Vec::new(),
            implicit_nets,
        };
        if self.header(&mut module).is_err() {
            self.recover(0);
        }
        _ = match kind {
            _ if word == "primitive" => {
                self.primitive(&mut module).or_else(|_| self.skip_past("endprimitive"))
            }
            ModuleKind::Module => self.items(&mut module.items, opened, "endmodule"),
            ModuleKind::Interface => self.items(&mut module.items, opened, "endinterface"),
            ModuleKind::Package => self.items(&mut module.items, opened, "endpackage"),
        };
        self.label();
        (module.instantiates, module.packages) = (take(&mut self.instantiates), take(&mut self.packages));
        adopt(&mut module, self.nested.take().unwrap_or_default());
        Ok(module)
    }

    fn header(&mut self, module: &mut Module) -> Parsed<()> {
        while self.word() == "import" {
            self.imports(&mut module.items)?;
        }
        if self.eat("#") {
            module.items.extend(self.parameter_list()?.into_iter().map(Item::Parameter));
        }
        if self.eat("(") {
            let is_named =
                self.kind() == Kind::Name && matches!(self.word_at(self.past_dimensions(1)), "," | ")");
            if is_named || matches!(self.word(), "." | "{") {
                self.port_names(module)?;
            } else {
                for declaration in self.port_declarations(Direction::Inout)? {
                    declaration.names.iter().for_each(|port| add_port(module, &port.name));
                    module.items.push(Item::Declaration(declaration));
                }
            }
        }
        self.semicolon()
    }

    /// The older kind of header, which leaves the declarations to the body.
    fn port_names(&mut self, module: &mut Module) -> Parsed<()> {
        while self.word() != ")" {
            if self.eat(",") {
                continue;
            }
            let (name, value) = if self.word() == "{" {
                (
                    Name { text: format!("port{}", module.ports.len()).into(), span: self.span() },
                    Some(self.postfix()?),
                )
            } else if self.eat(".") {
                (self.name()?, Some(self.bracketed()?))
            } else if self.word_at(1) == "[" {
                (Name { text: self.text().into(), span: self.span() }, Some(self.postfix()?))
            } else {
                (self.name()?, None)
            };
            module.port_values.extend(value.map(|value| (module.ports.len(), value)));
            add_port(module, &name);
            if !self.eat(",") {
                break;
            }
        }
        self.expect(")")
    }

    fn parameter_list(&mut self) -> Parsed<Vec<Parameter>> {
        self.expect("(")?;
        let mut list: Vec<Parameter> = Vec::new();
        while self.word() != ")" {
            let start = self.at;
            let head = self.parameter_head(list.last().is_some_and(|last| last.local))?;
            let continues = self.at == start;
            let declarator = self.declarator()?;
            match list.last_mut() {
                Some(last) if continues => last.names.push(declarator),
                _ => list.push(Parameter { names: vec![declarator], ..head }),
            }
            if !self.eat(",") {
                break;
            }
        }
        self.expect(")").map(|()| list)
    }
}

fn add_port(module: &mut Module, name: &Name) {
    module.ports.push(name.text.to_string());
    module.port_spans.push(name.span);
}

/// Gives a module those that are defined inside it. One with no ports has an instance without being asked for.
fn adopt(module: &mut Module, nested: Vec<Module>) {
    for inner in &nested {
        let known = module.instantiates.len();
        module.instantiates.retain(|used| used.name != inner.name);
        if inner.ports.is_empty() && module.instantiates.len() == known {
            let name = Name { text: inner.name.as_str().into(), span: inner.span };
            let instances = vec![Instance { name: Some(name.clone()), ..Instance::default() }];
            module.items.push(Item::Instances(Instances { module: name, parameters: Vec::new(), instances }));
        }
    }
    module.nested = nested;
}
