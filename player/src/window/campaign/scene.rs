//! A conversation, which goes on by a line at each click.

use egui::{
    Align, CentralPanel, Color32, Frame, Key, Layout, Margin, Panel, Rect, RichText, ScrollArea,
    Sense, Ui, Vec2,
};
use evc_table::window::large_button;
use evc_table::window::paint::{self, FAINT, TARGET};
use evc_ui::theme::{self, palette};

use super::stage::{Stage, column, title};
use super::wishes::Wish;
use crate::campaign::{Campaign, Speech, Spoils, Story};

const WIDTH: f32 = 760.0;
const PORTRAIT: f32 = 72.0;
const WORDS: f32 = 17.0;

pub(super) struct Scene {
    title: String,
    /// The room that it plays in.
    place: Option<String>,
    /// Which duel of a series it leads to.
    stake: Option<String>,
    lines: Vec<Speech>,
    shown: usize,
    /// The buttons at its end.
    answers: Vec<(String, Option<Wish>)>,
    may_decline: bool,
}

impl Scene {
    fn new(title: &str, lines: Vec<Speech>, answer: &str, wish: Option<Wish>) -> Self {
        Self {
            title: title.to_owned(),
            place: None,
            stake: None,
            lines,
            shown: 1,
            answers: vec![(answer.to_owned(), wish)],
            may_decline: false,
        }
    }

    pub fn opening(story: &Story) -> Self {
        Self::new(
            &story.title,
            story.opening.clone(),
            "Begin",
            Some(Wish::Begin),
        )
    }

    pub fn greeting(campaign: &Campaign, name: &str) -> Self {
        let opponent = campaign.story().opponent(name).cloned().unwrap_or_default();
        let lines = if campaign.standing(name).wins > 0 {
            opponent.rematch
        } else {
            opponent.greeting
        };
        let wish = Wish::Challenge(name.to_owned());
        Self {
            place: Some(opponent.room),
            stake: campaign.unfinished_series(name).map(|(series, place)| {
                format!(
                    "{}: duel {} of {}",
                    series.name,
                    place + 1,
                    series.opponents.len()
                )
            }),
            may_decline: true,
            ..Self::new(name, lines, "Deal the cards", Some(wish))
        }
    }

    pub fn farewell(campaign: &Campaign, name: &str, spoils: &Spoils) -> Self {
        let answer = if spoils.won {
            "Take your winnings"
        } else {
            "Back to the map"
        };
        let standing = campaign.standing(name);
        let is_known = if spoils.won {
            standing.wins
        } else {
            standing.losses
        } > 1;
        Self {
            shown: if is_known { spoils.scene.len() } else { 1 },
            place: campaign.story().opponent(name).map(|it| it.room.clone()),
            ..Self::new(name, spoils.scene.clone(), answer, None)
        }
    }

    pub fn choice_of_endings(campaign: &Campaign) -> Self {
        let endings = campaign.endings();
        let answers = endings
            .iter()
            .map(|it| (it.choice.clone(), Some(Wish::ChooseEnding(it.name.clone()))));
        let last = endings
            .first()
            .and_then(|it| campaign.story().opponent(&it.after));
        let lines = Vec::from_iter(last.and_then(|it| it.beaten.last().cloned()));
        Self {
            place: last.map(|it| it.room.clone()),
            answers: answers.collect(),
            ..Self::new("How does it end?", lines, "", None)
        }
    }

