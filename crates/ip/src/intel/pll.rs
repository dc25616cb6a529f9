//! The two PLL megafunctions.

use netlist::Fraction;
use process::Expr;

use crate::cell::{Cell, or};
use crate::pll::{Output, Pll, simplest};
use crate::{Result, Settings};

/// A shift in whole picoseconds, as the part of a period that it was rounded from.
fn phase(shift_ps: f64, period_ps: f64) -> Fraction {
    simplest((shift_ps / period_ps).rem_euclid(1.0), 1.0 / period_ps)
}

fn duty(settings: &Settings, name: &str) -> Result<Fraction> {
    Ok(Fraction::new(settings.integer(name, 50, 1..=99)?.into(), 100))
}

/// Drives the bus `pin` with the outputs, the first lowest.
fn drive(cell: &mut Cell, pll: &Pll, pin: &str, outputs: Vec<Output>) {
    let mut clocks: Vec<_> = outputs.into_iter().map(|output| pll.clock(cell, output)).collect();
    clocks.reverse();
    cell.drive(pin, Expr::concat(clocks, cell.span));
}

pub fn altpll(cell: &mut Cell) -> Result {
    let settings = &cell.settings;
    let count = settings.integer("width_clock", 6, 1..=10)?;
    let selects = settings.integer("width_phasecounterselect", 4, 1..=8)?;
    cell.pins(&format!(
        "inclk:2 fbin pllena=1 clkswitch areset pfdena=1 clkena:6=1 extclkena:4=1 scanclk scanaclr scanclkena scanread \
         scanwrite scandata phasecounterselect:{selects} phaseupdown phasestep configupdate fbmimicbidir >clk:{count} \
         >extclk:4 >clkbad:2 >enable0 >enable1 >activeclock >clkloss >locked >scandataout >scandone >sclkout0 \
         >sclkout1 >phasedone >vcooverrange >vcounderrange >fbout >fref >icdrclk"
    ));
    cell.unused("clkswitch", "clock switchover")?;
    cell.unused("scanclk", "dynamic reconfiguration")?;
    cell.never(cell.read("pfdena")?.inverted(), "a way to stop its phase detector (pin pfdena)");
    let settings = &cell.settings;
    settings.choice("operation_mode", "NORMAL SOURCE_SYNCHRONOUS NO_COMPENSATION ZERO_DELAY_BUFFER")?;
    // These are for counters that were set by hand, and then replace the ratios.
    if settings.integer("m", 0, 0..=512)? != 0 {
        return Err(settings.unmodelled("counters that are set directly (the parameter m)"));
    }
    let period_ps = settings.real("inclk0_input_frequency", 0.0, 0.0..=1e9)?;
    let output = |name: String| -> Result<Output> {
        let term = |what| settings.integer(&format!("{name}_{what}"), 1, 1..=1 << 30).map(i64::from);
        let ratio = Fraction::new(term("multiply_by")?, term("divide_by")?);
        let shift = settings.real(&format!("{name}_phase_shift"), 0.0, -1e9..=1e9)?;
        let own_period = period_ps * *ratio.denom() as f64 / *ratio.numer() as f64;
        let phase = if shift == 0.0 || period_ps == 0.0 { 0.into() } else { phase(shift, own_period) };
        Ok(Output { ratio, phase, duty: duty(settings, &format!("{name}_duty_cycle"))? })
    };
    let clocks = (0..count).map(|index| output(format!("clk{index}"))).collect::<Result<_>>()?;
    let external = (0..4).map(|index| output(format!("extclk{index}"))).collect::<Result<_>>()?;
    settings.ignore(
        "PORT_* CLK* BANDWIDTH* COMPENSATE_CLOCK PLL_TYPE *_LOCK_MULTIPLIER GATE_LOCK_* SELF_RESET_* \
         USING_FBMIMICBIDIR_PORT PRIMARY_CLOCK INCLK1_INPUT_FREQUENCY",
    );

    let reset = or(cell.read("areset")?, cell.read("pllena")?.inverted());
    let (pll, locked) = Pll::new(cell, cell.read("inclk")?.slice(0, 1), period_ps / 1e3, reset);
    cell.drive("locked", locked);
    drive(cell, &pll, "clk", clocks);
    drive(cell, &pll, "extclk", external);
    // Only the first families have these enables, and wrappers for the others tie too few of them high.
    for (pin, index) in (0..6).map(|index| ("clkena", index)).chain((0..4).map(|index| ("extclkena", index)))
    {
        if cell.settings.is(&format!("port_{pin}{index}"), "PORT_USED") {
            cell.never(cell.read(pin)?.slice(index, 1).inverted(), &format!("a clock enable (pin {pin})"));
        }
    }
    Ok(())
}

/// A value with its unit, such as `25.175 MHz`.
fn quantity(settings: &Settings, name: &str, units: &[(&str, f64)]) -> Result<f64> {
    let text = settings.text(name).unwrap_or("0".into());
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let scale = units.iter().find(|(known, _)| unit.is_empty() || known.eq_ignore_ascii_case(unit));
    let value = number.trim().parse::<f64>().ok().zip(scale).map(|(number, (_, scale))| number * scale);
    value
        .filter(|value| value.abs() < 1e7)
        .ok_or_else(|| settings.invalid(name, format!("in {}", units[0].0)))
}

pub fn altera_pll(cell: &mut Cell) -> Result {
    let count = cell.settings.integer("number_of_clocks", 1, 1..=18)?;
    cell.pins(&format!("refclk fbclk rst >outclk:{count} >fboutclk >locked"));
    let settings = &cell.settings;
    settings.choice("pll_subtype", "General")?;
    let mhz = |name: &str| match quantity(settings, name, &[("MHz", 1.0), ("kHz", 1e-3)])? {
        mhz @ 0.001..=5000.0 => Ok(mhz),
        _ => Err(settings.invalid(name, "a frequency")),
    };
    let reference = mhz("reference_clock_frequency")?;
    let output = |index| -> Result<Output> {
        let own = mhz(&format!("output_clock_frequency{index}"))?;
        let shift = quantity(settings, &format!("phase_shift{index}"), &[("ps", 1.0), ("ns", 1e3)])?;
        // The wizard writes six decimals.
        let ratio = simplest(own / reference, 1e-6 / reference);
        Ok(Output {
            ratio,
            phase: phase(shift, 1e6 / own),
            duty: duty(settings, &format!("duty_cycle{index}"))?,
        })
    };
    let outputs = (0..count).map(output).collect::<Result<_>>()?;
    // With its counters spelt out, the frequencies are still given.
    settings.ignore(
        "OUTPUT_CLOCK_FREQUENCY* PHASE_SHIFT* DUTY_CYCLE* FRACTIONAL_VCO_MULTIPLIER OPERATION_MODE PLL_* \
         M_CNT_* N_CNT_* C_CNT_* MIMIC_FBCLK_TYPE",
    );
    let (pll, locked) = Pll::new(cell, cell.read("refclk")?, 1e3 / reference, cell.read("rst")?);
    cell.drive("locked", locked);
    drive(cell, &pll, "outclk", outputs);
    Ok(())
}
