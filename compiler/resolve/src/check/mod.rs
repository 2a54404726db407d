//! Refuses what has been understood, but can never work.

mod cycles;
mod declarations;
mod goal_names;
mod idle;
mod play;
mod satisfiable;
mod targets;
mod unique;
mod unused;

use evc_model::walk::Portion;
use evc_model::{Diagnostic, Model, Sources, Usage};

pub use self::cycles::check as cycles;

/// What can be told of the rules, of a card or of a test without a look at any other card.
pub fn alone<'a>(
    model: &'a Model,
    portion: Portion<'a>,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) {
    // They would find fault with whatever uses a rule that has a mistake.
    if model.lost.touches_the_rules() {
        return;
    }
    declarations::check(model, portion, diagnostics);
    targets::check(model, portion, diagnostics);
    idle::check(model, portion, sources, diagnostics);
}

/// What can be told only of the whole set. If it is not `complete`, a line that could not be read
/// may be the very one that uses or satisfies something.
pub fn together(
    (model, usage): (&Model, &Usage),
    is_complete: bool,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) {
    unique::check(model, diagnostics);
    if model.lost.touches_the_rules() {
        return;
    }
    goal_names::check(model, diagnostics);
    cycles::check(model, usage, diagnostics);
    if is_complete {
        play::check(model, usage, diagnostics);
        satisfiable::check(model, usage, sources, diagnostics);
        unused::check(model, usage, sources, diagnostics);
    }
}
