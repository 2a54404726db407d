//! What a player chooses: a value, one of several modes, or whether to do a thing at all.

use evc_runtime::names::listed;

use super::grammar::infinitive;
use super::selection::Purpose;
use super::template::Said;
use super::writer::{Mention, Writer};
use crate::inflection::with_article;
use crate::model::*;

impl<'a> Writer<'a> {
    /// "choose a unit", if the value is one that somebody chooses.
    pub fn choice(&mut self, value: &'a Expr) -> Option<String> {
        let chooser = match &value.kind {
            ExprKind::ChosenNumber { chooser, .. } => chooser,
            ExprKind::PickedMember { chooser, .. } => chooser.as_ref()?,
            ExprKind::Select(selection) => match &selection.picker {
                Picker::Chosen(chooser) => chooser,
                _ => return None,
            },
            _ => return None,
        };
        let subject = self.value(chooser);
        let outer = std::mem::replace(&mut self.doer, Some(chooser).filter(|_| !subject.is_you()));
        let predicate = format!("chooses {}", self.chosen(value));
        self.doer = outer;
        Some(self.order(&Said {
            subject: Some(subject),
            predicate,
        }))
    }

    pub fn chosen(&mut self, value: &'a Expr) -> String {
        match &value.kind {
            ExprKind::ChosenNumber { low, high, .. } => self.number_range(low, high),
            ExprKind::PickedMember { set, .. } => {
                with_article(&self.model.name_sets[*set].name.text)
            }
            ExprKind::Select(selection) => self.selection(selection, Purpose::Choice).text,
            _ => self.value(value).text,
        }
    }

    pub fn modes(&mut self, chooser: &'a Expr, options: &'a [Mode]) -> String {
        let who = self.value(chooser);
        if let [yes, no] = options
            && (yes.name.as_str(), no.name.as_str()) == ("yes", "no")
        {
            let outer = std::mem::replace(&mut self.doer, Some(chooser).filter(|_| !who.is_you()));
            let deed = self.apart(&yes.body);
            self.doer = outer;
            let deed = match deed.strip_prefix(&format!("{} ", who.text)) {
                Some(own) => infinitive(own),
                None => deed,
            };
            let text = format!("{} may {deed}", who.text);
            self.is_after_other_player = false;
            let they = if who.is_you() { "you" } else { "they" };
            return match no.body.as_slice() {
                [] => text,
                steps => format!("{text}. If {they} do not, {}", self.apart(steps)),
            };
        }
        let told = options.iter().map(|mode| {
            self.is_after_other_player = !who.is_you();
            let subjects = mode.subjects.as_ref().map(|(local, list)| {
                let each = self.each(list).replacen("each", "one", 1);
                self.mention(list.ty.item(), Mention::Local(*local));
                format!("choose {each} and ")
            });
            let deed = self
                .in_passing(|writer| writer.in_line(&mode.body))
                .replace("; then ", " and ");
            let condition = mode
                .condition
                .as_ref()
                .map(|holds| format!(" (if {})", self.condition(holds, false)));
            format!(
                "{}{deed}{}",
                subjects.unwrap_or_default(),
                condition.unwrap_or_default()
            )
        });
        let told: Vec<String> = told.collect();
        let choose = Said {
            subject: Some(who),
            predicate: "chooses one".into(),
        };
        format!(
            "{}: {}",
            choose.order(),
            if told.len() == 2 {
                told.join("; or ")
            } else {
                listed(&told, "or")
            }
        )
    }
}
