// Steps through an exported game. crates/record/src/formats/html writes this script into the page,
// along with a drawing of what each step changes. A step is known by its index among those
// drawings.

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Each step's drawing. Its `data-back` and `data-next` are the indices of its neighbours. */
const steps = [
  .../** @type {HTMLTemplateElement} */ (byId("steps")).content.querySelectorAll("svg"),
];
/** The step that is shown. Step 0 is the start of the game. */
let current = 0;

/**
 * The step before or after `step` in its line, if there is one.
 * @type {(step: number, link: "back" | "next") => number | undefined}
 */
function neighbour(step, link) {
  const to = steps[step]?.dataset[link];
  return to === undefined ? to : Number(to);
}

/**
 * `step`, and then each step that is reached by following `link` again and again.
 * @type {(step: number, link: "back" | "next") => number[]}
 */
function stepsFrom(step, link) {
  const to = neighbour(step, link);
  return to === undefined ? [step] : [step, ...stepsFrom(to, link)];
}

/**
 * The variation `offset` places before or after the current step, among the steps that follow
 * the same position.
 * @type {(offset: number) => number | undefined}
 */
function alternative(offset) {
  const parent = neighbour(current, "back");
  const siblings = [...steps.keys()].filter((step) => neighbour(step, "back") === parent);
  return siblings[siblings.indexOf(current) + offset];
}

/** Where each key and button leads, if anywhere. */
const CONTROLS = [
  { key: "Home", button: byId("first"), to: () => 0 },
  { key: "ArrowLeft", button: byId("back"), to: () => neighbour(current, "back") },
  { key: "ArrowRight", button: byId("next"), to: () => neighbour(current, "next") },
  { key: "End", button: byId("last"), to: () => stepsFrom(current, "next").at(-1) },
  { key: "ArrowUp", to: () => alternative(-1) },
  { key: "ArrowDown", to: () => alternative(1) },
];

function drawBoard() {
  const changes = stepsFrom(current, "back")
    .reverse()
    .flatMap((step) => [...(steps[step]?.querySelectorAll("[data-at]") ?? [])]);
  // The last change to a point is what stands there.
  const stones = new Map(changes.map((stone) => [stone.getAttribute("data-at"), stone]));
  const shapes = [...stones.values(), ...(steps[current]?.querySelectorAll(".overlay") ?? [])];
  byId("position").replaceChildren(...shapes.map((shape) => shape.cloneNode(true)));
}

/** Shows the current move in the text, and as much of its comment as fits. */
function showMoveInText() {
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const move = document.querySelector(`[data-step="${current}"]`);
  // The start of the game has no move in the text, and is at its top.
  if (!move) {
    for (const pane of document.querySelectorAll("article, #moves")) pane.scroll(0, 0);
    return;
  }
  move.setAttribute("aria-current", "step");
  const comment = document.querySelector("[aria-current] + p, [aria-current] + figure + p");
  comment?.scrollIntoView({ block: "nearest" });
  move.scrollIntoView({ block: "nearest" });
}

/**
 * Goes to `step`, or stays if there is none.
 * @param {number | undefined} step
 */
function show(step) {
  if (step === undefined) return;
  current = step;
  drawBoard();
  showMoveInText();
  // Buttons are only marked as disabled, since a really disabled one would lose the keyboard's
  // focus.
  for (const { button, to } of CONTROLS) {
    const leadsNowhere = (to() ?? current) === current;
    button?.setAttribute("aria-disabled", String(leadsNowhere));
  }
}

for (const { button, to } of CONTROLS) button?.addEventListener("click", () => show(to()));

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const step = CONTROLS.find(({ key }) => key === event.key)?.to();
  if (step !== undefined) event.preventDefault();
  show(step);
});

byId("moves").addEventListener("click", ({ target }) => {
  const move = target instanceof Element && target.closest("[data-step]");
  if (move) show(Number(move.getAttribute("data-step")));
});

byId("numbers").addEventListener("click", () => {
  // The class `plain` hides the move numbers.
  const isPlain = byId("live").classList.toggle("plain");
  byId("numbers").setAttribute("aria-pressed", String(!isPlain));
});

document.documentElement.classList.add("stepping");
show(0);
