// Subscriptions over graphql-transport-ws, on one socket that comes back by itself.

import { redraw } from "../core/dom.js";
import { ENDPOINT, headers, rejectToken } from "./http.js";

const HEARTBEAT = 25_000;
const LONGEST_WAIT = 30_000;
const FORBIDDEN = 4403;

const subscriptions = new Map();
let lastId = 0;
let socket = null;
let ready = false;
let failures = 0;
let timer = null;

/** One failure is routine, as when a phone wakes. */
export const isOffline = () => failures > 1 && subscriptions.size > 0;

/**
 * Calls `next` with each result until `signal` aborts. It is meant for subscriptions that open
 * with the present state, so that nothing is missed when one has to be started again.
 */
export function subscribe(document, { variables, next, signal }) {
  if (signal.aborted) return;
  const id = String(++lastId);
  subscriptions.set(id, { document, variables, next });
  signal.addEventListener("abort", () => {
    if (subscriptions.delete(id) && ready) send({ id, type: "complete" });
  });
  if (ready) start(id);
  else if (!socket) connect();
}

/** A socket speaks for the token and the language that it was opened with. */
export function reconnect() {
  drop();
  if (subscriptions.size) connect();
}

function connect() {
  socket = new WebSocket(ENDPOINT.href.replace(/^http/, "ws"), "graphql-transport-ws");
  socket.onopen = () => {
    send({ type: "connection_init", payload: headers() });
  };
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = ({ code }) => {
    retry();
    if (code === FORBIDDEN) rejectToken();
  };
  after(HEARTBEAT, retry);
}

function receive({ type, id, payload }) {
  after(HEARTBEAT, () => {
    send({ type: "ping" });
    after(HEARTBEAT, retry);
  });
  if (type === "connection_ack") acknowledged();
  else if (type === "ping") send({ type: "pong" });
  else if (type === "next" && payload.data) subscriptions.get(id)?.next(payload.data);
  else if (type === "complete" || type === "error") ended(id);
}

function acknowledged() {
  ready = true;
  failures = 0;
  for (const id of subscriptions.keys()) start(id);
  redraw();
}

/** The server ends a subscription that falls behind, for one. Ask again, but not at once. */
function ended(id) {
  const connection = socket;
  setTimeout(() => socket === connection && subscriptions.has(id) && start(id), LONGEST_WAIT);
}

function start(id) {
  const { document, variables } = subscriptions.get(id);
  send({ id, type: "subscribe", payload: { query: document.text, variables } });
}

function retry() {
  drop();
  const wait = Math.min(LONGEST_WAIT, 500 * 2 ** failures++);
  after(wait * (0.5 + Math.random() / 2), reconnect);
  redraw();
}

function drop() {
  clearTimeout(timer);
  if (socket) {
    const old = Object.assign(socket, {
      onmessage: null,
      onclose: null,
      onopen: () => old.close(),
    });
    if (old.readyState === WebSocket.OPEN) old.close();
  }
  socket = null;
  ready = false;
}

function after(milliseconds, action) {
  clearTimeout(timer);
  timer = setTimeout(action, milliseconds);
}

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function hurry() {
  if (!socket && !document.hidden) reconnect();
}

window.addEventListener("online", hurry);
document.addEventListener("visibilitychange", hurry);
