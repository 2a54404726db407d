//! Values, as noun phrases.

use evc_bytecode::{AttributeId, Comparison, Operator};
use evc_model::*;
use evc_terms::inflection::{participle, with_article};
use evc_terms::names::listed;

use super::grammar::{Words, say_ending_once};
use super::selection::Purpose;
use super::writer::{Mention, Writer};

impl<'a> Writer<'a> {
    pub fn value(&mut self, expr: &'a Expr) -> Words {
        match &expr.kind {
            ExprKind::Constant(value) => Words::one(self.constant(expr.ty, *value)),
            ExprKind::This => self.this(),
            ExprKind::You => Words::several("you"),
            ExprKind::Enemy if self.has_one_opponent() => Words::one("your opponent"),
            ExprKind::Enemy => Words::one("the next player"),
            ExprKind::Local(local) => self.local(*local, expr),
            ExprKind::Attribute {
                attribute,
                of,
                reading,
            } => {
                let name = self.attribute_name(*attribute, *reading);
                Words::one(match of {
                    // A letter such as X stands for itself.
                    _ if name.len() == 1 => name,
                    Some(of) => self.value(of).owning(&name),
                    None => format!("the {name}"),
                })
            }
            ExprKind::Zone { zone, player } => {
                Words::one(self.zones([*zone].into_iter().collect(), player.as_deref()))
            }
            ExprKind::Select(selection) => self.selection(selection, Purpose::Target),
            ExprKind::Joined(parts) => {
                let mut parts: Vec<String> =
                    parts.iter().map(|part| self.value(part).text).collect();
                say_ending_once(&mut parts, |last| last.find(" from "));
                self.mention(expr.ty, Mention::Other);
                Words::several(listed(&parts, "and"))
            }
            ExprKind::Call(call) if expr.ty != Ty::Flag => self.value_call(call),
            ExprKind::Compute(operator, left, right) => {
                Words::one(self.arithmetic(*operator, left, right))
            }
            ExprKind::ForEach { amount, .. } => {
                Words::one(self.value(amount).text + &self.multiplier(expr))
            }
            ExprKind::Count(list) => Words::one(self.count(list)),
            ExprKind::Fold {
                operator,
                value,
                list,
                ..
            } => Words::one(self.fold(*operator, value, list)),
            ExprKind::History(history) => {
                let event = self.past_event(history);
                Words::one(match history.summed {
                    Some(part) => {
                        let name = &self.model.phrase(history.pattern.event).holes[part]
                            .name
                            .text;
                        format!("the total {name} that {event}")
                    }
                    None => format!("the number of times {event}"),
                })
            }
            ExprKind::ChosenNumber { low, high, chooser } => {
                let range = self.number_range(low, high);
                Words::one(format!(
                    "{range} that {}",
                    self.value(chooser).does("chooses")
                ))
            }
            ExprKind::PickedMember { set, chooser } => {
                let name = &self.model.name_sets[*set].name.text;
                Words::one(match chooser.as_ref().map(|chooser| self.value(chooser)) {
                    Some(who) if who.is_you() => format!("{} of your choice", with_article(name)),
                    Some(who) => format!("{} that {}", with_article(name), who.does("chooses")),
                    None => format!("a random {name}"),
                })
            }
            ExprKind::Steps(steps) => Words::one(self.in_line(steps)),
            _ => Words::one(format!("whether {}", self.condition(expr, false))),
        }
    }

    pub fn number_range(&mut self, low: &'a Expr, high: &'a Expr) -> String {
        format!(
            "a number from {} to {}",
            self.value(low).text,
            self.value(high).text
        )
    }

    fn constant(&mut self, ty: Ty, value: i64) -> String {
        match (ty, usize::try_from(value.saturating_sub(1))) {
            (Ty::Number, _) => self.number(value),
            (Ty::Flag, _) => (if value == 0 { "no" } else { "yes" }).into(),
            (Ty::Tags(_), _) => self.tags(ty, value, "and"),
            (Ty::Choice(set), Ok(index)) => self.model.name_sets[set].members[index].text.clone(),
            (Ty::Design, Ok(index)) => {
                let noun = self.apposition.take().map(|noun| format!(" {noun}"));
                self.model.cards[index].name.text.clone() + &noun.unwrap_or_default()
            }
            _ => "nothing".into(),
        }
    }

