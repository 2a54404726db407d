//! The checks that need the whole game.

mod cycles;
mod goal_names;
mod idle;
mod satisfiable;
mod targets;
mod unique;
mod unused;

use evc_model::{Diagnostic, Model, Sources, Usage};

pub fn check(model: &Model, usage: &Usage, sources: &Sources, diagnostics: &mut Vec<Diagnostic>) {
    // A line that could not be read may be the very one that uses or satisfies something.
    let is_complete = !diagnostics.iter().any(Diagnostic::is_error);
    unique::check(model, diagnostics);
    goal_names::check(model, diagnostics);
    targets::check(model, diagnostics);
    idle::check(model, sources, diagnostics);
    cycles::check(model, usage, diagnostics);
    satisfiable::check(model, usage, sources, diagnostics);
    if is_complete {
        unused::check(model, usage, sources, diagnostics);
    }
}
