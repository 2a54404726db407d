//! Matches the phrases that the rules declare: words with holes in them.

use evc_model::*;
use evc_terms::inflection::inflects;

use super::order;
use super::other::Antecedent;
use super::token::Tok;
use super::{Binding, Parser, Use, condition, other, selection, value};

pub(super) struct Matched<T> {
    pub phrase: PhraseId,
    /// None for a hole that the wording leaves out.
    pub fillings: Vec<Option<T>>,
    /// A condition with `not` or `does not` in it.
    pub is_denied: bool,
}

impl<T> Matched<T> {
    fn new(id: PhraseId, phrase: &Phrase) -> Self {
        Self {
            phrase: id,
            fillings: phrase.holes.iter().map(|_| None).collect(),
            is_denied: false,
        }
    }
}

/// Fills one hole of a phrase. It is told whether the hole opens the wording.
type Fill<'a, 'f, T> = &'f dyn Fn(&mut Parser<'a>, &Phrase, &Hole, bool) -> Option<T>;

/// The longest of the phrases that are wanted. Two equally long ones are refused.
pub(super) fn longest_of<'a, T>(
    parser: &mut Parser<'a>,
    is_wanted: impl Fn(&Phrase) -> bool,
    fill: Fill<'a, '_, T>,
) -> Option<Matched<T>> {
    let (model, start) = (parser.model, parser.at);
    // A game's phrase hides the kernel's, except inside its own body.
    let precedence = |parser: &Parser<'a>, id: PhraseId| match model.phrase(id).is_kernel {
        true => 1,
        false if parser.scope.phrase == Some(id) => 0,
        false => 2,
    };
    let mut best: Option<(Matched<T>, (usize, u8, usize))> = None;
    let mut rival = None;
    let phrases = (0..).map(PhraseId).zip(&model.phrases);
    let takes_yielding = parser.takes_yielding;
    for (id, phrase) in phrases.filter(|(_, it)| is_wanted(it) && (takes_yielding || !it.yields)) {
        for parts in &phrase.wordings {
            parser.at = start;
            if !may_match(parser, parts) {
                continue;
            }
            let mut matched = Matched::new(id, phrase);
            let found = match_parts(parser, parts, 0, &mut matched, fill);
            // Where nothing else decides, a phrase's own words win over another's hole.
            let words = parts
                .iter()
                .filter(|part| takes_yielding && matches!(part, Part::Word(_)));
            let rank = (parser.at, precedence(parser, id), words.count());
            match (found, &best) {
                (None, _) => {}
                (_, Some((_, best_rank))) if rank < *best_rank => {}
                (_, Some((other, best_rank))) if rank == *best_rank => {
                    rival = rival.or((other.phrase != id).then_some(id));
                }
                _ => (best, rival) = (Some((matched, rank)), None),
            }
        }
    }
    let (matched, (end, ..)) = best?;
    parser.at = end;
    if let Some(rival) = rival {
        parser.reject(start, |_, site| {
            let readings = [matched.phrase, rival].map(|id| model.phrase(id));
            let diagnostic =
                Diagnostic::error(Code::Ambiguous, site, "this can be read in two ways")
                    .help("Change the words of one of the two definitions.");
            readings.iter().fold(diagnostic, |diagnostic, phrase| {
                diagnostic.related(phrase.site, format!("as `{}`", phrase.name))
            })
        })?;
    }
    Some(matched)
}

/// A quick test, which saves trying nearly all wordings. An explanation tries them all.
fn may_match(parser: &Parser<'_>, parts: &[Part]) -> bool {
    let first_words = parts.iter().find_map(|part| match part {
        Part::Word(words) => Some(words),
        Part::Hole(_) => None,
    });
    let is_there = |word: &String| match parts[0] {
        Part::Word(_) => matches!(parser.peek(), Some(Tok::Word(next)) if inflects(next, word)),
        Part::Hole(_) => parser.has_ahead(word),
    };
    parser.is_explaining() || first_words.is_some_and(|words| words.iter().any(is_there))
}

