//! The common names of rules.

use crate::STATES;

/// A rule with a common name.
pub(super) struct Preset {
    /// The name as people write it. Case and what only joins its words do not matter when it is parsed.
    pub name: &'static str,
    /// The canonical spelling.
    pub rule: &'static str,
}

const fn named(name: &'static str, rule: &'static str) -> Preset {
    Preset { name, rule }
}

/// The named rules of `presets.json`, which the page's rule picker imports too.
pub(super) const PRESETS: &[Preset] = include!(concat!(env!("OUT_DIR"), "/presets.rs"));

/// The rules of `names.json`, for builds with the feature `states`. The page imports it too.
pub(super) const COMMON: &[Preset] = include!(concat!(env!("OUT_DIR"), "/common.rs"));

/// Its section "synonyms", which has further names for the same rules.
pub(super) const SYNONYMS: &[Preset] = include!(concat!(env!("OUT_DIR"), "/synonyms.rs"));

/// Further names that are understood but not offered.
const ALIASES: &[Preset] = &[
    named("Conway", "B3/S23"),
    named("Conway++", "B3/S234c"),
    named("Conway's Life", "B3/S23"),
    named("Conway Life", "B3/S23"),
    named("Game of Life", "B3/S23"),
    named("Conway's Game of Life", "B3/S23"),
    named("Day and Night", "B3678/S34678"),
    named("Move", "B368/S245"),
    named("Persian Rug", "B234/S"),
];

/// Whether a text is this name, apart from letter case and what only joins words.
pub(super) fn is_same(text: &str, name: &str) -> bool {
    // Any other sign makes another rule's name, as in Conway++.
    fn key(name: &str) -> impl Iterator<Item = u8> {
        const JOINERS: &[u8] = " '’\"-_.,&/".as_bytes();
        name.bytes().filter(|byte| !JOINERS.contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    !text.ends_with('-') && key(text).eq(key(name))
}

/// The rule string that a name stands for, among those that every build knows.
pub(super) fn preset(name: &str) -> Option<&'static str> {
    let found = PRESETS.iter().chain(ALIASES).find(|preset| is_same(name, preset.name));
    found.map(|preset| preset.rule)
}

/// The rule string that any known name stands for.
pub(super) fn spelling(name: &str) -> Option<String> {
    let number = name.split_at_checked(4).filter(|(word, _)| word.eq_ignore_ascii_case("Rule"));
    match number.and_then(|(_, digits)| digits.trim_start_matches(['-', '_']).parse::<u32>().ok()) {
        Some(number) => Some(format!("W{number}")),
        None => {
            let common = || COMMON.iter().chain(SYNONYMS).find(|known| is_same(name, known.name));
            preset(name).or_else(|| Some(common()?.rule)).map(String::from)
        }
    }
}

/// The common name of a rule in its canonical spelling.
pub(super) fn name(spelling: &str) -> Option<&'static str> {
    let mut known = PRESETS.iter().chain(if STATES { COMMON } else { &[] });
    known.find(|known| known.rule == spelling && known.name != spelling).map(|known| known.name)
}
