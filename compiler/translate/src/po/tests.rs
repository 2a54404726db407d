use super::*;

const FILE: &str = r#"# For the pond.
msgid ""
msgstr ""
"Language: fr\n"
"Content-Type: text/plain; charset=UTF-8\n"

# Ask Léa.
#
#. A note
#: cards.evc
#, fuzzy, max-length:80
#| msgid "Draw a card."
msgctxt "text: \"Owl\""
msgid "Draw 2 cards."
msgstr ""
"Piochez une carte, puis regardez longuement par la fenêtre, sans rien dire à "
"personne.\n"
"\\o/"

msgid "egg"
msgid_plural "eggs"
msgstr[0] "œuf"
msgstr[1] "œufs"

#, fuzzy
#~| msgid "Cat"
#~ msgid "Cats"
#~ msgstr "Chat"
"#;

#[test]
fn all_that_a_file_holds_is_written_again() {
    let file = PoFile::read(FILE).unwrap();
    assert_eq!(file.to_string(), FILE);
    let owl = &file.entries[0];
    assert_eq!(owl.original.context.as_deref(), Some("text: \"Owl\""));
    assert!(owl.translation().ends_with("dire à personne.\n\\o/"));
    assert!(owl.is_fuzzy() && !owl.is_obsolete && file.entries[2].is_obsolete);
}

#[test]
fn how_a_file_was_saved_makes_no_difference() {
    for saved in [
        format!("\u{FEFF}{}", FILE.replace('\n', "\r\n")),
        FILE.replace('\n', "\r"),
        FILE.replace("\n\n", "\n"),
        FILE.replace('\n', " \n\n  "),
        FILE.replace("msgid \"Draw 2 ", "msgid\t\"\"\n\"Draw \"\n\"2 "),
        FILE.trim_end().to_owned(),
    ] {
        assert_eq!(PoFile::read(&saved), PoFile::read(FILE), "{saved}");
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (line, problem) in [
        ("msgstr \"Chat", "no closing"),
        ("msgstr \"Le \"chat\"\"", "a quote inside"),
        ("msgstr “Chat”", "straight quotes"),
        ("msgstr \"a\\b\"", "backslash"),
        ("Chat", "a line begins with"),
        ("<<<<<<< HEAD", "merge"),
        ("msgid \"Dog\"", "has no `msgstr`"),
    ] {
        let text = format!("msgid \"Cat\"\n{line}\n");
        let error = PoFile::read(&text).unwrap_err();
        assert!(error.message.contains(problem), "{line}: {}", error.message);
        assert_eq!(&text[error.range], line);
    }
}

#[test]
fn what_could_be_misread_is_refused() {
    let entry = "msgid \"Cat\"\nmsgstr \"Chat\"\n";
    for (text, problem) in [
        (entry.repeat(2), "an earlier entry"),
        (format!("{entry}msgstr \"Chatte\""), "only one"),
        (format!("{entry}msgid \"Dog\""), "the last entry"),
        (
            entry.replace("Chat", &"a".repeat(10_001)),
            "10000 characters",
        ),
        (FILE.replace("UTF-8", "KOI8-R"), "save the file as UTF-8"),
    ] {
        let message = PoFile::read(&text).unwrap_err().message;
        assert!(message.contains(problem), "{message}");
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused_or_is_written_back_whole() {
    for (cut, _) in FILE.char_indices() {
        for part in [&FILE[..cut], &FILE[cut..]] {
            match PoFile::read(part) {
                Ok(file) => assert_eq!(PoFile::read(&file.to_string()), Ok(file), "{part}"),
                Err(error) => assert!(part.get(error.range).is_some()),
            }
        }
    }
}
