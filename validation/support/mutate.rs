//! Random damage to bytes, to words and to JSON.

use fastrand::Rng;
use serde_json::{Value, json};

const NUMBERS: [&str; 22] = [
    "0",
    "1",
    "2",
    "3",
    "4",
    "5",
    "6",
    "-1",
    "0.5",
    "255",
    "256",
    "5121",
    "5123",
    "5126",
    "65535",
    "2147483647",
    "4294967295",
    "18446744073709551615",
    "-9223372036854775808",
    "1e38",
    "1e-44",
    "1e9",
];
const WORDS: [&str; 12] = ["nan", "inf", "", "\\\n", "/", "//", "#", "\0", "é", "\r", "\"", "-"];
const BITS: [u32; 9] = [0, 1, 2, 255, 256, 0xffff, 0x00ff_ffff, 0x7fff_ffff, u32::MAX];
const FLOATS: [f32; 9] = [1.0, -1.0, 1e-40, 1e-30, 1e9, 1e30, f32::MAX, f32::MIN, f32::NAN];

fn pick<T: Copy>(random: &mut Rng, items: &[T]) -> T {
    items[random.usize(..items.len())]
}

pub fn bytes(random: &mut Rng, bytes: &mut Vec<u8>) {
    if bytes.is_empty() {
        return;
    }
    // Headers and counts lie near the ends.
    let near_end = random.usize(..bytes.len().min(128));
    let anywhere = random.usize(..bytes.len());
    let at = pick(random, &[near_end, bytes.len() - 1 - near_end, anywhere, anywhere]);
    let run = at..bytes.len().min(at + random.usize(1..24));
    let word = at..bytes.len().min(at + 4);
    match random.u32(..12) {
        0..3 => bytes[at] = random.u8(..),
        3 => bytes[at] ^= 1 << random.u32(..8),
        4..6 => bytes[word.clone()].copy_from_slice(&pick(random, &BITS).to_le_bytes()[..word.len()]),
        6..9 => bytes[word.clone()].copy_from_slice(&pick(random, &FLOATS).to_le_bytes()[..word.len()]),
        9 => drop(bytes.drain(run)),
        10 => drop(bytes.splice(at..at, bytes[run].to_vec())),
        _ => bytes.truncate(at),
    }
}

pub fn text(random: &mut Rng, text: &mut Vec<u8>) {
    let is_gap = |byte: &u8| byte.is_ascii_whitespace() || *byte == b'/';
    let mut words: Vec<Vec<u8>> = text.split_inclusive(is_gap).map(Vec::from).collect();
    if words.is_empty() || random.u32(..8) == 0 {
        return bytes(random, text);
    }
    let (at, other) = (random.usize(..words.len()), words[random.usize(..words.len())].clone());
    let gap = words[at].last().copied().filter(is_gap);
    match random.u32(..7) {
        0..3 => words[at] = pick(random, &NUMBERS).bytes().chain(gap).collect(),
        3 => words[at] = pick(random, &WORDS).bytes().chain(gap).collect(),
        4 => words[at] = other,
        5 => words.insert(at, other),
        _ => drop(words.remove(at)),
    }
    *text = words.concat();
}

/// Keeps the JSON well formed, so that the damage reaches what reads its values.
pub fn json(random: &mut Rng, root: &mut Value) {
    let mut pointers = Vec::new();
    list(root, String::new(), &mut pointers);
    let mut choose = || &pointers[random.usize(..pointers.len())];
    let (at, other) = (choose(), root.pointer(choose()).cloned().unwrap_or_default());
    let Some(value) = root.pointer_mut(at) else { return };
    match value {
        _ if random.u32(..16) == 0 => *value = other,
        Value::Number(_) if random.bool() => *value = json!(random.u32(..16)),
        Value::Number(_) => *value = pick(random, &NUMBERS).parse().expect("each is a JSON number"),
        Value::Bool(flag) => *flag ^= true,
        Value::String(_) => {
            let names = ["SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", "TRIANGLES", "INDICES", "OCTAHEDRAL", "QUATERNION"];
            *value = pick(random, &[&names[..], &["EXPONENTIAL", "MASK", "data:,", ""]].concat()).into();
        }
        Value::Array(items) if !items.is_empty() => {
            let index = random.usize(..items.len());
            if random.bool() { items.push(items[index].clone()) } else { drop(items.remove(index)) }
        }
        Value::Object(entries) if !entries.is_empty() => {
            let key = entries.keys().nth(random.usize(..entries.len())).cloned().unwrap_or_default();
            entries.remove(&key);
        }
        _ => *value = other,
    }
}

fn list(value: &Value, pointer: String, pointers: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(at, item)| list(item, format!("{pointer}/{at}"), pointers))
        }
        Value::Object(entries) => {
            entries.iter().for_each(|(key, item)| list(item, format!("{pointer}/{key}"), pointers))
        }
        _ => {}
    }
    pointers.push(pointer);
}
