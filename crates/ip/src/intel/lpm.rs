//! The library of parameterised modules: a counter and arithmetic.

use netlist::{Binary, Bits};
use process::Expr;

use crate::cell::{Cell, parameters};
use crate::ram::MAX_WIDTH;
use crate::{Result, Settings};

/// Hints to the fitter.
const IRRELEVANT: &str = "MAXIMIZE_SPEED ONE_INPUT_IS_CONSTANT INPUT_* CARRY_CNT_EN LABWIDE_SCLR USE_EAB \
    DEDICATED_MULTIPLIER_CIRCUITRY DSP_BLOCK_BALANCING";

fn width(settings: &Settings, name: &str) -> Result<u32> {
    settings.required(name, 1..=MAX_WIDTH)
}

fn stages(settings: &Settings) -> Result<u32> {
    settings.ignore(IRRELEVANT);
    settings.integer("lpm_pipeline", 0, 0..=256)
}

fn is_signed(settings: &Settings, name: &str, words: &'static str) -> Result<bool> {
    Ok(settings.choice(name, words)? == "SIGNED")
}

pub fn counter(cell: &mut Cell) -> Result {
    let settings = &cell.settings;
    let width = width(settings, "lpm_width")?;
    let value = |name| settings.bits(name, width, 10);
    let modulus = value("lpm_modulus")?.unwrap_or(Bits::zero(width));
    let direction = settings.choice("lpm_direction", "UNUSED DEFAULT UP DOWN")?;
    let is_fixed =
        settings.choice("lpm_port_updown", "PORT_CONNECTIVITY PORT_USED PORT_UNUSED")? == "PORT_UNUSED";
    let parameters = parameters![
        WIDTH: width,
        LAST: modulus.binary(Binary::Sub, &Bits::new(width, 1)),
        INIT: value("lpm_pvalue")?.unwrap_or(Bits::zero(width)),
        ASYNC_VALUE: value("lpm_avalue")?.unwrap_or(Bits::ones(width)),
        SYNC_VALUE: value("lpm_svalue")?.unwrap_or(Bits::ones(width)),
        UP: direction == "UP" || is_fixed && direction != "DOWN",
        DOWN: direction == "DOWN",
    ];
    settings.ignore(IRRELEVANT);
    let model = cell.model("arithmetic/intel_counter", parameters)?;
    cell.expose(&model, "clock clk_en cnt_en updown aclr aset aload sclr sset sload data cin q cout eq")
}

pub fn add_sub(cell: &mut Cell) -> Result {
    let settings = &cell.settings;
    let direction = settings.choice("lpm_direction", "UNUSED DEFAULT ADD SUB")?;
    // An open carry in means no carry and no borrow, which are opposite levels.
    let hint = settings.text("lpm_hint").unwrap_or_default().to_uppercase().replace(' ', "");
    let is_signed = is_signed(settings, "lpm_representation", "SIGNED UNSIGNED")?;
    let parameters =
        parameters![WIDTH: width(settings, "lpm_width")?, STAGES: stages(settings)?, SIGNED: is_signed];
    let model = cell.model("arithmetic/adder", parameters)?;
    cell.expose(&model, "dataa datab")?;
    cell.pins(if direction == "SUB" { "cin=1 add_sub=1" } else { "cin add_sub=1" });
    cell.expose(&model, "clock aclr clken result cout overflow")?;
    let adds = if matches!(direction, "ADD" | "SUB") {
        cell.number(1, (direction == "ADD").into())
    } else {
        cell.read("add_sub")?
    };
    let carry = if hint.contains("CIN_USED=NO") { adds.clone().inverted() } else { cell.read("cin")? };
    if !matches!(direction, "ADD" | "SUB") && !hint.contains("CIN_USED=") {
        cell.never(
            adds.clone().inverted(),
            "the pin add_sub without saying in lpm_hint whether CIN_USED=YES or NO",
        );
    }
    cell.feed(&model, "cin", carry);
    cell.feed(&model, "adds", adds);
    Ok(())
}

pub fn compare(cell: &mut Cell) -> Result {
    let settings = &cell.settings;
    let is_signed = is_signed(settings, "lpm_representation", "UNSIGNED SIGNED")?;
    let parameters =
        parameters![WIDTH: width(settings, "lpm_width")?, STAGES: stages(settings)?, SIGNED: is_signed];
    let model = cell.model("arithmetic/comparator", parameters)?;
    cell.expose(&model, "dataa datab clock aclr clken alb aeb agb aleb aneb ageb")
}

pub fn mult(cell: &mut Cell) -> Result {
    let settings = &cell.settings;
    let parameters = parameters![
        A: width(settings, "lpm_widtha")?,
        B: width(settings, "lpm_widthb")?,
        SUM: settings.integer("lpm_widths", 1, 0..=MAX_WIDTH)?.max(1),
        WIDTH: width(settings, "lpm_widthp")?,
        STAGES: stages(settings)?,
        SIGNED: is_signed(settings, "lpm_representation", "UNSIGNED SIGNED")?,
    ];
    let model = cell.model("arithmetic/product", parameters)?;
    cell.expose(&model, "dataa datab sum aclr")?;
    cell.pins("sclr");
    cell.unused("sclr", "a synchronous clear")?;
    cell.expose(&model, "clock clken result")
}

pub fn divide(cell: &mut Cell) -> Result {
    let settings = &cell.settings;
    let hint = settings.text("lpm_hint").unwrap_or_default().to_uppercase().replace(' ', "");
    let parameters = parameters![
        N: width(settings, "lpm_widthn")?,
        D: width(settings, "lpm_widthd")?,
        STAGES: stages(settings)?,
        N_SIGNED: is_signed(settings, "lpm_nrepresentation", "UNSIGNED SIGNED")?,
        D_SIGNED: is_signed(settings, "lpm_drepresentation", "UNSIGNED SIGNED")?,
        POSITIVE: settings.flag("lpm_remainderpositive", !hint.contains("LPM_REMAINDERPOSITIVE=FALSE"))?,
    ];
    let model = cell.model("arithmetic/divider", parameters)?;
    cell.expose(&model, "numer denom clock aclr clken quotient remain")
}

pub fn constant(cell: &mut Cell) -> Result {
    let width = width(&cell.settings, "lpm_width")?;
    let value = cell.settings.bits("lpm_cvalue", width, 10)?.unwrap_or(Bits::zero(width));
    cell.pins(&format!(">result:{width}"));
    cell.drive("result", Expr::constant(value, cell.span));
    Ok(())
}
