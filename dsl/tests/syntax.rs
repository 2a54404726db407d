//! Parsing and formatting, through the public items.

use evc_dsl::{AtomKind, Line, format, parse, parse_item, split, split_from};
use proptest::collection::vec;
use proptest::sample::select;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestRunner};

fn stays(source: &str) {
    becomes(source, source);
}

fn becomes(source: &str, expected: &str) {
    assert_eq!(format(source).unwrap(), expected);
    assert_eq!(format(expected).unwrap(), expected);
}

fn error(source: &str) -> (String, &str) {
    let file = parse(source);
    assert_eq!(file.errors.len(), 1, "{:?}", file.errors);
    let error = &file.errors[0];
    (error.message.clone(), &source[error.span.range()])
}

#[test]
fn a_tidy_file_stays_as_it_is() {
    stays(
        "# About the set.\n\nuse rules \"x\"\n\n# Above.\nminion \"Pig\" {  # beside\n  \
         id 1  cost 2  FARM\n\n  when played: if a { b } else { c }  # after\n  # last\n}\n\n# End.\n",
    );
    stays("tags archetype: A, B,  # first\n  C\n");
    stays("card \"X\" {\n  when played: if a {\n    b; c\n  } else {\n    d\n  }\n}\n");
}

#[test]
fn spacing_indentation_and_quotes_are_mended() {
    becomes(
        "\u{FEFF}\r\nminion “Pig”{\r\n\r\nid 1     cost\u{A0}2\r\n\r\n\r\n\tlet x=a ,b\r\n}\r\nuse \"a\"",
        "minion \"Pig\" {\n  id 1  cost 2\n\n  let x = a, b\n}\n\nuse \"a\"\n",
    );
}

#[test]
fn a_row_that_is_too_long_becomes_a_block() {
    let step = "word ".repeat(11) + "end";
    becomes(
        &format!("when played: {step}; {step}\n"),
        &format!("when played {{\n  {step}\n  {step}\n}}\n"),
    );
}

#[test]
fn a_missing_brace_does_not_swallow_the_next_card() {
    let source = "minion \"A\" {\n  id 1\n\nminion \"B\" {\n  id 2\n}\n";
    assert_eq!(error(source), ("this `{` is never closed".into(), "{"));
    let items = parse(source).items;
    assert!(items[0].damaged);
    assert_eq!(items[1].atoms[1].kind, AtomKind::Text("B".into()));
    assert_eq!(items[1].children().len(), 1);
}

#[test]
fn a_card_with_a_damaged_heading_keeps_its_name_and_its_rows() {
    let headings = [
        "unit \"Old Oak {",
        "unit Old Oak\" {",
        "unit “Old Oak\" {",
        "unit 'Old Oak' {",
        "unit \"Old Oak\"",
        "unit \"Old Oak\"\n{",
        "unit \"Old Oak\". {",
        "unit \"Old Oak { text \"Tall.\"",
    ];
    for heading in headings {
        let source = format!("{heading}\n  cost 1\n  when played: draw 1\n}}\nkind unit\n");
        let file = parse(&source);
        assert_eq!((file.errors.len(), file.items.len()), (1, 2), "{heading}");
        let name = &file.items[0].atoms[1].kind;
        assert_eq!(name, &AtomKind::Text("Old Oak".into()), "{heading}");
    }
}

#[test]
fn too_deep_a_block_is_one_error_though_it_is_not_indented() {
    let source = format!("{}b\n{}", "a {\n".repeat(45), "}\n".repeat(45));
    assert_eq!(error(&source).0, "this is nested more than 40 deep");
}

