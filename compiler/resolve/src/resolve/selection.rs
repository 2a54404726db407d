//! Noun phrases: a quantifier, adjectives in any order, a noun, and what follows it.

use std::ops::Range;

use evc_bytecode::{Comparison, DesignId, Holder};
use evc_model::*;
use evc_terms::inflection::is_plural_of;

use super::token::Tok;
use super::{
    Binding, Parser, attribute, condition, member, number, other, postfix, ranking, reference,
    value,
};

/// More words than this before a noun are no noun phrase.
const MAX_PREFIXES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// It must say which cards it means.
    Value(Option<Ty>),
    /// Cards are tried against it, so "a unit" is enough.
    Test,
    /// After "is", where it needs no noun.
    Description(Ty),
}

/// A noun phrase, as far as it has been read.
#[derive(Clone)]
pub(super) struct Draft {
    pub selection: Selection,
    pub start: usize,
    pub noun_end: usize,
    /// Where `other` or `another` stands.
    pub other_word: Option<usize>,
    pub words: PickWords,
    is_every: bool,
    is_indefinite: bool,
    is_plural: bool,
    /// "topmost", "second": it has a place in some order.
    place: Option<i64>,
    /// "each of" may be followed by a list in place of a noun.
    ends_in_of: bool,
    pub has_noun: bool,
    /// The type that its adjectives are for.
    described: Option<Ty>,
    pub is_from_set: bool,
}

/// Where the words stand that say which of the cards are taken.
#[derive(Clone, Default)]
pub(super) struct PickWords {
    picker: Option<Range<usize>>,
    place: Option<Range<usize>>,
    ranking: Option<Range<usize>>,
    /// Words that later ones have left without effect.
    idle: Option<Range<usize>>,
}

impl Draft {
    pub fn pick_by(&mut self, picker: Picker, words: Range<usize>) {
        let is_random = |picker: &Picker| matches!(picker, Picker::Random);
        let is_another_way = is_random(&picker) != is_random(&self.selection.picker);
        let earlier = self.words.picker.replace(words);
        self.words.idle = self
            .words
            .idle
            .take()
            .or(earlier.filter(|_| is_another_way));
        self.selection.picker = picker;
    }

    pub fn candidate(&self) -> Binding {
        Binding::candidate_of(&self.selection)
    }
}

pub fn read(parser: &mut Parser<'_>, usage: Use) -> Option<Selection> {
    picked(parser, usage, Picker::InOrder)
}

/// A noun phrase that values of this type are tried against. A card is never a player.
pub fn read_for(parser: &mut Parser<'_>, ty: Ty, usage: Use) -> Option<Selection> {
    let start = parser.at;
    let selection = read(parser, usage)?;
    if (selection.item == Ty::Player) != (ty == Ty::Player) {
        parser.overrule(start, |parser, site| {
            let [found, wanted] = [selection.item, ty].map(|ty| parser.model.describe_type(ty));
            let message = format!("this describes {found}, and not {wanted}");
            Diagnostic::error(Code::WrongTarget, site, message)
        })?;
    }
    Some(selection)
}

pub(super) fn picked(parser: &mut Parser<'_>, usage: Use, picker: Picker) -> Option<Selection> {
    let mut selection = selection_from(parser, draft(parser, picker), usage)?;
    // A cost takes its cards from wherever its verb does.
    if parser.scope.this.is_some() && !parser.scope.is_cost {
        super::assumed::of_random_pick(parser.model, &mut selection);
    }
    Some(selection)
}

/// What follows "no", which is read as what follows "any".
pub fn after_no(parser: &mut Parser<'_>) -> Option<Selection> {
    let mut draft = draft(parser, Picker::InOrder);
    draft.is_indefinite = true;
    selection_from(parser, draft, Use::Test)
}

fn draft(parser: &Parser<'_>, picker: Picker) -> Draft {
    let start = parser.at;
    let site = parser.site_from(start);
    Draft {
        selection: Selection {
            item: Ty::Card,
            kinds: ANY_KIND,
            source: Source::Usual,
            filters: Vec::new(),
            candidate: LocalId::candidate(site),
            ranking: None,
            backward: false,
            take: Take::Any,
            picker,
            is_subject: false,
            is_of_pack: false,
            is_uncollectible: false,
            site,
        },
        start,
        noun_end: start,
        other_word: None,
        words: PickWords::default(),
        is_every: false,
        is_indefinite: false,
        is_plural: false,
        place: None,
        ends_in_of: false,
        has_noun: false,
        described: None,
        is_from_set: false,
    }
}

