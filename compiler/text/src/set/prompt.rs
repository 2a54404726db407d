//! Prompts, and the captions of their options.

use evc_terms::names::capitalised;

use super::{English, only_if, spaced};
use crate::plan::{Caption, Prompt};
use crate::voice::{Filler, Part, Template};

impl English<'_> {
    pub fn prompt(self, prompt: &Prompt<'_>) -> String {
        let on_one_line = |words: &&str| spaced(words.split_whitespace());
        capitalised(&match prompt {
            Prompt::Phase(phase) => format!("{} phase", self.model.phases[*phase].name.text),
            Prompt::Which(hole) => format!("which {hole}?"),
            Prompt::Written(words) => on_one_line(words),
            Prompt::Offer(steps) => Vec::from_iter(steps.iter().map(on_one_line)).join("; ") + "?",
        })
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
