//! Takes from the font and icon crates just what we use, so that the rest is not linked.

#![allow(clippy::disallowed_methods)]

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=icons.txt");
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    for style in ["Regular", "Bold", "Italic", "BoldItalic"] {
        copy_font(&format!("LibertinusSerif-{style}"), &folder)?;
    }
    write_icon_table(&folder)
}

/// The crate's fonts come without names, but each has its PostScript name in it.
fn copy_font(name: &str, folder: &Path) -> Result<(), Box<dyn Error>> {
    let is_name =
        |run: &[u8]| run.starts_with(name.as_bytes()) && !run[name.len()].is_ascii_alphabetic();
    let font = typst_assets::fonts()
        .find(|font| font.windows(name.len() + 1).any(is_name))
        .ok_or_else(|| format!("typst-assets has no {name}"))?;
    Ok(fs::write(folder.join(format!("{name}.otf")), font)?)
}

/// `chess-king` is the crate's `MdiChessKing`.
fn write_icon_table(folder: &Path) -> Result<(), Box<dyn Error>> {
    let list = fs::read_to_string("icons.txt")?;
    let lines = list.lines().filter(|line| !line.starts_with('#'));
    let mut names: Vec<&str> = lines.flat_map(str::split_whitespace).collect();
    names.sort_unstable();
    let mut table = String::from("&[\n");
    for name in names {
        let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
        let item: String = name.split('-').map(capitalised).collect();
        writeln!(table, "({name:?}, icondata_mdi::Mdi{item}),")?;
    }
    Ok(fs::write(folder.join("icons.rs"), table + "]")?)
}
