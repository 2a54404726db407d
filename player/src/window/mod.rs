//! The window: a start screen, the table, the campaign, and the watching of records.

mod campaign;
mod lobby;
mod playing;
mod preferences;
mod report;

use std::path::{Path, PathBuf};

use egui::{Context, Ui};
use evc_table::Client;
use evc_table::window::{Exit, Extras, Watching};
use evc_ui::{Faces, theme, waker};
use evc_vm::{Rules, Seed};

use self::campaign::{Departure, Entrance};
use self::lobby::{Lobby, Wish};
use self::playing::Playing;
use self::preferences::Preferences;
use crate::campaign::Campaign;
use crate::dealer::{Archive, GameFile, Keeper, Review, Session};
use crate::fresh_seed;

/// What the window opens with.
pub struct Options {
    rules: Rules,
    /// Where games and preferences are kept. Without one, none are.
    data_folder: Option<PathBuf>,
    /// Where a bug report is offered to be written.
    reports: PathBuf,
    screen: Screen,
    /// With the file that its progress is kept in.
    campaign: Option<(Entrance, PathBuf)>,
}

impl Options {
    /// The start screen, with this system's folders.
    pub fn new(rules: &Rules) -> Self {
        Self {
            rules: rules.clone(),
            data_folder: evc_host::data_folder(),
            reports: evc_host::downloads_folder().unwrap_or_default(),
            screen: Screen::Lobby,
            campaign: None,
        }
    }

    /// A game at the table, which is kept in these files as well as in the archive.
    pub fn playing(session: Session, keeper: Keeper) -> Self {
        let options = Self::new(session.game().rules());
        let screen = Screen::table(session, keeper);
        Self { screen, ..options }
    }

    /// The game's campaign. The seed is for one that is new.
    pub fn campaign(rules: &Rules, save: &Path, seed: Seed) -> Self {
        Self {
            screen: Screen::Campaign,
            campaign: Some((Entrance::open(rules, save, seed), save.to_owned())),
            ..Self::new(rules)
        }
    }

    /// Games, preferences and bug reports all go to this folder, and not to the system's.
    pub fn kept_in(self, folder: &Path) -> Self {
        Self {
            data_folder: Some(folder.to_owned()),
            reports: folder.to_owned(),
            ..self
        }
    }

    pub fn title(&self) -> &str {
        self.rules.title()
    }

    /// The rules serve a file that has none of its own.
    pub fn watching(file: &GameFile, rules: Option<&Rules>) -> Result<Self, String> {
        let review = Review::new(file, rules)?;
        let options = Self::new(rules.unwrap_or(review.rules()));
        let screen = Screen::watching(review, file);
        Ok(Self { screen, ..options })
    }
}

/// What all screens share.
struct Room {
    faces: Faces,
    preferences: Preferences,
    archive: Option<Archive>,
    reports: PathBuf,
}

enum Screen {
    Lobby,
    Campaign,
    Table(Box<Playing>),
    Watching(Box<Watching>, Box<Review>),
}

impl Screen {
    fn table(session: Session, keeper: Keeper) -> Self {
        Self::Table(Box::new(Playing::new(session, keeper)))
    }

    fn watching(review: Review, file: &GameFile) -> Self {
        let watching = Watching::new(review.rules(), file.report.clone());
        Self::Watching(Box::new(watching), Box::new(review))
    }
}

/// All that is in the window.
pub struct App {
    rules: Rules,
    data_folder: Option<PathBuf>,
    room: Room,
    /// It keeps its choices while a game is played.
    lobby: Lobby,
    /// It stays open during a game that was begun from it.
    campaign: Option<Entrance>,
    screen: Screen,
}

impl App {
    pub fn new(context: &Context, options: Options) -> Self {
        theme::install(context);
        context.set_theme(egui::Theme::Dark);
        let (rules, folder) = (options.rules, options.data_folder);
        let room = Room {
            faces: Faces::new(&waker(context)),
            preferences: folder.as_deref().map(Preferences::load).unwrap_or_default(),
            archive: folder.as_deref().map(|folder| Archive::new(folder, &rules)),
            reports: options.reports,
        };
        let (campaign, save) = options.campaign.unzip();
        let usual_save = folder.as_deref().map(|it| Campaign::save_in(it, &rules));
        let mut lobby = Lobby::new(&rules, &room);
        lobby.campaign_save = save.or(usual_save);
        Self {
            lobby,
            campaign,
            rules,
            data_folder: folder,
            room,
            screen: options.screen,
        }
    }

    /// The game behind the table.
    pub fn session(&self) -> Option<&Session> {
        self.playing().map(Playing::session)
    }

    /// What the table has been sent of it.
    pub fn client(&self) -> Option<&Client> {
        self.playing().map(Playing::client)
    }

