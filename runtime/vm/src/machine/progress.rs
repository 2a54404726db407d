//! How far a game has come, and whose turn it is.

use evc_bytecode::Turns;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    pub seats: u8,
    pub active: u8,
    /// Who takes the next turn, if it is not the next seat.
    pub next: u8,
    /// Each entry of the trace keeps the board.
    pub is_filmed: bool,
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

    /// The players, from the active one on.
    pub fn players(self) -> impl Iterator<Item = u8> {
        (self.active..=self.seats).chain(1..self.active)
    }

    /// Says whether there is another turn.
    #[inline]
    pub(super) fn begin_turn(&mut self, turns: &Turns) -> bool {
        let finished_rounds = self.turn / turns.in_round(self.seats.into());
        if finished_rounds >= turns.max_rounds || self.turn == u32::MAX {
            return false;
        }
        self.active = match std::mem::take(&mut self.next) {
            0 if self.turn == 0 || turns.first_seat_only => 1,
            0 => self.next_player(self.active),
            chosen => chosen,
        };
        self.round = finished_rounds + 1;
        self.turn += 1;
        self.moves = 0;
        true
    }
}
