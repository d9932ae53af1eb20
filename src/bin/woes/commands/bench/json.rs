//! Writes a [`Row`] as JSON: a line for each other solver, or one line if none was run.

use serde::Serialize;

use super::figures::{Figures, Finish, Identity, Miss, Row, Side};
use crate::console::escape;

#[derive(Serialize)]
#[serde(untagged)]
enum Line<'a> {
    Measured {
        input: &'a str,
        #[serde(flatten)]
        figures: &'a Figures,
        race: Option<Race<'a>>,
    },
    BadInput {
        input: &'a str,
        error: &'a Miss,
    },
    Missed {
        input: &'a str,
        #[serde(flatten)]
        solver: &'a Identity,
        error: &'a Miss,
    },
}

#[derive(Serialize)]
struct Race<'a> {
    #[serde(flatten)]
    solver: &'a Identity,
    woes: &'a Side,
    #[serde(flatten)]
    finish: &'a Finish,
}

/// `solvers` are the other solvers, in order.
pub fn lines(Row { input, figures }: &Row, solvers: &[Identity]) -> String {
    let text = |line: Line| escape::json(&line) + "\n";
    let figures = match figures {
        Ok(figures) => figures,
        Err(error) => return text(Line::BadInput { input, error }),
    };
    let [Ok(woes), others @ ..] = &figures.entries[..] else {
        return text(Line::Measured { input, figures, race: None });
    };
    let lines = solvers.iter().zip(others).map(|(solver, entry)| match entry {
        Ok(finish) => {
            Line::Measured { input, figures, race: Some(Race { solver, woes: &woes.side, finish }) }
        }
        Err(error) => Line::Missed { input, solver, error },
    });
    lines.map(text).collect()
}
