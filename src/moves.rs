//! One move, and a block of moves.

use std::fmt;

use crate::{Error, ErrorKind};

pub(crate) const UP: u8 = b'^';
pub(crate) const DOWN: u8 = b'v';
pub(crate) const CAPITAL_DOWN: u8 = b'V';
pub(crate) const LEFT: u8 = b'<';
pub(crate) const RIGHT: u8 = b'>';
/// Every separator is a lower byte than this, so one comparison tells a move from a separator.
pub(crate) const LOWEST_MOVE: u8 = LEFT;

/// A direction that the robot tries to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// `^`
    Up,
    /// `v`
    Down,
    /// `<`
    Left,
    /// `>`
    Right,
}

impl Move {
    /// The four moves.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The character that stands for this move.
    pub fn symbol(self) -> char {
        char::from(self.byte())
    }

    #[inline(always)]
    pub(crate) fn byte(self) -> u8 {
        [UP, DOWN, LEFT, RIGHT][self as usize]
    }

    #[inline(always)]
    pub(crate) const fn from_byte(byte: u8) -> Option<Self> {
        match byte {
            UP => Some(Self::Up),
            DOWN | CAPITAL_DOWN => Some(Self::Down),
            LEFT => Some(Self::Left),
            RIGHT => Some(Self::Right),
            _ => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}

/// The move that a character stands for; `V` is down too.
impl TryFrom<char> for Move {
    type Error = Error;

    fn try_from(symbol: char) -> Result<Self, Error> {
        let found = u8::try_from(symbol).ok().and_then(Self::from_byte);
        found.ok_or_else(|| ErrorKind::NotAMove(symbol).into())
    }
}

/// A *block* of moves. It borrows their text, which has been *checked* to hold only moves and
/// *separators*: white space and commas.
///
/// It comes from [`MoveReader::next_block`](crate::MoveReader::next_block) or [`Moves::parse`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Moves<'a> {
    /// This held only moves and separators when it was checked. But it may lie in a mapped file,
    /// which another program can change at any time. The answers are then thrown away, so code that
    /// reads it may give any result, but must not panic or hang.
    pub(crate) text: &'a [u8],
    /// The number of moves in `text`.
    pub(crate) len: usize,
}

impl<'a> Moves<'a> {
    /// The number of moves.
    pub fn len(self) -> usize {
        self.len
    }

    /// Whether the block holds no move.
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// The moves, in order.
    pub fn iter(self) -> MoveIter<'a> {
        MoveIter(self)
    }

    /// The first `count` moves (or all, if there are fewer), and the rest.
    pub fn split_at(self, count: usize) -> (Self, Self) {
        if count >= self.len {
            return (self, Self::default());
        }
        // A byte is at most one move. So the cut can always advance by as many bytes as there are
        // moves still missing, without going too far. The text runs out only if it has changed.
        let mut cut = 0;
        let mut missing = count;
        while missing > 0
            && let Some(text) = self.text.get(cut..cut + missing)
        {
            let found = count_moves(text);
            cut += missing;
            missing -= found;
        }
        let (head, tail) = self.text.split_at(cut);
        (Self { text: head, len: count }, Self { text: tail, len: self.len - count })
    }

    /// Takes the moves in the first `bytes` bytes of the text off the front.
    pub(crate) fn take_bytes(&mut self, bytes: usize) -> Self {
        let (text, rest) = self.text.split_at(bytes);
        let len = if rest.is_empty() { self.len } else { count_moves(text).min(self.len) };
        *self = Self { text: rest, len: self.len - len };
        Self { text, len }
    }
}

impl<'a> IntoIterator for Moves<'a> {
    type Item = Move;
    type IntoIter = MoveIter<'a>;

    fn into_iter(self) -> MoveIter<'a> {
        self.iter()
    }
}

/// The moves of a [`Moves`], one at a time.
#[derive(Clone, Debug)]
pub struct MoveIter<'a>(Moves<'a>);

impl Iterator for MoveIter<'_> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let mut bytes = self.0.text.iter();
        let len = self.0.len.checked_sub(1)?;
        let found = bytes.find_map(|&byte| Move::from_byte(byte));
        self.0 = Moves { text: bytes.as_slice(), len };
        found
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len, Some(self.0.len))
    }
}

impl ExactSizeIterator for MoveIter<'_> {}

/// Whether a byte of checked text is a move.
#[inline(always)]
pub(crate) fn is_move(byte: u8) -> bool {
    byte >= LOWEST_MOVE
}

/// Counts the moves in checked text.
pub(crate) fn count_moves(text: &[u8]) -> usize {
    // The count of a short chunk fits a byte, which lets the compiler add a vector at a time.
    let count = |bytes: &[u8]| bytes.iter().map(|&byte| u8::from(is_move(byte))).sum::<u8>();
    text.chunks(128).map(|bytes| usize::from(count(bytes))).sum()
}
