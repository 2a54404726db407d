//! New, duplicate, delete and rename, and tests that come from a playtest.

use std::path::{Path, PathBuf};

use evc_assist::{FieldValue, Mention, Splice, deck_mentions, mentions, outline, quoted};
use evc_terms::names;

use super::catalogue::Value;
use super::{Document, Project};

impl Project {
    /// Why no card can be given this name. `present` is the name of the card that would be.
    pub fn refuse_name(&self, name: &str, present: Option<&str>) -> Option<String> {
        let key = names::key(name);
        if key.is_empty() {
            return Some("A card needs a name.".into());
        }
        let is_other = |other: &&str| Some(*other) != present;
        let written = self.cards().flat_map(|(document, card)| {
            let members = self.members_of(document, card).iter();
            members
                .map(|member| member.name.as_str())
                .chain([card.name.as_str()])
        });
        if let Some(other) = written
            .filter(is_other)
            .find(|other| other.to_lowercase() == key)
        {
            return Some(format!("There is already a card called “{other}”."));
        }
        let other = self.game()?.rules.find_card(name)?.family_name();
        let is_former = is_other(&other) && names::key(other) != key;
        is_former.then(|| format!("“{other}” was formerly called so."))
    }

    /// Why the selected card can have no other name now.
    pub fn refuse_renaming(&self) -> Option<String> {
        let reason = match (self.tests(), self.game()) {
            _ if self.is_named_by_family() => {
                "Its name comes from its family. Change the name in the family's source, or duplicate the card."
            }
            (None, _) => "The tests and the campaign are still being read.",
            (_, None) => "Mend the rules first, so that the name can be found in the decks.",
            _ => return None,
        };
        Some(reason.into())
    }

    /// It goes after the selected card, or else at the end of the designer's own file.
    pub fn new_card(&mut self, kind: &str, name: &str) {
        if let Some(vocabulary) = self.vocabulary() {
            let source = vocabulary.new_card(kind, &names::tidy(name), |id| self.free_value(id));
            self.insert_card("the new card", &source);
        }
    }

    pub fn duplicate_card(&mut self) -> Option<()> {
        let (original, own_name) = (self.selected_source()?, self.selected_name()?);
        let stem = own_name.trim_end_matches(|c: char| c.is_ascii_digit());
        let stem = stem.strip_suffix(' ').unwrap_or(own_name);
        let mut candidates = (2..).map(|number| format!("{stem} {number}"));
        let name = candidates.find(|name| self.refuse_name(name, None).is_none())?;
        let original = original.trim_start_matches("override ");
        let quoted_name = quoted(&name);
        let heading = Splice::new(
            outline(original).pop()?.name_range,
            &quoted_name[1..quoted_name.len() - 1],
        );
        let mut source = Splice::apply_all(original, vec![heading]);
        let vocabulary = self.vocabulary()?;
        if let Some(form) = vocabulary.form(&source) {
            source = form.without_former_names(|_| true);
            for field in form.fields.iter().filter(|field| field.is_unique) {
                let free = FieldValue::Number(Some(self.free_value(&field.name)));
                source = vocabulary.form(&source)?.with(&field.name, &free);
            }
        }
        self.insert_card("the duplicate", &source)
    }

    pub(super) fn insert_card(&mut self, label: &str, source: &str) -> Option<()> {
        let selected = self
            .selected_rows()
            .filter(|(d, _)| self.is_writable(&d.path));
        let (path, splice) = match selected {
            Some((document, rows)) => (
                document.path.clone(),
                Splice::insert(rows.end, format!("\n\n{source}")),
            ),
            None => {
                let own = |d: &&Document| self.is_writable(&d.path) && d.is_source();
                let suits = |d: &&Document| (d.cards().len(), d.path.ends_with("cards.evc"));
                let path = self
                    .game_documents()
                    .filter(own)
                    .max_by_key(suits)?
                    .path
                    .clone();
                let splice = self.appended(&path, source);
                (path, splice)
            }
        };
        let inside = splice.range.start + splice.text.trim_end().len();
        self.edit(label, vec![(path.clone(), vec![splice])]);
        self.select_at(&path, inside).then_some(())
    }

