//! The `face` block, art, and how words fit.

use std::io::Write;
use std::ops::ControlFlow;

use evc_driver::{Compilation, Diagnostic, LintOptions, Tests};
use evc_render::{Export, Face, Format, PrintRun, Renderer};
use evc_testing::samples::{
    self, GREEN, MAGENTA, distance, plain_png, sentences, svg, unit_with_text, units,
};
use evc_testing::{GAMES, Shelf, built_in, check, rendered_errors};
use evc_vm::CardView;
use proptest::collection::vec;
use proptest::sample::select;

fn tiny(more: &str) -> Shelf {
    Shelf::with_source(&samples::tiny(more))
}

fn with_art(path: &str) -> Shelf {
    tiny(&format!(
        "unit \"Owl\" {{ flavor \"Hoot.\"; art \"{path}\" }}"
    ))
}

fn renderer(game: &Shelf) -> Renderer {
    Renderer::new(&game.build())
}

fn first_face(game: &Shelf) -> Face {
    let renderer = renderer(game);
    renderer.face(renderer.rules().cards().next().unwrap())
}

fn proofread(game: &Shelf) -> Compilation {
    let lints = LintOptions {
        proofreader: Some(evc_render::proofreader),
        ..LintOptions::default()
    };
    game.compile_with(Tests::None, &lints)
}

/// The code of each diagnostic, with its card if it has one.
fn findings(game: &Shelf) -> Vec<String> {
    let brief = |found: &Diagnostic| match &found.card {
        Some(card) => format!("{} {card}", found.code),
        None => found.code.to_string(),
    };
    proofread(game).diagnostics().iter().map(brief).collect()
}

/// The place is on a face that is 750 pixels wide.
#[track_caller]
fn assert_shows(face: &Face, x: usize, y: usize, colour: [u8; 3]) {
    let found = face.draw(750).rgba[(y * 750 + x) * 4..][..3]
        .try_into()
        .unwrap();
    assert!(distance(found, colour) < 24, "{found:?} is not {colour:?}");
}

#[test]
fn long_text_shrinks_to_a_legible_minimum_and_then_overflows() {
    let renderer = renderer(&tiny(&units(1)));
    let card = renderer.rules().card("Unit 1").unwrap();
    let fit = |count| renderer.face_with_text(card, &sentences(count)).fit();
    let (short, long, endless) = (fit(1), fit(9), fit(40));
    assert_eq!((short.points, short.overflows()), (10.0, false));
    assert!(long.points < 10.0 && long.points > 6.0 && !long.overflows());
    assert_eq!((endless.points, endless.overflows()), (6.0, true));
}

#[test]
fn markup_cannot_make_text_smaller_than_is_legible() {
    let renderer = renderer(&tiny(&units(1)));
    let card = renderer.rules().card("Unit 1").unwrap();
    let lines_over = |text: &str| renderer.face_with_text(card, text).fit().lines_over;
    let text = sentences(40);
    assert_eq!(
        lines_over(&format!("[font_size=1]{text}[/font_size]")),
        lines_over(&text)
    );
}

#[test]
fn text_and_names_that_overflow_are_reported() {
    let long_name = "Extremely ".repeat(12) + "Long";
    let cards = [
        unit_with_text("Fits", &sentences(9)),
        unit_with_text("Wordy", &sentences(40)),
        unit_with_text(&long_name, "Draw a card."),
    ];
    let game = tiny(&cards.concat());
    let expected = [
        "text-overflow Wordy".to_owned(),
        format!("text-overflow {long_name}"),
    ];
    assert_eq!(findings(&game), expected);
}

#[test]
fn overflow_can_be_allowed_and_follows_the_declared_face() {
    let card = unit_with_text("Wordy", &sentences(20));
    assert_eq!(findings(&tiny(&card)), ["text-overflow Wordy"]);
    for remedy in [
        "allow text-overflow",
        "face { art takes 15 percent }",
        "face { size jumbo }",
    ] {
        assert_eq!(
            findings(&tiny(&format!("{remedy}\n{card}"))),
            [""; 0],
            "{remedy}"
        );
    }
}

#[test]
fn a_letter_that_no_font_has_is_reported_and_leaves_a_mark() {
    let cards = unit_with_text("Far", "Say 猫.") + &unit_with_text("Near", "Say ★ → ż, Ω or Ж.");
    let game = tiny(&cards);
    assert_eq!(findings(&game), ["missing-glyph Far"]);
    let renderer = renderer(&game);
    assert!(PrintRun::set(&renderer).flaws()[0].contains("U+732B"));
    let draw = |text| {
        renderer
            .face_with_text(renderer.rules().card("Far").unwrap(), text)
            .draw(100)
    };
    assert_ne!(draw("猫"), draw(""));
}

