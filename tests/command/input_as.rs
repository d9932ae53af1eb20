//! `--input-as`: solvers that read a fixed file, and the folders that they live in.

use std::fs;
use std::os::unix::fs::symlink;

use crate::home::{FLAGS, Home, SOLVE};
use crate::{assert_has, case, exits, listing, woes};

#[test]
fn a_fixed_name_gets_our_input_and_the_users_stays() {
    let home = Home::new();
    home.script("day15", r#""$FAULTY" "$1" < inputs/2024/15.txt"#);
    assert_has(&home.woes(1, "compare -- ./day15 none").err, "--input-as PATH");
    let wrong_path = home.woes(1, "compare --input-as input.txt -- ./day15 none");
    assert_has(&wrong_path.err, "another file than input.txt, add --input-as PATH");
    assert_eq!(listing(&home.path("")), ["day15", "inputs"]);

    home.woes(0, &format!("compare {FLAGS} -- ./day15 none"));
    home.woes(0, "compare inputs/2024/15.txt --input-as ./inputs/2024/15.txt -- ./day15 none");
    let others = ["example-small.txt", "example-wide.txt"].map(|it| case(it).display().to_string());
    let bench = format!("bench {} --runs 2 --input-as inputs/2024/15.txt", others.join(" "));
    home.woes(0, &format!("{bench} -- ./day15 none"));
    let printed = home.woes(1, "compare --input-as inputs/2024/15.txt -- ./day15 half");
    assert_has(&printed.out, "shrunk to");
    assert_eq!(listing(&home.path("")), ["day15", "inputs", "woes-case.txt"]);
}

#[test]
fn a_script_finds_the_input_from_its_real_path() {
    let home = Home::new();
    let input = r#""$(dirname "$(readlink -f "$0")")/../inputs/2024/15.txt""#;
    home.script("2024/15.sh", &format!(r#""$FAULTY" none < {input}"#));
    home.script("run", "2024/15.sh");
    symlink(home.path("2024/15.sh"), home.path("today")).unwrap();
    let absolute = home.path("2024/15.sh").display().to_string();
    for command in ["2024/15.sh", "sh ./2024/15.sh", "./run", "./today", "../aoc/run", &absolute] {
        home.woes(0, &format!("compare {FLAGS} -- {command}"));
    }
    home.shell(0, &format!("{absolute} 2>&1"));
}

#[test]
fn a_named_path_outside_the_copy_is_used_where_it_is() {
    let home = Home::new();
    home.script("../common/solve", r#"test "${PWD##*/}" = aoc; . "${0%/*}/helper""#);
    home.write("../common/helper", SOLVE);
    home.woes(0, &format!("compare {FLAGS} -- ../common/solve"));
}

#[test]
fn the_copy_starts_at_the_repository_unless_that_is_the_home_folder() {
    let outside = Home::new();
    let inside = Home::in_repository();
    for home in [&outside, &inside] {
        home.write("../common/helper", SOLVE);
        home.script("day15", ". ../common/helper");
    }
    let words = format!("compare {FLAGS} -- ./day15");
    inside.woes(0, &words);
    inside.shell(0, r#"test "$(git rev-parse --show-toplevel)" = "${PWD%/aoc}"; ./day15"#);
    assert_has(&outside.woes(1, &words).err, "home/aoc; a file that the command names");
    assert_has(&inside.run(1, woes(&words).env("HOME", inside.path(".."))).err, "nothing above");
}

#[test]
fn no_write_reaches_the_users_files_in_a_repository_or_outside_one() {
    for home in [Home::new(), Home::in_repository()] {
        for name in ["../answers", "../../answers", "out/answers", "../../private/answers"] {
            home.write(name, "mine");
        }
        home.write("cache/answers", "mine");
        home.write("cache/CACHEDIR.TAG", "");
        fs::File::create(home.path("out/large")).unwrap().set_len(17 << 20).unwrap();
        symlink("../../private", home.path("linked")).unwrap();
        symlink(home.path("../../answers"), home.path("soft")).unwrap();
        symlink("out/large", home.path("to-large")).unwrap();
        let files = "../answers ../../answers ../new out/answers out/large cache/answers \
            linked/answers linked/new soft to-large ../.git/HEAD";
        let litter = format!(
            "grep -q mine linked/answers soft || test -e ran; touch ran
            for file in {files}; do echo 7 > $file || true; done; {SOLVE}"
        );
        home.script("day15", &litter);
        home.woes(0, &format!("compare {FLAGS} -- ./day15"));
        home.shell(0, &litter);
        let absolute = home.path("linked/answers").display().to_string();
        home.script("writer", &format!(r#"{SOLVE} | tee "$@""#));
        home.woes(0, &format!("compare {FLAGS} -- ./writer linked/answers {absolute}"));
    }
}

#[test]
fn nothing_is_written_through_the_users_links() {
    let home = Home::new();
    home.write("../private/15.txt", "mine");
    home.write("notes/log.txt", "mine");
    symlink("../private", home.path("linked")).unwrap();
    symlink("../private/15.txt", home.path("soft.txt")).unwrap();
    symlink("../private/absent.txt", home.path("dangling.txt")).unwrap();
    symlink(home.path("notes"), home.path("inner")).unwrap();
    fs::hard_link(home.path("../private/15.txt"), home.path("hard.txt")).unwrap();
    let litter = "echo > notes/log.txt; echo > inner/new.txt; echo > output.txt";
    home.script("day15", &format!(r#"{litter}; "$FAULTY" none < "$1""#));
    for path in ["linked/15.txt", "soft.txt", "dangling.txt", "hard.txt", "new/deep/15.txt"] {
        home.woes(0, &format!("compare --cases 2 --input-as {path} -- ./day15 {path}"));
    }
}

#[test]
fn every_name_that_links_give_the_input_gets_ours() {
    let home = Home::new();
    home.write("real/15.txt", "mine");
    symlink("real", home.path("folder")).unwrap();
    symlink("folder/15.txt", home.path("file")).unwrap();
    let names = ["real/15.txt", "folder/15.txt", "file"];
    for given in names {
        for read in names {
            home.woes(0, &format!("compare --cases 2 --input-as {given} -- woes solve {read}"));
        }
    }
    home.woes(0, "compare --cases 2 --input-as folder/new/15.txt -- woes solve real/new/15.txt");
}

#[test]
fn nothing_is_written_through_a_link_that_the_solver_leaves_as_its_input() {
    let home = Home::new();
    home.write("notes/log.txt", "mine");
    let trap = format!("ln -sf {} in.txt", home.path("notes/log.txt").display());
    home.script("day15", &format!(r#""$FAULTY" none < in.txt; {trap}"#));
    home.woes(0, "compare --cases 2 --input-as in.txt -- ./day15");
}

#[test]
fn large_files_and_build_caches_are_left_out_unless_they_are_named() {
    let home = Home::in_repository();
    home.write("target/CACHEDIR.TAG", "");
    home.write("target/release/deps/7", "");
    fs::File::create(home.path("large")).unwrap().set_len(17 << 20).unwrap();
    let input = r#""$(dirname "$(readlink -f "$0")")/../../inputs/2024/15.txt""#;
    let checks = "test ! -e target/release/deps; test ! -e large";
    home.script("target/release/day15", &format!(r#"{checks}; "$FAULTY" none < {input}"#));
    home.woes(0, &format!("compare {FLAGS} -- target/release/day15"));
    home.shell(0, "target/release/day15 2>&1");
    home.shell(0, "cd target && release/day15");
    home.shell(0, &format!("test -s large; {SOLVE}"));

    home.script("run", "target/release/day15");
    let printed = home.woes(1, &format!("compare {FLAGS} -- ./run"));
    assert_has(&printed.err, "leaves out all or part of ./aoc/large, ./aoc/target;");
}

#[test]
fn a_word_in_a_shells_line_ends_at_an_operator_unless_that_is_quoted() {
    let home = Home::new();
    home.write("target/CACHEDIR.TAG", "");
    home.script("target/day15", SOLVE);
    home.script("target/day (15)", SOLVE);
    let lines = [
        "./target/day15|tail -2",
        "true&&target/day15&&true",
        "target/day15>out;cat out",
        "target/day15</dev/null",
        "(target/day15)",
        "echo `target/day15`|tr p '\\n'",
        r"target/day\ \(15\)",
        "'target/day (15)'",
    ];
    for line in lines {
        home.shell(0, line);
    }
}

#[test]
fn a_crowded_folder_is_copied_in_part_and_leaves_room_for_the_others() {
    let home = Home::in_repository();
    for number in 0..11_000 {
        home.write(&format!("data/{number}"), "");
    }
    home.write("../common/deep/down/helper", SOLVE);
    home.script("day15", "test $(ls data | wc -l) -lt 11000; . ../common/deep/down/helper");
    home.woes(0, &format!("compare {FLAGS} -- ./day15"));
    assert_has(&home.shell(1, "false").err, "all or part of ./aoc/data;");
}

#[test]
fn a_program_in_a_build_cache_is_copied_if_the_environment_names_it() {
    let home = Home::new();
    home.write("target/CACHEDIR.TAG", "");
    home.script("target/release/day15", SOLVE);
    let folders = format!("{}:/usr/bin:/bin", home.path("target/release").display());
    home.run(0, woes(&format!("compare {FLAGS} -- day15")).env("PATH", folders));
    let mut compare = woes(&format!("compare {FLAGS} -- sh -c $DAY15"));
    home.run(0, compare.env("DAY15", home.path("target/release/day15")));
}

#[test]
fn the_input_may_lie_above_the_current_folder() {
    for home in [Home::new(), Home::in_repository()] {
        home.write("../inputs/15.txt", "mine");
        home.script("day15", r#""$FAULTY" none < ../inputs/15.txt"#);
        for command in ["./day15", "woes solve ../inputs/15.txt"] {
            home.woes(0, &format!("compare --cases 2 --input-as ../inputs/15.txt -- {command}"));
        }
    }
}

#[test]
fn a_word_that_cannot_be_a_path_is_just_a_word() {
    let home = Home::new();
    home.script("day15", SOLVE);
    for word in ["x".repeat(5000), "x/".repeat(2500), "/x".repeat(2500), "day15/x".into()] {
        home.woes(0, &format!("compare {FLAGS} -- ./day15 {word}"));
    }
}

#[test]
fn the_input_is_put_back_only_if_it_has_changed() {
    let home = Home::new();
    let bench = "bench inputs/2024/15.txt --runs 3 --input-as in -- ./day15";
    let edit = "printf . | dd of=in bs=1 seek=13 conv=notrunc status=none";
    let hidden_edit = format!("touch -r in time; {edit}; touch -r time in");
    for change in [": > in", "rm in", "mv in done", edit, &hidden_edit] {
        home.script("day15", &format!("woes solve in; {change}"));
        home.woes(0, bench);
    }
    let age = "test -e old || touch -d 2001-01-01 in old; test ! in -nt old";
    home.script("day15", &format!("{age}; woes solve in"));
    home.woes(0, bench);
}

#[test]
fn the_input_is_put_at_each_of_several_names() {
    let home = Home::new();
    let bench = "bench inputs/2024/15.txt --runs 1 --input-as a --input-as b/c --input-as ./a";
    home.run(0, woes(bench).args(["--solver=woes solve a", "--solver=woes solve b/c"]));
}

#[test]
fn a_path_that_leaves_the_copy_is_wrong_usage() {
    for path in ["/tmp/input.txt", &("../".repeat(99) + "input.txt"), "..", ".", "inputs/"] {
        let printed = exits(2, &mut woes(&format!("compare --input-as {path} -- true")));
        assert_has(&printed.err, "--input-as");
    }
}

#[test]
fn the_flag_is_wrong_usage_without_a_command() {
    exits(2, &mut woes("bench example-small.txt --input-as input.txt"));
}
