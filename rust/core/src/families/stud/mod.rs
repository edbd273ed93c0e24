//! The stud family: five cards each, one raise or fold, and a dealer who must qualify.

pub mod exact;
mod outcome;
pub mod simulation;
mod strategy;

pub use outcome::{Counts, LOWEST_QUALIFIER, Outcome};
pub use strategy::{Fixed, Strategy};
