//! Finds verbs in -s that have no subject.

use std::ops::Range;

use evc_terms::inflection::without_s;
use evc_text::prose::vocabulary::Class;
use evc_text::prose::{Text, Token, TokenKind};

use crate::{Finding, Subject};

pub const PAGE: &str = "
An effect is a sum, an order, or a full sentence; never a verb in -s with no subject.

Without a subject, a player must guess who does it. A `set phrase` of the `style` block is exempt.
The rule is off until `warn imperative` switches it on.

    wrong:  Draws two cards.    Has +1 Power.
    right:  Draw two cards.     This card has +1 Power.

`--fix` makes it an order, or puts \"this card\" before a verb that is said of the card itself.
";

/// These are said of the card, and make no sense as an order to its player.
const OF_THE_CARD: &str = "is isn't has does doesn't becomes costs counts lasts expires dies enters \
    leaves attacks blocks fights ignores starts stays remains";

/// These are plural nouns as often as they are verbs.
const ALSO_NOUNS: &str = "attacks plays draws copies costs turns discards blocks moves changes \
    counters uses triggers targets increases hits rolls shuffles heals buffs boosts summons places \
    sets counts kills scores fights wins gains returns picks searches swaps sacrifices spawns ends";

const NO_VERBS: &str = "unless sometimes perhaps besides regardless thus whereas yes bonus";

pub fn check(subject: &Subject<'_>) -> Vec<Finding> {
    let text = subject.text;
    let mut findings = Vec::new();
    for sentence in &text.sentences {
        if text.has_set_phrase(sentence) {
            continue;
        }
        // "Your opponent draws; then discards" keeps its subject.
        let mut has_subject = false;
        for clause in clauses(text, sentence) {
            let at = main_part(text, &clause);
            let is_bare = at < clause.end && is_bare_verb(text, at, clause.end);
            if is_bare && !has_subject {
                findings.push(finding(subject, at, clause.end));
            }
            if !is_bare {
                has_subject = !text.is_order(at) && text.has_verb(at..clause.end);
            }
            has_subject |= is_bare && is_of_the_card(text, at, clause.end);
        }
    }
    findings
}

