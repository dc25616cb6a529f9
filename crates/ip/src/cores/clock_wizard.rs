//! The clocking wizard. Its clocks are those of the dividers that it chose, not the frequencies that were asked for.

use netlist::Fraction;

use super::Core;
use crate::cell::{Cell, or, parameters, xor};
use crate::pll::{Output, Pll};
use crate::xilinx::clocking::{Vco, dcm_outputs};
use crate::{Result, Settings};

pub fn make(cell: &mut Cell, core: &Core) -> Result {
    let settings = &cell.settings;
    settings.off(
        "USE_DYN_RECONFIG USE_DYN_PHASE_SHIFT USE_INCLK_SWITCHOVER USE_SPREAD_SPECTRUM USE_CLOCK_SEQUENCING \
         ENABLE_CLOCK_MONITOR USE_FREEZE USE_CLK_VALID USE_STATUS",
    )?;
    let is_used = |number: &usize| *number == 1 || settings.is(&format!("CLKOUT{number}_USED"), "true");
    let numbers: Vec<usize> = (1..=7).filter(is_used).collect();
    let mhz = settings.real("PRIM_IN_FREQ", 100.0, 0.001..=2000.0)?;
    let outputs = if core.is_from_ise {
        ise_outputs(settings, &numbers, mhz)?
    } else {
        // The generated values are the ones that were built.
        let prefix = if settings.has("C_MMCM_CLKFBOUT_MULT_F") { "C_MMCM_" } else { "MMCM_" };
        if !settings.has(&format!("{prefix}CLKFBOUT_MULT_F")) {
            return Err(settings.bad("does not set MMCM_CLKFBOUT_MULT_F"));
        }
        let vco = Vco::read(settings, prefix, 1.0)?;
        numbers.iter().map(|number| vco.output(number - 1)).collect()
    };
    let pins = Pins::read(settings, &numbers)?;
    let (is_safe, is_low) =
        (settings.flag("USE_SAFE_CLOCK_STARTUP", false)?, settings.is("RESET_TYPE", "ACTIVE_LOW"));
    let divide = settings.integer("MMCM_DIVCLK_DIVIDE", 1, 1..=128)?;
    let version = settings.text("SWVERSION").unwrap_or("2016.3".into());
    pins.declare(cell, core.is_from_ise || version.as_str() < "2016.3");

    let reset = match &pins.reset {
        Some(pin) if is_low => cell.read(pin)?.inverted(),
        Some(pin) => cell.read(pin)?,
        None => cell.number(1, 0),
    };
    let reset = or(reset, cell.read(pins.power_down.as_deref().unwrap_or_default())?);
    let (pll, locked) = Pll::new(cell, cell.read(&pins.reference[0])?, 1e3 / mhz, reset);
    if let Some([back, out]) = &pins.feedback {
        let clock = pll.clock(cell, Output::new(Fraction::new(1, divide.into())));
        let feature = format!("a feedback path other than from {out} through buffers to {back}");
        cell.never(xor(cell.read(back)?, clock.clone()), &feature);
        cell.drive(out, clock);
    }
    for ((pin, enable), output) in pins.clocks.iter().zip(outputs) {
        let mut clock = pll.clock(cell, output);
        if enable.is_some() || is_safe {
            let gate = cell.model("clock_gates/clock_gate", parameters![])?;
            cell.feed(&gate, "I", clock);
            cell.feed(&gate, "CE", enable.as_ref().map_or(Ok(locked.clone()), |pin| cell.read(pin))?);
            clock = cell.result(&gate, "O");
        }
        cell.drive(pin, clock);
    }
    cell.drive(pins.locked.as_deref().unwrap_or_default(), locked);
    Ok(())
}

/// The names that the user gave the pins.
struct Pins {
    /// One, or the two of a differential pair.
    reference: Vec<String>,
    /// Each with its enable.
    clocks: Vec<(String, Option<String>)>,
    /// In and out.
    feedback: Option<[String; 2]>,
    reset: Option<String>,
    power_down: Option<String>,
    /// Flags that stay low, since no clock here ever fails.
    alarms: Vec<String>,
    locked: Option<String>,
}

