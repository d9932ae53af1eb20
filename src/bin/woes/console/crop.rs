//! The flags with which `show`, `trace` and `render` pick a piece of the map.

use warehouse_woes::Position;

use crate::console::values::count;

#[derive(Clone, Copy, clap::Args)]
pub struct Crop {
    /// Show only the tiles within N rows and columns of the robot, or of --at
    #[arg(long, value_name = "N", value_parser = count)]
    pub around: Option<u64>,
    /// Centre the crop on this tile; needs --around. Count from 0, and in part 2 count the doubled
    /// columns
    #[arg(long, value_name = "ROW,COLUMN", value_parser = position, requires = "around")]
    pub at: Option<Position>,
}

fn position(text: &str) -> Result<Position, String> {
    let (row, column) = text.split_once(',').ok_or("expected a row and a column, such as 12,40")?;
    let number = |text: &str| usize::try_from(count(text.trim())?).map_err(|it| it.to_string());
    Ok(Position { row: number(row)?, column: number(column)? })
}
