//! Chooses the tiles of a map that are to be printed or drawn.

use std::ops::Range;

use warehouse_woes::{Position, Tile, Warehouse};

/// The most tiles in one piece that [`View::pieces`] returns.
const PIECE_TILES: usize = 4 << 20;

/// A *view* is a rectangle of a map's tiles.
#[derive(Clone, PartialEq)]
pub struct View {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl View {
    /// The part of this view that is within `reach` rows and columns of `middle`. With no `reach`,
    /// that is all of it.
    pub fn around(&self, middle: Position, reach: Option<u64>) -> Self {
        let reach = reach.and_then(|reach| reach.try_into().ok()).unwrap_or(usize::MAX);
        let crop = |all: &Range<usize>, middle: usize| {
            let (start, end) = (middle.saturating_sub(reach), (middle + 1).saturating_add(reach));
            start.max(all.start)..end.min(all.end)
        };
        Self { rows: crop(&self.rows, middle.row), columns: crop(&self.columns, middle.column) }
    }

    /// A part of this view that is centred on `middle` as nearly as the edges allow. It has
    /// `rows` by `columns` tiles wherever `middle` is, unless this view is itself smaller.
    pub fn framing(&self, middle: Position, rows: usize, columns: usize) -> Self {
        let crop = |all: &Range<usize>, middle: usize, length: usize| {
            let length = length.min(all.len());
            let start = middle.saturating_sub(length / 2).clamp(all.start, all.end - length);
            start..start + length
        };
        Self {
            rows: crop(&self.rows, middle.row, rows),
            columns: crop(&self.columns, middle.column, columns),
        }
    }

    pub fn contains(&self, Position { row, column }: Position) -> bool {
        self.rows.contains(&row) && self.columns.contains(&column)
    }

    /// Cuts the view into pieces that are small enough to hold in memory, in reading order. A
    /// piece is some whole rows, or a part of one very long row.
    pub fn pieces(&self) -> impl Iterator<Item = Self> {
        let cut = |all: &Range<usize>, length: usize| {
            let end = all.end;
            all.clone().step_by(length).map(move |start| start..start + length.min(end - start))
        };
        // Even a short row takes the memory of 64 tiles in the simulation.
        let height = (PIECE_TILES / self.columns.len().max(64)).max(1);
        cut(&self.rows, height).flat_map(move |rows| {
            cut(&self.columns, PIECE_TILES).map(move |columns| Self { rows: rows.clone(), columns })
        })
    }
}

/// Views of a [`Warehouse`], which holds its whole map in memory.
impl View {
    pub fn whole(warehouse: &Warehouse) -> Self {
        Self { rows: 0..warehouse.rows(), columns: 0..warehouse.columns() }
    }

    /// A view that has room for `side` by `side` boxes, with the robot near its middle.
    pub fn framing_the_robot(warehouse: &Warehouse, side: usize) -> Self {
        Self::whole(warehouse).framing(warehouse.robot(), side, side * tiles_a_box(warehouse))
    }

    /// The tiles, row by row.
    pub fn tiles(&self, warehouse: &Warehouse) -> impl Iterator<Item = impl Iterator<Item = Tile>> {
        self.rows.clone().map(move |row| {
            self.columns.clone().filter_map(move |column| warehouse.tile(Position { row, column }))
        })
    }
}

/// How many tiles wide a box is: one in part 1, and two in part 2.
pub fn tiles_a_box(warehouse: &Warehouse) -> usize {
    1 + usize::from(warehouse.is_wide())
}
