//! How far a piece of text reaches, in lines and columns.
//!
//! Pieces are measured apart, on any thread, and joined in order. That is how a fault gets its
//! place in a stream that cannot be read twice. LF, CR and CRLF each end one line, even where a
//! cut falls between the CR and the LF.

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    /// Line ends.
    pub lines: u64,
    /// Bytes after the last line end.
    pub tail: u64,
    pub starts_with_lf: bool,
    pub ends_with_cr: bool,
}

impl Extent {
    /// Bytes with no line end among them.
    pub fn flat(bytes: usize) -> Self {
        Self { tail: bytes as u64, ..Self::default() }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.lines == 0 && self.tail == 0
    }

    /// Measures a few bytes.
    #[inline]
    pub fn of(text: &[u8]) -> Self {
        let of_byte = |&byte| match byte {
            b'\n' => Self { lines: 1, starts_with_lf: true, ..Self::default() },
            b'\r' => Self { lines: 1, ends_with_cr: true, ..Self::default() },
            _ => Self::flat(1),
        };
        text.iter().map(of_byte).fold(Self::default(), Self::then)
    }

    /// This piece followed by `next`.
    #[inline]
    pub fn then(self, next: Self) -> Self {
        Self {
            lines: self.lines + next.lines - u64::from(self.ends_with_cr && next.starts_with_lf),
            tail: next.tail + if next.lines == 0 { self.tail } else { 0 },
            starts_with_lf: if self.is_empty() { next.starts_with_lf } else { self.starts_with_lf },
            ends_with_cr: if next.is_empty() { self.ends_with_cr } else { next.ends_with_cr },
        }
    }
}
