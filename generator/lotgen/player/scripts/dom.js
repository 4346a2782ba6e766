// Builds elements. Everything from a file enters the page through here or through textContent, so it
// is only ever text.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes True is a bare attribute, and false none.
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) made.setAttribute(name, "");
    else if (value !== false && value != null) made.setAttribute(name, String(value));
  }
  made.append(...children);
  return made;
}

/** @param {Attributes} attributes @param {() => unknown} press @param {(Node | string)[]} children */
export function button(attributes, press, ...children) {
  const made = element("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", () => press());
  return made;
}

const ICONS = {
  calendar: "M4 6h16v14H4zM4 10h16M8 3v4M16 3v4",
  chart: "M4 20v-7h4v7zM10 20V4h4v16zM16 20V9h4v11z",
  help: "M12 2.5a9.5 9.5 0 1 0 .01 0M9 9.5a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1-1.5 2M12 17v.1",
  settings:
    "M4 7h9M17 7h3M4 17h3M11 17h9M13 7a2 2 0 1 0 4 0a2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  practice: "M4 4h16v16H4zM10 4v16M10 11h10",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  undo: "M8 5L3.5 9.5L8 14M4 9.5h10a5.25 5.25 0 0 1 0 10.5h-4",
  clear: "M9 20l-5-5a1.5 1.5 0 0 1 0-2l9-9l8 8l-8 8zM8.5 8.5l8 8M13 20h8",
  hint: "M9 17c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8zM10 21h4",
  end: "M5 21V4h14l-3 4.5l3 4.5H5",
  share: "M12 15V3M8 7l4-4l4 4M5 12v8h14v-8",
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/** @param {keyof typeof ICONS} picture @param {string} name @param {() => unknown} press @param {Attributes} attributes */
export const iconButton = (picture, name, press, attributes = {}) =>
  button({ class: "icon", "aria-label": name, title: name, ...attributes }, press, icon(picture));

/** Tells whether the device is mainly used with fingers. A laptop with a touch screen is not. */
export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;

/** Sets aria-disabled, because `disabled` would drop the keyboard's focus. @param {Element} target @param {boolean} isEnabled */
export const enable = (target, isEnabled) =>
  target.setAttribute("aria-disabled", String(!isEnabled));

/** @template {HTMLElement} T @param {T} target @param {Record<string, string | number>} variables */
export function styled(target, variables) {
  for (const [name, value] of Object.entries(variables)) {
    target.style.setProperty(`--${name}`, String(value));
  }
  return target;
}

/**
 * Sets the variables that the stylesheet turns into a position on a board.
 * @template {HTMLElement} T @param {T} target
 * @param {import("lotgen").Cell & Partial<import("lotgen").Rect>} place
 */
export const position = (target, { row, col, height = 1, width = 1 }) =>
  styled(target, { row, col, height, width });
