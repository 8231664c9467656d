import js from "@eslint/js";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "createContextualFragment", "srcdoc", "write"];
// A phone comes by plain http, but 127.0.0.1 has all of these and would hide the fault.
const SECURE_ONLY = ["randomUUID", "subtle", "wakeLock", "serviceWorker", "clipboard", "share", "locks"];

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      "no-undef": "off", // tsc knows the browser's names
      eqeqeq: "error",
      "no-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Users' text stays text: use dom.js." })),
        ...SECURE_ONLY.map((property) => ({ property, message: "Plain http does not have it." })),
      ],
    },
  },
];
