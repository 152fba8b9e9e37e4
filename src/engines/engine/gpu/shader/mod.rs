//! Writing a rule as a shader, in WGSL. The page and `wgpu` are given the same text.
//!
//! The text depends on the law and on the kind of edges, but not on the size. So the shader that has
//! passed its check on a small world is the very one that runs a large one.

mod far;
mod near;
mod terms;

pub use near::Tile;

use super::recipe::{Ends, Recipe};
use crate::rule::{Law, Rule};

/// The threads of a workgroup.
pub const THREADS: u32 = 64;
/// The words that each of them counts.
pub const COUNTED: u32 = 64;
/// The words of the report that come before the picture.
pub const HEAD: usize = 8;

/// How a generation is computed.
pub enum Kernel {
    /// For a range of 1: bitwise logic on overlapping tiles, many generations a pass.
    Near(Tile),
    /// For a long range: running sums down strips of so many rows, one generation a pass.
    Far { strip: u32 },
}

impl Kernel {
    pub fn near(rule: &Rule, planes: usize) -> Self {
        Self::Near(Tile::new(rule, planes))
    }

    /// A strip first has to add up twice the range, but long strips leave few threads.
    pub fn far(range: u32) -> Self {
        Self::Far { strip: (4 * range).clamp(32, 128) }
    }

    /// The most generations in a pass.
    pub fn depth(&self) -> u32 {
        match self {
            Self::Near(_) => near::HALO,
            Self::Far { .. } => 1,
        }
    }
}

/// The layers of a picture: each digit, and then their union if there are several.
pub fn layers(planes: usize) -> usize {
    planes + usize::from(planes > 1)
}

pub fn source(recipe: &Recipe) -> String {
    let (planes, layers) = (recipe.planes, layers(recipe.planes));
    let [across, down] = recipe.ends.map(|ends| matches!(ends, Ends::Joined(_)));
    let kernel = match (&recipe.kernel, recipe.rule.law()) {
        (Kernel::Near(tile), _) => tile.source(recipe),
        (Kernel::Far { strip }, Law::Range(law)) => far::source(law, planes, *strip),
        (Kernel::Far { .. }, _) => unreachable!("only a long range has this kernel"),
    };
    format!(
        "const THREADS = {THREADS}u;
const COUNTED = {COUNTED}u;
const HEAD = {HEAD}u;
const PLANES = {planes}u;
const LAYERS = {layers}u;
const JOINED_ACROSS = {across};
const JOINED_DOWN = {down};
{}{}{kernel}",
        include_str!("cells.wgsl"),
        include_str!("report.wgsl"),
    )
}

#[cfg(test)]
mod tests;
