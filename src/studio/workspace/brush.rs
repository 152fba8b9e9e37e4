//! Changing cells: the one way in which every edit reaches the history.

use num_bigint::BigUint;

use super::Workspace;
use super::stroke::polyline;
use crate::format::{self, Warning};
use crate::history::{Gesture, Moment, Weighed};
use crate::pattern::{LIMIT_BITS, Op, Pattern, Point};
use crate::problem::{Code, Problem};
use crate::rule::Rule;
use crate::states;
use crate::task::with_states;

/// An edit that touches more cells than this takes a copy of the whole universe.
const MOST_FLIPS: f64 = 65_536.0;

/// A change that leaves all other cells as they are: first `erased` is cleared, and then `cells`
/// are combined with what is there.
pub(super) struct Brush {
    pub erased: Pattern,
    pub cells: Pattern,
    pub op: Op,
}

/// What came of an edit.
#[cfg_attr(not(feature = "studio"), expect(dead_code, reason = "only the editor asks"))]
pub(super) struct Outcome {
    /// Whether the cells or the rule are different now. If not, there is no undo step.
    pub is_change: bool,
    /// Whether cells fell outside a bounded grid.
    pub has_dropped: bool,
}

impl Workspace {
    /// Whether the cell at `point` is alive.
    pub fn get(&self, point: &Point) -> bool {
        !states::living(&self.cell(point), self.universe().rule()).is_empty()
    }

    /// The state of the cell at `point`.
    pub fn state(&self, point: &Point) -> u8 {
        let cell = self.cell(point);
        if cell.has_states() { cell.state(point) } else { u8::from(!cell.is_empty()) }
    }

    fn cell(&self, point: &Point) -> Pattern {
        self.universe().cells_in(&Pattern::from_iter([point.clone()]))
    }

    /// Puts the cells on lines through `points` in `state`. Strokes are one undo step until
    /// [`Self::finish`].
    pub async fn stroke(&self, points: &[Point], state: u8) -> Result<(), Problem> {
        states::checked(state.into(), self.universe().rule())?;
        let cells = Pattern::in_state(polyline(points)?.live().clone(), state.max(1));
        let op = if state == 0 { Op::AndNot } else { Op::Or };
        let brush = Brush { erased: Pattern::new(), cells, op };
        self.paint(&brush, Some(Gesture::Stroke)).await.map(drop)
    }

    /// Applies `brush`. On a large universe that is running, a small one costs what it touches.
    pub(super) async fn paint(
        &self,
        brush: &Brush,
        gesture: Option<Gesture>,
    ) -> Result<Outcome, Problem> {
        let Brush { erased, cells, op } = brush;
        within_reach(cells)?;
        let is_in_place = self.can_flip(erased.weight() + cells.weight());
        let present = if is_in_place {
            let universe = self.universe();
            let pattern = universe.cells_in(&erased.combined(cells, Op::Or));
            Moment { pattern, rule: universe.rule().clone(), generation: BigUint::ZERO }
        } else {
            self.present().await?
        };
        let mut after = present.pattern.combine(erased, Op::AndNot).await;
        after = after.combine(cells, *op).await;
        if after.has_states() && *op == Op::Xor {
            after = with_states(within_rule(after, cells, &present)).await;
        }
        if !is_in_place {
            return self.commit(&present, present.rule.clone(), after, gesture).await;
        }
        let dropped = confine(&mut after, &present.rule);
        let flips = present.pattern.combined(&after, Op::Xor);
        if !flips.is_empty() {
            self.change(|history, universe| history.flip(universe, gesture, &flips));
        }
        Ok(self.conclude(!flips.is_empty(), dropped))
    }

    /// Whether an edit of so many cells is better made inside the engine than on a copy.
    pub(super) fn can_flip(&self, cells: f64) -> bool {
        let universe = self.universe();
        cells <= MOST_FLIPS
            && !universe.is_quick_to_export()
            && universe.exported().is_none()
            && self.history().can_flip(&universe)
    }

    /// Replaces `present` with these cells and this rule, unless they are the same.
    pub(super) async fn commit(
        &self,
        present: &Moment,
        rule: Rule,
        mut pattern: Pattern,
        gesture: Option<Gesture>,
    ) -> Result<Outcome, Problem> {
        within_reach(&pattern)?;
        let dropped = confine(&mut pattern, &rule);
        // Two files may give equal rules in other colours.
        let is_change = rule != present.rule
            || pattern != present.pattern
            || rule.file() != present.rule.file();
        if is_change {
            let base = self.history().before(gesture).unwrap_or_else(|| present.pattern.clone());
            let cells = Weighed::beside(base, pattern).await;
            self.change(|history, universe| history.replace(universe, gesture, rule, cells));
        }
        Ok(self.conclude(is_change, dropped))
    }

    fn conclude(&self, is_change: bool, dropped: BigUint) -> Outcome {
        let has_dropped = dropped != BigUint::ZERO;
        if is_change {
            self.count_edit(dropped);
        }
        Outcome { is_change, has_dropped }
    }
}

/// As in Golly, a cell under `toggled` stays as it was if the rule lacks the state that it has `after`.
async fn within_rule(after: Pattern, toggled: &Pattern, before: &Moment) -> Pattern {
    let beyond = after.combine(toggled, Op::And).await.at_least(before.rule.states()).await;
    after.combine(&before.pattern.combine(&beyond.into(), Op::And).await, Op::Or).await
}

/// Drops the cells outside the rule's grid, and counts them.
pub(super) fn confine(pattern: &mut Pattern, rule: &Rule) -> BigUint {
    match format::confine(pattern, rule) {
        Some(Warning::OutsideGrid(count)) => count,
        _ => BigUint::ZERO,
    }
}

pub(super) fn within_reach(pattern: &Pattern) -> Result<(), Problem> {
    if pattern.level() > LIMIT_BITS + 1 {
        Err(Code::COORDINATE_LIMIT.with("bits", LIMIT_BITS))
    } else {
        Ok(())
    }
}
