//! The families of rules, and what can be asked of a rule whatever its family.

use std::fmt;

use super::{
    Binary, Generations, LongRange, Marked, Marks, Neighbourhood, Rule, Shared, Transitions, Tree,
    excerpt,
};
use crate::STATES;
use crate::problem::{Code, Problem};

/// What becomes of a cell: a rule without its grid. Without the feature `states`, only `Binary` has
/// values. In every law, a cell in state 0 among others in state 0 stays so.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Law {
    /// Two states, and a range of 1.
    Binary(Binary),
    /// Cells that die fade through further states.
    Generations(Generations),
    /// History, Super or Investigator.
    Marked(Marked),
    /// Larger than Life or HROT.
    Range(Shared<LongRange>),
    /// A rule file's table or tree, or a built-in one.
    Tree(Shared<Tree>),
}

/// The shape in which cells are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lattice {
    /// Squares.
    Square,
    /// Hexagons. Each row lies half a cell to the left of the one above.
    Hexagonal,
    /// Triangles, which point up and down by turns: see [`Rule::points_up`].
    Triangular,
}

/// What the engines, the readers and the page need, which is no part of the stable interface.
#[doc(hidden)]
impl Rule {
    /// The rule's family, with its details.
    #[inline]
    pub fn law(&self) -> &Law {
        &self.law
    }

    /// Whether it has two states and is one table of the 512 neighbourhoods.
    #[inline]
    pub fn is_binary(&self) -> bool {
        !STATES || matches!(self.law, Law::Binary(_))
    }

    /// The number of states, from 2 to 256.
    #[inline]
    pub fn states(&self) -> u16 {
        match &self.law {
            Law::Binary(_) => 2,
            Law::Generations(law) => law.states(),
            Law::Marked(law) => law.marks().states(),
            Law::Range(law) => law.states(),
            Law::Tree(law) => law.states(),
        }
    }

    /// How many cells away, along either axis, the farthest neighbour may be.
    #[inline]
    pub fn range(&self) -> u32 {
        if let Law::Range(law) = &self.law { law.range() } else { 1 }
    }

    /// The two-state rule that governs the live cells, in the families that have one.
    #[inline]
    pub fn binary(&self) -> Option<&Binary> {
        match &self.law {
            Law::Binary(law) => Some(law),
            Law::Generations(law) => Some(law.binary()),
            Law::Marked(law) => Some(law.binary()),
            Law::Range(_) | Law::Tree(_) => None,
        }
    }

    /// The table of [`Self::binary`] for a generation of this parity, with B0 emulated. Where there
    /// is none, every cell dies.
    pub fn transitions(&self, odd_generation: bool) -> Transitions {
        self.binary().map_or(Transitions::DEATH, |binary| binary.transitions(odd_generation))
    }

    /// Whether even and odd generations are treated differently: B0 with a flashing background.
    pub fn alternates(&self) -> bool {
        match &self.law {
            Law::Binary(law) => law.alternates(),
            Law::Range(law) => law.alternates(),
            _ => false,
        }
    }

    /// Which of the eight nearest cells may count.
    pub fn neighbourhood(&self) -> Neighbourhood {
        match &self.law {
            Law::Tree(law) => law.neighbourhood(),
            _ => self.binary().map_or(Neighbourhood::Moore, Binary::neighbourhood),
        }
    }

    /// The shape in which its cells are drawn.
    pub fn lattice(&self) -> Lattice {
        match &self.law {
            Law::Range(law) => law.lattice(),
            Law::Tree(law) => law.lattice(),
            _ if self.neighbourhood() == Neighbourhood::Hexagonal => Lattice::Hexagonal,
            _ => Lattice::Square,
        }
    }

    /// Whether a cell is a triangle that points up, and so has its neighbourhood upside down. The
    /// origin points down, or on a bounded grid the top left cell does.
    #[inline]
    pub fn points_up(&self, x: i64, y: i64) -> bool {
        let corner = self.grid.map_or(0, |grid| i64::from(grid.width() / 2 + grid.height() / 2));
        self.lattice() == Lattice::Triangular && (x ^ y ^ corner) & 1 == 1
    }

    /// Which marks its cells carry, if any.
    #[inline]
    pub fn marks(&self) -> Option<Marks> {
        if let Law::Marked(law) = &self.law { Some(law.marks()) } else { None }
    }

    /// The same two-state rule and grid, with these marks.
    pub fn with_marks(&self, marks: Marks) -> Result<Self, Problem> {
        if !STATES {
            return Err(Code::NEEDS_STATES.into());
        }
        let marked = match self.without_marks().law {
            Law::Binary(binary) => Marked::new(binary, marks),
            _ => None,
        };
        let law = marked.ok_or_else(|| Code::NO_MARKS.with("rule", excerpt(&self.to_string())))?;
        Ok(Self { law: Law::Marked(law), grid: self.grid })
    }

    /// The two-state rule under the marks, on the same grid. Any other rule stays as it is.
    pub fn without_marks(&self) -> Self {
        match &self.law {
            Law::Marked(law) => Self { law: Law::Binary(*law.binary()), grid: self.grid },
            _ => self.clone(),
        }
    }

    /// A tree with two states as the table of 512 that does the same. Any other rule stays as it is.
    pub fn without_file(&self) -> Self {
        let Law::Tree(tree) = &self.law else { return self.clone() };
        if tree.states() > 2 {
            return self.clone();
        }
        let table = Transitions::from_fn(|block| {
            tree.next(|dx, dy| u8::from(block >> (4 - 3 * dy - dx) & 1 == 1)) == 1
        });
        Self { law: Law::Binary(Binary::planar(table, tree.neighbourhood())), grid: self.grid }
    }

    /// The text of the rule file that it came from, which must travel with its spelling. With that
    /// text alone in a [`Rulebook`](super::Rulebook), the spelling gives the same rule and look.
    pub fn file(&self) -> Option<&str> {
        if let Law::Tree(law) = &self.law { law.file().map(|file| file.text()) } else { None }
    }

    /// The rule file that Golly needs to run it: [`Self::file`], or one written for a turmite.
    pub fn file_for_golly(&self) -> Option<String> {
        let Law::Tree(law) = &self.law else { return None };
        law.turmite_file().or_else(|| self.file().map(String::from))
    }

    /// The next state of the cell at (x, y), given the state of the cell at each offset from it.
    ///
    /// This is the definition of every law, and is slow. The caller joins the edges of a grid.
    pub fn next(&self, odd_generation: bool, x: i64, y: i64, at: impl Fn(i64, i64) -> u8) -> u8 {
        let block = || std::array::from_fn(|place| at(place as i64 % 3 - 1, place as i64 / 3 - 1));
        match &self.law {
            Law::Binary(law) => {
                law.transitions(odd_generation).next(bits(&block(), |state| state != 0)).into()
            }
            Law::Generations(law) => law.next(&block()),
            Law::Marked(law) => law.next(&block()),
            Law::Range(law) => law.next(odd_generation, self.points_up(x, y), at),
            Law::Tree(law) => law.next(at),
        }
    }
}

/// The number of a 3×3 block in a table of [`Transitions`], from its states in reading order.
pub(super) fn bits(block: &[u8; 9], is_alive: impl Fn(u8) -> bool) -> u16 {
    block.iter().fold(0, |bits, &state| bits << 1 | u16::from(is_alive(state)))
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Binary(law) => law.fmt(f),
            Self::Generations(law) => law.fmt(f),
            Self::Marked(law) => law.fmt(f),
            Self::Range(law) => f.write_str(law.spelling()),
            Self::Tree(law) => f.write_str(law.name()),
        }
    }
}
