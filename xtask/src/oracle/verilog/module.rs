//! Random modules and their inputs. They have no races, and so mean the same to synthesis as to an event simulator.

use fastrand::Rng;
use netlist::Bits;

use super::expression::{Generator, Variable, value};
use super::statement::Scope;
use crate::oracle::Module;

const ROUNDS: usize = 12;
/// Ends the lines that keep a variable from being `x`.
pub const FIRST_VALUE: &str = "// first value";

struct Builder {
    generator: Generator,
    inputs: Vec<Variable>,
    outputs: Vec<Variable>,
    body: String,
    /// The modules that it instantiates.
    children: String,
}

pub fn random(seed: u64) -> Module {
    let mut rng = Rng::with_seed(seed);
    let inputs: Vec<_> = (0..5).map(|at| Variable::random(&mut rng, format!("a{at}"))).collect();
    let generator = Generator { rng, readable: inputs.clone(), functions: Vec::new() };
    let mut builder =
        Builder { generator, inputs, outputs: Vec::new(), body: String::new(), children: String::new() };
    let (name, is_clocked) = (format!("random{seed}"), seed % 8 >= 5);
    if builder.generator.rng.bool() {
        builder.functions();
    }
    match seed % 8 {
        0 | 1 => builder.expressions(),
        2 => builder.constants(),
        3 => builder.combinational(),
        4 => builder.hierarchy(&name),
        5 | 6 => builder.clocked(),
        _ => builder.domains(),
    }

    let inputs = builder.inputs.iter().map(|input| format!(",\n    input {}", input.declaration()));
    let outputs =
        builder.outputs.iter().map(|output| format!(",\n    output logic {}", output.declaration()));
    let ports: String = inputs.chain(outputs).collect();
    let text = format!(
        "module {name}(input clk, input reset{ports});\n{}endmodule\n{}",
        builder.body, builder.children
    );
    let outputs = builder.outputs.iter().map(|output| output.name.clone()).collect();
    Module { name, text, outputs, steps: builder.steps(is_clocked) }
}

impl Builder {
    /// Functions of their arguments alone. The second may call the first.
    fn functions(&mut self) {
        let outside = std::mem::take(&mut self.generator.readable);
        for result in self.variables("f", 2) {
            let (arguments, locals) = (self.variables("x", 2), self.variables("v", 1));
            self.generator.readable.clone_from(&arguments);
            let statements = self.straight(locals.clone(), 2);
            let [result_type, a, b, local] =
                [&result, &arguments[0], &arguments[1], &locals[0]].map(Variable::declaration);
            let (name, value) = (result.name, self.generator.expression(2));
            self.body +=
                &format!("function automatic {result_type}(input {a}, input {b});\nlogic {local};\n");
            self.body += &format!("{statements}\n{name} = {value};\nendfunction\n");
            self.generator.functions.push(name);
        }
        self.generator.readable = outside;
    }

    /// Instances whose ports and parameters differ in width and sign from what they are given.
    fn hierarchy(&mut self, name: &str) {
        let outputs = self.outputs(3);
        let (inputs, results, typed) =
            (self.variables("i", 2), self.variables("o", 2), self.variables("p", 1));
        let mut inside = Generator {
            rng: self.generator.rng.fork(),
            readable: [&inputs[..], &typed].concat(),
            functions: Vec::new(),
        };
        let [i0, i1, o0, o1, p0] =
            [&inputs[0], &inputs[1], &results[0], &results[1], &typed[0]].map(Variable::declaration);
        let (first, second, third) = (inside.expression(2), inside.expression(2), inside.expression(1));
        self.children = format!(
            "module {name}_child #(parameter {p0} = 0, parameter p1 = 0, parameter n = 0)\n\
             (input {i0}, input {i1}, output {o0}, output {o1});\n\
             if (n % 2) assign o0 = {first}; else assign o0 = {second} + p1;\nassign o1 = {third} * p1;\nendmodule\n"
        );
        let links = self.variables("w", 1);
        self.body += &format!("wire {};\n", links[0].declaration());
        for (at, pair) in [[&links[0], &outputs[0]], [&outputs[1], &outputs[2]]].into_iter().enumerate() {
            let generator = &mut self.generator;
            let (p0, p1) = (generator.literal(), generator.literal());
            // Icarus works an expression out by itself before it sizes it to the port, so these have no operators.
            let [i0, i1] = [(); 2].map(|()| generator.expression(0));
            self.body += &format!(
                "{name}_child #({p0}, {p1}, {at}) u{at}({i0}, {i1}, {}, {});\n",
                pair[0].name, pair[1].name
            );
            generator.readable.extend(pair.map(Variable::clone));
        }
    }

