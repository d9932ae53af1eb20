//! `woes render`

use std::fs;
use std::io::Cursor;

use crate::{assert_has, exits, listing, woes};

/// Palette indices, row by row.
type Picture = Vec<Vec<u8>>;

fn render(input: &str, flags: &str, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(name);
    exits(0, woes(&format!("render {flags} -o")).arg(&file).write_stdin(input));
    fs::read(file).unwrap()
}

fn still(input: &str, flags: &str) -> Picture {
    let mut reader =
        png::Decoder::new(Cursor::new(render(input, flags, "a.png"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width;
    pixels.chunks(width as usize).map(Vec::from).collect()
}

/// Every frame as it is shown, and the size of the file.
fn film(input: &str, flags: &str) -> (Vec<Picture>, usize) {
    let bytes = render(input, flags, "a.gif");
    let mut decoder = gif::Decoder::new(&bytes[..]).unwrap();
    let width = usize::from(decoder.width());
    let (mut screen, mut frames) = (vec![0; width * usize::from(decoder.height())], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (shown, &new) in screen.iter_mut().zip(&*frame.buffer) {
            *shown = if Some(new) == frame.transparent { *shown } else { new };
        }
        frames.push(screen.chunks(width).map(Vec::from).collect());
    }
    (frames, bytes.len())
}

fn generated(flags: &str) -> String {
    exits(0, &mut woes(&format!("generate {flags}"))).out
}

#[test]
fn a_png_shows_the_final_state() {
    let picture = still("#@O..\n>>", "");
    assert_eq!(picture, still("#..@O", ""));
    let middles = [0, 1, 2, 3, 4].map(|tile| picture[12][24 * tile + 12]);
    let [wall, floor, also_floor, robot, a_box] = middles;
    assert_eq!(floor, also_floor);
    assert_eq!(std::collections::HashSet::from([wall, floor, robot, a_box]).len(), 4);
}

#[test]
fn a_wide_box_looks_like_one_box() {
    let top_row = |part| still("OO.\n@..", part)[..24].to_vec();
    assert_eq!(top_row("--part 2"), top_row("--part 1"));
}

#[test]
fn a_short_run_has_a_frame_for_each_move() {
    let states = ["@O..", ".@O.", "..@O"].map(|map| still(map, ""));
    assert_eq!(film("@O..\n>>", "").0, states);
}

#[test]
fn a_long_run_stays_small_and_ends_in_the_final_state() {
    for moves in [126, 127, 128, 254, 255, 256, 2_000_000] {
        let input = generated(&format!("--size 20x20 --moves {moves}"));
        let (frames, bytes) = film(&input, "--part 2");
        assert!(
            (32..=128).contains(&frames.len()) && bytes < 500_000,
            "{} in {bytes}",
            frames.len()
        );
        assert!(frames.last() == Some(&still(&input, "--part 2")), "{moves} moves");
    }
}

#[test]
fn a_view_that_keeps_moving_still_fits_in_a_megabyte() {
    let (frames, bytes) = film(&generated("--size 1kx1k --moves 3M"), "--part 2");
    assert!(frames.len() >= 16 && bytes <= 1_000_000, "{} in {bytes}", frames.len());
}

#[test]
fn a_huge_map_is_scaled_down_or_cropped() {
    for (size, pixels) in [("2000x4000", (800, 1600)), ("3x1M", (24, 1600))] {
        let input = generated(&format!("--size {size} --moves 9"));
        let (picture, frame) = (still(&input, ""), film(&input, "").0.remove(0));
        assert_eq!((picture.len(), picture[0].len()), pixels);
        assert!(frame.len() <= 512 && frame[0].len() == 512);
    }
}

#[test]
fn no_picture_is_left_by_a_failure_and_none_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let render = |code, input: &str, name| {
        exits(code, woes(&format!("render {input} -o")).arg(folder.path().join(name))).err
    };
    render(1, "errors/bad-last-byte.txt", "a.gif");
    assert_has(&render(2, "example-small.txt", "a.jpg"), ".png or .gif");
    render(0, "example-small.txt", "a.PNG");
    assert_has(&render(1, "example-large.txt", "a.PNG"), "--force");
    assert_eq!(listing(folder.path()), ["a.PNG"]);
}
