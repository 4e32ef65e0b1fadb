//! The words for rules, colours and a pass, in the languages that files are written in.

use gomoku_rules::{Colour, Rule};

use super::{equals, equals_any, split_once, to_ascii, trim};

pub fn is_pass(word: &str) -> bool {
    equals(word, "pass")
}

/// The colour that `word` names.
pub fn colour(word: &str) -> Option<Colour> {
    if equals_any(word, &["black", "b", "黑", "黒", "黑棋", "黑方"]) {
        Some(Colour::Black)
    } else if equals_any(word, &["white", "w", "白", "白棋", "白方"]) {
        Some(Colour::White)
    } else {
        None
    }
}

/// The rule that `text` names, and whatever it says beyond that rule. Our own exports write the two
/// as `Renju, Soosyrv-8`. Any other text is kept whole, as it may say more than was understood.
pub fn rule_and_variant(text: &str) -> (Option<Rule>, &str) {
    let (first, rest) = split_once(text, ',').unwrap_or((text, ""));
    match Rule::ALL.into_iter().find(|rule| equals(first, &rule.to_string())) {
        Some(rule) => (Some(rule), trim(rest)),
        None => (rule(text), text),
    }
}

/// The rule that the name of a rule or of a league stands for.
pub fn rule(name: &str) -> Option<Rule> {
    // Only this many characters are searched.
    const LONGEST_NAME: usize = 200;
    let letters = trim(name).chars().take(LONGEST_NAME);
    let name: String = letters.map(to_ascii).flat_map(char::to_lowercase).collect();
    match name.as_str() {
        // These are the numbers of the Piskvork protocol.
        "0" => Some(Rule::Freestyle),
        "1" => Some(Rule::Standard),
        "2" | "4" => Some(Rule::Renju),
        "8" => Some(Rule::Caro),
        "9" => Some(Rule::CaroExact),
        "rif" => Some(Rule::Renju),
        _ => rule_mentioned_in(&name),
    }
}

fn rule_mentioned_in(name: &str) -> Option<Rule> {
    // The first row that fits counts: "no fouls" contains "fouls", and "standard Renju" is Renju.
    const WORDS: [(Rule, &[&str]); 8] = [
        // The Gomocup's Caro league plays the exact form.
        (Rule::CaroExact, &["caro"]),
        (Rule::Freestyle, &["freestyle", "free-style", "free style", "fastgame"]),
        (Rule::Freestyle, &["无禁", "無禁", "不禁", "没有禁", "沒有禁", "禁手なし"]),
        (Rule::Standard, &["standard gomoku", "exact"]),
        (Rule::Renju, &["renju", "soosyrv", "soosõrv", "yamaguchi", "taraguchi", "tarannikov"]),
        (Rule::Renju, &["sakata", "rif rule", "рэндзю", "рендзю", "렌주"]),
        (Rule::Renju, &["连珠", "連珠", "有禁", "禁手", "山口", "索索夫", "塔拉古"]),
        (Rule::Standard, &["standard"]),
    ];
    let is_mentioned = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let (rule, _) = WORDS.into_iter().find(|(_, words)| is_mentioned(words))?;
    Some(rule)
}
