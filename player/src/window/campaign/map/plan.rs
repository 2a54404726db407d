//! Where the rooms and their doors lie on the screen.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::campaign::{Room, Story};

pub(super) const WALL: f32 = 7.0;

pub(super) struct Plan {
    /// With the sky and the ground.
    pub area: Rect,
    pub house: Rect,
    pub cell: Vec2,
    /// The grid's first column and row that have a room.
    first: Vec2,
}

/// How two rooms are joined.
pub(super) enum Passage {
    /// A door in the wall between them, by its foot.
    Door(Pos2),
    /// Through the ceiling of the lower one.
    Stairs(Pos2),
    /// They do not touch.
    Path(Pos2, Pos2),
}

fn on_grid(room: &Room) -> Rect {
    Rect::from_min_size(
        pos2(room.column as f32, room.row as f32),
        vec2(room.width as f32, room.height as f32),
    )
}

impl Plan {
    pub fn new(story: &Story, area: Rect) -> Self {
        let grid = story
            .rooms
            .iter()
            .map(on_grid)
            .fold(Rect::NOTHING, Rect::union);
        let ground = area.bottom() - area.height() * 0.05;
        let room = vec2(area.width() - 36.0, area.height() * 0.79);
        let cell = (room / grid.size()).min(vec2(280.0, 230.0));
        let cell = vec2(cell.x, cell.y.min(cell.x * 1.05)).floor();
        let size = cell * grid.size();
        let corner = pos2(area.center().x - size.x / 2.0, ground - size.y).round();
        Self {
            area,
            house: Rect::from_min_size(corner, size),
            cell,
            first: grid.min.to_vec2(),
        }
    }

    /// To the middle of its walls.
    pub fn outline(&self, room: &Room) -> Rect {
        let place = |at: Pos2| self.house.min + (at.to_vec2() - self.first) * self.cell;
        Rect::from_min_max(place(on_grid(room).min), place(on_grid(room).max))
    }

    pub fn inside(&self, room: &Room) -> Rect {
        self.outline(room).shrink((WALL / 2.0).ceil())
    }

    pub fn passage(&self, one: &Room, other: &Room) -> Passage {
        let (one, other) = (self.outline(one), self.outline(other));
        let shared = one.intersect(other);
        match (shared.width(), shared.height()) {
            (0.0, 1.0..) => Passage::Door(shared.center_bottom() - vec2(0.0, WALL / 2.0)),
            (1.0.., 0.0) => Passage::Stairs(shared.right_center() - vec2(self.cell.x * 0.17, 0.0)),
            _ => Passage::Path(one.center(), other.center()),
        }
    }
}
