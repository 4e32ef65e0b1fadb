// Puts the page for a wrong path into the reader's language.

import { part, write } from "./dom.js";
import { language, say } from "./words.js";

document.documentElement.lang = language.code;
document.title = say("gomoku");
write(part("why"), say("no-such-page"));
write(part("home"), say("all-games"));
