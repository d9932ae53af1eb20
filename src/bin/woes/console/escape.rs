//! Keeps a file name or an excerpt from steering the terminal. All other text stays as it is.

use serde::Serialize;

/// Control codes, line breaks, the marks that reorder text on the screen, and what XML forbids.
fn is_active(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

fn replace_active(text: &str, escape: impl Fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_active(c) { safe.push_str(&escape(c)) } else { safe.push(c) }
    }
    safe
}

pub fn text(text: &str) -> String {
    replace_active(text, |c| c.escape_debug().collect())
}

/// One line of JSON. The format itself would let DEL and the C1 codes through.
pub fn json(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("our records have only string keys");
    replace_active(&json, |c| format!("\\u{:04x}", u32::from(c)))
}
