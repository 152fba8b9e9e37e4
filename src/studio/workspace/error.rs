//! Why a workspace refuses.

use super::SnapshotError;
use super::stroke::LONGEST_SLANT;
use crate::format::{ReadError, WriteError};
use crate::pattern::LIMIT_BITS;
use crate::universe::AdvanceError;

/// Why a workspace refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Error {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Snapshot(#[from] SnapshotError),
    #[error(transparent)]
    Advance(#[from] AdvanceError),
    #[cfg(feature = "studio")]
    #[error(transparent)]
    Fill(#[from] crate::edit::FillError),
    #[error("A slanting line can be at most {LONGEST_SLANT} cells long. Zoom in.")]
    LineTooLong,
    #[error("That would put cells past the limit on coordinates, 2^{LIMIT_BITS}.")]
    TooFar,
    #[cfg(feature = "studio")]
    #[error("There are no live cells to paste.")]
    NothingToPaste,
    #[cfg(feature = "studio")]
    #[error("That is beyond the edge of the grid, so nothing was pasted.")]
    OutsideGrid,
    #[cfg(feature = "studio")]
    #[error("This rule's background flashes, so a part can only advance by an even number.")]
    OddAdvance,
    #[cfg(feature = "studio")]
    #[error("This saved work is damaged: a part of it is missing or has changed.")]
    DamagedBlock,
    #[cfg(feature = "studio")]
    #[error("This work was saved by a newer Boundless. Reload the page to update it.")]
    NewerBlock,
}
