//! A deck list as the deck builder sees it. Its comments and its order stay as they are.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use evc_assist::Splice;
use evc_vm::{Deck, DeckProblem};

use super::catalogue::Value;
use super::{Document, Game, Project};

pub struct DeckSummary {
    /// Each card once, with its copies, in the order of the list.
    pub cards: Vec<(String, usize)>,
    /// The same for the cards that the list has under `Sideboard`.
    pub sideboard: Vec<(String, usize)>,
    /// The named deck rules that it is held to.
    pub format: Option<usize>,
    pub problems: Vec<DeckProblem>,
    /// Some line names no card of the game, and so is not among `cards`.
    pub has_unread_line: bool,
}

impl DeckSummary {
    pub fn of(list: &str, game: &Game) -> Self {
        let (mut cards, mut sideboard) = (Vec::new(), Vec::new());
        let (deck, lines, problems) = Deck::examine(&game.rules, list);
        for line in lines.iter().filter(|it| it.count > 0) {
            let cards: &mut Vec<(String, usize)> = match line.is_aside {
                false => &mut cards,
                true if line.is_sideboard => &mut sideboard,
                true => continue,
            };
            let name = game.rules.card_with(line.design).name();
            match cards.iter_mut().find(|(other, _)| other == name) {
                Some((_, count)) => *count = count.saturating_add(line.count),
                None => cards.push((name.to_owned(), line.count)),
            }
        }
        let errors = problems.iter().filter(|problem| !problem.is_warning);
        let has_unread_line = (errors.filter_map(|error| error.span.as_ref()))
            .any(|span| !lines.iter().any(|line| line.span.contains(&span.start)));
        Self {
            cards,
            sideboard,
            format: deck.format_in(&game.rules),
            problems,
            has_unread_line,
        }
    }

    pub fn size(&self) -> usize {
        self.cards
            .iter()
            .fold(0, |sum, (_, count)| sum.saturating_add(*count))
    }

    pub fn copies(&self, name: &str) -> usize {
        let found = self.cards.iter().find(|(other, _)| other == name);
        found.map_or(0, |(_, count)| *count)
    }

    pub fn is_legal(&self) -> bool {
        self.problems.iter().all(|problem| problem.is_warning)
    }

    /// How many cards have each value of a facet.
    pub fn tally(&self, game: &Game, facet: usize) -> BTreeMap<Value, usize> {
        let mut tally: BTreeMap<Value, usize> = BTreeMap::new();
        for (name, count) in &self.cards {
            let family = game.rules.find_card(name).map(|card| card.family_name());
            let entry = family.and_then(|family| game.catalogue.entry(family));
            for value in entry.iter().flat_map(|entry| entry.values(facet)) {
                let sum = tally.entry(value.clone()).or_default();
                *sum = sum.saturating_add(*count);
            }
        }
        tally
    }
}

pub fn deck_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

impl Project {
    pub fn decks(&self) -> impl Iterator<Item = &Document> {
        self.documents().filter(|document| document.is_deck())
    }

    /// Where a new deck of this name would lie, or why there can be none.
    pub fn deck_path(&self, name: &str) -> Result<PathBuf, String> {
        let name = name.trim();
        let is_plain = |c: char| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_');
        if name.is_empty() || !name.chars().all(is_plain) {
            return Err("A deck's name has letters, digits, spaces and dashes.".into());
        }
        let path = self.folder().join("decks").join(format!("{name}.deck"));
        let is_same = |deck: &Document| deck_name(&deck.path).eq_ignore_ascii_case(name);
        let is_taken = self
            .decks()
            .any(|deck| is_same(deck) && self.is_writable(&deck.path));
        match is_taken || evc_host::exists(&path) {
            true => Err(format!("There is already a deck called “{name}”.")),
            false => Ok(path),
        }
    }

    pub fn new_deck(&mut self, path: &Path, list: &str) {
        let heading = format!("# {}\n", deck_name(path));
        let text = if list.is_empty() { &heading } else { list };
        self.edit(
            "the new deck",
            vec![(path.to_owned(), vec![Splice::insert(0, text)])],
        );
    }

    /// Writes the list's line `Format: …`, below any comments at its top, or takes it out.
    pub fn set_format(&mut self, path: &Path, format: Option<&str>) -> Option<()> {
        let (list, rules) = (self.document(path)?.text(), &self.game()?.rules);
        let line = format.map(|name| format!("Format: {name}"));
        let splice = match (Deck::format_line(rules, list), line) {
            (Some(old), Some(line)) => Splice::new(old, line),
            (Some(old), None) => {
                let line_break = usize::from(list[old.end..].starts_with('\n'));
                Splice::new(old.start..old.end + line_break, "")
            }
            (None, line) => {
                let is_comment = |line: &&str| line.starts_with('#') && line.ends_with('\n');
                let comments = list.split_inclusive('\n').take_while(is_comment);
                Splice::insert(comments.map(str::len).sum(), line? + "\n")
            }
        };
        self.edit("the deck's format", vec![(path.to_owned(), vec![splice])]);
        Some(())
    }

    /// The card's first line gets the number, and any further ones go.
    pub fn set_copies(&mut self, path: &Path, name: &str, copies: usize) -> Option<()> {
        let (list, rules) = (self.document(path)?.text(), &self.game()?.rules);
        let mut lines = Deck::lines(rules, list);
        lines.retain(|line| !line.is_aside && rules.card_with(line.design).name() == name);
        let mut splices = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let after_name = &list[line.name.end..line.span.end];
            let comment = after_name.find('#').or(after_name.find("//"));
            let comment = comment.map(|at| line.name.end + at);
            let entry_end = comment.map_or(line.span.end, |at| list[..at].trim_end().len());
            let begins_line = line.span.start == 0 || list[..line.span.start].ends_with('\n');
            let line_break = usize::from(begins_line && list[line.span.end..].starts_with('\n'));
            splices.push(match comment {
                _ if index == 0 && copies > 0 => {
                    Splice::new(line.span.start..entry_end, format!("{copies} {name}"))
                }
                Some(comment) => Splice::new(line.span.start..comment, ""),
                None => Splice::new(line.span.start..line.span.end + line_break, ""),
            });
        }
        if lines.is_empty() && copies > 0 {
            let end = Deck::end_in(rules, list);
            let gap = if end == 0 || list[..end].ends_with('\n') {
                ""
            } else {
                "\n"
            };
            splices.push(Splice::insert(end, format!("{gap}{copies} {name}\n")));
        }
        self.edit("the change to the deck", vec![(path.to_owned(), splices)]);
        Some(())
    }
}