fn match_parts<'a, T>(
    parser: &mut Parser<'a>,
    parts: &[Part],
    index: usize,
    matched: &mut Matched<T>,
    fill: Fill<'a, '_, T>,
) -> Option<()> {
    let phrase = parser.model.phrase(matched.phrase);
    let hole = match parts.get(index) {
        None => return Some(()),
        Some(Part::Hole(hole)) => *hole,
        Some(Part::Word(words)) => {
            let is_first = parts[..index].iter().all(|p| matches!(p, Part::Hole(_)));
            let may_deny = is_first && phrase.role == Role::Condition;
            let is_denied = may_deny && index > 0 && parser.eat("does not");
            if is_first && phrase.role == Role::Event && parser.is_denying {
                parser.words("did not")?;
            }
            let category = match phrase.role {
                Role::Verb if is_first => "verb",
                Role::Event if is_first => "event",
                _ => "",
            };
            (words.iter()).find_map(|word| parser.word_of(category, word, word))?;
            if may_deny {
                matched.is_denied = is_denied || (inflects(&words[0], "is") && parser.eat("not"));
            }
            return with_room(|| match_parts(parser, parts, index + 1, matched, fill));
        }
    };
    // A hole takes all it can, but gives back the word after it if the rest needs that.
    let (start, outer_limit) = (parser.at, parser.limit);
    let mut limit = outer_limit;
    loop {
        (parser.at, parser.limit) = (start, limit);
        // What a hole says about pronouns holds for the rest of the phrase.
        let scope = &parser.scope;
        let outer = (scope.that_player, scope.their, scope.doer);
        let antecedents = scope.antecedents.len();
        let filling = fill(parser, phrase, &phrase.holes[hole], index == 0);
        parser.limit = outer_limit;
        matched.fillings[hole] = Some(filling?);
        let end = parser.at;
        let rest = match_parts(parser, parts, index + 1, matched, fill);
        let scope = &mut parser.scope;
        (scope.that_player, scope.their, scope.doer) = outer;
        scope.antecedents.truncate(antecedents);
        if rest.is_some() {
            return Some(());
        }
        let Some(Part::Word(next)) = parts.get(index + 1) else {
            return None;
        };
        let is_next = |word| next.iter().any(|form| inflects(form, word));
        limit = (start..end)
            .rfind(|&at| matches!(parser.tokens[at].kind, Tok::Word(word) if is_next(word)))?;
        parser.retry()?;
    }
}

/// A verb, value, condition or event, with a value in each hole. It says whether it is denied.
pub(super) fn call(
    parser: &mut Parser<'_>,
    is_wanted: impl Fn(&Phrase) -> bool,
) -> Option<(Call, bool)> {
    let start = parser.at;
    let doer = LocalId::doer(parser.site_from(start));
    let matched = longest_of(parser, is_wanted, &|parser, phrase, hole, opens| {
        let argument = argument(parser, phrase, hole, opens)?;
        match opens && phrase.has_doer() {
            true => parser.scope.hand_to(&argument, doer),
            false => other::note_part(parser, &argument, LocalId::argument(argument.site)),
        }
        Some(argument)
    })?;
    let phrase = parser.model.phrase(matched.phrase);
    let names_doer = phrase.has_doer() && matched.fillings[0].is_some();
    let actor = (parser.scope.doer).filter(|_| phrase.role == Role::Verb && !names_doer);
    let call = Call {
        phrase: matched.phrase,
        arguments: matched.fillings,
        doer: phrase.has_doer().then_some(doer),
        actor: actor.map(|actor| Box::new(actor.at(parser.site_from(start)))),
    };
    Some((call, matched.is_denied))
}

fn argument(parser: &mut Parser<'_>, phrase: &Phrase, hole: &Hole, opens: bool) -> Option<Expr> {
    let start = parser.at;
    if hole.ty == Ty::Steps {
        let steps = parser.expr(start, Ty::Steps, ExprKind::Steps(Vec::new()));
        return (parser.is_at_end() && parser.scope.has_body).then_some(steps);
    }
    if let Some(own) = parser.attempt(|parser| from_own_hand(parser, phrase, hole)) {
        return Some(own);
    }
    let mut argument = match phrase.role == Role::Verb {
        true if hole.ty == Ty::Zone => value::of_type(parser, Ty::Zone),
        true => several(parser, hole.ty.plural()).map(|list| {
            let end = parser.at;
            let list = order::sorted(parser, list);
            if parser.at > end {
                parser.comma();
            }
            list
        }),
        false => value::of_type(parser, hole.ty),
    };
    if let Some(given) = argument.as_mut().filter(|_| parser.scope.is_cost) {
        super::cost::narrow(parser, start, given, hole);
    }
    if argument.is_none() && !opens {
        explain_misfit(
            parser,
            start,
            &format!("`{}`", phrase.name),
            hole.ty,
            hole.kinds,
        );
    }
    argument
}

