//! A thread for one kind of request, which starts afresh whenever the design is replaced.

use std::cell::Cell;
use std::sync::{Arc, mpsc};

use bench::Bench;
use inspect::Blueprint;

use super::Dossier;
use super::mailbox::{Mailbox, Sender};
use super::protocol::{Numbered, Reply};
use crate::load::guarded;
use crate::server::station::{Event, Station};

const NO_DESIGN: &str = "No design is running.";
const FIRMWARE: &str = "This system is firmware, so it has no HDL signals.";

#[derive(Clone)]
pub struct Desk {
    pub station: Arc<Station>,
    pub replies: tokio::sync::mpsc::Sender<String>,
}

/// A thread's view of one design.
pub struct Job<'a, T> {
    desk: &'a Desk,
    mailbox: &'a Mailbox<Numbered<T>>,
    dossier: &'a Arc<Dossier>,
    pub plan: &'a Blueprint,
    /// Of the request in hand.
    id: &'a Cell<u64>,
}

/// Serves requests until the design is replaced, and then returns the one in hand.
type Work<T> = fn(&Job<T>) -> Option<T>;

impl Desk {
    pub fn start<T: Send + 'static>(&self, work: Work<T>) -> Sender<Numbered<T>> {
        let (desk, mailbox) = (self.clone(), Mailbox::<Numbered<T>>::new());
        let sender = Sender(mailbox.clone());
        std::thread::spawn(move || {
            while let Some(first) = mailbox.take() {
                let mut id = first.id;
                let outcome = guarded(|| desk.serve(first, &mailbox, Cell::from_mut(&mut id), work));
                if let Err(trouble) = outcome.unwrap_or_else(|fault| Err(fault.message)) {
                    desk.reply(id, Reply::Done { trouble: Some(trouble) });
                }
            }
        });
        sender
    }

    fn serve<T>(
        &self,
        first: Numbered<T>,
        mailbox: &Mailbox<Numbered<T>>,
        id: &Cell<u64>,
        work: Work<T>,
    ) -> Result<(), String> {
        let (dossier, hardware) = self
            .visit(|bench, dossier| (dossier.clone(), dossier.missing_hardware(bench)))
            .ok_or(NO_DESIGN)?;
        let plan = dossier.blueprint(hardware).ok_or(FIRMWARE)?;
        mailbox.put_back(first);
        if let Some(body) = work(&Job { desk: self, mailbox, dossier: &dossier, plan, id }) {
            mailbox.put_back(Numbered { id: id.get(), body });
        }
        Ok(())
    }

    /// Has the board's thread do something between two frames.
    fn visit<R: Send + 'static>(
        &self,
        look: impl FnOnce(&mut Bench, &Arc<Dossier>) -> R + Send + 'static,
    ) -> Option<R> {
        let (sender, result) = mpsc::channel();
        self.station
            .send(Event::Visit(Box::new(move |bench, dossier| drop(sender.send(look(bench, dossier))))));
        result.recv().ok()
    }

    fn reply(&self, id: u64, body: Reply) {
        let text = serde_json::to_string(&Numbered { id, body }).expect("replies have only string keys");
        // If the tab has gone, the mailbox says so next.
        let _ = self.replies.blocking_send(text);
    }
}

impl<T> Job<'_, T> {
    pub fn next(&self) -> Option<T> {
        let Numbered { id, body } = self.mailbox.take()?;
        self.id.set(id);
        Some(body)
    }

    /// Whether no newer request has come.
    pub fn is_wanted(&self) -> bool {
        self.mailbox.is_quiet()
    }

    /// None if the design has been replaced.
    pub fn visit<R: Send + 'static>(&self, look: impl FnOnce(&mut Bench) -> R + Send + 'static) -> Option<R> {
        let own = self.dossier.clone();
        self.desk.visit(move |bench, dossier| Arc::ptr_eq(&own, dossier).then(|| look(bench)))?
    }

    pub fn reply(&self, body: Reply) {
        self.desk.reply(self.id.get(), body);
    }

    pub fn finish(&self, outcome: Result<(), impl ToString>) {
        self.reply(Reply::Done { trouble: outcome.err().map(|trouble| trouble.to_string()) });
    }
}
