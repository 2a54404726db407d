//! Hand-written text says what the card does.
//!
//! The reader makes a card of the text, and a mismatch is a difference between that and the real
//! one. A text that it cannot follow is never known to agree. It is only [skim]med for facts that
//! are plainly wrong.

mod skim;

use evc_model::{Card, Code, Diagnostic, Model, Origin, Sources};
use evc_read::compare::Verdict;
use evc_read::{LazyReader, Setting};
use evc_terms::markup::plain;
use evc_text::write;

use self::skim::Scope;
use super::{Finding, Subject};

pub(super) const PAGE: &str = "
The text and the behaviour of a card say the same.

The text is read as a card, and that is compared with the real one: each number and where it goes,
which cards are meant and whose, keywords, triggers, durations, and the order of the steps. The
wording is free, and words in brackets or in italics are never held against the card. A text that
cannot be read in full is only searched for wrong facts; `text-unread` lists those.

    wrong:  Draw 3 cards.        (the card draws 2)
    right:  Draw two cards.

A number in a slot, as in `Draw {draw} cards.`, cannot go stale. To teach the rule words of your own,
put `accept \"zap\" for \"destroy\"` in the `style` block.
";

pub(super) const UNREAD_PAGE: &str = "
Hand-written text can be read in full, and so is known to agree with its card.

`text-mismatch` finds most wrong facts in any other text too, but not a wrong order, nor what stands
in words that it does not know. `evc check --warn text-unread` lists such texts, each with the words
at which the reading stopped. Put them more plainly, or teach them in the `style` block:

    accept \"bounce {card}\" for \"return {card} to its owner's hand\"
";

pub(super) fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let Some(card) = compared(subject) else {
        return Vec::new();
    };
    let findings = match verdict(subject, card) {
        Some(Verdict::Agrees) => Vec::new(),
        Some(Verdict::Differs(mismatch)) => {
            // The skim quotes a person's own words, where it sees the same mistake.
            let mut skimmed = skim::findings(subject, card, Scope::All);
            skimmed.retain(|it| {
                it.range.start < mismatch.place.end && mismatch.place.start < it.range.end
            });
            match skimmed.is_empty() || !subject.style().rewordings.is_empty() {
                true => vec![Finding::new(mismatch.place, mismatch.message)],
                false => skimmed,
            }
        }
        // The skim knows the usual wordings alone, so in another voice it would overlook what is said.
        Some(Verdict::Unread(_)) if !subject.style().rewordings.is_empty() => {
            skim::findings(subject, card, Scope::Contradictions)
        }
        Some(Verdict::Unlike(_) | Verdict::Unread(_)) | None => {
            skim::findings(subject, card, Scope::All)
        }
    };
    let offer = |finding: Finding| match card.described.as_str() {
        "" => finding.help("The card has no behaviour. Give it one, or mark it as a `draft`."),
        described => finding
            .help(format!("Its behaviour reads: {}", plain(described)))
            .help("Mend the text or the behaviour, or leave the text out to have it written.")
            .edit(0..subject.text.written.len(), described)
            .unsure(),
    };
    findings.into_iter().map(offer).collect()
}

pub(super) fn unread(subject: &Subject<'_>) -> Vec<Finding> {
    let Some(Verdict::Unlike(unread) | Verdict::Unread(unread)) =
        compared(subject).and_then(|card| verdict(subject, card))
    else {
        return Vec::new();
    };
    let finding = Finding::new(unread.place.clone(), unread.message(subject.text.written));
    vec![finding.help("So it is not known to agree with the behaviour.")]
}

/// The text that a finding offers is right, however well it can be read.
fn compared<'a>(subject: &Subject<'a>) -> Option<&'a Card> {
    (subject.card).filter(|card| !subject.is_whole || subject.text.written != card.described)
}

/// None for a card that does nothing, whose text may be any prose.
fn verdict(subject: &Subject<'_>, card: &Card) -> Option<Verdict> {
    let (model, design) = (
        subject.model,
        subject.design.filter(|_| !card.behaviour.is_empty())?,
    );
    let setting = Setting::new(model, subject.sources, design, card);
    let slots = write::plan(model, &subject.house.voice, card).slots;
    let text = (subject.text.written, &|slot: &str| slots.value(slot));
    let part = (!subject.is_whole).then(|| with_own_words(card));
    Some(
        subject
            .reader
            .of(model)
            .compare(setting, part.as_ref().unwrap_or(card), (text.0, text.1)),
    )
}

/// Only the abilities that have a `reads`.
fn with_own_words(card: &Card) -> Card {
    let mut part = Card {
        printed: Vec::new(),
        ..card.clone()
    };
    part.abilities.retain(|ability| ability.reads.is_some());
    part
}

/// An `accept` for words that mean nothing in the game would teach nothing.
pub fn idle_synonyms(model: &Model, sources: &Sources, reader: &LazyReader) -> Vec<Diagnostic> {
    let own =
        (model.style.synonyms.iter()).filter(|it| sources.file(it.site).origin == Origin::Own);
    let idle = own.filter_map(|synonyms| {
        let problem = match reader.of(model).unknown_word(&synonyms.meant) {
            Some(word) => format!("`{word}` is no word that this game has"),
            None => {
                let holes = synonyms
                    .meant
                    .split('{')
                    .skip(1)
                    .filter_map(|it| it.split_once('}'));
                let mut holes = holes.map(|(name, _)| format!("{{{name}}}"));
                let hole =
                    holes.find(|hole| synonyms.words.iter().any(|words| !words.contains(hole)))?;
                format!("nothing before `for` fills `{hole}`")
            }
        };
        let warning = Diagnostic::warning(
            Code::Unused,
            synonyms.site,
            format!("{problem}, so this teaches nothing"),
        );
        Some(warning.help("After `for`, write the words that generated text would use."))
    });
    idle.collect()
}
