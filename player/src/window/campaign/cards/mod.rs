//! The collection, and beside it the deck that is being built from it.

mod deck;
mod sieve;

use egui::{CentralPanel, Color32, CursorIcon, Panel, Rect, Role, Sense, Ui, WidgetInfo};
use evc_bytecode::Standing;
use evc_table::window::paint::{self, GAIN, LEGAL};
use evc_terms::names::listed;
use evc_ui::theme::palette;
use evc_ui::widgets;

pub(super) use self::sieve::Sieve;
use super::stage::{DIMMED, Stage, grid};
use super::wishes::Wish;
use crate::campaign::{Achievement, Campaign, Error, Opponent, Shop, Story};

pub(super) const CARD_WIDTH: f32 = 160.0;

pub(super) struct Builder {
    name: String,
    /// It is saved after each change, but the deck that is played only while it can be.
    draft: Vec<String>,
    sieve: Sieve,
    shows_missing: bool,
    dialog: Option<deck::Dialog>,
}

#[derive(Clone, Debug)]
pub(super) enum DeckWish {
    Open(String),
    Add(String),
    Remove(String),
    Fill,
    Clear,
    Revert,
    Choose(String),
    /// A further deck, with no cards or with those of this one.
    New {
        is_copy: bool,
    },
    Rename(String),
    Delete,
}

impl Builder {
    pub fn new(campaign: &Campaign, name: &str) -> Self {
        let mut builder = Self {
            name: String::new(),
            draft: Vec::new(),
            sieve: Sieve::default(),
            shows_missing: false,
            dialog: None,
        };
        builder.open(campaign, name);
        builder
    }

    fn open(&mut self, campaign: &Campaign, name: &str) {
        self.draft = campaign.deck(name).unwrap_or_default().to_vec();
        self.name = name.to_owned();
    }

    pub fn is_unsaved(&self, campaign: &Campaign) -> bool {
        campaign.deck(&self.name) != Some(&self.draft)
    }

    pub fn grant(&mut self, wish: DeckWish, campaign: &mut Campaign) -> Result<(), Error> {
        let mut draft = self.draft.clone();
        match wish {
            DeckWish::Add(card) => {
                campaign.can_add(&draft, &card).map_err(Error::Refused)?;
                draft.push(card);
            }
            DeckWish::Remove(card) => {
                if let Some(last) = draft.iter().rposition(|other| *other == card) {
                    draft.remove(last);
                }
            }
            DeckWish::Fill => {
                let too_few =
                    || Error::Refused("You have too few cards to finish this deck.".into());
                draft = campaign.fill_deck(&draft).ok_or_else(too_few)?;
            }
            DeckWish::Clear => draft.clear(),
            other => return self.manage(other, campaign),
        }
        let is_played = self.name == campaign.chosen_deck();
        if let Some(run) = campaign.run().filter(|_| is_played) {
            return Err(Error::Refused(format!(
                "You cannot change your deck during {}.",
                run.series
            )));
        }
        if !is_played || campaign.deck_problems(&draft).is_empty() {
            campaign.save_deck(&self.name, &draft)?;
        }
        self.draft = draft;
        Ok(())
    }

    fn manage(&mut self, wish: DeckWish, campaign: &mut Campaign) -> Result<(), Error> {
        let name = match wish {
            DeckWish::Open(name) => name,
            DeckWish::Choose(name) => {
                campaign.choose_deck(&name)?;
                name
            }
            DeckWish::New { is_copy } => {
                let mut names =
                    (campaign.decks().len() + 1..).map(|number| format!("Deck {number}"));
                let name = names
                    .find(|name| campaign.deck(name).is_none())
                    .unwrap_or_default();
                campaign.save_deck(&name, if is_copy { &self.draft } else { &[] })?;
                name
            }
            DeckWish::Rename(name) => {
                campaign.rename_deck(&self.name, &name)?;
                self.name = evc_terms::names::tidy(&name);
                return Ok(());
            }
            DeckWish::Delete => {
                campaign.delete_deck(&self.name)?;
                campaign.chosen_deck().to_owned()
            }
            _ => self.name.clone(),
        };
        self.open(campaign, &name);
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) {
        let panel = Panel::right("deck").resizable(false).exact_size(330.0);
        panel
            .frame(palette(ui).side_panel().inner_margin(14))
            .show(ui, |ui| self.show_deck(ui, stage));
        CentralPanel::default()
            .frame(palette(ui).middle())
            .show(ui, |ui| self.show_collection(ui, stage));
    }

