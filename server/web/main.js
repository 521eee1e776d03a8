import { mount, redraw } from "./core/dom.js";
import { reopen, startRouter } from "./core/router.js";
import { setTheme, theme } from "./core/theme.js";
import { borrowToken } from "./core/token.js";
import { preferredLanguage, setLanguage } from "./core/words.js";
import { resumeSession } from "./api/session.js";
import { failure } from "./screens/failure.js";
import { game } from "./screens/game/game.js";
import { home } from "./screens/home.js";
import { lobby } from "./screens/lobby.js";
import { newGame } from "./screens/new-game/new-game.js";
import { ranking } from "./screens/ranking.js";
import { rules } from "./screens/rules.js";
import { settings } from "./screens/settings/settings.js";
import { shell } from "./screens/shell.js";
import { forMembers, signIn } from "./screens/sign-in.js";

const ROUTES = {
  "/": forMembers(home),
  "/new": forMembers(newGame),
  "/settings": forMembers(settings),
  "/game/:id": game,
  "/lobby": lobby,
  "/ranking": ranking,
  "/ranking/:key": ranking,
  "/rules": rules,
  "/rules/:key": rules,
  "/sign-in": signIn,
  ".*": async () => failure("error.no-page"),
};

const CLOCK_TICK = 20_000;

/** `#token=…` signs this tab in, and is wiped from the address and the history. */
function takeTokenFromAddress() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  history.replaceState(null, "", "#/");
  borrowToken(token);
}

setTheme(theme());
takeTokenFromAddress();
await setLanguage(preferredLanguage());
startRouter(ROUTES, { before: resumeSession });
mount(document.getElementById("app"), shell);

window.addEventListener("hashchange", () => {
  takeTokenFromAddress();
  reopen();
});
setInterval(redraw, CLOCK_TICK);
