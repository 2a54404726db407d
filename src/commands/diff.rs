//! `evc diff`: patch notes from two versions of a game.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use evc_driver::{Behaviour, Compilation, Tests};
use evc_player::plain_text;
use evc_terms::names::capitalised;
use evc_vm::{Card, Rules};
use serde_json::Value;

use crate::failure::{Failure, Status};
use crate::game::{Loaded, Place};
use crate::{Outcome, output};

/// Write patch notes between two versions of a set, in Markdown
#[derive(clap::Args, Debug)]
#[command(
    after_help = "Example:\n  git show v1:cards.evc > /tmp/old.evc\n  evc diff /tmp/old.evc cards.evc"
)]
pub struct Diff {
    /// A source file, a folder, a bundle or a built-in game
    old: PathBuf,
    /// The later version, in any of those forms
    new: PathBuf,
}

impl Diff {
    pub fn run(&self) -> Outcome {
        let (old, new) = (Version::at(&self.old)?, Version::at(&self.new)?);
        let behaviours = [&old, &new].map(|it| {
            it.source
                .as_ref()
                .map(Compilation::behaviours)
                .unwrap_or_default()
        });
        output::line(notes(&old.rules, &new.rules, &behaviours));
        Ok(Status::Well)
    }
}

struct Version {
    rules: Rules,
    /// None for a bundle that does not hold its source, or whose source no longer compiles.
    source: Option<Compilation>,
}

