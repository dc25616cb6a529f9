//! `altsyncram`, which all of Quartus's RAM and ROM wizards wrap, and its forerunners.

use netlist::Words;
use process::Expr;

use crate::Result;
use crate::cell::{Cell, and, mux};
use crate::image;
use crate::ram::{self, MAX_DEPTH, MAX_WIDTH, Mode, Port};

/// The words of the file that the parameter `key` names, if it names one.
pub fn contents(cell: &mut Cell, key: &str, width: u32, depth: u32) -> Result<Words> {
    let mut words = ram::blank(cell, width, depth)?;
    let is_file = |path: &String| !path.is_empty() && !path.eq_ignore_ascii_case("UNUSED");
    if let Some(path) = cell.settings.text(key).filter(is_file) {
        let file = cell.build.finder.find(cell.build.sources, &path, cell.span)?;
        image::load_intel(cell.build.sources, file, &mut words)?;
    }
    Ok(words)
}

pub fn altsyncram(cell: &mut Cell) -> Result {
    let settings = &cell.settings;
    let mode = settings.choice("operation_mode", "BIDIR_DUAL_PORT DUAL_PORT SINGLE_PORT ROM")?;
    settings.off("enable_ecc ecc_pipeline_stage_enabled")?;
    settings.choice("read_during_write_mode_mixed_ports", "DONT_CARE OLD_DATA")?;
    let size = |name: &str, most| settings.integer(name, 1, 1..=most);
    let (a, b) = (size("width_a", MAX_WIDTH)?, size("width_b", MAX_WIDTH)?);
    let address_bits = [size("widthad_a", MAX_DEPTH.ilog2())?, size("widthad_b", MAX_DEPTH.ilog2())?];
    let is_b_layout = settings.choice("init_file_layout", "UNUSED PORT_A PORT_B")? == "PORT_B";
    let (side, width) = if is_b_layout { ("b", b) } else { ("a", a) };
    let depth = match settings.integer(&format!("numwords_{side}"), 0, 0..=MAX_DEPTH)? {
        0 => 1 << address_bits[usize::from(is_b_layout)],
        depth => depth,
    };
    cell.pins(&format!(
        "wren_a wren_b rden_a=1 rden_b=1 data_a:{a} data_b:{b} address_a:{} address_b:{} clock0 clock1 clocken0=1 \
         clocken1=1 clocken2=1 clocken3=1 aclr0 aclr1 byteena_a:{}=1 byteena_b:{}=1 addressstall_a addressstall_b \
         >q_a:{a} >q_b:{b} >eccstatus:{}",
        address_bits[0],
        address_bits[1],
        size("width_byteena_a", MAX_WIDTH)?,
        size("width_byteena_b", MAX_WIDTH)?,
        settings.integer("width_eccstatus", 3, 1..=3)?,
    ));
    cell.unused("addressstall_a addressstall_b", "a stalled address")?;

    let mut ports = vec![port(cell, "a", a, mode != "ROM", mode != "DUAL_PORT")?];
    if mode.ends_with("DUAL_PORT") {
        ports.push(port(cell, "b", b, mode != "DUAL_PORT", true)?);
    }
    let contents = contents(cell, "init_file", width, depth)?;
    for (pin, output) in ["q_a", "q_b"].iter().zip(ram::build(cell, "memory", &contents, ports)?) {
        cell.drive(pin, output);
    }
    // The clocks of a port's other inputs are that of its address, and a ROM's wizard sets options for port B too.
    cell.settings.ignore(
        "*_B NUMWORDS_A BYTE_SIZE RAM_BLOCK_TYPE MAXIMUM_DEPTH IMPLEMENT_IN_LES POWER_UP_UNINITIALIZED \
         STRATIXIV_M144K_ALLOW_DUAL_CLOCKS",
    );
    Ok(())
}

