//! The compiled half of the Python package. It knows vertices only by number: the Python half has
//! the names, checks the arguments, and is what users see.

mod call;
mod cops;
mod game;
mod graph;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::cops::cops;
    #[pymodule_export]
    use crate::game::{Game, Guide, Play};
    #[pymodule_export]
    use crate::graph::{Graph, build, generate, read};
}
