//! Reads the lines of a `face` block.

use std::ops::RangeInclusive;

use evc_bytecode::{AttributeId, Holder};
use evc_looks::{
    ART_SHARES, Colour, Corner, DOTS_PER_INCH, Layout, MILLIMETRES, Outline, Stock, TEXT_SIZES,
    Template, Typeface,
};
use evc_model::{Code, Name, Ty, Written};
use evc_terms::names;

use crate::resolve::{Parser, attribute};

/// In dots.
const SIZES: [(&str, (u32, u32)); 6] = [
    ("poker", (750, 1050)),
    ("bridge", (675, 1050)),
    ("tarot", (825, 1425)),
    ("mini", (525, 750)),
    ("square", (1050, 1050)),
    ("jumbo", (1050, 1500)),
];
const TEMPLATES: [(&str, Template); 3] = [
    ("framed", Template::Framed),
    ("banner", Template::Banner),
    ("full art", Template::FullArt),
];
const TYPEFACES: [(&str, Typeface); 2] = [("serif", Typeface::Serif), ("sans", Typeface::Sans)];
const CORNERS: [(&str, Corner); 5] = [
    ("top left", Corner::TopLeft),
    ("top right", Corner::TopRight),
    ("bottom left", Corner::BottomLeft),
    ("bottom right", Corner::BottomRight),
    ("bottom", Corner::Bottom),
];
const OUTLINES: [(&str, Outline); 8] = [
    ("circle", Outline::Circle),
    ("square", Outline::Square),
    ("diamond", Outline::Diamond),
    ("hexagon", Outline::Hexagon),
    ("shield", Outline::Shield),
    ("heart", Outline::Heart),
    ("drop", Outline::Drop),
    ("burst", Outline::Burst),
];

/// What a line begins with. All but a setting have details after a colon.
pub(super) enum Heading {
    Setting(Setting),
    Badge(AttributeId),
    Look(String),
    Back,
}

pub(super) enum Setting {
    /// It names no file and no icon.
    Plain(Box<dyn FnOnce(&mut Layout)>),
    TitleFont(Font),
    ExtraFont(Written),
    Motif(Written, Vec<String>),
}

pub(super) enum Font {
    BuiltIn(Typeface),
    File(Written),
}

pub(super) enum Detail {
    Colour(Colour),
    Icon(Written),
    Art(Written),
    Corner(Corner),
    Outline(Outline),
    Label(String),
    Written(String),
    HidesZero,
}

pub(super) fn heading(parser: &mut Parser<'_>) -> Option<Heading> {
    if parser.eat("badge") {
        return attribute(parser, is_number).map(Heading::Badge);
    }
    if parser.eat("look") {
        return (parser.attempt(number_look).or_else(|| look_name(parser))).map(Heading::Look);
    }
    if parser.eat("back") {
        return Some(Heading::Back);
    }
    let readers = [lettering, shape, colours, slots];
    let setting = readers.into_iter().find_map(|read| parser.attempt(read));
    setting.map(Heading::Setting)
}

pub(super) fn detail(parser: &mut Parser<'_>, heading: &Heading) -> Option<Detail> {
    if parser.any_of(&["colour", "color"]).is_some() {
        return colour(parser).map(Detail::Colour);
    }
    if parser.eat("icon") {
        return parser.written().map(Detail::Icon);
    }
    match heading {
        Heading::Back if parser.eat("art") => parser.written().map(Detail::Art),
        Heading::Badge(_) if parser.eat("label") => Some(Detail::Label(parser.text()?.to_owned())),
        Heading::Look(_) if parser.eat("written") => {
            Some(Detail::Written(parser.text()?.to_owned()))
        }
        Heading::Badge(_) if parser.eat("no label") => Some(Detail::Label(String::new())),
        Heading::Badge(_) if parser.eat("unless zero") => Some(Detail::HidesZero),
        Heading::Badge(_) => (parser.one_of(&CORNERS).map(Detail::Corner))
            .or_else(|| parser.one_of(&OUTLINES).map(Detail::Outline)),
        _ => None,
    }
}

fn plain(change: impl FnOnce(&mut Layout) + 'static) -> Option<Setting> {
    Some(Setting::Plain(Box::new(change)))
}

