//! Code that only large inputs reach by default is reached here by small ones, and seen to run.

use warehouse_woes::tuning::{Event, Isa};
use warehouse_woes::{Input, Options, parse};

use crate::reference::agree;
use crate::strategies::watch;

/// Checks `text` against the reference, solved and as a whole grid, and counts `event`.
fn count(event: Event, text: &str, mut options: Options) -> u64 {
    let counters = watch(&mut options);
    agree::with_reference(text.as_bytes(), &options).unwrap();
    let warehouse = parse(Input::from_bytes(text.as_bytes()), &options).unwrap().warehouse;
    let map = crate::reference::parser::parse(text.as_bytes(), u64::MAX).unwrap().map;
    assert_eq!((warehouse.to_string(), warehouse.gps_sum()), (map.to_string(), map.gps_sum()));
    counters.count(event)
}

/// Rows that differ from each other, and a few moves.
fn input(rows: usize, columns: usize, end: &str) -> String {
    let tile = |number: usize| if number == 0 { '@' } else { b"..O.#.OO..."[number % 11].into() };
    let row =
        |row: usize| (0..columns).map(|column| tile(row * 7 + column)).collect::<String>() + end;
    (0..rows).map(row).collect::<String>() + ">v>>vv<v>"
}

#[test]
fn a_sum_goes_on_past_its_first_words() {
    let mut options = Options::default();
    options.tuning.sum_words = 2;
    for (rows, columns) in [(3, 400), (9, 40)] {
        assert!(count(Event::SumContinued, &input(rows, columns, "\n"), options.clone()) > 0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_store_grows_by_remapping() {
    let mut options = Options::default();
    options.tuning.mapped_words = 256;
    assert!(count(Event::StoreRemapped, &input(300, 200, "\n"), options) > 1);
}

#[test]
fn a_settling_check_gives_up_at_its_reach() {
    let room = format!("O@.\n{}{}", "...\n".repeat(30), "><".repeat(50));
    for (reach, capped) in [(8, true), (1000, false)] {
        let mut options = Options::default();
        options.tuning.settle_interval = 10;
        options.tuning.settle_price = 0;
        options.tuning.settle_reach = reach;
        let solution = agree::with_reference(room.as_bytes(), &options).unwrap();
        assert_eq!(solution.part1_simulated == solution.moves, capped);
        assert_eq!(count(Event::SettleCapped, &room, options) > 0, capped);
    }
}

#[test]
fn most_bands_are_parsed_in_parallel_however_rows_end() {
    let mut options = Options::default();
    options.tuning.task = 512;
    for end in ["\n", "\r\n", " \n\n "] {
        // Fifty bands of four rows, parsed twice.
        assert!(count(Event::BandsInParallel, &input(200, 100, end), options.clone()) > 80);
    }
}

#[test]
fn short_rows_of_every_width_are_parsed_together() {
    for columns in 1..=62 {
        for end in ["\n", "\r\n"] {
            let narrow = input(150, columns, end);
            for text in [narrow.replace("OO", "[]").replace('O', "."), narrow] {
                assert!(count(Event::ShortRowsTogether, &text, Options::default()) > 0);
            }
        }
    }
}

#[test]
fn a_fault_in_any_short_row() {
    let clean = input(60, 3, "\r\n");
    for clean in [clean.replace("OO", "[]").replace('O', "."), clean.replace('O', "."), clean] {
        for at in 0..clean.len() {
            for byte in *b"x@[]O.\n" {
                let mut text = clean.clone().into_bytes();
                text[at] = byte;
                agree::with_reference(&text, &Options::default());
            }
        }
    }
}

#[test]
fn every_choice_of_instruction_set_gives_the_right_answers() {
    for isa in Isa::ALL {
        let mut options = Options::default();
        options.tuning.isa = isa;
        assert!(agree::with_reference(input(70, 200, "\n").as_bytes(), &options).is_some());
    }
}

/// A build for a newer CPU, as with `-C target-cpu=native`, has no code for the older sets.
#[test]
#[cfg(all(target_arch = "x86_64", not(target_feature = "sse4.2")))]
fn the_simulator_runs_on_each_instruction_set_that_the_cpu_has() {
    let sse42 = is_x86_feature_detected!("sse4.2");
    let avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2");
    // The code for AVX-512 needs the extensions that came with Ice Lake and Zen 4.
    let avx512 = is_x86_feature_detected!("avx512vbmi2") && is_x86_feature_detected!("gfni");
    let choices = [
        (Isa::Portable, Event::RanPortable, true),
        (Isa::Sse42, Event::RanSse42, sse42),
        (Isa::Avx2, Event::RanAvx2, avx2),
        (Isa::Best, Event::RanAvx512, avx512),
        (Isa::Best, Event::RanAvx2, avx2 && !avx512),
    ];
    for (isa, event, expected) in choices {
        let mut options = Options::default();
        options.tuning.isa = isa;
        assert_eq!(count(event, &input(70, 200, "\n"), options) > 0, expected, "{event:?}");
    }
}
