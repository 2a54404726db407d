use evc_driver::Tests;
use evc_model::behaviour::{Behaviour, Detail};
use evc_read::{Reader, Setting};
use std::io::BufRead;
// stdin: name \t text ; no text = generated
fn main() {
    let game = std::env::args().nth(1).unwrap();
    let shelf = evc_testing::Shelf::at(&game);
    let c = shelf.compile(Tests::None);
    let model = &*c.model;
    let t = std::time::Instant::now();
    let reader = Reader::new(model);
    eprintln!("built {:?}", t.elapsed());
    let mut rows = Vec::new();
    if std::env::args().nth(2).is_some() {
        for l in std::io::stdin().lock().lines() {
            let l = l.unwrap();
            let (n, t) = l.split_once('\t').unwrap();
            rows.push((model.card_names[n], t.replace("\\n", "\n")));
        }
    } else {
        for (i, card) in model.cards.iter().enumerate() {
            if !card.behaviour.is_empty() && card.first_level.is_none() {
                rows.push((evc_bytecode::DesignId::new(i), card.described.clone()));
            }
        }
    }
    let (mut right, mut wrong, mut none) = (0, 0, 0);
    for (design, text) in &rows {
        let card = model.card(*design);
        let setting = Setting::new(model, c.sources(), *design, card);
        let plain = evc_terms::markup::plain(text).replace('\n', " ");
        let src = card
            .behaviour
            .iter()
            .map(|s| {
                c.sources()
                    .text(*s)
                    .split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" ")
            })
            .collect::<Vec<_>>()
            .join(" | ");
        match reader.suggest(setting, text) {
            Err(u) => {
                none += 1;
                println!(
                    "? {plain}\n    [{}] {}\n    = {src}",
                    if u.place.len() + 2 >= text.len() {
                        "all"
                    } else {
                        &text[u.place]
                    },
                    u.reason
                )
            }
            Ok(lines) => {
                let got = reader.try_lines(setting, &lines).unwrap();
                if Behaviour::of(model, &got, Detail::All)
                    == Behaviour::of(model, card, Detail::All)
                {
                    right += 1
                } else {
                    wrong += 1;
                    println!(
                        "X {plain}\n    > {}\n    = {src}",
                        lines
                            .join(" | ")
                            .split_whitespace()
                            .collect::<Vec<_>>()
                            .join(" ")
                    )
                }
            }
        }
    }
    println!(
        "## {game}: right {right} wrong {wrong} none {none} in {:?}",
        t.elapsed()
    );
}
