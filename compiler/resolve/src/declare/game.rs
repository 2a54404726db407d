//! The blocks about the game as a whole: `game`, `deck rules` and `sweep`.

use evc_bytecode as bytecode;
use evc_bytecode::{MAX_SEATS, Operator, Order, ZoneId};
use evc_load::Item;
use evc_model::*;

use super::items::Declaration;
use super::vocabulary::title;
use super::{Declarer, site_of, text};
use crate::resolve::{Parser, Use, attribute, selection, value};

const ONE_PACK: &str = "For one pack that all draw from, leave out `deck rules`, and write \
                        `for each card from the set: conjure it in the deck` in `setup`.";

type Setting = Box<dyn FnOnce(&mut Game)>;

enum DeckRule {
    StartsIn(ZoneId),
    Limit(Box<DeckLimit>),
}

impl Declarer<'_> {
    pub(super) fn report_missing_game(&mut self, items: &[Item]) {
        if self.model.lost.touches_the_rules() || self.diagnostics.iter().any(Diagnostic::is_error)
        {
            return;
        }
        let first_own = items.iter().find(|item| item.file > 0);
        let site = first_own.map_or(Site::in_file(1, 0..0), Item::heading);
        self.report(
            Diagnostic::error(Code::NoRules, site, "these cards belong to no game").help(
                "Begin the file with `use rules \"NAME\"`, or declare a game of your own with \
                 `game \"NAME\" { … }`.",
            ),
        );
    }

    pub(super) fn game(&mut self, declaration: Declaration<'_>) -> Option<()> {
        let [Some(name)] = declaration.atoms.iter().map(text).collect::<Vec<_>>()[..] else {
            return self.malformed(declaration);
        };
        let game = &mut self.model.game;
        (game.name, game.title, game.site) = (name.into(), name.into(), declaration.site());
        for line in declaration.line.children() {
            self.resolver(declaration.item).refuse_body(line);
            if let Some(setting) = self.read(declaration, &line.atoms, game_setting) {
                setting(&mut self.model.game);
            }
        }
        Some(())
    }

    pub(super) fn sweep(&mut self, declaration: Declaration<'_>) -> Option<()> {
        let mut sweep = Sweep::default();
        for line in declaration.line.children() {
            self.resolver(declaration.item).refuse_body(line);
            let part = self.read(declaration, &line.atoms, sweep_setting)?;
            sweep.grouped_by = part.grouped_by.or(sweep.grouped_by);
            sweep.first_seat_only |= part.first_seat_only;
            sweep.slots.extend(part.slots);
        }
        let lacks_decks = self.model.deck_zone.is_none() && !self.model.lost.has_everything();
        if sweep.slots.is_empty() || lacks_decks {
            return self.malformed(declaration);
        }
        self.model.sweep = Some(sweep);
        Some(())
    }

    pub(super) fn deck_rules(&mut self, declaration: Declaration<'_>) -> Option<()> {
        self.read(declaration, declaration.atoms, |parser| {
            parser.words("rules")
        })?;
        for atoms in self.plain_settings(declaration.item, declaration.line) {
            match self.read(declaration, atoms, deck_rule)? {
                DeckRule::StartsIn(zone) => {
                    self.model.deck_zone = Some(zone);
                    self.warn_of_shared_deck(zone, site_of(declaration.item, atoms));
                }
                DeckRule::Limit(limit) => self.model.deck_limits.push(*limit),
            }
        }
        if self.model.deck_zone.is_none() {
            return self.malformed(declaration);
        }
        Some(())
    }

    fn warn_of_shared_deck(&mut self, zone: ZoneId, site: Site) {
        if self.model.zones[zone.index()].form.shared && self.model.game.turns.max_seats > 1 {
            let message = "each player brings a whole deck, and all go into this one shared zone";
            self.report(Diagnostic::warning(Code::SharedDeck, site, message).help(ONE_PACK));
        }
    }
}

fn setting(change: impl FnOnce(&mut Game) + 'static) -> Option<Setting> {
    Some(Box::new(change))
}

