//! What is done, and what it is done in answer to.

mod read;

use std::ops::Range;

use evc_model::{PhraseId, Role as PhraseRole};

use self::read::{Deed, Role, is_denied, read};
use super::comparison::{Aspect, Comparison, Difference, term};
use super::meaning::{Direction, Meaning as M, Side};
use super::reading::Reading;
use super::zones::is_destination;

pub(super) fn compare(comparison: &Comparison<'_>) -> Vec<Difference> {
    let said = read(&comparison.said);
    let done = read(&comparison.done);
    let added = said.iter().filter(|deed| {
        !comparison.said.is_aside(deed.at) && !is_supported(comparison, deed, &done)
    });
    let omitted = (done.iter())
        .filter(|deed| is_required(comparison, deed) && !is_told(comparison, deed, &said, &done));
    let added = added.map(|deed| aspect(deed).added(span(&comparison.said, deed)));
    let omitted = omitted.map(|deed| aspect(deed).omitted(span(&comparison.done, deed)));
    let misplaced = said
        .iter()
        .filter_map(|deed| misplaced(comparison, deed, &done));
    added.chain(omitted).chain(misplaced).collect()
}

/// The verb is right, but not who does it or the card that it is done to.
fn misplaced(comparison: &Comparison<'_>, deed: &Deed<'_>, all: &[Deed<'_>]) -> Option<Difference> {
    let (said, done) = (&comparison.said, &comparison.done);
    let object = said.on_from(deed.at, |meaning| {
        matches!(meaning, M::Indefinite | M::Side(_))
    });
    match (deed.role, said.before(deed.at), said.at(object)) {
        _ if said.is_aside(deed.at) => None,
        (Role::Trigger, subject @ M::Side(Side::You | Side::Enemy), _) => {
            let triggers: Vec<&Deed<'_>> = (all.iter())
                .filter(|other| other.role == Role::Trigger && other.overlaps(deed))
                .collect();
            let is_opposite = |other: &&Deed<'_>| {
                let own = done.before(other.at);
                matches!(own, M::Side(Side::You | Side::Enemy)) && own != subject
            };
            let first = triggers
                .first()
                .filter(|_| triggers.iter().all(is_opposite))?;
            Some(Aspect::Side.contradicted(span(said, deed), span(done, first)))
        }
        (Role::Order, _, card @ M::Card(_)) if done.says(card) => {
            let is_done_to_it = |other: &Deed<'_>| {
                other.role != Role::Trigger && done.clause(other.at).any(|at| done.at(at) == card)
            };
            let is_alone = said.clause(deed.at).end == object + 1;
            (is_alone && !all.iter().any(is_done_to_it))
                .then(|| Aspect::Step.added(deed.at..object + 1))
        }
        _ => None,
    }
}

/// Whether the text has a player do something to a card.
pub(super) fn has_order(reading: &Reading<'_>) -> bool {
    read(reading).iter().any(|deed| {
        let is_a_players =
            deed.role == Role::Order || matches!(reading.before(deed.at), M::Side(_));
        let has_object = reading.clause(deed.at).any(|at| reading.at(at).is_noun());
        is_a_players && has_object && !reading.is_aside(deed.at)
    })
}

fn aspect(deed: &Deed<'_>) -> Aspect {
    match deed.role {
        Role::Trigger => Aspect::Time,
        _ => Aspect::Step,
    }
}

fn span(reading: &Reading<'_>, deed: &Deed<'_>) -> Range<usize> {
    match deed.role {
        Role::Trigger => reading.clause(deed.at).start..deed.at + 1,
        _ if deed.is_of_this && *reading.at(deed.at + 1) == M::This => deed.at..deed.at + 2,
        _ => term(deed.at),
    }
}

