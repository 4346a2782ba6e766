// Defines the element <lot-lines>, which holds the game. Each change of an attribute starts a new visit.

import { BUILT } from "./built.js";
import { element } from "./dom.js";
import { clamp } from "./geometry.js";
import { medal } from "./rules.js";
import { visit } from "./visit.js";

// This script is at lotgen/VERSION/ in its site.
const OWN_SITE = new URL("../../", import.meta.url).href;

const style = new CSSStyleSheet();
style.replaceSync(BUILT.style);

/** Gives a site's folder from its address, with or without its last slash or its page. @param {string} src */
function folderOf(src) {
  const url = new URL(src, document.baseURI);
  url.pathname = url.pathname.replace(/\/(index\.(html|json))?$|$/, "/");
  return new URL(".", url).href;
}

class LotLines extends HTMLElement {
  static observedAttributes = [
    "src",
    "date",
    "pack",
    "puzzle",
    "board",
    "keys",
    "series",
    "link",
    "level",
  ];

  #root = this.attachShadow({ mode: "open" });
  #stop = new AbortController();
  #isStarting = false;
  #wasPicked = false;

  connectedCallback() {
    this.#restart();
  }

  disconnectedCallback() {
    this.#stop.abort();
    this.#root.replaceChildren();
  }

  /** @param {string} name @param {string | null} before @param {string | null} after */
  attributeChangedCallback(name, before, after) {
    // A page that turns to another puzzle by its number no longer means the board that was picked.
    const isTurned = ["pack", "puzzle"].includes(name) && before !== null && before !== after;
    if (isTurned) this.removeAttribute("board");
    this.#restart();
  }

  /** Starts a visit soon, so that attributes which are set together make only one. */
  #restart() {
    if (this.#isStarting) return;
    this.#isStarting = true;
    queueMicrotask(() => {
      this.#isStarting = false;
      if (this.isConnected) this.#start();
    });
  }

  #start() {
    this.#stop.abort();
    this.#stop = new AbortController();
    const src = this.#address("src", OWN_SITE, folderOf);
    const [isPage, isPreview] = ["page", "preview"].map((name) => this.hasAttribute(name));
    const [keys, series] = ["keys", "series"].map((name) => this.getAttribute(name));
    // The default link names the page, as some hosts serve nothing at the address of a folder.
    const page = new URL("index.html", src).href;
    /** @type {import("./visit.js").Request} */
    const request = {
      source: { src, keys, series, keepsCopies: isPage && !isPreview },
      isOwnSite: src === OWN_SITE,
      date: this.getAttribute("date")?.replace(/^\s*today\s*$/i, "") ?? null,
      pack: this.getAttribute("pack"),
      puzzle: Number(this.getAttribute("puzzle") ?? 1),
      board: this.getAttribute("board"),
      link: this.#address("link", page, (text) => new URL(text, document.baseURI).href),
      level: clamp(Number.parseInt(this.getAttribute("level") ?? "", 10) || 2, 1, 6),
      isPage,
      isPreview,
      wasPicked: this.#wasPicked,
      open: (date) => this.#pick("open", { date }),
      practise: (pack, { number, id }) => this.#pick("practice", { pack, puzzle: number }, id),
      onTitle: (title) => this.#send("title", { title }),
      onStart: ({ series, date, id }) => this.#send("start", { series, date, id }),
      onFinish: (day, game) => {
        const { outcome, seconds, placements } = game;
        const score = { outcome, medal: medal(day, game), seconds, placements };
        const { series, date, id } = day;
        this.#send("finish", { series, date, id, ...score, hints: game.locked.length });
      },
    };
    const focused = this.#root.activeElement?.id ?? "";
    const shell = visit(request, this.#stop.signal);
    this.#root.adoptedStyleSheets = [style];
    // The theme stays in place, or it would drop out at each change of day.
    const href = new URL("theme.css", src).href;
    if (this.#root.querySelector("link")?.href !== href)
      this.#root.replaceChildren(element("link", { rel: "stylesheet", href }));
    this.#root.getElementById("app")?.remove();
    this.#root.prepend(shell.root);
    if (this.#wasPicked) shell.takeFocus(focused);
    this.#wasPicked = false;
  }

  /** @param {string} name @param {string} otherwise @param {(text: string) => string} read */
  #address(name, otherwise, read) {
    const text = this.getAttribute(name);
    try {
      return text ? read(text) : otherwise;
    } catch {
      console.warn(`lot-lines: its ${name} is not an address: ${text}`);
      return otherwise;
    }
  }

  /**
   * Moves to the puzzle that the player has picked, and tells the page.
   * @param {string} event @param {Record<string, string | number | null>} detail
   * @param {string} [board] The id of a practice puzzle.
   */
  #pick(event, detail, board) {
    /** @type {Record<string, unknown>} */
    const attributes = { date: null, pack: null, puzzle: null, ...detail, board };
    for (const [name, value] of Object.entries(attributes)) {
      if (value) this.setAttribute(name, String(value));
      else this.removeAttribute(name);
    }
    this.#wasPicked = true;
    this.#restart();
    this.#send(event, detail);
  }

  /** @param {string} name @param {object} detail */
  #send(name, detail) {
    this.dispatchEvent(
      new CustomEvent(`lotgen:${name}`, { detail, bubbles: true, composed: true }),
    );
  }
}

// A page may load this from two sites.
if (!customElements.get("lot-lines")) customElements.define("lot-lines", LotLines);
