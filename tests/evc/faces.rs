//! The `face` block, art, and how words fit.

use evc_runtime::CardView;

use crate::pictures::{GREEN, MAGENTA, plain_png, sentences, svg, tiny, unit_with_text, units};
use crate::project::{GAMES, Project};
use crate::rules::built_in;

/// The code of each diagnostic, with its card if it has one.
fn findings(project: &Project, arguments: &str) -> Vec<String> {
    let found = project
        .evc(&format!("check {arguments} --format json"))
        .json();
    let brief = |found: &serde_json::Value| {
        let parts = [&found["code"], &found["card"]].map(|part| part.as_str().unwrap_or_default());
        parts.join(" ").trim().to_owned()
    };
    found.as_array().unwrap().iter().map(brief).collect()
}

fn with_art(path: &str) -> Project {
    tiny(&format!(
        "unit \"Owl\" {{ flavor \"Hoot.\"; art \"{path}\" }}"
    ))
}

fn first_face(project: &Project) -> evc_render::Face {
    let renderer = project.renderer();
    renderer.face(renderer.rules().cards().next().unwrap())
}

#[test]
fn long_text_shrinks_to_a_legible_minimum_and_then_overflows() {
    let renderer = tiny(&units(1)).renderer();
    let card = renderer.rules().card("Unit 1").unwrap();
    let fit = |count| renderer.face_with_text(card, &sentences(count)).fit();
    let (short, long, endless) = (fit(1), fit(9), fit(40));
    assert_eq!((short.points, short.overflows()), (10.0, false));
    assert!(long.points < 10.0 && long.points > 6.0 && !long.overflows());
    assert_eq!((endless.points, endless.overflows()), (6.0, true));
}

#[test]
fn markup_cannot_make_text_smaller_than_is_legible() {
    let renderer = tiny(&units(1)).renderer();
    let card = renderer.rules().card("Unit 1").unwrap();
    let lines_over = |text: &str| renderer.face_with_text(card, text).fit().lines_over;
    let text = sentences(40);
    assert_eq!(
        lines_over(&format!("[font_size=1]{text}[/font_size]")),
        lines_over(&text)
    );
}

#[test]
fn check_reports_text_and_names_that_overflow() {
    let long_name = "Extremely ".repeat(12) + "Long";
    let cards = [
        unit_with_text("Fits", &sentences(9)),
        unit_with_text("Wordy", &sentences(40)),
        unit_with_text(&long_name, "Draw a card."),
    ];
    let project = tiny(&cards.concat());
    let expected = [
        "text-overflow Wordy".to_owned(),
        format!("text-overflow {long_name}"),
    ];
    assert_eq!(findings(&project, "cards.evc"), expected);
    project.evc("check").succeeds().says("lines too long");
    project
        .evc("check --deny text-overflow")
        .ends_with_status(1);
    project
        .evc("explain text-overflow")
        .succeeds()
        .says("smallest");
}

#[test]
fn overflow_can_be_allowed_and_follows_the_declared_face() {
    let card = unit_with_text("Wordy", &sentences(20));
    assert_eq!(findings(&tiny(&card), "."), ["text-overflow Wordy"]);
    for remedy in [
        "allow text-overflow",
        "face { art takes 15 percent }",
        "face { size jumbo }",
    ] {
        assert_eq!(
            findings(&tiny(&format!("{remedy}\n{card}")), "."),
            [""; 0],
            "{remedy}"
        );
    }
}

#[test]
fn rows_of_a_table_are_measured_too() {
    let (short, long) = (sentences(1), sentences(40));
    let table = format!("name,text\nOwl,{long}\nStranger,{long}\nBrief,{short}\n");
    let project = tiny(&unit_with_text("Owl", "Draw a card.")).file("texts.csv", table);
    assert_eq!(
        findings(&project, "texts.csv"),
        ["text-overflow Owl", "text-overflow Stranger"]
    );
}

#[test]
fn a_letter_that_no_font_has_is_reported_and_leaves_a_mark() {
    let cards = unit_with_text("Far", "Say 猫.") + &unit_with_text("Near", "Say ★ → ż, Ω or Ж.");
    let project = tiny(&cards);
    assert_eq!(findings(&project, "."), ["missing-glyph Far"]);
    project
        .evc("export png --out faces --card Far")
        .ends_with_status(1)
        .says("U+732B");
    let renderer = project.renderer();
    let draw = |text| {
        renderer
            .face_with_text(renderer.rules().card("Far").unwrap(), text)
            .draw(100)
    };
    assert_ne!(draw("猫"), draw(""));
}

#[test]
fn bold_italics_and_icons_each_change_the_picture() {
    let renderer = tiny(&units(1)).renderer();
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
    let renderer = tiny(&units(2)).renderer();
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
    let plain = tiny("unit \"Owl\" { flavor \"Hoot.\" }").renderer();
    let project = with_art("art/owl.png")
        .file("art/owl.png", plain_png(GREEN))
        .file("face.evc", "face { size tarot }");
    assert_eq!(
        project.renderer().rules().behaviour_hash(),
        plain.rules().behaviour_hash()
    );
    let elsewhere = Project::empty().file("game.evb", project.read("game.evb"));
    elsewhere
        .evc("export png --game game.evb --out faces")
        .succeeds();
    let face = elsewhere.png("faces/owl.png");
    assert_eq!(face.size, (825, 1425));
    face.shows(400, 400, GREEN);
}

