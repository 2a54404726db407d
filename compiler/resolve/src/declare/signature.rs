//! The heading of a phrase: its words, its holes and what it gives.

use evc_bytecode::MeldPart;
use evc_bytecode::{Operator, Property, Query};
use evc_dsl::{Atom, AtomKind};
use evc_model::*;

use super::attributes::{holder, simple_type};
use super::items::{Declaration, Sort};
use super::{Declarer, is_symbol, site_of, split_at_equals, split_at_word, text, word};
use crate::resolve::{Parser, Tok, selection};

/// Each part in brackets doubles the wordings of a phrase.
const MAX_WORDINGS: usize = 32;
const MAX_HOLES: usize = 8;

/// The parts of a heading that are resolved later, when all names are known.
#[derive(Default)]
pub(super) struct Signature<'d> {
    pub id: PhraseId,
    /// Each hole's type and default.
    pub holes: Vec<(&'d [Atom], Option<&'d [Atom]>)>,
    /// What follows `shown as`, with the index of its hole.
    pub shown: Vec<(usize, &'d [Atom])>,
    pub formula: Option<&'d [Atom]>,
    /// What follows `assuming`.
    pub assumption: Option<&'d [Atom]>,
    /// An action's phase and settings.
    pub settings: &'d [Atom],
}

/// Takes a closing `reads "…"` or the like off a heading.
pub(super) fn strip_text_option<'d>(
    atoms: &'d [Atom],
    name: &str,
) -> (&'d [Atom], Option<(&'d str, &'d Atom)>) {
    match atoms {
        [rest @ .., key, value] if word(key) == Some(name) && text(value).is_some() => {
            let rest = match rest {
                [before @ .., comma] if is_symbol(comma, ",") => before,
                _ => rest,
            };
            (rest, text(value).map(|text| (text, value)))
        }
        _ => (atoms, None),
    }
}

fn count_holes(parts: &[Part]) -> usize {
    let holes = parts.iter().filter(|part| matches!(part, Part::Hole(_)));
    holes.count()
}

