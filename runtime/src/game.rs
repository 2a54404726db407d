use crate::{Choice, Deck, Ending, MoveError, Rules, Seed, SetupError, View, Viewer};

/// Seats with their decks. Any number of games can be started from it.
#[derive(Clone, Debug)]
pub struct Setup(evc_vm::Setup);

impl Setup {
    /// One seat for each deck.
    pub fn new(rules: &Rules, decks: Vec<Deck>) -> Result<Self, SetupError> {
        let decks = decks.into_iter().map(|deck| deck.0).collect();
        evc_vm::Setup::new(&rules.0, decks).map(Self)
    }

    /// Plays up to the first decision.
    pub fn start(&self, seed: Seed) -> Game {
        Game(self.0.start(seed))
    }

    /// The same, for a game that keeps its [events](Game::events).
    pub fn start_with_events(&self, seed: Seed) -> Game {
        Game(self.0.start_with_events(seed))
    }
}

/// A game that waits for a decision, perhaps in the middle of an effect, or has ended. The same
/// seed and moves always give the same game. Seats count from 0.
#[derive(Debug)]
pub struct Game(pub(crate) evc_vm::Game);

impl Clone for Game {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    /// Uses the memory that it already has.
    fn clone_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }
}

impl Game {
    /// The pending decision. Where several seats decide at once, it is the first that is open.
    #[inline]
    pub fn decision(&self) -> Option<Decision<'_>> {
        self.0.decision().map(Decision)
    }

    /// What one seat has to decide, if anything.
    pub fn decision_of(&self, seat: usize) -> Option<Decision<'_>> {
        self.0.decision_of(seat).map(Decision)
    }

    /// Takes one option of a seat's decision, and plays on to the next decision or the end.
    #[inline]
    pub fn apply(&mut self, seat: usize, option: usize) -> Result<(), MoveError> {
        self.0.apply(seat, option)
    }

    /// There is one once nothing is left to decide.
    #[inline]
    pub fn ending(&self) -> Option<&Ending> {
        self.0.ending()
    }

    /// How well the game stands for a seat, by the rules' own score. Without one it is 0.
    pub fn score(&mut self, seat: usize) -> f64 {
        self.0.score(seat)
    }

    /// The board, as far as the viewer may see it.
    pub fn view(&self, viewer: Viewer) -> View {
        self.0.view(viewer)
    }

    /// All that the viewer has seen happen, if the game was started with events.
    pub fn events(&self, viewer: Viewer) -> impl Iterator<Item = Event> {
        (self.0.events(viewer)).map(|event| Event { text: event.text })
    }
}

/// A question to one seat, with at least one option. The options are in a fixed order.
#[derive(Clone, Copy, Debug)]
pub struct Decision<'a>(pub(crate) evc_vm::Decision<'a>);

impl<'a> Decision<'a> {
    /// Who decides.
    #[inline]
    pub fn seat(&self) -> usize {
        self.0.seat()
    }

    /// The question, for a player to read.
    pub fn prompt(&self) -> &'a str {
        self.0.prompt()
    }

    /// What may be chosen. An option is named by its index here.
    pub fn options(&self) -> Vec<Choice> {
        self.0.options()
    }

    /// How many [options](Self::options) there are, without the cost of putting them in words.
    #[inline]
    pub fn option_count(&self) -> usize {
        self.0.option_count()
    }

    /// Whether the option is the one that the rules call passing.
    #[inline]
    pub fn passes(&self, option: usize) -> bool {
        self.0.passes(option)
    }
}

/// Something that has happened. An [`Engine`](crate::Engine) gives events as data too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// A line for a log.
    pub text: String,
}