fn is_supported(comparison: &Comparison<'_>, deed: &Deed<'_>, done: &[Deed<'_>]) -> bool {
    let same: Vec<&Deed<'_>> = done.iter().filter(|other| other.overlaps(deed)).collect();
    match deed.role {
        Role::Passing => true,
        // A static ability may be told as a trigger: "when it is played, negate it".
        Role::Trigger if !deed.is_of_this => {
            let stays = !comparison.is_fleeting();
            let is_awaited = *comparison.said.at(comparison.said.clause(deed.at).start) == M::When;
            stays
                || !is_awaited
                || !same.is_empty()
                || is_among(comparison, deed, &comparison.reach.phrases)
        }
        Role::Trigger => {
            let is_own_event = same
                .iter()
                .any(|other| other.role != Role::Order || other.is_of_this);
            is_own_event || is_its_event(comparison, deed)
        }
        _ if deed.is_of_this => same.iter().any(|other| {
            other.is_of_this || other.role != Role::Order || comparison.done.is_aside(other.at)
        }),
        _ => {
            let is_for_others =
                |other: &&Deed<'_>| !other.is_of_this && !comparison.done.is_aside(other.at);
            same.iter().any(is_for_others)
                || (!same.is_empty() && !has_other_object(&comparison.said, deed))
                || is_implied(comparison, deed)
                || is_figure_of_speech(comparison, deed)
        }
    }
}

/// It is done to a noun phrase, and not to "it" or to the card itself.
fn has_other_object(reading: &Reading<'_>, deed: &Deed<'_>) -> bool {
    let object = reading.at(deed.at + 1);
    deed.role == Role::Order
        && matches!(object, M::Side(_) | M::Definite | M::Indefinite | M::Every)
}

/// A card that leaves play at once need not say "when played", but it may.
fn is_its_event(comparison: &Comparison<'_>, deed: &Deed<'_>) -> bool {
    let is_event = |phrase: &&PhraseId| comparison.model.phrase(**phrase).role == PhraseRole::Event;
    is_among(
        comparison,
        deed,
        comparison.direct.phrases.iter().filter(is_event),
    )
}

fn is_among<'a>(
    comparison: &Comparison<'_>,
    deed: &Deed<'_>,
    phrases: impl IntoIterator<Item = &'a PhraseId>,
) -> bool {
    let mut deeds = phrases
        .into_iter()
        .filter_map(|&phrase| comparison.lexicon.deed_of(phrase));
    deeds.any(|other| deed.senses.contains(&other))
}

/// What the rules do in turn may be stated, but not ordered.
fn is_implied(comparison: &Comparison<'_>, deed: &Deed<'_>) -> bool {
    let is_reminded = comparison.reminders.contains(&comparison.said.at(deed.at));
    let has_subject = deed.role == Role::Statement
        || matches!(comparison.said.before(deed.at), M::Side(_) | M::To);
    is_reminded
        || (deed.role == Role::Statement && is_among(comparison, deed, &comparison.reach.phrases))
        || (has_subject && is_among(comparison, deed, &comparison.consequences.phrases))
        || moves_alike(comparison, deed)
        || makes_token(comparison, deed)
}

/// "Play a tune" has no object that the game knows, and "replace" may be "becomes".
fn is_figure_of_speech(comparison: &Comparison<'_>, deed: &Deed<'_>) -> bool {
    let said = &comparison.said;
    let object = said.on_from(deed.at, |meaning| {
        matches!(meaning, M::Indefinite | M::Definite)
    });
    let is_unknown = *said.at(object) == M::Unknown && !said.at(object + 1).is_noun();
    is_unknown || (deed.senses.len() > 1 && comparison.done.says(&M::Become))
}

/// "draw it" for "put it into your hand".
fn moves_alike(comparison: &Comparison<'_>, deed: &Deed<'_>) -> bool {
    let done = &comparison.done;
    done.meanings().any(|(at, meaning)| {
        matches!(meaning, M::Zone(zone) if comparison.lexicon.leads_to(deed.senses, *zone))
            && is_destination(done, at)
            && done.clause(at).any(|at| *done.at(at) == M::Move)
    })
}

/// Any verb that brings a card into play will do for one that is called a token.
fn makes_token(comparison: &Comparison<'_>, deed: &Deed<'_>) -> bool {
    let is_token = |word: &str| word.starts_with("token");
    comparison.said.has_word(is_token)
        && comparison.done.has_word(is_token)
        && comparison.lexicon.brings_into_play(deed.senses)
}

fn is_required(comparison: &Comparison<'_>, deed: &Deed<'_>) -> bool {
    let (model, lexicon) = (comparison.model, comparison.lexicon);
    let phrases = || comparison.direct.phrases.iter().copied();
    let is_key = phrases().any(|phrase| {
        lexicon
            .deed_of(phrase)
            .is_some_and(|key| deed.senses.contains(&key))
    });
    // "create" in "create a copy" is only part of how another verb reads.
    let is_wording = !is_key
        && phrases().any(|phrase| {
            let meanings = lexicon.meanings_in(&model.phrase(phrase).reads);
            meanings.contains(&comparison.done.at(deed.at))
        });
    let is_passing = deed.role == Role::Passing && !is_denied(&comparison.done, deed.at);
    !(is_wording
        || is_passing
        || comparison.done.is_aside(deed.at)
        || goes_without_saying(comparison, deed))
}

