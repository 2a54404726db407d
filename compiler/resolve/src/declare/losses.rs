//! Notes what an item would have declared but for a mistake, so that its uses are not errors too.

use evc_dsl::{Line, Token, tokens};
use evc_load::Item;
use evc_model::{Attribute, Diagnostic, Lost, Model, Sources, Ty};

use super::items::Sort;
use super::text;

/// Nearly every line has one of these, so they tell nothing of what it names.
const FILLERS: [&str; 20] = [
    "a", "an", "and", "at", "by", "card", "for", "from", "in", "is", "it", "of", "on", "player",
    "the", "this", "to", "when", "you", "your",
];

/// An item with a first word that is not known is taken for what was meant, if that can be
/// told. Otherwise it is a line that has strayed out of a block, and declares nothing.
pub(super) fn of_unknown_item(lost: &mut Lost, item: &Item, error: &Diagnostic, sources: &Sources) {
    let sort = match error.meant.as_deref().or(item.line.first_word()) {
        Some("use" | "override") => return lost.add_everything(),
        meant => meant.and_then(Sort::begun_by),
    };
    if let Some(sort) = sort {
        of_item(lost, sort, sources.text(item.site()));
    }
}

/// Whether another error says enough about an item with a first word that is not known.
pub(super) fn explains(lost: &Lost, line: &Line, error: &Diagnostic) -> bool {
    let first = line.first_word().unwrap_or_default();
    let is_the_cause = matches!(error.meant.as_deref(), Some("use" | "override" | "game"));
    let may_be_lost_kind = lost.has_everything() || lost.words().any(|word| word == first);
    let is_like_card = line.atoms.last().and_then(text).is_some();
    // Only a `use` that has failed is among the items.
    line.damaged || first == "use" || (is_like_card && may_be_lost_kind && !is_the_cause)
}

/// It goes by the tokens, since of a damaged item the tree has only a part. A word too many does
/// little harm: at worst another mistake is reported only once this one is mended.
pub(super) fn of_item(lost: &mut Lost, sort: Sort, item: &str) {
    let heading = item.split(['\n', '{']).next().unwrap_or(item);
    match sort {
        // The number of seats and the zone of the decks bear on lines that do not name them.
        Sort::Game | Sort::DeckRules => lost.add_everything(),
        Sort::Verb | Sort::Value | Sort::Condition | Sort::Action | Sort::Phase => {
            words(lost, heading);
        }
        _ if sort.declares_words() => words(lost, item),
        _ => {}
    }
}

/// Tags and choices are said of a card through the attribute that holds them, which may be lost.
pub(super) fn of_sets(model: &mut Model) {
    if !model.lost.touches_the_rules() {
        return;
    }
    for (index, set) in model.name_sets.iter().enumerate() {
        let holds = |it: &Attribute| matches!(it.ty, Ty::Tags(s) | Ty::Choice(s) if s == index);
        if !model.attributes.iter().any(holds) {
            (set.members.iter()).for_each(|member| model.lost.add_word(&member.words[0]));
        }
    }
}

/// Also those in quotes, as in `written "lasts {} turns"`.
fn words(lost: &mut Lost, item: &str) {
    let unquoted = |token: Token<'_>| &item[token.inside().unwrap_or(token.range)];
    let declaring = tokens(item).skip_while(|token| token.written == "override");
    for token in declaring.skip(1).map(unquoted).flat_map(tokens) {
        if let Some(word) = token.word().filter(|word| !FILLERS.contains(word)) {
            lost.add_word(word);
        }
    }
}
