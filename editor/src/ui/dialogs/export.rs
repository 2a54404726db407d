//! What to export, in which form, and where to.

use std::path::PathBuf;

use egui::{TextEdit, Ui};
use evc_render::{Export, Format, Paper};
use evc_terms::names::counted;
use evc_ui::path_field::{PathField, Wanted};
use evc_ui::widgets;
use evc_vm::{Card, MAX_CARDS};

use super::{Dialog, buttons, objection};
use crate::export::Job;
use crate::project::deck::{DeckSummary, deck_name};
use crate::ui::desk::{Desk, View};

#[derive(Clone, PartialEq)]
enum Cards {
    Set,
    /// Those that the search and the filters leave.
    Listed,
    Selected,
    Deck(PathBuf),
}

pub struct ExportDialog {
    export: Export,
    cards: Cards,
    /// The chosen deck, with its path and the version of the project in which it was read.
    deck: Option<((PathBuf, u64), DeckSummary)>,
    adds_tokens: bool,
    is_only_changed: bool,
    older: PathField,
    target: PathField,
    /// The target follows the other choices until the designer has changed it.
    suggested: String,
}

impl ExportDialog {
    pub fn new(desk: &Desk) -> Self {
        let deck = desk.deck.clone().filter(|_| desk.view == View::Decks);
        Self {
            export: Export::new(Format::Pdf),
            cards: deck.map_or(Cards::Set, Cards::Deck),
            deck: None,
            adds_tokens: false,
            is_only_changed: false,
            older: PathField::new("".as_ref(), &desk.wake),
            target: PathField::new("".as_ref(), &desk.wake),
            suggested: String::new(),
        }
    }

    fn suggest_target(&mut self, desk: &Desk) {
        let name = match &self.cards {
            Cards::Deck(path) => deck_name(path),
            Cards::Selected => "card".into(),
            _ => "cards".into(),
        };
        let name = match self.export.format {
            Format::Pdf => format!("{name}.pdf"),
            Format::Png => name,
            _ => format!("{name}-tts"),
        };
        let folder = match desk.project.is_built_in() {
            true => evc_host::current_folder(),
            false => desk.project.folder().to_owned(),
        };
        let suggested = folder.join("export").join(name).display().to_string();
        if self.target.text == self.suggested {
            self.target.text = suggested.clone();
        }
        self.suggested = suggested;
    }

    fn choose_cards(&mut self, ui: &mut Ui, desk: &Desk) {
        let mut options = vec![(Cards::Set, "The whole set, with its copies".to_owned())];
        let listed = desk.listing.rows().len();
        if listed < desk.listing.total() {
            options.push((
                Cards::Listed,
                format!("The {} in the list", counted(listed, "card")),
            ));
        }
        options.extend(
            desk.project
                .selected_name()
                .map(|name| (Cards::Selected, format!("Only {name}"))),
        );
        let decks = desk.project.decks().map(|deck| &deck.path);
        options.extend(decks.map(|path| {
            (
                Cards::Deck(path.clone()),
                format!("Deck: {}", deck_name(path)),
            )
        }));
        let options: Vec<_> = options
            .iter()
            .map(|(cards, label)| (cards.clone(), label.as_str()))
            .collect();
        widgets::caption(ui, "Cards");
        widgets::choice(ui, &mut self.cards, &options);
        ui.checkbox(
            &mut self.is_only_changed,
            "Only what changed since an older version",
        );
        if self.is_only_changed {
            let label = "The older version: a folder, an .evc file or a bundle";
            self.older.ui(ui, label, Wanted::FileOrFolder);
        }
    }

    fn choose_options(&mut self, ui: &mut Ui) {
        let export = &mut self.export;
        widgets::caption(ui, "Options");
        if export.format == Format::Pdf {
            widgets::choice(
                ui,
                &mut export.paper,
                &[(Paper::A4, "A4"), (Paper::Letter, "Letter")],
            );
        }
        ui.horizontal_wrapped(|ui| {
            if export.format == Format::Pdf {
                ui.checkbox(&mut export.cut_marks, "Cut marks");
            }
            if export.format != Format::Tts {
                ui.checkbox(&mut export.bleed, "Bleed");
                ui.checkbox(&mut export.backs, "Backs");
            }
            ui.add_enabled(
                self.cards != Cards::Set,
                egui::Checkbox::new(&mut self.adds_tokens, "With their tokens"),
            );
        });
        if export.format == Format::Tts {
            let label = "Address where the sheets will be hosted";
            widgets::caption(ui, label);
            let field = TextEdit::singleline(&mut export.address)
                .hint_text("Empty, to play on this computer alone");
            ui.add(field.desired_width(f32::INFINITY))
                .accessible_name(label);
        }
    }

