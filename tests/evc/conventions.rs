//! `--fix` mends the wrong texts of each rule for card text, and settles.

#[expect(
    dead_code,
    reason = "the codes of each case are tested beside the rules"
)]
#[path = "../../compiler/lint/tests/lint/cases.rs"]
mod cases;

use evc_vm::{Generator, Seed};

use self::cases::{COLUMNS, Case, cases};
use crate::project::Project;

const CHECK: &str = "--game evil-cards --allow text-mismatch --warn prefer-play --format json";

impl Case {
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

fn table(cases: &[Case]) -> Project {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [COLUMNS].into_iter().chain(cases.iter().map(Case::row)) {
        writer.write_record(row).unwrap();
    }
    Project::empty().file("texts.csv", writer.into_inner().unwrap())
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
