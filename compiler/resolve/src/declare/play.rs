//! The lines of a card about playing it: `target`, `playable only if` and `extra cost`.

use evc_dsl::Line;
use evc_model::walk::Node;
use evc_model::*;

use super::cards::{CardReader, fields};
use super::word;
use crate::resolve::{Resolver, Scope, aim, cost, value};

/// A game may have attributes with these words, and those come first.
pub fn is_about_play(model: &Model, line: &Line) -> bool {
    let is_all_fields = || {
        let mut resolver = Resolver {
            model,
            item: ItemId::default(),
            diagnostics: &mut Vec::new(),
        };
        let gaps = resolver.read(&line.atoms, &Scope::pure(), |parser| Some(fields(parser).1));
        gaps.is_some_and(|gaps| gaps.is_empty())
    };
    let is_alias = |first| {
        model
            .aliases
            .iter()
            .any(|alias| alias.name.words[0] == first)
    };
    match (line.first_word(), &line.body) {
        (Some(first @ ("target" | "playable")), None) => !is_alias(first) && !is_all_fields(),
        (Some("extra"), Some(_)) => {
            !is_alias("extra") && line.atoms.get(1).and_then(word) == Some("cost")
        }
        _ => false,
    }
}

/// Reads only the lines about playing a card, and gives the scope for its abilities.
pub fn play_scope(resolver: Resolver<'_>, card: &Line, kind: usize) -> Scope {
    let levels = vec![Card {
        kind,
        ..Card::default()
    }];
    CardReader { resolver, levels }.read_play(card)
}

impl CardReader<'_> {
    /// Gives the scope for its abilities.
    pub(super) fn read_play(&mut self, card: &Line) -> Scope {
        let (model, mut play) = (self.resolver.model, Play::default());
        let mut scope = Scope::of_card(1 << self.levels[0].kind);
        for line in card
            .children()
            .iter()
            .filter(|line| is_about_play(model, line))
        {
            if self
                .play_line(line, &mut play, &scope.made_pure())
                .is_none()
            {
                scope.lose_track();
                scope
                    .broken
                    .extend(["target", "targets", "X"].map(str::to_owned));
            }
        }
        cost::name_x(&mut scope, play.costs.x);
        scope.card_targets = play.targets.as_slice().into();
        self.levels[0].play = play;
        scope
    }

    fn play_line(&mut self, line: &Line, play: &mut Play, scope: &Scope) -> Option<()> {
        let resolver = &mut self.resolver;
        match line.first_word()? {
            "target" => {
                let target =
                    resolver.read(&line.atoms, scope, |it| aim::target_line(it, &play.targets))?;
                play.targets.push(target);
            }
            "playable" => play
                .conditions
                .push(resolver.read(&line.atoms, scope, |parser| {
                    parser.words("playable only if")?;
                    value::of_type(parser, Ty::Flag)
                })?),
            _ => {
                resolver.read(&line.atoms, scope, |parser| parser.words("extra cost"))?;
                for child in line.children() {
                    resolver.refuse_body(child);
                    play.costs =
                        resolver.read(&child.atoms, scope, |it| cost::extra(it, &play.costs))?;
                }
            }
        }
        Some(())
    }

    /// A target that no ability speaks of would be chosen, and then be ignored.
    pub(super) fn refuse_idle_targets(&mut self) {
        let card = &self.levels[0];
        if card.play.targets.is_empty() {
            return;
        }
        let abilities = Vec::from_iter(card.abilities.iter().map(Node::Ability));
        let named = self.resolver.model.names_from_outside(&abilities);
        for target in card
            .play
            .targets
            .iter()
            .filter(|it| !named.contains_key(&Some(it.local())))
        {
            let message = "no ability of the card does anything with this target";
            let help = "Speak of it as `it` or `the target`, or by the name after its `as`.";
            self.resolver.report(
                Diagnostic::error(Code::NeverWorks, target.fitting.site, message).help(help),
            );
        }
    }
}
