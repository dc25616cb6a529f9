//! The statements of an architecture: processes, instances, blocks and generate statements.

use process::Use;
use source::codes::vhdl::SYNTAX;

use super::{Parsed, Parser};
use crate::lex::Kind;
use crate::syntax::{Association, Expr, ExprKind, Instance, Item, ItemKind, Region};

impl Parser<'_> {
    pub(super) fn items(&mut self) -> Parsed<Vec<Item>> {
        let mut items = Vec::new();
        while !self.is_at_end() {
            items.push(self.nested(Self::item)?);
        }
        Ok(items)
    }

    fn item(&mut self) -> Parsed<Item> {
        let label = self.label();
        self.eat("postponed");
        let mut span = self.span();
        let kind = match self.fixed(0) {
            "process" => {
                self.advance();
                let list = |this: &mut Self| {
                    if this.eat("all") { Ok(None) } else { this.list(",", Self::full_name).map(Some) }
                };
                let sensitivity = self.is("(").then(|| self.bracketed(list)).transpose()?.flatten();
                span = self.since(span);
                self.eat("is");
                let body = self.body()?;
                self.end("process", &[])?;
                ItemKind::Process(sensitivity, body)
            }
            "block" => self.block()?,
            "for" | "if" | "case" => {
                let kind = self.generate()?;
                self.end("generate", &[])?;
                kind
            }
            "configuration" => {
                self.skip_clause();
                self.expect(";")?;
                ItemKind::Unsupported("an instance of a configuration")
            }
            _ if self.is_instance() => ItemKind::Instance(self.instance()?),
            _ => {
                let statement = self.statement()?;
                span = statement.span;
                ItemKind::Statement(statement)
            }
        };
        Ok(Item { kind, label, span })
    }

    fn is_instance(&self) -> bool {
        let dots = (0..).take_while(|dot| self.fixed(2 * dot + 1) == ".").count();
        matches!(self.fixed(0), "entity" | "component")
            || matches!(self.ahead(0), Kind::Word(..))
                && matches!(self.fixed(2 * dots + 1), "port" | "generic")
    }

    fn block(&mut self) -> Parsed<ItemKind> {
        self.advance();
        let is_guarded = self.is("(") && self.associations().is_ok();
        self.eat("is");
        let has_header = self.is("generic") || self.is("port");
        while self.is("generic") || self.is("port") {
            self.skip_clause();
            self.advance();
        }
        let region = self.region()?;
        self.end("block", &[])?;
        Ok(if is_guarded || has_header {
            ItemKind::Unsupported("a block with a guard or ports")
        } else {
            ItemKind::Block(region)
        })
    }

    fn region(&mut self) -> Parsed<Region> {
        // `for` starts a binding here only if a `:` or a `,` follows its first name.
        let declarations =
            if self.is("for") && self.fixed(2) == "in" { Vec::new() } else { self.declarations()? };
        if !self.eat("begin") && !declarations.is_empty() {
            return Err(self.expected("`begin`"));
        }
        let items = self.items()?;
        if self.is("end") && (self.fixed(1) == ";" || matches!(self.ahead(1), Kind::Word(..))) {
            self.end("", &[])?;
        }
        Ok(Region { declarations, items })
    }

    fn generated(&mut self) -> Parsed<Region> {
        self.expect_generate()?;
        self.region()
    }

    fn expect_generate(&mut self) -> Parsed<()> {
        if matches!(self.fixed(0), "then" | "loop" | "is") {
            let fault = SYNTAX.at(self.span(), "this statement may stand only inside a process");
            return Err(fault.help("put it in a process, or write `x <= a when condition else b;`").into());
        }
        self.expect("generate")
    }

    fn generate(&mut self) -> Parsed<ItemKind> {
        if let Some(name) = self.after("for", Self::name)? {
            self.expect("in")?;
            return Ok(ItemKind::For(name, self.part()?, self.generated()?));
        } else if let Some(subject) = self.after("case", Self::expression)? {
            self.expect_generate()?;
            let mut arms = Vec::new();
            while self.eat("when") {
                self.label();
                let choices = self.choices()?;
                self.expect("=>")?;
                arms.push((choices, self.region()?));
            }
            return Ok(ItemKind::Case(subject, arms));
        }
        let mut branches = Vec::new();
        while branches.is_empty() && self.eat("if") || self.eat("elsif") {
            self.label();
            branches.push((Some(self.expression()?), self.generated()?));
        }
        if self.eat("else") {
            self.label();
            branches.push((None, self.generated()?));
        }
        Ok(ItemKind::If(branches))
    }

    fn map(&mut self, keyword: &str) -> Parsed<Vec<Association>> {
        Ok(self
            .after(keyword, |this| this.expect("map").and_then(|()| this.associations()))?
            .unwrap_or_default())
    }

    fn instance(&mut self) -> Parsed<Instance> {
        let is_entity = self.eat("entity");
        let (unit, architecture) = if is_entity {
            let (name, architecture) = self.entity_aspect()?;
            (Expr { span: name.span, kind: ExprKind::Name(name) }, architecture)
        } else {
            self.eat("component");
            (self.full_name()?, None)
        };
        let (generics, ports) = (self.map("generic")?, self.map("port")?);
        self.expect(";")?;
        let formals = ports.iter().filter_map(|port| port.choices.first()?.first_name());
        self.uses.extend(unit.last_name().map(|name| Use {
            name: name.text.to_string(),
            span: name.span,
            named: formals.map(|formal| formal.text.to_string()).collect(),
            positional: ports.iter().filter(|port| port.choices.is_empty()).count(),
        }));
        Ok(Instance { unit, is_entity, architecture, generics, ports })
    }
}
