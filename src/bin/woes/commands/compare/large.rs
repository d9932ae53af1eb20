//! The inputs of `woes compare --large`. Each passes a limit that a quick solver may have, such as
//! a 32-bit sum or a queue of fixed length, and that no real input reaches.

/// What an input tests, and the flags with which `woes generate` makes it. The smallest input comes
/// first, so that a fault shows on one that is quick to shrink. None is too large for shrinking.
pub const INPUTS: [(&str, &str); 10] = [
    ("a fan of over 100 boxes that moves", "--shape pyramid --size 40x20 --moves 1k"),
    ("a row of over 900 boxes that moves", "--shape corridor --size 3x2000 --moves 10k"),
    ("a column of over 900 boxes that moves", "--shape corridor --size 2000x3 --moves 10k"),
    ("a fan over 250 boxes deep that moves", "--shape hollow --size 400x300 --moves 10k"),
    ("a fan of over 18,000 boxes that moves", "--shape pyramid --size 400x200 --moves 60k"),
    (
        "a fan over 100 boxes deep that is blocked",
        "--size 300x300 --moves 300k --walls 0 --boxes 85",
    ),
    ("sums over 2^32", "--size 800x800 --moves 20k"),
    ("over 65,536 pushes up or down", "--size 200x200 --moves 2M --walls 1 --boxes 45"),
    ("over 1,024 rows and columns", "--size 1500x1500 --moves 100k"),
    ("3M moves, with pushes to the end", "--size 1000x1000 --moves 3M --walls 1 --boxes 45"),
];
