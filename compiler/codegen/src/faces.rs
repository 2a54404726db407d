//! Completes the layout that a bundle carries.

use std::collections::{BTreeSet, HashMap, HashSet};

use evc_bytecode::DesignId;
use evc_load::Assets;
use evc_looks::{Asset, Layout, Purpose};
use evc_model::walk::Node;
use evc_model::{Card, Diagnostic, Expr, ExprKind, Model, Ty, printed};

/// A card that picks from more than these picks from the set, and has no tokens of its own.
const MAX_TOKEN_CHOICES: usize = 12;

/// A file that cannot be had is an error that does not keep the game from being played. Its asset
/// is empty.
pub fn layout(model: &Model, assets: &Assets, problems: &mut Vec<Diagnostic>) -> Layout {
    let mut layout = layout_of(
        model,
        model.cards.iter().map(|card| &**card),
        assets,
        problems,
    );
    for card in &model.cards {
        let tokens = tokens(model, card).into_iter();
        let names: Vec<String> = tokens.map(|id| model.card(id).name.text.clone()).collect();
        if !names.is_empty() {
            layout.tokens.insert(card.name.text.clone(), names);
        }
    }
    layout
}

/// With the art of these cards.
pub(crate) fn layout_of<'a>(
    model: &'a Model,
    cards: impl Iterator<Item = &'a Card>,
    assets: &Assets,
    problems: &mut Vec<Diagnostic>,
) -> Layout {
    let mut layout = model.face.layout.clone();
    (layout.table.tie_breaks).clone_from(&model.game.final_score.tie_break_words);
    let mut read = |path, purpose, card: Option<&Card>| {
        assets.get(path, purpose).unwrap_or_else(|problem| {
            let card = card.map(|card| card.name.text.clone());
            problems.push(Diagnostic { card, ..*problem });
            Asset::new(Vec::new())
        })
    };
    for (path, purpose) in &model.face.files {
        layout.assets.push(read(path, *purpose, None));
    }
    let mut shared = HashMap::new();
    for card in cards.filter(|card| card.first_level.is_none()) {
        let Some(asset) = card
            .art
            .as_ref()
            .map(|path| read(path, Purpose::Picture, Some(card)))
        else {
            continue;
        };
        // A file is read once, so the cards that share it have the very same bytes.
        let id = *shared.entry(asset.bytes().as_ptr()).or_insert_with(|| {
            layout.assets.push(asset);
            layout.assets.len() - 1
        });
        layout.art.insert(card.name.text.clone(), id);
    }
    layout.kind_titles = model.kinds.iter().map(|kind| kind.title.clone()).collect();
    let kinds = || model.kinds.iter().map(|kind| kind.parts).enumerate();
    for (kind, parts) in kinds().filter(|(_, parts)| !parts.is_power_of_two()) {
        let own = kinds().filter(|(_, part)| part.is_power_of_two() && part & parts != 0);
        layout
            .kind_parts
            .insert(kind, own.map(|(part, _)| part).collect());
    }
    layout.prints_pack_alone = model.game.pack.is_some();
    layout
}

/// The cards that a card's abilities and keywords take from the set, by way of any verbs.
fn tokens(model: &Model, card: &Card) -> BTreeSet<DesignId> {
    let keywords = (card.printed.iter()).flat_map(|&(id, _)| &model.attribute(id).abilities);
    let mut waiting: Vec<Node<'_>> =
        (card.abilities.iter().chain(keywords).map(Node::Ability)).collect();
    let (mut tokens, mut followed) = (BTreeSet::new(), HashSet::new());
    while let Some(root) = waiting.pop() {
        root.walk(&mut |node| match node {
            Node::Call(call) if followed.insert(call.phrase) => {
                waiting.extend(model.phrase(call.phrase).roots());
            }
            Node::Expr(Expr {
                kind: ExprKind::Constant(value),
                ty: Ty::Design,
                ..
            }) => tokens.extend(DesignId::from_value(*value)),
            Node::Selection(selection) if selection.item == Ty::Design => {
                let fitting = printed::fitting(model, selection).map(|(card, _)| card);
                let pool: Vec<DesignId> = fitting.take(MAX_TOKEN_CHOICES + 1).collect();
                if pool.len() <= MAX_TOKEN_CHOICES {
                    tokens.extend(pool);
                }
            }
            _ => {}
        });
    }
    tokens
}
