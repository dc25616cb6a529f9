//! The work of the inspector's three threads. Each keeps what it has worked out for as long as the design stays the
//! same.

use std::cell::Cell;
use std::time::{Duration, Instant};

use bench::{Bench, Past, Time};
use inspect::{Frame, Halt, Light, Scope, Tree, Why};

use super::desk::Job;
use super::protocol::{self, Reply, ValuedRow};

const MOST_ROWS: usize = 400;
const MOST_WAVES: usize = 32;
const MOST_COLUMNS: u16 = 4096;
/// How often the page hears of long work.
const NEWS: Duration = Duration::from_millis(150);

const NO_LIGHT: &str = "Nothing has been drawn there.";

pub fn rows(job: &Job<protocol::Rows>) -> Option<protocol::Rows> {
    let (mut tree, mut arranged) = (Tree::new(job.plan), (String::new(), Vec::new()));
    loop {
        let request = job.next()?;
        if (&request.search, &request.open) != (&arranged.0, &arranged.1) {
            arranged = (request.search.clone(), request.open.clone());
            tree.arrange(&request.search, request.open.clone());
        }
        let rows = tree.rows(request.first, request.count.min(MOST_ROWS));
        let locations: Vec<_> = rows.iter().filter_map(|row| job.plan.location(row.spot?)).collect();
        let Some(values) = job.visit(move |bench| bench.fpga().map(|fpga| fpga.values(&locations))) else {
            return Some(request);
        };
        let mut values = values.into_iter().flatten();
        let valued = |row: inspect::Row| ValuedRow {
            value: row.spot.and_then(|spot| Some(job.plan.show(spot, &values.next()?))),
            row,
        };
        job.reply(Reply::Rows {
            total: tree.count(),
            first: request.first,
            rows: rows.into_iter().map(valued).collect(),
        });
        job.reply(Reply::Done { trouble: None });
    }
}

pub fn waves(job: &Job<protocol::Waves>) -> Option<protocol::Waves> {
    let mut scope = Scope::new(job.plan);
    loop {
        let request = job.next()?;
        let Some(past) = job.visit(Past::of) else { return Some(request) };
        job.finish(past.ok_or(Halt::Forgotten).and_then(|past| draw(job, &mut scope, &past, &request)));
    }
}

fn draw(
    job: &Job<protocol::Waves>,
    scope: &mut Scope,
    past: &Past,
    request: &protocol::Waves,
) -> Result<(), Halt> {
    let found: Vec<_> = request.signals.iter().take(MOST_WAVES).map(|name| job.plan.find(name)).collect();
    let column = request.column.clamp(1, bench::SECOND);
    let span = column * Time::from(request.columns.min(MOST_COLUMNS));
    // The present stands in the middle if there is that much future, and else near the right edge.
    let ahead = (past.end - past.now).clamp(span / 16, span / 2);
    let from = request.from.unwrap_or((past.now + ahead).saturating_sub(span));
    let frame = Frame {
        spots: found.iter().flatten().copied().collect(),
        from,
        to: from.saturating_add(span),
        column,
    };
    loop {
        let started = Instant::now();
        let outcome = scope.draw(past, &frame, &mut |_| job.is_wanted() && started.elapsed() < NEWS);
        let (drawn, waves) = scope.waves();
        let mut waves = waves.into_iter();
        let waves = found.iter().map(|spot| spot.and_then(|_| waves.next())).collect();
        let (drawn, history) = ([drawn.start, drawn.end], [past.start(), past.end]);
        job.reply(Reply::Waves { from, drawn, now: past.now, history, waves });
        if outcome != Err(Halt::Dropped) || !job.is_wanted() {
            return outcome;
        }
    }
}

pub fn why(job: &Job<protocol::Why>) -> Option<protocol::Why> {
    let last_news = Cell::new(Instant::now());
    let patience = |time| {
        if last_news.get().elapsed() >= NEWS {
            last_news.set(Instant::now());
            job.reply(Reply::Searching { time });
        }
        job.is_wanted()
    };
    let mut asker = None::<Why>;
    loop {
        let request = job.next()?;
        last_news.set(Instant::now());
        // A question that has been offered is about the past, and the design, that it was offered in.
        let is_new = matches!(request, protocol::Why::Light { .. } | protocol::Why::Signal { .. });
        let seen = match request {
            protocol::Why::Light { part, x, y, in_the_making } => job.visit(move |bench: &mut Bench| {
                (Past::of(bench), Light::of(bench, part, x, y, in_the_making))
            }),
            protocol::Why::Signal { .. } => job.visit(|bench| (Past::of(bench), None)),
            protocol::Why::Question { .. } | protocol::Why::Nothing => Some((None, None)),
        };
        let Some((past, light)) = seen else { return Some(request) };
        let mut answer = || {
            let halted = |halt: Halt| halt.to_string();
            let why = match (past.clone(), &mut asker) {
                (Some(past), Some(why)) => {
                    why.turn_to(past);
                    why
                }
                (Some(past), asker) => {
                    asker.insert(Why::new(job.plan, past, Box::new(patience)).map_err(halted)?)
                }
                (None, Some(why)) if !is_new => why,
                (None, _) => return Err(halted(Halt::Forgotten)),
            };
            let question = match &request {
                protocol::Why::Signal { name, time } => why
                    .about(job.plan.find(name).ok_or(format!("The design has no signal `{name}`."))?, *time),
                protocol::Why::Light { .. } => why.about_light(light.clone().ok_or(NO_LIGHT)?),
                protocol::Why::Question { number } => *number,
                protocol::Why::Nothing => return Ok(()),
            };
            let mut send = |step| {
                job.reply(Reply::Step(step));
                job.is_wanted()
            };
            why.trail(question, &mut send).map_err(halted)
        };
        job.finish(answer());
    }
}
