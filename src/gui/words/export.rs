//! The words for exporting: the formats, what each can lose, and why a file cannot be made.

use gomoku_catalogue::tr;
use gomoku_record::{ExportFormat, Loss, WriteError};

pub fn format_name(format: ExportFormat) -> String {
    match format {
        ExportFormat::Sgf => "SGF".into(),
        ExportFormat::Ron => tr!("Gomoku"),
        ExportFormat::Lib => tr!("RenLib library"),
        ExportFormat::Pos => tr!("RenLib position"),
        ExportFormat::Psq => "Piskvork".into(),
        ExportFormat::Contest => tr!("Contest text"),
        ExportFormat::Moves => tr!("Move list"),
        ExportFormat::Html => tr!("Web page"),
        ExportFormat::Gif => tr!("Animated GIF"),
        ExportFormat::Png => tr!("PNG diagram"),
        ExportFormat::Svg => tr!("SVG diagram"),
    }
}

/// A few words to go under the format's name.
pub fn format_detail(format: ExportFormat) -> String {
    match format {
        ExportFormat::Sgf => tr!("Most programs"),
        ExportFormat::Ron => tr!("Our own .ron"),
        ExportFormat::Lib => ".lib".into(),
        ExportFormat::Pos => ".pos".into(),
        ExportFormat::Psq => ".psq".into(),
        ExportFormat::Contest => tr!("The Chinese contest"),
        ExportFormat::Moves => "h8 i9 j10".into(),
        ExportFormat::Html => tr!("With all the notes"),
        ExportFormat::Gif => tr!("The main line"),
        ExportFormat::Png | ExportFormat::Svg => tr!("This position"),
    }
}

/// One item of the list that follows "This format cannot hold:".
pub fn loss(loss: Loss) -> String {
    match loss {
        Loss::OtherGames => tr!("games after the first"),
        Loss::Variations => tr!("variations"),
        Loss::End => tr!("the end of the main line, which runs on into a variation"),
        Loss::Passes => tr!("passes: the game is cut at the first"),
        Loss::SetUp => tr!("the set-up position, which is written as moves"),
        Loss::Removals => tr!("branches that take stones off the board"),
        Loss::Comments => tr!("comments"),
        Loss::Labels => tr!("labels"),
        Loss::Marks => tr!("marks"),
        Loss::Properties => tr!("other SGF properties, such as clocks"),
        Loss::Findings => tr!("the engine's analysis"),
        Loss::Players => tr!("the players"),
        Loss::Ranks => tr!("the players' ranks"),
        Loss::Profiles => tr!("the players' native names and ids"),
        Loss::Result => tr!("the result"),
        Loss::Rule => tr!("the rule"),
        Loss::Title => tr!("the title"),
        Loss::Date => tr!("the date"),
        Loss::Details => tr!("details such as the event"),
        Loss::Opening => tr!("the opening's swaps and offers"),
        Loss::Times => tr!("thinking times"),
        Loss::Characters => tr!("some characters in names or comments"),
        Loss::CodePage => tr!("this text in a way that RenLib can show: it is written as UTF-8"),
        Loss::Lettering => tr!("numbers and letters, as no font is installed"),
        Loss::Oversize => tr!("this much in a file that can be read back"),
    }
}

pub fn write_error(error: &WriteError) -> String {
    match error {
        WriteError::Size(_) => tr!("This format holds only a 15×15 board."),
        WriteError::SetUp => {
            tr!("This format holds no set-up position, and no order of moves leads to this one.")
        }
        WriteError::TooLarge => tr!("This is too much for one page. Export a smaller branch."),
        WriteError::Io(cause) => tr!("The file cannot be made: {}.", cause),
    }
}
