//! A style's own wordings, each matched with the idiom that it replaces.

use evc_model::{Code, Diagnostic, Kinds, Model, Rewording, Ty, slot_hole};
use evc_terms::names;

use super::{Filler, Idiom, Part, Template};

/// How a game says an idiom.
#[derive(Clone, Debug)]
pub struct Form {
    pub idiom: Idiom,
    pub template: Template,
    /// The names of the template's holes. For a phrase they are the phrase's own.
    pub holes: Vec<String>,
    pub kinds: Kinds,
    pub is_a_line: bool,
    pub is_last: bool,
}

/// In the order of the style. A line that has a mistake is reported, and left out.
pub(super) fn forms(model: &Model, problems: &mut Vec<Diagnostic>) -> Vec<Form> {
    if model.style.rewordings.is_empty() {
        return Vec::new();
    }
    let (idioms, mut forms) = (Idiom::all(model), Vec::new());
    for line in &model.style.rewordings {
        let mut meant = (idioms.iter())
            .filter(|(_, usual)| usual.eq_ignore_ascii_case(&line.usual))
            .peekable();
        if meant.peek().is_none() {
            problems.push(unknown(line, &idioms));
        }
        for &(idiom, _) in meant {
            match Form::of(model, idiom, line) {
                Ok(form) => forms.push(form),
                Err(message) => {
                    problems.push(Diagnostic::error(Code::BadTemplate, line.own_site, message))
                }
            }
        }
    }
    problems.extend(
        model
            .style
            .rewordings
            .iter()
            .filter_map(|line| taken(line, &idioms, &forms)),
    );
    problems.dedup();
    forms
}

/// A line may not take the words of an event that keeps them.
fn taken(line: &Rewording, idioms: &[(Idiom, String)], forms: &[Form]) -> Option<Diagnostic> {
    let own = line.own.replace(['(', ')'], "");
    let is_reworded = |idiom: Idiom| {
        let covers = |form: &Form| form.idiom == idiom && form.kinds & line.kinds == line.kinds;
        forms.iter().any(covers)
    };
    let (_, usual) = idioms.iter().find(|(idiom, usual)| {
        matches!(idiom, Idiom::Trigger(_))
            && usual.eq_ignore_ascii_case(&own)
            && !is_reworded(*idiom)
    })?;
    let message =
        "another event has these words, so two cards that play differently would read the same";
    let error = Diagnostic::error(Code::BadTemplate, line.own_site, message);
    Some(error.help(format!(
        "Give that one other words too: `write \"…\" for \"{usual}\"`."
    )))
}

impl Form {
    pub fn has_hole(&self, name: &str) -> bool {
        let is_it = |part: &&Part| matches!(part, Part::Slot(gap) if matches!(gap.filler, Filler::Hole(hole, _) if self.holes[hole] == name));
        self.template.said(&|_| true).iter().any(is_it)
    }

    fn of(model: &Model, idiom: Idiom, line: &Rewording) -> Result<Self, String> {
        let (usual, own) = (holes_in(&line.usual), holes_in(&line.own));
        let holes: Vec<(String, Ty)> = match idiom {
            Idiom::Phrase(id) | Idiom::Order(id) | Idiom::Trigger(id) => {
                let holes = model.phrase(id).holes.iter();
                holes
                    .map(|hole| (hole.name.text.clone(), hole.ty))
                    .collect()
            }
            _ => {
                let holes = usual.iter().cloned().chain(idiom.further_holes(model));
                holes.map(|hole| (hole, Ty::Card)).collect()
            }
        };
        let index_of = |name: &str| {
            holes
                .iter()
                .position(|(hole, _)| hole.eq_ignore_ascii_case(name))
        };
        if line.own.matches('{').count() != own.len() {
            return Err("this has a `{` that is not closed".to_owned());
        }
        if let Some(name) = own
            .iter()
            .find(|name| index_of(name).is_none() && *name != "this")
        {
            return Err(names::unknown(
                "hole",
                name,
                holes.iter().map(|(hole, _)| &**hole),
            ));
        }
        if let Some(name) = usual
            .iter()
            .find(|name| !own.contains(name) && !idiom.can_drop(name))
        {
            return Err(format!(
                "this leaves out `{{{name}}}`, so different cards would read the same"
            ));
        }
        let filler =
            |name: &str| index_of(name).map_or(Filler::Unknown, |at| Filler::Hole(at, holes[at].1));
        Ok(Self {
            idiom,
            template: Template::with_options(&line.own, &filler),
            holes: holes.into_iter().map(|(name, _)| name).collect(),
            kinds: line.kinds,
            is_a_line: line.is_a_line,
            is_last: line.is_last,
        })
    }
}

fn holes_in(template: &str) -> Vec<String> {
    let slots = template
        .split('{')
        .skip(1)
        .filter_map(|rest| rest.split_once('}'));
    slots
        .map(|(slot, _)| slot_hole(slot).to_lowercase())
        .collect()
}

fn unknown(line: &Rewording, idioms: &[(Idiom, String)]) -> Diagnostic {
    let wanted = line.usual.to_lowercase();
    let distance = |usual: &&String| strsim::osa_distance(&usual.to_lowercase(), &wanted);
    let nearest = idioms.iter().map(|(_, usual)| usual).min_by_key(distance);
    let nearest = nearest.filter(|usual| distance(usual) * 2 <= wanted.len());
    Diagnostic::error(
        Code::BadTemplate,
        line.usual_site,
        "no generated text has this wording",
    )
    .suggest(nearest.map(|usual| format!("\"{usual}\"")))
    .help("After `for` stands the usual wording, with its holes. `evc doc --wordings` lists them.")
}
