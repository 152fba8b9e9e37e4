//! The commands that add cells: `RLE` names some, `PASTE` puts them down, and the rest say how and when.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::Refusal::{self, Ignored, PastLimit};
use super::place::Place;
use super::words::Words;
use crate::edit::Clip;
use crate::edit::Transform::{self, Anticlockwise, Clockwise, FlipX, FlipY};
use crate::format;
use crate::history::Moment;
use crate::pattern::{Pattern, Point, Rect};
use crate::rule::Rule;
use crate::story::pastes::{Mode, Paste, Pastes, Times, cells_of};
use crate::task::{Budget, pause, system_clock};
use crate::universe::{Progress, Universe};

/// What all of a script's pasting may cost, in units of about the making of a node.
const MOST_EFFORT: u64 = 4_000_000;
/// The generations that its `PASTET` commands may list, with those of each paste counted again.
const MOST_TIMES: usize = 400_000;
const LONGEST_SIDE: u64 = 1 << 16;

/// In the order of their truth tables.
const MODES: [&str; 16] = [
    "ZERO", "AND", "0010", "X", "DIFF", "Y", "XOR", "OR", "NOR", "XNOR", "NOTY", "1011", "NOTX",
    "1101", "NAND", "ONE",
];

const TRANSFORMS: [(&str, &[Transform]); 8] = [
    ("IDENTITY", &[]),
    ("FLIP", &[FlipX, FlipY]),
    ("FLIPX", &[FlipX]),
    ("FLIPY", &[FlipY]),
    ("SWAPXY", &[Clockwise, FlipX]),
    ("SWAPXYFLIP", &[Clockwise, FlipY]),
    ("RCW", &[Clockwise]),
    ("RCCW", &[Anticlockwise]),
];

pub struct Pasting<'a> {
    rule: Rule,
    clips: FxHashMap<&'a str, Clip>,
    /// Each is the generations from one paste to the next.
    recipes: FxHashMap<&'a str, Vec<u64>>,
    mode: Mode,
    times: Times,
    /// `XOFFSET` and `YOFFSET`, which move the file's own cells.
    offset: (i64, i64),
    list: Vec<Paste>,
    effort: u64,
    listed_times: usize,
}

impl<'a> Pasting<'a> {
    pub fn new(rule: &Rule) -> Self {
        Self {
            rule: rule.unbounded(),
            clips: FxHashMap::default(),
            recipes: FxHashMap::default(),
            mode: Mode::OR,
            times: Times { at: vec![0], ..Times::default() },
            offset: (0, 0),
            list: Vec::new(),
            effort: 0,
            listed_times: 0,
        }
    }

    /// `None` if the command is not about pasting.
    pub async fn obey(
        &mut self,
        command: &str,
        words: &mut Words<'a>,
    ) -> Option<Result<(), Refusal>> {
        Some(match command {
            "RLE" => self.name(words).await,
            "PASTE" => self.paste(words).await,
            "PASTET" => self.time(words),
            "RECIPE" | "PASTEMODE" | "PASTEDELTA" | "XOFFSET" | "YOFFSET" => {
                self.set(command, words).ok_or(Ignored)
            }
            _ => return None,
        })
    }

    fn set(&mut self, command: &str, words: &mut Words<'a>) -> Option<()> {
        match command {
            "RECIPE" => {
                let name = words.word()?;
                self.recipes.insert(name, std::iter::from_fn(|| words.count(1)).collect());
            }
            "PASTEMODE" if words.is("COPY") => self.mode = Mode::COPY,
            "PASTEMODE" => {
                let word = words.word()?;
                let number = MODES.iter().position(|name| *name == word).or(word.parse().ok());
                self.mode = Mode(number.filter(|number| *number < MODES.len())? as u8);
            }
            "PASTEDELTA" => self.times.delta = (words.integer()?, words.integer()?),
            "XOFFSET" => self.offset.0 = words.integer()?,
            _ => self.offset.1 = words.integer()?,
        }
        Some(())
    }

