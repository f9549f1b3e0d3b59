// Shows frames that are already drawn. It knows no rule of any game.
"use strict";

const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("game").textContent);
const entries = [...byId("log").children];
const last = entries.length - 1;
let step = 0;
let timer = null;

// A row is a style, a width and a text for each run of cells.
function drawRow(runs) {
  const row = document.createElement("div");
  for (let at = 0; at < runs.length; at += 3) {
    const span = row.appendChild(document.createElement("span"));
    span.className = `s${runs[at]}`;
    span.style.gridColumn = `span ${runs[at + 1]}`;
    span.textContent = runs[at + 2];
  }
  return row;
}

// The graph is uncovered only as far as the game has got.
function showChances(at) {
  const graph = byId("graph");
  if (!graph) return;
  graph.style.setProperty("--hidden", `${100 - (100 * at) / game.steps}%`);
  const chances = game.chances[at].split(" ");
  graph.querySelectorAll("b").forEach((figure, seat) => (figure.textContent = chances[seat]));
  graph.querySelectorAll("a").forEach((mark) => (mark.hidden = mark.dataset.step > at));
}

function show(wanted) {
  step = Math.max(0, Math.min(last, wanted));
  const layout = game.layouts[Number(getComputedStyle(document.body).getPropertyValue("--layout"))];
  document.body.style.setProperty("--columns", layout.columns);
  document.body.style.setProperty("--lines", layout.lines);
  byId("table").replaceChildren(...layout.frames[step].map((row) => drawRow(game.rows[row])));
  entries.forEach((entry, at) => {
    entry.hidden = at > step;
    entry.classList.toggle("now", at === step);
  });
  showChances(Math.min(step, game.steps));
  byId("log").scrollTop = entries[step].offsetTop;
  byId("scrub").value = step;
  byId("place").textContent = step > game.steps ? "Result" : `${step} / ${game.steps}`;
  byId("place").href = `#step=${step}`;
  try {
    history.replaceState(null, "", `#step=${step}`);
  } catch {
    // Some browsers limit how often the address may change. The link still has it.
  }
}

function pause() {
  clearTimeout(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function playOn() {
  show(step + 1);
  byId("play").textContent = "Pause";
  // A step stays for as long as its words take to read.
  timer = setTimeout(playOn, Math.min(3000, 450 + 14 * entries[step].textContent.length));
  if (step === last) pause();
}

function go(wanted) {
  pause();
  show(wanted);
}

function followLink() {
  go(Number(location.hash.match(/^#(?:step=)?(\d+)$/)?.[1] ?? 0));
}

const actions = {
  "back": () => go(step - 1),
  "on": () => go(step + 1),
  "turn-back": () => go(Math.max(0, ...game.turnStarts.filter((start) => start < step))),
  "turn-on": () => go(Math.min(last, ...game.turnStarts.filter((start) => start > step))),
  "play": () => {
    if (timer) return pause();
    if (step === last) step = -1;
    playOn();
  },
};
const keys = {
  "ArrowLeft": actions["back"],
  "ArrowRight": actions["on"],
  "ArrowUp": actions["turn-back"],
  "ArrowDown": actions["turn-on"],
  "Home": () => go(0),
  "End": () => go(last),
  " ": actions["play"],
};

for (const [id, action] of Object.entries(actions)) {
  byId(id).addEventListener("click", (event) => {
    // After a click, Space should still play, and not press this button again.
    if (event.detail) event.target.blur();
    action();
  });
}
addEventListener("keydown", (event) => {
  const pressesAButton = event.key === " " && event.target.matches("button");
  if (!keys[event.key] || pressesAButton || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});

// A swipe across the table, or a tap on either side of it, is a step.
let touched = 0;
addEventListener("pointerdown", (event) => (touched = event.clientX));
addEventListener("pointerup", (event) => {
  if (event.pointerType !== "touch" || event.target.closest("aside, nav")) return;
  const table = byId("table").getBoundingClientRect();
  const moved = event.clientX - touched;
  const forward = Math.abs(moved) > 30 ? moved < 0 : event.clientX > table.left + table.width / 3;
  go(step + (forward ? 1 : -1));
});

entries.forEach((entry, at) =>
  entry.addEventListener("click", () => getSelection().isCollapsed && go(at)),
);
byId("scrub").max = last;
byId("scrub").addEventListener("input", (event) => go(Number(event.target.value)));
addEventListener("resize", () => show(step));
addEventListener("hashchange", followLink);
document.body.classList.add("live");
followLink();
