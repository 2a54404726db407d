//! Texts for each rule, with what is wrong with them and how they are mended. The tests of the
//! command's `--fix` use them too.

use std::collections::BTreeSet;

pub struct Case {
    pub rule: &'static str,
    pub name: &'static str,
    pub text: String,
    pub mended: String,
    pub is_flavor: bool,
    pub is_limited: bool,
    pub codes: BTreeSet<String>,
}

pub fn cases() -> Vec<Case> {
    let sections = include_str!("texts/conventions.txt").split("\n## ").skip(1);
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

    /// For a table with the [`COLUMNS`].
    pub fn row(&self) -> [&str; 4] {
        let answer = |is_so: bool| if is_so { "yes" } else { "no" };
        [
            self.name,
            &self.text,
            answer(self.is_flavor),
            answer(self.is_limited),
        ]
    }
}

pub const COLUMNS: [&str; 4] = ["name", "text", "flavor", "limited"];

fn expanded(short: &str) -> String {
    let text = short.replace('␣', " ").replace('¶', "\n");
    match text.contains("<i>") {
        true => text,
        false => text.replace('<', "[icon]").replace('>', "[/icon]"),
    }
}
