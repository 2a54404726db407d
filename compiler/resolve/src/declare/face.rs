//! The `face` block: the size, layout, colours and icons of a game's cards.

use evc_dsl::Line;
use evc_looks as layout;
use evc_looks::{Badge, Corner, Icon, Look, Outline, Purpose, Typeface};
use evc_model::{FaceDesign, Written};

use super::Declarer;
use super::face_words::{Detail, Font, Heading, Setting, detail, heading};
use super::items::Declaration;

impl Declarer<'_> {
    /// Several blocks add up, and the last word on anything counts.
    pub(super) fn face(&mut self, declaration: Declaration<'_>) -> Option<()> {
        if !declaration.atoms.is_empty() || declaration.line.body.is_none() {
            return self.malformed(declaration);
        }
        for line in declaration.line.children() {
            self.face_line(declaration, line);
        }
        Some(())
    }

    fn face_line(&mut self, declaration: Declaration<'_>, line: &Line) -> Option<()> {
        let heading = self.read(declaration, &line.atoms, heading)?;
        let mut resolver = self.resolver(declaration.item);
        if let Heading::Setting(setting) = heading {
            resolver.refuse_body(line);
            Designer(&mut self.model.face).set(setting);
            return Some(());
        }
        resolver.required_body(line);
        for atoms in self.plain_settings(declaration.item, line) {
            if let Some(detail) = self.read(declaration, atoms, |parser| detail(parser, &heading)) {
                Designer(&mut self.model.face).add_detail(&heading, detail);
            }
        }
        Some(())
    }
}

/// Applies the lines of a `face` or a `table` block.
pub(super) struct Designer<'a>(pub &'a mut FaceDesign);

impl Designer<'_> {
    fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Plain(change) => change(&mut self.0.layout),
            Setting::TitleFont(Font::BuiltIn(typeface)) => self.0.layout.title_font = typeface,
            Setting::TitleFont(Font::File(path)) => {
                self.0.layout.title_font = Typeface::File(self.0.add_file(path, Purpose::Font));
            }
            Setting::ExtraFont(path) => {
                let id = self.0.add_file(path, Purpose::Font);
                self.0.layout.extra_fonts.push(id);
            }
            Setting::Motif(icon, phrases) => {
                let icon = self.icon(icon);
                for phrase in phrases {
                    let key = layout::words(&phrase).join(" ");
                    self.0.layout.motifs.insert(key, icon.clone());
                }
            }
        }
    }

    /// No icon's name has a full stop in it, and every file's has.
    fn icon(&mut self, written: Written) -> Icon {
        if written.text.contains('.') {
            return Icon::File(self.0.add_file(written, Purpose::Picture));
        }
        let icon = Icon::Named(written.text.clone());
        self.0.icon_names.push(written);
        icon
    }

    pub(super) fn add_detail(&mut self, heading: &Heading, detail: Detail) -> Option<()> {
        match detail {
            Detail::Colour(colour) => self.look(heading)?.colour = Some(colour),
            Detail::Icon(written) => self.look(heading)?.icon = Some(self.icon(written)),
            Detail::Art(path) => {
                self.0.layout.back.art = Some(self.0.add_file(path, Purpose::Picture))
            }
            Detail::Corner(corner) => self.badge(heading)?.corner = corner,
            Detail::Outline(outline) => self.badge(heading)?.outline = outline,
            Detail::Label(label) => self.badge(heading)?.label = Some(label),
            Detail::Written(words) => self.look(heading)?.label = Some(words),
            Detail::HidesZero => self.badge(heading)?.hides_zero = true,
        }
        Some(())
    }

    fn look(&mut self, heading: &Heading) -> Option<&mut Look> {
        match heading {
            Heading::Look(name) => Some(self.0.layout.looks.entry(name.clone()).or_default()),
            Heading::Back => Some(&mut self.0.layout.back.look),
            _ => self.badge(heading).map(|badge| &mut badge.look),
        }
    }

    fn badge(&mut self, heading: &Heading) -> Option<&mut Badge> {
        let &Heading::Badge(attribute) = heading else {
            return None;
        };
        let badges = self.0.layout.badges.get_or_insert_default();
        if badges.iter().all(|badge| badge.attribute != attribute) {
            badges.push(Badge {
                attribute,
                corner: Corner::Bottom,
                outline: Outline::Circle,
                look: Look::default(),
                label: None,
                hides_zero: false,
            });
        }
        badges.iter_mut().find(|badge| badge.attribute == attribute)
    }
}
