//! The [`Generator`] fills the program's tables, and hands each function to an [`Emitter`]. Values
//! and conditions are always inlined. Verbs are inlined into the turn, where the source is known
//! to be nothing and the checks on it fold away, and are called from cards. Keywords, history,
//! `last` values, standing checks and effects that outlive their card are all made here, from ordinary attributes,
//! zones and handlers: the VM knows none of them.

mod ability;
mod activation;
mod aim;
mod aims;
mod announce;
mod attribute;
mod builder;
mod builtin;
mod change;
mod choice;
mod closure;
mod condition;
mod cost;
mod deck_rules;
mod descriptors;
mod emitter;
mod errand;
mod filter;
mod foresight;
mod frequency;
mod goals;
mod hidden;
mod history;
mod host;
mod linger;
mod lists;
mod live_text;
mod mode;
mod ordering;
mod players;
mod proof;
mod reference;
mod search;
mod secrets;
mod selection;
mod shortfall;
mod standing;
mod statement;
mod tests;
mod turn;
mod value;
mod verb;

use std::cell::OnceCell;
use std::collections::{HashMap, VecDeque};

use evc_bytecode as bytecode;
use evc_bytecode::{AttributeId, DesignId, FunctionId, HookId, Program, SourceLine};
use evc_model::limits::MAX_PROGRAM_SIZE;
use evc_model::printed::PoolKey;
use evc_model::*;
use evc_notation::scenario::Scenario;
use evc_terms::names;

use self::emitter::Emitter;
pub use self::proof::proof_sheet;

/// If it is cancelled, the program is of no use.
pub fn generate(
    model: &Model,
    usage: &Usage,
    sources: &Sources,
    is_cancelled: IsCancelled<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) -> (Program, Vec<Scenario>) {
    let mut generator = Generator::new(model, usage, sources, diagnostics);
    generator.is_cancelled = is_cancelled;
    generator.declare_tables();
    generator.note_reads_of_checks();
    generator.add_main();
    generator.add_getters();
    generator.add_abilities();
    generator.add_live_text();
    generator.run_jobs();
    generator.add_aims();
    let scenarios = model
        .tests
        .iter()
        .map(|test| generator.scenario(test))
        .collect();
    generator.run_jobs();
    if generator.program.attributes.len() > bytecode::MAX_ATTRIBUTES {
        let message = "this game keeps track of too many different things";
        generator.report(Diagnostic::error(Code::TooMany, model.game.site, message));
    }
    generator.check_option_names();
    (generator.program, scenarios)
}

/// Writes the body of a function, and gives its result.
type Job<'a> = Box<dyn FnOnce(&mut Emitter<'a, '_>) -> bytecode::Value + 'a>;

struct Generator<'a> {
    model: &'a Model,
    usage: &'a Usage,
    sources: &'a Sources,
    diagnostics: &'a mut Vec<Diagnostic>,
    is_cancelled: IsCancelled<'a>,
    /// It is made for the first prompt.
    voice: OnceCell<evc_text::voice::Voice>,
    program: Program,
    /// As [`MAX_PROGRAM_SIZE`] counts it.
    size: usize,
    /// The functions that have a number but no code yet.
    jobs: VecDeque<(FunctionId, builder::Builder, Site, Job<'a>)>,
    /// By whether it says if it was done in full.
    verbs: HashMap<(PhraseId, bool), FunctionId>,
    /// For each standing check that needs no sweep, the attributes that it reads.
    reads_of_checks: Vec<Option<Vec<AttributeId>>>,
    sweeps: HashMap<standing::Scope, FunctionId>,
    hooks: HashMap<descriptors::HookKey, HookId>,
    pools: HashMap<Vec<DesignId>, bytecode::PoolId>,
    name_word_pools: HashMap<&'a str, bytecode::PoolId>,
    selected_pools: HashMap<PoolKey<'a>, (bytecode::PoolId, bool)>,
    plain_pool: Option<bytecode::PoolId>,
    /// How many of each design the pack has.
    copies: Vec<u32>,
    /// The compiler's own attributes.
    hidden: HashMap<hidden::Hidden, AttributeId>,
    lingering: HashMap<linger::Key, DesignId>,
    lingering_zones: Option<linger::Zones>,
    /// Whether effects on cards know their hosts.
    has_hosts: bool,
    chores: HashMap<host::Chore, FunctionId>,
    late_changes: HashMap<(AttributeId, bytecode::Operator), DesignId>,
    costs: HashMap<cost::Key, FunctionId>,
    /// How many abilities have been given each name.
    numbered: HashMap<String, usize>,
}

