//! Prompts, and the captions of their options.

use evc_terms::inflection::with_article;
use evc_terms::markup;
use evc_terms::names::capitalised;

use super::{English, only_if, spaced};
use crate::plan::{Caption, Prompt};
use crate::voice::{Filler, Part, Template};

impl English<'_> {
    pub fn prompt(self, prompt: &Prompt<'_>) -> String {
        let words = match prompt {
            Prompt::Phase(phase) => format!("{} phase", self.model.phases[*phase].name.text),
            Prompt::Which(hole) => format!("which {hole}?"),
            Prompt::Written(words) => return capitalised(&spaced(words.split_whitespace())),
            Prompt::Offer(steps) if steps.is_empty() => "do it?".into(),
            Prompt::Offer(steps) => self.bound_steps(steps) + "?",
            Prompt::Order(order) => self.statement(order),
            Prompt::Modes(None) => "choose one".into(),
            Prompt::Modes(Some(count)) => format!("choose {} of these", self.count(count)),
            Prompt::Some(noun) => format!("choose {}", with_article(noun)),
        };
        capitalised(&markup::plain(&words))
    }

    /// `{}` stands for the value of the option.
    pub fn caption(self, caption: &Caption<'_>) -> String {
        capitalised(&match caption {
            Caption::Action(action) => {
                let template = Template::of_caption(action);
                template.parts.iter().map(with_gaps).collect()
            }
            Caption::Value => "{}".into(),
            Caption::Named { name, has_value } => spaced([name, only_if(*has_value, "{}")]),
        })
    }
}

/// The later holes of an action are asked for one by one.
fn with_gaps(part: &Part) -> String {
    match part {
        Part::Word(word) => word.to_string(),
        Part::Slot(gap) => {
            let is_value = matches!(gap.filler, Filler::Hole(0, _));
            let words = [
                if is_value { "{}" } else { "…" },
                gap.noun.as_deref().unwrap_or(""),
            ];
            spaced(words) + only_if(gap.is_owner, "'s")
        }
        Part::Space | Part::Optional(_) => " ".into(),
    }
}
