//! How every input is to be measured, in the stages and in a race alike.

use std::cell::LazyCell;
use std::time::Instant;

use warehouse_woes::{Options, Part};

use crate::input::reading::Reading;

pub struct Method<'a> {
    pub part: Option<Part>,
    pub runs: Option<u32>,
    pub simulate_all: bool,
    pub times_stages: bool,
    pub reading: &'a Reading,
}

impl Method<'_> {
    pub fn options(&self, part: Option<Part>) -> Options {
        let mut options = self.reading.options(part);
        options.simulate_all = self.simulate_all;
        options
    }

    /// Numbers the *rounds* from 0, until there have been enough. A round runs each stage, or each
    /// solver, once. So a slow spell of the machine affects them all alike.
    pub fn rounds(&self, fewest: usize) -> impl Iterator<Item = usize> {
        // The first round may hold builds, so the clock starts after it.
        let start = LazyCell::new(Instant::now);
        (0..).take_while(move |&done| match self.runs {
            Some(runs) => done < runs as usize,
            None => done == 0 || start.elapsed().as_secs() < 2 || done < fewest,
        })
    }
}
