//! The moves that a search has tried, and what came of them.
//!
//! A move is not on offer in every deal, so it is judged by how often it was taken out of the
//! times that it could have been.

use evc_vm::Generator;

pub(super) type NodeId = usize;
pub(super) const ROOT: NodeId = 0;

/// How much the doubt about a move counts beside its mean value.
const EXPLORATION: f64 = 0.4;
/// The tree grows no further, which bounds its memory to some tens of megabytes.
const MAX_NODES: usize = 500_000;

pub(super) struct Tree(Vec<Node>);

#[derive(Default)]
struct Node {
    /// By the key of the option that leads to each.
    children: Vec<(u64, NodeId)>,
    visits: u32,
    /// How often its option was on offer.
    offers: u32,
    /// The sum of the values, for the seat that makes its move.
    total: f64,
}

impl Node {
    fn mean(&self) -> f64 {
        self.total / f64::from(self.visits.max(1))
    }

    /// The upper confidence bound. The logarithm is a whole number, and so the same everywhere.
    fn promise(&self) -> f64 {
        if self.visits == 0 {
            return f64::INFINITY;
        }
        let doubt = f64::from(self.offers.ilog2() + 1) / f64::from(self.visits);
        self.mean() + EXPLORATION * doubt.sqrt()
    }
}

impl Tree {
    pub fn new() -> Self {
        Self(vec![Node::default()])
    }

    /// Whether the moves after this one belong in the tree.
    pub fn may_branch(&self, node: NodeId, needed_visits: u32) -> bool {
        let node = &self.0[node];
        node.visits >= needed_visits && (self.0.len() < MAX_NODES || !node.children.is_empty())
    }

    /// The most promising of some options, which come with their keys, and its node.
    pub fn select(
        &mut self,
        parent: NodeId,
        options: &[(usize, u64)],
        random: &mut Generator,
    ) -> (NodeId, usize) {
        let mut best = (f64::NEG_INFINITY, ROOT, 0);
        // Of equals the first is taken, so the start is random.
        let (last, first) = options.split_at(random.below(options.len()));
        for &(option, key) in first.iter().chain(last) {
            let child = self
                .child(parent, key)
                .unwrap_or_else(|| self.add_child(parent, key));
            self.0[child].offers += 1;
            let promise = self.0[child].promise();
            if promise > best.0 {
                best = (promise, child, option);
            }
        }
        (best.1, best.2)
    }

    pub fn credit(&mut self, node: NodeId, value: f64) {
        self.0[node].visits += 1;
        self.0[node].total += value;
    }

    /// How often an option was tried, and its mean value.
    pub fn result_at_root(&self, key: u64) -> Option<(u32, f64)> {
        let node = &self.0[self.child(ROOT, key)?];
        (node.visits > 0).then(|| (node.visits, node.mean()))
    }

    /// How many more visits the most tried option has than the next.
    pub fn lead_at_root(&self) -> u32 {
        let (mut most, mut next) = (0, 0);
        for &(_, child) in &self.0[ROOT].children {
            let visits = self.0[child].visits;
            next = next.max(visits.min(most));
            most = most.max(visits);
        }
        most - next
    }

    fn child(&self, parent: NodeId, key: u64) -> Option<NodeId> {
        let found = self.0[parent].children.iter().find(|child| child.0 == key);
        found.map(|&(_, child)| child)
    }

    fn add_child(&mut self, parent: NodeId, key: u64) -> NodeId {
        let child = self.0.len();
        self.0.push(Node::default());
        self.0[parent].children.push((key, child));
        child
    }
}
