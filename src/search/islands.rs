//! Groups sorted cells that lie near each other, in one sweep from left to right.

use boundless_studio::analysis::parts::{Cell, Partition};

/// Groups sorted cells that are linked by steps of at most `gap` cells each way. Each is sorted.
pub fn islands(cells: &[Cell], gap: i64) -> Vec<Vec<Cell>> {
    let mut sets = Partition::new(cells.len());
    // In this column and those before it, the first cell that is not too far above this one.
    let mut firsts = vec![0; gap as usize + 1];
    for (i, &(x, y)) in cells.iter().enumerate() {
        for (column, first) in (x - gap..).zip(&mut firsts) {
            while cells[*first] < (column, y - gap) {
                *first += 1;
            }
            for j in (*first..i).take_while(|&j| cells[j] <= (column, y + gap)) {
                sets.join(i, j);
            }
        }
    }
    // A set's root is its first member, so that has its island before the others ask for it.
    let (mut islands, mut homes) = (Vec::<Vec<Cell>>::new(), vec![0; cells.len()]);
    for (i, &cell) in cells.iter().enumerate() {
        let root = sets.root(i);
        if root == i {
            homes[i] = islands.len();
            islands.push(Vec::with_capacity(8));
        }
        islands[homes[root]].push(cell);
    }
    islands
}
