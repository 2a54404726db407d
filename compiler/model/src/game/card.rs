//! Cards, and the tests of them.

use super::*;

/// Text that a person wrote for a card.
#[derive(Clone, Debug)]
pub struct Written {
    /// With its escapes resolved.
    pub text: String,
    /// With its quotes.
    pub site: Site,
}

#[derive(Clone, Default)]
pub struct Card {
    pub name: Name,
    pub kind: usize,
    pub printed: Vec<(AttributeId, i64)>,
    pub abilities: Vec<Ability>,
    pub play: super::Play,
    /// The back of a card that has two faces.
    pub back: Option<(DesignId, Site)>,
    pub printed_name: Option<String>,
    /// The source of its keywords and abilities.
    pub behaviour: Vec<Site>,
    pub former_names: Vec<Name>,
    pub standing: Standing,
    pub limit: Option<u32>,
    /// In the pack.
    pub copies: Option<u32>,
    /// For one of a family, the way to its own line: an index among the lines of each `for each`.
    pub family_path: Vec<usize>,
    /// Those of its printed values that its family gives it.
    pub from_family: Vec<(AttributeId, i64)>,
    pub flavor: Option<Written>,
    pub text: Option<Written>,
    /// The path of its picture.
    pub art: Option<Written>,
    /// Its keywords are explained in its text.
    pub has_reminders: bool,
    /// What its behaviour says, with markup. Nothing that a person wrote for the card is in it.
    pub described: String,
    /// The text that it shows.
    pub shown: String,
    /// How strictly the rules for text are kept on this card.
    pub lint_levels: Vec<LevelSetting>,
    /// For each further level of a card, which come right after it.
    pub first_level: Option<DesignId>,
    pub site: Site,
}

impl Card {
    pub fn printed(&self, attribute: AttributeId) -> Option<i64> {
        let found = self.printed.iter().find(|(id, _)| *id == attribute);
        found.map(|&(_, value)| value)
    }

    /// Whether the name has these whole words.
    pub fn has_name_word(&self, words: &str) -> bool {
        let name = &self.name.text;
        name.match_indices(words).any(|(start, _)| {
            !name[..start].ends_with(char::is_alphanumeric)
                && !name[start + words.len()..].starts_with(char::is_alphanumeric)
        })
    }
}

#[derive(Clone)]
pub struct Test {
    pub name: String,
    pub position: Position,
    /// From its own `given players`.
    pub seats: Option<usize>,
    /// The card attributes that the position sets.
    pub given: Vec<AttributeId>,
    pub steps: Vec<(TestStep, Site)>,
    pub site: Site,
}

impl Test {
    pub fn new(name: String, site: Site) -> Self {
        Self {
            name,
            position: Position::default(),
            seats: None,
            given: Vec::new(),
            steps: Vec::new(),
            site,
        }
    }
}

#[derive(Clone)]
pub enum TestStep {
    Run(Stmt),
    Script(Outcome),
    Choose(usize, Vec<Move>),
    /// All the picks of one decision.
    ChooseSeveral(usize, Vec<Vec<Move>>),
    /// Whether these moves can be made one after the other.
    ExpectOptions(usize, Vec<Vec<Move>>, bool),
    /// A card that the next step names.
    ExpectFound(Expr),
    ExpectValue(Expr, Comparison, Expr),
    ExpectCards(Expr, Vec<String>),
    ExpectEnding(Verdict),
    /// Whether the goal or achievement of this name is met.
    ExpectGoal(String, bool),
}
