// An open connection. It carries texts of any length in order, notices silence, and holds the other side to its limits.
// A text goes as binary frames, each led by a byte of flags. A string frame is a note between the two transports.
const FRAME_BYTES = 16_000;
const [LAST, PACKED] = [1, 2];
const PACK_ABOVE = 32_000;
const LONGEST_NOTE = 4000;
const BEAT_MS = 1000;
const SILENCE_MS = 6000;
const WINDOW_MS = 10_000;
const LINGER_MS = 1000;

/** What may arrive: the bytes of one text, and the frames and unpacked bytes in any one window. */
export const FROM_GUEST = { text: 2e6, frames: 1000, bytes: 8e6 };
export const FROM_HOST = { text: 16e6, frames: Infinity, bytes: Infinity };

const through = (parts, transform) => new Blob(parts).stream().pipeThrough(transform);

async function unpacked(parts, most) {
  const reader = through(parts, new DecompressionStream("deflate")).getReader();
  const pieces = [];
  for (let size = 0, piece; (piece = (await reader.read()).value); pieces.push(piece)) {
    if ((size += piece.length) > most) throw new RangeError("Too long");
  }
  return pieces;
}

export class Line {
  #end;
  #limits;
  #on;
  #beating;
  #sending = Promise.resolve();
  #reading = Promise.resolve();
  #parts = [];
  #size = 0;
  #heard = performance.now();
  #missed = 0;
  #window = { since: 0 };
  #closed = false;

  /** `on` has `text(text)`, `note(note)`, `lost()` and `abused()`. None is called once the line is closed. */
  constructor(end, limits, on) {
    [this.#end, this.#limits, this.#on] = [end, limits, on];
    end.channel.binaryType = "arraybuffer";
    end.channel.onmessage = ({ data }) => this.#hear(data);
    end.channel.onclose = () => this.#reading.then(() => this.#tell("lost"));
    this.#beating = setInterval(() => this.#beat(), BEAT_MS);
  }

  send(text) {
    this.#inTurn(async () => {
      let bytes = new TextEncoder().encode(text);
      const packing = bytes.length > PACK_ABOVE ? PACKED : 0;
      if (packing) bytes = new Uint8Array(await new Response(through([bytes], new CompressionStream("deflate"))).arrayBuffer());
      for (let from = 0, last = false; !last; from += FRAME_BYTES) {
        const part = bytes.subarray(from, from + FRAME_BYTES);
        const frame = new Uint8Array(part.length + 1);
        last = from + FRAME_BYTES >= bytes.length;
        frame[0] = packing | (last ? LAST : 0);
        frame.set(part, 1);
        await this.#put(frame);
      }
    });
  }

  note(note) {
    this.#inTurn(() => this.#put(JSON.stringify(note)));
  }

  /** With a `farewell` note, all that was sent has a moment to arrive. */
  close(farewell) {
    this.#closed = true;
    clearInterval(this.#beating);
    if (!farewell) return this.#end.close();
    this.note(farewell);
    setTimeout(() => this.#end.close(), LINGER_MS);
  }

  #tell(event, value) {
    if (!this.#closed) return this.#on[event](value);
  }

  #inTurn(step) {
    this.#sending = this.#sending.then(step).catch(() => this.#tell("lost"));
  }

  async #put(frame) {
    const { channel } = this.#end;
    if (channel.bufferedAmount > 64 * FRAME_BYTES) await new Promise((resolve) => (channel.onbufferedamountlow = resolve));
    channel.send(frame);
  }

  /** Time alone is not silence: this page may be the one that stood still. */
  #beat() {
    if (++this.#missed > 2 && performance.now() - this.#heard > SILENCE_MS) this.#tell("lost");
    else this.note({});
  }

  #spend(frames, bytes) {
    if (performance.now() - this.#window.since > WINDOW_MS || !this.#window.since) {
      this.#window = { since: performance.now(), frames: 0, bytes: 0 };
    }
    const over = (this.#window.frames += frames) > this.#limits.frames || (this.#window.bytes += bytes) > this.#limits.bytes;
    if (over) this.#tell("abused");
  }

  #hear(data) {
    [this.#heard, this.#missed] = [performance.now(), 0];
    this.#spend(1, 0);
    if (!this.#closed) this.#reading = this.#reading.then(() => this.#read(data)).catch(() => this.#tell("abused"));
  }

  async #read(data) {
    if (this.#closed) return;
    if (typeof data === "string") {
      if (data.length > LONGEST_NOTE) throw new RangeError("Too long");
      return this.#tell("note", JSON.parse(data));
    }
    const [flags] = new Uint8Array(data, 0, 1);
    this.#parts.push(new Uint8Array(data, 1));
    if ((this.#size += data.byteLength) > this.#limits.text) throw new RangeError("Too long");
    if (!(flags & LAST)) return;
    let parts = this.#parts;
    [this.#parts, this.#size] = [[], 0];
    if (flags & PACKED) parts = await unpacked(parts, this.#limits.text);
    const decoder = new TextDecoder("utf-8", { fatal: true });
    this.#spend(0, parts.reduce((sum, part) => sum + part.length, 0));
    this.#tell("text", parts.map((part) => decoder.decode(part, { stream: true })).join("") + decoder.decode());
  }
}
