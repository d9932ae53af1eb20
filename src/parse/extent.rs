//! Measures text in lines and columns.
//!
//! Pieces are measured separately, on any thread, and their extents are then joined in order. So an
//! error can name its line and column even in a stream that cannot be read twice. LF, CR and CRLF
//! each end one line, even if the CR is in one piece and the LF in the next.

/// The *extent* of a piece of text: how many lines and columns it covers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    /// The number of line ends.
    pub lines: u64,
    /// The number of bytes after the last line end, or in all if there is none.
    pub tail: u64,
    pub starts_with_lf: bool,
    pub ends_with_cr: bool,
}

impl Extent {
    /// The extent of `bytes` bytes with no line end among them.
    pub fn flat(bytes: usize) -> Self {
        Self { tail: bytes as u64, ..Self::default() }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.lines == 0 && self.tail == 0
    }

    /// Measures `text` byte by byte, which is too slow for long texts.
    #[inline]
    pub fn of(text: &[u8]) -> Self {
        let of_byte = |&byte| match byte {
            b'\n' => Self { lines: 1, starts_with_lf: true, ..Self::default() },
            b'\r' => Self { lines: 1, ends_with_cr: true, ..Self::default() },
            _ => Self::flat(1),
        };
        text.iter().map(of_byte).fold(Self::default(), Self::then)
    }

    /// The extent of this piece and of `next`, which follows it.
    #[inline]
    pub fn then(self, next: Self) -> Self {
        let split_crlf = self.ends_with_cr && next.starts_with_lf;
        Self {
            lines: (self.lines + next.lines).saturating_sub(split_crlf.into()),
            tail: next.tail + if next.lines == 0 { self.tail } else { 0 },
            starts_with_lf: if self.is_empty() { next.starts_with_lf } else { self.starts_with_lf },
            ends_with_cr: if next.is_empty() { self.ends_with_cr } else { next.ends_with_cr },
        }
    }
}
