//! Which attribute goes where on a face. What a game does not declare follows from its attributes.

use evc_bytecode::{Attribute, AttributeId, Exposure, Holder, Sort};
use evc_looks as layout;
use evc_looks::{Badge, Corner, Look, Outline};
use evc_vm::Rules;

/// The outlines and colours of the badges that nobody has declared.
const COST: (Outline, u32) = (Outline::Circle, 0x2A62B8);
const STATS: [(Outline, u32); 5] = [
    (Outline::Hexagon, 0xC7761B),
    (Outline::Shield, 0xB5303C),
    (Outline::Square, 0x2F8555),
    (Outline::Diamond, 0x7448AE),
    (Outline::Circle, 0x1F8189),
];

pub(crate) struct Slots {
    pub badges: Vec<Badge>,
    pub icon_row: Vec<AttributeId>,
    pub type_line: Vec<AttributeId>,
    pub coloured_by: Vec<AttributeId>,
    pub rarity: Option<AttributeId>,
}

impl Slots {
    pub fn of(rules: &Rules) -> Self {
        let layout = rules.layout();
        let printed = printed_attributes(rules);
        let those = |is_wanted: &dyn Fn(&Attribute) -> bool| -> Vec<AttributeId> {
            let wanted = printed.iter().filter(|(_, attribute)| is_wanted(attribute));
            wanted.map(|(id, _)| *id).collect()
        };
        let numbers = |exposure| those(&|a| a.sort == Sort::Number && a.exposure == exposure);
        let choices =
            |exposure| those(&|a| matches!(a.sort, Sort::Choice(_)) && a.exposure == exposure);
        // To have protection from RED is not to be RED.
        let tags =
            those(&|it| matches!(it.sort, Sort::Tags(_)) && it.exposure != Exposure::Keyword);
        // A shown choice joins the tags where its values have been given a look.
        let or_tags = |declared: &Option<Vec<_>>, is_given: fn(&Look) -> bool| {
            let is_styled = |attribute: &Attribute| {
                attribute.exposure == Exposure::Shown && looks_of(rules, attribute).any(is_given)
            };
            (declared.clone()).unwrap_or_else(|| [tags.clone(), those(&is_styled)].concat())
        };
        Self {
            badges: (layout.badges.clone()).unwrap_or_else(|| {
                default_badges(&numbers(Exposure::Cost), &numbers(Exposure::Shown))
            }),
            icon_row: or_tags(&layout.icon_row, |look| look.icon.is_some()),
            type_line: (layout.type_line.clone())
                .unwrap_or_else(|| [tags.clone(), choices(Exposure::Shown)].concat()),
            coloured_by: or_tags(&layout.coloured_by, |look| look.colour.is_some()),
            rarity: (layout.rarity).or_else(|| choices(Exposure::Ordinary).first().copied()),
        }
    }
}

/// The looks that are declared for the values of a choice.
fn looks_of<'a>(rules: &'a Rules, attribute: &Attribute) -> impl Iterator<Item = &'a Look> {
    let values = match attribute.sort {
        Sort::Choice(set) => rules.name_sets()[set].as_slice(),
        _ => &[],
    };
    (values.iter()).filter_map(|value| rules.layout().looks.get(value))
}

/// Those that some card prints.
fn printed_attributes(rules: &Rules) -> Vec<(AttributeId, &Attribute)> {
    let mut is_printed = vec![false; rules.attributes().len()];
    for (id, _) in rules.designs().iter().flat_map(|design| &design.printed) {
        is_printed[id.index()] = true;
    }
    ((0..).map(AttributeId).zip(rules.attributes()))
        .filter(|(id, attribute)| is_printed[id.index()] && attribute.holder == Holder::Card)
        .filter(|(_, attribute)| attribute.exposure != Exposure::Internal)
        .collect()
}

fn default_badges(costs: &[AttributeId], stats: &[AttributeId]) -> Vec<Badge> {
    let badge = |attribute, corner, (outline, colour)| Badge {
        attribute,
        corner,
        outline,
        look: Look {
            colour: Some(layout::Colour(colour)),
            ..Look::default()
        },
        label: None,
        hides_zero: false,
    };
    let corner = |index| match (stats.len(), index) {
        (2, 0) => Corner::BottomLeft,
        (1 | 2, _) => Corner::BottomRight,
        _ => Corner::Bottom,
    };
    let costs = costs.iter().map(|&id| badge(id, Corner::TopLeft, COST));
    let stats = (stats.iter().enumerate())
        .map(|(index, &id)| badge(id, corner(index), STATS[index % STATS.len()]));
    costs.chain(stats).collect()
}
