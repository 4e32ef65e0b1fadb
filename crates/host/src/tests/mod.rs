//! The host, as clients that write JSON meet it. The tests control its time, and open no socket.

mod attendance;
mod bad_input;
mod games;
mod harness;
mod lobby;
mod offers;
mod openings;
mod outages;
mod page;
mod storage;
