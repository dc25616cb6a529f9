//! System functions.

use netlist::{Binary, Bits};
use process::{self as ir, BinaryOp};
use source::Span;
use source::codes::verilog::{BAD_CONNECTION, UNSUPPORTED};

use super::Operand;
use super::folding::{int, slice, string_constant, text_of};
use super::operators::bit;
use super::reals::{Native, bits, native, real, whole};
use crate::elaborate::types::{Shape, Type};
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::syntax as ast;

/// A function of reals, with its name and how many arguments it takes.
fn mathematical(name: &str) -> Option<(&'static str, usize, Native)> {
    macro_rules! table {
        ($($name:literal $method:ident $($second:literal)?,)*) => {
            match name {
                $($name => Some(($name, 1 $(+ $second)?, |x, _| bits(real(&x[0]).$method($(real(&x[$second]))?)))),)*
                _ => None,
            }
        };
    }
    table! {
        "$ln" ln, "$log10" log10, "$exp" exp, "$sqrt" sqrt, "$floor" floor, "$ceil" ceil,
        "$sin" sin, "$cos" cos, "$tan" tan, "$asin" asin, "$acos" acos, "$atan" atan,
        "$sinh" sinh, "$cosh" cosh, "$tanh" tanh, "$asinh" asinh, "$acosh" acosh, "$atanh" atanh,
        "$pow" powf 1, "$atan2" atan2 1, "$hypot" hypot 1,
    }
}

fn clog2(arguments: &[Bits], width: u32) -> Bits {
    let value = &arguments[0];
    let below =
        if value.is_zero() { value.clone() } else { value.binary(Binary::Sub, &Bits::new(value.width(), 1)) };
    Bits::new(width, below.significant().into())
}

/// The number of set bits among `width` from `low` up, summed in a tree.
fn count_ones(value: &ir::Expr, low: u32, width: u32) -> ir::Expr {
    if width == 1 {
        return slice(value.clone(), low, 1);
    }
    let half = |low, part| count_ones(value, low, part).resize(width.ilog2() + 1, false);
    ir::Expr::binary(
        BinaryOp::Add,
        half(low, width / 2),
        half(low + width / 2, width - width / 2),
        value.span,
    )
}

impl<'a> Elaborator<'a> {
    pub(super) fn system_function(
        &mut self,
        name: &str,
        syntax: &'a [ast::Argument],
        span: Span,
    ) -> Built<Operand> {
        let arguments: Vec<_> = syntax.iter().filter_map(|argument| argument.value.as_ref()).collect();
        let (value, ty) = match (name, &arguments[..]) {
            ("$signed" | "$unsigned", [value]) => return self.with_sign(value, name == "$signed", span),
            ("$sformatf", [_, ..]) => {
                return Ok(string_constant(self.format(syntax, span)?.as_bytes(), span));
            }
            // What is written to a file is dropped, like all other output.
            ("$fopen", [_]) => int(0, span),
            ("$fopen", [_, ast::Expr { kind: ast::ExprKind::String { bytes, .. }, .. }])
                if matches!(bytes.first(), Some(b'w' | b'a')) =>
            {
                int(0, span)
            }
            ("$isunknown", [_]) => return Ok(bit(ir::Expr::constant(false.into(), span))),
            ("$bits", [value]) => int(self.type_of(value)?.width.into(), span),
            ("$size" | "$left" | "$right" | "$low" | "$high" | "$increment", [array, rest @ ..])
                if rest.len() < 2 =>
            {
                int(self.bound(name, array, rest.first().copied())?, span)
            }
            ("$unpacked_dimensions", [array]) => int(self.type_of(array)?.word().1.len() as i64, span),
            ("$dimensions", [array]) => {
                let types = std::iter::successors(Some(self.type_of(array)?), |ty| Some(ty.dimension().0));
                int(types.take_while(|ty| !matches!(ty.shape, Shape::Scalar)).count() as i64, span)
            }
            ("$clog2", [value]) => {
                (native("$clog2", clog2, vec![self.whole_number(value)?.0], 32, span), Type::INT)
            }
            ("$countones" | "$onehot" | "$onehot0", [value]) => self.population(name, value, span)?,
            ("$itor", [value]) => (self.assigned(value, &Type::REAL)?, Type::REAL),
            ("$rtoi", [value]) => {
                let truncate: Native = |x, width| whole(real(&x[0]).trunc(), width);
                (native("$rtoi", truncate, vec![self.assigned(value, &Type::REAL)?], 32, span), Type::INT)
            }
            ("$realtobits", [value]) => (self.assigned(value, &Type::REAL)?, Type::vector(64, false)),
            ("$bitstoreal", [value]) => (self.assigned(value, &Type::vector(64, false))?, Type::REAL),
            ("$random" | "$urandom" | "$urandom_range", _) => {
                let help =
                    "make random numbers with a linear-feedback shift register, or sample a fast counter";
                return self.fail(&UNSUPPORTED, span, format!("`{name}` cannot be made into hardware"), help);
            }
            _ => match mathematical(name) {
                Some((name, count, function)) if count == arguments.len() => {
                    let arguments = self.all(arguments, |this, value| this.assigned(value, &Type::REAL))?;
                    (native(name, function, arguments, 64, span), Type::REAL)
                }
                _ => {
                    return self.unsupported(span, &format!("`{name}` with {} argument(s)", arguments.len()));
                }
            },
        };
        Ok(Operand::leaf(ir::Expr { span, ..value }, ty))
    }

