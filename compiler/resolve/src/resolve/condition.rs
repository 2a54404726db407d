//! Conditions.

use evc_model::*;
use evc_runtime::bytecode::{Comparison, Operator};

use super::{Binding, Parser, Tok, Use};

impl Parser<'_> {
    pub(super) fn disjunction(&mut self) -> Option<Expr> {
        self.connected("or", ExprKind::Or, Self::conjunction)
    }

    fn conjunction(&mut self) -> Option<Expr> {
        self.connected("and", ExprKind::And, Self::clause)
    }

    fn connected(
        &mut self,
        word: &str,
        join: fn(Box<Expr>, Box<Expr>) -> ExprKind,
        operand: fn(&mut Self) -> Option<Expr>,
    ) -> Option<Expr> {
        let start = self.at;
        let mut left = self.operand_before(word, operand)?;
        while let Some(right) = self.attempt(|parser| {
            parser.words(word)?;
            parser.operand_before(word, operand)
        }) {
            left = self.expr(start, Ty::Flag, join(Box::new(left), Box::new(right)));
        }
        Some(left)
    }

    /// A list of nouns may have taken the word and the subject after it, as in "it is a unit or
    /// card is hurt". It gives them back if the next operand then reaches further.
    fn operand_before(
        &mut self,
        word: &str,
        operand: fn(&mut Self) -> Option<Expr>,
    ) -> Option<Expr> {
        let (start, limit) = (self.at, self.limit);
        let greedy = operand(self)?;
        let end = self.at;
        let is_over = matches!(
            self.peek(),
            None | Some(Tok::Word("and" | "or") | Tok::Symbol(")" | ","))
        );
        let cut = (start + 1..end).rfind(|&at| self.tokens[at].kind == Tok::Word(word));
        if let (Some(cut), false) = (cut, is_over) {
            self.retry()?;
            (self.at, self.limit) = (start, cut);
            let shorter = operand(self).filter(|_| self.at == cut);
            (self.at, self.limit) = (cut + 1, limit);
            if shorter.is_some() && operand(self).is_some() && self.at > end {
                self.at = cut;
                return shorter;
            }
        }
        self.at = end;
        Some(greedy)
    }

    fn clause(&mut self) -> Option<Expr> {
        let start = self.at;
        let is_denied = self.eat("not");
        let mut longest = self.longest();
        longest.consider(self, |parser| {
            let (call, is_denied) = parser.call(|phrase| phrase.role == Role::Condition)?;
            let holds = parser.expr(start, Ty::Flag, ExprKind::Call(call));
            Some(parser.denied_if(is_denied, holds))
        });
        longest.consider(self, Self::step_outcome);
        longest.consider(self, |parser| {
            parser.words("there is")?;
            parser.quantities(None)
        });
        longest.consider(self, Self::statement_about_value);
        if self.has_ahead("this") {
            longest.consider(self, |parser| {
                let times = parser.history(start, None)?;
                Some(parser.compare_with(start, times, Comparison::Greater, 0))
            });
        }
        longest.consider(self, Self::statement_about_group);
        let holds = longest.take(self)?;
        Some(self.denied_if(is_denied, holds))
    }

    pub(super) fn denied_if(&self, is_denied: bool, condition: Expr) -> Expr {
        match is_denied {
            true => Expr {
                site: condition.site,
                ..self.expr(0, Ty::Flag, ExprKind::Not(Box::new(condition)))
            },
            false => condition,
        }
    }

    pub(super) fn compare(&self, start: usize, left: Expr, how: Comparison, right: Expr) -> Expr {
        let kind = ExprKind::Compare(how, Box::new(left), Box::new(right));
        self.expr(start, Ty::Flag, kind)
    }

    fn compare_with(&self, start: usize, left: Expr, how: Comparison, constant: i64) -> Expr {
        let right = self.constant(start, left.ty, constant);
        self.compare(start, left, how, right)
    }

    fn step_outcome(&mut self) -> Option<Expr> {
        let start = self.at;
        let is_about_event = self.eat("cancelled");
        let has_failed = is_about_event
            || self.one_of(&[
                ("you do not", true),
                ("you cannot", true),
                ("you do", false),
                ("they do not", true),
                ("they cannot", true),
                ("they do", false),
            ])?;
        let nearer = match self.scope.sequel {
            _ if is_about_event => self.scope.last_announcement,
            Some((asked_for_failure, sequel)) if asked_for_failure == has_failed => Some(sequel),
            _ => None,
        };
        let Some(step) = nearer.or(self.scope.last_step) else {
            let message = "there is no step before this to ask about";
            let help = "`if you do` and `if you cannot` come right after a step.";
            return self.refuse(start, Code::NothingToReferTo, message, help);
        };
        let has_succeeded = self.expr(start, Ty::Flag, ExprKind::Succeeded(step));
        Some(self.denied_if(has_failed, has_succeeded))
    }

    fn statement_about_value(&mut self) -> Option<Expr> {
        let start = self.at;
        let subject = self.any_value()?;
        self.statement_about(start, subject)
    }

    /// "every player has …", "any unit is …", "no player has …". It counts those that fit, or for
    /// "every" those that do not.
    fn statement_about_group(&mut self) -> Option<Expr> {
        let start = self.at;
        let (is_about_all, how, mut group) = match self.peek()? {
            Tok::Word("every" | "each" | "all") => {
                (true, Comparison::Equal, self.selection(Use::Test)?)
            }
            Tok::Word("a" | "an" | "any" | "another") => {
                (false, Comparison::Greater, self.selection(Use::Test)?)
            }
            Tok::Word("no") => {
                self.skip();
                (false, Comparison::Equal, self.selection_after_no()?)
            }
            _ => return None,
        };
        // A further filter would change which ones a ranking or a pick takes.
        let is_whole = matches!(group.take, Take::Any | Take::All) && group.ranking.is_none();
        (is_whole && matches!(group.picker, Picker::InOrder)).then_some(())?;
        let member = Binding::candidate_of(&group);
        let holds = self.within(self.scope.about(member), |parser| {
            parser.statement_about(start, member.at(group.site))
        })?;
        (group.take, group.is_subject) = (Take::All, true);
        group
            .filters
            .push(Filter::Where(holds).denied_if(is_about_all));
        let count = self.count_of(start, group);
        Some(self.compare_with(start, count, how, 0))
    }

    pub(super) fn statement_about(&mut self, start: usize, subject: Expr) -> Option<Expr> {
        let mut longest = self.longest();
        if subject.ty == Ty::Flag {
            longest.consider(self, |_| Some(subject.clone()));
        }
        longest.consider(self, |parser| {
            let how = parser.comparison_symbol()?;
            let right = parser.value(subject.ty)?;
            let is_fit = subject.ty == Ty::Number || how == Comparison::Equal;
            (is_fit && !subject.ty.is_list())
                .then(|| parser.compare(start, subject.clone(), how, right))
        });
        longest.consider(self, |parser| {
            parser.words("is")?;
            let is_denied = parser.eat("not");
            let holds = parser.predicate(start, subject.clone())?;
            Some(parser.denied_if(is_denied, holds))
        });
        longest.consider(self, |parser| {
            let is_denied = parser.eat("does not");
            parser.any_of(&["has", "controls"])?;
            let holds = match subject.ty {
                Ty::Player => parser.holdings(start, &subject),
                Ty::Card | Ty::Design => parser.feature(start, subject.clone()),
                _ => None,
            }?;
            Some(parser.denied_if(is_denied, holds))
        });
        longest.take(self)
    }

    fn comparison_symbol(&mut self) -> Option<Comparison> {
        let symbols = [
            ("<=", Comparison::AtMost),
            (">=", Comparison::AtLeast),
            ("<", Comparison::Less),
            (">", Comparison::Greater),
            ("=", Comparison::Equal),
        ];
        let next = self.peek()?;
        let (_, how) = symbols.iter().find(|(s, _)| next == Tok::Symbol(s))?;
        self.at += 1;
        Some(*how)
    }

    /// "at least 3", "3 or more", "3"
    pub fn bound(&mut self, number: fn(&mut Self) -> Option<Expr>) -> Option<(Comparison, Expr)> {
        let before = self.comparison_symbol().or_else(|| {
            self.one_of(&[
                ("at least", Comparison::AtLeast),
                ("at most", Comparison::AtMost),
                ("above", Comparison::Greater),
                ("more than", Comparison::Greater),
                ("below", Comparison::Less),
                ("less than", Comparison::Less),
                ("fewer than", Comparison::Less),
                ("exactly", Comparison::Equal),
            ])
        });
        let value = number(self)?;
        let how = before.or_else(|| {
            self.one_of(&[
                ("or more", Comparison::AtLeast),
                ("or less", Comparison::AtMost),
                ("or fewer", Comparison::AtMost),
            ])
        });
        Some((how.unwrap_or(Comparison::Equal), value))
    }

    /// What follows "is".
    fn predicate(&mut self, start: usize, subject: Expr) -> Option<Expr> {
        if subject.ty == Ty::Number {
            let (how, right) = self.bound(|parser| parser.value(Ty::Number))?;
            return Some(self.compare(start, subject, how, right));
        }
        let is_collection = subject.ty.is_list() || matches!(subject.ty, Ty::Zone | Ty::Tags(_));
        if is_collection && self.eat("empty") {
            let size = match subject.ty {
                Ty::Tags(_) => subject,
                _ => self.expr(start, Ty::Number, ExprKind::Count(Box::new(subject))),
            };
            return Some(self.compare_with(start, size, Comparison::Equal, 0));
        }
        let mut longest = self.longest();
        let equality = |parser: &mut Self, is_wanted: fn(&Expr) -> bool| {
            let right = parser.value(subject.ty).filter(is_wanted)?;
            Some(parser.compare(start, subject.clone(), Comparison::Equal, right))
        };
        if !subject.ty.is_list() {
            longest.consider(self, |p| {
                equality(p, |r| !matches!(r.kind, ExprKind::Select(_)))
            });
        }
        if matches!(subject.ty, Ty::Card | Ty::Player | Ty::Design) {
            longest.consider(self, |parser| {
                let scope = parser.scope.without_antecedent(&subject);
                let selection = parser.within(scope, |parser| {
                    parser.selection_for(subject.ty, Use::Description(subject.ty))
                })?;
                let kind = ExprKind::Is(Box::new(subject.clone()), Box::new(selection));
                Some(parser.expr(start, Ty::Flag, kind))
            });
        }
        longest.take(self)
    }

    /// What follows "you have": cards, or "at least 3 gold".
    fn holdings(&mut self, start: usize, player: &Expr) -> Option<Expr> {
        let mut longest = self.longest();
        longest.consider(self, |parser| parser.quantities(Some(player)));
        longest.consider(self, |parser| parser.feature(start, player.clone()));
        longest.take(self)
    }

    /// "a "Owl" and no "Fox"", "at least 2 units"
    fn quantities(&mut self, player: Option<&Expr>) -> Option<Expr> {
        let start = self.at;
        let parts = self.separated("and", |parser| parser.quantity(player))?;
        (parts.into_iter()).reduce(|left, right| {
            self.expr(
                start,
                Ty::Flag,
                ExprKind::And(Box::new(left), Box::new(right)),
            )
        })
    }

    fn quantity(&mut self, player: Option<&Expr>) -> Option<Expr> {
        let start = self.at;
        let (how, wanted) = match self.attempt(|parser| parser.bound(Self::counter)) {
            Some(bound) => bound,
            None if self.eat("no") => (Comparison::Equal, self.constant(start, Ty::Number, 0)),
            None if matches!(self.peek()?, Tok::Word("a" | "an" | "another" | "any")) => {
                (Comparison::Greater, self.constant(start, Ty::Number, 0))
            }
            None => {
                self.expected("", "a");
                return None;
            }
        };
        let mut selection = self.selection(Use::Test)?;
        if matches!(selection.take, Take::Any) {
            selection.take = Take::All;
        }
        if let Some(player) = player.filter(|_| !matches!(selection.source, Source::Among(_))) {
            selection.filters.insert(0, Filter::Side(player.clone()));
        }
        let count = self.count_of(start, selection);
        Some(self.compare(start, count, how, wanted))
    }

    fn count_of(&mut self, start: usize, selection: Selection) -> Expr {
        let list = self.selection_expr(start, selection);
        self.expr(start, Ty::Number, ExprKind::Count(Box::new(list)))
    }

    /// What follows "with" or "has": "level 1", "at least 2 level", "thorns", "RED".
    pub(super) fn feature(&mut self, start: usize, subject: Expr) -> Option<Expr> {
        let holder = if subject.ty == Ty::Player {
            Ty::Player
        } else {
            Ty::Card
        };
        let belongs = |attribute: &Attribute| attribute.holder_type() == Some(holder);
        let read = |parser: &Self, id, reading: Option<Reading>| {
            let reading = reading.unwrap_or(Reading::Current);
            parser.attribute_expr(start, id, Some(subject.clone()), reading)
        };
        let mut longest = self.longest();
        longest.consider(self, |parser| {
            let reading = parser.one_of(&[("printed", Reading::Printed)]);
            let id = parser.attribute_name(belongs)?;
            let value = read(parser, id, reading);
            let bound = parser.attempt(|parser| match value.ty {
                Ty::Number => parser.bound(Self::factor),
                Ty::Flag => None,
                ty => Some((Comparison::Equal, parser.value(ty)?)),
            });
            Some(match bound {
                Some((how, right)) => parser.compare(start, value, how, right),
                None if value.ty == Ty::Flag => value,
                None => parser.compare_with(start, value, Comparison::Unequal, 0),
            })
        });
        longest.consider(self, |parser| {
            let bound = match parser.eat("no") {
                true => None,
                false => Some(parser.bound(Self::factor)?),
            };
            let id =
                parser.attribute_name(|a| belongs(a) && matches!(a.ty, Ty::Number | Ty::Flag))?;
            // "Left of" and "left to right" are other words.
            parser.attempt(|parser| {
                parser.words("left")?;
                (!matches!(parser.peek(), Some(Tok::Word("of" | "to")))).then_some(())
            });
            let attribute = parser.model.attribute(id);
            let none = match attribute.ty == Ty::Flag || attribute.has_floor_at_zero() {
                true => Comparison::Equal,
                false => Comparison::AtMost,
            };
            let (how, right) =
                bound.unwrap_or_else(|| (none, parser.constant(start, Ty::Number, 0)));
            Some(parser.compare(start, read(parser, id, None), how, right))
        });
        for (id, attribute) in self.model.attribute_ids() {
            if let (Ty::Tags(set), true) = (attribute.ty, belongs(attribute)) {
                longest.consider(self, |parser| {
                    let tags = parser.tags(set).filter(|&tags| tags != 0)?;
                    let wanted = parser.constant(start, attribute.ty, tags);
                    let lacking =
                        parser.compute(start, Operator::Without, wanted, read(parser, id, None));
                    Some(parser.compare_with(start, lacking, Comparison::Equal, 0))
                });
            }
        }
        longest.take(self)
    }
}
