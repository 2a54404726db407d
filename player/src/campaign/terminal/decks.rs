//! The collection and the deck builder.

use std::io;

use evc_terms::names::counted;

use super::Visit;

#[derive(Clone, Copy)]
enum Edit {
    Add,
    Remove,
    Fill,
    Save,
    Choose,
    Delete,
}

const EDITS: [(&str, Edit); 6] = [
    ("Add cards", Edit::Add),
    ("Remove cards", Edit::Remove),
    ("Fill it up for me", Edit::Fill),
    ("Save", Edit::Save),
    ("Play with it from now on", Edit::Choose),
    ("Delete", Edit::Delete),
];

/// "Owl ×3" for each card, with its name. The cards are sorted.
fn runs(cards: &[String]) -> Vec<(String, String)> {
    let runs = cards.chunk_by(|one, other| one == other);
    (runs.map(|run| (format!("{} ×{}", run[0], run.len()), run[0].clone()))).collect()
}

impl Visit<'_, '_> {
    pub(super) fn collection(&mut self) -> io::Result<()> {
        loop {
            let lost = self.campaign.lost_cards().into_iter();
            let owned = self.campaign.collection().into_iter();
            let rows = (owned.map(|(card, copies)| (format!("{card} ×{copies}"), card)))
                .chain(lost.map(|(card, copies)| (format!("{card} ×{copies} (gone)"), card)));
            match self.console.choose("Collection", rows.collect())? {
                Some(card) => self.console.explain(card)?,
                None => return Ok(()),
            }
        }
    }

    pub(super) fn decks(&mut self) -> io::Result<()> {
        loop {
            let rows = self.campaign.decks().into_iter().map(|name| {
                let is_chosen = name == self.campaign.chosen_deck();
                let note = if is_chosen { " (you play with it)" } else { "" };
                (format!("{name}{note}"), Some(name.to_owned()))
            });
            let rows = rows.chain([("New deck".into(), None)]).collect();
            let name = match self.console.choose("Decks", rows)? {
                Some(None) => self.console.ask("Its name")?,
                Some(name) => name,
                None => return Ok(()),
            };
            if let Some(name) = name.filter(|name| !name.is_empty()) {
                self.edit(&evc_terms::names::tidy(&name))?;
            }
        }
    }

    fn edit(&mut self, name: &str) -> io::Result<()> {
        let mut cards = self.campaign.deck(name).unwrap_or_default().to_vec();
        let mut is_saved = true;
        loop {
            cards.sort();
            self.show_deck(name, &cards)?;
            let edits = EDITS.map(|(label, edit)| (label.to_owned(), edit)).to_vec();
            let before = cards.clone();
            match self.console.choose("What now?", edits)? {
                Some(Edit::Add) => while self.add_card(&mut cards)? {},
                Some(Edit::Remove) => while self.remove_card(&mut cards)? {},
                Some(Edit::Fill) => cards = self.campaign.fill_deck(&cards).unwrap_or(cards),
                Some(Edit::Save) => is_saved = self.save(name, &cards)?,
                Some(Edit::Choose) => {
                    is_saved = self.save(name, &cards)?;
                    if is_saved && self.attempt(|c| c.choose_deck(name))?.is_some() {
                        return Ok(());
                    }
                }
                Some(Edit::Delete) => return self.attempt(|c| c.delete_deck(name)).map(drop),
                None if is_saved || self.save(name, &cards)? => return Ok(()),
                None => {
                    let answers = vec![("Edit on".into(), true), ("Drop them".into(), false)];
                    let question = "Your changes are not saved.";
                    if self.console.choose(question, answers)? != Some(true) {
                        return Ok(());
                    }
                }
            }
            is_saved &= cards == before;
        }
    }

    fn save(&mut self, name: &str, cards: &[String]) -> io::Result<bool> {
        let saved = self.attempt(|campaign| campaign.save_deck(name, cards))?;
        Ok(saved.is_some())
    }

    fn show_deck(&mut self, name: &str, cards: &[String]) -> io::Result<()> {
        (self.console).heading(&format!("{name} · {}", counted(cards.len(), "card")))?;
        let rows: Vec<String> = runs(cards).into_iter().map(|(row, _)| row).collect();
        self.console.say(&rows.join(", "))?;
        let problems = self.campaign.deck_problems(cards);
        (problems.iter()).try_for_each(|problem| self.console.say(problem))
    }

    /// Both of these say whether the person goes on.
    fn add_card(&mut self, cards: &mut Vec<String>) -> io::Result<bool> {
        let rows = self
            .campaign
            .collection()
            .into_iter()
            .filter_map(|(card, owned)| {
                let left =
                    (owned as usize).checked_sub(cards.iter().filter(|c| *c == card).count())?;
                (left > 0).then(|| (format!("{card} ×{left}"), card))
            });
        let title = format!("Add which? The deck has {}.", counted(cards.len(), "card"));
        let Some(card) = self.console.choose(&title, rows.collect())? else {
            return Ok(false);
        };
        match self.campaign.can_add(cards, card) {
            Ok(()) => cards.push(card.to_owned()),
            Err(problem) => self.console.say(&problem)?,
        }
        Ok(true)
    }

    fn remove_card(&mut self, cards: &mut Vec<String>) -> io::Result<bool> {
        let title = format!(
            "Remove which? The deck has {}.",
            counted(cards.len(), "card")
        );
        let card = self.console.choose(&title, runs(cards))?;
        let place = card.and_then(|card| cards.iter().position(|other| *other == card));
        Ok(place.map(|place| cards.remove(place)).is_some())
    }
}
