// Unpacks one file, which takes too long for the page's own thread. It answers with no bytes if that fails.

import { unpacked } from "../../web/src/lzma.js";

self.onmessage = async ({ data: [unpacker, packed] }) => {
  const bytes = (await unpacked(unpacker, new Uint8Array(packed)).catch(() => new Uint8Array())).slice();
  self.postMessage(bytes, { transfer: [bytes.buffer] });
};
