//! The inputs of `woes compare --large`. Each passes a limit that a quick solver may have, such as
//! a 32-bit sum or a queue of fixed length, and that no real input reaches.

/// What an input tests, and the flags with which `woes generate` makes it. None is too large for
/// shrinking.
type Input = (&'static str, &'static str);

/// The inputs that slow solvers can finish come first: those with few moves and few pushes.
pub const SQUARE: [Input; 9] = [
    ("sums over 2^32", "--size 800x800 --moves 20k"),
    ("a push of over 100 wide boxes up or down", "--shape pyramid --size 40x40 --moves 2k"),
    ("a push of wide boxes over 250 rows deep", "--shape hollow --size 400x400 --moves 10k"),
    ("over 1,024 rows and columns", "--size 1500x1500 --moves 100k"),
    ("a push of a row of over 400 boxes", "--shape corridor --size 1000x1000 --moves 10k"),
    ("over 65,536 pushes up or down", "--size 200x200 --moves 2M --walls 1 --boxes 45"),
    ("3M moves, with pushes to the end", "--size 1000x1000 --moves 3M --walls 1 --boxes 45"),
    ("a blocked push over 100 rows deep", "--size 300x300 --moves 300k --walls 0 --boxes 85"),
    ("a push of over 18,000 wide boxes up or down", "--shape pyramid --size 400x400 --moves 200k"),
];

/// The inputs that `--oblong` adds.
pub const OBLONG: [Input; 2] = [
    ("a push of a row of over 900 boxes", "--shape corridor --size 3x2000 --moves 10k"),
    ("a push of a column of over 900 boxes", "--shape corridor --size 2000x3 --moves 10k"),
];
