//! A sheet of icons with their names, to choose from.

use super::ornament::{self, Label};
use crate::colour::{Colour, WHITE};
use crate::geometry::Area;
use crate::icons::{BuiltIn, Symbol};
use crate::scene::Scene;
use crate::text::Family;

const CELL_WIDTH: f32 = 150.0;
const CELL_HEIGHT: f32 = 100.0;
const COLUMNS: usize = 8;
const INK: Colour = Colour::hex(0x22_24_30);

/// Also gives its area.
pub(crate) fn catalogue(names: &[&str]) -> (Scene, Area) {
    let columns = COLUMNS.max(names.len().isqrt() / 2).min(names.len().max(1));
    let rows = names.len().div_ceil(columns);
    let whole = Area::new(
        0.0,
        0.0,
        columns as f32 * CELL_WIDTH,
        rows as f32 * CELL_HEIGHT,
    );
    let (mut scene, family) = (Scene::default(), Family::default().sans());
    scene.fill(whole.outline(), WHITE);
    for (index, name) in names.iter().enumerate() {
        let x = ((index % columns) as f32 + 0.5) * CELL_WIDTH;
        let top = (index / columns) as f32 * CELL_HEIGHT;
        if let Some(icon) = BuiltIn::named(name) {
            let area = Area::around((x, top + 40.0), 56.0, 56.0);
            ornament::symbol(
                &mut scene,
                &Symbol::BuiltIn(icon),
                &family,
                area,
                INK.into(),
            );
        }
        let label = Label::new(name, &family, 13.0).within(CELL_WIDTH - 8.0);
        label.draw_centred(&mut scene, (x, top + 82.0), INK);
    }
    (scene, whole)
}
