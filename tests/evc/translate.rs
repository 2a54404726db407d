//! `evc translate`, and `--language` in the commands that show cards.

use serde_json::{Value, json};

use crate::project::Project;
use crate::saved_forms::windows_1252;

const FRENCH: &str = "translations/fr.po";

const STARTER: [(&str, &str); 12] = [
    ("kind: critter", "Bestiole"),
    ("attribute: power", "force"),
    ("keyword: guard", "Garde."),
    ("value: POND", "MARE"),
    ("zone: hand", "main"),
    ("name: Heron", "Héron"),
    (
        "text: Heron",
        "Infligez 2 blessures à une bestiole adverse.",
    ),
    ("name: Tadpole", "Têtard"),
    ("flavor: Tadpole", "De grands projets, pas de pattes !"),
    ("name: Gone Fishing", "Parti pêcher"),
    ("text: Gone Fishing", "Piochez {draw} {draw|carte|cartes}."),
    (
        "text: Berry Feast",
        "Vos bestioles gagnent +{power} en force.",
    ),
];

/// A game whose numbers, keywords and abilities change in play.
const LIVELY: &str = r#"game "lively" { players 2 }
kind unit
attribute bonus of player: number, shown
attribute life of player: number, shown, starts at 20
keyword armour (amount: number) of unit: reminder "It ignores {} wounds."
zone field: row, in play
phase main
action end in main phase, passes
action focus in main phase {
  gain 3 bonus
  give +1 armour to each of your units
  each of your units gains { when this strikes: gain 7 life }
}
event (who: unit) strikes
verb burn (amount: number shown as amount + your bonus) reads "burn {amount log}": enemy loses amount life
unit "Imp" { armour 1  with reminders
  when this strikes: burn 2 }
unit "Elf" { when this strikes: burn 2 }
"#;

impl Project {
    fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "{file} has no `{old}`:\n{text}");
        self.write(file, text.replacen(old, new, 1));
    }

    /// With its comments, as it stands in the French file.
    fn entry(&self, context: &str) -> String {
        self.entry_in(FRENCH, context)
    }

    fn entry_in(&self, file: &str, context: &str) -> String {
        let (text, line) = (self.read(file), format!("msgctxt \"{context}\"\n"));
        let found = text.split("\n\n").find(|entry| entry.contains(&line));
        found
            .unwrap_or_else(|| panic!("no `{context}` in {text}"))
            .to_owned()
    }

    /// As a translator does: it replaces what was there, and takes away the `fuzzy` mark.
    fn translate(&self, file: &str, context: &str, words: &str) {
        let old = self.entry_in(file, context);
        let (head, _) = old.split_once("\nmsgstr ").unwrap();
        let new = format!("{}\nmsgstr \"{words}\"", head.replace("#, fuzzy\n", ""));
        self.edit(file, old.trim_end(), &new);
    }

    fn translated(self, language: &str, entries: &[(&str, &str)]) -> Self {
        self.evc(&format!("translate {language}")).succeeds();
        for (context, words) in entries {
            self.translate(&format!("translations/{language}.po"), context, words);
        }
        self
    }

    fn card_in(&self, language: &str, name: &str) -> Value {
        let cards = self
            .evc(&format!("cards --json --language {language}"))
            .json();
        let mut cards = cards.as_array().unwrap().iter();
        cards.find(|card| card["name"] == name).unwrap().clone()
    }

    fn shows_english_text(&self, name: &str) -> bool {
        self.card_in("fr", name)["text"] == self.card_in("en", name)["text"]
    }

    fn codes(&self) -> Value {
        self.evc("check --format json").each("code")
    }

    fn answers(&self, options: &str, requests: &[Value]) -> Vec<Value> {
        let lines = String::from_iter(requests.iter().map(|request| format!("{request}\n")));
        let run = self.evc_with_input(format!("engine {options}").trim_end(), &lines);
        Vec::from_iter(
            run.stdout
                .lines()
                .map(|it| serde_json::from_str(it).unwrap()),
        )
    }
}