/// The parts between semicolons and colons, and before each "then".
fn clauses(text: &Text<'_>, sentence: &Range<usize>) -> Vec<Range<usize>> {
    let starts_clause = |&at: &usize| {
        text.before(at).is_one_of("; :")
            || (text.token(at).is_one_of("then") && text.before(at).is_one_of(", and"))
    };
    let mut starts = vec![sentence.start];
    starts.extend(sentence.clone().skip(1).filter(starts_clause));
    starts.push(sentence.end);
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// Where the clause goes on after "when …," and "if …,", and after its adverbs.
fn main_part(text: &Text<'_>, clause: &Range<usize>) -> usize {
    let is_lead_in = |token: &Token| token.is(Class::Adverb) || token.is_one_of("( , \" or and");
    let start = text.on_over(clause.start, is_lead_in);
    let first = text.token(start);
    let is_opened = first.is(Class::Opener) || first.is_one_of("of per");
    let is_timing =
        !first.is_one_of("each every") || text.token(start + 1).is_one_of("turn time round");
    if !is_opened || !is_timing {
        return start;
    }
    // "When it attacks, blocks, or dies, …" has commas of its own, so the last one counts.
    let mut commas =
        (start..clause.end.saturating_sub(1)).filter(|&at| text.token(at).is_one_of(","));
    let is_main = |at: usize| {
        let rest = text
            .on_over(at, |token| !token.is_one_of(","))
            .min(clause.end);
        let is_last = rest + 1 >= clause.end;
        let next = text.token(at);
        text.is_order(at) || (!next.is(Class::Opener) && !next.is_one_of("or and") && is_last)
    };
    // In "a unit, chosen at random, becomes RED", the commas part a subject from its verb.
    let ends_aside = |comma: &usize| {
        let opening = (start..*comma).rfind(|&at| text.token(at).is_one_of(","));
        let first = opening.map(|opening| text.token(opening + 1));
        first.is_some_and(|first| first.is_one_of("chosen picked selected which who whose"))
    };
    let main = commas.find(|&comma| is_main(comma + 1));
    let main = main.filter(|comma| !ends_aside(comma));
    main.map_or(clause.end, |comma| {
        text.on_over(comma + 1, |token| token.is(Class::Adverb))
    })
}

fn is_bare_verb(text: &Text<'_>, at: usize, end: usize) -> bool {
    let (word, next) = (text.token(at), text.token(at + 1));
    let is_question = text.before(end).is_one_of("?");
    if word.is_one_of("is isn't has does doesn't") {
        return !is_question;
    }
    let takes_object = next.is_one_of("a an its + -") || next.is_number();
    let is_noun_of_sentence = || {
        let verb = |at: usize| {
            let (before, token) = (text.before(at), text.token(at));
            let is_finite = token.is(Class::Verb)
                || token.is_one_of("are have do don't can cannot can't may must");
            let is_led = before.is_any(&[Class::Determiner, Class::Preposition, Class::Adjective])
                || before.is_one_of("you and or ,")
                || before.kind == TokenKind::Possessive;
            is_finite && !is_led
        };
        let own_end = text.on_over(at + 1, |token| {
            !token.is_one_of("if when unless while until")
        });
        !takes_object && (at + 1..end.min(own_end)).any(verb)
    };
    let is_keyword = word.is(Class::Keyword) || next.is_one_of(":");
    if word.is(Class::VerbInS) {
        let may_be_noun = word.is_one_of(ALSO_NOUNS) || word.is(Class::CardNoun);
        return !(is_keyword || (may_be_noun && is_noun_of_sentence()));
    }
    let looks_like_verb = word.is_free_word()
        && word.lower.ends_with('s')
        && !word.lower.ends_with("ss")
        && !word.is(Class::Known)
        && !word.is_one_of(NO_VERBS);
    let has_object = next.is_any(&[Class::Determiner, Class::Adjective, Class::CardNoun])
        || next.is_one_of("+")
        || (next.is_number() && text.token(at + 2).is_free_word());
    looks_like_verb && has_object && !is_noun_of_sentence()
}

fn is_of_the_card(text: &Text<'_>, at: usize, end: usize) -> bool {
    let (word, rest) = (text.token(at), &text.tokens[at + 1..end]);
    let is_own_change = word.is_one_of("gains loses gets receives")
        && rest
            .iter()
            .take(4)
            .any(|token| token.is_any(&[Class::Measure, Class::Keyword]));
    word.is_one_of(OF_THE_CARD)
        || is_own_change
        || text.token(at + 1).is_one_of("no itself to")
        || (word.is_one_of("skips") && text.token(at + 1).is_one_of("its"))
}

fn finding(subject: &Subject<'_>, at: usize, end: usize) -> Finding {
    let text = subject.text;
    let word = text.token(at);
    let finding = Finding::new(
        word.range.clone(),
        format!("`{}` has no subject", word.text),
    );
    if is_of_the_card(text, at, end) {
        return finding.write_in_case(text, &format!("this card {}", word.lower));
    }
    let order = |verb: &Token| {
        let stem = subject.house.vocabulary.stem(&verb.text);
        stem.unwrap_or_else(|| without_s(&verb.text))
    };
    let own_end = text
        .on_over(at + 1, |t| !t.is_one_of("that which who if when it"))
        .min(end);
    let is_joined = |&later: &usize| {
        let token = text.token(later);
        text.before(later).is_one_of("and or ,")
            && token.is(Class::VerbInS)
            && is_bare_verb(text, later, end)
    };
    let finding = finding
        .write(text, order(word))
        .sure_if(word.is(Class::VerbInS));
    let others = (at + 1..own_end)
        .filter(is_joined)
        .map(|later| text.token(later));
    others.fold(finding, |f, verb| {
        f.edit_around_tags(text, verb.range.clone(), &order(verb))
    })
}
