//! A report in sentences, for the terminal and the page alike.

use evc_terms::names::{counted, listed};

use super::{Changes, Report};

/// A longer list of names is cut short.
const MAX_NAMES: usize = 8;
const NOTHING_MEASURED: &str = "No card could be measured.";

fn some_of(names: &[impl AsRef<str>]) -> String {
    let mut shown: Vec<String> = names
        .iter()
        .take(MAX_NAMES)
        .map(|name| name.as_ref().to_owned())
        .collect();
    if names.len() > MAX_NAMES {
        shown.push(format!("{} more", names.len() - MAX_NAMES));
    }
    listed(&shown, "and")
}

impl Report {
    /// Such as `5000 games, agent greedy, seed 1`.
    pub fn conditions(&self) -> String {
        let games = counted(self.games as usize, "game");
        let stopped = match (&self.gave_up, self.interrupted) {
            (Some(_), _) => " before too many were faulty",
            (None, true) => " before it was interrupted",
            (None, false) => "",
        };
        format!("{games}{stopped}, agent {}, seed {}", self.agent, self.seed)
    }

    /// What a designer should know first.
    pub fn findings(&self) -> Vec<String> {
        let mut findings = match &self.against {
            Some(changes) => self.edits(changes),
            None if self.cards.is_empty() => vec![NOTHING_MEASURED.into()],
            None => self.outliers(),
        };
        if let Some(advantage) = self.first_player_advantage {
            let first = self.seats[0].rate * 100.0;
            let who = if self.teams.is_empty() {
                "player"
            } else {
                "player's team"
            };
            findings.push(format!(
                "The first {who} wins {first:.1}%, which is {advantage} points from an equal share."
            ));
        } else if let Some(player) = self.seats.first() {
            findings.push(match self.teams.is_empty() {
                true => format!("The player wins {player}."),
                false => format!("The players win {player} together."),
            });
        }
        let length = &self.length;
        if length.games.len() == 1 {
            findings.push(format!(
                "Every game lasts {}.",
                counted(length.long as usize, "round")
            ));
        } else if !length.games.is_empty() {
            findings.push(format!(
                "A game lasts {:.1} rounds on average, and nine in ten last from {} to {}.",
                length.mean, length.short, length.long
            ));
        }
        if !self.unmeasured.is_empty() {
            findings.push(format!(
                "Not measured, since no player had them in place of another card: {}.",
                some_of(&self.unmeasured)
            ));
        }
        if self.faulty > 0 {
            findings.push(format!(
                "Left out as faulty: {}.",
                counted(self.faulty as usize, "game")
            ));
        }
        findings
    }

    fn outliers(&self) -> Vec<String> {
        let strong = self.cards.iter().filter(|card| card.effect.low > 0.0);
        let weak = self
            .cards
            .iter()
            .rev()
            .filter(|card| card.effect.high < 0.0);
        let sides: [(&str, Vec<&str>); 2] = [
            ("stronger", strong.map(|card| &*card.name).collect()),
            ("weaker", weak.map(|card| &*card.name).collect()),
        ];
        let sentences: Vec<String> = (sides.iter().filter(|(_, names)| !names.is_empty()))
            .map(|(side, names)| format!("Clearly {side} than average: {}.", some_of(names)))
            .collect();
        match sentences.is_empty() {
            true => vec!["No card is clearly stronger or weaker than average. More games give narrower intervals.".into()],
            false => sentences,
        }
    }

    fn edits(&self, changes: &Changes) -> Vec<String> {
        let mut sentences = vec![match changes.changed.is_empty() {
            true if self.cards.is_empty() => NOTHING_MEASURED.into(),
            true => "No card's effect has clearly changed.".into(),
            false => format!("Clearly changed: {}.", some_of(&changes.changed)),
        }];
        sentences.push(format!(
            "{} of {} had another result than in the old version.",
            changes.other_results,
            counted(self.games as usize, "game")
        ));
        if let Some(change) = changes.first_player.filter(|change| change.is_clear()) {
            sentences.push(format!(
                "The first player's win rate has changed by {change} points."
            ));
        }
        if let Some(change) = changes.length.filter(|change| change.is_clear()) {
            sentences.push(format!(
                "A game's length has changed by {:+.2} rounds ({:+.2} to {:+.2}).",
                change.effect, change.low, change.high
            ));
        }
        for (what, names) in [
            ("New, and in no deck", &changes.added),
            ("Removed", &changes.removed),
        ] {
            sentences.extend((!names.is_empty()).then(|| format!("{what}: {}.", some_of(names))));
        }
        sentences
    }
}
