//! Vivado's XDC: the commands that place, pull and clock ports. Timing commands are read and dropped.

use rustc_hash::FxHashMap;
use source::codes::project::{BAD_CONSTRAINT, IGNORED_CONSTRAINT};
use source::limits::{CONSTRAINTS_BYTES, past, size};
use source::{Diagnostic, Span, closest};

use super::tcl::{Argument, Command, Parser, Piece, elements};
use super::{Constraint, Constraints, Setting, Word, period_ns};

/// How the names of commands start that say nothing about pins.
const HARMLESS: &[&str] =
    &["set_", "create_", "get_", "all_", "current_", "connect_debug_", "group_path", "puts", "expr"];

#[derive(Clone)]
enum Value {
    Text(Word),
    Ports(Vec<Word>),
    /// Cells, nets, clocks or the design: things that have no pin.
    Other,
    /// What only Vivado can work out.
    Unknown(Span),
}

struct Reader<'a> {
    out: &'a mut Constraints,
    variables: FxHashMap<String, Value>,
    substituted_bytes: usize,
}

pub fn read(text: &str, out: &mut Constraints) {
    let parser = Parser::new(text, out.file, true);
    let mut reader = Reader { out, variables: FxHashMap::default(), substituted_bytes: 0 };
    for command in parser {
        if let Err(error) = command.and_then(|command| reader.run(&command)) {
            reader.out.report(error);
        }
    }
}

impl Reader<'_> {
    fn value(&mut self, argument: &Argument) -> Result<Value, Diagnostic> {
        let span = argument.span;
        let mut text = String::new();
        for piece in &argument.pieces {
            let value = match piece {
                Piece::Text(text) => Value::Text(Word { text: text.clone(), span }),
                Piece::Variable(name) => self.variable(name, span)?,
                Piece::Command(command) => self.run(command)?,
            };
            match value {
                _ if argument.pieces.len() == 1 => return Ok(value),
                Value::Text(word) => text += &word.text,
                _ => return Ok(Value::Unknown(span)),
            }
        }
        Ok(Value::Text(Word { text, span }))
    }

    fn variable(&mut self, name: &str, span: Span) -> Result<Value, Diagnostic> {
        let value = self.variables.get(name).unwrap_or(&Value::Other);
        let words = match value {
            Value::Text(word) => std::slice::from_ref(word),
            Value::Ports(words) => words,
            _ if self.variables.contains_key(name) => &[],
            _ => return Ok(Value::Unknown(span)),
        };
        self.substituted_bytes += words.iter().map(|word| word.text.len() + 1).sum::<usize>();
        // Variables can double a value on every line.
        if self.substituted_bytes > CONSTRAINTS_BYTES {
            let message = past("variables expand to too much text", size(CONSTRAINTS_BYTES));
            return Err(BAD_CONSTRAINT.at(span, message));
        }
        Ok(value.clone())
    }

    fn run(&mut self, command: &Command) -> Result<Value, Diagnostic> {
        let span = command[0].span.to(command[command.len() - 1].span);
        let mut values =
            command.iter().map(|argument| self.value(argument)).collect::<Result<Vec<_>, _>>()?;
        values.retain(|value| !["-quiet", "-verbose", "-nocase"].iter().any(|flag| is_flag(value, flag)));
        let [Value::Text(name), arguments @ ..] = &values[..] else { return Ok(Value::Unknown(span)) };
        match (name.text.as_str(), arguments) {
            ("set", [Value::Text(variable), value]) => {
                _ = self.variables.insert(variable.text.clone(), value.clone())
            }
            ("list", _) => return Ok(list(arguments, span)),
            ("get_ports" | "get_port", _) => {
                return Ok(ports(arguments).map_or(Value::Unknown(span), Value::Ports));
            }
            ("get_cells" | "get_nets" | "get_pins" | "current_design", _) => return Ok(Value::Other),
            ("set_property", _) => self.set_property(arguments, span)?,
            ("create_clock", _) => self.create_clock(arguments),
            _ => self.skip(name),
        }
        Ok(Value::Unknown(span))
    }

    fn skip(&mut self, name: &Word) {
        let meant =
            closest(&name.text, ["set_property"]).filter(|meant| name.text.len().abs_diff(meant.len()) < 3);
        if meant.is_none() && HARMLESS.iter().any(|start| name.text.starts_with(start)) {
            return;
        }
        let help = match meant {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if name.text.starts_with('/') => "a comment starts with `#`".into(),
            None => "an XDC file holds only constraints, `set` and `list`; write each pin out in full".into(),
        };
        let message = format!("`{}` is not an XDC command, so it is skipped", name.text);
        self.out.report(IGNORED_CONSTRAINT.at(name.span, message).help(help));
    }

    fn set_property(&mut self, arguments: &[Value], span: Span) -> Result<(), Diagnostic> {
        let malformed = |message: &str| {
            BAD_CONSTRAINT.at(span, message).help("write `set_property PACKAGE_PIN W5 [get_ports clk]`")
        };
        let (properties, objects) = match arguments.iter().position(|value| is_flag(value, "-dict")) {
            Some(at) => match arguments.get(at + 1) {
                Some(Value::Text(dict)) => {
                    (elements(dict), [&arguments[..at], &arguments[at + 2..]].concat())
                }
                _ => return Err(malformed("`-dict` needs properties and values, in braces")),
            },
            None => match arguments {
                [Value::Text(name), Value::Text(value), objects @ ..] => {
                    (vec![name.clone(), value.clone()], objects.to_vec())
                }
                [Value::Text(name), ..] if setting(name, name).is_none() => return Ok(()),
                _ => return Err(malformed("this property has no value that can be read")),
            },
        };
        if properties.len() % 2 == 1 {
            return Err(malformed("one of these properties has no value"));
        }
        for pair in properties.chunks(2) {
            let Some(setting) = setting(&pair[0], &pair[1]) else {
                if closest(&pair[0].text, ["PACKAGE_PIN"]).is_some() {
                    let warning =
                        IGNORED_CONSTRAINT.at(pair[0].span, format!("`{}` is not a property", pair[0].text));
                    self.out.report(warning.help("did you mean `PACKAGE_PIN`?"));
                }
                continue;
            };
            match &objects[..] {
                [] => return Err(malformed("this constraint names no port")),
                [Value::Other] => {}
                [Value::Unknown(at)] => {
                    let error = BAD_CONSTRAINT.at(*at, "cannot tell which ports this means");
                    return Err(
                        error.help("name them, as in `[get_ports {led[0]}]` or `[get_ports {led[*]}]`")
                    );
                }
                _ => self.add(
                    ports(&objects).ok_or_else(|| malformed("cannot tell which ports this means"))?,
                    setting,
                ),
            }
        }
        Ok(())
    }

    fn create_clock(&mut self, arguments: &[Value]) {
        let period = arguments.windows(2).find_map(|pair| match &pair[1] {
            Value::Text(period) if is_flag(&pair[0], "-period") => period_ns(&period.text),
            _ => None,
        });
        for argument in arguments {
            if let (Value::Ports(ports), Some(period)) = (argument, period) {
                self.add(ports.clone(), Setting::PeriodNs(period));
            }
        }
    }

    fn add(&mut self, targets: Vec<Word>, setting: Setting) {
        self.out
            .list
            .extend(targets.into_iter().map(|target| Constraint { target, setting: setting.clone() }));
    }
}

