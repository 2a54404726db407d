//! A shop's counter: buying, selling and swapping.

use egui::{Button, CentralPanel, Color32, Key, Response, RichText, Ui, vec2};
use evc_ui::theme::palette;
use evc_ui::widgets::{self, Icon};

use super::Tab;
use super::cards::{CARD_WIDTH, Sieve, count_badge};
use super::stage::{DIMMED, Stage, grid, title};
use super::wishes::Wish;
use crate::campaign::{Error, Shop, Swap};

const FOOT: f32 = 42.0;
const SWAP_CARD: f32 = 104.0;

pub(super) struct Counter {
    shop: Shop,
    trade: Trade,
    sieve: Sieve,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Trade {
    Buy,
    Sell,
    Swap,
}

fn trades(shop: &Shop) -> Vec<(Trade, &'static str)> {
    let all = [
        (!shop.stock.is_empty()).then_some((Trade::Buy, "Buy")),
        (!shop.swaps.is_empty()).then_some((Trade::Swap, "Swap")),
        shop.buys.then_some((Trade::Sell, "Sell")),
    ];
    all.into_iter().flatten().collect()
}

impl Counter {
    pub fn new(shop: &Shop) -> Self {
        Self {
            trade: trades(shop).first().map_or(Trade::Buy, |(trade, _)| *trade),
            shop: shop.clone(),
            sieve: Sieve::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>) {
        CentralPanel::default()
            .frame(palette(ui).middle())
            .show(ui, |ui| {
                self.heading(ui, stage);
                ui.horizontal_wrapped(|ui| {
                    ui.add_space(7.0);
                    let trades = trades(&self.shop);
                    for &(trade, label) in trades.iter().filter(|_| trades.len() > 1) {
                        let icon = match trade {
                            Trade::Buy => Icon::ShoppingBag,
                            Trade::Sell => Icon::Coins,
                            Trade::Swap => Icon::ArrowLeftRight,
                        };
                        if widgets::tab(ui, self.trade == trade, icon, label).clicked() {
                            self.trade = trade;
                        }
                    }
                    if self.trade != Trade::Swap {
                        ui.add_space(12.0);
                        self.sieve
                            .show(ui, stage.campaign.rules(), &self.wares(stage));
                    }
                });
                ui.push_id(self.trade as u8, |ui| match self.trade {
                    Trade::Swap => self.swaps(ui, stage),
                    _ => self.shelves(ui, stage),
                });
            });
    }

    fn heading(&self, ui: &mut Ui, stage: &mut Stage<'_>) {
        let is_free = ui.memory(|memory| memory.focused().is_none());
        let mut leaves = is_free && ui.input(|input| input.key_pressed(Key::Escape));
        ui.horizontal(|ui| {
            ui.add_space(7.0);
            stage.portrait(ui, &self.shop.name, 62.0);
            ui.add_space(6.0);
            ui.vertical(|ui| {
                let back = |ui: &mut Ui| {
                    leaves |= widgets::button(ui, Icon::ArrowLeft, "Back to the map").clicked()
                };
                widgets::bar(ui, back, |ui| drop(ui.label(title(&self.shop.name, 22.0))));
                for line in &self.shop.greeting {
                    let words = line
                        .speaker
                        .as_ref()
                        .map_or(line.words.clone(), |_| format!("“{}”", line.words));
                    ui.label(RichText::new(words).size(14.5).weak());
                }
            });
        });
        ui.add_space(6.0);
        if leaves {
            stage.ask(Wish::Show(Tab::Map));
        }
    }

    /// What is for sale, or what the player can do without.
    fn wares<'a>(&self, stage: &Stage<'a>) -> Vec<&'a str> {
        let campaign = stage.campaign;
        if self.trade == Trade::Buy {
            let stock = stage
                .story()
                .shop(&self.shop.name)
                .into_iter()
                .flat_map(|shop| &shop.stock);
            return stock.map(|(card, _)| card.as_str()).collect();
        }
        let owned = campaign.collection().into_iter().map(|(card, _)| card);
        owned
            .filter(|card| campaign.spare(card) > 0 && stage.story().offer(card).is_some())
            .collect()
    }

