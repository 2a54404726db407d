//! Noun phrases: a quantifier, adjectives in any order, a noun, and what follows it.

use std::ops::Range;

use evc_model::*;
use evc_runtime::bytecode::{Comparison, DesignId, Holder};

use super::token::{Tok, is_plural_of};
use super::{Binding, Parser};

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

impl<'a> Parser<'a> {
    pub fn selection(&mut self, usage: Use) -> Option<Selection> {
        self.selection_picked(usage, Picker::InOrder)
    }

    /// A noun phrase that values of this type are tried against. A card is never a player.
    pub fn selection_for(&mut self, ty: Ty, usage: Use) -> Option<Selection> {
        let start = self.at;
        let selection = self.selection(usage)?;
        if (selection.item == Ty::Player) != (ty == Ty::Player) {
            self.overrule(start, |parser, site| {
                let [found, wanted] = [selection.item, ty].map(|ty| parser.model.describe_type(ty));
                let message = format!("this describes {found}, and not {wanted}");
                Diagnostic::error(Code::WrongTarget, site, message)
            })?;
        }
        Some(selection)
    }

    pub(super) fn selection_picked(&mut self, usage: Use, picker: Picker) -> Option<Selection> {
        self.selection_from(self.draft(picker), usage)
    }

    /// What follows "no", which is read as what follows "any".
    pub(super) fn selection_after_no(&mut self) -> Option<Selection> {
        let mut draft = self.draft(Picker::InOrder);
        draft.is_indefinite = true;
        self.selection_from(draft, Use::Test)
    }