/// "Discard 2 cards": if the verb takes only cards in a hand, whoever does it chooses their own.
fn from_own_hand(parser: &mut Parser<'_>, phrase: &Phrase, hole: &Hole) -> Option<Expr> {
    let zones = hole
        .filter
        .as_ref()
        .filter(|_| phrase.role == Role::Verb)?
        .source
        .zones()?;
    let hands = parser
        .model
        .zones_where(|zone| zone.visibility == evc_bytecode::Visibility::Holder && !zone.in_play);
    (zones.0 & !hands.0 == 0 && !parser.scope.is_cost).then_some(())?;
    let start = parser.at;
    let scope = super::Scope {
        is_cost: true,
        ..parser.scope.clone()
    };
    let cards = parser.within(scope, |parser| {
        selection::read(parser, Use::Value(Some(Ty::Cards)))
    })?;
    let is_open = !matches!(cards.picker, evc_model::Picker::InOrder)
        && matches!(cards.source, evc_model::Source::Usual);
    let ends_here = !matches!(parser.peek(), Some(Tok::Word("and")));
    (is_open && ends_here && cards.item == Ty::Card).then_some(())?;
    let mut cards = value::selection_expr(parser, start, cards);
    super::cost::narrow(parser, start, &mut cards, hole);
    Some(cards)
}

/// Says so if what stands here is a value of another type.
pub(super) fn explain_misfit(
    parser: &mut Parser<'_>,
    start: usize,
    user: &str,
    ty: Ty,
    kinds: Kinds,
) {
    parser.at = start;
    if !parser.is_explaining() {
        return;
    }
    let Some(found) = value::any(parser).filter(|found| !ty.accepts(found.ty)) else {
        return;
    };
    parser.reject(start, |parser, site| {
        let model = parser.model;
        let wanted = match ty.singular() {
            Ty::Card if found.ty != Ty::Cards => model.describe_kinds(kinds),
            _ => model.describe_type(ty),
        };
        Diagnostic::error(
            Code::WrongTarget,
            site,
            format!("{user} needs {wanted} here"),
        )
        .label(format!("this is {}", model.describe_type(found.ty)))
    });
}

/// A condition without its subject, as in "units next to this" or "a unit that cannot attack".
pub(super) fn relation(parser: &mut Parser<'_>, subject: &Expr) -> Option<Expr> {
    let start = parser.at;
    let has_verb = parser.eat("that");
    said_of(parser, start, subject, has_verb)
}

/// The rest of a condition, after its subject. Without its verb that is an "is".
pub(super) fn said_of(
    parser: &mut Parser<'_>,
    start: usize,
    subject: &Expr,
    has_verb: bool,
) -> Option<Expr> {
    let model = parser.model;
    let mut longest = parser.longest();
    for (id, phrase) in model.phrases_in(Role::Condition) {
        for parts in &phrase.wordings {
            let [Part::Hole(0), Part::Word(verb), ..] = parts.as_slice() else {
                continue;
            };
            let is_bare = verb[0] == "is" && parts.len() > 3;
            let is_left_out = phrase.yields && !parser.takes_yielding;
            if is_left_out || !(has_verb || is_bare) || !phrase.holes[0].ty.accepts(subject.ty) {
                continue;
            }
            longest.consider(parser, |parser| {
                let mut matched = Matched::new(id, phrase);
                matched.fillings[0] = Some(subject.clone());
                let first = if has_verb { 1 } else { 2 };
                let outer = parser.scope.antecedents.len();
                other::note_part(parser, subject, LocalId::argument(subject.site));
                let found =
                    match_parts(parser, parts, first, &mut matched, &|parser, _, hole, _| {
                        value::of_type(parser, hole.ty)
                    });
                parser.scope.antecedents.truncate(outer);
                found?;
                let call = Call::new(id, matched.fillings);
                let holds = parser.expr(start, Ty::Flag, ExprKind::Call(call));
                Some(condition::denied_if(parser, matched.is_denied, holds))
            });
        }
    }
    longest.take(parser)
}

