//! When things happened in a soup that has been run: its end, and the coming of one object.
//!
//! Ash can be run backwards, since its objects repeat. The soup is run again beside that.

use boundless_studio::analysis::parts::{Cell, Extent, plus};

use crate::dissector::Dissector;
use crate::growth::Rhythm;
use crate::objects::Object;
use crate::pot::{Pot, STRIDE};
use crate::settle::Ending;
use crate::vessel::Vessel;

/// Where and when something first stands as it will for ever.
#[derive(Debug, PartialEq, Eq)]
pub struct Debut {
    /// Of the soup.
    pub generation: u64,
    /// The box round its cells then. A gun or a puffer has none.
    pub extent: Option<Extent>,
}

/// A soup, and how it ends.
pub struct Replay<'a> {
    pub pot: &'a mut Pot,
    pub vessel: &'a mut Vessel,
    pub dissector: &'a Dissector,
    pub soup: &'a [Cell],
    pub ending: &'a Ending,
}

impl Replay<'_> {
    /// The first generation at which the soup is nothing but its ash.
    pub fn lifespan(&mut self) -> u64 {
        let Ending { age, ash, populations, .. } = self.ending;
        let ash_population = |time: u64| -> usize {
            ash.iter().map(|(_, object)| object.at(time as i64 - *age as i64).0.len()).sum()
        };
        let is_ash = |cells: &[Cell], time: u64| {
            let mut objects =
                ash.iter().flat_map(|(place, object)| cells_at(*place, object, *age, time));
            cells.len() == ash_population(time)
                && objects.all(|cell| cells.binary_search(&cell).is_ok())
        };
        let differs =
            |time: &u64| populations[(time / STRIDE) as usize] as usize != ash_population(*time);
        let mut time =
            (0..=age / STRIDE).rev().map(|stride| stride * STRIDE).find(differs).unwrap_or(0);
        self.pot.fill(self.soup);
        (0..time / STRIDE).for_each(|_| self.pot.stir());
        let mut cells = self.pot.cells();
        self.vessel.fill(&cells, false);
        while time < *age && !is_ash(&cells, time) {
            self.vessel.advance(2);
            let later = self.vessel.cells();
            if is_ash(&later, time + 2) && is_ash(&self.dissector.step(&cells, time), time + 1) {
                return time + 1;
            }
            (cells, time) = (later, time + 2);
        }
        time
    }

    /// That of the first object with this code, if there is one.
    pub fn debut(&mut self, apgcode: &str) -> Option<Debut> {
        let Ending { ash, growths, populations, .. } = self.ending;
        if growths.iter().any(|code| code == apgcode) {
            let Rhythm { period, .. } = Rhythm::of(&populations[populations.len() / 2..])?;
            let is_unsteady = |run: &[u32]| run[0] + run[2 * period] != 2 * run[period];
            let strides = populations
                .windows(2 * period + 1)
                .rposition(is_unsteady)
                .map_or(0, |last| last + 1);
            return Some(Debut { generation: strides as u64 * STRIDE, extent: None });
        }
        let (place, object) = ash.iter().find(|(_, object)| object.apgcode == apgcode)?;
        let generation = self.undisturbed_from(*place, object);
        Some(Debut {
            generation,
            extent: Extent::of(cells_at(*place, object, self.ending.age, generation)),
        })
    }

    /// The generation from which an object is always whole, with no other cell touching it.
    fn undisturbed_from(&mut self, place: Cell, object: &Object) -> u64 {
        let (age, mask) = (self.ending.age, self.dissector.rule.neighbourhood().mask());
        let around =
            (0..9).filter(|bit| mask >> bit & 1 == 1).map(|bit| (bit % 3 - 1, bit / 3 - 1));
        let mut generation = 0;
        for (parity, start) in (0..).zip([self.soup, &self.dissector.step(self.soup, 0)]) {
            self.vessel.fill(start, parity == 1);
            for time in (parity..age).step_by(2) {
                let cells: Vec<Cell> = cells_at(place, object, age, time).collect();
                let mut near =
                    cells.iter().flat_map(|&cell| around.clone().map(move |way| plus(cell, way)));
                let is_whole = cells.iter().all(|&cell| self.vessel.is_alive(cell));
                if !is_whole
                    || near.any(|cell| {
                        self.vessel.is_alive(cell) && cells.binary_search(&cell).is_err()
                    })
                {
                    generation = generation.max(time + 1);
                }
                self.vessel.advance(2);
            }
        }
        generation
    }
}

/// The sorted cells at `time` of an object whose anchor is at `place` at `age`.
fn cells_at(place: Cell, object: &Object, age: u64, time: u64) -> impl Iterator<Item = Cell> {
    let (cells, shift) = object.at(time as i64 - age as i64);
    cells.iter().map(move |&cell| plus(cell, plus(place, shift)))
}
