//! A duel at the table, with its goals and the tutorial's tips beside it.

use egui::Ui;
use evc_table::window::{Exit, Extras, Mark, Note};

use super::toasts::Toasts;
use super::wishes::Wish;
use crate::campaign::{Campaign, Duel, GoalState, News};
use crate::dealer::{Keeper, Participant, Session};
use crate::window::Room;
use crate::window::playing::Playing;

pub(super) struct Bout {
    pub table: Playing,
    pub opponent: String,
    pub extras: Extras,
    tips: Vec<String>,
    /// It waits until the table has shown what brought it about.
    news: Vec<News>,
    is_followed: bool,
    /// Why the last move is not saved.
    problem: Option<String>,
}

impl Bout {
    pub fn new(duel: Duel) -> Self {
        let seats = Participant::duellists(&duel.opponent, duel.agent);
        Self {
            table: Playing::new(Session::resume(duel.recording, seats), Keeper::default()),
            opponent: duel.opponent,
            extras: Extras {
                is_embedded: true,
                ..Extras::default()
            },
            tips: Vec::new(),
            news: Vec::new(),
            is_followed: false,
            problem: None,
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        room: &mut Room,
        campaign: &mut Campaign,
        toasts: &mut Toasts,
    ) -> Option<Wish> {
        let exit = self.table.show(ui, room, &self.extras);
        if self.table.has_moved() || !self.is_followed {
            self.is_followed = true;
            let followed = campaign.follow(self.table.session().recording());
            self.problem = followed.as_ref().err().map(ToString::to_string);
            self.news.extend(followed.unwrap_or_default());
            ui.ctx().request_repaint();
        }
        if self.table.client().is_settled() || exit.is_some() {
            self.break_news(toasts);
            self.extras.notes = self.notes(campaign);
        }
        exit.map(|exit| match exit {
            Exit::Left => Wish::GetUp,
            _ => Wish::Settle,
        })
    }

    fn break_news(&mut self, toasts: &mut Toasts) {
        toasts.announce(&self.news);
        let tips = self.news.drain(..).filter_map(|news| match news {
            News::Tip(words) => Some(words),
            _ => None,
        });
        let tips: Vec<String> = tips.collect();
        if !tips.is_empty() {
            self.tips = tips;
        }
    }

    fn notes(&self, campaign: &Campaign) -> Vec<Note> {
        let note = |mark, text: &String| Note {
            mark,
            text: text.clone(),
        };
        let goals = campaign.goals().into_iter().map(|(goal, state)| {
            let mark = match state {
                GoalState::Open => Mark::Open,
                GoalState::Met => Mark::Met,
                GoalState::Missed => Mark::Failed,
            };
            note(mark, &format!("Goal: {}", goal.words))
        });
        let problem = self.problem.iter().map(|words| note(Mark::Failed, words));
        let tips = self.tips.iter().map(|words| note(Mark::Tip, words));
        problem.chain(goals).chain(tips).collect()
    }
}
