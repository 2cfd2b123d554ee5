// The table's page. It puts the server's HTML in place and sends lines; it knows no rule.
import { Wire, post } from "./wire.js";

const DOUBLE_TAP_MS = 350;
const $ = (id) => document.getElementById(id);
const body = document.body;
const box = $("words");
const usualPlaceholder = box?.placeholder;
const oneColumn = matchMedia("(max-width: 45.99rem)");
const shown = new Map(); // The HTML last put in each element, so that a reconnection disturbs nothing.
const unspoken = new Set();
let asking = null; // A tap that waits for the player's words.
let sending = 0;
let lastTouch = { at: -Infinity };
let loaded = false;

history.replaceState(null, "", "table");

function put(element, html) {
  if (shown.get(element.id) === html) return false;
  shown.set(element.id, html);
  const buttons = () => [...element.querySelectorAll("button")];
  const focused = element.contains(document.activeElement) && document.activeElement !== element;
  const { textContent: label, dataset } = focused ? document.activeElement : {};
  const place = buttons().indexOf(document.activeElement);
  const open = [...element.querySelectorAll("details[open]")].map((each) => each.dataset.name);
  element.innerHTML = html;
  for (const each of element.querySelectorAll("details")) each.open = open.includes(each.dataset.name);
  if (focused) {
    // Whoever plays by keyboard stays where they were, or lands on the next thing to do.
    const twins = buttons().filter((each) => each.textContent === label);
    const same = twins.find((each) => each.dataset.draft === dataset.draft) ?? twins[0] ?? (dataset.draft && buttons()[place]);
    const next = $("moves").querySelector(".main") ?? $("moves").querySelector("button") ?? $("moves");
    (same || next).focus({ preventScroll: true });
  }
  return true;
}

function scroller() {
  return getComputedStyle(document.querySelector(".play")).display === "contents"
    ? document.querySelector("section.story")
    : document.querySelector(".play");
}

// Whoever has scrolled back to read is left there. Nobody scrolls a shared screen.
function isFollowing() {
  const last = $("story").lastElementChild;
  if (!loaded || !box || sending || !last) return true;
  return last.getBoundingClientRect().top < scroller().getBoundingClientRect().bottom + 40;
}

function drawStory({ entries, order }, following) {
  const story = $("story");
  let first = null;
  for (const each of [...story.children].filter((each) => !order.includes(each.id))) {
    shown.delete(each.id);
    each.remove();
  }
  order.forEach((id, place) => {
    const entry = $(id) ?? Object.assign(document.createElement("div"), { id, className: loaded ? "arrived" : "" });
    if (story.children[place] !== entry) story.insertBefore(entry, story.children[place] ?? null);
    // Words that stream in must not set the dice rolling again.
    if (shown.has(id) && id in entries) entry.className = "";
    if (id in entries && put(entry, entries[id]) && loaded) {
      first ??= entry;
      unspoken.add(entry);
    }
  });
  if (!loaded) first = story.lastElementChild;
  if (first && following) {
    const from = scroller();
    from.scrollTop += first.getBoundingClientRect().top - from.getBoundingClientRect().top - 12;
  }
}

function draw(view, game) {
  if (game !== body.dataset.game) return location.reload();
  // Measuring comes before or after all the changes, so that the page is laid out once.
  const following = isFollowing();
  const turned = body.dataset.head !== String(view.head);
  const changed = Object.keys(view.regions).filter((id) => put($(id), view.regions[id]));
  body.dataset.head = view.head;
  body.classList.toggle("busy", view.busy);
  for (const each of document.querySelectorAll("[data-beats]")) {
    each.style.setProperty("--beat", `${60 / each.dataset.beats}s`);
  }
  if (changed.includes("question")) ask(asking);
  drawStory(view, following);
  if (turned) $("moves").scrollTop = 0;
  if (loaded && !view.busy) {
    // A screen reader gets each passage once, whole, and then whatever is asked.
    const odds = changed.includes("moves") ? [...$("moves").querySelectorAll("[data-spoken]")] : [];
    const parts = [...unspoken, ...odds, ...(changed.includes("question") ? [$("question")] : [])];
    const words = parts.filter((each) => each.isConnected).map(spoken).join(" ").trim();
    if (words) $("announcer").textContent = words;
    unspoken.clear();
  }
  loaded = true;
}

function spoken(element) {
  const copy = element.cloneNode(true);
  for (const each of copy.querySelectorAll("[role=img]")) each.replaceWith(` ${each.getAttribute("aria-label")} `);
  for (const each of copy.querySelectorAll("p, td, th, button")) each.append(" ");
  return copy.textContent.replace(/\s+/g, " ");
}

const wire = new Wire(draw, (trouble) => {
  if ($("link").textContent !== trouble) $("link").textContent = trouble;
  body.classList.toggle("live", !trouble);
});

async function send(kind, line) {
  $("alert").textContent = "";
  body.classList.toggle("sending", ++sending > 0);
  const refused = await wire.send({ kind, line, seen: Number(body.dataset.head) });
  body.classList.toggle("sending", --sending > 0);
  if (refused) $("alert").textContent = refused;
  return !refused;
}

