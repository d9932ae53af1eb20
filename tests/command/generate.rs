//! Tests of `woes generate`: its flags and its output file.

use std::fs;

use warehouse_woes::{Generator, Recipe, Shape};

use crate::{assert_has, exits, listing, woes};

#[test]
fn flags_give_the_librarys_bytes() {
    let mut recipe = Recipe::default();
    recipe.rows = 9;
    recipe.columns = 2000;
    recipe.moves = 1500;
    recipe.seed = 7;
    let shapes = [
        ("--walls 1 --boxes 50%", Shape::Random { walls: 1.0, boxes: 50.0 }),
        ("--shape corridor", Shape::Corridor),
        ("--shape pyramid", Shape::Pyramid),
        ("--shape shaft", Shape::Shaft),
        ("--shape runs", Shape::Runs),
        ("--shape sweep", Shape::Sweep),
        ("--shape hollow", Shape::Hollow),
    ];
    for (flags, shape) in shapes {
        let mut expected = Vec::new();
        recipe.shape = shape;
        Generator::new(recipe.clone()).unwrap().write_to(&mut expected).unwrap();
        let printed =
            exits(0, &mut woes(&format!("generate --size 9x2k --moves 1.5k --seed 7 {flags}")));
        assert_eq!(printed.out.as_bytes(), expected);
    }
}

#[test]
fn an_existing_file_is_kept_unless_forced() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("input.txt");
    fs::write(&file, "mine").unwrap();
    assert_has(&exits(1, woes("generate -o").arg(&file)).err, "--force");
    assert_eq!(fs::read_to_string(&file).unwrap(), "mine");
    exits(0, woes("generate --force -o").arg(&file));
    assert_eq!(fs::read_to_string(&file).unwrap(), exits(0, &mut woes("generate")).out);
    assert_eq!(listing(folder.path()), ["input.txt"]);
}

#[test]
fn impossible_requests_are_usage_errors() {
    let wrong = [
        ("--shape corridor --walls 5", "--walls"),
        ("--shape pyramid --boxes 5", "--boxes"),
        ("--walls 80", "more than 100%"),
        ("--size 2x9", "at least 3x3"),
        ("--size 50", "ROWSxCOLS"),
        ("--moves 1.5", "whole number"),
    ];
    for (flags, cause) in wrong {
        assert_has(&exits(2, &mut woes(&format!("generate {flags}"))).err, cause);
    }
}

#[test]
fn every_bad_count_names_the_forms_that_are_taken() {
    let flags = [
        "generate --moves ",
        "generate --size 9x",
        "solve --max-tiles ",
        "solve --threads ",
        "show --after ",
        "show --around 1 --at 1,",
        "trace --every ",
        "compare --cases ",
        "bench - --runs ",
    ];
    for flag in flags {
        for count in ["1e9", "1,000", "5q", "1.5", "-1", "k", "99999999T"] {
            let printed = exits(2, &mut woes(&format!("{flag}{count}")));
            assert_has(&printed.err, "such as 1500, 20k or 1.5M");
        }
    }
}