fn french_starter() -> Project {
    Project::starter().translated("fr", &STARTER)
}

#[test]
fn the_starter_game_gets_a_french_edition_and_a_stale_entry_is_caught() {
    let project = french_starter();
    project.evc("check --deny warnings").succeeds();
    assert_eq!(
        project.card_in("fr", "Gone Fishing")["text"],
        "Piochez 2 cartes."
    );
    assert_eq!(project.card_in("fr", "Pond Turtle")["text"], "Garde.");
    assert_eq!(
        project.card_in("fr", "Tadpole")["text"],
        "[i]De grands projets, pas de pattes ![/i]"
    );
    let heron_as_pdf = |language: &str| {
        let call = format!("export pdf --card Heron --out heron.pdf --language {language}");
        project.evc(&call).succeeds();
        std::fs::read(project.path("heron.pdf")).unwrap()
    };
    let french = heron_as_pdf("fr");
    assert!(french.starts_with(b"%PDF") && french != heron_as_pdf("en"));
    assert_eq!(french, heron_as_pdf("fr"));
    project
        .evc("export pdf --out cartes.pdf --language fr")
        .succeeds()
        .says("12 cards");

    project.edit("cards.evc", "deal 2 damage", "deal 4 damage");
    let found = project
        .evc("check --format json --deny warnings")
        .ends_with_status(1);
    let found: Value = serde_json::from_str(&found.stdout).unwrap();
    let line = project
        .read(FRENCH)
        .lines()
        .position(|it| it.contains("Infligez"));
    assert_eq!(
        ["code", "file", "card", "line"].map(|field| found[0][field].clone()),
        [
            json!("stale-translation"),
            json!(FRENCH),
            json!("Heron"),
            json!(line.unwrap() + 1)
        ]
    );
    assert!(project.shows_english_text("Heron"));
    let stale = heron_as_pdf("fr");
    assert_ne!(stale, french);

    project.evc("translate").succeeds().says("1 stale");
    let entry = project.entry("text: Heron");
    assert!(
        ["#, fuzzy\n", "#| msgid ", "Infligez 2"]
            .iter()
            .all(|it| entry.contains(it)),
        "{entry}"
    );
    assert_eq!(project.codes(), json!(["stale-translation"]));

    project.translate(FRENCH, "text: Heron", "Infligez 4 blessures.");
    project
        .evc("check translations/fr.po --deny warnings")
        .succeeds();
    assert_eq!(
        project.card_in("fr", "Heron")["text"],
        "Infligez 4 blessures."
    );
    assert!(![french, stale].contains(&heron_as_pdf("fr")));
}

#[test]
fn a_slot_follows_its_number_with_the_plurals_of_its_language() {
    let russian = [(
        "text: Gone Fishing",
        "Возьмите {draw|# карту|# карты|# карт}.",
    )];
    let project = french_starter().translated("ru", &russian);
    for (old, new, french, russian) in [
        (2, 21, "Piochez 21 cartes.", "Возьмите 21 карту."),
        (21, 5, "Piochez 5 cartes.", "Возьмите 5 карт."),
        (5, 1, "Piochez 1 carte.", "Возьмите 1 карту."),
    ] {
        project.edit(
            "cards.evc",
            &format!("played: draw {old}"),
            &format!("played: draw {new}"),
        );
        assert_eq!(project.card_in("fr", "Gone Fishing")["text"], french);
        assert_eq!(project.card_in("ru", "Gone Fishing")["text"], russian);
        project.evc("translate").succeeds();
        assert_eq!(project.codes(), json!([]));
    }
    project.edit("cards.evc", "played: draw 1", "played: gain 1 life");
    assert_eq!(
        project.codes(),
        json!(["stale-translation", "stale-translation"])
    );
}

