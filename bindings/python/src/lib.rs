//! `packgen._native`, which speaks JSON. The package around it turns that into dicts.

use pyo3::prelude::*;

mod exceptions {
    pyo3::import_exception!(packgen, PackgenError);
}

/// Runs a call while other Python threads go on.
fn answer<T: Send>(py: Python<'_>, work: impl FnOnce() -> packgen_bridge::Result<T> + Send) -> PyResult<T> {
    py.detach(|| packgen_bridge::guarded(work))
        .map_err(|failure| exceptions::PackgenError::new_err((failure.message, failure.cause)))
}

#[pymodule]
mod _native {
    use std::sync::{Mutex, PoisonError};

    use packgen_bridge::{self as bridge, Result, json};
    use pyo3::prelude::*;

    use super::answer;

    /// Threads take turns on a pack or a game.
    fn answer_on<S: Send, T: Send>(
        py: Python<'_>,
        state: &Mutex<S>,
        work: impl FnOnce(&mut S) -> Result<T> + Send,
    ) -> PyResult<T> {
        answer(py, || work(&mut state.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    #[pyfunction]
    fn profiles(py: Python<'_>) -> PyResult<String> {
        answer(py, bridge::profiles)
    }

    #[pyfunction]
    fn generate(py: Python<'_>, request: &str) -> PyResult<String> {
        answer(py, || bridge::generate(request))
    }

    #[pyfunction]
    fn level_from_seed(py: Python<'_>, request: &str) -> PyResult<String> {
        answer(py, || bridge::level_from_seed(request))
    }

    #[pyfunction]
    fn to_svg(py: Python<'_>, level: &str, solution: bool, language: &str) -> PyResult<String> {
        answer(py, || bridge::to_svg(level, solution, Some(language)))
    }

    #[pyclass(frozen)]
    struct Pack {
        pack: Mutex<bridge::Pack>,
        #[pyo3(get)]
        family: String,
        #[pyo3(get)]
        count: u64,
        #[pyo3(get)]
        content_sha256: String,
    }

    #[pymethods]
    impl Pack {
        #[new]
        fn new(py: Python<'_>, data: &[u8]) -> PyResult<Self> {
            let pack = answer(py, || bridge::Pack::read(data))?;
            let whole = pack.whole();
            let (family, content_sha256) = (whole.family().to_owned(), whole.content_sha256().to_owned());
            Ok(Self { family, count: whole.count(), content_sha256, pack: Mutex::new(pack) })
        }

        fn level(&self, py: Python<'_>, key: &str) -> PyResult<String> {
            answer_on(py, &self.pack, |pack| pack.level(key))
        }
    }

    #[pyclass(frozen)]
    struct Game(Mutex<bridge::Game>);

    #[pymethods]
    impl Game {
        #[new]
        fn new(py: Python<'_>, level: &str) -> PyResult<Self> {
            answer(py, || Ok(Self(bridge::new_game(level)?.into())))
        }

        #[staticmethod]
        fn restore(py: Python<'_>, saved: &str) -> PyResult<Self> {
            answer(py, || Ok(Self(bridge::restore_game(saved)?.into())))
        }

        fn save(&self, py: Python<'_>) -> PyResult<String> {
            answer_on(py, &self.0, |game| Ok(game.save()))
        }

        fn play(&self, py: Python<'_>, chosen: &str) -> PyResult<()> {
            answer_on(py, &self.0, |game| bridge::play(game, chosen))
        }

        fn reshuffle(&self, py: Python<'_>, seed: &str) -> PyResult<()> {
            answer_on(py, &self.0, |game| Ok(game.reshuffle(seed)?))
        }

        fn undo(&self, py: Python<'_>) -> PyResult<bool> {
            answer_on(py, &self.0, |game| Ok(game.undo()))
        }

        fn redo(&self, py: Python<'_>) -> PyResult<bool> {
            answer_on(py, &self.0, |game| Ok(game.redo()))
        }

        fn can_undo(&self, py: Python<'_>) -> PyResult<bool> {
            answer_on(py, &self.0, |game| Ok(!game.moves().is_empty()))
        }

        fn can_redo(&self, py: Python<'_>) -> PyResult<bool> {
            answer_on(py, &self.0, |game| Ok(game.can_redo()))
        }

        fn is_won(&self, py: Python<'_>) -> PyResult<bool> {
            answer_on(py, &self.0, |game| Ok(game.is_won()))
        }

        fn hint(&self, py: Python<'_>, language: &str) -> PyResult<String> {
            answer_on(py, &self.0, |game| bridge::hint(game, Some(language)))
        }

        fn view(&self, py: Python<'_>, language: &str) -> PyResult<String> {
            answer_on(py, &self.0, |game| bridge::view(game, Some(language)))
        }

        fn conflicts(&self, py: Python<'_>) -> PyResult<String> {
            answer_on(py, &self.0, |game| json(&game.conflicts()))
        }

        fn moves(&self, py: Python<'_>) -> PyResult<String> {
            answer_on(py, &self.0, |game| json(game.moves()))
        }

        fn level(&self, py: Python<'_>) -> PyResult<String> {
            answer_on(py, &self.0, |game| Ok(game.level_json()))
        }
    }
}
