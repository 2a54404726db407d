//! The wordings that a style can replace with `write "…" for "…"`.

use evc_bytecode::{AttributeId, Holder, ZoneId};
use evc_model::{Kinds, Model, PhraseId, Role, Ty};
use evc_terms::inflection::infinitive;

use super::attribute_name;

/// A construction of card text. A style names it by its [usual wording](Self::all).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Idiom {
    // The whole text, and the headings of abilities.
    Text,
    Keywords,
    Keyword(AttributeId),
    When,
    Trigger(PhraseId),
    Alias(usize),
    Phase(usize),
    While(PhraseId),
    WhileHas(PhraseId),
    Paid,

    // Steps.
    Then,
    If(PhraseId),
    /// That a card is as an adjective says.
    Is(PhraseId),
    Instead,
    Chance,
    ChooseOne,
    ThisTurn,
    Phrase(PhraseId),
    /// A verb that you do.
    Order(PhraseId),

    // Changes.
    Give,
    GiveThis,
    GiveKeyword,
    ThisHas,
    Set,
    Floor,
    Pair(AttributeId, AttributeId),
    Has(AttributeId, Shift),
    ThisHasShift(AttributeId, Shift),
    Given(AttributeId, Shift),
    Gain(AttributeId),

    // Cards.
    This,
    Target,
    UsualTarget(Kinds),
    Own,
    Each,
    EachOwn,
    EachOnBothSides,
    OnBothSides,
    Count(i64),
    With,
    Token,
    Kind(Kinds),
    Title(AttributeId),
    /// A set of tags, one of its members, and the kinds.
    Tagged(usize, usize, Kinds),
    Enemy(Kinds),
    /// The one card that a value of the rules gives for the opponent.
    Enemys(PhraseId),
    /// A condition between a card and this one.
    Beside(PhraseId),
    From(ZoneId),
    WholeSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shift {
    Up,
    Down,
    To,
}

/// Those that every game has.
pub const GENERAL: [(Idiom, &str); 25] = [
    (Idiom::Text, "{text}"),
    (Idiom::Keywords, "{keyword}."),
    (Idiom::When, "when {event}"),
    (Idiom::Paid, "{costs}: {steps}"),
    (Idiom::Then, "{first}; then {second}"),
    (Idiom::Instead, "if {condition}, {more}. Otherwise, {less}"),
    (Idiom::Chance, "with a {percent}% chance, {steps}"),
    (Idiom::ChooseOne, "choose one: {options}"),
    (Idiom::ThisTurn, "until end of turn"),
    (Idiom::Give, "give {changes} to {card}"),
    (Idiom::GiveThis, "give this card {changes}"),
    (Idiom::GiveKeyword, "{card} gains {keyword}"),
    (Idiom::ThisHas, "this card has {changes}"),
    (Idiom::Set, "set {value} to {amount}"),
    (Idiom::Floor, "but not below {amount}"),
    (Idiom::This, "this card"),
    (Idiom::Target, "target {card}"),
    (Idiom::Own, "{card} you control"),
    (Idiom::Each, "each {card}"),
    (Idiom::EachOwn, "each of your {cards}"),
    (Idiom::EachOnBothSides, "each {card} on both sides"),
    (Idiom::OnBothSides, "{cards} on both sides"),
    (Idiom::With, "with {attribute} {bound}"),
    (Idiom::Token, "{name}"),
    (Idiom::WholeSet, "from the whole set"),
];

const MOST_COUNTED: i64 = 20;

impl Idiom {
    /// Each that the game has, with its usual wording.
    pub fn all(model: &Model) -> Vec<(Self, String)> {
        let mut all = Vec::from_iter(GENERAL.map(|(idiom, usual)| (idiom, usual.to_owned())));
        all.extend(
            (2..=MOST_COUNTED).map(|count| (Self::Count(count), format!("{count} {{cards}}"))),
        );
        add_headings(model, &mut all);
        add_phrases(model, &mut all);
        add_attributes(model, &mut all);
        add_nouns(model, &mut all);
        all
    }

    /// The holes that a wording may have besides those of the usual one.
    pub(super) fn further_holes(self, model: &Model) -> Vec<String> {
        let words: &[&str] = match self {
            Self::Each | Self::EachOnBothSides => &["cards"],
            Self::EachOwn => &["card"],
            Self::This => &["kind"],
            Self::Token => &["keywords"],
            _ => &[],
        };
        let printed =
            (model.attributes.iter()).filter(|it| self == Self::Token && it.holder == Holder::Card);
        let words = words.iter().map(|&word| word.to_owned());
        words
            .chain(printed.map(|it| it.name.text.replace(' ', "-")))
            .collect()
    }

    /// Whether a wording can do without this hole of the usual one.
    pub(super) fn can_drop(self, hole: &str) -> bool {
        matches!(
            (self, hole),
            (Self::Each | Self::EachOnBothSides, "card")
                | (Self::EachOwn, "cards")
                | (Self::Token, "name")
        ) || hole == "this"
    }
}

fn add_headings(model: &Model, all: &mut Vec<(Idiom, String)>) {
    for (index, alias) in model.aliases.iter().enumerate() {
        let words = alias.reads.as_ref().unwrap_or(&alias.name.text);
        all.push((Idiom::Alias(index), words.clone()));
    }
    for (index, phase) in model.phases.iter().enumerate() {
        all.push((
            Idiom::Phase(index),
            format!("during {{whose}} {} phase", phase.name.text),
        ));
    }
    for (id, zone) in (0..).map(ZoneId).zip(&model.zones) {
        all.push((Idiom::From(id), format!("from your {}", zone.form.title)));
    }
}

