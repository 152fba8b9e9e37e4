//! The colours of a picture, by index: the background, the grid lines, and then shades of each
//! state's colour, for pixels that stand for many cells. Icons bring colours of their own in place of
//! those. The last index is left for the pixels of a GIF that stay as they were.

use super::icons::Sprites;
use super::options::Options;
use crate::rule::{Colouring, Rgb, Rule};

pub(super) const BACKGROUND: u8 = 0;
pub(super) const LINE: u8 = 1;
pub(super) const FIRST_INK: usize = 2;
/// What is left of 256 indices.
pub(super) const MOST_INKS: usize = 253;
/// With these, two states need 16 indices.
const MOST_SHADES: usize = 13;
/// Cells smaller than this many pixels have no lines between them.
const SMALLEST_LINED: u32 = 5;
/// A colour brighter than this is lost on a light background.
const PALE: u32 = 190;

pub(super) struct Palette {
    /// The colour of each state. That of state 0 is the background.
    pub states: Vec<Rgb>,
    /// The colour of the lines between cells, if there are any.
    pub line: Option<Rgb>,
    /// Only if cells are large enough for them.
    pub icons: Option<Sprites>,
    /// How many colours the states above 0 share. Only past 254 states do two have the same.
    inks: usize,
    shades: usize,
}

impl Palette {
    /// For cells that are `side` pixels wide.
    pub fn new(rule: &Rule, options: &Options, side: u32) -> Self {
        let (background, cell) = (rgb(options.colours.background), rgb(options.colours.cell));
        let count = usize::from(rule.states());
        let states = match &options.palette {
            _ if count == 2 && rule.file().is_none() => vec![background, cell],
            Some(given) if given.len() == count => given.clone(),
            _ => own_colours(rule, background, cell),
        };
        // The lines that were asked for suit only the background that was asked for.
        let contrast = [if is_light(states[0]) { 0 } else { 255 }; 3];
        let line =
            |asked| if states[0] == background { rgb(asked) } else { mix(contrast, states[0], 8) };
        let line = options.colours.grid.filter(|_| side >= SMALLEST_LINED).map(line);
        let inks = (count - 1).min(MOST_INKS);
        let icons = Sprites::new(rule, &states, side as usize - usize::from(line.is_some()));
        Self { line, icons, inks, shades: (MOST_INKS / inks).min(MOST_SHADES), states }
    }

    /// The bits of an index.
    pub fn depth(&self) -> u8 {
        if self.inks == 1 && self.icons.is_none() { 4 } else { 8 }
    }

    /// The index that no cell has.
    pub fn unchanged(&self) -> u8 {
        u8::MAX >> (8 - self.depth())
    }

    /// The index of a pixel of a frame.
    pub fn index(&self, (density, state): (u8, u8)) -> u8 {
        if density == 0 {
            return BACKGROUND;
        }
        let ink = usize::from(state.max(1) - 1) * self.inks / (self.states.len() - 1);
        // Even dense patterns seldom fill more than a third of a block.
        let strength = usize::from(density / 6).min(MOST_SHADES - 1);
        (FIRST_INK + ink * self.shades + strength * (self.shades - 1) / (MOST_SHADES - 1)) as u8
    }

    /// The red, green and blue of each index.
    pub fn bytes(&self) -> Vec<u8> {
        let background = self.states[0];
        let mut all = vec![background, self.line.unwrap_or(background)];
        match &self.icons {
            Some(icons) => all.extend(&icons.inks),
            None => all.extend((0..self.inks).flat_map(|ink| self.shades_of(ink))),
        }
        all.resize(1 << self.depth(), background);
        all.concat()
    }

    /// The faintest is still strong, so that a lone glider can be seen from far away.
    fn shades_of(&self, ink: usize) -> impl Iterator<Item = Rgb> {
        let colour = self.states[1 + (ink * (self.states.len() - 1)).div_ceil(self.inks)];
        (0..self.shades).map(move |shade| {
            let share = (50 * shade).checked_div(self.shades - 1).map_or(100, |more| 50 + more);
            mix(colour, self.states[0], share as u32)
        })
    }
}

/// The rule's colours. Unless its file chose a background too, they are made to suit this one.
fn own_colours(rule: &Rule, background: Rgb, cell: Rgb) -> Vec<Rgb> {
    let look = rule.look();
    let (mut colours, is_chosen) = (look.colours, look.colouring == Colouring::File);
    if look.has_own_background {
        return colours;
    } else if colours.len() == 2 && !is_chosen {
        return vec![background, cell];
    } else if is_light(background) {
        for colour in &mut colours {
            *colour = if is_chosen {
                visible_on(background, *colour)
            } else {
                for_light_background(*colour)
            };
        }
    }
    colours[0] = background;
    colours
}

/// A colour that a rule file chose, which changes only if it would be lost.
pub(super) fn visible_on(background: Rgb, colour: Rgb) -> Rgb {
    let is_lost = is_light(background) && brightness(colour) > PALE;
    if is_lost { for_light_background(colour) } else { colour }
}

/// The same hue, as far from white as it was from black, and not pale.
fn for_light_background(colour: Rgb) -> Rgb {
    let [r, g, b] = colour.map(i32::from);
    let lift = 255 - r.max(g).max(b) - r.min(g).min(b);
    let mirrored = [r, g, b].map(|channel| (channel + lift) as u8);
    mix(mirrored, [0; 3], 100 * PALE / brightness(mirrored).max(PALE))
}

fn brightness([r, g, b]: Rgb) -> u32 {
    (30 * u32::from(r) + 59 * u32::from(g) + 11 * u32::from(b)) / 100
}

fn is_light(colour: Rgb) -> bool {
    brightness(colour) >= 128
}

pub(super) fn mix(colour: Rgb, other: Rgb, percent: u32) -> Rgb {
    let channel = |i: usize| u32::from(colour[i]) * percent + u32::from(other[i]) * (100 - percent);
    [0, 1, 2].map(|i| (channel(i) / 100) as u8)
}

fn rgb(colour: u32) -> Rgb {
    let [_, channels @ ..] = colour.to_be_bytes();
    channels
}
