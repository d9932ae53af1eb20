//! What a solver is asked.

use warehouse_woes::{Part, Solution};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Question {
    /// The one part to answer, if not both.
    pub part: Option<Part>,
    /// Whether the map is written wide.
    pub wide: bool,
}

impl Question {
    pub fn new(part: Option<Part>, wide: bool) -> Self {
        Self { part: part.or(wide.then_some(Part::Two)), wide }
    }

    pub(super) fn parts(self) -> Vec<Part> {
        self.part.map_or(vec![Part::One, Part::Two], |part| vec![part])
    }
}

pub(super) fn sum(solution: &Solution, part: Part) -> Option<u128> {
    if part == Part::One { solution.part1 } else { solution.part2 }
}
