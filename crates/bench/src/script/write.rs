//! Writes a recording as a check script.

use parts::{LONGEST_TIME, Terminal, Time, exact_time};
use rustc_hash::FxHashMap;
use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

use super::marks::{Mark, Seen, Sight};
use crate::Bench;
use crate::history::{Act, Keystroke};

/// The order in which a step does things. Any `expect` comes last.
const ORDER: [&str; 8] = ["bounce", "terminal", "baud", "screen", "set", "move", "type", "wait"];
/// How much of a long transmission is expected.
const SERIAL_END: usize = 200;

#[derive(Default)]
struct Writer<'a> {
    text: String,
    /// Of the open step.
    keys: Vec<String>,
    time: Time,
    /// Those that the script has chosen, or has by default.
    screen: &'a str,
    terminal: &'a str,
    /// How many bytes each terminal had received at its last expectation.
    expected: FxHashMap<&'a str, u64>,
}

impl Bench {
    /// The recording, from power-up, or why that is not to be had.
    pub fn script(&self) -> Result<String, String> {
        let history = self.history.as_ref().ok_or("nothing is being recorded")?;
        if !history.tape.is_whole() {
            return Err("there have been too many inputs to keep them all; power-cycle and play again".into());
        }
        let has_later_input =
            history.tape.get(history.reached.position).is_some_and(|(time, _)| *time > history.reached.time);
        if has_later_input || history.tape.marks.iter().any(|mark| !mark.is_checked) {
            return Err("this version of the design has not run the whole recording; press Replay, or Play from here to drop the rest".into());
        }
        let name = |part: Option<usize>| part.map_or("", |part| &self.layout.parts[part].name);
        let screen = name(self.circuit.screens(self.now()).next().map(|(part, _)| part));
        let terminal = name(self.part::<Terminal>().map(|(part, _)| part));
        let mut writer = Writer { screen, terminal, ..Writer::default() };
        let mut marks = history.tape.marks.iter().peekable();
        for position in 0..=history.reached.position {
            while let Some(mark) = marks.next_if(|mark| mark.place.position == position) {
                writer.mark(mark);
            }
            if let Some((time, act)) =
                history.tape.get(position).filter(|_| position < history.reached.position)
            {
                writer.act(*time, act);
            }
        }
        writer.wait_until(history.reached.time);
        if writer.keys.is_empty() {
            writer.put("wait", "\"0s\"");
        }
        Ok(writer.text)
    }
}

impl<'a> Writer<'a> {
    /// Adds a line to the open step if that would do it last, or else to a new one.
    fn put(&mut self, key: &str, value: &str) {
        let rank = |key: &str| ORDER.iter().position(|known| *known == key).unwrap_or(ORDER.len());
        // One serial expectation ends what the next would see.
        let same =
            |other: &str| other == key || [other, key].iter().all(|key| key.starts_with("expect.serial"));
        if self.keys.is_empty() || self.keys.iter().any(|other| same(other) || rank(other) > rank(key)) {
            self.keys.clear();
            self.text += "\n[[step]]\n";
        }
        self.text += &format!("{key} = {value}\n");
        self.keys.push(key.into());
    }

    fn wait_until(&mut self, time: Time) {
        while self.time < time {
            let wait = (time - self.time).min(LONGEST_TIME);
            self.put("wait", &quoted(&exact_time(wait)));
            self.time += wait;
        }
    }

    fn choose_terminal(&mut self, name: &'a str) {
        if std::mem::replace(&mut self.terminal, name) != name {
            self.put("terminal", &quoted(name));
        }
    }

    fn act(&mut self, time: Time, act: &'a Act) {
        let mut put = |terminal: Option<&'a str>, key, value: &str| {
            self.wait_until(time);
            terminal.into_iter().for_each(|name| self.choose_terminal(name));
            self.put(key, value);
        };
        match act {
            Act::Set(changes) if changes.is_empty() => {}
            Act::Set(changes) => {
                let changes = changes.iter().map(|(name, value)| format!("{} = {value}", key(name)));
                put(None, "set", &format!("{{ {} }}", changes.collect::<Vec<_>>().join(", ")));
            }
            Act::Move(name, distance) => put(None, "move", &format!("{{ {} = {distance} }}", key(name))),
            Act::Bounce(time) => put(None, "bounce", &quoted(&exact_time(*time))),
            Act::Terminal(name, strokes) => {
                for stroke in strokes {
                    match stroke {
                        Keystroke::Send(sent) => put(Some(name), "type", &bytes(sent)),
                        Keystroke::Baud(baud) => put(Some(name), "baud", &baud.to_string()),
                        Keystroke::Read | Keystroke::Lend | Keystroke::Print(_) | Keystroke::Clear => {}
                    }
                }
            }
        }
    }

    fn mark(&mut self, mark: &'a Mark) {
        match &mark.sight {
            Sight::Pixel { screen, .. } if std::mem::replace(&mut self.screen, screen) != screen => {
                self.put("screen", &quoted(screen));
            }
            Sight::Serial { terminal } => self.choose_terminal(terminal),
            _ => {}
        }
        self.wait_until(mark.place.time);
        match (&mark.sight, &mark.seen) {
            (Sight::Pixel { x, y, .. }, Seen::Value(rgb)) => {
                self.put("expect.pixel", &format!("{{ x = {x}, y = {y}, rgb = {rgb} }}"));
            }
            (Sight::Signal { name }, Seen::Value(value)) => {
                self.put(&format!("expect.signal.{}", quoted(name)), value)
            }
            (sight, Seen::Value(value)) => self.put(&format!("expect.{}", sight.key()), value),
            (_, Seen::Bytes(count, latest)) => {
                let new = count - self.expected.insert(self.terminal, *count).unwrap_or(0);
                match latest.len().checked_sub(new as usize) {
                    Some(start) => self.put("expect.serial", &bytes(&latest[start..])),
                    None => self.put("expect.serial_end", &bytes(&latest[latest.len() - SERIAL_END..])),
                }
            }
        }
    }
}

fn key(name: &str) -> String {
    TomlKeyBuilder::new(name).as_default().to_toml_key()
}

/// Always on one line, so that it reads the same whatever becomes of the file's line endings.
fn quoted(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}

/// Plain ASCII as text, and all else as numbers.
fn bytes(bytes: &[u8]) -> String {
    let is_text = |byte: &u8| matches!(byte, b' '..=b'~' | b'\n' | b'\r' | b'\t');
    if bytes.iter().all(is_text) {
        return quoted(&String::from_utf8_lossy(bytes));
    }
    let item = |run: &[u8]| match run {
        [byte] if !is_text(byte) => format!("{byte:#04x}"),
        text => quoted(&String::from_utf8_lossy(text)),
    };
    format!("[{}]", bytes.chunk_by(|a, b| is_text(a) && is_text(b)).map(item).collect::<Vec<_>>().join(", "))
}
