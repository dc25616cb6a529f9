use bench::SECOND;

use crate::grading::{Step, Verdict, one_line, show_points};

const COLUMNS: &str = "project,result,board_s,wall_s,message,points,out_of,failed_steps,board,top,pictures";

/// A header, then one row a project. Each of the `steps` that all have in common gets a column, if it has points.
pub fn csv(verdicts: &[Verdict], steps: &[Step]) -> String {
    let scored = || steps.iter().enumerate().filter(|(_, step)| step.points > 0.0);
    let row = |verdict: &Verdict| {
        let (board_s, wall_s) = (verdict.board_time as f64 / SECOND as f64, verdict.wall.as_secs_f64());
        let [points, most] = verdict.points();
        // A spreadsheet might take bare numbers with spaces between them for one number, or for a date.
        let failed: Vec<_> = verdict.failed_steps().map(|number| format!("#{number}")).collect();
        let pictures =
            verdict.pictures.first().and_then(|path| path.parent()).map(|path| path.to_string_lossy());
        let cells = [
            cell(&verdict.project),
            verdict.word().into(),
            format!("{board_s:.6}"),
            format!("{wall_s:.3}"),
            cell(verdict.summary()),
            points,
            most,
            failed.join(" "),
            cell(&verdict.board),
            cell(&verdict.top),
            cell(&pictures.unwrap_or_default()),
        ];
        let earned: Vec<_> = verdict.earned().collect();
        let earned = scored().map(|(index, _)| show_points(earned.get(index).copied().unwrap_or(0.0)));
        let notes = cell(&verdict.doubts.join(" | "));
        cells.into_iter().chain(earned).chain([notes]).collect::<Vec<_>>().join(",") + "\r\n"
    };
    let titles: String = scored().map(|(_, step)| format!(",{}", cell(&step.title))).collect();
    let table = format!("{COLUMNS}{titles},notes\r\n") + &verdicts.iter().map(row).collect::<String>();
    // Without the mark Excel reads names in its own code page, and with it some programs miss the first column.
    if table.is_ascii() { table } else { format!("\u{feff}{table}") }
}

/// Quotes text that a student chose. A spreadsheet would run it as a formula if it began like one, and one that
/// splits at semicolons starts a new cell after each, whatever the quotes.
fn cell(text: &str) -> String {
    let text = one_line(text);
    let signs = ['=', '+', '-', '@', '\u{ff1d}', '\u{ff0b}', '\u{ff0d}', '\u{ff20}'];
    let is_blank = |c: char| c.is_whitespace() || c == '"';
    let defuse = |part: &str| match part.trim_start_matches(is_blank).starts_with(signs) {
        true => format!("'{part}"),
        false => part.into(),
    };
    let text: String = text.split_inclusive(';').map(defuse).collect();
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

#[cfg(test)]
mod tests {
    use super::cell;

    #[test]
    fn text_stays_text() {
        assert_eq!(cell("lab 1"), "lab 1");
        assert_eq!(cell("=1+1"), "'=1+1");
        assert_eq!(cell("\t@SUM(A1)"), "' @SUM(A1)");
        assert_eq!(cell("a;-2"), "\"a;'-2\"");
        assert_eq!(cell("say \"hi\",\nthen"), "\"say \"\"hi\"\", then\"");
    }
}
