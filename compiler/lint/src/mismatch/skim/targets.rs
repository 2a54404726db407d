//! Whose cards are meant, of what kind, and how many or which of them.

use evc_text::gist::{Fact, Meaning as M, Pick, Side, Target};
use evc_text::skim::{Said, term};
use evc_text::summary::Done;

use super::comparison::{Aspect, Comparison, Difference, claims, due};

pub(super) fn compare(comparison: &Comparison<'_>) -> Vec<Difference> {
    let mut differences = picks(comparison);
    let said = claims(&comparison.said.targets);
    differences.extend(said.filter_map(|noun| contradiction(comparison, noun)));
    let done = due(&comparison.done.targets).filter(|noun| !noun.is_reference);
    differences.extend(done.filter_map(|noun| omission(comparison, noun)));
    differences.extend(opponent(comparison));
    differences
}

/// How much two noun phrases have in common, their sides apart.
fn likeness(one: &Target, other: &Target) -> i32 {
    let shared = one.labels.iter().any(|label| other.labels.contains(label));
    let labels = match (shared, one.labels.is_empty(), other.labels.is_empty()) {
        (true, ..) => 4,
        (_, true, true) => 1,
        (_, false, false) => -4,
        _ => -1,
    };
    let pick = match (one.pick, other.pick) {
        (Some(one), Some(other)) if one == other => 3,
        // A text may or may not say that a target is chosen.
        (None | Some(Pick::Chosen), None | Some(Pick::Chosen)) => 1,
        _ => -1,
    };
    let kinds = one.kinds.zip(other.kinds);
    let kinds = kinds.map_or(0, |(one, other)| if one & other == 0 { -3 } else { 1 });
    labels + pick + kinds
}

/// The noun phrases that are most like one of the other text.
fn counterparts<'n, P>(noun: &Target, others: &'n [Fact<Target, P>]) -> Vec<&'n Fact<Target, P>> {
    let best = others.iter().map(|other| likeness(noun, other)).max();
    let is_best = |other: &Target| Some(likeness(noun, other)) == best && best > Some(0);
    others.iter().filter(|other| is_best(other)).collect()
}

fn is_vague(noun: &Target) -> bool {
    noun.kinds.is_none() && noun.labels.is_empty() && noun.pick.is_none()
}

fn contradiction(comparison: &Comparison<'_>, noun: &Said<Target>) -> Option<Difference> {
    let done = &comparison.done.targets;
    if is_vague(noun) || is_about_reminder(comparison, noun) {
        return None;
    }
    if has_foreign_kind(comparison, noun, done) {
        return Some(Aspect::Cards.added(&term(noun.at.head)));
    }
    let same = counterparts(noun, done);
    let first = same.first()?;
    let has_both_sides = comparison.said.says(&M::Side(Side::Both))
        || [Side::You, Side::Enemy]
            .iter()
            .all(|&side| comparison.said.says(&M::Side(side)));
    let has_side = |other: &&Done<Target>| match (noun.side, other.side) {
        (Some(_), Some(Side::Both)) => has_both_sides,
        (Some(said), Some(done)) => said == done,
        _ => true,
    };
    // "your RED units" where the pick belongs to the BLUE ones.
    let has_pick = |other: &&Done<Target>| {
        let is_ranked = matches!(noun.pick, Some(Pick::Most | Pick::Least));
        !is_ranked || other.pick == noun.pick || noun.labels.is_empty()
    };
    if !same.iter().any(has_side) {
        return Some(Aspect::Side.contradicted(&noun.at.terms, first));
    }
    let picked = done.iter().find(|other| other.pick == noun.pick)?;
    (!same.iter().any(has_pick)).then(|| Aspect::Pick.contradicted(&noun.at.terms, picked))
}

/// "immune to enemy Effects" explains a keyword.
fn is_about_reminder(comparison: &Comparison<'_>, noun: &Target) -> bool {
    let is_reminded = |side| comparison.reminders.contains(&M::Side(side));
    let is_group = noun.kinds.is_none_or(|kinds| kinds.count_ones() > 1);
    noun.side.is_some_and(is_reminded) && is_group && noun.labels.is_empty() && noun.pick.is_none()
}

fn has_foreign_kind(comparison: &Comparison<'_>, noun: &Target, done: &[Done<Target>]) -> bool {
    let model = comparison.model;
    // A word for several kinds is mostly an everyday word too.
    let Some(kinds) = noun.kinds.filter(|kinds| kinds.count_ones() == 1) else {
        return false;
    };
    let named = comparison.direct.cards.iter().map(|&id| model.card(id));
    let mut cards = named.chain([comparison.card]);
    let mut holders = comparison
        .direct
        .changed
        .iter()
        .map(|&id| model.attribute(id).kinds);
    let is_known = |other: &Done<Target>| other.kinds.is_some_and(|other| other & kinds != 0);
    // The card itself is one of its kind, and so is a card that it names. "Your units" are more.
    let is_a_side = noun.is_every
        && noun.labels.is_empty()
        && noun.side.is_some()
        && !done
            .iter()
            .any(|other| other.is_every && other.kinds.is_none());
    let is_single =
        cards.any(|card| kinds >> card.kind & 1 != 0) || holders.any(|holder| holder == kinds);
    !done.iter().any(is_known) && (is_a_side || !is_single)
}