fn lettering(parser: &mut Parser<'_>) -> Option<Setting> {
    if parser.eat("title font") {
        let built_in = parser.one_of(&TYPEFACES).map(Font::BuiltIn);
        return (built_in.or_else(|| parser.written().map(Font::File))).map(Setting::TitleFont);
    }
    if parser.eat("extra font") {
        return parser.written().map(Setting::ExtraFont);
    }
    parser.words("text")?;
    if parser.eat("font") {
        let typeface = parser.one_of(&TYPEFACES)?;
        return plain(move |layout| layout.text_font = typeface);
    }
    if parser.eat("from") {
        let first = within(parser, TEXT_SIZES, "points")?;
        parser.words("to")?;
        let second = within(parser, TEXT_SIZES, "points")?;
        parser.words("points")?;
        return plain(move |layout| {
            layout.stock.largest_text = first.max(second);
            layout.stock.smallest_text = first.min(second);
        });
    }
    let is_centred = parser.one_of(&[("centred", true), ("centered", true), ("left", false)])?;
    plain(move |layout| layout.stock.is_centred = is_centred)
}

fn shape(parser: &mut Parser<'_>) -> Option<Setting> {
    if parser.eat("size") {
        let size = parser.one_of(&SIZES).or_else(|| millimetres(parser))?;
        return plain(move |layout| (layout.stock.width, layout.stock.height) = size);
    }
    if parser.eat("layout") {
        let template = parser.one_of(&TEMPLATES)?;
        return plain(move |layout| layout.stock.template = template);
    }
    parser.words("art takes")?;
    let share = within(parser, ART_SHARES, "percent")?;
    parser.words("percent")?;
    plain(move |layout| layout.stock.art_share = share)
}

/// "63 by 88 mm", in dots.
fn millimetres(parser: &mut Parser<'_>) -> Option<(u32, u32)> {
    let width = within(parser, MILLIMETRES, "mm")?;
    parser.words("by")?;
    let height = within(parser, MILLIMETRES, "mm")?;
    parser.words("mm")?;
    let dots = |length: u8| (f64::from(u32::from(length) * DOTS_PER_INCH) / 25.4).round() as u32;
    Some((dots(width), dots(height)))
}

fn colours(parser: &mut Parser<'_>) -> Option<Setting> {
    type Place = fn(&mut Stock) -> &mut Colour;
    let places: [(&str, Place); 4] = [
        ("border", |stock| &mut stock.border),
        ("paper", |stock| &mut stock.paper),
        ("ink", |stock| &mut stock.ink),
        ("trim", |stock| &mut stock.trim),
    ];
    let (place, colour) = (parser.one_of(&places)?, colour(parser)?);
    plain(move |layout| *place(&mut layout.stock) = colour)
}

fn slots(parser: &mut Parser<'_>) -> Option<Setting> {
    let has_names = |ty| matches!(ty, Ty::Tags(_) | Ty::Choice(_) | Ty::Flag);
    if parser.eat("index") {
        let ids = attributes(parser, "none", |ty| has_names(ty) || ty == Ty::Number)?;
        return plain(move |layout| layout.index = ids);
    }
    if parser.eat("icon row") {
        let ids = attributes(parser, "none", has_names)?;
        return plain(move |layout| layout.icon_row = Some(ids));
    }
    if parser.eat("type line") {
        let ids = attributes(parser, "none", |ty| has_names(ty) || ty == Ty::Number)?;
        return plain(move |layout| layout.type_line = Some(ids));
    }
    if parser.any_of(&["colour by", "color by"]).is_some() {
        let ids = attributes(parser, "kind", has_names)?;
        return plain(move |layout| layout.coloured_by = Some(ids));
    }
    if parser.eat("gem for") {
        let id = attribute(parser, |ty| matches!(ty, Ty::Choice(_)))?;
        return plain(move |layout| layout.rarity = Some(id));
    }
    if parser.eat("numbered by") {
        let id = attribute(parser, is_number)?;
        return plain(move |layout| layout.collector_number = Some(id));
    }
    if parser.eat("footer") {
        let words = parser.text()?.to_owned();
        return plain(move |layout| layout.footer = Some(words));
    }
    parser.words("motif")?;
    let icon = parser.written()?;
    parser.words("for")?;
    let phrases = parser.separated("and", |parser| parser.text().map(str::to_owned))?;
    Some(Setting::Motif(icon, phrases))
}

fn is_number(ty: Ty) -> bool {
    ty == Ty::Number
}

