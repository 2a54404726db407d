//! All that a game gives a name to.

use evc_model::{Model, Name, Part, Phrase, Role, Site};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Category {
    Card,
    /// A kind, or a group of kinds.
    Kind,
    /// A tag, or a member of a choice.
    Tag,
    Keyword,
    Attribute,
    /// A set of tags, or a choice.
    Set,
    Zone,
    Verb,
    /// The rules' own words for a trigger.
    Trigger,
    Event,
    Phase,
    Adjective,
    Condition,
    Value,
    Action,
    /// A hole of a phrase, or a name from `let`.
    Local,
}

impl Category {
    pub fn name(self) -> &'static str {
        match self {
            Self::Card => "card",
            Self::Kind => "kind",
            Self::Tag => "tag",
            Self::Keyword => "keyword",
            Self::Attribute => "attribute",
            Self::Set => "set",
            Self::Zone => "zone",
            Self::Verb => "verb",
            Self::Trigger => "trigger",
            Self::Event => "event",
            Self::Phase => "phase",
            Self::Adjective => "adjective",
            Self::Condition => "condition",
            Self::Value => "value",
            Self::Action => "action",
            Self::Local => "name",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    pub category: Category,
    /// Its name, or all the heading of a phrase.
    pub site: Site,
    pub(super) spelling: Spelling,
}

#[derive(Clone, Debug)]
pub(super) enum Spelling {
    /// These words in a row.
    Name(Vec<String>),
    /// Any of these words, with holes between them.
    Phrase(Vec<String>),
    Quoted,
}

impl Definition {
    pub(super) fn named(category: Category, name: &Name) -> Self {
        Self {
            name: name.text.clone(),
            category,
            site: name.site,
            spelling: Spelling::Name(name.words.clone()),
        }
    }
}

/// The words of the rules. Where one word has several meanings, the likeliest comes first.
pub(super) fn of_rules(model: &Model) -> Vec<Definition> {
    let mut all = Vec::new();
    let mut add = |category, name: &Name| all.push(Definition::named(category, name));
    for kind in model
        .kinds
        .iter()
        .filter(|kind| kind.parts.is_power_of_two())
    {
        add(Category::Kind, &kind.name);
    }
    for (group, _) in &model.groups {
        add(Category::Kind, group);
    }
    for attribute in model.attributes.iter().filter(|a| !a.is_state) {
        match attribute.is_keyword() {
            true => add(Category::Keyword, &attribute.name),
            false => add(Category::Attribute, &attribute.name),
        }
    }
    for set in &model.name_sets {
        add(Category::Set, &set.name);
        (set.members.iter()).for_each(|member| add(Category::Tag, member));
    }
    let zone_groups = model.zone_groups.iter().map(|(name, _)| name);
    for zone in model.zones.iter().map(|zone| &zone.name).chain(zone_groups) {
        add(Category::Zone, zone);
    }
    for phase in &model.phases {
        add(Category::Phase, &phase.name);
    }
    for alias in &model.aliases {
        add(Category::Trigger, &alias.name);
    }
    for ranking in &model.rankings {
        add(Category::Adjective, &ranking.name);
    }
    for (_, adjective) in model.phrases_in(Role::Adjective) {
        add(Category::Adjective, &adjective.holes[0].name);
    }
    for phrase in model.phrases.iter().filter(|p| !p.wordings.is_empty()) {
        all.push(of_phrase(phrase));
        let holes = phrase.holes.iter();
        all.extend(holes.map(|hole| Definition::named(Category::Local, &hole.name)));
    }
    all
}

fn of_phrase(phrase: &Phrase) -> Definition {
    let words = phrase
        .wordings
        .iter()
        .flatten()
        .flat_map(|part| match part {
            Part::Word(spellings) => spellings.as_slice(),
            Part::Hole(_) => &[],
        });
    let mut words: Vec<String> = words.cloned().collect();
    words.sort_unstable();
    words.dedup();
    Definition {
        name: phrase.name.clone(),
        category: match phrase.role {
            Role::Verb => Category::Verb,
            Role::Value => Category::Value,
            Role::Condition => Category::Condition,
            Role::Adjective => Category::Adjective,
            Role::Event => Category::Event,
            Role::Action => Category::Action,
        },
        site: phrase.site,
        spelling: Spelling::Phrase(words),
    }
}

/// The site of the definition that stands for a phrase.
pub(super) fn site_of(phrase: &Phrase) -> Site {
    match phrase.role {
        Role::Adjective => phrase.holes[0].name.site,
        _ => phrase.site,
    }
}

/// A state's attribute is known by the phrase that reads it.
pub(super) fn site_of_attribute(model: &Model, id: evc_bytecode::AttributeId) -> Site {
    let attribute = model.attribute(id);
    let state = (attribute.is_state).then(|| model.state_phrase(id));
    (state.flatten()).map_or(attribute.name.site, |state| site_of(model.phrase(state)))
}
