//! A campaign's rules may only watch. A duel is played without them, and judged afterwards with
//! them, so the two must come to the same game.

use evc_load::Item;
use evc_model::walk::{Node, Owner};
use evc_model::*;
use evc_resolve::declare;
use evc_terms::names;

use super::blocks;

const WATCHING: [&str; 10] = [
    "adjective",
    "at",
    "attribute",
    "condition",
    "event",
    "given",
    "test",
    "value",
    "when",
    "whenever",
];

const HELP: &str = "A campaign only watches: it may change its own attributes and announce its \
                    own events. To change how the game is played, write a variant.";

/// Whether this sort of rule may stand in a campaign. If not, that is reported.
pub(super) fn admits(item: &Item, diagnostics: &mut Vec<Diagnostic>) -> bool {
    let first = item.line.first_word().unwrap_or_default();
    if WATCHING.contains(&first) {
        return true;
    }
    let site = Site::new(item.id, item.line.atoms[0].span);
    diagnostics.push(if first == "use" {
        Diagnostic::error(Code::BadUse, site, "a campaign has no need of `use`")
            .help("It has all the words of its game, and all the files in its folder.")
    } else if first == "override" || declare::begins_rule(first) {
        Diagnostic::error(Code::Meddling, site, "this cannot stand in a campaign").help(HELP)
    } else {
        let known = blocks::WORDS.into_iter().chain(WATCHING);
        let parts = names::listed(&blocks::WORDS.map(|word| format!("`{word}`")), "and");
        Diagnostic::error(Code::UnknownWord, site, "this begins no part of a campaign")
            .suggest(names::closest(first, known))
            .help(format!("Its parts are {parts}."))
    });
    false
}

/// `is_own` says whether a site lies in one of the campaign's files.
pub(super) fn check(
    model: &Model,
    is_own: impl Fn(Site) -> bool,
    diagnostics: &mut Vec<Diagnostic>,
) {
    model.walk(&mut |owner, node| {
        let (site, is_harmless) = match node {
            _ if owner == Owner::Test => return,
            Node::Stmt(step) => (step.site, only_watches(model, step, &is_own)),
            // A phrase of the campaign has hidden one that the game uses.
            Node::Expr(Expr {
                kind: ExprKind::Call(call),
                site,
                ..
            }) if !is_own(*site) => (model.phrase(call.phrase).site, false),
            Node::Expr(Expr {
                kind: ExprKind::Call(call),
                site,
                ..
            }) => (*site, !model.is_chance_or_choice(Node::Call(call))),
            Node::Expr(Expr { site, .. }) | Node::Selection(Selection { site, .. }) => {
                (*site, !model.is_chance_or_choice(node))
            }
            _ => return,
        };
        if is_own(site) && !is_harmless {
            let message = "this would change the game";
            diagnostics.push(Diagnostic::error(Code::Meddling, site, message).help(HELP));
        }
    });
}

fn only_watches(model: &Model, step: &Stmt, is_own: &impl Fn(Site) -> bool) -> bool {
    match &step.kind {
        StmtKind::Change { edits, .. } => {
            (edits.iter()).all(|edit| is_own(model.attribute(edit.attribute).name.site))
        }
        StmtKind::Announce(call) => is_own(model.phrase(call.phrase).site),
        StmtKind::Let(..)
        | StmtKind::If { .. }
        | StmtKind::ForEach { .. }
        | StmtKind::Repeat(..)
        | StmtKind::Group(_)
        | StmtKind::Require(_)
        | StmtKind::Return(_) => true,
        _ => false,
    }
}