/// As that of `evc-testing`, which would build the whole compiler for these tests.
fn check<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&strategy, |case| {
        property(case);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

fn jumble(parts: &[&str], most: usize) -> impl Strategy<Value = String> + use<> {
    let parts: Vec<String> = parts.iter().map(ToString::to_string).collect();
    vec(select(parts), 0..most).prop_map(|parts| parts.concat())
}

fn random_text(most_parts: usize) -> impl Strategy<Value = String> {
    let parts = [
        "a",
        "b ",
        "\n",
        "\n",
        "\r\n",
        "\n  ",
        " {",
        "}",
        "(",
        ")",
        ",",
        ":",
        "\"",
        "“",
        "”",
        "\\",
        "#",
        "é",
        "’",
        "\u{2003}",
        "\nunit \"A\" {\n",
    ];
    jumble(&parts, most_parts)
}

#[test]
fn an_item_reads_the_same_alone_as_in_its_file() {
    check(10_000, random_text(30), |source| {
        let (mut lines, mut errors) = (Vec::new(), Vec::new());
        for piece in split(&source) {
            let item = parse_item(&source[piece.span.range()]);
            lines.extend(item.lines);
            errors.extend(item.error.map(|error| piece.span.start + error.span.start));
        }
        let file = parse(&source);
        assert_eq!(meaning(&lines), meaning(&file.items), "{source:?}");
        let expected: Vec<usize> = file.errors.iter().map(|error| error.span.start).collect();
        assert_eq!(errors, expected);
    });
}

#[test]
fn splitting_can_begin_again_after_the_pieces_that_did_not_look_at_an_edit() {
    check(10_000, [30, 9, 9].map(random_text), |[start, old, new]| {
        let mut pieces = split(&format!("{start}{old}"));
        let untouched = pieces.iter().take_while(|p| p.looked_until < start.len());
        pieces.truncate(untouched.count());
        let edited = format!("{start}{new}");
        let resume_at = pieces.last().map_or(0, |piece| piece.span.end);
        pieces.extend(split_from(&edited, resume_at));
        assert_eq!(pieces, split(&edited));
    });
}

#[test]
fn errors_point_at_their_cause() {
    let cases = [
        ("a {\n  b.\n}", "`.` cannot stand here", "."),
        ("a {\n  b:\n}", "nothing follows this `:` on its line", ":"),
        ("a \"b\nc", "this text has no closing quote", "\"b"),
        ("a B\" {\n}", "this text has no opening quote", "\""),
        ("a \"B, \"C\"", "this text has no closing quote", "\"B, \""),
        ("a b\n  c\n}", "a `{` is missing after this", "b"),
        (
            "a {\n  b\n    c\n  }\n}",
            "a `{` is missing after this",
            "b",
        ),
        ("a { b) }", "this `)` closes nothing", ")"),
        ("a }", "this `}` closes nothing", "}"),
        ("a { (b }", "this `(` is never closed", "("),
        ("a \"\\q\"", "this backslash stands for nothing", "\\"),
        ("a { b, ; c }", "this `;` follows a comma", ";"),
        ("a, # b\n: c", "this `:` follows a comma", ":"),
        ("a\n{ b }", "`{` cannot stand here", "{"),
    ];
    for (source, message, guilty) in cases {
        assert_eq!(error(source), (message.into(), guilty), "{source}");
    }
    let too_large = format!("a {}", "9".repeat(30));
    assert_eq!(error(&too_large).0, "this number is too large");
}

#[test]
fn nesting_is_capped() {
    for deep in ["(", "a {", "a: "] {
        let source = deep.repeat(100_000);
        assert_eq!(error(&source).0, "this is nested more than 40 deep");
    }
    let brackets = format!("a {}1{}\n", "(".repeat(39), ")".repeat(39));
    stays(&brackets);
}

/// What the lines say, without comments or layout.
fn meaning(lines: &[Line]) -> String {
    fn words(atoms: &[evc_dsl::Atom]) -> String {
        let spell = |atom: &evc_dsl::Atom| match &atom.kind {
            AtomKind::Group(inner) => format!("({})", words(inner)),
            AtomKind::Comment(_) => String::new(),
            other => format!("{other:?}"),
        };
        atoms.iter().map(spell).collect()
    }
    let spell = |line: &Line| format!("{}[{}]", words(&line.atoms), meaning(line.children()));
    lines.iter().map(spell).collect()
}

#[test]
fn formatting_random_text_keeps_meaning_and_comments_and_settles() {
    let long = "long ".repeat(9);
    let parts = [
        "a", "b ", " else ", " c", "1", "\"t\"", ": d", " { e", " {\nf", "}", "\n}", "\n", "\n\n",
        ";", ", g", ",\nh", "(i)", "(j\n", ")", "# note\n", "-", "=", "  ", ",", &long,
    ];
    let formatted = std::cell::Cell::new(0);
    check(30_000, jumble(&parts, 14), |source| {
        let Ok(once) = format(&source) else { return };
        formatted.set(formatted.get() + 1);
        assert_eq!(format(&once).as_ref(), Ok(&once), "{source:?}");
        let (before, after) = (parse(&source), parse(&once));
        assert_eq!(meaning(&before.items), meaning(&after.items), "{source:?}");
        assert_eq!(source.matches('#').count(), once.matches('#').count());
    });
    assert!(formatted.get() > 3000);
}
