//! What has been worked out, and whether it still holds.
//!
//! The vocabulary holds while the rules and the cards' outlines stay the same. A card holds while
//! the vocabulary and its own item do, and a test while the `given` lines of its file do too.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use evc_host::threads;
use evc_load::{Item, Loaded, Shared};
use evc_model::limits::{BATCH, MAX_ERRORS, count_errors};
use evc_model::{IsCancelled, Origin, Sources};

use crate::linting::Lints;
use crate::options::Options;
use crate::parts::{CheckedCard, CheckedGivens, CheckedRules, CheckedTest, FormerCard, Parts};

#[derive(Default)]
pub(crate) struct Memory {
    /// The items that the `rules` were declared from, and the origin of each file then.
    declared_from: (Vec<Item>, Vec<Origin>),
    rules: Arc<CheckedRules>,
    /// In the vocabulary's order.
    cards: Vec<Option<Shared<CheckedCard>>>,
    tests: Vec<Option<Shared<CheckedTest>>>,
    /// By file.
    givens: HashMap<u32, Arc<CheckedGivens>>,
    last_parts: Option<Arc<Parts>>,
    pub lints: Lints,
    /// By name.
    last_good: HashMap<String, FormerCard>,
}

impl Memory {
    pub fn recall(
        &mut self,
        loaded: &Loaded,
        options: &Options,
        is_cancelled: IsCancelled<'_>,
    ) -> Option<Arc<Parts>> {
        let (items, sources) = (&loaded.items[..], &loaded.sources);
        if !self.vocabulary_holds(items, sources) {
            self.declare(items, sources, options);
        }
        let rules = self.rules.clone();
        let vocabulary = &rules.vocabulary;
        let mut filler = Filler {
            errors: count_errors(&loaded.diagnostics) + count_errors(&rules.diagnostics),
            is_cancelled,
        };
        let item_of_card = |index: usize| &items[vocabulary.cards[index].0];
        // The cards of one line of a family have the same mistakes, which count once.
        let mut broken_lines = HashSet::new();
        let (cards, fresh) = filler.fill(
            &mut self.cards,
            |index, card| card.site == item_of_card(index).site(),
            |index| rules.check_card(item_of_card(index), vocabulary.cards[index].1, sources),
            |card| match card.errors > 0 && broken_lines.insert(card.own_site()) {
                true => card.errors,
                false => 0,
            },
        )?;
        if options.plays_around_errors {
            for index in fresh.into_iter().filter(|&index| !cards[index].is_broken) {
                let former = FormerCard::new(item_of_card(index), &cards[index], sources);
                self.last_good
                    .insert(cards[index].name().to_owned(), former);
            }
        }
        let givens = self.recall_givens(items);
        let item_of_test = |index: usize| &items[vocabulary.tests[index]];
        let givens_of = |index: usize| self.givens.get(&item_of_test(index).file);
        let (tests, _) = filler.fill(
            &mut self.tests,
            |index, test| test.is_of(item_of_test(index), givens_of(index)),
            |index| rules.check_test(item_of_test(index), givens_of(index), sources),
            |test| count_errors(&test.diagnostics),
        )?;
        let broken = cards.iter().enumerate().filter(|(_, card)| card.is_broken);
        let former_cards = broken
            .filter_map(|(index, card)| Some((index, self.last_good.get(card.name())?.clone())))
            .collect();
        let last = self.last_parts.take().filter(|last| last.prints_as(&cards));
        let parts = Arc::new(Parts {
            printed: last.map_or_else(|| rules.printed_attributes(&cards), |it| it.printed.clone()),
            rules,
            cards,
            givens,
            tests,
            former_cards,
        });
        Some(self.last_parts.insert(parts).clone())
    }

    fn vocabulary_holds(&self, items: &[Item], sources: &Sources) -> bool {
        let (declared, origins) = &self.declared_from;
        let holds = |(index, (old, new)): (usize, (&Item, &Item))| {
            (old.line.is(&new.line) && old.file == new.file)
                || self.rules.outlasts(index, old, new, items)
        };
        declared.len() == items.len()
            && origins
                .iter()
                .eq(sources.files.iter().map(|file| &file.origin))
            && declared.iter().zip(items).enumerate().all(holds)
    }

    fn declare(&mut self, items: &[Item], sources: &Sources, options: &Options) {
        let origins = sources.files.iter().map(|file| file.origin);
        self.declared_from = (items.to_vec(), origins.collect());
        self.rules = Arc::new(CheckedRules::new(items, sources, &options.lints));
        let vocabulary = &self.rules.vocabulary;
        self.cards = vec![None; vocabulary.cards.len()];
        self.tests = vec![None; vocabulary.tests.len()];
        self.givens.clear();
        (self.lints, self.last_parts) = (Lints::default(), None);
        (self.last_good).retain(|name, _| vocabulary.model.card_names.contains_key(name));
    }

    fn recall_givens(&mut self, items: &[Item]) -> Vec<Arc<CheckedGivens>> {
        let mut all = Vec::new();
        for (file, lines) in self.rules.vocabulary.givens_by_file(items) {
            let known = self.givens.remove(&file).filter(|it| it.are_of(&lines));
            let givens = known.unwrap_or_else(|| Arc::new(self.rules.check_givens(&lines)));
            self.givens.insert(file, givens.clone());
            all.push(givens);
        }
        all
    }
}

/// Works out the results that are missing, batch by batch and on all cores.
struct Filler<'a> {
    /// So far. After too many, no further batch is begun.
    errors: usize,
    is_cancelled: IsCancelled<'a>,
}

impl Filler<'_> {
    /// Gives the results, and the indices of those that are new.
    fn fill<T: Send + Sync>(
        &mut self,
        known: &mut [Option<Shared<T>>],
        holds: impl Fn(usize, &T) -> bool,
        work_out: impl Fn(usize) -> T + Sync,
        mut errors_of: impl FnMut(&T) -> usize,
    ) -> Option<(Vec<Shared<T>>, Vec<usize>)> {
        let (mut results, mut fresh) = (Vec::with_capacity(known.len()), Vec::new());
        for start in (0..known.len()).step_by(BATCH) {
            if self.errors > MAX_ERRORS {
                break;
            }
            let batch = start..known.len().min(start + BATCH);
            let is_missing = |&at: &usize| !known[at].as_ref().is_some_and(|it| holds(at, it));
            let missing = Vec::from_iter(batch.clone().filter(is_missing));
            if missing.len() > 1 && (self.is_cancelled)() {
                return None;
            }
            let worked_out = threads::map(&missing, |&index| work_out(index));
            for (&index, result) in missing.iter().zip(Shared::all(worked_out)) {
                known[index] = Some(result);
            }
            fresh.extend(missing);
            for result in known[batch].iter().flatten() {
                self.errors += errors_of(result);
                results.push(result.clone());
            }
        }
        Some((results, fresh))
    }
}
