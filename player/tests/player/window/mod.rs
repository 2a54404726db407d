//! The window of `evc play`, driven through its widgets. Each game comes from a bundle alone.

mod campaign;
mod collectible;
mod keeping;
mod playing;
mod tabletop;

use evc_agents::AgentKind;
use evc_player::dealer::{Keeper, Participant, Session};
use evc_player::window::{App, Options};
use evc_testing::{Shelf, built_in};
use evc_ui_testing::Sitting;
use evc_vm::{Game, Generator, Rules, Seed, Setup};

use crate::folder::Folder;
use crate::wire::laid_out;

/// A game, and a data folder of its own.
struct Desk {
    folder: Folder,
    rules: Rules,
}

impl Desk {
    fn of(game: &str) -> Self {
        Self::with(built_in(game))
    }

    fn of_source(source: &str) -> Self {
        Self::with(Shelf::with_source(source).build())
    }

    fn with(rules: Rules) -> Self {
        let folder = Folder::empty();
        let preferences = r#"{"speed": "Instant", "strength": "Easy"}"#;
        folder.write("data/table.json", preferences);
        Self { folder, rules }
    }

    fn open(&self, options: Options) -> Sitting<App> {
        let options = options.kept_in(&self.folder.path("data"));
        Sitting::begin([1280.0, 800.0], |context| App::new(context, options))
    }

    fn start_screen(&self) -> Sitting<App> {
        self.open(Options::new(&self.rules))
    }

    /// A person against the easy AI.
    fn table(&self, setup: &Setup) -> Sitting<App> {
        let agents = (0..setup.seats()).map(|seat| (seat > 0).then_some(AgentKind::Greedy));
        let participants = Participant::all(&self.rules, &agents.collect::<Vec<_>>());
        let session = Session::start(setup, Seed(5), participants);
        self.open(Options::playing(session, Keeper::default()))
    }

    fn usual_table(&self) -> Sitting<App> {
        let seats = 0..*self.rules.seats().start();
        let decks = seats.map(|seat| self.rules.default_deck(seat).unwrap());
        self.table(&Setup::new(&self.rules, decks.collect()).unwrap())
    }

    fn table_at(&self, position: serde_json::Value) -> Sitting<App> {
        self.table(&laid_out(&self.rules, position))
    }
}

fn session(sitting: &Sitting<App>) -> &Session {
    sitting.app().session().expect("no game is being played")
}

/// The words of each option that the person has now.
fn offered(sitting: &Sitting<App>) -> Vec<&str> {
    sitting.app().client().unwrap().offered()
}

fn game(sitting: &Sitting<App>) -> &Game {
    session(sitting).game()
}

/// Clicks cards and buttons at random, and passes only when it must. Each click must be a move,
/// or a pick that is then confirmed.
fn click_moves(sitting: &mut Sitting<App>, most: usize) {
    let mut random = Generator::new(Seed(3));
    for _ in 0..most {
        let Some(decision) = game(sitting).decision() else {
            return;
        };
        let mut options: Vec<usize> = (0..decision.option_count()).collect();
        if options.len() > 1 {
            options.retain(|&option| !decision.passes(option));
        }
        let label = offered(sitting)[options[random.below(options.len())]].to_owned();
        let before = session(sitting).recording().record().clone();
        let is_pick = offered(sitting).contains(&"Done");
        sitting.click(&label);
        if is_pick {
            sitting.press(egui::Key::E);
        }
        assert_ne!(*session(sitting).recording().record(), before, "{label}");
    }
}
