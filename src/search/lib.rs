//! Runs random soups until they settle, and counts what they leave. `docs/search.md` is the manual.
//!
//! What is found in a soup depends on that soup alone: every limit is a count of cells, generations
//! or tiles, never a time, and a cache only spares work. So soups can be shared out in any way, and
//! their [`Report`]s merged in any order.

mod ash;
mod course;
mod dissector;
mod growth;
mod islands;
mod moment;
mod objects;
mod plan;
mod pot;
mod ranges;
mod report;
mod searcher;
mod settle;
mod sheet;
mod soup;
#[cfg(test)]
mod tests;
mod vessel;

pub use moment::Debut;
pub use plan::Plan;
pub use ranges::Ranges;
pub use report::Report;
pub use searcher::Searcher;
pub use sheet::Sheet;
pub use soup::Symmetry;
