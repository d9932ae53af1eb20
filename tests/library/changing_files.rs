//! A file that is added to, cut short or rewritten while it is read is an error, never a wrong sum.

use std::convert::Infallible;
use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::SystemTime;

use tempfile::NamedTempFile;
use warehouse_woes::{
    ErrorKind, Input, Options, Part, Result, Simulation, parse, solve, solve_many,
};

/// Part 1's sum is 204, and 202 without the last two moves.
const TEXT: &str = "######\n#....#\n#@O..#\n######\n\n<<<<<<<<<<>>\n";

type Open = fn(&Path) -> Input<'static>;
const MAPPED: Open = |path| Input::open(path).unwrap();
const STREAMED: Open = |path| Input::from_file(File::open(path).unwrap()).unwrap();

/// A file that was last modified long ago, so that any write gives it another time.
fn old_file(bytes: &[u8]) -> NamedTempFile {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file.as_file().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    file
}

/// Solves [`TEXT`] from a file, eight bytes at a time, and runs `change` on the file as soon as
/// `parsed` bytes have been parsed. Returns part 1's sum.
fn solve_changing(open: Open, parsed: u64, change: impl FnOnce(&Path)) -> Result<Option<u128>> {
    let file = old_file(TEXT.as_bytes());
    let mut change = Some(change);
    let input = open(file.path()).on_progress(|done| {
        if let Some(change) = change.take_if(|_| done >= parsed) {
            change(file.path());
        }
    });
    let mut options = Options::default();
    options.tuning.window = 8;
    Ok(solve(input, &options)?.part1)
}

fn cut(path: &Path, len: usize) {
    File::options().write(true).open(path).unwrap().set_len(len as u64).unwrap();
}

#[track_caller]
fn assert_changed<T: std::fmt::Debug>(result: Result<T>) {
    let is_changed = result.as_ref().is_err_and(|error| matches!(error.kind(), ErrorKind::Changed));
    assert!(is_changed, "{result:?}");
}

/// Most cuts also leave a fault in the text, such as a short row or a map with no robot.
#[test]
fn a_cut_at_any_length_and_any_time_is_an_error() {
    for open in [MAPPED, STREAMED] {
        for (len, parsed) in (1..TEXT.len()).flat_map(|len| (0..len).map(move |at| (len, at))) {
            assert_changed(solve_changing(open, parsed as u64, |path| cut(path, len)));
        }
        assert_changed(solve_changing(open, 0, |path| cut(path, 0)));
    }
}

#[test]
fn a_rewrite_of_the_same_length_is_an_error_whatever_the_new_text() {
    let texts = [
        TEXT.replace(">>", "<<"),
        TEXT.replace(">>", ">x"),
        TEXT.replace('@', "."),
        TEXT.replace("#@O..#", "#@O.\n\n"),
        TEXT.replace('#', "\0"),
    ];
    for open in [MAPPED, STREAMED] {
        for text in &texts {
            for parsed in [0, 1, TEXT.len() as u64] {
                assert_changed(solve_changing(open, parsed, |path| fs::write(path, text).unwrap()));
            }
        }
    }
}

#[test]
fn a_file_that_grows_is_an_error_even_with_the_old_time() {
    let append = |path: &Path| {
        let mut file = File::options().append(true).open(path).unwrap();
        file.write_all(b"<\n").and_then(|()| file.set_modified(SystemTime::UNIX_EPOCH)).unwrap();
    };
    for open in [MAPPED, STREAMED] {
        for parsed in 0..=TEXT.len() as u64 {
            assert_changed(solve_changing(open, parsed, append));
        }
    }
}

#[test]
fn a_file_may_be_renamed_or_deleted() {
    let changes: [fn(&Path); 2] = [
        |path| {
            let other = path.with_extension("renamed");
            fs::rename(path, &other).unwrap();
            fs::write(path, "another file").and_then(|()| fs::remove_file(other)).unwrap();
        },
        |path| fs::remove_file(path).unwrap(),
    ];
    for open in [MAPPED, STREAMED] {
        for change in changes {
            assert_eq!(solve_changing(open, 10, change).unwrap(), Some(204));
        }
    }
}

#[test]
fn a_longer_file_that_is_copied_over_it_is_an_error() {
    let longer = TEXT.replace(">>", "<<<<>>");
    for open in [MAPPED, STREAMED] {
        for parsed in 0..=TEXT.len() as u64 {
            assert_changed(solve_changing(open, parsed, |path| fs::write(path, &longer).unwrap()));
        }
    }
}

/// A map, and a list of moves with separators that is repeated, so that laps are found in it.
fn map_and_laps() -> (&'static str, String) {
    ("#######\n#.....#\n#.@O..#\n#.....#\n#######\n\n", ">^>>v\n<^<<v , \n".repeat(300))
}

/// Ways to overwrite checked moves: with other moves, with fewer or more of them, and with junk.
const OVERWRITES: [&[u8]; 7] = [b"v", b" ", b"<^>v", b"x", b"\0", b"\xFF|\x1C^", b"\r"];

fn overwrite(file: &NamedTempFile, bytes: Range<usize>, pattern: &[u8]) {
    let text: Vec<_> = pattern.iter().copied().cycle().take(bytes.len()).collect();
    file.as_file().write_all_at(&text, bytes.start as u64).unwrap();
}

