// The two ends of a connection. A door offers and waits; a key answers one door, and knocks at it.
import { inReach } from "./addresses.js";
import { describe, rewritten, sessionOf } from "./description.js";

const GATHERING_MS = 3000;
const NUDGE_MS = 1000;

class End {
  #nudging;

  constructor(certificate) {
    this.connection = new RTCPeerConnection({ certificates: [certificate], iceServers: [] });
    this.channel = this.connection.createDataChannel("table", { negotiated: true, id: 0 });
    this.opened = new Promise((resolve) => this.channel.addEventListener("open", resolve));
    this.opened.then(() => clearInterval(this.#nudging));
  }

  /** Takes up a session and opens its sockets. */
  async start(session) {
    const { connection } = this;
    const gathered = new Promise((resolve) => {
      connection.onicegatheringstatechange = () => connection.iceGatheringState === "complete" && resolve();
      setTimeout(resolve, GATHERING_MS);
    });
    await connection.setLocalDescription(session);
    await gathered;
    this.description = describe(connection.localDescription.sdp);
  }

  /** A browser soon gives up on a socket that is silent, so each is named again and again until the channel opens. */
  keepTrying(sockets) {
    let count = 0;
    const nudge = () => {
      if (this.connection.signalingState === "closed") return clearInterval(this.#nudging);
      if (this.channel.readyState !== "connecting" || this.connection.iceConnectionState === "connected") return;
      for (const [address, port] of sockets) {
        const candidate = `candidate:${++count} 1 udp 2122260223 ${address} ${port} typ host`;
        this.connection.addIceCandidate({ candidate, sdpMid: "0" }).catch(() => null);
      }
    };
    this.#nudging = setInterval(nudge, NUDGE_MS);
    nudge();
  }

  close() {
    this.connection.close();
  }
}

export class Door extends End {
  /** With `credentials`, it stands in for an earlier door. */
  static async make(certificate, credentials) {
    const door = new Door(certificate);
    try {
      const offer = await door.connection.createOffer();
      await door.start(credentials ? rewritten(offer, credentials) : offer);
    } catch (error) {
      door.close();
      throw error;
    }
    return door;
  }

  /** Lets in this key and no other. Until then a door can wait for ever. */
  async unlock(key) {
    await this.connection.setRemoteDescription(sessionOf("answer", key));
    const theirs = inReach(key.sockets, this.description.sockets);
    // Firefox shuts a door for good after 5 seconds with nothing to try, so it is given its own socket.
    const idle = this.connection.localDescription.sdp.includes("o=mozilla") ? this.description.sockets.slice(0, 1) : [];
    this.keepTrying([...theirs, ...idle]);
  }
}

export class Key extends End {
  /** It has credentials, and no sockets until it knocks. With `credentials`, it stands in for an earlier key. */
  static async make(certificate, door, credentials) {
    const key = new Key(certificate);
    await key.connection.setRemoteDescription(sessionOf("offer", door));
    const answer = await key.connection.createAnswer();
    key.answer = credentials ? rewritten(answer, credentials) : answer;
    key.description = describe(key.answer.sdp);
    return key;
  }

  async knock(sockets) {
    await this.start(this.answer);
    this.keepTrying(inReach(sockets, this.description.sockets));
  }
}
