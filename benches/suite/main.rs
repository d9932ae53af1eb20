//! The parser, each part and the whole, over the generator's shapes, beside a byte-grid solver.
//!
//! `cargo bench -- active/` runs one workload, and `cargo bench -- /part2` one stage of each.

#[path = "../../tests/reference/mod.rs"]
mod reference;

mod baseline;
mod workloads;

use std::cell::LazyCell;
use std::io::{self, Write};
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use warehouse_woes::{Input, Options, Part, parse, solve};

use workloads::Sample;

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
    let mut puzzle = parse(Input::from_bytes(&sample.text), &Options::default()).unwrap();
    let mut moves = 0;
    while let Some(block) = puzzle.moves.next_block().unwrap() {
        moves += block.len() as u64;
    }
    assert_eq!(moves, sample.moves);
}

fn solve_checked(sample: &Sample, input: Input<'_>, part: Option<Part>) {
    let mut options = Options::default();
    options.part = part;
    let (solution, (one, two)) = (solve(input, &options).unwrap(), sample.answers);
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
        let samples = LazyCell::new(|| workload.samples());
        let mut group = criterion.benchmark_group(workload.name);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(workload.moves));
        for (name, stage) in STAGES {
            // A branch predictor learns a repeated input by heart, so each run gets the next one.
            let mut turns = 0..;
            group.bench_function(name, |bencher| {
                let samples = &*samples;
                bencher.iter(|| stage(&samples[turns.next().unwrap() % samples.len()]));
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
