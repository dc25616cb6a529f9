//! What a front end elaborates into: one flat design, with every name resolved and every width known.

mod expr;
mod places;
mod stmt;
mod walk;

pub use expr::{BinaryOp, Call, Expr, ExprKind, Extent, Index, Native, Select, UnaryOp, Word};
use netlist::{Bits, Direction, Words};
use source::Span;
pub use stmt::{Arm, Block, Case, Jump, Label, Pattern, Place, Stmt, StmtKind, Target};
pub use walk::each_statement;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VarId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(pub u32);

impl VarId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl FunctionId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A design with its hierarchy flattened. The port of an instance is a variable of its own, and is connected by
/// a [`ProcessKind::Continuous`] process, or by an [`Alias`] if it is `inout`.
#[derive(Clone, Debug, Default)]
pub struct Design {
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    /// In source order, which settles who wins when two of them write one register on one edge.
    pub processes: Vec<Process>,
    pub aliases: Vec<Alias>,
    /// Those of the top module.
    pub ports: Vec<Port>,
    pub spent: crate::front_end::Spent,
    pub presets: Presets,
}

/// Which resets give a register with no initial value its value at power-up. That depends on the FPGA's maker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presets {
    /// It starts at 0.
    #[default]
    None,
    /// Intel's flip-flops can only be cleared, so Quartus stores a bit with an asynchronous set inverted.
    Asynchronous,
    /// Xilinx's flip-flops have a set input of either kind, and start at 1 if it is in use.
    All,
}

impl Design {
    pub fn add_variable(&mut self, variable: Variable) -> VarId {
        self.variables.push(variable);
        VarId(self.variables.len() as u32 - 1)
    }

    /// A function that calls itself is added with an empty body, which is filled in afterwards.
    pub fn add_function(&mut self, function: Function) -> FunctionId {
        self.functions.push(function);
        FunctionId(self.functions.len() as u32 - 1)
    }

    /// The call of a new function, which works out each argument once however often it is used. `build` takes the
    /// reads of the arguments, and gives the result and what is assigned on return.
    pub fn made_up_call(
        &mut self,
        arguments: Vec<Expr>,
        span: Span,
        build: impl FnOnce(&[Expr]) -> (Expr, Vec<(Target, Expr)>),
    ) -> Expr {
        let local = |width| Variable { kind: VariableKind::Local, ..Variable::new("operand", width, span) };
        let inputs: Vec<_> = arguments.iter().map(|value| self.add_variable(local(value.width))).collect();
        let (value, outputs) = build(&inputs.iter().map(|&input| self.read(input, span)).collect::<Vec<_>>());
        let (width, result) = (value.width, self.add_variable(local(value.width)));
        let function = self.add_function(Function {
            name: "operator".into(),
            span,
            locals: [&inputs[..], &[result]].concat(),
            inputs,
            result: Some(result),
            body: vec![Stmt::set(result, value, span)],
        });
        Expr::new(ExprKind::Call(Box::new(Call { function, arguments, outputs })), width, span)
    }

    /// Adds a continuous assignment.
    pub fn connect(&mut self, target: Target, value: Expr, span: Span) {
        let body = vec![Stmt::assign(target, value, span)];
        self.processes.push(Process { kind: ProcessKind::Continuous, body, span });
    }

    pub fn variable(&self, id: VarId) -> &Variable {
        &self.variables[id.index()]
    }

    pub fn variable_ids(&self) -> impl Iterator<Item = VarId> + use<> {
        (0..self.variables.len() as u32).map(VarId)
    }

    pub fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id.index()]
    }

    /// The whole value of a variable.
    pub fn read(&self, id: VarId, span: Span) -> Expr {
        Expr::new(ExprKind::Read(Word::whole(id)), self.variable(id).width_below(0), span)
    }

    /// The number of bits that an assignment to `place` writes.
    pub fn width(&self, place: &Place) -> u32 {
        let word = || self.variable(place.word.variable).width_below(place.word.indices.len());
        place.selects.last().map_or_else(word, Select::width)
    }
}

