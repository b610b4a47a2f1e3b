//! Numbers and users' text, made fit to show.

/// `text` with its control characters spelled out, so that it cannot steer a terminal.
/// Newlines and tabs stay.
pub(crate) fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if (c.is_control() || reorders(c)) && !matches!(c, '\n' | '\t') {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// `text`, cut short after `most` characters.
#[cfg(all(feature = "cli", unix))]
pub(crate) fn clipped(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// `549945` as `549,945`.
pub(crate) fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 game`, `5,477 games`.
pub(crate) fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// Rows of cells in columns, the first `words` of them aligned left and the rest right.
pub(crate) fn table(rows: &[Vec<String>], words: usize) -> String {
    // A colour code, from its escape to its `m`, takes no room.
    let width = |cell: &str| -> usize {
        let shown = cell.split('\x1b').enumerate().map(|(codes, piece)| match codes {
            0 => piece,
            _ => piece.split_once('m').map_or(piece, |(_, text)| text),
        });
        shown.flat_map(str::chars).count()
    };
    let column = |at: usize| {
        rows.iter().filter_map(|row| row.get(at)).map(|cell| width(cell)).max().unwrap_or(0)
    };
    let lines = rows.iter().map(|row| {
        let cells = row.iter().enumerate().map(|(at, cell)| {
            let padding = " ".repeat(column(at) - width(cell));
            if at < words { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        });
        Vec::from_iter(cells).join("  ").trim_end().to_owned()
    });
    Vec::from_iter(lines).join("\n")
}

/// Nanoseconds, in the unit that suits them.
pub(crate) fn time(ns: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| ns >= size).unwrap_or((1.0, "ns"));
    format!("{:.1} {unit}", ns / size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(printable("a\x1b[2J\r\u{202e}é\n\t"), "a\\u{1b}[2J\\r\\u{202e}é\n\t");
    }

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!([0, 999, 1000, 1_002_030].map(grouped), ["0", "999", "1,000", "1,002,030"]);
        assert_eq!([1, 2].map(|n| counted(n, "game")), ["1 game", "2 games"]);
        assert_eq!([0, 1, 2, 3].map(|n| listed(1..=n)), ["", "1", "1 and 2", "1, 2 and 3"]);
    }
}
