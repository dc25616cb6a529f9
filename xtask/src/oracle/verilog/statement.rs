//! Random statements.

use super::expression::{Generator, Variable};

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// The variables that may be assigned, each with its operator.
    pub targets: &'a [(Variable, &'a str)],
    /// The number of loops around.
    pub loops: u32,
}

impl Generator {
    pub fn block(&mut self, scope: Scope, depth: u32) -> String {
        let statements: String =
            (0..self.rng.u32(1..=3)).map(|_| self.statement(scope, depth) + "\n").collect();
        format!("begin\n{statements}end")
    }

    fn statement(&mut self, scope: Scope, depth: u32) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.assignment(scope) };
        match self.rng.u8(..13) {
            0 | 1 => format!("if ({}) {}", self.condition(), self.block(scope, depth)),
            2 | 3 => {
                let arm =
                    |this: &mut Self| format!("if ({}) {} else ", this.condition(), this.block(scope, depth));
                (0..self.rng.u32(1..=2)).map(|_| arm(self)).collect::<String>() + &self.block(scope, depth)
            }
            10 if depth > 0 => {
                let label = format!("b{}", self.rng.u32(..));
                let (before, after) = (self.statement(scope, depth), self.statement(scope, depth));
                format!("begin : {label}\n{before}\nif ({}) disable {label};\n{after}\nend", self.condition())
            }
            4 => self.case(scope, 1..4, |this, _| this.block(scope, depth)),
            // Mostly constants for one variable, as in a table.
            5 => {
                let (variable, operator) = self.pick(scope.targets);
                let place = self.place(&variable, 0);
                self.case(scope, 7..24, |this, at| match this.rng.usize(..8 + at) {
                    0 => this.assignment(scope),
                    _ => format!("{place} {operator} {};", this.literal()),
                })
            }
            11 if depth > 1 && self.rng.u8(..3) == 0 => self.picture(scope),
            6 | 7 if scope.loops < 2 => self.repetition(scope, depth),
            8 | 9 if scope.loops > 0 => {
                format!("if ({}) {};", self.condition(), self.pick(&["break", "continue"]))
            }
            _ => self.assignment(scope),
        }
    }

    /// A long chain of `else if` that mostly compares two coordinates with constants, and assigns constants.
    fn picture(&mut self, scope: Scope) -> String {
        let (coordinates, (variable, operator)) =
            ([self.narrow(4, 0), self.narrow(3, 0)], self.pick(scope.targets));
        let (place, is_mixed) = (self.place(&variable, 0), self.rng.bool());
        let side = |this: &mut Self, name: &String| match (this.rng.u8(..8), this.rng.u8(..12)) {
            (0, at) => format!("{name} != {at}"),
            (1..=2, at) => format!("{name} >= {at} && {name} <= {}", at + this.rng.u8(..3)),
            (_, at) => format!("{name} == {at}"),
        };
        let area = |this: &mut Self| coordinates.each_ref().map(|name| side(this, name)).join(" && ");
        let arm = |this: &mut Self| {
            let odd = |this: &mut Self| is_mixed && this.rng.u8(..30) == 0;
            let condition =
                if odd(this) { this.condition() } else { format!("{} || {}", area(this), area(this)) };
            let body = if odd(this) {
                this.assignment(scope)
            } else {
                format!("{place} {operator} {};", this.literal())
            };
            format!("if ({condition}) {body} else\n")
        };
        let arms: String = (0..self.rng.u32(35..70)).map(|_| arm(self)).collect();
        format!("begin\n{arms}{}\nend", if self.rng.bool() { self.assignment(scope) } else { ";".into() })
    }

    fn assignment(&mut self, scope: Scope) -> String {
        let ((first, operator), (second, other)) = (self.pick(scope.targets), self.pick(scope.targets));
        let target = match self.rng.u8(..6) {
            0 if operator == other && first.name != second.name => {
                format!("{{{}, {}}}", self.place(&first, 0), self.place(&second, 0))
            }
            _ => self.place(&first, 1),
        };
        let counter =
            (scope.loops > 0 && self.rng.bool()).then(|| format!(" + i{}", self.rng.u32(..scope.loops)));
        // Icarus wrongly sizes the distance of `<<=` and `>>=` to the target.
        let compound = ["+=", "-=", "*=", "&=", "|=", "^="];
        let is_compound = operator == "=" && target == first.name && self.rng.u8(..3) == 0;
        let operator = if is_compound { self.pick(&compound) } else { operator };
        format!("{target} {operator} {}{};", self.expression(1), counter.unwrap_or_default())
    }

    fn condition(&mut self) -> String {
        if self.rng.bool() { self.narrow(1, 1) } else { self.expression(1) }
    }

    fn case(
        &mut self,
        scope: Scope,
        arms: std::ops::Range<usize>,
        body: impl Fn(&mut Self, usize) -> String,
    ) -> String {
        let arms = self.rng.usize(arms);
        let (bits, wild) = (arms.ilog2() + self.rng.u32(1..=2), self.rng.u8(..3) == 0);
        let (keyword, wildcard) =
            if wild { self.pick(&[("casez", '?'), ("casez", 'z'), ("casex", 'x')]) } else { ("case", '0') };
        let subject = match self.rng.u8(..6) {
            0 => format!("$signed({})", self.narrow(bits, 1)),
            1 => self.expression(1),
            _ => self.narrow(bits, 1),
        };
        let mut text = format!("{keyword} ({subject})\n");
        for at in 0..arms {
            let label = |this: &mut Self| match this.rng.usize(..10 * arms) {
                0 => this.expression(0),
                _ if wild => format!(
                    "{bits}'b{}",
                    (0..bits).map(|_| this.pick(&['0', '1', '0', '1', wildcard])).collect::<String>()
                ),
                1..=5 => format!("-{}", this.rng.u32(..=1 << bits)),
                _ => this.rng.u32(..=1 << bits).to_string(),
            };
            let labels: Vec<_> = (0..self.rng.u32(1..=2)).map(|_| label(self)).collect();
            text += &format!("{}: {}\n", labels.join(", "), body(self, at));
        }
        if self.rng.bool() {
            text += &format!("default: {}\n", self.assignment(scope));
        }
        text + "endcase"
    }

    fn repetition(&mut self, scope: Scope, depth: u32) -> String {
        if self.rng.u8(..6) == 0 {
            // Icarus takes no `break` in a `repeat`.
            return format!(
                "repeat ({}) {}",
                self.rng.u32(..4),
                self.block(Scope { loops: 0, ..scope }, depth)
            );
        }
        let counter = format!("i{}", scope.loops);
        let bound = if self.rng.u8(..4) == 0 { self.narrow(2, 0) } else { self.rng.u32(..5).to_string() };
        let body = self.block(Scope { loops: scope.loops + 1, ..scope }, depth);
        match self.rng.u8(..5) {
            0 => {
                format!("for (int {counter} = 3; {counter} >= 0; {counter} -= {}) {body}", self.rng.u32(1..3))
            }
            1 => format!(
                "begin : b{}\nint {counter};\n{counter} = 0;\nwhile ({counter} < {bound}) begin {counter}++; {body} end\nend",
                self.rng.u32(..)
            ),
            _ => format!("for (int {counter} = 0; {counter} < {bound}; {counter}++) {body}"),
        }
    }
}
