//! The rules, a card and a test, each checked alone.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use evc_bytecode::{AttributeId, DesignId, Holder, Standing};
use evc_lint::{Levels, LintOptions, Page};
use evc_load::{Assets, Item, Shared, is_test};
use evc_model::limits::{count_errors, has_too_many_errors};
use evc_model::walk::Portion;
use evc_model::{Card, Diagnostic, ItemId, Model, Origin, Site, Sources, Test};
use evc_read::{LazyReader, Setting, mend};
use evc_resolve::declare::{self, Vocabulary};
use evc_resolve::{check, excess};
use evc_text::voice::Voice;
use evc_vm::Rules;

/// A game's parts, each checked alone. With too many errors, the last cards and tests are missing.
pub(crate) struct Parts {
    pub rules: Arc<CheckedRules>,
    pub cards: Vec<Shared<CheckedCard>>,
    pub givens: Vec<Arc<CheckedGivens>>,
    pub tests: Vec<Shared<CheckedTest>>,
    /// Those that some card prints. Where a game does not say what its faces show, they show these.
    pub printed: Vec<AttributeId>,
    /// For the broken cards that have once been whole, by their index among the `cards`.
    pub former_cards: HashMap<usize, FormerCard>,
}

#[derive(Default)]
pub(crate) struct CheckedRules {
    pub vocabulary: Vocabulary,
    pub diagnostics: Vec<Diagnostic>,
    /// No rule has an error, so cards can be put in words and played.
    pub are_sound: bool,
    /// The blocks that say what faces look like.
    pub drawn_items: Vec<Item>,
    /// The items that the diagnostics point at.
    blamed: HashSet<ItemId>,
    /// The cards and tests among the items.
    resolved_alone: HashSet<ItemId>,
    /// None unless the rules are sound.
    voice: Option<Voice>,
    pub reader: LazyReader,
    pub pages: Vec<Page>,
    pub levels: Levels,
}

/// A broken card is one of these like any other. It keeps its name, and all that could be read.
pub(crate) struct CheckedCard {
    pub site: Site,
    pub first: DesignId,
    pub levels: Vec<Arc<Card>>,
    /// It is not of a game that is only used.
    pub is_own: bool,
    pub diagnostics: Vec<Diagnostic>,
    pub errors: usize,
    pub is_broken: bool,
}

/// A card's source as it last compiled.
#[derive(Clone)]
pub(crate) struct FormerCard {
    pub item: Item,
    pub text: Arc<str>,
    /// Its kind, and how many levels it has.
    pub shape: (usize, usize),
}

/// The `given` lines of one file.
pub(crate) struct CheckedGivens {
    sites: Vec<Site>,
    pub position: Test,
    pub diagnostics: Vec<Diagnostic>,
}

pub(crate) struct CheckedTest {
    site: Site,
    givens: Option<Arc<CheckedGivens>>,
    pub test: Option<Arc<Test>>,
    pub diagnostics: Vec<Diagnostic>,
    pub is_broken: bool,
}

impl Parts {
    /// Whether each of these cards prints the same attributes as its counterpart here.
    pub fn prints_as(&self, cards: &[Shared<CheckedCard>]) -> bool {
        let is_alike = |(old, new): (&Shared<CheckedCard>, &Shared<CheckedCard>)| {
            old.is(new) || old.printed_attributes().eq(new.printed_attributes())
        };
        self.cards.len() == cards.len() && self.cards.iter().zip(cards).all(is_alike)
    }

    /// The index of the card that this is a level of.
    pub fn index_of(&self, level: DesignId) -> Option<usize> {
        let index = self
            .cards
            .partition_point(|card| card.first <= level)
            .checked_sub(1)?;
        let card = &self.cards[index];
        (level.index() < card.first.index() + card.levels.len()).then_some(index)
    }

    pub fn card(&self, level: DesignId) -> Option<&Card> {
        let card = &self.cards[self.index_of(level)?];
        Some(&card.levels[level.index() - card.first.index()])
    }

    pub fn printed_by(&self, level: DesignId, attribute: AttributeId) -> Option<i64> {
        self.card(level)?.printed(attribute)
    }

