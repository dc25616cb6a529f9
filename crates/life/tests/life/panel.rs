use std::time::Duration;

use bench::{MS, NS, SECOND, Time};
use benchtop_life::{Action, Format, Guest, Panel, View};

use crate::{Cells, Life, listing, naive_step, preset};

/// The panel on the board's port.
struct Desk {
    life: Life,
    panel: Panel,
    /// Whether bytes get through to the board.
    plugged: bool,
    sent: Vec<u8>,
    to_guests: Vec<u8>,
}

impl Desk {
    fn new() -> Desk {
        let mut desk = Desk {
            life: Life::new(),
            panel: Panel::new(1),
            plugged: true,
            sent: Vec::new(),
            to_guests: Vec::new(),
        };
        desk.wait(150 * MS);
        desk
    }

    /// With the editor open on an empty grid.
    fn editing(width: usize, height: usize) -> Desk {
        let mut desk = Desk::new();
        desk.act([Action::Size { width, height }, Action::Grid { open: true }]);
        desk.sent.clear();
        desk
    }

    fn wait(&mut self, time: Time) -> View {
        for _ in 0..time / (10 * MS) {
            self.life.terminal(|terminal, now| {
                let traffic = self.panel.exchange(Duration::from_nanos(now / NS), &terminal.read());
                terminal.send(if self.plugged { &traffic.to_board } else { &[] });
                self.sent.extend(traffic.to_board);
                self.to_guests.extend(traffic.to_guests);
            });
            self.life.wait(10 * MS);
        }
        self.panel.view()
    }

    fn act(&mut self, actions: impl IntoIterator<Item = Action>) -> View {
        actions.into_iter().for_each(|action| self.panel.act(action));
        self.wait(250 * MS)
    }

    /// The commands since the last call, but for polling.
    fn commands(&mut self) -> Vec<String> {
        let sent = String::from_utf8(std::mem::take(&mut self.sent)).unwrap();
        sent.lines().filter(|&line| line != "s").map(String::from).collect()
    }

    /// The editor's cells, which must be those on the TFT.
    fn cells(&mut self) -> Cells {
        let rows = self.panel.view().rows.unwrap();
        let cells =
            crate::all((rows[0].len(), rows.len())).filter(|&(x, y)| rows[y].as_bytes()[x] == b'O').collect();
        assert_eq!(self.life.shown(), cells);
        cells
    }
}

fn click(x: usize, y: usize) -> Action {
    Action::Click { x, y }
}

fn pick(name: &str) -> Action {
    Action::Pick { preset: Some(preset(name)) }
}

#[test]
fn the_switches_speak_the_protocol_and_the_counts_follow_the_board() {
    let mut desk = Desk::new();
    assert_eq!(desk.panel.view().counts.map(|counts| (counts.population, counts.wrap)), Some((135, true)));
    let size = Action::Size { width: 8, height: 6 };
    let view =
        desk.act([Action::Led { on: true }, Action::Wrap { on: false }, size, Action::Fast { on: true }]);
    assert_eq!(desk.commands(), ["b011", "b030", "g 8 6", "f1"]);
    let counts = view.counts.unwrap();
    assert!(view.led && view.fast && !counts.wrap && counts.width == 8 && counts.generation > 5);
    assert_eq!((desk.life.0.leds(), desk.to_guests.len()), (1, 0));
}

#[test]
fn grid_pauses_and_shows_the_cells_a_click_flips_one_and_closing_resumes() {
    let mut desk = Desk::new();
    desk.act([Action::Grid { open: true }]);
    desk.wait(SECOND);
    let mut cells = desk.cells();
    assert_eq!((cells.len(), desk.life.signal("generation")), (135, 0));

    desk.act([click(0, 59), click(37, 48)]);
    assert!(cells.insert((0, 59)) && cells.remove(&(37, 48)));
    assert_eq!(desk.cells(), cells);

    assert!(!desk.act([Action::Grid { open: false }]).editing);
    desk.wait(300 * MS);
    assert_eq!(desk.commands(), ["w0", "c,0,59,1", "c,37,48,0", "w1"]);
    assert_eq!(desk.life.signal("generation"), 1);
}

#[test]
fn a_drag_draws_an_unbroken_line_or_erases_one_and_is_undone_whole() {
    let mut desk = Desk::editing(8, 6);
    desk.act([click(0, 0), Action::Drag { x: 3, y: 3 }, Action::Drag { x: 99, y: 3 }]);
    let line = Cells::from([(0, 0), (1, 1), (2, 2), (3, 3), (4, 3), (5, 3), (6, 3), (7, 3)]);
    assert_eq!(desk.cells(), line);
    desk.act([click(7, 3), Action::Drag { x: 0, y: 3 }]);
    assert_eq!(desk.cells(), Cells::from([(0, 0), (1, 1), (2, 2)]));
    desk.act([Action::Undo]);
    assert_eq!(desk.cells(), line);
    assert!(!desk.act([Action::Undo]).can_undo && desk.cells().is_empty());
}

