//! The look of each family of rules, where no file gives one.
//!
//! The hues of the marks are those that people know them by: a blue trail, red and white marks,
//! a yellow start and grey walls.

use super::{Colouring, Icons, Look, Rgb, StateName, builtin, gradient};
use crate::rule::{Law, Marks, Rule};

/// A state's colour, and its names in English and in Chinese.
pub(super) type Entry = (u32, &'static str, &'static str);

const SUPER: [Entry; 26] = [
    (0x000000, "dead", "死"),
    (0x3ddc64, "alive", "活"),
    (0x2444b4, "trail", "轨迹"),
    (0xf2fff0, "marked, alive", "标记（活）"),
    (0xe5383b, "marked, dead", "标记（死）"),
    (0xffe03d, "alive from the start", "自始存活"),
    (0x7c8088, "wall", "墙"),
    (0xff5cb0, "trail stopper, alive", "止迹线（活）"),
    (0x8438b8, "trail stopper, dead", "止迹线（死）"),
    (0x58b8ff, "alive, second colour", "活（第二色）"),
    (0x40608c, "second trail", "第二色轨迹"),
    (0x38e0c8, "alive, third colour", "活（第三色）"),
    (0x187070, "third trail", "第三色轨迹"),
    (0xffffff, "white, no trail", "白色，无轨迹"),
    (0xff6040, "vanishing label", "即逝标签"),
    (0xff9884, "salmon, no trail", "鲑红，无轨迹"),
    (0xd87080, "erasable label", "可擦除标签"),
    (0xffa020, "orange, no trail", "橙色，无轨迹"),
    (0xe8d4a4, "first cycling label", "循环标签一"),
    (0x20f0ff, "cyan, no trail", "青色，无轨迹"),
    (0xb8bcc4, "second cycling label", "循环标签二"),
    (0xb4e034, "lime, no trail", "黄绿，无轨迹"),
    (0xf4b8c8, "third cycling label", "循环标签三"),
    (0x30ff98, "mint, no trail", "薄荷绿，无轨迹"),
    (0x24242c, "hidden label", "隐藏标签"),
    (0xf02880, "magenta, no trail", "品红，无轨迹"),
];

const INVESTIGATOR: [Entry; 21] = [
    (0x000000, "dead", "死"),
    (0x3ddc64, "alive", "活"),
    (0x30d8e8, "killer, on", "杀手（开）"),
    (0xe5383b, "killer, off", "杀手（关）"),
    (0xffffff, "always on", "常开"),
    (0x585c64, "always off", "常关"),
    (0xe848e0, "blinking killer, on", "闪烁杀手（开）"),
    (0x702890, "blinking killer, off", "闪烁杀手（关）"),
    (0xffe84c, "spawner, on", "催生者（开）"),
    (0xb89420, "spawner, off", "催生者（关）"),
    (0x28a048, "blinking, on", "闪烁（开）"),
    (0x185c2c, "blinking, off", "闪烁（关）"),
    (0xffa030, "blinking spawner, on", "闪烁催生者（开）"),
    (0xa85410, "blinking spawner, off", "闪烁催生者（关）"),
    (0x4068ff, "inverter", "反转器"),
    (0xc4c8d0, "catalyst", "催化剂"),
    (0x8c9098, "killing catalyst", "杀手催化剂"),
    (0xffa8c8, "on for births", "仅计入诞生"),
    (0x982868, "on for survival", "仅计入存活"),
    (0x68b0b8, "blinking, on for births", "闪烁，仅计入诞生"),
    (0x206870, "blinking, on for survival", "闪烁，仅计入存活"),
];

/// From a live cell to one that has almost faded.
const FADING: [Rgb; 4] = [[255, 232, 110], [250, 130, 50], [200, 50, 100], [80, 40, 140]];

pub(super) fn look(rule: &Rule) -> Look {
    let states = usize::from(rule.states());
    match rule.law() {
        Law::Marked(law) => match law.marks() {
            Marks::History => listed(&SUPER[..states]),
            Marks::Investigator => listed(&INVESTIGATOR),
            Marks::Super => {
                // White is taken here, by state 13.
                let mut look = listed(&SUPER);
                look.colours[3] = rgb(0xffc8dc);
                look
            }
        },
        Law::Tree(tree) => match tree.built_in() {
            Some(rule) => builtin::look(rule, states),
            None if states == 2 => fading(2),
            None => distinct((0..states).map(|state| (hue(state), StateName::default()))),
        },
        _ => fading(states),
    }
}

pub(super) fn rgb(colour: u32) -> Rgb {
    let [_, channels @ ..] = colour.to_be_bytes();
    channels
}

pub(super) fn name(english: impl Into<String>, chinese: impl Into<String>) -> StateName {
    StateName { english: english.into(), chinese: chinese.into() }
}

pub(super) fn distinct(states: impl Iterator<Item = (Rgb, StateName)>) -> Look {
    let (colours, names) = states.unzip();
    let colouring = Colouring::Distinct;
    Look { colours, colouring, has_own_background: false, names, icons: Icons::None }
}

pub(super) fn listed(entries: &[Entry]) -> Look {
    distinct(
        entries.iter().map(|&(colour, english, chinese)| (rgb(colour), name(english, chinese))),
    )
}

fn fading(states: usize) -> Look {
    let mut look = listed(&SUPER[..2]);
    look.colours.splice(1.., gradient(&FADING, states - 1));
    look.names
        .extend((1..states - 1).map(|age| name(format!("dying {age}"), format!("衰亡 {age}"))));
    Look { colouring: Colouring::Gradient, ..look }
}

/// Black for state 0. The others step round the colour wheel by the golden angle, so that states
/// with near numbers are far apart.
pub(super) fn hue(state: usize) -> Rgb {
    if state == 0 {
        return [0; 3];
    }
    let (angle, brightest) = ((state * 275 / 2 + 70) % 360, [195, 250, 225][state % 3]);
    [0, 120, 240].map(|primary: usize| {
        let apart = angle.abs_diff(primary).min(360 - angle.abs_diff(primary));
        (70 + (brightest - 70) * (120 - apart.clamp(60, 120)) / 60) as u8
    })
}
