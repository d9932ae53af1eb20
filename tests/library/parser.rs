//! The parser equals the reference, wherever a window's edge falls.

use std::fs;

use proptest::prelude::*;
use warehouse_woes::{ErrorKind, Input, Moves, Options, parse, solve};

use crate::reference::agree;
use crate::reference::sizes::Sizes;
use crate::strategies::{fuzzed, seeded, texts};

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn untidy_and_damaged_inputs(text in texts(), sizes in fuzzed::<Sizes>(), limit in 0..20_000_u64) {
        let mut options = sizes.options();
        options.max_tiles = limit;
        agree::with_reference(&text, &options);
        agree::at_any_size(&text, &options, sizes.read());
    }
}

#[test]
fn every_case_at_every_window_size() {
    let index = fs::read_to_string("tests/cases/index.tsv").unwrap();
    for name in index.lines().skip(1).filter_map(|line| line.split('\t').next()) {
        let path = format!("tests/cases/{name}");
        let bytes = fs::read(&path).unwrap();
        let mut options = Options::default();
        for window in 1..=bytes.len() + 1 {
            options.tuning.window = window;
            let solution = agree::with_reference(&bytes, &options);
            agree::at_any_size(&bytes, &options, window);
            let mapped = solve(Input::open(&path).unwrap(), &options).ok();
            assert_eq!(mapped.map(|s| (s.part1, s.part2)), solution.map(|s| (s.part1, s.part2)));
        }
    }
}

#[test]
fn a_fault_in_any_row_of_a_band() {
    let mut options = Options::default();
    options.tuning.task = 100;
    for end in ["\n", "\r\n", " \n\n "] {
        let row = format!("#{}{end}", ".O".repeat(35));
        let clean = format!("{}@{}{}>>v", row.repeat(30), &row[1..], row.repeat(30)).into_bytes();
        assert!(agree::with_reference(&clean, &options).is_some());
        for at in (0..clean.len()).step_by(17) {
            for byte in *b"x@[\n" {
                let mut text = clean.clone();
                text[at] = byte;
                agree::with_reference(&text, &options);
            }
        }
    }
}

#[test]
fn each_cause_has_its_kind() {
    let eleven_titles = "title\n".repeat(11) + "@.";
    let long_title = "x".repeat(1001) + "\n@.";
    let cases = [
        (" \n\t\r\n", "Empty"),
        ("a\0b\n@.", "NotText"),
        ("hello\nworld", "NoMap"),
        (&eleven_titles, "TooMuchText"),
        (&long_title, "TooMuchText"),
        ("<<^\n@...", "MovesBeforeMap"),
        ("##x##\n#.@.#", "DamagedRow('x')"),
        ("@..\n.é.", "NotATile('é')"),
        ("@..\n>>x", "NotAMove('x')"),
        ("@..\n..", "ShortRow(3)"),
        ("@..\n....", "LongRow(3)"),
        ("...\n>", "NoRobot"),
        ("@.@", "SecondRobot"),
        ("@[.", "HalfBox"),
        ("@.]", "HalfBox"),
        ("@[]O", "MixedBoxes"),
        ("@O[]", "MixedBoxes"),
    ];
    for (text, kind) in cases {
        let error = solve(Input::from_bytes(text.as_bytes()), &Options::default()).unwrap_err();
        assert_eq!(format!("{:?}", error.kind()), kind, "{text:?}");
    }
}

#[test]
fn a_doubled_utf16_mark_is_no_part_of_the_map() {
    let text = b"\xFF\xFE\xFF\xFE@\0O\0.\0\n\0>\0";
    assert_eq!(agree::with_reference(text, &Options::default()).unwrap().part1, Some(2));
}

#[test]
fn a_mark_alone_is_an_empty_input() {
    for text in [&b"\xFE\xFF"[..], b"\xFF\xFE", b"\xEF\xBB\xBF"] {
        agree::with_reference(text, &Options::default());
        let error = solve(Input::from_bytes(text), &Options::default()).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::Empty));
    }
}

