// An explanation as a column of steps. Choosing a value in one step replaces the steps below it.

import { html, prose, setAttribute, setText } from "../dom.js";
import { drawCard } from "./card.js";
import { apart } from "./numbers.js";

/** @import { Step } from "./line.js" */

const HINT =
  "Click a pixel, an LED or a segment, or choose a signal, to see the lines that gave it its value. " +
  "Then click any value in those lines to follow it further back.";

export class Trail {
  #panel;
  /** @type {Step[]} */
  #steps = [];
  #list = html("ol", { class: "trail" });
  #status = html("p", { class: "note", role: "status" }, HINT);
  #stop = html("button", { class: "plain", hidden: "" }, "Stop looking");
  node = html("div", { class: "steps", tabindex: -1 }, this.#list, this.#status, this.#stop);

  /** @param {import("./panel.js").Inspector} panel */
  constructor(panel) {
    this.#panel = panel;
    panel.radixes.addEventListener("change", () => this.#spell(this.#list));
    this.#stop.onclick = () => this.stop();
    this.#list.onclick = ({ target }) => {
      const button = /** @type {Element} */ (target).closest("[data-ask]");
      const kept = [...this.#list.children].findIndex((card) => card.contains(button)) + 1;
      if (button) this.ask({ about: "question", number: Number(button.getAttribute("data-ask")) }, kept);
    };
  }

  /**
   * @param {object} question
   * @param {number} kept how many steps stay above its answer
   */
  ask(question, kept = 0) {
    // The old steps stay until the first new one is there, so that nothing jumps. Their questions are void.
    let isFirst = true;
    const cut = () => {
      if (!isFirst) return;
      this.#steps.length = kept;
      [...this.#list.children].slice(kept).forEach((card) => card.remove());
    };
    [...this.#list.children].slice(kept).forEach((card) => card.setAttribute("inert", ""));
    setAttribute(this.#list, "aria-busy", true);
    this.#panel.line.ask("why", question, (reply) => {
      cut();
      const [last, isSearching] = [this.#steps.at(-1), reply.type === "searching"];
      this.#stop.hidden = !isSearching;
      if (reply.type === "step") {
        this.#add(reply, isFirst);
        setText(this.#status, "");
        isFirst = false;
      } else if (reply.type === "searching") {
        setText(this.#status, last ? `Looking back: ${apart(reply.time, last.time)}…` : "Running it again…");
      } else if (reply.type === "done") {
        this.#status.replaceChildren(
          ...prose(reply.trouble ?? "Click any value to see where it comes from."),
        );
        setAttribute(this.#list, "aria-busy", false);
      }
    });
  }

  /** Ends a search. */
  stop() {
    if (this.#list.ariaBusy !== "true") return;
    this.#panel.line.ask("why", { about: "nothing" }, () => {});
    this.#stop.hidden = true;
    setText(this.#status, "The search was stopped.");
    setAttribute(this.#list, "aria-busy", false);
  }

  /**
   * @param {Step} step
   * @param {boolean} isAskedFor
   */
  #add(step, isAskedFor) {
    const above = this.#list.lastElementChild;
    for (const button of above?.querySelectorAll("[data-ask]") ?? []) {
      setAttribute(button, "aria-expanded", Number(button.getAttribute("data-ask")) === step.question);
    }
    const card = drawCard(step, this.#steps.at(-1), this.#panel);
    this.#steps.push(step);
    this.#spell(card);
    this.#list.append(card);
    if (!isAskedFor) return;
    // Room to scroll into before the later steps are there. Some of the step above stays in sight.
    const top = above ? card.offsetTop - this.node.clientHeight / 3 : 0;
    this.#list.style.minHeight = `${above ? top + this.node.clientHeight - 60 : 0}px`;
    this.node.scrollTop = top;
  }

  /** @param {Element} within */
  #spell(within) {
    for (const number of within.querySelectorAll(".number")) {
      const [name, value] = ["data-of", "data-value"].map((key) => number.getAttribute(key) ?? "");
      setText(number, this.#panel.radixes.spell(name, JSON.parse(value)));
      number.closest("[data-name]")?.setAttribute("aria-label", `Why is ${name} ${number.textContent}?`);
    }
  }
}
