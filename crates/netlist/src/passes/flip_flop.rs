//! The registers that counters are pieced together from.

use crate::{Graph, Net, Register, Trigger, Write};

/// One bit with one clocked write.
pub(super) struct FlipFlop {
    pub clock: Net,
    pub enable: Net,
    pub value: Net,
    /// An asynchronous reset, and whether it sets the bit.
    pub reset: Option<(Net, bool)>,
}

impl FlipFlop {
    pub fn of(graph: &Graph, register: &Register) -> Option<FlipFlop> {
        let (write, reset) = match register.writes[..] {
            _ if register.init.width() > 1 => return None,
            [write] => (write, None),
            [write, Write { trigger: Trigger::Level, enable, value }] => {
                (write, Some((enable, !graph.value(value)?.is_zero())))
            }
            _ => return None,
        };
        let Write { trigger: Trigger::Rise(clock), enable, value } = write else { return None };
        Some(FlipFlop { clock, enable, value, reset })
    }
}
