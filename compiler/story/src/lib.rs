//! Variants and the campaign. Each is the game compiled once more with other items, and only when
//! it is wanted, so that the plain game pays nothing for them.

mod campaign;
mod card_lists;
mod variants;

use std::path::Path;
use std::sync::Arc;

use evc_bytecode as bytecode;
use evc_bytecode::Program;
use evc_host::threads;
use evc_load::{Files, Item, Loaded, Tests, is_test};
use evc_model::walk::Portion;
use evc_model::{Code, Diagnostic, IsCancelled, Model, Origin, Site, Sources, Usage};
use evc_notation::scenario::Scenario;
use evc_resolve::check;
use evc_text::voice::Voice;
use evc_vm::Rules;

/// What each is called in a warning that it does not suit the set, and the warning's code.
const VARIANT: (&str, Code) = ("this variant", Code::LeftOut);
const CAMPAIGN: (&str, Code) = ("the campaign", Code::BrokenCampaign);

/// Which of them are compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    None,
    /// Those of the set itself, with their tests. A campaign that it asks for with `use` is checked.
    Own,
    /// Also the variants that come with another game's rules, where they suit it. No tests.
    All,
}

impl From<Tests> for Wanted {
    fn from(tests: Tests) -> Self {
        match tests {
            Tests::None => Self::None,
            Tests::Own | Tests::All => Self::Own,
        }
    }
}

impl Wanted {
    fn includes(self, origin: Origin) -> bool {
        self == Self::All || (self == Self::Own && origin == Origin::Own)
    }
}

/// The variants and the campaign of a game, read but not yet compiled.
pub struct Extras {
    variant_items: Vec<Item>,
    variants: Vec<variants::Block>,
    campaign: Option<campaign::Source>,
}

impl Extras {
    /// None if the game has none that are wanted.
    pub fn gather(
        files: &dyn Files,
        path: &Path,
        loaded: &mut Loaded,
        wanted: Wanted,
    ) -> Option<Self> {
        if wanted == Wanted::None {
            return None;
        }
        let variants = variants::blocks(loaded, wanted);
        let campaign = campaign::Source::read(files, path, loaded, wanted);
        (!variants.is_empty() || campaign.is_some()).then(|| Self {
            variant_items: std::mem::take(&mut loaded.variants),
            variants,
            campaign,
        })
    }

    /// Declares the campaign while the game itself is compiled, which mostly needs one core.
    pub fn beside<T: Send>(
        &self,
        items: &[Item],
        sources: &Sources,
        compile: impl FnOnce() -> T + Send,
    ) -> (T, Option<campaign::Declared>) {
        match &self.campaign {
            Some(it) => threads::join(compile, || Some(it.declare(without_tests(items), sources))),
            None => (compile(), None),
        }
    }

    /// One that has an error is left out, and the game stays playable. None if it is cancelled.
    pub fn compile(
        &self,
        items: &[Item],
        (rules, model, sources): (&Rules, &Model, &Sources),
        campaign: Option<campaign::Declared>,
        is_cancelled: IsCancelled<'_>,
    ) -> Option<(Rules, Vec<Diagnostic>, Option<CampaignTests>)> {
        let game = Game {
            items: &without_tests(items),
            variants: &self.variant_items,
            rules,
            model,
            sources,
            is_cancelled,
        };
        let mut extras = bytecode::Extras::default();
        let mut diagnostics = Vec::new();
        for block in self.variants.iter().take_while(|_| !is_cancelled()) {
            let mut found = Vec::new();
            extras.variants.extend(block.compile(&game, &mut found));
            diagnostics.extend(reported(found, block.borrowed_at, VARIANT, &game));
        }
        let mut tests = None;
        if let Some((source, (model, mut found))) = self.campaign.as_ref().zip(campaign) {
            (extras.campaign, tests) = source.compile(&game, model, &mut found).unzip();
            diagnostics.extend(reported(found, source.borrowed_at, CAMPAIGN, &game));
        }
        if is_cancelled() {
            return None;
        }
        let has_any = extras.campaign.is_some() || !extras.variants.is_empty();
        let program = has_any.then(|| Program {
            extras,
            ..rules.program().clone()
        });
        let whole = program.and_then(|program| Rules::from_program(program).ok());
        Some((whole.unwrap_or(rules.clone()), diagnostics, tests))
    }
}

