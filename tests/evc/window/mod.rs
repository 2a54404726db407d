//! The window of `evc play`, driven through its widgets. Each game comes from a bundle alone.

mod campaign;
mod keeping;
mod playing;

use evc_player::table::{Keeper, Participant, Session};
use evc_player::window::{App, Options};
use evc_runtime::{AgentKind, Game, Generator, Position, Rules, Seed, Setup};
use evc_ui_testing::Sitting;

use crate::project::Project;

/// A game, and a data folder of its own.
struct Desk {
    project: Project,
    rules: Rules,
}

impl Desk {
    fn of(game: &str) -> Self {
        Self::with(Project::empty().file("game.evb", Project::bundle_of(game)))
    }

    fn of_source(source: &str) -> Self {
        let project = Project::with_source(source);
        project.evc("build -o game.evb").succeeds();
        Self::with(project)
    }

    fn with(project: Project) -> Self {
        project.write(
            "data/table.json",
            r#"{"speed": "Instant", "strength": "Easy"}"#,
        );
        let rules = project.read_bundle("game.evb");
        Self { project, rules }
    }

    fn open(&self, options: Options) -> Sitting<App> {
        let options = options.kept_in(&self.project.path("data"));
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
        let position: Position = serde_json::from_value(position).unwrap();
        self.table(&Setup::from_position(&self.rules, position).unwrap())
    }
}

fn session(sitting: &Sitting<App>) -> &Session {
    sitting.app().session().expect("no game is being played")
}

fn game(sitting: &Sitting<App>) -> &Game {
    session(sitting).game()
}

/// Clicks cards and buttons at random, and passes only when it must. Each click must be a move.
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
        let label = session(sitting).offered()[options[random.below(options.len())]].to_owned();
        let before = session(sitting).recording().record().clone();
        sitting.click(&label);
        assert_ne!(*session(sitting).recording().record(), before, "{label}");
    }
}
