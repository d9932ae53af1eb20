//! What another solver is asked: which parts, and on which kind of map.

use warehouse_woes::Part;

pub const PARTS: [Part; 2] = [Part::One, Part::Two];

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

    pub fn parts(self) -> Vec<Part> {
        self.part.map_or(PARTS.to_vec(), |part| vec![part])
    }
}
