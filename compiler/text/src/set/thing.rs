//! Things, as noun phrases.

use evc_bytecode::{Comparison, Operator};
use evc_model::with_room;
use evc_terms::inflection::{is_short, pluralised, possessive, with_article};

use super::{English, list, spaced};
use crate::plan::*;
use crate::plan::{Measure, Sorting};
use crate::voice::Idiom;

impl English<'_> {
    pub fn thing(self, thing: &Thing) -> String {
        with_room(|| self.thing_by_kind(thing))
    }

    fn thing_by_kind(self, thing: &Thing) -> String {
        let set = |thing| self.thing(thing);
        match thing {
            Thing::Number(number) => number.to_string(),
            Thing::Parameter => "{}".into(),
            Thing::X => "X".into(),
            Thing::Live(index) => format!("{{{index}}}"),
            Thing::Quoted(effects) => {
                let english = English::new(self.model, self.voice);
                format!(
                    "\"{}\"",
                    spaced(effects.iter().map(|effect| english.sentences(effect)))
                )
            }
            Thing::Letter(id) => self.attribute(*id, evc_model::Reading::Current),
            Thing::Flag(holds) => (if *holds { "yes" } else { "no" }).into(),
            Thing::Nothing => "nothing".into(),
            Thing::Anything => "anything".into(),
            Thing::Game => "the game".into(),
            Thing::Person(person) => person_words(*person).into(),
            Thing::This(Some(name)) => name.to_string(),
            Thing::This(None) => {
                let own = self
                    .kind
                    .and_then(|kind| self.idiom(Idiom::This, &[("kind", &self.title(kind))]));
                own.unwrap_or_else(|| "this card".into())
            }
            Thing::Reference(reference) => self.reference(reference),
            Thing::Design(id, noun) => spaced([
                (self.model.card(*id).printed_name.as_ref())
                    .unwrap_or(&self.model.card(*id).name.text),
                noun.as_deref().unwrap_or(""),
            ]),
            Thing::Indefinite(one)
                if let Thing::Design(id, None) = **one
                    && let Some(token) = self.token(id, false) =>
            {
                with_article(&token)
            }
            Thing::Indefinite(one) => with_article(&set(one)),
            Thing::Quality(quality) => self.quality(quality),
            Thing::Qualities(noun) => self.qualities(noun),
            Thing::Cards(cards) => self.cards(cards),
            Thing::EachOf(span) if matches!(**span, Thing::Span(_)) => {
                format!("each number {}", set(span))
            }
            Thing::EachOf(all) => format!("each of {}", set(all)),
            Thing::OneOf(all) => format!("one of {}", set(all)),
            Thing::Joined(parts) => list(parts, "and", |part| self.thing(part)),
            Thing::Zone(place) => self.place(place),
            Thing::Attribute(id, reading, holder) => match holder {
                Some(holder) => self.owned(holder, &self.attribute(*id, *reading)),
                None => format!("the {}", self.attribute(*id, *reading)),
            },
            Thing::Property(_, name, owner) => self.owned(owner, name),
            Thing::Value(value, _) if let Some(own) = self.opponents(value) => own,
            Thing::Value(value, true) => format!("the {}", self.statement(value)),
            Thing::Value(value, false) => self.statement(value),
            Thing::Arithmetic(operator, left, right) => match (operator, &**left) {
                (Operator::Multiply, Thing::Number(2)) => format!("twice {}", set(right)),
                (Operator::Multiply, Thing::Number(-1)) => format!("minus {}", set(right)),
                (Operator::Multiply, _) => format!("{} times {}", set(left), set(right)),
                (Operator::Divide, _) => format!("{} divided by {}", set(left), set(right)),
                (Operator::Subtract, _) => format!("{} minus {}", set(left), set(right)),
                _ => format!("{} plus {}", set(left), set(right)),
            },
            Thing::Square(root) => format!("the square of {}", set(root)),
            Thing::Bracketed(inner) => format!("({})", set(inner)),
            Thing::Multiplied(amount, by) => spaced([set(amount), self.multiplier(by)]),
            Thing::Count(all) => format!("the number of {}", set(all)),
            Thing::Fold(operator, id, reading, all) => {
                self.fold(*operator, &self.attribute(*id, *reading), all)
            }
            Thing::FoldOfValue(operator, name, all) => self.fold(*operator, name, all),
            Thing::Variety(None, all) => {
                format!("the number of different names among {}", set(all))
            }
            Thing::Variety(Some(measure), all) => {
                format!(
                    "the number of different {} among {}",
                    pluralised(&self.measure(measure)),
                    set(all)
                )
            }
            Thing::Sorted(all, sorting) => format!("{} ({})", set(all), self.sorting(sorting)),
            Thing::Span(ends) => format!("from {} to {}", set(&ends[0]), set(&ends[1])),
            Thing::Except(member, others) => {
                format!(
                    "{} other than {}",
                    set(member),
                    list(others, "or", |other| self.thing(other))
                )
            }
            Thing::History(past, Some(part)) => {
                format!("the total {part} that {}", self.past(past))
            }
            Thing::History(past, None) => format!("the number of times {}", self.past(past)),
            Thing::Bounded(how, number) => match (how, &**number) {
                (Comparison::AtMost, Thing::Number(number)) => format!("{number} or less"),
                (Comparison::AtLeast, Thing::Number(number)) => format!("{number} or more"),
                (Comparison::AtMost, _) => format!("at most {}", set(number)),
                (Comparison::AtLeast, _) => format!("at least {}", set(number)),
                (Comparison::Less, _) => format!("less than {}", set(number)),
                (Comparison::Greater, _) => format!("more than {}", set(number)),
                (Comparison::Unequal, _) => format!("not {}", set(number)),
                _ => set(number),
            },
            Thing::Range(ends, chooser) => {
                let range = format!("a number from {} to {}", set(&ends[0]), set(&ends[1]));
                let chooser =
                    (chooser.as_ref()).map(|who| format!("that {}", self.does(who, "chooses")));
                spaced([range].into_iter().chain(chooser))
            }
            Thing::Member(set, picking) => self.member(&self.member_noun(*set), picking),
            Thing::Steps(steps) => self.in_line(steps),
            Thing::Whether(condition) => format!("whether {}", self.condition(condition)),
        }
    }

    /// "the enemy hero", if the style has such words for "your opponent's Hero".
    fn opponents(self, value: &Statement) -> Option<String> {
        let Predicate::Worded(wording) = &value.predicate else {
            return None;
        };
        (wording.pieces.first()? == &Piece::Owner(Thing::Person(Person::Opponent))).then_some(())?;
        self.idiom(Idiom::Enemys(wording.phrase?), &[])
    }

    pub fn measure(self, measure: &Measure) -> String {
        match measure {
            Measure::Attribute(id, reading) => self.attribute(*id, *reading),
            Measure::Named(name) => name.to_string(),
            Measure::Formula(formula) => self.thing(formula),
        }
    }

    fn sorting(self, sorting: &Sorting) -> String {
        match sorting {
            Sorting::By {
                measure,
                descending,
            } => {
                format!(
                    "{} {} first",
                    if *descending { "highest" } else { "lowest" },
                    self.measure(measure)
                )
            }
            Sorting::Ranking(ranking) => format!("{} first", self.model.rankings[*ranking].reads),
            Sorting::Chosen(None) => "in any order".into(),
            Sorting::Chosen(Some(who)) => format!("in an order that {}", self.does(who, "chooses")),
        }
    }

    /// Tags are declared by a plural.
    fn member_noun(self, set: usize) -> String {
        let set = &self.model.name_sets[set];
        match set.is_tags {
            true => evc_terms::inflection::singular(&set.name.text),
            false => set.name.text.clone(),
        }
    }

    fn member(self, name: &str, picking: &Picking) -> String {
        match picking {
            Picking::Any => format!("any {name}"),
            Picking::Each => format!("each {name}"),
            Picking::Unsaid => with_article(name),
            Picking::Random => format!("a random {name}"),
            Picking::By(who) if who.is_you() => format!("{} of your choice", with_article(name)),
            Picking::By(who) => {
                format!("{} that {}", with_article(name), self.does(who, "chooses"))
            }
        }
    }

    fn reference(self, reference: &Reference) -> String {
        match reference {
            Reference::It => "it".into(),
            Reference::Them => "them".into(),
            Reference::ThatMany(None) => "that many".into(),
            Reference::ThatMany(Some(noun)) => format!("that many {}", pluralised(noun)),
            Reference::ThatNumber => "that number".into(),
            Reference::TheirNumber => "their number".into(),
            Reference::Which => "that".into(),
            Reference::That(head) => format!("that {}", self.head(head, false)),
            Reference::Those(head) => format!("those {}", self.head(head, true)),
            Reference::ThatMember(set) => format!("that {}", self.member_noun(*set)),
            Reference::Named { name, .. } => format!("the {name}"),
        }
    }

    pub fn subject(self, thing: &Thing) -> String {
        match thing.is_they() {
            true => "they".into(),
            false => self.thing(thing),
        }
    }

    fn fold(self, operator: Operator, name: &str, all: &Thing) -> String {
        let how = match operator {
            Operator::Most => "highest",
            Operator::Least => "lowest",
            Operator::Intersection => "shared",
            Operator::Union => "combined",
            _ => "total",
        };
        match all.is_they() || *all == Thing::IT {
            true => format!("{} {how} {name}", self.possessive(all)),
            false => format!("the {how} {name} of {}", self.thing(all)),
        }
    }

    pub fn possessive(self, owner: &Thing) -> String {
        with_possessive(owner, &self.thing(owner))
    }

    /// "its Level", "the Level of the strongest unit"
    fn owned(self, owner: &Thing, name: &str) -> String {
        let words = self.thing(owner);
        match is_short(&words) && self.is_plural(owner) == owner.is_plural() {
            true => format!("{} {name}", with_possessive(owner, &words)),
            false => format!("the {name} of {words}"),
        }
    }

    pub fn multiplier(self, multiplier: &Multiplier) -> String {
        let sign = if multiplier.is_loss { "-" } else { "+" };
        let cap =
            (multiplier.cap.as_ref()).map(|cap| format!(" (at most {sign}{})", self.thing(cap)));
        format!(
            "for {}{}",
            self.one_by_one(&multiplier.each),
            cap.unwrap_or_default()
        )
    }

    pub fn rating(self, rating: &Rating) -> String {
        let bound = rating.bound.as_ref().map(|bound| self.thing(bound));
        spaced(
            [self.attribute(rating.attribute, rating.reading)]
                .into_iter()
                .chain(bound),
        )
    }
}

/// `words` are those for the owner.
fn with_possessive(owner: &Thing, words: &str) -> String {
    match owner {
        _ if owner.is_you() => "your".into(),
        _ if owner.is_they() => "their".into(),
        Thing::Reference(Reference::It) => "its".into(),
        Thing::Reference(Reference::Which) => "whose".into(),
        _ => possessive(words, owner.is_plural()),
    }
}

fn person_words(person: Person) -> &'static str {
    match person {
        Person::You => "you",
        Person::Opponent => "your opponent",
        Person::Next => "the next player",
        Person::NextOpponent => "the next opponent",
        Person::Ally => "your ally",
        Person::AnOpponent => "an opponent",
        Person::EachOpponent => "each opponent",
        Person::Any => "a player",
        Person::That => "that player",
        Person::Those => "those players",
        Person::They => "them",
    }
}