/// "When this card is played", in a game where some cards leave that out.
fn goes_without_saying(comparison: &Comparison<'_>, deed: &Deed<'_>) -> bool {
    deed.role == Role::Trigger
        && deed.is_of_this
        && deed
            .senses
            .iter()
            .any(|&sense| comparison.lexicon.is_usual_trigger(sense))
}

fn is_told(
    comparison: &Comparison<'_>,
    deed: &Deed<'_>,
    said: &[Deed<'_>],
    done: &[Deed<'_>],
) -> bool {
    let text = &comparison.said;
    let explained = done.iter().filter(|other| {
        comparison.done.is_aside(other.at)
            && comparison.done.sentence(other.at) == comparison.done.sentence(deed.at)
    });
    let wanted: Vec<&Deed<'_>> = explained.take(1).chain([deed]).collect();
    let same: Vec<&Deed<'_>> = (said.iter())
        .filter(|other| wanted.iter().any(|wanted| wanted.overlaps(other)))
        .collect();
    let is_twin = |other: &&Deed<'_>| other.overlaps(deed) && is_required(comparison, other);
    let is_done_to_others_too = done
        .iter()
        .filter(is_twin)
        .any(|other| other.is_of_this != deed.is_of_this);
    let is_near_this =
        |other: &&Deed<'_>| text.sentence(other.at).any(|at| *text.at(at) == M::This);
    let is_said = match (deed.role, deed.is_of_this) {
        (Role::Trigger, _) => !same.is_empty(),
        (_, true) if is_done_to_others_too => same.len() > 1 || same.iter().any(is_near_this),
        (_, true) => !same.is_empty(),
        (_, false) => same.iter().any(|other| {
            !other.is_of_this
                || deed.role != Role::Order
                || text.clause(other.at).any(|at| text.at(at).is_noun())
        }),
    };
    let is_next_one = deed.role == Role::Trigger && !deed.is_of_this && text.says(&M::Next);
    is_said
        || is_next_one
        || is_told_by_phase(comparison, deed)
        || (deed.role != Role::Trigger
            && !deed.is_of_this
            && is_told_loosely(comparison, deed, said))
}

/// "put it into play", "send it to the discard pile", or a verb that is not known to be wrong.
fn is_told_loosely(comparison: &Comparison<'_>, deed: &Deed<'_>, said: &[Deed<'_>]) -> bool {
    let (text, lexicon) = (&comparison.said, comparison.lexicon);
    let is_entrance = lexicon.brings_into_play(deed.senses);
    let is_way_there = |(at, meaning): (usize, &M)| match meaning {
        M::Zone(zone) => is_destination(text, at) && lexicon.leads_to(deed.senses, *zone),
        M::Field => {
            is_entrance && (text.quote(&term(at)).contains("to ") || is_destination(text, at))
        }
        M::Move | M::Give | M::Change(Direction::Up) | M::Become => is_entrance,
        M::Sign(Direction::Up) => text.at(at + 2).is_noun(),
        M::Unknown => is_unknown_verb(text, at) && !is_denied(&comparison.done, deed.at),
        _ => false,
    };
    text.meanings().any(is_way_there)
        || (is_entrance && said.iter().any(|other| makes_token(comparison, other)))
}

/// It stands where a verb would: after a subject or at the start, and before a noun phrase.
fn is_unknown_verb(text: &Reading<'_>, at: usize) -> bool {
    let object = text.on_from(at, |meaning| matches!(meaning, M::Unknown | M::From));
    let has_object = matches!(
        text.at(object),
        M::Indefinite | M::Definite | M::Every | M::Side(_) | M::It | M::Number(_)
    );
    has_object
        && matches!(
            text.before(at),
            M::Stop | M::Pause | M::And | M::This | M::It | M::Side(_)
        )
}

/// "skips its Attack Phase" for "skips its attack".
fn is_told_by_phase(comparison: &Comparison<'_>, deed: &Deed<'_>) -> bool {
    comparison.said.has(|meaning| match meaning {
        M::Phase(phase) => {
            let name = &comparison.model.phases[*phase].name.text;
            (comparison.lexicon.deed_called(name)).is_some_and(|same| deed.senses.contains(&same))
        }
        _ => false,
    })
}
