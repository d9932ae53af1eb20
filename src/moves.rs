//! One move, and a block of them that still lies in the input's window.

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
        match self {
            Self::Up => '^',
            Self::Down => 'v',
            Self::Left => '<',
            Self::Right => '>',
        }
    }

    pub(crate) fn from_byte(byte: u8) -> Option<Self> {
        match byte {
            b'^' => Some(Self::Up),
            b'v' | b'V' => Some(Self::Down),
            b'<' => Some(Self::Left),
            b'>' => Some(Self::Right),
            _ => None,
        }
    }
}

/// A block of checked moves, borrowed from their text.
///
/// It comes from [`MoveReader::next_block`](crate::MoveReader::next_block) or [`Moves::parse`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Moves<'a> {
    /// Moves and separators, and nothing else.
    pub(crate) text: &'a [u8],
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
    pub fn iter(self) -> impl Iterator<Item = Move> + use<'a> {
        self.text.iter().filter_map(|&byte| Move::from_byte(byte))
    }

    /// The first `count` moves (or all, if there are fewer), and the rest.
    pub fn split_at(self, count: usize) -> (Self, Self) {
        if count >= self.len {
            return (self, Self::default());
        }
        // A byte is at most one move, so a cut made as many bytes on as moves are missing never
        // overshoots.
        let (mut cut, mut missing) = (0, count);
        while missing > 0 {
            let found = count_moves(&self.text[cut..cut + missing]);
            (cut, missing) = (cut + missing, missing - found);
        }
        let (head, tail) = self.text.split_at(cut);
        (Self { text: head, len: count }, Self { text: tail, len: self.len - count })
    }
}

/// Counts the moves in checked text, where every separator is a byte below `<`.
pub(crate) fn count_moves(text: &[u8]) -> usize {
    let count = |bytes: &[u8]| bytes.iter().map(|&byte| u8::from(byte >= b'<')).sum::<u8>();
    text.chunks(128).map(|bytes| usize::from(count(bytes))).sum()
}
