//! What a player chooses: a value, one of several modes, or whether to do a thing at all.

use evc_model::*;
use evc_terms::inflection::with_article;
use evc_terms::names::listed;

use super::selection::Purpose;
use super::step::has_inner_steps;
use super::template::Said;
use super::writer::{Mention, Writer};

impl<'a> Writer<'a> {
    /// "choose a unit", if the value is one that somebody chooses.
    pub fn choice(&mut self, value: &'a Expr) -> Option<String> {
        let chooser = value.chooser()?;
        self.note_chooser(chooser);
        let subject = self.value(chooser);
        let outer = std::mem::replace(&mut self.doer, Some(chooser).filter(|_| !subject.is_you()));
        let predicate = format!("chooses {}", self.chosen(value));
        self.doer = outer;
        Some(self.order(&Said {
            subject: Some(subject),
            predicate,
        }))
    }

    fn note_chooser(&mut self, chooser: &'a Expr) {
        let local = LocalId::chooser(chooser.site);
        if !chooser.is_local(local) {
            self.aliases.insert(local, chooser);
        }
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
        self.note_chooser(chooser);
        if let Some((yes, no)) = as_offer(options) {
            let outer = std::mem::replace(&mut self.doer, Some(chooser).filter(|_| !who.is_you()));
            let asked = Some(who.text.clone()).filter(|_| !who.is_you());
            let outer_asked = std::mem::replace(&mut self.asked, asked);
            self.is_after_may = true;
            let deed = self.apart(&yes.body);
            (self.doer, self.asked) = (outer, outer_asked);
            let has_inner_steps = yes.body.first().is_some_and(has_inner_steps);
            let lead = if has_inner_steps && !who.is_you() {
                "do this: "
            } else {
                ""
            };
            let text = format!("{} may {lead}{deed}", who.as_subject());
            self.is_after_other_player = !who.is_you();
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
