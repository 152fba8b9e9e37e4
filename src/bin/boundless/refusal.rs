//! The error of the memory limit.

use std::fmt;

/// That some work needs more than the limit.
#[derive(Debug)]
pub struct Refusal {
    pub subject: &'static str,
    pub mebibytes: u32,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} needs more than the memory limit of {} MiB", self.subject, self.mebibytes)
    }
}

impl std::error::Error for Refusal {}
