//! What can go wrong, and where.

use std::{fmt, io};

use crate::compression::Compression;

/// The result of reading or solving an input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The first *fault* in an input, which is text that breaks the puzzle's format, or a failure to
/// read the input or to hold it in memory.
///
/// ```
/// use warehouse_woes::{ErrorKind, Input, Options, solve};
///
/// let error = solve(Input::from_bytes(b"@O.\n\n>&lt;"), &Options::default()).unwrap_err();
/// assert!(matches!(error.kind(), ErrorKind::NotAMove('&')));
/// assert_eq!(error.place().map(|place| (place.line, place.column)), Some((3, 2)));
/// ```
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    place: Option<Place>,
    /// The compression format, if the input was refused as [`ErrorKind::NotText`] for having one.
    compression: Option<Compression>,
}

impl Error {
    pub(crate) fn at(place: Place, kind: ErrorKind) -> Self {
        Self(Box::new(Details { kind, place: Some(place), compression: None }))
    }

    pub(crate) fn compressed(compression: Compression) -> Self {
        let kind = ErrorKind::NotText;
        Self(Box::new(Details { kind, place: None, compression: Some(compression) }))
    }

    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// Where in the input the fault lies, if the error is about one place in the text.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column, .. }) = self.place() {
            write!(f, "line {line}, column {column}: ")?;
        }
        self.kind().fmt(f)?;
        if let Some(Compression { name, unpacker }) = self.0.compression {
            write!(f, " but {name} data; unpack it, as in `{unpacker} FILE | woes solve`")?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {
    /// The system's error, if the input could not be read.
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self.kind() {
            ErrorKind::Io(cause) => Some(cause),
            _ => None,
        }
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self(Box::new(Details { kind, place: None, compression: None }))
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        ErrorKind::Io(error).into()
    }
}

/// The cause of an [`Error`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input could not be opened or read.
    #[error("cannot read the input: {0}")]
    Io(io::Error),
    /// The input holds nothing but white space.
    #[error("no map: the input is empty")]
    Empty,
    /// The input is compressed, or holds a NUL byte in a line before any row of a map.
    #[error("no map: the input is not text")]
    NotText,
    /// The input has no map: none of its lines is made only of tiles (`#`, `.`, `O`, `@`, `[]`).
    #[error("no map: no line is made only of tiles")]
    NoMap,
    /// There is too much other text, such as a heading, above the map. Up to 10 lines of it are
    /// skipped, of up to 1,000 bytes each.
    #[error("no map: at most 10 lines of other text, of 1,000 bytes each, may stand above it")]
    TooMuchText,
    /// A line of moves comes before any map.
    #[error("no map above these moves; the line is not skipped, since it belongs to the input")]
    MovesBeforeMap,
    /// A line above the map could be a row of it, but for the given character, which is no tile.
    #[error("{} is not a tile; the line is not skipped, since it could be a row of the map", Quoted(*.0))]
    DamagedRow(char),
    /// A row of the map holds the given character, which is no tile.
    #[error("unknown character in the map: {} is not a tile", Quoted(*.0))]
    NotATile(char),
    /// The list of moves holds the given character, which is no move.
    #[error("unknown character in the moves: {} is not a move", Quoted(*.0))]
    NotAMove(char),
    /// A row is shorter than the map's first row. The number is the width of the first row.
    #[error("rows of unequal length: this one is shorter than the first, whose width is {0}")]
    ShortRow(usize),
    /// A row is longer than the map's first row. The number is the width of the first row.
    #[error("rows of unequal length: this one is longer than the first, whose width is {0}")]
    LongRow(usize),
    /// The map has no `@`.
    #[error("the map has no robot (`@`)")]
    NoRobot,
    /// The map has more than one `@`.
    #[error("the map has a second robot")]
    SecondRobot,
    /// A `[` or a `]` lacks its other half.
    #[error("half a wide box: `[` and `]` must stand together")]
    HalfBox,
    /// The map has both `O` and `[]`.
    #[error("narrow boxes (`O`) are mixed with wide ones (`[]`)")]
    MixedBoxes,
    /// The map has too many tiles. The number is the limit,
    /// [`Options::max_tiles`](crate::Options::max_tiles).
    #[error("the map is too large: the limit is {0} tiles")]
    TooManyTiles(u64),
    /// The map has too many rows. The number is the limit, which follows from
    /// [`Options::max_tiles`](crate::Options::max_tiles).
    #[error("the map is too large: the limit on tiles allows {0} rows")]
    TooManyRows(u64),
    /// The system refused the memory to hold the map, or to read the input.
    #[error("out of memory: this input needs more than is available")]
    OutOfMemory,
    /// Part 1 was asked for, but the map has wide boxes (`[]`), which only part 2 has.
    #[error("the map is already wide (`[]`), so it has no part 1")]
    NoPartOne,
    /// A file's length or modification time changed while it was being read.
    #[error("the file changed while it was being read")]
    Changed,
    /// Text that was parsed as a [`Warehouse`](crate::Warehouse), with [`str::parse`], has moves
    /// below its map. To read a map and its moves, use [`parse`](crate::parse()).
    #[error("moves follow the map, where only a map is expected")]
    MovesAfterMap,
    /// A [`Simulation`](crate::Simulation) was asked about a part that its options left out.
    #[error("this part is not being run")]
    PartNotRun,
    /// A [`Simulation`](crate::Simulation) was asked where the robot is, but was started without
    /// [`Options::track_robot`](crate::Options::track_robot).
    #[error("the robot is not being tracked")]
    RobotNotTracked,
}

/// Shows a character in quotes: escaped if it is invisible, with its code point if it is not ASCII.
struct Quoted(char);

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            char::REPLACEMENT_CHARACTER => write!(f, "a byte that is not valid text"),
            c if c.is_ascii() => write!(f, "{c:?}"),
            c => write!(f, "{c:?} (U+{:04X})", u32::from(c)),
        }
    }
}

/// Where a fault lies, with a short excerpt of its line.
///
/// The excerpt is the input's own text, with `…` where it was cut. Escape it for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The character in that line, from 1.
    pub column: u64,
    /// The text of the line just before the fault.
    pub before: String,
    /// The text of the line from the fault on.
    pub after: String,
}

impl Place {
    /// The number of characters that the excerpt keeps on each side of a fault.
    pub(crate) const CONTEXT: usize = 32;

    /// `before` and `after` are the bytes of the line on either side of the fault. The parser has
    /// accepted those in `before`, so they are ASCII, and can be cut at any byte.
    pub(crate) fn new(line: u64, column: u64, before: &[u8], after: &[u8]) -> Self {
        let before = &before[before.len().saturating_sub(Self::CONTEXT)..];
        let cut = if (before.len() as u64) < column - 1 { "…" } else { "" };
        let before = format!("{cut}{}", String::from_utf8_lossy(before));

        let after = String::from_utf8_lossy(after);
        let mut chars = after.chars();
        let mut after: String = chars.by_ref().take(Self::CONTEXT).collect();
        after.extend(chars.next().map(|_| '…'));
        Self { line, column, before, after }
    }
}
