//! Names, pronouns and possessives.

use evc_model::*;

use super::token::Tok;
use super::{Binding, Parser, attribute, selection, value};

/// A name from `let` or a hole, or a pronoun.
pub(super) fn read(parser: &mut Parser<'_>, want: Option<Ty>) -> Option<Expr> {
    let mut longest = parser.longest();
    longest.consider(parser, |parser| {
        let start = parser.at;
        local(parser).map(|local| local.at(parser.site_from(start)))
    });
    let fits = |ty| want.is_none_or(|want| want.accepts(ty));
    if fits(Ty::Card) {
        longest.consider(parser, card_pronoun);
    }
    // Where several players may stand, "enemies" are all of them, and a noun phrase.
    let is_plural = want == Some(Ty::Players) && parser.peek() == Some(Tok::Word("enemies"));
    if fits(Ty::Player) && !is_plural {
        longest.consider(parser, player_pronoun);
    }
    if want.is_none_or(Ty::is_list) {
        longest.consider(parser, |parser| pronoun(parser, "them", parser.scope.them));
        // "Choose up to 1 unit; destroy it"
        let at_most_one = parser.scope.them.filter(|them| them.is_at_most_one);
        if parser.is_lenient && parser.scope.it.is_none() && at_most_one.is_some() {
            longest.consider(parser, |parser| pronoun(parser, "it", at_most_one));
        }
    }
    longest.take(parser)
}

pub(super) fn local(parser: &mut Parser<'_>) -> Option<Binding> {
    parser.eat("the");
    let word = parser.peek();
    let names = &parser.scope.names;
    if let Some((_, binding)) = names
        .iter()
        .rfind(|(name, _)| word == Some(Tok::Word(name)))
    {
        parser.at += 1;
        return Some(*binding);
    }
    if parser.is_explaining() {
        for (name, _) in names.clone() {
            parser.expected("", &name);
        }
    }
    None
}

fn card_pronoun(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    if parser.any_of(&["this", "source"]).is_some() {
        parser.attempt(selection::card_noun);
        require_person(parser, start)?;
        return Some(Expr {
            kinds: parser.scope.this_kinds(),
            ..parser.expr(start, Ty::Card, ExprKind::This)
        });
    }
    if parser.eat("that") {
        let (kinds, _) = selection::card_noun(parser)?;
        // In "when a spell hits a unit", "that spell" is not the last card that was named.
        let is_such = |card: &Binding| card.ty == Ty::Card && card.kinds & kinds != 0;
        let mut named = parser.scope.names.iter().rev().map(|(_, card)| *card);
        let meant = parser.scope.it.map(|it| match it.kinds & kinds {
            0 => named.find(is_such).unwrap_or(it),
            _ => it,
        });
        return referent(parser, start, meant);
    }
    pronoun(parser, "it", parser.scope.it)
}

fn player_pronoun(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    if parser.eat("that player") {
        return referent(parser, start, parser.scope.that_player);
    }
    if parser.eat("they") {
        return referent(parser, start, parser.scope.their());
    }
    if parser.attempt(ally).is_some() {
        return person(parser, start, ExprKind::Ally);
    }
    let is_you = parser.one_of(&[("you", true), ("enemy", false), ("the enemy", false)])?;
    person(
        parser,
        start,
        if is_you {
            ExprKind::You
        } else {
            ExprKind::Enemy
        },
    )
}

/// "ally", "your partner"
fn ally(parser: &mut Parser<'_>) -> Option<()> {
    parser
        .takes_yielding
        .then(|| parser.any_of(&["your", "the"]))?;
    // "Your allies" are several, and a noun phrase.
    let is_one = matches!(parser.peek(), Some(Tok::Word("ally" | "partner")));
    parser.any_of(&["ally", "partner"]).filter(|()| is_one)
}

pub(super) fn person(parser: &mut Parser<'_>, start: usize, who: ExprKind) -> Option<Expr> {
    require_person(parser, start)?;
    Some(parser.expr(start, Ty::Player, who))
}

