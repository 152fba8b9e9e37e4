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

/// The named rules, the best known first.
pub(super) const PRESETS: &[Preset] = &[
    preset("Life", "B3/S23"),
    preset("HighLife", "B36/S23"),
    preset("Day & Night", "B3678/S34678"),
    preset("Seeds", "B2/S"),
    preset("Life without Death", "B3/S012345678"),
    preset("Maze", "B3/S12345"),
    preset("Mazectric", "B3/S1234"),
    preset("Replicator", "B1357/S1357"),
    preset("Fredkin", "B1357/S02468"),
    preset("2x2", "B36/S125"),
    preset("34 Life", "B34/S34"),
    preset("Amoeba", "B357/S1358"),
    preset("Anneal", "B4678/S35678"),
    preset("AntiLife", "B0123478/S01234678"),
    preset("Assimilation", "B345/S4567"),
    preset("Coagulations", "B378/S235678"),
    preset("Coral", "B3/S45678"),
    preset("Diamoeba", "B35678/S5678"),
    preset("DotLife", "B3/S023"),
    preset("DryLife", "B37/S23"),
    preset("EightLife", "B3/S238"),
    preset("Flock", "B3/S12"),
    preset("Gnarl", "B1/S1"),
    preset("HoneyLife", "B38/S238"),
    preset("Just Friends", "B2-a/S12"),
    preset("Live Free or Die", "B2/S0"),
    preset("LongLife", "B345/S5"),
    preset("LowLife", "B3/S13"),
    preset("Morley", "B368/S245"),
    preset("Pedestrian Life", "B38/S23"),
    preset("Pseudo Life", "B357/S238"),
    preset("Serviettes", "B234/S"),
    preset("Stains", "B3678/S235678"),
    preset("tlife", "B3/S2-i34q"),
    preset("Vote", "B5678/S45678"),
    preset("Walled Cities", "B45678/S2345"),
];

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
