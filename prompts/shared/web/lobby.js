// The page that starts or continues a game.
import { post } from "./wire.js";

const PROGRESS_MS = 500;
const MAX_FILE = 300 * 1024;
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
    $("alert").scrollIntoView({ block: "nearest" });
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

async function showProgress() {
  const words = await fetch("progress").then((response) => response.text(), () => "");
  if (waiting && $("progress").textContent !== words) $("progress").textContent = words;
  $("progress").scrollIntoView({ block: "nearest" });
}

// The server gets the bytes, so that it can say what is wrong with a file that is not UTF-8.
async function upload(file) {
  if (file.size > MAX_FILE) throw new Error(`${file.name} is far too big for a scenario. Is it the right file?`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name: file.name, content: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

async function answer(answers) {
  const watching = setInterval(showProgress, PROGRESS_MS);
  const reply = await post("new", { ...order, answers }).finally(() => {
    clearInterval(watching);
    $("progress").textContent = "";
  });
  order.answers = answers;
  if (reply.question) showQuestion(reply.question);
  return reply;
}

$("order").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(async () => {
    order = Object.fromEntries(new FormData($("order")));
    order.crew = Number(order.crew);
    const [file] = $("upload").querySelector("input").files;
    if (file && order.story === "upload") order.upload = await upload(file);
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
