//! Deck sheets and a saved object for Tabletop Simulator.

use evc_looks::Stock;
use serde_json::{Map, Value, json};

use super::print_run::Item;
use super::{Export, ExportError, Output, PrintRun, file_names, png};

const MAX_COLUMNS: usize = 10;
const MAX_ROWS: usize = 7;
/// The game takes no sheet with a single row or column.
const MIN_SIDE: usize = 2;
const MAX_PIXELS_A_SIDE: usize = 4096;
/// The last slot is a card like the others, because `BackIsHidden` is set.
const CARDS_A_SHEET: usize = MAX_COLUMNS * MAX_ROWS;

pub(super) fn export(
    export: &Export,
    run: &PrintRun,
    output: &mut Output<'_>,
) -> Result<(), ExportError> {
    let (stem, items, back) = (
        file_names::slug(&run.title),
        run.items(),
        run.renderer.back(),
    );
    let back_file = format!("{stem}-back.png");
    let (mut sheets, mut cards) = (Map::new(), Vec::new());
    for (key, items) in (1..).zip(items.chunks(CARDS_A_SHEET)) {
        let (grid, file) = (
            Grid::new(items.len(), back.stock),
            format!("{stem}-{key}.png"),
        );
        let contents = grid.draw(items, output)?;
        output.file(&file, &contents)?;
        let sheet = json!({
            "FaceURL": url(&export.address, &file),
            "BackURL": url(&export.address, &back_file),
            "NumWidth": grid.columns,
            "NumHeight": grid.rows,
            "BackIsHidden": true,
            "UniqueBack": false,
            "Type": 0,
        });
        for (slot, item) in items.iter().enumerate() {
            let name = item.translated_name.as_deref().unwrap_or(item.name);
            let mut card = object("Card", name, json!({ key.to_string(): sheet }));
            card["Description"] = as_text(&item.face.plain_text()).into();
            card["CardID"] = (key * 100 + slot).into();
            card["Hands"] = true.into();
            cards.extend(std::iter::repeat_n(card, item.copies));
        }
        sheets.insert(key.to_string(), sheet);
    }
    output.file(&back_file, &png::printed(&back, 0)?)?;
    let saved =
        json!({ "SaveName": run.title, "ObjectStates": [stack(&run.title, cards, sheets)] });
    // It comes last, so that it never names a sheet that is not there.
    output.file(&format!("{stem}.json"), format!("{saved:#}\n").as_bytes())
}

/// The game has no deck of one card.
fn stack(title: &str, mut cards: Vec<Value>, sheets: Map<String, Value>) -> Value {
    if cards.len() == 1 {
        return cards.remove(0);
    }
    let mut deck = object("Deck", title, sheets.into());
    deck["DeckIDs"] = cards.iter().map(|card| card["CardID"].clone()).collect();
    deck["ContainedObjects"] = cards.into();
    deck
}

/// It lies face down.
fn object(sort: &str, name: &str, sheets: Value) -> Value {
    json!({
        "Name": sort,
        "Nickname": as_text(name),
        "Transform": {
            "posX": 0, "posY": 1, "posZ": 0,
            "rotX": 0, "rotY": 180, "rotZ": 180,
            "scaleX": 1, "scaleY": 1, "scaleZ": 1,
        },
        "HideWhenFaceDown": true,
        "CustomDeck": sheets,
    })
}

/// The game takes brackets for markup, unless something parts them from the word.
fn as_text(words: &str) -> String {
    words.replace('[', "[\u{200B}")
}

/// The game reads a local path as it stands, and a web address with its letters encoded.
fn url(address: &str, file: &str) -> String {
    let encoded = |byte: u8| match byte.is_ascii() {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    let folder = address.trim_end_matches('/');
    match folder {
        "" => file.to_owned(),
        _ if folder.starts_with("file:") => format!("{folder}/{file}"),
        _ => format!("{folder}/{}", file.bytes().map(encoded).collect::<String>()),
    }
}

struct Grid {
    columns: usize,
    rows: usize,
    /// Of a card, in pixels.
    width: usize,
    height: usize,
}

impl Grid {
    /// A sheet that is about square gives each card the most pixels.
    fn new(count: usize, stock: Stock) -> Self {
        let (width, height) = (stock.width as usize, stock.height as usize);
        let square = (count * height).div_ceil(width).isqrt() + 1;
        let columns =
            (square.min(count).max(count.div_ceil(MAX_ROWS))).clamp(MIN_SIDE, MAX_COLUMNS);
        let rows = count.div_ceil(columns).max(MIN_SIDE);
        let widest = (MAX_PIXELS_A_SIDE / columns).min(MAX_PIXELS_A_SIDE / rows * width / height);
        Self {
            columns,
            rows,
            width: width.min(widest),
            height: width.min(widest) * height / width,
        }
    }

    fn draw(&self, items: &[Item<'_>], output: &mut Output<'_>) -> Result<Vec<u8>, ExportError> {
        let (card_row, sheet_row) = (self.width * 3, self.width * 3 * self.columns);
        let mut sheet = vec![0; sheet_row * self.height * self.rows];
        let mut slot = 0;
        evc_host::threads::in_order(
            items,
            |item| png::rgb(&item.face.pixels(self.width as u32, self.height as u32, 0)),
            |_, card| {
                let (row, column) = (slot / self.columns, slot % self.columns);
                let rows = sheet.chunks_mut(sheet_row).skip(row * self.height);
                for (target, pixels) in rows.zip(card.chunks(card_row)) {
                    target[column * card_row..][..card_row].copy_from_slice(pixels);
                }
                slot += 1;
                output.card_done()
            },
        )?;
        let (width, height) = (self.width * self.columns, self.height * self.rows);
        png::encode(&sheet, width as u32, height as u32)
    }
}
