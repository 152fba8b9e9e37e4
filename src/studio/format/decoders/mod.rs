//! Turning lines into cells, once it is known where they start and of what kind they are.

mod apgcode;
mod coordinates;
mod count;
mod digits;
mod macrocell;
mod mcell;
mod nodes;
mod pen;
mod rle;
mod rows;
mod runs;
mod source;
mod states;

pub use source::{Body, Source};

use super::syntax::{Kind, is_picture};
use super::text::Lines;
use crate::STATES;
use crate::problem::{Code, Problem};
use crate::task::{late, with_states};
use runs::PlainRuns;
use states::{Dialect, StateRuns};

/// Reads cells for as long as they go on.
pub async fn read(kind: Kind, source: &mut Source<'_>) -> Result<Body, Problem> {
    match kind {
        Kind::Coordinates => return late(coordinates::read(source)).await,
        Kind::Macrocell => return late(macrocell::read(source)).await,
        Kind::Rows => {}
        Kind::Rle => {
            let header = rle::read_header(source).await?;
            // A picture sometimes comes under an RLE's header.
            if header.is_none() || !is_picture(source.lines.clone(), 2) || has_runs(&source.lines) {
                if STATES {
                    with_states(source.prepare_rule()).await?;
                }
                let ((rule, is_marked), limit) = (source.rule()?, source.options.memory_limit);
                if STATES && rule.states() > 2 && !is_marked {
                    let runs = StateRuns::new(limit, rule.states(), Dialect::Rle);
                    return with_states(rle::read(source, header, rule.grid(), runs)).await;
                }
                let runs = PlainRuns::new(limit, is_marked);
                return rle::read(source, header, rule.grid(), runs).await;
            }
        }
        _ if !STATES => return Err(Code::NEEDS_STATES.into()),
        Kind::MCell => return with_states(mcell::read(source)).await,
        Kind::Apgcode => return with_states(apgcode::read(source)).await,
        Kind::Digits => return with_states(digits::read(source)).await,
    }
    rows::read(source).await
}

/// Whether what looks like a picture is a long first row of RLE with states, such as `2.C3.C…`.
fn has_runs(lines: &Lines) -> bool {
    let is_state = |c: char| matches!(c, 'A'..='N' | 'P'..='W');
    let first = lines.peek().map_or("", |line| line.content());
    first.contains(is_state)
        && (first.len() >= rle::WRAPPED || first.contains(|c: char| c.is_ascii_digit()))
}
