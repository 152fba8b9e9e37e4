//! Processors for which no code is made.

use std::convert::Infallible;

use crate::engine::kernel::circuit::program::Program;
use crate::engine::kernel::{Cpu, Stored};

pub struct Compiled {
    never: Infallible,
    pub cost: usize,
}

impl Compiled {
    pub fn suits(_: &Cpu) -> bool {
        false
    }

    pub fn new(_: &Program, _: &Cpu) -> Option<Self> {
        None
    }

    pub fn step(&self, _: &mut [Stored]) {
        match self.never {}
    }
}
