//! Audits of heuristics.