    /// A game of the cards with these indices, good only for drawing their faces.
    pub fn proof_sheet(
        &self,
        cards: &[usize],
        assets: &Assets,
        sources: &Sources,
    ) -> Option<Rules> {
        let levels = cards.iter().flat_map(|&index| &self.cards[index].levels);
        let levels = Vec::from_iter(levels.map(|level| &**level));
        let sheet =
            evc_codegen::proof_sheet(self.rules.model(), &levels, &self.printed, assets, sources);
        Rules::from_program(sheet).ok()
    }
}

impl CheckedRules {
    pub fn new(items: &[Item], sources: &Sources, lints: &LintOptions) -> Self {
        let mut rules = Self::declared(items, sources);
        rules.pages = evc_lint::pages(&rules.model().style);
        rules.levels = Levels::new(rules.model(), &rules.pages, &lints.levels);
        rules
    }

    fn declared(items: &[Item], sources: &Sources) -> Self {
        if let Some(refusal) = excess(items) {
            return Self {
                diagnostics: vec![refusal],
                ..Self::default()
            };
        }
        let mut diagnostics = Vec::new();
        let vocabulary = declare::vocabulary(items, sources, &mut diagnostics);
        if !has_too_many_errors(&diagnostics) {
            check::alone(&vocabulary.model, Portion::Whole, sources, &mut diagnostics);
        }
        let alone = (vocabulary.cards.iter().map(|(index, _)| index)).chain(&vocabulary.tests);
        let blamed = diagnostics.iter().flat_map(Diagnostic::sites);
        let is_drawn =
            |item: &&Item| matches!(item.line.first_word(), Some("game" | "face" | "table"));
        let mut rules = Self {
            drawn_items: items.iter().filter(is_drawn).cloned().collect(),
            resolved_alone: alone.map(|&index| items[index].id).collect(),
            blamed: blamed.map(|site| site.item).collect(),
            vocabulary,
            diagnostics,
            ..Self::default()
        };
        rules.are_sound = rules.vocabulary.has_game
            && !rules.model().lost.touches_the_rules()
            && !(rules.diagnostics.iter()).any(|it| rules.is_spoilt_by(it, sources));
        if rules.are_sound {
            let mut problems = Vec::new();
            rules.voice = Some(Voice::checked(rules.model(), &mut problems));
            rules.diagnostics.extend(problems);
        }
        rules
    }

    pub fn model(&self) -> &Model {
        &self.vocabulary.model
    }

    pub fn printed_attributes(&self, cards: &[Shared<CheckedCard>]) -> Vec<AttributeId> {
        let mut is_printed = vec![false; self.model().attributes.len()];
        for id in cards.iter().flat_map(|card| card.printed_attributes()) {
            is_printed[id.index()] = true;
        }
        // A broken card may print what no card can have.
        let of_cards = (self.model().attribute_ids()).filter(|(_, it)| it.holder == Holder::Card);
        let ids = of_cards.map(|(id, _)| id);
        ids.filter(|id| is_printed[id.index()]).collect()
    }

    /// A game can do without a card, a test or a stray line, but not without a rule or a file.
    pub fn is_spoilt_by(&self, found: &Diagnostic, sources: &Sources) -> bool {
        found.is_error()
            && !self.resolved_alone.contains(&found.site.item)
            && (!sources.is_in_present_item(found.site)
                || declare::is_rule(sources.whole_text(found.site)))
    }

    /// Whether all of this would be the same with the item at `index` edited.
    pub fn outlasts(&self, index: usize, declared: &Item, edited: &Item, all: &[Item]) -> bool {
        let has_levels = edited.line.children().iter().any(declare::is_table_row);
        let may_be_too_much = has_levels || is_test(&edited.line);
        !self.blamed.contains(&declared.id)
            && self.vocabulary.outlasts(index, declared, edited)
            && !(may_be_too_much && excess(all).is_some())
    }

