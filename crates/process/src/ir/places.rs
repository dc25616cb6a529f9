//! The same bits as a value and as a target. Front ends build both sides of an assignment as values.

use source::Span;

use super::{Design, Expr, ExprKind, Place, Target, VariableKind};

impl Design {
    /// The places that a value reads. If it does more than read variables, the error is the part that does.
    pub fn places(&self, value: Expr) -> Result<Target, Span> {
        let mut target = Vec::with_capacity(1);
        self.add_places(value, &mut target).map(|()| target)
    }

    fn add_places(&self, value: Expr, target: &mut Target) -> Result<(), Span> {
        let span = value.span;
        match value.kind {
            ExprKind::Read(word) if self.variable(word.variable).kind != VariableKind::Constant => {
                target.push(Place { word, selects: Vec::new(), span });
            }
            ExprKind::Select(whole, select) => {
                let first = target.len();
                self.add_places(*whole, target)?;
                let [place] = &mut target[first..] else { return Err(span) };
                place.selects.push(*select);
                place.span = span;
            }
            ExprKind::Concat(parts) => {
                parts.into_iter().try_for_each(|part| self.add_places(part, target))?
            }
            _ => return Err(span),
        }
        Ok(())
    }

    pub(crate) fn read_place(&self, place: &Place) -> Expr {
        let width = self.variable(place.word.variable).width_below(place.word.indices.len());
        let word = Expr::new(ExprKind::Read(place.word.clone()), width, place.span);
        place.selects.iter().fold(word, |value, select| value.select(select.clone(), place.span))
    }
}
