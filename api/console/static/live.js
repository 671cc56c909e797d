// Keeps the page up with the log. The server draws every page; this fetches it again and changes only what differs,
// so focus, scrolling, open details and half-typed fields stay as they are.

const WAIT_SECONDS = 5;
const LEAST_PAUSE_MS = 500;
const STALE_MS = 60_000;

const page = document.getElementById("page");
const offline = document.getElementById("offline");
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const address = () => location.pathname + location.search;
let shown = address();
let drawnAt = Date.now();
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
  const response = await fetch(url, { signal });
  if (!navigating && (response.status === 429 || response.status >= 500)) throw new Error(response.statusText);
  const fetched = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = fetched.getElementById("page");
  if (!fresh) return false;
  morph(page, fresh);
  document.title = fetched.title;
  drawnAt = Date.now();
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

async function hasChanged(signal) {
  const { seq, epoch, leader, paused } = page.dataset;
  const events = await read(`/events?after=${seq}&limit=1&wait=${WAIT_SECONDS}`, signal);
  if (!events || events.items.length || Date.now() - drawnAt > STALE_MS) return true;
  // An election or a pause adds no event.
  const status = await read("/status", signal);
  return !status || `${status.epoch} ${status.leader ?? ""} ${status.paused}` !== `${epoch} ${leader} ${paused}`;
}

async function follow() {
  for (let pause = 0; ; await sleep(Math.max(LEAST_PAUSE_MS, pause))) {
    const failed = !offline.hidden || page.querySelector("[data-retry]");
    if (document.hidden || navigating || (page.dataset.pinned === "true" && !failed)) continue;
    const { signal } = turn;
    try {
      pause = 0;
      if (failed || (await hasChanged(signal))) {
        const began = performance.now();
        if (!(await draw(location.href, signal))) return location.reload();
        // On a busy cluster, a page that is costly to draw is drawn less often.
        pause = 4 * (performance.now() - began);
      }
      offline.hidden = true;
    } catch {
      if (!signal.aborted) [offline.hidden, pause] = [false, 2000];
    }
  }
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
  go(location.pathname + (query && `?${query}`), true);
});

addEventListener("console:go", (event) => go(event.detail, true));
addEventListener("popstate", () => address() === shown || go(location.href, false));
follow();
