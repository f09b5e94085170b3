import js from "@eslint/js";
import globals from "globals";

// The review's page is classic scripts, since a browser loads no module from disk.
export default [
  js.configs.recommended,
  {
    files: ["src/review/page/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: {
      // A user's text must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
];
