//! Tells what each item declares, refuses duplicates, and applies `override`.

use std::collections::{HashMap, HashSet};

use evc_dsl::{Atom, AtomKind, Line};
use evc_load::{Item, overrides};
use evc_model::ItemId;
use evc_model::{Code, Diagnostic, Lost, Origin, Site, Sources};
use evc_terms::names;

use super::{is_symbol, losses, site_of, split_at_word, text, word};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    Game,
    DeckRules,
    Sweep,
    Melds,
    Style,
    Face,
    Table,
    LintLevel,
    Tags,
    Choice,
    Kind,
    Group,
    Zone,
    Zones,
    Attribute,
    Keyword,
    State,
    Adjective,
    Ranking,
    Condition,
    Value,
    Verb,
    Event,
    Action,
    Trigger,
    Phase,
    Setup,
    AbilityGuard,
    Targets,
    RandomCards,
    Ability,
    Card,
    Family,
    Given,
    Test,
}

/// The word that begins each sort of item, and an example of it.
#[rustfmt::skip]
const FORMS: [(&str, Sort, &str); 34] = [
    ("game", Sort::Game, "game \"my-game\" { players 2 }"),
    ("deck", Sort::DeckRules, "deck rules { starts in deck; exactly 20 cards }"),
    ("sweep", Sort::Sweep, "sweep { each player brings a unit and a relic }, in a game with `deck rules`"),
    ("melds", Sort::Melds, "melds { sets of 3 or more by rank; runs of 3 or more by rank within suit }"),
    ("style", Sort::Style, "style { capitalise \"Unit\" }"),
    ("face", Sort::Face, "face { size poker }"),
    ("table", Sort::Table, "table { player row hand, deck }"),
    ("allow", Sort::LintLevel, "allow end-punctuation"),
    ("warn", Sort::LintLevel, "warn end-punctuation"),
    ("deny", Sort::LintLevel, "deny end-punctuation"),
    ("tags", Sort::Tags, "tags colours: RED, GREEN"),
    ("choice", Sort::Choice, "choice rarity: common, rare"),
    ("kind", Sort::Kind, "kind unit"),
    ("group", Sort::Group, "group permanent: unit, relic"),
    ("zone", Sort::Zone, "zone hand: row, seen by its holder"),
    ("zones", Sort::Zones, "zones field: units, relics"),
    ("attribute", Sort::Attribute, "attribute power of unit: number, required"),
    ("keyword", Sort::Keyword, "keyword thorns (amount: number) of unit { … }"),
    ("state", Sort::State, "state (target: unit) cannot attack"),
    ("adjective", Sort::Adjective, "adjective big = power is above 5"),
    ("condition", Sort::Condition, "condition (target: unit) is hurt = …"),
    ("value", Sort::Value, "value worth of (target: unit) = …"),
    ("verb", Sort::Verb, "verb destroy (target: unit) { … }"),
    ("event", Sort::Event, "event (target: unit) dies"),
    ("action", Sort::Action, "action play (card: card in your hand) in main phase { … }"),
    ("trigger", Sort::Trigger, "trigger when played = this is played"),
    ("phase", Sort::Phase, "phase draw { … }"),
    ("setup", Sort::Setup, "setup { … }"),
    ("abilities", Sort::AbilityGuard, "abilities work only if it is not silenced"),
    ("targets", Sort::Targets, "targets are legal only if it is not hidden"),
    ("random", Sort::RandomCards, "random cards are picked only if it is not dying"),
    ("given", Sort::Given, "given your hand: \"Name\""),
    ("test", Sort::Test, "test \"what it shows\" { … }"),
    ("when", Sort::Ability, "when a player draws a card: …"),
];

/// Besides `when`.
const ABILITY_WORDS: [&str; 4] = ["whenever", "at", "always", "while"];

/// The words that begin any item but a card and a `use`.
pub fn rule_words() -> impl Iterator<Item = &'static str> {
    let declaring = FORMS.iter().map(|(first, ..)| *first);
    declaring.chain(ABILITY_WORDS)
}

pub fn begins_rule(word: &str) -> bool {
    rule_words().any(|first| first == word)
}

/// By the text of an item, which may be too damaged to have a line.
/// A line that has slipped out of a card is indented, and may well begin with `when`.
pub fn is_rule(source: &str) -> bool {
    let source = (source.strip_prefix("override ")).map_or(source, str::trim_start);
    let mut words = source.split(|character: char| !character.is_alphanumeric());
    let first = words.next().unwrap_or_default();
    matches!(first, "use" | "language")
        || (begins_rule(first) && !matches!(first, "test" | "given"))
}