#[test]
fn bold_italics_and_icons_each_change_the_picture() {
    let renderer = renderer(&tiny(&units(1)));
    let card = renderer.rules().card("Unit 1").unwrap();
    let texts = [
        "Red",
        "[i]Red[/i]",
        "[b]Red[/b]",
        "[b][i]Red[/i][/b]",
        "[icon]RED[/icon] Red",
    ];
    let images = texts.map(|text| renderer.face_with_text(card, text).draw(100));
    for (index, image) in images.iter().enumerate() {
        assert!(!images[..index].contains(image), "{}", texts[index]);
    }
}

#[test]
fn a_fingerprint_changes_with_what_the_face_shows_and_with_nothing_else() {
    let fingerprint = |more: &str| first_face(&tiny(&(units(1) + more))).fingerprint();
    let unseen = "unit \"Other\" { RED; flavor \"Hi.\" }\nface { look RED: icon \"fire\" }";
    assert_eq!(fingerprint(""), fingerprint(unseen));
    assert_ne!(
        fingerprint(""),
        fingerprint("face { look unit: colour \"#123\" }")
    );
}

#[test]
fn a_card_in_play_shows_what_has_changed_and_an_unknown_one_its_back() {
    let renderer = renderer(&tiny(&units(2)));
    let printed = renderer.face(renderer.rules().card("Unit 1").unwrap());
    let mut view = CardView::default();
    assert_eq!(renderer.face_in_play(&view), renderer.back());
    view.card = Some("Unit 1".into());
    let mut with = |name: &str, value: serde_json::Value| {
        view.attributes = [(name.to_owned(), value)].into();
        renderer.face_in_play(&view)
    };
    assert_eq!(with("power", 1.into()), printed);
    assert_eq!(with("stunned", false.into()), printed);
    assert_ne!(with("stunned", true.into()).draw(100), printed.draw(100));
    let reprinted = first_face(&tiny(&units(1).replace("power 1", "power 5")));
    assert_ne!(with("power", 5.into()).draw(100), reprinted.draw(100));
}

#[test]
fn looks_and_art_travel_in_the_bundle_and_stay_out_of_the_behaviour_hash() {
    let plain = renderer(&tiny("unit \"Owl\" { flavor \"Hoot.\" }"));
    let game = with_art("art/owl.png")
        .file("art/owl.png", plain_png(GREEN))
        .file("face.evc", "face { size tarot }");
    assert_eq!(
        renderer(&game).rules().behaviour_hash(),
        plain.rules().behaviour_hash()
    );
    let face = first_face(&game);
    assert_eq!(face.draw(825).rgba.len(), 825 * 1425 * 4);
    assert_shows(&face, 364, 364, GREEN);
}

#[test]
fn art_may_be_an_svg_or_a_jpeg_that_the_camera_turned() {
    let drawing = svg("<rect width='10' height='10' fill='#DC00DC'/>");
    let game = with_art("owl.svg").file("owl.svg", format!("\u{FEFF}\r\n{drawing}"));
    assert_shows(&first_face(&game), 375, 350, MAGENTA);

    // It is stored with green at the left, and says that its left is the top.
    let game = with_art("owl.JPG").file("owl.JPG", include_bytes!("turned.jpg"));
    let face = first_face(&game);
    assert_shows(&face, 500, 200, GREEN);
    assert_shows(&face, 250, 500, MAGENTA);
}

#[test]
fn missing_or_damaged_art_is_an_error_that_does_not_stop_play() {
    let missing = with_art("art/owl.png").file("art/Owl.png2", plain_png(GREEN));
    let compilation = proofread(&missing);
    assert!(rendered_errors(&compilation).contains("did you mean `\"art/Owl.png2\"`"));
    let cards = PrintRun::set(&Renderer::new(compilation.rules().unwrap()));
    assert!(cards.flaws()[0].contains("its art cannot be drawn"));
    let linked = svg("<image href='other.png' width='10' height='10'/>");
    let unlettered = svg("<text y='5'>猫</text>");
    let jpeg = include_bytes!("turned.jpg");
    let damaged: [&[u8]; 7] = [
        unlettered.as_bytes(),
        &jpeg[..jpeg.len() - 20],
        b"",
        b"words",
        &plain_png(GREEN)[..50],
        b"<svg><",
        linked.as_bytes(),
    ];
    for contents in damaged {
        let game = with_art("owl.png")
            .file("owl.png", contents)
            .file("other.png", plain_png(GREEN));
        assert_eq!(findings(&game), ["bad-asset Owl"]);
    }
}

#[test]
fn mistakes_in_a_face_block_are_named() {
    let mistakes = [
        ("look RED: icon \"swrod\"", "did you mean `\"sword\"`"),
        ("look REDD: icon \"sword\"", "did you mean `RED`"),
        ("badge powr: top left", "did you mean `power`"),
        ("border \"dark\"", "this is not a colour"),
        ("size 10 by 88 mm", "from 35 to 200 mm"),
        (
            "title font \"cards.evc\"",
            "is not a TrueType or OpenType font",
        ),
        ("back: art \"back.png\"", "there is no file `back.png`"),
    ];
    for (line, message) in mistakes {
        let game = tiny(&format!("face {{\n  {line}\n}}"));
        let errors = rendered_errors(&proofread(&game));
        assert!(errors.contains(message), "{errors}");
    }
}

