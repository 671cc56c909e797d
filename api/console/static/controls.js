// The keyboard, tooltips, the time slider, the zone, and dragging across a timeline.

const byId = (id) => document.getElementById(id);
const tip = byId("tip");
let tipped;

function showTip({ target }) {
  const subject = (tipped = target.closest?.(".tips [aria-label]"));
  tip.hidden = !subject;
  if (!subject) return;
  tip.textContent = subject.getAttribute("aria-label");
  tip.style.left = "0";
  const box = (subject.querySelector("path") ?? subject).getBoundingClientRect();
  const left = Math.min(box.left + box.width / 2 - tip.offsetWidth / 2, innerWidth - tip.offsetWidth - 20);
  const above = box.top - tip.offsetHeight - 8;
  tip.style.left = `${Math.max(8, left)}px`;
  tip.style.top = `${above > 0 ? above : box.bottom + 8}px`;
}

addEventListener("pointerover", showTip);
addEventListener("focusin", showTip);
addEventListener("console:drawn", () => {
  // What the tip was about may have changed, or left the page.
  if (!tip.hidden) showTip({ target: tipped.isConnected ? tipped : document.body });
});
addEventListener("scroll", () => showTip({ target: document.activeElement }), { passive: true });

addEventListener("input", ({ target }) => {
  if (target.id === "scrub") target.form.querySelector("output").firstChild.data = `#${(+target.value).toLocaleString("en")}`;
});
addEventListener("change", ({ target }) => ["scrub", "zone"].includes(target.id) && target.form.requestSubmit());

let chosenZone;
const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
byId("zones").append(...[...new Set([ownZone, "UTC", ...Intl.supportedValuesOf("timeZone")])].map((zone) => new Option(zone)));
// The server reads this only on the way in. From there the zone travels in links.
addEventListener("submit", ({ target }) => {
  if (target.contains(byId("zone"))) chosenZone = byId("zone").value.trim();
});
addEventListener("console:drawn", () => {
  if (chosenZone === byId("page").dataset.zone) document.cookie = `gpuledger_zone=${chosenZone}; path=/; max-age=31536000; samesite=lax`;
});

addEventListener("click", ({ target }) => {
  if (target.id === "help") byId("keys").showModal();
  if (target.id === "print") print();
  if (!target.closest(".menu")) document.querySelector(".menu").open = false;
});

// The map is one stop for Tab, however many devices it has.
function moveOnMap(key) {
  const stops = [...byId("map").querySelectorAll("a")];
  const index = stops.indexOf(document.activeElement);
  const step = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
  if (index < 0 || key === "Home") return stops[0];
  if (key === "End") return stops.at(-1);
  if (key === "ArrowLeft" || key === "ArrowRight") return stops[index + step];
  const from = stops[index].getBoundingClientRect();
  let best;
  for (let at = index + step; stops[at]; at += step) {
    const { top, left } = stops[at].getBoundingClientRect();
    if ((top - from.top) * step < 1 || !stops[at].matches(".cell, .part")) continue;
    if (best && (top - best.top) * step > 1) break;
    const distance = Math.abs(left - from.left);
    if (!best || distance < best.distance) best = { top, distance, stop: stops[at] };
  }
  return best?.stop;
}

// So is a chart, whose bars follow each other in time.
function moveOnChart(chart, key) {
  const stops = [...chart.querySelectorAll("a")];
  const index = stops.indexOf(document.activeElement);
  if (index < 0 || key === "Home") return stops[0];
  if (key === "End") return stops.at(-1);
  return stops[index + (key === "ArrowLeft" || key === "ArrowDown" ? -1 : 1)];
}

const SHORTCUTS = {
  "/": () => byId("find").focus(),
  "?": () => byId("keys").showModal(),
  "[": () => byId("earlier").click(),
  "]": () => byId("later").click(),
  ".": () => byId("now")?.click(),
};
let previous;

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") [tip.hidden, document.querySelector(".menu").open] = [true, false];
  // AltGr, which many layouts need for brackets, arrives as Ctrl and Alt.
  const chord = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (chord || target.matches("input:not([type=range]), select, dialog *")) return;
  const destination = previous === "g" && [...document.querySelectorAll("nav a")].find((a) => a.dataset.key === key);
  previous = key;
  const moves = /^(Arrow.*|Home|End)$/.test(key);
  if (destination) destination.click();
  else if (target.closest("#map") && moves) moveOnMap(key)?.focus();
  else if (target.closest(".bars") && moves) moveOnChart(target.closest(".bars"), key)?.focus();
  else if (Object.hasOwn(SHORTCUTS, key)) SHORTCUTS[key]();
  else return;
  event.preventDefault();
});

const LEAST_DRAG = 8;

addEventListener("dragstart", (event) => event.target.closest?.(".lane") && event.preventDefault());
addEventListener("pointerdown", (down) => {
  const lane = down.target.closest(".lane");
  if (!lane || down.pointerType !== "mouse" || down.button) return;
  const [across, all] = [lane.getBoundingClientRect(), lane.parentNode.getBoundingClientRect()];
  const { from, to } = lane.parentNode.dataset;
  const selection = document.body.appendChild(Object.assign(document.createElement("div"), { id: "selection" }));
  const dragging = new AbortController();
  const ends = (event) =>
    [down.clientX, Math.min(across.right, Math.max(across.left, event.clientX))].sort((a, b) => a - b);
  const time = (x) => new Date(1000 * (+from + ((x - across.left) / across.width) * (to - from))).toISOString();

  addEventListener("pointermove", (event) => {
    const [left, right] = ends(event);
    const box = { left, width: right - left, top: all.top, height: all.height };
    for (const [side, pixels] of Object.entries(box)) selection.style[side] = `${pixels}px`;
  }, { signal: dragging.signal });

  addEventListener("pointerup", (event) => {
    dragging.abort();
    selection.remove();
    const [left, right] = ends(event);
    if (right - left < LEAST_DRAG) return;
    // A drag that ends on the bar where it began is no click on that bar.
    addEventListener("click", (click) => click.preventDefault(), { capture: true, signal: AbortSignal.timeout(50) });
    const url = new URL(location);
    url.searchParams.delete("hours");
    url.searchParams.set("from", time(left));
    url.searchParams.set("to", time(right));
    dispatchEvent(new CustomEvent("console:go", { detail: url.href }));
  }, { signal: dragging.signal });
});