    /// Blocks on both edges and on a divided clock, which read each other through combinational logic.
    fn domains(&mut self) {
        let outputs = self.outputs(5);
        let (registers, mixed) = outputs.split_at(4);
        let power_up = self.defaults(registers, "=", Generator::literal);
        self.body +=
            &format!("initial begin\n{power_up}end\nlogic half = 0;\nalways @(posedge clk) half <= !half;\n");
        self.generator.readable.extend_from_slice(registers);
        let statements = self.straight(mixed.to_vec(), 2);
        self.body += &format!("always @(reset, a0, a1, a2, a3, a4, y0, y1, y2, y3) {statements}\n");
        for (at, edge) in
            ["posedge clk", "posedge clk", "negedge clk", "posedge half"].into_iter().enumerate()
        {
            // A simulator lets the divided clock race with the logic that follows the other registers.
            self.generator.readable.retain(|variable| at < 3 || variable.name != mixed[0].name);
            let statements =
                self.generator.block(Scope { targets: &[(registers[at].clone(), "<=")], loops: 0 }, 2);
            // Nor is it an edge when the clock goes from `x` to 0.
            self.body += &format!("always @({edge}) if (!reset && half) {statements}\n");
        }
    }

    fn expressions(&mut self) {
        for output in self.outputs(8) {
            let depth = self.generator.rng.u32(1..=4);
            self.body += &format!("assign {} = {};\n", output.name, self.generator.expression(depth));
        }
    }

    /// Parameters and an initial block, which are worked out while the design is built.
    fn constants(&mut self) {
        self.generator.readable = self.variables("p", 4);
        for parameter in self.generator.readable.clone() {
            self.body += &format!("localparam {} = {};\n", parameter.declaration(), self.generator.literal());
        }
        let outputs = self.outputs(7);
        for (at, output) in outputs[3..].iter().enumerate() {
            let value = self.generator.expression(3);
            self.body += &format!("localparam q{at} = {value};\nassign {} = q{at};\n", output.name);
        }
        let statements = self.with_scratch(&outputs[..3]);
        self.body += &format!("initial {statements}\n");
    }

    fn combinational(&mut self) {
        let outputs = self.outputs(5);
        let statements = self.with_scratch(&outputs[..3]);
        // The outer condition makes latches. It is an input, so that it has no glitches.
        let gate = if self.generator.rng.u8(..4) == 0 { "if (!reset) " } else { "" };
        self.body += &format!("always @(reset, a0, a1, a2, a3, a4) {gate}{statements}\n");
        self.generator.readable.retain(|variable| variable.dimensions.is_empty());
        let statements = self.straight(outputs[3..].to_vec(), 2);
        self.body += &format!("always @(reset, a0, a1, a2, a3, a4, y0, y1, y2) {statements}\n");
    }