fn selection_from(parser: &mut Parser<'_>, draft: Draft, usage: Use) -> Option<Selection> {
    let start = draft.start;
    let mut draft = up_to_noun(parser, draft, usage, MAX_PREFIXES)?;
    draft.noun_end = parser.at;
    while parser
        .attempt(|parser| postfix::read(parser, &mut draft))
        .is_some()
    {}
    if parser.at == start {
        return None;
    }
    finish(parser, draft, usage)
}

fn up_to_noun(parser: &mut Parser<'_>, draft: Draft, usage: Use, room: usize) -> Option<Draft> {
    let mut longest = parser.longest();
    longest.consider(parser, |parser| noun(parser, draft.clone()));
    if room > 0 {
        longest.consider(parser, |parser| {
            let mut longer = draft.clone();
            longer.ends_in_of = false;
            prefix(parser, &mut longer)?;
            with_room(|| up_to_noun(parser, longer, usage, room - 1))
        });
    }
    if let Use::Description(ty) = usage {
        longest.consider(parser, |_| {
            let mut draft = draft;
            draft.selection.item = if ty == Ty::Player { ty } else { Ty::Card };
            let filters = &draft.selection.filters;
            let is_open = matches!(filters.last(), Some(Filter::NameWord(..) | Filter::Side(_)));
            let is_bare = draft.is_indefinite && filters.is_empty();
            (!(is_bare || draft.is_every || is_open)).then_some(draft)
        });
    }
    longest.take(parser)
}

fn prefix(parser: &mut Parser<'_>, draft: &mut Draft) -> Option<()> {
    if parser.attempt(|parser| quantifier(parser, draft)).is_some() {
        draft.ends_in_of = parser.eat("of");
        return Some(());
    }
    if parser.yielding("uncollectible").is_some() {
        (draft.selection.is_uncollectible, draft.is_from_set) = (true, true);
        return Some(());
    }
    parser.look_for_mistake(ranking::refuse_unclear_end);
    if parser.attempt(|parser| order(parser, draft)).is_some() {
        return Some(());
    }
    let filter = parser
        .attempt(|parser| adjective(parser, draft))
        .or_else(|| {
            let owner = reference::possessor(parser).filter(|owner| owner.ty == Ty::Player)?;
            Some(Filter::Side(owner))
        })?;
    draft.selection.filters.push(filter);
    Some(())
}

fn quantifier(parser: &mut Parser<'_>, draft: &mut Draft) -> Option<()> {
    let is_open = matches!(draft.selection.take, Take::Any) && !draft.is_every;
    if let Some(is_one) = parser.one_of(&[("the", false), ("one of", true)]) {
        draft.is_indefinite |= is_one;
        return Some(());
    }
    if !is_open || draft.is_indefinite {
        return None;
    }
    if let Some(take) = parser.attempt(range_of_cards) {
        draft.selection.take = take;
    } else if parser.any_of(&["each", "every", "all"]).is_some() {
        draft.is_every = true;
    } else if parser.any_of(&["a", "any"]).is_some() {
        draft.is_indefinite = true;
    } else if parser.eat("another") {
        (draft.is_indefinite, draft.other_word) = (true, Some(parser.at - 1));
        draft.selection.filters.push(Filter::Other);
    } else if parser.eat("up to") {
        draft.selection.take = Take::UpTo(counter(parser)?);
    } else {
        draft.selection.take = Take::Count(counter(parser)?);
    }
    Some(())
}

/// What follows "choose" before a list of options.
pub(super) fn how_many(parser: &mut Parser<'_>) -> Option<Take> {
    (parser.takes_yielding && parser.scope.has_body).then_some(())?;
    let start = parser.at;
    if let Some(count) = parser.one_of(&[("two", 2), ("three", 3)]) {
        return Some(Take::Count(parser.constant(start, Ty::Number, count)));
    }
    parser
        .attempt(range_of_cards)
        .or_else(|| match parser.eat("up to") {
            true => counter(parser).map(Take::UpTo),
            false => counter(parser).map(Take::Count),
        })
}

