//! Puts the options of a decision in words and as moves, going through each pile only once.

use std::collections::BTreeMap;

use evc_bytecode::{Label, Sort};
use evc_terms::sentence::{Sentence, Voice, Word};

use crate::rules::values;
use crate::{Choice, Decision, Move, Viewer};

pub(crate) struct Menu<'a> {
    decision: Decision<'a>,
    viewer: Viewer,
    /// By the card's row. Only the piles with a card on offer are filled in.
    places: Vec<Place>,
    /// The seat's own hands that have a card on offer, where there are several.
    hands: Vec<usize>,
    /// For those, the first option with each label, index and known design.
    firsts: BTreeMap<(u32, usize, u32), usize>,
}

#[derive(Clone, Copy, Default)]
struct Place {
    index: Option<usize>,
    /// Another card of its pile looks the same to the viewer.
    has_twin: bool,
}

impl<'a> Menu<'a> {
    pub fn new(decision: Decision<'a>, viewer: Viewer) -> Self {
        let board = &decision.game.machine.board;
        let mut menu = Self {
            decision,
            viewer,
            places: vec![Place::default(); board.cards.len()],
            hands: Vec::new(),
            firsts: BTreeMap::new(),
        };
        let options = 0..decision.offers.len();
        for option in options.clone() {
            if let Some(card) = menu.card_of(option)
                && menu.places[card].index.is_none()
            {
                menu.survey(board.cards[card].pile.into());
            }
        }
        if menu.hands.len() > 1 {
            for option in options {
                if let Some(look) = menu.look_in_hand(option) {
                    menu.firsts.entry(look).or_insert(option);
                }
            }
        }
        menu
    }

    fn survey(&mut self, pile: usize) {
        let game = self.decision.game;
        let mut first_of_design = BTreeMap::new();
        for (index, &card) in game.machine.board.lists[pile].iter().enumerate() {
            let card = card as usize;
            let first = *first_of_design.entry(self.design(card)).or_insert(card);
            self.places[card].index = Some(index);
            self.places[card].has_twin = first != card;
            self.places[first].has_twin = first != card;
        }
        let form = &game.rules.loaded().piles[pile];
        if form.is_private && form.holder == self.decision.question.player {
            self.hands.push(pile);
        }
    }

    fn label(&self, option: usize) -> &'a Label {
        &self.decision.game.rules.program().labels[self.decision.offers[option].label.index()]
    }

    fn card_of(&self, option: usize) -> Option<usize> {
        let is_card = self.label(option).value == Some(Sort::Card);
        is_card.then_some(self.decision.offers[option].value as usize)
    }

    fn pile_of(&self, card: usize) -> usize {
        self.decision.game.machine.board.cards[card].pile.into()
    }

    /// As a register holds it, or 0 if the viewer does not know the card.
    fn design(&self, card: usize) -> u32 {
        let state = &self.decision.game.machine.board.cards[card];
        if self.viewer.knows(state.known) {
            state.design
        } else {
            0
        }
    }

    /// All that a move without a zone says of a card in one of the seat's own hands.
    fn look_in_hand(&self, option: usize) -> Option<(u32, usize, u32)> {
        let card = self.card_of(option)?;
        let label = self.decision.offers[option].label;
        let look = (label.0, self.places[card].index?, self.design(card));
        self.hands.contains(&self.pile_of(card)).then_some(look)
    }

    /// A card in a hand needs none, unless an earlier option looks the same in another hand.
    fn needs_zone(&self, option: usize) -> bool {
        self.look_in_hand(option).is_none_or(|look| {
            let first = self.firsts.get(&look);
            first.is_some_and(|&first| self.card_of(first) != self.card_of(option))
        })
    }

    /// A test that most options fail, and that puts none of them in words.
    pub fn may_be(&self, option: usize, wanted: &Move) -> bool {
        let index = || self.places[self.card_of(option)?].index;
        wanted.index.is_none() || wanted.index == index()
    }

    pub fn choice(&self, option: usize) -> Choice {
        let (as_move, label) = self.worded(option);
        Choice {
            label: Voice::default().set(&label),
            as_move,
            passes: self.label(option).passes,
        }
    }

    pub fn worded(&self, option: usize) -> (Move, Sentence) {
        let (game, label) = (self.decision.game, self.label(option));
        let value = self.decision.offers[option].value;
        let mut as_move = Move::default();
        as_move.seat = (game.machine.questions.asked.len() > 1).then(|| self.decision.seat());
        as_move.action = label.name.clone();
        let words = match label.value {
            None => Sentence::default(),
            Some(Sort::Card) => self.describe_card(option, &mut as_move),
            Some(Sort::Zone) => self.describe_zone(value as usize, &mut as_move).into(),
            Some(sort) => {
                let json = values::to_json(&game.rules, sort, value);
                let word = values::to_word(sort, &json);
                match sort {
                    Sort::Design => as_move.card = Some(values::to_words(sort, &json)),
                    Sort::Player => as_move.player = json.as_u64().map(|seat| seat as usize),
                    _ => as_move.value = Some(json),
                }
                word.into()
            }
        };
        (as_move, values::option(&label.reads, &words))
    }

    fn describe_card(&self, option: usize, as_move: &mut Move) -> Sentence {
        let game = self.decision.game;
        let card = self.decision.offers[option].value as usize;
        let name = game.rules.name_of(self.design(card).into());
        let Place { index, has_twin } = self.places[card];
        (as_move.card, as_move.index) = (name.map(str::to_owned), index);
        let name = name.map_or(Word::text("a hidden card"), |name| Word::Card(name.into()));
        let pile = self.pile_of(card);
        let form = &game.rules.loaded().piles[pile];
        if !self.needs_zone(option) || form.zone().is_none() {
            return name.into();
        }
        as_move.slot = (form.slots > 0).then_some(game.machine.board.cards[card].slot);
        let place = match (as_move.slot, index) {
            (Some(slot), _) => format!(", slot {slot}"),
            (_, Some(index)) if has_twin && !form.is_stacked => format!(", place {}", index + 1),
            _ => String::new(),
        };
        let zone = self.describe_zone(pile, as_move);
        [name, Word::text(" ("), zone, Word::Text(place + ")")].into()
    }

    fn describe_zone(&self, pile: usize, as_move: &mut Move) -> Word {
        let loaded = self.decision.game.rules.loaded();
        let pile = &loaded.piles[pile];
        let Some(zone) = pile.zone().map(|zone| &loaded.program.zones[zone.index()]) else {
            return Word::text("nowhere");
        };
        as_move.zone = Some(zone.name.clone());
        as_move.player = usize::from(pile.holder).checked_sub(1);
        match as_move.player {
            None => Word::text(&zone.title),
            Some(seat) if seat == self.decision.seat() => {
                Word::Text(format!("your {}", zone.title))
            }
            Some(seat) => Word::Seat(seat).owning(&zone.title),
        }
    }

    /// The index of an option's card in its pile.
    pub fn index(&self, card: usize) -> Option<usize> {
        self.places[card].index
    }
}