    fn time(&mut self, words: &mut Words) -> Result<(), Refusal> {
        // Pastes whose time cannot be read are better left out than made at another.
        self.times = Times { delta: self.times.delta, ..Times::default() };
        if words.is("EVERY") {
            self.times.every = words.count(1).ok_or(Ignored)?;
            self.times.at.push(words.count(0).unwrap_or(0));
            self.times.until = words.count(0);
            return Ok(());
        }
        let mut time = words.count(0).ok_or(Ignored)?;
        let mut at = vec![time];
        loop {
            let lone = words.count(1);
            let recipe = || words.take(|name| self.recipes.get(name)).map(Vec::as_slice);
            let Some(gaps) = lone.is_some().then_some(lone.as_slice()).or_else(recipe) else {
                break;
            };
            self.listed_times = self.listed_times.saturating_add(gaps.len());
            // Past the limit, the pastes that follow are refused.
            for gap in gaps.iter().take(MOST_TIMES.saturating_sub(self.listed_times)) {
                time += gap;
                at.push(time);
            }
        }
        self.times.at = at;
        Ok(())
    }

    async fn name(&mut self, words: &mut Words<'a>) -> Result<(), Refusal> {
        let name = words.word().ok_or(Ignored)?;
        let clip = self.clip(words).await?;
        self.clips.insert(name, clip);
        Ok(())
    }

    async fn paste(&mut self, words: &mut Words<'a>) -> Result<(), Refusal> {
        let clip = self.clip(words).await?;
        self.listed_times = self.listed_times.saturating_add(self.times.at.len());
        if self.listed_times > MOST_TIMES {
            return Err(PastLimit);
        }
        self.list.push(Paste { clip, mode: self.mode, times: self.times.clone() });
        Ok(())
    }

    fn spend(&mut self, effort: u64) -> Result<(), Refusal> {
        self.effort = self.effort.saturating_add(effort);
        if self.effort > MOST_EFFORT { Err(PastLimit) } else { Ok(()) }
    }

    /// A name or RLE, perhaps with `[generations]` to run it for, then perhaps a place and a transform.
    async fn clip(&mut self, words: &mut Words<'a>) -> Result<Clip, Refusal> {
        let mut text = words.word().ok_or(Ignored)?.to_owned();
        let is_open = |text: &str| !text.ends_with(['!', ']']);
        if !self.clips.contains_key(text.as_str()) {
            // RLE may be broken over lines, and no command or number looks like the rest of it.
            let is_more = |word: &&str| {
                word.contains(['$', '!']) || (word.contains(['b', 'o']) && extent(word).is_some())
            };
            while is_open(&text)
                && let Some(more) = words.take(|word| Some(word).filter(is_more))
            {
                text += more;
            }
        }
        let (source, generations) =
            match text.strip_suffix(']').and_then(|text| text.split_once('[')) {
                Some((source, count)) => (source, count.parse().or(Err(Ignored))?),
                None => (text.as_str(), 0),
            };
        let offset = Point::new(words.integer().unwrap_or(0), words.integer().unwrap_or(0));
        let transforms = words.take(|word| TRANSFORMS.iter().find(|(name, _)| *name == word));
        let mut clip = match self.clips.get(source) {
            Some(clip) => clip.clone(),
            None => self.read(source).await?,
        };
        if generations > 0 {
            clip = self.run(clip, generations).await?;
        }
        let Rect { width, height, .. } = &clip.rect;
        let edge = (width + height).to_u64().unwrap_or(u64::MAX);
        let nodes = clip.cells.distinct_nodes(MOST_EFFORT.saturating_sub(self.effort) as usize);
        self.spend(edge.saturating_add(100 + 4 * nodes as u64))?;
        pause().await;

        // The cell (0, 0) stays where it is.
        let mut pivot = Rect::new(0, 0, 1, 1);
        for transform in transforms.map_or(&[][..], |(_, steps)| steps) {
            clip = Clip {
                cells: transform.pattern(&clip.cells).await,
                rect: transform.rect(&clip.rect),
            };
            pivot = transform.rect(&pivot);
        }
        Ok(moved(&clip, offset.x - pivot.x, offset.y - pivot.y).await)
    }

