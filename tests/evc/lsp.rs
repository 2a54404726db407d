//! `evc lsp`, as an editor uses it.

mod client;

use serde_json::{Value, json};

use self::client::{Client, edited, text_in};
use crate::project::Project;

const CARDS: &str = "jeu été/cards.evc";
const RULES: &str = "jeu été/rules.evc";
const TEST: &str = "jeu été/tests/bee.evc";
const DECK: &str = "jeu été/decks/hedge.deck";

/// Its name takes more bytes than UTF-16 units, and more of those than it has characters.
const BEE: &str = r#"
critter "Rêve 🐝" {
  cost 1  power 1  health 1  flavor "Ça 🐝 pique."  guard
  when this is defeated: defeat each "Rêve 🐝"; draw 1
}
"#;

/// The starter game and a bee, with Windows' line ends in the cards.
fn session() -> Client {
    let project = Project::empty();
    project.run(&["new", "jeu été"]).succeeds();
    let cards = project.read(CARDS) + BEE;
    project.write(CARDS, cards.replace('\n', "\r\n"));
    project.write(DECK, project.read(DECK).replace("2 Fox", "2x rêve 🐝"));
    project.write(
        TEST,
        "test \"é\" {\n  given your field: \"Rêve 🐝\"\n  expect your energy is 0\n}\n",
    );
    let mut client = Client::start(project);
    client.open(CARDS);
    client
}

fn errors(client: &mut Client, name: &str) -> Vec<Value> {
    let mut found = client.diagnostics(name);
    found.retain(|diagnostic| diagnostic["severity"] == 1);
    found
}

fn labels(completions: &Value) -> Vec<&str> {
    let items = completions["items"].as_array().unwrap().iter();
    items.map(|item| item["label"].as_str().unwrap()).collect()
}

fn with(mut params: Value, key: &str, value: Value) -> Value {
    params[key] = value;
    params
}

#[test]
fn a_typed_mistake_is_marked_and_its_quick_fix_mends_it() {
    let mut client = session();
    assert!(errors(&mut client, CARDS).is_empty());
    let whole = client.texts[CARDS].clone();
    client.replace(CARDS, "🐝\"; draw", "🐝\"; drwas");
    let [error] = &errors(&mut client, CARDS)[..] else {
        panic!("there should be one error");
    };
    assert_eq!(error["code"], "unknown-verb");
    assert_eq!(text_in(&client.texts[CARDS], &error["range"]), "drwas");

    let request = with(client.about(CARDS), "range", error["range"].clone());
    let fixes = client.ask(
        "textDocument/codeAction",
        with(request, "context", json!({ "diagnostics": [] })),
    );
    let edits = &fixes[0]["edit"]["changes"][client.uri(CARDS)];
    assert_eq!(
        edited(&client.texts[CARDS], edits),
        whole.replace("🐝\"; draw", "🐝\"; draws")
    );
    client.replace(CARDS, "drwas", "draw");
    assert!(errors(&mut client, CARDS).is_empty());
}

#[test]
fn an_unsaved_edit_shows_its_effect_in_files_that_are_not_open() {
    let mut client = session();
    client.replace(CARDS, "trick \"Pounce\"", "trick \"Leap\"");
    assert_eq!(client.diagnostics(DECK)[0]["code"], "illegal-deck");
    client.tell("textDocument/didClose", client.about(CARDS));
    assert!(client.diagnostics(DECK).is_empty());
}

#[test]
fn completion_knows_what_comes_next_in_cards_rules_tests_and_decks() {
    let mut client = session();
    for (name, words, expected) in [
        (CARDS, "pique.\"  gu|ard", "guard"),
        (CARDS, "each \"Rêv|e", "Rêve 🐝"),
        (RULES, "to who's ha|nd", "hand"),
        (RULES, "pile, hid|den", "hidden"),
        (RULES, "power of atta|cker life", "attacker"),
        (TEST, "given your f|ield", "field"),
        (TEST, "expect your ene|rgy", "energy"),
        (DECK, "2 Pou|nce", "Pounce"),
    ] {
        client.open(name);
        let offers = client.ask("textDocument/completion", client.at(name, words));
        assert_eq!(labels(&offers).first(), Some(&expected), "{words}");
    }
    let offers = client.ask("textDocument/completion", client.at(CARDS, "each \"Rêv|e"));
    assert_eq!(
        text_in(
            &client.texts[CARDS],
            &offers["items"][0]["textEdit"]["range"]
        ),
        "Rêv"
    );
}

