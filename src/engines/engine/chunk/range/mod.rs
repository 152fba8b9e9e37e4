//! The kernel of long-range laws: the sum of each cell's neighbourhood, and what follows from it.

mod lanes;
mod plan;
mod tables;

use fearless_simd::prelude::*;

use self::lanes::{Lane, MOST_PARTS};
use self::tables::{Sums, Tables};
use super::STINT;
use super::map::RUN;
use super::visit::{Kernel, Layout, Sheet};
use crate::engine::kernel::Job;
use crate::engine::{Cpu, Halt};
use crate::rule::{LongRange, Shared};

/// With more intervals of birth and survival than this, each sum is looked up by itself.
const MOST_INTERVALS: usize = 64;

pub fn kernel(law: &Shared<LongRange>) -> Box<dyn Kernel> {
    let sums = law.possible_sums();
    match sums.end().abs_diff(*sums.start()) {
        ..=0xff => Box::new(Adder::<u8>::new(law)),
        0x100..=0xffff => Box::new(Adder::<u16>::new(law)),
        _ => Box::new(Adder::<u32>::new(law)),
    }
}

struct Adder<T> {
    law: Shared<LongRange>,
    tables: Tables<T>,
    /// What each state counts for, less the least of those, if the law weighs states.
    values: Option<Box<[u8; 256]>>,
    /// What is added to each sum by counting from that least value.
    excess: i32,
    /// The births and the survivals of even and of odd generations: each interval's first sum, and
    /// how many more it has.
    intervals: [[Vec<(T, T)>; 2]; 2],
}

impl<T: Lane> Adder<T> {
    fn new(law: &Shared<LongRange>) -> Self {
        let (mut values, mut excess, range) = (None, 0, law.range() as i32);
        if law.weighs_states() {
            let least = (0..=u8::MAX).map(|state| law.value(state)).min().unwrap_or(0);
            let row = |dy| (-range..=range).map(|dx| law.weight(dx, dy)).sum::<i32>();
            values = Some(Box::new(std::array::from_fn(|i| (law.value(i as u8) - least) as u8)));
            excess = (-range..=range).map(row).sum::<i32>().wrapping_mul(-least);
        }
        let intervals = [false, true].map(|odd| {
            [law.births(odd), law.survivals(odd)].map(|sums| {
                let ends = sums.intervals().iter().map(|sums| (*sums.start(), *sums.end()));
                ends.map(|(first, last)| {
                    (T::wrap(first.wrapping_add(excess)), T::wrap(last.wrapping_sub(first)))
                })
                .collect()
            })
        });
        Self { law: law.clone(), tables: Tables::new(law), values, excess, intervals }
    }

    /// The next states of a run of `cells` with these sums.
    #[inline(always)]
    fn decide<S: Simd>(&self, simd: S, odd: bool, cells: &[u8], sums: &Sums<T, S>) -> [u8; RUN] {
        let (mut run, intervals) = ([0; RUN], &self.intervals[usize::from(odd)]);
        let (zero, one) = (S::u8s::splat(simd, 0), S::u8s::splat(simd, 1));
        let beyond = S::u8s::splat(simd, self.law.states() as u8);
        for i in 0..RUN / S::u8s::LEN {
            let mut favoured = [zero; 2];
            for (favoured, intervals) in favoured.iter_mut().zip(intervals) {
                let mut found = [T::splat(simd, T::default()); MOST_PARTS];
                for &(first, more) in intervals {
                    for part in 0..T::PARTS {
                        let is_in = (sums[i * T::PARTS + part] - first).simd_le(more);
                        found[part] = is_in.select(T::splat(simd, T::wrap(1)), found[part]);
                    }
                }
                *favoured = T::narrow::<S>(found);
            }
            let (cell, [born, stays]) = (u8::load(simd, cells, i), favoured);
            // A cell moves on to the next state, unless it is in state 0 or 1 and is to stay so.
            let stays = cell.simd_eq(one).select(stays, zero);
            let next = cell.simd_eq(zero).select(born, cell + one - stays);
            u8::store::<S>(next.simd_eq(beyond).select(zero, next), &mut run, i);
        }
        run
    }

    /// As [`Self::decide`], a cell at a time.
    #[inline(never)]
    fn look_up(&self, odd: bool, cells: &[u8], sums: &[T; RUN]) -> [u8; RUN] {
        let (least, bits) = (*self.law.possible_sums().start(), T::wrap(-1).into());
        std::array::from_fn(|i| {
            let above = sums[i].into().wrapping_sub(least.wrapping_add(self.excess) as u32) & bits;
            self.law.after(odd, cells[i], least.wrapping_add_unsigned(above))
        })
    }
}

impl<T: Lane> Kernel for Adder<T> {
    fn layout(&self) -> Layout {
        // Where only state 1 counts, it is the one state that is odd when 2 stands for the higher.
        let (most, mask) = if self.values.is_some() { (u8::MAX, u8::MAX) } else { (2, 1) };
        Layout { side: self.tables.side, margin: self.tables.margin, most, mask }
    }

    fn memory_bytes(&self) -> usize {
        self.tables.memory_bytes()
    }

    fn allocate(&mut self) -> Result<(), Halt> {
        self.tables.allocate()
    }

    fn advance(&mut self, cpu: &Cpu, sheet: &mut Sheet) -> usize {
        cpu.run(Stint { adder: self, sheet })
    }
}

struct Stint<'a, 'b, T> {
    adder: &'a mut Adder<T>,
    sheet: &'a mut Sheet<'b>,
}

impl<T: Lane> Job for Stint<'_, '_, T> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> usize {
        let Self { adder, sheet: Sheet { window, cells, next, visit, odd } } = self;
        let width = visit.runs * RUN + 2 * adder.tables.margin;
        let intervals: usize = adder.intervals[usize::from(*odd)].iter().map(Vec::len).sum();
        let row_effort = width * adder.tables.effort() / 16;
        let run_effort =
            64 + (adder.tables.count + 2 * intervals.min(MOST_INTERVALS)) * 2 * T::PARTS;
        let mut effort = 0;
        while !visit.is_done() && effort < STINT {
            if visit.taken < adder.tables.needed(visit.row, visit.rows) {
                if let Some(values) = &adder.values {
                    let row = &mut window.cells[visit.taken * window.stride..][..width];
                    row.iter_mut().for_each(|cell| *cell = values[usize::from(*cell)]);
                }
                adder.tables.take(simd, window, visit.taken, width);
                (visit.taken, effort) = (visit.taken + 1, effort + row_effort);
                continue;
            }
            let points_up = visit.points_up ^ (visit.row % 2 == 1);
            let sums = adder.tables.sums(simd, visit.run, visit.row, points_up);
            let cells = &cells[visit.index()..][..RUN];
            let run = if intervals <= MOST_INTERVALS {
                adder.decide(simd, *odd, cells, &sums)
            } else {
                let mut each = [T::default(); RUN];
                for i in 0..RUN / T::lanes::<S>() {
                    T::store::<S>(sums[i], &mut each, i);
                }
                adder.look_up(*odd, cells, &each)
            };
            visit.write(simd, &run, next);
            effort += run_effort;
        }
        effort
    }
}
