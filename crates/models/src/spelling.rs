//! Help with a mistyped name.

/// Lists `known`, and first says which was probably meant by `typed`, if one is close.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let mut seen = std::collections::HashSet::new();
    let known = Vec::from_iter(known.into_iter().filter(|&name| seen.insert(name)));
    offer_choices(
        nearest(&typed.trim().to_lowercase(), &known),
        &known.join(", "),
    )
}

pub fn offer_choices(meant: Option<&str>, choices: &str) -> String {
    match meant {
        Some(name) => format!("did you mean `{name}`? The choices are {choices}"),
        None => format!("the choices are {choices}"),
    }
}

/// Close means that over half of the letters are right, or that `typed` is a part of the name.
pub fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let is_close = |name: &&str| {
        strsim::normalized_damerau_levenshtein(typed, name) > 0.5
            || (!typed.is_empty() && name.contains(typed))
    };
    let close = known.iter().copied().filter(is_close);
    close.min_by_key(|name| strsim::damerau_levenshtein(typed, name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nearest_name_comes_first() {
        assert_eq!(
            suggest("Simno", ["colors", "simon"]),
            "did you mean `simon`? The choices are colors, simon"
        );
        assert_eq!(
            nearest("down", &["up", "emulated-down"]),
            Some("emulated-down")
        );
    }

    #[test]
    fn a_name_that_is_like_none_gets_only_the_choices() {
        for typed in ["round.txt", ""] {
            assert_eq!(
                suggest(typed, ["colors", "simon"]),
                "the choices are colors, simon"
            );
        }
    }
}
