//! Makes up rules, and keeps the first in which soups neither die, freeze nor explode.

use std::fmt::Write;

use super::dish::Dish;
use crate::edit::{Soup, split_mix};
use crate::pattern::Rect;
use crate::problem::Problem;
use crate::rule::Rule;

/// A rule must pass with this many soups.
const SOUPS: usize = 2;
/// The side of a soup, in a rule of range 1.
const SIDE: u32 = 40;
/// A soup is looked at after these generations. It must still be lively after all but the last.
const LOOKS: [u32; 4] = [16, 48, 120, 300];
/// Hensel's letters for the shapes of each number of neighbours.
const LETTERS: [&str; 9] =
    ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce", ""];

/// The families that a rule can be drawn from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    /// Only the number of neighbours counts.
    Totalistic,
    /// Their shape counts too.
    Isotropic,
    /// Totalistic, among six neighbours.
    Hexagonal,
    /// Cells fade as they die.
    Generations,
    /// Larger than Life.
    Range,
}

/// A rule of this kind that is worth a look. The same seed always gives the same one.
pub async fn random_rule(kind: RuleKind, seed: u64) -> Result<Rule, Problem> {
    let mut dice = Dice(seed);
    'rules: loop {
        let rule = Rule::parse(&dice.rule(kind))?;
        for _ in 0..SOUPS {
            if !is_lively(&rule, split_mix(&mut dice.0)).await? {
                continue 'rules;
            }
        }
        return Ok(rule);
    }
}

async fn is_lively(rule: &Rule, seed: u64) -> Result<bool, Problem> {
    let side = SIDE + 12 * (rule.range() - 1);
    let soup = Soup { density: 0.45, seed }.fill(&Rect::new(0, 0, side, side)).await?.cells;
    let first = soup.weight();
    let mut dish = Dish::new(soup, rule);
    for age in LOOKS {
        let cells = dish.run_to(age).await?;
        let share = cells.weight() / first;
        if age == LOOKS[LOOKS.len() - 1] {
            return Ok(share > 0.0 && share <= 6.0);
        }
        // What spreads both ways at nearly the speed of light would soon leave the dish.
        let widest = side + age * rule.range() * 3 / 2;
        let races = cells.bounds().is_some_and(|at| at.width.max(at.height) > widest.into());
        // Twelve generations bring most small oscillators round.
        if races || !(0.08..=3.0).contains(&share) || dish.run_to(age + 12).await? == cells {
            break;
        }
    }
    Ok(false)
}

struct Dice(u64);

impl Dice {
    /// A number from `least` to `most`.
    fn roll(&mut self, least: u32, most: u32) -> u32 {
        least + (split_mix(&mut self.0) % u64::from(most - least + 1)) as u32
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.roll(1, 100) <= percent
    }

    /// Each count from `least` to `most`, with this chance.
    fn counts(&mut self, least: u32, most: u32, percent: u32) -> String {
        (least..=most).filter(|_| self.chance(percent)).map(|count| count.to_string()).collect()
    }

    /// The shapes of the `usual` counts with a few taken out, and a few others from `least` up.
    fn shapes(&mut self, least: usize, usual: &[usize]) -> String {
        let mut text = String::new();
        for (count, letters) in LETTERS.iter().enumerate().skip(least) {
            let percent = if usual.contains(&count) { 85 } else { 15 };
            let chosen: String = letters.chars().filter(|_| self.chance(percent)).collect();
            if !chosen.is_empty() {
                _ = write!(text, "{count}{chosen}");
            }
        }
        text
    }

    /// Births by fewer neighbours than these fill the plane, and with only more nothing can spread.
    fn rule(&mut self, kind: RuleKind) -> String {
        match kind {
            RuleKind::Totalistic => {
                format!("B3{}/S{}", self.counts(4, 8, 35), self.counts(0, 8, 40))
            }
            RuleKind::Isotropic => {
                format!("B{}/S{}", self.shapes(2, &[3]), self.shapes(1, &[2, 3]))
            }
            RuleKind::Hexagonal => {
                format!("B2{}/S{}H", self.counts(3, 6, 35), self.counts(0, 6, 35))
            }
            RuleKind::Generations => {
                let (survival, birth) = (self.counts(0, 8, 45), self.counts(4, 8, 35));
                format!("{survival}/3{birth}/{}", self.roll(3, 12))
            }
            RuleKind::Range => {
                let range = self.roll(2, 6);
                let cells = (2 * range + 1).pow(2);
                let mut share = |least, most| cells * self.roll(least, most) / 100;
                let (born, stays) = (share(22, 34), share(20, 34));
                let (last_born, last_stays) = (born + share(4, 16), stays + share(10, 26));
                format!("R{range},C0,M1,S{stays}..{last_stays},B{born}..{last_born},NM")
            }
        }
    }
}
