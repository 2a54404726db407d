//! Follows a game through one viewer's eyes.
//!
//! A card's row on the board follows the deck list and survives a shuffle, so it never leaves this
//! crate. A card gets a [`PieceId`] when it comes into sight, and loses it when the viewer can no
//! longer tell which card it is.

use std::collections::BTreeMap;

use evc_bytecode::ZoneId;
use serde::{Deserialize, Serialize};

use super::log::{self, Item};
use super::{Cue, Film, Line, Origins, Piece, PieceId, Place, Scene, film};
use crate::follower::Ids;
use crate::machine::{Board, Entry, Sighting};
use crate::{Bookmark, Game, Rules, Viewer};

/// The rest of a longer move is told, and not shown.
const MAX_SHOTS: usize = 500;

#[derive(Clone, Debug)]
pub struct Camera {
    viewer: Viewer,
    ids: Ids,
    origins: Origins,
    /// The last that the viewer has been given.
    scene: Scene,
}

/// A game as it stands, and how it came to that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Still {
    pub scene: Scene,
    pub log: Vec<Line>,
}

/// A move. Each of its scenes [updates](Scene::update) the one before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reel {
    pub shots: Vec<Shot>,
    /// The lines of what has no shot, in a move that is too long.
    pub unshown: Vec<Line>,
    pub end: Scene,
}

/// An event that there is something to see or to read of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    pub cue: Cue,
    pub line: Option<Line>,
    /// Just after it.
    pub scene: Scene,
}

impl Camera {
    pub fn new(viewer: Viewer) -> Self {
        Self {
            viewer,
            ids: Ids::default(),
            origins: Origins::default(),
            scene: Scene::default(),
        }
    }

    pub fn viewer(&self) -> Viewer {
        self.viewer
    }

    /// How often a card has come into sight.
    pub fn sightings(&self) -> u32 {
        self.ids.issued
    }

    /// For another viewer, or for a moment that is reached without a film.
    pub fn look_anew(&mut self, viewer: Viewer) {
        if (self.viewer, viewer) != (Viewer::Referee, Viewer::Referee) {
            self.ids.by_row.clear();
        }
        self.viewer = viewer;
    }

    /// Unless the camera [looks anew](Self::look_anew), the game is one that it has been shown.
    pub fn still(&mut self, game: &Game) -> Still {
        self.origins = Origins::of(game);
        self.scene = self.look_at(game);
        Still {
            scene: self.scene.clone(),
            log: game.log_since(Bookmark::default(), self.viewer),
        }
    }

    /// The film leads from what the camera last saw to `game`.
    pub fn reel(&mut self, film: &Film, game: &Game) -> Reel {
        let rules = game.rules();
        let mut items = log::for_players(rules, self.viewer, &film.entries).into_iter();
        let mut next = items.next();
        let (mut shots, mut unshown) = (Vec::new(), Vec::new());
        for (at, entry) in film.entries.iter().enumerate() {
            self.follow(rules, entry);
            let Some(item) = next.take_if(|item| item.at == at) else {
                continue;
            };
            next = items.next();
            let is_shown = unshown.is_empty() && shots.len() < MAX_SHOTS && item.is_visible();
            match is_shown.then(|| film::game_after(rules, entry)).flatten() {
                Some(moment) => shots.push(self.shot(item, &moment)),
                None => unshown.extend(item.line),
            }
        }
        Reel {
            shots,
            unshown,
            end: self.next_scene(game),
        }
    }

    /// Takes in an entry, whether or not the viewer is told of it.
    fn follow(&mut self, rules: &Rules, entry: &Entry) {
        self.origins.note(rules, entry);
        self.ids.follow(entry, self.viewer);
        match &entry.board {
            Some(board) => self.lose_hidden_cards(board),
            None if entry.happening.is_told() => self.look_anew(self.viewer),
            None => {}
        }
    }

    fn lose_hidden_cards(&mut self, board: &Board) {
        self.ids.by_row.retain(|&row, _| {
            let card = board.cards.get(usize::from(row));
            card.is_some_and(|card| self.viewer.knows(card.known))
        });
    }

    fn shot(&mut self, item: Item<'_>, moment: &Game) -> Shot {
        let scene = self.next_scene(moment);
        Shot {
            cue: Cue::new(moment.rules.loaded(), item.entry, |card| self.id(card)),
            line: item.line,
            scene,
        }
    }

    /// Without the places that are as they were.
    fn next_scene(&mut self, game: &Game) -> Scene {
        let mut scene = self.look_at(game);
        (scene.places).retain(|place, pieces| self.scene.places.get(place) != Some(pieces));
        self.scene.update(&scene);
        scene
    }

    fn look_at(&mut self, game: &Game) -> Scene {
        let (loaded, board) = (game.rules.loaded(), &game.machine.board);
        self.lose_hidden_cards(board);
        let mut view = game.view(self.viewer);
        let mut places = BTreeMap::new();
        let sides = [&mut view.shared].into_iter().chain(&mut view.players);
        for (player, side) in sides.enumerate() {
            for (zone, form) in (0..).map(ZoneId).zip(&loaded.program.zones) {
                let Some(cards) = side.zones.swap_remove(&form.name) else {
                    continue;
                };
                let rows = board.lists[loaded.layout.pile(zone, player)].iter();
                let pieces = rows.zip(cards).map(|(&row, card)| {
                    let known = card.card.is_some().then_some(row as u16);
                    Piece {
                        id: known.map(|row| PieceId(self.ids.of(row))),
                        origin: known.and_then(|row| self.origins.seat_of(row)),
                        card,
                    }
                });
                let seat = player.checked_sub(1);
                places.insert(Place { zone, seat }, pieces.collect());
            }
        }
        Scene {
            round: view.round,
            active: view.active,
            teams: view.teams,
            eliminated: view.eliminated,
            scores: view.scores,
            places,
            ties: game.ties(self.viewer),
            seats: (view.players.into_iter().map(|side| side.attributes)).collect(),
            shared: view.shared.attributes,
        }
    }

    pub(super) fn id(&self, card: Sighting) -> Option<PieceId> {
        let id = self.ids.by_row.get(&card.id).copied().map(PieceId);
        id.filter(|_| self.viewer.knows(card.known))
    }

    pub(super) fn row(&self, piece: PieceId) -> Option<usize> {
        let found = self.ids.by_row.iter().find(|(_, id)| **id == piece.0);
        found.map(|(&row, _)| row.into())
    }
}