/// "any number", "1 to 3", "2 or more"
fn range_of_cards(parser: &mut Parser<'_>) -> Option<Take> {
    let start = parser.at;
    if parser.yielding("any number").is_some() {
        return Some(Take::Between(parser.constant(start, Ty::Number, 0), None));
    }
    let fewest = parser.takes_yielding.then(|| counter(parser))??;
    if parser.eat("or more") {
        return Some(Take::Between(fewest, None));
    }
    parser.words("to")?;
    Some(Take::Between(fewest, Some(Box::new(counter(parser)?))))
}

/// A number that cannot be taken for the start of a noun phrase.
pub(super) fn counter(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    if let Some(number) = parser.natural() {
        return Some(parser.constant(start, Ty::Number, number));
    }
    (parser.attempt(number::that_many))
        .or_else(|| parser.attempt(value::group))
        .or_else(|| {
            Some(
                parser
                    .attempt(reference::local)?
                    .at(parser.site_from(start)),
            )
        })
        .filter(|number| number.ty == Ty::Number)
}

fn order(parser: &mut Parser<'_>, draft: &mut Draft) -> Option<()> {
    let start = parser.at;
    let selection = &mut draft.selection;
    let rankings = parser.model.rankings.iter().map(|ranking| &ranking.name);
    if let Some(ranking) = parser.longest_name("adjective", rankings.zip(0..)) {
        selection.ranking = Some(ranking);
        let earlier = draft.words.ranking.replace(start..parser.at);
        draft.words.idle = draft.words.idle.take().or(earlier);
        let ty = parser.model.rankings[ranking].ty;
        (*draft.described.get_or_insert(ty) == ty).then_some(())?;
    } else if parser.eat("random") {
        draft.pick_by(Picker::Random, start..parser.at);
    } else if parser.eat("chosen") {
        draft.pick_by(
            Picker::Chosen(reference::doer(parser, start)),
            start..parser.at,
        );
    } else if let Some(place) = parser.one_of(&[("second", 1), ("third", 2), ("fourth", 3)]) {
        // In "second player's units" the word names a seat, and no place in an order.
        if let [noun, mark, ..] = &parser.tokens[parser.at..parser.limit]
            && (noun.kind, mark.kind) == (Tok::Word("player"), Tok::Symbol("'s"))
        {
            return None;
        }
        (draft.place, draft.words.place) = (Some(place), Some(start..parser.at));
    } else {
        selection.backward = parser.one_of(&[
            ("topmost", true),
            ("top", true),
            ("rightmost", true),
            ("bottommost", false),
            ("bottom", false),
            ("leftmost", false),
        ])?;
        draft.place.get_or_insert(0);
        draft.words.place.get_or_insert(start..parser.at);
    }
    Some(())
}

pub(super) fn adjective(parser: &mut Parser<'_>, draft: &mut Draft) -> Option<Filter> {
    let start = parser.at;
    if let Some(Tok::Text(word)) = parser.peek() {
        (*draft.described.get_or_insert(Ty::Card) == Ty::Card).then_some(())?;
        parser.at += 1;
        return Some(Filter::NameWord(word.to_owned(), parser.site_from(start)));
    }
    if parser.eat("other") {
        draft.other_word = Some(start);
        return Some(Filter::Other);
    }
    let is_denied = parser.eat("non");
    let mut longest = parser.longest();
    longest.consider(parser, |parser| {
        declared_adjective(parser, draft.selection.candidate)
    });
    longest.consider(parser, |parser| {
        parser.words("plain").map(|()| (Ty::Card, Filter::Plain))
    });
    if is_denied {
        longest.consider(parser, |parser| {
            let (kinds, _) = kind_name(parser)?;
            Some((Ty::Card, kind_filter(parser, start, draft, kinds)))
        });
    }
    let (ty, filter) = longest.take(parser)?;
    if *draft.described.get_or_insert(ty) != ty {
        return None;
    }
    Some(filter.denied_if(is_denied))
}

fn kind_filter(parser: &Parser<'_>, start: usize, draft: &Draft, kinds: Kinds) -> Filter {
    let site = parser.site_from(start);
    let of_kind = Selection {
        kinds,
        filters: Vec::new(),
        candidate: LocalId::doer(site),
        ranking: None,
        take: Take::Any,
        picker: Picker::InOrder,
        site,
        ..draft.selection.clone()
    };
    let kind = ExprKind::Is(Box::new(draft.candidate().at(site)), Box::new(of_kind));
    Filter::Where(parser.expr(start, Ty::Flag, kind))
}

