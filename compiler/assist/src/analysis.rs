//! A compilation that goes on around broken cards.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use evc_driver::{Compilation, TestResult};
use evc_host::threads::with_full_stack;
use evc_lint::LintOptions;
use evc_load::{Files, Tests, load};
use evc_model::{Code, Diagnostic, Site, Sources};
use evc_story::{Extras, Wanted};
use evc_terms::names;
use evc_vm::{Card, Rules};

use super::Vocabulary;
use super::references::named_cards;
use super::stand_ins::{StandIn, StandIns, Substitute};

/// A stand-in may fail in its turn, or show up a mistake that the first one hid.
const MAX_ATTEMPTS: usize = 8;

pub struct Analysis {
    /// With the stand-ins.
    compilation: Compilation,
    diagnostics: Vec<Diagnostic>,
    stand_ins: StandIns,
    real_files: usize,
    vocabulary: Vocabulary,
}

#[derive(Clone, Debug)]
pub struct TestOutcome {
    pub result: TestResult,
    /// The names that the test quotes.
    pub cards: Vec<String>,
}

/// Finds the mistakes in a game, and compiles all the rest. A broken card plays as it did in the
/// `earlier` analysis, or else as a draft. A broken test is left out.
pub fn analyse(
    files: &dyn Files,
    path: &Path,
    tests: Tests,
    lints: &LintOptions,
    earlier: Option<&Analysis>,
) -> io::Result<Analysis> {
    analyse_with(files, path, (tests, Wanted::None), lints, earlier)
}

/// As [`analyse`], with the game's own tests, variants and campaign. The last two are checked only
/// while nothing else is broken.
pub fn analyse_whole(
    files: &dyn Files,
    path: &Path,
    lints: &LintOptions,
    earlier: Option<&Analysis>,
) -> io::Result<Analysis> {
    analyse_with(files, path, (Tests::Own, Wanted::Own), lints, earlier)
}

fn analyse_with(
    files: &dyn Files,
    path: &Path,
    (tests, wanted): (Tests, Wanted),
    lints: &LintOptions,
    earlier: Option<&Analysis>,
) -> io::Result<Analysis> {
    let mut written = load(files, path, tests)?;
    let extras = Extras::gather(files, path, &mut written, wanted);
    let mut compilation = with_full_stack(|| Compilation::with_extras(&written, extras, lints));
    let mut diagnostics = compilation.diagnostics().to_vec();
    let real_files = compilation.sources().files.len();
    let mut stand_ins = StandIns::default();
    for _ in 0..MAX_ATTEMPTS {
        let errors = compilation.diagnostics().iter().filter(|d| d.is_error());
        let last_good = |name: &str| earlier?.good_source(name);
        if compilation.rules().is_some()
            || !stand_ins.cover(errors, compilation.sources(), real_files, last_good)
        {
            break;
        }
        let mut loaded = written.clone();
        stand_ins.put_into(&mut loaded);
        compilation = with_full_stack(|| Compilation::new(&loaded, lints));
        let later = compilation.diagnostics().iter();
        let real = later.filter(|d| is_real(d, &stand_ins, real_files));
        diagnostics.extend(real.cloned());
    }
    diagnostics.sort_by(|a, b| (a.site, &a.message).cmp(&(b.site, &b.message)));
    diagnostics.dedup_by(|a, b| (a.site, &a.message) == (b.site, &b.message));
    Ok(Analysis {
        vocabulary: Vocabulary::new(compilation.model.clone(), compilation.sources()),
        compilation,
        diagnostics,
        stand_ins,
        real_files,
    })
}

/// Whether it is about what the designer wrote, and cannot be due to a stand-in.
fn is_real(diagnostic: &Diagnostic, stand_ins: &StandIns, real_files: usize) -> bool {
    const ABOUT_OTHER_CARDS: [Code; 5] = [
        Code::Unused,
        Code::NeverMatches,
        Code::UnknownCard,
        Code::IllegalDeck,
        Code::UnusualDeck,
    ];
    let related = diagnostic.related.iter().map(|(site, _)| *site);
    let mut sites = related.chain([diagnostic.site]);
    let is_lacking = |s: &StandIn| !matches!(s.substitute, Substitute::LastGood(_));
    let may_be_induced = diagnostic.code == Code::Unused || stand_ins.iter().any(is_lacking);
    sites.all(|site| (site.file as usize) < real_files)
        && !(may_be_induced && ABOUT_OTHER_CARDS.contains(&diagnostic.code))
}

impl Analysis {
    pub fn sources(&self) -> &Sources {
        self.compilation.sources()
    }

    /// In the order of the files.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// There are none if a rule is broken.
    pub fn rules(&self) -> Option<&Rules> {
        self.compilation.rules()
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// The cards that are not in the [rules](Self::rules) as they are written.
    pub fn broken_cards(&self) -> impl Iterator<Item = &str> {
        let cards = self.stand_ins.iter().filter_map(|s| s.card.as_ref());
        cards.map(|card| card.name.as_str())
    }

    /// The place of a line that an event names. In a stand-in it is the broken card's heading.
    pub fn line(&self, file: &str, line: u32, cause: Option<&str>) -> Option<Site> {
        let files = &self.sources().files[..self.real_files];
        let index = files.iter().position(|source| source.stored_name == file)?;
        let cause = cause
            .and_then(|name| self.rules()?.find_card(name))
            .map(Card::family_name);
        let stand_in = self.stand_ins.iter().find(|stand_in| {
            let name = stand_in.card.as_ref().map(|card| card.name.as_str());
            stand_in.site.file as usize == index && name.is_some() && name == cause
        });
        let range = match stand_in {
            Some(stand_in) => stand_in.site.range().start..stand_in.site.range().start,
            None => files[index].line_range(line.checked_sub(1)? as usize)?,
        };
        Some(Site::new(
            index as u32,
            evc_dsl::Span::new(range.start, range.end),
        ))
    }

    /// Runs the tests one by one, as the iterator is advanced.
    pub fn run_tests(&self) -> impl Iterator<Item = TestOutcome> {
        let mut items = HashMap::new();
        self.compilation.run_tests(|_| true).map(move |result| {
            let text = &self.sources().file(result.site).text;
            let spans = items
                .entry(result.site.file)
                .or_insert_with(|| evc_dsl::item_spans(text));
            let around = spans
                .iter()
                .find(|span| span.end >= result.site.range().end);
            let body = around.map_or("", |span| &text[result.site.range().end..span.end]);
            TestOutcome {
                cards: named_cards(body),
                result,
            }
        })
    }

    /// The source that a card was compiled from, unless that was only a draft's.
    fn good_source(&self, name: &str) -> Option<String> {
        self.rules()?;
        let model = &self.compilation.model;
        let site = model.card(*model.card_names.get(&names::tidy(name))?).site;
        let index = (site.file as usize).checked_sub(self.real_files);
        let stand_in = index.and_then(|index| self.stand_ins.iter().nth(index));
        let is_draft = stand_in.is_some_and(|found| found.substitute == Substitute::Draft);
        (!is_draft).then(|| self.sources().text(site).to_owned())
    }
}