#[test]
fn hover_gives_the_text_of_a_card_and_the_comment_on_a_word() {
    let mut client = session();
    let mut hover = |words| {
        let found = client.ask("textDocument/hover", client.at(CARDS, words));
        found["contents"]["value"].as_str().map(str::to_owned)
    };
    assert!(
        hover("each \"Rê|ve")
            .unwrap()
            .contains("When this card is defeated")
    );
    assert!(
        hover("🐝\"; dr|aw")
            .unwrap()
            .contains("An empty deck gives no more cards.")
    );
    assert_eq!(hover("Ça 🐝 pi|que"), None);
}

#[test]
fn a_definition_is_found_in_another_file_and_in_a_built_in_game() {
    let mut client = session();
    let found = client.ask(
        "textDocument/definition",
        client.at(CARDS, "pique.\"  gu|ard"),
    );
    assert_eq!(found["uri"], client.uri(RULES));
    assert_eq!(
        text_in(&client.project.read(RULES), &found["range"]),
        "guard"
    );

    client.open(RULES);
    let found = client.ask("textDocument/definition", client.at(RULES, "shu|ffle"));
    let copy = std::fs::read_to_string(&found["uri"].as_str().unwrap()["file://".len()..]);
    assert_eq!(text_in(&copy.unwrap(), &found["range"]), "shuffle");
    let refusal = client.try_asking("textDocument/prepareRename", client.at(RULES, "shu|ffle"));
    assert!(refusal.unwrap_err().contains("built in"));
}

#[test]
fn a_card_is_found_and_renamed_in_sources_tests_and_decks() {
    let mut client = session();
    let at = client.at(CARDS, "each \"Rê|ve");
    let found = client.ask(
        "textDocument/references",
        with(
            at.clone(),
            "context",
            json!({ "includeDeclaration": false }),
        ),
    );
    let files: Vec<&Value> = found
        .as_array()
        .unwrap()
        .iter()
        .map(|place| &place["uri"])
        .collect();
    assert_eq!(
        files,
        [CARDS, DECK, TEST]
            .map(|name| json!(client.uri(name)))
            .each_ref()
    );

    let renaming = client.ask(
        "textDocument/rename",
        with(at.clone(), "newName", json!("Zoë \"Z\"")),
    );
    for name in [CARDS, DECK, TEST] {
        let text = edited(
            &client.project.read(name),
            &renaming["changes"][client.uri(name)],
        );
        client.project.write(name, text);
    }
    assert!(client.project.read(DECK).contains("2x Zoë \"Z\"\n"));
    client.project.run(&["test", "jeu été"]).passes_some_tests();
}

#[test]
fn a_name_that_would_break_the_game_is_refused() {
    let mut client = session();
    let request = with(client.at(CARDS, "critter \"Rê|ve"), "newName", json!("fox"));
    let refusal = client
        .try_asking("textDocument/rename", request)
        .unwrap_err();
    assert!(
        refusal.contains("there is already a card called `fox`"),
        "{refusal}"
    );
}

#[test]
fn symbols_and_colours_lie_on_their_words() {
    let mut client = session();
    let text = client.texts[CARDS].clone();
    let symbols = client.ask("textDocument/documentSymbol", client.about(CARDS));
    assert_eq!(text_in(&text, &symbols[12]["selectionRange"]), "Rêve 🐝");
    let found = client.ask("workspace/symbol", json!({ "query": "DRAWS (" }));
    assert_eq!(found[0]["location"]["uri"], client.uri(RULES));

    let colours = client.ask("textDocument/semanticTokens/full", client.about(CARDS));
    let numbers: Vec<usize> = serde_json::from_value(colours["data"].clone()).unwrap();
    let (mut line, mut start, mut words) = (0, 0, Vec::new());
    for token in numbers.chunks(5) {
        (line, start) = (
            line + token[0],
            token[1] + if token[0] == 0 { start } else { 0 },
        );
        let row: Vec<u16> = text.lines().nth(line).unwrap().encode_utf16().collect();
        words.push(String::from_utf16(&row[start..start + token[2]]).unwrap());
    }
    assert!(
        words
            .join("|")
            .contains("|flavor|\"Ça 🐝 pique.\"|guard|when|")
    );
}

