//! The rare instructions that make and move cards, or change who knows them.

use crate::machine::board::Card;
use evc_bytecode::{Holder, Sort, Storage};
use evc_bytecode::{Instruction, Register};
use evc_terms::ids::AttributeId;

use crate::machine::memory::Fact;
use crate::machine::{Claim, Halt, Happening, Loaded, Machine, seat_bit, steps};

impl Machine {
    /// Gives what the trace is to hold of it.
    pub(super) fn run_on_cards(
        &mut self,
        loaded: &Loaded,
        instruction: &Instruction,
    ) -> Result<Option<Happening>, Halt> {
        use Instruction as I;

        match *instruction {
            I::Move {
                card,
                zone,
                place,
                face_down,
            } => {
                let (card, to) = (self.index(card), self.index(zone));
                let place = place.map(|place| self.get(place));
                let from = self.board.cards[card].pile.into();
                self.steps_left -= self.board.steps_to_move(loaded, card, to)
                    + steps::to_scan(self.board.lists.length(to));
                if self.board.place_card(loaded, card, to, place, face_down) {
                    let card = self.board.sighting(card);
                    return Ok(Some(Happening::Moved { card, from }));
                }
            }
            I::Create { to, design, owner } => {
                let card =
                    (self.board).create(loaded, self.index(design), self.get(owner) as u8)?;
                let maker = self.board.doer(self.index(Register::SOURCE));
                if card != 0 && maker.design != 0 && is_effect(loaded, self.index(design)) {
                    let effect = &mut self.board.cards[card];
                    (effect.made_by, effect.secret_from) = (maker.design, !maker.known);
                }
                self.set(to, card as i64);
            }
            I::Duplicate { to, card, owner } => {
                let (original, owner) = (self.index(card), self.get(owner) as u8);
                let design = self.board.cards[original].design as usize;
                let copy = self.board.create(loaded, design, owner)?;
                self.copy_cells(loaded, original, copy);
                let Card {
                    made_by,
                    secret_from,
                    ..
                } = self.board.cards[original];
                let state = &mut self.board.cards[copy];
                (state.made_by, state.secret_from) = (made_by, secret_from);
                self.set(to, copy as i64);
            }
            I::Become { card, design } if self.get(card) != 0 && self.get(design) != 0 => {
                return Ok(Some(self.become_another(
                    loaded,
                    self.index(card),
                    self.index(design),
                )));
            }
            I::Mimic { card, model } if self.get(card) != 0 && self.get(model) != 0 => {
                let (card, model) = (self.index(card), self.index(model));
                if card != model {
                    let design = self.board.cards[model].design as usize;
                    let happening = self.become_another(loaded, card, design);
                    self.copy_cells(loaded, model, card);
                    return Ok(Some(happening));
                }
            }
            I::Turn { card, design } if self.get(card) != 0 && self.get(design) != 0 => {
                return Ok(Some(self.turn(
                    loaded,
                    self.index(card),
                    self.index(design),
                )));
            }
            I::Reveal { card, player } if self.get(card) != 0 => {
                let seats = player.map_or(u8::MAX, |player| seat_bit(self.get(player) as u8));
                let card = self.index(card);
                self.steps_left -= steps::to_scan(self.board.cards.len());
                self.board.reveal(loaded, card, seats);
                return Ok(Some(Happening::Revealed(self.board.sighting(card))));
            }
            I::Conceal { card } => {
                let card = self.index(card);
                self.steps_left -=
                    self.board.lists.length(self.board.cards[card].pile.into()) as i64;
                self.board.conceal(loaded, card);
                return Ok(Some(Happening::Untold));
            }
            I::Foresee { card } if self.get(card) != 0 => {
                let (card, maker) = (
                    self.index(card),
                    self.board.doer(self.index(Register::SOURCE)),
                );
                self.board.cards[card].seen |= if maker.design == 0 {
                    u8::MAX
                } else {
                    maker.known
                };
            }
            I::Tell {
                players,
                cards,
                fitting,
                attribute,
                comparison,
                value,
            } => {
                let value = self.get(value);
                let claim = Claim {
                    attribute,
                    comparison,
                    value,
                };
                return Ok(self.tell(players, cards, fitting, claim));
            }
            I::Knows { to, player, card } => {
                let known = self.board.cards[self.index(card)].known;
                self.set(to, (known & seat_bit(self.get(player) as u8) != 0).into());
            }
            I::Shuffle { zone } => return self.shuffle(loaded, self.index(zone)),
            _ => {}
        }
        Ok(None)
    }

