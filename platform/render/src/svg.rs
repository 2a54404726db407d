//! Reads SVG files.

use std::sync::atomic::{AtomicBool, Ordering};

use resvg::tiny_skia::{FillRule, Path};
use resvg::usvg::{self, Node, Paint};

use crate::text;

/// An SVG may hold other pictures, but it reads no file.
pub(crate) fn read(bytes: &[u8]) -> Result<usvg::Tree, String> {
    let has_link = AtomicBool::new(false);
    let mut options = usvg::Options {
        fontdb: text::svg_fonts(),
        ..usvg::Options::default()
    };
    options.image_href_resolver.resolve_string = Box::new(|_, _| {
        has_link.store(true, Ordering::Relaxed);
        None
    });
    let unreadable = |cause: String| format!("the SVG cannot be read ({cause})");
    let (text, _) = evc_host::decode(bytes).map_err(|cause| unreadable(cause.to_string()))?;
    let tree = usvg::Tree::from_str(text.trim_start(), &options)
        .map_err(|cause| unreadable(cause.to_string()))?;
    if let Some(letter) = missing_letter(tree.root()) {
        return Err(format!(
            "no font has the `{letter}` in the SVG; turn its text into outlines"
        ));
    }
    match has_link.load(Ordering::Relaxed) {
        true => Err("the SVG links to another file; save it with its images embedded".into()),
        false => Ok(tree),
    }
}

fn missing_letter(group: &usvg::Group) -> Option<&str> {
    group.children().iter().find_map(|node| match node {
        Node::Group(inner) => missing_letter(inner),
        Node::Text(text) => {
            let mut glyphs = text
                .layouted()
                .iter()
                .flat_map(|span| &span.positioned_glyphs);
            (glyphs.find(|glyph| glyph.id.0 == 0)).map(|glyph| glyph.text.as_str())
        }
        Node::Path(_) | Node::Image(_) => None,
    })
}

/// The shapes of a drawing that is all black, as icons are handed out, so that they can be given
/// any colour.
pub(crate) fn stencil(tree: &usvg::Tree) -> Option<Vec<(Path, FillRule)>> {
    let mut shapes = Vec::new();
    add_shapes(tree.root(), &mut shapes)?;
    Some(shapes)
}

fn add_shapes(group: &usvg::Group, shapes: &mut Vec<(Path, FillRule)>) -> Option<()> {
    if group.mask().is_some() || !group.filters().is_empty() {
        return None;
    }
    for node in group.children() {
        match node {
            Node::Group(inner) => add_shapes(inner, shapes)?,
            Node::Path(path) if path.is_visible() => add_path(path, shapes)?,
            Node::Path(_) => {}
            Node::Image(_) | Node::Text(_) => return None,
        }
    }
    Some(())
}

fn add_path(path: &usvg::Path, shapes: &mut Vec<(Path, FillRule)>) -> Option<()> {
    let is_ink = |paint: &Paint, opacity: usvg::Opacity| {
        matches!(paint, Paint::Color(colour) if *colour == usvg::Color::black())
            && opacity == usvg::Opacity::ONE
    };
    let mut add = |outline: Option<Path>, rule| {
        let placed = outline.and_then(|outline| outline.transform(path.abs_transform()));
        shapes.extend(placed.map(|outline| (outline, rule)));
    };
    if let Some(fill) = path.fill() {
        is_ink(fill.paint(), fill.opacity()).then_some(())?;
        let rule = match fill.rule() {
            usvg::FillRule::NonZero => FillRule::Winding,
            usvg::FillRule::EvenOdd => FillRule::EvenOdd,
        };
        add(Some(path.data().clone()), rule);
    }
    if let Some(stroke) = path.stroke() {
        is_ink(stroke.paint(), stroke.opacity()).then_some(())?;
        // An icon is drawn on a small grid, and shown far larger.
        add(
            path.data().stroke(&stroke.to_tiny_skia(), 16.0),
            FillRule::Winding,
        );
    }
    Some(())
}
