//! A solver as people write them, with a switch for each of the usual faults.
//!
//! `faulty FAULT [FORMAT] < input.txt` takes clean, walled inputs only. FORMAT is what it prints,
//! with the fields that [`main`] lists. If the variable `ONLY_LIKE` names a file, the solver
//! crashes on an input that differs from that file in size, line ends or the robot's start, as the
//! fastest real solvers do. With `--file PATH` in front of FAULT, it reads that file instead.

use std::fs::File;
use std::io::read_to_string;
use std::process::exit;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    /// A box that two others push is moved twice.
    Twice,
    /// One branch of a push moves, though the other is blocked.
    Branch,
    /// Only the half of a box that was hit is checked for a wall.
    Half,
    /// A row of three or more one-tile boxes is never pushed left.
    Chain,
    /// A row of more than 20 two-tile boxes is never pushed sideways.
    LongChain,
    /// Moves after the first 16,384 are lost.
    ManyMoves,
    /// The sum takes the map's height for its width, and so misses boxes if the map is wider than
    /// tall.
    Wider,
    /// The sum takes the map's width for its height, and so misses boxes if the map is taller than
    /// wide.
    Taller,
    /// No box is ever pushed.
    NoPush,
    /// Both sums are one too high, on every input.
    OffByOne,
    /// Both sums are ten times too high.
    Tenfold,
    /// The sums are right, but the solver crashes on a map that is not square and on a stack more
    /// than 12 boxes high.
    Picky,
    /// A stack more than 8 boxes high is never pushed.
    ShortQueue,
    /// Each box below row 63 adds 2^32 to the sum.
    FarRows,
    /// In an input of a real one's size, a stack of five boxes is never pushed up or down.
    Rare,
    /// The solver exits with 3 when it meets a stack of three two-tile boxes, and with 4 on any map
    /// of fewer than 8 rows.
    Crash,
}

const FAULTS: [(&str, Fault); 17] = [
    ("none", Fault::None),
    ("twice", Fault::Twice),
    ("branch", Fault::Branch),
    ("half", Fault::Half),
    ("chain", Fault::Chain),
    ("long-chain", Fault::LongChain),
    ("many-moves", Fault::ManyMoves),
    ("wider", Fault::Wider),
    ("taller", Fault::Taller),
    ("no-push", Fault::NoPush),
    ("off-by-one", Fault::OffByOne),
    ("tenfold", Fault::Tenfold),
    ("picky", Fault::Picky),
    ("short-queue", Fault::ShortQueue),
    ("far-rows", Fault::FarRows),
    ("rare", Fault::Rare),
    ("crash", Fault::Crash),
];

struct Grid {
    tiles: Vec<u8>,
    fault: Fault,
}

impl Grid {
    fn at(&self, place: isize) -> u8 {
        self.tiles[place as usize]
    }

    /// The tiles that move as one when `place` is pushed. The list starts with `place` itself.
    fn body(&self, place: isize, step: isize) -> Vec<isize> {
        match self.at(place) {
            b'[' if step.abs() > 1 => vec![place, place + 1],
            b']' if step.abs() > 1 => vec![place, place - 1],
            b'[' | b']' | b'O' | b'@' => vec![place],
            _ => vec![],
        }
    }

    fn can_move(&self, place: isize, step: isize) -> bool {
        let body = self.body(place, step);
        let unseen = |&half: &isize| {
            self.fault == Fault::Half && half != place && self.at(half + step) == b'#'
        };
        let chain = || (0..3).all(|i| self.at((place - i).max(0)) == b'O');
        let long_chain = || (0..41).all(|i| b"[]".contains(&self.at(place + i * step)));
        self.at(place) != b'#'
            && !(self.fault == Fault::LongChain && step.abs() == 1 && long_chain())
            && !(self.fault == Fault::Chain && step == -1 && chain())
            && body.iter().all(|half| unseen(half) || self.can_move(half + step, step))
    }

    /// How many things stand behind one another from `place` on.
    fn depth(&self, place: isize, step: isize) -> usize {
        let beyond = self.body(place, step).into_iter().map(|half| self.depth(half + step, step));
        beyond.max().map_or(0, |depth| depth + 1)
    }

    /// Moves what can move, the farthest first.
    fn shove(&mut self, place: isize, step: isize) -> bool {
        let body = self.body(place, step);
        let clear = body.iter().all(|half| self.shove(half + step, step));
        if clear {
            body.iter().for_each(|&half| self.shift(half, step));
        }
        clear && (self.at(place) != b'#' || self.fault == Fault::Half)
    }

    fn shift(&mut self, place: isize, step: isize) {
        let tile = std::mem::replace(&mut self.tiles[place as usize], b'.');
        if self.at(place + step) != b'#' {
            self.tiles[(place + step) as usize] = tile;
        }
    }

    /// Lists the boxes row by row and then moves them, without asking whether one is listed twice.
    fn shove_a_list(&mut self, robot: isize, step: isize) {
        let mut listed = vec![vec![robot]];
        let mut next = 0;
        while let Some(body) = listed.get(next) {
            let mut ahead: Vec<_> = body.iter().map(|half| self.body(half + step, step)).collect();
            ahead.iter_mut().for_each(|body| body.sort());
            ahead.dedup();
            listed.extend(ahead.into_iter().filter(|body| !body.is_empty()));
            next += 1;
        }
        listed.concat().into_iter().rev().for_each(|half| self.shift(half, step));
    }
}

