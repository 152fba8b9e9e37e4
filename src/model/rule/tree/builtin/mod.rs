//! The trees that need no file, each built from its published definition. Their names and the
//! numbers of their states are Golly's, so that its patterns run.

mod neumann;
mod turmite;

use std::sync::{Arc, OnceLock};

pub use neumann::Cell;
use neumann::Variant;
pub use turmite::Census;
use turmite::Turmite;

use super::nodes::{EIGHT, Nodes};
use super::{Tree, compile, table};
use crate::rule::names::is_same;
use crate::task::complete;

/// What a built-in rule's states stand for, from which it gets its look.
#[derive(Clone, Copy)]
pub enum BuiltIn {
    WireWorld,
    Loops,
    Neumann,
    Turmite(Census),
}

/// A rule's name, another that it goes by, what its states stand for, and how it is built.
type Fixed = (&'static str, &'static str, BuiltIn, fn() -> Nodes);

const FIXED: [Fixed; 5] = [
    ("WireWorld", "WireWorld", BuiltIn::WireWorld, wireworld),
    ("Langtons-Loops", "Langtons-Loop", BuiltIn::Loops, loops),
    ("JvN29", "vonNeumann29", BuiltIn::Neumann, || Variant::Original.nodes()),
    ("Nobili32", "JvN-32", BuiltIn::Neumann, || Variant::Nobili.nodes()),
    ("Hutton32", "modJvN-32", BuiltIn::Neumann, || Variant::Hutton.nodes()),
];

/// The built-in rule of this name.
pub fn built_in(text: &str) -> Option<Tree> {
    static BUILT: [OnceLock<Arc<Nodes>>; FIXED.len()] = [const { OnceLock::new() }; FIXED.len()];
    let tree = |name, nodes, kind| Tree { name, nodes, file: None, built_in: Some(kind) };
    for ((name, other_name, kind, build), built) in FIXED.into_iter().zip(&BUILT) {
        if is_same(text, name) || is_same(text, other_name) {
            return Some(tree(name.into(), built.get_or_init(|| build().into()).clone(), kind));
        }
    }
    let (name, turmite) = Turmite::named(text)?;
    Some(tree(name, turmite.nodes().into(), BuiltIn::Turmite(turmite.census)))
}

/// Brian Silverman's WireWorld (1987). An electron's head becomes its tail, and the tail becomes
/// wire. Wire becomes a head beside one head or two.
fn wireworld() -> Nodes {
    const HEAD: u8 = 1;
    const TAIL: u8 = 2;
    const WIRE: u8 = 3;
    let note = |(heads, _): (u8, u8), offset, state| match offset {
        (0, 0) => (heads, state),
        _ => (heads + u8::from(state == HEAD), 0),
    };
    Nodes::of(4, EIGHT, note, |notes| match notes {
        (_, HEAD) => TAIL,
        (1 | 2, WIRE) => HEAD,
        (_, TAIL | WIRE) => WIRE,
        _ => 0,
    })
}

/// Christopher Langton's loops, from the table in "Self-reproduction in cellular automata", Physica
/// D 10 (1984). Each entry is a cell, its neighbours clockwise, and its next state. Those that
/// change nothing are left out.
fn loops() -> Nodes {
    const TABLE: &str = "n_states:8 neighborhood:vonNeumann symmetries:rotate4
        000012 000063 000071 000112 000122 000132 000212 000262 000272 000525 000622 000722
        001022 002125 002322 005222 012321 012421 012525 012621 012721 012751 014221 014321
        014421 014721 016251 017221 017255 017521 017621 017721 025271 100077 100244 100277
        101244 101277 102026 102244 102263 102277 102327 102424 102626 102644 102677 102710
        102727 105427 111244 111277 111522 112244 112277 112424 112727 122244 122277 122434
        122547 123244 123277 124255 124267 125275 200071 200250 200326 200423 200517 200575
        202073 202321 202520 203216 203226 205521 205725 211261 300022 300041 300076 300421
        300622 301021 301220 302511 401120 401220 401250 402120 402221 402326 402520 403221
        500022 500232 500272 500520 502022 502122 502152 502220 502244 502722 512122 512220
        512422 512722 600011 600021 602120 612125 612131 612225 701120 701220 701250 702120
        702221 702251 702321 702525 702720";
    let compiled = complete(async {
        compile::compile(table::parse(TABLE.split_whitespace().enumerate()).await?).await
    });
    compiled.unwrap_or_else(|_| unreachable!("the table is well formed"))
}
