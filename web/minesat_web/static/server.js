// Talking to the server: single requests, and the socket of the table that is on show.

import { part } from "./dom.js";
import { complain } from "./notices.js";

/** @import { Message } from "./view.js" */

const NO_SUCH_TABLE = 4404;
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
export class Link {
  sent = 0;
  seen = 0;
  #closed = false;
  /** @type {string[]} */
  #unsent = [];
  #socket;

  /**
   * @param {string} table
   * @param {(message: Message) => void} onMessage
   * @param {() => void} onMissing
   */
  constructor(table, onMessage, onMissing) {
    this.table = table;
    this.onMessage = onMessage;
    this.onMissing = onMissing;
    this.#socket = this.#connect();
  }

  #connect() {
    const socket = new WebSocket(address(`tables/${this.table}`).replace("http", "ws"));
    socket.onopen = () => {
      part("gone").hidden = true;
      for (const text of this.#unsent.splice(0)) socket.send(text);
      this.send("hello"); // by which the server learns our clock
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.seen = Math.max(this.seen, message.seen ?? 0);
      if (!this.#closed) this.onMessage(message);
    };
    socket.onclose = ({ code }) => {
      if (this.#closed) return;
      if (code === NO_SUCH_TABLE) return this.onMissing();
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
   * @param {string} name of an action
   * @param {unknown[]} values
   * @param {{about?: string, at?: number}} details `at` is the time of the event that caused it
   */
  send(name, values = [], { about = "", at = performance.now() } = {}) {
    if (!part("gone").hidden) return;
    const text = JSON.stringify({ n: ++this.sent, at: at / 1000, do: name, with: values, about });
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(text);
    else this.#unsent.push(text);
  }

  close() {
    this.#closed = true;
    this.#socket.close();
  }
}
