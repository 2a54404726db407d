//! What a player can ask for, and what comes of it.

use evc_agents::AgentKind;
use evc_vm::{Deck, Setup};

use super::cards::DeckWish;
use super::duel::Bout;
use super::scene::Scene;
use super::shop::Counter;
use super::spoils::Haul;
use super::{Departure, Interlude, Journey, Tab};
use crate::campaign::{Duel, Error, Spoils};
use crate::dealer::{Participant, Session};
use crate::fresh_seed;

#[derive(Clone, Debug)]
pub(super) enum Wish {
    Leave,
    Show(Tab),
    /// Ends the interlude that is being shown.
    GoOn,
    Begin,
    /// Hears what an opponent has to say before a duel.
    Greet(String),
    Challenge(String),
    Resume,
    /// Leaves the table in the middle of a duel.
    GetUp,
    Settle,
    Concede,
    GiveUpRun,
    PlayVariant {
        variant: String,
        opponent: String,
    },
    ChooseEnding(String),
    Visit(String),
    Buy {
        shop: String,
        card: String,
    },
    Sell {
        shop: String,
        card: String,
    },
    Swap {
        shop: String,
        index: usize,
        card: String,
    },
    Redeem(String),
    Deck(DeckWish),
}

impl Journey {
    pub(super) fn grant(&mut self, wish: Wish) -> Result<Option<Departure>, Error> {
        match wish {
            Wish::Leave => return Ok(Some(Departure::ToStartScreen)),
            Wish::PlayVariant { variant, opponent } => {
                let session = self.friendly(&variant, &opponent).map_err(Error::Refused)?;
                return Ok(Some(Departure::ToTable(Box::new(session))));
            }
            Wish::Show(tab) => self.turn_to(tab),
            Wish::GoOn => drop(self.interludes.pop_front()),
            Wish::Begin => self.campaign.begin()?,
            Wish::Greet(opponent) => self.play_scene(Scene::greeting(&self.campaign, &opponent)),
            Wish::Challenge(opponent) => {
                let duel = self.campaign.challenge(&opponent)?;
                self.sit_down(Some(duel));
            }
            Wish::Resume => self.sit_down(self.campaign.duel()),
            Wish::GetUp => self.bout = None,
            Wish::Settle => {
                if let Some(bout) = self.bout.take() {
                    let spoils = self.campaign.settle(bout.table.session().recording())?;
                    self.reap(&bout.opponent, spoils);
                }
            }
            Wish::Concede => {
                let opponent = self.campaign.duel().map(|duel| duel.opponent);
                let spoils = self.campaign.concede()?;
                self.reap(&opponent.unwrap_or_default(), spoils);
            }
            Wish::GiveUpRun => self.campaign.give_up_run()?,
            Wish::ChooseEnding(name) => {
                let lines = self.campaign.choose_ending(&name)?;
                self.play_scene(Scene::ending(&name, lines));
            }
            Wish::Visit(shop) => self.counter = self.campaign.story().shop(&shop).map(Counter::new),
            Wish::Buy { shop, card } => {
                self.campaign.buy(&shop, &card)?;
                self.toasts.tell(format!("You buy {card}."));
            }
            Wish::Sell { shop, card } => {
                self.campaign.sell(&shop, &card)?;
                self.toasts.tell(format!("You sell {card}."));
            }
            Wish::Swap { shop, index, card } => {
                self.campaign.swap(&shop, index)?;
                self.interludes
                    .push_back(Interlude::Haul(Haul::of_swap(&shop, card)));
            }
            Wish::Redeem(name) => {
                let reward = self.campaign.redeem(&name)?;
                self.interludes
                    .push_back(Interlude::Haul(Haul::of_reward(&name, reward)));
            }
            Wish::Deck(wish) => self.builder.grant(wish, &mut self.campaign)?,
        }
        Ok(None)
    }

    fn turn_to(&mut self, tab: Tab) {
        if self.tab == Tab::Cards && tab != Tab::Cards && self.builder.is_unsaved(&self.campaign) {
            let words = "Your deck is unfinished, so you play with it as it last was.";
            self.toasts.complain(words.into());
        }
        (self.tab, self.counter) = (tab, None);
    }

    fn play_scene(&mut self, scene: Scene) {
        self.interludes.push_back(Interlude::Scene(scene));
    }

    fn sit_down(&mut self, duel: Option<Duel>) {
        self.bout = duel.map(|duel| Box::new(Bout::new(duel)));
    }

    fn reap(&mut self, opponent: &str, spoils: Spoils) {
        self.toasts.announce(&spoils.news);
        if !spoils.scene.is_empty() {
            self.play_scene(Scene::farewell(&self.campaign, opponent, &spoils));
        }
        if spoils.won {
            self.interludes
                .push_back(Interlude::Haul(Haul::of_duel(opponent, spoils)));
            self.map.look_ahead(&self.campaign, opponent);
        }
    }

    /// A game with both decks of the campaign, which the campaign knows nothing of.
    fn friendly(&self, variant: &str, opponent: &str) -> Result<Session, String> {
        let campaign = &self.campaign;
        let rules = campaign.rules().variant(variant)?;
        let opponent = campaign
            .story()
            .opponent(opponent)
            .ok_or("There is no such opponent.")?;
        let own = campaign.deck(campaign.chosen_deck()).unwrap_or_default();
        let decks = vec![Deck::of(&rules, own)?, Deck::of(&rules, &opponent.deck)?];
        let setup = Setup::new(&rules, decks).map_err(|problem| problem.to_string())?;
        let agent = opponent.agent.parse().unwrap_or(AgentKind::MCTS);
        let seats = Participant::duellists(&opponent.name, agent);
        Ok(Session::start(&setup, fresh_seed(), seats))
    }
}