    fn bound(&mut self, name: &str, array: &'a ast::Expr, dimension: Option<&'a ast::Expr>) -> Built<i64> {
        let mut ty = self.type_of(array)?;
        for _ in 1..dimension.map_or(Ok(1), |dimension| self.count(dimension))? {
            ty = ty.dimension().0;
            if matches!(ty.shape, Shape::Scalar) {
                return self.fail(
                    &BAD_CONNECTION,
                    array.span,
                    "this has fewer dimensions",
                    "they count from 1",
                );
            }
        }
        let range = ty.dimension().1;
        Ok(match name {
            "$size" => range.length() as i64,
            "$left" => range.left,
            "$right" => range.right,
            "$low" => range.low(),
            "$high" => range.high(),
            _ if range.ascends() => -1,
            _ => 1,
        })
    }

    fn population(&mut self, name: &str, value: &'a ast::Expr, span: Span) -> Built<(ir::Expr, Type)> {
        let (value, _) = self.bits(value)?;
        self.spend(4 * u64::from(value.width), span)?;
        let count = self.shared(value, |value| count_ones(value, 0, value.width)).resize(32, false);
        Ok(match name {
            "$onehot" => (ir::Expr::binary(BinaryOp::Eq, count, int(1, span).0, span), Type::BIT),
            "$onehot0" => {
                (ir::Expr::binary(BinaryOp::Lt { signed: false }, count, int(2, span).0, span), Type::BIT)
            }
            _ => (count, Type::INT),
        })
    }

    /// The text that `$sformatf` makes of a format and constants.
    pub(in crate::elaborate) fn format(
        &mut self,
        arguments: &'a [ast::Argument],
        span: Span,
    ) -> Built<String> {
        let values =
            self.all(arguments.iter().filter_map(|argument| argument.value.as_ref()), |this, argument| {
                let (value, ty) = this.value(argument)?;
                Ok((this.evaluate(&value)?, ty))
            })?;
        let mut values = values.into_iter();
        let text = |value: &Bits| String::from_utf8_lossy(&text_of(value)).into_owned();
        let format = values.next().map(|(format, _)| text(&format)).unwrap_or_default();
        let (mut out, mut rest) = (String::new(), &format[..]);
        while let Some((before, after)) = rest.split_once('%') {
            let (size, after) = after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
            let mut letters = after.chars();
            let letter = letters.next().unwrap_or('%').to_ascii_lowercase();
            rest = letters.as_str();
            out.push_str(before);
            if matches!(letter, '%' | 'm') {
                out.push_str(if letter == '%' { "%" } else { &self.at(self.scope).path });
                continue;
            }
            let Some((value, ty)) = values.next() else {
                return self.fail(&BAD_CONNECTION, span, "a value is missing", "give one for each `%`");
            };
            let write = |value: &Bits| match letter {
                _ if ty.is_real() => real(value).to_string(),
                's' | 'c' => text(value),
                'b' => value.to_big().to_str_radix(2),
                'o' => value.to_big().to_str_radix(8),
                'h' | 'x' => value.to_big().to_str_radix(16),
                _ => value
                    .to_i64()
                    .filter(|_| ty.signed)
                    .map_or_else(|| value.to_big().to_string(), |number| number.to_string()),
            };
            // With no size, a number takes the room of the largest value of its type.
            let largest = || if letter == 's' { 0 } else { write(&Bits::ones(ty.width)).len() };
            let zeros = !matches!(letter, 'd' | 's') || size.starts_with('0');
            let size = size.parse::<u8>().map_or_else(|_| largest(), usize::from);
            let digits = write(&value);
            out.extend(std::iter::repeat_n(if zeros { '0' } else { ' ' }, size.saturating_sub(digits.len())));
            out.push_str(&digits);
        }
        out.push_str(rest);
        self.check_width(out.len() as u64 * 8, span).map(|_| out)
    }
}
