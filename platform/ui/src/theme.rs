//! Fonts, colours and spacing.

use std::sync::Arc;

use egui::epaint::text::{FontTweak, VariationCoords};
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin,
    Shadow, Stroke, Style, TextStyle, Ui, vec2,
};

pub const BODY: f32 = 13.5;
pub const SMALL: f32 = 11.5;
pub const RADIUS: u8 = 6;

pub struct Palette {
    /// Behind the middle of the window.
    pub desk: Color32,
    pub panel: Color32,
    /// Buttons and chips.
    pub raised: Color32,
    pub hovered: Color32,
    /// Text fields and source.
    pub field: Color32,
    pub border: Color32,
    pub text: Color32,
    pub weak: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    pub selected: Color32,
    pub error: Color32,
    pub warning: Color32,
    pub good: Color32,
    pub violet: Color32,
    pub teal: Color32,
    pub orange: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Palette = Palette {
    desk: rgb(0x16181d),
    panel: rgb(0x1d2027),
    raised: rgb(0x2a2e38),
    hovered: rgb(0x343946),
    field: rgb(0x111317),
    border: rgb(0x30353f),
    text: rgb(0xe3e6ec),
    weak: rgb(0x959dad),
    accent: rgb(0x8aa6ff),
    on_accent: rgb(0x10142a),
    selected: rgb(0x2c3859),
    error: rgb(0xff8080),
    warning: rgb(0xf0bd5e),
    good: rgb(0x7fd39a),
    violet: rgb(0xcba0ff),
    teal: rgb(0x6fd3d3),
    orange: rgb(0xffa875),
};

const LIGHT: Palette = Palette {
    desk: rgb(0xf3f4f7),
    panel: rgb(0xfcfcfd),
    raised: rgb(0xe7e9ef),
    hovered: rgb(0xdadde6),
    field: rgb(0xffffff),
    border: rgb(0xd9dce4),
    text: rgb(0x1c2029),
    weak: rgb(0x616a7c),
    accent: rgb(0x3453d1),
    on_accent: rgb(0xffffff),
    selected: rgb(0xdbe3ff),
    error: rgb(0xc62f3a),
    warning: rgb(0x996000),
    good: rgb(0x1d7a42),
    violet: rgb(0x8136c9),
    teal: rgb(0x08737d),
    orange: rgb(0xb44a0c),
};

pub fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode {
        &DARK
    } else {
        &LIGHT
    }
}

impl Palette {
    pub fn side_panel(&self) -> Frame {
        Frame::NONE.fill(self.panel).inner_margin(12)
    }

    pub fn middle(&self) -> Frame {
        Frame::NONE
            .fill(self.desk)
            .inner_margin(Margin::symmetric(18, 12))
    }

    /// A box that lies on the desk.
    pub fn sheet(&self) -> Frame {
        let border = Stroke::new(1.0, self.border);
        Frame::NONE
            .fill(self.panel)
            .stroke(border)
            .corner_radius(8)
            .inner_margin(12)
    }
}

pub fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("strong".into()))
}

pub fn icons(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("icons".into()))
}

pub fn install(context: &Context) {
    context.set_fonts(fonts());
    context.style_mut_of(egui::Theme::Dark, |style| restyle(style, &DARK));
    context.style_mut_of(egui::Theme::Light, |style| restyle(style, &LIGHT));
}

fn fonts() -> FontDefinitions {
    let inter = FontData::from_static(damascene_fonts_inter::INTER_VARIABLE);
    let semibold = inter.clone().tweak(FontTweak {
        coords: VariationCoords::new([(b"wght", 620.0)]),
        ..FontTweak::default()
    });
    let mono = FontData::from_static(damascene_fonts_jetbrains_mono::JETBRAINS_MONO_VARIABLE);
    let lucide = FontData::from_static(lucide_icons::LUCIDE_FONT_BYTES).tweak(FontTweak {
        y_offset_factor: 0.06,
        ..FontTweak::default()
    });
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (name, data, family) in [
        ("inter", inter, FontFamily::Proportional),
        ("semibold", semibold, strong(BODY).family),
        ("mono", mono, FontFamily::Monospace),
        ("lucide", lucide, icons(BODY).family),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(data));
        let names = [name.to_owned(), "inter".to_owned()]
            .into_iter()
            .chain(fallbacks.clone());
        let mut names: Vec<String> = names.collect();
        names.dedup();
        fonts.families.insert(family, names);
    }
    fonts
}

fn restyle(style: &mut Style, palette: &Palette) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(SMALL)),
        (TextStyle::Body, FontId::proportional(BODY)),
        (TextStyle::Button, FontId::proportional(BODY)),
        (TextStyle::Heading, strong(19.0)),
        (TextStyle::Monospace, FontId::monospace(13.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 6.0);
    spacing.button_padding = vec2(9.0, 4.0);
    spacing.interact_size = vec2(26.0, 26.0);
    spacing.icon_spacing = 6.0;
    spacing.icon_width = 16.0;
    spacing.menu_margin = Margin::same(6);
    spacing.tooltip_width = 380.0;
    spacing.scroll.floating_allocated_width = 6.0;

    let visuals = &mut style.visuals;
    let border = Stroke::new(1.0, palette.border);
    let shadow = Shadow {
        offset: [0, 6],
        blur: 22,
        spread: 0,
        color: Color32::from_black_alpha(if visuals.dark_mode { 110 } else { 40 }),
    };
    (visuals.panel_fill, visuals.window_fill) = (palette.panel, palette.panel);
    (visuals.window_shadow, visuals.popup_shadow) = (shadow, shadow);
    visuals.window_stroke = border;
    visuals.menu_corner_radius = CornerRadius::same(8);
    visuals.extreme_bg_color = palette.field;
    visuals.weak_text_color = Some(palette.weak);
    visuals.hyperlink_color = palette.accent;
    visuals.selection.bg_fill = palette.selected;
    visuals.selection.stroke = Stroke::new(1.0, palette.accent);
    visuals.text_cursor.stroke = Stroke::new(2.0, palette.accent);
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, palette.panel),
        (&mut widgets.inactive, palette.raised),
        (&mut widgets.hovered, palette.hovered),
        (&mut widgets.active, palette.hovered),
        (&mut widgets.open, palette.hovered),
    ] {
        (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
        widget.bg_stroke = border;
        widget.fg_stroke = Stroke::new(1.5, palette.text);
        widget.corner_radius = CornerRadius::same(RADIUS);
        widget.expansion = 0.0;
    }
    widgets.active.bg_stroke = Stroke::new(1.0, palette.accent);
}
