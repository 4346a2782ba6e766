// The server writes all of the desk's markup. This script sends it each press, and keeps the page
// in step with the profile and the archive.

const OTHER_BOARDS = 6;
// A press this many milliseconds after another is taken for the second half of a double tap.
const DOUBLE_TAP = 400;
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };

const one = (selector) => document.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
// This holds each part as the server last wrote it, before any stepper in it was moved.
const written = new Map(all(".part").map((part) => [part.id, part.outerHTML]));
let latestRefresh = 0;
let isMaking = false;

function say(text, hasFailed = false) {
  one("[role=status]").textContent = text;
  one("footer").classList.toggle("failed", hasFailed);
}

async function ask(address, method = "GET") {
  const response = await fetch(address, { method }).catch(() => {
    throw new Error("The desk does not answer. Is `lotgen play` still running?");
  });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

/** Fetches the page again, and replaces the parts that have changed without losing the focus. */
async function refresh() {
  const turn = ++latestRefresh;
  const fresh = new DOMParser().parseFromString(await ask(location.href), "text/html");
  if (turn !== latestRefresh) return;
  const focused = document.activeElement;
  const heading = focused.closest(".week")?.querySelector("h2") ?? one("h1");
  for (const part of all(".part", fresh)) {
    if (written.get(part.id) === part.outerHTML) continue;
    written.set(part.id, part.outerHTML);
    document.getElementById(part.id)?.replaceWith(part);
  }
  if (!focused.isConnected) {
    (document.getElementById(focused.id) ?? document.getElementById(heading.id) ?? heading).focus();
  }
}

/** Has the server make the days that are due, a few at a time. */
async function makeDue() {
  const due = () => all("[data-due]").map((card) => card.dataset.due);
  if (isMaking || due().length === 0) return;
  const progress = Object.assign(one("progress"), { max: due().length });
  one("#making").hidden = false;
  isMaking = true;
  try {
    while (due().length > 0) {
      progress.value = progress.max - due().length;
      await ask(`/desk/make?dates=${due().join("+")}`, "POST");
      await refresh();
    }
  } finally {
    isMaking = false;
    one("#making").hidden = true;
  }
}

async function showOthers(button) {
  const list = one("#others .exhibits");
  const start = list.children.length;
  for (let count = 1; count <= OTHER_BOARDS && list.isConnected; count++) {
    say(`Making other board ${count} of ${OTHER_BOARDS}.`);
    const next = Number(list.lastElementChild?.dataset.reroll ?? -1) + 1;
    list.insertAdjacentHTML("beforeend", await ask(`${button.dataset.others}&reroll=${next}`));
    // The focus goes to the first new board, and not to its button, where a slip would pick it.
    if (count === 1) Object.assign(list.children[start], { tabIndex: -1 }).focus();
  }
  say("");
}

async function change(button) {
  say("Working…");
  try {
    say(await ask(button.dataset.post, "POST"));
  } finally {
    await refresh();
  }
}

const fail = (error) => say(error.message, true);

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-post], [data-others]");
  const main = one("main");
  if (!button || main.getAttribute("aria-busy") === "true") return;
  const question = button.dataset.confirm;
  if (question && !confirm(question)) return;
  main.setAttribute("aria-busy", "true");
  const pause = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP));
  await (button.dataset.post ? change(button) : showOthers(button)).catch(fail);
  await pause;
  main.setAttribute("aria-busy", "false");
  makeDue().catch(fail);
});

document.addEventListener("keydown", (event) => {
  // A held Enter would approve a day and undo that, over and over.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const cards = all(".card");
  const at = cards.indexOf(event.target);
  if (at < 0 || event.altKey || event.metaKey || event.ctrlKey) return;
  const step = ARROWS[event.key];
  if (!cards[at + step]) return;
  event.preventDefault();
  cards[at + step].focus();
});

// The editor comes back to the page after a change to the profile, or after playing a day.
function catchUp() {
  // What the last press did may no longer be true.
  if (one("main").getAttribute("aria-busy") !== "true") say("");
  refresh().then(makeDue).catch(fail);
}
addEventListener("focus", catchUp);
addEventListener("pageshow", ({ persisted }) => (persisted ? catchUp() : makeDue().catch(fail)));
