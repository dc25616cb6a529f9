//! Run until, as a person fills it in.

use serde_json::json;
use tempfile::TempDir;

use crate::client::{Server, Tab};

/// `count` is n from the clock's nth rising edge on, which comes at 10 n - 5 ns.
const DESIGN: &str = "module top(input clk, output [1:0] led);
    localparam IDLE = 0, BUSY = 1, DONE = 2;
    typedef enum logic [1:0] {RED, AMBER, GREEN} colour;
    reg [11:0] count = 0;
    reg [1:0] state = IDLE;
    colour light;
    wire [1:4] rising = count[3:0];
    wire [2:0][3:0] nibbles = count;
    reg [11:4] ram [0:1];
    always @(posedge clk) begin
        count <= count + 1;
        ram[count[0]] <= count[7:0];
        if (count == 99) light <= GREEN;
        case (state)
            IDLE: if (count == 29) state <= BUSY;
            BUSY: if (count == 69) state <= DONE;
        endcase
    end
    assign led = state;
endmodule";

/// What the page is told of a run from power-up.
fn notice(tab: &mut Tab, signal: &str, value: Option<&str>) -> String {
    tab.send(json!({ "type": "pause", "on": true }));
    tab.send(json!({ "type": "power" }));
    tab.until(|tab| tab.update["mode"] == "paused" && tab.update["time"]["notice"].is_null());
    tab.send(json!({ "type": "until", "signal": signal, "value": value }));
    tab.until(|tab| !tab.update["time"]["notice"].is_null());
    tab.update["time"]["notice"]["text"].as_str().unwrap().into()
}

#[test]
fn it_takes_bits_as_they_are_declared_and_states_by_their_names() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("top.sv"), DESIGN).unwrap();
    let server = Server::start(&["run", ".", "--board", "basys3"], folder);
    let mut tab = server.tab();
    for (signal, value, wanted) in [
        ("count", Some("8'h0a"), "at 95 ns"),
        ("count[4]", None, "count[4] changed at 155 ns"),
        ("count[4]", Some("0"), "at 315 ns"),
        ("count[5:4]", Some("3"), "at 475 ns"),
        ("rising[1]", None, "at 75 ns"),
        ("rising[2:3]", Some("2"), "at 35 ns"),
        ("ram[1][7]", Some("1"), "at 95 ns"),
        ("state", Some("DONE"), "state became DONE at 695 ns"),
        ("light", Some("green"), "at 995 ns"),
        ("state", Some("DONNE"), "did you mean `DONE`?"),
        ("count[12]", None, "has only the bits [11:0]"),
        ("count[4]", Some("2"), "does not fit"),
        ("nibbles[1]", None, "no plain vector"),
        ("ram[2]", None, "name one word"),
    ] {
        let text = notice(&mut tab, signal, value);
        assert!(text.contains(wanted), "{signal}: {text}");
    }
}
