//! Cells that are pasted at set generations, as a script's `PASTET` asks.
//!
//! They are kept as tags of the kind `paste`, and are part of how the work runs: whoever advances
//! its universe does so through [`Pastes::advance`]. The cells of a generation include its pastes.
//! So they still depend on the generation alone, and the timeline needs no key for a paste.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Story, Tag};
use crate::edit::Clip;
use crate::format::{self, Document, Format, ReadOptions};
use crate::pattern::{Op, Pattern, Point, Rect};
use crate::rule::Rule;
use crate::states;
use crate::task::{Budget, complete};
use crate::universe::{AdvanceError, Progress, Universe};

/// A generation's pastes are made at one go, so there are limits on their number, on the cells that
/// they touch, and on the width and the height of each.
const MOST_PASTES: usize = 1000;
const MOST_CELLS: f64 = 65_536.0;
const LONGEST_SIDE: u32 = 16_384;
/// No paste within those limits needs a longer text.
const LONGEST_RLE: usize = 1 << 20;

/// What becomes of a cell in the frame, as a truth table with a bit for each of four cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mode(pub u8);

impl Mode {
    const BOTH: u8 = 1;
    const ONLY_PASTED: u8 = 2;
    const ONLY_THERE: u8 = 4;
    const NEITHER: u8 = 8;
    pub const COPY: Self = Self(Self::BOTH | Self::ONLY_PASTED);
    pub const OR: Self = Self(Self::COPY.0 | Self::ONLY_THERE);

    fn lives(self, case: u8) -> bool {
        self.0 & case != 0
    }

    /// The cells that a paste of `clip` can change.
    fn reach(self, clip: &Clip) -> Pattern {
        match self.lives(Self::ONLY_THERE) && !self.lives(Self::NEITHER) {
            true => clip.cells.live().clone().into(),
            false => Pattern::filled(&clip.rect),
        }
    }

    /// `under`, once `clip` has been pasted on it.
    pub async fn paste(self, clip: &Clip, mut under: Pattern, rule: &Rule) -> Pattern {
        let reach = self.reach(clip);
        if self == Self::COPY {
            return under.combine(&reach, Op::AndNot).await.combine(&clip.cells, Op::Or).await;
        }
        let there = reach.combine(&states::living(&under, rule).clone().into(), Op::And).await;
        let alive = states::living(&clip.cells, rule).clone().into();
        let pasted = clip.cells.combine(&alive, Op::And).await;
        let cases = [
            (Self::BOTH, there.combine(&pasted, Op::And).await),
            (Self::ONLY_PASTED, pasted.combine(&there, Op::AndNot).await),
            (Self::ONLY_THERE, there.combine(&pasted, Op::AndNot).await),
            (
                Self::NEITHER,
                reach.combine(&there, Op::AndNot).await.combine(&pasted, Op::AndNot).await,
            ),
        ];
        for (case, cells) in cases {
            let was_alive = matches!(case, Self::BOTH | Self::ONLY_THERE);
            if self.lives(case) != was_alive {
                under = under.combine(&cells, if was_alive { Op::AndNot } else { Op::Or }).await;
            }
        }
        under
    }
}

/// When a paste is made.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Times {
    /// Rising generations.
    pub at: Vec<u64>,
    /// Unless this is 0, it is made again so many generations after the first of `at`, and so on.
    pub every: u64,
    /// The last generation in which it may be repeated.
    pub until: Option<u64>,
    /// How far it moves with each repeat.
    pub delta: (i64, i64),
}

impl Times {
    /// The first time from `generation` on.
    pub fn next(&self, generation: u64) -> Option<u64> {
        match self.at.first() {
            Some(&first) if self.every > 0 && generation > first => {
                let wait = (generation - first).checked_next_multiple_of(self.every)?;
                first.checked_add(wait).filter(|&time| time <= self.until.unwrap_or(u64::MAX))
            }
            _ => self.at.get(self.at.partition_point(|&time| time < generation)).copied(),
        }
    }
}

/// Cells, and how and when they are pasted.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Paste {
    pub clip: Clip,
    pub mode: Mode,
    pub times: Times,
}

impl Paste {
    fn make(&self, universe: &mut Universe, time: u64) {
        let Times { at, every, delta: (x, y), .. } = &self.times;
        let repeats = i128::from((time - at[0]).checked_div(*every).unwrap_or(0));
        let Rect { x: left, y: top, .. } = &self.clip.rect;
        let corner = Point::new(left + repeats * i128::from(*x), top + repeats * i128::from(*y));
        let clip = complete(self.clip.at(&corner));
        let under = universe.cells_in(&self.mode.reach(&clip));
        let pasted = complete(self.mode.paste(&clip, under.clone(), universe.rule()));
        universe.flip(&pasted.combined(&under, Op::Xor));
    }

