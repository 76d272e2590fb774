//! The binary, used as people use it.

#[path = "../common/mod.rs"]
mod common;

mod any_size;
mod changes;
mod docs;
mod effort;
mod export;
mod fifteen;
mod homework;
mod input;
mod judge;
mod large;
mod paths;
mod puzzles;
mod query;
mod run;
mod saving;
mod solutions;
mod stated;
mod stress;
mod tables;
mod teaching;