    fn appended(&self, path: &Path, item: &str) -> Splice {
        let text = self.document(path).map_or("", |document| document.text());
        let gap = match text.len() - text.trim_end_matches('\n').len() {
            _ if text.is_empty() => "",
            0 => "\n\n",
            1 => "\n",
            _ => "",
        };
        Splice::insert(text.len(), format!("{gap}{}\n", item.trim_end()))
    }

    /// One more than the highest. Cards that the compiler has not seen whole are read here.
    fn free_value(&self, attribute: &str) -> i64 {
        let game = self.game();
        let facet = game.and_then(|game| game.catalogue.facet(attribute));
        let compiled = facet.and_then(|(_, facet)| match facet.values.last()? {
            Value::Number(number) => Some(*number),
            Value::Word(..) => None,
        });
        let unseen = self.cards().filter(|(_, card)| {
            let is_broken = self
                .report()
                .is_some_and(|report| report.broken.contains(&card.name));
            is_broken || game.is_none_or(|game| game.catalogue.entry(&card.name).is_none())
        });
        let written = unseen.filter_map(|(document, card)| {
            let form = self
                .vocabulary()?
                .form(&document.text()[card.range.clone()])?;
            match form.field(attribute)?.value {
                FieldValue::Number(number) => number,
                _ => None,
            }
        });
        written.chain(compiled).max().unwrap_or(0).saturating_add(1)
    }

    /// Of a family, all cards go. The comments around it stay.
    pub fn delete_card(&mut self) -> Option<()> {
        let (document, rows) = self.selected_rows()?;
        let (before, after) = (&document.text()[..rows.start], &document.text()[rows.end..]);
        let range = if before.ends_with("\n\n") && (after.starts_with("\n\n") || after.len() <= 1) {
            rows.start - 2..rows.end
        } else {
            rows.start..rows.end + usize::from(after.starts_with('\n'))
        };
        let change = (document.path.clone(), vec![Splice::new(range, "")]);
        self.edit("deleting the card", vec![change]);
        Some(())
    }

    /// Every place that names the card, by file, its own heading among them.
    pub fn mentions_of(&self, name: &str) -> Vec<(PathBuf, Vec<Mention>)> {
        let in_document = |document: &Document| match document.is_deck() {
            true => Some(deck_mentions(document.text(), name, &self.game()?.rules)),
            false if document.is_translation() => Some(Vec::new()),
            false => Some(mentions(document.text(), name, self.vocabulary()?)),
        };
        let found = self
            .documents()
            .filter_map(|d| Some((d.path.clone(), in_document(d)?)));
        found.filter(|(_, mentions)| !mentions.is_empty()).collect()
    }

    /// With `formerly`, decks and records from elsewhere keep working.
    pub fn rename_card(&mut self, name: &str, adds_formerly: bool) -> Option<()> {
        let name = names::tidy(name);
        let (document, card) = self
            .selected_card()
            .filter(|_| !self.is_named_by_family())?;
        let mut changes = Vec::new();
        for (path, mentions) in self.mentions_of(&card.name) {
            let splices = mentions.iter().map(|mention| mention.renamed(&name));
            changes.push((path, splices.collect::<Vec<_>>()));
        }
        if let Some(form) = self
            .vocabulary()?
            .form(&document.text()[card.range.clone()])
        {
            let former = adds_formerly.then_some(card.name.as_str());
            let source = form.with_former_name(former, &name);
            // This goes first, so the mentions in its file are found anew.
            let mut text = document.text().to_string();
            text.replace_range(card.range.clone(), &source);
            let found = mentions(&text, &card.name, self.vocabulary()?);
            changes.retain(|(path, _)| *path != document.path);
            let splice = Splice::between(document.text(), &text);
            changes.push((document.path.clone(), Vec::from_iter(splice)));
            changes.push((
                document.path.clone(),
                found.iter().map(|m| m.renamed(&name)).collect(),
            ));
        }
        self.edit("the rename", changes);
        Some(())
    }

    /// A game in a folder has a file for them. One that is a single file holds its own tests.
    pub fn test_file(&self) -> PathBuf {
        match self.folder() == self.root() {
            true => self.root.join("tests").join("playtests.evc"),
            false => self.root.clone(),
        }
    }

    pub fn add_test(&mut self, source: &str) {
        let path = self.test_file();
        self.open_document(&path);
        let splice = self.appended(&path, source);
        self.edit("the new test", vec![(path, vec![splice])]);
    }
}
