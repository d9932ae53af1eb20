//! The parser, each part and the whole, on every workload, beside a byte-grid solver.
//!
//! `cargo bench -- active/` runs one workload, and `cargo bench -- /part2` one stage of each.

#[path = "../tests/reference/mod.rs"]
mod reference;

#[allow(dead_code, reason = "the large sizes are for the race")]
mod common;

use std::cell::LazyCell;
use std::io::{self, Write};
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use tempfile::{NamedTempFile, TempPath};
use warehouse_woes::{Input, Options, Part, check, solve};

use common::baseline;
use common::workloads::{self, Size, Workload};
use reference::parser;

/// An input, with its answers from another solver.
struct Sample {
    text: Vec<u8>,
    file: TempPath,
    moves: u64,
    answers: (u128, u128),
}

fn samples(workload: &Workload) -> Vec<Sample> {
    let text = |size: Size, seed| {
        let mut text = Vec::new();
        workload.write(size, seed, &mut text).unwrap();
        text
    };
    // The reference is too slow for the samples, so it vouches for the baseline on a small one.
    let (rows, columns, moves) = workload.small;
    let tiny = text((rows.min(40), columns.min(40), 5000), 0);
    let puzzle = parser::parse(&tiny, u64::MAX).unwrap();
    let (one, two) = baseline::solve(&tiny);
    assert_eq!(puzzle.map.answers(&puzzle.moves), (Some(one), Some(two)));

    let sample = |seed| {
        let text = text(workload.small, seed);
        let mut file = NamedTempFile::new().unwrap();
        file.write_all(&text).unwrap();
        Sample { answers: baseline::solve(&text), text, file: file.into_temp_path(), moves }
    };
    // Enough that no branch predictor can learn them all.
    let count = match workload.name {
        "puzzle" => 200,
        _ if moves < 100_000 && rows * columns < 1_000_000 => 32,
        _ => 8,
    };
    (0..count).map(sample).collect()
}

/// Does its work on one sample, and checks the answer.
type Stage = fn(&Sample);

const STAGES: [(&str, Stage); 7] = [
    ("parse", parse_only),
    ("part1", |sample| solve_checked(sample, Input::from_bytes(&sample.text), Some(Part::One))),
    ("part2", |sample| solve_checked(sample, Input::from_bytes(&sample.text), Some(Part::Two))),
    ("slice", |sample| solve_checked(sample, Input::from_bytes(&sample.text), None)),
    ("file", |sample| solve_checked(sample, Input::open(&sample.file).unwrap(), None)),
    ("pipe", through_a_pipe),
    ("baseline", |sample| assert_eq!(baseline::solve(&sample.text), sample.answers)),
];

fn parse_only(sample: &Sample) {
    let measures = check(Input::from_bytes(&sample.text), &Options::default()).unwrap();
    assert_eq!(measures.moves, sample.moves);
}

fn solve_checked(sample: &Sample, input: Input<'_>, part: Option<Part>) {
    let mut options = Options::default();
    options.part = part;
    let solution = solve(input, &options).unwrap();
    let (one, two) = sample.answers;
    assert_eq!(solution.part1, (part != Some(Part::Two)).then_some(one));
    assert_eq!(solution.part2, (part != Some(Part::One)).then_some(two));
}

fn through_a_pipe(sample: &Sample) {
    let (reader, mut writer) = io::pipe().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || writer.write_all(&sample.text).unwrap());
        solve_checked(sample, Input::from_reader(reader), None);
    });
}

fn suite(criterion: &mut Criterion) {
    for workload in workloads::all() {
        let samples = LazyCell::new(|| samples(&workload));
        let mut group = criterion.benchmark_group(workload.name);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(workload.small.2));
        for (name, stage) in STAGES {
            // A branch predictor memorises a repeated input, so each run gets the next one.
            let mut runs = 0..;
            group.bench_function(name, |bencher| {
                let samples = &*samples;
                bencher.iter(|| stage(&samples[runs.next().unwrap() % samples.len()]));
            });
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2));
    targets = suite
}
criterion_main!(benches);
