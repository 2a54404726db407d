//! What all panes share, and how one of them asks for something that concerns the others.

use std::path::PathBuf;
use std::time::Duration;

use evc_host::Stopwatch;
use evc_host::threads::Wake;
use evc_ui::Faces;

use super::actions::Action;
use super::dialogs::{self, Dialog};
use crate::Options;
use crate::balance::Balance;
use crate::export::Exporter;
use crate::playtest::Playtest;
use crate::project::listing::{Listing, Row};
use crate::project::{Anchor, Project};

const TOAST_TIME: Duration = Duration::from_secs(7);

pub struct Desk {
    pub project: Project,
    pub listing: Listing,
    pub playtest: Playtest,
    pub balance: Balance,
    pub faces: Faces,
    pub exporter: Exporter,
    pub view: View,
    /// That of the faces in the preview, the gallery and an export. None is English.
    pub language: Option<String>,
    /// The deck in the deck builder.
    pub deck: Option<PathBuf>,
    pub dialog: Option<Box<dyn Dialog>>,
    pub wake: Wake,
    /// They are carried out when all panes have been drawn.
    pub commands: Vec<Command>,
    toast: Option<(String, Stopwatch)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Cards,
    Gallery,
    Playtest,
    Decks,
    Files,
}

pub enum Command {
    Do(Action),
    /// Shows a place in whichever pane suits it.
    Reveal(Anchor),
    /// It asks first if there are changes.
    Leave(Destination),
    LeaveNow(Destination),
}

#[derive(Clone, Debug)]
pub enum Destination {
    Quit,
    Game(PathBuf),
}

impl Desk {
    pub fn new(options: &Options, wake: &Wake) -> Self {
        let state_folder = options.state_folder.as_deref();
        Self {
            project: Project::open(&options.game, &options.shelf, state_folder, wake),
            listing: Listing::default(),
            playtest: Playtest::new(wake),
            balance: Balance::new(wake),
            faces: Faces::new(wake),
            exporter: Exporter::new(&options.shelf, wake),
            view: View::Cards,
            language: options.language.clone(),
            deck: None,
            dialog: None,
            wake: wake.clone(),
            commands: Vec::new(),
            toast: None,
        }
    }

    pub fn ask(&mut self, action: Action) {
        self.commands.push(Command::Do(action));
    }

    pub fn reveal(&mut self, place: Anchor) {
        self.commands.push(Command::Reveal(place));
    }

    pub fn show(&mut self, dialog: impl Dialog + 'static) {
        self.dialog = Some(Box::new(dialog));
    }

    /// A line in the status bar, for a few seconds.
    pub fn tell(&mut self, news: impl Into<String>) {
        self.toast = Some((news.into(), Stopwatch::start()));
    }

    /// With the time that it has left.
    pub fn toast(&self) -> Option<(&str, Duration)> {
        let (news, since) = self.toast.as_ref()?;
        Some((news, TOAST_TIME.checked_sub(since.elapsed())?))
    }

    /// Goes on to the destination only if all is saved.
    pub fn save(&mut self, destination: Option<Destination>) {
        if self.project.is_built_in() {
            self.show(dialogs::SaveCopy::new(self, destination));
            return;
        }
        if let Err(causes) = self.project.save() {
            let comfort = "What is on the disk is untouched, and your changes are still here. \
                           Save again when the cause is gone.";
            self.show(dialogs::Message::failure(
                "Could not save",
                comfort,
                &causes,
            ));
        }
        if !self.project.is_unsaved() {
            self.tell("Saved.");
            self.commands.extend(destination.map(Command::LeaveNow));
        }
    }

    pub fn step_through_cards(&mut self, step: isize) {
        self.listing.refresh(&self.project);
        let present = self.listing.selected(&self.project);
        let next = present.map_or(Some(0), |index| index.checked_add_signed(step));
        if let Some(&row) = next.and_then(|index| self.listing.rows().get(index)) {
            self.select(row);
        }
    }

    pub fn select(&mut self, row: Row) {
        let card = row.card(&self.project);
        if let Some(card) = card {
            let (path, name) = (card.document.path.clone(), card.name.to_owned());
            self.project.select(&path, card.start, &name);
        }
    }
}
