//! What lies behind the words in each template: the frame, the art and the plates.

use evc_looks::Template;

use super::placeholder;
use super::regions::{Regions, Sheet};
use crate::colour::{BLACK, Colour, WHITE};
use crate::face::Front;
use crate::geometry::{Area, polygon};
use crate::picture::Picture;
use crate::scene::{Paint, Scene};

pub(super) fn draw(scene: &mut Scene, sheet: &Sheet<'_>, regions: &Regions, front: &Front) {
    scene.fill(sheet.whole.outline(), sheet.border);
    let mut panels = Panels {
        scene,
        sheet,
        regions,
        front,
    };
    match sheet.stock.template {
        Template::Framed => panels.framed(),
        Template::Banner => panels.banner(),
        Template::FullArt => panels.full_art(),
    }
}

struct Panels<'a> {
    scene: &'a mut Scene,
    sheet: &'a Sheet<'a>,
    regions: &'a Regions,
    front: &'a Front,
}

impl Panels<'_> {
    fn framed(&mut self) {
        let (sheet, regions) = (self.sheet, self.regions);
        let frame = sheet.safe.inset(-16.0);
        let frame = frame.rows(frame.top, regions.panel.bottom + 14.0);
        self.scene
            .fill(frame.rounded(26.0), self.tinted(|tint| tint.darker(0.12)));
        let sheen = WHITE.faded(0.22);
        self.scene
            .stroke(frame.inset(2.0).rounded(24.0), sheen, 3.0);

        self.art(0.0);
        let edge = self.tinted(|tint| tint.darker(0.7));
        self.scene.stroke(regions.art.outline(), edge, 4.0);
        let panel = regions
            .panel
            .rows(regions.panel.top - 20.0, regions.panel.bottom);
        self.paper(panel, 14.0, 1.0);
        self.scene.stroke(panel.rounded(14.0), edge, 4.0);
        self.plate(regions.name_plate, 20.0);
        self.plate(regions.type_plate, 16.0);
    }

    fn full_art(&mut self) {
        let (sheet, regions) = (self.sheet, self.regions);
        self.art(0.0);
        let dusk = sheet.whole.rows(regions.type_plate.top, sheet.whole.bottom);
        let darkest = dusk.rows(dusk.top, regions.footer.top);
        let shade = Paint::down(darkest, sheet.border.faded(0.0), sheet.border.faded(0.95));
        self.scene.fill(dusk.outline(), shade);
        let panel = regions
            .panel
            .rows(regions.panel.top - 20.0, regions.panel.bottom);
        self.paper(panel, 18.0, 0.92);
        self.scene
            .stroke(panel.rounded(18.0), sheet.trim.faded(0.7), 2.5);
        self.plate(regions.name_plate, 44.0);
        self.plate(regions.type_plate, 29.0);
    }

    fn banner(&mut self) {
        let regions = self.regions;
        let window = regions.panel.rows(regions.art.top, regions.panel.bottom);
        self.art(22.0);
        self.paper(
            regions.panel.rows(regions.panel.top - 30.0, window.bottom),
            22.0,
            1.0,
        );
        let edge = self.tinted(|tint| tint.darker(0.15));
        self.scene.stroke(window.rounded(22.0), edge, 7.0);
        self.ribbon(regions.name_plate, window);
    }

    /// A shade of the card's colours.
    fn tinted(&self, shade: impl Fn(Colour) -> Colour) -> Paint {
        Paint::across(self.sheet.card, self.front.colours.map(shade))
    }

    fn art(&mut self, radius: f32) {
        let (sheet, regions, front) = (self.sheet, self.regions, self.front);
        let picture = front.art.as_ref().and_then(|art| Picture::of(art).ok());
        self.scene
            .clip(regions.art.rounded(radius), |scene| match picture {
                Some(picture) => {
                    placeholder::sky(scene, regions.art, front);
                    scene.cover(regions.art, picture);
                }
                None => placeholder::draw(scene, sheet, regions, front),
            });
    }

    fn paper(&mut self, area: Area, radius: f32, opacity: f32) {
        let paper = self.sheet.paper;
        let tinged = paper.mix(self.front.colours[0], 0.13);
        let fill = Paint::down(area, paper.faded(opacity), tinged.faded(opacity));
        self.scene.fill(area.rounded(radius), fill);
    }

    fn plate(&mut self, area: Area, radius: f32) {
        let shadow = area.inset(-2.0).moved(0.0, 5.0);
        self.scene
            .fill(shadow.rounded(radius + 2.0), BLACK.faded(0.28));
        let fill = self.tinted(|tint| tint.under_white().darker(0.58));
        self.scene.fill(area.rounded(radius), fill);
        self.scene
            .stroke(area.rounded(radius), self.sheet.trim, 3.0);
    }

    /// It is wider than the window, and folds round behind it.
    fn ribbon(&mut self, area: Area, window: Area) {
        let shade = |share| self.tinted(|tint| tint.under_white().darker(share));
        let (face, fold) = (shade(0.22), shade(0.62));
        let shadow = window.rows(area.bottom, area.bottom + 6.0);
        self.scene.fill(shadow.outline(), BLACK.faded(0.2));
        for (end, edge) in [(area.left, window.left), (area.right, window.right)] {
            let crease = [
                (end, area.bottom),
                (edge, area.bottom),
                (edge, area.bottom + 18.0),
            ];
            self.scene.fill(polygon(crease), fold);
        }
        self.scene.fill(area.outline(), face);
        for y in [area.top + 7.0, area.bottom - 7.0] {
            let stitch = area.rows(y - 1.2, y + 1.2);
            self.scene
                .fill(stitch.outline(), self.sheet.trim.faded(0.85));
        }
    }
}
