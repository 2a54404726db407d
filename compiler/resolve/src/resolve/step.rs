//! Reads the heading of one statement. Its body is left to the [`Resolver`](super::Resolver).

use evc_model::*;

use super::ability::TriggerHeading;
use super::other::Antecedent;
use super::token::Tok;
use super::{Binding, Parser, Use};

#[allow(clippy::large_enum_variant, reason = "only one is held at a time")]
pub(super) enum Heading {
    /// A step with no body, or a verb that takes its body as steps; and the name that it gets.
    Step(StmtKind, Option<Name>),
    Let(Option<Name>, Expr),
    If(Expr),
    ForEach(Expr, Option<Name>),
    Repeat(Expr),
    While(Expr),
    May(Expr),
    ChooseOne(Expr),
    Secretly(Expr, Binding, Expr),
    Delayed(TriggerHeading),
    Until(EventPattern),
}

impl Parser<'_> {
    /// Also gives its prompt.
    pub(super) fn heading(&mut self) -> Option<(Heading, Option<Written>)> {
        let rules: [fn(&mut Self) -> Option<Heading>; 6] = [
            Self::control,
            Self::binding,
            |parser| Some(Heading::Step(parser.action()?, None)),
            Self::decision,
            Self::lingering,
            |parser| Some(Heading::Step(parser.jump()?, None)),
        ];
        let whole = |parser: &mut Self, rule: fn(&mut Self) -> Option<Heading>| {
            parser.attempt(|parser| {
                let found = (rule(parser)?, parser.prompt());
                parser.end().map(|()| found)
            })
        };
        self.look_for_mistake(Self::refuse_end_of_turn);
        rules.into_iter().find_map(|rule| whole(self, rule))
    }

    fn refuse_end_of_turn(&mut self) -> Option<()> {
        self.any_of(&["end the turn", "end your turn", "end the phase"])?;
        let help = "After the action's phase, write `, ends the phase`. \
                    The turn ends when its last phase does.";
        self.refuse(
            0,
            Code::UnknownVerb,
            "a step cannot end a phase or a turn",
            help,
        )
    }

    fn control(&mut self) -> Option<Heading> {
        if let Some(is_denied) = self.one_of(&[("if", false), ("unless", true)]) {
            let condition = self.value(Ty::Flag)?;
            return Some(Heading::If(self.denied_if(is_denied, condition)));
        }
        if self.eat("for") {
            let list = self.list()?;
            let name = self.attempt(|parser| parser.words("as").and_then(|()| parser.new_word()));
            return Some(Heading::ForEach(list, name));
        }
        self.words("repeat")?;
        if let Some(is_denied) = self.one_of(&[("while", false), ("until", true)]) {
            let condition = self.value(Ty::Flag)?;
            return Some(Heading::While(self.denied_if(is_denied, condition)));
        }
        let count = self.value(Ty::Number)?;
        self.eat("times");
        Some(Heading::Repeat(count))
    }

    fn binding(&mut self) -> Option<Heading> {
        self.words("let")?;
        let name = self.new_word()?;
        self.symbol("=")?;
        let named = |heading| match heading {
            Heading::Let(_, value) => Some(Heading::Let(Some(name.clone()), value)),
            Heading::Step(step, _) => Some(Heading::Step(step, Some(name.clone()))),
            _ => None,
        };
        let mut longest = self.longest();
        longest.consider(self, |parser| {
            Some(Heading::Let(None, parser.value_or_condition()?))
        });
        longest.consider(self, |parser| Some(Heading::Step(parser.action()?, None)));
        longest.consider(self, Self::decision);
        named(longest.take(self)?)
    }

    /// A verb, a change or an announcement.
    fn action(&mut self) -> Option<StmtKind> {
        let start = self.at;
        let mut longest = self.longest();
        longest.consider(self, |parser| {
            let (mut call, _) = parser.call(|phrase| phrase.role == Role::Verb)?;
            let numbers = call.arguments.iter_mut().flatten();
            parser.scale(numbers.filter(|argument| argument.ty == Ty::Number).take(1))?;
            parser.require_effect(start)?;
            let result = parser.result_of(&call);
            Some(StmtKind::Do(call, result))
        });
        longest.consider(self, |parser| {
            let change = parser.change()?;
            let until = parser.attempt(Self::until);
            match until {
                Some(until) => parser.lasting_change(start, change, until),
                None => Some(change),
            }
        });
        longest.consider(self, |parser| {
            parser.word_of("verb", "announce", "announce")?;
            let (call, _) = parser.call(|phrase| phrase.role == Role::Event)?;
            parser
                .require_effect(start)
                .map(|()| StmtKind::Announce(call))
        });
        longest.take(self)
    }

    /// A verb that is done to several gives several.
    fn result_of(&self, call: &Call) -> Ty {
        let phrase = self.model.phrase(call.phrase);
        let is_spread = |(argument, hole): (&Option<Expr>, &Hole)| {
            let ty = argument.as_ref().map(|argument| argument.ty);
            !hole.ty.is_list()
                && hole.ty != Ty::Zone
                && ty.is_some_and(|ty| ty.is_list() || ty == Ty::Zone)
        };
        match call.arguments.iter().zip(&phrase.holes).any(is_spread) {
            true => phrase.result().plural(),
            false => phrase.result(),
        }
    }

    fn jump(&mut self) -> Option<StmtKind> {
        let start = self.at;
        if self.eat("require") {
            return self.value(Ty::Flag).map(StmtKind::Require);
        }
        if self.eat("stop") {
            return Some(StmtKind::Return(None));
        }
        if self.eat("return") {
            let Some(ty) = self.scope.returns else {
                let help = "Write `stop`, or say after the verb's words what it `returns`.";
                self.at = self.limit;
                return self.refuse(
                    start,
                    Code::WrongReturn,
                    "nothing can be returned here",
                    help,
                );
            };
            return Some(StmtKind::Return(Some(self.several(ty)?)));
        }
        if self.eat("fall short") {
            let help = "It says that a verb of the rules is not done in full. \
                        To do nothing more, write `stop`.";
            return match self.scope.is_in_verb {
                true => Some(StmtKind::FallShort),
                false => self.refuse(start, Code::WrongReturn, "only a verb can fall short", help),
            };
        }
        if self.eat("do nothing") {
            return Some(StmtKind::Group(Vec::new()));
        }
        if self.eat("do") {
            let steps = self.local().filter(|local| local.ty == Ty::Steps)?;
            return Some(StmtKind::RunSteps(steps.id));
        }
        if self.scope.is_in_test && self.eat("run") {
            let player = self.possessor().filter(|player| player.ty == Ty::Player)?;
            return Some(StmtKind::RunPhase(player, self.phase_name()?));
        }
        (self.attempt(Self::reaction_point)).or_else(|| self.cancel())
    }

    /// "let cards react", in a phase whose event does not come first.
    fn reaction_point(&mut self) -> Option<StmtKind> {
        let start = self.at;
        self.words("let cards react")?;
        let phases = &self.model.phases;
        let phase = phases
            .iter()
            .find(|phase| Some(phase.event) == self.scope.phrase)?;
        let you = self.expr(start, Ty::Player, ExprKind::You);
        Some(StmtKind::Announce(Call::new(phase.event, vec![Some(you)])))
    }

    fn cancel(&mut self) -> Option<StmtKind> {
        let (model, start) = (self.model, self.at);
        let words_of = |id: PhraseId| match &model.phrase(id).body {
            Body::Event(event) => event.cancelled_by.as_ref(),
            _ => None,
        };
        let wordings = model
            .phrases_in(Role::Event)
            .filter_map(|(id, _)| words_of(id));
        let used = self.longest_name("verb", wordings.map(|name| (name, name)))?;
        match self.scope.event.and_then(words_of) {
            Some(fitting) if fitting.text == used.text => Some(StmtKind::Cancel),
            _ => {
                let message = "this does not react to an event that can be stopped in this way";
                self.refuse(
                    start,
                    Code::WrongTrigger,
                    message,
                    "Check the trigger above it.",
                )
            }
        }
    }

    fn decision(&mut self) -> Option<Heading> {
        let start = self.at;
        if !(self.has_ahead("may") || self.has_ahead("choose") || self.is_explaining()) {
            return None;
        }
        let who = self.value(Ty::Players).unwrap_or_else(|| self.doer(start));
        let heading = if self.eat("secretly choose") {
            let player = Binding::new(LocalId::doer(who.site), Ty::Player, ANY_KIND);
            let mut scope = self.scope.clone();
            scope.mention(player);
            scope.antecedents.push(Antecedent::close(player));
            let choice = self.within(scope, |parser| parser.choice(player.at(who.site)))?;
            (!choice.ty.is_list()).then_some(Heading::Secretly(who, player, choice))?
        } else if who.ty != Ty::Player {
            return None;
        } else if self.eat("may") {
            Heading::May(who)
        } else {
            self.word_of("verb", "choose", "choose")?;
            let scope = self.scope.handed_to(&who, LocalId::chooser(who.site));
            match self.within(scope, |p| p.attempt(|parser| parser.choice(who.clone()))) {
                Some(choice) => Heading::Let(None, choice),
                None => self.words("one").map(|()| Heading::ChooseOne(who))?,
            }
        };
        self.require_effect(start).map(|()| heading)
    }

    fn prompt(&mut self) -> Option<Written> {
        self.attempt(|parser| {
            let start = parser.at;
            parser.comma();
            parser.words("asking")?;
            let text = parser.text()?.to_owned();
            let (site, _) = parser.removal(start..parser.at);
            Some(Written { text, site })
        })
    }

    /// What follows "choose".
    fn choice(&mut self, chooser: Expr) -> Option<Expr> {
        let start = self.at;
        let number = self.attempt(|parser| {
            parser.words("a")?;
            parser.number_choice(start)
        });
        if let Some(mut number) = number {
            if let ExprKind::ChosenNumber { chooser: who, .. } = &mut number.kind {
                **who = chooser;
            }
            return Some(number);
        }
        let mut longest = self.longest();
        longest.consider(self, |parser| {
            let picker = Picker::Chosen(chooser.clone());
            let selection = parser.selection_picked(Use::Value(None), picker)?;
            Some(parser.selection_expr(start, selection))
        });
        longest.consider(self, |parser| {
            parser.words("a")?;
            parser.member_picked_by(start, Some(chooser))
        });
        longest.take(self)
    }

    fn lingering(&mut self) -> Option<Heading> {
        let start = self.at;
        let heading = match self.peek()? {
            Tok::Word("until") => Heading::Until(self.until()?),
            Tok::Word("at" | "afterwards" | "the" | "next") => {
                Heading::Delayed(self.within(self.scope.lingering(), Self::delayed_trigger)?)
            }
            _ => Heading::Delayed(self.delayed_trigger()?),
        };
        self.require_effect(start).map(|()| heading)
    }

    /// "until end of turn", "until your next upkeep", or any event.
    fn until(&mut self) -> Option<EventPattern> {
        let start = self.at;
        self.words("until")?;
        if self
            .any_of(&["end of turn", "the end of the turn"])
            .is_some()
        {
            return Some(EventPattern {
                event: self.model.turn_end(),
                slots: vec![Slot::Any],
                site: self.site_from(start),
            });
        }
        self.within(self.scope.lingering(), |parser| {
            (parser.attempt(|parser| parser.phase_pattern(true))).or_else(|| parser.event_pattern())
        })
    }

    /// A change that lasts is a static ability on each of its targets, with its amounts fixed now.
    fn lasting_change(
        &mut self,
        start: usize,
        change: StmtKind,
        until: EventPattern,
    ) -> Option<StmtKind> {
        let StmtKind::Change {
            holder: Some(holder),
            edits,
        } = change
        else {
            return None;
        };
        let site = self.site_from(start);
        let target = Binding::new(LocalId::doer(holder.site), holder.ty.item(), holder.kinds);
        let clause = |(index, edit): (usize, &Edit)| {
            let mut edit = edit.clone();
            if edit.value.constant().is_none() {
                let amount = Binding::new(LocalId::payload(site, index), edit.value.ty, ANY_KIND);
                (edit.value, edit.sign) = (amount.at(edit.site), Sign::Either);
            }
            Clause {
                subject: Slot::Is(target.at(holder.site)),
                candidate: LocalId::argument(edit.site),
                edit,
            }
        };
        let effect = Ability {
            kind: AbilityKind::Static(edits.iter().enumerate().map(clause).collect()),
            reads: None,
            condition: None,
            site,
        };
        Some(StmtKind::LastingChange(Box::new(LastingChange {
            holder,
            edits,
            effect,
            until,
        })))
    }
}
