//! The inspector's own WebSocket, which a tab opens when it is first used. The other end is web/inspect/line.js.
//!
//! The tree, the waveform and the explanations each have a thread, so that a long search holds up neither the
//! others nor the board. Each answers only the newest of its requests.

mod desk;
mod mailbox;
mod protocol;
mod work;

use std::sync::{Arc, OnceLock};

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{Message, WebSocket};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use bench::Bench;
use desk::Desk;
use inspect::{Blueprint, Hardware};
use netlist::Bits;
use protocol::Request;
use source::Sources;
use tokio::sync::mpsc;

use super::station::Station;

/// Room for the names of many open branches.
const MOST_BYTES_A_MESSAGE: usize = 1 << 18;
/// A thread waits while the tab has this many replies still to take.
const MOST_WAITING: usize = 16;

/// A look at the design that runs. If none does, it is dropped.
pub type Visit = Box<dyn FnOnce(&mut Bench, &Arc<Dossier>) + Send>;

/// What a design keeps for the inspector. Nothing is worked out until it is asked for.
pub struct Dossier {
    processes: Arc<process::Design>,
    sources: Arc<Sources>,
    /// None for firmware.
    plan: OnceLock<Option<Blueprint>>,
}

impl Dossier {
    pub fn new(processes: process::Design, sources: Arc<Sources>) -> Arc<Dossier> {
        Arc::new(Dossier { processes: Arc::new(processes), sources, plan: OnceLock::new() })
    }

    /// The names that the inspector shows for the values of a signal.
    pub fn named_values(&self, bench: &mut Bench, signal: &str) -> Vec<(String, Bits)> {
        let plan = self.blueprint(self.missing_hardware(bench));
        plan.and_then(|plan| Some(plan.named_values(plan.find(signal)?))).unwrap_or_default()
    }

    /// What the [`blueprint`](Self::blueprint) needs of the bench, unless it has been made.
    fn missing_hardware(&self, bench: &mut Bench) -> Option<Hardware> {
        self.plan.get().is_none().then(|| Hardware::of(bench))?
    }

    fn blueprint(&self, hardware: Option<Hardware>) -> Option<&Blueprint> {
        let make = || Some(Blueprint::new(self.processes.clone(), self.sources.clone(), hardware?));
        self.plan.get_or_init(make).as_ref()
    }
}

pub fn accept(upgrade: WebSocketUpgrade, station: Arc<Station>) -> Response {
    let Ok(seat) = station.seats.clone().try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "This board is open in too many tabs.\n").into_response();
    };
    let upgrade = upgrade.max_message_size(MOST_BYTES_A_MESSAGE).max_frame_size(MOST_BYTES_A_MESSAGE);
    upgrade.on_upgrade(async move |socket| {
        serve(socket, station).await;
        drop(seat);
    })
}

async fn serve(mut socket: WebSocket, station: Arc<Station>) -> Option<()> {
    let (replies, mut outbox) = mpsc::channel(MOST_WAITING);
    let desk = Desk { station, replies };
    let (rows, waves, why) = (desk.start(work::rows), desk.start(work::waves), desk.start(work::why));
    loop {
        tokio::select! {
            message = socket.recv() => {
                let Message::Text(text) = message?.ok()? else { continue };
                match serde_json::from_str(&text).ok()? {
                    Request::Rows(request) => rows.put(request),
                    Request::Waves(request) => waves.put(request),
                    Request::Why(request) => why.put(request),
                }
            }
            reply = outbox.recv() => socket.send(Message::text(reply?)).await.ok()?,
        }
    }
}
