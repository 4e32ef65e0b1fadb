// Steps through an exported game. crates/record/src/html writes this script into the page, along with a
// drawing of what each step changes.

/** @type {(id: string) => HTMLElement} */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const steps = [
  .../** @type {HTMLTemplateElement} */ (part("steps")).content.querySelectorAll("svg"),
];
let current = 0;

/** @type {(step: number, link: "back" | "next") => number | undefined} */
function follow(step, link) {
  const to = steps[step]?.dataset[link];
  return to === undefined ? to : Number(to);
}

/**
 * `step` and all that `link` leads to from there.
 * @type {(step: number, link: "back" | "next") => number[]}
 */
function line(step, link) {
  const to = follow(step, link);
  return to === undefined ? [step] : [step, ...line(to, link)];
}

/**
 * Another move in the position before the current one.
 * @type {(offset: number) => number | undefined}
 */
function alternative(offset) {
  const parent = follow(current, "back");
  const siblings = [...steps.keys()].filter((step) => follow(step, "back") === parent);
  return siblings[siblings.indexOf(current) + offset];
}

/** Where each key and button leads, if anywhere. */
const WAYS = [
  { key: "Home", button: part("first"), to: () => 0 },
  { key: "ArrowLeft", button: part("back"), to: () => follow(current, "back") },
  { key: "ArrowRight", button: part("next"), to: () => follow(current, "next") },
  { key: "End", button: part("last"), to: () => line(current, "next").at(-1) },
  { key: "ArrowUp", to: () => alternative(-1) },
  { key: "ArrowDown", to: () => alternative(1) },
];

function draw() {
  const changes = line(current, "back")
    .reverse()
    .flatMap((step) => [...(steps[step]?.querySelectorAll("[data-at]") ?? [])]);
  // The last change to a point is what stands there.
  const stones = new Map(changes.map((stone) => [stone.getAttribute("data-at"), stone]));
  const shapes = [...stones.values(), ...(steps[current]?.querySelectorAll(".overlay") ?? [])];
  part("position").replaceChildren(...shapes.map((shape) => shape.cloneNode(true)));
}

/** Shows the current move in the text, and as much of its comment as fits. */
function point() {
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const move = document.querySelector(`[data-step="${current}"]`);
  if (!move) return document.querySelectorAll("article, #moves").forEach((it) => it.scroll(0, 0));
  move.setAttribute("aria-current", "step");
  const comment = document.querySelector("[aria-current] + p, [aria-current] + figure + p");
  for (const it of [comment, move]) it?.scrollIntoView({ block: "nearest" });
}

/** @param {number | undefined} step */
function show(step) {
  if (step === undefined) return;
  current = step;
  draw();
  point();
  // A button that was really disabled would drop the keyboard's focus.
  for (const { button, to } of WAYS)
    button?.setAttribute("aria-disabled", String((to() ?? current) === current));
}

for (const { button, to } of WAYS) button?.addEventListener("click", () => show(to()));

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const step = WAYS.find(({ key }) => key === event.key)?.to();
  if (step !== undefined) event.preventDefault();
  show(step);
});

part("moves").addEventListener("click", ({ target }) => {
  const move = target instanceof Element && target.closest("[data-step]");
  if (move) show(Number(move.getAttribute("data-step")));
});

part("numbers").addEventListener("click", () => {
  const isPlain = part("live").classList.toggle("plain");
  part("numbers").setAttribute("aria-pressed", String(!isPlain));
});

document.documentElement.classList.add("stepping");
show(0);
