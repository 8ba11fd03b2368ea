// Loads the page once the games are known. Only this module waits as it loads, because Safari
// fails where several modules import one that does.

import { ask } from "./api.js";
import { byId } from "./dom.js";
import { listing } from "./parts/games.js";

Object.assign(listing, await ask("games", {}));
if (listing.error) byId("page-error").textContent = listing.error;
else await import("./main.js");
