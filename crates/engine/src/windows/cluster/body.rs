//! Cuts the body of a cluster's loop out of the plan.

use netlist::{Net, Op, RegId, cone};
use rustc_hash::FxHashMap;

use crate::dag::Node;
use crate::fold::Store;
use crate::native::Body;
use crate::windows::column::Class;
use crate::windows::plan::{ClusterPlan, Plan};

/// Returns the body, the plan's node for each of its inputs, and that for each cell of its rows.
pub fn extract(plan: &Plan, cluster: &ClusterPlan) -> (Body, Vec<Net>, Vec<Net>) {
    let is_inside = |net: Net| net >= cluster.first;
    let registers: Vec<_> =
        cluster.members.iter().filter_map(|member| Some((member.net, member.next?))).collect();
    let shown: Vec<_> = cluster.shown.iter().copied().chain(cluster.alarm).collect();
    let roots = cluster.members.iter().flat_map(|member| plan.feeds(member)).chain(shown.iter().copied());
    let needed = cone(cluster.gate.index(), roots, |net| {
        plan.nodes[net.index()].op.operands().filter(move |_| is_inside(net))
    });

    let register_at: FxHashMap<_, _> =
        registers.iter().zip(0..).map(|(&(net, _), index)| (net, index)).collect();
    let mut body = Body::default();
    let mut inputs = Vec::new();
    let mut places = vec![Net(0); needed.len()];
    for net in (0..cluster.gate.0).map(Net).filter(|net| needed[net.index()]) {
        let node = plan.nodes[net.index()];
        let op = match (node.op, register_at.get(&net)) {
            (Op::Const(_), _) => node.op,
            (_, Some(&register)) => Op::Reg(RegId(register)),
            _ if is_inside(net) => node.op.map(|operand| places[operand.index()]),
            _ => {
                inputs.push(net);
                body.inputs.push((Class::of(node.width), plan.uniform[net.index()]));
                Op::Reg(RegId((registers.len() + inputs.len() - 1) as u32))
            }
        };
        places[net.index()] = body.push(Node { op, ..node });
    }
    let place = |net: Net| places[net.index()];
    body.next = registers.iter().map(|&(_, next)| place(next)).collect();
    body.shown = shown.iter().copied().map(place).collect();
    for store in cluster.members.iter().flat_map(|member| plan.stores_of(member.slot)) {
        // Behind a multiplexer, the address and the value are only computed when they are stored.
        let enable = place(store.enable);
        let [address, value] = [store.address, store.value].map(|net| {
            let node = Node { inner: 1, bits: u64::MAX, ..plan.nodes[net.index()] };
            let zero = body.push(Node { op: Op::Const(0), bits: 0, ..node });
            body.push(Node { op: Op::Mux(enable, place(net), zero), ..node })
        });
        body.stores.push(Store { memory: store.memory, enable, address, value });
    }
    (body, inputs, registers.iter().map(|&(register, _)| register).chain(shown).collect())
}
