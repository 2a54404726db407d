//! The blocks about the game as a whole: `game` and `sweep`.

use evc_bytecode::{MAX_SEATS, Operator, Order};
use evc_load::Item;
use evc_model::Expr;
use evc_model::*;

use super::items::Declaration;
use super::vocabulary::title;
use super::word;
use super::{Declarer, text};
use crate::resolve::{Parser, Use, attribute, selection, value};

type Setting = Box<dyn FnOnce(&mut Model)>;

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
                setting(&mut self.model);
            }
        }
        self.check_seats_and_score(declaration);
        Some(())
    }

    /// They come before all else, since they change what `each enemy` means.
    pub(super) fn teams(&mut self, declaration: Declaration<'_>) -> Option<()> {
        let is_about_teams =
            |line: &&evc_dsl::Line| matches!(word(&line.atoms[0]), Some("teams" | "everybody"));
        for line in declaration.line.children().iter().filter(is_about_teams) {
            // Its mistakes are reported with those of the other lines.
            let earlier = self.diagnostics.len();
            self.model.game.teams = self
                .read(declaration, &line.atoms, teams)
                .unwrap_or_default();
            self.diagnostics.truncate(earlier);
        }
        Some(())
    }

    fn check_seats_and_score(&mut self, declaration: Declaration<'_>) {
        let game = &self.model.game;
        let (score, seats) = (&game.final_score, game.turns.max_seats);
        let is_too_wide = |team: &u8| *team != u8::MAX && u16::from(*team) >> seats != 0;
        let is_ranked = score.lowest_wins || score.ties_are_drawn || !score.tie_breaks.is_empty();
        let (message, help) = if game.teams.iter().any(is_too_wide) {
            (
                "a team has a seat that the game does not have",
                "Say how many `players` there are.",
            )
        } else if is_ranked && score.score.is_none() {
            (
                "this says who wins by a final score, and there is none",
                "Add a line such as `final score = your points`.",
            )
        } else {
            return;
        };
        if !self.model.lost.touches_the_rules() && !self.has_errors_since(0) {
            self.report(
                Diagnostic::error(Code::BadDeclaration, declaration.site(), message).help(help),
            );
        }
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
}

fn setting(change: impl FnOnce(&mut Game) + 'static) -> Option<Setting> {
    Some(Box::new(|model| change(&mut model.game)))
}

/// "teams 1 and 3, 2 and 4", "teams form in play", "everybody is on one team"
fn teams(parser: &mut Parser<'_>) -> Option<Vec<u8>> {
    if parser.eat("everybody is on one team") {
        return Some(vec![u8::MAX]);
    }
    parser.words("teams")?;
    if parser.eat("form in play") {
        return Some(vec![1]);
    }
    let mut teams = vec![0];
    loop {
        let (start, seat) = (parser.at, parser.natural()?);
        let bit = (1..=MAX_SEATS as i64)
            .contains(&seat)
            .then(|| 1 << (seat - 1));
        let Some(bit) = bit.filter(|bit| teams.iter().all(|team| team & bit == 0)) else {
            let help = "Seats count from 1, and each is on one team: `teams 1 and 3, 2 and 4`.";
            return parser.refuse(
                start,
                Code::OutOfRange,
                "this seat cannot be on this team",
                help,
            );
        };
        *teams.last_mut()? |= bit;
        if parser.comma() {
            teams.push(0);
        } else if !parser.eat("and") {
            return Some(teams);
        }
    }
}

/// A number of each player, who is `you`. "Points" is enough for "points of you".
fn number_of_a_player(parser: &mut Parser<'_>) -> Option<Expr> {
    let start = parser.at;
    let you = parser.expr(start, Ty::Player, ExprKind::You);
    let mut longest = parser.longest();
    longest.consider(parser, |parser| value::of_type(parser, Ty::Number));
    longest.consider(parser, |parser| {
        value::possession(parser, start, &you, &|ty| ty == Ty::Number)
    });
    longest.take(parser)
}

fn result_setting(parser: &mut Parser<'_>) -> Option<Setting> {
    if parser.eat("final score") {
        parser.symbol("=")?;
        let score = number_of_a_player(parser)?;
        return setting(|game| game.final_score.score = Some(score));
    }
    let ends = [
        ("the lowest score wins", true),
        ("the highest score wins", false),
    ];
    if let Some(lowest_wins) = parser.one_of(&ends) {
        return setting(move |game| game.final_score.lowest_wins = lowest_wins);
    }
    if parser.eat("ties are drawn") {
        return setting(|game| game.final_score.ties_are_drawn = true);
    }
    parser.words("ties go to")?;
    let keys = parser.separated("then", |parser| {
        parser.eat("the");
        let start = parser.at;
        let ends = [
            ("lowest", true),
            ("fewest", true),
            ("highest", false),
            ("most", false),
        ];
        let lowest_wins = parser.one_of(&ends)?;
        let key = (number_of_a_player(parser)?, lowest_wins);
        Some((key, parser.words_from(start)))
    })?;
    let (keys, words): (Vec<_>, Vec<_>) = keys.into_iter().unzip();
    setting(|game| {
        game.final_score.tie_breaks.extend(keys);
        game.final_score.tie_break_words.extend(words);
    })
}

/// "the pack is each card with rank 9 or more", "the pack is 2 copies of each card"
fn pack_setting(parser: &mut Parser<'_>) -> Option<Setting> {
    parser.words("the pack is")?;
    let times = parser.attempt(|parser| super::cards::copies(parser).filter(|_| parser.eat("of")));
    let cards = selection::read_for(parser, Ty::Card, Use::Test)?;
    setting(move |game| game.pack = Some((cards, times.unwrap_or(1))))
}

fn game_setting(parser: &mut Parser<'_>) -> Option<Setting> {
    if let Some(teams) = parser.attempt(teams) {
        return setting(|game| game.teams = teams);
    }
    if let Some(setting) = parser
        .attempt(result_setting)
        .or_else(|| parser.attempt(pack_setting))
    {
        return Some(setting);
    }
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
    if parser.eat("default deck rules") {
        let format = super::deck_rules::named_format(parser)?;
        return Some(Box::new(move |model| model.formats.default = Some(format)));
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