    fn shelves(&self, ui: &mut Ui, stage: &mut Stage<'_>) {
        let wares = self.wares(stage);
        if wares.is_empty() {
            return widgets::nothing_here(
                ui,
                Icon::Coins,
                "Nothing to sell",
                "You can sell the copies that none of your decks needs.",
            );
        }
        let (wares, ratio) = (
            self.sieve.sift(ui, stage.campaign.rules(), wares),
            stage.renderer.aspect_ratio(),
        );
        grid(
            ui,
            &wares,
            CARD_WIDTH,
            |width| width / ratio + FOOT,
            |ui, card, width| self.ware(ui, stage, card, width),
        );
    }

    fn ware(&self, ui: &mut Ui, stage: &mut Stage<'_>, card: &str, width: f32) {
        let (campaign, story, shop) = (stage.campaign, stage.story(), self.shop.name.clone());
        let face = stage.card(ui, card, width, Color32::WHITE).rect;
        let (verb, price, refusal, wish) = if self.trade == Trade::Buy {
            if let owned @ 1.. = campaign.owned(card) {
                count_badge(ui, face, &format!("You have {owned}"), false);
            }
            let price = self
                .shop
                .stock
                .iter()
                .find(|(name, _)| name == card)
                .map(|&(_, price)| price);
            (
                "Buy",
                price,
                campaign.can_buy(&shop, card).err(),
                Wish::Buy {
                    shop,
                    card: card.to_owned(),
                },
            )
        } else {
            count_badge(ui, face, &format!("{} spare", campaign.spare(card)), false);
            (
                "Sell",
                story.offer(card),
                campaign.can_sell(&shop, card).err(),
                Wish::Sell {
                    shop,
                    card: card.to_owned(),
                },
            )
        };
        ui.add_space(6.0);
        let label = format!("{verb} for {}", story.price(price.unwrap_or(0)));
        if deal_button(ui, &label, width, refusal)
            .accessible_name(format!("{verb} {card}"))
            .clicked()
        {
            stage.ask(wish);
        }
    }

    fn swaps(&self, ui: &mut Ui, stage: &mut Stage<'_>) {
        let mut swaps: Vec<_> = self.shop.swaps.iter().enumerate().collect();
        swaps.sort_by_key(|(index, _)| stage.campaign.can_swap(&self.shop.name, *index).is_err());
        let most = self
            .shop
            .swaps
            .iter()
            .map(|swap| swap.give.len())
            .max()
            .unwrap_or(1);
        let (width, height) = (
            (most + 1) as f32 * (SWAP_CARD + 8.0) + 60.0,
            stage.card_size(SWAP_CARD).y + FOOT + 30.0,
        );
        grid(
            ui,
            &swaps,
            width,
            |_| height,
            |ui, &(index, swap), _| {
                palette(ui)
                    .sheet()
                    .show(ui, |ui| self.swap(ui, stage, index, swap));
            },
        );
    }

    fn swap(&self, ui: &mut Ui, stage: &mut Stage<'_>, index: usize, swap: &Swap) {
        ui.horizontal(|ui| {
            for (card, copies) in &swap.give {
                let spare = stage.campaign.spare(card).min(*copies);
                let tint = if spare < *copies {
                    DIMMED
                } else {
                    Color32::WHITE
                };
                let face = stage.card(ui, card, SWAP_CARD, tint).rect;
                count_badge(ui, face, &format!("{spare} of {copies}"), spare == *copies);
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                stage.card(ui, &swap.get, SWAP_CARD, Color32::WHITE);
                ui.label(widgets::glyph(Icon::ArrowRight).size(24.0).weak());
            });
        });
        ui.add_space(8.0);
        let (shop, card) = (self.shop.name.clone(), swap.get.clone());
        let refusal = stage.campaign.can_swap(&shop, index).err();
        if deal_button(
            ui,
            &format!("Swap for {card}"),
            ui.available_width(),
            refusal,
        )
        .clicked()
        {
            stage.ask(Wish::Swap { shop, index, card });
        }
    }
}

fn deal_button(ui: &mut Ui, label: &str, width: f32, refusal: Option<Error>) -> Response {
    let button = Button::new(widgets::strong(label)).truncate();
    let shown = ui.add_enabled_ui(refusal.is_none(), |ui| {
        ui.add_sized(vec2(width, 28.0), button)
    });
    shown
        .inner
        .on_disabled_hover_text(refusal.map(|it| it.to_string()).unwrap_or_default())
}
