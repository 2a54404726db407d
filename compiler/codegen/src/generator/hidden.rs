//! The compiler's own attributes.

use evc_bytecode as bytecode;
use evc_bytecode::{AttributeId, Exposure, Holder, Sort, Storage, Type};
use evc_model::{PhraseId, Site};

use super::Generator;

/// What one of them is for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Hidden {
    Start(AttributeId),
    Last(AttributeId),
    /// How often an ability has worked since its card came into play.
    Counter(usize),
    /// The same, for an ability that works as its card comes or goes.
    KeptCounter(usize),
    RuleCounter(Site, usize),
    /// A value that a lasting effect keeps, and how many of its type come before it.
    Capture(Type, usize),
    /// A value that has a name in a test.
    TestName(Type, usize),
    Total(String),
    TurnOfTotal(String),
    /// What a card has added to a seat's total.
    Share(String, u8),
    TurnOfShare(String),
    /// The card itself, which tells it from a duplicate.
    Sharer(String),
    /// What the last event about a card has added to a seat's total.
    LatestShare(String, u8),
    /// The card itself, while the verb that has announced the event about it still runs.
    UnderWay(PhraseId),
    /// Twice the number of times that a card has left play.
    Departures,
    /// Set while an event is announced after which the card leaves play.
    Leaving,
    /// The departures of the card that an attribute holds, as it was set.
    Stamp(AttributeId),
    /// How many of a design the pack has.
    Copies,
    /// How many of the declared kinds a design is.
    KindCount,
    /// How many sweeps of the checks are under way.
    Sweeps,
    /// The clock's reading when the card last became another.
    Transformed,
    /// The targets that a card keeps, each with its departures. Those of one type are numbered.
    Target(Type, usize),
    TargetStamp(usize),
    /// Its targets have been chosen.
    Aimed,
    X,
    /// Which option was chosen as it was prepared, from 1.
    Mode,
    /// It is a waiting ability that was paid for, and no trigger.
    Activated,
    /// It prints a trigger with these words of the rules. An effect grants one.
    Trigger(usize),
    GrantedTrigger(usize),
    /// The card that a waiting ability has come from.
    Origin,
    /// The card that an effect is on, its departures, and what the effect is to it.
    Host,
    HostStamp,
    Hosting,
    /// The clock's reading when an effect on a card was first made. A copy keeps it.
    Began,
    /// The clock's reading when the attribute was last set for good.
    Overridden(AttributeId),
    /// The card has had a lasting change to this attribute, which is layered by arrival.
    Layered(AttributeId),
    /// The part of a keyword that steps have given.
    Granted(AttributeId),
    /// It has lost its own abilities.
    Muted,
    /// Its arrival outside play, if it was without them as it left.
    LeftMuted,
    OtherFace,
    IsBack,
    /// Set while the steps of a check run for a card or a player.
    Checking(PhraseId, Type),
}

fn sort_for(ty: Type) -> Sort {
    let sorts = [Sort::Card, Sort::Player, Sort::Design, Sort::Zone];
    let sort = sorts.into_iter().find(|sort| sort.register_type() == ty);
    sort.unwrap_or(Sort::Number)
}

