//! Which rules the card runs, and how its work on each is divided.

use super::shader::{Kernel, THREADS};
use crate::problem::Code;
use crate::rule::{Law, RangeKind, Rule, Shape};

/// Each span of counts is written out in the shader 8 times.
const MOST_SPANS: usize = 64;

/// What lies at the ends of one axis.
#[derive(Clone, Copy, PartialEq)]
pub enum Ends {
    /// Nothing: the area grows with the cells.
    Open,
    /// Dead cells, after this many.
    Walled(u32),
    /// The other end, after this many.
    Joined(u32),
}

/// A rule that the card can run.
pub struct Recipe {
    pub rule: Rule,
    /// Across, and then down.
    pub ends: [Ends; 2],
    /// The binary digits in a state.
    pub planes: usize,
    pub kernel: Kernel,
}

impl Recipe {
    pub fn new(rule: &Rule) -> Result<Self, Code> {
        let ends = Self::ends_of(rule)?;
        let planes = (rule.states() - 1).ilog2() as usize + 1;
        let kernel = match rule.law() {
            Law::Binary(_) | Law::Generations(_) => Kernel::near(rule, planes),
            Law::Range(law) if law.kind() == RangeKind::Moore && !law.weighs_states() => {
                let sums = [false, true].map(|odd| [law.births(odd), law.survivals(odd)]);
                if sums.as_flattened().iter().any(|sums| sums.intervals().len() > MOST_SPANS) {
                    return Err(Code::GPU_RULE);
                }
                Kernel::far(law.range())
            }
            _ => return Err(Code::GPU_RULE),
        };
        Ok(Self { rule: rule.clone(), ends, planes, kernel })
    }

    /// The workgroups that advance so many rows of so many words.
    pub fn groups(&self, stride: u32, height: u32) -> u32 {
        match &self.kernel {
            Kernel::Near(tile) => {
                stride.div_ceil(tile.kept_words()) * height.div_ceil(tile.kept_rows())
            }
            Kernel::Far { strip } => (stride * height.div_ceil(*strip)).div_ceil(THREADS),
        }
    }

    /// Edges that are joined with a twist or a shift are refused.
    pub fn ends_of(rule: &Rule) -> Result<[Ends; 2], Code> {
        let Some(grid) = rule.grid() else { return Ok([Ends::Open; 2]) };
        let closed = match grid.shape() {
            Shape::Plane => Ends::Walled,
            Shape::Torus if !grid.is_shifted() => Ends::Joined,
            _ => return Err(Code::GPU_GRID),
        };
        let ends = |side| if side == 0 { Ends::Open } else { closed(side) };
        Ok([grid.width(), grid.height()].map(ends))
    }
}
