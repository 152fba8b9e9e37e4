//! Two-state rules of range 1.
//!
//! Whatever its spelling, such a rule is held as one table of the 512 neighbourhoods. The canonical
//! spelling is worked out from that table, so it parses back to an equal rule.

use std::fmt;

use super::{Neighbourhood, Refusal, Transitions, map, notation};

/// A two-state rule of range 1, which may also govern the live cells of a rule with more states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binary {
    pub(super) table: Transitions,
    family: Family,
}

/// What the spelling needs to know besides the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Family {
    Planar(Neighbourhood),
    Wolfram(u8),
}

impl Binary {
    pub(super) const LIFE: Self = Self::planar(Transitions::LIFE, Neighbourhood::Moore);

    pub(super) const fn planar(table: Transitions, neighbourhood: Neighbourhood) -> Self {
        Self { table, family: Family::Planar(neighbourhood) }
    }

    /// Parses a text without white space, name, marks or grid.
    pub(super) fn parse(text: &str) -> Result<Self, Refusal> {
        if let Some(parsed) = notation::parse_wolfram(text) {
            return parsed.map(|(table, number)| Self { table, family: Family::Wolfram(number) });
        }
        let (table, neighbourhood) = map::parse(text).unwrap_or_else(|| notation::parse(text))?;
        Ok(Self::planar(table, neighbourhood))
    }

    /// The table that takes a generation of this parity to the next.
    ///
    /// B0 rules are emulated as in Golly, by storing a generation inverted whenever its
    /// background is alive. So an empty neighbourhood always stays dead.
    pub fn transitions(&self, odd_generation: bool) -> Transitions {
        let table = self.table;
        let inverse = |cells: u16| table.next(cells ^ 511);
        match (table.next(0), table.next(511)) {
            (false, _) => table,
            (true, true) => Transitions::from_fn(|cells| !inverse(cells)),
            (true, false) if odd_generation => Transitions::from_fn(inverse),
            (true, false) => Transitions::from_fn(|cells| !table.next(cells)),
        }
    }

    /// Whether even and odd generations have different tables: B0 with a flashing background.
    pub fn alternates(&self) -> bool {
        self.table.next(0) && !self.table.next(511)
    }

    /// The neighbours that the rule counts.
    pub fn neighbourhood(&self) -> Neighbourhood {
        match self.family {
            Family::Planar(neighbourhood) => neighbourhood,
            Family::Wolfram(_) => Neighbourhood::Moore,
        }
    }

    /// The isotropic rules with the fewest and the most conditions that treat each block that
    /// `is_met` as this one does. `None` unless this is such a rule too, with eight neighbours and
    /// without B0.
    pub fn range(&self, is_met: &[bool; 512]) -> Option<[Self; 2]> {
        let (table, moore) = (self.table, Neighbourhood::Moore);
        if self.family != Family::Planar(moore) || table.next(0) {
            return None;
        }
        notation::spell(table, moore)?;
        let met = notation::with_images(is_met);
        let bound = |otherwise: bool| {
            Transitions::from_fn(
                |cells| if met.next(cells) { table.next(cells) } else { otherwise },
            )
        };
        Some([false, true].map(|otherwise| Self::planar(bound(otherwise), moore)))
    }

    pub(super) fn is_wolfram(&self) -> bool {
        matches!(self.family, Family::Wolfram(_))
    }
}

impl fmt::Display for Binary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.family {
            Family::Wolfram(number) => write!(f, "W{number}"),
            Family::Planar(neighbourhood) => f.write_str(
                &notation::spell(self.table, neighbourhood)
                    .unwrap_or_else(|| map::spell(self.table, neighbourhood)),
            ),
        }
    }
}
