//! The native half of the Python package. The Python half gives it flat cells and has the docs.

mod arrays;
mod errors;
mod grades;
mod limits;
mod read;
mod samples;
mod signals;
mod tables;
mod written;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arrays::{pack, slide},
        read::read_file,
        tables::Tables,
        written::{own_sides, square},
    };
}
