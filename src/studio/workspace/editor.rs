//! Shapes, selections and soups.
//!
//! The page owns the selected rectangle and passes it with each edit. The work remembers what the
//! last edit carried, so that a selection passes over other cells without picking them up.

use std::rc::Rc;

use num_bigint::BigUint;

use super::brush::{Brush, confine, within_reach};
use super::stroke::polyline;
use super::{Notes, STINT_SECONDS, Work, Workspace};
use crate::edit::{Clip, Soup, Transform};
use crate::history::{Gesture, Moment};
use crate::pattern::{Op, Pattern, Point, Rect};
use crate::problem::{Code, Problem};
use crate::rule::Rule;
use crate::states;
use crate::task::{Budget, pause};
use crate::universe::{Progress, Universe};

/// A change to a selection.
#[derive(Clone, Debug)]
pub enum SelectionEdit {
    /// Puts its top left here. Moves are one undo step until [`Workspace::finish`].
    Move(Point),
    /// Flips or turns it about its centre.
    Transform(Transform),
    /// Kills its live cells, and puts the others in this state.
    Invert(u8),
    /// Kills its cells.
    ClearInside,
    /// Kills all other cells.
    ClearOutside,
    /// Replaces its cells with random ones, as [`Soup::fill_in`] makes them.
    Fill(Soup, Option<u8>),
    /// Runs its cells alone for this many generations, and grows to hold what they become.
    AdvanceInside(BigUint),
    /// Runs all other cells alone.
    AdvanceOutside(BigUint),
    /// Takes its cells this many phases on or back, and fits its frame to them.
    Rephase(i32),
    /// Puts these cells, wherever they are, in place of its own.
    Replace(Clip),
}

/// A universe in two layers.
#[derive(Clone)]
struct Layers {
    selected: Clip,
    rest: Pattern,
}

/// The selection as an edit left it.
#[derive(Clone)]
pub(super) struct Selection {
    pub rect: Rect,
    /// The layers, for as long as the universe and the page's hold on them are as stamped.
    pub carried: Option<Rc<Carried>>,
}

pub(super) struct Carried {
    layers: Layers,
    stamp: Stamp,
}

/// A key of the timeline, a generation, and how many selections have been dropped.
type Stamp = (u64, BigUint, u32);

/// What editing keeps that undo does not restore.
#[derive(Default)]
pub(super) struct Editor {
    /// The lines of the shape that is being drawn, and what was under them.
    shape: (Pattern, Pattern),
    drops: u32,
}

impl Workspace {
    /// Starts another work at generation 0, with random cells in `rect` and with `rule`, or else the
    /// same rule. Their `state` is as in [`Soup::fill_in`].
    pub async fn new_soup(
        &self,
        rect: &Rect,
        soup: Soup,
        state: Option<u8>,
        rule: Option<Rule>,
        notes: Notes,
    ) -> Result<(), Problem> {
        let rule = rule.unwrap_or_else(|| self.universe().rule().clone());
        let mut pattern = soup.fill_in(&rule, rect, state).await?.cells;
        within_reach(&pattern)?;
        confine(&mut pattern, &rule);
        let work = Work { notes: Rc::new(notes), ..Work::default() };
        self.start(Moment { pattern, rule, generation: BigUint::ZERO }, None, work).await
    }

    /// Draws lines through `points`, in `state`. Until [`Self::finish`] or any travel, each shape
    /// replaces the one before, in the same undo step.
    pub async fn shape(&self, points: &[Point], state: u8) -> Result<(), Problem> {
        states::checked(state.into(), self.universe().rule())?;
        let (old_lines, hidden) = if self.is_mid_stroke() {
            self.editor.borrow().shape.clone()
        } else {
            Default::default()
        };
        let lines = polyline(points)?;
        let mut under = self.cells_in(&lines).await?.combine(&old_lines, Op::AndNot).await;
        under = under.combine(&hidden.combine(&lines, Op::And).await, Op::Or).await;
        let uncovered = hidden.combine(&lines, Op::AndNot).await;
        let brush = Brush {
            erased: old_lines.combine(&lines, Op::Or).await,
            cells: uncovered.combine(&Pattern::in_state(lines.live().clone(), state), Op::Or).await,
            op: Op::Or,
        };
        self.paint(&brush, Some(Gesture::Stroke)).await?;
        self.editor.borrow_mut().shape = (lines, under);
        Ok(())
    }

    /// The live cells under `mask`.
    pub async fn cells_in(&self, mask: &Pattern) -> Result<Pattern, Problem> {
        if self.can_flip(mask.weight()) {
            return Ok(self.universe().cells_in(mask));
        }
        Ok(self.present().await?.pattern.combine(mask, Op::And).await)
    }

