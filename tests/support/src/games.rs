//! The built-in games as a program gets them, by way of a bundle, and random play.

use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use evc_driver::BUILT_IN;
use evc_vm::{Game, Generator, Rules, Setup};

use crate::{Shelf, repository};

pub const GAMES: [&str; 7] = [
    "arena",
    "bazaar",
    "cardio",
    "evil-cards",
    "reapers",
    "relics",
    "skirmish",
];

/// The games of the repository that are not built in, by their paths.
pub const PROOFS: [&str; 9] = [
    "examples/euchre",
    "examples/gin-rummy",
    "examples/hearts",
    "examples/leduc",
    "examples/stack",
    "tests/peers/dominion",
    "tests/peers/hanabi",
    "tests/peers/hearthstone",
    "tests/tabletop/secrets.evc",
];

pub static EVIL_CARDS: LazyLock<Rules> = LazyLock::new(|| built_in("evil-cards"));

/// What `evc build` writes for a built-in game.
pub fn bundle_of(game: &str) -> &'static str {
    static BUNDLES: PerGame<String> = [const { OnceLock::new() }; _];
    let folder = Path::new(BUILT_IN).join("games").join(game);
    once(&BUNDLES, game, || Shelf::at(folder).bundle()).as_str()
}

pub fn built_in(game: &str) -> Rules {
    static RULES: PerGame<Rules> = [const { OnceLock::new() }; _];
    let read = || Rules::from_bundle(bundle_of(game)).unwrap();
    once(&RULES, game, read).clone()
}

/// The built-in games, and the [`PROOFS`].
pub fn all_games() -> &'static [Rules] {
    static ALL: LazyLock<Vec<Rules>> = LazyLock::new(|| {
        let proofs = PROOFS.map(|path| Shelf::at(repository().join(path)).build());
        GAMES.map(built_in).into_iter().chain(proofs).collect()
    });
    &ALL
}

type PerGame<T> = [OnceLock<T>; GAMES.len()];

fn once<'a, T>(made: &'a PerGame<T>, game: &str, make: impl FnOnce() -> T) -> &'a T {
    let index = GAMES.iter().position(|name| *name == game);
    made[index.expect("a built-in game")].get_or_init(make)
}

/// The most seats that the game allows, each with its default deck.
pub fn full_table(rules: &Rules) -> Setup {
    let decks = (0..*rules.seats().end()).map(|seat| rules.default_deck(seat).unwrap());
    Setup::new(rules, decks.collect()).unwrap()
}

/// The seat that is to move and one of its options, unless the game is over.
pub fn random_move(game: &Game, random: &mut Generator) -> Option<(usize, usize)> {
    let decision = game.decision()?;
    Some((decision.seat(), random.below(decision.option_count())))
}
