/** Reads at most `maxBytes` of a response body. If there is more, the stream is cancelled and `isTruncated` is true. */
export async function readBoundedBody(
  stream: AsyncIterable<Uint8Array> | null,
  maxBytes: number,
): Promise<{ body: Buffer; isTruncated: boolean }> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of stream ?? []) {
    chunks.push(chunk)
    size += chunk.length
    if (size > maxBytes) break
  }
  return { body: Buffer.concat(chunks, Math.min(size, maxBytes)), isTruncated: size > maxBytes }
}
