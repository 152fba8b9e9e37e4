//! Frames of rules with more than two states.
//!
//! Each binary digit of the states is drawn as a two-state frame of its own, and so are the live
//! cells when zoomed out. One pass then merges those frames.

use num_bigint::BigInt;

use super::tint::RUN;
use super::{Canvas, FrameKind, Tint, Viewport};
use crate::pattern::{MAX_DIGITS, Pattern, Rect};
use crate::rule::Rule;

/// The lowest bit of each byte.
const ONES: u64 = 0x0101_0101_0101_0101;

impl Viewport {
    /// How frames of this viewport are packed, in a rule that is drawn with `tint`.
    pub fn kind_with(&self, tint: Option<Tint>) -> FrameKind {
        match tint {
            None => self.kind(),
            Some(_) if self.scale == 0 => FrameKind::States,
            Some(_) => FrameKind::Tinted,
        }
    }

    /// Replaces `frame` with the part of `pattern` in this viewport, as `rule` shows it.
    pub fn draw_in(&self, rule: &Rule, pattern: &Pattern, frame: &mut Vec<u8>) -> FrameKind {
        let tint = Tint::of(rule);
        match tint {
            Some(tint) => self.draw_states(tint, pattern, frame),
            None => self.draw(pattern, frame),
        }
        self.kind_with(tint)
    }

    /// Replaces `frame` with the states of the part of `pattern` in this viewport.
    pub fn draw_states(&self, tint: Tint, pattern: &Pattern, frame: &mut Vec<u8>) {
        let draw = |plane| {
            let mut layer = Vec::new();
            self.draw_plane(plane, &mut layer);
            layer
        };
        let digits: Vec<_> = pattern.digits().iter().take(tint.digits()).map(draw).collect();
        self.clear(tint, frame);
        match self.scale {
            0 => self.spell(tint, &digits, frame),
            _ if pattern.has_states() => self.blend(tint, &draw(pattern.live()), &digits, frame),
            _ => self.blend(tint, &digits[0], &digits, frame),
        }
    }

    /// Replaces `frame` with the cells that `add` puts on a canvas.
    pub fn paint(&self, tint: Tint, frame: &mut Vec<u8>, add: impl FnOnce(&mut StateCanvas)) {
        let (mut live, mut digits) = (Vec::new(), vec![Vec::new(); tint.digits()]);
        self.clear(tint, frame);
        let mut canvas = StateCanvas {
            live: (self.scale > 0).then(|| Canvas::new(self, &mut live)),
            digits: digits.iter_mut().map(|layer| Canvas::new(self, layer)).collect(),
            frame,
            width: self.width.into(),
            height: self.height.into(),
        };
        add(&mut canvas);
        canvas.live.into_iter().chain(canvas.digits).for_each(Canvas::finish);
        match self.scale {
            0 => self.spell(tint, &digits, frame),
            _ => self.blend(tint, &live, &digits, frame),
        }
    }

    /// Has `draw` make a frame of states for only the part of this viewport that meets `bounds`,
    /// which hold every cell. A canvas costs several frames, and most of a far view is empty.
    pub fn crop(
        &self,
        bounds: Option<Rect>,
        tint: Tint,
        frame: &mut Vec<u8>,
        draw: impl FnOnce(&Self, &mut Vec<u8>),
    ) {
        let Some(Rect { x, y, width, height }) = bounds else { return self.clear(tint, frame) };
        let pixels = |first: BigInt, length: BigInt, origin: &BigInt, most: u32| {
            let clamped =
                |at: BigInt| u32::try_from(at.max(BigInt::ZERO)).map_or(most, |at| at.min(most));
            let last = (&first + length - 1) >> self.scale;
            clamped((first >> self.scale) - origin)..clamped(last + 1 - origin)
        };
        let columns = pixels(x, width, &self.x, self.width);
        let rows = pixels(y, height, &self.y, self.height);
        let (width, height) = (columns.len() as u32, rows.len() as u32);
        if (width, height) == (self.width, self.height) {
            return draw(self, frame);
        }
        self.clear(tint, frame);
        if width > 0 && height > 0 {
            let (x, y, mut part) = (&self.x + columns.start, &self.y + rows.start, Vec::new());
            draw(&Self { x, y, scale: self.scale, width, height }, &mut part);
            let bytes = |pixels| self.kind_with(Some(tint)).stride(pixels);
            for (y, row) in rows.zip(part.chunks(bytes(width))) {
                let at = y as usize * bytes(self.width) + bytes(columns.start);
                frame[at..][..row.len()].copy_from_slice(row);
            }
        }
    }

