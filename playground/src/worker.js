// Runs one instance of the toolchain. The first message is its module, and each later one a request.

import { Refusal, startToolchain } from "../../bindings/toolchain/toolchain.js";

self.onmessage = ({ data: module }) => {
  const started = startToolchain(module);
  self.onmessage = async ({ data: { request, files } }) => {
    try {
      const reply = (await started)(request, files);
      self.postMessage({ reply }, { transfer: reply.files.map(([, bytes]) => bytes.buffer) });
    } catch (error) {
      self.postMessage(error instanceof Refusal ? { refusal: error.message } : { crash: String(error) });
    }
  };
};
