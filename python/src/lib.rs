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
    use numpy::{PyArray1, PyArrayMethods};
    use pyo3::prelude::*;
    use tilebase::Engine;

    #[pymodule_export]
    use super::{
        arrays::{pack, slide},
        read::read_file,
        tables::Tables,
        written::{own_sides, square},
    };

    /// Other crates take a lock for what they find out once. If another thread held it at a fork, the child would wait
    /// for ever. So all of that is done here, before any call.
    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        Engine::default().memory_limit();
        PyArray1::<u8>::zeros(module.py(), 0, false).try_readonly()?;
        module.py().detach(|| ());
        Ok(())
    }
}
