//! The common names of rules.

/// A rule with a common name.
pub(super) struct Preset {
    /// The name as people write it. Case and what only joins its words do not matter when it is parsed.
    pub name: &'static str,
    /// The canonical spelling.
    pub rule: &'static str,
}

const fn preset(name: &'static str, rule: &'static str) -> Preset {
    Preset { name, rule }
}

/// The named rules of `presets.json`, which the page's rule picker imports too.
pub(super) const PRESETS: &[Preset] = include!(concat!(env!("OUT_DIR"), "/presets.rs"));

/// Further names that are understood but not offered.
const ALIASES: &[Preset] = &[
    preset("Conway", "B3/S23"),
    preset("Conway++", "B3/S234c"),
    preset("Conway's Life", "B3/S23"),
    preset("Conway Life", "B3/S23"),
    preset("Game of Life", "B3/S23"),
    preset("Conway's Game of Life", "B3/S23"),
    preset("Day and Night", "B3678/S34678"),
    preset("Move", "B368/S245"),
    preset("Persian Rug", "B234/S"),
];

/// The rule string that a name stands for.
pub(super) fn spelling(name: &str) -> Option<&'static str> {
    // Any other sign makes another rule's name, as in Conway++.
    fn key(name: &str) -> impl Iterator<Item = u8> {
        const JOINERS: &[u8] = " '’\"-_.,&/".as_bytes();
        name.bytes().filter(|byte| !JOINERS.contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    if name.ends_with('-') {
        return None;
    }
    let wanted: Vec<u8> = key(name).collect();
    let is_wanted = |preset: &&Preset| key(preset.name).eq(wanted.iter().copied());
    let found = PRESETS.iter().chain(ALIASES).find(is_wanted);
    found.map(|preset| preset.rule)
}

/// The two-state rule that a History or Super rule is built on.
pub(super) fn without_marks(name: &str) -> Option<&str> {
    ["History", "Super"].into_iter().find_map(|suffix| {
        let (base, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
        (end.eq_ignore_ascii_case(suffix) && !base.is_empty()).then_some(base)
    })
}
