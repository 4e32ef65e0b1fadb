//! The names for what a stone would make along one line.

/// What a stone would make along one line, from the least to the most.
///
/// In the diagrams, `*` is the new stone, `x` a stone of the same colour, `.` an empty cell, and
/// `o` the opponent's stone or the edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shape {
    /// `o.*x.o`: no room for five.
    Dead,
    /// `xx*xxx`, where six in a row is a foul.
    Overline,
    /// `o*....`
    One,
    /// `...*...`
    OpenOne,
    /// `ox*...`
    Two,
    /// `.x..*.`: two ways to an open three.
    NarrowTwo,
    /// `..x.*..`: three ways to an open three.
    SplitTwo,
    /// `...x*...`: four ways to an open three.
    OpenTwo,
    /// `oxx*..`: two ways to a four.
    Three,
    /// `x..*x..x`: more ways to a four, but none to an open four.
    WideThree,
    /// `.xx.*.`: one way to an open four.
    SplitThree,
    /// `..xx*..`: two ways to an open four.
    OpenThree,
    /// `oxxx*.` or `xx.x*`: one way to five.
    Four,
    /// `x.x*x.x`: two fours on one line.
    TwoFours,
    /// `.xxx*.`
    OpenFour,
    /// `xx*xx`
    Five,
}

impl Shape {
    /// Every shape, in order. There are 16, so that a shape fits in four bits.
    pub(super) const ALL: [Self; 16] = {
        use Shape::*;
        [
            Dead, Overline, One, OpenOne, Two, NarrowTwo, SplitTwo, OpenTwo, Three, WideThree,
            SplitThree, OpenThree, Four, TwoFours, OpenFour, Five,
        ]
    };

    /// Whether one more stone can make an open three.
    #[inline]
    pub(super) fn is_open_two(self) -> bool {
        matches!(self, Self::NarrowTwo | Self::SplitTwo | Self::OpenTwo)
    }

    /// Whether one more stone can make an open four.
    #[inline]
    pub(super) fn is_open_three(self) -> bool {
        matches!(self, Self::SplitThree | Self::OpenThree)
    }
}
