//! Turning lines into cells, once it is known where they start and of what kind they are.

mod coordinates;
mod macrocell;
mod pen;
mod rle;
mod rows;
mod runs;
mod source;

pub use source::{Body, Source};

use super::syntax::{Kind, is_picture};
use crate::problem::Problem;
use crate::task::late;

/// Reads cells for as long as they go on.
pub async fn read(kind: Kind, source: &mut Source<'_>) -> Result<Body, Problem> {
    match kind {
        Kind::Coordinates => return late(coordinates::read(source)).await,
        Kind::Macrocell => return late(macrocell::read(source)).await,
        Kind::Rows => {}
        Kind::Rle => {
            let header = rle::read_header(source).await?;
            // A picture sometimes comes under an RLE's header.
            if header.is_none() || !is_picture(source.lines.clone(), 2) {
                return rle::read(source, header).await;
            }
        }
    }
    rows::read(source).await
}
