//! The same short game, `h8 i9 j10` between Ann and Bo, in each text format. They are made up here,
//! after the habits of the programs that write them.

pub const SGF: &str = "(;GM[1]SZ[15]PB[Ann]PW[Bo]RE[W+R]\n;B[hh]\n;W[ig]\n;B[jf])\n";

pub const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,15\n10,6,900\nAnn\nBo\n-1\n2,Renju\n";

pub const REC: &str = "Ann\nBo\n7,12,0\n8,11,15\n9,10,900\n";

pub const SAV: &str = "15\n15\n3\n7 7\n6 8\n5 9\n";

pub const CONTEST: &str =
    "{[C5][Ann][Bo][后手胜][2024.05.01 重庆][联赛];B(H,8);W(I,9)MARK[-1];B(J,10)}\n";

pub const MOVES: &str = "1. h8 i9\n2. j10\n";

pub const PLAYOK: &str = r#"[Event "?"]
[Black "Bo"]
[White "Ann"]
[Result "1-0"]
[GameType "61,15"]

1. h8 i9 2.
j10 black 1-0
"#;

pub const RIF: &str = r#"<?xml version="1.0"?>
<database version="1.0">
<cities><city id="4" name="Tartu"/></cities>
<rules><rule id="2" name="Soosyrv-8" category="1"><info>Swap &amp; offer</info></rule></rules>
<players><player id="1" name="Ann" surname=""/><player id="2" name="Bo"/></players>
<tournaments><tournament id="9" name="Cup &amp; Plate" city="4" start="2020-02-03"/></tournaments>
<games>
<!-- <game id="0"><move>a1</move></game> -->
<game id="1" tournament="9" round="3" rule="2" black="1" white="2" bresult="0" swap="R">
<move>h8 i9 j10</move><info>1 &lt; 2</info>
</game>
</games>
</database>
"#;

/// A RenLib library with these bytes for its nodes. A node is a byte for its point, such as `0x78`
/// for h8, and a byte of flags, such as `0x40` for a leaf.
pub fn library(nodes: &[u8]) -> Vec<u8> {
    [b"\xffRenLib\xff\x03\x00", &[0xff; 10][..], nodes].concat()
}