#[test]
fn half_a_utf16_unit_at_the_end_counts_in_the_smallest_window() {
    let text = [&b"\xFF\xFE"[..], &b"x\0".repeat(998), b"x"].concat();
    let mut options = Options::default();
    options.tuning.window = 1;
    let error = solve(Input::from_bytes(&text), &options).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::TooMuchText));
}

#[test]
fn titles_at_their_limits_are_skipped() {
    let text = ("x".repeat(1000) + "\n").repeat(10) + "@O.\n>";
    let solution = agree::with_reference(text.as_bytes(), &Options::default()).unwrap();
    assert_eq!((solution.skipped_lines, solution.part1), (10, Some(2)));
}

#[test]
fn a_first_row_with_other_text_on_its_line_is_never_skipped() {
    let rows = [
        ("Day 15 example: #####", 1),
        ("me@laptop:~/aoc$ cat input #####", 1),
        ("INPUT = \"\"\"#####", 1),
        ("the open top row: ..O..", 1),
        ("#####  // the top wall", 6),
        (r"\#\#\#\#\#", 1),
        ("&#35;&#35;&#35;&#35;&#35; ", 1),
    ];
    for (row, column) in rows {
        let text = format!("A title\n{row}\n#@O.#\n#####\n>");
        agree::with_reference(text.as_bytes(), &Options::default());
        let error = solve(Input::from_bytes(text.as_bytes()), &Options::default()).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::DamagedRow(_)), "{row}: {error}");
        assert_eq!(error.place().map(|place| (place.line, place.column)), Some((2, column)));
    }
}

#[test]
fn ordinary_titles_are_skipped_though_they_hold_tiles() {
    let five = "#####\n#@O.#\n#####\n>";
    let four = "####\n@O.#\n####\n>";
    let cases = [
        ("### Day 15 ###", five, 103),
        ("### Day 15 ##", five, 103),
        ("#### Day 15, part 1", five, 103),
        ("Too good to be true...", five, 103),
        ("#### Day 15, part 1", four, 102),
    ];
    for (title, rest, sum) in cases {
        let text = format!("{title}\n{rest}");
        let solution = agree::with_reference(text.as_bytes(), &Options::default()).expect(title);
        assert_eq!((solution.skipped_lines, solution.part1), (1, Some(sum)));
    }
}

#[test]
fn a_compressed_file_is_named_with_the_pipe_that_unpacks_it() {
    let formats: [(&[u8], _, _); 5] = [
        (b"\x1F\x8B\x08", "gzip", "gzip -dc"),
        (b"\x28\xB5\x2F\xFD", "zstd", "zstdcat"),
        (b"\xFD7zXZ\0", "xz", "xzcat"),
        (b"BZh91AY&SY", "bzip2", "bzcat"),
        (b"PK\x03\x04", "zip", "unzip -p"),
    ];
    for (magic, name, unpacker) in formats {
        // Some formats store a short file as it is, so a valid map can follow the header.
        let text = [magic, b"\n@O.....\n>"].concat();
        agree::with_reference(&text, &Options::default());
        let error = solve(Input::from_bytes(&text), &Options::default()).unwrap_err();
        let message = error.to_string();
        assert!(matches!(error.kind(), ErrorKind::NotText), "{error}");
        assert!(message.contains(&format!(" {name} data")), "{message}");
        assert!(message.contains(&format!("`{unpacker} FILE | woes solve`")), "{message}");
    }
    assert!(agree::with_reference(b"BZh9 is a title\n@O.\n>", &Options::default()).is_some());
}

#[test]
fn the_first_of_two_faults_wins_at_any_thread_count() {
    let mut text = [b"@.\n".to_vec(), vec![b'<'; 3 << 20]].concat();
    text[1 << 20] = b'x';
    text[2 << 20] = b'y';
    for threads in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let error = pool.install(|| solve(Input::from_bytes(&text), &Options::default()));
        let error = error.unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::NotAMove('x')));
        assert_eq!(error.place().unwrap().column, (1 << 20) - 2);
    }
}