#[test]
fn a_wrong_number_icon_slot_or_tag_is_reported_and_never_shown() {
    let project = french_starter();
    for (card, words, problem) in [
        ("Heron", "Infligez 3 blessures.", "says 3, and the card 2"),
        (
            "Heron",
            "Infligez des blessures.",
            "leaves out the number 2",
        ),
        (
            "Frog King",
            "Vos bestioles ont -1 en force.",
            "the other sign",
        ),
        ("Heron", "Infligez 2 [icon]POND[/icon].", "the icon `POND`"),
        ("Heron", "Infligez {blessures}.", "no slot `{blessures}`"),
        (
            "Gone Fishing",
            "Piochez {draw} {draw|a|b|c}.",
            "has 3 forms",
        ),
        (
            "Gone Fishing",
            "Piochez {draw|une|{draw} cartes}.",
            "a brace",
        ),
        ("Heron", "Infligez [b]2 blessures.", "never closed"),
    ] {
        let (before, context) = (project.read(FRENCH), format!("text: {card}"));
        project.translate(FRENCH, &context, words);
        project
            .evc("check")
            .succeeds()
            .says("translation-mismatch")
            .says(problem);
        assert!(project.shows_english_text(card), "{words}");
        project.write(FRENCH, before);
    }
}

#[test]
fn a_card_may_allow_a_number_in_words() {
    let project = french_starter();
    project.translate(FRENCH, "text: Heron", "Infligez deux blessures.");
    project.edit(
        "cards.evc",
        "\"Heron\" {",
        "\"Heron\" {\n  allow translation-mismatch",
    );
    assert_eq!(project.codes(), json!([]));
    assert_eq!(
        project.card_in("fr", "Heron")["text"],
        "Infligez deux blessures."
    );
}

#[test]
fn no_rule_of_english_touches_a_translation() {
    let words = "piochez  {draw} cards ! a option";
    let project = french_starter();
    project.translate(FRENCH, "text: Gone Fishing", words);
    project.edit("cards.evc", "played: draw 2", "played: draw 1");
    let before = project.read(FRENCH);
    project.evc("check --fix --deny warnings").succeeds();
    assert_eq!(project.read(FRENCH), before);
    assert_eq!(
        project.card_in("fr", "Gone Fishing")["text"],
        "piochez  1 cards ! a option"
    );
}

#[test]
fn a_translation_that_cannot_be_printed_is_reported() {
    let project = french_starter();
    project.translate(FRENCH, "flavor: Tadpole", &"Très long. ".repeat(150));
    project.translate(FRENCH, "name: Fox", "狐");
    assert_eq!(project.codes(), json!(["text-overflow", "missing-glyph"]));
}

#[test]
fn an_update_loses_nothing_that_a_translator_wrote() {
    let source = "use rules \"evil-cards\"\n\
                  minion \"Pig\" { id 1  cost 1  level 1  morale 1  FARM  common  flavor \"Oink.\" }\n";
    let entries = [("name: Pig", "Cochon"), ("flavor: Pig", "Groin !")];
    let project = Project::with_source(source).translated("fr", &entries);
    let entry = project.entry("flavor: Pig");
    project.edit(FRENCH, &entry, &format!("# Demander à Léa.\n{entry}"));
    let before = project.read(FRENCH);

    project.write("cards.evc", source.replace("Pig", "Cow"));
    project.evc("translate fr").succeeds();
    assert!(
        project
            .entry("flavor: Pig")
            .contains("#~ msgstr \"Groin !\"")
    );
    project.write("cards.evc", source);
    project.evc("translate fr").succeeds();
    assert_eq!(project.read(FRENCH), before);

    project.edit("cards.evc", "\"Pig\" {", "\"Hog\" { formerly \"Pig\" ");
    assert_eq!(project.card_in("fr", "Hog")["flavor"], "Groin !");
    project.evc("translate fr").succeeds().says("1 stale");
    assert!(
        project
            .entry("flavor: Hog")
            .starts_with("# Demander à Léa.\n")
    );
    assert!(project.entry("name: Hog").contains("#| msgid \"Pig\""));
}

