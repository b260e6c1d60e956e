// Connections, TLS and pins. Every way in which they fail is a Failure.
import { createHash } from "node:crypto";
import { once } from "node:events";
import net from "node:net";
import tls from "node:tls";
import { Failure } from "./results.js";
import type { Address } from "./url.js";

const DEADLINE_MILLISECONDS = 30_000;
const MAX_REPLY_BYTES = 4 * 1024 * 1024;

const pins = new Map<string, string>();

export async function connect({ host, port }: Address): Promise<net.Socket> {
  const socket = net.connect({ host, port, autoSelectFamily: true, allowHalfOpen: true });
  const deadline = setTimeout(() => socket.destroy(new Error("deadline passed")), DEADLINE_MILLISECONDS);
  socket.once("close", () => clearTimeout(deadline));
  await once(socket, "connect").catch((error: NodeJS.ErrnoException) => {
    if (error.syscall === "getaddrinfo") throw new Failure("DNS_ERROR", "The host has no address.");
    throw new Failure("FETCH_ERROR", "No address of the host accepted the connection.");
  });
  return socket;
}

/** Connects, and trusts the first certificate of each host and port. */
export async function connectTLS(address: Address) {
  const tcp = await connect(address);
  const socket = tls.connect({
    socket: tcp,
    servername: net.isIP(address.host) ? undefined : address.host,
    minVersion: "TLSv1.2",
    rejectUnauthorized: false,
  });
  await once(socket, "secureConnect").catch(() => {
    throw new Failure("TLS_ERROR", "The TLS handshake failed.");
  });

  const fingerprint = createHash("sha256").update(socket.getPeerCertificate().raw).digest("hex");
  const site = `${address.host} ${address.port}`;
  const pin = pins.get(site);
  if (pin && pin !== fingerprint) {
    socket.destroy();
    throw new Failure("CERTIFICATE_CHANGED", "The site's certificate is not the one that was pinned.");
  }
  pins.set(site, fingerprint);
  const session = {
    tls_version: socket.getProtocol(),
    cipher: socket.getCipher().name,
    cert_fingerprint: `sha256:${fingerprint}`,
    tofu_warning: pin ? null : "This is the first visit to the site, and its certificate is now pinned.",
  };
  return { socket, tcp, session };
}

/** Sends one line, and reads until the site closes. Under TLS, `tcp` is the connection beneath `socket`. */
export function exchange(socket: net.Socket, line: Buffer, tcp = socket): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const pieces: Buffer[] = [];
    let size = 0;
    socket.on("data", (piece: Buffer) => {
      pieces.push(piece);
      size += piece.length;
      if (size > MAX_REPLY_BYTES) socket.destroy(new Error("too large"));
    });
    socket.on("end", () => {
      // Node can report a reset as a plain end. A write of no bytes uncovers it, and raises "error".
      tcp.write("", (error?: NodeJS.ErrnoException | null) => {
        if (error?.code === "ECONNRESET") return;
        socket.destroy();
        resolve(Buffer.concat(pieces));
      });
    });
    socket.on("error", (error) => reject(new Failure("FETCH_ERROR", `The reply is incomplete: ${error.message}.`)));
    socket.write(Buffer.concat([line, Buffer.from("\r\n")]));
  });
}