    fn clear(&self, tint: Tint, frame: &mut Vec<u8>) {
        frame.clear();
        frame.resize(self.kind_with(Some(tint)).stride(self.width) * self.height as usize, 0);
    }

    /// Adds a frame of bits for each digit to a frame of states.
    fn spell(&self, tint: Tint, digits: &[Vec<u8>], frame: &mut [u8]) {
        for (y, row) in frame.chunks_mut(self.width.max(1) as usize).enumerate() {
            for (at, cells) in (y * self.stride()..).zip(row.chunks_mut(8)) {
                let mut word = 0;
                for (place, digit) in digits.iter().enumerate() {
                    word |= spread(digit[at]) << place;
                }
                if word != 0 {
                    for (cell, state) in cells.iter_mut().zip(word.to_le_bytes()) {
                        *cell |= state.min(tint.last);
                    }
                }
            }
        }
    }

    /// Makes a tinted frame from frames of densities.
    fn blend(&self, tint: Tint, live: &[u8], digits: &[Vec<u8>], frame: &mut [u8]) {
        let mut runs = [[0; RUN]; MAX_DIGITS];
        for (at, pixels) in (0..).step_by(RUN).zip(frame.chunks_mut(2 * RUN)) {
            let run = |layer: &[u8]| match layer[at..].first_chunk() {
                Some(run) => *run,
                None => std::array::from_fn(|i| layer.get(at + i).copied().unwrap_or(0)),
            };
            let densities = run(live);
            if densities == [0; RUN] {
                continue;
            }
            runs.iter_mut().zip(digits).for_each(|(to, digit)| *to = run(digit));
            let states = tint.choose(self.scale, &densities, &runs[..digits.len()]);
            for (i, pixel) in pixels.as_chunks_mut().0.iter_mut().enumerate() {
                *pixel = [densities[i], states[i]];
            }
        }
    }
}

/// Collects blocks of states that do not overlap. Positions count cells from the viewport's top
/// left, and the scale is below 64.
pub struct StateCanvas<'a> {
    /// Only when zoomed out.
    live: Option<Canvas<'a>>,
    digits: Vec<Canvas<'a>>,
    frame: &'a mut [u8],
    width: i64,
    height: i64,
}

impl<'a> StateCanvas<'a> {
    /// The canvas of each digit, lowest first, and then that of the live cells if there is one.
    #[cfg(feature = "states")]
    pub(crate) fn layers(&mut self) -> impl Iterator<Item = &mut Canvas<'a>> {
        self.digits.iter_mut().chain(&mut self.live)
    }

    /// Adds up to 32 rows of cells, given as rows of bits for each digit, lowest digit first. The
    /// lowest bit of the first row is at (`x`, `y`).
    pub fn block<const ROWS: usize>(&mut self, x: i64, y: i64, digits: &[[u32; ROWS]]) {
        let mut live = [0; ROWS];
        for (canvas, rows) in self.digits.iter_mut().zip(digits) {
            if *rows != [0; ROWS] {
                canvas.block(x, y, rows);
                live.iter_mut().zip(rows).for_each(|(all, row)| *all |= row);
            }
        }
        if let Some(canvas) = &mut self.live {
            canvas.block(x, y, &live);
        }
    }

    /// Adds up to 32 rows of cells, a byte for each. The first is at (`x`, `y`).
    pub fn bytes<const ROWS: usize>(&mut self, x: i64, y: i64, rows: [&[u8; 32]; ROWS]) {
        if self.live.is_some() {
            let mut digits = [[0; ROWS]; MAX_DIGITS];
            for (place, digit) in digits[..self.digits.len()].iter_mut().enumerate() {
                *digit = rows.map(|row| digit_bits(row, place));
            }
            return self.block(x, y, &digits);
        }
        let (first, end) = (x.max(0), (x + 32).min(self.width));
        for (y, row) in (y..).zip(rows) {
            if first < end && (0..self.height).contains(&y) {
                let cells = &row[(first - x) as usize..(end - x) as usize];
                self.frame[(y * self.width + first) as usize..][..cells.len()]
                    .copy_from_slice(cells);
            }
        }
    }
}

