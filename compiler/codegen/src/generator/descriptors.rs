//! The program's tables: those that mirror the model, and those that grow as code is written.

use evc_bytecode as bytecode;
use evc_bytecode::{
    AttributeId, Design, DesignId, Face, Holder, HookId, Label, LabelId, Parameter, PoolId, Prompt,
    PromptId, Sort, Storage,
};
use evc_model::limits::{MAX_DESIGNS, too_many};
use evc_model::printed::PoolKey;
use evc_model::walk::Node;
use evc_model::*;

use super::Generator;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum HookKey {
    Event(PhraseId),
    /// After an event, for the granted abilities about its cards, which come after their own.
    Echo(PhraseId),
    /// For the reactions to an event that a player puts in order.
    InTurn(PhraseId),
    Errand(evc_model::Errand),
    Modifier(AttributeId, Layer),
}

/// The cards that a card's abilities name.
fn mentions(card: &Card) -> Vec<DesignId> {
    let mut named = Vec::new();
    for ability in &card.abilities {
        Node::Ability(ability).walk(&mut |node| match node {
            Node::Filter(Filter::Named(cards)) => named.extend(cards),
            Node::Expr(Expr {
                kind: ExprKind::Constant(card),
                ty: Ty::Design,
                ..
            }) => named.extend(DesignId::from_value(*card)),
            _ => {}
        });
    }
    named.sort_unstable();
    named.dedup();
    named
}

fn fixed(bound: &Option<evc_model::Formula>) -> Option<i64> {
    bound.as_ref()?.expr.constant()
}

fn sort(ty: Ty) -> Sort {
    sort_of(ty).unwrap_or(Sort::Number)
}

impl<'a> Generator<'a> {
    /// Those that need no card.
    pub(super) fn declare_vocabulary(&mut self) {
        let (model, game) = (self.model, &self.model.game);
        let members = |set: &NameSet| set.members.iter().map(|name| name.text.clone()).collect();
        self.program = bytecode::Program {
            name: game.name.clone(),
            title: game.title.clone(),
            turns: game.turns.clone(),
            order: game.order,
            scoring: game.scoring,
            kinds: model
                .kinds
                .iter()
                .map(|kind| kind.name.text.clone())
                .collect(),
            name_sets: model.name_sets.iter().map(members).collect(),
            attributes: model
                .attribute_ids()
                .map(|(id, a)| self.attribute(id, a))
                .collect(),
            zones: model.zones.iter().map(|zone| zone.form.clone()).collect(),
            phases: model
                .phases
                .iter()
                .map(|phase| phase.name.text.clone())
                .collect(),
            default_decks: game.default_decks.clone(),
            teams: game.teams.clone(),
            melds: (model.melds.iter().flat_map(|melds| &melds.rules))
                .map(|rule| rule.shape)
                .collect(),
            files: self
                .sources
                .files
                .iter()
                .map(|file| file.stored_name.clone())
                .collect(),
            ..bytecode::Program::default()
        };
    }

    pub(super) fn declare_tables(&mut self) {
        self.declare_vocabulary();
        let (model, game) = (self.model, &self.model.game);
        self.program.designs = model.cards.iter().map(|card| self.design(card)).collect();
        for (front, card) in (0..).map(DesignId).zip(&model.cards) {
            if let Some((back, _)) = card.back {
                self.program.designs[back.index()].face.other_face = Some(front);
            }
        }
        for (id, reminder) in evc_text::reminders(model) {
            self.program.attributes[id.index()].reminder = Some(reminder);
        }
        self.declare_deck_rules();
        let unseen = game.unseen.as_ref();
        self.program.unseen = unseen.map(|cards| self.pool(printed::pool(model, cards).0));
        self.program.sweep = model.sweep.as_ref().map(|sweep| self.sweep(sweep));
        self.declare_pack();
    }

    fn declare_pack(&mut self) {
        let model = self.model;
        let is_stated = model.game.pack.is_some()
            || model.kinds.iter().any(|kind| kind.copies.is_some())
            || model.cards.iter().any(|card| card.copies.is_some());
        if !(is_stated || self.usage.reads_pack) {
            return;
        }
        self.copies = printed::copies(model);
        if self
            .copies
            .iter()
            .map(|&copies| u64::from(copies))
            .sum::<u64>()
            > MAX_DESIGNS as u64
        {
            self.copies.fill(0);
            self.report(too_many(
                &format!("{MAX_DESIGNS} cards in its pack"),
                model.game.site,
            ));
        }
        let all = (0..model.cards.len()).map(DesignId::new).collect();
        self.program.pack = Some(self.pool_of_copies(all));
    }

