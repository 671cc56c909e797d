// Keeps the page up with the log. The server draws every page; this fetches it again and changes only what differs,
// so focus, scrolling, open details and half-typed fields stay as they are.

const WAIT_SECONDS = 5;
const LEAST_PAUSE_MS = 500;
const PINNED_PAUSE_MS = 2000;
const LONGEST_REST_MS = 10_000;
const LIVE_MS = 3000;
const STALE_MS = 60_000;

const page = document.getElementById("page");
const offline = document.getElementById("offline");
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const address = () => location.pathname + location.search;
let shown = address();
let drawnAt = Date.now();
// The last moment at which the page is known to have been current.
let currentAt = performance.timeOrigin;
let watching = false;
let restUntil = 0;
let turn = new AbortController();
let navigating = false;

function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  if (old === document.activeElement && old.matches("input") && !navigating) return;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

function morphChildren(old, fresh) {
  const known = new Map([...old.children].filter((child) => child.id).map((child) => [child.id, child]));
  let place = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const match = child.id ? known.get(child.id) : place && !place.id ? place : null;
    if (!match) {
      old.insertBefore(child, place);
      continue;
    }
    // Whatever stands before a child that is known by its id has left the page.
    while (place && place !== match) place = remove(place);
    if (place) place = place.nextSibling;
    else old.append(match);
    morph(match, child);
  }
  while (place) place = remove(place);
}

function remove(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

// Says whether the answer was a page of the console that can be shown in place.
async function draw(url, signal) {
  const asked = Date.now();
  const response = await fetch(url, { signal });
  if (!navigating && (response.status === 429 || response.status >= 500)) throw new Error(response.statusText);
  const fetched = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = fetched.getElementById("page");
  if (!fresh) return false;
  morph(page, fresh);
  document.title = fetched.title;
  [currentAt, drawnAt] = [asked, Date.now()];
  showAge();
  dispatchEvent(new Event("console:drawn"));
  return true;
}

async function go(url, remember) {
  turn.abort();
  const { signal } = (turn = new AbortController());
  navigating = true;
  document.body.classList.add("loading");
  try {
    if (!(await draw(url, signal))) return location.assign(url);
    if (remember) history.pushState(null, "", url);
    shown = address();
    for (const form of page.querySelectorAll("form")) form.reset();
  } catch {
    if (!signal.aborted) offline.hidden = false;
  } finally {
    if (!signal.aborted) {
      navigating = false;
      document.body.classList.remove("loading");
    }
  }
}

async function read(path, signal) {
  const response = await fetch(page.dataset.api + path, {
    signal: AbortSignal.any([signal, AbortSignal.timeout((WAIT_SECONDS + 10) * 1000)]),
  });
  // Drawing the page again leads to the sign-in form, or says what is wrong.
  if (response.status < 500 && response.status !== 429 && !response.ok) return null;
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

// An election or a pause adds no event, and a team is told only of its own, so the status is what decides.
async function hasChanged(signal) {
  const { seq, epoch, leader, paused } = page.dataset;
  const asked = Date.now();
  const status = await read("/status", signal);
  if (!status || `${status.seq} ${status.epoch} ${status.leader ?? ""} ${status.paused}` !== `${seq} ${epoch} ${leader} ${paused}`) {
    return true;
  }
  [currentAt, watching] = [asked, true];
  if (Date.now() - drawnAt > STALE_MS) return true;
  const queue = page.querySelector("#team b")?.textContent;
  const wanted = new URLSearchParams({ after: seq, limit: 1, wait: WAIT_SECONDS, ...(queue && { queue }) });
  const events = await read(`/events?${wanted}`, signal);
  currentAt = Math.min(Date.now(), asked + WAIT_SECONDS * 1000);
  return !events || events.items.length > 0;
}

// "Live" is said only of a page that was current a moment ago, or that the ledger is about to call.
function showAge() {
  if (page.dataset.pinned === "true") return;
  const age = Date.now() - currentAt;
  const live = offline.hidden && age < LIVE_MS + (watching ? WAIT_SECONDS * 1000 : 0);
  const [mode, note] = [page.querySelector("#mode"), page.querySelector("#age")];
  const word = live ? "Live" : "Behind";
  if (mode.textContent !== word) mode.textContent = word;
  mode.classList.toggle("behind", !live);
  note.hidden = live;
  note.textContent = live ? "" : `as of ${age < 120_000 ? `${Math.round(age / 1000)} s` : `${Math.round(age / 60_000)} min`} ago`;
}

async function follow() {
  for (let pause = 0; ; await sleep(Math.max(LEAST_PAUSE_MS, pause))) {
    pause = 0;
    if (document.hidden || navigating) continue;
    const failed = !offline.hidden || page.querySelector("[data-retry]");
    const { signal } = turn;
    try {
      if (!failed && page.dataset.pinned === "true") {
        // The past does not change, but the right to see it can end.
        pause = PINNED_PAUSE_MS;
        if (await read("/status", signal)) continue;
      } else if (!failed && !(await hasChanged(signal).finally(() => (watching = false)))) continue;
      if (Date.now() < restUntil) continue;
      const began = Date.now();
      if (!(await draw(location.href, signal))) return leave();
      // On a busy cluster, a page that is costly to draw is drawn less often.
      restUntil = Date.now() + Math.min(4 * (Date.now() - began), LONGEST_REST_MS);
      offline.hidden = true;
    } catch {
      if (!signal.aborted) [offline.hidden, pause] = [false, 2000];
    }
  }
}

function leave() {
  document.body.replaceChildren();
  location.reload();
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[data-soft][href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(link.href, true);
});

addEventListener("submit", (event) => {
  if (!event.target.matches("[data-soft]")) return;
  event.preventDefault();
  const query = new URLSearchParams([...new FormData(event.target)].filter(([, value]) => value)).toString();
  go(location.pathname.replace(/\.csv$/, "") + (query && `?${query}`), true);
});

addEventListener("console:go", (event) => go(event.detail, true));
addEventListener("popstate", () => address() === shown || go(location.href, false));
setInterval(showAge, 500);
follow();