/// One binary digit of each of 32 states, the first in the lowest bit.
#[inline(always)]
pub fn digit_bits(states: &[u8; 32], place: usize) -> u32 {
    // The product has bit i of its top byte from byte i, and no two terms meet to carry.
    let gather =
        |word: u64| ((word >> place & ONES).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    let words = states.as_chunks().0;
    u32::from_le_bytes(std::array::from_fn(|i| gather(u64::from_le_bytes(words[i]))))
}

/// Eight bits as eight bytes of 0 or 1, the lowest bit in the lowest byte.
#[inline(always)]
pub fn spread(bits: u8) -> u64 {
    // Byte i keeps bit i of its own copy, and adding 127 carries that to the top of the byte.
    (((u64::from(bits) * ONES) & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7 & ONES
}

#[cfg(all(test, feature = "states"))]
mod tests {
    use super::*;
    use crate::pattern::Point;
    use crate::rule::Rulebook;

    fn rule(text: &str) -> Rule {
        Rule::resolve(text, &Rulebook::new(), true).unwrap()
    }

    /// A square of 32×32 cells at (0, 0).
    fn square(state_at: impl Fn(usize, usize) -> u8) -> ([[u8; 32]; 32], Pattern) {
        let rows = std::array::from_fn(|y| std::array::from_fn(|x| state_at(x, y)));
        let pattern = (1..=255).fold(Pattern::new(), |all, state| {
            let cells = (0..1024).filter(|i| state_at(i % 32, i / 32) == state);
            all.with_state(cells.map(|i| Point::new(i % 32, i / 32)), state)
        });
        (rows, pattern)
    }

    #[test]
    fn a_tree_and_a_canvas_give_one_frame_whose_states_the_rule_has() {
        for rule in ["345/2/3", "23/3/200", "LifeHistory", "LifeSuper", "WireWorld"].map(rule) {
            let states = usize::from(rule.states());
            let (rows, pattern) = square(|x, y| ((x * x + 7 * y * (x + y)) % 251 % states) as u8);
            for scale in 0..8 {
                let view = Viewport { x: (-3).into(), y: (-1).into(), scale, width: 29, height: 9 };
                let (mut drawn, mut painted) = (Vec::new(), Vec::new());
                let kind = view.draw_in(&rule, &pattern, &mut drawn);
                view.paint(Tint::of(&rule).unwrap(), &mut painted, |canvas| {
                    canvas.bytes(3 << scale, 1 << scale, rows.each_ref());
                });
                assert_eq!(drawn, painted, "{rule} at scale {scale}");
                let mut live = Vec::new();
                view.draw(&pattern, &mut live);
                for (x, y) in (0..29).flat_map(|x| (0..9).map(move |y| (x, y))) {
                    let (density, state) = kind.pixel(&drawn, 29, x, y);
                    assert_eq!(density, view.kind().pixel(&live, 29, x, y).0);
                    assert!((state > 0) == (density > 0) && usize::from(state) < states);
                    let cell = Point::new(i64::from(x) - 3, i64::from(y) - 1);
                    assert!(scale > 0 || state == pattern.state(&cell));
                }
            }
        }
    }

    #[test]
    fn a_pixel_shows_the_mean_age_the_commonest_state_or_what_lives_among_marks() {
        let shown = |name: &str, scale: u32, few: u8, many: u8| {
            let (_, pattern) = square(|x, y| if x % 4 == 0 && y % 2 == 0 { few } else { many });
            let view = Viewport { x: 0.into(), y: 0.into(), scale, width: 1, height: 1 };
            let mut frame = Vec::new();
            view.draw_in(&rule(name), &pattern, &mut frame);
            frame[1]
        };
        for scale in 2..7 {
            assert_eq!(shown("23/3/20", scale, 1, 9), 8);
            assert_eq!(shown("WireWorld", scale, 1, 3), 3);
            assert_eq!(shown("LifeHistory", scale, 1, 2), 1);
            assert_eq!(shown("LifeHistory", scale, 4, 2), 2);
            assert_eq!(shown("LifeSuper", scale, 9, 10), 9);
        }
        assert_eq!(shown("LifeHistory", 40, 1, 2), 1);
        assert_eq!(shown("WireWorld", 40, 1, 3), 3);
    }
}
