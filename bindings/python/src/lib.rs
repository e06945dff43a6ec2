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
    use std::path::PathBuf;
    use std::sync::{Mutex, PoisonError};

    use packgen::build::{Export, ExportFormat, Guard, write_levels};
    use packgen_bridge::{self as bridge, Failure, Result, json};
    use pyo3::prelude::*;

    use super::answer;

    /// Threads take turns on a game.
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
    struct Pack(bridge::Pack);

    #[pymethods]
    impl Pack {
        #[new]
        fn new(py: Python<'_>, data: &[u8]) -> PyResult<Self> {
            answer(py, || bridge::read_pack(data).map(Self))
        }

        #[getter]
        fn family(&self) -> &str {
            self.0.family()
        }

        #[getter]
        fn count(&self) -> u64 {
            self.0.count()
        }

        #[getter]
        fn content_sha256(&self) -> &str {
            self.0.content_sha256()
        }

        fn header(&self, py: Python<'_>) -> PyResult<String> {
            answer(py, || Ok(self.0.header_json()?))
        }

        fn level(&self, py: Python<'_>, key: &str) -> PyResult<String> {
            answer(py, || bridge::level(&self.0, key))
        }

        fn record(&self, py: Python<'_>, key: &str) -> PyResult<String> {
            answer(py, || bridge::record(&self.0, key))
        }

        fn csv(&self, py: Python<'_>) -> PyResult<String> {
            answer(py, || {
                let mut csv = Vec::new();
                Export::new(&self.0, ExportFormat::Csv).stream(|bytes| {
                    csv.extend_from_slice(bytes);
                    Ok(())
                })?;
                String::from_utf8(csv).map_err(Failure::invalid)
            })
        }

        fn verify(&self, py: Python<'_>) -> PyResult<()> {
            answer(py, || Ok(self.0.verify()?))
        }
    }

    /// Where a level came from: a pack and its number there, or a request for `level_from_seed`.
    #[derive(FromPyObject)]
    enum Origin {
        Pack(Py<Pack>, u64),
        Seed(String),
    }

    impl Origin {
        fn level(&self) -> Result<packgen::Level> {
            match self {
                Self::Pack(pack, number) => Ok(pack.get().0.level(number)?),
                Self::Seed(request) => bridge::seeded_level(request),
            }
        }
    }

    #[pyfunction]
    fn original(py: Python<'_>, origin: Origin) -> PyResult<String> {
        answer(py, || Ok(origin.level()?.to_json()?))
    }

    #[pyfunction]
    fn write_pack(py: Python<'_>, path: PathBuf, origins: Vec<Origin>, force: bool) -> PyResult<()> {
        answer(py, || {
            let levels = origins.iter().map(Origin::level).collect::<Result<Vec<_>>>()?;
            write_levels(path, &levels, &Guard::new().force(force)).map_err(|error| {
                // The guard's advice names the option of the command.
                let failure = Failure::from(error);
                Failure { message: failure.message.replace("pass --force", "pass force=True"), ..failure }
            })?;
            Ok(())
        })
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