/// Of the old cards and the new, by their names, each with its generated text.
type Behaviours<'a> = [HashMap<&'a str, (Behaviour, &'a str)>; 2];

impl Version {
    fn at(path: &Path) -> Result<Self, Failure> {
        let place = Place::of(path)?;
        let Loaded { rules, compilation } = place.load(Tests::None)?;
        let source = compilation.or_else(|| {
            place
                .compile(Tests::None)
                .ok()
                .filter(|it| !it.has_errors())
        });
        Ok(Self { rules, source })
    }
}

fn notes(old: &Rules, new: &Rules, behaviours: &Behaviours<'_>) -> String {
    let (mut added, mut changed, mut kept) = (Vec::new(), Vec::new(), HashSet::new());
    let mut plays_differently = false;
    for card in new.cards() {
        let names = [card.name()]
            .into_iter()
            .chain(card.design().face.former_names.iter().map(String::as_str));
        let Some(before) = names.into_iter().find_map(|name| old.find_card(name)) else {
            added.push(introduction(new, card));
            continue;
        };
        kept.insert(before.name());
        let conduct = behaviour_changes(before, card, behaviours);
        let mut changes = wording_changes(before, card, conduct.is_empty());
        let wording_count = changes.len();
        changes.extend(rule_changes(new, before, card).into_iter().chain(conduct));
        plays_differently |= changes.len() > wording_count;
        if !changes.is_empty() {
            let rows: String = changes
                .iter()
                .map(|change| format!("\n  - {change}"))
                .collect();
            changed.push(format!("**{}**{rows}", escaped(card.name())));
        }
    }
    let removed = old.cards().filter(|card| !kept.contains(card.name()));
    let removed: Vec<String> = removed
        .map(|card| format!("**{}**", escaped(card.name())))
        .collect();
    let is_explained = plays_differently || !added.is_empty() || !removed.is_empty();
    let rules = (!is_explained && old.behaviour_hash() != new.behaviour_hash())
        .then(|| "The game plays differently in a way that no card's text shows.".to_owned());

    let sections = [
        ("Added", added),
        ("Removed", removed),
        ("Changed", changed),
        ("Rules", Vec::from_iter(rules)),
    ];
    let mut text = format!("# Changes to {}", escaped(new.title()));
    for (heading, items) in sections.iter().filter(|(_, items)| !items.is_empty()) {
        text += &format!("\n\n## {heading}\n");
        items.iter().for_each(|item| text += &format!("\n- {item}"));
    }
    if sections.iter().all(|(_, items)| items.is_empty()) {
        text += "\n\nNothing has changed.";
    }
    text
}

fn introduction(rules: &Rules, card: Card<'_>) -> String {
    let values = card
        .attributes()
        .into_iter()
        .filter(|(_, value)| *value != false);
    let values = values.map(|(name, value)| match value {
        Value::Number(_) => format!("{} {value}", title(rules, &name)),
        Value::Bool(_) => title(rules, &name),
        _ => words(Some(&value)),
    });
    let copies = card
        .copies()
        .filter(|&copies| copies > 1)
        .map(|copies| format!("{copies} copies"));
    let values: Vec<String> = [card.kind().to_owned()]
        .into_iter()
        .chain(values)
        .chain(copies)
        .collect();
    let text = Some(card.text())
        .filter(|text| !text.is_empty())
        .map(|text| format!(": {}", quoted(text)));
    format!(
        "**{}** ({}){}",
        escaped(card.name()),
        escaped(&values.join(", ")),
        text.unwrap_or_default()
    )
}

fn wording_changes(old: Card<'_>, new: Card<'_>, does_the_same: bool) -> Vec<String> {
    let (before, after) = (&old.design().face, &new.design().face);
    let renamed =
        (old.name() != new.name()).then(|| format!("Renamed from {}", escaped(old.name())));
    let is_reworded = before.text != after.text && does_the_same;
    let reworded = is_reworded.then(|| format!("New wording: {}", quoted(&after.text)));
    renamed.into_iter().chain(reworded).collect()
}

/// Without the source of both, there is only what each says.
fn behaviour_changes(
    old: Card<'_>,
    new: Card<'_>,
    [before, after]: &Behaviours<'_>,
) -> Vec<String> {
    let (was, now) = match before.get(old.name()).zip(after.get(new.name())) {
        Some(((one, _), (other, _))) if one == other => return Vec::new(),
        Some(((_, was), (_, now))) => (*was, *now),
        None if old.design().face.described == new.design().face.described => return Vec::new(),
        None => (&*old.design().face.described, &*new.design().face.described),
    };
    let [was, now] = match was == now {
        true => [old, new].map(|card| {
            format!(
                "{} (in its source)",
                quoted(&card.design().face.behaviour.replace('\n', "; "))
            )
        }),
        false => [was, now].map(quoted),
    };
    vec![format!("Was: {was}"), format!("Now: {now}")]
}
fn rule_changes(rules: &Rules, old: Card<'_>, new: Card<'_>) -> Vec<String> {
    let mut changes = Vec::new();
    if old.kind() != new.kind() {
        changes.push(escaped(&format!("Kind: {} → {}", old.kind(), new.kind())));
    }
    let (old_levels, new_levels) = (Vec::from_iter(old.levels()), Vec::from_iter(new.levels()));
    if old_levels.len() != new_levels.len() {
        changes.push(format!(
            "Levels: {} → {}",
            old_levels.len(),
            new_levels.len()
        ));
    }
    for (old, new) in old_levels.into_iter().zip(new_levels) {
        let (before, after) = (old.attributes(), new.attributes());
        let level = new
            .name()
            .strip_prefix(new.family_name())
            .unwrap_or_default();
        let names = after
            .keys()
            .chain(before.keys().filter(|name| !after.contains_key(*name)));
        changes.extend(
            names
                .filter(|name| before.get(*name) != after.get(*name))
                .map(|name| {
                    let title = capitalised(&title(rules, name));
                    escaped(&format!(
                        "{title}{level}: {} → {}",
                        words(before.get(name)),
                        words(after.get(name))
                    ))
                }),
        );
    }
    let (before, after) = (old.design(), new.design());
    if before.standing != after.standing {
        changes.push(format!("{:?} → {:?}", before.standing, after.standing));
    }
    // Without a pack, the set has each card once.
    let [had, has] = [old, new].map(|card| card.copies().unwrap_or(1));
    if had != has
        && before.standing == after.standing
        && after.standing == evc_bytecode::Standing::Collectible
    {
        changes.push(format!("Copies in the pack: {had} → {has}"));
    }
    changes
}

fn title(rules: &Rules, name: &str) -> String {
    let found = rules
        .attributes()
        .iter()
        .find(|attribute| attribute.name == name);
    found.map_or(name, |attribute| &attribute.title).to_owned()
}

fn words(value: Option<&Value>) -> String {
    match value {
        None | Some(Value::Null) => "none".into(),
        Some(Value::Bool(is_set)) => (if *is_set { "yes" } else { "no" }).into(),
        Some(Value::String(text)) => text.clone(),
        Some(Value::Array(tags)) => tags
            .iter()
            .map(|tag| words(Some(tag)))
            .collect::<Vec<_>>()
            .join(" "),
        Some(number) => number.to_string(),
    }
}

fn quoted(text: &str) -> String {
    if text.is_empty() {
        "does nothing".into()
    } else {
        escaped(&plain_text(text))
    }
}

/// Users' text stays text in Markdown.
fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '#' => {
            format!("\\{letter}")
        }
        '\n' => " ".into(),
        _ => letter.to_string(),
    };
    evc_player::printable(text).chars().map(escape).collect()
}
