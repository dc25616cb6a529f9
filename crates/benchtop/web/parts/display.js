// What the monitor, the TFT and the OLED have in common: the picture, or the reason why there is none.

import { html, setAttribute, setText } from "../dom.js";
import { icon } from "../icons.js";
import { Screen } from "../screen.js";
import { shownBy } from "./kinds.js";

/**
 * @param {string} label
 * @param {string} [chip] that is named before the size of the picture
 * @returns {import("./kinds.js").Kind["draw"]}
 */
export const display = (label, chip) => (part, hands, parts) => {
  const screen = new Screen();
  const reason = html("p");
  const notice = html(
    "div",
    { class: "no-picture", role: "status", hidden: "" },
    html("b", {}, "No picture"),
    reason,
  );
  const glass = html("div", { class: "glass" }, screen.canvas, notice);
  const mode = html("span", { class: "mode" });
  const enlarge = html("button", {}, icon("enlarge"), "Full screen");
  const chin = html("div", { class: "chin" }, html("span", { class: "lamp" }), mode, enlarge);
  const node = html(
    "section",
    { class: `monitor ${part.kind}`, "aria-label": label },
    html("div", { class: "bezel" }, glass, chin),
  );

  const toggleFullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : glass.requestFullscreen();
  enlarge.hidden = !document.fullscreenEnabled;
  enlarge.onclick = glass.ondblclick = toggleFullScreen;
  if (parts.find((other) => shownBy(other) === "pixels") === part) hands.shortcut("KeyF", toggleFullScreen);

  return {
    node,
    /** @param {{ mode: string | null, problem: string | null }} view */
    show(view) {
      setText(mode, chip ? `${chip} ${view.mode ?? ""}` : (view.mode ?? part.name.toUpperCase()));
      setText(reason, view.problem ?? "");
      setAttribute(node, "data-locked", !view.problem);
      notice.hidden = !view.problem;
    },
    patch(patch) {
      node.style.setProperty("--shape", String(patch.width / patch.height));
      screen.draw(patch);
    },
  };
};
