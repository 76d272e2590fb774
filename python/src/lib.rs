//! The native half of the Python package. The Python half gives it flat cells and has the docs.

mod arrays;
mod errors;
mod grades;
mod search;
mod signals;
mod tables;
mod written;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arrays::{pack, slide},
        grades::audit,
        tables::Tables,
        written::own_shape,
    };
}