#[test]
fn formatting_keeps_the_line_ends() {
    let mut client = session();
    let tidy = client.texts[CARDS].clone();
    client.replace(CARDS, "\"Fox\" {\r\n  cost", "\"Fox\"{\r\ncost");
    client.replace(CARDS, "🐝\" {", "🐝\"    {");
    let options = json!({ "tabSize": 8, "insertSpaces": true });
    let edits = client.ask(
        "textDocument/formatting",
        with(client.about(CARDS), "options", options),
    );
    assert_eq!(edited(&client.texts[CARDS], &edits), tidy);
}

#[test]
fn a_wrong_request_is_refused_and_the_server_goes_on() {
    let mut client = session();
    assert!(
        client
            .try_asking("textDocument/telepathy", json!({}))
            .is_err()
    );
    assert!(
        client
            .try_asking("textDocument/hover", json!({ "position": 3 }))
            .is_err()
    );
    client.tell("textDocument/didChange", json!({}));
    let beyond = with(
        client.about(CARDS),
        "position",
        json!({ "line": 9999, "character": 9999 }),
    );
    assert_eq!(client.ask("textDocument/hover", beyond), Value::Null);
    client.ask("shutdown", Value::Null);
    assert_eq!(client.leave(), Some(0));
    assert_eq!(session().leave(), Some(1));
}

#[test]
fn a_rename_reaches_the_cards_in_a_campaign_and_not_their_namesakes() {
    const STORY: &str = "jeu été/campaign/story.evc";
    let mut client = session();
    let story = "opponent \"Fox\" {\n  prize \"Fox\"\n  greeting: \"Fox\" says \"Hi.\"\n}\n";
    client.project.write(STORY, story);
    let request = with(
        client.at(CARDS, "critter \"F|ox"),
        "newName",
        json!("Vixen"),
    );
    let renaming = client.ask("textDocument/rename", request);
    assert_eq!(
        edited(story, &renaming["changes"][client.uri(STORY)]),
        story.replace("prize \"Fox", "prize \"Vixen")
    );
    assert!(!errors(&mut client, STORY).is_empty());
}

#[test]
fn a_request_after_shutdown_is_refused() {
    let mut client = session();
    client.ask("shutdown", Value::Null);
    for method in ["textDocument/documentSymbol", "shutdown"] {
        let answer = client.try_asking(method, client.about(CARDS));
        assert_eq!(answer, Err("the server has been shut down".into()));
    }
}

#[test]
fn a_draft_gets_its_behaviour_from_its_text_by_a_quick_fix() {
    let mut client = session();
    assert!(errors(&mut client, CARDS).is_empty());
    let draft = "draft trick \"Rest\" {\r\n  cost 1\r\n  text \"Gain 3 life.\"\r\n}\r\n\r\n";
    client.replace(
        CARDS,
        "trick \"Pounce\"",
        &format!("{draft}trick \"Pounce\""),
    );
    let found = client.diagnostics(CARDS);
    let offer = found
        .iter()
        .find(|it| it["code"] == "draft-can-be-filled")
        .unwrap();
    let request = with(client.about(CARDS), "range", offer["range"].clone());
    let fixes = client.ask(
        "textDocument/codeAction",
        with(request, "context", json!({ "diagnostics": [] })),
    );
    assert_eq!(fixes[0]["title"], "Write the behaviour from the text");
    let filled = edited(
        &client.texts[CARDS],
        &fixes[0]["edit"]["changes"][client.uri(CARDS)],
    );
    let card = "\ntrick \"Rest\" {\r\n  cost 1\r\n  when played: gain 3 life\r\n  text";
    assert!(filled.contains(card), "{filled}");
}
