//! Runs the `test` blocks of a game.

use evc_model::{Code, Diagnostic, Model, Site, Sources};
use evc_notation::scenario::Scenario;
use evc_vm::{Event, Rules};

pub(crate) struct CompiledTest {
    pub name: String,
    site: Site,
    step_sites: Vec<Site>,
    scenario: Scenario,
    /// Those of the campaign, for a test of it.
    pub rules: Option<Rules>,
}

#[derive(Clone, Debug)]
pub struct TestResult {
    pub name: String,
    /// Its heading.
    pub site: Site,
    /// All that follows its heading.
    pub body: Site,
    pub failure: Option<TestFailure>,
}

#[derive(Clone, Debug)]
pub struct TestFailure {
    /// It points at the step that failed, with the expected value and the real one.
    pub diagnostic: Diagnostic,
    /// What led there.
    pub events: Vec<Event>,
}

impl CompiledTest {
    pub fn all(model: &Model, scenarios: Vec<Scenario>, rules: Option<&Rules>) -> Vec<Self> {
        let tests = model.tests.iter().zip(scenarios);
        let compiled = tests.map(|(test, scenario)| Self {
            name: test.name.clone(),
            site: test.site,
            step_sites: test.steps.iter().map(|(_, site)| *site).collect(),
            scenario,
            rules: rules.cloned(),
        });
        compiled.collect()
    }

    pub fn run(&self, rules: &Rules, sources: &Sources) -> TestResult {
        let failure = rules.run_test(&self.scenario).err().map(|failure| {
            let site = sources.place(failure.step.map_or(self.site, |step| self.step_sites[step]));
            TestFailure {
                diagnostic: Diagnostic::error(Code::TestFailed, site, self.name.as_str())
                    .help(format!("expected: {}", failure.expected))
                    .help(format!("   found: {}", failure.found)),
                events: failure.events,
            }
        });
        let end = sources.whole_text(self.site).len() as u32;
        TestResult {
            name: self.name.clone(),
            site: sources.place(self.site),
            body: sources.place(Site {
                end,
                ..self.site.after()
            }),
            failure,
        }
    }
}