    pub fn check_card(&self, item: &Item, first: DesignId, sources: &Sources) -> CheckedCard {
        let (model, mut diagnostics) = (self.model(), Vec::new());
        let mut levels = declare::card(model, item, first, &mut diagnostics);
        check::alone(model, Portion::Card(&levels[0]), sources, &mut diagnostics);
        if let Some(voice) = &self.voice
            && !item.line.damaged
            && count_errors(&diagnostics) == 0
        {
            for level in &mut levels {
                evc_text::describe_card(model, voice, level, &mut diagnostics);
            }
        }
        if self.voice.is_some()
            && !item.line.damaged
            && levels[0].family_path.is_empty()
            && count_errors(&diagnostics) > 0
        {
            let setting = Setting::new(model, sources, first, &levels[0]);
            mend::add_fixes(&self.reader, setting, &item.line, &mut diagnostics);
        }
        for found in diagnostics
            .iter_mut()
            .filter(|it| levels[0].site.contains(it.site))
        {
            found.card = Some(levels[0].name.text.clone());
        }
        let errors = count_errors(&diagnostics);
        CheckedCard {
            site: item.site(),
            first,
            is_own: sources.file(item.site()).origin == Origin::Own,
            levels: levels.into_iter().map(Arc::new).collect(),
            is_broken: item.line.damaged || errors > 0,
            diagnostics,
            errors,
        }
    }

    pub fn check_givens(&self, lines: &[Item]) -> CheckedGivens {
        let mut diagnostics = Vec::new();
        CheckedGivens {
            sites: lines.iter().map(Item::site).collect(),
            position: declare::position(self.model(), lines, &mut diagnostics),
            diagnostics,
        }
    }

    pub fn check_test(
        &self,
        item: &Item,
        givens: Option<&Arc<CheckedGivens>>,
        sources: &Sources,
    ) -> CheckedTest {
        let (model, mut diagnostics) = (self.model(), Vec::new());
        let shared = givens.map(|givens| &givens.position);
        let test = declare::test(model, item, shared, &mut diagnostics);
        if let Some(test) = &test {
            check::alone(model, Portion::Test(test), sources, &mut diagnostics);
        }
        CheckedTest {
            site: item.site(),
            givens: givens.cloned(),
            test: test.map(Arc::new),
            is_broken: item.line.damaged || count_errors(&diagnostics) > 0,
            diagnostics,
        }
    }
}

impl CheckedCard {
    pub fn name(&self) -> &str {
        &self.levels[0].name.text
    }

    fn printed_attributes(&self) -> impl Iterator<Item = AttributeId> {
        self.levels[0].printed.iter().map(|&(id, _)| id)
    }

    pub fn art_from_family(&self) -> Option<&evc_model::Written> {
        self.levels[0].art.as_ref().filter(|_| self.is_member())
    }

    pub fn is_member(&self) -> bool {
        !self.levels[0].family_path.is_empty()
    }

    /// Its item, or its own line in a family.
    pub fn own_site(&self) -> Site {
        if self.is_member() {
            self.levels[0].site
        } else {
            self.site
        }
    }

    pub fn shape(&self) -> (usize, usize) {
        (self.levels[0].kind, self.levels.len())
    }

    /// Its levels with their names and kinds, and nothing else.
    pub fn as_draft(&self) -> Vec<Arc<Card>> {
        let draft = |level: &Arc<Card>| Card {
            name: level.name.clone(),
            kind: level.kind,
            standing: Standing::Draft,
            first_level: level.first_level,
            site: level.site,
            ..Card::default()
        };
        self.levels.iter().map(draft).map(Arc::new).collect()
    }
}

impl FormerCard {
    pub fn new(item: &Item, card: &CheckedCard, sources: &Sources) -> Self {
        Self {
            item: item.clone(),
            text: sources.whole_text(item.site()).into(),
            shape: card.shape(),
        }
    }
}

impl CheckedGivens {
    pub fn are_of(&self, lines: &[Item]) -> bool {
        self.sites.iter().copied().eq(lines.iter().map(Item::site))
    }
}

impl CheckedTest {
    pub fn is_of(&self, item: &Item, givens: Option<&Arc<CheckedGivens>>) -> bool {
        self.site == item.site() && self.givens.as_ref().map(Arc::as_ptr) == givens.map(Arc::as_ptr)
    }
}
