// One player's line to the server: a proxy on loopback that can be cut or go silent.
// With PAGE_FROM_DISK set, it serves the page from web/, so that a change needs no new build.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";

const TYPES = { html: "text/html", css: "text/css", js: "text/javascript" };

/** @param {string} path */
function fromDisk(path) {
  const name = path === "/" ? "/index.html" : path;
  const file = new URL(`..${name}`, import.meta.url);
  if (!process.env.PAGE_FROM_DISK || !existsSync(file)) return undefined;
  return { type: TYPES[name.split(".").at(-1)] ?? "application/json", body: readFileSync(file) };
}

export class Line {
  /** While it is down, no new WebSocket gets through. */
  isDown = false;
  /** @type {Set<{ ends: import("node:net").Socket[], up: boolean, down: boolean }>} */
  #sockets = new Set();
  #proxy = createServer();

  /** @param {number} port The server's. */
  async open(port) {
    this.#proxy.on("request", (asked, answer) => this.#fetch(port, asked, answer));
    this.#proxy.on("upgrade", (asked, browser) => this.#tunnel(port, asked, browser));
    await once(this.#proxy.listen(0, "127.0.0.1"), "listening");
    this.origin = `http://127.0.0.1:${this.#proxy.address().port}`;
  }

  cut() {
    for (const { ends } of this.#sockets) for (const end of ends) end.destroy();
  }

  /** The open sockets stay open, and carry nothing more. */
  silence() {
    for (const socket of this.#sockets) socket.up = socket.down = false;
  }

  /** What the page sends still arrives, but it hears no answer. */
  deafen() {
    for (const socket of this.#sockets) socket.down = false;
  }

  close() {
    this.cut();
    this.#proxy.close();
    this.#proxy.closeAllConnections();
  }

  #fetch(port, { url: path, headers }, answer) {
    const file = fromDisk(path);
    if (file) {
      const policy = "default-src 'self'; form-action 'none'";
      answer.writeHead(200, { "content-type": file.type, "content-security-policy": policy });
      return answer.end(file.body);
    }
    const onward = request({ host: "127.0.0.1", port, path, headers, agent: false }, (reply) => {
      answer.writeHead(reply.statusCode, reply.headers);
      reply.pipe(answer);
    });
    onward.on("error", () => answer.destroy());
    onward.end();
  }

  #tunnel(port, asked, browser) {
    if (this.isDown) return browser.destroy();
    const server = connect({ host: "127.0.0.1", port, noDelay: true });
    const socket = { ends: [browser, server], up: true, down: true };
    const headers = Object.entries(asked.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    server.write(`GET ${asked.url} HTTP/1.1\r\n${headers.join("")}\r\n`);
    browser.on("data", (data) => socket.up && server.write(data));
    server.on("data", (data) => socket.down && browser.write(data));
    const hangUp = () => {
      for (const end of socket.ends) end.destroy();
      this.#sockets.delete(socket);
    };
    for (const end of socket.ends) end.on("error", hangUp).on("end", hangUp).on("close", hangUp);
    this.#sockets.add(socket);
  }
}