    /// Each design as often as the pack has it. They are in order.
    pub(super) fn pool_of_copies(&mut self, designs: Vec<DesignId>) -> PoolId {
        let copies = |id: DesignId| std::iter::repeat_n(id, self.copies[id.index()] as usize);
        let designs = designs.into_iter().flat_map(copies).collect();
        self.sorted_pool(designs)
    }

    fn sweep(&mut self, sweep: &Sweep) -> bytecode::Sweep {
        let model = self.model;
        let slots: Vec<Vec<DesignId>> = (sweep
            .slots
            .iter()
            .map(|(_, cards)| printed::pool(model, cards).0))
        .collect();
        let value_of =
            |&card: &DesignId| Some(model.card(card).printed(sweep.grouped_by?).unwrap_or(0));
        let values: std::collections::BTreeSet<Option<i64>> =
            slots.iter().flatten().map(value_of).collect();
        let groups = values.into_iter().map(|value| {
            let of_group = |cards: &Vec<DesignId>| {
                cards
                    .iter()
                    .copied()
                    .filter(|card| value_of(card) == value)
                    .collect()
            };
            bytecode::SweepGroup {
                value,
                slots: slots
                    .iter()
                    .map(|cards| self.pool(of_group(cards)))
                    .collect(),
            }
        });
        bytecode::Sweep {
            grouped_by: sweep.grouped_by,
            slot_names: sweep.slots.iter().map(|(name, _)| name.clone()).collect(),
            groups: groups.collect(),
            first_seat_only: sweep.first_seat_only,
        }
    }

    fn attribute(&self, id: AttributeId, attribute: &Attribute) -> bytecode::Attribute {
        bytecode::Attribute {
            name: attribute.name.text.clone(),
            title: attribute.title.clone(),
            holder: attribute.holder,
            kinds: attribute.kinds & self.model.all_kinds(),
            sort: sort(attribute.ty),
            storage: match attribute.holder {
                Holder::Card if !self.usage.written.contains(&id) => Storage::Printed,
                Holder::Card if attribute.is_kept => Storage::Kept,
                _ => Storage::Stored,
            },
            exposure: attribute.exposure,
            minor: attribute.is_minor,
            secret: attribute.is_private().then(|| bytecode::Secret {
                is_seen_by_holder: attribute.seen_by == bytecode::Visibility::Holder,
                range: fixed(&attribute.low)
                    .zip(fixed(&attribute.high))
                    .filter(|(low, high)| low <= high),
            }),
            reminder: None,
            start: attribute.start.clone(),
            getter: None,
        }
    }

    fn design(&self, card: &Card) -> Design {
        let behaviour = card.behaviour.iter().map(|&site| self.sources.text(site));
        Design {
            kind: card.kind,
            printed: card.printed.clone(),
            handlers: Vec::new(),
            standing: card.standing,
            limit: card.limit,
            face: Face {
                name: card.name.text.clone(),
                former_names: card
                    .former_names
                    .iter()
                    .map(|name| name.text.clone())
                    .collect(),
                printed_name: card.printed_name.clone(),
                other_face: card.back.map(|(back, _)| back),
                live: None,
                text: card.shown.clone(),
                described: card.described.clone(),
                flavor: card.flavor.as_ref().map(|flavor| flavor.text.clone()),
                mentions: mentions(card),
                first_level: card.first_level,
                generated: card.text.is_none() && !card.behaviour.is_empty(),
                behaviour: behaviour
                    .collect::<Vec<_>>()
                    .join("\n")
                    .replace('\r', "")
                    .replace("\n  ", "\n"),
                place: self.line(card.site),
                end_line: self.sources.end(card.site).line as u32,
            },
        }
    }