#[test]
fn an_unknown_icon_on_the_table_is_reported() {
    let source = "use game \"cardio\"\ntable { counter lead: icon \"scael-balance\" }";
    assert_eq!(findings(&Shelf::with_source(source)), ["unknown-icon"]);
}

#[test]
fn a_black_svg_icon_takes_the_colour_of_its_place_and_any_other_keeps_its_own() {
    let middle = |fill: &str| {
        let drawing = svg(&format!("<rect width='10' height='10' fill='{fill}'/>"));
        let game =
            tiny("face { look RED: colour \"#800\", icon \"i.svg\" }").file("i.svg", drawing);
        renderer(&game).icon("RED", 21).rgba[220 * 4..][..3].to_vec()
    };
    assert_eq!(middle("currentColor"), [255; 3]);
    assert_eq!(middle("#00C800"), GREEN);
}

#[test]
fn every_game_has_a_face_of_its_own() {
    let backs = GAMES.map(|game| {
        let rules = built_in(game);
        assert!(!rules.layout().looks.is_empty(), "{game}");
        let renderer = Renderer::new(&rules);
        assert_eq!(PrintRun::set(&renderer).flaws(), [""; 0]);
        renderer.back().fingerprint()
    });
    assert_eq!(std::collections::HashSet::from(backs).len(), GAMES.len());
}

#[test]
fn a_games_own_font_is_used_and_a_damaged_one_is_reported() {
    let source = format!("face {{ title font \"own.ttf\" }}\n{}", units(1));
    let font = dejavu::sans::regular();
    let game = tiny(&source).file("own.ttf", font);
    assert_ne!(
        first_face(&game).draw(100),
        first_face(&tiny(&units(1))).draw(100)
    );
    let mut pdf = Vec::new();
    let write = |_: &str, contents: &[u8]| pdf.write_all(contents);
    let (cards, progress) = (PrintRun::set(&renderer(&game)), |_| {
        ControlFlow::Continue(())
    });
    Export::new(Format::Pdf)
        .run(&cards, progress, write)
        .unwrap();
    assert!(String::from_utf8_lossy(&pdf).contains("DejaVuSans"));
    let game = game.file("own.ttf", &font[..100]);
    assert_eq!(findings(&game), ["bad-asset"]);
}

#[test]
fn a_tag_that_is_named_after_a_colour_has_that_colour() {
    let renderer = renderer(&tiny(&units(1)));
    let (red, blue) = (renderer.colour("RED"), renderer.colour("BLUE"));
    assert!(red[0] > 2 * red[2] && blue[2] > 2 * blue[0]);
}

#[test]
fn any_jumble_of_words_and_tags_is_set_at_a_legible_size() {
    let renderer = renderer(&tiny(&units(1)));
    let card = renderer.rules().card("Unit 1").unwrap();
    let parts = "[b]|[/b]|[i]|[/i]|[icon]|[/icon]|[font_size=1]|RED| |\n|[|Draw a card.|-3|猫";
    let texts = vec(select(parts.split('|').collect::<Vec<_>>()), 0..60);
    check(100, texts, |parts| {
        assert!(renderer.face_with_text(card, &parts.concat()).fit().points >= 6.0);
    });
}

#[test]
fn a_card_of_several_kinds_blends_their_colours() {
    let game = tiny(
        r##"kind relic
        face { look unit: colour "#00C800" }
        face { look relic: colour "#DC00DC" }
        unit relic "Idol" {}"##,
    );
    let pixels = first_face(&game).draw(750).rgba;
    let [left, right] = [34, 716].map(|x| &pixels[(350 * 750 + x) * 4..][..3]);
    assert!(
        left[1] > 2 * left[0] && right[0] > 2 * right[1],
        "{left:?} {right:?}"
    );
}

#[test]
fn each_card_of_a_family_has_the_art_that_its_path_leads_to() {
    let game = tiny(
        r#"for each power 1 to 3: unit "Owl {power}" { art "owl-{power}.png"; flavor "Hoot." }"#,
    )
    .file("owl-1.png", plain_png(GREEN))
    .file("owl-2.png", plain_png(MAGENTA));
    assert_eq!(findings(&game), ["missing-asset Owl 3"]);
    let renderer = Renderer::new(proofread(&game).rules().unwrap());
    for (name, colour) in [("Owl 1", GREEN), ("Owl 2", MAGENTA)] {
        assert_shows(
            &renderer.face(renderer.rules().card(name).unwrap()),
            364,
            364,
            colour,
        );
    }
}