    async fn read(&mut self, rle: &str) -> Result<Clip, Refusal> {
        let (width, height) = extent(rle).ok_or(Ignored)?;
        if width.max(height) > LONGEST_SIDE {
            return Err(PastLimit);
        }
        self.spend((width * height / 256).saturating_add(rle.len() as u64))?;
        let text = format!("x = {width}, y = {height}\n{}!", rle.trim_end_matches('!'));
        let (cells, last) = (cells_of(&text).await.ok_or(Ignored)?, (self.rule.states() - 1) as u8);
        // Two states may be all that is left of a History rule, in which odd states are alive.
        let cells =
            cells.restated(|state| if last == 1 { state % 2 } else { state.min(last) }).await;
        let rect = Rect::new(0, 0, width, height);
        Ok(Clip { cells: cells.clipped(&rect), rect })
    }

    async fn run(&mut self, clip: Clip, generations: u32) -> Result<Clip, Refusal> {
        self.spend(5000)?;
        let mut universe = Universe::new(clip.cells, self.rule.clone(), BigUint::ZERO);
        for target in (1..=generations).map(BigUint::from) {
            let Some(Rect { width, height, .. }) = universe.bounds() else { break };
            self.spend((width * height / 64u8 + 50u8).to_u64().unwrap_or(u64::MAX))?;
            loop {
                let progress = universe.advance(&target, &Budget::new(&system_clock, 0.001));
                pause().await;
                if progress.or(Err(PastLimit))? == Progress::Done {
                    break;
                }
            }
        }
        Ok(Clip::tight(universe.pattern()).unwrap_or(Clip { cells: Pattern::new(), ..clip }))
    }

    /// Whether it leaves the cells alone.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty() && self.offset == (0, 0)
    }

    /// Makes the pastes of the start, unless that was done when the file was first read. Gives those
    /// that are still to come, and whether all of them were within the limits.
    pub async fn finish(self, present: &mut Moment, place: &Place) -> (Pastes, bool) {
        let Moment { pattern, rule, generation } = present;
        if !place.is_recorded && self.offset != (0, 0) {
            *pattern = pattern.translate(&Point::new(self.offset.0, self.offset.1)).await;
        }
        let (mut later, mut is_whole) = (Pastes::default(), true);
        for Paste { clip, mode, times } in self.list {
            let clip = moved(&clip, place.origin.0.into(), place.origin.1.into()).await;
            if !place.is_recorded && times.next(0) == Some(0) {
                *pattern = mode.paste(&clip, std::mem::take(pattern), rule).await;
            }
            pause().await;
            if times.next(1).is_none() {
                continue;
            }
            let absolute = |time: u64| place.generation(time).to_u64();
            let at = times.at.iter().copied().map(absolute).collect::<Option<_>>();
            let times = at.map(|at| Times { at, until: times.until.and_then(absolute), ..times });
            match times.zip(generation.to_u64()) {
                Some((times, now)) if times.next(now.saturating_add(1)).is_none() => {}
                Some((times, _)) => is_whole &= later.add(Paste { clip, mode, times }),
                None => is_whole = false,
            }
        }
        format::confine(pattern, rule);
        (later, is_whole)
    }
}

async fn moved(clip: &Clip, x: BigInt, y: BigInt) -> Clip {
    clip.at(&Point::new(&clip.rect.x + x, &clip.rect.y + y)).await
}

/// The width and the height of some RLE, with its dead cells. `None` if it is not RLE.
fn extent(rle: &str) -> Option<(u64, u64)> {
    let (mut column, mut width, mut height, mut count) = (0u64, 0, 1u64, 0u64);
    let mut bytes = rle.trim_end_matches('!').bytes().peekable();
    while let Some(byte) = bytes.next() {
        match byte {
            b'0'..=b'9' => count = (10 * count + u64::from(byte - b'0')).min(LONGEST_SIDE + 1),
            b'$' => (column, height) = (0, height + std::mem::take(&mut count).max(1)),
            b'p'..=b'y' if bytes.peek().is_some_and(u8::is_ascii_uppercase) => {}
            b'b' | b'o' | b'.' | b'A'..=b'X' => column += std::mem::take(&mut count).max(1),
            _ => return None,
        }
        width = width.max(column);
    }
    // Capitals alone are more likely a name that was never given.
    (width > 0 && !rle.bytes().all(|byte| byte.is_ascii_uppercase())).then_some((width, height))
}
