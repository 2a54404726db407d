//! The steps that a verb is given. They are written out wherever the verb runs them.

use evc_model::walk::Node;
use evc_model::*;

use super::emitter::Emitter;

#[derive(Clone)]
pub(super) struct Closure<'a> {
    pub steps: &'a [Stmt],
    /// How many exits there were where they were written.
    pub exits: usize,
    /// The verbs that they were written in.
    pub inlined: Vec<PhraseId>,
}

impl<'a> Emitter<'a, '_> {
    pub fn bind_steps(&mut self, verb: &Phrase, hole: &Hole, argument: Option<&'a Expr>) {
        let steps = match argument.map(|argument| &argument.kind) {
            Some(ExprKind::Steps(steps)) => steps.as_slice(),
            _ => &[],
        };
        let mut closure = Closure {
            steps,
            exits: self.exits.len(),
            inlined: self.inlined.clone(),
        };
        if let [only] = steps
            && let StmtKind::RunSteps(passed_on) = only.kind
            && let Some(known) = self.steps.get(&passed_on)
        {
            closure = known.clone();
        } else if (self.closures_in(steps.iter().map(Node::Stmt)).iter())
            .any(|(local, _)| *local == hole.local())
        {
            self.refuse_recursion(verb);
            closure.steps = &[];
        }
        self.steps.insert(hole.local(), closure);
    }

    pub fn refuse_recursion(&mut self, verb: &Phrase) {
        let name = &verb.name;
        let message = format!("`{name}` takes steps, so it cannot be used inside itself");
        (self.generator).report(Diagnostic::error(Code::Cycle, self.site, message));
    }

    pub fn run_steps(&mut self, local: LocalId) {
        let Some(closure) = self.steps.get(&local).cloned() else {
            return;
        };
        // They may use the very verb that runs them.
        let (locals, steps) = (self.locals.clone(), self.steps.clone());
        let inlined = std::mem::replace(&mut self.inlined, closure.inlined);
        let inner_exits = self.exits.split_off(closure.exits.min(self.exits.len()));
        self.block(closure.steps);
        self.exits.extend(inner_exits);
        (self.locals, self.steps, self.inlined) = (locals, steps, inlined);
    }

    /// All that the nodes run, and all that those run in turn.
    pub fn closures_in(
        &self,
        roots: impl IntoIterator<Item = Node<'a>>,
    ) -> Vec<(LocalId, Closure<'a>)> {
        let mut found: Vec<(LocalId, Closure<'a>)> = Vec::new();
        let mut pending: Vec<Node<'a>> = roots.into_iter().collect();
        while let Some(root) = pending.pop() {
            root.walk(&mut |node| {
                if let Node::Stmt(step) = node
                    && let StmtKind::RunSteps(local) = step.kind
                    && found.iter().all(|(known, _)| *known != local)
                    && let Some(closure) = self.steps.get(&local)
                {
                    pending.extend(closure.steps.iter().map(Node::Stmt));
                    found.push((local, closure.clone()));
                }
            });
        }
        found
    }
}