    pub fn ending(name: &str, lines: Vec<Speech>) -> Self {
        Self::new(name, lines, "Play on", None)
    }

    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) {
        let whole = ui.max_rect();
        paint::felt(ui.painter(), whole, stage.campaign.rules());
        if let Some(place) = &self.place {
            let rect = Rect::from_center_size(whole.center(), Vec2::splat(whole.height() * 0.62));
            stage.paint_motif(ui, place, rect, Color32::from_white_alpha(6));
        }
        let backdrop = ui.interact(whole, ui.scope_id().with("scene"), Sense::CLICK);
        let was_over = self.shown >= self.lines.len();
        foot(ui, self.answers.len(), |ui| match was_over {
            true => self.answer(ui, stage),
            false => self.go_on(ui),
        });
        self.shown += usize::from(backdrop.clicked());
        CentralPanel::no_frame().show(ui, |ui| {
            column(ui, WIDTH, |ui| self.conversation(ui, stage))
        });
    }

    fn go_on(&mut self, ui: &mut Ui) {
        if large_button(ui, "Next", palette(ui).accent).clicked() || is_confirmed(ui) {
            self.shown += 1;
        }
        if lesser_button(ui, "Skip") {
            self.shown = self.lines.len();
        }
    }

    fn answer(&self, ui: &mut Ui, stage: &mut Stage<'_>) {
        let mut chosen = self
            .answers
            .first()
            .filter(|_| self.answers.len() == 1 && is_confirmed(ui));
        ui.columns(self.answers.len().max(1), |columns| {
            for (ui, answer) in columns.iter_mut().zip(&self.answers) {
                if large_button(ui, &answer.0, TARGET).clicked() {
                    chosen = Some(answer);
                }
            }
        });
        if let Some((_, wish)) = chosen {
            stage.ask(Wish::GoOn);
            stage.wishes.extend(wish.clone());
        } else if self.may_decline && lesser_button(ui, "Not now") {
            stage.ask(Wish::GoOn);
        }
    }

    fn conversation(&self, ui: &mut Ui, stage: &mut Stage<'_>) {
        ui.add_space(ui.available_height() * 0.07);
        ui.vertical_centered(|ui| {
            if let Some(place) = &self.place {
                ui.label(
                    RichText::new(place.to_uppercase())
                        .font(theme::strong(12.0))
                        .extra_letter_spacing(1.5)
                        .color(TARGET),
                );
            }
            ui.label(title(&self.title, 32.0));
            if let Some(stake) = &self.stake {
                ui.label(RichText::new(stake).color(FAINT));
            }
        });
        ui.add_space(22.0);
        let area = ScrollArea::vertical()
            .id_salt(&self.title)
            .stick_to_bottom(true);
        area.auto_shrink(false).show(ui, |ui| {
            ui.add_space(4.0);
            for line in self.lines.iter().take(self.shown) {
                speech(ui, stage, line);
                ui.add_space(12.0);
            }
        });
    }
}

/// The place for this many buttons side by side. It stays put, so that one can click on and on.
pub(super) fn foot(ui: &mut Ui, buttons: usize, contents: impl FnOnce(&mut Ui)) {
    let height = (ui.max_rect().height() * 0.16).max(104.0);
    let panel = Panel::bottom("answers")
        .frame(Frame::NONE)
        .exact_size(height);
    panel
        .resizable(false)
        .show_separator_line(false)
        .show(ui, |ui| {
            ui.add_space(12.0);
            column(ui, 300.0 * buttons as f32, contents);
        });
}

/// The keys do what the large button does, unless a button has the focus and takes them itself.
pub(super) fn is_confirmed(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none())
        && ui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Space))
}

/// Escape presses it too.
pub(super) fn lesser_button(ui: &mut Ui, label: &str) -> bool {
    let button = egui::Button::new(RichText::new(label).color(FAINT)).frame_when_inactive(false);
    ui.vertical_centered(|ui| ui.add(button)).inner.clicked()
        || ui.input(|input| input.key_pressed(Key::Escape))
}

fn speech(ui: &mut Ui, stage: &mut Stage<'_>, line: &Speech) {
    let words = RichText::new(&line.words)
        .size(WORDS)
        .line_height(Some(WORDS * 1.4));
    let Some(speaker) = &line.speaker else {
        column(ui, WIDTH - 120.0, |ui| {
            ui.vertical_centered(|ui| ui.label(words.italics().color(FAINT)))
        });
        return;
    };
    let is_hero = *speaker == stage.story().hero;
    let (layout, fill) = match is_hero {
        true => (Layout::right_to_left(Align::Min), palette(ui).selected),
        false => (Layout::left_to_right(Align::Min), palette(ui).panel),
    };
    let colour = stage.colour_of(speaker).lerp_to_gamma(Color32::WHITE, 0.5);
    let name = ui
        .painter()
        .layout_no_wrap(speaker.clone(), theme::strong(13.5), colour);
    let words = egui::WidgetText::from(words).into_galley(
        ui,
        None,
        WIDTH - 2.0 * PORTRAIT - 70.0,
        egui::TextStyle::Body,
    );
    ui.allocate_ui_with_layout(Vec2::new(ui.available_width(), PORTRAIT), layout, |ui| {
        ui.spacing_mut().item_spacing = Vec2::new(14.0, 3.0);
        ui.add_space(6.0);
        stage.portrait(ui, speaker, PORTRAIT);
        let bubble = Frame::NONE
            .fill(fill)
            .corner_radius(14)
            .inner_margin(Margin::symmetric(18, 13));
        bubble.show(ui, |ui| {
            let size = Vec2::new(words.size().x.max(name.size().x), 0.0);
            ui.allocate_ui_with_layout(size, Layout::top_down(Align::Min), |ui| {
                ui.label(name);
                ui.label(words);
            });
        });
    });
}
