//! Rooms with their doors, shops and traders.

use evc_bytecode::DesignId;
use evc_campaign::{Door, Room, Shop, Swap};
use evc_dsl::Line;
use evc_model::Code;
use evc_resolve::Parser;

use super::reader::*;
use crate::card_lists;

/// The most columns and rows of a map.
const MAX_EXTENT: i64 = 100;

enum RoomLine {
    About(String),
    /// Its columns and its rows, each as the first from 0 and how many.
    Place([(u32, u32); 2]),
    Door(Mention, Lock),
}

#[derive(Default)]
struct Lock {
    stamps: Vec<Mention>,
    count: u32,
}

enum ShopLine {
    Room(Mention),
    Stock(Vec<DesignId>),
    Swap(Vec<DesignId>, DesignId),
    Greeting,
}

impl Reader<'_> {
    pub fn room(&mut self, block: &Block<'_>) {
        let mut room = Room::default();
        room.name.clone_from(&block.name);
        for &line in &block.lines {
            match self.setting(line, room_line) {
                None => {}
                Some(RoomLine::About(about)) => room.about = about,
                Some(RoomLine::Place([columns, rows])) => {
                    ((room.column, room.width), (room.row, room.height)) = (columns, rows);
                    self.refuse_overlap(&room, line);
                }
                Some(RoomLine::Door(to, lock)) => {
                    let mut door = Door::default();
                    (door.from, door.to) = (room.name.clone(), self.refer("room", to));
                    let stamps = lock.stamps.into_iter();
                    door.stamps = stamps.map(|stamp| self.refer("stamp", stamp)).collect();
                    door.stamp_count = lock.count;
                    self.story.doors.push(door);
                }
            }
        }
        self.require(block, room.width > 0, "column 1, row 1");
        self.story.rooms.push(room);
    }

    fn refuse_overlap(&mut self, room: &Room, line: &Line) {
        let overlaps = |other: &&Room| {
            (room.column < other.column + other.width && other.column < room.column + room.width)
                && (room.row < other.row + other.height && other.row < room.row + room.height)
        };
        if let Some(other) = self.story.rooms.iter().find(overlaps) {
            let message = format!("`{}` lies here already", other.name);
            let help = "Give each room columns and rows of its own.";
            self.error(Code::BadMap, self.site(line), message, help);
        }
    }

    /// A trader is a shop that does not buy.
    pub fn shop(&mut self, block: &Block<'_>, buys: bool) {
        let mut shop = Shop::default();
        (shop.name, shop.buys) = (block.name.clone(), buys);
        for &line in &block.lines {
            match self.heading(line, shop_line) {
                None => continue,
                Some(ShopLine::Greeting) => {
                    shop.greeting = self.scene(line, &shop.name);
                    continue;
                }
                Some(ShopLine::Room(room)) => shop.room = self.refer("room", room),
                Some(ShopLine::Stock(cards)) => self.stock(&mut shop, &cards, line),
                Some(ShopLine::Swap(give, get)) => shop.swaps.push(self.swap(give, get, line)),
            }
            self.refuse_body(line);
        }
        self.require(block, !shop.room.is_empty(), "in \"Room\"");
        self.story.shops.push(shop);
    }

    fn stock(&mut self, shop: &mut Shop, cards: &[DesignId], line: &Line) {
        for (card, name) in cards.iter().zip(self.gifts(cards, line)) {
            let Some(&price) = self.prices.get(card) else {
                let help = "Add `shops sell … for 10 money` to the `campaign` block.";
                let message = format!("`{name}` has no price");
                return self.error(Code::BadPrice, self.site(line), message, help);
            };
            if shop.stock.iter().all(|(other, _)| *other != name) {
                shop.stock.push((name, price));
            }
        }
    }

    fn swap(&mut self, mut give: Vec<DesignId>, get: DesignId, line: &Line) -> Swap {
        give.sort_unstable();
        let names = self.names(&give);
        let runs = names.chunk_by(|one, other| one == other);
        let mut swap = Swap::default();
        swap.give = runs.map(|run| (run[0].clone(), run.len() as u32)).collect();
        swap.get = self.gifts(&[get], line).concat();
        swap
    }
}

fn room_line(parser: &mut Parser<'_>) -> Option<RoomLine> {
    if parser.eat("about") {
        return prose(parser).map(RoomLine::About);
    }
    if parser.eat("door to") {
        let room = mention(parser)?;
        let lock = parser.attempt(lock).unwrap_or_default();
        return Some(RoomLine::Door(room, lock));
    }
    let columns = extent(parser, "column")?;
    parser.comma();
    Some(RoomLine::Place([columns, extent(parser, "row")?]))
}

/// `, needs 8 stamps`, `, needs the "Red" and "Blue" stamps`
fn lock(parser: &mut Parser<'_>) -> Option<Lock> {
    let mut lock = Lock::default();
    parser.comma();
    parser.words("needs")?;
    parser.eat("the");
    match parser.natural() {
        Some(count) => lock.count = u32::try_from(count).unwrap_or(u32::MAX),
        None => lock.stamps = mentions(parser)?,
    }
    parser.words("stamp").map(|()| lock)
}

/// "column 2", "rows 1 to 3"
fn extent(parser: &mut Parser<'_>, noun: &str) -> Option<(u32, u32)> {
    parser.words(noun)?;
    let start = parser.at;
    let first = parser.natural()?;
    let last = match parser.eat("to") {
        true => parser.natural()?,
        false => first,
    };
    if first < 1 || last < first || last > MAX_EXTENT {
        let help = format!("Columns and rows go from 1 to {MAX_EXTENT}, the lower one first.");
        return parser.refuse(start, Code::OutOfRange, "this is not on the map", &help);
    }
    Some((first as u32 - 1, (last - first) as u32 + 1))
}

fn shop_line(parser: &mut Parser<'_>) -> Option<ShopLine> {
    if parser.eat("in") {
        return mention(parser).map(ShopLine::Room);
    }
    if parser.eat("sells") {
        return card_lists::pool(parser).map(ShopLine::Stock);
    }
    if parser.eat("greeting") {
        return Some(ShopLine::Greeting);
    }
    parser.words("gives")?;
    let get = parser.card_name()?;
    parser.words("for")?;
    Some(ShopLine::Swap(card_lists::copies(parser)?, get))
}
