//! Which cards are meant: tags, name matches, cards by name, and keywords.

use evc_text::gist::{Label, Labelled, Limit, Meaning as M};
use evc_text::prose::TokenKind;
use evc_text::skim::{Said, denial, term};

use super::comparison::{Aspect, Comparison, Difference, claims, due};

pub(super) fn compare(comparison: &Comparison<'_>) -> Vec<Difference> {
    let (said, done) = (&comparison.said, &comparison.done);
    let added =
        claims(&said.labels).filter_map(|label| match done.labelled(&label.meaning).first() {
            None => is_claim(comparison, label).then(|| Aspect::Cards.added(&term(label.at.head))),
            Some(first) => is_wrongly_denied(comparison, label)
                .then(|| Aspect::Cards.contradicted(&label.at.terms, first)),
        });
    let omitted =
        due(&done.labels).filter_map(|label| match said.labelled(&label.meaning).first() {
            None if !is_spelt_out(comparison, &label.meaning) => Some(Aspect::Cards.omitted(label)),
            _ if lacks_own_keyword(comparison, label) => Some(Aspect::Cards.omitted(label)),
            Some(first) if label.is_denied && !has_denial(comparison, &label.meaning) => {
                Some(Aspect::Cards.contradicted(&term(first.at.head), label))
            }
            _ => None,
        });
    added
        .chain(omitted)
        .chain(misread_keyword(comparison))
        .collect()
}

/// A tag may be an everyday word too, and a card may speak of its own tags.
fn is_claim(comparison: &Comparison<'_>, label: &Said<Labelled>) -> bool {
    let (text, at) = (&comparison.text, label.at.head);
    let word = text.word(at);
    match &label.meaning {
        M::Label(Label::Tag(tag)) => {
            let is_marked = word.kind == TokenKind::Icon || word.text.starts_with(tag.as_str());
            (is_marked || text.at(at + 1).is_noun()) && *text.before(at) != M::This
        }
        _ => true,
    }
}

fn is_wrongly_denied(comparison: &Comparison<'_>, label: &Said<Labelled>) -> bool {
    let (text, done) = (&comparison.text, &comparison.done);
    // "No RED unit attacks" is a way to say that RED units do not.
    let is_prohibition = text.before(label.at.terms.start).ends_clause() && done.has(M::is_denial);
    // "If you have no Fox, this does nothing."
    let denials = (text.sentence(label.at.head)).filter(|&at| text.at(at).is_denial());
    let is_doubled = denials.count() > 1;
    // "If there is no Fox" for "If you cannot".
    let is_failure = done.limit(Limit::Failure).is_some();
    // "Turn a unit that is not RED into a RED one", where the card only says that it becomes so.
    let is_needless = done.says(&M::Become) && comparison.said.count(&label.meaning) > 1;
    label.is_denied
        && !(is_prohibition || is_doubled || is_failure || is_needless)
        && done.labelled(&label.meaning).iter().all(|it| !it.is_denied)
}

/// The denial may stand apart from its word: "that isn't one already", "Otherwise, …".
fn has_denial(comparison: &Comparison<'_>, meaning: &M) -> bool {
    let (text, said, done) = (&comparison.text, &comparison.said, &comparison.done);
    let names = (said.labels.iter()).filter(|label| !matches!(label.meaning, M::Keyword(_)));
    let taken = Vec::from_iter(names.filter_map(|label| denial(text, label.at.head)));
    let is_free_denial = |(at, meaning): (usize, &M)| {
        (meaning.is_denial() || matches!(meaning, M::Otherwise | M::Until)) && !taken.contains(&at)
    };
    // A card that makes a unit RED may leave unsaid that it passes over those that are.
    let is_plain_to_see =
        done.says(&M::Become) && done.count(meaning) > 1 && said.count(meaning) == 1;
    is_plain_to_see
        || said.labelled(meaning).iter().any(|label| label.is_denied)
        || text.meanings().any(is_free_denial)
}

/// A keyword may be told in words like those of its reminder.
fn is_spelt_out(comparison: &Comparison<'_>, meaning: &M) -> bool {
    let is_fact = |meaning: &&M| {
        matches!(
            meaning,
            M::Side(_) | M::Deed(_) | M::Attribute(_) | M::Loss(_)
        )
    };
    let mut facts = comparison.reminders.iter().filter(is_fact).peekable();
    matches!(meaning, M::Keyword(_))
        && facts.peek().is_some()
        && facts.all(|fact| comparison.said.count(fact) > comparison.done.count(fact))
}

/// The card has a keyword and gives it to others, and the text tells only of those.
fn lacks_own_keyword(comparison: &Comparison<'_>, keyword: &Labelled) -> bool {
    let same = comparison.said.labelled(&keyword.meaning);
    keyword.is_own
        && comparison.done.count(&keyword.meaning) > 1
        && same.len() < 2
        && !comparison
            .said
            .has(|meaning| matches!(meaning, M::This | M::It))
        && !same.iter().any(|label| label.is_own)
}

/// "immune to your cards", where the reminder speaks of the enemy's.
fn misread_keyword(comparison: &Comparison<'_>) -> Option<Difference> {
    let (text, reminders) = (&comparison.text, &comparison.reminders);
    reminders.iter().find_map(M::side)?;
    let at = (0..text.terms.len()).find(|&at| {
        let side = text.at(at + 2);
        matches!(
            (text.at(at), text.at(at + 1), side),
            (M::Keyword(_), M::To | M::By | M::From, M::Side(_))
        ) && !reminders.contains(side)
    })?;
    Some(Aspect::Side.added(&(at..at + 3)))
}