/// Who does a step that names nobody.
pub(super) fn doer(parser: &Parser<'_>, start: usize) -> Expr {
    match parser.scope.doer {
        Some(doer) => doer.at(parser.site_from(start)),
        None => parser.expr(start, Ty::Player, ExprKind::You),
    }
}

fn require_person(parser: &mut Parser<'_>, start: usize) -> Option<()> {
    if !parser.scope.is_impersonal {
        return Some(());
    }
    let message = "this value is the same for everybody, so it has no `you` and no `this`";
    let help = "Use `it` for the card that it belongs to, or `that player`.";
    parser.refuse(start, Code::NothingToReferTo, message, help)
}

fn pronoun(parser: &mut Parser<'_>, word: &str, meaning: Option<Binding>) -> Option<Expr> {
    let start = parser.at;
    parser.words(word)?;
    referent(parser, start, meaning)
}

pub(super) fn referent(
    parser: &mut Parser<'_>,
    start: usize,
    meaning: Option<Binding>,
) -> Option<Expr> {
    if meaning.is_none() {
        parser.reject(start, |parser, site| dangling_pronoun(parser, start, site))?;
    }
    let meant = meaning?;
    // "That unit" says which of two cards is meant.
    let is_card_with_noun =
        meant.ty.item() == meant.ty && meant.ty != Ty::Player && parser.at - start > 1;
    if meant.has_rival && !is_card_with_noun {
        parser.reject(start, |parser, site| {
            unclear_pronoun(parser, start, site, meant)
        })?;
    }
    Some(meant.at(parser.site_from(start)))
}

fn dangling_pronoun(parser: &Parser<'_>, start: usize, site: Site) -> Diagnostic {
    let (words, scope) = (parser.words_from(start), &parser.scope);
    let message = format!("`{words}` has nothing to refer to");
    let diagnostic = Diagnostic::error(Code::NothingToReferTo, site, message);
    match (words.as_str(), scope.that_member.map(|member| member.ty)) {
        ("it" | "its", _) if scope.them.is_some() => {
            diagnostic.suggest((words == "it").then_some("them")).help(
                "What was named may be several cards, or none. Write `them`, or go through them \
                 with `for each of them: …`.",
            )
        }
        ("them", _) if scope.it.is_some() => diagnostic
            .suggest(Some("it"))
            .help("What was named is one card. Write `it`."),
        (_, Some(Ty::Choice(set))) => {
            let noun = &parser.model.name_sets[set].name.text;
            diagnostic.help(format!("What was chosen is `that {noun}`."))
        }
        _ => diagnostic.help(
            "A pronoun means what an earlier step or the trigger has named. \
             The card itself is `this`, and a player is `that player`.",
        ),
    }
}

fn unclear_pronoun(parser: &Parser<'_>, start: usize, site: Site, meant: Binding) -> Diagnostic {
    let words = parser.words_from(start);
    let name = parser.scope.name_of(meant);
    let (things, help, plain) = match meant.ty {
        Ty::Player => (
            "players",
            "Another player has been named since. Say who is meant, \
             or give them a name with `let` or `as`.",
            if meant.is_you { Some("you") } else { name },
        ),
        Ty::Card | Ty::Design => (
            "cards",
            "Another card has been spoken of since. Say which is meant, as in \
             `the leftmost …`, or give it a name with `let`.",
            name.or(Some("that card")),
        ),
        _ => (
            "numbers",
            "The last step has an amount, and several cards. Write `count of them`, \
             or give the amount a name with `let`.",
            Some("(count of them)"),
        ),
    };
    let message = format!("`{words}` could mean two {things} here");
    let diagnostic = Diagnostic::error(Code::Ambiguous, site, message).help(help);
    let mended = match (plain, words.as_str()) {
        (None, _) => return diagnostic,
        (Some("you"), "their") => "your".to_owned(),
        (Some(plain), "their" | "its") => format!("{plain}'s"),
        (Some(plain), _) => plain.to_owned(),
    };
    diagnostic.mended_by([(site, mended)])
}

