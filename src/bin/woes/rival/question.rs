//! What another solver is asked: which parts, and on which kind of map.

use warehouse_woes::Part;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Question {
    /// The one part to answer, if not both.
    pub part: Option<Part>,
    /// Whether the map is written with `[]` for boxes. Such a map has only a part 2.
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

pub fn other_part(part: Part) -> Part {
    if part == Part::One { Part::Two } else { Part::One }
}
