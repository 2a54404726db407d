//! Who plays with whom, who is out of the game, and how a game comes to its end.

use evc_bytecode::Property;

use super::loaded::seat_bit;
use super::progress::Progress;

/// How the machine has ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// By these seats, as bits.
    Won(u8),
    Drawn,
    Lost,
    /// The final score has yet to decide.
    ByScore,
    OutOfRounds,
}

impl Progress {
    /// The seats that somebody sits in, as bits.
    pub fn present(&self) -> u8 {
        ((1u16 << self.seats) - 1) as u8
    }

    /// The seats of a player's team, as bits. Nobody has none.
    pub fn team_of(&self, player: u8) -> u8 {
        let seat = player.checked_sub(1);
        seat.map_or(0, |seat| self.teams[usize::from(seat)])
    }

    /// The seats of all teams that have one of these.
    pub fn with_allies(&self, seats: u8) -> u8 {
        let teams = self.teams.iter().filter(|&team| team & seats != 0);
        teams.fold(0, |all, team| all | team)
    }

    pub fn are_one_team(&self, seats: u8) -> bool {
        self.teams.iter().any(|team| seats & !team == 0)
    }

    /// Makes a team of these seats, which leave those that they were on.
    pub(super) fn form_team(&mut self, seats: u8) {
        let seats = seats & self.present();
        for (seat, team) in self.teams.iter_mut().enumerate() {
            *team = match seats >> seat & 1 {
                0 => *team & !seats,
                _ => seats,
            };
        }
    }

    pub fn is_out(&self, player: u8) -> bool {
        self.out & seat_bit(player) != 0
    }

    /// The verdict, if those who are out of the game have left one team or none.
    pub(super) fn verdict_of_survivors(&self) -> Option<Verdict> {
        let survivors = self.present() & !self.out;
        let winners = self.with_allies(survivors);
        match survivors {
            0 => Some(Verdict::Lost),
            _ if self.are_one_team(survivors) && winners != self.present() => {
                Some(Verdict::Won(winners))
            }
            _ => None,
        }
    }

    pub(super) fn verdict_for(&self, winner: u8) -> Verdict {
        match self.team_of(winner) {
            0 => Verdict::Drawn,
            team => Verdict::Won(team),
        }
    }

    /// One of the properties that depend on the teams, or on who is out.
    pub(super) fn inspect(&self, property: Property, player: u8) -> u8 {
        let team = self.team_of(player);
        let around = || {
            let seats = (player.saturating_add(1)..=self.seats).chain(1..player);
            seats.filter(|&other| player != 0 && !self.is_out(other))
        };
        let is_ally = |other: &u8| team & seat_bit(*other) != 0;
        match property {
            Property::Team => team,
            Property::IsOut => self.is_out(player).into(),
            Property::NextAlly => around().find(is_ally).unwrap_or(0),
            Property::NextEnemy => {
                let enemy = around().find(|other| !is_ally(other));
                enemy.or(around().next()).unwrap_or(player)
            }
            Property::PreviousInGame => around().next_back().unwrap_or(player),
            _ => around().next().unwrap_or(player),
        }
    }
}
