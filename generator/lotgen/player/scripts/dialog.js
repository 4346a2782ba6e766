// Shows modal dialogs. Each is built when it opens, and removed when it closes.

import { button, element } from "./dom.js";
import { gettext } from "./language.js";

/**
 * Opens a dialog, and gives the function that closes it.
 * @param {HTMLElement} root @param {string} id @param {string} title @param {Node[]} content
 */
export function showDialog(root, id, title, content, closing = gettext("Close")) {
  const dialog = element("dialog", { id, "aria-labelledby": `${id}-title` });
  const close = () => {
    dialog.close();
    dialog.remove();
  };
  const heading = element("h2", { id: `${id}-title` }, title);
  dialog.append(
    element("div", { class: "bar" }, heading, button({}, close, closing)),
    element("div", { class: "content", tabindex: 0 }, ...content),
  );
  dialog.addEventListener("close", close);
  // The dialog's children fill it, so a click on the dialog itself is a click on its backdrop.
  dialog.addEventListener("click", (event) => event.target === dialog && close());
  root.append(dialog);
  dialog.showModal();
  return close;
}
