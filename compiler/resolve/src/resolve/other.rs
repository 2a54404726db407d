//! What `other` and `another` leave out: the card or player of that sort that was spoken of last.

use evc_bytecode::ZoneSet;
use evc_model::*;
use evc_terms::inflection::with_article;

use super::selection::Draft;
use super::{Binding, Parser, Scope, Tok};

#[derive(Clone, Copy, Debug)]
enum Meaning {
    /// This card, or you.
    Own,
    Enemy,
    Named(Binding),
    /// A player whom nothing holds any longer.
    Lost,
}

/// Something that has been spoken of, and what is known about it.
#[derive(Clone, Copy, Debug)]
pub struct Antecedent {
    meaning: Meaning,
    ty: Ty,
    kinds: Kinds,
    is_yours: Option<bool>,
    /// Where it was when it was named.
    zones: Option<ZoneSet>,
    /// It is in the same step, or is the loop's, so no reader would think of the card itself.
    is_close: bool,
    /// It was "another" itself, so a further one differs from those before it too.
    is_another: bool,
}

impl Antecedent {
    pub fn earlier(binding: Binding) -> Self {
        Self {
            meaning: Meaning::Named(binding),
            ty: binding.ty.item(),
            kinds: binding.kinds,
            is_yours: None,
            zones: None,
            is_close: false,
            is_another: false,
        }
    }

    pub fn close(binding: Binding) -> Self {
        Self {
            is_close: true,
            ..Self::earlier(binding)
        }
    }

    pub fn own(ty: Ty, kinds: Kinds) -> Self {
        Self {
            meaning: Meaning::Own,
            is_yours: (ty != Ty::Player).then_some(true),
            ..Self::close(Binding::new(LocalId::named(Site::default()), ty, kinds))
        }
    }

    pub fn player(player: &Expr) -> Self {
        let meaning = match player.kind {
            ExprKind::You => Meaning::Own,
            ExprKind::Enemy => Meaning::Enemy,
            ExprKind::Local(id) => Meaning::Named(Binding::new(id, player.ty, ANY_KIND)),
            _ => Meaning::Lost,
        };
        Self {
            meaning,
            ..Self::own(Ty::Player, ANY_KIND)
        }
    }

    /// With what a noun phrase says about it.
    pub fn like(self, model: &Model, selection: &Selection) -> Self {
        Self {
            is_yours: side_of(selection),
            zones: model
                .zones_of(selection)
                .filter(|_| selection.item == Ty::Card),
            is_another: leaves_out(selection),
            ..self
        }
    }

    /// An event may find a card anywhere.
    pub fn anywhere(self) -> Self {
        Self {
            zones: None,
            ..self
        }
    }

    /// "Your other units have +1 for each other unit" leaves out only the unit in question.
    pub fn unchained(self) -> Self {
        Self {
            is_another: false,
            ..self
        }
    }

    pub fn binding(self) -> Option<Binding> {
        match self.meaning {
            Meaning::Named(binding) => Some(binding),
            _ => None,
        }
    }

    fn could_be_among(self, model: &Model, selection: &Selection) -> bool {
        let is_card = |ty| matches!(ty, Ty::Card | Ty::Design);
        if selection.item == Ty::Player || !is_card(self.ty) {
            return self.ty == selection.item;
        }
        let are_sides_apart = self
            .is_yours
            .zip(side_of(selection))
            .is_some_and(|(a, b)| a != b);
        let are_zones_apart = (self.zones.zip(model.zones_of(selection)))
            .is_some_and(|(one, other)| one.0 & other.0 == 0 && selection.item == Ty::Card);
        // A step may have moved it, so the same noun is enough.
        let has_same_noun = self.kinds & model.all_kinds() & !selection.kinds == 0;
        let is_own = matches!(self.meaning, Meaning::Own);
        self.kinds & selection.kinds != 0
            && !are_sides_apart
            && (!are_zones_apart || (has_same_noun && !is_own))
    }
}

fn side_of(selection: &Selection) -> Option<bool> {
    selection.filters.iter().find_map(|filter| match filter {
        Filter::Side(player) if matches!(player.kind, ExprKind::You) => Some(true),
        Filter::Side(player) if matches!(player.kind, ExprKind::Enemy) => Some(false),
        _ => None,
    })
}

fn leaves_out(selection: &Selection) -> bool {
    (selection.filters.iter()).any(|filter| matches!(filter, Filter::Other | Filter::OtherThan(_)))
}

