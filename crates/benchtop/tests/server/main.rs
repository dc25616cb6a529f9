//! The server, through its socket. What the page draws is tested in tests/browser.

mod client;
mod endurance;
mod rewinding;
#[cfg(unix)]
mod serial;
mod until;
mod widgets;

use std::fs;

use client::{DESIGN, Server, Tab};
use serde_json::json;
use tungstenite::Message;

const UPGRADE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                       Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

#[test]
fn a_foreign_host_is_refused() {
    let server = Server::gallery();
    for host in [&server.host, "localhost:9000", "LOCALHOST", "[::1]:9000"] {
        assert_eq!(server.status("/", &format!("Host: {host}\r\n")), 200, "{host}");
    }
    for host in ["other.test", "localhost.other.test", "127.0.0.1.other.test:80", "localhost@other.test", ""]
    {
        for path in ["/", "/systems.json", "/web/bench.js", "/nothing"] {
            assert_eq!(server.status(path, &format!("Host: {host}\r\n")), 403, "{host} {path}");
        }
    }
    assert_eq!(server.status("/", ""), 403);
}

#[test]
fn a_foreign_origin_is_refused() {
    let server = Server::with_design(DESIGN);
    let host = &server.host;
    let status =
        |origin: &str| server.status("/socket", &format!("Host: {host}\r\nOrigin: {origin}\r\n{UPGRADE}"));
    assert_eq!(status(&format!("http://{host}")), 101);
    for origin in ["http://other.test", "null", "http://127.0.0.1:1", &format!("http://{host}.other.test")] {
        assert_eq!(status(origin), 403, "{origin}");
    }
}

#[test]
fn addresses_reach_only_what_is_built_in() {
    let server = Server::gallery();
    fs::create_dir(server.file("mine")).unwrap();
    let status = |path| server.status(path, &format!("Host: {}\r\n", server.host));
    assert_eq!(status("/play/tetris/nexys2/"), 200);
    for path in ["/play/mine/basys3/", "/play/tetris/other/", "/pictures/mine", "/web/../Cargo.toml"] {
        assert_eq!(status(path), 404, "{path}");
    }
}

