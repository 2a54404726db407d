//! The colours and icons of what the compiler says.

use egui::Color32;
use evc_assist::Class;
use evc_driver::Severity;
use evc_ui::theme::Palette;
use evc_ui::widgets::Icon;

pub fn severity_icon(severity: Severity) -> Icon {
    match severity {
        Severity::Error => Icon::CircleX,
        _ => Icon::TriangleAlert,
    }
}

pub fn severity_colour(colours: &Palette, severity: Severity) -> Color32 {
    match severity {
        Severity::Error => colours.error,
        _ => colours.warning,
    }
}

pub fn class_colour(colours: &Palette, class: Class) -> Color32 {
    match class {
        Class::Comment | Class::Symbol => colours.weak,
        Class::Text => colours.good,
        Class::CardName => colours.warning,
        Class::Number | Class::Tag => colours.orange,
        Class::Keyword => colours.violet,
        Class::Verb => colours.accent,
        Class::Attribute | Class::Kind | Class::Zone => colours.teal,
    }
}
