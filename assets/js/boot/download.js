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

/** The snapshot travels gzipped whatever the host does, and is kept inflated. */
export const inflated = (response) => new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
