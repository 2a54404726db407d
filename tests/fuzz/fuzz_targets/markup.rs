//! Any text on a card can be linted, compared with its behaviour, and set on its face.

#![no_main]

const GAME: &str = r#"
game "g" { players 2 }
kind unit
tags homes: POND, HEDGE
attribute homes of unit: homes, shown
attribute power of unit: number, shown
zone field: row, in play
phase main
action end in main phase, passes
style { capitalise "Unit" }
unit "Heron" {
  POND
  at your main: give +2 power to each of your POND units
  text "#;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let text = evc_dsl::quoted(text);
    evc_fuzz::check(&format!("{GAME}{text}\n}}\n"));
});