    fn local(&mut self, local: LocalId, expr: &'a Expr) -> Words {
        if let Some((_, value)) = self.postponed.take_if(|(postponed, _)| *postponed == local) {
            let words = self.value(value);
            self.mention(expr.ty, Mention::Local(local));
            return words;
        }
        if let Some(&meaning) = self.aliases.get(&local) {
            if self.doer.is_some_and(|doer| self.is_same(doer, meaning)) {
                return Words::several("them");
            }
            return self.value(meaning);
        }
        if self.parameter == Some(local) {
            return Words::one("{}");
        }
        let mention = Mention::Local(local);
        let name = self.names.get(&local).copied();
        let is_latest = match expr.ty {
            Ty::Card | Ty::Design => {
                std::mem::replace(&mut self.it, mention) == mention
                    && !std::mem::take(&mut self.has_named_itself)
            }
            Ty::Number => self.that_many == mention && name.is_none(),
            ty if ty.is_list() => std::mem::replace(&mut self.them, mention) == mention,
            _ => false,
        };
        let is_latest = is_latest && !self.needed_names.contains(&local);
        let noun = |is_plural| self.kinds(expr.kinds, is_plural);
        let is_general = |name: &str| matches!(name, "card" | "target" | "who");
        let text = match (expr.ty, is_latest, name.filter(|name| !is_general(name))) {
            (Ty::Number, true, _) => "that many".into(),
            (ty, true, _) => (if ty.is_list() { "them" } else { "it" }).into(),
            (Ty::Player, ..) => "that player".into(),
            (.., Some(name)) => {
                self.needed_names.insert(local);
                format!("the {}", name.replace(['-', '_'], " "))
            }
            (Ty::Number, ..) => "that number".into(),
            (Ty::Choice(set), ..) => format!("that {}", self.model.name_sets[set].name.text),
            (Ty::Players, ..) => "those players".into(),
            (ty, ..) if ty.is_list() => format!("those {}", noun(true)),
            _ => format!("that {}", noun(false)),
        };
        Words {
            text,
            is_plural: expr.ty.is_list(),
        }
    }

    /// Whether two expressions are certain to mean the same card or player.
    pub fn is_same(&self, one: &Expr, other: &Expr) -> bool {
        let (one, other) = (self.meaning(one), self.meaning(other));
        match (&one.kind, &other.kind) {
            (ExprKind::Local(one), ExprKind::Local(other)) => one == other,
            (ExprKind::This, ExprKind::This)
            | (ExprKind::You, ExprKind::You)
            | (ExprKind::Enemy, ExprKind::Enemy) => true,
            _ => one.site == other.site,
        }
    }

    pub fn meaning<'e>(&'e self, expr: &'e Expr) -> &'e Expr {
        match expr.kind {
            ExprKind::Local(local) => match self.aliases.get(&local) {
                Some(meaning) => self.meaning(meaning),
                None => expr,
            },
            _ => expr,
        }
    }

    pub fn attribute_name(&self, id: AttributeId, reading: Reading) -> String {
        let attribute = self.model.attribute(id);
        let own_words = attribute
            .reads
            .as_ref()
            .filter(|words| !words.contains('{') && !attribute.is_keyword());
        let name = own_words.unwrap_or(&attribute.title);
        match reading {
            Reading::Current => name.clone(),
            Reading::Stored => format!("unmodified {name}"),
            Reading::Printed if attribute.holder_type() == Some(Ty::Card) => {
                format!("printed {name}")
            }
            Reading::Printed => format!("starting {name}"),
            Reading::Last => format!("last {name}"),
        }
    }

    fn value_call(&mut self, call: &'a Call) -> Words {
        let phrase = self.model.phrase(call.phrase);
        if let ([Some(owner)], Some(thing)) =
            (&call.arguments[..], phrase.reads.split_once(" of {"))
            && phrase.reads.ends_with('}')
        {
            return Words::one(self.value(owner).owning(thing.0));
        }
        let text = self.call(call).statement();
        let has_determiner = ["a ", "an ", "the ", "your "]
            .iter()
            .any(|word| text.starts_with(word));
        Words::one(if has_determiner {
            text
        } else {
            format!("the {text}")
        })
    }

