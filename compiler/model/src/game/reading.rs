//! How a phrase reads when the rules give no words for it.

use super::*;

impl Phrase {
    pub fn has_own_reading(&self) -> bool {
        self.wordings.is_empty() || self.reads.replace('{', "(").replace('}', ")") != self.name
    }

    /// Its own words, with a slot for each hole that is given. Of the words that may be left out,
    /// it keeps those that say what a number counts.
    pub fn plain_reading(&self, is_given: &dyn Fn(usize) -> bool) -> String {
        let is_needed =
            |hole: usize| is_given(hole) || self.wordings[0].first() == Some(&Part::Hole(hole));
        let misfit = |parts: &&Vec<Part>| {
            (0..self.holes.len())
                .filter(|&hole| parts.contains(&Part::Hole(hole)) != is_needed(hole))
                .count()
        };
        let fewest = self.wordings.iter().map(|parts| misfit(&parts)).min();
        let is_number =
            |part: &Part| matches!(part, Part::Hole(hole) if self.holes[*hole].ty == Ty::Number);
        let nouns = |parts: &[Part]| parts.windows(2).filter(|pair| is_number(&pair[0])).count();
        let fitting = self
            .wordings
            .iter()
            .filter(|parts| Some(misfit(parts)) == fewest);
        let best = fitting.min_by_key(|parts| (std::cmp::Reverse(nouns(parts)), parts.len()));
        let mut words: Vec<String> = Vec::new();
        let mut previous = None;
        for part in best.into_iter().flatten() {
            match (part, words.last_mut()) {
                (Part::Word(word), Some(slot))
                    if self.role == Role::Verb
                        && previous.is_some_and(is_number)
                        && word[0].ends_with('s') =>
                {
                    *slot = slot.replace(
                        '}',
                        &format!(" {}}}", evc_terms::inflection::singular(&word[0])),
                    );
                }
                (Part::Hole(hole), Some(before)) if self.holes[*hole].ty == Ty::Steps => {
                    *before += &format!(": {{{}}}", self.holes[*hole].name.text);
                }
                (Part::Word(word), _) => words.push(word[0].clone()),
                (Part::Hole(hole), _) => words.push(format!("{{{}}}", self.holes[*hole].name.text)),
            }
            previous = Some(part);
        }
        words.join(" ").replace(" 's", "'s")
    }

    /// The last form that the rules give for a word, as in `plays/played`.
    pub fn past_of<'w>(&'w self, verb: &'w str) -> Option<&'w str> {
        self.wordings.iter().flatten().find_map(|part| match part {
            Part::Word(forms) if forms.len() > 1 && forms[0] == verb => {
                forms.last().map(String::as_str)
            }
            _ => None,
        })
    }
}