function show(tab) {
  body.dataset.tab = tab;
  if (tab !== "story") body.dataset.side = tab;
  const current = oneColumn.matches ? tab : body.dataset.side;
  for (const each of document.querySelectorAll("[data-show]")) {
    if (each.dataset.show === current) each.setAttribute("aria-current", "true");
    else each.removeAttribute("aria-current");
  }
}

function ask(tap) {
  asking = tap;
  if (!box) return;
  $("asking").hidden = !tap;
  $("asking").firstChild.textContent = tap?.asks ?? "";
  const asked = $("question").firstElementChild?.dataset.placeholder;
  box.placeholder = tap ? "" : (asked ?? usualPlaceholder);
  box.setAttribute("aria-label", tap?.asks ?? "Your words");
}

async function openDialog(name) {
  if (name === "seats") {
    const response = await fetch("seats");
    if (!response.ok) throw new Error(await response.text());
    $("links").innerHTML = await response.text();
  }
  if (!$(name).open) $(name).showModal();
}

// By the second tap the button under the finger is often the next move's.
function isSecondTap(event) {
  const before = lastTouch;
  if (event.pointerType !== "touch" && !matchMedia("(hover: none)").matches) return event.detail > 1;
  lastTouch = { at: event.timeStamp, x: event.clientX, y: event.clientY };
  return event.timeStamp - before.at < DOUBLE_TAP_MS && Math.hypot(event.clientX - before.x, event.clientY - before.y) < 30;
}

// A choice may open others below it, which have to be seen. One made on the board opens them among the moves.
function reveal(draft, takeFocus) {
  const chosen = [...$("moves").querySelectorAll("[data-draft]")].find((each) => each.dataset.draft === draft);
  if (!chosen || $("moves").querySelector(".pinned")) return;
  if (takeFocus) chosen.focus({ preventScroll: true });
  const opened = chosen.closest(".panel");
  (opened.querySelector(".main") ?? [...opened.querySelectorAll(".list")].at(-1))?.scrollIntoView({ block: "nearest" });
  chosen.scrollIntoView({ block: "nearest" });
}

async function tapped(event) {
  const button = event.target.closest("button");
  if (!button) return;
  const { line, draft, asks, show: tab, dialog, revoke, post: request } = button.dataset;
  if (tab) return show(tab);
  if (dialog || line !== undefined) button.closest("dialog")?.close();
  if (dialog) return openDialog(dialog);
  if (request) return post(request, {});
  if (asks) {
    ask({ line, asks });
    return box.focus();
  }
  if ((line === undefined && !draft && !revoke) || isSecondTap(event)) return;
  if (revoke) {
    if ((await post("revoke", { name: revoke })).go) return;
    await openDialog("seats");
    return $("links").querySelector(`[data-revoke="${revoke}"]`).focus();
  }
  if (sending && line !== "/x") return;
  if (!draft) return show("story"), send("tap", line);
  const onBoard = $("board").contains(button);
  if (onBoard) show("story");
  await send("draft", draft);
  reveal(draft, onBoard);
}

document.addEventListener("click", (event) =>
  tapped(event).catch((error) => {
    document.querySelector("dialog[open]")?.close();
    $("alert").textContent = error.message;
  }),
);

document.addEventListener("keydown", (event) => {
  // A key that is held down would play move after move.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.key === "Escape" && box && !document.querySelector("dialog[open]")) {
    if (body.classList.contains("busy")) send("stop", "");
    else ask(null);
  }
});

if (box) {
  const kept = `words ${body.dataset.game} ${location.pathname}`;
  box.value = sessionStorage.getItem(kept) ?? "";
  box.addEventListener("input", () => sessionStorage.setItem(kept, box.value));
  box.addEventListener("input", () => wire.send({ kind: "typing", seen: 0 }), { once: true });
  // On a narrow screen the moves follow the story, and may be out of sight.
  const watcher = new IntersectionObserver(
    (seen) => ($("onward").hidden = seen.at(-1).isIntersecting),
    { rootMargin: "0px 0px -160px" },
  );
  watcher.observe($("moves"));
  $("onward").addEventListener("click", () => {
    $("moves").focus({ preventScroll: true });
    $("moves").scrollIntoView();
  });
  $("stop").addEventListener("click", () => send("stop", ""));
  $("asking").lastChild.addEventListener("click", () => (ask(null), box.focus()));
  $("say").addEventListener("submit", async (event) => {
    event.preventDefault();
    const [typed, tap] = [box.value, asking];
    const words = typed.trim();
    if (!words || sending) return;
    // A line that ends in a space takes an argument, and any other takes words of the player's own.
    const line = tap ? `${tap.line}${tap.line.endsWith(" ") ? "" : ": "}${words}` : words;
    show("story");
    box.value = "";
    sessionStorage.removeItem(kept);
    if (await send(tap ? "tap" : "typed", line)) ask(null);
    else box.value ||= typed;
  });
}

oneColumn.addEventListener("change", () => show("story"));
show("story");