fn without_tests(items: &[Item]) -> Vec<Item> {
    let kept = items.iter().filter(|item| !is_test(&item.line));
    kept.cloned().collect()
}

/// Whether a quoted text is sure to be no card. `item` is the first word of its item, and `line` the
/// words before it in its line.
pub fn names_no_card(item: &str, line: &[&str]) -> bool {
    match item {
        _ if line.ends_with(&["deck", "rules"]) => true,
        "deck" => line == ["about"],
        "variant" => variants::names_no_card(line),
        _ => campaign::begins_block(item) && !campaign::names_card(line),
    }
}

/// The errors. What is borrowed need not suit the set, so there the first becomes a warning.
fn reported(
    mut found: Vec<Diagnostic>,
    borrowed_at: Option<Site>,
    (subject, code): (&str, Code),
    game: &Game<'_>,
) -> Vec<Diagnostic> {
    found.retain(|diagnostic| diagnostic.is_error() || diagnostic.code == Code::EmptyTest);
    let Some(site) = borrowed_at else {
        return found;
    };
    let first = found.into_iter().find(Diagnostic::is_error);
    let warning = first.map(|error| {
        let title = game.rules.title();
        let message = format!("{subject} is left out of {title}: {}", error.message);
        Diagnostic::warning(code, site, message).related(error.site, "because of this")
    });
    warning.into_iter().collect()
}

/// The plain game, which has compiled.
struct Game<'a> {
    items: &'a [Item],
    variants: &'a [Item],
    rules: &'a Rules,
    model: &'a Model,
    sources: &'a Sources,
    is_cancelled: IsCancelled<'a>,
}

/// The campaign's tests, which run under its own rules.
pub struct CampaignTests {
    pub rules: Rules,
    pub model: Model,
    pub scenarios: Vec<Scenario>,
}

impl Game<'_> {
    fn check(&self, model: &Model, diagnostics: &mut Vec<Diagnostic>) -> Usage {
        let usage = Usage::of(model);
        check::alone(model, Portion::Whole, self.sources, diagnostics);
        // Their warnings are those of the plain game.
        check::together((model, &usage), false, self.sources, diagnostics);
        usage
    }

    /// The stages after the declarations.
    fn generate(
        &self,
        model: &mut Model,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<(Program, Vec<Scenario>)> {
        let usage = self.check(model, diagnostics);
        is_sound(diagnostics)?;
        let (voice, mut cards) = (Voice::of(model), model.cards.clone());
        for card in &mut cards {
            evc_text::describe_card(model, &voice, Arc::make_mut(card), diagnostics);
        }
        model.cards = cards;
        let generated =
            evc_codegen::generate(model, &usage, self.sources, self.is_cancelled, diagnostics);
        is_sound(diagnostics)
            .filter(|()| !(self.is_cancelled)())
            .map(|()| generated)
    }

    /// The patch for a program, and the rules that it gives.
    fn patch(
        &self,
        program: Program,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<(bytecode::Patch, Rules)> {
        let base = self.rules.program();
        let patch = bytecode::Patch::between(base, program);
        match Rules::from_program(patch.apply(base)) {
            Ok(rules) => Some((patch, rules)),
            Err(error) => {
                let site = self.model.game.site;
                diagnostics.push(Diagnostic::error(Code::Internal, site, error.to_string()));
                None
            }
        }
    }
}

fn is_sound(diagnostics: &[Diagnostic]) -> Option<()> {
    (!diagnostics.iter().any(Diagnostic::is_error)).then_some(())
}
