//! Lines texts up in columns, by the room that they take in a terminal.

use evc_player::printable;
use unicode_width::UnicodeWidthStr;

use crate::output::{STRONG, paint};

/// The first `left` columns are set to the left, and the others to the right.
pub fn aligned(
    headings: &[&str],
    left: usize,
    rows: impl Iterator<Item = Vec<String>>,
) -> Vec<String> {
    let mut table: Vec<Vec<String>> =
        vec![headings.iter().map(|heading| printable(heading)).collect()];
    table.extend(rows.map(|row| row.iter().map(|cell| printable(cell)).collect()));
    let widest = |column: usize| table.iter().map(|row| row[column].width()).max();
    let widths: Vec<usize> = (0..headings.len()).filter_map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .zip(&widths)
            .enumerate()
            .map(|(column, (cell, width))| {
                let padding = " ".repeat(width - cell.width());
                match column < left {
                    true => format!("  {cell}{padding}"),
                    false => format!("  {padding}{cell}"),
                }
            });
        cells.collect::<String>().trim_end().to_owned()
    };
    let mut lines: Vec<String> = table.iter().map(line).collect();
    lines[0] = paint(STRONG, &lines[0]);
    lines
}
