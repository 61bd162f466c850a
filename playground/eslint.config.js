import globals from "globals";

import web from "../web/eslint.config.js";

export default [...web, { files: ["build/**"], languageOptions: { globals: globals.node } }];
