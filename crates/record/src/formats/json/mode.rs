//! The numbers by which a collection of problems says what each of them asks for.

/// The mode of a collection's title page, which asks for nothing.
pub const COVER: usize = 0;

/// The task that `mode` stands for, as a sentence.
pub fn describe(mode: usize) -> String {
    let task = match mode {
        COVER => "",
        32 => "Win by fours.",
        64 => "Win by threats.",
        67 => "Win in three moves.",
        96 => "Play on, and win.",
        // These modes count the stones from 160.
        161..=191 => return format!("Make five with at most {} stones.", mode - 160),
        192 | 193 => "Find the points that the question asks for.",
        194 => "Find the points that make an open three.",
        195 => "Find the points that bring a three back to life.",
        196 => "Find the points that make a closed three.",
        197 => "Find the points that make an open four.",
        198 => "Find the points that make a four.",
        199 => "Find the forbidden points.",
        200 => "Find the forbidden double threes.",
        201 => "Find the forbidden double fours.",
        202 => "Find the overlines.",
        203 => "Find the defences against a four with a forbidden block.",
        204 => "Find the moves that threaten a win by fours.",
        205 => "Find the moves that threaten a four-three.",
        206 => "Find the moves that threaten a double four.",
        207 => "Find the defences against the win by fours.",
        208 => "Find the defences against the win by fours that also attack.",
        209 => "Find the moves that make two threats at once.",
        210 => "Find the moves that meet two threats at once.",
        211 => "Find the moves that win with a four-three in two.",
        _ => return format!("Mode {mode}"),
    };
    task.into()
}