    pub async fn tag(&self) -> Option<Tag> {
        let Self { clip: Clip { cells, rect }, mode, times } = self;
        let document = Document::new(cells.clone(), widest_rule(), BigUint::ZERO);
        let at: Vec<_> = times.at.iter().map(u64::to_string).collect();
        let mut tag = Tag::of("paste");
        tag.set("area", format_args!("{},{},{},{}", rect.x, rect.y, rect.width, rect.height));
        tag.set("mode", mode.0);
        tag.set("at", at.join(","));
        tag.set("every", times.every);
        tag.set("delta", format_args!("{},{}", times.delta.0, times.delta.1));
        tag.set_some("until", times.until);
        tag.set("text", format::encode(&document, Format::Rle).await.ok()?);
        Some(tag)
    }

    fn of(tag: &Tag) -> Option<Self> {
        fn list<T: std::str::FromStr>(text: Option<&str>) -> Option<Vec<T>> {
            text?.split(',').map(|number| number.parse().ok()).collect()
        }
        let [x, y, width, height] = list::<i64>(tag.get("area"))?.try_into().ok()?;
        let [across, down] = list(tag.get("delta"))?.try_into().ok()?;
        let times = Times {
            at: list(tag.get("at")).filter(|at| at.is_sorted())?,
            every: tag.get("every")?.parse().ok()?,
            until: tag.get("until").and_then(|until| until.parse().ok()),
            delta: (across, down),
        };
        let rect = Rect::new(x, y, width, height);
        let rle = tag.get("text").filter(|text| text.len() <= LONGEST_RLE)?;
        let cells = complete(cells_of(rle))?.clipped(&rect);
        Some(Self { clip: Clip { cells, rect }, mode: Mode(tag.get("mode")?.parse().ok()?), times })
    }
}

/// A rule that has every state, in which to read and write cells that may be of any rule.
fn widest_rule() -> Rule {
    "B/S/C256".parse().expect("it is a rule")
}

/// The cells of an RLE, in the states that it gives them.
pub(super) async fn cells_of(rle: &str) -> Option<Pattern> {
    let (rule, memory_limit) = (Some(widest_rule()), 64 << 20);
    let options = ReadOptions { rule, memory_limit, ..ReadOptions::default() };
    Some(format::decode(rle.as_bytes(), &options).await.ok()?.document.pattern)
}

/// All the pastes of a work, in the order in which those of one generation are made.
#[derive(Default)]
pub struct Pastes {
    pub(super) list: Vec<Paste>,
    cells: f64,
}

impl Pastes {
    /// Those among a story's tags, as far as they make sense and are within the limits.
    pub fn of(story: &Story) -> Self {
        let mut pastes = Self::default();
        let tags = if story.has_pastes() { story.tags() } else { Vec::new() };
        for tag in tags.iter().filter(|tag| tag.is("paste")) {
            if Paste::of(tag).is_none_or(|paste| !pastes.add(paste)) {
                break;
            }
        }
        pastes
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// False if it is past the limits.
    pub(super) fn add(&mut self, paste: Paste) -> bool {
        let Rect { width, height, .. } = &paste.clip.rect;
        if self.list.len() == MOST_PASTES || *width.max(height) > LONGEST_SIDE.into() {
            return false;
        }
        let cells = self.cells + paste.mode.reach(&paste.clip).weight();
        if cells <= MOST_CELLS {
            self.cells = cells;
            self.list.push(paste);
        }
        cells <= MOST_CELLS
    }

    fn next_after(&self, generation: &BigUint) -> Option<u64> {
        let from = generation.to_u64()?.checked_add(1)?;
        self.list.iter().filter_map(|paste| paste.times.next(from)).min()
    }

    /// [`Universe::advance`], with the pastes on the way and those of `target` itself.
    pub fn advance(
        &self,
        universe: &mut Universe,
        target: &BigUint,
        budget: &Budget,
    ) -> Result<Progress, AdvanceError> {
        while let Some(time) = self.next_after(universe.generation())
            && let stop = BigUint::from(time)
            && stop <= *target
        {
            let progress = universe.advance(&stop, budget);
            if *universe.generation() != stop {
                return progress;
            }
            for paste in self.list.iter().filter(|paste| paste.times.next(time) == Some(time)) {
                paste.make(universe, time);
            }
            if budget.is_spent() && stop != *target {
                return Ok(Progress::Yielded);
            }
        }
        universe.advance(target, budget)
    }
}

impl Story {
    /// This story, with the pastes of `other` in place of its own.
    pub(crate) fn with_pastes_of(self, other: &Self) -> Self {
        if !self.has_pastes() && !other.has_pastes() {
            return self;
        }
        let mut tags = self.tags();
        tags.retain(|tag| !tag.is("paste"));
        tags.extend(other.tags().into_iter().filter(|tag| tag.is("paste")));
        Self::new(&tags)
    }
}