/// Runs `before` moves of [`map_and_laps`], changes the file, and goes on in steps of `step` moves
/// for at most 2,000 more. Gives the moves and part 2's sum, at that point or at the input's end.
fn stop_and_change(
    open: Open,
    (before, step, to_the_end): (u64, u64, bool),
    change: impl FnOnce(&NamedTempFile),
) -> Result<(u64, u128)> {
    let (map, moves) = map_and_laps();
    let file = old_file(format!("{map}{moves}").as_bytes());
    let mut options = Options::default();
    options.tuning.first_reach = 16;
    let mut simulation = Simulation::new(open(file.path()), &options)?;
    simulation.advance(before)?;
    change(&file);
    for _ in 0..2000 / step {
        simulation.advance(step)?;
    }
    if to_the_end {
        return simulation.finish().map(|solution| (solution.moves, solution.part2.unwrap()));
    }
    let seen = (simulation.moves(), simulation.sum(Part::Two)?);
    simulation.check_unchanged().map(|()| seen)
}

#[test]
fn a_change_in_mid_block_is_an_error_wherever_the_run_stops() {
    let (map, moves) = map_and_laps();
    let longer = format!("{map}{}", "<v".repeat(moves.len()));
    for open in [MAPPED, STREAMED] {
        for stops in [(1, 1), (7, 3), (500, 70), (500, 2000)] {
            for run in [(stops.0, stops.1, false), (stops.0, stops.1, true)] {
                for pattern in OVERWRITES {
                    let bytes = map.len()..moves.len() - 600;
                    let edit = |file: &NamedTempFile| overwrite(file, bytes, pattern);
                    assert_changed(stop_and_change(open, run, edit));
                }
                let copy = |file: &NamedTempFile| fs::write(file, &longer).unwrap();
                assert_changed(stop_and_change(open, run, copy));

                let append = |mut file: &NamedTempFile| file.write_all(b"\n\n").unwrap();
                assert_changed(stop_and_change(open, run, append));
                stop_and_change(open, run, |_| {}).unwrap();
            }
        }
    }
}

#[test]
fn a_block_that_changes_in_the_callers_hands_can_still_be_used() {
    let (map, moves) = map_and_laps();
    for pattern in OVERWRITES {
        let file = old_file(format!("{map}{moves}").as_bytes());
        let mut puzzle = parse(MAPPED(file.path()), &Options::default()).unwrap();
        let block = puzzle.moves.next_block().unwrap().unwrap();
        overwrite(&file, map.len()..map.len() + moves.len(), pattern);

        assert!(block.iter().count() <= block.len());
        for count in [0, 1, 1500, 2999] {
            let (head, tail) = block.split_at(count);
            assert_eq!((head.len(), tail.len()), (count, 3000 - count));
            puzzle.warehouse.apply(head);
        }
        assert_changed(puzzle.moves.check_unchanged());
    }
}

/// Here the bytes change while they are being parsed and run, and not only between two calls.
#[test]
fn a_mapped_file_that_keeps_changing_gives_the_error_or_its_own_sum() {
    let row = |tiles: &str| format!("{}{tiles:.<9}\n", ".".repeat(61));
    let map = [row(""), row("@[]"), row("..[]"), row("")].concat();
    let text = map + &">^>>>v<^<<<v>>v^<<\r\n".repeat(500);
    let right = solve(Input::from_bytes(text.as_bytes()), &Options::default()).unwrap().part2;
    for round in 0..300 {
        let file = old_file(text.as_bytes());
        let done = AtomicBool::new(false);
        let input = MAPPED(file.path());
        let result = std::thread::scope(|scope| {
            scope.spawn(|| {
                let patterns = OVERWRITES.iter().cycle().skip(round);
                for pattern in patterns.take_while(|_| !done.load(Relaxed)).take(1000) {
                    overwrite(&file, round % 3 * 140..text.len(), pattern);
                }
            });
            let result = solve(input, &Options::default());
            done.store(true, Relaxed);
            result
        });
        if !result.as_ref().is_ok_and(|solution| solution.part2 == right) {
            assert_changed(result);
        }
    }
}

#[test]
fn a_cut_is_noticed_in_utf16_and_among_many_files() {
    let utf16: Vec<u8> =
        format!("\u{FEFF}{TEXT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, count) in [(&utf16[..], 1), (&utf16[..], 2), (TEXT.as_bytes(), 2)] {
        let files: Vec<_> = (0..count).map(|_| old_file(bytes)).collect();
        let open_and_cut = |file: &&NamedTempFile| {
            Input::open(file).inspect(|_| cut(file.path(), bytes.len() - 6))
        };
        let mut results = Vec::new();
        let Ok(()) = solve_many(&files, &Options::default(), open_and_cut, |_, result| {
            results.push(result);
            Ok::<(), Infallible>(())
        });
        assert_eq!(results.len(), count);
        results.into_iter().for_each(assert_changed);
    }
}

#[test]
fn the_moves_of_a_cut_file_never_seem_to_end_well() {
    let file = old_file(TEXT.as_bytes());
    let mut moves = parse(STREAMED(file.path()), &Options::default()).unwrap().moves;
    cut(file.path(), 30);
    while moves.next_block().is_ok_and(|block| block.is_some()) {}
    assert_changed(moves.next_block());
}

#[test]
fn an_open_file_is_read_from_its_position() {
    let mut file = old_file(format!("@@@@\n{TEXT}").as_bytes()).into_file();
    file.seek(SeekFrom::Start(5)).unwrap();
    let solution = solve(Input::from_file(file).unwrap(), &Options::default()).unwrap();
    assert_eq!(solution.part1, Some(204));
}
