//! Finds the numbers in a reading, each with its unit, its sign and its bound.

use std::ops::Range;

use evc_bytecode::AttributeId;

use super::reading::{Reading, Said, term};
use crate::gist::{Amount, Bound, Direction, Meaning as M, Movement, Pick, Side, Unit};

pub fn read(reading: &Reading<'_>) -> Vec<Said<Amount>> {
    let mut reader = Reader {
        reading,
        is_measured: vec![false; reading.terms.len()],
        amounts: Vec::new(),
    };
    for (at, meaning) in reading.meanings() {
        match *meaning {
            // "0 damage" is "no damage".
            M::Number(0) => {}
            M::Number(value) => reader.number(at, value),
            M::Factor(value) => reader.figure(value, Unit::Unknown, term(at)),
            M::Ordinal(value) => reader.ordinal(at, value),
            _ => {}
        }
    }
    for (at, meaning) in reading.meanings() {
        if !reader.is_measured[at] {
            reader.bare_unit(at, meaning);
        }
    }
    reader.amounts
}

struct Reader<'a> {
    reading: &'a Reading<'a>,
    /// The terms that are the unit of some number.
    is_measured: Vec<bool>,
    amounts: Vec<Said<Amount>>,
}

impl Reader<'_> {
    fn push(&mut self, amount: Amount, terms: Range<usize>) {
        (self.amounts).push(self.reading.fact(amount, terms.start, terms));
    }

    fn figure(&mut self, value: i64, unit: Unit, terms: Range<usize>) {
        self.push(Amount::new(Some(value), unit), terms);
    }

    fn ordinal(&mut self, at: usize, value: i64) {
        let reading = self.reading;
        let next = reading.on_from(at, |meaning| {
            matches!(meaning, M::To | M::From | M::Definite)
        });
        match reading.at(next) {
            M::Pick(pick) if *pick != Pick::Random => {
                self.figure(value, Unit::Place, at..next + 1);
            }
            _ if reading.word(at).lower == "to" => {}
            _ => self.figure(value, Unit::Unknown, term(at)),
        }
    }

    fn number(&mut self, at: usize, value: i64) {
        let (bound, bound_at) = self.bound(at);
        let mut units = self.units(at);
        if units.is_empty() {
            units.push(at);
        }
        for unit_at in units {
            let unit = self.unit(unit_at);
            self.is_measured[unit_at] = true;
            let sign_at = at - usize::from(matches!(self.reading.before(at), M::Sign(_)));
            let places = [sign_at, at, unit_at, bound_at];
            let (first, last) = (places.iter().min(), places.iter().max());
            let mut amount = Amount::bounded(value, unit, bound);
            if unit != Unit::Cards {
                amount.movement = self.movement(at, unit_at);
            }
            amount.side = self.side(at, unit_at);
            amount.is_loose &= sign_at == at
                && !matches!(self.reading.at(at + 1), M::Additional | M::Comparative(_));
            self.push(amount, *first.unwrap_or(&at)..last.unwrap_or(&at) + 1);
        }
    }

    fn unit(&self, at: usize) -> Unit {
        match self.reading.at(at) {
            M::Attribute(id) | M::Loss(id) | M::Keyword(id) => Unit::Attribute(*id),
            M::Turn => Unit::Turns,
            M::This | M::Label(_) => Unit::Cards,
            meaning if meaning.is_noun() => Unit::Cards,
            _ => Unit::Unknown,
        }
    }

    fn is_free_measure(&self, at: usize) -> bool {
        matches!(self.unit(at), Unit::Attribute(_) | Unit::Turns)
            && !self.is_measured.get(at).is_some_and(|is_taken| *is_taken)
    }

    /// The terms that say what the number measures.
    fn units(&self, at: usize) -> Vec<usize> {
        let beside = self.units_beside(at);
        if !beside.is_empty() {
            return beside;
        }
        let reading = self.reading;
        let is_signed = matches!(reading.before(at), M::Sign(_));
        let is_adverb = matches!(reading.before(at), M::By | M::To)
            || matches!(reading.at(at + 1), M::Comparative(_));
        let far = self.units_far_left(at);
        if (is_adverb || is_signed) && !far.is_empty() {
            return far;
        }
        let is_adjective = |meaning: &M| matches!(meaning, M::Pick(_) | M::Other | M::Label(_));
        let is_figure = |meaning: &M| matches!(meaning, M::Attribute(_) | M::Number(_));
        let noun = reading.on_from(at, |meaning| {
            leads_to_unit(meaning) || is_adjective(meaning) || is_figure(meaning)
        });
        match reading.at(noun) {
            M::This => vec![noun],
            meaning if meaning.is_noun() && !is_signed => vec![noun],
            _ if matches!(reading.before(noun), M::Label(_)) => vec![noun - 1],
            _ => Vec::new(),
        }
    }

    /// "Level 2", "2 extra Gold", "+1 to your hand limit"
    fn units_beside(&self, at: usize) -> Vec<usize> {
        let reading = self.reading;
        let is_signed = matches!(reading.before(at), M::Sign(_));
        let is_verb = |meaning: &M| matches!(meaning, M::Be | M::Become);
        let left = reading.back_from(at, |meaning| {
            is_verb(meaning) || matches!(meaning, M::Bound(_) | M::Of | M::Sign(_))
        });
        let left = left.filter(|&left| self.is_free_measure(left) && *reading.at(left) != M::Turn);
        let right = reading.on_from(at, |meaning| {
            leads_to_unit(meaning) || (*meaning == M::To && left.is_none())
        });
        // In "3 Cost 1 units", the Cost has a number of its own.
        let is_taken = !is_signed && matches!(reading.at(right + 1), M::Number(_));
        let is_price = !is_signed && left.is_some_and(|left| self.is_price(left));
        match self.is_free_measure(right) && !is_taken && !is_price {
            true => self.with_partners(right),
            false => Vec::from_iter(left),
        }
    }

    /// In "costs 2 gold", the number belongs to the verb.
    fn is_price(&self, left: usize) -> bool {
        !matches!(
            self.reading.before(left),
            M::Side(_) | M::Theirs | M::Definite
        )
    }

    /// "1 Power and Health"
    fn with_partners(&self, unit: usize) -> Vec<usize> {
        let reading = self.reading;
        let has_partner = *reading.at(unit + 1) == M::And
            && matches!(reading.at(unit + 2), M::Attribute(_))
            && !matches!(reading.at(unit + 3), M::Number(_) | M::Sign(_));
        match has_partner {
            true => vec![unit, unit + 2],
            false => vec![unit],
        }
    }

    /// "raise the Power and Health of your units by 1"
    fn units_far_left(&self, at: usize) -> Vec<usize> {
        let reading = self.reading;
        // In "Gold equal to its Level divided by 2", the number is not of Gold.
        let is_formula = |at: usize| *reading.at(at) == M::Per && reading.word(at).lower == "to";
        let mut earlier = (reading.clause(at).start..at)
            .rev()
            .take_while(|&at| !is_formula(at));
        let is_rate = |at: usize| {
            *reading.at(at) == M::Turn && matches!(reading.before(at), M::Every | M::Per)
        };
        let Some(unit) = earlier.find(|&at| self.is_free_measure(at) && !is_rate(at)) else {
            return Vec::new();
        };
        let partner = unit
            .checked_sub(2)
            .filter(|&partner| *reading.before(unit) == M::And && self.is_free_measure(partner));
        partner.into_iter().chain([unit]).collect()
    }

    fn bound(&self, at: usize) -> (Option<Bound>, usize) {
        let reading = self.reading;
        let before = reading.back_from(at, |meaning| {
            matches!(meaning, M::Sign(_) | M::Attribute(_) | M::Of)
        });
        let after = reading.on_from(at, |meaning| {
            meaning.attribute().is_some() || meaning.is_noun()
        });
        let follows = |at: usize| {
            reading.text.tokens[reading.terms[at].tokens.start].lower == "or"
                || !matches!(reading.at(at + 1), M::Number(_) | M::Sign(_))
        };
        let is_denied = |bound: usize| {
            let verb = reading.back_from(bound, |meaning| *meaning == M::Be);
            verb.is_some_and(|verb| reading.at(verb).is_denial())
        };
        if let Some(before) = before
            && let M::Bound(bound) = *reading.at(before)
        {
            // "cannot be more than 5"
            let is_cap = bound == Bound::Above && is_denied(before);
            return (Some(if is_cap { Bound::AtMost } else { bound }), before);
        }
        match reading.at(after) {
            M::Bound(bound) if follows(after) => (Some(*bound), after),
            _ => (None, at),
        }
    }

    fn movement(&self, at: usize, unit: usize) -> Movement {
        let reading = self.reading;
        let is_loss = matches!(reading.at(unit), M::Loss(_));
        match (reading.before(at), reading.at(at + 1)) {
            (M::Sign(direction), _) => return Movement::Moves(*direction),
            _ if is_loss => return Movement::Moves(Direction::Down),
            (_, M::Comparative(direction)) => return Movement::Moves(*direction),
            (_, M::Additional) => return Movement::Moves(Direction::Up),
            (M::To | M::Become, _) if unit < at => return Movement::Set,
            _ if let M::Comparative(direction) = reading.at(at.max(unit) + 1) => {
                return Movement::Moves(*direction);
            }
            (M::With | M::Bound(_) | M::For | M::Of, _) => return Movement::Unknown,
            (M::Attribute(_), _) if unit == at - 1 && !self.is_changed(unit) => {
                return Movement::Unknown;
            }
            _ => {}
        }
        self.verb_before(at)
    }

    /// "heal your tower 4", as against "a Level 4 unit".
    fn is_changed(&self, unit: usize) -> bool {
        !self.reading.at(unit + 2).is_noun() && matches!(self.reading.before(unit), M::Side(_))
    }

    fn verb_before(&self, at: usize) -> Movement {
        let reading = self.reading;
        let mut earlier = (reading.clause(at).start..at).rev();
        let movement = |at: usize| match reading.at(at) {
            M::Change(direction) | M::Comparative(direction) => Some(Movement::Moves(*direction)),
            M::Additional => Some(Movement::Moves(Direction::Up)),
            M::Give => Some(Movement::Given),
            M::Set => Some(Movement::Set),
            M::Deed(_) | M::Move | M::Loss(_) => Some(Movement::Unknown),
            _ => None,
        };
        earlier.find_map(movement).unwrap_or(Movement::Unknown)
    }

    /// Whose attribute it is: "your tower", "to your opponent", "your opponent loses".
    fn side(&self, at: usize, unit: usize) -> Option<Side> {
        let reading = self.reading;
        let side = |at: usize| match reading.at(at) {
            M::Side(side)
                if !reading.at(at + 1).is_noun()
                    && !matches!(reading.at(at + 1), M::Label(_) | M::Pick(_) | M::Have) =>
            {
                Some(*side)
            }
            _ => None,
        };
        let last = at.max(unit);
        let recipient = matches!(reading.at(last + 1), M::To | M::From | M::For)
            .then(|| reading.on_from(last + 1, |meaning| *meaning == M::Definite));
        let is_dealt = matches!(reading.at(unit), M::Loss(_));
        let subject = reading.back_from(at.min(unit), |meaning| {
            matches!(
                meaning,
                M::Change(_) | M::Give | M::Sign(_) | M::Attribute(_) | M::By | M::For
            )
        });
        // "each player other than you"
        let is_left_out = |at: usize| {
            let before = reading.back_from(at, |meaning| *meaning == M::Definite);
            before.is_some_and(|before| *reading.at(before) == M::Not)
        };
        let subject = subject.filter(|&at| !is_dealt && !is_left_out(at));
        recipient.and_then(side).or_else(|| subject.and_then(side))
    }

    /// An attribute or a turn that has no number of its own.
    fn bare_unit(&mut self, at: usize, meaning: &M) {
        let reading = self.reading;
        match meaning {
            // In "4 damage to the tower", the tower has been measured already.
            M::Attribute(id) if self.is_measured_nearby(at, *id) => {}
            M::Attribute(id) | M::Loss(id) => {
                let is_denied = (reading.clause(at).start..at).any(|at| reading.at(at).is_denial());
                let mut amount = Amount::new(None, Unit::Attribute(*id));
                amount.movement = match meaning {
                    _ if is_denied => Movement::Denied,
                    M::Loss(_) => Movement::Moves(Direction::Down),
                    _ => self.verb_before(at),
                };
                amount.is_nil = reading.before(at).is_denial();
                self.push(amount, term(at));
            }
            M::ThisTurn => self.loose_one(Unit::Turns, term(at)),
            M::Turn
                if matches!(
                    reading.before(at),
                    M::Indefinite | M::Next | M::Additional | M::Other
                ) =>
            {
                self.loose_one(Unit::Turns, at - 1..at + 1);
            }
            M::Until => self.loose_one(Unit::Turns, term(at)),
            M::Additional | M::Other | M::Indefinite if reading.at(at + 1).is_noun() => {
                self.loose_one(Unit::Cards, at..at + 2);
            }
            _ => {}
        }
    }

    fn loose_one(&mut self, unit: Unit, terms: Range<usize>) {
        let mut amount = Amount::loose_one(unit);
        amount.movement = self.verb_before(terms.start);
        self.push(amount, terms);
    }

    fn is_measured_nearby(&self, at: usize, attribute: AttributeId) -> bool {
        let clause = self.reading.clause(at);
        (self.amounts.iter()).any(|amount| {
            amount.unit == Unit::Attribute(attribute) && clause.contains(&amount.at.head)
        })
    }
}

/// It may stand between a number and its unit.
fn leads_to_unit(meaning: &M) -> bool {
    let is_degree = matches!(meaning, M::Additional | M::Comparative(_) | M::Bound(_));
    is_degree || matches!(meaning, M::Of | M::Definite | M::Side(_) | M::Theirs)
}