    fn read_deck(&mut self, desk: &Desk) -> Option<()> {
        let (project, known) = (&desk.project, self.deck.take());
        let Cards::Deck(path) = &self.cards else {
            return None;
        };
        let key = (path.clone(), project.version());
        let summary = match known {
            Some((known, summary)) if known == key => summary,
            _ => DeckSummary::of(project.document(path)?.text(), project.game()?),
        };
        self.deck = Some((key, summary));
        Some(())
    }

    fn card_names(&self, desk: &Desk) -> Option<Vec<String>> {
        let project = &desk.project;
        Some(match &self.cards {
            Cards::Set => return None,
            Cards::Selected => Vec::from_iter(project.selected_name().map(str::to_owned)),
            Cards::Listed => {
                let cards = desk
                    .listing
                    .rows()
                    .iter()
                    .filter_map(|row| row.card(project));
                cards.map(|card| card.name.to_owned()).collect()
            }
            Cards::Deck(_) => {
                let cards = self.deck.iter().flat_map(|(_, deck)| &deck.cards);
                cards
                    .flat_map(|(name, copies)| std::iter::repeat_n(name.clone(), *copies))
                    .take(MAX_CARDS)
                    .collect()
            }
        })
    }

    /// What would make the export differ from the source.
    fn mistake(&self, desk: &Desk) -> Option<String> {
        let report = desk.project.report()?;
        let Some(game) = (desk.project.game()).filter(|_| !desk.project.has_broken_rule()) else {
            return Some("Mend the rules first.".into());
        };
        if (self.deck.as_ref()).is_some_and(|(_, deck)| deck.has_unread_line) {
            return Some("Mend the deck first: one of its lines cannot be read.".into());
        }
        let chosen = self.card_names(desk).filter(|_| !self.adds_tokens);
        let family = |name: &String| game.rules.find_card(name).map(Card::family_name);
        let is_chosen = |broken: &&String| {
            (chosen.as_ref())
                .is_none_or(|names| names.iter().any(|it| family(it) == family(broken)))
        };
        let broken = report.broken.iter().filter(is_chosen).min()?;
        Some(format!("Mend “{broken}” first, or leave it out."))
    }

    fn problem(&self) -> Option<&'static str> {
        let (path, address) = (self.target.path(), &self.export.address);
        match self.export.format {
            _ if self.is_only_changed && self.older.is_empty() => {
                Some("Say where the older version is.")
            }
            _ if self.is_only_changed && !evc_host::exists(&self.older.path()) => {
                Some("The older version is not there.")
            }
            _ if self.target.is_empty() => Some("Say where the files go."),
            Format::Pdf if !evc_host::has_extension(&path, "pdf") => {
                Some("The file's name must end in .pdf.")
            }
            Format::Png | Format::Tts if evc_host::is_file(&path) => {
                Some("This is a file, and not a folder.")
            }
            Format::Tts if !address.is_empty() && !address.contains("://") => {
                Some("An address begins with https://.")
            }
            _ => None,
        }
    }
}

impl Dialog for ExportDialog {
    fn title(&self) -> String {
        "Export cards".into()
    }

    fn width(&self) -> f32 {
        540.0
    }

    fn ui(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let formats = [
            (Format::Pdf, "Pages to print (PDF)"),
            (Format::Png, "Pictures (PNG)"),
            (Format::Tts, "Tabletop Simulator"),
        ];
        widgets::caption(ui, "Format");
        widgets::choice(ui, &mut self.export.format, &formats);
        self.choose_cards(ui, desk);
        self.read_deck(desk);
        self.choose_options(ui);
        self.suggest_target(desk);
        match self.export.format {
            Format::Pdf => self.target.ui(ui, "File to write", Wanted::NewFile),
            _ => self.target.ui(ui, "Folder to write to", Wanted::Folder),
        }
        let mistake = self.mistake(desk);
        objection(ui, mistake.as_deref().or(self.problem()));
        let replaces = evc_host::is_file(&self.target.path()) && self.problem().is_none();
        let verb = if replaces {
            "Replace the file"
        } else {
            "Export"
        };
        let is_ready =
            self.problem().is_none() && mistake.is_none() && !desk.project.is_compiling();
        if buttons(ui, verb, is_ready, "Cancel")
            && let Some(game) = desk.project.game()
        {
            desk.exporter.start(Job {
                export: self.export.clone(),
                renderer: game.renderer_in(desk.language.as_deref()).clone(),
                cards: self.card_names(desk),
                adds_tokens: self.adds_tokens,
                since: self.is_only_changed.then(|| self.older.path()),
                target: self.target.path(),
            });
            ui.close();
        }
    }
}