    fn copy_cells(&mut self, loaded: &Loaded, from: usize, to: usize) {
        let stride = loaded.layout.stride;
        (self.board.cells).copy_within(from * stride..(from + 1) * stride, to * stride);
    }

    fn turn(&mut self, loaded: &Loaded, card: usize, design: usize) -> Happening {
        let (before, stride) = (self.board.cards[card], loaded.layout.stride);
        let stored = self.board.cells[card * stride..][..stride].to_vec();
        let happening = self.become_another(loaded, card, design);
        self.board.cards[card].arrival = before.arrival;
        self.steps_left -= loaded.program.attributes.len() as i64;
        for (id, attribute) in (0..).map(AttributeId).zip(&loaded.program.attributes) {
            if attribute.holder == Holder::Card && attribute.storage != Storage::Printed {
                let column = loaded.layout.column(id);
                let [was_printed, printed] =
                    [before.design as usize, design].map(|it| loaded.printed_row(it)[column]);
                let value = match (attribute.sort, stored[column]) {
                    (_, value) if value == was_printed => printed,
                    (Sort::Number, value) => {
                        printed.saturating_add(value.saturating_sub(was_printed))
                    }
                    (Sort::Tags(_), tags) => {
                        (printed | tags & !was_printed) & !(was_printed & !tags)
                    }
                    (_, value) => value,
                };
                self.board.store(loaded, id, card, value);
            }
        }
        happening
    }

    fn become_another(&mut self, loaded: &Loaded, card: usize, design: usize) -> Happening {
        let from = self.board.sighting(card);
        self.steps_left -= steps::to_scan(loaded.layout.stride + self.board.memory.facts.len());
        self.board.reprint(loaded, card, design);
        let arrival = self.board.progress.tick();
        let state = &mut self.board.cards[card];
        state.arrival = arrival;
        if from.design != state.design {
            state.seen = state.known;
            self.board.memory.facts.retain(|fact| fact.card != card);
        }
        let to = self.board.sighting(card);
        Happening::Became { from, to }
    }

    fn shuffle(&mut self, loaded: &Loaded, pile: usize) -> Result<Option<Happening>, Halt> {
        if loaded.piles[pile].slots > 0 || loaded.piles[pile].is_stacked {
            return Ok(None);
        }
        let cards = &self.board.cards;
        let design_of = |card: i64| cards[card as usize].design;
        let list = &mut self.board.lists[pile];
        let count = list.len();
        (self.chance.shuffle(list, design_of, loaded)).map_err(Halt::Chance)?;
        self.steps_left -= steps::to_shuffle(count) + self.board.memory.facts.len() as i64;
        self.charge_for_record(count);
        self.board.shuffle_memory(loaded, pile);
        Ok((count > 1).then_some(Happening::Shuffled(pile)))
    }

    fn tell(
        &mut self,
        players: Register,
        cards: Register,
        fitting: Register,
        claim: Claim,
    ) -> Option<Happening> {
        // What all players are told, a spectator hears too.
        let seats = match self.seats(players) {
            seats if seats | self.board.progress.out == self.board.progress.present() => u8::MAX,
            seats => seats,
        };
        let denial = Claim {
            comparison: claim.comparison.negated(),
            ..claim
        };
        let (mut those, mut others) = (Vec::new(), Vec::new());
        let board = &mut self.board;
        board
            .memory
            .facts
            .retain(|fact| board.cards[fact.card].known != u8::MAX);
        for card in self
            .list(cards)
            .to_vec()
            .into_iter()
            .filter(|&card| card != 0)
        {
            let (fits, card) = (self.list(fitting).contains(&card), card as usize);
            let claim = if fits { claim } else { denial };
            self.board.memory.add_fact(Fact { card, seats, claim });
            self.steps_left -= self.board.memory.facts.len() as i64;
            if self.trace.is_some() {
                let sighting = self.board.sighting(card);
                match fits {
                    true => those.push((sighting, self.board.index_of(card).unwrap_or(0))),
                    false => others.push(sighting),
                }
            }
        }
        (those.len() + others.len() > 0).then_some(Happening::Told {
            seats,
            claim,
            fitting: those,
            others,
        })
    }
}

/// Whether the design stands for an effect that outlives its card.
fn is_effect(loaded: &Loaded, design: usize) -> bool {
    !loaded.program.designs[design - 1].standing.is_of_the_set()
}
