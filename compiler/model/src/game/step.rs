//! Steps, in the typed tree.

use evc_bytecode::Label;

use super::*;
use crate::with_room;

pub type Block = Vec<Stmt>;

#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    /// What its decisions ask. Its place is that of the whole clause.
    pub prompt: Option<Written>,
    /// The other players are not told the answers to its decisions.
    pub is_secret: bool,
    /// What `let` calls its result.
    pub name: Option<String>,
    pub site: Site,
    /// With its body and its `else`.
    pub extent: Site,
}

impl Clone for Stmt {
    fn clone(&self) -> Self {
        Self {
            kind: with_room(|| self.kind.clone()),
            prompt: self.prompt.clone(),
            name: self.name.clone(),
            ..*self
        }
    }
}

/// Each `else if` lies inside the branch before it, so branches nest thousands deep.
impl Drop for Stmt {
    fn drop(&mut self) {
        if let StmtKind::If { otherwise, .. } = &mut self.kind {
            with_room(|| otherwise.clear());
        }
    }
}

impl Stmt {
    pub fn new(kind: StmtKind, site: Site) -> Self {
        Self {
            kind,
            prompt: None,
            is_secret: false,
            name: None,
            site,
            extent: site,
        }
    }

    pub fn result(&self) -> LocalId {
        LocalId::result(self.site)
    }

    /// Those of its own body, and not of an ability or a verb.
    pub fn blocks(&self) -> Vec<&[Stmt]> {
        match &self.kind {
            StmtKind::If {
                then, otherwise, ..
            } => vec![then, otherwise],
            StmtKind::ForEach { body, .. }
            | StmtKind::ForEachValue { body, .. }
            | StmtKind::SecretTurn { body, .. }
            | StmtKind::Repeat(_, body)
            | StmtKind::While(_, body)
            | StmtKind::Group(body)
            | StmtKind::Secretly { body, .. } => vec![body],
            StmtKind::Choose { options, .. } => options.iter().map(|mode| &mode.body[..]).collect(),
            _ => Vec::new(),
        }
    }

    pub fn result_type(&self) -> Ty {
        match &self.kind {
            StmtKind::Do(_, ty) => *ty,
            StmtKind::Let(_, value) => value.ty,
            StmtKind::Change { holder, .. } => change_result(holder.as_ref()),
            StmtKind::LastingChange(change) => change_result(Some(&change.holder)),
            StmtKind::Grant(grant) => change_result(Some(&grant.holder)),
            _ => Ty::Flag,
        }
    }

    pub fn shortfall(&self) -> LocalId {
        LocalId::shortfall(self.site)
    }
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    /// A verb, and the type of what it gives.
    Do(Call, Ty),
    /// Changes attributes of cards or players, or of the game if there is no holder.
    Change {
        holder: Option<Expr>,
        edits: Vec<Edit>,
    },
    LastingChange(Box<LastingChange>),
    Grant(Box<super::Grant>),
    Assign {
        local: LocalId,
        operator: Option<Operator>,
        value: Expr,
    },
    Let(LocalId, Expr),
    If {
        condition: Expr,
        then: Block,
        otherwise: Block,
    },
    ForEach {
        item: LocalId,
        list: Expr,
        body: Block,
    },
    ForEachValue {
        item: LocalId,
        values: Values,
        body: Block,
    },
    Repeat(Expr, Block),
    While(Expr, Block),
    Require(Expr),
    Return(Option<Expr>),
    /// The verb goes on, but is not done in full.
    FallShort,
    /// Steps that count as one. Without any it is `do nothing`.
    Group(Block),
    Announce(Call),
    Cancel,
    RunSteps(LocalId),
    /// "you may" and "choose one".
    Choose {
        chooser: Expr,
        options: Vec<Mode>,
        /// For "choose 2". Those that are picked are done in the order in which they are written.
        several: Option<Box<super::Take>>,
    },
    /// All players answer before any answer is known, and then the body runs for each.
    Secretly {
        players: Expr,
        player: LocalId,
        choice: Expr,
        chosen: LocalId,
        body: Block,
    },
    /// All players make the decisions in the body, and only then does it run for each.
    SecretTurn {
        players: Expr,
        player: LocalId,
        body: Block,
    },
    Tell(Box<Telling>),
    /// An ability that outlives its card. Without an end it lasts until it has reacted once.
    Linger {
        ability: Box<Ability>,
        until: Vec<EventPattern>,
    },
    /// Only in tests: the phase without its actions.
    RunPhase(Expr, usize),
}

/// "give +2 level to it until end of turn": a static ability on each holder.
#[derive(Clone, Debug)]
pub struct LastingChange {
    pub holder: Expr,
    /// As they were written. Their values are fixed when the step is done.
    pub edits: Vec<Edit>,
    /// It has a clause for each edit, which names the holder and the value.
    pub effect: Ability,
    /// Any of them ends it.
    pub until: Vec<EventPattern>,
}

/// A change gives the cards that it reached, or else whether it reached anything.
pub fn change_result(holder: Option<&Expr>) -> Ty {
    match holder.map(|holder| holder.ty) {
        Some(Ty::Card) => Ty::Card,
        Some(Ty::Cards | Ty::Zone) => Ty::Cards,
        _ => Ty::Flag,
    }
}

#[derive(Clone, Debug)]
pub struct Mode {
    pub name: String,
    /// It is offered once for each of these cards or players.
    pub subjects: Option<(LocalId, Expr)>,
    pub targets: Vec<super::Target>,
    pub condition: Option<Expr>,
    pub passes: bool,
    pub body: Block,
}

/// The two options of a `may`.
pub fn as_offer(options: &[Mode]) -> Option<(&Mode, &Mode)> {
    match options {
        [yes, no] if (&*yes.name, &*no.name) == (Label::YES, Label::NO) && no.passes => {
            Some((yes, no))
        }
        _ => None,
    }
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub attribute: AttributeId,
    /// None replaces the value.
    pub operator: Option<Operator>,
    pub value: Expr,
    pub sign: Sign,
    /// A floor, with `Most`, or a ceiling. A value that is already beyond it stays there.
    pub limit: Option<(Operator, i64)>,
    pub site: Site,
}

/// The side of zero that an amount is written to be on. On the other side it counts as zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Minus,
    Either,
}
