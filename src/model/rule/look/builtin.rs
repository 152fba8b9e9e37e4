//! The looks of the built-in trees. Where a state has a heading, its icon is an arrow.

use super::defaults::{Entry, distinct, hue, listed, name, rgb};
use super::{IconSet, Icons, Look, Rgb, StateName};
use crate::rule::tree::{BuiltIn, Cell, Census};

const WIREWORLD: [Entry; 4] = [
    (0x000000, "empty", "空"),
    (0x48b0ff, "electron head", "电子头"),
    (0xf4f4ff, "electron tail", "电子尾"),
    (0xd88028, "wire", "导线"),
];

const LOOPS: [Entry; 8] = [
    (0x000000, "empty", "空"),
    (0x3860f0, "core", "芯"),
    (0xe04040, "sheath", "鞘"),
    (0x40d060, "turn marker", "转向标记"),
    (0xffe040, "signal to turn left", "左转信号"),
    (0xe858e0, "signal to sprout", "萌芽信号"),
    (0xffffff, "signal to finish", "收尾信号"),
    (0x40e0f0, "signal to grow", "伸长信号"),
];

/// Clockwise.
const HEADINGS: [(&str, &str); 4] =
    [("north", "北"), ("east", "东"), ("south", "南"), ("west", "西")];

/// Seven rows of seven pixels.
type Picture = [u8; 7];

const FULL: Picture = [0b1111111; 7];
const DIAMOND: Picture =
    [0b0001000, 0b0011100, 0b0111110, 0b1111111, 0b0111110, 0b0011100, 0b0001000];
const PLUS: Picture = [0b0011100, 0b0011100, 0b1111111, 0b1111111, 0b1111111, 0b0011100, 0b0011100];
const DOT: Picture = [0, 0b0011100, 0b0111110, 0b0111110, 0b0111110, 0b0011100, 0];
const NORTHWARD: Picture =
    [0b0001000, 0b0011100, 0b0111110, 0b1111111, 0b0011100, 0b0011100, 0b0011100];

pub(super) fn look(rule: BuiltIn, states: usize) -> Look {
    let states: Vec<_> = match rule {
        BuiltIn::WireWorld => return listed(&WIREWORLD),
        BuiltIn::Loops => return listed(&LOOPS),
        BuiltIn::Neumann => (0..states).map(|state| neumann(Cell::of(state as u8))).collect(),
        BuiltIn::Turmite(census) => (0..states).map(|state| turmite(census, state)).collect(),
    };
    let pixel =
        |picture: Picture, place: usize| [255 * (picture[place / 7] >> (6 - place % 7) & 1); 3];
    let pixels = states[1..].iter().flat_map(|state| (0..49).map(|place| pixel(state.2, place)));
    let icons = Icons::Bitmaps(vec![IconSet { size: 7, is_grey: true, pixels: pixels.collect() }]);
    Look { icons, ..distinct(states.into_iter().map(|(colour, name, _)| (colour, name))) }
}

fn arrow(heading: usize) -> Picture {
    let column = |rows: Picture, x: usize| {
        rows.iter().rev().fold(0, |bits, row| bits << 1 | row >> (6 - x) & 1)
    };
    (0..heading).fold(NORTHWARD, |rows, _| std::array::from_fn(|x| column(rows, x)))
}

fn neumann(cell: Cell) -> (Rgb, StateName, Picture) {
    let (colour, name, picture) = match cell {
        Cell::Forming(0) => (0, name("empty", "空"), FULL),
        Cell::Forming(bits) => {
            let name = name(format!("sensitised, {bits:b}"), format!("敏化 {bits:b}"));
            (0xff7020 + 0x000c0a * u32::from(bits), name, DOT)
        }
        Cell::Arrow { special, excited, heading } => {
            let (colour, kind, chinese_kind) = match (special, excited) {
                (false, false) => (0x5870e8, "ordinary arrow", "普通传输"),
                (false, true) => (0x40f070, "excited ordinary arrow", "普通传输（激发）"),
                (true, false) => (0xe04848, "special arrow", "特殊传输"),
                (true, true) => (0xf860f0, "excited special arrow", "特殊传输（激发）"),
            };
            let heading = usize::from(5 - heading) % 4;
            let (english, chinese) = HEADINGS[heading];
            (
                colour,
                name(format!("{kind}, {english}"), format!("{chinese_kind}，向{chinese}")),
                arrow(heading),
            )
        }
        Cell::Confluent { now, next } => match (now, next) {
            (false, false) => (0xc8b040, name("confluent", "汇合"), DIAMOND),
            (false, true) => {
                (0x50c8b8, name("confluent, about to fire", "汇合（即将激发）"), DIAMOND)
            }
            (true, false) => (0xfff870, name("confluent, firing", "汇合（激发）"), DIAMOND),
            (true, true) => {
                (0xffffff, name("confluent, firing twice", "汇合（连续激发）"), DIAMOND)
            }
        },
        Cell::Crossing([true, false]) => (0x70e0ff, name("crossing, across", "交叉（横向）"), PLUS),
        Cell::Crossing([false, _]) => (0xb0a0ff, name("crossing, upright", "交叉（纵向）"), PLUS),
        Cell::Crossing(_) => (0xe0f0ff, name("crossing, both ways", "交叉（双向）"), PLUS),
    };
    (rgb(colour), name, picture)
}

fn turmite(census: Census, state: usize) -> (Rgb, StateName, Picture) {
    let (colour, turmite) = census.decode(state);
    let Some((mood, heading)) = turmite else {
        return (hue(colour), name(format!("colour {colour}"), format!("颜色 {colour}")), FULL);
    };
    let mut name = name(format!("ant on colour {colour}"), format!("颜色 {colour} 上的蚂蚁"));
    if census.moods > 1 {
        name.english += &format!(", in state {mood}");
        name.chinese += &format!("，状态 {mood}");
    }
    if census.headings == 1 {
        return (rgb(0xff3838), name, DOT);
    }
    name.english += &format!(", facing {}", HEADINGS[heading].0);
    name.chinese += &format!("，朝{}", HEADINGS[heading].1);
    (rgb(0xff3838), name, arrow(heading))
}
