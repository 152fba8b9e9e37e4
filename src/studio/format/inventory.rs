//! What a file holds, found without opening any pattern in it. The file is not gzipped.

use super::encoding::Text;
use super::zip::{Archive, is_zip};
use super::{choices::names, rule_text};
use crate::problem::Problem;
use crate::rule::Rulebook;

/// A name for each pattern, if the file holds more than one.
pub async fn choices(bytes: &[u8]) -> Result<Vec<String>, Problem> {
    if is_zip(bytes) {
        return Ok(Archive::open(bytes).await?.choices());
    }
    Ok(names(Text::new(bytes).await?.lines()).await)
}

/// The text of each rule file in a zip archive or a text, which may be a rule file itself.
pub async fn rule_files(bytes: &[u8]) -> Result<Vec<String>, Problem> {
    if is_zip(bytes) {
        return Archive::open(bytes).await?.rule_files("", &mut Rulebook::new()).await;
    }
    rule_text::all_in(Text::new(bytes).await?.lines()).await
}

/// A file's text, in whichever encoding a pattern may have.
pub async fn text_of(bytes: &[u8]) -> Result<String, Problem> {
    Ok(Text::new(bytes).await?.as_str().into())
}