    fn arithmetic(&mut self, operator: Operator, left: &'a Expr, right: &'a Expr) -> String {
        let mut operand = |expr: &'a Expr, is_right: bool| {
            let text = self.value(expr).text;
            let is_loose = matches!(
                expr.kind,
                ExprKind::Compute(Operator::Add | Operator::Subtract, ..)
            );
            let is_tight = matches!(operator, Operator::Multiply | Operator::Divide);
            let is_inner_product =
                is_tight && is_right && matches!(expr.kind, ExprKind::Compute(..));
            if (is_loose && (is_tight || is_right)) || is_inner_product {
                format!("({text})")
            } else {
                text
            }
        };
        match (left.constant(), operator) {
            (Some(2), Operator::Multiply) => {
                operand(left, false);
                return format!("twice {}", operand(right, true));
            }
            (Some(-1), Operator::Multiply) => return format!("minus {}", operand(right, true)),
            _ => {}
        }
        let (left, right) = (operand(left, false), operand(right, true));
        match operator {
            Operator::Multiply if left == right => {
                format!(
                    "the square of {}",
                    left.replace("that many", "their number")
                )
            }
            Operator::Multiply => format!("{left} times {right}"),
            Operator::Divide => format!("{left} divided by {right}"),
            Operator::Subtract => format!("{left} minus {right}"),
            _ => format!("{left} plus {right}"),
        }
    }

    /// " for each of your units (at most +3)", or nothing if the amount is not multiplied.
    pub fn multiplier(&mut self, amount: &'a Expr) -> String {
        let ExprKind::ForEach { amount, list, cap } = &amount.kind else {
            return String::new();
        };
        let each = self.in_passing(|writer| writer.each(list));
        let cap = cap.as_ref().map(|cap| {
            let sign = if amount.constant().is_some_and(|amount| amount < 0) {
                "-"
            } else {
                "+"
            };
            let cap = self.measuring("at most", |writer| writer.value(cap).text);
            format!(" (at most {sign}{})", cap.trim_start_matches('-'))
        });
        format!(" for {each}{}", cap.unwrap_or_default())
    }

    /// "each unit in your hand", "each of them"
    pub fn each(&mut self, list: &'a Expr) -> String {
        match &list.kind {
            ExprKind::Select(selection) => match (&selection.source, &selection.filters[..]) {
                (Source::Among(inner), []) if selection.is_a_test() && inner.ty != Ty::Zone => {
                    self.each(inner)
                }
                _ if selection.is_a_test() || matches!(selection.take, Take::All) => {
                    self.selection(selection, Purpose::Counted).text
                }
                _ => format!(
                    "each of {}",
                    self.selection(selection, Purpose::Counted).text
                ),
            },
            ExprKind::Zone { .. } => format!("each card in {}", self.value(list).text),
            ExprKind::Local(local) if self.verbs.contains_key(local) => {
                format!(
                    "each {} {} this way",
                    self.kinds(list.kinds, false),
                    participle(&self.verbs[local])
                )
            }
            _ => format!("each of {}", self.value(list).text),
        }
    }

    /// "your units", "the cards in your hand"
    fn all(&mut self, list: &'a Expr) -> String {
        self.in_passing(|writer| match &list.kind {
            ExprKind::Select(selection) => writer.selection(selection, Purpose::All).text,
            ExprKind::Zone { .. } => format!("cards in {}", writer.value(list).text),
            _ => writer.value(list).text,
        })
    }

    fn count(&mut self, list: &'a Expr) -> String {
        match list.kind {
            ExprKind::Local(local) if self.that_many == Mention::Local(local) => "that many".into(),
            _ => format!("the number of {}", self.all(list)),
        }
    }

    fn fold(&mut self, operator: Operator, value: &'a Expr, list: &'a Expr) -> String {
        let ExprKind::Attribute {
            attribute, reading, ..
        } = value.kind
        else {
            return String::new();
        };
        let how = match operator {
            Operator::Most => "highest",
            Operator::Least => "lowest",
            Operator::Intersection => "shared",
            Operator::Union => "combined",
            _ => "total",
        };
        let name = self.attribute_name(attribute, reading);
        match self.all(list).as_str() {
            "them" => format!("their {how} {name}"),
            all => format!("the {how} {name} of {all}"),
        }
    }

    /// "2", "2 or less", "more than its Level"
    pub fn bound(&mut self, how: Comparison, number: &'a Expr) -> String {
        let words = self.value(number).text;
        match (how, number.constant()) {
            (Comparison::AtMost, Some(_)) => format!("{words} or less"),
            (Comparison::AtLeast, Some(_)) => format!("{words} or more"),
            (Comparison::AtMost, _) => format!("at most {words}"),
            (Comparison::AtLeast, _) => format!("at least {words}"),
            (Comparison::Less, _) => format!("less than {words}"),
            (Comparison::Greater, _) => format!("more than {words}"),
            (Comparison::Unequal, _) => format!("not {words}"),
            _ => words,
        }
    }
}
