//! The rules of the games, tested as a player meets them: through the controls and the panel.

mod arcade;
mod buttons;
mod captions;
mod colors;
mod invaders;
mod letters;
mod mashing;
mod restore;
mod simon;
mod support;