impl Sort {
    pub const PHRASES: [Self; 7] = [
        Self::State,
        Self::Adjective,
        Self::Condition,
        Self::Value,
        Self::Verb,
        Self::Event,
        Self::Action,
    ];

    pub fn begun_by(word: &str) -> Option<Self> {
        let form = FORMS.iter().find(|(first, ..)| *first == word);
        form.map(|(_, sort, _)| *sort)
    }

    /// Whether other items may use words that it brings.
    pub fn declares_words(self) -> bool {
        use Sort::*;

        let names = [Tags, Choice, Kind, Group, Zone, Zones, Attribute, Keyword];
        names.contains(&self)
            || Self::PHRASES.contains(&self)
            || matches!(self, Ranking | Trigger | Phase)
    }

    pub fn example(self) -> &'static str {
        let found = FORMS.iter().find(|(_, sort, _)| *sort == self);
        match (self, found) {
            (_, Some((.., example))) => example,
            (Self::Family, _) => "for each suit, rank 2 to 10: pip \"{rank} of {suit}\" { … }",
            (Self::Ranking, _) => "adjective strongest = highest by power, health",
            _ => "unit \"Name\" { … }",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Declaration<'a> {
    pub sort: Sort,
    /// Among all items.
    pub index: usize,
    pub item: ItemId,
    pub line: &'a Line,
    /// What follows the word that says its sort. For a card, it begins with its kind.
    pub atoms: &'a [Atom],
    /// It says `override`, and what it replaces can only be found once families are written out.
    pub overrides_a_member: bool,
}

impl<'a> Declaration<'a> {
    pub fn new(index: usize, item: &'a Item, sort: Sort) -> Self {
        let skipped = usize::from(overrides(&item.line)) + usize::from(sort != Sort::Card);
        Self {
            sort,
            index,
            item: item.id,
            line: &item.line,
            atoms: &item.line.atoms[skipped..],
            overrides_a_member: false,
        }
    }

    /// None if it has a syntax error, which says enough.
    pub fn malformed(&self) -> Option<Diagnostic> {
        let message = "this declaration is not understood";
        let error = Diagnostic::error(Code::BadDeclaration, self.site(), message);
        let help = format!("It has this form: {}", self.sort.example());
        (!self.line.damaged).then(|| error.help(help))
    }

    pub fn site(&self) -> Site {
        Site::new(self.item, self.line.heading_span())
    }

    /// What tells apart two phrases of the same words. Cards and designs are all one sort.
    fn hole_sorts(&self, sets: &HashSet<&str>) -> Vec<Option<String>> {
        let is_overloaded = matches!(self.sort, Sort::Verb | Sort::Condition | Sort::Value);
        let is_over = |atom: &Atom| is_symbol(atom, "=") || is_symbol(atom, ",");
        let holes = self
            .atoms
            .iter()
            .take_while(|atom| is_overloaded && !is_over(atom));
        let holes = holes.filter_map(|atom| match &atom.kind {
            AtomKind::Group(inner) if is_symbol(inner.get(1)?, ":") => Some(&inner[2..]),
            _ => None,
        });
        let sort = |atoms: &[Atom]| match atoms.first().and_then(word)? {
            "player" | "players" => Some("player".to_owned()),
            "number" | "signed" => Some("number".to_owned()),
            other => sets.contains(other).then(|| other.to_owned()),
        };
        holes.map(sort).collect()
    }