    fn playing(&self) -> Option<&Playing> {
        match &self.screen {
            Screen::Table(table) => Some(table),
            Screen::Campaign => self.duel(),
            _ => None,
        }
    }

    fn duel(&self) -> Option<&Playing> {
        self.campaign.as_ref()?.table()
    }

    fn watch(&mut self, file: &GameFile) -> Result<(), String> {
        self.screen = Screen::watching(Review::new(file, Some(&self.rules))?, file);
        Ok(())
    }

    fn go_back(&mut self) {
        self.lobby.refresh(&self.room);
        self.screen = match self.campaign {
            Some(_) => Screen::Campaign,
            None => Screen::Lobby,
        };
    }

    fn show_campaign(&mut self, ui: &mut Ui) -> Option<()> {
        match self.campaign.as_mut()?.show(ui, &mut self.room)? {
            Departure::ToTable(session) => self.screen = Screen::table(*session, Keeper::default()),
            Departure::ToStartScreen => {
                self.campaign = None;
                self.go_back();
            }
        }
        Some(())
    }

    fn read(&self, path: &Path) -> Result<GameFile, String> {
        let mut file = GameFile::read(path)?;
        file.find_rules(path, &self.rules)?;
        Ok(file)
    }

    fn grant(&mut self, wish: Wish) -> Result<(), String> {
        let in_file = |path: &Path, cause: String| format!("{}: {cause}", path.display());
        match wish {
            Wish::Play => {
                let (lineup, seed) = (&self.lobby.lineup, fresh_seed());
                let session = Session::start(&lineup.setup(seed)?, seed, lineup.participants());
                self.screen = Screen::table(session, Keeper::default());
            }
            Wish::Campaign(save) => {
                self.campaign = Some(Entrance::open(&self.rules, &save, fresh_seed()));
                self.screen = Screen::Campaign;
            }
            Wish::Resume(path) => {
                let file = self.read(&path).map_err(|cause| in_file(&path, cause))?;
                let resumed = file.resume(Some(&self.rules));
                let resumed = resumed.map_err(|cause| in_file(&path, cause))?;
                let keeper = Keeper::of_archived(&file, &resumed);
                self.screen = Screen::table(Session::resume(resumed, file.participants), keeper);
            }
            Wish::Watch(path) => {
                (self.read(&path).and_then(|file| self.watch(&file)))
                    .map_err(|it| in_file(&path, it))?;
            }
        }
        Ok(())
    }

    fn leave_table(&mut self, exit: Exit) -> Result<(), String> {
        let Screen::Table(table) = std::mem::replace(&mut self.screen, Screen::Lobby) else {
            return Ok(());
        };
        self.go_back();
        let (recording, who) = (table.session().recording(), table.session().participants());
        match exit {
            Exit::Left | Exit::Finished => {}
            Exit::Watch => self.watch(&GameFile::of(recording, who))?,
            Exit::Again => {
                let session = Session::start(&recording.setup()?, fresh_seed(), who.to_vec());
                self.screen = Screen::table(session, Keeper::default());
            }
        }
        Ok(())
    }
}

impl evc_ui::App for App {
    fn show(&mut self, ui: &mut Ui) {
        let (context, preferences) = (ui.ctx().clone(), self.room.preferences.clone());
        self.room.faces.begin_frame(&context);
        let outcome = match &mut self.screen {
            Screen::Lobby => (self.lobby.show(ui, &mut self.room)).map(|wish| self.grant(wish)),
            Screen::Campaign => self.show_campaign(ui).map(Ok),
            Screen::Table(table) => {
                (table.show(ui, &mut self.room, &Extras::default())).map(|it| self.leave_table(it))
            }
            Screen::Watching(watching, review) => {
                let (faces, speed) = (&mut self.room.faces, &mut self.room.preferences.speed);
                watching.show(ui, &mut **review, faces, speed).then(|| {
                    self.go_back();
                    Ok(())
                })
            }
        };
        if let Some(outcome) = outcome {
            self.lobby.problem = outcome.err();
            context.request_repaint();
        }
        self.room.faces.end_frame();
        if let Some(folder) =
            (self.data_folder.as_ref()).filter(|_| preferences != self.room.preferences)
        {
            self.room.preferences.store(folder);
        }
    }

    fn is_busy(&self) -> bool {
        self.room.faces.is_busy()
            || match &self.screen {
                Screen::Lobby => false,
                Screen::Campaign => self.duel().is_some_and(Playing::is_busy),
                Screen::Table(table) => table.is_busy(),
                Screen::Watching(watching, _) => watching.is_busy(),
            }
    }

    fn guard_closing(&mut self, context: &Context) {
        if let Screen::Table(table) = &mut self.screen
            && context.input(|input| input.viewport().close_requested())
        {
            table.keep(&self.room, &Extras::default(), true);
        }
    }
}