/// An attribute of cards, of a type that fits.
pub(super) fn attribute(parser: &mut Parser<'_>, fits: impl Fn(Ty) -> bool) -> Option<AttributeId> {
    let (model, start) = (parser.model, parser.at);
    let fitting = || {
        (model.attribute_ids())
            .filter(|(_, it)| it.holder == Holder::Card && !it.is_state && fits(it.ty))
            .map(|(id, attribute)| (&attribute.name, id))
    };
    if let Some(id) = parser.longest_name("attribute", fitting()) {
        return Some(id);
    }
    parser.expected("attribute", "");
    parser.look_for_mistake(|parser| {
        let id = attribute::name(parser, |_| true)?;
        let message = format!("this line cannot show `{}`", model.attribute(id).name.text);
        let quoted: Vec<String> = fitting()
            .map(|(name, _)| format!("`{}`", name.text))
            .collect();
        let help = match quoted.is_empty() {
            true => "The cards have no attribute of the type that it shows.".to_owned(),
            false => format!("It can show {}.", names::listed(&quoted, "or")),
        };
        parser.refuse(start, Code::WrongAttribute, &message, &help)
    });
    None
}

/// A list, or the word that stands for an empty one.
fn attributes(
    parser: &mut Parser<'_>,
    empty: &str,
    fits: impl Fn(Ty) -> bool,
) -> Option<Vec<AttributeId>> {
    if parser.is_at_last() && parser.eat(empty) {
        return Some(Vec::new());
    }
    parser.separated("and", |parser| attribute(parser, &fits))
}

/// "rank 11"
fn number_look(parser: &mut Parser<'_>) -> Option<String> {
    let numbers =
        (parser.model.attributes.iter()).filter(|it| it.holder == Holder::Card && is_number(it.ty));
    let name = parser.longest_name("attribute", numbers.map(|it| (&it.name, &it.name.text)))?;
    Some(evc_looks::number_key(name, parser.integer()?))
}

pub(super) fn look_name(parser: &mut Parser<'_>) -> Option<String> {
    let model = parser.model;
    let site = parser.site_from(parser.at);
    let icons: Vec<Name> = (model.style.icons.iter().map(|icon| Name::new(icon, site))).collect();
    let flags = (model.attributes.iter()).filter(|flag| flag.ty == Ty::Flag && !flag.is_state);
    let known = (model.kinds.iter().map(|kind| &kind.name))
        .chain(model.name_sets.iter().flat_map(|set| &set.members))
        .chain(flags.map(|flag| &flag.name))
        .chain(&icons);
    let name = parser.longest_name("kind, tag or icon", known.map(|name| (name, &name.text)));
    if name.is_none() {
        parser.look_for_mistake(refuse_look_for_attribute);
    }
    name.cloned()
}

fn refuse_look_for_attribute(parser: &mut Parser<'_>) -> Option<()> {
    let (model, start) = (parser.model, parser.at);
    let attribute = model.attribute(attribute::name(parser, |_| true)?);
    let (Ty::Tags(set) | Ty::Choice(set)) = attribute.ty else {
        return None;
    };
    let message = format!("a look is for one value of `{}`", attribute.name.text);
    let first = &model.name_sets[set].members.first()?.text;
    let help = format!("Write a line for each, such as `look {first}: …`.");
    parser.refuse(start, Code::UnexpectedWord, &message, &help)
}

fn within(parser: &mut Parser<'_>, limits: RangeInclusive<u8>, unit: &str) -> Option<u8> {
    let (start, number) = (parser.at, parser.natural()?);
    let allowed = u8::try_from(number)
        .ok()
        .filter(|number| limits.contains(number));
    allowed.or_else(|| {
        let help = format!(
            "It must be from {} to {} {unit}.",
            limits.start(),
            limits.end()
        );
        parser.refuse(
            start,
            Code::OutOfRange,
            &format!("this cannot be {number}"),
            &help,
        )
    })
}

/// `"#1A2B3C"` or `"#ABC"`
pub(super) fn colour(parser: &mut Parser<'_>) -> Option<Colour> {
    let (start, text) = (parser.at, parser.text()?.trim());
    let digits = text.strip_prefix('#').unwrap_or(text);
    let digits: String = match digits.len() {
        3 => digits.chars().flat_map(|digit| [digit, digit]).collect(),
        _ => digits.to_owned(),
    };
    if digits.len() != 6 || !digits.chars().all(|digit| digit.is_ascii_hexdigit()) {
        let help = "Write its red, green and blue as a paint program shows them: \"#B5303C\".";
        return parser.refuse(start, Code::BadColour, "this is not a colour", help);
    }
    u32::from_str_radix(&digits, 16).ok().map(Colour)
}