    fn show_collection(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) {
        let (campaign, rules) = (stage.campaign, stage.campaign.rules());
        let mut cards: Vec<&str> = campaign
            .collection()
            .into_iter()
            .map(|(card, _)| card)
            .collect();
        let collectible = rules
            .cards()
            .filter(|card| card.design().standing == Standing::Collectible);
        let missing: Vec<&str> = collectible
            .map(|card| card.name())
            .filter(|card| campaign.owned(card) == 0)
            .collect();
        let tally = format!(
            "You have {} of {} cards. Click one to put it in the deck; a right click takes it out.",
            cards.len(),
            cards.len() + missing.len()
        );
        cards.extend(missing.into_iter().filter(|_| self.shows_missing));
        ui.horizontal_wrapped(|ui| {
            ui.add_space(7.0);
            self.sieve.show(ui, rules, &cards);
            ui.checkbox(&mut self.shows_missing, "Missing cards too");
        });
        ui.horizontal_wrapped(|ui| {
            ui.add_space(7.0);
            widgets::caption(ui, &tally);
        });
        let (cards, ratio) = (
            self.sieve.sift(ui, rules, cards),
            stage.renderer.aspect_ratio(),
        );
        grid(
            ui,
            &cards,
            CARD_WIDTH,
            |width| width / ratio + 8.0,
            |ui, card, width| self.tile(ui, stage, card, width),
        );
    }

    fn tile(&self, ui: &mut Ui, stage: &mut Stage<'_>, card: &str, width: f32) {
        let owned = stage.campaign.owned(card) as usize;
        let used = self.draft.iter().filter(|other| *other == card).count();
        let (rect, response) = ui.allocate_exact_size(stage.card_size(width), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Add {card}")));
        if used < owned && (response.hovered() || response.has_focus()) {
            paint::glow(ui.painter(), rect, LEGAL);
        }
        let tint = match owned {
            0 => DIMMED,
            _ if used == owned => Color32::from_gray(195),
            _ => Color32::WHITE,
        };
        stage.paint_card(ui, response.id, card, rect, tint);
        match used {
            _ if owned == 0 => {}
            0 => count_badge(ui, rect, &format!("× {owned}"), false),
            _ => count_badge(ui, rect, &format!("{used} of {owned} in deck"), true),
        }
        if response.clicked() {
            stage.ask(Wish::Deck(DeckWish::Add(card.to_owned())));
        } else if response.secondary_clicked() {
            stage.ask(Wish::Deck(DeckWish::Remove(card.to_owned())));
        }
        let notes = if response.hovered() {
            sources(stage.story(), card)
        } else {
            Vec::new()
        };
        stage.enlarge(
            response.on_hover_cursor(CursorIcon::PointingHand),
            card,
            &notes,
        );
    }
}

/// At the foot of a face.
pub(super) fn count_badge(ui: &Ui, face: Rect, words: &str, is_lit: bool) {
    let fill = if is_lit { GAIN } else { palette(ui).hovered };
    paint::pill(
        ui.painter(),
        face.center_bottom() - egui::vec2(0.0, 3.0),
        words,
        12.0,
        (fill, Color32::WHITE),
    );
}

/// Where a card can be had.
fn sources(story: &Story, card: &str) -> Vec<String> {
    let is_it = |other: &String| other == card;
    let sells = |shop: &&Shop| shop.stock.iter().any(|(name, _)| is_it(name));
    let swaps = |shop: &&Shop| shop.swaps.iter().any(|swap| is_it(&swap.get));
    let drops = |opponent: &&Opponent| opponent.loot.iter().any(is_it);
    let awards = |opponent: &&Opponent| {
        let for_goals = opponent.goals.iter().map(|goal| &goal.card);
        for_goals.chain(&opponent.prize).any(is_it)
    };
    let rewards = |achievement: &&Achievement| achievement.reward.cards.iter().any(is_it);
    let (shops, opponents) = (|| story.shops.iter(), || story.opponents.iter());
    let achievements = story.achievements.iter();
    let ways = [
        way("Sold by", shops().filter(sells).map(|it| &it.name)),
        way("Swapped by", shops().filter(swaps).map(|it| &it.name)),
        way("Loot from", opponents().filter(drops).map(|it| &it.name)),
        way(
            "For the goals of",
            opponents().filter(awards).map(|it| &it.name),
        ),
        way(
            "The reward for",
            achievements.filter(rewards).map(|it| &it.name),
        ),
    ];
    ways.into_iter().flatten().collect()
}

fn way<'a>(words: &str, names: impl Iterator<Item = &'a String>) -> Option<String> {
    let names: Vec<&String> = names.collect();
    (!names.is_empty()).then(|| format!("{words} {}.", listed(&names, "and")))
}