/// A tag, a choice, a flag, a keyword or an adjective, and the type that it describes.
pub(super) fn declared_adjective(
    parser: &mut Parser<'_>,
    candidate: LocalId,
) -> Option<(Ty, Filter)> {
    parser.may_be_at_name().then_some(())?;
    let (model, start) = (parser.model, parser.at);
    let subject =
        |parser: &Parser<'_>, ty| Binding::new(candidate, ty, ANY_KIND).at(parser.site_from(start));
    let mut longest = parser.longest();
    for (id, attribute) in model
        .attribute_ids()
        .filter(|(_, a)| a.ty != Ty::Number && !a.has_parameter())
    {
        let Some(holder) = attribute.holder_type().filter(|_| !attribute.is_state) else {
            continue;
        };
        let read = |parser: &Parser<'_>| {
            attribute::expr(
                parser,
                start,
                id,
                Some(subject(parser, holder)),
                Reading::Current,
            )
        };
        longest.consider(parser, |parser| {
            let filter = match attribute.ty {
                Ty::Flag => {
                    parser.name("adjective", &attribute.name)?;
                    Filter::Where(read(parser))
                }
                Ty::Tags(set) if attribute.holder == Holder::Card => {
                    let tags = parser.separated("or", |parser| member::read(parser, set))?;
                    Filter::Tagged(id, tags.iter().fold(0, |bits, bit| bits | bit))
                }
                Ty::Choice(set) => {
                    let members = parser.separated("or", |parser| member::read(parser, set))?;
                    let tests = members.into_iter().map(|member| {
                        let member = parser.constant(start, attribute.ty, member);
                        condition::compare(parser, start, read(parser), Comparison::Equal, member)
                    });
                    Filter::Where(tests.reduce(|one, other| {
                        parser.expr(start, Ty::Flag, ExprKind::Or(one.into(), other.into()))
                    })?)
                }
                _ => return None,
            };
            Some((holder, filter))
        });
    }
    for (id, adjective) in model.phrases_in(Role::Adjective) {
        longest.consider(parser, |parser| {
            let hole = &adjective.holes[0];
            parser.name("adjective", &hole.name)?;
            let call = Call::new(id, vec![Some(subject(parser, hole.ty))]);
            let holds = parser.expr(start, Ty::Flag, ExprKind::Call(call));
            Some((hole.ty, Filter::Where(holds)))
        });
    }
    longest.take(parser)
}

fn kind_name<'a>(parser: &mut Parser<'a>) -> Option<(Kinds, &'a Name)> {
    let model = parser.model;
    let kinds = (model.kinds.iter().enumerate()).map(|(bit, kind)| (&kind.name, Err(bit)));
    let groups = model.groups.iter().map(|(name, kinds)| (name, Ok(*kinds)));
    let nouns = kinds
        .chain(groups)
        .map(|(name, kinds)| (name, (kinds, name)));
    let (kinds, name) = parser.longest_name("kind", nouns)?;
    Some((kinds.unwrap_or_else(|kind| model.kinds_called(kind)), name))
}

/// "card", a kind or a group, and whether it is plural.
pub(super) fn card_noun(parser: &mut Parser<'_>) -> Option<(Kinds, bool)> {
    match kind_name(parser) {
        Some((kinds, name)) => {
            let is_plural = was_plural(parser, name.words.last()?);
            let card = parser.words("card").map(|()| was_plural(parser, "card"));
            Some((kinds, card.unwrap_or(is_plural)))
        }
        None => parser
            .words("card")
            .map(|()| (ANY_KIND, was_plural(parser, "card"))),
    }
}

/// "spell or relics": all the kinds, and whether any noun is plural.
pub fn card_nouns(parser: &mut Parser<'_>) -> Option<(Kinds, bool)> {
    let nouns = parser.separated("or", card_noun)?;
    let kinds = nouns.iter().fold(0, |kinds, (more, _)| kinds | more);
    Some((kinds, nouns.iter().any(|&(_, is_plural)| is_plural)))
}

