//! The trees that need no file, each built from its published definition.

use std::sync::Arc;

use super::Tree;
use super::nodes::{EIGHT, Nodes};
use crate::rule::names::is_same;

/// What a built-in rule's states stand for, from which it gets its look.
#[derive(Clone, Copy)]
pub enum BuiltIn {
    WireWorld,
}

/// The built-in rule of this name.
pub fn built_in(name: &str) -> Option<Tree> {
    let nodes = is_same(name, "WireWorld").then(wireworld)?;
    let built_in = Some(BuiltIn::WireWorld);
    Some(Tree { name: "WireWorld".into(), nodes: Arc::new(nodes), file: None, built_in })
}

/// Brian Silverman's WireWorld (1987). An electron's head becomes its tail, and the tail becomes
/// wire. Wire becomes a head beside one head or two.
fn wireworld() -> Nodes {
    const HEAD: u8 = 1;
    const TAIL: u8 = 2;
    const WIRE: u8 = 3;
    let count = |heads: u8, _, state| heads + u8::from(state == HEAD);
    Nodes::of(4, EIGHT, count, |heads, state| match state {
        HEAD => TAIL,
        WIRE if heads == 1 || heads == 2 => HEAD,
        TAIL | WIRE => WIRE,
        _ => 0,
    })
}
