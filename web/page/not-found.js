// Puts the page for a wrong path into the reader's language.

import { byId, setText } from "./dom.js";
import { language, tr } from "./words.js";

document.documentElement.lang = language.code;
document.title = tr("gomoku");
setText(byId("why"), tr("no-such-page"));
setText(byId("home"), tr("all-games"));
