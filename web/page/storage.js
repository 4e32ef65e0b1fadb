// What this browser remembers. It works even where the browser refuses to store anything.

class Store {
  /** @type {Map<string, string>} What the browser has refused is kept until the page is left. */
  #refused = new Map();

  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.area = area;
  }

  /** @param {string} key */
  get(key) {
    try {
      return this.#refused.get(key) ?? window[this.area].getItem(`gomoku-${key}`) ?? undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  set(key, value) {
    try {
      window[this.area].setItem(`gomoku-${key}`, value);
      this.#refused.delete(key);
    } catch {
      this.#refused.set(key, value);
    }
  }
}

/** This lasts for good, and all tabs share it. */
export const browserStore = new Store("localStorage");
/** This lasts through a reload, until the tab is closed. */
export const tabStore = new Store("sessionStorage");