impl Declarer<'_> {
    pub(super) fn signature<'d>(&mut self, declaration: Declaration<'d>) -> Option<Signature<'d>> {
        let is_kernel = self.sources.file(declaration.site()).origin == Origin::Prelude;
        let (atoms, yields) = match declaration.atoms {
            [rest @ .., last] if is_kernel && word(last) == Some("yielding") => (rest, true),
            atoms => (atoms, false),
        };
        let (atoms, builtin) = match is_kernel {
            true => strip_text_option(atoms, "builtin"),
            false => (declaration.atoms, None),
        };
        let (atoms, last_reads) = strip_text_option(atoms, "reads");
        let reads = last_reads.or_else(|| {
            super::between_commas(atoms).find_map(|setting| strip_text_option(setting, "reads").1)
        });
        let mut signature = Signature {
            id: PhraseId(self.model.phrases.len()),
            ..Signature::default()
        };
        let (role, body) = match declaration.sort {
            Sort::Verb => (Role::Verb, Body::Steps(Vec::new())),
            Sort::Value => (Role::Value, Body::Steps(Vec::new())),
            Sort::Adjective => (Role::Adjective, Body::Steps(Vec::new())),
            Sort::Event => (Role::Event, Body::Event(Event::default())),
            Sort::Action => (Role::Action, Body::Action(Action::default())),
            _ => (Role::Condition, Body::Steps(Vec::new())),
        };
        let mut phrase = Phrase {
            role,
            name: String::new(),
            wordings: Vec::new(),
            holes: Vec::new(),
            returns: None,
            reads: String::new(),
            body: builtin
                .and_then(|(name, _)| builtin_named(name))
                .map_or(body, Body::Builtin),
            is_kernel,
            yields,
            site: declaration.site(),
        };
        let pattern = self.split_heading(declaration, atoms, &mut phrase, &mut signature)?;
        if role == Role::Adjective {
            self.adjective(declaration, pattern, &mut phrase)?;
        } else {
            phrase.wordings = self.wordings(declaration, pattern, &mut phrase, &mut signature)?;
            self.check_wordings(declaration, &mut phrase, &signature)?;
        }
        if let Some((template, atom)) = reads {
            let site = Site::new(declaration.item, atom.span);
            set_reads(&mut phrase, template, site, self.diagnostics);
        }
        // Without its `:` or `=`, its heading has taken in what was meant for its body.
        let has_body = declaration.line.body.is_some() || signature.formula.is_some();
        if matches!(phrase.body, Body::Steps(_)) && declaration.sort != Sort::State && !has_body {
            self.lose(declaration);
        }
        self.model.phrases.push(phrase);
        Some(signature)
    }

    /// Gives the words and holes, and notes all that follows them.
    fn split_heading<'d>(
        &mut self,
        declaration: Declaration<'d>,
        atoms: &'d [Atom],
        phrase: &mut Phrase,
        signature: &mut Signature<'d>,
    ) -> Option<&'d [Atom]> {
        if phrase.role == Role::Action {
            let phase = atoms.iter().position(|atom| word(atom) == Some("phase"));
            let Some((pattern, _)) = phase.and_then(|at| split_at_word(&atoms[..at], "in")) else {
                return self.malformed(declaration);
            };
            signature.settings = &atoms[pattern.len()..];
            return Some(pattern);
        }
        let (mut atoms, formula) = split_at_equals(atoms);
        signature.formula = formula;
        let assumes =
            |pair: &[Atom]| is_symbol(&pair[0], ",") && word(&pair[1]) == Some("assuming");
        if let Some(at) = atoms.windows(2).position(assumes)
            && matches!(phrase.role, Role::Verb | Role::Event)
        {
            (atoms, signature.assumption) = (&atoms[..at], Some(&atoms[at + 2..]));
        }
        let (mut pattern, returned) = split_at_word(atoms, "returns").unwrap_or((atoms, &[]));
        // Any value may be written with `the` before it.
        if phrase.role == Role::Value && pattern.len() > 1 && word(&pattern[0]) == Some("the") {
            pattern = &pattern[1..];
        }
        phrase.returns = match (phrase.role, returned) {
            (Role::Verb | Role::Event, []) => None,
            (Role::Value, []) => Some((Ty::Number, ANY_KIND)),
            (_, []) => Some((Ty::Flag, ANY_KIND)),
            (Role::Verb | Role::Value, _) => Some(self.read(declaration, returned, hole_type)?),
            _ => return self.malformed(declaration),
        };
        let may_have_formula = !matches!(declaration.sort, Sort::Verb | Sort::Event | Sort::State);
        if (formula.is_some() && !may_have_formula) || phrase.result() == Ty::Steps {
            return self.malformed(declaration);
        }
        Some(pattern)
    }

    /// Its one hole has the adjective's name.
    fn adjective(
        &mut self,
        declaration: Declaration<'_>,
        pattern: &[Atom],
        phrase: &mut Phrase,
    ) -> Option<()> {
        let (name, described) = split_at_word(pattern, "of").unwrap_or((pattern, &[]));
        let name = self.name(declaration, name)?;
        let (ty, kinds) = match described {
            [] => (Ty::Card, ANY_KIND),
            _ => match self.read(declaration, described, holder)? {
                (evc_bytecode::Holder::Card, kinds) => (Ty::Card, kinds),
                _ => (Ty::Player, ANY_KIND),
            },
        };
        (phrase.name, phrase.reads) = (name.text.clone(), name.text.clone());
        phrase.holes.push(Hole::new(name, ty, kinds));
        Some(())
    }

    /// Every way to write the atoms, the fullest first.
    fn wordings<'d>(
        &mut self,
        declaration: Declaration<'d>,
        atoms: &'d [Atom],
        phrase: &mut Phrase,
        signature: &mut Signature<'d>,
    ) -> Option<Vec<Vec<Part>>> {
        let mut wordings = vec![Vec::new()];
        let mut atoms = atoms.iter().peekable();
        while let Some(atom) = atoms.next() {
            let mut options = match &atom.kind {
                AtomKind::Comment(_) => continue,
                AtomKind::Word(owned) if owned.ends_with("'s") || owned.ends_with("’s") => {
                    let owner = owned.trim_end_matches('s').trim_end_matches(['\'', '’']);
                    vec![
                        [owner, "'s"]
                            .map(|word| Part::Word(vec![word.to_owned()]))
                            .to_vec(),
                    ]
                }
                AtomKind::Word(first) => {
                    let mut words = vec![first.clone()];
                    while atoms.next_if(|atom| is_symbol(atom, "/")).is_some() {
                        words.extend(atoms.next().and_then(word).map(str::to_owned));
                    }
                    vec![vec![Part::Word(words)]]
                }
                AtomKind::Group(inner) if inner.get(1).is_some_and(|a| is_symbol(a, ":")) => {
                    let is_optional = self.hole(declaration, inner, phrase, signature)?;
                    let mut options = vec![vec![Part::Hole(phrase.holes.len() - 1)]];
                    options.extend(is_optional.then(Vec::new));
                    options
                }
                AtomKind::Group(inner) => {
                    let mut options = self.wordings(declaration, inner, phrase, signature)?;
                    let all_holes = count_holes(&options[0]);
                    options.retain(|parts| count_holes(parts) == all_holes);
                    options.push(Vec::new());
                    options
                }
                _ => return self.malformed(declaration),
            };
            options.dedup();
            wordings = (wordings.iter())
                .flat_map(|before| options.iter().map(move |part| [&before[..], part].concat()))
                .collect();
            if wordings.len() > MAX_WORDINGS || phrase.holes.len() > MAX_HOLES {
                let message = "this phrase has too many holes or parts in brackets";
                self.report(Diagnostic::error(
                    Code::TooMany,
                    declaration.site(),
                    message,
                ));
                return None;
            }
        }
        Some(wordings)
    }

    /// Says whether the hole has a default.
    fn hole<'d>(
        &mut self,
        declaration: Declaration<'d>,
        atoms: &'d [Atom],
        phrase: &mut Phrase,
        signature: &mut Signature<'d>,
    ) -> Option<bool> {
        let name = self.name(declaration, &atoms[..1])?;
        // After `where`, a `=` compares. The hole's name, or that of its default, may be `where` too.
        let (before_equals, _) = split_at_equals(&atoms[2..]);
        let has_filter = (before_equals.iter()).any(|atom| word(atom) == Some("where"));
        let (mut described, default) = match has_filter {
            true => (&atoms[2..], None),
            false => split_at_equals(&atoms[2..]),
        };
        let is_shown_as =
            |pair: &[Atom]| word(&pair[0]) == Some("shown") && word(&pair[1]) == Some("as");
        if let Some(at) = described.windows(2).position(is_shown_as) {
            signature
                .shown
                .push((phrase.holes.len(), &described[at + 2..]));
            described = &described[..at];
        }
        let is_changeable = described.first().and_then(word) == Some("changeable");
        described = &described[usize::from(is_changeable)..];
        let is_signed = matches!(described, [first, second, ..]
            if word(first) == Some("signed") && word(second) == Some("number"))
            && !self.model.has_noun("signed number");
        described = &described[usize::from(is_signed)..];
        let (ty, kinds) = self.read(declaration, described, hole_type)?;
        let is_fit = match phrase.role {
            Role::Verb => true,
            Role::Event => sort_of(ty).is_some() && !(is_changeable && ty.is_list()),
            Role::Action => matches!(ty, Ty::Card | Ty::Player | Ty::Number | Ty::Choice(_)),
            _ => ty != Ty::Steps,
        };
        if !is_fit {
            let message = format!("this cannot take {}", self.model.describe_type(ty));
            let site = site_of(declaration.item, described);
            self.report(Diagnostic::error(Code::BadDeclaration, site, message));
            return None;
        }
        phrase.holes.push(Hole {
            is_changeable,
            is_signed,
            type_site: site_of(declaration.item, described),
            ..Hole::new(name, ty, kinds)
        });
        signature.holes.push((described, default));
        Some(default.is_some())
    }

    fn check_wordings(
        &mut self,
        declaration: Declaration<'_>,
        phrase: &mut Phrase,
        signature: &Signature<'_>,
    ) -> Option<()> {
        let opens_with = |parts: &Vec<Part>| match parts.first() {
            Some(&Part::Hole(hole)) => Some(phrase.holes[hole].ty),
            _ => None,
        };
        let has_words = |parts: &Vec<Part>| parts.iter().any(|p| matches!(p, Part::Word(_)));
        let is_missed = |(index, hole): (usize, &Hole)| {
            hole.ty != Ty::Steps
                && signature.holes[index].1.is_none()
                && phrase.role != Role::Event
                && !phrase
                    .wordings
                    .iter()
                    .all(|parts| parts.contains(&Part::Hole(index)))
        };
        let mut openings = phrase.wordings.iter().filter_map(opens_with);
        let problem = if !phrase.wordings.iter().all(has_words) {
            "a phrase needs a word of its own"
        } else if openings.any(|ty| ty == Ty::Flag || phrase.role == Role::Value) {
            "this phrase must begin with a word"
        } else if phrase.holes.iter().enumerate().any(is_missed) {
            "a hole that can be left out needs a default, as in `(who: player = you)`"
        } else {
            // The wording with all the holes and no word to spare.
            let plainest = (phrase.wordings.iter())
                .min_by_key(|parts| (std::cmp::Reverse(count_holes(parts)), parts.len()))?;
            let spell = |open: &str, close: &str| {
                let words = plainest.iter().map(|part| match part {
                    Part::Word(words) => words[0].clone(),
                    Part::Hole(hole) => format!("{open}{}{close}", phrase.holes[*hole].name.text),
                });
                words.collect::<Vec<_>>().join(" ").replace(" 's", "'s")
            };
            (phrase.name, phrase.reads) = (spell("(", ")"), spell("{", "}"));
            return Some(());
        };
        self.report(Diagnostic::error(
            Code::BadDeclaration,
            declaration.site(),
            problem,
        ));
        None
    }
}

