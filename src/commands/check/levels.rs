//! `--allow`, `--warn` and `--deny`.

use evc_driver::{LintLevel, Page};
use evc_terms::names;

use crate::failure::Failure;

const ALL_WARNINGS: &str = "warnings";

#[derive(clap::Args, Debug)]
#[group(skip)]
pub struct Levels {
    /// Say nothing of a rule; `evc explain` lists the codes
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<String>,

    /// Warn of a rule, also of one that is off
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    warn: Vec<String>,

    /// Make a rule an error; `--deny warnings` fails on any warning
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    deny: Vec<String>,
}

impl Levels {
    /// Of two levels for one code, the stricter comes last and so counts.
    pub fn chosen(&self) -> Vec<(String, LintLevel)> {
        let flags = [
            (&self.allow, LintLevel::Allow),
            (&self.warn, LintLevel::Warn),
            (&self.deny, LintLevel::Deny),
        ];
        let each = (flags.into_iter())
            .flat_map(|(codes, level)| codes.iter().map(move |code| (code.clone(), level)));
        each.filter(|(code, level)| code != ALL_WARNINGS || *level != LintLevel::Deny)
            .collect()
    }

    pub fn denies_warnings(&self) -> bool {
        self.deny.iter().any(|code| code == ALL_WARNINGS)
    }

    /// A code must be known to one of the games that were checked.
    pub fn refuse_unknown(&self, pages: &[Page]) -> Result<(), Failure> {
        let warnings = pages.iter().filter(|page| page.level.is_some());
        let known: Vec<&str> = warnings.map(|page| page.code.as_str()).collect();
        let mut codes = self.chosen().into_iter().map(|(code, _)| code);
        let Some(code) = codes.find(|code| !known.contains(&code.as_str())) else {
            return Ok(());
        };
        let problem = if code == ALL_WARNINGS {
            format!("`{code}` goes with `--deny` only")
        } else if pages.iter().any(|page| page.code == code) {
            format!("`{code}` is always an error")
        } else {
            names::unknown("rule", &code, known.into_iter().chain([ALL_WARNINGS]))
        };
        let message = format!("{problem}\n`evc explain` lists the rules.");
        Err(Failure::wrong_call(message))
    }
}
