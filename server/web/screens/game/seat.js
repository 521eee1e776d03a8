import { h } from "../../core/dom.js";
import { date, duration } from "../../core/time.js";
import { locale, t } from "../../core/words.js";
import { clockTag, timeLeft } from "../../parts/clock.js";
import { avatar, nameOf } from "../../parts/layout.js";

/** A player and their clock, beside their edge of the board. */
export function seat(game, number) {
  const { player, name, isViewer, secondsLeft, ratingChange } = game.seats[number - 1];
  const turn = game.openTurns.find((each) => each.seat.number === number);
  const signed = new Intl.NumberFormat(locale(), { signDisplay: "always" });
  const facts = [
    name,
    isViewer && t("you"),
    player?.awayUntil && t("game.away", { date: date(player.awayUntil) }),
    ratingChange !== null && t("game.rating-change", { change: signed.format(ratingChange) }),
  ];
  const bank = game.terms.clock?.isBank && secondsLeft !== null && clockTag(duration(secondsLeft));
  return h(
    ".seat",
    { class: { awaited: turn } },
    avatar(player),
    h(
      "div",
      h("strong", player ? nameOf(player) : t("letter.open-seat")),
      h("small", facts.filter(Boolean).join(" · ")),
    ),
    turn ? timeLeft(turn) : bank,
  );
}
