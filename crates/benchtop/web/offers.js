// The ports that lead to no part, the parts that would fit them, and those that have been attached from here.

import { byId, html, setText } from "./dom.js";

/** @import { Offer, Offers, Attached } from "./protocol.js" */

/** @type {(count: number) => string} */
const pins = (count) => (count === 1 ? "1 pin leads" : `${count} pins lead`);

export class OfferPanel {
  #link;
  /** @type {Offers} */
  #offers = { modules: [], loose: [] };
  /** @type {Attached} */
  #attached = { type: "attached", parts: [], can_save: false, trouble: null };

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.#link = link;
  }

  /** @param {Offers} offers */
  showOffers(offers) {
    this.#offers = offers;
    const modules = offers.modules.map((offer) => {
      const instead = offer.instead_of.length > 0 ? `, in place of ${offer.instead_of.join(" and ")}` : "";
      return html("li", {}, html("span", {}, `On ${offer.place}${instead}`), this.#button(offer));
    });
    const ports = offers.loose.map((port) =>
      html(
        "li",
        {},
        html("span", {}, html("code", {}, port.name), port.pins.length > 0 && ` on ${port.pins.join(", ")}`),
        ...port.offers.map((offer) => this.#button(offer)),
      ),
    );
    byId("offer-list").replaceChildren(...modules, ...ports);
    this.#showSummary();
  }

  /** @param {Attached} attached */
  showAttached(attached) {
    this.#attached = attached;
    const parts = attached.parts.map(({ title, place, lines }) => {
      const onclick = () => this.#link.send({ type: "detach", lines });
      const remove = html("button", { "aria-label": `Remove ${title} from ${place}`, onclick }, "Remove");
      return html(
        "li",
        {},
        html("span", {}, html("b", {}, title), ` on ${place}`),
        remove,
        html("pre", {}, lines),
      );
    });
    if (parts.length > 0) {
      const save = html(
        "button",
        { onclick: () => this.#link.send({ type: "keep_parts" }) },
        "Add to benchtop.toml",
      );
      const words =
        attached.trouble ?? "These last until Benchtop stops, unless their lines are in benchtop.toml.";
      parts.push(html("li", {}, html("span", { role: "status" }, words), attached.can_save && save));
    }
    byId("attached-list").replaceChildren(...parts);
    this.#showSummary();
  }

  /** @param {Offer} offer */
  #button({ title, place, lines }) {
    const button = html(
      "button",
      { title: lines, "aria-label": `Attach ${title} to ${place}` },
      `+ ${title}`,
    );
    button.onclick = () => {
      this.#link.send({ type: "attach", lines });
      // The button is about to go, and the focus must not fall back to the top of the page.
      if (button === document.activeElement) byId("offer-summary").focus();
    };
    return button;
  }

  #showSummary() {
    const loose = this.#offers.loose.reduce((sum, port) => sum + port.bits, 0);
    const attached = this.#attached.parts.length;
    const words = [loose > 0 && `${pins(loose)} to no part`, attached > 0 && `${attached} attached here`];
    setText(byId("offer-summary"), words.filter(Boolean).join(", ") || "Other parts that fit");
    byId("offers").hidden = loose + attached + this.#offers.modules.length === 0;
  }
}
