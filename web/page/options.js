// The games that the host offers, and its limits.

const response = await fetch(new URL("options.json", import.meta.url));

/** @type {import("../protocol").HostOptions} */
export const hostOptions = await response.json();
