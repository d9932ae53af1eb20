//! A rectangle of a warehouse.

use std::ops::Range;

use warehouse_woes::{Position, Tile, Warehouse};

#[derive(Clone)]
pub struct View {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl View {
    pub fn whole(warehouse: &Warehouse) -> Self {
        Self { rows: 0..warehouse.rows(), columns: 0..warehouse.columns() }
    }

    /// The tiles within `reach` rows and columns of the robot; with no `reach`, all.
    pub fn around_the_robot(warehouse: &Warehouse, reach: Option<u64>) -> Self {
        let reach = reach.and_then(|reach| reach.try_into().ok()).unwrap_or(usize::MAX);
        let span = |middle: usize, all: usize| {
            middle.saturating_sub(reach)..all.min((middle + 1).saturating_add(reach))
        };
        let Position { row, column } = warehouse.robot();
        Self { rows: span(row, warehouse.rows()), columns: span(column, warehouse.columns()) }
    }

    /// At most `side` boxes high and wide, with the robot as near the middle as the map allows.
    pub fn framing_the_robot(warehouse: &Warehouse, side: usize) -> Self {
        let span = |middle: usize, most: usize, all: usize| {
            let start = middle.saturating_sub(most / 2).min(all.saturating_sub(most));
            start..all.min(start + most)
        };
        let (robot, across) = (warehouse.robot(), side * tiles_a_box(warehouse));
        Self {
            rows: span(robot.row, side, warehouse.rows()),
            columns: span(robot.column, across, warehouse.columns()),
        }
    }

    pub fn contains(&self, Position { row, column }: Position) -> bool {
        self.rows.contains(&row) && self.columns.contains(&column)
    }

    /// The tiles, row by row.
    pub fn tiles(&self, warehouse: &Warehouse) -> impl Iterator<Item = impl Iterator<Item = Tile>> {
        self.rows.clone().map(move |row| {
            self.columns.clone().filter_map(move |column| warehouse.tile(Position { row, column }))
        })
    }
}

/// How many tiles wide a box is.
pub fn tiles_a_box(warehouse: &Warehouse) -> usize {
    1 + usize::from(warehouse.is_wide())
}
