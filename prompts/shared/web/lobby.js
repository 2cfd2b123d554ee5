// The page that starts or continues a game.
import { post } from "./wire.js";

const $ = (id) => document.getElementById(id);
let order = null;
let waiting = false;

async function attempt(work) {
  if (waiting) return;
  waiting = true;
  $("alert").textContent = "";
  try {
    // Once the page is on its way to the table, a second tap must start nothing.
    waiting = Boolean((await work())?.go);
  } catch (error) {
    $("alert").textContent = error.message;
    waiting = false;
  }
}

function showQuestion(html) {
  $("creation").innerHTML = html;
  $("creation").className = order.game;
  $("creation").hidden = !html;
  $("order").hidden = Boolean(html);
  $("saved")?.toggleAttribute("hidden", Boolean(html));
  const field = $("creation").querySelector(":checked") ?? $("creation").querySelector("input") ?? $("order").querySelector(":checked");
  field.focus();
  if (field.type === "text") field.select();
}

async function answer(answers) {
  const reply = await post("new", { ...order, answers });
  order.answers = answers;
  if (reply.question) showQuestion(reply.question);
  return reply;
}

$("order").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(async () => {
    order = Object.fromEntries(new FormData($("order")));
    order.crew = Number(order.crew);
    return answer([]);
  });
});

$("creation").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(() => answer([...order.answers, new FormData($("creation")).get("answer") ?? ""]));
});

document.addEventListener("click", ({ target }) => {
  const { open, back } = target.closest("button")?.dataset ?? {};
  if (open) attempt(() => post("open", { name: open }));
  if (back !== undefined) attempt(() => (order.answers.length ? answer(order.answers.slice(0, -1)) : showQuestion("")));
});
