// The studio's frame.

import { store } from "../../../web/src/studio/studio.js";
import { host } from "./transport.js";

host.adopt(store);