#[test]
fn a_file_is_read_however_it_was_saved_and_left_alone_while_it_is_up_to_date() {
    let project = french_starter();
    let clean = project.read(FRENCH);
    let wrapped = clean.replace("msgstr \"Hé", "msgstr \"\"\n\"Hé\"\n\"");
    for saved in [
        format!("\u{FEFF}{}", wrapped.replace('\n', "\r\n")).into_bytes(),
        windows_1252(&clean.replace('…', "...")),
    ] {
        project.write(FRENCH, &saved);
        assert_eq!(project.card_in("fr", "Heron")["printed_name"], "Héron");
        project.evc("translate fr").succeeds().says("is up to date");
        assert_eq!(std::fs::read(project.path(FRENCH)).unwrap(), saved);
    }
}

#[test]
fn a_broken_file_is_an_error_with_its_line_and_the_game_still_plays() {
    let project = french_starter();
    project.edit(FRENCH, "\"Héron\"", "\"Héron");
    let broken = project.read(FRENCH);
    let line = broken.lines().position(|it| it.contains("Héron")).unwrap() + 1;
    let check = project.evc("check").ends_with_status(1);
    check
        .says("bad-translation")
        .says(&format!("fr.po:{line}:"));
    project
        .evc("translate fr")
        .ends_with_status(2)
        .says(&format!("line {line}"));
    project
        .evc("export pdf --out translations/fr.po")
        .ends_with_status(2);
    assert_eq!(project.read(FRENCH), broken);
    project.evc("build -o game.evb").ends_with_status(1);
    project.evc("sim --games 1").succeeds();
}

#[test]
fn a_wrong_call_says_what_there_is() {
    let project = french_starter().translated("pt_BR", &[]);
    project.evc("cards --language pt-br").succeeds();
    project
        .evc("export png --out faces --language de")
        .ends_with_status(2)
        .says("en, fr and pt-BR");
    project
        .evc("translate french")
        .ends_with_status(2)
        .says("no language code");
    project
        .evc("translate fr --game arena")
        .ends_with_status(2)
        .says("built-in");
    assert_eq!(project.files_in("translations"), ["fr.po", "pt_BR.po"]);
}

#[test]
fn check_passes_only_a_whole_and_current_translation() {
    let project = Project::with_source(LIVELY);
    project
        .evc("translate fr --check")
        .ends_with_status(1)
        .says("is missing");
    project.evc("translate fr").succeeds();
    project
        .evc("translate --check")
        .ends_with_status(1)
        .says("0 of");
    let file = project.read(FRENCH);
    let copied = file.split("\n\n").skip(1).map(|entry| {
        let (head, _) = entry.split_once("\nmsgstr ").unwrap();
        format!(
            "{head}\nmsgstr {}\n\n",
            head.split_once("\nmsgid ").unwrap().1
        )
    });
    let header = file.split_inclusive("\n\n").next().unwrap();
    project.write(FRENCH, header.to_owned() + &String::from_iter(copied));
    project.evc("translate --check").succeeds();
}

#[test]
fn levels_share_a_translation_that_has_slots() {
    let source = LIVELY.replace("unit \"Elf\" {", "attribute level of unit: number\n\
        attribute heat of unit: number\nunit \"Elf\" { heat by level: 1, 3\ntext \"Heat {heat}.\"\n");
    let entries = [
        ("name: Elf", "Elfe"),
        ("text: Elf", "{heat|Un feu|# feux}."),
    ];
    let project = Project::with_source(&source).translated("fr", &entries);
    project
        .evc("export tts --out table --language fr")
        .succeeds();
    let table = project.read("table/lively.json");
    for words in ["\"Elfe\"", "Un feu.", "\"Elfe (level 2)\"", "3 feux."] {
        assert!(table.contains(words), "{words}");
    }
}