/// "your", "enemy", "its", "its owner's"
pub(super) fn possessor(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    let mut owner =
        (parser.attempt(ranked_possessor)).or_else(|| parser.attempt(simple_possessor))?;
    while let Some(next) = parser.attempt(|parser| {
        let next = value::possession(parser, start, &owner, &|_| true)
            .or_else(|| attribute::as_possessor(parser, start, Some(&owner)))?;
        parser.symbol("'s").map(|()| next)
    }) {
        owner = next;
    }
    Some(owner)
}

/// "the richest player's", "your strongest unit's"
fn ranked_possessor(parser: &mut Parser<'_>) -> Option<Expr> {
    let (start, limit) = (parser.at, parser.limit);
    parser.takes_yielding.then_some(())?;
    let mark = (start..limit).find(|&at| parser.tokens[at].kind == Tok::Symbol("'s"))?;
    let begins_ranking = |word| {
        parser
            .model
            .rankings
            .iter()
            .any(|it| it.name.words[0] == word)
    };
    let mut words = parser.tokens[start..mark].iter();
    words
        .any(|token| matches!(token.kind, Tok::Word(word) if begins_ranking(word)))
        .then_some(())?;
    parser.limit = mark;
    let owner = value::any(parser);
    parser.limit = limit;
    // In "the strongest unit other than its owner's" the mark belongs to the last words alone.
    let noun = parser.tokens[mark - 1].kind;
    let is_noun = |name: &Name| name.words.last().is_some_and(|word| noun.is_word(word));
    let (kinds, groups) = (parser.model.kinds.iter(), parser.model.groups.iter());
    let mut nouns = kinds
        .map(|kind| &kind.name)
        .chain(groups.map(|(name, _)| name));
    let ends_in_noun = noun.is_word("player") || noun.is_word("card") || nouns.any(is_noun);
    let is_one = |owner: &Expr| {
        let ExprKind::Select(one) = &owner.kind else {
            return false;
        };
        let has_clause = one
            .filters
            .iter()
            .any(|it| matches!(it, Filter::OtherThan(_)));
        one.ranking.is_some() && !owner.ty.is_list() && !has_clause
    };
    let owner = owner.filter(|owner| ends_in_noun && is_one(owner))?;
    parser.symbol("'s").map(|()| owner)
}

fn simple_possessor(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    let meaning = match parser.peek()? {
        Tok::Word("its") if can_only_be_this(parser) => {
            parser.skip();
            return Some(Expr {
                kinds: parser.scope.this_kinds(),
                ..parser.expr(start, Ty::Card, ExprKind::This)
            });
        }
        Tok::Word("its") => parser.scope.it,
        Tok::Word("their") => parser.scope.their(),
        _ if (parser.attempt(|parser| ally(parser).and_then(|()| parser.symbol("'s"))))
            .is_some() =>
        {
            return person(parser, start, ExprKind::Ally);
        }
        _ if parser.eat("your") => return person(parser, start, ExprKind::You),
        _ if !may_name_possessor(parser) => return None,
        _ => {
            let mut longest = parser.longest();
            longest.consider(parser, |parser| read(parser, None));
            longest.consider(parser, |parser| {
                parser.eat("the");
                let is_name = |p: &Phrase| p.role == Role::Value && p.holes.is_empty();
                value::call(parser, start, is_name)
            });
            longest.consider(parser, |parser| {
                attribute::as_possessor(parser, start, None)
            });
            let owner = longest.take(parser)?;
            let is_marked = parser.symbol("'s").is_some();
            return (is_marked || matches!(owner.kind, ExprKind::Enemy | ExprKind::Ally))
                .then_some(owner);
        }
    };
    parser.at += 1;
    referent(parser, start, meaning)
}

/// On a card, before any other card has been named.
fn can_only_be_this(parser: &Parser<'_>) -> bool {
    let scope = &parser.scope;
    parser.takes_yielding
        && scope.this.is_some()
        && scope.it.is_none()
        && scope.them.is_none()
        && scope.broken.is_empty()
}

/// A quick test, which saves trying every value. Only an enemy or an ally needs no `'s`.
fn may_name_possessor(parser: &Parser<'_>) -> bool {
    parser.takes_yielding || parser.has_possessive_ahead() || parser.has_ahead("enemy")
}
