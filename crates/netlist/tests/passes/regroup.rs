use benchtop_netlist::{Netlist, regroup, resolve};

use crate::{assert_text, parse};

fn regrouped(text: &str) -> Netlist {
    regroup(resolve(&parse(text)))
}

#[test]
fn flags_that_nested_conditions_set_are_gates() {
    let inputs = "%old = input 2 old \n %outer = input 1 outer \n %a = input 1 a \n %b = input 1 b
                  %high = slice %old 1 1 \n %low = slice %old 0 1";
    let netlist = regrouped(&format!(
        "{inputs}
         %low_set = or %a %low
         %high_set = or %b %high
         %set = concat %high_set %low_set
         %new = mux %outer %set %old
         signal new %new"
    ));
    let want = format!(
        "{inputs}
         %sets_high = and %outer %b
         %new_high = or %high %sets_high
         %sets_low = and %outer %a
         %new_low = or %low %sets_low
         %new = concat %new_high %new_low
         signal new %new"
    );
    assert_text(&netlist, &want);
}

#[test]
fn flip_flops_that_count_while_a_signal_is_high_or_low_are_one_counter() {
    for counts_while_high in [true, false] {
        let mut text = String::from("%clk = input 1 clk \n %go = input 1 go \n %carry0 = 1'h1");
        for bit in 0..4 {
            let arms = if counts_while_high { ["sum", "bit"] } else { ["bit", "sum"] };
            let ([one, zero], above) = (arms, bit + 1);
            text += &format!(
                "
                %bit{bit} = register 1'h0 bit{bit}
                %sum{bit} = xor %bit{bit} %carry{bit}
                %carry{above} = and %bit{bit} %carry{bit}
                %next{bit} = mux %go %{one}{bit} %{zero}{bit}
                write %bit{bit} rise %clk if 1'h1 = %next{bit}"
            );
        }
        let netlist = regrouped(&text);
        let written = netlist.registers.iter().filter(|register| !register.writes.is_empty());
        assert_eq!(written.map(|register| register.init.width()).collect::<Vec<_>>(), [4]);
    }
}