#[test]
fn long_garbled_or_countless_messages_end_only_their_own_tab() {
    let server = Server::with_design(DESIGN);
    let mut good = server.tab();
    let long = json!({ "type": "flip", "input": "x".repeat(20_000) }).to_string();
    for (text, times, code, reason) in [
        (&*long, 1, 1009, "a message was damaged or longer than 16384 bytes"),
        ("{", 1, 1007, "a message was not understood"),
        (r#"{"type":"drawn"}"#, 20_000, 1008, "the page sent more than 1000 messages in a second"),
    ] {
        let mut tab = server.tab();
        // Writing fails once the server has hung up, and a reset may overtake its last words.
        let _ = (0..times).all(|_| tab.socket.write(Message::text(text)).is_ok());
        let _ = tab.socket.flush();
        if let Some(last_words) = tab.closed() {
            assert_eq!(last_words, (code, reason.into()));
        }
    }
    good.send(json!({ "type": "flip", "input": "no such switch" }));
    good.send(json!({ "type": "flip", "input": "sw[0]" }));
    good.until(|tab| tab.lit(1));
    assert_eq!(good.update["on"], json!(["sw[0]"]));
}

#[test]
fn the_number_of_tabs_is_limited() {
    let server = Server::with_design(DESIGN);
    let mut tabs: Vec<_> = (0..32).map(|_| server.tab()).collect();
    assert_eq!(server.try_tab().unwrap().closed(), Some((1013, "a board takes at most 32 tabs".into())));
    tabs[0].send(json!({ "type": "flip", "input": "sw[0]" }));
    tabs[31].until(|tab| tab.lit(1));
}

#[test]
fn a_tab_that_goes_lets_go_of_its_buttons_but_not_its_switches() {
    let server = Server::with_design(DESIGN);
    let (mut stays, mut goes) = (server.tab(), server.tab());
    goes.send(json!({ "type": "hold", "input": "btnC", "on": true }));
    goes.send(json!({ "type": "flip", "input": "sw[0]" }));
    stays.until(|tab| tab.lit(0) && tab.lit(1));
    drop(goes);
    stays.until(|tab| !tab.lit(0) && tab.lit(1));
}

#[test]
fn every_way_of_saving_reloads() {
    let server = Server::with_design("module top(");
    let mut tab = server.tab();
    assert!(tab.errors() > 0 && tab.update["mode"] == "broken");

    fs::write(server.file("top.v"), DESIGN.replace("{sw, btn}", "1")).unwrap();
    tab.until(|tab| tab.errors() == 0 && tab.lit(0));

    fs::remove_file(server.file("top.v")).unwrap();
    tab.until(|tab| tab.errors() > 0);
    let broken_at = tab.seconds();
    tab.until(|tab| tab.seconds() > broken_at && tab.lit(0));

    fs::write(server.file("top.tmp"), DESIGN.replace("{sw, btn}", "2")).unwrap();
    fs::rename(server.file("top.tmp"), server.file("top.v")).unwrap();
    tab.until(|tab| tab.errors() == 0 && tab.lit(1));

    fs::remove_file(server.file("top.v")).unwrap();
    tab.until(|tab| tab.errors() > 0);
    let outside = tempfile::tempdir().unwrap();
    fs::write(outside.path().join("top.v"), DESIGN.replace("{sw, btn}", "3")).unwrap();
    fs::rename(outside.path(), server.file("rtl")).unwrap();
    tab.until(|tab| tab.lit(0) && tab.lit(1));
}

#[test]
fn a_design_that_fails_as_it_runs_halts_until_a_power_cycle() {
    let ring = "wire ring = btn & ~ring; assign led = {sw, ring};";
    let server = Server::with_design(&DESIGN.replace("assign led = {sw, btn};", ring));
    let mut tab = server.tab();
    tab.send(json!({ "type": "hold", "input": "btnC", "on": true }));
    tab.until(|tab| tab.update["mode"] == "halted");
    assert_eq!(tab.report["problems"][0]["code"], "unsettled");
    tab.send(json!({ "type": "hold", "input": "btnC", "on": false }));
    tab.send(json!({ "type": "power" }));
    tab.until(|tab| tab.update["mode"] == "running" && tab.errors() == 0);
}

/// The board time that a new tab is told, once the server has come to rest.
fn time_at_rest(server: &Server) -> f64 {
    server.wait_until_idle();
    let mut hidden = server.try_tab().unwrap();
    hidden.until(|tab| tab.update["mode"] != "compiling");
    hidden.seconds()
}

#[test]
fn a_board_that_is_unseen_or_paused_rests() {
    let server = Server::with_design(DESIGN);
    assert_eq!(time_at_rest(&server), 0.0);

    for stop in [json!({ "type": "watch", "on": false }), json!({ "type": "pause", "on": true })] {
        let mut tab = server.tab();
        let start = tab.seconds();
        tab.until(|tab| tab.seconds() > start);
        // Messages are obeyed in order, so the flip shows that the stop has been.
        let before = tab.update["on"].clone();
        tab.send(stop);
        tab.send(json!({ "type": "flip", "input": "sw[0]" }));
        tab.until(|tab| tab.update["on"] != before);
        assert_eq!(time_at_rest(&server), tab.seconds());
    }
}

#[test]
fn a_stalled_tab_holds_up_no_other_and_catches_up_in_one_step() {
    let server = Server::with_design(DESIGN);
    let (mut stalled, mut lively) = (server.tab(), server.tab());
    lively.until(|tab| tab.seconds() > 1.0);
    drop(lively);
    server.wait_until_idle();

    let updates = std::cell::Cell::new(0);
    stalled.until(|tab| tab.seconds() > 1.0 || updates.replace(updates.get() + 1) > 4);
    assert!(stalled.seconds() > 1.0);
}

#[test]
fn only_offered_parts_are_attached_and_nothing_is_written_until_asked() {
    let design = DESIGN.replace("input sw,", "input sw, input spare,").replace("{sw, btn}", "{spare, btn}");
    let server = Server::with_design(&design);
    let manifest = server.file("benchtop.toml");
    let mut tab = server.tab();
    let lines = tab.layout["offers"]["loose"][0]["offers"][1]["lines"].as_str().unwrap().to_owned();
    let is_loose = |tab: &Tab| tab.layout["offers"]["loose"] != json!([]);
    tab.send(json!({ "type": "attach", "lines": lines.replace("spare\"\n", "other\"\n") }));
    tab.send(json!({ "type": "attach", "lines": lines }));
    tab.until(|tab| !is_loose(tab));
    tab.send(json!({ "type": "flip", "input": "spare" }));
    tab.until(|tab| tab.lit(1));
    tab.send(json!({ "type": "detach", "lines": lines }));
    tab.until(is_loose);
    tab.send(json!({ "type": "attach", "lines": lines }));
    tab.until(|tab| !is_loose(tab));
    assert!(!manifest.exists());

    // More tables cannot follow a list that is written out.
    fs::write(&manifest, "part = []").unwrap();
    tab.send(json!({ "type": "keep_parts" }));
    tab.until(|tab| tab.attached["trouble"].is_string());
    assert_eq!(fs::read_to_string(&manifest).unwrap(), "part = []");

    let mine = "# Mine\r\ntitle = \"Mine\"";
    fs::write(&manifest, mine).unwrap();
    tab.send(json!({ "type": "keep_parts" }));
    tab.until(|tab| tab.attached["parts"] == json!([]));
    assert_eq!(
        fs::read_to_string(&manifest).unwrap(),
        format!("{mine}\r\n\r\n{}", lines.replace('\n', "\r\n"))
    );
}