#[test]
fn art_may_be_an_svg_or_a_jpeg_that_the_camera_turned() {
    let drawing = svg("<rect width='10' height='10' fill='#DC00DC'/>");
    let project = with_art("owl.svg").file("owl.svg", format!("\u{FEFF}\r\n{drawing}"));
    project.evc("export png --out faces").succeeds();
    project.png("faces/owl.png").shows(375, 350, MAGENTA);

    // It is stored with green at the left, and says that its left is the top.
    let project = with_art("owl.JPG").file("owl.JPG", include_bytes!("turned.jpg"));
    project.evc("export png --out faces").succeeds();
    let face = project.png("faces/owl.png");
    face.shows(500, 200, GREEN);
    face.shows(250, 500, MAGENTA);
}

#[test]
fn missing_or_damaged_art_is_an_error_that_does_not_stop_play() {
    let missing = with_art("art/owl.png").file("art/Owl.png2", plain_png(GREEN));
    missing
        .evc("check")
        .ends_with_status(1)
        .says("did you mean `\"art/Owl.png2\"`");
    missing.evc("cards").succeeds().says("Owl");
    missing.evc("build -o game.evb").ends_with_status(1);
    missing
        .evc("export png --out faces")
        .ends_with_status(1)
        .says("its art cannot be drawn");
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
        let project = with_art("owl.png").file("owl.png", contents);
        project.write("other.png", plain_png(GREEN));
        assert_eq!(findings(&project, "."), ["bad-asset Owl"]);
    }
}

#[test]
fn art_is_never_read_from_outside_the_games_folder() {
    let project = Project::empty().file("outside.png", plain_png(GREEN));
    let absolute = project
        .path("outside.png")
        .to_string_lossy()
        .replace('\\', "/");
    let mut paths = vec!["../outside.png", "art/../../outside.png", &absolute];
    project.write("game/cards.evc", "");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&absolute, project.path("game/link.png")).unwrap();
        paths.push("link.png");
    }
    for path in paths {
        project.write("game/cards.evc", with_art(path).read("cards.evc"));
        project
            .evc("check game")
            .ends_with_status(1)
            .says("outside the game's folder");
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
        let project = tiny(&format!("face {{\n  {line}\n}}"));
        project.evc("check").ends_with_status(1).says(message);
    }
}

#[test]
fn a_black_svg_icon_takes_the_colour_of_its_place_and_any_other_keeps_its_own() {
    let middle = |fill: &str| {
        let drawing = svg(&format!("<rect width='10' height='10' fill='{fill}'/>"));
        let project =
            tiny("face { look RED: colour \"#800\", icon \"i.svg\" }").file("i.svg", drawing);
        project.renderer().icon("RED", 21).rgba[220 * 4..][..3].to_vec()
    };
    assert_eq!(middle("currentColor"), [255; 3]);
    assert_eq!(middle("#00C800"), GREEN);
}

#[test]
fn every_game_has_a_face_of_its_own() {
    let backs = GAMES.map(|game| {
        let rules = built_in(game);
        assert!(!rules.program().layout.looks.is_empty(), "{game}");
        let renderer = evc_render::Renderer::new(&rules);
        assert_eq!(evc_render::PrintRun::set(&renderer).flaws(), [""; 0]);
        renderer.back().fingerprint()
    });
    assert_eq!(std::collections::HashSet::from(backs).len(), GAMES.len());
}

#[test]
fn icons_can_be_listed_and_drawn() {
    let project = Project::empty();
    let listed = project.evc("icons SWORD").succeeds().stdout;
    assert_eq!(listed, "shield-sword\nsword\nsword-cross\n");
    project.evc("icons sword --out icons.png").succeeds();
    assert_eq!(project.png("icons.png").size, (450, 100));
    project
        .evc("icons swrod")
        .ends_with_status(1)
        .says("`sword`");
}

#[test]
fn a_file_deep_in_a_game_can_be_checked_by_itself() {
    let project = with_art("art/owl.png")
        .file("art/owl.png", plain_png(GREEN))
        .file("more/birds.evc", "use \"../cards.evc\"");
    project.evc("check more/birds.evc").succeeds();
}

#[test]
fn a_games_own_font_is_used_and_a_damaged_one_is_reported() {
    let source = format!("face {{ title font \"own.ttf\" }}\n{}", units(1));
    let font = dejavu::sans::regular();
    let project = tiny(&source).file("own.ttf", font);
    assert_ne!(
        first_face(&project).draw(100),
        first_face(&tiny(&units(1))).draw(100)
    );
    project.evc("export pdf --out cards.pdf").succeeds();
    let pdf = std::fs::read(project.path("cards.pdf")).unwrap();
    assert!(String::from_utf8_lossy(&pdf).contains("DejaVuSans"));
    project.write("own.ttf", &font[..100]);
    assert_eq!(findings(&project, "."), ["bad-asset"]);
}

#[test]
fn a_tag_that_is_named_after_a_colour_has_that_colour() {
    let renderer = tiny(&units(1)).renderer();
    let (red, blue) = (renderer.colour("RED"), renderer.colour("BLUE"));
    assert!(red[0] > 2 * red[2] && blue[2] > 2 * blue[0]);
}
