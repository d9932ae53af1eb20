//! `--input-as` with the real `make`: the solver is judged as its source is now, and never as it
//! was last built.

use crate::assert_has;
use crate::home::{FLAGS, Home};

const RIGHT: &str = "woes solve @DIR@/inputs/2024/15.txt";
const WRONG: &str = "echo 1; echo 2 # @DIR@";

/// The script that is built holds the project's path. The target is that script, or its folder.
#[test]
fn a_source_that_is_newer_than_its_build_is_built_again() {
    for target in ["out/day15.sh", "out"] {
        for (old, new, code) in [(RIGHT, WRONG, 1), (WRONG, RIGHT, 0)] {
            let home = Home::new();
            let build = "mkdir -p out; sed 's|@DIR@|$(CURDIR)|' day15.in > out/day15.sh";
            let rules = format!("run: {target}\n\tsh out/day15.sh\n{target}: day15.in\n\t{build}");
            home.write("Makefile", &rules);
            home.write("day15.in", old);
            home.prepare("make -s; touch -t 202001010000 out out/day15.sh");
            home.write("day15.in", new);
            home.woes(code, &format!("compare {FLAGS} -- make -s"));
        }
    }
}

/// A string literal stands whole in the program, while an array is filled eight bytes at a time.
#[test]
fn a_c_program_whose_source_holds_the_projects_path_is_built_again() {
    for variable in ["char *line", "char line[]"] {
        let home = Home::new();
        let input = home.path("inputs/2024/15.txt").canonicalize().unwrap();
        let line = format!(r#"{variable} = "woes solve {}";"#, input.display());
        home.write("m.c", &format!("#include <stdlib.h>\nint main() {{ {line} system(line); }}"));
        home.write("Makefile", "run: m\n\t./m\nm: m.o\nm.o: m.c");
        home.prepare("make -s");
        home.woes(0, &format!("compare {FLAGS} -- make -s"));
    }
}

#[test]
fn a_copy_keeps_its_time_unless_it_is_no_text_and_holds_the_projects_path() {
    let home = Home::new();
    let path = home.path("").canonicalize().unwrap().display().to_string();
    home.write("text", &path);
    home.write("data", "\0");
    home.write("built", &format!("\0name{path}"));
    home.write("Makefile", "built text data: old\n\techo $@\nold: text data\n\techo $@");
    home.prepare("touch -t 202001010000 text data built old");
    let printed = home.shell(1, "make -s built text data old | grep -v make:; false");
    assert_has(&printed.err, "on standard output:\n  | built\nnote:");
}

/// This build is so quick that the next input may come within the same tick of the clock.
#[test]
fn each_input_is_newer_than_the_build_before_it() {
    let home = Home::new();
    home.write("Makefile", "answers: in\n\t@woes solve in > all\n\t@cat all; touch answers");
    home.woes(0, "compare --cases 100 --input-as in -- make");
}
