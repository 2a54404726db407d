//! The rare instructions that ask players, or change how they stand.

use evc_bytecode::{Instruction, Register};

use crate::machine::questions::Sealing;
use crate::machine::{Happening, Loaded, Machine, Verdict, seat_bit, seats_in};

impl Machine {
    pub(super) fn run_on_questions(&mut self, loaded: &Loaded, instruction: &Instruction) {
        use Instruction as I;

        let cause = self.get(Register::SOURCE) as u32;
        match *instruction {
            I::Ask { player, prompt } => {
                self.steps_left -= self.questions.fold_stacks(&self.board, loaded) as i64;
                self.questions.ask(self.get(player) as u8, prompt, cause);
            }
            I::AskSeveral {
                player,
                prompt,
                fewest,
                most,
                is_order,
            } => {
                let count =
                    |register| usize::try_from(self.get(register).max(0)).unwrap_or(usize::MAX);
                let size = (count(fewest), count(most), is_order);
                let question = (self.get(player) as u8, prompt, cause);
                self.steps_left -= self.questions.offers.len() as i64;
                (self.questions).ask_several(question, size, &self.board, loaded);
            }
            I::AnsweredList { list, player } => {
                let function = self.code(loaded).function_at(self.place.pc - 1);
                let item_type = loaded.program.functions[function].registers[list.index()].item();
                let mut values = Vec::new();
                self.questions.take_picks(self.get(player) as u8, |offer| {
                    let sort = loaded.program.labels[offer.label.index()].value;
                    let (ty, value) = match sort {
                        Some(sort) => (sort.register_type(), offer.value),
                        None => (evc_bytecode::Type::Number, i64::from(offer.label.0) + 1),
                    };
                    values.extend((Some(ty) == item_type).then_some(value));
                });
                self.refill(list, values.into_iter());
            }
            I::Seal { player } | I::Unseal { player } => {
                self.questions
                    .seal(match (instruction, self.get(player) as u8) {
                        (_, 0) => Sealing::Off,
                        (I::Seal { .. }, player) => Sealing::Keeps(player),
                        (_, player) => Sealing::GivesAgain(player),
                    });
            }
            _ => {}
        }
    }

    /// Gives the verdict, if the instruction ends the game.
    pub(super) fn run_on_players(
        &mut self,
        loaded: &Loaded,
        instruction: &Instruction,
    ) -> Option<Verdict> {
        use Instruction as I;

        let progress = self.board.progress;
        match *instruction {
            I::Win { players } => {
                let winners = progress.with_allies(self.seats(players));
                return (winners != 0).then_some(Verdict::Won(winners));
            }
            I::Lose {} => return Some(Verdict::Lost),
            I::FinishByScore {} => return Some(Verdict::ByScore),
            I::FinishIfDecided {} => return progress.verdict_of_survivors(),
            I::Eliminate { players } => {
                for seat in seats_in(self.seats(players) & progress.present() & !progress.out) {
                    self.board.progress.out |= 1 << seat;
                    self.note(loaded, Happening::Eliminated(seat as u8 + 1));
                }
            }
            I::Join { player, team_of } => {
                let player = self.get(player) as u8;
                let others = team_of.map_or(0, |other| progress.team_of(self.get(other) as u8));
                let team = others | seat_bit(player);
                if player != 0 && team != progress.team_of(player) {
                    self.board.progress.form_team(team);
                    self.note(loaded, Happening::Joined { player, team });
                }
            }
            _ => {}
        }
        None
    }

    /// The players in a list, as bits.
    pub(super) fn seats(&mut self, players: Register) -> u8 {
        let players = self.list(players).iter();
        players.fold(0, |seats, &player| seats | seat_bit(player as u8))
    }
}
