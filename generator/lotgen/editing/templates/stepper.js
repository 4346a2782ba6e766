// Every frame is in the page already; a stepper's slider only says which one shows.
function showFrame(stepper) {
  const shown = stepper.querySelector("input").valueAsNumber;
  const all = (selector) => [...stepper.querySelectorAll(selector)];
  const captions = all(".captions p");
  for (const [at, frame] of all(".frame").entries()) {
    frame.toggleAttribute("hidden", at !== shown);
    captions[at].hidden = at !== shown;
  }
  const drawn = Number(captions[shown].dataset.drawn);
  for (const [at, lot] of all(".lot").entries()) lot.toggleAttribute("hidden", at >= drawn);
}

document.addEventListener("input", ({ target }) => {
  if (target.closest(".stepper")) showFrame(target.closest(".stepper"));
});
document.addEventListener("click", ({ target }) => {
  const stepper = target.closest(".stepper");
  if (!stepper || !target.dataset.by) return;
  stepper.querySelector("input").stepUp(Number(target.dataset.by));
  showFrame(stepper);
});
