use benchtop_bench::{Bench, Board, Rig};
use netlist::Netlist;

fn name(board: Option<&Board>) -> Option<&str> {
    board.map(|board| board.name.as_str())
}

#[test]
fn a_board_is_found_by_its_name_or_its_fpga() {
    assert_eq!(name(Board::by_name("Basys 3")), Some("basys3"));
    assert_eq!(name(Board::by_name("de10_lite")), Some("de10-lite"));
    assert_eq!(name(Board::by_name("Nexys 4 DDR")), Some("nexys-a7"));
    assert_eq!(name(Board::by_name("basys2")), None);
    for (part, board) in [
        ("xc7a35tcpg236-1", Some("basys3")),
        ("XC3S500E-4FG320", Some("nexys2")),
        ("xc3s1200e-fg320-5", Some("nexys2")),
        ("xc6slx16", Some("nexys3")),
        ("xc7a35ticsg324-1L", None),
        ("xc7a100tcsg324-1", Some("nexys-a7")),
        ("10M50DAF484C7G", Some("de10-lite")),
        ("5CSEMA5F31C6", Some("de1-soc")),
        ("EP4CE115F29C7", Some("de2-115")),
        ("EP4CE6E22C8", None),
    ] {
        assert_eq!(name(Board::all().iter().find(|board| board.has_fpga(part))), board, "{part}");
    }
}

#[test]
fn a_board_is_found_by_a_few_of_its_pins() {
    for board in Board::all() {
        let (clock, _) = board.clocks().next().unwrap();
        let pin = |names: &[&str]| names.iter().find_map(|signal| board.pin_of(signal)).unwrap();
        let (switch, led) = (pin(&["sw[0]"]), pin(&["led[1]", "LEDR[1]", "LEDG[1]"]));
        for pins in [[clock, switch, led], [switch, pin(&["sw[2]"]), led]] {
            assert_eq!(name(Board::by_pins(pins)), name(Some(board)), "{pins:?}");
        }
    }
    assert_eq!(name(Board::by_pins(["P56", "AP31"])), None);
    assert_eq!(name(Board::by_pins([])), None);
}

#[test]
fn pins_have_several_names() {
    let board = Board::by_name("nexys2").unwrap();
    assert_eq!(
        ["JA1", "ja[0]", "JA7", "JA10"].map(|name| board.pin_of(name).unwrap()),
        ["L15", "L15", "K13", "M16"]
    );
    assert_eq!(["JA5", "sw", "sw[8]", "sw[-1]"].map(|name| board.pin_of(name)), [None; 4]);
    assert_eq!(["E17", "e16"].map(|pin| board.signal_at(pin).unwrap()), ["Led[4]", "Led[4]"]);
    assert_eq!(
        ["J1", "V18", "V19", "I1", "A0", "", "é1"].map(|pin| board.has_pin(pin)),
        [true, true, false, false, false, false, false]
    );
}

#[test]
fn every_built_in_board_passes_the_checks_of_a_users_file() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("boards");
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let mut sources = source::Sources::default();
        let file = sources.add(&path, &std::fs::read(&path).unwrap());
        let board =
            Board::read(&sources, file).unwrap_or_else(|fault| panic!("{}", fault.render(&sources, false)));
        assert!(path.ends_with(format!("{}.toml", board.name)));
    }
}

#[test]
fn on_every_bare_board_all_elements_lie_apart_and_inside() {
    for board in Board::all() {
        let mut diagnostics = Vec::new();
        let bench = Bench::new(Netlist::default(), board, &Rig::default(), &mut diagnostics).unwrap();
        let layout = bench.layout();
        assert!(diagnostics.is_empty() && layout.controls.is_empty());
        assert!(layout.parts.iter().all(|part| part.on_board && !part.used));
        let elements: Vec<_> = layout.parts.iter().flat_map(|part| &part.elements).collect();
        for (index, a) in elements.iter().enumerate() {
            let outline = &layout.board.outline;
            assert!(
                (0.0..outline.width).contains(&a.x) && (0.0..outline.height).contains(&a.y),
                "{}",
                a.label
            );
            for b in &elements[..index] {
                let apart = |a: f32, b: f32, sizes: f32| 2.0 * (a - b).abs() + 0.01 >= sizes;
                assert!(
                    apart(a.x, b.x, a.width + b.width) || apart(a.y, b.y, a.height + b.height),
                    "{}",
                    a.label
                );
            }
        }
    }
}

#[test]
fn a_boards_part_takes_the_settings_of_its_kind_and_no_others() {
    let read = |settings: &str| {
        let text = format!(
            "name = 'b'\ntitle = 'B'\nsignals.key = ['1']\nsignals.hex = ['2', '3', '4', '5', '6', '7', '8']
            [[part]]\ntype = 'displays'\nname = 'hex'\npins.segments = 'hex'\ncolour = '#00ff01'
            [[part]]\ntype = 'button'\nname = 'key'\npins.out = 'key'\n{settings}"
        );
        let mut sources = source::Sources::default();
        let file = sources.add("board.toml", text.as_bytes());
        Board::read(&sources, file).map_err(|fault| fault.message)
    };
    let board = read("normally_closed = true\nbounce = '1ms'\nseed = 3").unwrap();
    let bench = Bench::new(Netlist::default(), &board, &Rig::default(), &mut Vec::new()).unwrap();
    let [hex, key] = &bench.layout().parts[..] else { panic!("there are two parts") };
    assert_eq!((hex.colour.as_deref(), &key.flags[..]), (Some("#00ff01"), &["normally_closed"][..]));
    for (settings, fault) in [
        ("activelow = true", "did you mean `active_low`"),
        ("points = true", "no key `points`"),
        ("bounce = 5", "`bounce` is written as"),
        ("seed = -1", "`seed` is written as"),
    ] {
        assert!(read(settings).unwrap_err().contains(fault), "{settings}");
    }
}
