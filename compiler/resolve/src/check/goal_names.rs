//! The goals and achievements that tests name.

use evc_model::{Code, Diagnostic, Model, TestStep};
use evc_terms::names;

pub(super) fn check(model: &Model, diagnostics: &mut Vec<Diagnostic>) {
    let known = || model.watch.goals.iter().map(|goal| goal.name.as_str());
    for (step, site) in model.tests.iter().flat_map(|test| &test.steps) {
        let TestStep::ExpectGoal(name, _) = step else {
            continue;
        };
        let message = match known().filter(|other| other == name).count() {
            1 => continue,
            0 => names::unknown("goal or achievement", name, known()),
            _ => format!("several goals are called `{name}`, so a test cannot name one"),
        };
        let help = "Tests of a campaign lie in `campaign/tests`, and name a goal by its words.";
        diagnostics.push(Diagnostic::error(Code::UnknownName, *site, message).help(help));
    }
}