/// A card's name means it at any level.
pub(super) fn named_cards(parser: &mut Parser<'_>) -> Option<Vec<DesignId>> {
    let cards = parser.separated("or", Parser::card_name)?;
    Some(
        cards
            .into_iter()
            .flat_map(|card| parser.model.levels(card))
            .collect(),
    )
}

fn was_plural(parser: &Parser<'_>, singular: &str) -> bool {
    matches!(parser.tokens[parser.at - 1].kind, Tok::Word(word) if is_plural_of(word, singular))
}

fn noun(parser: &mut Parser<'_>, mut draft: Draft) -> Option<Draft> {
    let is_quantified = draft.is_every || draft.is_indefinite;
    let selection = &mut draft.selection;
    if let Some(nouns) = parser.attempt(card_nouns) {
        (selection.kinds, draft.is_plural) = nouns;
    } else if let Some(cards) = parser.attempt(named_cards) {
        let kinds = cards.iter().map(|&card| 1 << parser.model.card(card).kind);
        selection.kinds = kinds.fold(0, |kinds, kind| kinds | kind);
        selection.filters.insert(0, Filter::Named(cards));
    } else if parser.eat("player") {
        selection.item = Ty::Player;
        draft.is_plural = was_plural(parser, "player");
    } else if is_quantified && parser.any_of(&["enemy", "opponent"]).is_some() {
        selection.item = Ty::Player;
        selection.filters.push(match parser.model.has_teams() {
            true => Filter::Side(parser.expr(parser.at - 1, Ty::Player, ExprKind::Enemy)),
            false => Filter::Other,
        });
    } else if let Some((side, is_plural)) = parser.attempt(|parser| side(parser, is_quantified)) {
        (selection.item, draft.is_plural) = (Ty::Player, is_plural);
        // "Your allies" are not you.
        (selection.filters)
            .retain(|it| !matches!(it, Filter::Side(who) if matches!(who.kind, ExprKind::You)));
        selection.filters.push(Filter::Side(side));
    } else if draft.ends_in_of {
        let list = (parser.attempt(|parser| reference::read(parser, None)))
            .or_else(|| parser.attempt(value::group))
            .filter(|list| list.ty.is_list() || list.ty == Ty::Zone)?;
        selection.item = list.ty.item();
        selection.kinds = list.kinds;
        selection.source = Source::Among(list);
    } else {
        return None;
    }
    draft.has_noun = true;
    Some(draft)
}

/// "ally" after "each" or "an", and "allies" or "enemies" anywhere. Says whether it is plural.
fn side(parser: &mut Parser<'_>, is_quantified: bool) -> Option<(Expr, bool)> {
    let start = parser.at;
    let nouns = ["ally", "partner", "enemy", "opponent"];
    let noun = nouns
        .into_iter()
        .find(|noun| parser.yielding(noun).is_some())?;
    let is_plural = was_plural(parser, noun);
    let who = match noun {
        "ally" | "partner" => ExprKind::Ally,
        _ => ExprKind::Enemy,
    };
    (is_quantified || is_plural).then(|| (parser.expr(start, Ty::Player, who), is_plural))
}

