//! Tests of `woes render`, which decode its pictures and look at the pixels.

use std::collections::HashSet;
use std::fs;
use std::io::Cursor;

use crate::{assert_has, exits, generated, listing, woes};

/// Red, green and blue.
type Colour = [u8; 3];
/// Pixels, row by row.
type Picture = Vec<Vec<Colour>>;

/// The height of the strip with the move's number, below the GIF of a large map.
const CAPTION: usize = 22;

fn paint(indices: &[u8], width: usize, palette: &[u8]) -> Picture {
    let colour = |&index: &u8| palette.as_chunks().0[usize::from(index)];
    indices.chunks(width).map(|row| row.iter().map(colour).collect()).collect()
}

/// The largest difference between two colours in any channel.
fn contrast(one: Colour, other: Colour) -> u8 {
    (0..3).map(|channel| one[channel].abs_diff(other[channel])).max().unwrap()
}

fn render(input: &str, flags: &str, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(name);
    exits(0, woes(&format!("render {flags} -o")).arg(&file).write_stdin(input));
    fs::read(file).unwrap()
}

/// Renders a PNG, and returns its pixels.
fn still(input: &str, flags: &str) -> Picture {
    let mut reader =
        png::Decoder::new(Cursor::new(render(input, flags, "a.png"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width;
    paint(&pixels, width as usize, reader.info().palette.as_ref().unwrap())
}

/// Renders a GIF. Returns every frame as a viewer shows it, and the size of the file.
fn film(input: &str, flags: &str) -> (Vec<Picture>, usize) {
    let bytes = render(input, flags, "a.gif");
    let mut decoder = gif::Decoder::new(&bytes[..]).unwrap();
    let width = usize::from(decoder.width());
    let palette = decoder.global_palette().unwrap().to_vec();
    let mut screen = vec![0; width * usize::from(decoder.height())];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (shown, &new) in screen.iter_mut().zip(&*frame.buffer) {
            *shown = if Some(new) == frame.transparent { *shown } else { new };
        }
        frames.push(paint(&screen, width, &palette));
    }
    (frames, bytes.len())
}

#[test]
fn a_png_shows_the_final_state() {
    let picture = still("#@O..\n>>", "");
    assert_eq!(picture, still("#..@O", ""));
    let middles = [0, 1, 2, 3, 4].map(|tile| picture[12][24 * tile + 12]);
    let [wall, floor, also_floor, robot, a_box] = middles;
    assert_eq!(floor, also_floor);
    assert_eq!(HashSet::from([wall, floor, robot, a_box]).len(), 4);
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

/// The robot goes round in eight moves, so no two frames in a row are alike.
#[test]
fn frames_are_dropped_only_once_there_are_over_128() {
    for (moves, frames) in [(126, 127), (127, 128), (128, 65), (254, 128), (255, 65)] {
        let input = format!("@...\n....\n{}", &">>>v<<<^".repeat(32)[..moves]);
        assert_eq!(film(&input, "").0.len(), frames, "{moves} moves");
    }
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
    let (frames, bytes) = film(&generated("--size 1kx1k --moves 3M"), "--around 32");
    assert!(frames.len() >= 16 && bytes <= 1_000_000, "{} in {bytes}", frames.len());
}

#[test]
fn a_huge_map_is_scaled_down() {
    let size = |picture: &Picture| (picture.len(), picture[0].len());
    for (map, png, gif) in [("2000x4000", (800, 1600), 256), ("3x1M", (24, 1600), 24)] {
        let input = generated(&format!("--size {map} --moves 9"));
        assert_eq!(size(&still(&input, "")), png);
        assert_eq!(size(&film(&input, "").0[0]), (gif + CAPTION, 512));
    }
}

/// A map of 400 rows and 6,400 columns. The robot is in the top left corner, and `tile` gives every
/// other tile. A pixel covers 4 by 4 tiles in a PNG, and 12.5 by 12.5 in a GIF.
fn large_map(tile: impl Fn(usize, usize) -> char) -> String {
    let row = |row| (0..6400).map(|column| tile(row, column)).chain(['\n']).collect::<String>();
    let mut map: String = (0..400).map(row).collect();
    map.replace_range(..1, "@");
    map
}

/// The PNG and the GIF's last frame of a [`large_map`], in both parts. Each is given as a function
/// from a tile's row and column to the colour of its pixel.
fn last_pictures(input: &str) -> impl Iterator<Item = impl Fn(usize, usize) -> Colour> {
    let pictures = ["--part 1", "--part 2"]
        .map(|part| [still(input, part), film(input, part).0.pop().unwrap()]);
    pictures.into_iter().flatten().map(|picture| {
        let width = picture[0].len();
        move |row: usize, column: usize| picture[row * width / 6400][column * width / 6400]
    })
}

#[test]
fn lines_one_tile_thick_do_not_vanish() {
    let map = large_map(|row, column| match (row, column) {
        (101, _) | (_, 1001) => '#',
        (302, _) | (_, 3002) => 'O',
        _ if column == row + 5000 => 'O',
        _ => '.',
    });
    for pixel in last_pictures(&map) {
        for (row, column) in [(101, 2000), (200, 1001), (302, 2000), (200, 3002), (201, 5201)] {
            assert!(contrast(pixel(row, column), pixel(200, 2000)) >= 25, "{row}, {column}");
        }
    }
}

#[test]
fn a_pixel_grows_brighter_with_its_share_of_boxes() {
    // In four blocks side by side, none, a quarter, half and three quarters of the rows are boxes.
    let map = large_map(|row, column| if row % 4 < column / 1600 { 'O' } else { '.' });
    let picture = still(&map, "");
    let reds = [200, 600, 1000, 1400].map(|x| picture[50][x][0]);
    assert!(reds.is_sorted_by(|left, right| left < right), "{reds:?}");
}

#[test]
fn one_pushed_box_brightens_its_pixel_but_not_those_beside_or_above_it() {
    let map = large_map(|row, column| if row % 4 == 2 && column % 4 == 2 { 'O' } else { '.' });
    // The robot pushes the box in row 202 and column 2 up by one, and then walks well away.
    for (part, push) in [("--part 1", ">>^v<<"), ("--part 2", ">>>>^v<<<<")] {
        let input = format!("{map}{}{push}{}", "v".repeat(203), "v".repeat(190));
        let frames = film(&input, part).0;
        let stills = [still(&input, &format!("{part} --after 0")), still(&input, part)];
        for [before, after] in [stills, [frames[0].clone(), frames.last().unwrap().clone()]] {
            let y = 202 * before[0].len() / 6400;
            assert!(contrast(after[y][0], before[y][0]) >= 100, "{part}");
            assert!(after[y][1..] == before[y][1..] && after[y - 1] == before[y - 1], "{part}");
        }
    }
}

#[test]
fn each_frame_of_a_large_map_has_the_number_of_its_move() {
    // The robot is against the edge, so only the number tells the frames apart.
    let input = format!("@{}\n{}", ".".repeat(99), "<".repeat(11));
    let frames = film(&input, "").0;
    let captions: HashSet<_> = frames.iter().map(|frame| &frame[frame.len() - CAPTION..]).collect();
    assert_eq!((frames.len(), captions.len()), (12, 12));

    let last = frames.last().unwrap();
    let caption = &last[last.len() - CAPTION..];
    let dot = |pixel: &Colour| if *pixel == caption[0][0] { ' ' } else { '#' };
    let dots = |row: &Vec<Colour>| row[6..64].iter().step_by(2).map(dot).collect::<String>();
    let expected = [
        "#   # ### # # ###    #   #   ",
        "## ## # # # # #     ##  ##   ",
        "# # # # # # # ##     #   #   ",
        "#   # # # # # #      #   #   ",
        "#   # ###  #  ###   ### ###  ",
    ];
    assert_eq!(caption[6..16].iter().step_by(2).map(dots).collect::<Vec<_>>(), expected);
}

#[test]
fn after_and_around_draw_what_show_prints() {
    let input = generated("--size 900x900 --moves 5k");
    // The last crop has too many tiles to draw each as a shape, so it is scaled down.
    let crops = [
        "--after 0 --around 0",
        "--after 777 --around 9",
        "--after 0 --around 9 --at 445,455",
        "--after 0 --around 250",
    ];
    for flags in crops {
        let shown = exits(0, woes(&format!("show {flags}")).write_stdin(&*input)).out;
        assert!(still(&input, flags) == still(&shown, ""), "{flags}");
    }
    assert!(still(&input, "--around 18446744073709551615") == still(&input, ""));
}

/// The crops are scaled down, and the map's copy is cut to the same tiles before any move.
#[test]
fn a_crop_is_lit_as_a_whole_map_is() {
    let input = generated("--size 900x900 --moves 5k");
    let moves = input.split_once("\n\n").unwrap().1;
    let crop = "--around 250 --at 400,470";
    let start = exits(0, woes(&format!("show --after 0 {crop}")).write_stdin(&*input)).out;
    let picture = still(&input, crop);
    assert!(picture == still(&format!("{start}{moves}"), ""));
    assert!(picture.iter().flatten().any(|&[red, _, blue]| red > 200 && blue < 100), "none is lit");
}

#[test]
fn a_gif_with_at_stays_there_and_is_cut_at_the_edge() {
    let frames = film("@...O.\n>>>>", "--around 2 --at 0,5").0;
    assert_eq!(frames.len(), 3);
    assert!(frames[1..] == ["@O.", ".@O"].map(|map| still(map, "")));

    // No ring is drawn for a robot that is out of view.
    let input = generated("--size 900x900 --moves 9");
    let corner = &film(&input, "--around 200 --at 0,0").0[0];
    assert!(corner[..corner.len() - CAPTION].iter().flatten().all(|pixel| pixel[1] < 200));
}

#[test]
fn a_gif_starts_at_from_and_has_a_frame_for_each_of_a_few_moves() {
    for (size, crop) in [
        ("20x20", ""),
        ("1500x1500", ""),
        ("1500x1500", "--around 9"),
        ("1500x1500", "--around 90"),
    ] {
        let input = generated(&format!("--size {size} --moves 201k"));
        let frames = film(&input, &format!("--from 200k --after 200040 {crop}")).0;
        assert_eq!(frames.len(), 41, "{size} {crop}");
    }
    let frames = film("@O......\n>>>>>", "--from 2 --after 4").0;
    let maps: Vec<_> = frames.iter().map(|frame| frame[..frame.len() - CAPTION].to_vec()).collect();
    assert!(maps == ["..@O....", "...@O...", "....@O.."].map(|map| still(map, "")));

    exits(2, &mut woes("render example-small.txt --from 3 --after 2 -o a.gif"));
    exits(2, &mut woes("render example-small.txt --from 3 -o a.png"));
}

/// The box is pushed away before the first frame, and is back in its place in the last.
#[test]
fn a_tile_that_is_as_it_was_at_the_start_is_not_lit() {
    let input =
        format!("@O{}\n{}>v>>^<", ".".repeat(98), format!("{}\n", ".".repeat(100)).repeat(99));
    let [last, expected] = ["--from 1", ""].map(|flags| film(&input, flags).0.pop().unwrap());
    assert!(last == expected);
}

#[test]
fn a_gif_ends_at_after_and_reads_no_further() {
    assert_eq!(film("@O...\n>>>x", "--after 2").0, film("@O...\n>>", "").0);
}

#[test]
fn the_view_of_a_gif_follows_the_robot_and_keeps_its_size() {
    let views = ["@..", ".@.", "..@", ".@O", "..@", ".@O"].map(|map| still(map, ""));
    assert_eq!(film("@...O..\n>>>>>", "--around 1").0, views);
}

#[test]
fn a_gif_of_a_view_that_is_scaled_down_has_few_frames() {
    let frames = film(&generated("--size 300x300 --moves 1k"), "--around 70").0;
    assert!((8..=16).contains(&frames.len()), "{}", frames.len());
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
    let first = fs::read(folder.path().join("a.PNG")).unwrap();
    assert_has(&render(1, "example-large.txt", "a.PNG"), "--force");
    assert!(fs::read(folder.path().join("a.PNG")).unwrap() == first, "the picture was replaced");
    assert_eq!(listing(folder.path()), ["a.PNG"]);
}