    /// The rectangle of the last selection edit. Undo and redo restore it.
    pub fn selection(&self) -> Option<Rect> {
        Some(self.work().selection.as_ref()?.rect.clone())
    }

    /// Lets go of the cells that the selection carries, so that the next edit takes what it covers.
    pub fn drop_selection(&self) {
        self.editor.borrow_mut().drops += 1;
    }

    /// Edits the cells selected by `rect`, and gives the rectangle that they are in afterwards.
    pub async fn edit_selection(&self, rect: &Rect, edit: &SelectionEdit) -> Result<Rect, Problem> {
        let present = self.present().await?;
        // These two are about every cell in the frame, carried or not.
        let covers = matches!(edit, SelectionEdit::Invert(_) | SelectionEdit::Fill(..));
        let Layers { mut selected, mut rest } = match self.carried(rect).filter(|_| !covers) {
            Some(carried) => carried.layers.clone(),
            None => Layers {
                selected: Clip::of(&present.pattern, rect).await,
                rest: present.pattern.combine(&Pattern::filled(rect), Op::AndNot).await,
            },
        };
        match edit {
            SelectionEdit::Move(corner) => selected = selected.at(corner).await,
            SelectionEdit::Transform(turn) => {
                selected = selected.transformed(*turn, &present.rule).await?
            }
            SelectionEdit::Invert(state) => {
                selected = selected.inverted(&present.rule, *state).await?
            }
            SelectionEdit::ClearInside => selected.cells = Pattern::new(),
            SelectionEdit::ClearOutside => rest = Pattern::new(),
            SelectionEdit::Fill(soup, state) => {
                selected = soup.fill_in(&present.rule, rect, *state).await?
            }
            SelectionEdit::AdvanceInside(by) => {
                selected = selected.holding(self.run_apart(selected.cells.clone(), by).await?);
            }
            SelectionEdit::AdvanceOutside(by) => rest = self.run_apart(rest, by).await?,
            SelectionEdit::Rephase(by) => selected = self.rephased(selected, *by).await?,
            SelectionEdit::Replace(clip) => selected = clip.clone(),
        }
        let merged = rest.combine(&selected.cells, Op::Or).await;
        let gesture = matches!(edit, SelectionEdit::Move(_)).then_some(Gesture::Stroke);
        // The undo step must hold the rectangle from before, which may be the first of its kind.
        let before = Selection { rect: rect.clone(), carried: self.carried(rect) };
        self.history.borrow_mut().attachment.selection = Some(before);
        self.commit(&present, present.rule.clone(), merged, gesture).await?;

        let rect = selected.rect.clone();
        // An emptied selection has nothing to carry, and takes what it covers next.
        let carried = (!matches!(edit, SelectionEdit::ClearInside)).then(|| {
            Rc::new(Carried { layers: Layers { selected, rest }, stamp: self.stamp_now() })
        });
        self.history.borrow_mut().attachment.selection =
            Some(Selection { rect: rect.clone(), carried });
        Ok(rect)
    }

    /// The cells that `rect` selects: those that it carries, or else those that it covers.
    pub(super) async fn selected(&self, rect: &Rect) -> Result<Clip, Problem> {
        Ok(match self.carried(rect) {
            Some(carried) => carried.layers.selected.clone(),
            None => {
                Clip { cells: self.cells_in(&Pattern::filled(rect)).await?, rect: rect.clone() }
            }
        })
    }

    fn carried(&self, rect: &Rect) -> Option<Rc<Carried>> {
        let carried = self.work().selection.as_ref()?.carried.clone()?;
        (carried.layers.selected.rect == *rect && carried.stamp == self.stamp_now())
            .then_some(carried)
    }

    fn stamp_now(&self) -> Stamp {
        let now = self.universe().generation().clone();
        (self.history().timeline().last.covering(&now).id, now, self.editor.borrow().drops)
    }

    /// What `cells` become on their own, under the present rule.
    pub(super) async fn run_apart(
        &self,
        cells: Pattern,
        generations: &BigUint,
    ) -> Result<Pattern, Problem> {
        let rule = self.universe().rule().clone();
        if rule.alternates() && generations.bit(0) {
            return Err(Code::ODD_ADVANCE.into());
        }
        // Only the parity matters, and starting low leaves the whole range of generations.
        let start = BigUint::from(self.universe().generation().bit(0));
        let target = &start + generations;
        let mut universe = Universe::new(cells, rule, start);
        // An engine fills whatever it is given, and the main one's cache must not starve it.
        self.universe_mut().shed();
        universe.set_memory_limit(self.spare_memory() / 4 * 3);
        loop {
            let budget = Budget::new(&self.clock, STINT_SECONDS);
            if universe.advance(&target, &budget)? == Progress::Done
                && universe.export(&budget)? == Progress::Done
            {
                return Ok(universe.pattern());
            }
            pause().await;
        }
    }
}