/// A net or a variable. The two are not told apart: what drives it decides what it becomes.
#[derive(Clone, Debug)]
pub struct Variable {
    /// Its path from the top: `cpu.pc`.
    pub name: String,
    pub span: Span,
    pub kind: VariableKind,
    /// Of one word: all packed dimensions together.
    pub width: u32,
    /// The lowest index and the length of each unpacked dimension, outermost first. Words are numbered row
    /// by row from the lowest indices, whichever way the source declares the range.
    pub dimensions: Vec<(i64, usize)>,
    /// The left and the right index of a word, if it is declared as a plain vector.
    pub range: Option<(i64, i64)>,
    /// Every word's value before the initial processes run; without it, 0. An initial process that assigns
    /// the variable does the same job.
    pub init: Option<Words>,
    /// The names of its values, if it is an enumeration.
    pub variants: Vec<(String, Bits)>,
    /// Whether a person reads a word as a signed number. The logic does not depend on it.
    pub signed: bool,
    pub resolution: Resolution,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    /// Listed in the netlist's signals.
    Signal,
    /// Like a signal, but not listed: a loop's own counter, a variable that a front end makes up.
    Hidden,
    /// Belongs to a function, and is in its [`Function::locals`].
    Local,
    /// Always its `init`, which constant expressions may read: a parameter that is an array.
    Constant,
}

/// How the drivers of one bit combine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Resolution {
    /// At most one should drive at a time. With none, the bit reads 0.
    #[default]
    Single,
    /// The same, but with none the bit reads 1.
    PullUp,
    WiredAnd,
    WiredOr,
}

impl Variable {
    /// A signal of one word that starts at 0.
    pub fn new(name: impl Into<String>, width: u32, span: Span) -> Variable {
        Variable {
            name: name.into(),
            span,
            kind: VariableKind::Signal,
            width,
            dimensions: Vec::new(),
            range: None,
            init: None,
            variants: Vec::new(),
            signed: false,
            resolution: Resolution::Single,
        }
    }

    /// Its name without the path to it.
    pub fn short_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    /// The bits of all its words.
    pub(crate) fn bits(&self) -> u64 {
        u64::from(self.width) * self.words_below(0) as u64
    }

    /// The number of words that are left to choose from after so many indices.
    pub fn words_below(&self, indices: usize) -> usize {
        self.dimensions[indices..].iter().map(|&(_, length)| length).product()
    }

    /// The width of what so many indices name.
    pub fn width_below(&self, indices: usize) -> u32 {
        self.width * self.words_below(indices) as u32
    }
}

/// A function or a task. Its body may also read and write the design's other variables.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub span: Span,
    /// All of its own variables, `inputs` and `result` included. Each call starts them afresh from their `init`.
    pub locals: Vec<VarId>,
    /// Those that take the call's arguments, in order.
    pub inputs: Vec<VarId>,
    /// The one whose last value is the value of the call.
    pub result: Option<VarId>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Process {
    pub kind: ProcessKind,
    pub body: Block,
    /// Its head, such as `always @(posedge clk)`, which warnings point at.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ProcessKind {
    /// `assign`, a gate or a port connection. The body is one assignment.
    Continuous,
    /// Runs whenever anything that it reads changes. The list that the source gives, if it gives one, only
    /// serves to warn of what it lacks.
    Combinational { sensitivity: Option<Vec<VarId>> },
    /// Runs at each of one or more edges. Which are clocks and which are asynchronous sets and resets is worked
    /// out from the body.
    Clocked(Vec<Edge>),
    /// The source has said which edges are clocks. The body is one statement for what happens at each of them, and
    /// a last one for what happens by level at all times: asynchronous sets and resets, and plain logic.
    Split(Vec<Edge>),
    /// Runs once, while the design is built, and gives variables their power-up values.
    Initial,
}

#[derive(Clone, Debug)]
pub struct Edge {
    /// One bit.
    pub signal: Expr,
    pub rising: bool,
}

/// Makes a variable another name for some bits, in both directions: the `inout` port of an instance.
#[derive(Clone, Debug)]
pub struct Alias {
    pub variable: VarId,
    /// As wide as the variable, with constant indices.
    pub target: Target,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Port {
    pub name: String,
    pub span: Span,
    pub direction: Direction,
    /// The port is its whole value.
    pub variable: VarId,
    /// The declared indices of the highest and the lowest bit. A scalar has none.
    pub range: Option<(i64, i64)>,
}
