//! `evc doc`: lists a game's words.

use std::collections::BTreeMap;

use evc_assist::{Category, Entry, Example, Index};
use evc_player::printable;
use evc_terms::{inflection, names};
use serde_json::{Value, json};

use crate::Outcome;
use crate::failure::{Failure, Status};
use crate::game::{GameOption, report_errors};
use crate::output::{self, QUIET, STRONG, paint};

/// List a game's words, each with its comment and a card that uses it
#[derive(clap::Args, Debug)]
#[command(
    after_help = "Examples:\n  evc doc\n  evc doc destroy --game evil-cards\n  evc doc --all --json"
)]
pub struct Doc {
    /// Only what has these words in it
    words: Vec<String>,

    #[command(flatten)]
    game: GameOption,

    /// Also the verbs and values that every game has
    #[arg(long)]
    all: bool,

    /// List the wordings of generated text that a style can replace
    #[arg(long)]
    wordings: bool,
    /// Print an array, with an object for each word
    #[arg(long)]
    json: bool,
}

struct Word {
    category: Category,
    entry: Entry,
    example: Option<Example>,
}

impl Doc {
    pub fn run(&self) -> Outcome {
        let game = self.game.place()?.compile(evc_driver::Tests::None)?;
        let status = Status::findings_if(game.rules().is_none() && report_errors(&game) > 0);
        if self.wordings {
            self.list_wordings(&game);
            return Ok(status);
        }
        let words = self.wanted(&Index::of(&game))?;
        match self.json {
            true => output::json(&words.iter().map(Word::to_json).collect()),
            false => print(&words),
        }
        Ok(status)
    }

    fn list_wordings(&self, game: &evc_driver::Compilation) {
        let query = names::key(&self.words.join(" "));
        let mut wordings = game.wordings();
        wordings.retain(|wording| names::key(wording).contains(&query));
        match self.json {
            true => output::json(&json!(wordings)),
            false => wordings
                .iter()
                .for_each(|wording| output::line(printable(&evc_assist::quoted(wording)))),
        }
    }

    /// A search also looks among the words that every game has.
    fn wanted(&self, index: &Index) -> Result<Vec<Word>, Failure> {
        let query = names::key(&self.words.join(" "));
        let definitions = index.definitions().iter().zip(index.examples()).enumerate();
        let words = definitions.filter_map(|(at, (definition, example))| {
            let is_listed = !matches!(
                definition.category,
                Category::Card | Category::Local | Category::Set
            );
            let is_wanted =
                self.all || !query.is_empty() || !index.is_kernel(at) || example.is_some();
            (is_listed && is_wanted).then(|| Word {
                category: definition.category,
                entry: index.entry(at),
                example,
            })
        });
        let (found, others): (Vec<Word>, _) =
            words.partition(|word| names::key(&word.entry.form).contains(&query));
        if found.is_empty() && !query.is_empty() {
            let known = others
                .iter()
                .flat_map(|word| word.entry.form.split([' ', '/']));
            return Err(Failure::wrong_call(names::unknown("word", &query, known)));
        }
        Ok(found)
    }
}

impl Word {
    fn to_json(&self) -> Value {
        let example = self.example.as_ref();
        json!({
            "category": self.category.name(),
            "form": self.entry.form,
            "comment": self.entry.comment,
            "card": example.map(|example| &example.card),
            "example": example.map(|example| &example.row),
        })
    }
}

fn print(words: &[Word]) {
    let mut sections: BTreeMap<Category, Vec<&Word>> = BTreeMap::new();
    for word in words {
        sections.entry(word.category).or_default().push(word);
    }
    for (place, (category, words)) in sections.into_iter().enumerate() {
        let gap = if place == 0 { "" } else { "\n" };
        let heading = inflection::plural(&names::capitalised(category.name()));
        output::line(format!("{gap}{}", paint(STRONG, &heading)));
        for Word { entry, example, .. } in words {
            output::line(format!("  {}", printable(&entry.form)));
            if !entry.comment.is_empty() {
                output::line(format!("      {}", printable(&entry.comment)));
            }
            if let Some(Example { card, row, .. }) = example {
                output::line(format!(
                    "      {}",
                    paint(QUIET, &format!("\"{card}\": {row}"))
                ));
            }
        }
    }
}
