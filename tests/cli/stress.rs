//! `judge --run`.