/// What a function takes after its card and its player, and what it gives.
struct Signature {
    name: String,
    parameters: Vec<bytecode::Type>,
    result: Option<bytecode::Type>,
    site: Site,
}

impl<'a> Generator<'a> {
    fn voice(&self) -> &evc_text::Voice {
        self.voice.get_or_init(|| evc_text::Voice::of(self.model))
    }

    fn new(
        model: &'a Model,
        usage: &'a Usage,
        sources: &'a Sources,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Self {
        Self {
            model,
            usage,
            sources,
            diagnostics,
            is_cancelled: &|| false,
            voice: OnceCell::new(),
            program: Program::default(),
            size: 0,
            jobs: VecDeque::new(),
            verbs: HashMap::new(),
            reads_of_checks: Vec::new(),
            sweeps: HashMap::new(),
            hooks: HashMap::new(),
            pools: HashMap::new(),
            name_word_pools: HashMap::new(),
            selected_pools: HashMap::new(),
            plain_pool: None,
            copies: Vec::new(),
            hidden: HashMap::new(),
            lingering: HashMap::new(),
            lingering_zones: None,
            has_hosts: usage.things.has_hosts(model),
            chores: HashMap::new(),
            late_changes: HashMap::new(),
            costs: HashMap::new(),
            numbered: HashMap::new(),
        }
    }

    /// Only now are all options known. A set need not have those of the rules that it borrows.
    fn check_option_names(&mut self) {
        let own = (self.model.face.option_names.iter())
            .filter(|name| self.sources.file(name.site).origin == Origin::Own);
        for name in own {
            let known = self.program.labels.iter().map(|label| label.name.as_str());
            let is_question = (self.program.prompts.iter()).any(|it| it.text == name.text);
            if !is_question && known.clone().all(|other| other != name.text) {
                let message = format!("no option or action is called `{}`", name.text);
                let meant = names::closest(&name.text, known).map(|meant| format!("\"{meant}\""));
                let help = "An action goes by its words without its holes, as in \"play\".";
                let warning = Diagnostic::warning(Code::Unused, name.site, message);
                self.report(warning.suggest(meant).help(help));
            }
        }
    }

    /// The code is written later, so that functions may call one another.
    fn function(
        &mut self,
        signature: Signature,
        job: impl FnOnce(&mut Emitter<'a, '_>) -> bytecode::Value + 'a,
    ) -> FunctionId {
        let id = FunctionId::new(self.program.functions.len());
        self.program.functions.push(bytecode::Function::default());
        let code = builder::Builder::new(signature.name, &signature.parameters, signature.result);
        self.jobs
            .push_back((id, code, signature.site, Box::new(job)));
        id
    }

    fn run_jobs(&mut self) {
        while self.size <= MAX_PROGRAM_SIZE
            && !(self.is_cancelled)()
            && let Some((id, code, site, job)) = self.jobs.pop_front()
        {
            let mut emitter = Emitter::new(self, code, site);
            let result = job(&mut emitter);
            self.program.functions[id.index()] = emitter.finish(result);
            if self.size > MAX_PROGRAM_SIZE {
                let message = "with this, the game is too large to compile";
                let help = "A value is written out wherever it is used. Make a long one a verb.";
                self.report(Diagnostic::error(Code::TooIntricate, site, message).help(help));
            }
        }
    }

    fn line(&self, site: Site) -> SourceLine {
        let (file, place) = (self.sources.file_index(site), self.sources.place(site));
        let index = self.sources.file(place).line_index(place.range().start);
        SourceLine(file, index as u32 + 1, 0)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }
}

fn register_type(ty: Ty) -> bytecode::Type {
    match ty {
        Ty::Players => bytecode::Type::Players,
        Ty::Designs => bytecode::Type::Designs,
        _ => sort_of(ty).map_or(bytecode::Type::Number, bytecode::Sort::register_type),
    }
}