impl Pins {
    fn read(settings: &Settings, numbers: &[usize]) -> Result<Pins> {
        let name = |key: &str, default: &str| {
            let (key, is_name) = (format!("{key}_PORT"), |c: char| c.is_ascii_alphanumeric() || c == '_');
            let name = settings.text(&key).unwrap_or(default.into());
            if name.chars().all(is_name) && !name.is_empty() {
                Ok(name)
            } else {
                Err(settings.invalid(&key, "a name"))
            }
        };
        let optional = |flag: &str, is_usual, key: &str| {
            settings.flag(flag, is_usual)?.then(|| name(key, &key.to_lowercase())).transpose()
        };
        let is_safe = settings.flag("USE_SAFE_CLOCK_STARTUP", false)?;
        let clock = |number| {
            let pin = name(&format!("CLK_OUT{number}"), &format!("clk_out{number}"))?;
            let buffers = "BUFG BUFH No_buffer Buffer BUFGCE BUFHCE Buffer_with_CE";
            let has_enable = settings.choice(&format!("CLKOUT{number}_DRIVES"), buffers)?.ends_with("CE");
            Ok((pin.clone(), (has_enable && !is_safe).then(|| pin + "_ce")))
        };
        let primary = name("PRIMARY", "clk_in1")?;
        let is_pair = settings.is("PRIM_SOURCE", "Differential_clock_capable_pin");
        let has_loop = settings.choice("FEEDBACK_SOURCE", "FDBK_AUTO FDBK_ONCHIP")? == "FDBK_ONCHIP";
        let alarms = [
            optional("USE_INCLK_STOPPED", false, "INPUT_CLK_STOPPED")?,
            optional("USE_CLKFB_STOPPED", false, "CLKFB_STOPPED")?,
        ];
        let feedback = [name("CLKFB_IN", "clkfb_in")?, name("CLKFB_OUT", "clkfb_out")?];
        Ok(Pins {
            reference: if is_pair {
                vec![format!("{primary}_p"), format!("{primary}_n")]
            } else {
                vec![primary]
            },
            clocks: numbers.iter().map(clock).collect::<Result<_>>()?,
            feedback: has_loop.then_some(feedback),
            reset: optional("USE_RESET", true, "RESET")?,
            power_down: optional("USE_POWER_DOWN", false, "POWER_DOWN")?,
            alarms: alarms.into_iter().flatten().collect(),
            locked: optional("USE_LOCKED", true, "LOCKED")?,
        })
    }

    /// In the order of the generated module, which newer tools end with the reference.
    fn declare(&self, cell: &mut Cell, reference_first: bool) {
        let output = |pin: &String| format!(">{pin}");
        let mut pins: Vec<String> = self.feedback.iter().map(|[back, _]| back.clone()).collect();
        for (clock, enable) in &self.clocks {
            pins.extend(enable.iter().cloned().chain([output(clock)]));
        }
        pins.extend(self.feedback.iter().map(|[_, out]| output(out)));
        pins.extend(self.reset.iter().chain(&self.power_down).cloned());
        pins.extend(self.alarms.iter().chain(&self.locked).map(output));
        let at = if reference_first { 0 } else { pins.len() };
        pins.splice(at..at, self.reference.iter().cloned());
        cell.pins(&pins.join(" "));
    }
}

/// ISE's file has settings for every kind of clock manager, and does not say which it chose. That is the one that
/// comes nearest to the frequencies asked for.
fn ise_outputs(settings: &Settings, numbers: &[usize], mhz: f64) -> Result<Vec<Output>> {
    let of_vco = |prefix| {
        let vco = Vco::read(settings, prefix, 1.0).ok()?;
        Some(numbers.iter().map(|number| vco.output(number - 1)).collect())
    };
    let of_dcm = dcm_outputs(settings, "DCM_").ok().and_then(|outputs| {
        let chosen =
            |number| outputs.iter().find(|(pin, _)| settings.is(&format!("DCM_CLK_OUT{number}_PORT"), pin));
        numbers.iter().map(|number| chosen(number).map(|(_, output)| *output)).collect()
    });
    let asked = |number| settings.real(&format!("CLKOUT{number}_REQUESTED_OUT_FREQ"), mhz, 0.001..=2000.0);
    let asked = numbers.iter().map(asked).collect::<Result<Vec<_>>>()?;
    let error = |outputs: &Vec<Output>| {
        let made =
            outputs.iter().map(|output| mhz * *output.ratio.numer() as f64 / *output.ratio.denom() as f64);
        made.zip(&asked).map(|(made, asked)| (made / asked - 1.0).abs()).fold(0.0, f64::max)
    };
    let candidates = [of_dcm, of_vco("PLL_"), of_vco("MMCM_")].into_iter().flatten();
    candidates.min_by(|a, b| error(a).total_cmp(&error(b))).filter(|best| error(best) < 0.05).ok_or_else(
        || {
            let fault = settings.bad("has no dividers that give the frequencies asked for");
            fault.help("add the Verilog file that ISE generated beside it")
        },
    )
}