    fn draft(&self, picker: Picker) -> Draft {
        let start = self.at;
        let site = self.site_from(start);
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

    fn selection_from(&mut self, draft: Draft, usage: Use) -> Option<Selection> {
        let start = draft.start;
        let mut draft = self.up_to_noun(draft, usage, MAX_PREFIXES)?;
        draft.noun_end = self.at;
        while self.attempt(|parser| parser.postfix(&mut draft)).is_some() {}
        if self.at == start {
            return None;
        }
        self.finish(draft, usage)
    }

    fn up_to_noun(&mut self, draft: Draft, usage: Use, room: usize) -> Option<Draft> {
        let mut longest = self.longest();
        longest.consider(self, |parser| parser.noun(draft.clone()));
        if room > 0 {
            longest.consider(self, |parser| {
                let mut longer = draft.clone();
                longer.ends_in_of = false;
                parser.prefix(&mut longer)?;
                parser.up_to_noun(longer, usage, room - 1)
            });
        }
        if let Use::Description(ty) = usage {
            longest.consider(self, |_| {
                let mut draft = draft;
                draft.selection.item = if ty == Ty::Player { ty } else { Ty::Card };
                let filters = &draft.selection.filters;
                let is_open =
                    matches!(filters.last(), Some(Filter::NameWord(..) | Filter::Side(_)));
                let is_bare = draft.is_indefinite && filters.is_empty();
                (!(is_bare || draft.is_every || is_open)).then_some(draft)
            });
        }
        longest.take(self)
    }

    fn prefix(&mut self, draft: &mut Draft) -> Option<()> {
        if self.attempt(|parser| parser.quantifier(draft)).is_some() {
            draft.ends_in_of = self.eat("of");
            return Some(());
        }
        self.look_for_mistake(Self::refuse_unclear_end);
        if self.attempt(|parser| parser.order(draft)).is_some() {
            return Some(());
        }
        let filter = self.attempt(|parser| parser.adjective(draft)).or_else(|| {
            let owner = self.possessor().filter(|owner| owner.ty == Ty::Player)?;
            Some(Filter::Side(owner))
        })?;
        draft.selection.filters.push(filter);
        Some(())
    }

    fn quantifier(&mut self, draft: &mut Draft) -> Option<()> {
        let is_open = matches!(draft.selection.take, Take::Any) && !draft.is_every;
        if let Some(is_one) = self.one_of(&[("the", false), ("one of", true)]) {
            draft.is_indefinite |= is_one;
            return Some(());
        }
        if !is_open || draft.is_indefinite {
            return None;
        }
        if self.any_of(&["each", "every", "all"]).is_some() {
            draft.is_every = true;
        } else if self.any_of(&["a", "any"]).is_some() {
            draft.is_indefinite = true;
        } else if self.eat("another") {
            (draft.is_indefinite, draft.other_word) = (true, Some(self.at - 1));
            draft.selection.filters.push(Filter::Other);
        } else if self.eat("up to") {
            draft.selection.take = Take::UpTo(self.counter()?);
        } else {
            draft.selection.take = Take::Count(self.counter()?);
        }
        Some(())
    }

    /// A number that cannot be taken for the start of a noun phrase.
    pub(super) fn counter(&mut self) -> Option<Expr> {
        let start = self.at;
        if let Some(number) = self.natural() {
            return Some(self.constant(start, Ty::Number, number));
        }
        (self.attempt(Self::that_many))
            .or_else(|| self.attempt(Self::group))
            .or_else(|| Some(self.attempt(Self::local)?.at(self.site_from(start))))
            .filter(|number| number.ty == Ty::Number)
    }

    fn order(&mut self, draft: &mut Draft) -> Option<()> {
        let start = self.at;
        let selection = &mut draft.selection;
        let rankings = self.model.rankings.iter().map(|ranking| &ranking.name);
        if let Some(ranking) = self.longest_name("adjective", rankings.zip(0..)) {
            selection.ranking = Some(ranking);
            let earlier = draft.words.ranking.replace(start..self.at);
            draft.words.idle = draft.words.idle.take().or(earlier);
            let ty = self.model.rankings[ranking].ty;
            (*draft.described.get_or_insert(ty) == ty).then_some(())?;
        } else if self.eat("random") {
            draft.pick_by(Picker::Random, start..self.at);
        } else if self.eat("chosen") {
            draft.pick_by(Picker::Chosen(self.doer(start)), start..self.at);
        } else if let Some(place) = self.one_of(&[("second", 1), ("third", 2), ("fourth", 3)]) {
            // In "second player's units" the word names a seat, and no place in an order.
            if let [noun, mark, ..] = &self.tokens[self.at..self.limit]
                && (noun.kind, mark.kind) == (Tok::Word("player"), Tok::Symbol("'s"))
            {
                return None;
            }
            (draft.place, draft.words.place) = (Some(place), Some(start..self.at));
        } else {
            selection.backward = self.one_of(&[
                ("topmost", true),
                ("top", true),
                ("rightmost", true),
                ("bottommost", false),
                ("bottom", false),
                ("leftmost", false),
            ])?;
            draft.place.get_or_insert(0);
            draft.words.place.get_or_insert(start..self.at);
        }
        Some(())
    }

    pub(super) fn adjective(&mut self, draft: &mut Draft) -> Option<Filter> {
        let start = self.at;
        if let Some(Tok::Text(word)) = self.peek() {
            (*draft.described.get_or_insert(Ty::Card) == Ty::Card).then_some(())?;
            self.at += 1;
            return Some(Filter::NameWord(word.to_owned(), self.site_from(start)));
        }
        if self.eat("other") {
            draft.other_word = Some(start);
            return Some(Filter::Other);
        }
        let is_denied = self.eat("non");
        let mut longest = self.longest();
        longest.consider(self, |parser| {
            parser.declared_adjective(draft.selection.candidate)
        });
        longest.consider(self, |parser| {
            parser.words("plain").map(|()| (Ty::Card, Filter::Plain))
        });
        if is_denied {
            longest.consider(self, |parser| {
                let (kinds, _) = parser.kind_name()?;
                Some((Ty::Card, parser.kind_filter(start, draft, kinds)))
            });
        }
        let (ty, filter) = longest.take(self)?;
        if *draft.described.get_or_insert(ty) != ty {
            return None;
        }
        Some(filter.denied_if(is_denied))
    }

    fn kind_filter(&self, start: usize, draft: &Draft, kinds: Kinds) -> Filter {
        let site = self.site_from(start);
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
        Filter::Where(self.expr(start, Ty::Flag, kind))
    }

    /// A tag, a choice, a flag, a keyword or an adjective, and the type that it describes.
    pub(super) fn declared_adjective(&mut self, candidate: LocalId) -> Option<(Ty, Filter)> {
        self.may_be_at_name().then_some(())?;
        let (model, start) = (self.model, self.at);
        let subject =
            |parser: &Self, ty| Binding::new(candidate, ty, ANY_KIND).at(parser.site_from(start));
        let mut longest = self.longest();
        for (id, attribute) in model.attribute_ids().filter(|(_, a)| a.ty != Ty::Number) {
            let Some(holder) = attribute.holder_type().filter(|_| !attribute.is_state) else {
                continue;
            };
            let read = |parser: &Self| {
                parser.attribute_expr(start, id, Some(subject(parser, holder)), Reading::Current)
            };
            longest.consider(self, |parser| {
                let filter = match attribute.ty {
                    Ty::Flag => {
                        parser.name("adjective", &attribute.name)?;
                        Filter::Where(read(parser))
                    }
                    Ty::Tags(set) if attribute.holder == Holder::Card => {
                        let tags = parser.separated("or", |parser| parser.member(set))?;
                        Filter::Tagged(id, tags.iter().fold(0, |bits, bit| bits | bit))
                    }
                    Ty::Choice(set) => {
                        let members = parser.separated("or", |parser| parser.member(set))?;
                        let tests = members.into_iter().map(|member| {
                            let member = parser.constant(start, attribute.ty, member);
                            parser.compare(start, read(parser), Comparison::Equal, member)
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
            longest.consider(self, |parser| {
                let hole = &adjective.holes[0];
                parser.name("adjective", &hole.name)?;
                let call = Call::new(id, vec![Some(subject(parser, hole.ty))]);
                let holds = parser.expr(start, Ty::Flag, ExprKind::Call(call));
                Some((hole.ty, Filter::Where(holds)))
            });
        }
        longest.take(self)
    }

    fn kind_name(&mut self) -> Option<(Kinds, &'a Name)> {
        let model = self.model;
        let kinds = (model.kinds.iter().enumerate()).map(|(bit, kind)| (&kind.name, 1 << bit));
        let groups = model.groups.iter().map(|(name, kinds)| (name, *kinds));
        let nouns = kinds
            .chain(groups)
            .map(|(name, kinds)| (name, (kinds, name)));
        self.longest_name("kind", nouns)
    }

    /// "card", a kind or a group, and whether it is plural.
    pub(super) fn card_noun(&mut self) -> Option<(Kinds, bool)> {
        match self.kind_name() {
            Some((kinds, name)) => {
                let is_plural = self.was_plural(name.words.last()?);
                let card = self.words("card").map(|()| self.was_plural("card"));
                Some((kinds, card.unwrap_or(is_plural)))
            }
            None => self
                .words("card")
                .map(|()| (ANY_KIND, self.was_plural("card"))),
        }
    }

    /// "spell or relics": all the kinds, and whether any noun is plural.
    pub fn card_nouns(&mut self) -> Option<(Kinds, bool)> {
        let nouns = self.separated("or", Self::card_noun)?;
        let kinds = nouns.iter().fold(0, |kinds, (more, _)| kinds | more);
        Some((kinds, nouns.iter().any(|&(_, is_plural)| is_plural)))
    }

    /// A card's name means it at any level.
    pub(super) fn named_cards(&mut self) -> Option<Vec<DesignId>> {
        let cards = self.separated("or", Self::card_name)?;
        Some(
            cards
                .into_iter()
                .flat_map(|card| self.model.levels(card))
                .collect(),
        )
    }

    fn was_plural(&self, singular: &str) -> bool {
        matches!(self.tokens[self.at - 1].kind, Tok::Word(word) if is_plural_of(word, singular))
    }

    fn noun(&mut self, mut draft: Draft) -> Option<Draft> {
        let is_quantified = draft.is_every || draft.is_indefinite;
        let selection = &mut draft.selection;
        if let Some(nouns) = self.attempt(Self::card_nouns) {
            (selection.kinds, draft.is_plural) = nouns;
        } else if let Some(cards) = self.attempt(Self::named_cards) {
            let kinds = cards.iter().map(|&card| 1 << self.model.card(card).kind);
            selection.kinds = kinds.fold(0, |kinds, kind| kinds | kind);
            selection.filters.insert(0, Filter::Named(cards));
        } else if self.eat("player") {
            selection.item = Ty::Player;
            draft.is_plural = self.was_plural("player");
        } else if is_quantified && self.any_of(&["enemy", "opponent"]).is_some() {
            selection.item = Ty::Player;
            selection.filters.push(Filter::Other);
        } else if draft.ends_in_of {
            let list = (self.attempt(|parser| parser.reference(None)))
                .or_else(|| self.attempt(Self::group))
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

    fn finish(&mut self, mut draft: Draft, usage: Use) -> Option<Selection> {
        let start = draft.start;
        if draft.described.is_some_and(|ty| ty != draft.candidate().ty) {
            return None;
        }
        let has_exact_names = draft.selection.has_exact_names();
        let selection = &mut draft.selection;
        selection.site = self.site_from(start);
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
        let is_picked = !matches!(selection.picker, Picker::InOrder);
        selection.take = match std::mem::replace(&mut selection.take, Take::Any) {
            Take::Any if draft.is_every => Take::All,
            Take::Any
                if draft.is_plural
                    && !draft.is_indefinite
                    && !is_picked
                    && draft.place.is_none() =>
            {
                Take::All
            }
            Take::Any if is_picked || selection.ranking.is_some() || draft.place.is_some() => {
                Take::Nth(draft.place.unwrap_or(0))
            }
            Take::Any
                if matches!(usage, Use::Value(_)) && has_exact_names && !draft.is_indefinite =>
            {
                Take::Nth(0)
            }
            Take::UpTo(count) if !is_picked => {
                selection.picker = Picker::Chosen(self.doer(start));
                Take::UpTo(count)
            }
            take => take,
        };
        if !matches!(selection.picker, Picker::InOrder) {
            self.require_effect(start)?;
        }
        if matches!((usage, &selection.take), (Use::Value(_), Take::Any)) {
            self.reject(start, |parser, site| {
                let ranking = parser.model.rankings.first();
                let ranking = ranking.map_or("leftmost", |ranking| &ranking.name.text);
                Diagnostic::error(Code::WhichOne, site, "this does not say which one is meant")
                    .help(format!(
                        "Begin it with `each`, `a random`, `a chosen` or `the {ranking}`."
                    ))
            })?;
        }
        self.refuse_idle_words(&draft)?;
        self.resolve_other(&mut draft)?;
        Some(draft.selection)
    }

    /// "each random unit", "a chosen top card"
    fn refuse_idle_words(&mut self, draft: &Draft) -> Option<()> {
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
            self.overrule(draft.start, |parser, site| {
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
}
