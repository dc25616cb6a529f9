//! Checks many projects at once, each in a process of its own, so that none can harm the others.
//!
//! The `roll` lists them. For each, a thread here starts a `worker`, which runs the script and holds itself to the
//! `limits`, and `supervise`s it: it gathers what the worker tells into a [`Verdict`], and notices if it dies.

mod doubts;
mod limits;
mod protocol;
mod roll;
mod supervise;
mod verdict;
pub mod worker;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;
use std::thread;

pub use limits::{Limits, parse_memory, parse_seconds};
pub use protocol::{Job, Rules};
pub use roll::{Submission, roll};
pub use supervise::supervise;
pub use verdict::{Fault, Step, Verdict, count, one_line, show_points};

/// Does `work` on `threads` threads. `each` sees the results as they come, and they are returned in order.
pub fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    threads: usize,
    work: impl Fn(&T) -> R + Sync,
    mut each: impl FnMut(&R),
) -> Vec<R> {
    let (next, (sender, finished)) = (AtomicUsize::new(0), channel());
    let mut results: Vec<_> = thread::scope(|scope| {
        for sender in vec![sender; threads.min(items.len())] {
            let (next, work) = (&next, &work);
            scope.spawn(move || {
                while let index = next.fetch_add(1, Ordering::Relaxed)
                    && let Some(item) = items.get(index)
                {
                    _ = sender.send((index, work(item)));
                }
            });
        }
        finished.iter().inspect(|(_, result)| each(result)).collect()
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
