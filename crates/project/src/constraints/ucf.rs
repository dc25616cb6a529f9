//! ISE's UCF: `NET "led<0>" LOC = J14 | PULLUP;`, and periods given directly or through `TIMESPEC`.

use rustc_hash::FxHashMap;
use source::codes::project::BAD_CONSTRAINT;
use source::{Diagnostic, Span};

use super::{Constraint, Constraints, Setting, Word, period_ns};

const OTHER_STATEMENTS: &[&str] = &[
    "INST",
    "PIN",
    "CONFIG",
    "TIMEGRP",
    "OFFSET",
    "AREA_GROUP",
    "DEFAULT",
    "SYSTEM_JITTER",
    "TEMPERATURE",
    "VOLTAGE",
    "MODEL",
    "ENABLE",
    "DISABLE",
];

#[derive(Default)]
struct Timing {
    /// Each net with the timing group that it is in.
    members: Vec<(Word, String)>,
    periods_ns: FxHashMap<String, f64>,
}

pub fn read(text: &str, out: &mut Constraints) {
    let mut timing = Timing::default();
    for words in words(text, out).split(|word| word.is(";")) {
        if let Err(error) = statement(words, &mut timing, &mut out.list) {
            out.report(error);
        }
    }
    for (target, group) in timing.members {
        if let Some(&period) = timing.periods_ns.get(&group) {
            out.list.push(Constraint { target, setting: Setting::PeriodNs(period) });
        }
    }
}

/// Names, quoted text, `|` and `;`. An `=` only separates.
fn words(text: &str, out: &mut Constraints) -> Vec<Word> {
    let file = out.file;
    let is_space = |c: char| c.is_whitespace() || c == '=';
    let mut words = Vec::new();
    let mut rest = text.trim_start_matches(is_space);
    while !rest.is_empty() {
        let at = text.len() - rest.len();
        let until =
            |from: usize, end: &dyn Fn(char) -> bool| rest[from..].find(end).map_or(rest.len(), |n| n + from);
        let mut push = |start: usize, end: usize| {
            words.push(Word {
                text: rest[start..end].trim().into(),
                span: Span::new(file, at + start..at + end),
            });
            end
        };
        let length = if rest.starts_with('#') || rest.starts_with("//") {
            until(0, &|c| c == '\n')
        } else if rest.starts_with("/*") {
            rest.find("*/").map_or(rest.len(), |end| end + 2)
        } else if rest.starts_with('"') {
            let end = push(1, until(1, &|c| matches!(c, '"' | '\n')));
            let is_closed = rest[end..].starts_with('"');
            if !is_closed {
                out.report(BAD_CONSTRAINT.at(Span::new(file, at..at + end), "this `\"` is never closed"));
            }
            end + usize::from(is_closed)
        } else if rest.starts_with(['|', ';']) {
            push(0, 1)
        } else {
            push(0, until(0, &|c| is_space(c) || "|;#\"".contains(c)))
        };
        rest = rest[length..].trim_start_matches(is_space);
    }
    words
}

fn statement(words: &[Word], timing: &mut Timing, list: &mut Vec<Constraint>) -> Result<(), Diagnostic> {
    // Past the keyword and the name, `NET` can only be the start of the next statement.
    if let Some(pair) = words.windows(2).skip(1).find(|pair| pair[1].is("NET")) {
        return Err(BAD_CONSTRAINT.at(pair[0].span, "this constraint has no end").help("add `;` after it"));
    }
    match words {
        [] => {}
        [keyword, name, settings @ ..] if keyword.is("NET") => {
            let text = name.text.replace(['<', '('], "[").replace(['>', ')'], "]");
            for words in settings.split(|word| word.is("|")) {
                let target = Word { text: text.clone(), span: name.span };
                match words {
                    [key, .., group] if key.is("TNM_NET") || key.is("TNM") => {
                        timing.members.push((target, group.text.to_lowercase()));
                    }
                    _ => list.extend(setting(words)?.map(|setting| Constraint { target, setting })),
                }
            }
        }
        [keyword, _, kind, group, rest @ ..] if keyword.is("TIMESPEC") && kind.is("PERIOD") => {
            timing.periods_ns.extend(period(rest).map(|ns| (group.text.to_lowercase(), ns)));
        }
        [keyword, ..] if keyword.is("TIMESPEC") || OTHER_STATEMENTS.iter().any(|other| keyword.is(other)) => {
        }
        [keyword, ..] => {
            let error = BAD_CONSTRAINT
                .at(keyword.span, format!("`{}` does not start a UCF constraint", keyword.text));
            return Err(error.help("write `NET \"clk\" LOC = \"B8\";`, or start a comment with `#`"));
        }
    }
    Ok(())
}

fn setting(words: &[Word]) -> Result<Option<Setting>, Diagnostic> {
    let [key, values @ ..] = words else { return Ok(None) };
    let is_on = !values.iter().any(|value| value.is("FALSE") || value.is("NO"));
    Ok(match (key.text.to_ascii_uppercase().as_str(), values) {
        ("LOC", [pin]) => Some(Setting::pin(pin)),
        ("LOC", _) => {
            let error = BAD_CONSTRAINT.at(key.span.to(words[words.len() - 1].span), "`LOC` takes one pin");
            return Err(error.help("write `LOC = \"B8\"`, and put `|` before a further setting"));
        }
        ("PULLUP", _) => Some(Setting::Pull(is_on.then_some(true))),
        ("PULLDOWN", _) => Some(Setting::Pull(is_on.then_some(false))),
        ("PERIOD", _) => period(values).map(Setting::PeriodNs),
        _ => None,
    })
}

/// The unit may be a word of its own. A period given as a multiple of another is not needed.
fn period(words: &[Word]) -> Option<f64> {
    let first = &words.first()?.text;
    words.get(1).and_then(|unit| period_ns(&format!("{first}{}", unit.text))).or_else(|| period_ns(first))
}
