//! The figures of a pattern that repeats as a whole, as LifeWiki defines them.
//!
//! One period is kept as patterns and compared a plane at a time, so the cost follows the distinct
//! nodes and not the cells. A cell changes when its state does, whatever the number of states.

use num_bigint::BigUint;

use super::cells::{self, Cell};
use super::census::watchers;
use super::lab::Lab;
use crate::edit::{Clip, Transform};
use crate::pattern::{Node, Op, Pattern, Plane, Point};
use crate::rule::Rule;
use crate::states;

const LONGEST_PERIOD: u64 = 1 << 16;
/// The most nodes in all phases together.
const MOST_NODES: usize = 1 << 20;
/// The range of rules is worked out cell by cell, for up to this many in all phases together.
const MOST_CELLS: f64 = 4e6;

/// Each is `None` where it does not apply, or would cost too much.
#[derive(Clone, Debug, Default)]
pub struct Vitals {
    /// The cells that change in a generation, on average.
    pub heat: Option<f64>,
    /// The heat for each cell of the rotor and the stator.
    pub temperature: Option<f64>,
    /// The rotor's share of those cells.
    pub volatility: Option<f64>,
    /// The share of them that changes with the full period.
    pub strict_volatility: Option<f64>,
    /// The generations until it is the same again, if it may be turned or flipped.
    pub modulus: Option<u64>,
    /// The cells that change.
    pub rotor: Option<BigUint>,
    /// The live cells that never do.
    pub stator: Option<BigUint>,
    /// In any phase.
    pub min_population: Option<BigUint>,
    /// In any phase.
    pub max_population: Option<BigUint>,
    /// The isotropic rules with the fewest and the most conditions in which it does just the same.
    pub rules: Option<[String; 2]>,
    /// The cells of each period, the shortest first, in a pattern that stays in place.
    pub periods: Vec<(u64, Plane)>,
}

/// Measures the lab's pattern, which moves by `shift` in each `period`.
pub async fn measure(lab: &Lab, period: u64, shift: Cell) -> Option<Vitals> {
    let phases = phases(lab, period).await?;
    let populations = || phases.iter().map(Pattern::population);
    let mut changes = 0.0;
    for pair in phases.windows(2) {
        changes += pair[0].combine(&pair[1], Op::Xor).await.weight();
        lab.spend(64).await;
    }
    let heat = changes / period as f64;
    let mut vitals = Vitals {
        heat: Some(heat),
        modulus: modulus(&phases, &lab.rule).await,
        min_population: populations().min(),
        max_population: populations().max(),
        rules: rules(lab, &phases[1..]).await,
        ..Vitals::default()
    };
    if shift == (0, 0) {
        let periods = periods(lab, &phases[1..]).await;
        let count = |wanted: &dyn Fn(u64) -> bool| -> (BigUint, f64) {
            let planes = periods.iter().filter(|(own, _)| wanted(*own)).map(|(_, cells)| cells);
            planes.fold(Default::default(), |(exact, near), cells| {
                (exact + cells.population(), near + cells.root().weight())
            })
        };
        let (rotor, stator) = (count(&|own| own > 1), count(&|own| own == 1));
        let active = (rotor.1 + stator.1).max(1.0);
        vitals.temperature = Some(heat / active);
        vitals.volatility = Some(rotor.1 / active);
        vitals.strict_volatility = Some(count(&|own| own > 1 && own == period).1 / active);
        (vitals.rotor, vitals.stator, vitals.periods) = (Some(rotor.0), Some(stator.0), periods);
    }
    Some(vitals)
}

/// Every generation from the start to one period later, both included.
async fn phases(lab: &Lab, period: u64) -> Option<Vec<Pattern>> {
    let mut room = MOST_NODES.min(lab.memory_limit.get() / 2 / Node::BYTES);
    let mut phases = Vec::new();
    lab.load(&lab.start);
    for time in 0..=Some(period).filter(|&period| period <= LONGEST_PERIOD)? {
        lab.advance(time).await;
        let mut cells = lab.cells();
        if states::has_trails(&lab.rule) {
            cells = states::living(&cells, &lab.rule).clone().into();
        }
        room = room.checked_sub(cells.distinct_nodes(room + 1))?;
        phases.push(cells);
    }
    Some(phases)
}

/// The period's divisors, the least first.
fn divisors(period: usize) -> impl Iterator<Item = usize> {
    (1..=period).filter(move |&divisor| period.is_multiple_of(divisor))
}

/// A cell's period is the least divisor after which it never differs from itself.
async fn periods(lab: &Lab, phases: &[Pattern]) -> Vec<(u64, Plane)> {
    let mut unsorted = Plane::new();
    for phase in phases {
        unsorted = unsorted.combine(phase.live(), Op::Or).await;
        lab.spend(64).await;
    }
    let mut periods = Vec::new();
    for divisor in divisors(phases.len()) {
        let mut differing = Plane::new();
        for (phase, later) in phases.iter().zip(&phases[divisor..]) {
            let difference = phase.combine(later, Op::Xor).await;
            differing = differing.combine(difference.live(), Op::Or).await;
            lab.spend(64).await;
        }
        let own = unsorted.combine(&differing, Op::AndNot).await;
        unsorted = unsorted.combine(&differing, Op::And).await;
        if !own.is_empty() {
            periods.push((divisor as u64, own.translate(&lab.origin).await));
        }
    }
    periods
}

async fn modulus(phases: &[Pattern], rule: &Rule) -> Option<u64> {
    let period = phases.len() - 1;
    let shape =
        async |cells: &Pattern| Some(Clip::tight(cells.clone())?.at(&Point::default()).await);
    let alike = |&time: &usize| time < period && phases[time].weight() == phases[0].weight();
    for time in divisors(period).filter(alike) {
        let wanted = shape(&phases[time]).await?;
        let mut image = Clip::tight(phases[0].clone())?;
        // Six turns go right round on any lattice, and a flip leads to the other six.
        for step in 0..12 {
            let turn = if step == 6 { Transform::FlipX } else { Transform::Clockwise };
            image = image.transformed(turn, rule).await.ok()?;
            if shape(&image.cells).await? == wanted {
                return Some(time as u64);
            }
        }
    }
    Some(period as u64)
}

async fn rules(lab: &Lab, phases: &[Pattern]) -> Option<[String; 2]> {
    let binary = lab.rule.binary().filter(|_| lab.rule.is_binary() && lab.rule.grid().is_none())?;
    if phases.iter().map(Pattern::weight).sum::<f64>() > MOST_CELLS {
        return None;
    }
    let mut is_met = [false; 512];
    is_met[0] = true;
    for phase in phases {
        let cells = cells::list(lab, phase).await?;
        let mut blocks = rustc_hash::FxHashMap::<Cell, u16>::default();
        for cell in cells {
            watchers(cell)
                .for_each(|(watcher, bit)| *blocks.entry(watcher).or_default() |= 1 << bit);
            lab.spend(4).await;
        }
        blocks.values().for_each(|&block| is_met[usize::from(block)] = true);
    }
    Some(binary.range(&is_met)?.map(|rule| rule.to_string()))
}
