//! Exact counts over every Pai Gow deal.
