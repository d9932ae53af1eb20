//! Recognises a compressed file by its magic number, so that the error can say how to unpack it.

/// A format of compressed files.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Compression {
    pub name: &'static str,
    /// The command that unpacks such a file to standard output.
    pub unpacker: &'static str,
}

impl Compression {
    /// The format of the file that begins with `head`, if it is one of the common ones.
    pub fn of(head: &[u8]) -> Option<Self> {
        let (name, unpacker) = match head {
            [0x1F, 0x8B, ..] => ("gzip", "gzip -dc"),
            [0x28, 0xB5, 0x2F, 0xFD, ..] => ("zstd", "zstdcat"),
            [0xFD, b'7', b'z', b'X', b'Z', 0, ..] => ("xz", "xzcat"),
            // Ordinary text could begin with `BZh1`, so we also ask for the six bytes with which
            // bzip2 begins its compressed data.
            [b'B', b'Z', b'h', b'1'..=b'9', block @ ..] if block.starts_with(b"1AY&SY") => {
                ("bzip2", "bzcat")
            }
            [b'P', b'K', 3, 4, ..] => ("zip", "unzip -p"),
            _ => return None,
        };
        Some(Self { name, unpacker })
    }
}
