// Talking to the server.

const SILENCE_MS = 12000; // The server speaks at least every 5 seconds.
const RETRY_MS = [100, 500, 1000, 2000];

export async function post(where, body) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(where, request).catch(() => {
    throw new Error("The server does not answer. Is `narrator serve` still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  const reply = await response.json();
  if (reply.go) location.replace(reply.go);
  return reply;
}

// A connection that mends itself. A line is sent until it is answered, always under one id, so it is played once.
export class Wire {
  #socket;
  #timer;
  #failures = 0;
  #unanswered = new Map();

  constructor(onView, onState) {
    Object.assign(this, { onView, onState });
    // A phone that has slept may hold a connection that is long dead.
    document.addEventListener("visibilitychange", () => document.hidden || this.#connect());
    addEventListener("online", () => this.#connect());
    this.#connect();
  }

  // Gives the reason for a refusal, or "".
  send(message) {
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const text = JSON.stringify({ id, ...message });
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
    return new Promise((resolve) => this.#unanswered.set(id, { text, resolve }));
  }

  #after(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#connect(), delay);
  }

  #connect() {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    const socket = (this.#socket = new WebSocket(new URL("live", location.href.replace(/^http/, "ws"))));
    let gone = "";
    this.#after(SILENCE_MS);
    socket.onopen = () => this.#unanswered.forEach(({ text }) => socket.send(text));
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (message.gone) return void (gone = message.gone);
      this.#failures = 0;
      this.#after(SILENCE_MS);
      this.onState("");
      if (message.page) this.onView(message.page, message.game);
      for (const { id, refused } of message.answers) {
        this.#unanswered.get(id)?.resolve(refused);
        this.#unanswered.delete(id);
      }
    };
    socket.onclose = async () => {
      // A refused handshake gives no reason, and a plain request does.
      const probe = gone || !this.#failures ? null : await fetch("static/icon.svg").catch(() => null);
      if (probe?.status === 403) gone = await probe.text();
      if (socket !== this.#socket) return;
      if (gone) {
        // A line that was meant for this game must not wait for another.
        this.#unanswered.forEach(({ resolve }) => resolve(""));
        this.#unanswered.clear();
      }
      this.onState(gone || "The connection has dropped. Trying again…");
      this.#failures += gone ? RETRY_MS.length : 1;
      if (probe?.status === 403) clearTimeout(this.#timer);
      else this.#after(RETRY_MS[Math.min(this.#failures, RETRY_MS.length) - 1]);
    };
  }
}
