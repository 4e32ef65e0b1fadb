// What this browser remembers: for good, or for as long as the tab is open.

/** @param {"localStorage" | "sessionStorage"} storage */
function memory(storage) {
  /** @type {Map<string, string>} What a browser refuses to store is kept until the page is left. */
  const refused = new Map();
  return {
    /** @param {string} key */
    recall(key) {
      try {
        return refused.get(key) ?? window[storage].getItem(`gomoku-${key}`) ?? undefined;
      } catch {
        return undefined;
      }
    },
    /**
     * @param {string} key
     * @param {string} value
     */
    remember(key, value) {
      try {
        window[storage].setItem(`gomoku-${key}`, value);
        refused.delete(key);
      } catch {
        refused.set(key, value);
      }
    },
  };
}

export const { recall, remember } = memory("localStorage");
export const tab = memory("sessionStorage");
