//! What the names and pronouns in a line stand for.

use crate::Site;
use crate::model::{ANY_KIND, Expr, ExprKind, Hole, Kinds, LocalId, PhraseId, Selection, Ty};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Binding {
    pub id: LocalId,
    pub ty: Ty,
    pub kinds: Kinds,
    pub is_changeable: bool,
    /// A later step has named another player, whom a reader may take the pronoun to mean.
    pub has_rival: bool,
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
pub(crate) struct Scope {
    pub names: Vec<(String, Binding)>,
    pub it: Option<Binding>,
    pub them: Option<Binding>,
    pub that_player: Option<Binding>,
    /// A number, or a list to be counted.
    pub that_many: Option<Binding>,
    /// A value of a choice, as in "that colour".
    pub that_member: Option<Binding>,
    /// Whose attribute a bare attribute name means.
    pub subject: Option<Binding>,
    /// The step that `if you do` asks about.
    pub last_step: Option<LocalId>,
    /// Who chooses, if not you.
    pub chooser: Option<Binding>,
    /// What the card may be, inside a card's ability.
    pub this: Option<Kinds>,
    /// There is no `you` here, since the value is the same for everybody.
    pub is_impersonal: bool,
    /// Nothing may change here, and there is neither chance nor choice.
    pub is_pure: bool,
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
        scope
    }

    /// Notes who does a step, after which "that player" may be unclear.
    pub fn note_doer(&mut self, doer: &Expr) {
        if let Some(meant) = &mut self.that_player {
            meant.has_rival |= !matches!(doer.kind, ExprKind::You) && !doer.is_local(meant.id);
        }
    }

    /// Makes it what the fitting pronoun means from here on.
    pub fn mention(&mut self, binding: Binding) {
        match binding.ty {
            Ty::Card | Ty::Design => self.it = Some(binding),
            Ty::Player => self.that_player = Some(binding),
            Ty::Number => self.that_many = Some(binding),
            Ty::Choice(_) => self.that_member = Some(binding),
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
            .get_or_insert(LocalId::result(Site::default()));
    }
}
