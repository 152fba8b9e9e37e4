//! Walking a decision tree for each cell.
//!
//! Each step of a walk waits for the one before, so eight cells walk side by side.

use super::map::RUN;
use super::visit::{Kernel, Layout, STRIP, Sheet};
use crate::engine::Cpu;
use crate::rule::{Shared, Tree};

/// The effort of one step of one cell's walk.
pub const EFFORT: usize = 3;
const GROUP: usize = 8;

pub fn kernel(law: &Shared<Tree>) -> Box<dyn Kernel> {
    Box::new(Walker(law.clone()))
}

struct Walker(Shared<Tree>);

impl Kernel for Walker {
    fn layout(&self) -> Layout {
        // A strip is then as wide as any visit, and a whole visit is less than a stint.
        Layout { side: RUN, margin: 1, most: (self.0.states() - 1) as u8, mask: u8::MAX }
    }

    fn advance(&mut self, cpu: &Cpu, sheet: &mut Sheet) -> usize {
        let (tree, stride, mut offsets) = (&*self.0, sheet.window.stride, [0; 9]);
        for (offset, &(dx, dy)) in offsets.iter_mut().zip(tree.inputs()) {
            *offset = (dy + 1) as usize * stride + (dx + 1) as usize;
        }
        let offsets = &offsets[..tree.inputs().len()];
        while !sheet.visit.is_done() {
            let (visit, rows) = (&*sheet.visit, STRIP.min(sheet.visit.rows - sheet.visit.row));
            for (y, run) in (visit.row..).zip(&mut sheet.strip[..rows]) {
                for (x, group) in (0..visit.columns).step_by(GROUP).zip(run.as_chunks_mut().0) {
                    *group = walk(tree, &sheet.window.cells[y * stride + x..], offsets);
                }
            }
            sheet.write(cpu, rows);
        }
        sheet.visit.area.cells() as usize * offsets.len() * EFFORT
    }
}

/// The next states of a group of cells, whose inputs start at these offsets in `cells`.
fn walk(tree: &Tree, cells: &[u8], offsets: &[usize]) -> [u8; GROUP] {
    let input = |offset: usize| -> &[u8; GROUP] { &cells[offset..][..GROUP].as_chunks().0[0] };
    let is_empty = offsets.iter().all(|&offset| *input(offset) == [0; GROUP]);
    let Some((&last, upper)) = offsets.split_last().filter(|_| !is_empty) else {
        return [0; GROUP];
    };
    let (branches, leaves, mut at) = (tree.branches(), tree.leaves(), [tree.root(); GROUP]);
    for &offset in upper {
        let states = input(offset);
        for i in 0..GROUP {
            at[i] = branches[at[i] as usize + usize::from(states[i])];
        }
    }
    let states = input(last);
    std::array::from_fn(|i| leaves[at[i] as usize + usize::from(states[i])])
}
