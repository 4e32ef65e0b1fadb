//! What the user can do online, other than play: in the menu, the lobby, the chat and the sheets.

#[derive(Clone, Debug)]
pub enum Event {
    /// Hosts a game on this computer, and invites a friend to it.
    Host,
    /// Looks for games on the local network.
    Browse,
    /// Goes back to the unfinished game that the settings remember.
    Return,
    /// Goes to a link, or to a server's address.
    Connect(String),
    /// Starts the app's own host, and shows its lists of games.
    OpenOwnHost,
    /// Goes to the game with this id, and takes its free seat.
    Join(String),
    /// Goes to the game with this id, and takes no new seat.
    Visit(String),
    /// Shows the host's lists of games, in the place of the game that is on the screen.
    ShowLists,
    /// Makes a game under the terms in the settings. A public one is in everyone's lists.
    Create {
        public: bool,
    },
    CancelInvitation,
    /// Asks for the code that moves the user's seat to another device.
    RequestSeatCode,
    /// Brings a seat to this device by its code.
    TakeSeat(String),
    /// Sends a line of chat.
    Say(String),
    /// Switches whether the chat is muted.
    ToggleMute,
    /// Closes every socket. While a game is under way, it asks first.
    Leave,
    /// Answers no to the question about leaving or quitting.
    Stay,
    /// Goes to the game that *calls*, which is one that needs the user while they look elsewhere.
    AnswerCall,
    DismissCall,
    CopyLink,
    /// Shows the invitation's link for the next of this computer's networks.
    NextNetwork,
}

/// Where an event takes the user.
pub(crate) enum Destination {
    /// The lobby or the online game, whichever the session is at.
    Online,
    Home,
}

/// A way to walk away from a game under way, which the user has to confirm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    Leave,
    Quit,
}
