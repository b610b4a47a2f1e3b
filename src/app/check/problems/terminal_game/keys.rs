//! The ways in which games want a move typed.

/// The formats that are tried, the commonest first.
pub(super) const USUAL: [&str; 17] = [
    "[1-9]",
    "[0-8]",
    "[1-3] [1-3]",
    "[0-2] [0-2]",
    r"[1-3]\n[1-3]",
    r"[0-2]\n[0-2]",
    "[1-3],[1-3]",
    "[0-2],[0-2]",
    "[1-3], [1-3]",
    "[0-2], [0-2]",
    "[1-3][1-3]",
    "[0-2][0-2]",
    "[A-C][1-3]",
    "[a-c][1-3]",
    "[1-3][A-C]",
    "[1-3][a-c]",
    "[a-i]",
];

/// The nine moves that `format` stands for. Square brackets hold choices, as a range or with commas
/// between them, and `\n` is Enter.
pub(crate) fn spell(format: &str) -> Result<[String; 9], String> {
    let mut moves = vec![String::new()];
    for (at, part) in format.replace(r"\n", "\n").split(['[', ']']).enumerate() {
        let choices = match Vec::from_iter(part.chars())[..] {
            _ if at % 2 == 0 => vec![part.to_owned()],
            [first, '-', last] => (first..=last).map(String::from).collect(),
            _ => part.split(',').map(String::from).collect(),
        };
        let longer = moves.iter().flat_map(|start| choices.iter().map(|end| start.clone() + end));
        moves = longer.take(10).collect();
    }
    moves.try_into().map_err(|_| {
        "it must stand for nine moves, as '[1-9]', '[a-c] [1-3]' and '[q,w,e,a,s,d,z,x,c]' do"
            .into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_stands_for_nine_moves() {
        let spelled = |format| spell(format).map(|moves| moves.join("/"));
        assert_eq!(spelled("[0-8]").unwrap(), "0/1/2/3/4/5/6/7/8");
        assert_eq!(spelled("[hi,mid,lo]-[a-c]").unwrap()[..25], *"hi-a/hi-b/hi-c/mid-a/mid-");
        assert_eq!(spell(r"go [1-3]\n[1-3]").unwrap()[5], "go 2\n3");
        assert!(USUAL.iter().all(|format| spell(format).is_ok()));
        for wrong in ["", "5", "[1-3]", "[0-9]", "[9-1]", "[1-9][1-9]"] {
            assert!(spell(wrong).is_err(), "{wrong}");
        }
    }
}
