//! Freeing trees a little at a time. Dropping one of millions of nodes could not be interrupted.

use std::cell::RefCell;

use super::{Halt, Resources};
use crate::pattern::{Node, Pattern};

/// Nodes let go of between looks at the clock.
const BATCH: usize = 1 << 14;

/// Nodes that are no longer needed.
#[derive(Default)]
pub struct Litter(RefCell<Vec<Node>>);

impl Litter {
    pub fn add(&self, pattern: Option<Pattern>) {
        for plane in pattern.iter().flat_map(Pattern::planes) {
            if !plane.root().is_shared() {
                self.0.borrow_mut().push(plane.root().clone());
            }
        }
    }

    pub fn add_nodes(&self, mut nodes: Vec<Node>) {
        self.0.borrow_mut().append(&mut nodes);
    }

    /// Frees the nodes. Those that something else holds cost nothing, however much is below them.
    pub fn clear(&self, given: &Resources) -> Result<(), Halt> {
        let mut nodes = self.0.borrow_mut();
        loop {
            for _ in 0..BATCH {
                let Some(node) = nodes.pop() else {
                    *nodes = Vec::new();
                    return Ok(());
                };
                if !node.is_shared() {
                    nodes.extend(node.children().iter().filter(|node| !node.is_empty()).cloned());
                }
            }
            given.check_time()?;
        }
    }
}