fn add_phrases(model: &Model, all: &mut Vec<(Idiom, String)>) {
    for (id, phrase) in (0..).map(PhraseId).zip(&model.phrases) {
        let reads = &phrase.reads;
        let types = Vec::from_iter(phrase.holes.iter().map(|hole| hole.ty));
        let opening = phrase
            .holes
            .first()
            .map(|hole| format!("{{{}}}", hole.name.text));
        let rest = opening.and_then(|opening| reads.strip_prefix(&opening));
        match (phrase.role, &types[..], rest) {
            (Role::Adjective, ..) => all.extend([
                (Idiom::Is(id), format!("{{card}} is {reads}")),
                (
                    Idiom::While(id),
                    format!("while this card is {reads}, {{effect}}"),
                ),
                (
                    Idiom::WhileHas(id),
                    format!("while this card is {reads}, it has {{changes}}"),
                ),
            ]),
            _ if phrase.wordings.is_empty() || phrase.role == Role::Action => continue,
            (Role::Event, ..) => all.push((Idiom::Trigger(id), format!("when {reads}"))),
            (Role::Verb, _, Some(rest)) if phrase.has_doer() => {
                let (verb, rest) = rest
                    .trim_start()
                    .split_once(' ')
                    .unwrap_or((rest.trim(), ""));
                let order = format!("{} {rest}", infinitive(verb));
                all.push((Idiom::Order(id), order.trim().to_owned()));
            }
            (Role::Verb, ..) => all.push((Idiom::Order(id), reads.clone())),
            (Role::Condition, [Ty::Player], Some(rest)) => {
                all.push((Idiom::If(id), format!("if you{rest}, {{steps}}")));
            }
            (Role::Condition, [Ty::Card, Ty::Card], Some(rest))
                if let Some(rest) = rest.strip_prefix(" is") =>
            {
                let other = format!("{{{}}}", phrase.holes[1].name.text);
                all.push((
                    Idiom::Beside(id),
                    format!("{{cards}}{}", rest.replace(&other, "this card")),
                ));
            }
            (Role::Value, [Ty::Player], Some(rest)) => {
                all.push((Idiom::Enemys(id), format!("your opponent{rest}")))
            }
            _ => {}
        }
        if phrase.role != Role::Adjective {
            all.push((Idiom::Phrase(id), reads.clone()));
        }
    }
}

fn add_attributes(model: &Model, all: &mut Vec<(Idiom, String)>) {
    let is_number = |id: &AttributeId| {
        let attribute = model.attribute(*id);
        attribute.ty == Ty::Number && attribute.holder == Holder::Card && !attribute.is_keyword()
    };
    for (id, attribute) in model.attribute_ids() {
        let name = attribute_name(attribute);
        if attribute.is_keyword() {
            let amount = if attribute.ty == Ty::Flag {
                ""
            } else {
                " {amount}"
            };
            all.push((Idiom::Keyword(id), format!("{name}{amount}")));
            continue;
        }
        all.push((Idiom::Title(id), name.to_owned()));
        if attribute.ty == Ty::Number && attribute.holder == Holder::Player {
            all.push((Idiom::Gain(id), format!("gain {{amount}} {name}")));
        }
        if !is_number(&id) {
            continue;
        }
        for (shift, sign) in [(Shift::Up, '+'), (Shift::Down, '-')] {
            let change = format!("{sign}{{amount}} {name}");
            all.extend([
                (Idiom::Has(id, shift), format!("{{card}} has {change}")),
                (
                    Idiom::ThisHasShift(id, shift),
                    format!("this card has {change}"),
                ),
                (Idiom::Given(id, shift), format!("give {{card}} {change}")),
            ]);
        }
        all.push((
            Idiom::Has(id, Shift::To),
            format!("{{card}} has {name} {{amount}}"),
        ));
        for (other, second) in model
            .attribute_ids()
            .filter(|(it, _)| *it != id && is_number(it))
        {
            let usual = format!("{{first}} {name} and {{second}} {}", attribute_name(second));
            all.push((Idiom::Pair(id, other), usual));
        }
    }
}

fn add_nouns(model: &Model, all: &mut Vec<(Idiom, String)>) {
    let kinds = (model.kinds.iter().enumerate())
        .map(|(index, kind)| (model.kinds_called(index), &kind.title));
    let groups = model
        .groups
        .iter()
        .map(|(name, kinds)| (*kinds, &name.text));
    for (kinds, noun) in kinds.chain(groups) {
        all.extend([
            (Idiom::Kind(kinds), noun.clone()),
            (Idiom::UsualTarget(kinds), format!("target {noun}")),
            (Idiom::Enemy(kinds), format!("enemy {noun}")),
        ]);
        for (set, tags) in model
            .name_sets
            .iter()
            .enumerate()
            .filter(|(_, set)| set.is_tags)
        {
            for (member, tag) in tags.members.iter().enumerate() {
                all.push((
                    Idiom::Tagged(set, member, kinds),
                    format!("{} {noun}", tag.text),
                ));
            }
        }
    }
}
