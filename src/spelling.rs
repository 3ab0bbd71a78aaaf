//! Help with a mistyped name.

/// Says which of `known` was probably meant by `typed`, and lists them all.
pub(crate) fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let typed = typed.to_lowercase();
    let nearest = known
        .iter()
        .min_by_key(|name| strsim::damerau_levenshtein(&typed, &name.to_lowercase()));
    match nearest {
        Some(name) => format!(
            "did you mean `{name}`? The choices are {}",
            known.join(", ")
        ),
        None => "there is nothing to choose from".into(),
    }
}

#[test]
fn the_nearest_name_comes_first() {
    assert_eq!(
        suggest("Simno", ["colors", "simon"]),
        "did you mean `simon`? The choices are colors, simon"
    );
}
