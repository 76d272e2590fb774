//! A table in the forms that other tools take. Each is in the order of the user's own goal, whichever table serves it.

mod data;
mod source;

use std::io::Write;

use anyhow::{Result, ensure};
use tilebase::{Shape, Size, Solver};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Form {
    /// One signed byte for each rank
    Raw,
    /// The same as a NumPy array of int8
    Npy,
    /// Every solvable board with its distance, under a header
    Csv,
    /// Every solvable board with its distance, as JSON Lines
    Jsonl,
    /// A self-contained header for C and C++
    C,
    /// An ES module with no dependencies
    Js,
    /// A self-contained page to play on
    Html,
}

impl Form {
    pub fn is_binary(self) -> bool {
        matches!(self, Form::Raw | Form::Npy)
    }

    /// A shape that has no full table at all is not this check's to refuse.
    pub fn check_size(self, shape: Shape) -> Result<()> {
        let is_large = Size::new(shape.rows(), shape.columns()).is_ok_and(Size::is_large);
        ensure!(
            !is_large || !matches!(self, Form::C | Form::Js | Form::Html),
            "a {shape} table has 12 cells and takes 479 MB, too large for a source file or a page; use --as raw or npy"
        );
        Ok(())
    }
}

pub fn write(form: Form, solver: &Solver<'_>, prefix: &str, file: &mut dyn Write) -> Result<()> {
    let text = match form {
        Form::Raw => return data::write_raw(solver, file),
        Form::Npy => return data::write_npy(solver, file),
        Form::Csv => return data::write_records(solver, &data::CSV, file),
        Form::Jsonl => return data::write_records(solver, &data::JSONL, file),
        Form::C => source::c_header(solver, prefix)?,
        Form::Js => source::js_module(solver)?,
        Form::Html => source::page(solver)?,
    };
    Ok(file.write_all(text.as_bytes())?)
}
