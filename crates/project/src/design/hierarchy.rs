//! Choosing one definition for each module under the top.

use rustc_hash::FxHashSet;
use source::{Diagnostic, Sources};

use crate::contest::Contest;
use crate::files::Opener;
use crate::hdl::{Hdl, UnitId};
use crate::report::{ambiguous, prefer_flag};

/// The rules that tell definitions of one name apart, wherever it is used.
pub fn definitions<'a, K: Ord>(
    opener: &Opener<'a>,
    sources: &Sources,
    hdl: &Hdl<'a>,
    candidates: impl IntoIterator<Item = UnitId>,
    fit: impl FnMut(&UnitId) -> K,
) -> Contest<UnitId> {
    let text = |id: &UnitId| sources.text(hdl.units[*id].span.file).split_whitespace();
    opener
        .contest(candidates, |&id| hdl.units[id].entry)
        .prefer("its ports fit", fit)
        .prefer("the others look like old copies or tests", |&id| hdl.units[id].entry.standing)
        .unless_alike(|a, b| {
            (hdl.units[*a].span == hdl.units[*b].span || hdl.units[*a].file != hdl.units[*b].file)
                && text(a).eq(text(b))
        })
}

/// The top and all that it may use, parents first. A name with no definition is left to the elaborator, which
/// knows whether a `generate` leaves it out.
pub fn under<'a>(
    opener: &mut Opener<'a>,
    sources: &Sources,
    hdl: &Hdl<'a>,
    top: UnitId,
) -> Result<Vec<UnitId>, Diagnostic> {
    let mut chosen = vec![top];
    let mut names = FxHashSet::from_iter([hdl.units[top].name.as_str()]);
    let mut next = 0;
    while let Some(&parent) = chosen.get(next) {
        next += 1;
        let parent = &hdl.units[parent];
        for used in parent.uses.iter().filter(|used| names.insert(&used.name)) {
            let (name, at) = (&used.name, used.span);
            let unit = |id: &UnitId| &hdl.units[*id];
            // What a file includes has been read with that file's macros.
            let is_in_used_file = |id: &UnitId| {
                unit(id).span.file != unit(id).file
                    && chosen.iter().any(|used| unit(used).file == unit(id).file)
            };
            let candidates =
                Contest::new(hdl.named_by(parent, name)).prefer("it is included", is_in_used_file);
            let contest = definitions(opener, sources, hdl, candidates.left().to_vec(), |id| {
                let ports = &unit(id).ports;
                (
                    used.named.iter().all(|name| {
                        ports.iter().any(|port| {
                            port == name
                                || (parent.is_vhdl() || unit(id).is_vhdl()) && port.eq_ignore_ascii_case(name)
                        })
                    }) && used.positional <= ports.len(),
                    used.positional == ports.len(),
                )
            });
            let contest = contest
                .prefer("it is in the same file as its parent", |id| unit(id).file == parent.file)
                .guess("it is nearest to its parent", |id| parent.entry.nearness(unit(id).entry))
                .guess("its file is named after it", |id| unit(id).entry.has_stem(name))
                // Vivado lets a second definition in a file replace the first.
                .guess("it is the last in its file", |id| {
                    candidates.left().iter().all(|other| unit(other).file != unit(id).file || other <= id)
                });
            match contest.winner() {
                Ok(winner) => {
                    if candidates.left().iter().any(|other| unit(other).span != unit(&winner.value).span) {
                        opener.report.chose_file(
                            &format!("module {name}"),
                            at,
                            unit(&winner.value).entry,
                            &winner,
                        );
                    }
                    chosen.push(winner.value);
                }
                Err(tied) if tied.is_empty() => {}
                Err(tied) => {
                    let flags = tied.iter().map(|id| prefer_flag(unit(id).entry));
                    return Err(ambiguous(
                        at,
                        format!("which of {} different modules `{name}` is meant", tied.len()),
                        flags,
                    ));
                }
            }
        }
    }
    Ok(chosen)
}
