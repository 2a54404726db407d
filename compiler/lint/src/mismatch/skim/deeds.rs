//! What is done, and what it is done in answer to.

use evc_model::{PhraseId, Role as PhraseRole};
use evc_text::gist::{Deed, Direction, Meaning as M, Role, Side};
use evc_text::skim::{Reading, Said, is_destination, term};
use evc_text::summary::Done;

use super::comparison::{Aspect, Comparison, Difference, claims, due};

pub(super) fn compare(comparison: &Comparison<'_>) -> Vec<Difference> {
    let (said, done) = (&comparison.said.deeds, &comparison.done.deeds);
    let added = claims(said).filter(|deed| !is_supported(comparison, deed));
    let omitted = due(done).filter(|it| is_required(comparison, it) && !is_told(comparison, it));
    let added = added.map(|deed| aspect(deed).added(&deed.at.terms));
    let omitted = omitted.map(|deed| aspect(deed).omitted(deed));
    let misplaced = claims(said).filter_map(|deed| misplaced(comparison, deed));
    added.chain(omitted).chain(misplaced).collect()
}

/// The verb is right, but not who does it or the card that it is done to.
fn misplaced(comparison: &Comparison<'_>, deed: &Said<Deed>) -> Option<Difference> {
    let (text, done, at) = (&comparison.text, &comparison.done, deed.at.head);
    let object = text.on_from(at, |meaning| matches!(meaning, M::Indefinite | M::Side(_)));
    match (deed.role, deed.doer, text.at(object)) {
        (Role::Trigger, Some(doer @ (Side::You | Side::Enemy)), _) => {
            let triggers =
                (done.deeds.iter()).filter(|it| it.role == Role::Trigger && it.overlaps(deed));
            let is_opposite =
                |it: &Done<Deed>| it.doer.is_some_and(|own| own != doer && own != Side::Both);
            let first = triggers
                .clone()
                .next()
                .filter(|_| triggers.clone().all(is_opposite))?;
            Some(Aspect::Side.contradicted(&deed.at.terms, first))
        }
        (Role::Order, _, card @ M::Card(_)) if done.says(card) => {
            let is_done_to_it = |other: &Done<Deed>| {
                other.role != Role::Trigger
                    && done
                        .labelled(card)
                        .iter()
                        .any(|it| it.clause == other.clause)
            };
            let is_alone = text.clause(at).end == object + 1;
            (is_alone && !done.deeds.iter().any(is_done_to_it))
                .then(|| Aspect::Step.added(&(at..object + 1)))
        }
        _ => None,
    }
}

/// Whether the text has a player do something to a card.
pub(super) fn has_order(comparison: &Comparison<'_>) -> bool {
    let text = &comparison.text;
    claims(&comparison.said.deeds).any(|deed| {
        let is_a_players = deed.role == Role::Order || deed.doer.is_some();
        is_a_players && text.clause(deed.at.head).any(|at| text.at(at).is_noun())
    })
}

fn aspect(deed: &Deed) -> Aspect {
    match deed.role {
        Role::Trigger => Aspect::Time,
        _ => Aspect::Step,
    }
}

fn is_supported(comparison: &Comparison<'_>, deed: &Said<Deed>) -> bool {
    let (text, done) = (&comparison.text, &comparison.done.deeds);
    let same = Vec::from_iter(done.iter().filter(|other| other.overlaps(deed)));
    match deed.role {
        Role::Passing => true,
        // A static ability may be told as a trigger: "when it is played, negate it".
        Role::Trigger if !deed.is_of_this => {
            let stays = !comparison.is_fleeting();
            let is_awaited = *text.at(deed.clause) == M::When;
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
        _ if deed.is_of_this => same
            .iter()
            .any(|other| other.is_of_this || other.role != Role::Order || other.is_aside),
        _ => {
            let is_for_others = |other: &&Done<Deed>| !other.is_of_this && !other.is_aside;
            same.iter().any(is_for_others)
                || (!same.is_empty() && !has_other_object(text, deed))
                || is_implied(comparison, deed)
                || is_figure_of_speech(comparison, deed)
        }
    }
}

/// It is done to a noun phrase, and not to "it" or to the card itself.
fn has_other_object(reading: &Reading<'_>, deed: &Said<Deed>) -> bool {
    let object = reading.at(deed.at.head + 1);
    deed.role == Role::Order
        && matches!(object, M::Side(_) | M::Definite | M::Indefinite | M::Every)
}

/// A card that leaves play at once need not say "when played", but it may.
fn is_its_event(comparison: &Comparison<'_>, deed: &Deed) -> bool {
    let is_event = |phrase: &&PhraseId| comparison.model.phrase(**phrase).role == PhraseRole::Event;
    is_among(
        comparison,
        deed,
        comparison.direct.phrases.iter().filter(is_event),
    )
}

fn is_among<'a>(
    comparison: &Comparison<'_>,
    deed: &Deed,
    phrases: impl IntoIterator<Item = &'a PhraseId>,
) -> bool {
    let mut deeds = phrases
        .into_iter()
        .filter_map(|&phrase| comparison.lexicon.deed_of(phrase));
    deeds.any(|other| deed.senses.contains(&other))
}