fn is_flag(value: &Value, flag: &str) -> bool {
    matches!(value, Value::Text(word) if word.text == flag)
}

fn setting(property: &Word, value: &Word) -> Option<Setting> {
    let is_on = ["true", "yes", "1"].iter().any(|on| value.is(on));
    Some(match property.text.to_ascii_uppercase().as_str() {
        "PACKAGE_PIN" | "LOC" => Setting::pin(value),
        "PULLUP" => Setting::Pull(is_on.then_some(true)),
        "PULLDOWN" => Setting::Pull(is_on.then_some(false)),
        "PULLTYPE" => Setting::Pull((value.is("PULLUP") || value.is("PULLDOWN")).then(|| value.is("PULLUP"))),
        _ => return None,
    })
}

/// The names that these arguments list, unless one is an option such as `-filter`. No argument means every port.
fn ports(arguments: &[Value]) -> Option<Vec<Word>> {
    if arguments.is_empty() {
        return Some(vec![Word { text: "*".into(), span: Span::NONE }]);
    }
    let names = arguments.iter().map(|argument| match argument {
        Value::Text(word) if !word.text.starts_with('-') => Some(elements(word)),
        Value::Ports(ports) => Some(ports.clone()),
        _ => None,
    });
    Some(names.collect::<Option<Vec<_>>>()?.concat())
}

fn list(arguments: &[Value], span: Span) -> Value {
    let braced = arguments.iter().map(|argument| match argument {
        Value::Text(word) => Some(format!("{{{}}} ", word.text)),
        _ => None,
    });
    match braced.collect::<Option<String>>() {
        Some(text) => Value::Text(Word { text, span }),
        None => ports(arguments).map_or(Value::Unknown(span), Value::Ports),
    }
}
