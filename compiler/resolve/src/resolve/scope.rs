//! What the names and pronouns in a line stand for.

use evc_model::{ANY_KIND, Expr, ExprKind, Hole, Kinds, LocalId, PhraseId, Selection, Site, Ty};

use super::other::Antecedent;

#[derive(Clone, Copy, Debug)]
pub struct Binding {
    pub id: LocalId,
    pub ty: Ty,
    pub kinds: Kinds,
    pub is_changeable: bool,
    /// Something else has been named since, which a reader may take the pronoun to mean.
    pub has_rival: bool,
    /// It is a part of an event that can only be you.
    pub is_you: bool,
    /// It is a list of one card or none.
    pub is_at_most_one: bool,
}

impl Binding {
    /// The card or the player that a selection's filters are tried on.
    pub(super) fn candidate_of(selection: &Selection) -> Self {
        let ty = match selection.item {
            Ty::Player => Ty::Player,
            _ => Ty::Card,
        };
        Self::new(selection.candidate, ty, selection.kinds)
    }

    pub fn new(id: LocalId, ty: Ty, kinds: Kinds) -> Self {
        Self {
            id,
            ty,
            kinds,
            is_changeable: false,
            has_rival: false,
            is_you: false,
            is_at_most_one: false,
        }
    }

    pub fn at(self, site: Site) -> Expr {
        Expr {
            kind: ExprKind::Local(self.id),
            ty: self.ty,
            kinds: self.kinds,
            site,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub names: Vec<(String, Binding)>,
    pub it: Option<Binding>,
    pub them: Option<Binding>,
    pub that_player: Option<Binding>,
    /// Whom `they` and `their` mean, where that is whoever does the step.
    pub their: Option<Binding>,
    /// What `other` may leave out, the latest last.
    pub antecedents: Vec<Antecedent>,
    /// A number, or a list to be counted.
    pub that_many: Option<Binding>,
    /// A value of a choice, as in "that colour".
    pub that_member: Option<Binding>,
    /// Whose attribute a bare attribute name means.
    pub subject: Option<Binding>,
    /// The step that `if you do` asks about.
    pub last_step: Option<LocalId>,
    /// The `if you do` that came after it, or with `true` the `if you cannot`. Another of the same
    /// sort asks about that one's steps, which are then the last.
    pub sequel: Option<(bool, LocalId)>,
    /// The step that `if cancelled` asks about.
    pub last_announcement: Option<LocalId>,
    /// Who does what names nobody, and who chooses, if not you.
    pub doer: Option<Binding>,
    /// These steps decide whether a verb is done in full.
    pub is_in_verb: bool,
    /// What the card may be, inside a card's ability.
    pub this: Option<Kinds>,
    /// There is no `you` here, since the value is the same for everybody.
    pub is_impersonal: bool,
    /// Nothing may change here, and there is neither chance nor choice.
    pub is_pure: bool,
    /// In a deck rule, `your hero` is the one that the deck has.
    pub is_about_deck: bool,
    /// Whoever pays chooses the cards, unless the words say which.
    pub is_cost: bool,
    /// Those of the card, until a trigger of it has taken them up.
    pub card_targets: std::sync::Arc<[evc_model::Target]>,
    pub is_in_test: bool,
    /// The line has a body, which a verb may take as its steps.
    pub has_body: bool,
    /// The event that is being reacted to.
    pub event: Option<PhraseId>,
    /// The definition that this is inside of.
    pub phrase: Option<PhraseId>,
    pub returns: Option<Ty>,
    /// Words that an earlier mistake has left without a meaning. They get no error of their own.
    pub broken: Vec<String>,
}

const PRONOUNS: [&str; 8] = [
    "it",
    "its",
    "them",
    "they",
    "their",
    "that",
    "cancelled",
    "cancel",
];

pub(super) fn is_pronoun(word: &str) -> bool {
    PRONOUNS.contains(&word)
}

impl Scope {
    pub fn of_card(kinds: Kinds) -> Self {
        Self {
            this: Some(kinds),
            ..Self::default()
        }
    }

    pub fn pure() -> Self {
        Self {
            is_pure: true,
            ..Self::default()
        }
    }

    pub fn made_pure(&self) -> Self {
        Self {
            is_pure: true,
            ..self.clone()
        }
    }

    /// A pure scope in which `it`, or `that player`, and bare attributes mean the subject.
    pub fn about(&self, subject: Binding) -> Self {
        let mut scope = self.made_pure();
        scope.subject = Some(subject);
        scope.mention(subject);
        scope.antecedents.push(Antecedent::close(subject));
        scope
    }

    /// Notes who has done a step, after which "that player" may be unclear.
    pub fn note_doer(&mut self, doer: &Expr) {
        if let Some(meant) = &mut self.that_player {
            meant.has_rival |= !matches!(doer.kind, ExprKind::You) && !doer.is_local(meant.id);
        }
        self.note_player(doer);
    }

    /// Notes a player whom a step has named. "That player" is unclear only if it has a name to
    /// be called by: a loop's player stays the one who is meant.
    pub fn note_player(&mut self, player: &Expr) {
        if matches!(player.kind, ExprKind::You) {
            return;
        }
        let is_named = self
            .that_player
            .is_some_and(|meant| self.name_of(meant).is_some());
        if let (Some(meant), true) = (&mut self.that_player, is_named) {
            meant.has_rival = !player.is_local(meant.id);
        }
        self.antecedents.push(Antecedent::player(player));
    }

    /// From here on the step is done by `who`, whom `id` holds.
    pub fn hand_to(&mut self, who: &Expr, id: LocalId) {
        let doer = Binding::new(id, Ty::Player, ANY_KIND);
        self.note_player(who);
        self.that_player.get_or_insert(doer);
        self.doer = (!matches!(who.kind, ExprKind::You)).then_some(doer);
        self.their = self.doer.or(self.their);
        self.antecedents.extend(self.doer.map(Antecedent::close));
    }

    pub fn handed_to(&self, who: &Expr, id: LocalId) -> Self {
        let mut scope = self.clone();
        scope.hand_to(who, id);
        scope
    }

    pub fn their(&self) -> Option<Binding> {
        self.their.or(self.that_player)
    }

    pub fn name_of(&self, binding: Binding) -> Option<&str> {
        let (name, _) = self
            .names
            .iter()
            .rfind(|(_, named)| named.id == binding.id)?;
        let (_, latest) = self.names.iter().rfind(|(other, _)| other == name)?;
        (latest.id == binding.id).then_some(name)
    }

    /// For the steps that a condition leads to, or that follow a branch which names a card.
    pub fn note_rival_card(&mut self, is_named: bool) {
        if let Some(it) = &mut self.it {
            it.has_rival |= is_named;
        }
    }

    pub fn note_step(&mut self, site: Site) {
        (self.last_step, self.sequel) = (Some(LocalId::shortfall(site)), None);
    }

    /// What outlives a step can keep single values and steps, but no lists.
    pub fn lingering(&self) -> Self {
        let mut scope = self.clone();
        let can_be_kept = |binding: &Binding| !binding.ty.is_list();
        scope.names.retain(|(_, binding)| can_be_kept(binding));
        (scope.antecedents).retain(|earlier| earlier.binding().is_none_or(|b| can_be_kept(&b)));
        Self {
            that_many: scope.that_many.filter(can_be_kept),
            them: None,
            last_step: None,
            sequel: None,
            last_announcement: None,
            returns: None,
            event: None,
            is_in_verb: false,
            ..scope
        }
    }

    /// Makes it what the fitting pronoun means from here on.
    pub fn mention(&mut self, binding: Binding) {
        match binding.ty {
            Ty::Card | Ty::Design => self.it = Some(binding),
            Ty::Player => (self.that_player, self.their) = (Some(binding), None),
            Ty::Number => self.that_many = Some(binding),
            Ty::Choice(_) => self.that_member = Some(binding),
            Ty::Tags(_)
                if self
                    .that_member
                    .is_none_or(|it| matches!(it.ty, Ty::Tags(_))) =>
            {
                self.that_member = Some(binding)
            }
            Ty::Cards | Ty::Players | Ty::Designs => {
                self.them = Some(binding);
                self.that_many = Some(binding);
            }
            _ => {}
        }
    }

    pub fn name(&mut self, name: &str, binding: Binding) {
        self.names.push((name.to_owned(), binding));
    }

    pub fn add_hole(&mut self, hole: &Hole) {
        let binding = Binding {
            is_changeable: !hole.ty.is_list(),
            ..Binding::new(hole.local(), hole.ty, hole.kinds)
        };
        self.name(&hole.name.text, binding);
        self.antecedents.push(Antecedent::earlier(binding));
    }

    pub fn this_kinds(&self) -> Kinds {
        self.this.unwrap_or(ANY_KIND)
    }

    /// A line could not be read, so what later pronouns mean is not known.
    pub fn lose_track(&mut self) {
        self.it = None;
        self.them = None;
        self.that_many = None;
        self.that_member = None;
        if !self.broken.iter().any(|word| word == "it") {
            self.broken.extend(PRONOUNS.map(str::to_owned));
        }
        self.last_step
            .get_or_insert(LocalId::shortfall(Site::default()));
    }
}
