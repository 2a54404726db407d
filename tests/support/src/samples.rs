//! Small games and pictures, for the tests of a library and of its command alike.

const RULES: &str = r#"
game "tiny" { title "Tiny"; players 2 }
allow unused
deck rules { starts in deck }
tags colours: RED, BLUE
kind unit
attribute price of unit: number, shown before play
attribute power of unit: number, shown
attribute colours of unit: colours
attribute stunned of unit: flag, in play only, shown
zone deck: pile, hidden
zone line: row, in play
phase main
action rest in main phase, passes
"#;

pub const GREEN: [u8; 3] = [0, 200, 0];
pub const MAGENTA: [u8; 3] = [220, 0, 220];

/// The source of a small game to draw.
pub fn tiny(more: &str) -> String {
    format!("{RULES}\n{more}\n")
}

/// Units called `Unit 1` and so on.
pub fn units(count: usize) -> String {
    let unit = |number| format!("unit \"Unit {number}\" {{ power {number}; flavor \"Hello.\" }}\n");
    (1..=count).map(unit).collect()
}

pub fn unit_with_text(name: &str, text: &str) -> String {
    format!("draft unit \"{name}\" {{ power 1; text \"{text}\" }}\n")
}

pub fn sentences(count: usize) -> String {
    vec!["Draw a card and gain one gold."; count].join(" ")
}

pub fn distance(one: [u8; 3], other: [u8; 3]) -> u8 {
    let channels = one.into_iter().zip(other);
    channels
        .map(|(one, other)| one.abs_diff(other))
        .max()
        .unwrap()
}

/// A square PNG of one colour.
pub fn plain_png(colour: [u8; 3]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 16, 16);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&colour.repeat(16 * 16)).unwrap();
    writer.finish().unwrap();
    bytes
}

pub fn svg(contents: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10'>{contents}</svg>")
}

pub const TITAN: &str = "minion \"Titan\" { id 20  cost 1  level 9  morale 3  BOSS  common }\n";
pub const DUD: &str =
    "instant \"Dud\" { id 21  cost 3  common; when played: if your songs is 9: deal 1 }\n";

/// The source of ten minions that differ in name alone, and more.
pub fn peers_and(more: &str) -> String {
    let peers = (1..=10).map(|id| {
        format!("minion \"Peer {id}\" {{ id {id}  cost 2  level 3  morale 3  FARM  common }}\n")
    });
    format!(
        "use rules \"evil-cards\"\n{}{more}",
        String::from_iter(peers)
    )
}

/// Three copies each of five peers, and more.
pub fn deck_with(more: &str) -> String {
    (1..=5)
        .map(|id| format!("3 Peer {id}\n"))
        .collect::<String>()
        + more
}

/// Rules with two kinds of card and a cost, to import cards into.
pub const TOY_RULES: &str = "game \"toy\" { players 2 }\nkind beast\nkind spell\n\
                     attribute cost of card: number, shown\nzone hand: row\n";
