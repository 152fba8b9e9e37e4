//! Splits cells that repeat together into the objects that would repeat alone.
//!
//! Each cell is followed through one period. Cells belong together if they take part in the same
//! birth or survival, or if some of them would cause a birth that the others prevent.

use rustc_hash::{FxHashMap, FxHashSet};

use super::host::Host;
use super::orbit::{Orbit, table, watchers};
use super::partition::Partition;
use crate::analysis::cells::{Cell, minus};

/// For each bit of a neighbourhood, the starting cell from which the live cell there descends.
type Block = [Option<u32>; 9];

/// The objects, each sorted, among the sorted `cells`, which repeat with `orbit` from `time` on.
pub async fn separate(lab: &impl Host, cells: &[Cell], time: u64, orbit: Orbit) -> Vec<Vec<Cell>> {
    let mut objects = Partition::new(cells.len());
    let mut contested = FxHashSet::default();
    let mut alive: Vec<(Cell, usize)> = cells.iter().copied().zip(0..).collect();
    for time in time..time + orbit.period {
        let mut blocks: FxHashMap<Cell, Block> = FxHashMap::default();
        for (cell, ancestor) in std::mem::take(&mut alive) {
            let ancestor = objects.root(ancestor) as u32;
            for (watcher, bit) in watchers(cell) {
                blocks.entry(watcher).or_default()[bit] = Some(ancestor);
            }
            lab.spend(4).await;
        }
        let table = table(lab, time);
        for (cell, block) in blocks {
            let parts = parts(&block, &mut objects);
            if table.next(parts.iter().map(|&(_, bits)| bits).sum()) {
                parts.iter().for_each(|&(part, _)| objects.join(part, parts[0].0));
                alive.push((cell, parts[0].0));
            } else if parts.len() > 1 {
                contested.insert((block, time % 2));
            }
            lab.spend(1).await;
        }
    }
    for (cell, ancestor) in alive {
        if let Ok(twin) = cells.binary_search(&minus(cell, orbit.shift)) {
            objects.join(ancestor, twin);
        }
    }

    // A table's order depends on the size of a word, and the choices below may depend on the order.
    let mut contested = Vec::from_iter(contested);
    contested.sort_unstable();
    // Where just two parts meet, there is no choice of which to join, so those go first.
    let mut most_parts = 2;
    while most_parts <= 9 {
        let mut joined = false;
        for (block, time) in &contested {
            let (parts, table) = (parts(block, &mut objects), table(lab, *time));
            if (2..=most_parts).contains(&parts.len())
                && let Some(needy) = parts.iter().position(|&(_, bits)| table.next(bits))
            {
                objects.join(parts[needy].0, parts[usize::from(needy == 0)].0);
                joined = true;
            }
            lab.spend(1).await;
        }
        most_parts = if joined { 2 } else { most_parts + 1 };
    }
    objects.sets().into_iter().map(|set| set.into_iter().map(|i| cells[i]).collect()).collect()
}

/// The objects that have cells in `block`, each with its bits of the neighbourhood.
fn parts(block: &Block, objects: &mut Partition) -> Vec<(usize, u16)> {
    let mut parts: Vec<(usize, u16)> = Vec::new();
    for (bit, ancestor) in block.iter().enumerate() {
        let Some(object) = ancestor.map(|cell| objects.root(cell as usize)) else { continue };
        match parts.iter_mut().find(|(part, _)| *part == object) {
            Some((_, bits)) => *bits |= 1 << bit,
            None => parts.push((object, 1 << bit)),
        }
    }
    parts
}
