//! Each rule for card text, on wrong text, on right text that looks wrong, and with its fix.

use std::collections::BTreeSet;

use evc_vm::{Generator, Seed};

use crate::project::Project;

const CHECK: &str = "--game evil-cards --allow text-mismatch --warn prefer-play --format json";

struct Case {
    rule: &'static str,
    name: &'static str,
    text: String,
    mended: String,
    is_flavor: bool,
    is_limited: bool,
    codes: BTreeSet<String>,
}

fn cases() -> Vec<Case> {
    let sections = include_str!("conventions/cases.txt").split("\n## ").skip(1);
    let of_section = |section: &'static str| {
        let mut lines = section.lines().filter(|line| !line.is_empty());
        let rule = lines.next().unwrap();
        lines.map(move |line| Case::read(rule, line))
    };
    sections.flat_map(of_section).collect()
}

impl Case {
    fn read(rule: &'static str, line: &'static str) -> Self {
        let parts: Vec<&str> = line.split('|').map(str::trim).collect();
        let (heading, name) = parts[0].split_once(" as ").unwrap_or((parts[0], "case"));
        let codes = heading.split(' ').filter_map(|word| match word {
            "ok" | "flavor" | "limited" => None,
            "no" => Some(rule.to_owned()),
            other => Some(other.to_owned()),
        });
        Self {
            rule,
            name,
            text: expanded(parts[1]),
            mended: expanded(parts[parts.len() - 1]),
            is_flavor: heading.split(' ').any(|word| word == "flavor"),
            is_limited: heading.contains("limited"),
            codes: codes.collect(),
        }
    }

    fn as_card(&self, id: usize, text: &str) -> String {
        let text = text.replace('"', "\\\"").replace('\n', "\\n");
        let limit = if self.is_limited {
            "limit 1 per deck"
        } else {
            ""
        };
        let ability = if self.is_flavor {
            ""
        } else {
            "when played: draw 1"
        };
        format!(
            "instant \"Case {id}\" {{\n  id {id}  cost 1  common  {limit}\n  {ability}\n  text \"{text}\"\n}}\n"
        )
    }
}

fn expanded(short: &str) -> String {
    let text = short.replace('␣', " ").replace('¶', "\n");
    match text.contains("<i>") {
        true => text,
        false => text.replace('<', "[icon]").replace('>', "[/icon]"),
    }
}

fn table(cases: &[Case]) -> Project {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let answer = |is_so: bool| if is_so { "yes" } else { "no" };
    let rows = (cases.iter()).map(|c| [c.name, &c.text, answer(c.is_flavor), answer(c.is_limited)]);
    for row in [["name", "text", "flavor", "limited"]]
        .into_iter()
        .chain(rows)
    {
        writer.write_record(row).unwrap();
    }
    Project::empty().file("texts.csv", writer.into_inner().unwrap())
}

#[test]
fn each_text_gets_exactly_its_codes() {
    let cases = cases();
    let findings = table(&cases)
        .evc(&format!("check texts.csv {CHECK}"))
        .json();
    let mut line = 2;
    for case in &cases {
        let lines = line..=line + case.text.matches('\n').count() as u64;
        let own = (findings.as_array().unwrap().iter())
            .filter(|finding| lines.contains(&finding["line"].as_u64().unwrap()));
        let codes = own.map(|finding| finding["code"].as_str().unwrap().to_owned());
        assert_eq!(codes.collect::<BTreeSet<_>>(), case.codes, "{}", case.text);
        line = lines.end() + 1;
    }
}

#[test]
fn fixes_mend_each_text_in_a_table_and_settle() {
    let cases = cases();
    let project = table(&cases);
    project
        .evc(&format!("check texts.csv --fix {CHECK}"))
        .succeeds();
    let rows = csv::Reader::from_path(project.path("texts.csv")).unwrap();
    let rows: Vec<_> = rows.into_records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), cases.len());
    for (row, case) in rows.iter().zip(&cases) {
        assert_eq!(&row[1], case.mended);
    }
    let again = project.evc("check texts.csv --game evil-cards --diff");
    assert_eq!(again.succeeds().stdout, "");
}

#[test]
fn fixes_mend_each_text_in_a_source_and_leave_the_behaviour_as_it_was() {
    let cases: Vec<Case> = cases().into_iter().filter(|c| c.name == "case").collect();
    let source = |text: fn(&Case) -> &str| {
        let cards = (1000..)
            .zip(&cases)
            .map(|(id, case)| case.as_card(id, text(case)));
        "use game \"evil-cards\"\nallow text-mismatch\nwarn prefer-play\n".to_owned()
            + &cards.collect::<String>()
    };
    let project = Project::with_source(&source(|case| &case.text));
    let behaviour = || project.build().behaviour_hash().to_owned();
    let before = behaviour();
    project.evc("check --fix").succeeds();
    let (mended, expected) = (project.read("cards.evc"), source(|case| &case.mended));
    for (line, expected) in mended.lines().zip(expected.lines()) {
        assert_eq!(line, expected);
    }
    assert_eq!(mended.len(), expected.len());
    assert_eq!(behaviour(), before);
}

#[test]
fn every_rule_has_wrong_text_and_right_text() {
    let cases = cases();
    let list = Project::empty().evc("explain").succeeds().stdout;
    let rules = list.lines().skip(1).take_while(|line| !line.is_empty());
    let codes = rules.filter_map(|line| line.split_whitespace().next());
    let codes: Vec<&str> = codes
        .filter(|code| !code.starts_with("text-") && *code != "missing-glyph")
        .collect();
    assert_eq!(codes.len(), 21);
    for code in codes {
        let own = || cases.iter().filter(|case| case.rule == code);
        assert!(own().any(|case| case.codes.is_empty()), "{code}");
        assert!(own().any(|case| !case.codes.is_empty()), "{code}");
    }
}

/// Pieces of the cases, joined at random, hold every sort of damage.
#[test]
fn no_jumble_of_words_and_tags_makes_a_check_crash_or_a_fix_go_round() {
    let mut cases = cases();
    let texts: Vec<String> = cases.iter().map(|case| case.text.clone()).collect();
    let is_joint = |character| matches!(character, ' ' | ']' | '"' | '.');
    let pieces: Vec<&str> = texts
        .iter()
        .flat_map(|t| t.split_inclusive(is_joint))
        .collect();
    let mut random = Generator::new(Seed(7));
    for case in &mut cases {
        case.text.clear();
        for _ in 0..=random.below(6) {
            let start = random.below(pieces.len());
            let run = pieces[start..].iter().take(1 + random.below(3));
            case.text.extend(run.copied());
        }
    }
    let project = table(&cases);
    project
        .evc(&format!("check texts.csv --fix {CHECK}"))
        .succeeds();
    project
        .evc("check texts.csv --game evil-cards --diff")
        .succeeds();
}
