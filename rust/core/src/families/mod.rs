//! The game families, a folder each. Nothing outside this folder names one.

pub mod pai_gow;
pub mod streets;
pub mod stud;
