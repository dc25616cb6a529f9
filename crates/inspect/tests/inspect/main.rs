//! Designs on a bench with a history, and trails as plain text.

mod lights;
mod scope;
mod tree;
mod truth;
mod verilog;
mod vhdl;

use std::path::Path;
use std::sync::Arc;

use bench::{Bench, Keep, Past, Tape, Time};
use benchtop_inspect::{Blueprint, Hardware, Light, Piece, Role, Step, Value, Why};

pub struct Lab {
    pub bench: Bench,
    pub plan: Blueprint,
}

impl Lab {
    pub fn open(path: &Path) -> Result<Lab, String> {
        let open = || project::open(path, &project::Options::default());
        let thread = std::thread::Builder::new().stack_size(256 << 20);
        let mut project =
            std::thread::scope(|scope| thread.spawn_scoped(scope, open).unwrap().join().unwrap());
        let made = project.design.and_then(|design| {
            Some((
                Bench::new(design.netlist, &design.board, &design.rig, &mut project.diagnostics)?,
                design.processes,
            ))
        });
        let report = || {
            project.diagnostics.iter().map(|fault| fault.render(&project.sources, false)).collect::<String>()
        };
        let (mut bench, processes) = made.ok_or_else(report)?;
        bench.keep_history(Keep::USUAL, Tape::default()).unwrap();
        let hardware = Hardware::of(&mut bench).unwrap();
        Ok(Lab { bench, plan: Blueprint::new(Arc::new(processes), Arc::new(project.sources), hardware) })
    }

    /// Its clock rises at 5 ns, 15 ns and so on.
    pub fn of(file: &str, text: &str) -> Lab {
        Lab::of_files(&[(file, text)])
    }

    pub fn of_files(files: &[(&str, &str)]) -> Lab {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(file, text)| std::fs::write(folder.path().join(file), text).unwrap());
        Lab::open(folder.path()).unwrap_or_else(|report| panic!("{report}"))
    }

    /// Sets the switches, and runs.
    pub fn play(&mut self, switches: u64, time: Time) {
        self.bench.set("sw", switches).unwrap();
        self.run(time);
    }

    pub fn run(&mut self, time: Time) {
        self.bench.run_for(time).unwrap();
        self.bench.keep_moment();
    }

    pub fn past(&mut self) -> Past {
        Past::of(&mut self.bench).unwrap()
    }

    pub fn asker(&mut self) -> Why<'_> {
        let past = self.past();
        Why::new(&self.plan, past, Box::new(|_| true)).unwrap()
    }

    /// The trail of a signal, and then of each value or chip of these names in turn.
    pub fn why(&mut self, names: &[&str]) -> String {
        let spot = self.plan.find(names[0]).unwrap();
        let mut why = self.asker();
        let question = why.about(spot, None);
        render(&follow(&mut why, question, &names[1..]))
    }

    pub fn why_light(&mut self, kind: &str, x: usize, y: usize) -> Vec<Step> {
        let part = self.bench.layout().parts.iter().position(|part| part.kind == kind && part.used).unwrap();
        let light = Light::of(&self.bench, part, x, y, false).unwrap();
        let mut why = self.asker();
        let question = why.about_light(light);
        follow(&mut why, question, &[])
    }
}

pub fn follow(why: &mut Why, question: usize, names: &[&str]) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut keep = |step| {
        steps.push(step);
        true
    };
    why.trail(question, &mut keep).unwrap();
    let Some((name, rest)) = names.split_first() else { return steps };
    let found = steps.iter().flat_map(questions).find(|(label, _)| label == name);
    follow(why, found.unwrap_or_else(|| panic!("no `{name}` in\n{}", render(&steps))).1, rest)
}

pub fn questions(step: &Step) -> Vec<(String, usize)> {
    let pieces = step.listings.iter().flat_map(|listing| &listing.lines).flat_map(|line| &line.pieces);
    let values = pieces.filter_map(|piece| match piece {
        Piece::Value { name, ask, .. } => Some((name.clone(), (*ask)?)),
        _ => None,
    });
    values.chain(step.chips.iter().map(|chip| (chip.label.clone(), chip.ask))).collect()
}

pub fn number(value: &Value) -> String {
    value
        .name
        .clone()
        .unwrap_or_else(|| u128::from_str_radix(&value.hex, 16).map_or(value.hex.clone(), |n| n.to_string()))
}

/// `>` marks the assignment and `~` what was passed over. A value that mattered stands in `<>`, any other in `{}`.
pub fn render(steps: &[Step]) -> String {
    let mut text = String::new();
    for step in steps {
        let value = step.value.as_ref().map(|value| format!(" = {}", number(value))).unwrap_or_default();
        text += &format!("{}{value} @{}ns {}\n", step.name, step.time as f64 / 1000.0, step.says);
        for line in step.listings.iter().flat_map(|listing| &listing.lines) {
            let has = |wanted| {
                line.pieces.iter().any(|piece| matches!(piece, Piece::Text { role, .. } if *role == wanted))
            };
            let piece = |piece: &Piece| match piece {
                Piece::Text { text, .. } => text.clone(),
                Piece::Value { value, decisive: true, .. } => format!("<{}>", number(value)),
                Piece::Value { value, .. } => format!("{{{}}}", number(value)),
                Piece::Remark { text, .. } => format!("[{text}]"),
            };
            let mark = if has(Role::Cause) {
                '>'
            } else if has(Role::PassedOver) {
                '~'
            } else {
                ' '
            };
            text += &format!(
                "{mark}{:3} {}\n",
                line.number,
                line.pieces.iter().map(piece).collect::<String>().trim()
            );
        }
    }
    text
}

/// The lines must all be there, in this order.
#[track_caller]
pub fn shows(trail: String, lines: &[&str]) {
    println!("{trail}");
    let mut rest = trail.as_str();
    for line in lines {
        rest = rest.split_once(line).unwrap_or_else(|| panic!("no `{line}` in its place")).1;
    }
}
