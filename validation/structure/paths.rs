//! Finds the paths in a Rust file that rustfmt has laid out.

use std::iter::Peekable;

/// A path of two or more names.
pub struct Mention {
    pub path: Vec<String>,
    /// The name that a `use` gives it.
    pub imported_as: Option<String>,
}

/// Every path outside comments and the `tests` module, with the braces of each `use` multiplied out.
pub fn mentions(source: &str) -> Vec<Mention> {
    let code = source.split("\nmod tests {").next().unwrap_or_default();
    let lines = code.lines().map(|line| line.split("//").next().unwrap_or_default());
    let (mut tokens, mut found) = (lines.flat_map(tokens).peekable(), Vec::new());
    while let Some(&token) = tokens.peek() {
        if token == "use" {
            tokens.next();
            tree(&mut tokens, Vec::new(), true, &mut found);
        } else if token.starts_with(is_in_name) {
            tree(&mut tokens, Vec::new(), false, &mut found);
        } else {
            tokens.next();
        }
    }
    found
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Names, `::`, and single marks.
fn tokens(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        line = line.trim_start();
        let mark = if line.starts_with("::") { 2 } else { line.chars().next()?.len_utf8() };
        let token;
        (token, line) = line.split_at(line.find(|letter| !is_in_name(letter)).unwrap_or(line.len()).max(mark));
        Some(token)
    })
}

/// Reads `a::b`, `a::b as c` or `a::{b, c::d}`, which follows `path`.
fn tree<'a>(
    tokens: &mut Peekable<impl Iterator<Item = &'a str>>,
    mut path: Vec<String>,
    is_use: bool,
    found: &mut Vec<Mention>,
) {
    if is_use && tokens.next_if_eq(&"{").is_some() {
        while tokens.next_if_eq(&"}").is_none() && tokens.peek().is_some() {
            tree(tokens, path.clone(), is_use, found);
            tokens.next_if_eq(&",");
        }
        return;
    }
    path.extend(tokens.next().filter(|&name| name != "self" || path.is_empty()).map(String::from));
    if tokens.next_if_eq(&"::").is_some() {
        return tree(tokens, path, is_use, found);
    }
    let alias = tokens.next_if_eq(&"as").and_then(|_| tokens.next_if(|_| is_use)).map(String::from);
    if path.len() > 1 {
        found.push(Mention { imported_as: alias.or(path.last().cloned()).filter(|_| is_use), path });
    }
}