    pub(super) fn hook(&mut self, key: HookKey) -> HookId {
        let (model, hooks) = (self.model, &mut self.program.hooks);
        let parameter = |name: &str, ty, changeable| Parameter {
            name: name.into(),
            sort: sort(ty),
            changeable,
        };
        *self.hooks.entry(key).or_insert_with(|| {
            hooks.push(match key {
                HookKey::Event(id) | HookKey::Echo(id) | HookKey::InTurn(id) => {
                    let (event, is_told) = (model.phrase(id), key == HookKey::Event(id));
                    let parts = event
                        .holes
                        .iter()
                        .map(|hole| parameter(&hole.name.text, hole.ty, hole.is_changeable));
                    let turn = [
                        parameter("turn", Ty::Card, false),
                        parameter("ready", Ty::Cards, false),
                    ];
                    bytecode::Hook {
                        name: event.name.clone(),
                        reads: is_told.then(|| event.reads.clone()),
                        minor: matches!(event.body, Body::Event(Event { is_minor: true, .. })),
                        parameters: parts
                            .chain(turn.into_iter().filter(|_| key == HookKey::InTurn(id)))
                            .collect(),
                    }
                }
                HookKey::Errand(errand) => bytecode::Hook {
                    name: format!("{errand:?}"),
                    reads: None,
                    minor: true,
                    parameters: vec![
                        parameter("card", Ty::Card, false),
                        parameter("other", Ty::Card, false),
                        parameter("number", Ty::Number, true),
                    ],
                },
                HookKey::Modifier(id, layer) => {
                    let attribute = model.attribute(id);
                    let subject = attribute
                        .holder_type()
                        .map(|ty| parameter("subject", ty, false));
                    bytecode::Hook {
                        name: bytecode::Hook::modifier_name(
                            &attribute.name.text,
                            &format!("{layer:?}"),
                        ),
                        reads: None,
                        minor: true,
                        parameters: subject
                            .into_iter()
                            .chain([parameter("value", attribute.ty, true)])
                            .chain(
                                attribute
                                    .further
                                    .iter()
                                    .map(|&ty| parameter("other", ty, false)),
                            )
                            .collect(),
                    }
                }
            });
            HookId::new(hooks.len() - 1)
        })
    }

    pub(super) fn pool(&mut self, mut designs: Vec<DesignId>) -> PoolId {
        designs.sort_unstable();
        designs.dedup();
        self.sorted_pool(designs)
    }

    fn sorted_pool(&mut self, designs: Vec<DesignId>) -> PoolId {
        let pools = &mut self.program.pools;
        *self.pools.entry(designs).or_insert_with_key(|designs| {
            self.size += designs.len();
            pools.push(designs.clone());
            PoolId::new(pools.len() - 1)
        })
    }

    /// Also says whether all of its designs certainly fit.
    pub(super) fn pool_of(&mut self, selection: &Selection) -> (PoolId, bool) {
        let key = PoolKey::of(selection, self.sources);
        if let Some(&known) = self.selected_pools.get(&key) {
            return known;
        }
        let (designs, is_exact) = printed::pool(self.model, selection);
        let pool = match selection.is_of_pack {
            true => self.pool_of_copies(designs),
            false => self.pool(designs),
        };
        let found = (pool, is_exact);
        self.selected_pools.insert(key, found);
        found
    }

    pub(super) fn plain_pool(&mut self) -> PoolId {
        if let Some(pool) = self.plain_pool {
            return pool;
        }
        let cards = (0..).map(DesignId).zip(&self.model.cards);
        let plain = cards.filter(|(_, card)| card.behaviour.is_empty());
        let pool = self.pool(plain.map(|(id, _)| id).collect());
        *self.plain_pool.insert(pool)
    }

    pub(super) fn name_word_pool(&mut self, word: &'a str) -> PoolId {
        if let Some(&pool) = self.name_word_pools.get(word) {
            return pool;
        }
        let pool = self.pool(self.model.cards_with_name_word(word));
        self.name_word_pools.insert(word, pool);
        pool
    }

    /// One that the same words have made before is used again.
    pub(super) fn label(
        &mut self,
        name: &str,
        reads: &str,
        value: Option<Sort>,
        passes: bool,
    ) -> LabelId {
        self.label_other_than(&[], name, reads, value, passes)
    }

    pub(super) fn label_other_than(
        &mut self,
        taken: &[LabelId],
        name: &str,
        reads: &str,
        value: Option<Sort>,
        passes: bool,
    ) -> LabelId {
        let is_same = |label: &Label| {
            !label.secret
                && (&*label.name, &*label.reads, label.value, label.passes)
                    == (name, reads, value, passes)
        };
        let mut labels = (0..).map(LabelId).zip(&self.program.labels);
        match labels.find(|(id, label)| is_same(label) && !taken.contains(id)) {
            Some((id, _)) => id,
            None => self.new_label(name, reads, value, passes),
        }
    }

    pub(super) fn new_label(
        &mut self,
        name: &str,
        reads: &str,
        value: Option<Sort>,
        passes: bool,
    ) -> LabelId {
        self.program.labels.push(Label {
            name: name.into(),
            reads: reads.into(),
            value,
            passes,
            secret: false,
        });
        LabelId::new(self.program.labels.len() - 1)
    }

    pub(super) fn prompt(&mut self, text: String, phase: Option<usize>, secret: bool) -> PromptId {
        self.program.prompts.push(Prompt {
            text,
            phase,
            secret,
        });
        PromptId::new(self.program.prompts.len() - 1)
    }
}