pub(super) fn set_reads(
    phrase: &mut Phrase,
    template: &str,
    site: Site,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let known = || phrase.holes.iter().map(|hole| hole.name.text.as_str());
    for slot in template.split('{').skip(1) {
        let inside = slot.split('}').next().unwrap_or_default();
        // The log of a game fills an event's template, and knows only plain slots.
        let is_for_text = phrase.role != Role::Event;
        let name = if is_for_text {
            evc_model::slot_hole(inside)
        } else {
            inside
        };
        if is_for_text && inside == "this" {
            continue;
        }
        if !slot.contains('}') || !known().any(|known| known == name) {
            let message = evc_terms::names::unknown("hole", name, known());
            diagnostics.push(Diagnostic::error(Code::BadTemplate, site, message));
        }
    }
    phrase.reads = template.to_owned();
}

/// The type that the words of a hole name. Their filter is read later.
fn hole_type(parser: &mut Parser<'_>) -> Option<(Ty, Kinds)> {
    let mut found = None;
    while let Some(token) = parser.peek() {
        if found.is_none() && parser.attempt(side_alone).is_some() {
            found = Some((Ty::Player, ANY_KIND));
        }
        found = found.or_else(|| {
            let named = match parser.attempt(selection::card_nouns) {
                Some((kinds, true)) => (Ty::Cards, kinds),
                Some((kinds, false)) => (Ty::Card, kinds),
                None => (parser.attempt(simple_type)?, ANY_KIND),
            };
            // In "first player's unit" the player is only the owner.
            (parser.peek() != Some(Tok::Symbol("'s"))).then_some(named)
        });
        if found.is_none() && matches!(token, Tok::Word("in" | "on" | "with" | "where")) {
            return None;
        }
        if found.is_none() && parser.is_at_last() {
            return None;
        }
        parser.skip();
    }
    found
}

