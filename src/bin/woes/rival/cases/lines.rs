//! Breaks the text of a [`Case`](super::Case) into lines in other ways. Its map and its moves stay
//! the same, so a solver that is right on only one of the texts has a fault in how it reads.

/// Each other way to write the text, with words for what it then has. The first has the other kind
/// of line end.
pub fn rewritten(text: &[u8]) -> [(&'static str, Vec<u8>); 3] {
    let lines: Vec<_> = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).collect();
    let other_ends = match text.contains(&b'\r') {
        true => ("LF line ends", lines.join(&b'\n')),
        false => ("CRLF line ends", lines.join(&b"\r\n"[..])),
    };

    let is_move = |byte: &u8| b"^v<>".contains(byte);
    let map_end = text.iter().rposition(|&byte| byte == b'#').unwrap_or(0);
    let first_move = map_end + text[map_end..].iter().take_while(|byte| !is_move(byte)).count();
    let (map, moves) = text.split_at(first_move);
    let unended: Vec<_> =
        map.iter().chain(moves.iter().filter(|it| is_move(it))).copied().collect();
    let last_end = moves.rsplit(is_move).next().unwrap_or_default();
    [
        other_ends,
        ("all moves on one line", [&unended, last_end].concat()),
        ("no line end among the moves or after them", unended),
    ]
}
