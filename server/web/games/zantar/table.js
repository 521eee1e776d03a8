// Chooses what the table shows: a combat not yet seen, or the battlefield and the order being made.

import { browser } from "../../core/storage.js";
import { t } from "../../core/words.js";
import { button } from "../../parts/forms.js";
import { battlefield } from "./battlefield.js";
import { combatTable, lastCombat } from "./combat.js";
import { createDeploying } from "./deploying.js";
import { createGambling } from "./gambling.js";
import { greeting } from "./lesson.js";
import { createMoving } from "./moving.js";

const seenKey = ({ game }) => `zantar.seen.${game.id}.${game.viewerSeat?.number ?? 0}`;

export function createTable() {
  const phases = { MOVES: createMoving(), GAMBLE: createGambling(), DEPLOY: createDeploying() };

  const ordersOf = (scene) => (scene.moves ? phases[scene.position.phase](scene) : {});

  function board(scene) {
    const combat = unseenCombat(scene);
    if (combat) return combatTable(scene, combat);
    return greeting(scene)?.board ?? battlefield(scene, ordersOf(scene));
  }

  function prompt(scene) {
    const combat = unseenCombat(scene);
    if (!combat) return greeting(scene)?.prompt ?? (scene.moves && ordersOf(scene));
    const dismiss = () => browser.set(seenKey(scene), combat.round);
    return {
      title: t("zantar.combat", combat),
      aside: null,
      isPinned: true,
      buttons: [button(t("zantar.continue"), dismiss, { style: ".primary", key: "continue" })],
    };
  }

  return { board, prompt };
}

/** A player who has moved since, by mail or on another device, has seen it there. */
function unseenCombat(scene) {
  const combat = scene.isPresent && lastCombat(scene.events);
  if (!combat || Number(browser.get(seenKey(scene))) >= combat.round) return null;
  const since = scene.events.slice(combat.clashes.at(-1).number);
  return since.some(({ seat }) => seat?.number === scene.side) ? null : combat;
}