/// The sum after all moves. `scale` is 2 if part 2 has doubled the width of `map`, and otherwise 1.
fn run(map: &str, scale: usize, moves: &str, fault: Fault) -> usize {
    let stride = map.find('\n').expect("a map") + 1;
    let (rows, columns) = (map.lines().count(), (stride - 1) / scale);
    assert!(fault != Fault::Picky || rows == columns, "the map is not square");
    if fault == Fault::Crash && rows < 8 {
        exit(4);
    }
    let mut robot = map.find('@').expect("a robot") as isize;
    let mut grid = Grid { tiles: map.into(), fault };
    let down = stride as isize;
    let steps = moves.chars().filter_map(|c| Some([-down, down, -1, 1]["^v<>".find(c)?]));
    for step in steps.take(if fault == Fault::ManyMoves { 1 << 14 } else { usize::MAX }) {
        let stack = || if step.abs() > 1 { grid.depth(robot + step, step) } else { 0 };
        match fault {
            Fault::Picky => assert!(stack() <= 12, "the stack is too high"),
            Fault::NoPush if !grid.body(robot + step, step).is_empty() => continue,
            Fault::ShortQueue if stack() > 8 => continue,
            Fault::Rare if moves.len() > 20_000 && rows == 50 && stack() == 5 => continue,
            Fault::Crash if scale == 2 && stack() >= 3 => exit(3),
            _ => {}
        }
        if fault == Fault::Twice && grid.can_move(robot, step) {
            grid.shove_a_list(robot, step);
        } else if fault == Fault::Branch || grid.can_move(robot, step) {
            grid.shove(robot, step);
        }
        robot += step * isize::from(grid.at(robot) != b'@');
    }
    let boxes = (0..map.len()).filter(|&place| b"O[".contains(&grid.tiles[place]));
    let seen = |&(row, column): &(usize, usize)| match fault {
        Fault::Wider => column / scale < rows,
        Fault::Taller => row < columns,
        _ => true,
    };
    let boxes = boxes.map(|place| (place / stride, place % stride)).filter(seen);
    let extra = |row| if fault == Fault::FarRows && row > 63 { 1 << 32 } else { 0 };
    let sum: usize = boxes.map(|(row, column)| 100 * row + column + extra(row)).sum();
    match fault {
        Fault::OffByOne => sum + 1,
        Fault::Tenfold => sum * 10,
        _ => sum,
    }
}

/// The input with every wall and box written as floor, and every move as `>`.
fn form(input: &str) -> String {
    input.replace(['#', 'O'], ".").replace(['^', 'v', '<'], ">")
}

/// A number with commas between thousands.
fn grouped(sum: usize) -> String {
    if sum < 1000 { sum.to_string() } else { format!("{},{:03}", grouped(sum / 1000), sum % 1000) }
}

/// On Windows this opens a file as .NET does, which fails while anyone has it open for writing.
fn open(path: &str) -> File {
    let mut options = File::options();
    #[cfg(windows)]
    {
        const FILE_SHARE_READ: u32 = 1;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, FILE_SHARE_READ);
    }
    options.read(true).open(path).expect("a file to read")
}

fn main() {
    let mut arguments = std::env::args().skip(1).peekable();
    let file = arguments.next_if_eq("--file").and_then(|_| arguments.next());
    let name = arguments.next().unwrap_or_default();
    let (_, fault) = *(FAULTS.iter().find(|(it, _)| *it == name))
        .expect("usage: faulty FAULT [FORMAT] < input.txt");
    let input = match file {
        Some(path) => read_to_string(open(&path)).expect("text"),
        None => read_to_string(std::io::stdin()).expect("text"),
    };
    if let Some(path) = std::env::var_os("ONLY_LIKE") {
        let real = std::fs::read_to_string(path).expect("ONLY_LIKE names a file");
        assert!(form(&input) == form(&real), "the input has another form");
    }
    let input = input.replace('\r', "");
    let (map, moves) = input.split_once("\n\n").expect("a blank line");
    let is_wide = map.contains('[');
    let wide = map.replace('#', "##").replace('O', "[]").replace('.', "..").replace('@', "@.");
    let one = |fault| run(map, 1, moves, fault);
    let two = |fault| if is_wide { one(fault) } else { run(&wide, 2, moves, fault) };
    let sum1 = one(fault);
    let sum2 = two(fault);

    let usual = if is_wide { "Part 2: {2}" } else { "Part 1: {1}\nPart 2: {2}" };
    let mut text = arguments.next().unwrap_or(usual.into());
    // The process id differs from run to run, as a time does.
    let noise = std::process::id() as usize;
    // The answers, plain and with commas; the right answers; the sum before any move; made-up
    // times; and debugging output.
    let fields: [(&str, &dyn Fn() -> String); 11] = [
        ("{1}", &|| sum1.to_string()),
        ("{2}", &|| sum2.to_string()),
        ("{1,}", &|| grouped(sum1)),
        ("{2,}", &|| grouped(sum2)),
        ("{right 1}", &|| one(Fault::None).to_string()),
        ("{right 2}", &|| two(Fault::None).to_string()),
        ("{start}", &|| run(map, 1, "", fault).to_string()),
        ("{ms}", &|| (3 + noise % 97).to_string()),
        ("{time}", &|| [format!("{} µs", 3000 + noise % 5000), "1.5 ms".into()][noise % 2].clone()),
        ("{map}", &|| map.lines().zip(0..).map(|(row, n)| format!("{n} {row}\n")).collect()),
        ("{log}", &|| moves.match_indices('^').map(|(at, _)| format!("move {at}\n")).collect()),
    ];
    for (field, value) in fields {
        if text.contains(field) {
            text = text.replace(field, &value());
        }
    }
    println!("{text}");
}
