//! Print-and-play pages.

use std::sync::Arc;

use krilla::Document;
use krilla::graphic::Graphic;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::surface::Surface;
use resvg::tiny_skia::Transform;

use super::page_grid::{Grid, POINTS_PER_DOT};
use super::{Export, ExportError, Output, PrintRun, file_names};
use crate::geometry::Area;
use crate::paint::pdf::{Painter, transform};
use crate::scene::Scene;
use crate::{Face, compose};

pub(super) fn export(
    export: &Export,
    run: &PrintRun,
    output: &mut Output<'_>,
) -> Result<(), ExportError> {
    let back = run.renderer.back();
    let mut pages = Pages {
        grid: Grid::new(export, back.stock),
        export,
        document: Document::new(),
        painter: Painter::default(),
        back,
        drawn_back: None,
    };
    let title = Metadata::new().title(run.title.clone());
    pages.document.set_metadata(title.creator("evc".to_owned()));
    let mut waiting = Vec::new();
    evc_host::threads::in_order(
        &run.items(),
        |item| Arc::new(compose::scene(&item.face)),
        |item, scene| {
            for _ in 0..item.copies {
                waiting.push(scene.clone());
                if waiting.len() == pages.grid.columns * pages.grid.rows {
                    pages.add(&std::mem::take(&mut waiting));
                }
            }
            output.card_done()
        },
    )?;
    if !waiting.is_empty() {
        pages.add(&waiting);
    }
    let contents =
        (pages.document.finish()).map_err(|cause| ExportError::Encoding(cause.to_string()))?;
    output.file(&format!("{}.pdf", file_names::slug(&run.title)), &contents)
}

/// A scene, and the card's area in it.
type Composed = Arc<(Scene, Area)>;

struct Pages<'a> {
    export: &'a Export,
    grid: Grid,
    document: Document,
    painter: Painter,
    back: Face,
    drawn_back: Option<Graphic>,
}

impl Pages<'_> {
    fn add(&mut self, cards: &[Composed]) {
        let grid = &self.grid;
        let settings = PageSettings::from_wh(grid.page.0, grid.page.1).unwrap_or_default();
        let mut page = self.document.start_page_with(settings.clone());
        let mut surface = page.surface();
        let mut drawn: Option<(&Composed, Graphic)> = None;
        for (slot, card) in cards.iter().enumerate() {
            let copy = drawn.filter(|(last, _)| Arc::ptr_eq(last, card));
            let shown = match copy {
                Some((_, shown)) => shown,
                None => graphic(grid, card, &mut self.painter, &mut surface),
            };
            place(&mut surface, shown.clone(), grid.front(slot));
            drawn = Some((card, shown));
        }
        if self.export.cut_marks {
            (self.painter).paint(&grid.cut_marks(cards.len()), &mut surface, 1.0);
        }
        surface.finish();
        page.finish();
        if !self.export.backs {
            return;
        }
        let mut page = self.document.start_page_with(settings);
        let mut surface = page.surface();
        let back = self.drawn_back.get_or_insert_with(|| {
            graphic(
                grid,
                &compose::scene(&self.back),
                &mut self.painter,
                &mut surface,
            )
        });
        (0..cards.len()).for_each(|slot| place(&mut surface, back.clone(), grid.back(slot)));
    }
}

fn place(surface: &mut Surface<'_>, graphic: Graphic, at: Transform) {
    surface.push_transform(&transform(at));
    surface.draw_graphic(graphic);
    surface.pop();
}

/// The card with its bleed, around the origin.
fn graphic(
    grid: &Grid,
    (scene, card): &(Scene, Area),
    painter: &mut Painter,
    surface: &mut Surface<'_>,
) -> Graphic {
    let scale = grid.card.0 / card.width();
    let centred = Area::around((0.0, 0.0), 0.0, 0.0).centring((card.width(), card.height()), scale);
    let mut builder = surface.stream_builder();
    let mut inner = builder.surface();
    inner.push_transform(&transform(centred));
    if let Some(outline) = card.inset(-grid.bleed / scale).outline() {
        painter.paint_within(&outline, scene, &mut inner, scale / POINTS_PER_DOT);
    }
    inner.pop();
    inner.finish();
    Graphic::new(builder.finish(), false)
}
