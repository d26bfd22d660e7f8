// Talking to the server: single requests, and the socket of the tab that is on show.

import { part } from "./dom.js";
import { complain } from "./notices.js";

/** @import { Message, Request } from "./view.js" */

const NO_SUCH_TAB = 4404;
const RETRY_MILLISECONDS = 3000;
const token = new URLSearchParams(location.search).get("token") ?? "";

/**
 * @param {string} path
 * @param {Record<string, string>} query
 */
export function address(path, query = {}) {
  return `${location.origin}/${path}?${new URLSearchParams({ ...query, token })}`;
}

/**
 * The answer, or undefined if there was a problem, which is then shown.
 * @param {string} url
 * @param {string} about
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function request(url, about, options) {
  complain(about);
  try {
    const response = await fetch(url, options);
    part("gone").hidden = response.status !== 403; // another server has taken its port
    if (response.ok) return await response.json();
    complain(about, await response.text());
  } catch {
    if (!options?.signal?.aborted) part("gone").hidden = false;
  }
  return undefined;
}

/** Requests are carried out in order. Each view says how many of them it has taken in. */
export class Connection {
  sent = 0;
  seen = 0;
  #closed = false;
  /** @type {string[]} */
  #unsent = [];
  #socket;

  /**
   * @param {string} tab
   * @param {(message: Message) => void} onMessage
   * @param {() => void} onMissing
   */
  constructor(tab, onMessage, onMissing) {
    this.tab = tab;
    this.onMessage = onMessage;
    this.onMissing = onMissing;
    this.#socket = this.#connect();
  }

  #connect() {
    const socket = new WebSocket(address(`tabs/${this.tab}`).replace("http", "ws"));
    socket.onopen = () => {
      part("gone").hidden = true;
      for (const text of this.#unsent.splice(0)) socket.send(text);
      this.send({}); // by which the server learns our clock
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.seen = Math.max(this.seen, message.seen ?? 0);
      if (!this.#closed) this.onMessage(message);
    };
    socket.onclose = ({ code }) => {
      if (this.#closed) return;
      if (code === NO_SUCH_TAB) return this.onMissing();
      part("gone").hidden = false;
      this.seen = this.sent;
      this.#unsent = [];
      setTimeout(() => {
        if (!this.#closed) this.#socket = this.#connect();
      }, RETRY_MILLISECONDS);
    };
    return socket;
  }

  /**
   * @param {Request} request
   * @param {number} at the time of the event that caused it
   */
  send(request, at = performance.now()) {
    if (!part("gone").hidden) return;
    const text = JSON.stringify({ n: ++this.sent, at: at / 1000, ...request });
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(text);
    else this.#unsent.push(text);
  }

  close() {
    this.#closed = true;
    this.#socket.close();
  }
}
