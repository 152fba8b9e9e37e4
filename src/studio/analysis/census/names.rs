//! What objects are called. Each line of a table is an apgcode, a space and a name.
//!
//! The names are those of the Life Lexicon, release 29, by Stephen Silver and its later editors,
//! and LifeWiki's for common still lifes that it lacks. `names.txt` has what soups commonly leave.
//! `lexicon.txt` has the rest, which the page downloads only when it meets an object with no name,
//! so that is no part of a WebAssembly module.

const LEXICON: &str = if cfg!(target_arch = "wasm32") { "" } else { include_str!("lexicon.txt") };

/// The name of the object with this code.
pub fn object_name(apgcode: &str) -> Option<&'static str> {
    common_name(apgcode).or_else(|| look_up(LEXICON, apgcode))
}

/// The names that every build knows, by which a census is put in the same order everywhere.
pub(super) fn common_name(apgcode: &str) -> Option<&'static str> {
    look_up(include_str!("names.txt"), apgcode)
}

fn look_up(table: &'static str, apgcode: &str) -> Option<&'static str> {
    table.lines().find_map(|line| line.strip_prefix(apgcode)?.strip_prefix(' '))
}