fn omission(comparison: &Comparison<'_>, noun: &Done<Target>) -> Option<Difference> {
    let (text, said) = (&comparison.text, &comparison.said.targets);
    let same = counterparts(noun, said);
    let found = |aspect: Aspect| match same.first() {
        Some(first) => aspect.contradicted(&first.at.terms, noun),
        None => aspect.omitted(noun),
    };
    if lacks_kind(comparison, noun, said) {
        return Some(found(Aspect::Cards));
    }
    if lacks_side(comparison, noun, &same, said) {
        return Some(found(Aspect::Side));
    }
    let is_singled_out = |other: &&Said<Target>| other.is_one && !other.is_in_condition;
    let is_static = comparison.is_static();
    let is_each = noun.is_every && !noun.is_one && noun.pick.is_none();
    let lacks_each = is_each
        && !is_static
        && !noun.is_in_condition
        && !same.is_empty()
        && same.iter().all(is_singled_out)
        && !text.says(&M::Per);
    lacks_each.then(|| found(Aspect::Pick))
}

fn lacks_kind(comparison: &Comparison<'_>, noun: &Target, said: &[Said<Target>]) -> bool {
    let Some(kinds) = noun.kinds.filter(|_| noun.labels.is_empty()) else {
        return false;
    };
    let text = &comparison.text;
    let is_told = text.has(|meaning| matches!(meaning, M::Kind(other) if other & kinds != 0));
    // "the strongest enemy" and "your creatures" leave the kind to the reader.
    let is_left_open = text.says(&M::AnyPiece)
        || said
            .iter()
            .all(|other| other.kinds.is_none() && *text.at(other.at.head) != M::AnyCard);
    let is_usual = kinds == comparison.lexicon.usual_kind();
    !(is_told || (is_usual && is_left_open))
}

fn lacks_side(
    comparison: &Comparison<'_>,
    noun: &Target,
    same: &[&Said<Target>],
    said: &[Said<Target>],
) -> bool {
    let text = &comparison.text;
    let Some(side) = noun.side else {
        return false;
    };
    if same.iter().any(|other| other.side.is_some()) {
        return false;
    }
    let is_taken = |at: usize| said.iter().any(|other| other.at.side == Some(at));
    let mut spare = text
        .meanings()
        .filter(|&(at, _)| !is_taken(at) && !matches!(text.at(at + 1), M::Phase(_) | M::Turn));
    match side {
        Side::Both => false,
        Side::You => {
            let is_named = noun.labels.iter().any(|label| matches!(label, M::Card(_)));
            let is_unclaimed = !said.iter().any(|other| other.side == Some(Side::You))
                && !spare.any(|(_, meaning)| *meaning == M::Side(Side::You));
            is_unclaimed && !noun.is_in_zone && !is_named
        }
        Side::Enemy => {
            let is_spare =
                spare.any(|(_, meaning)| matches!(meaning, M::Side(Side::Enemy) | M::Theirs));
            let is_elsewhere = same.is_empty() && text.says(&M::Side(Side::Enemy));
            // "replace it with a Fox"
            let is_exchanged = same
                .iter()
                .any(|other| *text.before(other.at.terms.start) == M::With);
            !(is_spare || is_elsewhere || is_exchanged)
        }
    }
}

/// The text brings in an opponent, whom the card has nothing to do with.
fn opponent(comparison: &Comparison<'_>) -> Option<Difference> {
    let is_foreign = |meaning: &M| matches!(meaning, M::Side(Side::Enemy | Side::Both));
    let is_known = comparison.done.has(is_foreign)
        || comparison.reach.has_enemy
        || comparison.done.has(|meaning| matches!(meaning, M::Deed(_)))
            && comparison.done.says(&M::Instead)
        || comparison.reminders.iter().any(is_foreign);
    let said = &comparison.text;
    let mut claims = said
        .meanings()
        .filter(|&(at, meaning)| is_foreign(meaning) && !said.is_aside(at));
    let (at, _) = claims.next().filter(|_| !is_known)?;
    Some(Aspect::Side.added(&term(at)))
}

/// Most or least, top or bottom, at random or by choice.
fn picks(comparison: &Comparison<'_>) -> Vec<Difference> {
    let (text, done) = (&comparison.text, &comparison.done);
    let added = claims(&comparison.said.picks).filter(|picked| {
        let is_claim = match picked.pick {
            // "works best" picks nothing.
            Pick::Most | Pick::Least => {
                !matches!(text.before(picked.at.head), M::Unknown | M::From)
            }
            Pick::Random => true,
            Pick::Top => done.says(&M::Pick(Pick::Bottom)),
            Pick::Bottom => done.says(&M::Pick(Pick::Top)),
            Pick::Left => done.says(&M::Pick(Pick::Right)),
            Pick::Right => done.says(&M::Pick(Pick::Left)),
            Pick::Chosen => {
                text.word(picked.at.head).lower == "choice" && !comparison.direct.has_choice
            }
        };
        is_claim && !done.says(&M::Pick(picked.pick))
    });
    let omitted = due(&done.picks).filter(|picked| {
        let pick = picked.pick;
        let is_first =
            pick == Pick::Top && text.has_word(|word| matches!(word, "first" | "next" | "last"));
        // It hardly matters which copy of a named card is taken.
        let is_of_copies = picked.is_of_copies
            && pick != Pick::Random
            && comparison.said.picks.iter().all(|other| other.pick == pick);
        // The leftmost is taken wherever none is named.
        let is_usual = matches!(pick, Pick::Left | Pick::Chosen);
        !(is_of_copies || is_usual || picked.is_order || is_first || text.says(&M::Pick(pick)))
    });
    let added = added.map(|picked| Aspect::Pick.added(&picked.at.terms));
    added
        .chain(omitted.map(|picked| Aspect::Pick.omitted(picked)))
        .collect()
}
