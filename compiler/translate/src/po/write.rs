//! Writes a PO file much as gettext does, so that an editor's next save changes few lines.

use std::fmt::{self, Formatter};

use super::{Entry, Original, PoFile};

const WIDTH: usize = 79;

impl fmt::Display for PoFile {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for (index, entry) in self.header.iter().chain(&self.entries).enumerate() {
            if index > 0 {
                writeln!(out)?;
            }
            write_entry(out, entry)?;
        }
        Ok(())
    }
}

fn write_entry(out: &mut Formatter<'_>, entry: &Entry) -> fmt::Result {
    let flags = Vec::from_iter((!entry.flags.is_empty()).then(|| entry.flags.join(", ")));
    for (mark, comments) in [
        ("#", &entry.comments),
        ("#.", &entry.notes),
        ("#:", &entry.references),
        ("#,", &flags),
    ] {
        for line in comments.iter().flat_map(|it| it.split(['\n', '\r'])) {
            writeln!(out, "{}", format!("{mark} {line}").trim_end())?;
        }
    }
    let (previous, own) = match entry.is_obsolete {
        true => ("#~| ", "#~ "),
        false => ("#| ", ""),
    };
    write_original(out, previous, &entry.previous)?;
    write_original(out, own, &entry.original)?;
    if entry.original.plural.is_none() {
        return write_field(out, own, "msgstr", entry.translation());
    }
    let mut forms = entry.translations.iter().enumerate();
    forms.try_for_each(|(index, form)| write_field(out, own, &format!("msgstr[{index}]"), form))
}

fn write_original(out: &mut Formatter<'_>, lead: &str, original: &Original) -> fmt::Result {
    for (keyword, text) in [
        ("msgctxt", &original.context),
        ("msgid", &original.id),
        ("msgid_plural", &original.plural),
    ] {
        (text.iter()).try_for_each(|text| write_field(out, lead, keyword, text))?;
    }
    Ok(())
}

fn write_field(out: &mut Formatter<'_>, lead: &str, keyword: &str, text: &str) -> fmt::Result {
    let room = WIDTH - lead.len() - "\"\"".len();
    let rows = Vec::from_iter(
        text.split_inclusive('\n')
            .flat_map(|line| wrapped(line, room)),
    );
    match &rows[..] {
        [only] if keyword.len() + only.chars().count() < room => {
            writeln!(out, "{lead}{keyword} \"{only}\"")
        }
        _ => {
            writeln!(out, "{lead}{keyword} \"\"")?;
            (rows.iter()).try_for_each(|row| writeln!(out, "{lead}\"{row}\""))
        }
    }
}

/// With its escapes.
fn wrapped(line: &str, room: usize) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for word in line.split_inclusive(' ').map(escaped) {
        match rows.last_mut() {
            Some(row) if row.chars().count() + word.chars().count() <= room => *row += &word,
            _ => rows.push(word),
        }
    }
    rows
}

fn escaped(text: &str) -> String {
    let text = text.replace('\\', "\\\\").replace('"', "\\\"");
    (text.replace('\n', "\\n").replace('\r', "\\r")).replace('\t', "\\t")
}
