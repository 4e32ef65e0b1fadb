// The page's address says what is on the screen: `#ID` is a game, and anything else the lobby.

/** Returns the game's id, or "" in the lobby. Punctuation copied along with a link is ignored. */
export function gameInAddress() {
  return location.hash.match(/^#([a-z0-9]+)/i)?.[1] ?? "";
}

/** @param {string} id */
export function goToGame(id) {
  location.hash = id;
}

/**
 * Leaves the present screen for good, so that the browser's Back does not return to it.
 * @param {string} id A game's id, or "" for the lobby.
 */
export function replaceScreen(id) {
  location.replace(`#${id}`);
}