/// A value, or several lists joined by `and`.
pub fn several(parser: &mut Parser<'_>, ty: Ty) -> Option<Expr> {
    let start = parser.at;
    if !ty.is_list() {
        return value::of_type(parser, ty);
    }
    let parts = parser.separated("and", |parser| value::of_type(parser, ty))?;
    joined(parser, start, ty, parts)
}

pub(super) fn joined(
    parser: &Parser<'_>,
    start: usize,
    ty: Ty,
    mut parts: Vec<Expr>,
) -> Option<Expr> {
    if parts.len() == 1 {
        return parts.pop();
    }
    let kinds = parts.iter().fold(0, |kinds, part| kinds | part.kinds);
    Some(Expr {
        kinds,
        ..parser.expr(start, ty, ExprKind::Joined(parts))
    })
}

/// An event, with what each of its parts must be.
pub fn event_pattern(parser: &mut Parser<'_>) -> Option<EventPattern> {
    parser.attempt(exact_event_pattern).or_else(|| {
        parser.yielding("the")?;
        exact_event_pattern(parser)
    })
}

fn exact_event_pattern(parser: &mut Parser<'_>) -> Option<EventPattern> {
    let start = parser.at;
    let is_event = |phrase: &Phrase| phrase.role == Role::Event;
    let matched = longest_of(parser, is_event, &|parser, event, hole, _| {
        let slot = slot(parser, hole.ty)?;
        if other::is_ahead(parser) {
            let index = event.holes.iter().position(|h| h.local() == hole.local())?;
            let id = LocalId::payload(parser.site_from(start), index);
            let part = Antecedent::close(Binding::new(id, hole.ty, hole.kinds & slot.kinds()));
            let part = antecedent_of(parser, part, &slot);
            parser.scope.antecedents.push(part);
        }
        Some(slot)
    })?;
    Some(EventPattern {
        event: matched.phrase,
        slots: (matched
            .fillings
            .into_iter()
            .map(|slot| slot.unwrap_or(Slot::Any)))
        .collect(),
        site: parser.site_from(start),
    })
}

/// A part of an event, with what its slot says about it.
pub(super) fn antecedent_of(parser: &Parser<'_>, part: Antecedent, slot: &Slot) -> Antecedent {
    match slot {
        Slot::Is(own) if matches!(own.kind, ExprKind::This | ExprKind::You) => {
            Antecedent::own(own.ty, own.kinds)
        }
        Slot::Like(selection) => part.like(parser.model, selection).anywhere(),
        _ => part,
    }
}

pub(super) fn slot(parser: &mut Parser<'_>, ty: Ty) -> Option<Slot> {
    parser.within(parser.scope.made_pure(), |parser| {
        let mut longest = parser.longest();
        if matches!(ty.singular(), Ty::Card | Ty::Player) {
            longest.consider(parser, |parser| {
                let selection = selection::read(parser, Use::Test)?;
                (selection.item == ty.singular()).then(|| Slot::Like(Box::new(selection)))
            });
        }
        longest.consider(parser, |parser| {
            value::of_type(parser, ty.singular()).map(Slot::Is)
        });
        if ty == Ty::Number {
            longest.consider(parser, |parser| {
                let (how, bound) =
                    condition::bound(parser, |parser| value::of_type(parser, Ty::Number))?;
                Some(Slot::Bound(how, bound))
            });
        }
        longest.consider(parser, |parser| anything(parser, ty).map(|()| Slot::Any));
        longest.take(parser)
    })
}

/// "some", "any room"; for a number also no word at all.
fn anything(parser: &mut Parser<'_>, ty: Ty) -> Option<()> {
    let model = parser.model;
    match ty {
        Ty::Number => parser.any_of(&["some", "any"]).or(Some(())),
        Ty::Choice(set) | Ty::Tags(set) => {
            parser.any_of(&["a", "any"])?;
            parser.name("", &model.name_sets[set].name)
        }
        _ => parser.any_of(&["anything", "something"]),
    }
}