fn port(cell: &mut Cell, side: &str, width: u32, writes: bool, reads: bool) -> Result<Port> {
    for input in ["address", "indata", "wrcontrol", "rdcontrol", "byteena"] {
        let clear = clear(cell, &format!("{input}_aclr_{side}"))?;
        cell.never(clear, &format!("an asynchronous clear of its inputs ({input}_aclr_{side})"));
    }
    let settings = &cell.settings;
    let choice = |name: &str, words| settings.choice(&format!("{name}_{side}"), words);
    let pin = |name: &str| cell.read(&format!("{name}_{side}"));
    let enable = |how: &str, clock: u32| match how {
        "BYPASS" => Ok(cell.number(1, 1)),
        _ => cell.read(&format!("clocken{}", if how == "ALTERNATE" { clock + 2 } else { clock })),
    };
    let clock = u32::from(side == "b" && choice("address_reg", "CLOCK1 CLOCK0")? == "CLOCK1");
    let mut enabled = enable(choice("clock_enable_input", "NORMAL BYPASS ALTERNATE")?, clock)?;
    let core = choice("clock_enable_core", "USE_INPUT_CLKEN NORMAL BYPASS ALTERNATE")?;
    if core != "USE_INPUT_CLKEN" {
        enabled = and(enabled, enable(core, clock)?);
    }
    let register = choice("outdata_reg", "UNREGISTERED CLOCK0 CLOCK1")?;
    let (is_registered, last_clock) = (register != "UNREGISTERED", u32::from(register == "CLOCK1"));
    let modes = "NEW_DATA_NO_NBE_READ NEW_DATA_WITH_NBE_READ NEW_DATA DONT_CARE OLD_DATA";
    let mode = if choice("read_during_write_mode_port", modes)? == "OLD_DATA" {
        Mode::ReadFirst
    } else {
        Mode::WriteFirst
    };
    let (bytes, clear) = (pin("byteena")?, clear(cell, &format!("outdata_aclr_{side}"))?);
    let no_bytes = cell.number(bytes.width, 0);
    Ok(Port {
        write: if writes { mux(pin("wren")?, bytes, no_bytes) } else { cell.number(1, 0) },
        data: pin("data")?,
        read: if reads { pin("rden")? } else { cell.number(1, 0) },
        mode,
        clear: if is_registered { cell.number(1, 0) } else { clear.clone() },
        stages: is_registered.into(),
        last_clock: cell.read(&format!("clock{last_clock}"))?,
        last_enable: enable(choice("clock_enable_output", "NORMAL BYPASS ALTERNATE")?, last_clock)?,
        last_clear: clear,
        ..Port::new(cell, cell.read(&format!("clock{clock}"))?, enabled, pin("address")?, width)
    })
}

/// The pin that a parameter such as `outdata_aclr_a` chooses.
fn clear(cell: &Cell, setting: &str) -> Result<Expr> {
    match cell.settings.choice(setting, "NONE UNUSED CLEAR0 CLEAR1")?.strip_prefix("CLEAR") {
        Some(number) => cell.read(&format!("aclr{number}")),
        None => Ok(cell.number(1, 0)),
    }
}

/// The older `lpm_rom` and `lpm_ram_dq`, in the forms that a block RAM can be.
pub fn lpm_memory(cell: &mut Cell) -> Result {
    let settings = &cell.settings;
    let width = settings.required("lpm_width", 1..=MAX_WIDTH)?;
    let address_bits = settings.required("lpm_widthad", 1..=MAX_DEPTH.ilog2())?;
    let depth = Some(settings.integer("lpm_numwords", 0, 0..=MAX_DEPTH)?).filter(|&depth| depth > 0);
    settings.choice("lpm_address_control", "REGISTERED")?;
    settings.choice("lpm_indata", "REGISTERED")?;
    settings.ignore("USE_EAB");
    let stages = u32::from(settings.choice("lpm_outdata", "REGISTERED UNREGISTERED")? == "REGISTERED");
    cell.pins(&match cell.name.as_str() {
        "LPM_ROM" => format!("address:{address_bits} inclock outclock memenab=1 >q:{width}"),
        _ => format!("data:{width} address:{address_bits} inclock outclock we >q:{width}"),
    });
    if cell.name == "LPM_ROM" {
        cell.never(cell.read("memenab")?.inverted(), "an output that floats (pin memenab)");
    }
    let port = Port {
        write: cell.read("we")?,
        data: cell.read("data")?.resize(width, false),
        mode: Mode::WriteFirst,
        stages,
        last_clock: cell.read("outclock")?,
        ..Port::new(cell, cell.read("inclock")?, cell.number(1, 1), cell.read("address")?, width)
    };
    let contents = contents(cell, "lpm_file", width, depth.unwrap_or(1 << address_bits))?;
    let output = ram::build(cell, "memory", &contents, vec![port])?.remove(0);
    cell.drive("q", output);
    Ok(())
}
