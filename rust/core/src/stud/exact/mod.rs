//! Exact counts over every stud deal.
