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

/** The large files travel compressed whatever the host does, and are cached inflated. */
export const isPacked = (path) => path.endsWith(".xz");

export async function inflated(path, stream) {
  // The decoder takes one stream at a time, so it must wait neither for a download nor for a reader.
  const [decoder, packed] = await Promise.all([import("xz-decompress"), new Response(stream).arrayBuffer()]);
  const content = await new Response(new decoder.default.XzReadableStream(new Response(packed).body)).arrayBuffer();
  return new Response(content, { headers: path.includes(".wasm") ? { "Content-Type": "application/wasm" } : {} });
}
