//! The manual's examples, and the help.

use crate::{assert_has, exits, woes};

/// Runs every `console` block.
#[test]
fn the_examples_print_what_they_show() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md").run();
}

#[test]
fn every_subcommand_has_examples_completions_and_a_section() {
    let page = |name| std::fs::read_to_string(format!("docs/{name}.md")).unwrap();
    let manual = ["command-line", "compare", "bench"].map(page).concat();
    let scripts = ["bash", "zsh", "fish"].map(|shell| exits(0, woes("completions").arg(shell)).out);
    for name in ["solve", "show", "trace", "render", "compare", "generate", "bench", "completions"]
    {
        let help = exits(0, woes(name).arg("--help")).out;
        assert_has(help.split_once("Examples:").unwrap().1, &format!("woes {name}"));
        scripts.iter().for_each(|script| assert_has(script, name));
        assert_has(&manual, &format!("## {name}"));
        for flag in
            help.split_whitespace().filter(|word| word.starts_with("--") && *word != "--help")
        {
            assert_has(&manual, flag.trim_end_matches([',', ';']));
        }
    }
}
