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
use super::rule_text::{CARRIED, CARRIED_ON};
use crate::STATES;
use crate::pattern::{MAX_DIGITS, Rect};
use crate::problem::Code;
use crate::rule::{Law, Marks, Rule};
use crate::task::{complete, with_states};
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
pub fn stream<'a>(
    document: &'a Document,
    format: Format,
    sink: Sink<'a>,
) -> impl Future<Output = Result<(), WriteError>> {
    stream_with(document, format, document.rule.file_for_golly(), sink)
}

/// [`stream`] without the text of the rule's file, for a caller that keeps that elsewhere.
pub fn stream_cells<'a>(
    document: &'a Document,
    format: Format,
    sink: Sink<'a>,
) -> impl Future<Output = Result<(), WriteError>> {
    stream_with(document, format, None, sink)
}

async fn stream_with(
    document: &Document,
    format: Format,
    rule_file: Option<String>,
    sink: Sink<'_>,
) -> Result<(), WriteError> {
    if drops_marks(document, format) {
        let pattern = document.pattern.digits()[0].clone().into();
        let plain = Document { pattern, rule: document.rule.without_marks(), ..document.clone() };
        return with_states(stream_with(&plain, format, None, sink)).await;
    }
    let (pattern, output) = (&document.pattern, &mut Output::new(sink));
    let needs_bounds = !matches!(format, Format::Macrocell | Format::Life106);
    let bounds = needs_bounds.then(|| pattern.bounds()).flatten();
    let bounds = bounds.unwrap_or_else(|| Rect::new(0, 0, 0, 0));
    let heading = Heading { document, format, bounds: &bounds };
    heading.open(output);
    output.comments(heading.comment_prefix(), &document.description.comments).await?;
    heading.close(output);
    let rule_file = rule_file.as_deref().filter(|_| STATES);
    let has_states = STATES && (document.rule.states() > 2 || pattern.has_states());
    // Golly runs every rule file with its algorithm for many states, which needs that kind of node.
    let is_tree = matches!(document.rule.law(), Law::Tree(_));
    if let Some(text) = rule_file.filter(|_| format == Format::Macrocell) {
        with_states(output.verbatim(text, [CARRIED, CARRIED_ON])).await?;
    }
    match format {
        Format::Rle if has_states => {
            with_states(rle::write::<true>(pattern, &bounds, output)).await
        }
        Format::Macrocell if has_states || is_tree => {
            with_states(macrocell::write::<MAX_DIGITS>(pattern, output)).await
        }
        Format::Rle => rle::write::<false>(pattern, &bounds, output).await,
        Format::Cells => rows::plaintext(pattern, &bounds, output).await,
        Format::Life105 => rows::life105(pattern, &bounds, output).await,
        Format::Life106 => rows::life106(pattern, output).await,
        Format::Macrocell => macrocell::write::<1>(pattern, output).await,
    }?;
    if let Some(text) = rule_file.filter(|_| format == Format::Rle) {
        output.line("");
        with_states(output.verbatim(text, ["", ""])).await?;
    }
    output.flush()
}

fn drops_states(document: &Document, format: Format) -> bool {
    document.pattern.has_states() && !matches!(format, Format::Rle | Format::Macrocell)
}

/// Whether the file gets only the live cells of a History or Super rule, and the rule under it.
fn drops_marks(document: &Document, format: Format) -> bool {
    matches!(document.rule.marks(), Some(Marks::History | Marks::Super))
        && drops_states(document, format)
}

/// What this format drops of the document, or else what other programs will get wrong, if anything.
pub fn caveat(document: &Document, format: Format) -> Option<Code> {
    let is_odd = document.rule.alternates() && document.generation.bit(0);
    let is_far = document.pattern.level() > 32;
    let is_wide =
        || document.pattern.bounds().is_some_and(|at| at.width > BigInt::from(WIDEST_IN_GOLLY));
    match format {
        _ if drops_marks(document, format) => Some(Code::MARKS_NOT_KEPT),
        _ if drops_states(document, format) => Some(Code::STATES_NOT_KEPT),
        Format::Macrocell if matches!(document.rule.law(), Law::Range(_)) => {
            Some(Code::RANGE_MACROCELL)
        }
        Format::Life105 | Format::Life106 if document.rule.file().is_some() => {
            Some(Code::RULE_FILE_NOT_KEPT)
        }
        Format::Macrocell if document.rule.alternates() => Some(Code::FLASHING_MACROCELL),
        Format::Macrocell => None,
        Format::Cells if document.rule != Rule::default() => Some(Code::RULE_ONLY_IN_COMMENT),
        Format::Cells if is_wide() => Some(Code::WIDE_PLAINTEXT),
        Format::Life105 | Format::Life106 if is_odd => Some(Code::GENERATION_NOT_KEPT),
        _ if is_far && format != Format::Cells => Some(Code::FAR_COORDINATES),
        _ => None,
    }
}
