//! The manual's examples, and the help.
//!
//! Each `console` block in README.md and docs/*.md is a test. A line that starts with `$ ` is a
//! shell command, and the lines below it are what it prints on both streams. The commands of a page
//! run in order, in a temporary folder that has `docs` and `tests` in it.
//!
//! What a reader need not see goes in HTML comments, each on one line, just above the block:
//!
//! ```text
//! <!-- exit code: 1 -->
//! <!-- varies: solved in * seconds -->
//! ```
//!
//! `exit code` is that of the block's last command; every other command must succeed. `varies`
//! gives the pattern of a line that differs from run to run. In it, `*` stands for any text.

use std::fs;
use std::path::Path;

use crate::{assert_has, exits, woes};

/// One command of a `console` block.
struct Example<'a> {
    command: &'a str,
    shown: Vec<&'a str>,
    exit_code: i32,
    varying_lines: Vec<&'a str>,
}

impl Example<'_> {
    /// Whether `printed` is what the page shows, apart from the figures that vary.
    fn shows(&self, printed: &str) -> bool {
        let printed: Vec<_> = printed.trim_end().lines().collect();
        let same = |(shown, printed): (&&str, &&str)| {
            let both_match = |pattern: &&str| matches(pattern, shown) && matches(pattern, printed);
            shown == printed || self.varying_lines.iter().any(both_match)
        };
        self.shown.len() == printed.len() && self.shown.iter().zip(&printed).all(same)
    }
}

/// Whether `line` equals `pattern`, in which each `*` stands for any text.
fn matches(pattern: &str, line: &str) -> bool {
    let Some((start, pattern)) = pattern.split_once('*') else { return pattern == line };
    let Some(line) = line.strip_prefix(start) else { return false };
    (0..=line.len()).filter_map(|skip| line.get(skip..)).any(|rest| matches(pattern, rest))
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples = Vec::new();
    for (start, fence) in page.match_indices("```console\n") {
        let comments = page[..start].trim_end().lines().rev();
        let comments = comments.map_while(|line| line.strip_prefix("<!-- ")?.strip_suffix(" -->"));
        let mut exit_code = 0;
        let mut varying_lines = Vec::new();
        for comment in comments {
            match comment.split_once(": ") {
                Some(("exit code", code)) => exit_code = code.parse().unwrap(),
                Some(("varies", pattern)) => varying_lines.push(pattern),
                _ => panic!("unknown comment above a console block: {comment}"),
            }
        }
        let (block, _) = page[start + fence.len()..].split_once("```").unwrap();
        let block = block.strip_prefix("$ ").expect("a console block starts with a command");
        for text in block.split("\n$ ") {
            let mut lines = text.trim_end().lines();
            let command = lines.next().unwrap();
            let varying_lines = varying_lines.clone();
            examples.push(Example { command, shown: lines.collect(), exit_code: 0, varying_lines });
        }
        examples.last_mut().unwrap().exit_code = exit_code;
    }
    examples
}

#[test]
fn the_examples_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let mut count = 0;
    let mut wrong = String::new();
    for page in pages.chain([root.join("README.md")]) {
        let folder = tempfile::tempdir().unwrap();
        for name in ["docs", "tests"] {
            std::os::unix::fs::symlink(root.join(name), folder.path().join(name)).unwrap();
        }
        for example in examples(&fs::read_to_string(&page).unwrap()) {
            let mut shell = crate::with_woes_on_path("sh");
            shell.args(["-c", &format!("exec 2>&1; {}", example.command)]).current_dir(&folder);
            let output = shell.output().unwrap();
            let printed = String::from_utf8(output.stdout).unwrap();
            if output.status.code() != Some(example.exit_code) || !example.shows(&printed) {
                let page = page.display();
                let command = example.command;
                let status = output.status;
                wrong += &format!("{page} differs from this ({status}):\n$ {command}\n{printed}\n");
            }
            count += 1;
        }
    }
    assert!(count > 0 && wrong.is_empty(), "{wrong}");
}

#[test]
fn only_the_marked_figures_of_an_example_may_vary() {
    let page = "<!-- varies: took * s -->\n```console\n$ run\nsum 7\ntook 1.5 s\n```\n";
    let example = &examples(page)[0];
    assert!(example.shows("sum 7\ntook 20 s\n"));
    for printed in ["sum 8\ntook 1.5 s\n", "sum 7\ntook 1.5 ms\n", "sum 7\n"] {
        assert!(!example.shows(printed), "{printed}");
    }
}

#[test]
fn every_subcommand_has_examples_completions_and_a_section() {
    let page = |name| fs::read_to_string(format!("docs/{name}.md")).unwrap();
    let manual = ["command-line", "compare", "bench"].map(page).concat();
    let scripts = ["bash", "zsh", "fish"].map(|shell| exits(0, woes("completions").arg(shell)).out);
    let list = exits(0, &mut woes("--help")).out;
    for name in ["solve", "show", "trace", "render", "compare", "generate", "bench", "completions"]
    {
        let help = exits(0, woes(name).arg("--help")).out;
        assert_has(&list, &format!("  {name:11}  {}\n", help.lines().next().unwrap()));
        assert_has(help.split_once("Examples:").unwrap().1, &format!("woes {name}"));
        scripts.iter().for_each(|script| assert_has(script, name));
        assert_has(&manual, &format!("## {name}"));
        for flag in
            help.split_whitespace().filter(|word| word.starts_with("--") && *word != "--help")
        {
            assert_has(&manual, flag.trim_end_matches([',', ';', '.']));
        }
    }
}