/// "enemy" or "ally", where it is the noun and no adjective.
fn side_alone(parser: &mut Parser<'_>) -> Option<()> {
    let nouns = ["enemy", "opponent", "ally", "partner"];
    nouns.iter().find_map(|noun| parser.yielding(noun))?;
    let is_noun = matches!(
        parser.peek(),
        None | Some(Tok::Word("with" | "where" | "other" | "that"))
    );
    is_noun.then_some(())
}

fn builtin_named(name: &str) -> Option<Builtin> {
    Some(match name {
        "move" => Builtin::Move,
        "move to bottom" => Builtin::MoveToBottom,
        "move to place" => Builtin::MoveToPlace,
        "move face down" => Builtin::MoveFaceDown,
        "shuffle" => Builtin::Shuffle,
        "create" => Builtin::Create,
        "duplicate" => Builtin::Duplicate,
        "become" => Builtin::Become,
        "reveal" => Builtin::Reveal,
        "conceal" => Builtin::Conceal,
        "finish" => Builtin::Finish,
        "pass turn" => Builtin::PassTurn,
        "checks" => Builtin::MakeChecks,
        "owner" => Builtin::Inspect(Property::Owner),
        "controller" => Builtin::Inspect(Property::Controller),
        "zone" => Builtin::Inspect(Property::Zone),
        "design" => Builtin::Inspect(Property::Design),
        "place" => Builtin::Inspect(Property::Place),
        "next player" => Builtin::Inspect(Property::NextPlayer),
        "seat" => Builtin::Inspect(Property::Seat),
        "active player" => Builtin::Query(Query::ActivePlayer),
        "round" => Builtin::Query(Query::Round),
        "turn" => Builtin::Query(Query::Turn),
        "least" => Builtin::Compute(Operator::Least),
        "most" => Builtin::Compute(Operator::Most),
        "knows" => Builtin::Knows,
        "card at" => Builtin::CardAt,
        "first player" => Builtin::SeatedAt(0),
        "second player" => Builtin::SeatedAt(1),
        "third player" => Builtin::SeatedAt(2),
        "fourth player" => Builtin::SeatedAt(3),
        "next enemy" => Builtin::Inspect(Property::NextEnemy),
        "next ally" => Builtin::Inspect(Property::NextAlly),
        "previous player" => Builtin::Inspect(Property::PreviousInGame),
        "out" => Builtin::Inspect(Property::IsOut),
        "seats" => Builtin::Query(Query::Seats),
        "eliminate" => Builtin::Eliminate,
        "lose" => Builtin::Lose,
        "finish by score" => Builtin::FinishByScore,
        "join" => Builtin::Join,
        "allies" => Builtin::AreAllies,
        "remainder" => Builtin::Compute(Operator::Remainder),
        "copies" => Builtin::Copies,
        "kinds" => Builtin::KindCount,
        "due next" => Builtin::Query(Query::DueNext),
        "leftovers" => Builtin::Meld(MeldPart::Leftovers),
        "best meld" => Builtin::Meld(MeldPart::FirstMeld),
        "is meld" => Builtin::Meld(MeldPart::Whole),
        "roll" => Builtin::Roll,
        "playable" => Builtin::Errand(Errand::IsPlayable),
        "can target" => Builtin::Errand(Errand::CanTarget),
        "lost targets" => Builtin::Errand(Errand::HasLostTargets),
        "usable" => Builtin::Errand(Errand::CountAbilities),
        "carry out" => Builtin::Errand(Errand::CarryOut),
        "prepare" => Builtin::Aim(Aim::ToPrepare),
        "prepare at random" => Builtin::Aim(Aim::AtRandom),
        "aim anew" => Builtin::Aim(Aim::Anew),
        "activate" => Builtin::Activate,
        "target" => Builtin::TargetOf,
        "redirect" => Builtin::Redirect,
        "origin" => Builtin::Origin,
        "lose abilities" => Builtin::LoseAbilities,
        "lose changes" => Builtin::LoseChanges,
        "mimic" => Builtin::Mimic,
        "turn over" => Builtin::TurnOver,
        "is turned" => Builtin::IsTurned,
        "activated" => Builtin::WasActivated,
        _ => return None,
    })
}
