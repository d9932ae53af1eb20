//! Escapes the characters with which a file name or an excerpt of an input could control the
//! terminal. All other text stays as it is.

use serde::Serialize;

/// Whether `c` is a *hazard*: a control code, a line break, a mark that reorders text on the
/// screen, or a character that XML forbids (names also go into SVG plots).
fn is_hazard(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

fn replace_hazards(text: &str, escape: impl Fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_hazard(c) { safe.push_str(&escape(c)) } else { safe.push(c) }
    }
    safe
}

/// Escapes `text` as Rust source would, as in `\u{1b}`.
pub fn text(text: &str) -> String {
    replace_hazards(text, |c| c.escape_debug().collect())
}

/// Serialises `value` as one line of JSON. JSON itself would leave some hazards unescaped, such as
/// DEL and the C1 control codes.
pub fn json(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("our records have only string keys");
    replace_hazards(&json, |c| format!("\\u{:04x}", u32::from(c)))
}
