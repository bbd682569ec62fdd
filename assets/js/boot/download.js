// Fetching, shared by the page, its workers and the service worker.

/** The response, or an error that names the file. */
export async function download(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

/** The stream's bytes, passed on while `onBytes` hears how many each chunk holds. */
export const counted = (stream, onBytes) =>
  stream.pipeThrough(
    new TransformStream({
      transform(chunk, output) {
        onBytes(chunk.length);
        output.enqueue(chunk);
      },
    }),
  );

/** The snapshot and Python's archives travel compressed whatever the host does, and are cached inflated. */
export const isPacked = (path) => /\.(bin|xz)$/.test(path);

export async function inflated(path, stream) {
  if (!path.endsWith(".xz")) return new Response(stream.pipeThrough(new DecompressionStream("gzip")));
  // The decoder takes one stream at a time, which must not hold up the other downloads.
  const [decoder, whole] = await Promise.all([import("xz-decompress"), new Response(stream).arrayBuffer()]);
  return new Response(new decoder.default.XzReadableStream(new Response(whole).body));
}
