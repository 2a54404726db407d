//! Finds the decisions whose answers go straight into a private attribute. To tell the other
//! players of such an answer would give the attribute away.

use rustc_hash::FxHashSet;

use crate::walk::Node;
use crate::{Expr, ExprKind, LocalId, Model, Site, Stmt, StmtKind};

#[derive(Default)]
pub struct Secrets {
    /// The names and holes whose values end there.
    pub locals: FxHashSet<LocalId>,
    pub steps: FxHashSet<Site>,
}

impl Secrets {
    pub(super) fn of(model: &Model) -> Self {
        let mut secrets = Self::default();
        let mut known = model
            .attributes
            .iter()
            .any(|it| it.is_private())
            .then_some(usize::MAX);
        while known.is_some_and(|known| known != secrets.locals.len()) {
            known = Some(secrets.locals.len());
            model.walk(&mut |_, node| {
                if let Node::Stmt(step) = node {
                    secrets.note(model, step);
                }
            });
        }
        secrets
    }

    fn note(&mut self, model: &Model, step: &Stmt) {
        let mut values: Vec<&Expr> = Vec::new();
        match &step.kind {
            StmtKind::Change { edits, .. } => {
                let private = edits
                    .iter()
                    .filter(|edit| model.attribute(edit.attribute).is_private());
                values.extend(private.map(|edit| &edit.value));
            }
            StmtKind::Let(local, value) | StmtKind::Assign { local, value, .. }
                if self.locals.contains(local) =>
            {
                values.push(value);
            }
            StmtKind::Do(call, _) => {
                let given = call.arguments.iter().zip(&model.phrase(call.phrase).holes);
                let secret = given.filter(|(_, hole)| self.locals.contains(&hole.local()));
                values.extend(secret.filter_map(|(argument, _)| argument.as_ref()));
                self.steps
                    .extend(self.locals.contains(&step.result()).then_some(step.site));
            }
            StmtKind::Choose { options, .. } => {
                let mut steps = options.iter().flat_map(|option| &option.body).peekable();
                if steps.peek().is_some() && steps.all(|step| is_private_change(model, step)) {
                    self.steps.insert(step.site);
                }
            }
            _ => {}
        }
        while let Some(value) = values.pop() {
            match &value.kind {
                ExprKind::Local(local) => _ = self.locals.insert(*local),
                ExprKind::Compute(_, left, right) => values.extend([&**left, right]),
                _ => self.steps.extend(value.chooser().map(|_| step.site)),
            }
        }
    }
}

fn is_private_change(model: &Model, step: &Stmt) -> bool {
    let StmtKind::Change { edits, .. } = &step.kind else {
        return false;
    };
    edits
        .iter()
        .all(|edit| model.attribute(edit.attribute).is_private())
}
