//! The passes and the text form: by example, as text in and text out, and on random netlists.

mod meaning;
mod regroup;
mod resolve;
mod split;
mod text;

use benchtop_netlist::Netlist;

fn parse(text: &str) -> Netlist {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

/// Compares with a text that has any labels and indentation.
#[track_caller]
fn assert_text(netlist: &Netlist, want: &str) {
    let (got, want) = (netlist.to_string(), parse(want).to_string());
    assert!(got == want, "got\n{got}\nwant\n{want}");
}