    fn clocked(&mut self) {
        let (registers, scratch) = (self.outputs(4), self.variables("t", 2));
        let depth = self.generator.pick(&[3, 4, 20]);
        let memory = self.array("memory", depth);
        self.generator.readable.extend(registers.iter().chain([&memory]).cloned());
        let mut targets: Vec<_> = registers.iter().map(|register| (register.clone(), "<=")).collect();
        let second = targets.split_off(3);
        let other = self.generator.block(Scope { targets: &second, loops: 0 }, 2);
        self.body += &format!("always @(posedge clk) {other}\n");

        // Only the block that assigns them with `=` reads these.
        let mut own = vec![self.array("own", 3)];
        scratch.iter().for_each(|variable| self.body += &format!("logic {};\n", variable.declaration()));
        own.extend(scratch);
        let all: Vec<_> = registers.iter().chain(&own).chain([&memory]).cloned().collect();
        let power_up = self.defaults(&all, "=", Generator::literal);
        self.body += &format!("initial begin\n{power_up}end\n");
        self.generator.readable.extend(own.iter().cloned());
        targets.push((memory.clone(), "<="));
        targets.extend(own.into_iter().map(|variable| (variable, "=")));

        let statements = self.generator.block(Scope { targets: &targets, loops: 0 }, 3);
        let mut cleared = registers[..2].to_vec();
        cleared.extend((self.generator.rng.u8(..4) == 0).then_some(memory));
        let clear = self.defaults(&cleared, "<=", Generator::literal);
        let edges = self.generator.pick(&["posedge clk", "posedge clk, posedge reset"]);
        self.body += &format!("always @({edges})\nif (reset) begin\n{clear}end else {statements}\n");
    }

    fn with_scratch(&mut self, outputs: &[Variable]) -> String {
        let scratch = self.array("scratch", 3);
        self.straight([outputs, &[scratch]].concat(), 3)
    }

    /// Blocking assignments to variables that all get a value first.
    fn straight(&mut self, variables: Vec<Variable>, depth: u32) -> String {
        let defaults = self.defaults(&variables, "=", |generator| generator.expression(0));
        self.generator.readable.extend(variables.iter().cloned());
        let targets: Vec<_> = variables.into_iter().map(|variable| (variable, "=")).collect();
        format!(
            "begin\n{defaults}{}\nend",
            self.generator.block(Scope { targets: &targets, loops: 0 }, depth)
        )
    }

    fn defaults(
        &mut self,
        variables: &[Variable],
        operator: &str,
        value: fn(&mut Generator) -> String,
    ) -> String {
        let words = variables.iter().flat_map(Variable::words);
        words
            .map(|word| format!("{word} {operator} {}; {FIRST_VALUE}\n", value(&mut self.generator)))
            .collect()
    }

    fn array(&mut self, name: &str, depth: u32) -> Variable {
        let mut array = Variable::random(&mut self.generator.rng, name.to_owned());
        let rng = &mut self.generator.rng;
        array.dimensions.push((if rng.u8(..3) == 0 { rng.i32(-3..6) } else { 0 }, depth));
        array.dimensions.extend((rng.u8(..4) == 0).then(|| (rng.i32(0..2), rng.u32(2..4))));
        self.body += &format!("logic {};\n", array.declaration());
        array
    }

    fn variables(&mut self, prefix: &str, count: usize) -> Vec<Variable> {
        (0..count).map(|at| Variable::random(&mut self.generator.rng, format!("{prefix}{at}"))).collect()
    }

    fn outputs(&mut self, count: usize) -> Vec<Variable> {
        self.outputs = self.variables("y", count);
        self.outputs.clone()
    }

    /// Data, the reset and the clock each change at instants of their own.
    fn steps(&mut self, is_clocked: bool) -> Vec<Vec<(String, Bits)>> {
        let rng = &mut self.generator.rng;
        let bit = |name: &str, level: bool| (name.to_owned(), Bits::from(level));
        let mut steps = Vec::new();
        for round in 0..ROUNDS {
            let data = self.inputs.iter().map(|input| (input.name.clone(), value(rng, input.width)));
            steps.push(
                data.chain(
                    (round == 0).then(|| [bit("clk", false), bit("reset", false)]).into_iter().flatten(),
                )
                .collect(),
            );
            steps.push(vec![bit("reset", rng.u8(..6) == 0)]);
            steps.extend(
                [true, false].into_iter().filter(|_| is_clocked).map(|level| vec![bit("clk", level)]),
            );
        }
        steps
    }
}
