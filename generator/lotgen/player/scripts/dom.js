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
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
};

/** @param {keyof typeof ICONS} icon @param {string} name @param {() => unknown} press @param {Attributes} attributes */
export function iconButton(icon, name, press, attributes = {}) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[icon]);
  svg.append(path);
  return button({ class: "icon", "aria-label": name, title: name, ...attributes }, press, svg);
}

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
