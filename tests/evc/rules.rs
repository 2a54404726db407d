//! Games as the library gives them, always by way of a bundle.

use std::sync::LazyLock;

use evc_runtime::{Game, Generator, Rules, Setup};

use crate::project::Project;

pub static EVIL_CARDS: LazyLock<Rules> = LazyLock::new(|| built_in("evil-cards"));

pub fn built_in(game: &str) -> Rules {
    Rules::from_bundle(&Project::bundle_of(game)).unwrap()
}

impl Project {
    /// Builds the game here into `game.evb`, and reads that.
    #[track_caller]
    pub fn build(&self) -> Rules {
        self.evc("build -o game.evb").succeeds();
        self.read_bundle("game.evb")
    }

    pub fn read_bundle(&self, name: &str) -> Rules {
        Rules::from_bundle(&self.read(name)).unwrap()
    }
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
