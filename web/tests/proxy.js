// One visitor's way to the server: a proxy on loopback, whose WebSockets a test can break.
// With PAGE_FROM_DISK set, it serves the page from web/page, so that a change needs no new build.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { extname } from "node:path";

const CONTENT_TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

/** Answers with one of the page's files, and returns whether there is one at that path. */
function serveFromDisk(path, response) {
  const name = path === "/" ? "/index.html" : path;
  const file = new URL(`../page${name}`, import.meta.url);
  if (!existsSync(file)) return false;
  response.writeHead(200, {
    "content-type": CONTENT_TYPES[extname(name)],
    "content-security-policy": "default-src 'self'; form-action 'none'",
  });
  response.end(readFileSync(file));
  return true;
}

/** One WebSocket, as the two TCP sockets between which its bytes are copied. */
class Tunnel {
  carriesToServer = true;
  carriesToBrowser = true;

  constructor(browser, server) {
    this.browser = browser;
    this.server = server;
    browser.on("data", (data) => {
      if (this.carriesToServer) server.write(data);
    });
    server.on("data", (data) => {
      if (this.carriesToBrowser) browser.write(data);
    });
    for (const event of ["error", "end", "close"]) {
      browser.on(event, () => this.close());
      server.on(event, () => this.close());
    }
  }

  close() {
    this.browser.destroy();
    this.server.destroy();
  }
}

export class FaultyProxy {
  /** While this is true, no new WebSocket gets through. */
  isDown = false;
  /** @type {Tunnel[]} */
  #tunnels = [];
  #http = createServer();

  /** @param {number} serverPort */
  async listen(serverPort) {
    this.target = { host: "127.0.0.1", port: serverPort };
    this.#http.on("request", (incoming, response) => this.#forward(incoming, response));
    this.#http.on("upgrade", (incoming, browser) => this.#openTunnel(incoming, browser));
    await once(this.#http.listen(0, "127.0.0.1"), "listening");
    this.origin = `http://127.0.0.1:${this.#http.address().port}`;
  }

  /** Closes the open WebSockets. */
  cut() {
    for (const tunnel of this.#tunnels) tunnel.close();
  }

  /** Leaves the open WebSockets open, and lets nothing more through them. */
  dropAll() {
    this.dropAnswers();
    for (const tunnel of this.#tunnels) tunnel.carriesToServer = false;
  }

  /** Lets what the page sends on the open WebSockets arrive, but nothing that the server sends. */
  dropAnswers() {
    for (const tunnel of this.#tunnels) tunnel.carriesToBrowser = false;
  }

  close() {
    this.cut();
    this.#http.close();
    this.#http.closeAllConnections();
  }

  #forward({ url: path, headers }, response) {
    if (process.env.PAGE_FROM_DISK && serveFromDisk(path, response)) return;
    const onward = request({ ...this.target, path, headers, agent: false }, (answer) => {
      response.writeHead(answer.statusCode, answer.headers);
      answer.pipe(response);
    });
    onward.on("error", () => response.destroy());
    onward.end();
  }

  #openTunnel({ url, headers }, browser) {
    if (this.isDown) {
      browser.destroy();
      return;
    }
    const server = connect({ ...this.target, noDelay: true });
    const headerLines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    server.write(`GET ${url} HTTP/1.1\r\n${headerLines.join("")}\r\n`);
    this.#tunnels.push(new Tunnel(browser, server));
  }
}