fn game_setting(parser: &mut Parser<'_>) -> Option<Setting> {
    if let Some(title) = parser.attempt(title) {
        return setting(|game| game.title = title);
    }
    if parser.eat("players") {
        let fewest = parser.natural()? as usize;
        let most = if parser.eat("to") {
            parser.natural()? as usize
        } else {
            fewest
        };
        if fewest < 1 || fewest > most || most > MAX_SEATS {
            let help = format!("A game has from 1 to {MAX_SEATS} players.");
            return parser.refuse(
                1,
                Code::OutOfRange,
                "this number of players cannot be",
                &help,
            );
        }
        return setting(move |game| (game.turns.min_seats, game.turns.max_seats) = (fewest, most));
    }
    if parser.eat("at most") {
        let rounds = u32::try_from(parser.natural()?).unwrap_or(u32::MAX);
        parser.words("rounds")?;
        return setting(move |game| game.turns.max_rounds = rounds);
    }
    if parser.eat("only the first player takes turns") {
        return setting(|game| game.turns.first_seat_only = true);
    }
    if parser.eat("default decks") {
        let names = parser.separated("and", |parser| parser.text().map(str::to_owned))?;
        return setting(|game| game.default_decks = names);
    }
    if parser.eat("cards react by") {
        let orders = [
            ("seat", Order::BySeat),
            ("zone", Order::ByZone),
            ("arrival", Order::ByArrival),
        ];
        let order = parser.one_of(&orders)?;
        return setting(move |game| game.order = order);
    }
    if parser.eat("unseen cards are") {
        let cards = selection::read(parser, Use::Test)?;
        return setting(|game| game.unseen = Some(cards));
    }
    if parser.eat("plans look") {
        let turns = parser.natural()?.min(100) as u32;
        parser.words("turns ahead")?;
        return setting(move |game| game.scoring.turns_ahead = turns);
    }
    parser.words("score")?;
    parser.symbol("=")?;
    let score = value::of_type(parser, Ty::Number)?;
    // A division at the very end is exact, so that a score can have halves.
    if let ExprKind::Compute(Operator::Divide, whole, divisor) = &score.kind
        && let ExprKind::Constant(divisor @ 1..=1_000_000) = divisor.kind
    {
        let whole = (**whole).clone();
        return setting(move |game| {
            (game.score, game.scoring.divisor) = (Some(whole), divisor as u32)
        });
    }
    setting(|game| game.score = Some(score))
}

fn deck_rule(parser: &mut Parser<'_>) -> Option<DeckRule> {
    parser.look_for_mistake(|parser| {
        parser.words("shared")?;
        parser.refuse(
            0,
            Code::UnexpectedWord,
            "deck rules are for each player's own deck",
            ONE_PACK,
        )
    });
    match parser.eat("starts in") {
        true => value::zone_name(parser).map(DeckRule::StartsIn),
        false => deck_limit(parser).map(Box::new).map(DeckRule::Limit),
    }
}

/// "exactly 20 cards", "at least 2 creatures", "advise at most 1 copy of rare cards"
fn deck_limit(parser: &mut Parser<'_>) -> Option<DeckLimit> {
    let warning = parser.eat("advise");
    let start = parser.at;
    let bounds = [
        ("exactly", (true, true)),
        ("at least", (true, false)),
        ("at most", (false, true)),
    ];
    let (is_min, is_max) = parser.one_of(&bounds)?;
    let count = u32::try_from(parser.natural()?).unwrap_or(u32::MAX);
    let each = parser.eat("copy");
    let cards = match !each || parser.eat("of") {
        true => Some(selection::read(parser, Use::Test)?),
        false => None,
    };
    Some(DeckLimit {
        cards: cards.filter(|cards| cards.kinds != ANY_KIND || !cards.filters.is_empty()),
        rule: bytecode::DeckLimit {
            pool: None,
            each,
            min: if is_min { count } else { 0 },
            max: if is_max { count } else { u32::MAX },
            warning,
            words: parser.words_from(start),
        },
    })
}

fn sweep_setting(parser: &mut Parser<'_>) -> Option<Sweep> {
    let mut sweep = Sweep::default();
    if parser.eat("for each") {
        let is_printed = |a: &Attribute| a.ty == Ty::Number && a.holder_type() == Some(Ty::Card);
        sweep.grouped_by = Some(attribute::name(parser, is_printed)?);
    } else if parser.eat("credit the first player") {
        sweep.first_seat_only = true;
    } else {
        parser.words("each player brings")?;
        sweep.slots = parser.separated("and", |parser| {
            parser.words("a")?;
            let start = parser.at;
            let cards = selection::read(parser, Use::Test)?;
            Some((parser.words_from(start), cards))
        })?;
    }
    Some(sweep)
}