fn finish(parser: &mut Parser<'_>, mut draft: Draft, usage: Use) -> Option<Selection> {
    let start = draft.start;
    if draft.described.is_some_and(|ty| ty != draft.candidate().ty) {
        return None;
    }
    if let (Use::Value(_), Some(list)) = (usage, list_by_name(parser, &draft)) {
        draft.selection.item = list.ty.item();
        draft.selection.kinds &= list.kinds;
        draft.selection.source = Source::Among(list);
    }
    let is_only_one = draft.selection.has_exact_names() || parser.scope.is_about_deck;
    let selection = &mut draft.selection;
    selection.site = parser.site_from(start);
    let is_on_board = !matches!(selection.source, Source::Usual)
        || (selection.filters.iter()).any(|filter| matches!(filter, Filter::Side(_)));
    let wants_design = matches!(usage, Use::Value(Some(Ty::Design | Ty::Designs)));
    if selection.item == Ty::Card && (draft.is_from_set || (wants_design && !is_on_board)) {
        selection.item = Ty::Design;
    }
    // "Choose the top card" leaves nothing to choose.
    if draft.place.is_some() && draft.words.picker.is_none() {
        selection.picker = Picker::InOrder;
    }
    let is_open = match selection.take {
        Take::Any => draft.is_indefinite,
        Take::Count(_) => true,
        _ => false,
    };
    let is_told =
        draft.place.is_some() || selection.ranking.is_some() || draft.words.picker.is_some();
    if is_open
        && !is_told
        && parser.scope.is_cost
        && !parser.scope.is_pure
        && matches!(usage, Use::Value(_))
    {
        selection.picker = Picker::Chosen(reference::doer(parser, start));
    }
    let is_picked = !matches!(selection.picker, Picker::InOrder);
    selection.take = match std::mem::replace(&mut selection.take, Take::Any) {
        Take::Any if draft.is_every => Take::All,
        Take::Any
            if draft.is_plural && !draft.is_indefinite && !is_picked && draft.place.is_none() =>
        {
            Take::All
        }
        Take::Any if is_picked || selection.ranking.is_some() || draft.place.is_some() => {
            Take::Nth(draft.place.unwrap_or(0))
        }
        Take::Any if matches!(usage, Use::Value(_)) && is_only_one && !draft.is_indefinite => {
            Take::Nth(0)
        }
        take @ (Take::UpTo(_) | Take::Between(..)) if !is_picked => {
            selection.picker = Picker::Chosen(reference::doer(parser, start));
            take
        }
        take => take,
    };
    if matches!(
        (&selection.take, &selection.picker),
        (Take::Between(..), Picker::Random)
    ) {
        let help = "Name a random number first, and then take `that many random` cards.";
        return parser.refuse(start, Code::WhichOne, "chance cannot say how many", help);
    }
    if !matches!(selection.picker, Picker::InOrder) {
        value::require_effect(parser, start)?;
    }
    if matches!((usage, &selection.take), (Use::Value(_), Take::Any)) {
        parser.reject(start, |parser, site| {
            let ranking = parser.model.rankings.first();
            let ranking = ranking.map_or("leftmost", |ranking| &ranking.name.text);
            Diagnostic::error(Code::WhichOne, site, "this does not say which one is meant").help(
                format!("Begin it with `each`, `a random`, `a chosen` or `the {ranking}`."),
            )
        })?;
    }
    refuse_idle_words(parser, &draft)?;
    other::resolve(parser, &mut draft)?;
    Some(draft.selection)
}

/// Where a list is called `cards`, "cards with cost 2" and "each of cards" are of that list.
fn list_by_name(parser: &Parser<'_>, draft: &Draft) -> Option<Expr> {
    let selection = &draft.selection;
    let (noun, lead) = parser.tokens[draft.start..draft.noun_end].split_last()?;
    let is_bare = lead
        .last()
        .is_none_or(|last| matches!(last.kind, Tok::Word("the" | "of")));
    let is_anywhere = matches!(selection.source, Source::Usual) && !draft.is_from_set;
    let mut names = parser.scope.names.iter();
    let (_, list) = names.rfind(|(name, _)| noun.kind == Tok::Word(name))?;
    let fits = list.ty.is_list() && (list.ty == Ty::Players) == (selection.item == Ty::Player);
    (draft.has_noun && is_bare && is_anywhere && fits).then(|| list.at(noun.site))
}

/// "each random unit", "a chosen top card"
fn refuse_idle_words(parser: &mut Parser<'_>, draft: &Draft) -> Option<()> {
    let (words, selection) = (&draft.words, &draft.selection);
    let is_picked = !matches!(selection.picker, Picker::InOrder);
    let has_no_place = match selection.take {
        Take::Nth(_) => is_picked,
        Take::Count(_) => is_picked || draft.place > Some(0),
        _ => true,
    };
    let idle = (words.idle.as_ref())
        .or(words.picker.as_ref().filter(|_| draft.is_every))
        .or(words.place.as_ref().filter(|_| has_no_place));
    if let Some(idle) = idle {
        parser.overrule(draft.start, |parser, site| {
            let message = "this says in two ways which ones are meant";
            Diagnostic::error(Code::Ambiguous, site, message)
                .related(
                    parser.tokens[idle.start].site,
                    "this does not go with the rest",
                )
                .help("Keep one of them. To pick among some, name those first with `let`.")
                .mended_by([parser.removal(idle.clone())])
        })?;
    }
    Some(())
}