impl Generator<'_> {
    pub(super) fn hidden(&mut self, purpose: Hidden) -> AttributeId {
        if let Some(&id) = self.hidden.get(&purpose) {
            return id;
        }
        let id = AttributeId::new(self.program.attributes.len());
        let (name, holder, sort, storage) = self.shape_of(&purpose);
        let start = match purpose {
            Hidden::Start(of) => self.program.attributes[of.index()].start.clone(),
            _ => Vec::new(),
        };
        self.program.attributes.push(bytecode::Attribute {
            name: format!("{name} #{}", id.0),
            title: String::new(),
            holder,
            kinds: 0,
            sort,
            storage,
            exposure: Exposure::Internal,
            minor: false,
            secret: None,
            reminder: None,
            start,
            getter: None,
        });
        for (index, card) in self.model.cards.iter().enumerate() {
            let value = match purpose {
                Hidden::Copies => self.copies.get(index).copied().unwrap_or(0).into(),
                Hidden::KindCount => self.model.kinds[card.kind].parts.count_ones().into(),
                Hidden::OtherFace => self.program.designs[index]
                    .face
                    .other_face
                    .map_or(0, |it| it.value()),
                Hidden::IsBack => (card.back.is_none()
                    && self.program.designs[index].face.other_face.is_some())
                .into(),
                Hidden::Trigger(alias) => card
                    .abilities
                    .iter()
                    .any(|it| self.model.is_of_alias(it, alias))
                    .into(),
                _ => break,
            };
            self.program.designs[index].printed.push((id, value));
        }
        self.hidden.insert(purpose, id);
        id
    }

    fn shape_of(&self, purpose: &Hidden) -> (String, Holder, Sort, Storage) {
        let like = |id: &AttributeId| &self.program.attributes[id.index()];
        let stored = |name: &str, holder, sort| (name.to_owned(), holder, sort, Storage::Stored);
        let kept = |name: &str, sort| (name.to_owned(), Holder::Card, sort, Storage::Kept);
        let printed = |name: &str, sort| (name.to_owned(), Holder::Card, sort, Storage::Printed);
        match purpose {
            Hidden::Start(id) => {
                let name = format!("starting {}", like(id).name);
                stored(&name, like(id).holder, like(id).sort)
            }
            Hidden::Last(id) => kept(&format!("last {}", like(id).name), like(id).sort),
            Hidden::Counter(_) => stored("counter", Holder::Card, Sort::Number),
            Hidden::KeptCounter(_) => kept("counter", Sort::Number),
            Hidden::RuleCounter(..) => stored("counter", Holder::Game, Sort::Number),
            Hidden::Capture(ty, _) => kept("kept value", sort_for(*ty)),
            Hidden::TestName(ty, _) => stored("name in a test", Holder::Game, sort_for(*ty)),
            Hidden::Total(_) => stored("tally", Holder::Player, Sort::Number),
            Hidden::TurnOfTotal(_) => stored("turn of tally", Holder::Player, Sort::Number),
            Hidden::Share(..) | Hidden::LatestShare(..) => kept("share of tally", Sort::Number),
            Hidden::TurnOfShare(_) => kept("turn of share", Sort::Number),
            Hidden::Sharer(_) => kept("sharer", Sort::Card),
            Hidden::UnderWay(_) => kept("under way", Sort::Card),
            Hidden::Departures => kept("departures", Sort::Number),
            Hidden::Leaving => stored("leaving", Holder::Card, Sort::Number),
            Hidden::Stamp(id) => {
                let name = format!("departures of {}", like(id).name);
                (name, like(id).holder, Sort::Number, like(id).storage)
            }
            Hidden::Copies => printed("copies", Sort::Number),
            Hidden::KindCount => printed("kinds", Sort::Number),
            Hidden::OtherFace => printed("other face", Sort::Design),
            Hidden::IsBack => printed("back", Sort::Number),
            Hidden::Target(ty, _) => stored("target", Holder::Card, sort_for(*ty)),
            Hidden::TargetStamp(_) => stored("departures of target", Holder::Card, Sort::Number),
            Hidden::Aimed => stored("aimed", Holder::Card, Sort::Number),
            Hidden::X => kept("X", Sort::Number),
            Hidden::Mode => stored("mode", Holder::Card, Sort::Number),
            Hidden::Activated => kept("activated", Sort::Number),
            Hidden::Trigger(_) => printed("trigger", Sort::Number),
            Hidden::GrantedTrigger(_) => kept("granted trigger", Sort::Number),
            Hidden::Origin => kept("origin", Sort::Card),
            Hidden::Host => kept("host", Sort::Card),
            Hidden::HostStamp => kept("departures of host", Sort::Number),
            Hidden::Hosting => kept("hosting", Sort::Number),
            Hidden::Began => kept("began", Sort::Number),
            Hidden::Overridden(id) => stored("overridden", like(id).holder, Sort::Number),
            Hidden::Layered(_) => stored("layered", Holder::Card, Sort::Number),
            Hidden::Granted(id) => stored("granted", Holder::Card, like(id).sort),
            Hidden::Muted => stored("muted", Holder::Card, Sort::Number),
            Hidden::LeftMuted => kept("left muted", Sort::Number),
            Hidden::Sweeps => stored("sweeps", Holder::Game, Sort::Number),
            Hidden::Transformed => kept("transformed", Sort::Number),
            Hidden::Checking(_, Type::Player) => stored("checking", Holder::Player, Sort::Number),
            Hidden::Checking(..) => stored("checking", Holder::Card, Sort::Number),
        }
    }
}
