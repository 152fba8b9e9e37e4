//! Writing each format. A file that would pass the limit is refused before it is made, wherever
//! the population or the bounds already prove it.

mod heading;
mod macrocell;
mod output;
mod rle;
mod rows;

use num_bigint::BigInt;

pub use output::{Sink, Spool};

use super::document::{Document, Format};
use super::error::WriteError;
use crate::pattern::Rect;
use crate::problem::Code;
use crate::rule::Rule;
use crate::task::complete;
use heading::Heading;
use output::Output;

/// Golly reads a longer row of plaintext as several.
const WIDEST_IN_GOLLY: u32 = 19_999;

/// The text of a file that holds the document.
pub fn write(document: &Document, format: Format) -> Result<String, WriteError> {
    complete(encode(document, format))
}

/// [`write()`] as work that can stop.
pub async fn encode(document: &Document, format: Format) -> Result<String, WriteError> {
    let mut spool = Spool::default();
    stream(document, format, &mut |text| spool.push(text)).await?;
    spool.join().await
}

/// [`encode`] without holding the text. After an error, what the sink was given is of no use.
pub async fn stream(document: &Document, format: Format, sink: Sink<'_>) -> Result<(), WriteError> {
    let (pattern, output) = (&document.pattern, &mut Output::new(sink));
    let needs_bounds = !matches!(format, Format::Macrocell | Format::Life106);
    let bounds = needs_bounds.then(|| pattern.bounds()).flatten();
    let bounds = bounds.unwrap_or_else(|| Rect::new(0, 0, 0, 0));
    let heading = Heading { document, format, bounds: &bounds };
    heading.open(output);
    output.comments(heading.comment_prefix(), &document.description.comments).await?;
    heading.close(output);
    match format {
        Format::Rle => rle::write(pattern, &bounds, output).await,
        Format::Cells => rows::plaintext(pattern, &bounds, output).await,
        Format::Life105 => rows::life105(pattern, &bounds, output).await,
        Format::Life106 => rows::life106(pattern, output).await,
        Format::Macrocell => macrocell::write(pattern, output).await,
    }?;
    output.flush()
}

/// What other programs will get wrong when they open the document in this format, if anything.
pub fn caveat(document: &Document, format: Format) -> Option<Code> {
    let is_odd = document.rule.alternates() && document.generation.bit(0);
    let is_far = document.pattern.level() > 32;
    let is_wide =
        || document.pattern.bounds().is_some_and(|at| at.width > BigInt::from(WIDEST_IN_GOLLY));
    match format {
        Format::Macrocell if document.rule.alternates() => Some(Code::FLASHING_MACROCELL),
        Format::Macrocell => None,
        Format::Cells if document.rule != Rule::default() => Some(Code::RULE_ONLY_IN_COMMENT),
        Format::Cells if is_wide() => Some(Code::WIDE_PLAINTEXT),
        Format::Life105 | Format::Life106 if is_odd => Some(Code::GENERATION_NOT_KEPT),
        _ if is_far && format != Format::Cells => Some(Code::FAR_COORDINATES),
        _ => None,
    }
}