    /// What no two declarations may share, but for phrases with other sorts of holes.
    fn key(&self) -> Option<(Sort, String)> {
        let spell = |atoms: &[Atom]| {
            let is_over = |(index, atom): &(usize, &Atom)| match word(atom) {
                Some("returns") => true,
                Some("reads" | "builtin") => atoms.get(index + 1).and_then(text).is_some(),
                _ => is_symbol(atom, "=") || is_symbol(atom, ","),
            };
            let parts = atoms.iter().enumerate().take_while(|part| !is_over(part));
            let words = parts.map(|(_, atom)| match &atom.kind {
                AtomKind::Word(word) => word.as_str(),
                AtomKind::Symbol(symbol) => symbol,
                _ => "(…)",
            });
            words.collect::<Vec<_>>().join(" ")
        };
        let before = |word| split_at_word(self.atoms, word).map_or(self.atoms, |(name, _)| name);
        Some(match self.sort {
            Sort::Tags | Sort::Choice | Sort::Ability | Sort::Given | Sort::Test | Sort::Family => {
                return None;
            }
            Sort::Style | Sort::Face | Sort::Table | Sort::LintLevel | Sort::Targets => {
                return None;
            }
            Sort::AbilityGuard => (self.sort, spell(self.atoms.get(..1)?)),
            Sort::DeckRules => {
                let name = self.atoms.last().and_then(text);
                (self.sort, name.map(names::key).unwrap_or_default())
            }
            Sort::Game | Sort::Sweep | Sort::Melds | Sort::Setup | Sort::RandomCards => {
                (self.sort, String::new())
            }
            Sort::Card => (Sort::Card, names::key(text(self.atoms.last()?)?)),
            Sort::Attribute | Sort::Keyword => {
                (Sort::Attribute, spell(before("of")).replace(" (…)", ""))
            }
            Sort::Kind | Sort::Group => (Sort::Kind, spell(self.atoms)),
            Sort::Zone | Sort::Zones => (Sort::Zone, spell(self.atoms)),
            Sort::Adjective | Sort::Ranking => (Sort::Adjective, spell(self.atoms)),
            Sort::Trigger => (Sort::Trigger, spell(before("replaces"))),
            sort => (sort, spell(self.atoms)),
        })
    }
}

pub(super) fn sort_out<'a>(
    items: &'a [Item],
    sources: &Sources,
    lost: &mut Lost,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Declaration<'a>> {
    let kinds: HashSet<&str> = (items.iter())
        .filter(|item| item.line.first_word() == Some("kind"))
        .filter_map(|item| word(item.line.atoms.get(1)?))
        .collect();
    let mut declarations: Vec<Declaration<'a>> = Vec::new();
    let (mut overriding, mut unknown) = (Vec::new(), Vec::new());
    let mut places: HashMap<_, Vec<usize>> = HashMap::new();
    let sets: HashSet<&str> = (items.iter())
        .filter(|item| matches!(item.line.first_word(), Some("tags" | "choice")))
        .filter_map(|item| word(item.line.atoms.get(1)?))
        .collect();
    let twin = |places: &[usize], all: &[Declaration<'_>], new: &Declaration<'_>| {
        places
            .iter()
            .copied()
            .find(|&place| all[place].hole_sorts(&sets) == new.hole_sorts(&sets))
    };
    for (index, item) in items.iter().enumerate() {
        let is_override = overrides(&item.line);
        let atoms = &item.line.atoms[usize::from(is_override)..];
        let family = super::families::is_family(&item.line).then_some(Sort::Family);
        let Some(sort) = family.or_else(|| classify(atoms, &kinds)) else {
            let error = unknown_item(item, &kinds);
            losses::of_unknown_item(lost, item, &error, sources);
            unknown.push((item, error));
            continue;
        };
        // Half a rule would declare something else. A card is known by its name all the same.
        if item.line.damaged {
            losses::of_item(lost, sort, sources.text(item.site()));
            if !matches!(
                sort,
                Sort::Game | Sort::Card | Sort::Family | Sort::Test | Sort::Given
            ) {
                continue;
            }
        }
        let declaration = Declaration::new(index, item, sort);
        let is_kernel = sources.file(declaration.site()).origin == Origin::Prelude;
        match declaration.key().filter(|_| !is_kernel) {
            key if is_override => overriding.push((key, declaration)),
            Some(key)
                if let Some(first) = places
                    .get(&key)
                    .and_then(|it| twin(it, &declarations, &declaration)) =>
            {
                let name = declaration
                    .atoms
                    .last()
                    .and_then(text)
                    .filter(|_| sort == Sort::Card);
                diagnostics.push(duplicate(&declaration, &declarations[first], name));
            }
            key => {
                if let Some(key) = key {
                    places.entry(key).or_default().push(declarations.len());
                }
                declarations.push(declaration);
            }
        }
    }
    unknown.retain(|(item, error)| !losses::explains(lost, &item.line, error));
    diagnostics.extend(unknown.into_iter().map(|(_, error)| error));
    let has_families = declarations.iter().any(|it| it.sort == Sort::Family);
    for (key, declaration) in overriding {
        match key.and_then(|key| places.get(&key)) {
            Some(places) => {
                let place = twin(places, &declarations, &declaration).unwrap_or(places[0]);
                declarations[place] = declaration;
            }
            None if lost.touches_the_rules() => {}
            None if declaration.sort == Sort::Family
                || (declaration.sort == Sort::Card && has_families) =>
            {
                declarations.push(Declaration {
                    overrides_a_member: true,
                    ..declaration
                });
            }
            None => diagnostics.push(nothing_to_override(&declaration)),
        }
    }
    declarations
}

pub(super) fn nothing_to_override(declaration: &Declaration<'_>) -> Diagnostic {
    Diagnostic::error(
        Code::NothingToOverride,
        declaration.site(),
        "this overrides nothing",
    )
    .help("Use the very words or name of what it replaces, or leave out `override`.")
}

fn classify(atoms: &[Atom], kinds: &HashSet<&str>) -> Option<Sort> {
    let first = word(atoms.first()?)?;
    let (last, before) = atoms.split_last()?;
    let is_like_card = text(last).is_some() && before.iter().all(|atom| word(atom).is_some());
    let ranks = |pair: &[Atom]| {
        matches!(word(&pair[0]), Some("highest" | "lowest")) && word(&pair[1]) == Some("by")
    };
    Some(match Sort::begun_by(first) {
        Some(sort @ (Sort::Game | Sort::Test)) => sort,
        Some(_)
            if is_like_card
                && before
                    .iter()
                    .all(|it| word(it).is_some_and(|it| it == "and" || kinds.contains(it))) =>
        {
            Sort::Card
        }
        Some(Sort::Adjective) if atoms.windows(2).any(ranks) => Sort::Ranking,
        Some(sort) => sort,
        None if first == "use" => return None,
        None if ABILITY_WORDS.contains(&first) => Sort::Ability,
        None if is_like_card && !is_misspelt_rule(before, kinds) => Sort::Card,
        None => return None,
    })
}

/// Whether the words before a quoted text are those of `tset "…"` or `vreb go reads "…"`.
fn is_misspelt_rule(words: &[Atom], kinds: &HashSet<&str>) -> bool {
    let Some(first) = words.first().and_then(word) else {
        return false;
    };
    let is_kind = |atom| word(atom).is_some_and(|word| kinds.contains(word));
    let kind_is_close = names::closest(first, kinds.iter().copied()).is_some();
    match words {
        [_, _, ..] if words.last().and_then(word) == Some("reads") => true,
        _ if words.iter().any(is_kind) || kind_is_close => false,
        // Only these have just a text after them.
        _ => names::closest(first, ["game", "test", "use", "variant"])
            .is_some_and(|meant| meant.len().abs_diff(first.len()) <= 1),
    }
}

fn unknown_item(item: &Item, kinds: &HashSet<&str>) -> Diagnostic {
    let site = site_of(item.id, &item.line.atoms[..1]);
    let first = item.line.first_word().unwrap_or_default();
    if kinds.contains(first) {
        return Diagnostic::error(Code::BadDeclaration, site, "a card needs a name in quotes")
            .help(format!(
                "Write `{first} \"Name\" {{`, and its lines up to `}}`."
            ));
    }
    if first == "variant" {
        return Diagnostic::error(
            Code::BadDeclaration,
            site,
            "a variant needs a name in quotes",
        )
        .help("Write `variant \"name\" {`, and its lines up to `}`.");
    }
    let known = (FORMS.iter().map(|(word, ..)| *word)).chain(["use", "override", "variant"]);
    Diagnostic::error(
        Code::UnknownWord,
        site,
        "this begins neither a card nor a rule",
    )
    .suggest(names::closest(first, known))
    .help("If it belongs to the card above, move it before that card's `}`.")
}

/// `name` is that of a card.
pub(super) fn duplicate(
    second: &Declaration<'_>,
    first: &Declaration<'_>,
    name: Option<&str>,
) -> Diagnostic {
    let mut diagnostic = match name {
        Some(name) => {
            let message = format!("there is already a card called `{name}`");
            Diagnostic::error(Code::DuplicateName, second.site(), message)
        }
        None => Diagnostic::error(Code::DuplicateName, second.site(), "this is declared twice"),
    };
    diagnostic.card = name.map(str::to_owned);
    (diagnostic.related(first.site(), "the first one is here"))
        .help("Rename one of them, or begin this one with `override` to replace the other.")
}
