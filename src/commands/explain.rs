//! `evc explain`: the manual pages of the codes that `evc check` reports.

use evc_driver::{LintLevel, Page, Tests};
use evc_player::printable;
use evc_terms::names;

use crate::Outcome;
use crate::failure::{Failure, Status};
use crate::game::GameOption;
use crate::output::{self, STRONG, paint};

/// Explain a code that `evc check` reports, or list them all
#[derive(clap::Args, Debug)]
#[command(after_help = "Examples:\n  evc explain\n  evc explain plural\n  \
                  evc explain fortress-term --game evil-cards")]
pub struct Explain {
    /// As it stands in brackets after `warning` or `error`
    code: Option<String>,

    #[command(flatten)]
    game: GameOption,
}

impl Explain {
    pub fn run(&self) -> Outcome {
        let compilation = self.game.place()?.compile(Tests::None)?;
        let pages = compilation.pages();
        let Some(code) = &self.code else {
            list("Rules for card text", pages, true);
            output::line("");
            list("The compiler's codes", pages, false);
            return Ok(Status::Well);
        };
        let code = code.trim_matches(['[', ']']).to_lowercase();
        let page = Page::find(pages, &code).ok_or_else(|| {
            let problem = names::unknown("code", &code, pages.iter().map(|p| p.code.as_str()));
            Failure::wrong_call(format!("{problem}\n`evc explain` lists the codes."))
        })?;
        output::line(format!("{} ({})\n", paint(STRONG, &code), level(page)));
        output::line(printable(&page.text));
        Ok(Status::Well)
    }
}

fn list(heading: &str, pages: &[Page], is_for_text: bool) {
    output::line(paint(STRONG, heading));
    let width = pages.iter().map(|page| page.code.len()).max().unwrap_or(0);
    for page in pages.iter().filter(|page| page.is_for_text == is_for_text) {
        let (code, level, summary) = (&page.code, level(page), page.summary());
        let row = format!("  {code:width$}  {level:5}  {summary}");
        output::line(printable(&row));
    }
}

fn level(page: &Page) -> &'static str {
    page.level.map_or("error", LintLevel::name)
}
