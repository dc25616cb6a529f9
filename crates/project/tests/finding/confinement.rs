use super::*;

fn allowing(folder: &Folder, name: &str) -> Options {
    Options { allow: vec![folder.path(name)], ..Options::default() }
}

#[test]
fn a_source_cannot_name_a_file_outside_the_folder_unless_it_is_allowed() {
    let folder = folder(&[("lab/pins.xdc", PINS), ("course/bits.mem", "0 1")]);
    for path in
        ["../course/bits.mem".into(), folder.path("course/bits.mem").to_string_lossy().replace('\\', "/")]
    {
        fs::write(folder.path("lab/top.v"), modules::ROM.replace("bits.mem", &path)).unwrap();
        folder.open_with("lab", Options::default()).refuses("outside-project", &["top.v:2", "--allow"]);
        assert_eq!(folder.open_with("lab", allowing(&folder, "course")).clean().reads(), ["course/bits.mem"]);
    }
}

#[test]
fn an_allowed_folder_supplies_only_the_modules_that_the_project_lacks() {
    let folder = folder(&[
        ("lab/pins.xdc", PINS),
        ("lab/top.v", PARENT),
        ("course/gate.v", GATE),
        ("course/top.v", TOP),
        ("course/pins.ucf", UCF),
    ]);
    folder.open_with("lab", Options::default()).refuses("unknown-module", &[]);
    assert_eq!(
        folder.open_with("lab", allowing(&folder, "")).clean().sources(),
        ["course/gate.v", "lab/top.v"]
    );
}

#[cfg(unix)]
#[test]
fn links_are_resolved() {
    use std::os::unix::fs::symlink;
    let folder = folder(&[("lab/pins.xdc", PINS), ("lab/top.v", modules::ROM), ("course/bits.mem", "0 1")]);
    symlink(folder.path("course/bits.mem"), folder.path("lab/bits.mem")).unwrap();
    symlink(folder.path("lab"), folder.path("lab/loop")).unwrap();
    symlink(folder.path("lab"), folder.path("shortcut")).unwrap();
    folder.open_with("shortcut", Options::default()).refuses("outside-project", &["top.v:2", "--allow"]);
    assert_eq!(folder.open_with("lab", allowing(&folder, "course")).clean().reads(), ["lab/bits.mem"]);
}

#[test]
fn sources_beside_the_vendors_folder_are_named_as_the_cause() {
    let settings = "set_global_assignment -name TOP_LEVEL_ENTITY top\n\
                    set_global_assignment -name VERILOG_FILE ../rtl/top.v\n";
    let folder = folder(&[("lab/quartus/top.qsf", settings), ("lab/rtl/top.v", TOP), ("lab/pins.xdc", PINS)]);
    let found = folder.open_with("lab/quartus", Options::default());
    assert_eq!(found.codes(), ["outside-project"]);
    found.refuses("outside-project", &["top.qsf:2", "../rtl/top.v", "holds both"]);
    assert_eq!(folder.open_with("lab", Options::default()).sources(), ["lab/rtl/top.v"]);
}

#[cfg(unix)]
#[test]
fn a_link_to_the_only_sources_is_named_as_the_cause() {
    let folder = folder(&[("lab/pins.xdc", PINS), ("course/top.v", TOP)]);
    std::os::unix::fs::symlink(folder.path("course"), folder.path("lab/rtl")).unwrap();
    for options in [Options::default(), with_top("top")] {
        folder.open_with("lab", options).refuses("outside-project", &["rtl is a link", "--allow"]);
    }
    std::fs::write(folder.path("lab/top.v"), TOP).unwrap();
    folder.open_with("lab", with_top("tpo")).refuses("no-top", &["did you mean `top`"]);
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let folder = folder(&[("pins.xdc", PINS), ("top.v", modules::ROM)]);
    fs::File::create(folder.path("bits.mem")).unwrap().set_len(1 << 30).unwrap();
    folder.open().refuses("unreadable", &["top.v:2"]);
}
