//! A file that is cut short or rewritten while it is read is an error, and never a wrong sum.

use std::convert::Infallible;
use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::Path;
use std::time::SystemTime;

use warehouse_woes::{ErrorKind, Input, Options, Result, parse, solve, solve_many};

/// Part 1's sum is 204, and 202 without the last two moves.
const TEXT: &str = "######\n#....#\n#@O..#\n######\n\n<<<<<<<<<<>>\n";

type Open = fn(&Path) -> Input<'static>;
const MAPPED: Open = |path| Input::open(path).unwrap();
const STREAMED: Open = |path| Input::from_file(File::open(path).unwrap()).unwrap();

/// A file that was last modified long ago, so that any write gives it another time.
fn old_file(bytes: &[u8]) -> tempfile::NamedTempFile {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file.as_file().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    file
}

/// Solves [`TEXT`] from a file, eight bytes at a time, and runs `change` on the file as soon as
/// `parsed` bytes have been parsed. Returns part 1's sum.
fn solve_changing(open: Open, parsed: u64, change: impl FnOnce(&Path)) -> Result<Option<u128>> {
    let (file, mut change) = (old_file(TEXT.as_bytes()), Some(change));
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
fn a_file_may_grow_or_be_renamed_or_deleted() {
    let changes: [fn(&Path); 3] = [
        |path| File::options().append(true).open(path).unwrap().write_all(b"<\n").unwrap(),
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
fn a_cut_is_noticed_in_utf16_and_among_many_files() {
    let utf16: Vec<u8> =
        format!("\u{FEFF}{TEXT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, count) in [(&utf16[..], 1), (&utf16[..], 2), (TEXT.as_bytes(), 2)] {
        let files: Vec<_> = (0..count).map(|_| old_file(bytes)).collect();
        let open_and_cut = |file: &&tempfile::NamedTempFile| {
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