#[test]
fn saved_answers_below_the_moves_are_skipped_up_to_their_limits() {
    let solved = |below: &str| {
        agree::with_reference(format!("@O.\n>\n{below}").as_bytes(), &Options::default())
    };
    let longest = "9".repeat(40);
    let most = "1\n".repeat(10);
    for (below, lines) in
        [("", 0), ("2\n4\n", 2), ("\n \t-  \r\n\n", 1), (&longest, 1), (&most, 10)]
    {
        let solution = solved(below).unwrap();
        assert_eq!(
            (solution.part1, solution.skipped_answers, solution.skipped_lines),
            (Some(2), lines, 0)
        );
    }
    for below in [&(longest + "9"), &(most + "1"), "2\n>", "2 4", "2,", ",2", "-2", "--", "2\n\x0C"]
    {
        assert_eq!(solved(below), None, "{below:?}");
    }
    assert_eq!(agree::with_reference(b"@O.\n> 2", &Options::default()), None);
    assert_eq!(agree::with_reference(b"@O.\n,\n2", &Options::default()), None);
    assert!(matches!(Moves::parse(">\n2\n").unwrap_err().kind(), ErrorKind::NotAMove('2')));
}

#[test]
fn a_code_fence_round_the_input_is_skipped() {
    let solved = |above: &str, below: &str| {
        let text = format!("{above}@O...\n>\n{below}");
        let [whole, in_pieces] = [1 << 20, 2].map(|window| {
            let mut options = Options::default();
            options.tuning.window = window;
            let solution = agree::with_reference(text.as_bytes(), &options);
            solution.map(|it| (it.part1, it.skipped_lines, it.skipped_answers))
        });
        assert_eq!(whole, in_pieces);
        whole
    };
    // Each of these would be taken for a damaged row if it began with anything else.
    for above in ["```rs\n", " ```....\n", "````o\r\n"] {
        assert_eq!(solved(above, "```"), Some((Some(2), 1, 0)), "{above:?}");
    }
    let long = "`".repeat(1000);
    let most = "```\n".to_owned() + &"1\n".repeat(10);
    for (below, answers) in [(" ```` \r\n\n", 0), (&long, 0), ("2\n```\n4", 2), (&most, 10)] {
        assert_eq!(solved("", below), Some((Some(2), 0, answers)), "{below:?}");
    }
    assert_eq!(solved("```\n", &(long + "`")), None);
    for below in ["``", "```x", "``` `", "```2", ">```", "```\n>", "```\n```", &(most + "1")] {
        assert_eq!(solved("```\n", below), None, "{below:?}");
    }
}

#[test]
fn a_code_fence_that_touches_the_first_row_is_a_fault_at_any_width() {
    for width in [1, 2, 4, 5, 64, 997, 998, 1001, 3000] {
        for (fence, blanks) in [("```", ""), ("````text", " \t"), ("```go", "\r")] {
            let wall = "#".repeat(width);
            let floor = ".".repeat(width - 1);
            let text = format!("{fence}{wall}{blanks}\n@{floor}\nO{floor}\n\nv\n```\n");
            assert_eq!(agree::with_reference(text.as_bytes(), &Options::default()), None);
            let Err(error) = parse(Input::from_bytes(text.as_bytes()), &Options::default()) else {
                panic!("{width} columns after {fence}");
            };
            assert_eq!(error.place().map(|place| (place.line, place.column)), Some((1, 1)));
        }
    }
}

#[test]
fn a_fault_among_saved_answers_is_reported_again() {
    let mut moves = parse(Input::from_bytes(b"@.\n>\n12\n<"), &Options::default()).unwrap().moves;
    assert_eq!(moves.next_block().unwrap().map(Moves::len), Some(1));
    for _ in 0..2 {
        assert_eq!(moves.next_block().unwrap_err().place().map(|place| place.line), Some(3));
    }
}

#[test]
fn moves_may_be_joined_to_a_full_row_other_than_the_first() {
    let solved = |text: &str| agree::with_reference(text.as_bytes(), &Options::default());
    assert_eq!(solved("....\n@O..>\n>").unwrap().part1, Some(103));
    for text in ["@O..>>", "....\n@O.>>", "....\n@O.. >>", "....\n@O..,>", "....\n@O..>\n...."] {
        assert_eq!(solved(text), None, "{text:?}");
    }
}