#[test]
fn a_preset_goes_by_its_bottom_left_corner_and_only_sets_cells() {
    let mut desk = Desk::editing(8, 6);
    desk.act([click(5, 0), pick("Glider"), click(5, 2)]);
    assert_eq!(desk.cells(), Cells::from([(5, 0), (6, 0), (7, 1), (5, 2), (6, 2), (7, 2)]));
    desk.act([Action::Clear, Action::Turn, click(0, 5)]);
    assert_eq!(desk.cells(), Cells::from([(0, 3), (0, 4), (2, 4), (0, 5), (1, 5)]));
}

#[test]
fn a_preset_that_does_not_fit_is_refused_whole() {
    let mut desk = Desk::editing(8, 6);
    for actions in
        [[pick("Glider"), click(6, 2)], [pick("Glider"), click(0, 1)], [pick("Pulsar"), click(0, 5)]]
    {
        assert!(desk.act(actions).refusal.is_some());
    }
    assert!(desk.commands().is_empty());
}

#[test]
fn load_leaves_one_pattern_in_the_middle_of_a_grid_that_holds_it() {
    let mut desk = Desk::editing(8, 6);
    desk.act([click(0, 0), pick("Blinker"), Action::Load]);
    assert_eq!(desk.cells(), Cells::from([(2, 2), (3, 2), (4, 2)]));
    let view = desk.act([pick("Pulsar"), Action::Load]);
    assert_eq!((view.counts.unwrap().width, desk.cells().len()), (32, 48));
    assert!(desk.act([Action::Import { text: "o70$o!".into() }, Action::Load]).refusal.is_some());
    desk.act([Action::Undo]);
    assert_eq!(desk.cells(), Cells::from([(2, 2), (3, 2), (4, 2)]));
}

#[test]
fn text_goes_in_and_comes_out() {
    let mut desk = Desk::editing(16, 12);
    assert!(desk.act([Action::Import { text: "3x!".into() }]).refusal.is_some());
    let export = Action::Export { format: Some(Format::Plaintext) };
    let view =
        desk.act([Action::Import { text: "3o!".into() }, click(4, 4), Action::Step { count: 1 }, export]);
    assert_eq!(view.export, Some((Format::Plaintext, "O\nO\nO\n".into())));
    assert_eq!(desk.cells(), Cells::from([(5, 3), (5, 4), (5, 5)]));
}

#[test]
fn what_is_done_while_the_cells_are_still_being_read_is_not_lost() {
    let mut desk = Desk::new();
    desk.act([Action::Size { width: 16, height: 12 }, Action::Soup]);
    let soup = desk.cells();
    assert!((40..80).contains(&soup.len()));
    desk.act([Action::Grid { open: false }, Action::Step { count: 1 }, Action::Step { count: 1 }]);
    assert_eq!(desk.cells(), naive_step(&naive_step(&soup, (16, 12), true), (16, 12), true));
    desk.act([Action::Step { count: 5000 }]);
    desk.cells();
    desk.act([Action::Undo, Action::Undo]);
    assert_eq!(desk.cells(), soup);
}

#[test]
fn guests_get_their_own_answers_and_the_panel_follows_their_commands() {
    let mut desk = Desk::editing(8, 6);
    desk.panel.relay(Guest::Program, b"c,1,");
    desk.panel.relay(Guest::Terminal, b"b011\r");
    desk.act([click(2, 2)]);
    desk.panel.relay(Guest::Program, b"1,1\ns\nnonsense\nw0\n");
    assert!(desk.wait(300 * MS).led);
    let cells = Cells::from([(1, 1), (2, 2)]);
    assert_eq!(desk.cells(), cells);
    assert_eq!(desk.to_guests, format!("0 2 8 6 1\n? unknown command\n{}", listing(&cells)).as_bytes());
    desk.panel.relay(Guest::Program, b"w1\n");
    assert!(!desk.wait(100 * MS).editing);
}

#[test]
fn a_silent_board_is_reported_and_lost_commands_do_not_stay_in_the_editor() {
    let mut desk = Desk::editing(8, 6);
    desk.plugged = false;
    desk.act([click(1, 1)]);
    assert!(desk.wait(3 * SECOND).deaf);
    desk.plugged = true;
    assert!(!desk.wait(3 * SECOND).deaf && desk.cells().is_empty());
}

#[test]
fn exit_resumes_the_game_and_then_says_nothing() {
    let mut desk = Desk::editing(8, 6);
    assert!(desk.act([Action::Exit, Action::Led { on: true }]).exited);
    assert_eq!(desk.sent, b"w1\n");
    desk.wait(SECOND);
    assert_eq!(desk.act([Action::Return]).counts.unwrap().generation, 2);
}
