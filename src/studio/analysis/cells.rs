//! Patterns that are small enough to take apart cell by cell.

use num_traits::ToPrimitive;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lab::Lab;
use crate::pattern::{Pattern, Point};
use crate::rule::Shape;

/// A place in the lab, or a displacement.
pub type Cell = (i64, i64);

/// What is allowed for each cell that is taken apart, with its share of the objects found.
const BYTES_PER_CELL: usize = 256;
/// The level of the widest pattern that is taken apart. It leaves room in an `i64` for sums.
const WIDEST: u32 = 48;

/// The smallest box round some cells. Both corners are inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// The top left corner.
    pub min: Cell,
    /// The bottom right corner.
    pub max: Cell,
}

impl Extent {
    /// `None` if it has no cells, or is too wide.
    pub fn of_pattern(pattern: &Pattern) -> Option<Self> {
        let bounds = pattern.bounds().filter(|_| pattern.level() <= WIDEST)?;
        let min = (bounds.x.to_i64()?, bounds.y.to_i64()?);
        Some(Self {
            min,
            max: plus(min, (bounds.width.to_i64()? - 1, bounds.height.to_i64()? - 1)),
        })
    }

    /// With `margin` more cells on each side.
    pub fn grown(self, margin: i64) -> Self {
        Self { min: minus(self.min, (margin, margin)), max: plus(self.max, (margin, margin)) }
    }
}

#[cfg(feature = "studio")]
impl Extent {
    /// `None` if there are no cells.
    pub fn of(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(|cell| Self { min: cell, max: cell }).reduce(Self::joined)
    }

    /// The box round both.
    pub fn joined(self, other: Self) -> Self {
        let min = (self.min.0.min(other.min.0), self.min.1.min(other.min.1));
        Self { min, max: (self.max.0.max(other.max.0), self.max.1.max(other.max.1)) }
    }

    /// The same box elsewhere.
    pub fn moved(self, shift: Cell) -> Self {
        Self { min: plus(self.min, shift), max: plus(self.max, shift) }
    }

    /// Whether they share a cell.
    pub fn meets(self, other: Self) -> bool {
        let before = |a: Self, b: Self| a.max.0 < b.min.0 || a.max.1 < b.min.1;
        !before(self, other) && !before(other, self)
    }

    /// The width and the height.
    pub fn size(self) -> Cell {
        plus(minus(self.max, self.min), (1, 1))
    }

    /// In big integers.
    pub fn rect(self) -> crate::pattern::Rect {
        crate::pattern::Rect::new(self.min.0, self.min.1, self.size().0, self.size().1)
    }
}

/// `a` moved by `b`.
pub fn plus(a: Cell, b: Cell) -> Cell {
    (a.0 + b.0, a.1 + b.1)
}

/// The way from `b` to `a`.
pub fn minus(a: Cell, b: Cell) -> Cell {
    (a.0 - b.0, a.1 - b.1)
}

/// `pattern`, moved `times` times by `shift`.
pub fn moved(pattern: &Pattern, shift: Cell, times: i64) -> Pattern {
    pattern.translated(&Point::new(shift.0 * times, shift.1 * times))
}

/// The live cells, or `None` if they are too many or too far apart.
pub async fn list(lab: &Lab, pattern: &Pattern) -> Option<FxHashSet<Cell>> {
    let population = pattern.weight();
    let most = (lab.memory_limit.get() / BYTES_PER_CELL) as f64;
    let scan =
        (population <= most && pattern.level() <= WIDEST).then(|| pattern.live().scan())??;
    let origin = (scan.origin.x.to_i64()?, scan.origin.y.to_i64()?);
    let mut cells = FxHashSet::with_capacity_and_hasher(population as usize, Default::default());
    for cell in scan.cells() {
        cells.insert(plus(origin, cell));
        lab.spend(1).await;
    }
    Some(cells)
}

/// Groups cells so that no cell of the universe has neighbours in two groups.
pub async fn islands(lab: &Lab, cells: FxHashSet<Cell>) -> Vec<Vec<Cell>> {
    let reach = 2 * i64::from(lab.rule.range());
    if !crate::STATES || reach == 2 {
        return clusters(lab, cells, 2).await;
    }
    // Looking so far round each cell would be slow, so whole squares of that side are linked.
    let mut squares: FxHashMap<Cell, Vec<Cell>> = FxHashMap::default();
    for (x, y) in cells {
        squares.entry((x.div_euclid(reach), y.div_euclid(reach))).or_default().push((x, y));
        lab.spend(1).await;
    }
    let linked = clusters(lab, squares.keys().copied().collect(), 1).await;
    let cells_of = |group: Vec<Cell>| {
        group.iter().filter_map(|square| squares.remove(square)).flatten().collect()
    };
    linked.into_iter().map(cells_of).collect()
}

/// Groups cells that are linked by steps of at most `reach` cells each way.
///
/// A cluster that lies across the seam of a torus comes in one piece, partly outside the grid.
pub async fn clusters(lab: &Lab, mut cells: FxHashSet<Cell>, reach: i64) -> Vec<Vec<Cell>> {
    let torus = lab.rule.grid().filter(|grid| grid.shape() == Shape::Torus);
    let wrap = |cell: Cell| torus.and_then(|grid| grid.source(cell.0, cell.1)).unwrap_or(cell);
    let mut clusters = Vec::new();
    for seed in cells.iter().copied().collect::<Vec<_>>() {
        if !cells.remove(&seed) {
            continue;
        }
        let (mut cluster, mut visited) = (vec![seed], 0);
        while let Some(&(x, y)) = cluster.get(visited) {
            for y in y - reach..=y + reach {
                let row = (x - reach..=x + reach).map(|x| (x, y));
                cluster.extend(row.filter(|&near| cells.remove(&wrap(near))));
            }
            visited += 1;
            lab.spend(2).await;
        }
        clusters.push(cluster);
    }
    clusters
}
