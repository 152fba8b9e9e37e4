//! The kernel of long-range laws: the sum of each cell's neighbourhood, and what follows from it.
//!
//! The window goes into [tables] of running totals. Then each strip of cells has its [sums] added up
//! from those, and its [fates] decided, and is written.

mod fates;
mod lanes;
mod plan;
mod sums;
mod tables;

use self::fates::{Decide, Fates};
use self::lanes::Lane;
use self::sums::{Add, Formula};
use self::tables::{Tables, Take};
use super::STINT;
use super::map::RUN;
use super::visit::{Kernel, Layout, STRIP, Sheet};
use crate::engine::{Cpu, Halt};
use crate::rule::{Grid, LongRange, Shared};

pub fn kernel(law: &Shared<LongRange>, grid: Option<Grid>) -> Box<dyn Kernel> {
    let sums = law.possible_sums();
    match sums.end().abs_diff(*sums.start()) {
        ..=0xff => Box::new(Adder::<u8>::new(law, grid)),
        0x100..=0xffff => Box::new(Adder::<u16>::new(law, grid)),
        _ => Box::new(Adder::<u32>::new(law, grid)),
    }
}

struct Adder<T> {
    /// What each state counts for, less the least of those, if the law weighs states.
    values: Option<[u8; 256]>,
    tables: Tables<T>,
    formulas: Vec<Formula<T>>,
    fates: Fates<T>,
    sums: [[T; RUN]; STRIP],
    /// The effort of a run of cells, and the most rows in a strip, which is a power of two.
    effort: usize,
    rows: usize,
}

impl<T: Lane> Adder<T> {
    fn new(law: &Shared<LongRange>, grid: Option<Grid>) -> Self {
        let (mut values, mut excess, range) = (None, 0, law.range() as i32);
        if law.weighs_states() {
            let least = (0..=u8::MAX).map(|state| law.value(state)).min().unwrap_or(0);
            let row = |dy| (-range..=range).map(|dx| law.weight(dx, dy)).sum::<i32>();
            values = Some(std::array::from_fn(|state| (law.value(state as u8) - least) as u8));
            excess = (-range..=range).map(row).sum::<i32>().wrapping_mul(-least);
        }
        let ((tables, formulas), fates) = (Tables::new(law, grid), Fates::new(law, excess));
        let terms: usize = formulas.iter().map(|formula| formula.count).sum();
        let effort = 40 + 4 * T::PARTS * terms + fates.effort();
        let rows = 1 << (STINT / effort).clamp(1, STRIP).ilog2();
        Self { values, tables, formulas, fates, sums: [[T::default(); RUN]; STRIP], effort, rows }
    }

    /// Takes in rows of the window, up to the one before `end`, and tells the effort.
    fn take(&mut self, cpu: &Cpu, Sheet { window, visit, .. }: &mut Sheet, end: usize) -> usize {
        let (rows, width) = (visit.taken..end, visit.columns + 2 * self.tables.margin);
        if let Some(values) = &self.values {
            for y in rows.clone() {
                let row = &mut window.cells[y * window.stride..][..width];
                row.iter_mut().for_each(|cell| *cell = values[usize::from(*cell)]);
            }
        }
        let effort = rows.len() * self.tables.effort(width);
        cpu.run(Take { tables: &mut self.tables, window, rows, width });
        visit.taken = end;
        effort
    }

    /// Computes the next strip, of so many rows, and tells the effort.
    fn compute(&mut self, cpu: &Cpu, sheet: &mut Sheet, rows: usize) -> usize {
        let (tables, visit) = (&self.tables, &*sheet.visit);
        let (entries, sums) = (tables.at(visit.column, visit.row), &mut self.sums[..rows]);
        let points_up = [None, Some(visit.points_up ^ (visit.row % 2 == 1))];
        for (formula, points_up) in self.formulas.iter().zip(points_up) {
            cpu.run(Add { formula, entries, stride: tables.stride, sums, points_up });
        }
        let (cells, fates) = (&sheet.cells[visit.index()..], &mut sheet.strip[..rows]);
        self.fates.decide(cpu, sheet.odd, Decide { cells, side: tables.side, sums, fates });
        sheet.write(cpu, rows);
        rows * self.effort
    }
}

impl<T: Lane> Kernel for Adder<T> {
    fn layout(&self) -> Layout {
        // Where only state 1 counts, it is the one state that is odd when 2 stands for the higher.
        let (most, mask) = if self.values.is_some() { (u8::MAX, u8::MAX) } else { (2, 1) };
        Layout { side: self.tables.side, margin: self.tables.margin, most, mask }
    }

    fn memory_bytes(&self) -> usize {
        let terms: usize = self.formulas.iter().map(|formula| formula.count).sum();
        self.tables.memory_bytes() + terms * size_of::<u32>()
    }

    fn allocate(&mut self) -> Result<(), Halt> {
        self.tables.allocate()
    }

    fn advance(&mut self, cpu: &Cpu, sheet: &mut Sheet) -> usize {
        let mut effort = 0;
        while !sheet.visit.is_done() && effort < STINT {
            let visit = &*sheet.visit;
            let rows = self.rows.min(visit.rows - visit.row);
            let needed = self.tables.needed(visit.row + rows).min(visit.taken + 2 * STRIP);
            effort += match visit.taken < needed {
                true => self.take(cpu, sheet, needed),
                false => self.compute(cpu, sheet, rows),
            };
        }
        effort
    }
}
