//! Reads only the cells of a sheet that are filled, since a stray one may lie a million rows down.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use calamine::{Data, DataRef, Dimensions, Error, Reader, Sheets, Xlsx, XlsxError};

use super::cells::{percentage, text_of};

pub type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// Rows that are filled, times columns that are.
const MAX_CELLS: usize = 10_000_000;

/// Stands for a formula that a program has written, and no spreadsheet has worked out yet.
const UNCALCULATED: &str = "#NOT CALCULATED!";

/// The texts by row and column, both from 0.
#[derive(Default)]
pub struct Sheet(BTreeMap<u32, BTreeMap<u32, String>>);

impl Sheet {
    pub fn read(workbook: &mut Workbook<'_>, title: &str) -> Result<Self, Error> {
        let mut sheet = Self::default();
        match workbook {
            Sheets::Xlsx(workbook) => sheet.read_xlsx(workbook, title)?,
            Sheets::Xlsb(workbook) => {
                let mut cells = workbook.worksheet_cells_reader(title)?;
                while let Some(cell) = cells.next_cell()? {
                    let value = Data::from(cell.get_value().clone());
                    sheet.set(cell.get_position(), text_of(&value));
                }
            }
            _ => {
                let cells = workbook.worksheet_range(title)?;
                let (top, left) = cells.start().unwrap_or_default();
                for (row, column, value) in cells.used_cells() {
                    sheet.set((top + row as u32, left + column as u32), text_of(value));
                }
            }
        }
        let merged = match workbook {
            Sheets::Xlsx(workbook) => workbook.merge_cells_by_sheet_name(title)?,
            Sheets::Xls(workbook) => workbook.merge_cells_by_sheet_name(title)?,
            _ => Vec::new(),
        };
        merged.into_iter().for_each(|cell| sheet.fill_down(cell));
        Ok(sheet)
    }

    /// A cell that is merged over several rows speaks for each of them.
    fn fill_down(&mut self, Dimensions { start, end }: Dimensions) {
        let (top, column) = start;
        let text = self.0.get(&top).and_then(|row| row.get(&column)).cloned();
        if let Some(text) = text.filter(|_| top < end.0) {
            for (_, row) in self.0.range_mut(top..=end.0) {
                row.insert(column, text.clone());
            }
        }
    }

    fn read_xlsx(&mut self, file: &mut Xlsx<Cursor<&[u8]>>, title: &str) -> Result<(), XlsxError> {
        let mut cells = file.worksheet_cells_reader(title)?;
        while let Some((cell, style)) = cells.next_cell_with_style_id()? {
            let format = (cells.styles().get(style)).and_then(|it| it.number_format.as_ref());
            let is_percentage = format.is_some_and(|format| format.format_code.ends_with("0%"));
            let text = match Data::from(cell.get_value().clone()) {
                Data::Float(share) if is_percentage => percentage(share),
                value => text_of(&value),
            };
            self.set(cell.get_position(), text);
        }
        drop(cells);
        let mut cells = file.worksheet_cells_reader(title)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata()? {
            if cell.formula.is_some() && cell.value == DataRef::Empty {
                self.set(cell.pos, UNCALCULATED.into());
            }
        }
        Ok(())
    }

    fn set(&mut self, (row, column): (u32, u32), text: String) {
        if !text.trim().is_empty() {
            self.0.entry(row).or_default().insert(column, text);
        }
    }

    /// Each row keeps its number, and empty columns are left out.
    pub fn to_csv(&self) -> Result<String, String> {
        let columns: BTreeSet<&u32> = self.0.values().flat_map(BTreeMap::keys).collect();
        let height = self.0.last_key_value().map_or(0, |(row, _)| *row as usize);
        if height.max(columns.len().saturating_mul(self.0.len())) > MAX_CELLS {
            return Err(format!("a sheet has more than {MAX_CELLS} cells"));
        }
        let (mut table, mut at) = (String::new(), 0);
        for (&row, cells) in &self.0 {
            let quoted = columns.iter().map(|column| match cells.get(column) {
                Some(text) => format!("\"{}\"", text.replace('"', "\"\"")),
                None => String::new(),
            });
            table += &"\n".repeat((row - at) as usize);
            table += &quoted.collect::<Vec<_>>().join(",");
            at = row;
        }
        Ok(table + "\n")
    }
}
