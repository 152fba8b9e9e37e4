//! How a rule's states are shown: their colours, names and icons.
//!
//! A rule file's own sections are laid over the defaults. A line in them that makes no sense is
//! ignored, since a look should never keep a rule from running.

mod builtin;
mod defaults;
mod icons;

pub use icons::{IconSet, IconShape, Icons};

use super::file::{Heading, RuleFile};
use super::{Law, Rule, excerpt};

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// How a rule's states are shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Look {
    /// One for each state. The defaults suit a dark background.
    pub colours: Vec<Rgb>,
    /// Where the colours of the states other than 0 come from.
    pub colouring: Colouring,
    /// Whether a rule file chose the colour of state 0.
    pub has_own_background: bool,
    /// One for each state.
    pub names: Vec<StateName>,
    /// What is drawn in a large cell.
    pub icons: Icons,
}

/// Where colours come from, and so how freely a theme may change them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colouring {
    /// A rule file chose them.
    File,
    /// They are defaults whose hues tell the states apart, or have a meaning by convention.
    Distinct,
    /// They are a default that fades from state 1 to the last. A theme may use its own.
    Gradient,
}

/// A state's name, which is empty if it has none. A file's name is the same in both languages.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StateName {
    /// In English.
    pub english: String,
    /// In Chinese.
    pub chinese: String,
}

#[doc(hidden)]
impl Rule {
    /// How its states are shown. This is worked out afresh at each call.
    pub fn look(&self) -> Look {
        let mut look = defaults::look(self);
        if let Law::Tree(tree) = &self.law
            && let Some(file) = tree.file()
        {
            look.read_colours(file);
            look.read_names(file);
            if let Some(icons) = icons::read(file, look.colours.len() - 1) {
                look.icons = icons;
            }
        }
        look
    }
}

impl Look {
    /// A line has a state and its colour, or the two ends of a gradient over all states but 0.
    fn read_colours(&mut self, file: &RuleFile) {
        for (_, line) in file.lines(Heading::Colours) {
            let line = line.split('#').next().unwrap_or(line);
            let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
            let numbers: Vec<u8> = words.take(6).map_while(|word| word.parse().ok()).collect();
            match numbers[..] {
                [r, g, b, to_r, to_g, to_b] => {
                    let live = gradient(&[[r, g, b], [to_r, to_g, to_b]], self.colours.len() - 1);
                    self.colours.splice(1.., live);
                    self.colouring = Colouring::File;
                }
                [0, r, g, b, ..] => (self.colours[0], self.has_own_background) = ([r, g, b], true),
                [state, r, g, b, ..] if usize::from(state) < self.colours.len() => {
                    self.colours[usize::from(state)] = [r, g, b];
                    self.colouring = Colouring::File;
                }
                _ => {}
            }
        }
    }

    fn read_names(&mut self, file: &RuleFile) {
        for (_, line) in file.lines(Heading::Names) {
            if let Some((state, words)) = line.trim().split_once([' ', '\t'])
                && let Some(name) =
                    state.parse().ok().and_then(|state: usize| self.names.get_mut(state))
            {
                *name = StateName { english: excerpt(words), chinese: excerpt(words) };
            }
        }
    }
}

/// `count` colours that pass evenly through two or more stops.
fn gradient(stops: &[Rgb], count: usize) -> Vec<Rgb> {
    let span = (count - 1).max(1);
    let colour = |place: usize| {
        let along = place * (stops.len() - 1);
        let stop = (along / span).min(stops.len() - 2);
        let part = along - stop * span;
        let mix = |from: u8, to: u8| usize::from(from) * (span - part) + usize::from(to) * part;
        [0, 1, 2].map(|channel| (mix(stops[stop][channel], stops[stop + 1][channel]) / span) as u8)
    };
    (0..count).map(colour).collect()
}