#[test]
fn text_in_play_has_its_current_numbers_keywords_and_grants() {
    let entries = [
        ("keyword: armour", "Armure {number}."),
        ("reminder: armour", "Ignore {number|une plaie|# plaies}."),
        ("text: Imp", "Brûlez {burn|# bûche|# bûches}."),
        ("text: Elf", "Brûlez 2 bûches."),
    ];
    let project = Project::with_source(LIVELY).translated("fr", &entries);
    let file = project.read(FRENCH);
    let granted = file
        .lines()
        .find_map(|it| it.strip_prefix("msgctxt \"ability 1"));
    let granted = format!("ability 1{}", granted.unwrap().trim_end_matches('"'));
    project.translate(FRENCH, &granted, "Gagnez 7 vies.");
    assert_eq!(
        project.card_in("fr", "Imp")["text"],
        "Armure 1. (Ignore une plaie.) Brûlez 2 bûches."
    );
    let answers = project.answers("--language fr", &[
        json!({ "request": "new", "position": { "players": [{ "field": ["Imp", "Elf"] }, {}] } }),
        json!({ "request": "apply", "seat": 0, "decision": 1, "move": { "action": "focus" } }),
        json!({ "request": "view" }),
    ]);
    let field = &answers[2]["result"]["players"][0]["zones"]["field"];
    assert_eq!(
        field[0]["text"], "Armure 2. Brûlez 5 bûches. Gagnez 7 vies.",
        "{answers:?}"
    );
    let without_slot = field[1]["text"].as_str().unwrap();
    assert!(
        without_slot.contains('5') && !without_slot.contains("Brûlez"),
        "{without_slot}"
    );
}

#[test]
fn a_bundle_carries_its_translations_and_names_stay_english() {
    let project = Project::starter();
    let english = project.answers("", &[json!({ "request": "about" })]);
    let project = project.translated("fr", &STARTER);
    project.evc("build -o game.evb").succeeds();
    std::fs::remove_file(project.path(FRENCH)).unwrap();
    let answers = project.answers(
        "--game game.evb",
        &[
            json!({ "request": "language", "language": "de" }),
            json!({ "request": "new", "seed": 1 }),
            json!({ "request": "save" }),
            json!({ "request": "language", "language": "fr" }),
            json!({ "request": "save" }),
            json!({ "request": "cards" }),
        ],
    );
    assert_eq!(answers[0]["error"], "no-such-language");
    assert_eq!(answers[2], answers[4]);
    let about = &answers[3]["result"];
    assert_eq!(about["behaviour"], english[0]["result"]["behaviour"]);
    assert_eq!(
        (&about["language"], &about["languages"]),
        (&json!("fr"), &json!(["fr"]))
    );
    assert_eq!(
        about["terms"]["kinds"],
        json!({ "critter": "Bestiole", "trick": "Trick" })
    );
    assert_eq!(
        (
            &about["terms"]["zones"]["hand"],
            &about["terms"]["values"]["POND"]
        ),
        (&json!("main"), &json!("MARE"))
    );
    let tadpole = &answers[5]["result"][0];
    assert_eq!(
        (&tadpole["name"], &tadpole["printed_name"]),
        (&json!("Tadpole"), &json!("Têtard"))
    );
}

#[test]
fn a_game_is_played_and_resumed_in_any_of_its_languages() {
    let project = french_starter();
    let play = |options: &str| {
        project.evc_with_input(&format!("play --terminal {options}"), "? héron\nquit\n")
    };
    play("--seed 1 --language fr --save my.save")
        .succeeds()
        .says("Infligez 2 blessures");
    std::fs::remove_file(project.path(FRENCH)).unwrap();
    play("--resume my.save --language fr")
        .succeeds()
        .says("Infligez 2 blessures");
    assert!(
        !play("--resume my.save")
            .succeeds()
            .stdout
            .contains("Infligez")
    );
}

#[test]
fn a_sheet_gains_columns_for_the_language_and_imports_as_before() {
    let project = french_starter();
    let source = project.read("cards.evc");
    project
        .evc("export csv --out cards.csv --language fr")
        .succeeds();
    let sheet = project.read("cards.csv");
    assert!(sheet.contains("name (fr),text (fr),flavor (fr)"), "{sheet}");
    assert!(sheet.contains("Parti pêcher,Piochez 2 cartes."), "{sheet}");
    project.evc("import cards.csv --into cards.evc").succeeds();
    assert_eq!(project.read("cards.evc"), source);
}
