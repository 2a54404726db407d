//! How far a game has come, and whose turn it is.

use evc_bytecode::MAX_SEATS;
use evc_bytecode::Turns;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    pub seats: u8,
    pub active: u8,
    /// Who takes the next turn, if it is not the next seat.
    pub next: u8,
    /// Each entry of the trace keeps the board.
    pub is_filmed: bool,
    /// For each seat, the seats of its team as bits.
    pub teams: [u8; MAX_SEATS],
    /// The seats that are out of the game.
    pub out: u8,
    /// The turns that those would have had.
    pub skipped: u32,
    pub turn: u32,
    pub round: u32,
    /// The decisions made in this turn.
    pub moves: u32,
    pub clock: u32,
}

impl Progress {
    #[inline]
    pub(super) fn tick(&mut self) -> u32 {
        self.clock = self.clock.saturating_add(1);
        self.clock
    }

    #[inline]
    pub fn next_player(&self, player: u8) -> u8 {
        match player {
            0 => 0,
            last if last >= self.seats => 1,
            _ => player + 1,
        }
    }

    /// The players who are in the game, from the active one on.
    pub fn players(self) -> impl Iterator<Item = u8> {
        let all = (self.active..=self.seats).chain(1..self.active);
        all.filter(move |&player| !self.is_out(player))
    }

    /// Says whether there is another turn.
    #[inline]
    pub(super) fn begin_turn(&mut self, turns: &Turns) -> bool {
        let mut active = match std::mem::take(&mut self.next) {
            0 if self.turn == 0 || turns.first_seat_only => 1,
            0 => self.next_player(self.active),
            chosen => chosen,
        };
        if self.out != 0 && !turns.first_seat_only {
            active = self.skip_those_out(active);
        }
        let turns_gone = self.turn.saturating_add(self.skipped);
        let finished_rounds = turns_gone / turns.in_round(self.seats.into());
        if finished_rounds >= turns.max_rounds || turns_gone == u32::MAX {
            return false;
        }
        self.active = active;
        self.round = finished_rounds + 1;
        self.turn += 1;
        self.moves = 0;
        true
    }

    #[cold]
    fn skip_those_out(&mut self, mut player: u8) -> u8 {
        for _ in 0..self.seats {
            if self.is_out(player) {
                player = self.next_player(player);
                self.skipped = self.skipped.saturating_add(1);
            }
        }
        player
    }
}