impl Scope {
    /// Notes the cards that a step is about. `result` holds those that it has affected.
    pub fn note_cards(&mut self, model: &Model, cards: Option<&Expr>, result: Binding) {
        let antecedent = match cards.map(|cards| &cards.kind) {
            Some(ExprKind::This) => Some(Antecedent::own(Ty::Card, self.this_kinds())),
            // "The others" are not what a second "each other" leaves out.
            Some(ExprKind::Select(all)) if all.is_a_test() && leaves_out(all) => return,
            Some(ExprKind::Select(some)) => Some(Antecedent::earlier(result).like(model, some)),
            Some(ExprKind::Local(id)) => {
                let is_it = |known: &&Antecedent| known.binding().is_some_and(|b| b.id == *id);
                self.antecedents.iter().rfind(is_it).copied()
            }
            _ => None,
        };
        (self.antecedents).push(antecedent.unwrap_or(Antecedent::earlier(result)));
    }

    /// What is said to be "another" is not left out itself.
    pub fn without_antecedent(&self, subject: &Expr) -> Self {
        let mut scope = self.clone();
        (scope.antecedents)
            .retain(|known| !known.binding().is_some_and(|b| subject.is_local(b.id)));
        scope
    }
}

pub(super) fn is_ahead(parser: &Parser<'_>) -> bool {
    parser.has_ahead("other") || parser.has_ahead("another")
}

/// Notes a value that `id` holds for the rest of its phrase.
pub(super) fn note_part(parser: &mut Parser<'_>, part: &Expr, id: LocalId) {
    if !is_ahead(parser) {
        return;
    }
    let held = Antecedent::close(Binding::new(id, part.ty, part.kinds));
    parser.scope.antecedents.push(match &part.kind {
        ExprKind::This | ExprKind::You => Antecedent::own(part.ty, part.kinds),
        ExprKind::Local(id) => Antecedent::close(Binding::new(*id, part.ty, part.kinds)),
        ExprKind::Select(selection) => held.like(parser.model, selection),
        _ if part.ty == Ty::Zone => return,
        _ => held,
    });
}

/// Says what the `other` of a noun phrase stands for.
pub(super) fn resolve(parser: &mut Parser<'_>, draft: &mut Draft) -> Option<()> {
    let Some(word) = draft.other_word else {
        return Some(());
    };
    let (model, selection) = (parser.model, &draft.selection);
    let mut fitting = (parser.scope.antecedents.iter().rev().copied())
        .filter(|known| known.could_be_among(model, selection));
    let mut chain: Vec<Antecedent> = fitting.next().into_iter().collect();
    let this = (parser.scope.this).map(|kinds| Antecedent {
        zones: Some(model.in_play()),
        ..Antecedent::own(Ty::Card, kinds)
    });
    while chain.last().is_some_and(|last| last.is_another) {
        chain.push(fitting.next().unwrap_or(Antecedent::own(selection.item, 0)));
    }
    let is_unclear = match chain[..] {
        [] => return Some(()),
        [one] if !one.is_close => this.is_some_and(|this| this.could_be_among(model, selection)),
        _ => false,
    };
    if is_unclear
        || chain
            .iter()
            .any(|known| matches!(known.meaning, Meaning::Lost))
    {
        refuse_other(parser, draft, word)?;
    }
    let site = parser.tokens[word].site;
    let filters = chain.iter().map(|known| match known.meaning {
        Meaning::Own | Meaning::Lost => Filter::Other,
        Meaning::Named(binding) => Filter::OtherThan(binding.at(site)),
        Meaning::Enemy => Filter::OtherThan(Expr {
            site,
            ..parser.expr(word, Ty::Player, ExprKind::Enemy)
        }),
    });
    let own = &mut draft.selection.filters;
    let place = own
        .iter()
        .position(|filter| matches!(filter, Filter::Other))?;
    own.splice(place..=place, filters);
    Some(())
}

fn refuse_other(
    parser: &mut Parser<'_>,
    draft: &Draft,
    word: usize,
) -> Option<std::convert::Infallible> {
    parser.overrule(draft.start, |parser, site| {
        let (own, earlier) = match draft.selection.item {
            Ty::Player => ("you", "a name that `let` has given to the other player"),
            _ => ("this", "`it`, `them` or a name"),
        };
        let token = parser.tokens[word];
        let without_word = match (token.kind, parser.tokens[word + 1].kind) {
            (Tok::Word("other"), _) => parser.removal(word..word + 1),
            (_, Tok::Word("of")) => (token.site, "one".to_owned()),
            (_, Tok::Word(next)) if with_article(next).starts_with("an ") => {
                (token.site, "an".to_owned())
            }
            _ => (token.site, "a".to_owned()),
        };
        let noun = parser.tokens[draft.noun_end.max(word + 1) - 1].site;
        Diagnostic::error(
            Code::Ambiguous,
            site,
            "`other` could leave out two things here",
        )
        .label(format!("other than {own}, or than what was named before?"))
        .help(format!(
            "After the noun write `other than {own}`, or `other than` {earlier}."
        ))
        .mended_by([without_word, (noun.after(), format!(" other than {own}"))])
    })
}
