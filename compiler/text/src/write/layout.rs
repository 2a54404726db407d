//! Which steps may have a sentence or a line to themselves.

use evc_model::walk::Node;
use evc_model::*;

use super::writer::Writer;
use crate::plan::*;
use crate::voice::Idiom;

impl Writer<'_> {
    /// Whether it names anything but a target that has not been spoken of yet.
    pub(super) fn speaks_of_earlier(&self, step: &Stmt) -> bool {
        let is_wanted =
            self.model.style.has_a_sentence_for_each_step || !self.voice.forms().is_empty();
        let is_own = |local: &LocalId| {
            self.locals.targets.contains_key(local) || local.is_of_a_player_in_a_step()
        };
        is_wanted
            && (self
                .model
                .names_from_outside(&[Node::Stmt(step)])
                .keys()
                .flatten())
            .any(|it| !is_own(it))
    }

    pub(super) fn has_a_line(&self, step: &Stmt, act: &Act) -> bool {
        let is_plain = |it: &Statement| it.mood == Mood::Order && it.multipliers.is_empty();
        matches!(&step.kind, StmtKind::Do(call, _)
            if self.form_of_verb(call).is_some_and(|form| form.is_a_line)
                && call.arguments.iter().flatten().all(|it| it.constant().is_some()))
            && act.statements.iter().all(is_plain)
    }

    /// "+2 Actions", "+1 Buy": a step for each gain, if the style has words for all of them.
    pub(super) fn as_lines(&self, act: &Act) -> Option<Vec<Step>> {
        let ([statement], None, None) = (&act.statements[..], &act.until, &act.name) else {
            return None;
        };
        let Predicate::GainsOrLoses(changes) = &statement.predicate else {
            return None;
        };
        (statement.mood == Mood::Order && statement.multipliers.is_empty()).then_some(())?;
        let line = |change: &Change| {
            let form = self.form(Idiom::Gain(change.attribute))?;
            let predicate = Predicate::GainsOrLoses(vec![change.clone()]);
            (change.amount.is_figure() && !change.is_loss).then(|| {
                Step::Act(Act {
                    is_a_line: form.is_a_line,
                    ..Statement {
                        predicate,
                        ..statement.clone()
                    }
                    .into()
                })
            })
        };
        changes.iter().map(line).collect()
    }
}
