//! The items of a module's body.

use process::Use;
use source::Span;
use source::codes::verilog::SYNTAX;

use super::declarations::direction;
use super::{Failed, Parsed, Parser};
use crate::lex::Kind;
use crate::syntax::{AlwaysKind, Argument, Declaration, Instance, Instances, Item};

/// The word that ends a construct which synthesis passes over.
pub(super) fn end_of_ignored(word: &str) -> Option<&'static str> {
    Some(match word {
        "specify" => "endspecify",
        "property" => "endproperty",
        "sequence" => "endsequence",
        "covergroup" => "endgroup",
        "clocking" => "endclocking",
        "checker" => "endchecker",
        "class" => "endclass",
        "program" => "endprogram",
        "timeunit" | "timeprecision" | "bind" | "event" => ";",
        _ => return None,
    })
}

impl Parser<'_> {
    /// Items up to and including `end`, which closes what `opened` began.
    pub(super) fn items(&mut self, items: &mut Vec<Item>, opened: Span, end: &str) -> Parsed<()> {
        while !self.eat(end) {
            if self.word() == "module" && end == "endmodule" && self.nested.is_some() {
                self.nested_module()?;
                continue;
            }
            if self.at_module_boundary() || end == "end" && self.word() == "endgenerate" {
                return Err(self.unclosed(opened, end));
            }
            let start = self.at;
            if self.item(items).is_err() {
                self.recover(start);
            }
        }
        Ok(())
    }

    pub(super) fn item(&mut self, items: &mut Vec<Item>) -> Parsed<()> {
        self.nested(|parser| parser.any_item(items))
    }

    fn any_item(&mut self, items: &mut Vec<Item>) -> Parsed<()> {
        let (word, start) = (self.word(), self.span());
        if let Some(end) = end_of_ignored(word) {
            self.skip_past(end)?;
            self.label();
            return Ok(());
        }
        match word {
            ";" | "virtual" => _ = self.bump(),
            "default" if self.word_at(1) == "clocking" && self.word_at(3) != ";" => _ = self.bump(),
            "default" if matches!(self.word_at(1), "clocking" | "disable") => self.skip_past(";")?,
            "generate" => {
                self.bump();
                self.items(items, start, "endgenerate")?;
            }
            "if" | "case" | "for" | "begin" => items.push(Item::Generate(Box::new(self.generate()?))),
            "always" | "always_ff" => {
                items.push(Item::Always(AlwaysKind::Plain, self.bump(), self.statement()?))
            }
            "always_comb" | "always_latch" => {
                items.push(Item::Always(AlwaysKind::Comb, self.bump(), self.statement()?));
            }
            "initial" => items.push(Item::Initial(self.bump(), self.statement()?)),
            "final" => _ = (self.bump(), self.statement()?),
            "assert" | "assume" | "cover" | "restrict" => self.assertion()?,
            "function" | "task" => items.push(Item::Function(Box::new(self.function()?))),
            "assign" | "defparam" => {
                self.bump();
                self.skip_strength();
                self.skip_delay();
                let make = if word == "assign" { Item::Assign } else { Item::Defparam };
                items.extend(self.list(|parser| {
                    let target = parser.postfix()?;
                    parser.expect("=")?;
                    Ok(make(target, parser.expression()?))
                })?);
                self.semicolon()?;
            }
            "genvar" => {
                self.bump();
                items.extend(self.list(|parser| parser.name().map(Item::Genvar))?);
                self.semicolon()?;
            }
            "modport" => {
                self.bump();
                items.extend(self.list(Self::modport)?);
                self.semicolon()?;
            }
            "and" | "nand" | "or" | "nor" | "xor" | "xnor" | "buf" | "not" | "bufif0" | "bufif1"
            | "notif0" | "notif1" | "pullup" | "pulldown" => {
                let module = self.take_name();
                self.skip_strength();
                self.skip_delay();
                items.push(Item::Gates(Instances {
                    module,
                    parameters: Vec::new(),
                    instances: self.instances()?,
                }));
            }
            "cmos" | "nmos" | "pmos" | "rcmos" | "rnmos" | "rpmos" | "tran" | "tranif0" | "tranif1"
            | "rtran" | "rtranif0" | "rtranif1" | "trireg" => {
                items.push(Item::Unsupported("a transistor", start));
                self.skip_past(";")?;
            }
            "alias" => {
                self.bump();
                let mut nets = vec![self.postfix()?];
                while self.eat("=") {
                    nets.push(self.postfix()?);
                }
                items.push(Item::Alias(nets));
                self.semicolon()?;
            }
            "export" if self.token(1).kind == Kind::String => self.skip_past(";")?,
            "export" => {
                self.bump();
                items.extend(self.list(Self::export)?);
                self.semicolon()?;
            }
            _ if self.kind() == Kind::System && self.word_at(1) != "::" => {
                items.push(Item::Message(self.postfix()?));
                self.semicolon()?;
            }
            _ if self.kind() == Kind::Name && self.word_at(1) == ":" => match self.word_at(2) {
                "begin" => items.push(Item::Generate(Box::new(self.generate()?))),
                _ => self.at += 2,
            },
            _ if self.kind() == Kind::Name && self.word_at(1) == "." && self.token(3).kind == Kind::Name => {
                let head = self.port_head()?;
                items.push(Item::Declaration(Declaration { names: self.list(Self::declarator)?, ..head }));
                self.semicolon()?;
            }
            _ if self.at_instance() && !self.at_let() => items.push(Item::Instances(self.instantiation()?)),
            _ if self.block_item(items)? => {}
            _ => return Err(self.not_an_item()),
        }
        Ok(())
    }

    fn not_an_item(&mut self) -> Failed {
        let fault = match self.word_at(self.past_dimensions(1)) {
            "=" | "<=" if self.kind() == Kind::Name => SYNTAX
                .at(self.span(), "an assignment cannot stand alone in a module")
                .help("write `assign name = value;`, or move it into an `always` block"),
            _ if self.word() == "end" => {
                SYNTAX.at(self.span(), "this `end` has no `begin`").help("remove it, or add the `begin`")
            }
            _ if matches!(self.word(), "else" | "casez" | "casex" | "while") => SYNTAX
                .at(self.span(), format!("`{}` cannot stand outside an `always` block", self.word()))
                .help("check that each `begin` above has just one `end`"),
            _ => self.mismatch("a declaration, an `assign`, an `always` block or an instance"),
        };
        self.fail(fault)
    }

    fn at_instance(&self) -> bool {
        self.kind() == Kind::Name
            && (matches!(self.word_at(1), "#" | "(")
                || self.token(1).kind == Kind::Name && self.word_at(self.past_dimensions(2)) == "(")
    }

    fn instantiation(&mut self) -> Parsed<Instances> {
        let module = self.take_name();
        let reference = self.instantiates.len();
        self.instantiates.push(Use::new(&module.text, module.span));
        let mut parameters = Vec::new();
        if self.eat("#") {
            parameters = match self.kind() {
                Kind::Symbol => self.arguments(None)?,
                Kind::Name => {
                    vec![Argument { name: None, span: self.span(), value: Some(self.take_name().into()) }]
                }
                _ => vec![Argument { name: None, span: self.span(), value: Some(self.postfix()?) }],
            };
        }
        let instances = self.instances()?;
        let reference = &mut self.instantiates[reference];
        for connection in &instances[0].connections {
            match &connection.name {
                Some(port) => reference.named.push(port.text.to_string()),
                None => reference.positional += 1,
            }
        }
        Ok(Instances { module, parameters, instances })
    }

    fn instances(&mut self) -> Parsed<Vec<Instance>> {
        let instances = self.list(|parser| {
            let (name, dimensions, mut wildcard) = (parser.optional_name(), parser.dimensions()?, None);
            let connections = parser.arguments(Some(&mut wildcard))?;
            Ok(Instance { name, dimensions, connections, wildcard })
        })?;
        self.semicolon().map(|()| instances)
    }

    fn export(&mut self) -> Parsed<Item> {
        let name = |parser: &mut Self| if parser.eat("*") { Ok(None) } else { parser.name().map(Some) };
        let package = name(self)?;
        self.expect("::")?;
        Ok(Item::Export { package, member: name(self)? })
    }

    fn modport(&mut self) -> Parsed<Item> {
        let name = self.name()?;
        self.expect("(")?;
        let members = self.list(|parser| {
            if direction(parser.word()).is_some() || matches!(parser.word(), "import" | "clocking") {
                parser.bump();
            }
            // A prototype only repeats what the function itself says.
            if parser.eat("task") || parser.eat("function") {
                parser.data_type()?;
            }
            let is_renamed = parser.eat(".");
            let name = parser.name()?;
            if parser.word() == "(" && !is_renamed {
                parser.skip_group();
            }
            Ok((name, is_renamed.then(|| parser.bracketed()).transpose()?))
        })?;
        self.expect(")").map(|()| Item::Modport(name, members))
    }
}
