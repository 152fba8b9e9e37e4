//! The one walk by which a tree is made from other trees, in slices.
//!
//! A [`Recipe`] says how a square of the result follows from its source: at once, or from four
//! smaller sources. [`grow`] keeps the stack as data, so it can pause between any two squares, and
//! remembers the sources that may come again, so it costs what the distinct ones hold.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Node;
use crate::task::{Stint, discard};

/// How a square of the result is made.
pub enum Making<Source> {
    /// It is this node.
    Whole(Node),
    /// It has these four quadrants, in reading order.
    Quarters([Source; 4]),
}

/// A way of making a tree from the top down.
pub trait Recipe {
    /// What decides one square of the result.
    type Source: Copy;
    /// Equal for sources that give equal squares.
    type Key: Hash + Eq + 'static;

    /// `None` if the source cannot come again, or is cheaper to redo than to remember.
    fn key(&self, source: Self::Source, level: u32) -> Option<Self::Key>;

    /// The square of `level` that `source` gives.
    fn make(&mut self, source: Self::Source, level: u32) -> Making<Self::Source>;

    /// The square whose quadrants have been made.
    fn join(&mut self, _source: Self::Source, quadrants: [Node; 4]) -> Node {
        Node::branch(quadrants)
    }
}

/// A square whose quadrants are being made.
struct Frame<R: Recipe> {
    source: R::Source,
    key: Option<R::Key>,
    quarters: [R::Source; 4],
    made: [Node; 4],
    count: usize,
}

/// The square of `level` that `recipe` makes of `source`.
pub async fn grow<R: Recipe>(mut recipe: R, mut source: R::Source, level: u32) -> Node {
    let (mut memo, mut stint) = (Memo::default(), Stint::default());
    let mut stack: Vec<Frame<R>> = Vec::new();
    loop {
        stint.spend(1).await;
        let level = level - stack.len() as u32;
        let key = recipe.key(source, level);
        let mut node = match key.as_ref().and_then(|key| memo.get(key)) {
            Some(known) => Node::clone(known),
            None => match recipe.make(source, level) {
                Making::Whole(node) => memo.keeping(key, node),
                Making::Quarters(quarters) => {
                    stack.push(Frame { source, key, quarters, made: [Node::EMPTY; 4], count: 0 });
                    source = quarters[0];
                    continue;
                }
            },
        };
        // Hand the node up, for as long as it completes the square above.
        source = loop {
            let Some(mut frame) = stack.pop() else { return node };
            frame.made[frame.count] = node;
            frame.count += 1;
            if let Some(&next) = frame.quarters.get(frame.count) {
                stack.push(frame);
                break next;
            }
            node = memo.keeping(frame.key, recipe.join(frame.source, frame.made));
        };
    }
}

/// A hash map that never grows or is freed in one large piece, since neither could be interrupted.
/// Once it is large it is many small maps.
pub struct Memo<K: 'static, V: 'static>(Vec<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K, V> Drop for Memo<K, V> {
    fn drop(&mut self) {
        if self.0.len() > 1 {
            self.0.drain(..).for_each(discard);
        }
    }
}

impl<K: Hash + Eq, V> Memo<K, V> {
    const SHARDS: usize = 64;
    /// The most entries that are kept in a single map.
    const SMALL: usize = 7 << 10;

    /// The value kept for `key`.
    pub fn get(&self, key: &K) -> Option<&V> {
        self.0.get(self.shard(key))?.get(key)
    }

    /// Keeps `value` for `key`.
    pub fn insert(&mut self, key: K, value: V) {
        match &mut self.0[..] {
            [] => self.0.push(FxHashMap::default()),
            [only] if only.len() >= Self::SMALL => {
                let entries = std::mem::take(only);
                self.0.resize_with(Self::SHARDS, FxHashMap::default);
                entries.into_iter().for_each(|(key, value)| self.insert(key, value));
            }
            _ => {}
        }
        let shard = self.shard(&key);
        self.0[shard].insert(key, value);
    }

    fn shard(&self, key: &K) -> usize {
        // A map uses the lowest and the highest bits of a hash, which is 32 bits wide in a browser.
        if self.0.len() > 1 {
            (FxBuildHasher.hash_one(key) >> 19) as usize % Self::SHARDS
        } else {
            0
        }
    }
}

impl<K: Hash + Eq> Memo<K, Node> {
    fn keeping(&mut self, key: Option<K>, node: Node) -> Node {
        if let Some(key) = key {
            self.insert(key, node.clone());
        }
        node
    }
}
