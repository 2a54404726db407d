//! Answers the compiler's questions about text, pictures and icons.

use evc_looks::{Asset, Fit, Icon, Purpose, Typeface};
use evc_terms::names;
use evc_vm::{Card, Proofreader, Rules};

use crate::Renderer;
use crate::icons::{BuiltIn, icon_names};
use crate::picture::Picture;
use crate::text::Font;

/// Hand this function to the compiler, and it reports `text-overflow`, `missing-glyph`,
/// `unknown-icon` and damaged files.
pub fn proofreader(rules: &Rules) -> Box<dyn Proofreader> {
    Box::new(Renderer::new(rules))
}

impl Proofreader for Renderer {
    fn fit(&self, card: Option<Card<'_>>, text: &str) -> Fit {
        match card {
            Some(card) => self.face_with_text(card, text).fit(),
            None => self.bare_face(text).fit(),
        }
    }

    fn damage(&self, asset: &Asset, purpose: Purpose) -> Option<String> {
        match purpose {
            Purpose::Picture => Picture::damage(asset),
            Purpose::Font => (Font::of_file(asset).is_none())
                .then(|| "the font is damaged, or has no outlines".to_owned()),
        }
    }

    fn icon_names(&self) -> Vec<&'static str> {
        icon_names().collect()
    }
}

/// The icons and files of the `face` block that cannot be drawn, each in a sentence.
pub(crate) fn flaws_of_layout(renderer: &Renderer) -> Vec<String> {
    let layout = renderer.rules().layout();
    let badges = layout.badges.iter().flatten().map(|badge| &badge.look);
    let looks = layout
        .looks
        .values()
        .chain(badges)
        .chain([&layout.back.look]);
    let icons = looks
        .flat_map(|look| &look.icon)
        .chain(layout.motifs.values());
    let mut files = Vec::from_iter(layout.back.art.map(|id| (id, Purpose::Picture, "the back")));
    let mut flaws = Vec::new();
    for icon in icons {
        match icon {
            Icon::Named(name) if BuiltIn::named(name).is_none() => {
                flaws.push(names::unknown("icon", name, icon_names()));
            }
            Icon::Named(_) => {}
            Icon::File(id) => files.push((*id, Purpose::Picture, "an icon")),
        }
    }
    if let Typeface::File(id) = layout.title_font {
        files.push((id, Purpose::Font, "the title font"));
    }
    files.extend(
        layout
            .extra_fonts
            .iter()
            .map(|&id| (id, Purpose::Font, "a font")),
    );
    for (id, purpose, what) in files {
        let damage = (layout.assets.get(id)).and_then(|asset| renderer.damage(asset, purpose));
        flaws.extend(damage.map(|cause| format!("{what} cannot be drawn: {cause}")));
    }
    flaws.sort_unstable();
    flaws.dedup();
    flaws
}