/// What the rules do in turn may be stated, but not ordered.
fn is_implied(comparison: &Comparison<'_>, deed: &Said<Deed>) -> bool {
    let is_reminded = comparison
        .reminders
        .contains(comparison.text.at(deed.at.head));
    let has_subject = deed.role == Role::Statement
        || matches!(comparison.text.before(deed.at.head), M::Side(_) | M::To);
    is_reminded
        || (deed.role == Role::Statement && is_among(comparison, deed, &comparison.reach.phrases))
        || (has_subject && is_among(comparison, deed, &comparison.consequences.phrases))
        || moves_alike(comparison, deed)
        || makes_token(comparison, deed)
}

/// "Play a tune" has no object that the game knows, and "replace" may be "becomes".
fn is_figure_of_speech(comparison: &Comparison<'_>, deed: &Said<Deed>) -> bool {
    let said = &comparison.text;
    let object = said.on_from(deed.at.head, |meaning| {
        matches!(meaning, M::Indefinite | M::Definite)
    });
    let is_unknown = *said.at(object) == M::Unknown && !said.at(object + 1).is_noun();
    is_unknown || (deed.senses.len() > 1 && comparison.done.says(&M::Become))
}

/// "draw it" for "put it into your hand".
fn moves_alike(comparison: &Comparison<'_>, deed: &Deed) -> bool {
    comparison.done.zones.iter().any(|place| {
        place.is_destination
            && place.is_plain_move
            && comparison.lexicon.leads_to(&deed.senses, place.zone)
    })
}

/// Any verb that brings a card into play will do for one that is called a token.
fn makes_token(comparison: &Comparison<'_>, deed: &Deed) -> bool {
    comparison.said.speaks_of_tokens
        && comparison.done.speaks_of_tokens
        && comparison.lexicon.brings_into_play(&deed.senses)
}

fn is_required(comparison: &Comparison<'_>, deed: &Done<Deed>) -> bool {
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
            meanings.contains(&&M::Deed(deed.senses.clone()))
        });
    let is_passing = deed.role == Role::Passing && !deed.is_denied;
    !(is_wording || is_passing || deed.is_aside || goes_without_saying(comparison, deed))
}

/// "When this card is played", in a game where some cards leave that out.
fn goes_without_saying(comparison: &Comparison<'_>, deed: &Deed) -> bool {
    deed.role == Role::Trigger
        && deed.is_of_this
        && deed
            .senses
            .iter()
            .any(|&sense| comparison.lexicon.is_usual_trigger(sense))
}

fn is_told(comparison: &Comparison<'_>, deed: &Done<Deed>) -> bool {
    let (text, said, done) = (
        &comparison.text,
        &comparison.said.deeds,
        &comparison.done.deeds,
    );
    let explained = done
        .iter()
        .find(|it| it.is_aside && it.clause == deed.clause);
    let is_same =
        |it: &&Said<Deed>| deed.overlaps(it) || explained.is_some_and(|own| own.overlaps(it));
    let same = Vec::from_iter(said.iter().filter(is_same));
    let is_done_to_others_too = done.iter().any(|other| {
        other.overlaps(deed)
            && is_required(comparison, other)
            && other.is_of_this != deed.is_of_this
    });
    let is_near_this =
        |it: &&Said<Deed>| text.sentence(it.at.head).any(|at| *text.at(at) == M::This);
    let is_said = match (deed.role, deed.is_of_this) {
        (Role::Trigger, _) => !same.is_empty(),
        (_, true) if is_done_to_others_too => same.len() > 1 || same.iter().any(is_near_this),
        (_, true) => !same.is_empty(),
        (_, false) => same.iter().any(|other| {
            !other.is_of_this
                || deed.role != Role::Order
                || text.clause(other.at.head).any(|at| text.at(at).is_noun())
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
fn is_told_loosely(comparison: &Comparison<'_>, deed: &Deed, said: &[Said<Deed>]) -> bool {
    let (text, lexicon) = (&comparison.text, comparison.lexicon);
    let is_entrance = lexicon.brings_into_play(&deed.senses);
    let is_way_there = |(at, meaning): (usize, &M)| match meaning {
        M::Zone(zone) => is_destination(text, at) && lexicon.leads_to(&deed.senses, *zone),
        M::Field => {
            is_entrance && (text.quote(&term(at)).contains("to ") || is_destination(text, at))
        }
        M::Move | M::Give | M::Change(Direction::Up) | M::Become => is_entrance,
        M::Sign(Direction::Up) => text.at(at + 2).is_noun(),
        M::Unknown => is_unknown_verb(text, at) && !deed.is_denied,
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
fn is_told_by_phase(comparison: &Comparison<'_>, deed: &Deed) -> bool {
    comparison.said.has(|meaning| match meaning {
        M::Phase(phase) => {
            let name = &comparison.model.phases[*phase].name.text;
            (comparison.lexicon.deed_called(name)).is_some_and(|same| deed.senses.contains(&same))
        }
        _ => false,
    })
}
