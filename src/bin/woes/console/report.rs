//! Notes, warnings and errors, on standard error. Control codes are escaped here, so callers
//! pass names and excerpts as they are.

use std::io::Write;

use anstyle::{AnsiColor, Style};
use warehouse_woes::{Error, ErrorKind, Place};

use crate::console::{escape, status};

const RED: Style = AnsiColor::Red.on_default().bold();
const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
const BLUE: Style = AnsiColor::Blue.on_default().bold();

pub fn note(message: &str) {
    print(&headline(BLUE, "note", message));
}

pub fn help(message: &str) {
    print(&headline(BLUE, "help", message));
}

pub fn warning(message: &str) {
    print(&headline(YELLOW, "warning", message));
}

pub fn error(message: &str) {
    print(&headline(RED, "error", message));
}

/// Quotes a line that another program printed.
pub fn quote(line: &str) {
    print(&format!("  {BLUE}|{BLUE:#} {}\n", escape::text(line)));
}

/// Reports an error in the input called `name`, with its line, its column and an excerpt, as a
/// compiler would.
pub fn fault(name: &str, error: &Error) {
    let mut text = match (error.kind(), error.place()) {
        (ErrorKind::Io(cause), _) => {
            headline(RED, "error", &format!("cannot read {name}: {cause}"))
        }
        (_, None) => headline(RED, "error", &format!("{name}: {error}")),
        (kind, Some(place)) => headline(RED, "error", &kind.to_string()) + &excerpt(name, place),
    };
    if let Some(help) = advice(error) {
        text += &headline(BLUE, "help", help);
    }
    print(&text);
}

fn headline(style: Style, label: &str, message: &str) -> String {
    format!("{style}{label}:{style:#} {}\n", escape::text(message))
}

fn excerpt(name: &str, Place { line, column, before, after, .. }: &Place) -> String {
    let name = escape::text(name);
    let before = escape::text(before);
    let after = escape::text(after);
    let gutter = " ".repeat(line.to_string().len());
    let indent = " ".repeat(before.chars().count());
    format!(
        "{gutter}{BLUE}-->{BLUE:#} {name}:{line}:{column}\n\
         {gutter} {BLUE}|{BLUE:#}\n\
         {BLUE}{line} |{BLUE:#} {before}{after}\n\
         {gutter} {BLUE}|{BLUE:#} {indent}{RED}^{RED:#}\n"
    )
}

/// The likely cause of an error and what to do about it, where we can guess.
fn advice(error: &Error) -> Option<&'static str> {
    let text = error.place().map(|place| place.after.to_lowercase()).unwrap_or_default();
    let has = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
    Some(match error.kind() {
        ErrorKind::TooManyTiles(_) | ErrorKind::TooManyRows(_) => "--max-tiles raises the limit",
        ErrorKind::OutOfMemory => {
            "--part 1 takes less memory, and a mapped file takes less than a stream"
        }
        ErrorKind::Changed => {
            "it may still be being written; wait, or pipe it through `cat` to take what is there"
        }
        ErrorKind::DamagedRow('`') if text.starts_with("```") => {
            "put the code fence on a line of its own"
        }
        ErrorKind::NoPartOne => "use --part 2, or leave the option out",
        // A `NotText` error without a line and column is for a known compressed format, and its own
        // message already says what to do.
        ErrorKind::NotText if error.place().is_some() => {
            "unpack it if it is compressed; UTF-16 needs a byte order mark"
        }
        _ if has(&["[email", "<a href"]) => {
            "a web page took the robot's `@` for an e-mail address; download the raw file"
        }
        _ if has(&["&lt", "&gt", "&#", "&amp"]) => {
            "`&lt;` and `&gt;` are HTML for `<` and `>`; download the raw file"
        }
        _ if has(&["<!doctype", "<html", "log in", "puzzle inputs"]) => {
            "this looks like a web page or a server's message; log in and download the input again"
        }
        _ if has(&[r"#\n", r"#\r"]) || text.starts_with(r"\n") || text.starts_with(r"\r") => {
            r"`\n` is typed out, as in source code; put a real line end in place of each"
        }
        ErrorKind::NotAMove('#') => "this looks like a second map; give each input its own file",
        _ => return None,
    })
}

fn print(text: &str) {
    // If standard error is gone too, there is nowhere left to say so.
    status::suspend(|| _ = anstream::stderr().write_all(text.as_bytes()));
}
